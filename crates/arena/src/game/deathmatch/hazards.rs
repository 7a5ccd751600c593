//! What the level itself does to a player: falls, liquids and hurt triggers.

use super::damage::Hit;
use super::{Burn, Deathmatch, Rulebook, next_beat};
use crate::movement::StepOutcome;
use fragmime_core::{Cause, Powerup, SoundKind};
use fragmime_world::Contents;

pub(super) const AIR_MS: u32 = 12_000;

impl<R: Rulebook> Deathmatch<'_, R> {
    pub(super) fn feel_step(&mut self, slot: usize, outcome: &StepOutcome, was_wet: bool) {
        if outcome.jumped {
            self.player_sound(slot, SoundKind::Jump);
        }
        if was_wet != (self.players[slot].body.water_level > 0) {
            self.player_sound(slot, SoundKind::Water);
        }
        R::feel_ground(self, slot, outcome);
    }

    pub(super) fn suffer_hazards(&mut self, slot: usize) {
        self.breathe(slot);
        self.burn(slot);
        for (row, hurt) in self.world.layout().hurts.iter().enumerate() {
            let due_ms = self.hurts_ready_ms[row];
            if self.now_ms >= due_ms && hurt.bounds.overlaps(self.players[slot].reach()) {
                self.hurts_ready_ms[row] = next_beat(due_ms, self.now_ms, hurt.interval_ms);
                self.hurt(slot, Hit::of_the_world(Cause::Trigger, hurt.damage));
            }
        }
    }

    fn breathe(&mut self, slot: usize) {
        let player = &mut self.players[slot];
        let has_air = player.body.water_level < 3
            || player.has(Powerup::Suit)
            || player.has(Powerup::Breather);
        let life = &mut player.life;
        if has_air {
            life.air_ms = self.now_ms + AIR_MS;
            life.gasps = 0;
        } else if self.now_ms >= life.air_ms {
            let damage = R::TABLE.drowning[life.gasps];
            life.air_ms += 1000;
            life.gasps += 1;
            if life.gasps == R::TABLE.drowning.len() {
                life.gasps = R::TABLE.drowning_repeats_from;
            }
            self.hurt(slot, Hit::of_the_world(Cause::Drowning, damage));
        }
    }

    fn burn(&mut self, slot: usize) {
        let player = &mut self.players[slot];
        let (cause, Burn { damage, period_ms }) = match (player.liquid, player.has(Powerup::Suit)) {
            (Contents::Lava, false) => (Cause::Lava, R::TABLE.lava),
            (Contents::Lava, true) => (Cause::Lava, R::TABLE.lava_in_suit),
            (Contents::Slime, false) => (Cause::Slime, R::TABLE.slime),
            _ => return,
        };
        if self.now_ms >= player.life.burn_ms {
            player.life.burn_ms = next_beat(player.life.burn_ms, self.now_ms, period_ms);
            let depth = f32::from(player.body.water_level);
            self.hurt(slot, Hit::of_the_world(cause, damage * depth));
        }
    }
}
