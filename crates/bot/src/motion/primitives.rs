//! Action primitives: typical twentieths of a second, and the two Markov matrices that sequence them.

use super::Keys;
use super::tape::Frame;
use crate::config::MotionConfig;
use fragmime_core::{Angles, Body, Vec2, Vec3};
use fragmime_learn::{Clusters, Pca, Rng, Scaler, Table, Transitions, roulette};
use fragmime_nav::NodeId;
use serde::{Deserialize, Serialize};

pub(super) const TICKS: usize = 4;
const WIDTH: usize = TICKS * 3 + 6;
const MOST_ROWS: usize = 40_000;
const ROWS_PER_PRIMITIVE: usize = 12;
/// Of a node's chances, this share is everybody's, since most nodes saw few primitives.
const NODE_SMOOTHING: f32 = 0.3;
const GOAL_WEIGHT: f32 = 2.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Primitives {
    pub(super) all: Vec<Primitive>,
    after_primitive: Transitions,
    at_node: Transitions,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Primitive {
    pub yaw_turns: [f32; TICKS],
    pub keys: [Keys; TICKS],
    pub pitch: f32,
    pub takes_off: bool,
    /// The body that it starts from: forward, left and up.
    pub velocity: Vec3,
    pub on_ground: bool,
}

impl Primitives {
    pub fn learn(
        frames: &[Frame],
        nodes: usize,
        config: &MotionConfig,
        rng: &mut Rng,
    ) -> Option<Self> {
        // Standing about would otherwise be the likeliest successor of everything.
        let is_usable = |&at: &usize| {
            usize::from(frames[at].run) >= TICKS
                && (frames[at].keys != Keys::NONE || frames[at].velocity.length() > 50.0)
        };
        let starts: Vec<usize> = (0..frames.len()).step_by(TICKS).filter(is_usable).collect();
        if starts.len() < ROWS_PER_PRIMITIVE * 2 {
            return None;
        }
        let mut table = Table::new(WIDTH);
        starts.iter().for_each(|&at| table.push(&encode(&frames[at..at + TICKS])));
        let scaler = Scaler::fit(&table);
        let scaled = scaler.apply_all(&table);
        let pca = Pca::fit(&scaled, config.components);
        let projected = pca.project_all(&scaled);
        let sample: Vec<usize> =
            (0..starts.len()).step_by(starts.len().div_ceil(MOST_ROWS)).collect();
        let clusters = Clusters::many(
            &projected.select(&sample),
            config.primitives.min(starts.len() / ROWS_PER_PRIMITIVE),
            rng,
        );

        let restore = |cluster| {
            let mut vector = pca.restore(clusters.centre(cluster));
            scaler.undo(&mut vector);
            decode(&vector)
        };
        let labels = clusters.assign(&projected);
        let weight = |row: usize| {
            if frames[starts[row]].wanted { 1.0 } else { crate::training::OTHERS_WEIGHT }
        };
        let successions = (1..starts.len())
            .filter(|&row| starts[row] == starts[row - 1] + TICKS)
            .map(|row| (labels[row - 1], labels[row], weight(row)));
        let placements = (0..starts.len())
            .map(|row| (frames[starts[row]].node.index(), labels[row], weight(row)));
        Some(Self {
            all: (0..clusters.len()).map(restore).collect(),
            after_primitive: Transitions::count(clusters.len(), clusters.len(), successions),
            at_node: Transitions::count(nodes, clusters.len(), placements),
        })
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The primitive most like what the body and hands are doing.
    pub(super) fn resembling(&self, body: &Body, view: Angles, yaw_turn: f32, keys: Keys) -> usize {
        let velocity = relative(body.velocity, view);
        let misfit = |primitive: &Primitive| {
            primitive.velocity.distance(velocity) / 100.0
                + f32::from(primitive.on_ground != body.on_ground)
                + f32::from(primitive.keys[TICKS - 1] != keys) * 0.5
                + (primitive.yaw_turns[TICKS - 1] - yaw_turn).abs() / 3.0
        };
        self.all
            .iter()
            .map(misfit)
            .enumerate()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(0, |best| best.0)
    }

    /// Draws by P(next | previous) · P(next | node) / P(next), weighted toward `heading` (forward and left).
    pub(super) fn successor(
        &self,
        previous: usize,
        node: NodeId,
        heading: Vec2,
        rng: &mut Rng,
    ) -> usize {
        let chance = |&(next, after): &(u32, f32)| {
            let (next, primitive) = (next as usize, &self.all[next as usize]);
            let locally = self.at_node.probability(node.index(), next)
                / self.at_node.marginal(next).max(1e-6);
            let push = primitive.keys[TICKS - 1].direction().dot(heading)
                + primitive.yaw_turns[TICKS - 1].clamp(-3.0, 3.0) * heading.y / 3.0;
            after
                * (NODE_SMOOTHING + (1.0 - NODE_SMOOTHING) * locally.min(10.0))
                * (GOAL_WEIGHT * push).exp()
        };
        let row = self.after_primitive.row(previous);
        roulette(&row.iter().map(chance).collect::<Vec<_>>(), rng)
            .map_or(previous, |drawn| row[drawn].0 as usize)
    }

    pub fn is_sound(&self, nodes: usize) -> bool {
        let shaped = |matrix: &Transitions, from| {
            matrix.is_sound() && matrix.from_states() == from && matrix.to_states() == self.len()
        };
        let finite = |primitive: &Primitive| {
            (primitive.yaw_turns.iter().sum::<f32>() + primitive.pitch).is_finite()
                && primitive.velocity.is_finite()
        };
        self.len() > 0
            && self.all.iter().all(finite)
            && shaped(&self.after_primitive, self.len())
            && shaped(&self.at_node, nodes)
    }
}

pub(super) fn relative(velocity: Vec3, view: Angles) -> Vec3 {
    (view.heading() * Vec2::new(1.0, -1.0)).rotate(velocity.truncate()).extend(velocity.z)
}

fn encode(frames: &[Frame]) -> Vec<f32> {
    let first = &frames[0];
    let hands = frames.iter().flat_map(|frame| {
        [frame.turn.yaw.asinh(), frame.keys.direction().x, frame.keys.direction().y]
    });
    let takes_off = frames.iter().any(|frame| frame.takes_off);
    hands
        .chain([first.view.pitch, f32::from(takes_off), f32::from(first.on_ground)])
        .chain(relative(first.velocity, first.view).to_array())
        .collect()
}

fn decode(vector: &[f32]) -> Primitive {
    let rest = &vector[TICKS * 3..];
    Primitive {
        yaw_turns: std::array::from_fn(|tick| vector[tick * 3].sinh()),
        keys: std::array::from_fn(|tick| Keys::toward(Vec2::from_slice(&vector[tick * 3 + 1..]))),
        pitch: rest[0],
        takes_off: rest[1] > 0.5,
        on_ground: rest[2] > 0.5,
        velocity: Vec3::from_slice(&rest[3..]),
    }
}
