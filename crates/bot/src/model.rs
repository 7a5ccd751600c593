//! A trained bot, and the same made ready for one map.

use crate::config::{Config, Layer};
use crate::motion::{Motion, Snippets};
use crate::player::BotPlayer;
use crate::reaction::{Prowess, Reaction};
use crate::strategy::Strategy;
use crate::tactics::Tactics;
use crate::terrain::Terrain;
use fragmime_arena::{Movement, movement};
use fragmime_core::Rules;
use fragmime_nav::{Graph, StateField, fit_to_map};
use fragmime_world::{Hull, World};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// Of a bot's nodes, at least this share must be open space on a map for it to be the same map.
const FITTING_NODES: f32 = 0.9;
/// Three times what is ever learned. What is seen from where takes memory by the square of this.
const MOST_NODES: usize = 12_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bot {
    pub(crate) map: String,
    pub(crate) rules: Rules,
    /// The one person whose style this is, if it is.
    pub(crate) person: Option<String>,
    pub(crate) sources: Vec<Source>,
    pub(crate) config: Config,
    pub(crate) without: Vec<Layer>,
    pub(crate) graph: Graph,
    pub(crate) strategy: Strategy,
    pub(crate) tactics: Tactics,
    pub(crate) reaction: Reaction,
    pub(crate) motion: Motion,
    /// Whether it learned from a sketch of its map.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) lacked_map: bool,
    /// Such a bot's graph once it has met the map.
    #[serde(skip)]
    pub(crate) fitted: OnceLock<Graph>,
}

/// A demo that a bot learned from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    /// The same for the same play, whatever the file is called and however it is packed.
    pub fingerprint: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("it learned the map \"{learned}\", and its waypoints do not fit \"{given}\"")]
pub struct WrongMap {
    pub learned: String,
    pub given: String,
}

/// A bot on a map. Any number of players can share it.
pub struct Stage<'a> {
    pub(crate) bot: &'a Bot,
    pub(crate) terrain: Terrain<'a>,
    pub(crate) snippets: Snippets,
    pub(crate) movement: Box<dyn Movement>,
}

impl Bot {
    pub fn map(&self) -> &str {
        &self.map
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn person(&self) -> Option<&str> {
        self.person.as_deref()
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The same bot with these layers switched off. Training without tactics differs: it also relearns the aim.
    pub fn without(mut self, layers: &[Layer]) -> Self {
        self.without.extend(layers);
        self
    }

    pub(crate) fn uses(&self, layer: Layer) -> bool {
        !self.without.contains(&layer)
    }

    /// `rules` are those of the match to be played, which may differ from the demos'.
    pub fn stage<'a>(&'a self, world: &'a World, rules: Rules) -> Result<Stage<'a>, WrongMap> {
        if !self.fits(world, rules) {
            return Err(WrongMap { learned: self.map.clone(), given: world.name().to_owned() });
        }
        let fit = || fit_to_map(&self.graph, world, self.config.waypoints.spacing);
        let graph = if self.lacked_map { self.fitted.get_or_init(fit) } else { &self.graph };
        let terrain = Terrain::new(world, graph, &self.motion.skills, rules);
        let snippets = Snippets::new(&self.motion.tape, self.graph.nodes.len());
        Ok(Stage {
            bot: self,
            terrain,
            snippets,
            movement: movement(rules.game, rules.game.physics()),
        })
    }

    /// A bot that lacked its map knows only the items that it saw, so those must be on the map and not the reverse.
    fn fits(&self, world: &World, rules: Rules) -> bool {
        let nodes = &self.graph.nodes;
        let open = nodes
            .iter()
            .filter(|node| !world.is_solid(Hull::Crouched, node.origin + fragmime_core::Vec3::Z));
        let terrain = Terrain::new(world, &self.graph, &self.motion.skills, rules);
        let items = &world.layout().items;
        let known = items.iter().filter(|spot| terrain.site_at(spot.kind, spot.origin).is_some());
        let expected = if self.lacked_map { terrain.sites.len() } else { items.len() };
        open.count() as f32 >= FITTING_NODES * nodes.len() as f32 && known.count() * 2 >= expected
    }

    /// As [`Stage::fields`], which depend on the graph alone.
    pub fn fields(&self) -> Vec<StateField> {
        let blank = World::blank(&self.map, self.rules.game);
        self.fields_on(&Terrain::new(&blank, &self.graph, &self.motion.skills, self.rules))
    }

    fn fields_on(&self, terrain: &Terrain) -> Vec<StateField> {
        let strategy = &self.strategy;
        let field = |(state, &time_share): (usize, &f32)| StateField {
            description: strategy.states.describe(terrain.game(), state),
            time_share,
            potential: strategy.field(state, terrain),
        };
        let mut fields: Vec<_> = strategy.states.shares.iter().enumerate().map(field).collect();
        fields.sort_by(|a, b| b.time_share.total_cmp(&a.time_share));
        fields
    }

    pub(crate) fn is_sound(&self) -> bool {
        let (game, nodes) = (self.rules.game, self.graph.nodes.len());
        self.config.check().is_ok()
            && nodes <= MOST_NODES
            && self.graph.is_sound(game)
            && self.strategy.states.len() <= self.config.strategy.states
            && self.strategy.goals.haunts <= self.config.strategy.haunts
            && self.strategy.is_sound(game, &self.graph)
            && self.tactics.is_sound(nodes)
            && self.reaction.is_sound(game)
            && self.motion.is_sound(self.rules, nodes)
    }
}

impl Stage<'_> {
    pub fn player(&self, seed: u64) -> BotPlayer<'_> {
        self.player_at(1.0, seed)
    }

    /// Above a `skill` of 1 it fights better than its teachers, and below worse.
    pub fn player_at(&self, skill: f32, seed: u64) -> BotPlayer<'_> {
        BotPlayer::new(self, Prowess::new(skill), seed)
    }

    /// The potential field of each game state, the commonest first.
    pub fn fields(&self) -> Vec<StateField> {
        self.bot.fields_on(&self.terrain)
    }

    /// The bot's own, unless it learned without the map, which has now corrected it.
    pub fn graph(&self) -> &Graph {
        self.terrain.graph
    }
}
