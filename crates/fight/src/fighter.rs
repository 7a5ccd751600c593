//! Whatever plays one side of a match.

use crate::{Action, Model, View, scripted};
use serde::Serialize;
use std::fmt;
use std::sync::Arc;

pub trait Fighter: Send {
    /// Called once a frame, after the countdown. `None` carries on, and so does an action that
    /// the game does not allow now.
    fn act(&mut self, view: &View) -> Option<Action>;

    /// What lay behind the last choice.
    fn insight(&self) -> Insight {
        Insight::default()
    }
}

/// What a fighter is made from, anew for each match.
#[derive(Clone, Debug)]
pub enum Mind {
    /// One of the `scripted::NAMES`.
    Scripted(&'static str),
    Learned(Model),
    External(External),
}

/// Makes a user's own fighter from a seed.
#[derive(Clone)]
pub struct External(pub Arc<dyn Fn(u64) -> Box<dyn Fighter> + Send + Sync>);

impl fmt::Debug for External {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad("External")
    }
}

impl Mind {
    pub fn fighter(&self, seed: u64) -> Box<dyn Fighter> {
        match self {
            Self::Scripted(name) => scripted::named(name, seed).expect("the name was checked"),
            Self::Learned(model) => model.fighter(seed),
            Self::External(External(make)) => make(seed),
        }
    }

    /// How late it sees its opponent if learned fighters are `frames` late.
    pub fn delay(&self, frames: u32) -> u32 {
        if matches!(self, Self::Scripted(_)) { 0 } else { frames }
    }
}

/// What a fighter has in mind, for showing.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Insight {
    pub bids: Vec<BidTrace>,
    /// The planner's remaining steps, each with its length in frames.
    pub plan: Vec<(Action, u32)>,
    /// What the plan is for.
    pub goal: Option<String>,
    /// Each utility function's name and score.
    pub scores: Vec<(String, f32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BidTrace {
    pub layer: &'static str,
    pub action: Action,
    pub confidence: f32,
    pub reason: &'static str,
    /// "won", "outbid" or "vetoed by …".
    pub verdict: String,
}
