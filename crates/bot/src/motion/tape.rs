//! People's movement, tick by tick, as the bot file keeps it.

use super::Keys;
use fragmime_core::{Angles, Step, Vec3};
use fragmime_nav::NodeId;
use serde::{Deserialize, Serialize};

const ANGLE_UNITS: f32 = 32768.0 / 180.0;
const JUMP_KEY: u8 = 1;
const ON_GROUND: u8 = 2;
const SWIMMING: u8 = 4;
const IN_CONTACT: u8 = 8;
const WANTED: u8 = 16;
const UP: u8 = 32;
const DOWN: u8 = 64;
/// The next tick does not follow from this one: a death, a teleport or knock-back came between.
const CUT: u8 = 128;

/// Columns of differences from the tick before, which pack far smaller than the values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tape {
    origin: [Vec<i16>; 3],
    velocity: [Vec<i16>; 3],
    view: [Vec<i16>; 2],
    node: Vec<i16>,
    keys: Vec<Keys>,
    flags: Vec<u8>,
}

/// A stretch of one player's life to put on the tape.
pub(crate) struct Take<'a> {
    pub steps: &'a [Step],
    pub nodes: &'a [NodeId],
    pub in_contact: &'a [bool],
    pub wanted: bool,
}

/// One tick: the body before it, and what the hands did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub origin: Vec3,
    pub velocity: Vec3,
    pub node: NodeId,
    pub view: Angles,
    /// From the view of the tick before.
    pub turn: Angles,
    pub keys: Keys,
    pub up: i8,
    pub jump_key: bool,
    pub takes_off: bool,
    pub on_ground: bool,
    pub swimming: bool,
    pub in_contact: bool,
    pub wanted: bool,
    /// How many more ticks follow without a cut.
    pub run: u16,
}

fn differences(values: impl Iterator<Item = f32>) -> Vec<i16> {
    let mut last = 0i16;
    values
        .map(|value| value.round() as i32 as i16)
        .map(|value| value.wrapping_sub(std::mem::replace(&mut last, value)))
        .collect()
}

fn sums(differences: &[i16]) -> Vec<f32> {
    let mut sum = 0i16;
    let next = |difference: &i16| {
        sum = sum.wrapping_add(*difference);
        f32::from(sum)
    };
    differences.iter().map(next).collect()
}

impl Tape {
    pub fn record(takes: &[Take]) -> Self {
        let steps = || takes.iter().flat_map(|take| take.steps);
        let flags = |take: &Take, index: usize| {
            let Step { body, command, knocked, teleported, .. } = take.steps[index];
            let set = [
                (JUMP_KEY, command.jump),
                (ON_GROUND, body.on_ground),
                (SWIMMING, body.is_swimming()),
                (IN_CONTACT, take.in_contact[index]),
                (WANTED, take.wanted),
                (UP, command.up > 0),
                (DOWN, command.up < 0),
                (CUT, knocked || teleported || index + 1 == take.steps.len()),
            ];
            set.into_iter().filter(|(_, on)| *on).map(|(flag, _)| flag).sum::<u8>()
        };
        Self {
            origin: [0, 1, 2].map(|axis| differences(steps().map(|step| step.body.origin[axis]))),
            velocity: [0, 1, 2]
                .map(|axis| differences(steps().map(|step| step.body.velocity[axis]))),
            view: [
                differences(steps().map(|step| step.command.view.pitch * ANGLE_UNITS)),
                differences(steps().map(|step| step.command.view.yaw * ANGLE_UNITS)),
            ],
            node: differences(takes.iter().flat_map(|take| take.nodes).map(|node| node.0 as f32)),
            keys: steps().map(|step| Keys::of(&step.command)).collect(),
            flags: takes
                .iter()
                .flat_map(|take| (0..take.steps.len()).map(move |index| flags(take, index)))
                .collect(),
        }
    }

    pub fn len(&self) -> usize {
        self.flags.len()
    }

    pub fn frames(&self) -> Vec<Frame> {
        let (origin, velocity) = (
            self.origin.each_ref().map(|axis| sums(axis)),
            self.velocity.each_ref().map(|axis| sums(axis)),
        );
        let ([pitch, yaw], node) = (self.view.each_ref().map(|axis| sums(axis)), sums(&self.node));
        let has = |tick: usize, flag: u8| self.flags[tick] & flag != 0;
        let view = |tick: usize| Angles::new(pitch[tick], yaw[tick]).scaled(1.0 / ANGLE_UNITS);
        let follows = |tick: usize| tick + 1 < self.flags.len() && !has(tick, CUT);
        let frame = |tick: usize| Frame {
            origin: Vec3::from(origin.each_ref().map(|axis| axis[tick])),
            velocity: Vec3::from(velocity.each_ref().map(|axis| axis[tick])),
            node: NodeId(node[tick] as u32),
            view: view(tick),
            turn: if tick > 0 && follows(tick - 1) {
                view(tick - 1).turn_to(view(tick))
            } else {
                Angles::default()
            },
            keys: self.keys[tick],
            up: i8::from(has(tick, UP)) - i8::from(has(tick, DOWN)),
            jump_key: has(tick, JUMP_KEY),
            takes_off: has(tick, JUMP_KEY)
                && !has(tick, SWIMMING)
                && follows(tick)
                && velocity[2][tick + 1] > velocity[2][tick] + 150.0
                && velocity[2][tick + 1] > 100.0,
            on_ground: has(tick, ON_GROUND),
            swimming: has(tick, SWIMMING),
            in_contact: has(tick, IN_CONTACT),
            wanted: has(tick, WANTED),
            run: 0,
        };
        let mut frames: Vec<Frame> = (0..self.flags.len()).map(frame).collect();
        for tick in (0..frames.len()).rev().filter(|&tick| follows(tick)) {
            frames[tick].run = frames[tick + 1].run.saturating_add(1);
        }
        frames
    }

    pub fn is_sound(&self, nodes: usize) -> bool {
        let columns =
            self.origin.iter().chain(&self.velocity).chain(&self.view).chain([&self.node]);
        columns.map(Vec::len).chain([self.keys.len()]).all(|ticks| ticks == self.flags.len())
            && sums(&self.node).iter().all(|node| (0.0..nodes as f32).contains(node))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::{Body, Command};

    #[test]
    fn a_take_comes_back_with_its_turns_and_cuts() {
        let step = |yaw: f32, knocked| Step {
            time_ms: 0,
            body: Body::at(Vec3::new(-3000.0, yaw, 24.0)),
            command: Command { forward: 400, ..Command::idle(Angles::new(10.0, yaw)) },
            knocked,
            teleported: false,
        };
        let steps = [step(178.0, false), step(-179.0, false), step(-170.0, true), step(0.0, false)];
        let take =
            Take { steps: &steps, nodes: &[NodeId(7); 4], in_contact: &[false; 4], wanted: true };
        let tape = Tape::record(&[take]);
        assert!(tape.is_sound(8) && !tape.is_sound(7));
        let frames = tape.frames();
        assert_eq!(frames.iter().map(|frame| frame.run).collect::<Vec<_>>(), [2, 1, 0, 0]);
        assert_eq!((frames[1].origin, frames[1].keys), (steps[1].body.origin, Keys::FORWARD));
        assert!((frames[1].turn.yaw - 3.0).abs() < 0.02);
    }
}
