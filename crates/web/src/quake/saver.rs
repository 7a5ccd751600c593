//! Writes demos on another thread, so that the game never waits for the disk.

use fragmime_core::Recording;
use serde::Serialize;
use std::cell::Cell;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::Scope;

/// A match as far as it has been played. A later take of the same number replaces the earlier.
pub struct Take {
    pub number: u32,
    pub recording: Recording,
    /// The match goes on, and the person did not ask for this.
    pub is_routine: bool,
}

/// What the page says of the demo.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum Receipt {
    Saved { file: String },
    NotSaved { why: String },
}

pub(super) struct Saver {
    takes: Sender<Take>,
    receipts: Receiver<Receipt>,
    unanswered: Cell<usize>,
}

impl Saver {
    /// `keep` gives the file's name, or why there is none. The scope ends only when every take is written.
    pub fn spawn<'a>(
        scope: &'a Scope<'a, '_>,
        mut keep: impl FnMut(Take) -> Result<String, String> + Send + 'a,
    ) -> Self {
        let ((takes, queue), (done, receipts)) = (channel(), channel());
        scope.spawn(move || {
            for take in queue {
                _ = done.send(match keep(take) {
                    Ok(file) => Receipt::Saved { file },
                    Err(why) => Receipt::NotSaved { why },
                });
            }
        });
        Self { takes, receipts, unanswered: Cell::new(0) }
    }

    pub fn save(&self, take: Take) {
        self.unanswered.update(|count| count + 1);
        _ = self.takes.send(take);
    }

    pub fn is_busy(&self) -> bool {
        self.unanswered.get() > 0
    }

    pub fn receipt(&self) -> Option<Receipt> {
        self.receipts.try_recv().ok().inspect(|_| self.unanswered.update(|count| count - 1))
    }
}
