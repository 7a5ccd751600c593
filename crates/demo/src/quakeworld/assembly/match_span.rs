//! Where the match starts and ends.

use super::notes::Notes;
use std::ops::Range;

const STARTS: [&str; 3] = ["the match has begun", "match has begun", "match started"];
const ENDS: [&str; 3] = ["the match is over", "match is over", "match stopped"];

pub(super) fn find(notes: &Notes, duration_ms: u32) -> Range<u32> {
    let said = |phrases: &'static [&str]| {
        notes.lines.iter().filter_map(move |(time_ms, line)| {
            let line = line.to_lowercase();
            phrases.iter().any(|phrase| line.starts_with(phrase)).then_some(time_ms)
        })
    };
    let start = notes.announced_start_ms.or_else(|| said(&STARTS).next()).unwrap_or(0);
    let end = said(&ENDS).chain(notes.intermission_ms).filter(|&end| end > start).min();
    start..end.unwrap_or(duration_ms)
}
