//! A body's velocity from where it went next: at the start of a leg, and after a knock.

use super::evidence::{Evidence, Mark};
use super::keys::Keys;
use crate::inverse_dynamics::stage::Stage;
use fragmime_core::{Body, TICK_S, Vec3};

/// Long enough to average out the frames' timing, short enough for keys to stay as they are.
const HORIZON_TICKS: f32 = 8.0;
/// A first guess is never faster, whatever two frames close in time suggest.
const TOP_SPEED: f32 = 2000.0;

/// The body at the start of a tick that, under `keys`, best flies through the marks that follow.
pub(super) fn body_from_marks(stage: &Stage, evidence: &Evidence, tick: usize, keys: Keys) -> Body {
    let (ticks, time_ms) = (&evidence.ticks[tick..], evidence.ticks[tick].time_ms);
    let (last, ahead) =
        (evidence.marks[ticks[0].next_mark - 1], &evidence.marks[ticks[0].next_mark..]);
    let Some(next) = ahead.first() else { return stage.settled(Body::at(last.origin), time_ms) };
    let since = |mark: &Mark| mark.at - tick as f32;
    let origin = last.origin.lerp(next.origin, -since(&last) / (next.at - last.at));
    let fitted = &ahead[..ahead.partition_point(|mark| since(mark) <= HORIZON_TICKS).max(1)];
    let far = &fitted[fitted.len() - 1];
    let velocity = (far.origin - origin) / (since(far).max(0.5) * TICK_S);
    let mut body =
        stage.settled(Body { velocity, crouched: ticks[0].crouched, ..Body::at(origin) }, time_ms);
    let scene = stage.scene(time_ms..time_ms, origin);
    for _ in 0..2 {
        let (mut flown, mut marks) = (body, fitted.iter().peekable());
        // Least squares: a change of velocity moves each mark's miss in proportion to its time.
        let (mut moment, mut weight) = (Vec3::ZERO, 1e-4);
        for (elapsed, tick) in ticks.iter().take(since(far).ceil() as usize).enumerate() {
            let before = flown.origin;
            stage.advance(&mut flown, &tick.command(keys, false), &scene);
            while let Some(mark) = marks.next_if(|mark| since(mark) <= elapsed as f32 + 1.0) {
                let miss = mark.origin - before.lerp(flown.origin, since(mark) - elapsed as f32);
                let seconds = since(mark) * TICK_S;
                moment += miss * seconds;
                weight += seconds * seconds;
            }
        }
        body.velocity = (body.velocity + moment / weight).clamp_length_max(TOP_SPEED);
    }
    stage.settled(body, time_ms)
}
