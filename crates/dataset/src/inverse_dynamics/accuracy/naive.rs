//! The guess that recovery has to beat.

use super::recovery::origin_at;
use crate::inverse_dynamics::{KEY_SPEED, stage::Stage};
use fragmime_core::{Body, Command, Step, TICK_MS, TICK_S};

/// The same ticks and views, with velocity from differences of the track, the keys that point along
/// it, and a jump wherever a grounded body is about to rise fast.
pub(super) fn naive_steps(stage: &Stage, ticks: &[Step]) -> Vec<Step> {
    let track = &stage.player.track;
    let guess = |tick: &Step| {
        let [before, origin, after] = [-1, 0, 1].map(|ticks| {
            origin_at(track, tick.time_ms.saturating_add_signed(ticks * TICK_MS as i32))
        });
        let velocity = (after - before) / (2.0 * TICK_S);
        let standing = stage.settled(Body::at(origin), tick.time_ms);
        let jump = standing.on_ground && (after - origin).z / TICK_S > 130.0;
        let velocity = if standing.on_ground { velocity.with_z(0.0) } else { velocity };
        let view = tick.command.view;
        let course = velocity.truncate() / velocity.truncate().length().max(100.0);
        let [forward, side] = [view.heading(), view.right().truncate()]
            .map(|axis| (course.dot(axis) * 1.3).round() as i16 * KEY_SPEED);
        let command = Command { forward, side, jump, ..Command::idle(view) };
        Step { body: Body { velocity, ..standing }, command, knocked: false, ..*tick }
    };
    ticks.iter().map(guess).collect()
}
