//! How sure a bot's hand is: as its teachers', or better or worse. Its habits are left alone.

use super::Situation;
use super::rehearsal::WIDEST_SPREAD;
use fragmime_core::{Angles, Game};
use fragmime_learn::Rng;
use rand_distr::{Distribution, StandardNormal};

/// The share of each turn that goes straight for the learned point of aim. The networks alone follow
/// a target well, and are far slower than people to get onto it.
const PURSUIT: f32 = 0.6;
/// A hand with half of its teachers' skill is this many degrees off, from mood to mood.
const WAVER_DEGREES: f32 = 3.0;

/// At 1 the hand is as it was learned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prowess(f32);

impl Prowess {
    pub const LEARNED: Self = Self(1.0);

    pub fn new(skill: f32) -> Self {
        Self(skill)
    }

    pub fn delay_ms(self, learned_ms: u32) -> u32 {
        (learned_ms as f32 / self.0.sqrt()) as u32
    }

    /// How much a chance of being met feels like.
    pub fn alarm(self, chance: f32) -> f32 {
        chance * self.0
    }

    pub fn spread(self, learned: f32) -> f32 {
        (learned / self.0).min(WIDEST_SPREAD)
    }

    /// An error of aim to keep for a while; none at the teachers' skill or above.
    pub fn waver(self, rng: &mut Rng) -> Angles {
        if self.0 >= 1.0 {
            return Angles::default();
        }
        let [pitch, yaw]: [f32; 2] = std::array::from_fn(|_| StandardNormal.sample(rng));
        Angles::new(pitch / 2.0, yaw).scaled(WAVER_DEGREES * (1.0 / self.0 - 1.0))
    }

    /// The turn that is made, given the one that the network would make.
    pub fn turn(self, game: Game, situation: &Situation, aim: Angles, learned: Angles) -> Angles {
        let learned_share = (1.0 - PURSUIT).powf(self.0);
        learned
            .scaled(learned_share)
            .turned(situation.pursuit(game, aim).scaled(1.0 - learned_share))
    }
}
