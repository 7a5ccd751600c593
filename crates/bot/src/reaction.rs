//! The reaction layer: carries out the view, the trigger and the weapon of the policy's decision.

use crate::config::Layer;
use crate::memory::Moment;
use crate::policy::{DECISION_TICKS, Gun};
use crate::proposal::{Bidder, Proposal};
use fragmime_core::Angles;

const PRIORITY: f32 = 1.0;
const FIGHT_PRIORITY: f32 = 3.0;
/// A hand that has sped up or slowed down since the last decision goes on doing so, at this share of the rate.
const TREND: f32 = 0.6;
const MIDDLE_TICK: f32 = (DECISION_TICKS - 1) as f32 / 2.0;

#[derive(Default)]
pub(crate) struct Reaction {
    /// The mean for each tick of the decision, and how much it grows from one to the next.
    pub turn: Angles,
    growth: Angles,
    gun: Gun,
    /// Without the layer, the view only serves the movement, and nothing is fired.
    is_left_out: bool,
}

impl Reaction {
    pub fn new(is_used: bool) -> Self {
        Self { is_left_out: !is_used, ..Self::default() }
    }

    pub fn begin(&mut self, turn: Angles, gun: Gun) {
        let (ticks, last) = (DECISION_TICKS as f32, self.turn);
        (self.turn, self.gun) = (turn.scaled(1.0 / ticks), gun);
        // It does not turn back within a decision.
        let growth = |now: f32, last: f32| {
            let most = now.abs() / MIDDLE_TICK;
            (TREND * (now - last) / ticks).max(-most).min(most)
        };
        self.growth =
            Angles::new(growth(self.turn.pitch, last.pitch), growth(self.turn.yaw, last.yaw));
    }

    fn turn_at(&self, tick: usize) -> Angles {
        let extra = self.growth.scaled(tick as f32 - MIDDLE_TICK);
        Angles::new(self.turn.pitch + extra.pitch, self.turn.yaw + extra.yaw)
    }
}

impl fragmime_arbiter::Layer<Moment<'_>, Proposal> for Reaction {
    fn name(&self) -> &'static str {
        if self.is_left_out { Layer::Motion.name() } else { Layer::Reaction.name() }
    }

    fn bid(&mut self, Moment { seen, memory, terrain }: Moment, bids: &mut Bidder) {
        let (priority, reason) = match memory.in_contact() && !self.is_left_out {
            true => (FIGHT_PRIORITY, "as learned for this fight"),
            false => (PRIORITY, "as learned with nobody in sight"),
        };
        bids.bid(Proposal::Look(seen.view.turned(self.turn_at(memory.tick()))), priority, reason);
        if self.is_left_out {
            return;
        }
        let (fires, weapon) = memory.gun.hand(terrain.game(), self.gun);
        bids.bid(Proposal::Weapon(weapon), priority, reason);
        if fires {
            bids.bid(Proposal::Fire, priority, reason);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ticks_make_up_the_drawn_turn_and_never_turn_back() {
        let mut reaction = Reaction::new(true);
        for yaw in [8.0, 30.0, 0.5, 0.0, -12.0] {
            reaction.begin(Angles::new(0.0, yaw), Gun::Idle);
            let ticks: [f32; DECISION_TICKS] = std::array::from_fn(|at| reaction.turn_at(at).yaw);
            assert!((ticks.iter().sum::<f32>() - yaw).abs() < 1e-4, "{ticks:?}");
            assert!(ticks.iter().all(|tick| tick * yaw > -1e-6), "{ticks:?}");
            assert_eq!(ticks[3].abs() > ticks[0].abs(), yaw.abs() > 1.0, "{ticks:?}");
        }
    }
}
