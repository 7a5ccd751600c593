//! Long jumps and rocket jumps: found in the demos or invented, practised in the physics, and kept as edges if they work.

mod attempt;
mod frame;
mod invention;
mod mastery;
mod performer;

pub use attempt::{Attempt, Timing};
pub use frame::Frame;
pub(crate) use invention::invent;
pub use mastery::{Patience, master};
pub(crate) use performer::Performer;
pub use performer::START_RADIUS;

use fragmime_core::{Game, Inventory, Powerup, Rules, Vec3, WeaponId};
use fragmime_nav::{Edge, NodeId};
use serde::{Deserialize, Serialize};

/// What must be left of a player's endurance after their own blast.
const RESERVE: f32 = 70.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skill {
    /// Where the run-up begins: the `via` of this skill's edges.
    pub start: Vec3,
    pub landing: Vec3,
    /// How far a runner gets in the time that it takes.
    pub length: f32,
    pub drilled: bool,
    /// The end of its edges. One run-up may lead to several landings.
    pub to: NodeId,
    /// One person's run, from the start to the landing.
    pub frames: Vec<Frame>,
    pub take_off_tick: usize,
    pub blast: Option<Blast>,
    /// What worked in practice, where each search begins.
    pub timings: Vec<Timing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blast {
    pub weapon: WeaponId,
    pub fire_tick: usize,
}

impl Skill {
    pub fn is_edge(&self, edge: &Edge) -> bool {
        edge.via == Some(self.start) && edge.to == self.to
    }

    pub fn remember(&mut self, timing: Timing) {
        if !self.timings.iter().any(|known| known.is_same_run(timing)) {
            self.timings.push(timing);
        }
    }

    /// Whether the player has the rocket and the health for it.
    pub fn is_affordable(&self, rules: Rules, inventory: &Inventory) -> bool {
        self.blast.is_none_or(|Blast { weapon, .. }| {
            inventory.can_fire(rules, weapon)
                && inventory.endurance() > rules.game.weapon(weapon).splash / 2.0 + RESERVE
                && !inventory.powerups.contains(Powerup::Damage)
        })
    }

    pub(crate) fn is_valid(&self, game: Game) -> bool {
        self.frames.iter().all(Frame::is_valid)
            && self.take_off_tick < self.frames.len()
            && (self.start + self.landing).is_finite()
            && (0.0..f32::INFINITY).contains(&self.length)
            && self.timings.iter().all(Timing::is_valid)
            && self.blast.is_none_or(|Blast { weapon, fire_tick }| {
                usize::from(weapon.0) < game.weapons().len() && fire_tick < self.frames.len()
            })
    }
}
