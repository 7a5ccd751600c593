//! The server's prints, joined into lines of plain text.

use fragmime_demo::quakeworld::codec::print_level;
use fragmime_demo::quakeworld::text::LineJoiner;
use std::collections::VecDeque;

const KEPT_LINES: usize = 256;
/// The reason for a disconnection is printed no longer before it than this.
const FAREWELL_MS: u32 = 100;
const FAREWELL_LINES: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Console {
    joiner: LineJoiner,
    unread: VecDeque<String>,
    /// The server's own latest lines, not its players', with when they came.
    notices: VecDeque<(u32, String)>,
}

impl Console {
    /// Gives the lines that this text completes.
    pub fn print(&mut self, level: u8, text: &[u8], now_ms: u32) -> Vec<String> {
        let lines = self.joiner.add(now_ms, text);
        for line in &lines {
            keep(&mut self.unread, line.clone(), KEPT_LINES);
            if level == print_level::HIGH {
                keep(&mut self.notices, (now_ms, line.clone()), FAREWELL_LINES);
            }
        }
        lines
    }

    pub fn unread(&mut self) -> impl Iterator<Item = String> {
        self.unread.drain(..)
    }

    pub fn last_words(&self, now_ms: u32) -> String {
        let recent = self.notices.iter().filter(|(then_ms, _)| now_ms <= then_ms + FAREWELL_MS);
        Vec::from_iter(recent.map(|(_, line)| line.trim())).join(" ")
    }
}

fn keep<T>(latest: &mut VecDeque<T>, next: T, most: usize) {
    if latest.len() == most {
        latest.pop_front();
    }
    latest.push_back(next);
}
