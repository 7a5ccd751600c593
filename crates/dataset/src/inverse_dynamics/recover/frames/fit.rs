//! The search for the plan that best explains a frame. Costs are in squared standard errors.

use super::frame::{Frame, Plan};
use crate::inverse_dynamics::recover::keys::Keys;
use fragmime_core::Body;

/// The errors of a right plan: the view between frames and the client's own commands are unknown.
const ORIGIN_NOISE: f32 = 0.6;
const VELOCITY_NOISE: f32 = 7.0;
const LENGTH_NOISE_MS: f32 = 8.0;
/// A frame's commands last within this much of its own length.
const MAX_SLIP_MS: u32 = 40;
/// Beyond this cost a miss grows only logarithmically.
const OUTLIER: f32 = 20.0;
const SWITCH: f32 = 3.0;
const EACH_KEY: f32 = 1.0;
const PRESS: f32 = 1.0;
const WRONG_FLAG: f32 = 4.0;
/// No change of keys could pay for itself.
const GOOD_ENOUGH: f32 = SWITCH + EACH_KEY;
const MAX_ROUNDS: usize = 4;

/// Improves one part of the plan after another. `held` are the keys that the frame starts with.
pub(super) fn best_plan(frame: &Frame, held: Keys) -> Plan {
    let plan = Plan { length_ms: likely_length(frame), ..frame.holding(held) };
    let mut search = Search { frame, held, plan, end: frame.from, cost: f32::INFINITY };
    search.consider(plan);
    for _ in 0..MAX_ROUNDS {
        let before = search.plan;
        if search.cost < GOOD_ENOUGH {
            break;
        }
        search.vary_feet();
        search.vary_length();
        search.vary_keys();
        search.vary_length();
        if search.plan == before {
            break;
        }
    }
    search.plan
}

/// In free flight gravity is an exact clock; otherwise the distance is a fair one.
fn likely_length(frame: &Frame) -> u32 {
    let (from, to) = (&frame.from, &frame.to);
    let is_flying = !from.on_ground && !to.on_ground && !frame.hit;
    let fall_s = (from.velocity.z - to.velocity.z) / frame.gravity();
    let velocity = from.velocity.midpoint(to.velocity).truncate();
    let run_s = (to.origin - from.origin).truncate().dot(velocity) / velocity.length_squared();
    let clocks = [(is_flying, fall_s), (velocity.length() > 250.0 && !frame.hit, run_s)];
    let read =
        clocks.into_iter().filter(|clock| clock.0).map(|clock| (clock.1 * 1000.0).round() as u32);
    read.into_iter().find(|&length_ms| is_possible(frame, length_ms)).unwrap_or(frame.length_ms)
}

fn is_possible(frame: &Frame, length_ms: u32) -> bool {
    length_ms >= frame.commands() as u32 && length_ms.abs_diff(frame.length_ms) <= MAX_SLIP_MS
}

struct Search<'a> {
    frame: &'a Frame<'a>,
    held: Keys,
    /// The best so far, where it ends and what it costs.
    plan: Plan,
    end: Body,
    cost: f32,
}

impl Search<'_> {
    fn consider(&mut self, plan: Plan) {
        let effort = self.effort(&plan);
        if effort >= self.cost || plan == self.plan && self.cost.is_finite() {
            return;
        }
        let end = self.frame.run(&plan, drop);
        let cost = effort + self.misfit(&end);
        if cost < self.cost {
            (self.plan, self.end, self.cost) = (plan, end, cost);
        }
    }

    fn effort(&self, plan: &Plan) -> f32 {
        let switching = |from: Keys, to: Keys| match from.changes_to(to) {
            0 => 0.0,
            changes => SWITCH + EACH_KEY * f32::from(changes),
        };
        let slip = plan.length_ms.abs_diff(self.frame.length_ms) as f32 / LENGTH_NOISE_MS;
        switching(self.held, plan.keys[0])
            + switching(plan.keys[0], plan.keys[1])
            + PRESS * (f32::from(plan.jump.is_some()) + f32::from(plan.descends))
            + slip * slip
    }

    fn misfit(&self, end: &Body) -> f32 {
        let to = &self.frame.to;
        let robust = |errors: f32| OUTLIER * (1.0 + errors * errors / OUTLIER).ln();
        let trust = if self.frame.hit { 0.1 } else { 1.0 };
        robust(end.origin.distance(to.origin) / ORIGIN_NOISE)
            + robust(end.velocity.distance(to.velocity) / VELOCITY_NOISE) * trust
            + WRONG_FLAG * f32::from(end.jump_held != to.jump_held)
    }

    /// Jumping, crouching and going down. Of presses that do the same, the latest is kept.
    fn vary_feet(&mut self) {
        let Frame { from, to, .. } = self.frame;
        let commands = (0..self.frame.commands()).rev();
        let is_off = (self.end.origin.z - to.origin.z).abs() > 0.5
            || (self.end.velocity.z - to.velocity.z).abs() > VELOCITY_NOISE;
        if is_off {
            for jump in commands.clone().map(Some).chain([None]) {
                self.consider(Plan { jump, ..self.plan });
            }
            self.consider(Plan { descends: !self.plan.descends, ..self.plan });
        }
        if from.crouched != to.crouched {
            commands.for_each(|pose| self.consider(Plan { pose, ..self.plan }));
        }
    }

    fn vary_length(&mut self) {
        let velocity = self.end.velocity;
        let behind_s = (self.frame.to.origin - self.end.origin).dot(velocity)
            / velocity.length_squared().max(1.0);
        let (length_ms, behind_ms) = (self.plan.length_ms, (behind_s * 1000.0).round() as i32);
        for change_ms in [behind_ms, behind_ms / 2, -3, 3] {
            let length_ms = length_ms.saturating_add_signed(change_ms);
            if is_possible(self.frame, length_ms) {
                self.consider(Plan { length_ms, ..self.plan });
            }
        }
    }

    fn vary_keys(&mut self) {
        let count = self.frame.commands();
        for keys in Keys::ALL {
            self.consider(Plan { keys: [keys; 2], switch: 0, ..self.plan });
        }
        let [first, last] = self.plan.keys;
        for (keys, switch) in
            Keys::ALL.into_iter().flat_map(|keys| [1, 2, 3].map(|it| (keys, count * it / 4)))
        {
            for keys in [[self.held, keys], [first, keys], [keys, last]] {
                if keys[0] != keys[1] {
                    self.consider(Plan { keys, switch, ..self.plan });
                }
            }
        }
        for switch in [self.plan.switch.saturating_sub(1), (self.plan.switch + 1).min(count - 1)] {
            self.consider(Plan { switch, ..self.plan });
        }
    }
}
