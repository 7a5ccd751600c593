//! Long jumps and rocket jumps: found in the demos, practised in the physics, and kept as edges if they work.

mod attempt;
mod feats;
mod performer;
mod practice;

pub(crate) use feats::{Feat, feats};
pub(crate) use performer::Performer;
pub(crate) use practice::practise;

use super::Tape;
use attempt::Timing;
use fragmime_core::{Inventory, Powerup, Rules, Vec3, WeaponId};
use fragmime_waypoints::Edge;
use serde::{Deserialize, Serialize};

/// What must be left of a player's endurance after their own blast.
const RESERVE: f32 = 70.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Skill {
    /// Where the run-up begins: the `via` of this skill's edge.
    pub start: Vec3,
    pub landing: Vec3,
    /// One person's run, from the start to the landing.
    tape: Tape,
    take_off_tick: usize,
    pub blast: Option<Blast>,
    /// What worked in practice, where each search begins.
    timing: Timing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Blast {
    pub weapon: WeaponId,
    pub fire_tick: usize,
}

impl Skill {
    pub fn is_edge(&self, edge: &Edge) -> bool {
        edge.via == Some(self.start)
    }

    pub fn ticks(&self) -> usize {
        self.tape.len()
    }

    /// Whether the player has the rocket and the health for it.
    pub fn is_affordable(&self, rules: Rules, inventory: &Inventory) -> bool {
        self.blast.is_none_or(|Blast { weapon, .. }| {
            inventory.can_fire(rules, weapon)
                && inventory.endurance() > rules.game.weapon(weapon).splash / 2.0 + RESERVE
                && !inventory.powerups.contains(Powerup::Damage)
        })
    }

    pub fn is_sound(&self, rules: Rules, nodes: usize) -> bool {
        self.tape.is_sound(nodes)
            && self.take_off_tick < self.tape.len()
            && (self.start + self.landing).is_finite()
            && self.timing.is_sound()
            && self
                .blast
                .is_none_or(|blast| usize::from(blast.weapon.0) < rules.game.weapons().len())
    }
}
