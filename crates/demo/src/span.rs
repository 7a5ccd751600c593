//! Where a match starts and ends.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Start,
    End,
}

/// The longest match, as one may be broken off and begun again. Without a start, or if it is already
/// `running`, it runs from the level's beginning, and without an end to the level's end.
pub(crate) fn longest_match(marks: &[(u32, Mark)], running: bool, duration_ms: u32) -> Range<u32> {
    let mut open = (running || marks.iter().all(|mark| mark.1 == Mark::End)).then_some(0);
    let mut spans = Vec::new();
    for &(time_ms, mark) in marks {
        match mark {
            // Games played in rounds count down again before each.
            Mark::Start => _ = open.get_or_insert(time_ms),
            Mark::End => spans.extend(open.take().map(|start| start..time_ms)),
        }
    }
    spans.extend(open.map(|start| start..duration_ms));
    spans.into_iter().max_by_key(Range::len).unwrap_or(0..duration_ms)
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
        _ => rest.starts_with("stopped by").then_some(Mark::End),
    }
}
