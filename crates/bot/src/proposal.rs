//! What the layers bid for.

use fragmime_core::{Angles, Command, Game, ItemKind, Vec2, Vec3, WeaponId};

pub(crate) type Bids = fragmime_arbiter::Arbiter<Proposal>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Channel {
    Goal,
    Dodge,
    Move,
    Look,
    Fire,
    Weapon,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Proposal {
    Goal {
        point: Vec3,
        item: Option<ItemKind>,
    },
    Dodge(Dodge),
    /// The keys of this command, meant under its view.
    Move(Command),
    /// `at` is the point that the view will go on following.
    Look {
        view: Angles,
        at: Option<Vec3>,
    },
    Fire,
    Weapon(WeaponId),
}

/// Footwork against an opponent. Motion follows it as far as is safe and the errand allows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dodge {
    /// A direction to push in, or zero to stop.
    pub push: Vec2,
    pub opponent: Vec3,
    /// Keep a clear line to the opponent, or else take cover.
    pub exposed: bool,
}

impl fragmime_arbiter::Proposal for Proposal {
    type Channel = Channel;

    fn channel(&self) -> Channel {
        match self {
            Self::Goal { .. } => Channel::Goal,
            Self::Dodge(_) => Channel::Dodge,
            Self::Move(_) => Channel::Move,
            Self::Look { .. } => Channel::Look,
            Self::Fire => Channel::Fire,
            Self::Weapon(_) => Channel::Weapon,
        }
    }
}

impl Channel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Goal => "goal",
            Self::Dodge => "dodge",
            Self::Move => "move",
            Self::Look => "look",
            Self::Fire => "fire",
            Self::Weapon => "weapon",
        }
    }
}

impl Proposal {
    pub fn describe(&self, game: Game) -> String {
        match *self {
            Self::Goal { point, item } => {
                let name = item.map_or("place", |kind| game.item(kind).name);
                format!("{name} at {:.0} {:.0} {:.0}", point.x, point.y, point.z)
            }
            Self::Dodge(Dodge { push, exposed, .. }) => {
                let push = if push == Vec2::ZERO {
                    "stop".into()
                } else {
                    format!("toward yaw {:.0}", push.to_angle().to_degrees())
                };
                format!("{push}, {}", if exposed { "in the open" } else { "into cover" })
            }
            Self::Move(keys) => format!(
                "forward {} side {}{}",
                keys.forward,
                keys.side,
                if keys.jump { " jump" } else { "" }
            ),
            Self::Look { view, .. } => format!("pitch {:.1} yaw {:.1}", view.pitch, view.yaw),
            Self::Fire => "fire".into(),
            Self::Weapon(weapon) => game.weapon(weapon).name.into(),
        }
    }
}

/// The command that the leading bids add up to.
pub(crate) fn command(bids: &Bids, present_view: Angles, game: Game) -> Command {
    let won = |channel| bids.leader(channel).map(|bid| bid.proposal);
    let mut command = match won(Channel::Move) {
        Some(Proposal::Move(keys)) => keys,
        _ => Command::idle(present_view),
    };
    if let Some(Proposal::Look { view, .. }) = won(Channel::Look) {
        // The keys were planned under a forecast of the view; this keeps their push where it was checked to be safe.
        let error = Vec2::from_angle(command.view.turn_to(view).yaw.to_radians());
        let keys =
            error.rotate(Vec2::new(f32::from(command.forward), f32::from(command.side))).round();
        (command.forward, command.side) = (keys.x as i16, keys.y as i16);
        command.view = Angles::new(game.clamp_pitch(view.pitch), view.yaw);
    }
    command.fire = won(Channel::Fire).is_some();
    if let Some(Proposal::Weapon(weapon)) = won(Channel::Weapon) {
        command.weapon = Some(weapon);
    }
    command
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::wish_of;

    #[test]
    fn keys_push_the_planned_way_when_another_layer_has_the_view() {
        let planned = Command { forward: 400, side: -400, ..Command::idle(Angles::new(0.0, 30.0)) };
        let mut bids = Bids::default();
        bids.bid("motion", Proposal::Move(planned), 1.0, "");
        bids.bid("reaction", Proposal::Look { view: Angles::new(5.0, 55.0), at: None }, 1.0, "");
        let command = command(&bids, Angles::default(), Game::QuakeWorld);
        assert_eq!(command.view, Angles::new(5.0, 55.0));
        assert!(wish_of(&command).abs_diff_eq(wish_of(&planned), 0.01));
    }
}
