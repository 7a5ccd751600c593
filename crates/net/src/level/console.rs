//! The server's prints, joined into lines of plain text.

use fragmime_demo::quakeworld::codec::print_level;
use fragmime_demo::quakeworld::text::LineJoiner;
use std::collections::VecDeque;

const KEPT_LINES: usize = 256;
/// Lines this close together are one statement, and this close to a disconnection its reason.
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
                self.notice(line.clone(), now_ms);
            }
        }
        lines
    }

    pub fn notice(&mut self, line: String, now_ms: u32) {
        keep(&mut self.notices, (now_ms, line), FAREWELL_LINES);
    }

    pub fn unread(&mut self) -> impl Iterator<Item = String> {
        self.unread.drain(..)
    }

    /// However long ago.
    pub fn last_words(&self) -> String {
        self.notices.back().map(|&(then_ms, _)| self.words_at(then_ms)).unwrap_or_default()
    }

    pub fn words_at(&self, now_ms: u32) -> String {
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
