//! Training a copy of the person on the matches that they have played.

use crate::Progress;
use crate::training::{News, Training};
use fragmime_core::Recording;
use serde::Serialize;
use std::sync::Arc;

/// Learns from the first player of the recordings, and practises if told to.
/// An error is a sentence for the player.
pub type Trainer<Bot> =
    Arc<dyn Fn(&[Arc<Recording>], bool, Progress) -> Result<Trained<Bot>, String> + Send + Sync>;

pub struct Trained<Bot> {
    pub bot: Bot,
    /// Sentences for the player: what it learned from, and where it is saved.
    pub summary: String,
}

/// What the page says of training.
#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "state", rename_all = "camelCase")]
pub(super) enum CopyState {
    Idle,
    Training { share: f32, stage: &'static str },
    Trained { summary: String },
    Failed { why: String },
}

pub(super) struct Copies<Bot> {
    trainer: Trainer<Bot>,
    /// The matches before the present one.
    pub earlier: Vec<Arc<Recording>>,
    training: Option<Training<Trained<Bot>>>,
    pub latest: Option<Bot>,
    pub state: CopyState,
}

impl<Bot: Send + 'static> Copies<Bot> {
    pub fn new(trainer: Trainer<Bot>) -> Self {
        Self { trainer, earlier: Vec::new(), training: None, latest: None, state: CopyState::Idle }
    }

    pub fn train(&mut self, present: Option<Recording>, practises: bool) {
        if self.training.is_some() {
            return;
        }
        let played = Vec::from_iter(self.earlier.iter().cloned().chain(present.map(Arc::new)));
        let trainer = self.trainer.clone();
        self.state = match Training::spawn(move |progress| trainer(&played, practises, progress)) {
            Ok(training) => {
                let (share, stage) = self.training.insert(training).progress;
                CopyState::Training { share, stage }
            }
            Err(why) => CopyState::Failed { why },
        };
    }

    pub fn poll(&mut self) {
        self.state = match Training::poll(&mut self.training) {
            None => return,
            Some(News::Progress(share, stage)) => CopyState::Training { share, stage },
            Some(News::Done(Err(why))) => CopyState::Failed { why },
            Some(News::Done(Ok(Trained { bot, summary }))) => {
                self.latest = Some(bot);
                CopyState::Trained { summary }
            }
        };
    }
}
