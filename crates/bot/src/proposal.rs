//! What the layers bid for.

use fragmime_core::{Angles, Command, Game, ItemKind, Vec3, WeaponId};

pub(crate) type Arbiter = fragmime_arbiter::Arbiter<Proposal>;
pub(crate) type Bid = fragmime_arbiter::Bid<Proposal>;
pub(crate) type Bidder<'a> = fragmime_arbiter::Bidder<'a, Proposal>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Goal,
    Move,
    Look,
    Fire,
    Weapon,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Proposal {
    Goal {
        point: Vec3,
        item: Option<ItemKind>,
    },
    /// The keys of this command.
    Move(Command),
    Look(Angles),
    Fire,
    Weapon(WeaponId),
}

impl fragmime_arbiter::Proposal for Proposal {
    type Channel = Channel;

    fn channel(&self) -> Channel {
        match self {
            Self::Goal { .. } => Channel::Goal,
            Self::Move(_) => Channel::Move,
            Self::Look(_) => Channel::Look,
            Self::Fire => Channel::Fire,
            Self::Weapon(_) => Channel::Weapon,
        }
    }
}

impl Channel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Goal => "goal",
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
            Self::Move(keys) => {
                let jump = if keys.jump { " jump" } else { "" };
                format!("forward {} side {}{jump}", keys.forward, keys.side)
            }
            Self::Look(view) => format!("pitch {:.1} yaw {:.1}", view.pitch, view.yaw),
            Self::Fire => "fire".into(),
            Self::Weapon(weapon) => game.weapon(weapon).name.into(),
        }
    }
}

/// The command that the leading bids add up to.
pub(crate) fn command(arbiter: &Arbiter, present_view: Angles, game: Game) -> Command {
    let won = |channel| arbiter.leader(channel).map(|bid| bid.proposal);
    let keys = match won(Channel::Move) {
        Some(Proposal::Move(keys)) => keys,
        _ => Command::idle(present_view),
    };
    let view = match won(Channel::Look) {
        Some(Proposal::Look(view)) => Angles::new(game.clamp_pitch(view.pitch), view.yaw),
        _ => present_view,
    };
    let weapon = match won(Channel::Weapon) {
        Some(Proposal::Weapon(weapon)) => Some(weapon),
        _ => None,
    };
    Command { view, fire: won(Channel::Fire).is_some(), weapon, ..keys }
}
