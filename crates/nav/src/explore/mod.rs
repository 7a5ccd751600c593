//! Finds a map's graph from its geometry, or what a graph from demos lacks of it.

mod edges;
mod lattice;
mod movers;
mod nodes;
mod trial;

use crate::gates::Gates;
use crate::navmap::resting_movers;
use crate::probe::{floor_for, is_walkable};
use crate::{Edge, EdgeKind, Graph, Node, Role, Router, Search, Simulator};
use edges::Linker;
use fragmime_arena::movement;
use fragmime_core::Vec3;
use fragmime_world::{Hull, Space, World};
use lattice::Lattice;
use nodes::Nodes;

/// The usual distance between nodes.
pub const SPACING: f32 = 80.0;

/// The graph of the geometry alone, which has no nodes if there is nowhere to stand. It is made once for each world.
pub fn explore(world: &World) -> &Graph {
    world.derived(|| complete(&Graph { nodes: Vec::new(), edges: Vec::new() }, world, SPACING))
}

/// The graph with all that a player can reach on this map, and with the items where this map has them.
///
/// Known nodes keep their ids, and travelled edges their traffic, unless the map has changed under them.
pub fn complete(known: &Graph, world: &World, spacing: f32) -> Graph {
    let (solids, movement) =
        (resting_movers(world), movement(world.game(), world.game().physics()));
    let space = Space { world, solids: &solids };
    let is_usable = Vec::from_iter(known.nodes.iter().map(|node| is_usable(node, space)));
    let lattice = Lattice::new(Simulator { space, movement: &*movement });
    let nodes = Nodes::place(lattice, &known.nodes, &is_usable, spacing);
    let travelled = still_open(known, &nodes);
    let (nodes, edges) = Linker::link(nodes, travelled).finish();
    let mut graph = Graph { nodes, edges };
    drop_shut_gates(&mut graph, space);
    graph
}

fn is_usable(node: &Node, space: Space) -> bool {
    let origin = node.origin + Vec3::Z;
    let has_footing = || {
        floor_for(space, Hull::Crouched, origin, 24.0).is_some()
            || space.world.liquid(origin).is_some()
    };
    !space.is_solid(Hull::Crouched, origin)
        && (matches!(node.role, Role::Exit | Role::Spawn) || has_footing())
}

/// People's edges, but for those that a wall or a lost teleporter has closed. A walk may bend round a corner.
fn still_open(known: &Graph, nodes: &Nodes) -> Vec<Edge> {
    let (lattice, space) = (&nodes.lattice, nodes.lattice.sim.space);
    let mut onward = vec![Vec::new(); lattice.places.len()];
    for step in lattice.moves.iter().filter(|it| it.kind != EdgeKind::Teleport) {
        let length = lattice.places[step.from].origin.distance(lattice.places[step.to].origin);
        onward[step.from].push((step.to, length, 0));
    }
    let mut search = Search::new(onward.len());
    let is_open = |edge: &&Edge| {
        let [from, to] = [edge.from, edge.to].map(|it| nodes.places[it.index()]);
        let (start, end) = (known.origin(edge.from), known.origin(edge.to));
        match edge.kind {
            _ if from.max(to) == usize::MAX => false,
            // A skill is tried in the physics each time.
            kind if kind.is_skill() => true,
            _ if edge.traffic == 0.0 => false,
            EdgeKind::Teleport => {
                crate::probe::teleporter_between(space, edge.entrance(known), end).is_some()
            }
            EdgeKind::Walk if !is_walkable(space, start, end) => {
                search.run([(from, 0.0)], 2.0 * start.distance(end) + 96.0, |it| {
                    onward[it].iter().copied()
                });
                search.cost(crate::NodeId(to as u32)).is_finite()
            }
            _ => true,
        }
    };
    known.edges.iter().filter(is_open).cloned().collect()
}

/// The lattice goes through every door that has a switch, which may be out of reach or too far off.
fn drop_shut_gates(graph: &mut Graph, space: Space) {
    let mut costs = vec![1.0; graph.edges.len()];
    let gates = Gates::new(graph, &Router::new(graph), space, &mut costs);
    let mut verdicts = costs.into_iter().zip(gates.of_edge);
    graph.edges.retain(|edge| {
        let is_open =
            verdicts.next().is_some_and(|(cost, gate)| cost.is_finite() && gate.is_some());

        is_open || edge.traffic > 0.0 || !matches!(edge.kind, EdgeKind::Door | EdgeKind::Lift)
    });
}
