//! Reads a demo, and says how each player moved and what they held.
//!
//! `cargo run --example read_demo -- recordings/scripted-kiln.mvd.gz`

use fragmime::{Demo, RecordedPlayer};
use std::collections::BTreeMap;
use std::process::ExitCode;

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("name a demo");
        return ExitCode::from(2);
    };
    match Demo::open(path) {
        Ok(demo) => {
            demo.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
            demo.players().for_each(describe);
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn describe(player: RecordedPlayer) {
    let score = player.score();
    // Debug formatting keeps a stranger's text from steering the terminal.
    println!(
        "{:?} on {:?}: {} frags, {} deaths",
        player.name(),
        player.map(),
        score.frags,
        score.deaths
    );

    let frames: Vec<_> = player.frames().filter(|frame| frame.in_match && frame.alive).collect();
    println!("  {} frames, at {:.0} units/s on average", frames.len(), score.mean_speed);

    let mut held = BTreeMap::<&str, usize>::new();
    for weapon in frames.iter().filter_map(|frame| frame.weapon) {
        *held.entry(weapon).or_default() += 1;
    }
    for (weapon, count) in held {
        println!(
            "  {weapon:>4} in hand in {:.0}% of them",
            100.0 * count as f64 / frames.len() as f64
        );
    }
}
