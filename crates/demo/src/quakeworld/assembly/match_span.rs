//! Where the match starts and ends.

use super::notes::Notes;
use crate::DemoError;
use crate::span::{Mark, mark_in, matches};
use std::ops::Range;

pub(super) fn find(notes: &Notes, duration_ms: u32) -> Result<Vec<Range<u32>>, DemoError> {
    let running = notes.statuses.iter().next().is_some_and(|(_, status)| is_running(status));
    matches(&marks(notes), running, duration_ms)
}

/// Whether the server speaks of matches as a match mod does.
pub(super) fn is_announced(notes: &Notes) -> bool {
    let is_known = |status: &str| matches!(status, "Standby" | "Countdown") || is_running(status);
    notes.statuses.iter().any(|(_, status)| is_known(status))
        || notes.lines.iter().any(|(_, line)| mark_in(line) == Some(Mark::Start))
}

fn marks(notes: &Notes) -> Vec<(u32, Mark)> {
    let said = notes.lines.iter().filter_map(|(time_ms, line)| Some((time_ms, mark_in(line)?)));
    let changes = notes.statuses.iter().zip(notes.statuses.iter().skip(1));
    let implied = changes.filter_map(|((_, before), (time_ms, after))| {
        match (before.as_str(), after.as_str()) {
            ("Countdown", after) if is_running(after) => Some((time_ms, Mark::Start)),
            (before, "Standby") if is_running(before) => Some((time_ms, Mark::End)),
            _ => None,
        }
    });
    let scoreboard = notes.intermission_ms.map(|time_ms| (time_ms, Mark::End));
    let mut marks: Vec<_> = said.chain(implied).chain(scoreboard).collect();
    marks.sort_unstable();
    marks
}

fn is_running(status: &str) -> bool {
    status.ends_with(" left")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(lines: &[(u32, &str)], statuses: &[(u32, &str)]) -> Range<u32> {
        let own =
            |texts: &[(u32, &str)]| texts.iter().map(|&(at, text)| (at, text.into())).collect();
        let notes = Notes { lines: own(lines), statuses: own(statuses), ..Notes::default() };
        let [only] = find(&notes, 90_000).unwrap().try_into().unwrap();
        only
    }

    #[test]
    fn prints_or_the_status_mark_the_match() {
        assert_eq!(span(&[(9, "The duel has begun!"), (70, "The match is over")], &[]), 9..70);
        assert_eq!(span(&[], &[(0, "Countdown"), (5000, "10 min left")]), 5000..90_000);
        assert_eq!(span(&[(70, "The match is over")], &[(0, "3 min left")]), 0..70);
        assert_eq!(span(&[(5, "x says the match is over")], &[(0, "Standby")]), 0..90_000);
    }

    #[test]
    fn a_false_start_is_passed_over() {
        let begun = "The match has begun!";
        let lines = [(1000, begun), (9000, "Match stopped by majority vote"), (20_000, begun)];
        assert_eq!(span(&lines, &[]), 20_000..90_000);
    }
}
