//! A trained bot, and the same made ready for one map.

use crate::config::{Config, Layer};
use crate::knowledge::MapKnowledge;
use crate::motion::skills::Skill;
use crate::player::BotPlayer;
use crate::policy::Policy;
use crate::priors::Priors;
use crate::strategy::{PREFERENCE_FEATURES, state_field};
use crate::style::Teacher;
use crate::terrain::{Terrain, edge_costs};
use fragmime_arena::{Movement, movement};
use fragmime_core::{Game, Rules};
use fragmime_learn::{Logit, Mlp, Rng, Table, roulette};
use fragmime_nav::{Graph, NavMap, StateField};
use fragmime_world::World;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A teacher with a longer match is still only one person.
const AMPLE_MINUTES: f32 = 10.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bot {
    /// Those of most of its demos.
    pub rules: Rules,
    /// The one person whose style this is, if it is.
    pub person: Option<String>,
    /// Its own demos, and then those of the bot that it started from.
    pub sources: Vec<Source>,
    pub config: Config,
    pub without: Vec<Layer>,
    pub policy: Policy,
    pub anchor: Anchor,
    /// Left by practice, for the next to start from.
    pub critic: Option<Mlp>,
    /// Of play, summed over the players, its base's included.
    pub practised_hours: f32,
    /// Never empty.
    pub teachers: Vec<Teacher>,
    /// How long people stayed dead, as evenly spaced quantiles, by [`death_kind`]. Neither is empty.
    pub respawn_ms: [Vec<u32>; 2],
    /// The most played first. Never empty.
    pub maps: Vec<MapKnowledge>,
}

/// The policy as cloning alone made it, which practice is held near to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    pub network: Mlp,
    pub preference: Logit,
}

/// A demo that a bot learned from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// Empty for those of the bundled bot.
    pub name: String,
    /// The same for the same play, whatever the file is called and however it is packed.
    pub fingerprint: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum WrongMap {
    #[error("it learned {own}, and cannot play {wanted}")]
    Game { own: &'static str, wanted: &'static str },
    #[error("\"{0}\" has no spawn or item that a player can stand at")]
    NoGround(String),
}

/// A bot on a map. Any number of players can share it.
pub struct Stage<'a> {
    pub bot: &'a Bot,
    pub knowledge: Cow<'a, MapKnowledge>,
    pub terrain: Terrain<'a>,
    /// For each node, how much likelier each primitive is there than anywhere.
    pub place_odds: Table,
    /// For each node, how much of its time a player is expected to spend there.
    pub(crate) time_shares: Vec<f32>,
    pub(crate) movement: Box<dyn Movement>,
}

/// 1 for a player who was blown apart, and so can respawn without first falling down; else 0.
pub fn death_kind(health: i16) -> usize {
    usize::from(health < -40)
}

impl Bot {
    /// The one that it has seen most of.
    pub fn map(&self) -> &str {
        &self.maps[0].name
    }

    /// The same bot with these layers switched off.
    pub fn without(mut self, layers: &[Layer]) -> Self {
        self.without.extend(layers);
        self
    }

    pub fn uses(&self, layer: Layer) -> bool {
        !self.without.contains(&layer)
    }

    /// A row of its teachers, by how much of each it has seen.
    pub fn draw_teacher(&self, rng: &mut Rng) -> usize {
        let weights = self.teachers.iter().map(|it| it.minutes.min(AMPLE_MINUTES));
        roulette(&Vec::from_iter(weights), rng).unwrap_or(0)
    }

    /// What its demos showed of this map, if they were played on it. Maps are told by their geometry:
    /// the name only settles which is tried first.
    pub fn demos_of(&self, world: &World) -> Option<&MapKnowledge> {
        let namesakes = self.maps.iter().filter(|map| map.name.eq_ignore_ascii_case(world.name()));
        namesakes.chain(&self.maps).find(|map| map.fits(world))
    }

    /// It plays the games of its demos.
    pub fn check_game(&self, game: Game) -> Result<(), WrongMap> {
        let [own, wanted] = [self.rules.game, game].map(|game| game.spec().title);
        let is_known = self.maps.iter().any(|map| map.rules.game == game);
        is_known.then_some(()).ok_or(WrongMap::Game { own, wanted })
    }

    /// What its demos showed of any map of its game, and what exploring adds.
    pub fn knowledge_of(&self, world: &World) -> Result<Cow<'_, MapKnowledge>, WrongMap> {
        self.check_game(world.game())?;
        match self.demos_of(world) {
            Some(known) if world.is_sketch() => Ok(Cow::Borrowed(known)),
            Some(known) => Ok(Cow::Owned(known.completed(world, self))),
            None => MapKnowledge::from_geometry(world, self)
                .map(Cow::Owned)
                .ok_or_else(|| WrongMap::NoGround(world.name().to_owned())),
        }
    }

    /// `rules` are those of the match to be played, which may differ from the demos'.
    pub fn stage<'a>(&'a self, world: &'a World, rules: Rules) -> Result<Stage<'a>, WrongMap> {
        Ok(self.stage_with(self.knowledge_of(world)?, world, rules))
    }

    /// `world` may be a sketch or blank, for a stage that nobody plays on.
    pub fn stage_with<'a>(
        &'a self,
        knowledge: Cow<'a, MapKnowledge>,
        world: &'a World,
        rules: Rules,
    ) -> Stage<'a> {
        let costs = edge_costs(&knowledge.graph, &knowledge.skills);
        let map = NavMap::new(world, Cow::Owned(knowledge.graph.clone()), costs);
        let weight = self.config.motion.place_weight;
        Stage {
            bot: self,
            time_shares: Priors::of(&map).time_shares(),
            terrain: Terrain::over(map, rules),
            place_odds: self.policy.primitives.place_odds(&knowledge.primitive_counts, weight),
            movement: movement(rules.game, rules.game.physics()),
            knowledge,
        }
    }

    /// As [`Stage::fields`] on its first map, which depend on the graph alone.
    pub fn fields(&self) -> Vec<StateField> {
        let map = &self.maps[0];
        let blank = World::blank(&map.name, map.rules.game);
        self.stage_with(Cow::Borrowed(map), &blank, map.rules).fields()
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.config.validate().is_ok()
            && self.policy.is_valid()
            && self.policy.takes(&self.anchor.network)
            && self.anchor.preference.is_valid()
            && self.anchor.preference.len() == PREFERENCE_FEATURES
            && self.practised_hours.is_finite()
            && !(self.teachers.is_empty()
                || self.respawn_ms.contains(&Vec::new())
                || self.maps.is_empty())
            && self.teachers.iter().all(Teacher::is_valid)
            && self.maps.iter().all(|map| map.is_valid(self.policy.primitives.len()))
    }
}

impl Stage<'_> {
    pub fn player(&self, seed: u64) -> BotPlayer<'_> {
        self.player_at(1.0, seed)
    }

    /// Above a `skill` of 1 it plays better than it learned to, and below worse.
    pub fn player_at(&self, skill: f32, seed: u64) -> BotPlayer<'_> {
        BotPlayer::new(self, crate::Level(skill), seed)
    }

    /// The potential field of each game state, the commonest first.
    pub fn fields(&self) -> Vec<StateField> {
        let goals = &self.knowledge.goals;
        let field = |(state, &time_share): (usize, &f32)| StateField {
            description: goals.states.describe(self.terrain.game(), state),
            time_share,
            potential: state_field(&self.terrain, goals, &self.bot.policy.preference, state),
        };
        let mut fields = Vec::from_iter(goals.states.shares.iter().enumerate().map(field));
        fields.sort_by(|a, b| b.time_share.total_cmp(&a.time_share));
        fields
    }

    /// Works out now what a first decision needs, so that on a server it is as quick as any other.
    pub fn warm_up(&self) {
        let sites = self.terrain.sites.iter().map(|site| site.node);
        for node in sites.chain(self.knowledge.goals.hotspots.iter().copied()) {
            self.terrain.outlook(node);
        }
    }

    pub fn graph(&self) -> &Graph {
        &self.terrain.graph
    }

    pub(crate) fn skills(&self) -> &[Skill] {
        if self.bot.uses(Layer::Motion) { &self.knowledge.skills } else { &[] }
    }
}
