//! What a player can do.

use serde::{Deserialize, Serialize};
use std::fmt;

/// FG's 21 actions, in the order of the numbers in its logs. Left and right are the screen's.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Action {
    #[default]
    Stand,
    Crouch,
    WalkLeft,
    WalkRight,
    JumpNeutral,
    JumpLeft,
    JumpRight,
    Attack,
    Overhead,
    LowAttack,
    AirAttack,
    StandBlock,
    CrouchBlock,
    DashLeft,
    DashRight,
    AirdashLeft,
    AirdashRight,
    /// The rising strike that starts invulnerable.
    #[serde(rename = "DP")]
    Dp,
    TechNeutral,
    TechLeft,
    TechRight,
}

use Action::*;

const LEFT_AND_RIGHT: [(Action, Action); 5] = [
    (WalkLeft, WalkRight),
    (JumpLeft, JumpRight),
    (DashLeft, DashRight),
    (AirdashLeft, AirdashRight),
    (TechLeft, TechRight),
];

impl Action {
    pub const COUNT: usize = 21;
    #[rustfmt::skip]
    pub const ALL: [Self; Self::COUNT] = [
        Stand, Crouch, WalkLeft, WalkRight, JumpNeutral, JumpLeft, JumpRight, Attack, Overhead,
        LowAttack, AirAttack, StandBlock, CrouchBlock, DashLeft, DashRight, AirdashLeft,
        AirdashRight, Dp, TechNeutral, TechLeft, TechRight,
    ];

    pub fn index(self) -> usize {
        self as usize
    }

    /// Reads a name in any letter case, with or without spaces, hyphens and underscores.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.replace([' ', '-', '_'], "");
        Self::ALL.into_iter().find(|action| action.to_string().eq_ignore_ascii_case(&name))
    }

    /// Whether it goes on until another is chosen. All others run their course and then end.
    pub fn is_held(self) -> bool {
        matches!(self, Stand | Crouch | WalkLeft | WalkRight | StandBlock | CrouchBlock)
    }

    pub fn is_attack(self) -> bool {
        matches!(self, Attack | Overhead | LowAttack | AirAttack | Dp)
    }

    pub fn is_block(self) -> bool {
        matches!(self, StandBlock | CrouchBlock)
    }

    pub fn is_jump(self) -> bool {
        matches!(self, JumpNeutral | JumpLeft | JumpRight)
    }

    pub fn is_tech(self) -> bool {
        matches!(self, TechNeutral | TechLeft | TechRight)
    }

    pub fn is_crouched(self) -> bool {
        matches!(self, Crouch | CrouchBlock | LowAttack)
    }

    /// -1 for an action to the left, 1 for one to the right, otherwise 0.
    pub fn direction(self) -> f32 {
        match LEFT_AND_RIGHT.iter().find(|&&(left, right)| self == left || self == right) {
            Some(&(left, _)) if self == left => -1.0,
            Some(_) => 1.0,
            None => 0.0,
        }
    }

    /// The same action with left and right exchanged.
    pub fn mirrored(self) -> Self {
        let pair = LEFT_AND_RIGHT.iter().find(|&&(left, right)| self == left || self == right);
        pair.map_or(self, |&(left, right)| if self == left { right } else { left })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Dp { f.pad("DP") } else { f.pad(&format!("{self:?}")) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_has_its_number_its_name_and_its_mirror_image() {
        for (index, action) in Action::ALL.into_iter().enumerate() {
            assert_eq!(action.index(), index);
            assert_eq!(Action::named(&action.to_string()), Some(action));
            assert_eq!(action.mirrored().direction(), -action.direction());
            assert_eq!(action.mirrored().mirrored(), action);
        }
        assert_eq!(Action::named("low attack"), Some(LowAttack));
        assert_eq!(Action::named("fireball"), None);
    }
}
