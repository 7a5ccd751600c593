//! A line of the table.

use std::fmt;

#[derive(Default)]
pub struct Row {
    pub work: String,
    pub measured: String,
    pub peer: String,
    pub target: String,
    /// `None` without a target, or without the peer that the target names.
    pub met: Option<bool>,
}

impl Row {
    pub const HEADER: &str = "| Work | Measured | Peer | Target | Met |\n|---|---|---|---|---|";
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { work, measured, peer, target, met } = self;
        let met = met.map_or("", |met| if met { "yes" } else { "**no**" });
        write!(f, "| {work} | {measured} | {peer} | {target} | {met} |")
    }
}
