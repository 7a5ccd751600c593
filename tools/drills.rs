//! Measures how often a bot makes the jumps of ten drills.
//!
//! Usage: `drills CORPUS`

#[path = "drills/mod.rs"]
mod drills;

use std::{path::Path, process::ExitCode};

fn main() -> ExitCode {
    let outcome = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [corpus] => drills::print(&Path::new(corpus).join("quakeworld")),
        _ => Err("usage: drills CORPUS".into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
