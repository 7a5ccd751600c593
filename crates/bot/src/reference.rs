//! Single moments of a person's manner, which practice holds a bot to. They have no places and no order.

use crate::features::{
    FIRING, FIRING_RATES, Features, HAS_LAUNCHER, IN_CONTACT, IS_ALERT, JUST_RELOCATED, MANNER,
    MOVEMENT,
};
use crate::policy::MAX_INPUT;
use fragmime_learn::Rng;
use rand::Rng as _;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::ops::Range;

const WIDTH: usize = MANNER.end - MANNER.start;
const UNIT: f32 = MAX_INPUT / 127.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    /// Standardised rows of signed bytes: at ease, alert and in contact, each without a launcher and with one.
    groups: [ByteBuf; Self::GROUPS],
    /// They show movement alone.
    lacks_guns: bool,
}

impl Reference {
    pub const GROUPS: usize = 6;

    /// Of standardised features.
    pub fn group(features: &Features) -> usize {
        let [in_contact, is_alert, has_launcher] =
            [IN_CONTACT, IS_ALERT, HAS_LAUNCHER].map(|at| usize::from(features[at] > 0.0));
        2 * (2 * in_contact).max(is_alert) + has_launcher
    }

    pub(crate) fn without_guns() -> Self {
        Self { lacks_guns: true, ..Self::default() }
    }

    /// Of standardised features.
    pub fn push(&mut self, features: &Features) {
        let bytes = features[MANNER].iter().map(|value| (value / UNIT).round() as i8 as u8);
        self.groups[Self::group(features)].extend(bytes);
    }

    pub fn len(&self) -> usize {
        self.groups.iter().map(|rows| rows.len() / WIDTH).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each row's manner.
    pub fn rows(&self) -> impl Iterator<Item = [f32; WIDTH]> {
        self.groups.iter().flat_map(|rows| rows.chunks(WIDTH)).map(unpacked)
    }

    /// The manner in a moment that is like `features` in contact and, if there is one, in alertness and in owning a launcher.
    /// Otherwise a discriminator would pay a bot for avoiding fights.
    pub fn draw_like(&self, features: &Features, rng: &mut Rng) -> Option<[f32; WIDTH]> {
        let own = Self::group(features);
        let at_ease = if own < 4 { 0 } else { own };
        let groups = [own, own ^ 1, at_ease].map(|it| &self.groups[it]);
        let rows = groups.into_iter().find(|it| !it.is_empty())?;
        let row = &rows[rng.gen_range(0..rows.len() / WIDTH) * WIDTH..];
        let mut manner = unpacked(row);
        for column in [IS_ALERT, HAS_LAUNCHER, JUST_RELOCATED] {
            manner[column - MANNER.start] = features[column];
        }
        Some(manner)
    }

    /// Clears the part of a manner that these rows cannot be compared in. How much to fire at nobody depends
    /// on how crowded the map is, so in another kind of match only the shooting in a fight counts.
    pub fn blank(&self, manner: &mut [f32], is_like_match: bool) {
        let is_fighting = manner[IN_CONTACT - MANNER.start] > 0.0;
        let mut clear = |columns: Range<usize>| {
            manner[columns.start - MANNER.start..columns.end - MANNER.start].fill(0.0)
        };
        if self.lacks_guns {
            clear(IN_CONTACT + 1..MOVEMENT.start);
        } else if !is_like_match {
            clear(if is_fighting { FIRING_RATES } else { FIRING });
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.groups.iter().all(|rows| rows.len().is_multiple_of(WIDTH))
    }
}

fn unpacked(row: &[u8]) -> [f32; WIDTH] {
    std::array::from_fn(|at| f32::from(row[at] as i8) * UNIT)
}
