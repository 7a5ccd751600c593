//! Keeping a game's loop in real time.

use std::thread;
use std::time::{Duration, Instant};

/// After a longer hitch the game goes on from where it was, and does not rush to catch up.
const MAX_BEHIND: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub struct Pace {
    period: Duration,
    due: Instant,
}

impl Pace {
    pub fn new(period: Duration) -> Self {
        Self { period, due: Instant::now() }
    }

    /// Sleeps until the next step is due.
    pub fn wait(&mut self) {
        let now = Instant::now();
        if now > self.due + MAX_BEHIND {
            self.due = now;
        }
        thread::sleep(self.due.saturating_duration_since(now));
        self.due += self.period;
    }
}
