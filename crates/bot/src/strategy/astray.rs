//! Finding the way back from where no teacher ever went, and the graph has no nodes.

use crate::memory::Moment;
use fragmime_core::{Vec2, Vec3};
use fragmime_learn::Rng;
use fragmime_nav::is_free;
use fragmime_world::Hull;
use rand::Rng as _;

const REACH: f32 = 600.0;
const STEP_UP: Vec3 = Vec3::new(0.0, 0.0, 18.0);
/// The longest of this many ways is taken, which favours doorways over corners.
const TRIES: usize = 5;

/// Whether something stands between the player and their node.
pub(super) fn is_astray(Moment { memory, terrain, .. }: Moment) -> bool {
    !is_free(terrain.at_rest(), memory.footing, terrain.graph.origin(memory.node))
}

/// A point that can be run to in a straight line, by chance.
pub(super) fn somewhere(Moment { memory, terrain, .. }: Moment, rng: &mut Rng) -> Vec3 {
    let start = memory.footing + STEP_UP;
    let ends = (0..TRIES).map(|_| {
        let way = Vec2::from_angle(rng.gen_range(0.0..std::f32::consts::TAU)).extend(0.0);
        terrain.at_rest().trace(Hull::Player, start, start + way * REACH).end
    });
    ends.max_by(|a, b| a.distance(start).total_cmp(&b.distance(start))).unwrap_or(start) - STEP_UP
}
