//! The goals that a bot drew from, in a form that can be shown.

use super::Goals;
use super::goals::Purpose;
use super::preference::Candidate;
use crate::terrain::Terrain;
use crate::thoughts::Opportunity;
use fragmime_nav::{Reach, Role};

const MOST_SHOWN: usize = 5;

/// The likeliest first.
pub(super) fn opportunities(
    candidates: &[Candidate],
    chances: &[f32],
    goals: &Goals,
    reach: &Reach,
    terrain: &Terrain,
) -> Vec<Opportunity> {
    let mut ranked = Vec::from_iter(candidates.iter().zip(chances));
    ranked.sort_by(|a, b| b.1.total_cmp(a.1));
    let opportunity = |(candidate, &chance): (&Candidate, &f32)| {
        let node = &terrain.graph.nodes[candidate.node.index()];
        let name = match (goals.all[candidate.goal].purpose, node.role) {
            (Purpose::Item(_), Role::Item { kind, .. }) => Some(terrain.game().item(kind).name),
            (Purpose::Pack, _) => Some("pack"),
            _ => None,
        };
        let edges = reach.path_back(candidate.node, terrain.graph).collect();
        Opportunity { chance, name, point: node.origin, edges }
    };
    ranked.into_iter().take(MOST_SHOWN).map(opportunity).collect()
}
