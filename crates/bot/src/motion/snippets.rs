//! Finds moments on the tape at which somebody was in the bot's position, or had its body's motion.

use super::Keys;
use super::source::Source;
use super::tape::{Frame, Tape};
use crate::strategy::Pace;
use fragmime_core::{Angles, Body, TICK_S, Vec2, Vec3, wrap_degrees};
use fragmime_learn::Rng;
use fragmime_nav::NodeId;
use rand::seq::SliceRandom;

/// A snippet is judged by where it has led after this long.
const OUTCOME_TICKS: usize = 32;
const PLACE_DRAWS: usize = 48;
const BODY_DRAWS: usize = 24;
const SPEED_LIMITS: [f32; 5] = [60.0, 180.0, 280.0, 340.0, 420.0];
const SLIP_BANDS: usize = 9;
const POSTURES: usize = 5;
const FEWEST_IN_A_BUCKET: usize = 20;

pub(crate) struct Snippets {
    pub frames: Vec<Frame>,
    by_node: Vec<Vec<u32>>,
    by_body: Vec<Vec<u32>>,
    all: Vec<u32>,
}

/// The moment that a snippet has to fit.
pub(super) struct Query<'a> {
    pub body: &'a Body,
    pub view: Angles,
    pub turn: Angles,
    pub keys: Keys,
    pub in_contact: bool,
    /// Where the route leads.
    pub heading: Vec2,
    pub pace: Pace,
}

/// A snippet's start, and where it led.
struct Span {
    at: u32,
    frame: Frame,
    later: Outcome,
}

struct Outcome {
    origin: Vec3,
    velocity: Vec2,
    node: NodeId,
}

impl Query<'_> {
    /// How far a snippet that gains this much on the route falls short of the pace.
    fn shortfall(&self, gain: f32, later: &Outcome) -> f32 {
        let seconds = OUTCOME_TICKS as f32 * TICK_S;
        match self.pace {
            Pace::Travel(pace) => (pace * seconds - gain).max(0.0),
            Pace::Stay(speed) => (later.velocity.length() - speed).abs() * seconds / 2.0,
        }
    }
}

impl Snippets {
    pub fn new(tape: &Tape, nodes: usize) -> Self {
        let frames = tape.frames();
        let all: Vec<u32> = (0..frames.len() as u32)
            .step_by(2)
            .filter(|&at| usize::from(frames[at as usize].run) >= OUTCOME_TICKS)
            .collect();
        let mut by_node = vec![Vec::new(); nodes];
        let mut by_body = vec![Vec::new(); (SPEED_LIMITS.len() + 1) * SLIP_BANDS * POSTURES];
        for &at in &all {
            let frame = &frames[at as usize];
            by_node[frame.node.index()].push(at);
            by_body[bucket(frame.velocity, frame.view.yaw, frame.on_ground, frame.swimming)]
                .push(at);
        }
        // Other people only fill in where the wanted person left too little.
        for starts in by_body.iter_mut().chain(&mut by_node) {
            if starts.iter().filter(|&&at| frames[at as usize].wanted).count()
                >= FEWEST_IN_A_BUCKET * 4
            {
                starts.retain(|&at| frames[at as usize].wanted);
            }
        }
        Self { frames, by_node, by_body, all }
    }

    /// The best of some draws from `nodes`. `costs` is the route's cost from each node.
    pub(super) fn by_place(
        &self,
        query: &Query,
        nodes: &[NodeId],
        costs: &[f32],
        rng: &mut Rng,
    ) -> Option<Source> {
        let misfit = |Span { frame, later, .. }: &Span| {
            let offset = frame.origin - query.body.origin;
            let gain = (costs[frame.node.index()] - costs[later.node.index()]).clamp(-300.0, 300.0);
            offset.length() / 40.0
                + frame.velocity.distance(query.body.velocity) / 100.0
                + wrap_degrees(frame.view.yaw - query.view.yaw).abs() / 30.0
                + query.shortfall(gain, later) / 80.0
                + context_misfit(frame, query)
        };
        let draws = (0..PLACE_DRAWS)
            .filter_map(|_| self.by_node[nodes.choose(rng)?.index()].choose(rng).copied());
        best(self.spans(draws).iter().map(|span| (span.at, misfit(span))))
            .map(|at| Source::Place { at })
    }

    /// The best of some draws from anywhere on the map, turned and perhaps mirrored to fit.
    pub(super) fn by_body(&self, query: &Query, rng: &mut Rng) -> Option<Source> {
        let body = query.body;
        let alike = &self.by_body
            [bucket(body.velocity, query.view.yaw, body.on_ground, body.is_swimming())];
        let pool = if alike.len() < FEWEST_IN_A_BUCKET { &self.all } else { alike };
        let unturn = query.view.heading() * Vec2::new(1.0, -1.0);
        let (velocity, heading) =
            (unturn.rotate(body.velocity.truncate()), unturn.rotate(query.heading));
        let misfit = |Span { frame, later, .. }: &Span, unturn: Vec2, mirrored: bool| {
            let side = if mirrored { -1.0 } else { 1.0 };
            let relative = |vector: Vec3| unturn.rotate(vector.truncate()) * Vec2::new(1.0, side);
            let keys = if mirrored { frame.keys.mirrored() } else { frame.keys };
            let gain = relative(later.origin - frame.origin).dot(heading);
            relative(frame.velocity)
                .extend(frame.velocity.z)
                .distance(velocity.extend(body.velocity.z))
                / 100.0
                + (frame.turn.yaw * side - query.turn.yaw).abs() / 3.0
                + (frame.view.pitch - query.view.pitch).abs() / 30.0
                + f32::from(keys != query.keys) * 0.3
                + query.shortfall(gain, later) / 50.0
                + context_misfit(frame, query)
        };
        let both_ways = |span: &Span| {
            let unturn = span.frame.view.heading() * Vec2::new(1.0, -1.0);
            [false, true].map(|mirrored| ((span.at, mirrored), misfit(span, unturn, mirrored)))
        };
        let spans = self.spans((0..BODY_DRAWS).filter_map(|_| pool.choose(rng).copied()));
        let (at, mirrored) = best(spans.iter().flat_map(both_ways))?;
        Some(Source::Body { at, mirrored, yaw: query.view.yaw })
    }

    /// The tape is larger than the caches. Copying all before judging any lets the misses overlap.
    fn spans(&self, draws: impl Iterator<Item = u32>) -> Vec<Span> {
        let span = |at: u32| {
            let Frame { origin, velocity, node, .. } = self.frames[at as usize + OUTCOME_TICKS];
            let later = Outcome { origin, velocity: velocity.truncate(), node };
            Span { at, frame: self.frames[at as usize], later }
        };
        let mut starts = Vec::with_capacity(PLACE_DRAWS.max(BODY_DRAWS));
        starts.extend(draws);
        starts.into_iter().map(span).collect()
    }
}

fn best<T>(misfits: impl Iterator<Item = (T, f32)>) -> Option<T> {
    misfits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
}

fn context_misfit(frame: &Frame, query: &Query) -> f32 {
    f32::from(frame.in_contact != query.in_contact) * 0.7
        + f32::from(frame.on_ground != query.body.on_ground) * 0.5
        + f32::from(frame.swimming != query.body.is_swimming()) * 2.0
        + f32::from(!frame.wanted) * 2.0
}

fn bucket(velocity: Vec3, yaw: f32, on_ground: bool, swimming: bool) -> usize {
    let speed = SPEED_LIMITS.iter().filter(|&&limit| velocity.truncate().length() > limit).count();
    let slip = wrap_degrees(velocity.truncate().to_angle().to_degrees() - yaw).abs();
    let slip = if speed == 0 { 0 } else { ((slip / 22.5).round() as usize).min(SLIP_BANDS - 1) };
    let posture = match (swimming, on_ground) {
        (true, _) => 0,
        (_, true) => 1,
        _ => 2 + usize::from(velocity.z < 90.0) + usize::from(velocity.z < -90.0),
    };
    (speed * SLIP_BANDS + slip) * POSTURES + posture
}
