//! What the BFG's ball does from afar.

use super::Match;
use crate::game::deathmatch::{Hit, Projectile};
use fragmime_core::quake2::{BFG, FRAME_MS};
use fragmime_core::{Cause, TICK_MS};

const LASER_RANGE: f32 = 256.0;
const LASER_DAMAGE: f32 = 5.0;
const FLASH_RANGE: f32 = 1000.0;
const FLASH_DAMAGE: f32 = 200.0;

impl Match<'_> {
    pub(super) fn cast_lasers(&mut self, ball: &Projectile) {
        if self.now_ms % FRAME_MS >= TICK_MS {
            return;
        }
        self.in_turn(|game, slot| {
            let (at, middle) = (ball.flight.origin, game.players[slot].bounds().centre());
            let is_near = slot != ball.owner && at.distance(middle) <= LASER_RANGE;
            if is_near && game.scenery().is_clear(at, middle) {
                game.hurt(slot, ray(ball, LASER_DAMAGE));
            }
        });
    }

    /// Hurts those whom both the ball and its owner can see.
    pub(super) fn flash(&mut self, ball: &Projectile) {
        let (at, owner) = (ball.flight.origin, self.players[ball.owner].body.origin);
        self.in_turn(|game, slot| {
            let player = &game.players[slot];
            let fading = (at.distance(player.bounds().centre()) / FLASH_RANGE).sqrt();
            let damage = FLASH_DAMAGE * ball.boost * (1.0 - fading);
            let is_seen = |from| game.is_exposed(player.body.origin, from);
            if slot != ball.owner && damage >= 1.0 && is_seen(at) && is_seen(owner) {
                game.hurt(slot, ray(ball, damage));
            }
        });
    }
}

fn ray(ball: &Projectile, damage: f32) -> Hit {
    let hit = Hit::by(ball.owner, Cause::Weapon(BFG), damage, ball.flight.origin);
    Hit { knock: 0.0, energy: true, splash: true, ..hit }
}
