//! What the arena and a witness cost, apart from the agents.
//!
//! `cargo run --example arena_speed -- MAP...`

use fragmime_arena::{Entrant, MatchSettings, Witness, play_match};
use fragmime_core::{Agent, Angles, Body, Command, Observation, PlayerId, Recording, Rules};
use fragmime_world::World;
use std::{env, error::Error, fs, hint::black_box, time::Instant};

const DURATION_MS: u32 = 60_000;
const RUNS: usize = 5;

/// Runs about, and shoots at whoever is in view.
struct Rambler;

impl Agent for Rambler {
    fn act(&mut self, seen: &Observation) -> Command {
        let target =
            seen.players.first().map(|other| Angles::along(other.origin - seen.body.origin));
        let turn = if seen.body.speed() < 200.0 { 5.0 } else { 0.3 };
        let view = target.unwrap_or(Angles::new(0.0, seen.view.yaw + turn));
        let jump = seen.time_ms % 900 < 50;
        Command { forward: 400, fire: target.is_some(), jump, ..Command::idle(view) }
    }
}

/// The fastest of several runs, in microseconds, with the last one's result.
fn timed<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let mut run = || {
        let start = Instant::now();
        let result = work();
        (start.elapsed().as_secs_f64() * 1e6, result)
    };
    let fastest = (1..RUNS).map(|_| run().0).fold(f64::MAX, f64::min);
    let (micros, result) = run();
    (micros.min(fastest), result)
}

fn witness(recording: &Recording, world: &World) {
    let (track, mut witness) =
        (&recording.players[0].track, Witness::new(recording, world, PlayerId(0)));
    for row in 0..track.len() {
        black_box(witness.observe(
            track.time_ms[row],
            Body::at(track.origin[row]),
            track.view[row],
        ));
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("µs a player-tick  µs an observation  players  map");
    for path in env::args().skip(1) {
        let world = World::load(&fs::read(&path)?, "map")?;
        let rules = Rules { game: world.game(), mode: 3, teams: false, powerups: true };
        let settings = MatchSettings { rules, duration_ms: DURATION_MS, seed: 1 };
        for players in [2, 8, 16] {
            let entrant = |_| Entrant {
                name: "rambler".into(),
                team: String::new(),
                agent: Box::new(Rambler),
            };
            let (playing, recording) = timed(|| {
                play_match(&world, &settings, (0..players).map(entrant).collect(), &mut |_| {})
            });
            let recording = recording?;
            let (watching, ()) = timed(|| witness(&recording, &world));
            let ticks = recording.players[0].track.len() as f64;
            let (playing, watching) = (playing / ticks / f64::from(players), watching / ticks);
            println!("{playing:16.1}  {watching:17.1}  {players:7}  {path}");
        }
    }
    Ok(())
}
