//! Relives a demonstration as the episodes that an agent would have had: one for each life.

use super::actions::{self, CLASSES};
use super::counters::{Counts, count};
use super::observer::Observer;
use crate::Trajectory;
use crate::trajectory::{new_row, reward};
use fragmime_arena::ReplayObserver;
use fragmime_bot::Stage;
use fragmime_bot::features::external::WIDTH;
use fragmime_bot::policy::{Action, DECISION_MS, DECISION_TICKS, Gun, GunMask};
use fragmime_bot::weapons::slot;
use fragmime_core::{Angles, Command, EventKind, PlayerId, Recording, Step, TICK_MS, Viewpoint};
use fragmime_dataset::inverse_dynamics::steps;
use fragmime_dataset::{Demonstration, GunLabels};
use fragmime_world::World;

/// A first-person demo tells of a death this long after the life's last command at most.
const LONGEST_PING_MS: u32 = 400;
/// What happens while a player waits to respawn counts for their last decision.
const LONGEST_DEATH_MS: u32 = 6000;

/// `weights` has one for each counter.
pub fn trajectory(shown: &Demonstration, stage: &Stage, weights: &[f32]) -> Trajectory {
    let game = stage.terrain.game();
    let mut replay = ReplayObserver::new(shown.recording, stage.terrain.world, shown.player);
    let (mut observer, mut labels) = (Observer::new(stage), GunLabels::new(shown));
    let (mut rows, mut action) = (Trajectory::default(), Action::default());
    for steps in &shown.stretches {
        let phase = (steps[0].time_ms / TICK_MS) as usize;
        for (tick, step) in steps.iter().enumerate() {
            let before = tick.checked_sub(1).map(|it| &steps[it]).filter(|it| !it.teleported);
            let view = before.map_or_else(|| view_before(&steps[tick..]), |it| it.command.view);
            let mut seen = replay.observe(step.time_ms, step.body, view);
            seen.relocated |= before.is_none();
            seen.alive &= seen.inventory.health > 0;
            let is_due = (phase + tick).is_multiple_of(DECISION_TICKS);
            observer.update(&mut seen, is_due);
            if !observer.is_playing() {
                rows.end_episode(has_died(shown, &rows));
                continue;
            }
            if is_due {
                let guns = observer.guns(&seen);
                let gun = match is_exact(shown.recording, shown.player) {
                    true => commanded(&steps[tick..], &observer, guns),
                    false => labels.label(seen.time_ms, &observer.memory.gun, guns),
                };
                action = actions::recorded(view, &steps[tick..], gun);
                rows.push(seen.time_ms, step.body.origin.into(), &actions::encode(action));
                observer.observe(&seen, new_row(&mut rows.observations, WIDTH));
                actions::write_mask(guns, new_row(&mut rows.action_masks, CLASSES));
            }
            // The hands remember the labels, as an agent's remember its actions.
            let (fire, weapon) = observer.memory.gun.hand(game, action.gun);
            observer.note(&seen, &Command { fire, ..action.keys.press(step.command, 0) }, weapon);
        }
        let (last, is_fatal) = (steps[steps.len() - 1], has_died(shown, &rows));
        // The tick of a death has no step, but the memory has seen it begin, and outlasts the life.
        if is_fatal && observer.is_playing() {
            let time_ms = last.time_ms.saturating_add(TICK_MS);
            let mut seen = replay.observe(time_ms, last.body, last.command.view);
            seen.alive &= seen.inventory.health > 0;
            observer.update(&mut seen, (phase + steps.len()).is_multiple_of(DECISION_TICKS));
        }
        observer.end_life();
        rows.end_episode(is_fatal);
    }
    rows.rewards = rewards(shown, &rows, weights);
    rows
}

/// After a teleport there is no earlier command to tell it, so the turn is followed back.
fn view_before(steps: &[Step]) -> Angles {
    let [first, next] = [0, 1].map(|at| steps.get(at).unwrap_or(&steps[0]).command.view);
    first.lerp(next, -1.0)
}

/// Whether the demo holds the player's commands as the game ran them, frame by frame, as ours do.
/// People's pass through ping and weapon scripts.
fn is_exact(recording: &Recording, player: PlayerId) -> bool {
    let player = recording.player(player);
    recording.viewpoint == Viewpoint::Server && player.is_bot && !player.commands.command.is_empty()
}

/// A server demo has no velocities, and only rounded places. Exact commands give both back.
pub fn restore_bodies(recording: &mut Recording, world: &World) {
    for id in recording.player_ids() {
        let stretches =
            if is_exact(recording, id) { steps(recording, id, world) } else { continue };
        let track = &mut recording.players[id.index()].track;
        for Step { time_ms, body, .. } in stretches.into_iter().flatten() {
            if let Ok(row) = track.time_ms.binary_search(&time_ms) {
                (track.origin[row], track.velocity[row]) = (body.origin, Some(body.velocity));
            }
        }
    }
}

/// The use of the gun that these exact commands begin with.
fn commanded(steps: &[Step], observer: &Observer, guns: GunMask) -> Gun {
    let (game, held) = (observer.stage.terrain.game(), observer.memory.gun.held());
    let commands = || steps.iter().take(DECISION_TICKS).map(|step| step.command);
    let weapon = slot(game, commands().find_map(|it| it.weapon).unwrap_or(held)) as u8;
    let wish = if commands().any(|it| it.fire) { Gun::Fire(weapon) } else { Gun::Draw(weapon) };
    actions::possible(wish, guns, game, held)
}

/// Whether the player died in or just after the last decision.
fn has_died(shown: &Demonstration, rows: &Trajectory) -> bool {
    let Some(&last_ms) = rows.time_ms.last() else { return false };
    let events = shown.recording.events_in(last_ms..last_ms.saturating_add(LONGEST_PING_MS));
    events
        .iter()
        .any(|it| matches!(it.kind, EventKind::Death { victim, .. } if victim == shown.player))
}

fn rewards(shown: &Demonstration, rows: &Trajectory, weights: &[f32]) -> Vec<f32> {
    let of_row = |row: usize| {
        let (start_ms, next_ms) = (rows.time_ms[row], rows.time_ms.get(row + 1));
        let longest_ms = if rows.truncated[row] { DECISION_MS } else { LONGEST_DEATH_MS };
        let end_ms = start_ms.saturating_add(longest_ms).min(*next_ms.unwrap_or(&u32::MAX));
        let events =
            shown.recording.events_in(start_ms.saturating_add(1)..end_ms.saturating_add(1));
        let mut counts = Counts::default();
        count(&mut counts, events, shown.player, shown.recording);
        reward(weights, &counts)
    };
    (0..rows.len()).map(of_row).collect()
}
