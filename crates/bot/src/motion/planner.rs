//! Keeps a plan for the next half second, and swaps it for a better one when the demos offer it.

use super::guide::Guide;
use super::judge::{HARM, Judge, SWITCHING};
use super::rollout::{Beat, Rollout, is_burning};
use super::snippets::Query;
use super::source::{Repertoire, Source};
use super::{Keys, Primitives, Snippets};
use crate::config::{Layer, MotionConfig};
use crate::memory::{Moment, PERIOD_TICKS};
use crate::proposal::{Bids, Channel, Dodge, Proposal};
use crate::strategy::Route;
use crate::thoughts::{Thoughts, Trial};
use fragmime_arena::Movement;
use fragmime_core::{Command, Vec3};
use fragmime_learn::Rng;
use fragmime_world::{Mover, MoverKind, Solid, Space};
use rand::Rng as _;

const DODGE_TICKS: u8 = 28;
/// Nearer players are obstacles; farther ones will have moved.
const OBSTACLE_RANGE: f32 = 100.0;
const MOVER_RANGE: f32 = 600.0;

pub(crate) struct Planner<'a> {
    /// `None` without the motion layer, which leaves steering.
    snippets: Option<&'a Snippets>,
    primitives: Option<&'a Primitives>,
    movement: &'a dyn Movement,
    config: &'a MotionConfig,
    rng: Rng,
    plan: Vec<Beat>,
    /// How many of the plan's beats have been played.
    played: usize,
    planned_for: Option<Wishes>,
    /// Kept only while somebody watches.
    trials: Option<Vec<Trial>>,
}

/// What the other layers want of the body.
#[derive(Clone, Copy)]
struct Wishes {
    goal: Vec3,
    gaze: Option<Vec3>,
    dodge: Option<Dodge>,
}

impl<'a> Planner<'a> {
    pub fn new(
        snippets: Option<&'a Snippets>,
        primitives: Option<&'a Primitives>,
        movement: &'a dyn Movement,
        config: &'a MotionConfig,
        rng: Rng,
    ) -> Self {
        Self {
            snippets,
            primitives,
            movement,
            config,
            rng,
            plan: Vec::new(),
            played: 0,
            planned_for: None,
            trials: None,
        }
    }

    /// Drops the plan, when something else has moved the body.
    pub fn yield_body(&mut self) {
        self.played = 0;
    }

    pub fn think_aloud(&mut self) {
        self.trials = Some(Vec::new());
    }

    pub fn tell(&self, thoughts: &mut Thoughts) {
        if self.played > 0 {
            thoughts.plan = path_of(&self.plan[self.played - 1..]);
            thoughts.trials = self.trials.clone().unwrap_or_default();
        }
    }

    pub fn bid(&mut self, now: Moment, route: &Route, bids: &mut Bids) {
        let leader = |channel| bids.leader(channel).map(|bid| bid.proposal);
        let wishes = Wishes {
            goal: route.point,
            gaze: if let Some(Proposal::Look { at, .. }) = leader(Channel::Look) {
                at
            } else {
                None
            },
            dodge: if let Some(Proposal::Dodge(dodge)) = leader(Channel::Dodge) {
                Some(dodge)
            } else {
                None
            },
        };
        let holds = self.plan_holds(now, wishes);
        let same_goal = self.planned_for.is_some_and(|planned| planned.goal == wishes.goal);
        if !holds || !same_goal || self.played >= self.config.replan_ticks.min(self.plan.len()) {
            self.replan(now, route, wishes, holds);
        }
        let beat = self.plan[self.played];
        self.played += 1;
        let layer = if matches!(beat.source, Source::Dodge { .. }) {
            Layer::Reaction
        } else {
            Layer::Motion
        };
        bids.bid(layer.name(), Proposal::Move(beat.command), 1.0, beat.source.describe());
        bids.bid(
            Layer::Motion.name(),
            Proposal::Look { view: beat.command.view, at: None },
            0.0,
            beat.source.describe(),
        );
    }

    /// Whether the body and the view are where the plan expected them.
    fn plan_holds(&self, now: Moment, wishes: Wishes) -> bool {
        let (Some(last), Some(planned)) = (self.last_played(), self.planned_for) else {
            return false;
        };
        let view_error = last.command.view.turn_to(now.seen.view).yaw.abs();
        !now.seen.relocated
            && planned.gaze.is_some() == wishes.gaze.is_some()
            && view_error < if wishes.gaze.is_some() { 20.0 } else { 1.0 }
            && last.body.origin.distance(now.seen.body.origin) < 4.0
            && last.body.velocity.distance(now.seen.body.velocity) < 30.0
    }

    fn last_played(&self) -> Option<Beat> {
        self.played.checked_sub(1).map(|beat| self.plan[beat])
    }

    fn replan(&mut self, now: Moment, route: &Route, wishes: Wishes, holds: bool) {
        let Moment { seen, memory, terrain } = now;
        let solids = obstacles(now);
        let guide = Guide::new(seen.body.origin, memory.node, route, terrain);
        let rollout =
            Rollout {
                movement: self.movement,
                space: Space { world: terrain.world, solids: &solids },
                repertoire: Repertoire {
                    frames: self.snippets.map_or(&[], |snippets| &snippets.frames),
                    primitives: self.primitives,
                    guide: &guide,
                    run_speed: terrain.game().run_speed(),
                },
                gaze: wishes.gaze,
                horizon_ticks: self.config.horizon_ticks,
                escaping: is_burning(terrain.world.contents(
                    seen.body.origin + Vec3::Z * (terrain.game().player_box().min.z + 1.0),
                )),
            };
        let judge = Judge::new(seen.body.origin, route, wishes.dodge, terrain);
        let present = self.present(now);

        // The plan under way competes as it stands, or played again from the body that there really is.
        let mut best: Vec<Beat> =
            if holds { self.plan[self.played..].to_vec() } else { Vec::new() };
        let mut last = best.last().copied().unwrap_or(present);
        if let Source::Steer { mark, .. } = &mut last.source {
            // Its mark was counted in the last plan's guide.
            *mark = guide.mark_after(last.body.origin);
        }
        rollout.extend(&mut best, last, &mut self.rng);
        let mut best_cost = judge.cost(&best);
        let mut trial = Vec::with_capacity(best.len() * 2);
        let mut attempt = 1;
        self.trials.iter_mut().for_each(Vec::clear);
        // Look harder when every plan so far ends badly.
        while attempt < self.config.candidates * if best_cost > HARM / 2.0 { 3 } else { 1 } {
            let keeps_prefix =
                attempt > self.config.candidates / 2 && attempt % 2 == 1 && best.len() > 8;
            let kept = if keeps_prefix {
                self.rng.gen_range(4..best.len().min(self.config.horizon_ticks) * 3 / 4)
            } else {
                0
            };
            trial.clear();
            trial.extend_from_slice(&best[..kept]);
            let start = trial.last().copied().unwrap_or(present);
            if let Some(source) = self.propose(attempt, &start, now, route, wishes, &guide) {
                rollout.extend(&mut trial, Beat { source, ..start }, &mut self.rng);
                if let Some(trials) = &mut self.trials {
                    let harmful = trial.last().is_some_and(|beat| beat.harmed);
                    trials.push(Trial { path: path_of(&trial), harmful });
                }
                let cost = judge.cost(&trial) + SWITCHING;
                if cost < best_cost {
                    best_cost = cost;
                    std::mem::swap(&mut best, &mut trial);
                }
            }
            attempt += 1;
        }
        (self.plan, self.played, self.planned_for) = (best, 0, Some(wishes));
    }

    /// The present moment, as the beat that a plan continues from.
    fn present(&self, now: Moment) -> Beat {
        let Moment { seen, memory, .. } = now;
        let last = self.last_played().filter(|_| !seen.relocated);
        Beat {
            command: Command::idle(seen.view),
            turn: memory.habits.turns()[0].scaled(1.0 / PERIOD_TICKS as f32),
            keys: Keys::of(&memory.habits.command),
            body: seen.body,
            source: last.map_or(Source::Steer { mark: 0, hop: false }, |beat| beat.source),
            jump_patience: last.map_or(0, |beat| beat.jump_patience),
            strain: 0.0,
            harmed: false,
            teleported: false,
            settled: false,
        }
    }

    fn propose(
        &mut self,
        attempt: usize,
        start: &Beat,
        now: Moment,
        route: &Route,
        wishes: Wishes,
        guide: &Guide,
    ) -> Option<Source> {
        let view = start.command.view;
        let query = Query {
            body: &start.body,
            view,
            turn: start.turn,
            keys: start.keys,
            in_contact: now.memory.sightings.in_contact(),
            heading: guide.heading(start.body.origin),
            pace: route.pace,
        };
        let moved_on = start.body.origin != now.seen.body.origin;
        let steer = |hop| {
            Some(Source::Steer {
                mark: if moved_on { guide.mark_after(start.body.origin) } else { 0 },
                hop,
            })
        };
        match (attempt % 16, self.snippets) {
            (1, _) => steer(false),
            (2, _) => wishes
                .dodge
                .map(|dodge| Source::Dodge { direction: dodge.push, ticks: DODGE_TICKS })
                .or(Some(Source::Brake)),
            (0, _) => Some(Source::Brake),
            (3, None) => steer(true),
            (_, None) => None,
            (3 | 11, _) => {
                let index =
                    self.primitives?.resembling(&start.body, view, start.turn.yaw, start.keys)
                        as u16;
                Some(Source::Primitive {
                    index,
                    tick: super::primitives::TICKS as u8,
                    yaw: view.yaw,
                })
            }
            (4 | 6 | 8 | 10 | 12 | 13, Some(snippets)) => {
                let nodes: Vec<_> = if moved_on {
                    now.terrain.locator.nearest(start.body.origin, 3).collect()
                } else {
                    guide.nodes.clone()
                };
                snippets
                    .by_place(&query, &nodes, &route.field.cost, &mut self.rng)
                    .or_else(|| snippets.by_body(&query, &mut self.rng))
            }
            (_, Some(snippets)) => snippets.by_body(&query, &mut self.rng),
        }
    }
}

fn path_of(plan: &[Beat]) -> Vec<Vec3> {
    plan.iter()
        .take_while(|beat| !beat.teleported)
        .step_by(4)
        .map(|beat| beat.body.origin)
        .collect()
}

/// Movers and nearby players, without the doors that open for whoever comes near.
fn obstacles(now: Moment) -> Vec<Solid> {
    let (seen, layout) = (now.seen, now.terrain.world.layout());
    let movers = layout.movers.iter().zip(layout.solids(&seen.mover_offsets));
    let is_near = |mover: &Mover, offset: Vec3| {
        mover.bounds.moved(offset).grown(Vec3::splat(MOVER_RANGE)).contains(seen.body.origin)
    };
    let opens_itself = |mover: &Mover| mover.kind == MoverKind::Door && mover.zone.is_some();
    let in_the_way = movers
        .zip(&seen.mover_offsets)
        .filter(|((mover, _), offset)| is_near(mover, **offset) && !opens_itself(mover))
        .map(|((_, solid), _)| solid);
    let near = seen.players.iter().filter(|player| {
        player.origin.distance(seen.body.origin) < OBSTACLE_RANGE
            && player.velocity.length() < 150.0
    });
    in_the_way
        .chain(near.map(|player| Solid::Box(now.terrain.game().player_box().moved(player.origin))))
        .collect()
}
