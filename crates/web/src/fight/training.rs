//! Learning a person's copy on a thread of its own, so that the game goes on.

use fragmime_fight::utility::Search;
use fragmime_fight::{Demonstration, Learner, Model, Recording, Side};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

/// The learners take less, but make a fighter that only stands about.
const MIN_MOVES: usize = 5;

pub struct Lesson {
    /// The oldest first, since the planner trusts the last most.
    pub rounds: Vec<Arc<Recording>>,
    pub player: String,
    pub learner: Learner,
    pub search: Search,
    pub seed: u64,
}

pub enum News {
    Stage(f32, &'static str),
    Done(Result<Box<Model>, String>),
}

pub struct Training(Receiver<News>);

impl Lesson {
    fn demonstrations(&self) -> Vec<Demonstration<'_>> {
        let all = self.rounds.iter().flat_map(|round| Side::BOTH.map(|side| round.of(side)));
        all.filter(|shown| shown.name() == self.player).collect()
    }

    /// An error is a sentence for the player.
    pub fn begin(self) -> Result<Training, String> {
        let shown = self.demonstrations();
        if shown.is_empty() {
            return Err("There is nothing to learn from yet. Play a round, or tick one.".into());
        }
        let moves: usize = shown.iter().map(|shown| shown.moves()).sum();
        if moves < MIN_MOVES {
            return Err(format!(
                "That is too little to learn from: a copy needs {MIN_MOVES} moves, and {} made \
                 {moves}. Play another round.",
                self.player
            ));
        }
        let (sender, receiver) = mpsc::channel();
        let learn = move || {
            // Nobody listens once the program is ending.
            let progress = |share, stage| _ = sender.send(News::Stage(share, stage));
            let shown = self.demonstrations();
            let model =
                Model::train_watched(self.learner, &shown, self.search, self.seed, &progress);
            let outcome = model.map(Box::new).map_err(|cause| format!("Training failed: {cause}."));
            _ = sender.send(News::Done(outcome));
        };
        let spawned = thread::Builder::new().name("training".into()).spawn(learn);
        spawned.map_err(|cause| format!("Training could not start: {cause}."))?;
        Ok(Training(receiver))
    }
}

impl Training {
    pub fn news(&self) -> Option<News> {
        match self.0.try_recv() {
            Ok(news) => Some(news),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(News::Done(Err("Training broke off. The terminal says why.".into())))
            }
        }
    }
}
