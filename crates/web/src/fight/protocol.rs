//! What the page and the session say to each other. `pages/fight/protocol.js` has the same shapes.

use fragmime_fight::game::{Attack, FRAMES_A_SECOND, Keys, Rect, STAGE_HALF_WIDTH};
use fragmime_fight::{Action, Insight, Learner, PlayerState, Side};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Opponents and rounds go by their places in the [`Lobby`], so nothing here names a file.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Start(Terms),
    Keys {
        side: Side,
        keys: Keys,
    },
    Choose(Choices),
    Pause,
    Resume,
    /// Ends the round early.
    Stop,
    Train {
        rounds: Vec<usize>,
        player: String,
        learner: String,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    /// `None` is a second person.
    pub opponent: Option<usize>,
    /// Of the people. A fighter has its own.
    pub names: [String; 2],
    pub seconds: f64,
    pub knockout: bool,
}

/// What is filled in on the page. The session keeps it for the next page.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choices {
    pub terms: Terms,
    pub learner: String,
    pub teacher: String,
    /// The rounds that a copy is not to learn from.
    pub unticked: Vec<usize>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Report {
    Welcome {
        rules: Rules,
        choices: Choices,
        start: [PlayerState; 2],
    },
    Lobby(Lobby),
    Started {
        names: [String; 2],
    },
    Frame(Frame),
    /// `round` is `None` if it was left before anybody moved, and so was not kept.
    Ended {
        round: Option<usize>,
        ending: Ending,
    },
    Training {
        share: f32,
        stage: &'static str,
    },
    Trained {
        opponent: usize,
        file: Saving,
    },
    NotTrained {
        reason: String,
    },
    /// Another page has taken over.
    Replaced,
}

#[derive(Debug, Serialize)]
pub struct Rules {
    frames_a_second: u32,
    stage_half_width: f32,
    full_health: f32,
    learners: [&'static str; Learner::ALL.len()],
    /// The first frame on which each attack can connect, and the first on which it no longer can.
    attacks: BTreeMap<Action, [u32; 2]>,
}

impl Default for Rules {
    fn default() -> Self {
        let active =
            |action| Attack::of(action).map(|it| (action, [it.active.start, it.active.end]));
        Self {
            frames_a_second: FRAMES_A_SECOND,
            stage_half_width: STAGE_HALF_WIDTH,
            full_health: PlayerState::FULL_HEALTH,
            learners: Learner::ALL.map(Learner::name),
            attacks: Action::ALL.into_iter().filter_map(active).collect(),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Lobby {
    pub opponents: Vec<OpponentSummary>,
    pub rounds: Vec<RoundSummary>,
}

#[derive(Debug, Serialize)]
pub struct OpponentSummary {
    pub name: String,
    /// `None` for a scripted fighter.
    pub learner: Option<&'static str>,
    pub teachers: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RoundSummary {
    pub names: [String; 2],
    /// Whether a person played each side.
    pub people: [bool; 2],
    /// `None` for a round of an earlier run.
    pub ending: Option<Ending>,
    pub health: [f32; 2],
    pub hits: [usize; 2],
    pub moves: [usize; 2],
    pub seconds: f64,
    pub file: Saving,
}

/// What came of writing a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Saving {
    Saved(String),
    Failed(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Time,
    Knockout,
    Stopped,
    /// Its page was closed.
    Abandoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Ready,
    Fighting,
    Paused,
    /// The round is decided, and whoever is in the air comes down.
    Over,
}

#[derive(Debug, Serialize)]
pub struct Frame {
    pub phase: Phase,
    pub frames_left: u32,
    pub players: [Figure; 2],
    /// The opponent's.
    pub insight: Insight,
}

#[derive(Debug, Serialize)]
pub struct Figure {
    #[serde(flatten)]
    pub state: PlayerState,
    pub hit_box: Option<Rect>,
    pub hurt_box: Option<Rect>,
}
