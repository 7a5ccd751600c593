//! Where a match starts and ends.

use crate::DemoError;
use crate::limits::check_matches;
use std::ops::Range;

/// A match that is broken off sooner was a false start.
const SHORTEST_UNFINISHED_MS: usize = 120_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Start,
    /// The match is broken off.
    Abort,
    End,
}

/// Every match but false starts, in order, and at least one. Without a start, or if it is already
/// `running`, the first runs from the level's beginning. Without an end, the last runs to the level's.
pub(crate) fn matches(
    marks: &[(u32, Mark)],
    running: bool,
    duration_ms: u32,
) -> Result<Vec<Range<u32>>, DemoError> {
    let mut open = (running || marks.iter().all(|mark| mark.1 != Mark::Start)).then_some(0);
    let mut spans = Vec::new();
    for &(time_ms, mark) in marks {
        match mark {
            // Games played in rounds count down again before each.
            Mark::Start => _ = open.get_or_insert(time_ms),
            _ => spans.extend(open.take().map(|start| (start..time_ms, mark == Mark::End))),
        }
    }
    spans.extend(open.map(|start| (start..duration_ms, false)));
    let longest = spans.iter().map(|(span, _)| span.clone()).max_by_key(Range::len);
    let longest = longest.unwrap_or(0..duration_ms);
    spans.retain(|(span, is_finished)| {
        let counts = *is_finished || *span == longest || span.len() >= SHORTEST_UNFINISHED_MS;
        counts && !span.is_empty()
    });
    check_matches(spans.len())?;
    Ok(if spans.is_empty() { vec![longest] } else { spans.into_iter().map(|it| it.0).collect() })
}

pub(crate) fn longest(matches: &[Range<u32>]) -> Range<u32> {
    matches.iter().cloned().max_by_key(Range::len).unwrap_or_default()
}

/// What the usual announcements of match mods mean.
pub(crate) fn mark_in(line: &str) -> Option<Mark> {
    let words = line.trim_matches(|letter: char| !letter.is_alphabetic());
    let opening = words.get(..4)?;
    ["the ", "matc", "duel", "game"].iter().find(|it| it.eq_ignore_ascii_case(opening))?;
    let words = &*words.to_lowercase();
    let words = words.strip_prefix("the ").unwrap_or(words);
    let rest = ["match ", "duel ", "game "].iter().find_map(|noun| words.strip_prefix(noun))?;
    match rest {
        "has begun" | "has started" | "started" => Some(Mark::Start),
        "is over" | "has ended" | "over" | "ended" => Some(Mark::End),
        _ => rest.starts_with("stopped by").then_some(Mark::Abort),
    }
}
