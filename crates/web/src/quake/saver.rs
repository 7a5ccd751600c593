//! Writes demos on another thread, so that the game never waits for the disk.

use fragmime_core::Recording;
use serde::Serialize;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::Scope;

/// A match as far as it has been played. A later snapshot of the same number replaces the earlier.
pub struct Snapshot {
    pub number: u32,
    pub recording: Recording,
    /// The person did not ask for this, and need not be told.
    pub is_routine: bool,
}

/// What the page says of a match's demo.
#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "state", rename_all = "camelCase")]
pub(super) enum SaveState {
    /// Nothing has been played.
    Empty,
    Saving,
    Saved {
        file: String,
    },
    Failed {
        why: String,
    },
}

pub(super) struct Saver {
    snapshots: Sender<Snapshot>,
    outcomes: Receiver<Result<String, String>>,
    pending: usize,
    /// Of the last snapshot that is not pending.
    outcome: Option<Result<String, String>>,
}

impl Saver {
    /// `save` gives the file's name, or why there is none. The scope ends only when all is written.
    pub fn spawn<'a>(
        scope: &'a Scope<'a, '_>,
        mut save: impl FnMut(Snapshot) -> Result<String, String> + Send + 'a,
    ) -> Self {
        let ((snapshots, queue), (done, outcomes)) = (channel(), channel());
        scope.spawn(move || queue.into_iter().for_each(|snapshot| _ = done.send(save(snapshot))));
        Self { snapshots, outcomes, pending: 0, outcome: None }
    }

    pub fn save(&mut self, snapshot: Snapshot) {
        self.pending += 1;
        _ = self.snapshots.send(snapshot);
    }

    pub fn state(&mut self) -> SaveState {
        for outcome in self.outcomes.try_iter() {
            (self.pending, self.outcome) = (self.pending - 1, Some(outcome));
        }
        match self.outcome.clone() {
            _ if self.pending > 0 => SaveState::Saving,
            None => SaveState::Empty,
            Some(Ok(file)) => SaveState::Saved { file },
            Some(Err(why)) => SaveState::Failed { why },
        }
    }

    /// The state once nothing is pending.
    pub fn wait(&mut self) -> SaveState {
        let last = self.outcomes.iter().take(std::mem::take(&mut self.pending)).last();
        self.outcome = last.or(self.outcome.take());
        self.state()
    }
}
