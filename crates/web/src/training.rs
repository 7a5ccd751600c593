//! Training on a thread of its own, so that the game goes on and the program can end at any time.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

/// Is told the share of a job that is done, and what it is doing now.
pub type Progress<'a> = &'a (dyn Fn(f32, &'static str) + Sync);

/// An error is a sentence for the player.
pub(crate) enum News<T> {
    Progress(f32, &'static str),
    Done(Result<T, String>),
}

pub(crate) struct Training<T> {
    news: Receiver<News<T>>,
    /// The last that was heard, for a page that comes later.
    pub progress: (f32, &'static str),
}

impl<T: Send + 'static> Training<T> {
    pub fn spawn(
        train: impl FnOnce(Progress) -> Result<T, String> + Send + 'static,
    ) -> Result<Self, String> {
        let (sender, news) = mpsc::channel();
        let work = move || {
            // Nobody listens once the program is ending.
            let outcome = train(&|share, stage| _ = sender.send(News::Progress(share, stage)));
            _ = sender.send(News::Done(outcome));
        };
        let spawned = thread::Builder::new().name("training".into()).spawn(work);
        spawned.map_err(|cause| format!("Training could not start: {cause}."))?;
        Ok(Self { news, progress: (0.0, "starting") })
    }

    /// The latest since the last call. `training` becomes `None` when it is done.
    pub fn poll(training: &mut Option<Self>) -> Option<News<T>> {
        let (running, mut latest) = (training.as_mut()?, None);
        let outcome = loop {
            match running.news.try_recv() {
                Ok(News::Progress(share, stage)) => {
                    (running.progress, latest) =
                        ((share, stage), Some(News::Progress(share, stage)));
                }
                Ok(News::Done(outcome)) => break outcome,
                Err(TryRecvError::Empty) => return latest,
                Err(TryRecvError::Disconnected) => {
                    break Err("Training broke off. The terminal says why.".into());
                }
            }
        };
        *training = None;
        Some(News::Done(outcome))
    }
}
