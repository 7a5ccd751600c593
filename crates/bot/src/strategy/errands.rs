//! Cuts a track into errands: trips that end at a pickup, or where the player stopped or turned back.

use crate::terrain::Terrain;
use fragmime_core::{ItemKind, Step, TICK_S, Vec3};
use fragmime_nav::NodeId;
use serde::{Deserialize, Serialize};

/// A player who gets no farther than this from the start is staying put.
pub(super) const STAYING: f32 = 160.0;
/// How long somebody must fail to get farther to have arrived.
const PATIENCE_TICKS: usize = 100;
const TURNED_BACK: f32 = 200.0;
const LONGEST_TICKS: usize = 460;
/// Items that lie side by side are one errand.
const SHORTEST_TICKS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Errand {
    /// Steps of the track.
    pub start: usize,
    pub end: usize,
    pub destination: NodeId,
    pub pickup: Option<(ItemKind, Vec3)>,
    pub pace: Pace,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Pace {
    /// Route cost to get through each second.
    Travel(f32),
    /// Staying around one place, at this mean speed: people who wait seldom stand still.
    Stay(f32),
}

/// `pickups` are in order, by step.
pub(crate) fn errands(
    steps: &[Step],
    visits: &[NodeId],
    pickups: &[(usize, ItemKind, Vec3)],
    terrain: &Terrain,
) -> Vec<Errand> {
    let mut errands = Vec::new();
    let mut start = 0;
    while let Some(errand) = next_errand(start, steps, visits, pickups, terrain) {
        start = errand.end;
        errands.push(errand);
    }
    errands
}

fn next_errand(
    start: usize,
    steps: &[Step],
    visits: &[NodeId],
    pickups: &[(usize, ItemKind, Vec3)],
    terrain: &Terrain,
) -> Option<Errand> {
    let costs = &terrain.outlook(*visits.get(start)?).reach.cost;
    let distance = |step: usize| {
        Some(costs[visits[step].index()]).filter(|cost| cost.is_finite()).unwrap_or(0.0)
    };
    let errand = |end: usize, pickup| {
        let pace = Pace::Travel(distance(end) / ((end - start) as f32 * TICK_S));
        Errand { start, end, destination: visits[end], pickup, pace }
    };
    let pickup = pickups.iter().find(|pickup| pickup.0 >= start + SHORTEST_TICKS);
    let mut farthest = start;
    for step in start + 1..visits.len() {
        if let Some(&(_, kind, origin)) = pickup.filter(|pickup| pickup.0 == step) {
            return Some(errand(step, Some((kind, origin))));
        }
        if distance(step) > distance(farthest) {
            farthest = step;
        }
        if distance(farthest) < STAYING {
            if step >= start + PATIENCE_TICKS {
                let speed = steps[start..step].iter().map(|step| step.body.speed()).sum::<f32>()
                    / (step - start) as f32;
                return Some(Errand {
                    destination: visits[start],
                    pace: Pace::Stay(speed),
                    ..errand(step, None)
                });
            }
        } else if step >= farthest + PATIENCE_TICKS
            || distance(step) < distance(farthest) - TURNED_BACK
            || step >= start + LONGEST_TICKS
        {
            return Some(errand(farthest, None));
        }
    }
    // Death cut this one short; where it was heading still says something.
    (distance(farthest) > STAYING * 3.0).then(|| errand(farthest, None))
}
