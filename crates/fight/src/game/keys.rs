//! A person's controls.

use crate::{Action, PlayerState, Status};
use serde::Deserialize;

/// The keys that are down on a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Keys {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    pub jump: bool,
    pub attack: bool,
    pub block: bool,
    pub dash: bool,
}

impl Keys {
    /// The request for a frame. As in FG, attack with down is the low attack, with back the
    /// overhead and with up the invulnerable strike; a direction or up gets a fallen player up.
    pub fn request(self, player: &PlayerState) -> Option<Action> {
        let wish = match player.status {
            _ if player.finishing => self.stance(),
            Status::KnockdownHit => self.getting_up()?,
            _ if !player.grounded => self.in_the_air()?,
            _ => self.on_the_ground(player),
        };
        player.first_step(wish).filter(|_| wish != player.action)
    }

    fn getting_up(self) -> Option<Action> {
        let roll = self.sideways(Action::TechRight);
        let rise = if self.attack { Action::Dp } else { Action::TechNeutral };
        roll.or((self.up || self.jump).then_some(rise))
    }

    fn in_the_air(self) -> Option<Action> {
        let dash = self.sideways(Action::AirdashRight).filter(|_| self.dash);
        self.attack.then_some(Action::AirAttack).or(dash)
    }

    fn on_the_ground(self, player: &PlayerState) -> Action {
        let back = if player.faces_right { self.left } else { self.right };
        match self {
            Self { jump: true, .. } => {
                self.sideways(Action::JumpRight).unwrap_or(Action::JumpNeutral)
            }
            Self { attack: true, down: true, .. } => Action::LowAttack,
            Self { attack: true, up: true, .. } => Action::Dp,
            Self { attack: true, .. } if back => Action::Overhead,
            Self { attack: true, .. } => Action::Attack,
            Self { block: true, down: true, .. } => Action::CrouchBlock,
            Self { block: true, .. } => Action::StandBlock,
            Self { down: true, .. } => Action::Crouch,
            Self { dash: true, .. } => self.sideways(Action::DashRight).unwrap_or(Action::Stand),
            _ => self.sideways(Action::WalkRight).unwrap_or(Action::Stand),
        }
    }

    fn stance(self) -> Action {
        if self.down { Action::Crouch } else { Action::Stand }
    }

    /// `rightward` or its mirror image, if just one of left and right is down.
    fn sideways(self, rightward: Action) -> Option<Action> {
        (self.left != self.right).then(|| if self.right { rightward } else { rightward.mirrored() })
    }
}
