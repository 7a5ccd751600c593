//! What the level itself does to a player: falls, liquids and hurt triggers.

use super::damage::Blow;
use super::{Deathmatch, next_beat};
use crate::movement::StepOutcome;
use fragmime_core::{Cause, Powerup, SoundKind};
use fragmime_world::Contents;

const AUDIBLE_LANDING_SPEED: f32 = 300.0;
const PAINFUL_LANDING_SPEED: f32 = 650.0;
const FALL_DAMAGE: f32 = 5.0;
pub(super) const AIR_MS: u32 = 12_000;

impl Deathmatch<'_> {
    pub(super) fn feel_step(&mut self, slot: usize, outcome: &StepOutcome, was_wet: bool) {
        if outcome.jumped {
            self.player_sound(slot, SoundKind::Jump);
        }
        if was_wet != (self.players[slot].body.water_level > 0) {
            self.player_sound(slot, SoundKind::Water);
        }
        let speed = outcome.landing_speed.map_or(0.0, f32::abs);
        if speed > AUDIBLE_LANDING_SPEED {
            self.player_sound(slot, SoundKind::Land);
        }
        if speed > PAINFUL_LANDING_SPEED && outcome.liquid != Contents::Water {
            self.hurt(slot, Blow::of_the_world(Cause::Fall, FALL_DAMAGE));
        }
    }

    pub(super) fn suffer_hazards(&mut self, slot: usize) {
        self.breathe(slot);
        self.burn(slot);
        for (row, hurt) in self.world.layout().hurts.iter().enumerate() {
            let due_ms = self.hurts_ready_ms[row];
            if self.now_ms >= due_ms && hurt.bounds.overlaps(self.players[slot].reach()) {
                self.hurts_ready_ms[row] = next_beat(due_ms, self.now_ms, 1000);
                self.hurt(slot, Blow::of_the_world(Cause::Trigger, hurt.damage));
            }
        }
    }

    /// Drowning hurts each second: 4, 6 and so on to 14, and then round again from 10.
    fn breathe(&mut self, slot: usize) {
        let player = &mut self.players[slot];
        let has_air = player.body.water_level < 3 || player.has(Powerup::Suit);
        let life = &mut player.life;
        if has_air {
            life.air_ms = self.now_ms + AIR_MS;
            life.drowning_damage = 0.0;
        } else if self.now_ms >= life.air_ms {
            let damage = life.drowning_damage.max(4.0);
            life.air_ms += 1000;
            life.drowning_damage = if damage >= 14.0 { 10.0 } else { damage + 2.0 };
            self.hurt(slot, Blow::of_the_world(Cause::Drowning, damage));
        }
    }

    fn burn(&mut self, slot: usize) {
        let player = &mut self.players[slot];
        let (cause, damage, period_ms) = match (player.liquid, player.has(Powerup::Suit)) {
            (Contents::Lava, false) => (Cause::Lava, 10.0, 200),
            (Contents::Lava, true) => (Cause::Lava, 10.0, 1000),
            (Contents::Slime, false) => (Cause::Slime, 4.0, 1000),
            _ => return,
        };
        if self.now_ms >= player.life.burn_ms {
            player.life.burn_ms = next_beat(player.life.burn_ms, self.now_ms, period_ms);
            let depth = f32::from(player.body.water_level);
            self.hurt(slot, Blow::of_the_world(cause, damage * depth));
        }
    }
}
