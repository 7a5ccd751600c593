//! How strong an opponent is likely to be, from what has been heard of them since they spawned.

use crate::weapons::is_heavy;
use fragmime_core::{Effect, Game, SoundKind};

const BARE: f32 = 100.0;
/// What a cry of pain is taken to have cost.
const WOUND: f32 = 50.0;
const ENDURANCE: [f32; 2] = [30.0, 400.0];
/// After this long it is even odds that they have found a weapon unheard.
const ARMING_S: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    spawned_ms: u32,
    endurance: f32,
    is_armed: bool,
}

impl Estimate {
    pub fn spawned(spawned_ms: u32) -> Self {
        Self { spawned_ms, endurance: BARE, is_armed: false }
    }

    pub fn hear(&mut self, game: Game, sound: SoundKind) {
        match sound {
            SoundKind::Shot(weapon) => self.is_armed |= is_heavy(game.weapon(weapon)),
            SoundKind::Pain => self.endurance -= WOUND,
            SoundKind::Pickup(kind) => match game.item(kind).effect {
                Effect::Armour { points, .. } => {
                    self.endurance = self.endurance.max(BARE + f32::from(points))
                }
                Effect::Health { points, .. } => self.endurance += f32::from(points),
                Effect::Weapon { weapon, .. } => self.is_armed |= is_heavy(game.weapon(weapon)),
                _ => {}
            },
            _ => {}
        }
        self.endurance = self.endurance.clamp(ENDURANCE[0], ENDURANCE[1]);
    }

    pub fn life_s(&self, now_ms: u32) -> f32 {
        now_ms.saturating_sub(self.spawned_ms) as f32 / 1000.0
    }

    /// On the scales of a player's own [`strength`](crate::strategy::strength).
    pub fn strength(&self, now_ms: u32) -> [f32; 2] {
        let odds = (self.life_s(now_ms) / ARMING_S).powi(2);
        let armed = if self.is_armed { 1.0 } else { odds / (1.0 + odds) };
        [armed - 0.5, (self.endurance / 150.0).ln()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::quakeworld::{RED_ARMOUR, ROCKET_LAUNCHER};

    #[test]
    fn armour_and_a_rocket_raise_it_and_pain_lowers_it() {
        let after = |sounds: &[SoundKind]| {
            let mut estimate = Estimate::spawned(0);
            sounds.iter().for_each(|&sound| estimate.hear(Game::QuakeWorld, sound));
            estimate.strength(0)
        };
        let (armour, shot) = (SoundKind::Pickup(RED_ARMOUR), SoundKind::Shot(ROCKET_LAUNCHER));
        assert_eq!(after(&[]), [-0.5, (100.0f32 / 150.0).ln()]);
        assert_eq!(after(&[armour, shot]), [0.5, 2.0f32.ln()]);
        assert!(after(&[armour, SoundKind::Pain])[1] < after(&[armour])[1]);
    }
}
