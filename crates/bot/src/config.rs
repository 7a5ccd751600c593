//! The sizes and rates that a researcher may change.

use serde::{Deserialize, Serialize};
use std::fmt::Display;
use std::ops::RangeInclusive;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub waypoints: WaypointConfig,
    pub strategy: StrategyConfig,
    pub tactics: TacticsConfig,
    pub reaction: ReactionConfig,
    pub motion: MotionConfig,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WaypointConfig {
    /// Nodes of the neural gas; 0 for one in each `spacing`-sized cube that people visited.
    pub nodes: usize,
    pub spacing: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StrategyConfig {
    pub states: usize,
    pub haunts: usize,
    pub pheromone: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TacticsConfig {
    pub experts: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReactionConfig {
    pub delay_ms: u32,
    pub som_columns: usize,
    pub som_rows: usize,
    pub hidden: Vec<usize>,
    pub epochs: usize,
    pub learning_rate: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MotionConfig {
    pub primitives: usize,
    pub components: usize,
    pub candidates: usize,
    pub horizon_ticks: usize,
    pub replan_ticks: usize,
}

impl Default for WaypointConfig {
    fn default() -> Self {
        Self { nodes: 0, spacing: 80.0 }
    }
}

impl Default for StrategyConfig {
    fn default() -> Self {
        Self { states: 8, haunts: 48, pheromone: 1.0 }
    }
}

impl Default for TacticsConfig {
    fn default() -> Self {
        Self { experts: 4 }
    }
}

impl Default for ReactionConfig {
    fn default() -> Self {
        Self {
            delay_ms: 150,
            som_columns: 3,
            som_rows: 2,
            hidden: vec![48, 48],
            epochs: 12,
            learning_rate: 0.003,
        }
    }
}

impl Default for MotionConfig {
    fn default() -> Self {
        Self { primitives: 800, components: 10, candidates: 16, horizon_ticks: 48, replan_ticks: 8 }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("{0}")]
    Syntax(#[from] toml::de::Error),
    #[error("{key} is {value}, but must be from {least} to {most}")]
    OutOfRange { key: &'static str, value: String, least: String, most: String },
}

fn within<T: PartialOrd + Display>(
    key: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), ConfigError> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = (range.start().to_string(), range.end().to_string());
    Err(ConfigError::OutOfRange { key, value: value.to_string(), least, most })
}

impl Config {
    pub fn from_toml(text: &str) -> Result<Self, ConfigError> {
        let config: Self = toml::from_str(text)?;
        config.check()?;
        Ok(config)
    }

    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        let Self { waypoints, strategy, tactics, reaction, motion } = self;
        within("waypoints.nodes", waypoints.nodes, 0..=4000)?;
        within("waypoints.spacing", waypoints.spacing, 32.0..=256.0)?;
        within("strategy.states", strategy.states, 1..=32)?;
        within("strategy.haunts", strategy.haunts, 1..=200)?;
        within("strategy.pheromone", strategy.pheromone, 0.0..=10.0)?;
        within("tactics.experts", tactics.experts, 1..=16)?;
        within("reaction.delay_ms", reaction.delay_ms, 0..=1000)?;
        within("reaction.som_columns", reaction.som_columns, 1..=12)?;
        within("reaction.som_rows", reaction.som_rows, 1..=12)?;
        within("the length of reaction.hidden", reaction.hidden.len(), 1..=4)?;
        reaction
            .hidden
            .iter()
            .try_for_each(|&width| within("a width in reaction.hidden", width, 2..=512))?;
        within("reaction.epochs", reaction.epochs, 1..=500)?;
        within("reaction.learning_rate", reaction.learning_rate, 0.00001..=0.1)?;
        within("motion.primitives", motion.primitives, 2..=800)?;
        within("motion.components", motion.components, 2..=18)?;
        within("motion.candidates", motion.candidates, 4..=256)?;
        within("motion.horizon_ticks", motion.horizon_ticks, 24..=154)?;
        within("motion.replan_ticks", motion.replan_ticks, 1..=16)
    }
}

/// A part of the bot that can be left out, to see what it contributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    Strategy,
    Tactics,
    Reaction,
    Motion,
}

impl Layer {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Strategy => "strategy",
            Self::Tactics => "tactics",
            Self::Reaction => "reaction",
            Self::Motion => "motion",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_changes_only_what_it_names() {
        let config = Config::from_toml("[motion]\nprimitives = 200\n").unwrap();
        assert_eq!(config.motion, MotionConfig { primitives: 200, ..Default::default() });
        assert_eq!(config.reaction, ReactionConfig::default());
    }

    #[test]
    fn mistakes_are_named() {
        let message = |text| Config::from_toml(text).unwrap_err().to_string();
        assert!(message("[motion]\nprimitves = 200").contains("primitves"));
        assert_eq!(
            message("[strategy]\nstates = 0"),
            "strategy.states is 0, but must be from 1 to 32"
        );
        assert!(message("[waypoints]\nspacing = nan").contains("waypoints.spacing"));
    }
}
