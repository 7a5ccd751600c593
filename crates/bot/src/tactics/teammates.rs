//! Where each teammate was last seen.

use fragmime_core::{Observation, SeenPlayer};

const FORGET_MS: u32 = 4000;

#[derive(Default)]
pub(crate) struct Teammates(Vec<(SeenPlayer, u32)>);

impl Teammates {
    pub fn update(&mut self, seen: &Observation) {
        let in_view = || seen.players.iter().filter(|player| player.teammate);
        self.0.retain(|(mate, then_ms)| {
            seen.time_ms < then_ms + FORGET_MS && in_view().all(|other| other.id != mate.id)
        });
        self.0.extend(in_view().map(|&mate| (mate, seen.time_ms)));
    }

    /// Each with how fresh the news is, from 1 down to 0.
    pub fn known(&self, now_ms: u32) -> impl Iterator<Item = (&SeenPlayer, f32)> {
        let freshness =
            move |then_ms| 1.0 - now_ms.saturating_sub(then_ms) as f32 / FORGET_MS as f32;
        self.0.iter().map(move |(mate, then_ms)| (mate, freshness(*then_ms)))
    }
}
