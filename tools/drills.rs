//! Measures how often a bot makes the jumps of ten drills.
//!
//! Usage: `drills CORPUS`

#[path = "drills/mod.rs"]
mod drills;

use std::{path::Path, process::ExitCode};

fn main() -> ExitCode {
    let table = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [corpus] => drills::table(Path::new(corpus)),
        _ => Err("usage: drills CORPUS".into()),
    };
    match table {
        Ok(table) => {
            print!("{table}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
