//! The files of Liu's FG: event logs and transition tables.
//!
//! Neither holds every frame. Both become a script, which our game acts out to fill the gaps.

mod log;
mod script;
mod table;

pub use log::{is_log, read_log};
pub use table::{is_table, read_table};

use crate::game::FRAMES_A_SECOND;
use crate::{Action, Status};
use fragmime_core::decode_text;

const SEPARATOR: &str = "~~~~";
const LONGEST_FRAMES: u32 = 3600 * FRAMES_A_SECOND;
/// Enough of a file to hold its first object.
const HEAD_BYTES: usize = 2048;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FgError {
    #[error("it holds no actions")]
    Empty,
    #[error("the entry at line {line} is damaged or cut off: {cause}")]
    Damaged { line: usize, cause: String },
    #[error("it lasts more than an hour, which no FG match does")]
    TooLong,
    #[error("its actions overlap many times over; keep each match in a file of its own")]
    Heaped,
}

fn damaged(line: usize, cause: impl ToString) -> FgError {
    let cause = cause.to_string();
    // The JSON reader counts lines from the start of the entry.
    let cause = cause.split(" at line ").next().unwrap_or_default().escape_debug().to_string();
    FgError::Damaged { line, cause }
}

fn head_has(bytes: &[u8], field: &str) -> bool {
    let head = decode_text(&bytes[..bytes.len().min(HEAD_BYTES)]);
    head.trim_start().starts_with('{') && head.contains(&format!("\"{field}\""))
}

/// The text between separators, each piece with the number of its first line.
fn blocks(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let numbered = text.split(SEPARATOR).scan(1, |line, block| {
        let blank = block.len() - block.trim_start().len();
        let first = *line + block[..blank].matches('\n').count();
        *line += block.matches('\n').count();
        Some((first, block.trim()))
    });
    numbered.filter(|(_, block)| !block.is_empty())
}

/// FG writes actions and statuses as their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(try_from = "usize")]
struct ActionCode(Action);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(try_from = "usize")]
struct StatusCode(Status);

impl TryFrom<usize> for ActionCode {
    type Error = String;

    fn try_from(code: usize) -> Result<Self, String> {
        Action::ALL.get(code).copied().map(Self).ok_or(format!("FG has no action {code}"))
    }
}

impl TryFrom<usize> for StatusCode {
    type Error = String;

    fn try_from(code: usize) -> Result<Self, String> {
        Status::ALL.get(code).copied().map(Self).ok_or(format!("FG has no status {code}"))
    }
}

fn names(name: &str) -> [String; 2] {
    [name.into(), "opponent".into()]
}
