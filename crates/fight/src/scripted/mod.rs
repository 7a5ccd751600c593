//! Fighters that follow rules: the study's opponent, and teachers for the bundled recordings.

mod defender;
mod teachers;

use crate::Fighter;
use defender::Defender;
use teachers::{Style, Teacher};

/// Begins what a scripted fighter is called in arguments and recordings.
pub const PREFIX: &str = "scripted:";
pub const DEFENDER: &str = "defender";
pub const TEACHERS: [&str; 3] = ["rusher", "jumper", "counter"];
pub const NAMES: [&str; 4] = [DEFENDER, TEACHERS[0], TEACHERS[1], TEACHERS[2]];

/// The scripted fighter with one of the `NAMES`.
pub fn named(name: &str, seed: u64) -> Option<Box<dyn Fighter>> {
    let style = match name {
        DEFENDER => return Some(defender(seed)),
        "rusher" => Style::Rusher,
        "jumper" => Style::Jumper,
        "counter" => Style::Counter,
        _ => return None,
    };
    Some(Box::new(Teacher::new(style, seed)))
}

pub fn defender(seed: u64) -> Box<dyn Fighter> {
    Box::new(Defender::new(seed))
}
