//! Measures the movement step and the recovery of commands against demos.
//!
//! Usage: `physics replay|recovery|frames|open-loop|positions MAPS DEMO_OR_FOLDER...`
//!
//! - `replay` runs each real command from the recorded state before it, and counts those that end within
//!   0.3 unit of the next. Steps near a hit, an explosion, a mover or a player are left out, but none for
//!   its result.
//! - `recovery` cuts first-person demos down to what a server demo holds, with jitter in the frames' times,
//!   and compares the recovered commands with the real ones. The naive guess holds the keys along the
//!   velocity.
//! - `frames` runs the commands recovered for each Quake II frame. The fit has seen the position that it is
//!   measured against, so there are two controls: frames of exactly 100 ms, and no keys.
//! - `open-loop` replays half a second of the steps that training gets, with no correction. `positions`
//!   does so after cutting a demo down to positions and views.

use fragmime_core::{PlayerId, Recording, TICK_S};
use fragmime_dataset::inverse_dynamics::accuracy::{
    Errors, NextFrame, OneStep, OpenLoop, RecoveryTrial, Sampling, Score,
};
use fragmime_world::World;
use std::path::{Path, PathBuf};
use std::{error::Error, fs, process::ExitCode, time::Instant};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str =
    "usage: physics replay|recovery|frames|open-loop|positions MAPS DEMO_OR_FOLDER...";
const SAMPLINGS: [Sampling; 4] = [
    Sampling { hz: 65.0, jitter_ms: 0.0 },
    Sampling { hz: 65.0, jitter_ms: 3.0 },
    Sampling { hz: 25.0, jitter_ms: 0.0 },
    Sampling { hz: 25.0, jitter_ms: 3.0 },
];

struct Level {
    recording: Recording,
    world: World,
}

fn main() -> ExitCode {
    match run(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[String]) -> Result<()> {
    let [measure, maps, sources @ ..] = arguments else { return Err(USAGE.into()) };
    let keeps_only_positions = measure == "positions";
    let measure = match measure.as_str() {
        _ if sources.is_empty() => return Err(USAGE.into()),
        "replay" => replay,
        "recovery" => recovery,
        "frames" => frames,
        "open-loop" | "positions" => open_loop,
        _ => return Err(USAGE.into()),
    };
    for source in sources {
        let mut levels = load(Path::new(source), Path::new(maps))?;
        if keeps_only_positions {
            levels.iter_mut().for_each(forget_states);
        }
        println!("{source}");
        measure(&levels);
    }
    Ok(())
}

fn load(source: &Path, maps: &Path) -> Result<Vec<Level>> {
    let naming = |path: &Path, error: &dyn Error| format!("{}: {error}", path.display());
    let mut files: Vec<PathBuf> = match fs::read_dir(source) {
        Ok(entries) => entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?,
        Err(_) => vec![source.into()],
    };
    files.sort();
    let mut levels = Vec::new();
    for file in &files {
        let bytes = fs::read(file).map_err(|error| naming(file, &error))?;
        for recording in fragmime_demo::read(&bytes).map_err(|error| naming(file, &error))?.levels {
            let map = maps.join(format!("{}.bsp", recording.map.replace(['/', '\\'], "_")));
            let Ok(bytes) = fs::read(&map) else {
                eprintln!("{}: skipped, as {map:?} cannot be read", file.display());
                continue;
            };
            let world =
                World::load(&bytes, &recording.map).map_err(|error| naming(&map, &error))?;
            levels.push(Level { recording, world });
        }
    }
    Ok(levels)
}

/// Leaves what a server demo would hold.
fn forget_states(level: &mut Level) {
    for player in &mut level.recording.players {
        player.track.velocity.fill(None);
        player.track.after_command.fill(None);
        player.track.footwork.clear();
        player.commands = Default::default();
    }
}

fn players(levels: &[Level]) -> impl Iterator<Item = (&Recording, PlayerId, &World)> {
    levels.iter().flat_map(|Level { recording, world }| {
        recording.followed().into_iter().map(move |player| (recording, player, world))
    })
}

fn replay(levels: &[Level]) {
    let mut total = OneStep::default();
    players(levels).for_each(|(recording, player, world)| total.add(recording, player, world));
    let OneStep { dry, wet, left_out, teleports } = total;
    println!(
        "  within 0.3 unit: dry {:.2}% of {}, in liquid {:.2}% of {}; {left_out} left out",
        dry.percent(),
        dry.of,
        wet.percent(),
        wet.of
    );
    println!("  teleports on the right step: {} of {}", teleports.held, teleports.of);
}

fn spread(errors: &Errors) -> String {
    format!("{:.1} / {:.1}", errors.percentile(50), errors.percentile(90))
}

fn recovery(levels: &[Level]) {
    println!(
        "| Commands | Keys | On the ground | Jump recall | Precision | Velocity error \
         | Error after 0.5 s | Key changes a second | Falsely knocked |"
    );
    for (index, sampling) in SAMPLINGS.into_iter().enumerate() {
        let mut trial = RecoveryTrial::default();
        for (recording, player, world) in players(levels) {
            trial.add(recording, player, world, sampling);
        }
        if index == 0 {
            print_score("True", &trial.truth);
        }
        let name = format!("{} Hz, jitter {} ms", sampling.hz, sampling.jitter_ms);
        print_score(&format!("Recovered, {name}"), &trial.recovered);
        print_score(&format!("Naive, {name}"), &trial.naive);
    }
}

fn print_score(name: &str, score: &Score) {
    let shares = [score.keys, score.keys_on_ground, score.jump_recall, score.jump_precision];
    println!(
        "| {name} | {} | {} | {} | {:.1} | {:.2}% |",
        shares.map(|share| format!("{:.1}%", share.percent())).join(" | "),
        spread(&score.velocity),
        spread(&score.open_loop),
        score.key_changes.percent() / 100.0 / TICK_S,
        score.falsely_knocked.percent()
    );
}

fn frames(levels: &[Level]) {
    let mut total = NextFrame::default();
    players(levels).for_each(|(recording, player, world)| total.add(recording, player, world));
    println!(
        "  within 4 units: {:.1}% of {} frames, {} left out; on the server's clock {:.1}%, without keys {:.1}%",
        total.recovered.percent(),
        total.recovered.of,
        total.left_out,
        total.on_servers_clock.percent(),
        total.without_keys.percent()
    );
    println!(
        "  error {}, of velocity {}; commands last {:.1}% of their frames; {:.1} key changes a second",
        spread(&total.errors),
        spread(&total.velocity_errors),
        100.0 * total.commands_ms as f32 / total.frames_ms as f32,
        1000.0 * total.key_changes as f32 / total.frames_ms as f32
    );
}

fn open_loop(levels: &[Level]) {
    let mut total = OpenLoop::default();
    let started = Instant::now();
    players(levels).for_each(|(recording, player, world)| total.add(recording, player, world));
    let minutes = total.knocked.of as f32 * TICK_S / 60.0;
    println!(
        "  {minutes:.1} minutes, {:.1}% knocked; error after 0.5 s {} in {} runs; {:.2} s for 10 minutes",
        total.knocked.percent(),
        spread(&total.errors),
        total.errors.0.len(),
        started.elapsed().as_secs_f32() * 10.0 / minutes
    );
}
