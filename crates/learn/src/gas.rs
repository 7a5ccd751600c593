use crate::chance::{Rng, anneal};
use crate::nearest::{Packed, pull, spread_seeds};
use crate::table::Table;
use rand::Rng as _;

const STEPS_PER_NODE: usize = 150;
/// Ranks beyond this many times the reach would move by under 1% of the winner's step.
const RANKS_PER_REACH: f32 = 5.0;

/// Spreads nodes over the points by Martinetz and Schulten's neural gas: each point drawn pulls
/// every node, the less the more nodes are nearer to it.
///
/// Gives no more nodes than there are distinct finite points.
pub fn neural_gas(points: &[[f32; 3]], nodes: usize, rng: &mut Rng) -> Vec<[f32; 3]> {
    let points = Table::from_rows(3, points.iter().filter(|p| p.iter().all(|x| x.is_finite())));
    let mut gas = spread_seeds(&points, nodes, rng);
    let mut packed = Packed::of(&gas);
    // The seeds are already spread, and a long reach would only drag nodes into empty space.
    let first_reach = (gas.len() as f32 / 50.0).clamp(0.2, 3.0);
    let steps = gas.len() * STEPS_PER_NODE;
    let mut ranking = Vec::new();
    for step in 0..steps {
        let progress = step as f32 / steps as f32;
        let reach = anneal(first_reach, 0.05, progress);
        let point = points.row(rng.gen_range(0..points.len()));
        rank(&packed, point, (reach * RANKS_PER_REACH).ceil() as usize, &mut ranking);
        let mut share = anneal(0.3, 0.02, progress);
        let falloff = (-1.0 / reach).exp();
        for &(node, _) in &ranking {
            pull(gas.row_mut(node), point, share);
            packed.set(node, gas.row(node));
            share *= falloff;
        }
    }
    gas.rows().map(|node| [node[0], node[1], node[2]]).collect()
}

/// The `count` nearest nodes with their squared distances, nearest first.
fn rank(nodes: &Packed, point: &[f32], count: usize, ranking: &mut Vec<(usize, f32)>) {
    ranking.clear();
    nodes.search(point, |node, distance| {
        ranking.truncate(count - 1);
        ranking.insert(ranking.partition_point(|other| other.1 <= distance), (node, distance));
        ranking.get(count - 1).map_or(f32::INFINITY, |last| last.1)
    });
}
