//! The acting graph (Ito 2022): situations, the actions taken in each, and the chains they came in.
//!
//! Each frame on which the teacher could act is a moment, linked to the next. Matches are mirrored and
//! places are relative to the opponent. Ito uses both players' coordinates, but has 20 long games a player,
//! where one match of 20 seconds must do here.

mod layer;
mod situation;

pub use layer::GraphLayer;

use crate::{Action, Demonstration};
use serde::{Deserialize, Serialize};
use situation::{Coarse, Detail, Situation};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// One passage along an edge: a frame on which the teacher had a say.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Moment {
    detail: Detail,
    /// With right meaning forward. `None` is Ito's "do nothing".
    begun: Option<Action>,
    /// Whether the next moment followed it in the same match.
    is_linked: bool,
}

/// The edges that leave a node. An edge's counter is the number of its moments.
type Edges = BTreeMap<Option<Action>, Vec<usize>>;

#[derive(Debug, PartialEq)]
struct Knowledge {
    moments: Vec<Moment>,
    nodes: BTreeMap<Coarse, BTreeMap<Situation, Edges>>,
    /// For each action, the moments in it, and those that end it.
    during: [Vec<usize>; Action::COUNT],
    ending: [Vec<usize>; Action::COUNT],
}

/// Stored as its moments, from which the nodes and edges follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Moment>", into = "Vec<Moment>")]
pub struct ActingGraph(Arc<Knowledge>);

impl From<Vec<Moment>> for ActingGraph {
    fn from(moments: Vec<Moment>) -> Self {
        let (nodes, during, ending) = Default::default();
        let mut all = Knowledge { moments, nodes, during, ending };
        for (index, Moment { detail, begun, .. }) in all.moments.iter().enumerate() {
            let situation = detail.situation();
            let node = all.nodes.entry(situation.coarse).or_default().entry(situation).or_default();
            node.entry(*begun).or_default().push(index);
            all.during[detail.action.index()].push(index);
            all.ending[detail.action.index()].extend(begun.map(|_| index));
        }
        Self(Arc::new(all))
    }
}

impl From<ActingGraph> for Vec<Moment> {
    fn from(graph: ActingGraph) -> Self {
        graph.0.moments.clone()
    }
}

impl ActingGraph {
    pub fn learn(demonstrations: &[Demonstration]) -> Self {
        let mut moments = Vec::new();
        for choices in demonstrations.iter().map(|shown| shown.choices()) {
            moments.extend(choices.iter().enumerate().map(|(index, choice)| Moment {
                detail: Detail::new(&choice.view, choice.earlier),
                begun: choice.begun,
                is_linked: index + 1 < choices.len(),
            }));
        }
        moments.into()
    }

    pub fn is_valid(&self) -> bool {
        let moments = &self.0.moments;
        moments.iter().all(|moment| moment.detail.is_valid())
            && moments.last().is_none_or(|last| !last.is_linked)
    }

    pub fn layer(&self) -> GraphLayer {
        GraphLayer::new(self.0.clone())
    }

    fn nodes(&self) -> impl Iterator<Item = (&Situation, &Edges)> {
        self.0.nodes.values().flatten()
    }

    /// Runs of three actions, the most frequent first, leaving out the standing between them.
    fn chains(&self) -> Vec<(usize, Vec<Action>)> {
        let mut counts = BTreeMap::new();
        for played in self.0.moments.split_inclusive(|moment| !moment.is_linked) {
            let begun = played.iter().filter_map(|moment| moment.begun);
            for run in Vec::from_iter(begun.filter(|&action| action != Action::Stand)).windows(3) {
                *counts.entry(run.to_vec()).or_default() += 1;
            }
        }
        most_first(counts.into_iter().map(|(run, count)| (count, run)))
    }
}

fn most_first<T>(counted: impl Iterator<Item = (usize, T)>) -> Vec<(usize, T)> {
    let mut sorted = Vec::from_iter(counted);
    sorted.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    sorted
}

/// Its size, its favourite attacks and its favourite chains.
impl fmt::Display for ActingGraph {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 8;
        let name = crate::utility::action_name;
        let edges: usize = self.nodes().map(|(_, edges)| edges.len()).sum();
        let (nodes, frames) = (self.nodes().count(), self.0.moments.len());
        writeln!(f, "Acting graph: {nodes} situations and {edges} edges, from {frames} frames.")?;
        let attacks = self.nodes().flat_map(|(situation, edges)| {
            edges.iter().filter_map(move |(action, moments)| {
                Some((moments.len(), (situation, action.filter(|action| action.is_attack())?)))
            })
        });
        write!(f, "Attacks with the highest counters:")?;
        for (counter, (situation, attack)) in most_first(attacks).into_iter().take(SHOWN) {
            let Situation { distance, opponent_status, .. } = situation;
            let (attack, far) = (name(attack), u32::from(*distance) + 1);
            write!(f, "\n  {counter:>4}  {attack} from {distance} to {far} units, ")?;
            write!(f, "opponent in {opponent_status:?}")?;
        }
        write!(f, "\nMost frequent chains:")?;
        for (count, run) in self.chains().into_iter().take(SHOWN) {
            write!(f, "\n  {count:>4}  {}", Vec::from_iter(run.into_iter().map(name)).join(", "))?;
        }
        Ok(())
    }
}
