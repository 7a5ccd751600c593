//! The players of a live match.

use fragmime_arena::{Contest, MatchError, MatchSettings, Seat};
use fragmime_bot::BotPlayer;
use fragmime_core::{Agent, Command, Observation};
use fragmime_world::World;

pub enum Actor<'a> {
    Learned(Box<BotPlayer<'a>>),
    Scripted(Box<dyn Agent + 'a>),
    /// Whoever is at the page.
    Person,
}

impl Actor<'_> {
    /// `None` for the person.
    pub fn act(&mut self, seen: &Observation) -> Option<Command> {
        match self {
            Self::Learned(player) => Some(player.act(seen)),
            Self::Scripted(agent) => Some(agent.act(seen)),
            Self::Person => None,
        }
    }
}

pub struct Cast<'a> {
    pub world: &'a World,
    pub settings: MatchSettings,
    pub seats: Vec<Seat>,
    /// One for each seat.
    pub actors: Vec<Actor<'a>>,
}

/// Gives fresh players for the match with this number, counted from 0.
pub type Casting<'a> = Box<dyn Fn(u32) -> Cast<'a> + Sync + 'a>;

impl<'a> Cast<'a> {
    pub(super) fn contest(&self) -> Result<Contest<'a>, MatchError> {
        Contest::new(self.world, &self.settings, &self.seats)
    }
}
