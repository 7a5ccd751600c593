//! A level's clock, which stands still while the game is paused.
//!
//! A pause runs from the server's message until its next, or until the players move again. Its commands and
//! rows are left out, except a player's first 2,000 rows, which the demo's fingerprint covers.

use crate::Pause;

/// Players who move this often are not paused: the message that said so was lost.
const MOVES_THAT_END_A_PAUSE: u32 = 64;

#[derive(Debug, Default)]
pub(super) struct Clock {
    pub now_ms: u32,
    /// On the file's clock.
    start_ms: u32,
    latest_ms: u32,
    pub is_paused: bool,
    moves_in_pause: u32,
    pub pauses: Vec<Pause>,
}

impl Clock {
    /// Both times are the file's.
    pub fn new(start_ms: u32, latest_ms: u32) -> Self {
        Self { now_ms: latest_ms - start_ms, start_ms, latest_ms, ..Self::default() }
    }

    /// With the pauses.
    pub fn length_ms(&self) -> u32 {
        self.latest_ms - self.start_ms
    }

    #[inline]
    pub fn advance(&mut self, file_ms: u32) {
        let elapsed_ms = file_ms - std::mem::replace(&mut self.latest_ms, file_ms);
        if !self.is_paused {
            self.now_ms += elapsed_ms;
        } else if let Some(pause) = self.pauses.last_mut() {
            pause.length_ms += elapsed_ms;
        }
    }

    /// For a moment of the file that is not after the latest.
    pub fn time_of(&self, file_ms: u32) -> u32 {
        self.now_ms.saturating_sub(self.latest_ms - file_ms)
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        if is_paused && !self.is_paused {
            self.pauses.push(Pause { after_ms: self.now_ms, length_ms: 0 });
        }
        (self.is_paused, self.moves_in_pause) = (is_paused, 0);
    }

    pub fn note_move_in_pause(&mut self) {
        self.moves_in_pause += 1;
        self.is_paused = self.moves_in_pause < MOVES_THAT_END_A_PAUSE;
    }
}
