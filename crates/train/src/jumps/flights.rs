//! Finds the flights in a track that might be worth learning.

use fragmime_bot::motion::skills::Blast;
use fragmime_bot::policy::is_supported;
use fragmime_core::{Delivery, Game, Step, TICK_S, WeaponId};
use fragmime_nav::NodeId;

const SHORTEST_FLIGHT_TICKS: usize = 20;
/// A run-up starts at running speed or little more, so that it can be begun from a standstill.
const START_SPEED_SLACK: f32 = 25.0;
const RUN_UP_TICKS: [usize; 3] = [12, 45, 100];
const LONGEST_RUN_UP_TICKS: usize = 300;
/// A rocket jump's blast comes this soon before or after leaving the ground.
const BLAST_BEFORE_TICKS: usize = 3;
const BLAST_AFTER_TICKS: usize = 30;
/// The shot is logged a ping after the blast is felt, or a frame before.
const SHOT_SLACK_MS: u32 = 300;
const LEAST_THROW: f32 = 45.0;
const LOOKING_DOWN_DEGREES: f32 = 20.0;

/// One flight with one choice of run-up.
pub(super) struct Flight<'a> {
    pub steps: &'a [Step],
    pub nodes: &'a [NodeId],
    pub take_off_tick: usize,
    pub blast: Option<Blast>,
    /// Shown on purpose, and not just made in the course of a match.
    pub drilled: bool,
    run_speed: f32,
}

impl Flight<'_> {
    /// How far a runner gets in the time that it takes. A fast run-up earns nothing, as the
    /// bot can hop along the way round too.
    pub fn length(&self) -> f32 {
        let (run_up, flight) = self.steps.split_at(self.take_off_tick);
        let run_up: f32 = run_up.iter().map(|step| step.body.speed().max(self.run_speed)).sum();
        (run_up + flight.len() as f32 * self.run_speed) * TICK_S
    }
}

/// Each flight of one stretch, as its choices of run-up from the shortest to the longest.
pub(super) fn flights<'a>(
    game: Game,
    steps: &'a [Step],
    nodes: &'a [NodeId],
    shots: &[(u32, WeaponId)],
    drilled: bool,
) -> Vec<Vec<Flight<'a>>> {
    let supported: Vec<usize> =
        (0..steps.len()).filter(|&tick| is_supported(&steps[tick].body)).collect();
    let flight = |ends: &[usize]| {
        let (take_off, landing) = (ends[0], ends[1]);
        let launch = take_off.saturating_sub(BLAST_BEFORE_TICKS);
        if landing - take_off < SHORTEST_FLIGHT_TICKS
            || !steps[landing].body.on_ground
            || steps[launch..landing].iter().any(|step| step.teleported)
        {
            return None;
        }
        let blast = match (launch..landing).find(|&tick| is_thrown(game, steps, tick)) {
            Some(tick) if tick <= take_off + BLAST_AFTER_TICKS => {
                Some((own_rocket(game, &steps[tick], shots)?, tick))
            }
            Some(_) => return None,
            None => None,
        };
        let earliest = (0..launch)
            .rev()
            .take(LONGEST_RUN_UP_TICKS)
            .take_while(|&tick| !is_thrown(game, steps, tick) && !steps[tick].teleported)
            .last()?;
        let can_start = |&tick: &usize| {
            steps[tick].body.on_ground
                && steps[tick].body.speed() < game.run_speed() + START_SPEED_SLACK
        };
        let mut starts: Vec<usize> = RUN_UP_TICKS
            .iter()
            .filter_map(|&run_up| (earliest..=launch.checked_sub(run_up)?).rev().find(can_start))
            .collect();
        starts.dedup();
        let run_up = |start: usize| Flight {
            steps: &steps[start..=landing],
            nodes: &nodes[start..=landing],
            take_off_tick: take_off - start,
            blast: blast.map(|(weapon, tick)| Blast { weapon, fire_tick: tick - start }),
            drilled,
            run_speed: game.run_speed(),
        };
        Some(starts.into_iter().map(run_up).collect::<Vec<_>>())
            .filter(|flights| !flights.is_empty())
    };
    supported.windows(2).filter_map(flight).collect()
}

/// Steps are also marked as knocked where a landing or a stair came a tick early, which adds no speed.
fn is_thrown(game: Game, steps: &[Step], tick: usize) -> bool {
    let (before, after) = (&steps[tick].body, &steps[tick + 1].body);
    let jump =
        if before.on_ground && steps[tick].command.jump { game.spec().jump_speed } else { 0.0 };
    let lift = after.velocity.z - before.velocity.z.max(0.0) - jump;
    steps[tick].knocked && lift.max(after.speed() - before.speed()) > LEAST_THROW
}

fn own_rocket(game: Game, knocked: &Step, shots: &[(u32, WeaponId)]) -> Option<WeaponId> {
    let is_rocket = |weapon| {
        matches!(game.weapon(weapon).delivery, Delivery::Missile { .. })
            && game.weapon(weapon).splash > 0.0
    };
    let shot = shots.iter().find(|&&(time_ms, weapon)| {
        time_ms.abs_diff(knocked.time_ms) < SHOT_SLACK_MS && is_rocket(weapon)
    })?;
    (knocked.command.view.pitch > LOOKING_DOWN_DEGREES).then_some(shot.1)
}
