//! The sizes, rates and rewards that a researcher may change. docs/configuration.md explains each.

use serde::{Deserialize, Serialize};
use std::fmt::Display;
use std::ops::RangeInclusive;

pub(crate) const MAX_STATES: usize = 32;
pub(crate) const MAX_HOTSPOTS: usize = 200;

/// Keys that the first release had, for the parts that are gone.
const RETIRED: [(&str, &str); 4] = [
    ("tactics", "experts"),
    ("motion", "candidates"),
    ("motion", "horizon_ticks"),
    ("motion", "replan_ticks"),
];

/// Declares a section: each key with its default and, if it is a number, its range.
macro_rules! section {
    ($name:ident $section:literal { $($(#[$meta:meta])* $key:ident: $type:ty = $default:expr $(, in $range:expr)?;)* }) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$meta])* pub $key: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl $name {
            fn validate(&self) -> Result<(), ConfigError> {
                $($(within(concat!($section, ".", stringify!($key)), self.$key, $range)?;)?)*
                Ok(())
            }
        }
    };
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub waypoints: WaypointConfig,
    pub strategy: StrategyConfig,
    pub reaction: ReactionConfig,
    pub motion: MotionConfig,
    pub practice: PracticeConfig,
    pub rewards: RewardConfig,
    pub person: PersonConfig,
    pub veteran: VeteranConfig,
}

section! {
    WaypointConfig "waypoints" {
        spacing: f32 = 80.0, in 32.0..=256.0;
        /// With 0, one for each `spacing`-sized cube that people visited.
        nodes: usize = 0, in 0..=4000;
    }
}

section! {
    StrategyConfig "strategy" {
        states: usize = 8, in 1..=MAX_STATES;
        /// The most hotspots.
        haunts: usize = 48, in 1..=MAX_HOTSPOTS;
        pheromone: f32 = 1.0, in 0.0..=10.0;
    }
}

section! {
    ReactionConfig "reaction" {
        delay_ms: u32 = 150, in 0..=1000;
        som_columns: usize = 3, in 1..=12;
        som_rows: usize = 2, in 1..=12;
        hidden: Vec<usize> = vec![192, 128];
        epochs: usize = 12, in 1..=500;
        learning_rate: f32 = 0.003, in 0.00001..=0.1;
        history_noise: f32 = 0.6, in 0.0..=3.0;
    }
}

section! {
    MotionConfig "motion" {
        primitives: usize = 32, in 2..=800;
        components: usize = 3, in 2..=18;
        sequence_weight: f32 = 0.5, in 0.0..=1.0;
        place_weight: f32 = 0.5, in 0.0..=1.0;
    }
}

section! {
    PracticeConfig "practice" {
        /// Of play, summed over the players, in `train`.
        hours: f32 = 44.0, in 0.0..=100_000.0;
        learning_rate: f32 = 0.0004, in 0.0..=0.01;
        epochs: usize = 2, in 1..=16;
        clip: f32 = 0.2, in 0.01..=1.0;
        discount: f32 = 0.98, in 0.0..=0.9999;
        lambda: f32 = 0.75, in 0.0..=1.0;
        kl_weight: f32 = 0.003, in 0.0..=10.0;
        gun_kl_weight: f32 = 0.02, in 0.0..=10.0;
        hold: f32 = 0.25, in 0.0..=1.0;
        habit_weight: f32 = 1.0, in 0.0..=10.0;
        max_fire_ratio: f32 = 2.5, in 1.0..=100.0;
        min_accuracy: f32 = 0.2, in 0.0..=1.0;
        max_accuracy: f32 = 0.38, in 0.0..=1.0;
        marksmen: usize = 2, in 0..=11;
        team_share: f32 = 0.125, in 0.0..=1.0;
        goal_learning_rate: f32 = 0.25, in 0.0..=1.0;
        goal_discount: f32 = 0.997, in 0.0..=0.9999;
        goal_lambda: f32 = 0.99, in 0.0..=1.0;
        goal_decay: f32 = 0.01, in 0.0..=1.0;
    }
}

section! {
    RewardConfig "rewards" {
        damage_dealt: f32 = 1.0, in -100.0..=100.0;
        damage_taken: f32 = -0.5, in -100.0..=100.0;
        kill: f32 = 1.0, in -100.0..=100.0;
        death: f32 = -1.0, in -100.0..=100.0;
        suicide: f32 = -1.0, in -100.0..=100.0;
        item: f32 = 0.3, in -100.0..=100.0;
        control: f32 = 1.5, in -100.0..=100.0;
        progress: f32 = 0.02, in -100.0..=100.0;
        staying: f32 = 0.012, in -100.0..=100.0;
        arrival: f32 = 0.05, in -100.0..=100.0;
        setback: f32 = -0.1, in -100.0..=100.0;
        veto: f32 = -0.03, in -100.0..=100.0;
        crosshair: f32 = 0.03, in -100.0..=100.0;
        idling: f32 = -0.001, in -100.0..=100.0;
        crowding: f32 = -0.01, in -100.0..=100.0;
        teammates: f32 = 1.0, in -100.0..=100.0;
        rhythm: f32 = 0.003, in -100.0..=100.0;
        likeness: f32 = 0.003, in -100.0..=100.0;
    }
}

section! {
    PersonConfig "person" {
        kl_weight: f32 = 0.016, in 0.0..=10.0;
        gun_kl_weight: f32 = 0.4, in 0.0..=10.0;
        max_fire_ratio: f32 = 1.05, in 1.0..=100.0;
        goal_decay: f32 = 0.04, in 0.0..=1.0;
        rhythm: f32 = 0.08, in -100.0..=100.0;
        likeness: f32 = 0.06, in -100.0..=100.0;
    }
}

section! {
    VeteranConfig "veteran" {
        marksmen: usize = 8, in 0..=11;
        goal_learning_rate: f32 = 0.7, in 0.0..=1.0;
        goal_discount: f32 = 0.998, in 0.0..=0.9999;
        goal_lambda: f32 = 0.98, in 0.0..=1.0;
        control: f32 = 0.1, in -100.0..=100.0;
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("{0}")]
    Syntax(#[from] toml::de::Error),
    #[error("{key} is {value}, but must be from {least} to {most}")]
    OutOfRange { key: &'static str, value: String, least: String, most: String },
    #[error(
        "{0}.{1} has no meaning any more, as one learned policy has replaced the part that it sized"
    )]
    Retired(&'static str, &'static str),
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
        let table: toml::Table = toml::from_str(text)?;
        let is_named = |(section, key): &(&str, &str)| {
            table.get(*section).and_then(|it| it.get(key)).is_some()
        };
        if let Some((section, key)) = RETIRED.into_iter().find(is_named) {
            return Err(ConfigError::Retired(section, key));
        }
        let config: Self = toml::from_str(text)?;
        config.validate()?;
        Ok(config)
    }

    pub fn validate(&self) -> Result<(), ConfigError> {
        let hidden = &self.reaction.hidden;
        within("the length of reaction.hidden", hidden.len(), 1..=4)?;
        hidden
            .iter()
            .try_for_each(|&width| within("a width in reaction.hidden", width, 2..=512))?;
        self.waypoints.validate()?;
        self.strategy.validate()?;
        self.reaction.validate()?;
        self.motion.validate()?;
        self.practice.validate()?;
        self.rewards.validate()?;
        self.person.validate()?;
        self.veteran.validate()
    }

    /// As it holds for a copy of one person, which is kept much nearer to its teacher.
    pub fn of_person(&self) -> Self {
        let PersonConfig { kl_weight, gun_kl_weight, max_fire_ratio, goal_decay, rhythm, likeness } =
            self.person;
        Self {
            practice: PracticeConfig {
                kl_weight,
                gun_kl_weight,
                max_fire_ratio,
                goal_decay,
                ..self.practice
            },
            rewards: RewardConfig { rhythm, likeness, ..self.rewards },
            ..self.clone()
        }
    }

    /// As it holds for `practice`. Held and led as `train` does it, a bot soon stops getting stronger.
    pub fn of_veteran(&self) -> Self {
        let VeteranConfig { marksmen, goal_learning_rate, goal_discount, goal_lambda, control } =
            self.veteran;
        let mut loose = Self {
            practice: PracticeConfig {
                marksmen,
                goal_learning_rate,
                goal_discount,
                goal_lambda,
                ..self.practice
            },
            rewards: RewardConfig { control, ..self.rewards },
            ..self.clone()
        };
        let Self { practice, rewards, person, .. } = &mut loose;
        let of_many = [
            &mut practice.kl_weight,
            &mut practice.gun_kl_weight,
            &mut practice.goal_decay,
            &mut rewards.rhythm,
            &mut rewards.likeness,
        ];
        let PersonConfig { kl_weight, gun_kl_weight, goal_decay, rhythm, likeness, .. } = person;
        let of_one = [kl_weight, gun_kl_weight, goal_decay, rhythm, likeness];
        of_many.into_iter().chain(of_one).for_each(|weight| *weight *= self.practice.hold);
        loose
    }

    /// Whether a policy that was made with `other` has the shape that this asks for.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        let shape = |Self { reaction, motion, .. }: &Self| {
            let sizes =
                [reaction.som_columns, reaction.som_rows, motion.primitives, motion.components];
            (reaction.hidden.clone(), sizes, motion.sequence_weight)
        };
        shape(self) == shape(other)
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
    Team,
}

impl Layer {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Strategy => "strategy",
            Self::Tactics => "tactics",
            Self::Reaction => "reaction",
            Self::Motion => "motion",
            Self::Team => "team",
        }
    }
}
