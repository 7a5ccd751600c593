//! All that one map's demos give: knowledge of the map, and samples for the policy.

use crate::goals::learn_goals;
use crate::jumps::learn_jumps;
use crate::{TrainError, TrainSettings};
use fragmime_bot::tactics::BELIEF_TICKS;
use fragmime_bot::{Layer, MapKnowledge, Shooting, Source, Style, Terrain};
use fragmime_core::Rules;
use fragmime_dataset::{Demonstration, Itinerary, Samples, Setting};
use fragmime_learn::{Transitions, rng};
use fragmime_nav::{Density, NodeId, Topology, Walk};
use fragmime_world::World;
use rayon::prelude::*;
use std::collections::BTreeMap;

const MIN_SEGMENTS: usize = 3;
/// Of those whose choice of goal is studied: over an hour's worth. Each takes some 15 kB.
const MAX_CHOICES: usize = 2000;

/// It no longer needs the recordings.
pub struct MapData {
    pub knowledge: MapKnowledge,
    pub tracks: Vec<Track>,
    pub segments: usize,
}

/// One demonstration, as training needs it.
pub struct Track {
    pub file: String,
    pub player: String,
    pub minutes: f32,
    pub wanted: bool,
    pub has_commands: bool,
    pub samples: Samples,
    pub(crate) fingerprint: u64,
    pub(crate) is_drill: bool,
    pub(crate) is_duel: bool,
    pub(crate) style: Style,
    pub(crate) respawn_ms: [Vec<u32>; 2],
}

/// The waypoints alone.
pub fn topology(
    demonstrations: &[Demonstration],
    world: &World,
    settings: &TrainSettings,
) -> Result<Topology, TrainError> {
    let walks = demonstrations
        .iter()
        .flat_map(|it| it.stretches.iter().map(|steps| Walk { steps, weight: it.weight() }));
    let config = &settings.config.waypoints;
    let density =
        Density { spacing: config.spacing, nodes: Some(config.nodes).filter(|&it| it > 0) };
    fragmime_nav::learn(&Vec::from_iter(walks), world, density, &mut rng(settings.seed, 0))
        .ok_or(TrainError::TooLittle)
}

impl MapData {
    /// `world` may be the demonstrations' [sketch](fragmime_dataset::sketch).
    pub fn learn(
        demonstrations: &[Demonstration],
        world: &World,
        settings: &TrainSettings,
    ) -> Result<Self, TrainError> {
        let TrainSettings { config, seed, without, .. } = settings;
        let Topology { mut graph, visits } = topology(demonstrations, world, settings)?;
        let mut visits = visits.into_iter();
        let of_each = |it: &Demonstration| Vec::from_iter(visits.by_ref().take(it.stretches.len()));
        let visits = Vec::from_iter(demonstrations.iter().map(of_each));
        let skills = learn_jumps(demonstrations, &visits, &mut graph, world, &mut rng(*seed, 1));
        let wandering = wandering(&visits, graph.nodes.len());
        let (rules, players) = usual_match(demonstrations).ok_or(TrainError::TooLittle)?;
        let terrain = Terrain::new(world, &graph, &skills, rules);

        let itineraries = |(it, visits): (&Demonstration, Vec<Vec<NodeId>>)| {
            let itinerary = |(steps, visits): (&Vec<_>, Vec<_>)| Itinerary {
                segments: it.segments(steps, &visits, &terrain),
                visits,
            };
            Vec::from_iter(it.stretches.iter().zip(visits).map(itinerary))
        };
        let itineraries: Vec<_> = demonstrations.par_iter().zip(visits).map(itineraries).collect();
        let count = |itineraries: &Vec<Itinerary>| {
            itineraries.iter().map(|it| it.segments.len()).sum::<usize>()
        };
        let segments = itineraries.iter().map(count).sum();
        if segments < MIN_SEGMENTS {
            return Err(TrainError::TooLittle);
        }
        let sizes = (config.strategy.states, config.strategy.haunts);
        let goals = learn_goals(demonstrations, &itineraries, &terrain, sizes, &mut rng(*seed, 2));

        let all = demonstrations.iter().zip(&itineraries);
        let wanted_segments: usize = all.filter(|it| it.0.wanted).map(|it| count(it.1)).sum();
        let track = |(it, itineraries): (&Demonstration, &Vec<Itinerary>)| {
            let setting = Setting {
                terrain: &terrain,
                goals: &goals,
                wandering: (!without.contains(&Layer::Tactics)).then_some(&wandering),
                delay_ms: config.reaction.delay_ms,
                choice_stride: 1 + if it.wanted { wanted_segments } else { segments } / MAX_CHOICES,
            };
            Track::of(it, it.samples(itineraries, setting))
        };
        let tracks =
            demonstrations.par_iter().with_max_len(1).zip(&itineraries).map(track).collect();
        let mut shooting = Shooting::default();
        let is_usual = |it: &&Demonstration| {
            (it.recording.rules.mode, it.recording.players.len()) == (rules.mode, players)
        };
        let usual = demonstrations.iter().filter(|it| it.wanted && !it.is_drill()).filter(is_usual);
        usual.for_each(|it| shooting.add(&it.shooting(), 1.0));
        let knowledge = MapKnowledge {
            name: world.name().to_owned(),
            rules,
            players,
            shooting,
            graph,
            skills,
            goals,
            wandering,
            primitive_counts: Vec::new(),
            lacked_map: world.is_sketch(),
        };
        Ok(Self { knowledge, tracks, segments })
    }

    /// Of the wanted people's living play.
    pub fn minutes(&self) -> f32 {
        self.tracks.iter().filter(|it| it.wanted).map(|it| it.minutes).sum()
    }
}

impl Track {
    fn of(demonstration: &Demonstration, samples: Samples) -> Self {
        let player = demonstration.recording.player(demonstration.player);
        Self {
            file: demonstration.source.to_owned(),
            player: player.name.clone(),
            minutes: demonstration.minutes(),
            wanted: demonstration.wanted,
            has_commands: !player.commands.command.is_empty(),
            samples,
            fingerprint: demonstration.recording.fingerprint(),
            is_drill: demonstration.is_drill(),
            is_duel: demonstration.recording.players.len() <= 2,
            style: demonstration.style(),
            respawn_ms: demonstration.respawn_waits_ms(),
        }
    }

    pub(crate) fn source(&self) -> Source {
        let name = self.file.rsplit(['/', '\\']).next().unwrap_or_default();
        Source { name: name.to_owned(), fingerprint: self.fingerprint }
    }
}

fn wandering(visits: &[Vec<Vec<NodeId>>], nodes: usize) -> Transitions {
    let moves = visits.iter().flatten().flat_map(|it| it.windows(BELIEF_TICKS + 1).step_by(2));
    Transitions::count(nodes, nodes, moves.map(|it| (it[0].index(), it[BELIEF_TICKS].index(), 1.0)))
}

/// The rules and the number of players that most time was spent with; with powerups if any match had those.
fn usual_match(demonstrations: &[Demonstration]) -> Option<(Rules, usize)> {
    let mut minutes = BTreeMap::new();
    for it in demonstrations {
        let (rules, players) = (it.recording.rules, it.recording.players.len());
        *minutes.entry((rules.mode, rules.teams, players)).or_insert(0.0) +=
            it.minutes() * it.weight();
    }
    let ((mode, teams, players), _) = minutes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let has_wanted = demonstrations.iter().any(|it| it.wanted);
    let powerups =
        demonstrations.iter().any(|it| (it.wanted || !has_wanted) && it.recording.rules.powerups);
    Some((Rules { mode, teams, powerups, ..demonstrations[0].recording.rules }, players))
}
