//! A beam search for the keys and jumps under which the movement step follows the marks.
//!
//! The view is a cubic through the frames' views that does not overshoot. Each change among the 9 ways to
//! hold the keys has a cost. A jump is free near a jump sound, and a restart with a new velocity is cheap
//! near a hit. A miss along the path is put down to the frame's timing, by the track's own jitter, and one
//! across it is not. Each guess is pulled part of the way to every recorded position.

use super::cost::{Miss, effort, knock_cost};
use super::evidence::{Evidence, Quality};
use super::keys::Keys;
use super::launch::body_from_marks;
use crate::inverse_dynamics::stage::{Scene, Stage};
use fragmime_core::{Body, Step, TICK_MS, TICK_S, Vec3};
use fragmime_world::Hull;

const WIDTH: usize = 22;
/// How many of the best guesses also try other keys.
const BRANCHING: usize = 4;
/// The most guesses with the same keys and footing.
const RIVALS: usize = 3;
/// A guess that has paid for a knock needs some ticks to earn that back, so a few are spared.
const SPARED: usize = 6;
const SPARED_TICKS: u16 = 7;
/// A knock is also tried without a hit, when the best guess loses this much in one tick.
const LOST_COST: f32 = 3.0;
/// The weight of a mark that is not reached yet.
const FORESIGHT: f32 = 0.5;
/// For this long after a knock, the velocity is only an estimate and is corrected more firmly.
const DOUBT_TICKS: u16 = 12;

/// One tick of a guess, as kept for the way back.
#[derive(Clone, Copy)]
struct Move {
    /// At the end of the tick.
    body: Body,
    keys: Keys,
    jump: bool,
    /// The body was set afresh from the marks.
    knocked: bool,
    /// Its place in the beam of the tick before.
    parent: u8,
}

/// One account of the leg so far.
#[derive(Clone, Copy)]
struct Guess {
    last: Move,
    ticks_since_knock: u16,
    cost: f32,
    /// The cost with what the next mark promises to add.
    rank: f32,
    /// The gentle pull on origin and velocity that it gets if it survives.
    pull: [Vec3; 2],
}

pub(super) struct Search<'a> {
    pub stage: &'a Stage<'a>,
    pub evidence: &'a Evidence,
    pub quality: Quality,
}

impl Search<'_> {
    pub fn run(&self) -> Vec<Step> {
        if self.evidence.ticks.is_empty() {
            return Vec::new();
        }
        let mut beam = Keys::ALL.map(|keys| self.first_guess(keys)).to_vec();
        let moves = |beam: &[Guess]| beam.iter().map(|guess| guess.last).collect::<Vec<_>>();
        let (mut history, mut children) = (vec![moves(&beam)], Vec::new());
        for (index, tick) in self.evidence.ticks.iter().enumerate() {
            let span_ms = tick.time_ms..tick.time_ms.saturating_add(TICK_MS);
            let scene = self.stage.scene(span_ms, beam[0].last.body.origin);
            self.branch(&beam, index, &scene, &mut children);
            children.extend(self.knocked(&children, index));
            prune(&children, &mut beam);
            beam.iter_mut().for_each(|guess| self.pull(guess, &scene));
            history.push(moves(&beam));
        }
        self.best_steps(&history)
    }

    fn first_guess(&self, keys: Keys) -> Guess {
        let body = body_from_marks(self.stage, self.evidence, 0, keys);
        let last = Move { body, keys, jump: false, knocked: false, parent: 0 };
        Guess { last, ticks_since_knock: 0, cost: 0.0, rank: 0.0, pull: [Vec3::ZERO; 2] }
    }

    fn best_steps(&self, history: &[Vec<Move>]) -> Vec<Step> {
        let mut steps = Vec::with_capacity(self.evidence.ticks.len());
        let mut place = 0;
        for (tick, beams) in self.evidence.ticks.iter().zip(history.windows(2)).rev() {
            let Move { keys, jump, knocked, parent, .. } = beams[1][place];
            place = usize::from(parent);
            let (body, command) = (beams[0][place].body, tick.command(keys, jump));
            steps.push(Step { time_ms: tick.time_ms, body, command, knocked, teleported: false });
        }
        steps.reverse();
        steps
    }

    fn branch(&self, beam: &[Guess], index: usize, scene: &Scene, children: &mut Vec<Guess>) {
        children.clear();
        let jump_heard = self.evidence.ticks[index].jump_heard;
        let best_fresh = beam.iter().position(Guess::is_fresh);
        for (place, mut parent) in beam.iter().copied().enumerate() {
            parent.last.parent = place as u8;
            let Move { body, keys: held, .. } = &mut parent.last;
            if self.stage.ride(body, scene) {
                self.stage.movement.settle(body, self.stage.space(scene));
            }
            let may_jump =
                body.is_swimming() || body.on_ladder || body.on_ground && !body.jump_held;
            let (held, may_switch) = (*held, place < BRANCHING || Some(place) == best_fresh);
            for keys in Keys::ALL.into_iter().filter(|&keys| may_switch || keys == held) {
                children.push(self.child(&parent, keys, false, index, scene));
                if may_jump && (keys == held || jump_heard) {
                    children.push(self.child(&parent, keys, true, index, scene));
                }
            }
        }
    }

    fn child(&self, parent: &Guess, keys: Keys, jump: bool, index: usize, scene: &Scene) -> Guess {
        let (tick, before) = (&self.evidence.ticks[index], parent.last);
        let mut body = before.body;
        let command = tick.command(keys, jump);
        self.stage.movement.step_on(&mut body, &command, self.stage.space(scene));
        self.stage.push(&mut body);
        let effort =
            effort(&before.body, (before.keys, before.jump), (keys, jump), tick, self.quality);
        let mut child = Guess {
            last: Move { body, keys, jump, knocked: false, ..before },
            ticks_since_knock: parent.ticks_since_knock.saturating_add(1),
            cost: parent.cost + effort,
            rank: 0.0,
            pull: [Vec3::ZERO; 2],
        };
        self.judge(&mut child, before.body.origin, index);
        child
    }

    /// Charges the guess for the marks inside the tick, and ranks it by the one after.
    fn judge(&self, guess: &mut Guess, from: Vec3, index: usize) {
        let (body, mut promised) = (guess.last.body, 0.0);
        for pair in self.evidence.marks[self.evidence.ticks[index].next_mark - 1..].windows(2) {
            let (mark, share) = (pair[1], pair[1].at - index as f32);
            if share > 1.0 {
                let ahead = body.origin + body.velocity * ((share - 1.0) * TICK_S);
                promised = Miss::new(mark.origin - ahead, &body, self.quality).cost;
                break;
            }
            let miss = Miss::new(mark.origin - from.lerp(body.origin, share), &body, self.quality);
            let frame_s = (mark.at - pair[0].at).max(1.0) * TICK_S;
            guess.cost += miss.cost;
            guess.pull = miss.pull(frame_s, guess.ticks_since_knock < DOUBT_TICKS);
        }
        guess.rank = guess.cost + promised * FORESIGHT;
    }

    /// The best child, had something knocked it onto the course that the marks go on with.
    fn knocked(&self, children: &[Guess], index: usize) -> Option<Guess> {
        let best = children.iter().min_by(|one, other| one.rank.total_cmp(&other.rank))?;
        let hit = self.evidence.ticks[index].hit;
        (index + 1 < self.evidence.ticks.len() && (hit || best.cost > LOST_COST)).then(|| {
            let body = body_from_marks(self.stage, self.evidence, index + 1, best.last.keys);
            Guess {
                last: Move { body, knocked: true, ..best.last },
                ticks_since_knock: 0,
                cost: best.cost + knock_cost(hit),
                rank: best.rank + knock_cost(hit),
                pull: [Vec3::ZERO; 2],
            }
        })
    }

    fn pull(&self, guess: &mut Guess, scene: &Scene) {
        let (body, [shift, nudge]) = (&mut guess.last.body, guess.pull);
        let space = self.stage.space(scene);
        if shift != Vec3::ZERO {
            let axes = if body.on_ground { Vec3::ONE.with_z(0.0) } else { Vec3::ONE };
            let pulled =
                [axes, axes.with_x(0.0), axes.with_y(0.0)].map(|it| body.origin + shift * it);
            let free = pulled.into_iter().find(|&origin| !space.is_solid(Hull::of(body), origin));
            body.origin = free.unwrap_or(body.origin);
            body.velocity += nudge * axes;
        }
        self.stage.movement.settle(body, space);
    }
}

impl Guess {
    fn is_fresh(&self) -> bool {
        self.ticks_since_knock < SPARED_TICKS
    }
}

impl Move {
    fn rivals(&self, other: &Self) -> bool {
        (self.keys, self.jump, self.body.on_ground)
            == (other.keys, other.jump, other.body.on_ground)
    }

    fn repeats(&self, other: &Self) -> bool {
        self.body.velocity.abs_diff_eq(other.body.velocity, 4.0)
            && self.body.origin.abs_diff_eq(other.body.origin, 1.0)
    }
}

/// Keeps the best children that differ, best first, with costs counted from the best one's.
fn prune(children: &[Guess], beam: &mut Vec<Guess>) {
    let mut ranked: Vec<&Guess> = children.iter().collect();
    ranked.sort_by(|one, other| one.rank.total_cmp(&other.rank));
    let (least, mut fresh) = (ranked[0].cost, 0);
    beam.clear();
    for child in ranked {
        let rivals = || beam.iter().map(|it| &it.last).filter(|it| it.rivals(&child.last));
        let has_room =
            child.is_fresh() && fresh < SPARED || beam.len() < WIDTH && rivals().count() < RIVALS;
        if child.last.knocked || has_room && !rivals().any(|it| it.repeats(&child.last)) {
            fresh += usize::from(child.is_fresh());
            beam.push(Guess { cost: child.cost - least, ..*child });
        }
    }
}
