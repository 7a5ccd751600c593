//! Cuts a track into goal segments: trips that end at a major item, or where the player stopped or turned back.

use crate::Demonstration;
use fragmime_bot::Terrain;
use fragmime_bot::strategy::{Purpose, STAYING};
use fragmime_core::{ItemKind, Step, Vec3};
use fragmime_nav::{Edge, EdgeKind, NodeId};

/// How long somebody must fail to get farther to have arrived.
const PATIENCE_TICKS: usize = 100;
const TURNED_BACK: f32 = 200.0;
const LONGEST_TICKS: usize = 600;
/// Items that lie side by side are one goal.
const SHORTEST_TICKS: usize = 12;
/// A minor item was the goal if the trip ended this near to its taking.
const PICKUP_TICKS: usize = 40;

type Pickup = (usize, ItemKind, Vec3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// Steps of the stretch.
    pub start: usize,
    pub end: usize,
    pub destination: NodeId,
    pub purpose: Purpose,
    pub pickup: Option<(ItemKind, Vec3)>,
    /// A death or the demo's end came before the goal did.
    pub is_cut_short: bool,
}

impl Demonstration<'_> {
    /// The segments that make up one of its stretches. `visits` has the node at each step.
    pub fn segments(&self, steps: &[Step], visits: &[NodeId], terrain: &Terrain) -> Vec<Segment> {
        let pickups = self.pickups(steps);
        let next =
            |start| (start + 1 < visits.len()).then(|| segment(start, visits, &pickups, terrain));
        std::iter::successors(next(0), |last| next(last.end)).collect()
    }
}

fn segment(start: usize, visits: &[NodeId], pickups: &[Pickup], terrain: &Terrain) -> Segment {
    let costs = terrain.costs_from(visits[start]);
    let distance =
        |step: usize| Some(costs[visits[step].index()]).filter(|it| it.is_finite()).unwrap_or(0.0);
    let trip = |end: usize, pickup: Option<&Pickup>| Segment {
        start,
        end,
        destination: visits[end],
        purpose: if pickup.is_some() { Purpose::Fetch } else { Purpose::Travel },
        pickup: pickup.map(|it| (it.1, it.2)),
        is_cut_short: false,
    };
    let stay =
        |end| Segment { destination: visits[start], purpose: Purpose::Stay, ..trip(end, None) };
    let mut coming =
        pickups.iter().filter(|it| (start + SHORTEST_TICKS..visits.len()).contains(&it.0));
    let effect = |pickup: &Pickup| terrain.game().item(pickup.1).effect;
    let major = coming.clone().find(|it| effect(it).is_major() || effect(it).is_loot());
    let mut farthest = start;
    for step in start + 1..visits.len() {
        if major.is_some_and(|it| it.0 == step) {
            return trip(step, major);
        }
        farthest = if distance(step) > distance(farthest) { step } else { farthest };
        if distance(farthest) < STAYING {
            if step >= start + PATIENCE_TICKS {
                return coming
                    .find(|it| it.0 <= step)
                    .map_or(stay(step), |it| trip(it.0, Some(it)));
            }
        } else if step >= farthest + PATIENCE_TICKS
            || distance(step) < distance(farthest) - TURNED_BACK
            || step >= start + LONGEST_TICKS
        {
            let minor = coming.rfind(|it| it.0 <= step && it.0.abs_diff(farthest) < PICKUP_TICKS);
            return trip(minor.map_or(farthest, |it| it.0), minor);
        }
    }
    let last = visits.len() - 1;
    let tail = if distance(farthest) < STAYING { stay(last) } else { trip(last, None) };
    Segment { is_cut_short: true, ..tail }
}

impl Segment {
    /// The way that the player really went from this step on, without its loops and needless bends.
    pub(crate) fn way<'a>(
        &self,
        step: usize,
        visits: &'a [NodeId],
        terrain: &'a Terrain,
    ) -> impl Iterator<Item = Edge> + 'a {
        let visits = if self.purpose == Purpose::Stay { &[] } else { &visits[step..=self.end] };
        let leave = move |at: usize| {
            let last = visits.iter().rposition(|&it| it == visits[at])?;
            Some(last + 1).filter(|&next| next < visits.len())
        };
        let edge = move |from: usize, to: usize| {
            let mut edges =
                terrain.router.edges_from(visits[from]).map(|it| &terrain.graph.edges[it]);
            edges.find(|edge| edge.to == visits[to]).cloned()
        };
        let mut at = Some(0).filter(|_| !visits.is_empty());
        std::iter::from_fn(move || {
            let (from, next) = (at?, leave(at?)?);
            let short_cut = leave(next).and_then(|after| Some((after, edge(from, after)?)));
            let (to, edge) =
                short_cut.filter(|it| it.1.kind == EdgeKind::Walk).unwrap_or_else(|| {
                    // The graph has no edge for where a blast threw somebody.
                    let thrown = Edge {
                        from: visits[from],
                        to: visits[next],
                        kind: EdgeKind::Walk,
                        traffic: 0.0,
                        via: None,
                        is_explored: false,
                    };
                    (next, edge(from, next).unwrap_or(thrown))
                });
            at = Some(to);
            Some(edge)
        })
    }
}
