//! When each item will be back, from what the player has seen and heard.

use crate::terrain::Terrain;
use fragmime_core::{Effect, Game, ItemKind, Observation, SoundKind, Vec3};

/// A pickup is heard where the player stands, at the edge of the item.
const PICKUP_REACH: f32 = 96.0;
/// An item that was there may have been taken since.
const TRUST_MS: u32 = 6000;
/// How long a player who keeps no time avoids an empty spot.
const FORGET_MS: u32 = 5000;

pub(crate) struct ItemClock {
    /// The share of the takings that are timed, and how much of one is due to be.
    attention: f32,
    credit: f32,
    states: Vec<Known>,
}

#[derive(Clone, Copy)]
enum Known {
    Present {
        at_ms: u32,
    },
    /// `timed` if the taking itself was noticed, and `due_ms` is not a guess.
    Away {
        due_ms: u32,
        timed: bool,
    },
}

/// What to expect on arriving at an item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prospect {
    Unknown,
    There,
    /// It will have come back, this many seconds before.
    Returned(f32),
    /// It will be this many seconds more.
    Wait(f32),
    /// It was gone, since nobody knows when.
    Missing,
}

impl ItemClock {
    pub fn new(terrain: &Terrain, attention: f32) -> Self {
        // A match begins with everything in its place.
        let states = vec![Known::Present { at_ms: 0 }; terrain.sites.len()];
        Self { attention, credit: 0.0, states }
    }

    pub fn update(&mut self, seen: &Observation, terrain: &Terrain) {
        let now_ms = seen.time_ms;
        for item in &seen.items {
            if let Some(site) = item.spot.and_then(|spot| terrain.site_of_spot(spot)) {
                if item.present {
                    self.states[site] = Known::Present { at_ms: now_ms };
                } else {
                    self.found_missing(site, now_ms, terrain);
                }
            }
        }
        for sound in &seen.sounds {
            match sound.kind {
                SoundKind::Pickup(kind) => {
                    if let Some(site) = heard_site(kind, sound.origin, terrain) {
                        self.taken(site, now_ms, terrain);
                    }
                }
                SoundKind::ItemReturn => {
                    if let Some(site) =
                        terrain.site_near(sound.origin, PICKUP_REACH / 2.0, |_| true)
                    {
                        self.states[site] = Known::Present { at_ms: now_ms };
                    }
                }
                _ => {}
            }
        }
    }

    /// A report comes late, so what the player noticed themselves stands.
    pub fn told_taken(&mut self, site: usize, now_ms: u32, terrain: &Terrain) {
        if !matches!(self.prospect(site, now_ms), Prospect::Wait(_)) {
            self.taken(site, now_ms, terrain);
        }
    }

    fn taken(&mut self, site: usize, now_ms: u32, terrain: &Terrain) {
        let away_ms = away_ms(site, terrain);
        self.credit += self.attention;
        self.states[site] = if self.credit >= 1.0 {
            self.credit -= 1.0;
            Known::Away { due_ms: now_ms.saturating_add(away_ms), timed: true }
        } else {
            Known::Away { due_ms: now_ms + FORGET_MS.min(away_ms), timed: false }
        };
    }

    fn found_missing(&mut self, site: usize, now_ms: u32, terrain: &Terrain) {
        let guess_ms = if self.attention > 0.0 { away_ms(site, terrain) / 2 } else { FORGET_MS };
        let due_ms = match self.states[site] {
            Known::Away { due_ms, timed: true } if due_ms + 500 > now_ms => return,
            Known::Away { due_ms, .. } if due_ms + 2000 > now_ms => due_ms.max(now_ms + 3000),
            _ => now_ms.saturating_add(guess_ms.max(3000)),
        };
        self.states[site] = Known::Away { due_ms, timed: false };
    }

    pub fn prospect(&self, site: usize, arrival_ms: u32) -> Prospect {
        let seconds = |from: u32, to: u32| (to - from) as f32 / 1000.0;
        match self.states[site] {
            Known::Present { at_ms } if arrival_ms < at_ms + TRUST_MS => Prospect::There,
            Known::Away { due_ms, timed: true } if due_ms > arrival_ms => {
                Prospect::Wait(seconds(arrival_ms, due_ms))
            }
            Known::Away { due_ms, timed: true } if arrival_ms < due_ms + TRUST_MS => {
                Prospect::Returned(seconds(due_ms, arrival_ms))
            }
            Known::Away { due_ms, timed: false } if due_ms > arrival_ms => Prospect::Missing,
            _ => Prospect::Unknown,
        }
    }
}

/// The item whose taking made this sound there.
pub(super) fn heard_site(sound: ItemKind, origin: Vec3, terrain: &Terrain) -> Option<usize> {
    terrain.site_near(origin, PICKUP_REACH, |kind| sound_alike(terrain.game(), sound, kind))
}

fn away_ms(site: usize, terrain: &Terrain) -> u32 {
    terrain.rules.return_ms(terrain.sites[site].kind).unwrap_or(u32::MAX / 4)
}

fn sound_alike(game: Game, one: ItemKind, other: ItemKind) -> bool {
    match (game.item(one).effect, game.item(other).effect) {
        (Effect::Health { .. } | Effect::Powerup(_), _) => one == other,
        (one, other) => std::mem::discriminant(&one) == std::mem::discriminant(&other),
    }
}
