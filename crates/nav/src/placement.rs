//! Places the nodes: at items, spawns and lifts, and by neural gas wherever people went.

use crate::probe::{exit_footing, floor_below};
use crate::{Density, Locator, Node, Role};
use fragmime_core::Vec3;
use fragmime_learn::{Rng, neural_gas};
use fragmime_world::{Hull, ItemSpot, MoverKind, Space};
use std::collections::{BTreeMap, BTreeSet};

/// Keeping a few points a cell gives rarely used passages their nodes too.
const THINNING_CELL: f32 = 16.0;
const POINTS_PER_CELL: u32 = 2;
/// Bounds training time and the size of node-by-node tables on huge maps.
const MAX_NODES: usize = 4000;

fn cell(point: Vec3, size: f32) -> [i32; 3] {
    (point / size).floor().as_ivec3().to_array()
}

pub(crate) fn place_nodes(
    footings: &[Vec3],
    space: Space,
    density: Density,
    rng: &mut Rng,
) -> Vec<Node> {
    let spacing = density.spacing;
    let mut seen = BTreeMap::new();
    let is_new = |point: &Vec3| {
        let count = seen.entry(cell(*point, THINNING_CELL)).or_insert(0);
        *count += 1;
        *count <= POINTS_PER_CELL
    };
    let points: Vec<Vec3> = footings.iter().copied().filter(is_new).collect();
    let trodden = Locator::over(points.clone());
    let mut nodes = landmarks(space, &points, &trodden);

    let cells: BTreeSet<_> = points.iter().map(|&point| cell(point, spacing)).collect();
    let arrays: Vec<_> = points.iter().map(|point| point.to_array()).collect();
    for unit in neural_gas(&arrays, density.nodes.unwrap_or(cells.len()).min(MAX_NODES), rng) {
        // A unit can settle in a wall or over a pit; a place where somebody stood cannot.
        let Some(nearest) = trodden.nearest(Vec3::from(unit), 1).next() else { continue };
        let origin = points[nearest.index()];
        if nodes.iter().all(|node| node.origin.distance(origin) > spacing / 3.0) {
            nodes.push(node(origin, Role::Place));
        }
    }
    nodes
}

fn node(origin: Vec3, role: Role) -> Node {
    Node { origin, role, time_share: 0.0 }
}

fn landmarks(space: Space, points: &[Vec3], trodden: &Locator) -> Vec<Node> {
    let layout = space.world.layout();
    let feet = -space.world.game().player_box().min.z;
    let items = layout.items.iter().filter_map(|spot| {
        let role = Role::Item { kind: spot.kind, origin: spot.origin };
        Some(node(stand_at_item(spot, space, points, trodden)?, role))
    });
    let spawns = layout.spawns.iter().map(|spawn| {
        node(floor_below(space, spawn.origin, 256.0).unwrap_or(spawn.origin), Role::Spawn)
    });
    let lifts =
        layout.movers.iter().filter(|mover| mover.kind == MoverKind::Lift).filter_map(|lift| {
            let resting = lift.bounds.moved(lift.stops.first()?.offset);
            let above = resting.centre().with_z(resting.max.z + feet + 8.0);
            Some(node(floor_below(space, above, 64.0)?, Role::Lift))
        });
    let mut exits: Vec<Node> = Vec::new();
    for origin in layout.teleporters.iter().map(|teleporter| exit_footing(teleporter, space)) {
        if exits.iter().all(|exit| exit.origin != origin) {
            exits.push(node(origin, Role::Exit));
        }
    }
    items.chain(spawns).chain(lifts).chain(exits).collect()
}

/// On the item if a player fits there, or else where somebody stood and touched it.
pub(crate) fn stand_at_item(
    spot: &ItemSpot,
    space: Space,
    points: &[Vec3],
    trodden: &Locator,
) -> Option<Vec3> {
    let game = space.world.game();
    let touch = game.item(spot.kind).touch.moved(spot.origin);
    let touches = |origin: &Vec3| touch.overlaps(game.player_box().moved(*origin));
    let middle = touch.centre();
    let stood = || trodden.nearest(middle, 8).map(|found| points[found.index()]).find(touches);
    let beside = || {
        [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y, Vec3::Z]
            .map(|side| middle + side * 20.0)
            .into_iter()
            .find(|&origin| !space.is_solid(Hull::Player, origin))
    };
    if space.world.is_sketch() {
        return stood()
            .or_else(|| floor_below(space, middle + Vec3::Z * 16.0, 48.0).filter(touches));
    }
    // An item's middle may be lower than a player's.
    let above = || {
        floor_below(space, middle + Vec3::Z * 12.0, 48.0).filter(|_| middle.z - touch.min.z < 24.0)
    };
    floor_below(space, middle, 48.0).or_else(above).filter(touches).or_else(stood).or_else(beside)
}
