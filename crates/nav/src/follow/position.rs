//! Keeps track of the node that a player is at.

use crate::{NavMap, NodeId};
use fragmime_core::{Body, Vec3};
use fragmime_world::Hull;

/// Higher than a jump goes.
const HOP_HEIGHT: f32 = 56.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    pub node: NodeId,
    /// Where the player stands, or would if they were not hopping.
    pub footing: Vec3,
    located_at: Vec3,
}

impl Position {
    /// In flight, on a ladder and on a raised lift, a player still belongs to the node that they left.
    pub fn update(&mut self, body: &Body, is_relocated: bool, map: &NavMap) {
        let origin = body.origin;
        let below = map.at_rest().trace(Hull::Crouched, origin, origin - Vec3::Z * HOP_HEIGHT);
        let has_floor = below.fraction < 1.0 && !body.is_swimming();
        let is_placed = match body.on_ground {
            _ if body.is_swimming() => true,
            true => has_floor && origin.z - below.end.z < 24.0,
            false => has_floor && (below.end.z - self.located_at.z).abs() < 40.0 && !body.on_ladder,
        };
        self.footing = if is_placed && has_floor { below.end } else { origin };
        let moved = self.located_at.distance(self.footing);
        if is_relocated || (is_placed && moved > 12.0) || (body.on_ground && moved > 400.0) {
            (self.node, self.located_at) = (map.locate_start(self.footing), self.footing);
        }
    }
}
