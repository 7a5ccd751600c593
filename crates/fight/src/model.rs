//! A trained fighter, and its file.

use crate::baselines::{Ghost, Ngram, Replay};
use crate::file::{FileError, Format};
use crate::filters::Habits;
use crate::graph::ActingGraph;
use crate::planner::Planner;
use crate::utility::{Formulas, Search};
use crate::{Demonstration, Fighter, Layered};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

const FORMAT: Format = Format {
    name: "fragmime-fighter",
    version: 1,
    description: "a fighter file; `fragmime fight train` makes one",
};

/// The planner is fully confident of any known transition, so unweighted it would nearly always win.
const PLANNER_WEIGHT: f32 = 0.95;

pub fn is_fighter_file(bytes: &[u8]) -> bool {
    FORMAT.matches(bytes)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learner {
    Combined,
    DeltaSearch,
    Graph,
    Utility,
    Ngram,
    Ghost,
    Replay,
}

impl Learner {
    pub const ALL: [Self; 7] = {
        use Learner::*;
        [Combined, DeltaSearch, Graph, Utility, Ngram, Ghost, Replay]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Combined => "combined",
            Self::DeltaSearch => "delta-search",
            Self::Graph => "graph",
            Self::Utility => "utility",
            Self::Ngram => "ngram",
            Self::Ghost => "ghost",
            Self::Replay => "replay",
        }
    }
}

impl fmt::Display for Learner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Learner {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|learner| learner.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("the learners are {}", Self::ALL.map(Self::name).join(", ")))
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TrainError {
    #[error("the player does nothing in these recordings, so there is nothing to learn")]
    NothingShown,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Knowledge {
    Combined { planner: Planner, graph: ActingGraph, formulas: Formulas, habits: Habits },
    DeltaSearch { planner: Planner },
    Graph { graph: ActingGraph, habits: Habits },
    Utility { formulas: Formulas, habits: Habits },
    Ngram(Ngram),
    Ghost(Ghost),
    Replay(Replay),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    /// The names of those whom it learned from.
    #[serde(deserialize_with = "crate::file::short_list")]
    pub teachers: Vec<String>,
    /// A digest of each match that it learned from.
    #[serde(default, rename = "lessons")]
    digests: Vec<u32>,
    mind: Knowledge,
}

impl Model {
    pub fn train(
        learner: Learner,
        demonstrations: &[Demonstration],
        seed: u64,
    ) -> Result<Self, TrainError> {
        Self::train_with(learner, demonstrations, Search::default(), seed)
    }

    /// `search` is the one that finds utility functions.
    pub fn train_with(
        learner: Learner,
        demonstrations: &[Demonstration],
        search: Search,
        seed: u64,
    ) -> Result<Self, TrainError> {
        Self::train_watched(learner, demonstrations, search, seed, &|_, _| {})
    }

    /// Tells `progress` of each stage as it begins, with the share of the work that lies before it.
    pub fn train_watched(
        learner: Learner,
        demonstrations: &[Demonstration],
        search: Search,
        seed: u64,
        progress: &dyn Fn(f32, &'static str),
    ) -> Result<Self, TrainError> {
        let acts =
            |shown: &Demonstration| shown.frames().any(|(view, next)| next != view.own.action);
        let shown: &[_] = &demonstrations.iter().copied().filter(acts).collect::<Vec<_>>();
        if shown.is_empty() {
            return Err(TrainError::NothingShown);
        }
        progress(0.0, "counting habits");
        let habits = Habits::learn(shown);
        let planner = || {
            progress(0.1, "cutting moves into steps to plan with");
            Planner::learn(shown)
        };
        let graph = || {
            progress(0.2, "building the acting graph");
            ActingGraph::learn(shown)
        };
        let formulas = || {
            progress(0.3, "searching for utility functions");
            Formulas::learn(shown, search, seed)
        };
        let mind = match learner {
            Learner::Combined => Knowledge::Combined {
                planner: planner(),
                graph: graph(),
                formulas: formulas(),
                habits,
            },
            Learner::DeltaSearch => Knowledge::DeltaSearch { planner: planner() },
            Learner::Graph => Knowledge::Graph { graph: graph(), habits },
            Learner::Utility => Knowledge::Utility { formulas: formulas(), habits },
            Learner::Ngram => Knowledge::Ngram(Ngram::learn(shown)),
            Learner::Ghost => Knowledge::Ghost(Ghost::learn(shown)),
            Learner::Replay => Knowledge::Replay(Replay::learn(shown)),
        };
        let teachers: BTreeSet<_> = shown.iter().map(|shown| shown.name().to_owned()).collect();
        let digests = shown.iter().map(|&shown| digest(shown)).collect();
        Ok(Self { teachers: teachers.into_iter().collect(), digests, mind })
    }

    pub fn has_learned_from(&self, shown: Demonstration) -> bool {
        self.digests.contains(&digest(shown))
    }

    pub fn learner(&self) -> Learner {
        match self.mind {
            Knowledge::Combined { .. } => Learner::Combined,
            Knowledge::DeltaSearch { .. } => Learner::DeltaSearch,
            Knowledge::Graph { .. } => Learner::Graph,
            Knowledge::Utility { .. } => Learner::Utility,
            Knowledge::Ngram(_) => Learner::Ngram,
            Knowledge::Ghost(_) => Learner::Ghost,
            Knowledge::Replay(_) => Learner::Replay,
        }
    }

    fn planner(&self) -> Option<&Planner> {
        match &self.mind {
            Knowledge::Combined { planner, .. } | Knowledge::DeltaSearch { planner } => {
                Some(planner)
            }
            _ => None,
        }
    }

    fn graph(&self) -> Option<&ActingGraph> {
        match &self.mind {
            Knowledge::Combined { graph, .. } | Knowledge::Graph { graph, .. } => Some(graph),
            _ => None,
        }
    }

    pub fn formulas(&self) -> Option<&Formulas> {
        match &self.mind {
            Knowledge::Combined { formulas, .. } | Knowledge::Utility { formulas, .. } => {
                Some(formulas)
            }
            _ => None,
        }
    }

    fn habits(&self) -> Option<&Habits> {
        match &self.mind {
            Knowledge::Combined { habits, .. }
            | Knowledge::Graph { habits, .. }
            | Knowledge::Utility { habits, .. } => Some(habits),
            _ => None,
        }
    }

    /// A fighter for one match. What it learns in play is forgotten with it.
    pub fn fighter(&self, seed: u64) -> Box<dyn Fighter> {
        let fighter = Layered::new(seed);
        let fighter = match &self.mind {
            // The planner comes last, so that it need not search while another has the say.
            Knowledge::Combined { planner, graph, formulas, .. } => fighter
                .layer(graph.layer())
                .layer(formulas.layer())
                .weighted_layer(planner.layer(), PLANNER_WEIGHT),
            Knowledge::DeltaSearch { planner } => fighter.layer(planner.layer()),
            Knowledge::Graph { graph, .. } => fighter.layer(graph.layer()),
            Knowledge::Utility { formulas, .. } => fighter.layer(formulas.layer()),
            Knowledge::Ngram(ngram) => fighter.layer(ngram.layer()),
            Knowledge::Ghost(ghost) => fighter.layer(ghost.layer()),
            Knowledge::Replay(replay) => fighter.layer(replay.layer(seed)),
        };
        Box::new(match self.habits() {
            Some(habits) => fighter.filter(habits.long_idle()).filter(habits.needless_repeats()),
            None => fighter,
        })
    }

    /// What it has learned. If it has formulas, the text is a formula file, with the rest as comments.
    pub fn explanation(&self) -> String {
        let parts: &[&dyn fmt::Display] = match &self.mind {
            Knowledge::Combined { planner, graph, habits, .. } => &[planner, graph, habits],
            Knowledge::DeltaSearch { planner } => &[planner],
            Knowledge::Graph { graph, habits } => &[graph, habits],
            Knowledge::Utility { habits, .. } => &[habits],
            Knowledge::Ngram(ngram) => &[ngram],
            Knowledge::Ghost(ghost) => &[ghost],
            Knowledge::Replay(replay) => &[replay],
        };
        let texts = parts.iter().map(|part| part.to_string().trim_end().to_owned() + "\n");
        let text = texts.collect::<Vec<_>>().join("\n");
        let Some(formulas) = self.formulas() else { return text };
        let comments = text.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n");
        format!("{}\n\n{}", formulas.to_string().trim_end(), comments.collect::<String>())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.write(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        FORMAT.read(bytes, Self::is_valid)
    }

    fn is_valid(&self) -> bool {
        self.planner().is_none_or(Planner::is_valid)
            && self.graph().is_none_or(ActingGraph::is_valid)
            && self.formulas().is_none_or(Formulas::is_valid)
            && self.habits().is_none_or(Habits::is_valid)
            && !matches!(&self.mind, Knowledge::Ghost(ghost) if !ghost.is_valid())
            && !matches!(&self.mind, Knowledge::Replay(replay) if !replay.is_valid())
    }
}

/// Of the player's actions, so that renaming or repacking a file does not change it.
fn digest(shown: Demonstration) -> u32 {
    let mut digest = flate2::Crc::new();
    for event in shown.events() {
        digest.update(&[event.action.index() as u8]);
        digest.update(&event.start.to_le_bytes());
    }
    digest.sum()
}

/// A fighter that plays by formulas which a designer wrote, or which a table taught.
impl From<Formulas> for Model {
    fn from(formulas: Formulas) -> Self {
        Self {
            teachers: Vec::new(),
            digests: Vec::new(),
            mind: Knowledge::Utility { formulas, habits: Habits::default() },
        }
    }
}
