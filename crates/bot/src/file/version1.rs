//! Bots of the first release. They keep what they knew of their map, and get the bundled policy,
//! which their tape of people's movement teaches a style, the primitives of each place, and a manner to practise toward.

use crate::config::{Config, Layer};
use crate::features::{self, IN_CONTACT};
use crate::memory::Hands;
use crate::motion::Keys;
use crate::motion::skills::{Blast, Frame, Skill, Timing};
use crate::policy::{Action, DECISION_TICKS, Policy};
use crate::strategy::{Goal, Goals, States, Trip};
use crate::weapons::Class;
use crate::{Bot, MapKnowledge, Reference, Source, Style, Teacher};
use fragmime_core::{Angles, Body, Command, Rules, Step, TICK_S, Vec3};
use fragmime_learn::Transitions;
use fragmime_nav::{Graph, NodeId};
use serde::Deserialize;

const MAX_REFERENCE_ROWS: usize = 48_000;
/// A longer step is a death or a teleport.
const LEAP: f32 = 48.0;

#[derive(Deserialize)]
pub(super) struct Version1 {
    map: String,
    rules: Rules,
    person: Option<String>,
    sources: Vec<Source>,
    config: OldConfig,
    without: Vec<Layer>,
    graph: Graph,
    strategy: Strategy,
    tactics: Tactics,
    reaction: Reaction,
    motion: Motion,
    #[serde(default)]
    lacked_map: bool,
}

#[derive(Deserialize)]
struct OldConfig {
    waypoints: crate::config::WaypointConfig,
    strategy: crate::config::StrategyConfig,
    reaction: Delay,
}

#[derive(Deserialize)]
struct Delay {
    delay_ms: u32,
}

#[derive(Deserialize)]
struct Strategy {
    states: States,
    goals: OldGoals,
}

#[derive(Deserialize)]
struct OldGoals {
    all: Vec<OldGoal>,
    haunt_of: Vec<u16>,
}

#[derive(Deserialize)]
struct OldGoal {
    purpose: Purpose,
    trips: Vec<OldTrip>,
}

#[derive(Clone, Copy, Deserialize)]
enum Purpose {
    Haunt(NodeId),
    Item(NodeId),
    Pack,
}

#[derive(Deserialize)]
struct OldTrip {
    destination: NodeId,
    pace: Pace,
    weight: f32,
}

#[derive(Deserialize)]
enum Pace {
    Travel(serde::de::IgnoredAny),
    Stay(serde::de::IgnoredAny),
}

#[derive(Deserialize)]
struct Tactics {
    wandering: Transitions,
}

#[derive(Deserialize)]
struct Reaction {
    respawn_ms: u32,
}

#[derive(Deserialize)]
struct Motion {
    tape: Tape,
    skills: Vec<OldSkill>,
}

#[derive(Deserialize)]
struct OldSkill {
    start: Vec3,
    landing: Vec3,
    length: f32,
    drilled: bool,
    to: NodeId,
    tape: Tape,
    take_off_tick: usize,
    blast: Option<Blast>,
    timings: Vec<Timing>,
}

/// Columns of differences from the tick before.
#[derive(Deserialize)]
struct Tape {
    origin: [Vec<i16>; 3],
    velocity: [Vec<i16>; 3],
    view: [Vec<i16>; 2],
    node: Vec<i16>,
    keys: Vec<Keys>,
    flags: Vec<u8>,
}

struct Tick {
    step: Step,
    node: usize,
    in_contact: bool,
    wanted: bool,
}

impl Tape {
    /// `None` if its columns do not fit together.
    fn ticks(&self, nodes: usize) -> Option<Vec<Tick>> {
        let len = self.flags.len();
        let sums = |differences: &Vec<i16>| {
            let sums = differences.iter().scan(0i16, |sum, it| {
                *sum = sum.wrapping_add(*it);
                Some(f32::from(*sum))
            });
            (differences.len() == len).then(|| Vec::from_iter(sums))
        };
        let columns =
            self.origin.iter().chain(&self.velocity).chain(&self.view).chain([&self.node]);
        let columns = columns.map(sums).collect::<Option<Vec<_>>>()?;
        let tick = |at: usize| {
            let [x, y, z, east, north, up, pitch, yaw, node] =
                std::array::from_fn(|it| columns[it][at]);
            let [jump, on_ground, swims, in_contact, wanted, rises, sinks] =
                std::array::from_fn(|bit| self.flags[at] >> bit & 1 == 1);
            let (origin, velocity) = (Vec3::new(x, y, z), Vec3::new(east, north, up));
            let body =
                Body { velocity, on_ground, water_level: 3 * u8::from(swims), ..Body::at(origin) };
            let idle = Command::idle(Angles::new(pitch, yaw).scaled(180.0 / 32768.0));
            let command = self
                .keys
                .get(at)?
                .press(Command { jump, ..idle }, i8::from(rises) - i8::from(sinks));
            let step = Step { time_ms: 0, body, command, knocked: false, teleported: false };
            (0.0..nodes as f32).contains(&node).then_some(Tick {
                step,
                node: node as usize,
                in_contact,
                wanted,
            })
        };
        (0..len).map(tick).collect()
    }
}

fn steps(ticks: &[Tick]) -> Vec<Step> {
    ticks.iter().map(|tick| tick.step).collect()
}

impl Version1 {
    /// `None` if its parts do not fit together.
    pub fn migrate(self, base: &Bot) -> Option<Bot> {
        let (game, nodes) = (self.rules.game, self.graph.nodes.len());
        let mut firing = [0.0; Class::COUNT];
        let shares = self.strategy.states.firing_shares();
        game.weapons()
            .iter()
            .zip(shares)
            .for_each(|(spec, share)| firing[Class::of(spec) as usize] += share);
        let goals = self.strategy.migrate(self.rules, nodes)?;
        let skills =
            self.motion.skills.into_iter().map(|it| it.migrate(nodes)).collect::<Option<_>>()?;

        let mut ticks = self.motion.tape.ticks(nodes)?;
        ticks.retain(|tick| tick.wanted);
        let runs = Vec::from_iter(
            ticks.chunk_by(|one, next| one.step.body.origin.distance(next.step.body.origin) < LEAP),
        );
        let stretches = Vec::from_iter(runs.iter().map(|run| steps(run)));
        // It did not note what was in hand. Where ammunition is free, nobody puts the launcher away.
        let holds_heavy = if self.rules.uses_ammo() { 0.4 } else { 0.9 };
        let style = Style::measure(stretches.iter().map(Vec::as_slice), firing, holds_heavy);
        let decisions = runs.iter().zip(&stretches).flat_map(|(run, steps)| {
            let decision = |at: usize| {
                Some((run[at].node, Action::recorded(steps[at - 1].command.view, &steps[at..])?))
            };
            (1..run.len()).step_by(DECISION_TICKS).filter_map(decision)
        });
        let knowledge = MapKnowledge {
            name: self.map,
            rules: self.rules,
            players: 2,
            shooting: crate::Shooting::default(),
            primitive_counts: base.policy.primitives.count_places(nodes, decisions),
            graph: self.graph,
            skills,
            goals,
            wandering: self.tactics.wandering,
            lacked_map: self.lacked_map,
        };
        let minutes = ticks.len() as f32 * TICK_S / 60.0;
        let stride = 1 + ticks.len() / DECISION_TICKS / MAX_REFERENCE_ROWS;
        let OldConfig { waypoints, strategy, reaction } = self.config;
        let mut config = Config { waypoints, strategy, ..base.config.clone() };
        config.reaction.delay_ms = reaction.delay_ms;
        Some(Bot {
            rules: self.rules,
            person: self.person,
            sources: self.sources.into_iter().chain(base.sources.iter().cloned()).collect(),
            config,
            without: self.without,
            policy: base.policy.clone(),
            anchor: base.anchor.clone(),
            critic: base.critic.clone(),
            practised_hours: base.practised_hours,
            teachers: vec![Teacher {
                style,
                minutes,
                duelled: true,
                reference: reference(&runs, &style, &base.policy, stride),
            }],
            respawn_ms: [(); 2].map(|()| vec![self.reaction.respawn_ms]),
            maps: vec![knowledge],
        })
    }
}

fn reference(runs: &[&[Tick]], style: &Style, policy: &Policy, stride: usize) -> Reference {
    let (mut reference, mut hands) = (Reference::without_guns(), Hands::default());
    for run in runs {
        hands.relocate(&run[0].step.body, run[0].step.command.view);
        for (at, pair) in run.windows(2).enumerate() {
            let (view, Step { body, command, .. }) = (pair[0].step.command.view, &pair[1].step);
            hands.feel(body);
            if at % DECISION_TICKS == 0 {
                hands.look_back(body, view);
            }
            if at % (DECISION_TICKS * stride) == 0 {
                let mut features = [0.0; features::WIDTH];
                features[IN_CONTACT] = pair[1].in_contact.into();
                features::write_movement(&mut features, body, view, &hands, style);
                policy.standardise(&mut features);
                reference.push(&features);
            }
            hands.note(command);
        }
    }
    reference
}

impl Strategy {
    fn migrate(self, rules: Rules, nodes: usize) -> Option<Goals> {
        let OldGoals { all, haunt_of } = self.goals;
        let haunt = |goal: &OldGoal| {
            if let Purpose::Haunt(node) = goal.purpose { Some(node) } else { None }
        };
        let mut goals = Goals::new(self.states, all.iter().map_while(haunt).collect(), haunt_of);
        if !goals.is_valid(rules.game, nodes) || all.len() > goals.hotspots.len() + nodes + 1 {
            return None;
        }
        for (at, old) in all.iter().enumerate() {
            for &OldTrip { destination, ref pace, weight } in &old.trips {
                let (goal, from) = match (pace, old.purpose) {
                    (Pace::Stay(_), _) => {
                        (Goal::Stay, Some(destination).filter(|it| it.index() < nodes))
                    }
                    (_, Purpose::Haunt(_)) => (Goal::Hotspot(at as u16), None),
                    (_, Purpose::Item(node)) => (Goal::Item(node), None),
                    (_, Purpose::Pack) => (Goal::Pack, None),
                };
                goals.count(Trip { state: None, from, goal, weight });
            }
        }
        Some(goals)
    }
}

impl OldSkill {
    fn migrate(self, nodes: usize) -> Option<Skill> {
        let Self { start, landing, length, drilled, to, tape, take_off_tick, blast, timings } =
            self;
        let frames = Frame::all(&steps(&tape.ticks(nodes)?));
        Some(Skill { start, landing, length, drilled, to, frames, take_off_tick, blast, timings })
    }
}
