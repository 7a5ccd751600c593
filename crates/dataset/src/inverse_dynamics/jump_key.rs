//! Holding the jump key as a hand does.

use fragmime_core::Step;

/// Whether the step's command takes its body off the ground.
pub(super) fn jumps(Step { body, command, .. }: &Step) -> bool {
    command.jump && body.on_ground && !body.jump_held && !body.is_swimming()
}

/// Widens the press of each of the `jumps` over the airborne steps around it. This changes nothing
/// on the recorded path, but a replay that lands a little early or late still jumps.
pub(super) fn hold_jumps(steps: &mut [Step], jumps: &[usize], before: usize, after: usize) {
    let is_flying = |step: &Step| !step.body.on_ground && !step.body.is_swimming();
    for &jump in jumps {
        // One released step must stay between two presses.
        for index in (jump.saturating_sub(before).max(1)..jump).rev() {
            if !is_flying(&steps[index]) || steps[index - 1].command.jump {
                break;
            }
            steps[index].command.jump = true;
        }
        for index in jump + 1..(jump + 1 + after).min(steps.len() - 1) {
            let is_last_release = !steps[index].command.jump && steps[index + 1].command.jump;
            if !is_flying(&steps[index]) || is_last_release {
                break;
            }
            steps[index].command.jump = true;
            steps[index + 1].body.jump_held = true;
        }
    }
}
