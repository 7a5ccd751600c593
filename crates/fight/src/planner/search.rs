//! Best-first search with the thesis' two queues: known situations first, then predicted ones.

use super::goal::Goal;
use super::mix::Mix;
use super::predictor::{PARTIAL_WEIGHT, Predictor};
use super::situation::Situation;
use super::transitions::{Transition, spread};
use fragmime_learn::Rng;
use rand::Rng as _;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

/// The budget of one search. Time would not repeat from run to run.
const MAX_EXPANSIONS: u32 = 80;
/// A teacher with a wide repertoire gives each expansion more successors, so they are limited too.
const MAX_NODES: usize = 3000;
/// The known queue goes first for this many of them. Unchecked, it uses up the budget on long
/// chains that count on the opponent doing just what it did before, the more so the more data.
const MAX_KNOWN_EXPANSIONS: u32 = 12;
const MAX_KNOWN_SUCCESSORS: usize = 48;
/// The cost of a predicted transition of full confidence. A known one costs 1.
const LAMBDA: f32 = 1.5;
/// How far chance scatters costs, so that the same goal is not always reached the same way.
const WHIM: f32 = 0.7;
/// When the budget runs out, a way's cost counts for this much beside how near it gets.
const FALL_BACK_COST_WEIGHT: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct PlannedStep {
    pub transition: Transition,
    /// 1 for a known transition.
    pub confidence: f32,
}

/// The edges that a search can follow.
pub struct Graph {
    known: BTreeMap<Situation, Vec<Transition>>,
    pub predictor: Predictor,
    pub mix: Mix,
}

impl Graph {
    /// What was shown facing one way is known facing the other too.
    pub fn new(demonstrations: &[Vec<Transition>]) -> Self {
        let shown = demonstrations.concat();
        let mirrored = shown.iter().map(|transition| transition.mirrored());
        let both: Vec<_> = shown.iter().copied().chain(mirrored).collect();
        let mut known = BTreeMap::<_, Vec<_>>::new();
        both.iter().for_each(|&edge| known.entry(edge.prior).or_default().push(edge));
        known.values_mut().for_each(|edges| *edges = spread(edges, MAX_KNOWN_SUCCESSORS));
        Self { known, predictor: Predictor::new(&both), mix: Mix::new(demonstrations) }
    }

    /// A plan that reaches the goal or, if the budget runs out, the situation most like it.
    pub fn search(&self, start: Situation, goal: Goal, rng: &mut Rng) -> Vec<PlannedStep> {
        let (known, unknown) = Default::default();
        let mut search = Search { graph: self, goal, rng, nodes: Vec::new(), known, unknown };
        search.add(Node { situation: start, cost: 0.0, came_by: None });
        let end = search.run();
        search.steps_to(end)
    }
}

struct Node {
    situation: Situation,
    cost: f32,
    came_by: Option<(usize, PlannedStep)>,
}

const START: usize = 0;

/// Nodes by cost plus heuristic, and the situations already expanded from this queue.
#[derive(Default)]
struct Queue {
    open: BinaryHeap<Reverse<(u32, usize)>>,
    closed: HashSet<Situation>,
}

impl Queue {
    fn push(&mut self, estimate: f32, node: usize) {
        // Floats that are not negative sort as their bits do.
        self.open.push(Reverse((estimate.to_bits(), node)));
    }

    fn pop(&mut self, nodes: &[Node]) -> Option<usize> {
        let mut best_first = std::iter::from_fn(|| self.open.pop().map(|Reverse((_, node))| node));
        best_first.find(|&node| self.closed.insert(nodes[node].situation))
    }
}

struct Search<'a> {
    graph: &'a Graph,
    goal: Goal,
    rng: &'a mut Rng,
    nodes: Vec<Node>,
    known: Queue,
    unknown: Queue,
}

impl Search<'_> {
    /// Returns the node to head for.
    fn run(&mut self) -> usize {
        let mut known_left = MAX_KNOWN_EXPANSIONS;
        let mut fall_back = (f32::INFINITY, START);
        for _ in 0..MAX_EXPANSIONS {
            let known = if known_left > 0 { self.known.pop(&self.nodes) } else { None };
            let Some(node) = known.or_else(|| self.unknown.pop(&self.nodes)) else { break };
            let Node { situation, cost, .. } = self.nodes[node];
            if node != START && self.goal.is_reached(&situation) {
                return node;
            }
            let remoteness = self.goal.heuristic(&situation) + FALL_BACK_COST_WEIGHT * cost;
            if node != START && remoteness < fall_back.0 {
                fall_back = (remoteness, node);
            }
            if self.nodes.len() > MAX_NODES {
                break;
            }
            if known.is_some() {
                known_left -= 1;
                self.expand_known(node);
            } else {
                self.expand_predicted(node);
            }
        }
        fall_back.1
    }

    fn expand_known(&mut self, node: usize) {
        let edges = self.graph.known.get(&self.nodes[node].situation);
        for &transition in edges.into_iter().flatten() {
            let cost = if transition.is_partial { LAMBDA / PARTIAL_WEIGHT } else { 1.0 };
            self.follow(node, PlannedStep { transition, confidence: 1.0 }, cost);
        }
    }

    /// The cost is λ/c. Beside the thesis' confidence, c takes in how usual the step is here: with
    /// much data every step has some example nearby, and the nearest alone tells them apart no more.
    fn expand_predicted(&mut self, node: usize) {
        let situation = self.nodes[node].situation;
        let predictions: Vec<_> = self.graph.predictor.predictions(situation).collect();
        let most = predictions.iter().map(|prediction| prediction.support).fold(0.0, f32::max);
        for prediction in predictions {
            let c = (prediction.confidence * prediction.support / most).sqrt();
            // Bids are on the scale of similarities, before their sharpening.
            let confidence = prediction.confidence.powf(0.125);
            let step = PlannedStep { transition: prediction.transition, confidence };
            self.follow(node, step, LAMBDA / c.max(1e-12));
        }
    }

    fn follow(&mut self, from: usize, step: PlannedStep, cost: f32) {
        let whim = (-self.rng.gen_range(1e-6..1.0f32).ln()).powf(WHIM);
        let cost = self.nodes[from].cost + cost * whim * self.graph.mix.overuse(&step.transition);
        self.add(Node { situation: step.transition.result, cost, came_by: Some((from, step)) });
    }

    fn add(&mut self, node: Node) {
        let estimate = node.cost + self.goal.heuristic(&node.situation);
        if self.graph.known.contains_key(&node.situation) {
            self.known.push(estimate, self.nodes.len());
        }
        self.unknown.push(estimate, self.nodes.len());
        self.nodes.push(node);
    }

    fn steps_to(&self, node: usize) -> Vec<PlannedStep> {
        let earlier = |&(from, _): &(usize, PlannedStep)| self.nodes[from].came_by;
        let backwards = std::iter::successors(self.nodes[node].came_by, earlier);
        let mut steps: Vec<_> = backwards.map(|(_, step)| step).collect();
        steps.reverse();
        steps
    }
}
