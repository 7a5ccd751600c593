//! The part of a bot that knows no map: one network for reaction and motion, and the preference among goals.

mod action;
mod distribution;

pub use action::{
    Action, DECISION_MS, DECISION_S, DECISION_TICKS, Gun, GunMask, PITCH, Stance, TurnScale, YAW,
    is_supported,
};
pub use distribution::{Context, Distribution, FIXED_OUTPUTS, GUNS};

use crate::features::{self, Features, GATE, POLICY};
use crate::motion::Primitives;
use crate::strategy::PREFERENCE_FEATURES;
use fragmime_learn::{Logit, Mlp, Scaler, Som};
use serde::{Deserialize, Serialize};

/// In deviations.
pub const MAX_INPUT: f32 = 6.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Policy {
    pub scaler: Scaler,
    /// Sorts situations into cells. Each cell has an output layer of its own in `network`.
    pub som: Som,
    pub primitives: Primitives,
    pub network: Mlp,
    pub preference: Logit,
}

impl Policy {
    pub fn standardise(&self, features: &mut Features) {
        self.scaler.apply(features);
        features.iter_mut().for_each(|it| *it = it.clamp(-MAX_INPUT, MAX_INPUT));
    }

    /// Of standardised features.
    pub fn cell(&self, features: &Features) -> usize {
        self.som.cell(&GATE.map(|column| features[column]))
    }

    /// Whether `network` could stand in for this policy's.
    pub(crate) fn takes(&self, network: &Mlp) -> bool {
        network.sizes() == self.network.sizes() && network.experts() == self.som.len()
    }

    pub(crate) fn is_valid(&self) -> bool {
        let sizes = self.network.sizes();
        self.scaler.is_valid()
            && self.scaler.width() == features::WIDTH
            && self.som.is_valid()
            && self.som.width() == GATE.len()
            && self.primitives.is_valid()
            && self.takes(&self.network)
            && [sizes[0], sizes[sizes.len() - 1]]
                == [POLICY.end, FIXED_OUTPUTS + self.primitives.len()]
            && self.preference.is_valid()
            && self.preference.len() == PREFERENCE_FEATURES
    }
}
