//! A line of the table.

use std::fmt;

#[derive(Default)]
pub struct Row {
    pub work: String,
    pub measured: String,
    pub peer: String,
}

impl Row {
    pub const HEADER: &str = "## Speed\n\n| Work | Measured | Peer |\n|---|---|---|";
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "| {} | {} | {} |", self.work, self.measured, self.peer)
    }
}
