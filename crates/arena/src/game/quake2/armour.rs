//! What power armour and armour take of a hit.

use super::Quake2;
use crate::game::deathmatch::{Hit, Player};
use fragmime_core::quake2::{self, CELLS};
use fragmime_core::{Cause, Powerup};

/// The power screen covers what is more in front than this cosine.
const SCREEN_FRONT: f32 = 0.3;

/// Each pellet is rounded by itself, which favours the armour.
pub(super) fn absorb(victim: &mut Player<Quake2>, hit: &Hit, damage: f32) -> (f32, f32) {
    let each = (damage / f32::from(hit.pellets)).floor();
    let mut saved = 0.0;
    if hit.cause != Cause::Drowning {
        for _ in 0..hit.pellets {
            let powered = spend_cells(victim, hit, each);
            let worn = quake2::armour(victim.inventory.armour_share);
            let share = worn.map_or(0.0, |it| if hit.energy { it.energy_share } else { it.share });
            saved += powered + victim.spend_armour(each - powered, share);
        }
    }
    (saved, each * f32::from(hit.pellets) - saved)
}

fn spend_cells(victim: &mut Player<Quake2>, hit: &Hit, damage: f32) -> f32 {
    let is_frontal = hit.from.is_some_and(|from| {
        (from - victim.body.origin).normalize_or_zero().dot(victim.view.forward()) > SCREEN_FRONT
    });
    let (thirds, per_cell) = if victim.has(Powerup::Shield) {
        (2.0, 2.0)
    } else if victim.has(Powerup::Screen) && is_frontal {
        (1.0, 1.0)
    } else {
        return 0.0;
    };
    let cells = &mut victim.inventory.ammo[usize::from(CELLS.0)];
    let saved = (damage * thirds / 3.0).floor().min(f32::from(*cells) * per_cell);
    *cells -= (saved / per_cell) as u16;
    saved
}
