//! Single moments of a person's manner, which practice holds a bot to. They have no places and no order.

use crate::features::{Features, HAS_LAUNCHER, IN_CONTACT, MANNER, MOVEMENT};
use crate::policy::MAX_INPUT;
use fragmime_learn::Rng;
use rand::Rng as _;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

const WIDTH: usize = MANNER.end - MANNER.start;
const UNIT: f32 = MAX_INPUT / 127.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    /// Standardised rows of signed bytes: out of contact and in it, each without a launcher and with one.
    groups: [ByteBuf; 4],
    /// They show movement alone.
    lacks_guns: bool,
}

fn group(features: &Features) -> usize {
    2 * usize::from(features[IN_CONTACT] > 0.0) + usize::from(features[HAS_LAUNCHER] > 0.0)
}

impl Reference {
    pub(crate) fn without_guns() -> Self {
        Self { lacks_guns: true, ..Self::default() }
    }

    /// Of standardised features.
    pub fn push(&mut self, features: &Features) {
        let bytes = features[MANNER].iter().map(|value| (value / UNIT).round() as i8 as u8);
        self.groups[group(features)].extend(bytes);
    }

    pub fn len(&self) -> usize {
        self.groups.iter().map(|rows| rows.len() / WIDTH).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The manner in a moment that is like `features` in contact and, if there is one, in owning a launcher.
    /// Otherwise a discriminator would pay a bot for avoiding fights.
    pub fn draw_like(&self, features: &Features, rng: &mut Rng) -> Option<[f32; WIDTH]> {
        let own = group(features);
        let rows =
            [own, own ^ 1].map(|it| &self.groups[it]).into_iter().find(|it| !it.is_empty())?;
        let row = &rows[rng.gen_range(0..rows.len() / WIDTH) * WIDTH..];
        let mut manner = std::array::from_fn(|at| f32::from(row[at] as i8) * UNIT);
        manner[HAS_LAUNCHER - MANNER.start] = features[HAS_LAUNCHER];
        self.blank(&mut manner);
        Some(manner)
    }

    /// Clears the part of a manner that these rows cannot be compared in.
    pub fn blank(&self, manner: &mut [f32]) {
        if self.lacks_guns {
            manner[IN_CONTACT + 1 - MANNER.start..MOVEMENT.start - MANNER.start].fill(0.0);
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.groups.iter().all(|rows| rows.len().is_multiple_of(WIDTH))
    }
}
