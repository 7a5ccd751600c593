//! The names under which formulas and tables know actions. Forward is towards the opponent.

use crate::Action;

/// In the order of `Action::ALL`, for a fighter whose opponent is on the right.
#[rustfmt::skip]
const NAMES: [&str; Action::COUNT] = [
    "stand", "crouch", "move_backward", "move_forward", "jump", "jump_backward", "jump_forward",
    "attack", "overhead", "low_attack", "air_attack", "block", "low_block", "dash_backward",
    "dash_forward", "air_dash_backward", "air_dash_forward", "dp", "get_up", "roll_backward",
    "roll_forward",
];
const CARRY_ON: &str = "carry_on";
const ALIASES: [(&str, Action); 9] = [
    ("punch", Action::Attack),
    ("kick", Action::LowAttack),
    ("idle", Action::Stand),
    ("guard", Action::StandBlock),
    ("dash", Action::DashRight),
    ("forward", Action::WalkRight),
    ("backward", Action::WalkLeft),
    ("walk_forward", Action::WalkRight),
    ("walk_backward", Action::WalkLeft),
];

/// With right meaning forward.
pub fn action_name(action: Action) -> &'static str {
    NAMES[action.index()]
}

/// What a formula is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Move {
    /// Going on with whatever action is under way.
    CarryOn,
    /// With right meaning forward.
    Begin(Action),
}

impl Move {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::CarryOn].into_iter().chain(Action::ALL.map(Self::Begin))
    }

    /// `name` is in lower case, with underscores.
    pub fn named(name: &str) -> Option<Self> {
        let alias = || ALIASES.iter().find(|it| it.0 == name).map(|it| Self::Begin(it.1));
        Self::all().find(|it| it.name() == name).or_else(alias)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::CarryOn => CARRY_ON,
            Self::Begin(action) => action_name(action),
        }
    }

    pub fn names() -> Vec<&'static str> {
        Self::all().map(Self::name).collect()
    }
}
