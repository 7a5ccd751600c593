//! The fire key and the choice of weapon, from the shots that followed.

use crate::inverse_dynamics::stage::Stage;
use fragmime_core::{EventKind, Step, TICK_MS};

/// How long a single click lasts.
const CLICK_MS: u32 = 6 * TICK_MS;
/// Shots this soon after the weapon was ready again come from a held key.
const HELD_SLACK_MS: u32 = 50;

pub(super) fn pull_trigger(stage: &Stage, steps: &mut [Step]) {
    let (Some(first), Some(last)) = (steps.first(), steps.last()) else { return };
    let span_ms = first.time_ms + 1..last.time_ms.saturating_add(TICK_MS + 1);
    let shots = stage.recording.events_in(span_ms).iter().filter_map(|event| match event.kind {
        EventKind::Shot { player, weapon } if player == stage.id => Some((event.time_ms, weapon)),
        _ => None,
    });
    let mut shots = shots.peekable();
    while let Some((time_ms, weapon)) = shots.next() {
        let refire_ms = stage.recording.rules.game.weapon(weapon).refire_ms;
        let held_ms = match shots.peek() {
            Some((next_ms, _)) if next_ms - time_ms <= refire_ms + HELD_SLACK_MS => {
                next_ms - time_ms
            }
            _ => CLICK_MS,
        };
        // A shot shows in the frame after the command that fired it.
        let step_before = |ms: u32| steps.partition_point(|step| step.time_ms < ms).max(1) - 1;
        let (start, end) = (step_before(time_ms), step_before(time_ms.saturating_add(held_ms)));
        steps[start].command.weapon = Some(weapon);
        steps[start..end.max(start + 1)].iter_mut().for_each(|step| step.command.fire = true);
    }
}
