//! The JSON format of docs/waypoints.md. It is kept apart from the graph's own types, so that those can change.

use fragmime_nav::EdgeKind;
use serde::{Deserialize, Serialize};

pub(super) const FORMAT: &str = "fragmime-waypoints";
pub(super) const VERSION: u32 = 1;

type Point = [f32; 3];

/// What every version starts with.
#[derive(Deserialize)]
pub(super) struct Header {
    pub format: Option<String>,
    pub version: Option<u32>,
}

#[derive(Deserialize)]
pub(super) struct File {
    pub game: Game,
    pub map: String,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    #[serde(default)]
    pub states: Vec<State>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Game {
    QuakeWorld,
    Quake2,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Node {
    pub id: u32,
    pub origin: Point,
    #[serde(default)]
    pub role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<Item>,
    #[serde(default)]
    pub time_share: f32,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Role {
    #[default]
    Place,
    Item,
    Spawn,
    Exit,
    Lift,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Item {
    pub name: String,
    /// Tells a large box of ammunition from a small one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<u16>,
    pub origin: Point,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Edge {
    pub from: u32,
    pub to: u32,
    pub kind: Kind,
    #[serde(default)]
    pub traffic: f32,
    pub via: Option<Point>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub explored: bool,
    #[serde(skip_deserializing)]
    pub length: f32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Walk,
    Swim,
    Jump,
    Drop,
    Teleport,
    Push,
    Lift,
    Door,
    LongJump,
    RocketJump,
    Ladder,
    Crouch,
}

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    pub description: String,
    pub time_share: f32,
    /// Indexed by node id.
    pub potential: Vec<f32>,
}

/// Converts both ways between two enums with the same variants; a missing one does not compile.
macro_rules! mirror {
    ($here:ty, $there:ty: $($variant:ident),+) => {
        mirror!(@from $here, $there: $($variant),+);
        mirror!(@from $there, $here: $($variant),+);
    };
    (@from $from:ty, $to:ty: $($variant:ident),+) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                match value {
                    $(<$from>::$variant => Self::$variant),+
                }
            }
        }
    };
}

mirror!(Game, fragmime_core::Game: QuakeWorld, Quake2);
mirror!(Kind, EdgeKind: Walk, Swim, Jump, Drop, Teleport, Push, Lift, Door, LongJump, RocketJump, Ladder, Crouch);
