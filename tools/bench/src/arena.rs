//! What the arena and a replay observer cost, apart from the agents.

use crate::{Result, Row, SEED, Setup, clock::best_of};
use fragmime_arena::{Entrant, MatchSettings, ReplayObserver, play_match};
use fragmime_core::{Agent, Angles, Body, Command, Observation, PlayerId, Recording, Rules};
use fragmime_world::World;
use std::hint::black_box;

const DURATION_MS: u32 = 60_000;
const RUNS: usize = 3;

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

pub fn measure(setup: &Setup) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (map, players) in [("dm6", 2), ("dm3", 8), ("dm2", 16)] {
        let [playing, watching] = microseconds(&setup.world(map)?, players)?;
        rows.push(Row {
            work: format!("The arena, {players} players on {map}"),
            measured: format!("{playing:.1} µs a player and tick; {watching:.1} µs from a demo"),
            ..Row::default()
        });
    }
    Ok(rows)
}

/// For a player's tick in a match, and for an observation from its recording.
fn microseconds(world: &World, players: u8) -> Result<[f64; 2]> {
    let rules = Rules { game: world.game(), mode: 3, teams: false, powerups: true };
    let settings = MatchSettings { rules, duration_ms: DURATION_MS, seed: SEED };
    let entrant =
        |_| Entrant { name: "rambler".into(), team: String::new(), agent: Box::new(Rambler) };
    let (playing, recording) = best_of(RUNS, || {
        play_match(world, &settings, (0..players).map(entrant).collect(), &mut |_| {})
    });
    let recording = recording?;
    let (watching, ()) = best_of(RUNS, || observer(&recording, world));
    let ticks = recording.players[0].track.len() as f64;
    Ok([playing / f64::from(players), watching].map(|seconds| seconds * 1e6 / ticks))
}

fn observer(recording: &Recording, world: &World) {
    let (track, mut observer) =
        (&recording.players[0].track, ReplayObserver::new(recording, world, PlayerId(0)));
    for row in 0..track.len() {
        black_box(observer.observe(
            track.time_ms[row],
            Body::at(track.origin[row]),
            track.view[row],
        ));
    }
}
