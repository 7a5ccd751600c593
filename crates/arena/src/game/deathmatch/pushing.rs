//! How a mover carries, pushes and crushes players.

use super::damage::Hit;
use super::{Deathmatch, Rulebook};
use fragmime_core::{Cause, Vec3};
use fragmime_world::{Hull, MoverKind, Solid, Space};

/// Trains and secret doors hurt this often; the others as the game's table says.
const SLOW_CRUSH_MS: u32 = 500;

impl<R: Rulebook> Deathmatch<'_, R> {
    /// Moves a mover with whoever is on it or in its way. If a player has no room to give,
    /// nothing moves and that player is the error.
    pub(super) fn shove(&mut self, row: usize, offset: Vec3) -> Result<(), usize> {
        let before = self.movers[row].offset;
        let reach = self.mover_bounds(row).grown((offset - before).abs() + 2.0);
        let near = self.order.iter().filter(|&&slot| self.players[slot].bounds().overlaps(reach));
        let mut near: Vec<_> = near
            .map(|&slot| (slot, self.players[slot].body.origin, self.rides(slot, row)))
            .collect();
        // The foremost first, to make room for those behind.
        near.sort_by(|one, other| {
            other.1.dot(offset - before).total_cmp(&one.1.dot(offset - before))
        });

        self.place_mover(row, offset);
        for &(slot, origin, rides) in &near {
            let hull = Hull::of(&self.players[slot].body);
            let in_the_way = self.is_inside_mover(row, hull, origin);
            if !rides && !in_the_way {
                continue;
            }
            let carried = origin + offset - before;
            if !self.obstacles(slot).space().is_solid(hull, carried) {
                self.players[slot].body.origin = carried;
            } else if in_the_way && self.players[slot].alive {
                self.place_mover(row, before);
                for &(slot, origin, _) in &near {
                    self.players[slot].body.origin = origin;
                }
                return Err(slot);
            }
        }
        Ok(())
    }

    fn place_mover(&mut self, row: usize, offset: Vec3) {
        self.movers[row].offset = offset;
        self.mover_solids[row] =
            Solid::Model { model: self.world.layout().movers[row].model, offset };
    }

    fn rides(&self, slot: usize, row: usize) -> bool {
        let body = &self.players[slot].body;
        body.on_ground && self.is_inside_mover(row, Hull::of(body), body.origin - Vec3::Z)
    }

    fn is_inside_mover(&self, row: usize, hull: Hull, origin: Vec3) -> bool {
        let alone = Space { world: self.world, solids: &self.mover_solids[row..=row] };
        alone.is_solid(hull, origin) && !self.world.is_solid(hull, origin)
    }

    pub(super) fn crush(&mut self, row: usize, slot: usize) {
        let (mover, state) = (&self.world.layout().movers[row], &mut self.movers[row]);
        if mover.crush_damage <= 0.0 || self.now_ms < state.crush_ready_ms {
            return;
        }
        let is_slow = matches!(mover.kind, MoverKind::Train | MoverKind::SecretDoor);
        state.crush_ready_ms =
            self.now_ms + if is_slow { SLOW_CRUSH_MS } else { R::TABLE.crush_ms };
        self.hurt(slot, Hit::of_the_world(Cause::Crushed, mover.crush_damage));
    }
}
