//! The players of a match, ready to play.

use crate::BotPlayer;
use fragmime_arena::{MatchError, MatchSettings, RecordedMatch, Seat};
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

impl<'a> Cast<'a> {
    pub fn begin(&self) -> Result<RecordedMatch<'a>, MatchError> {
        RecordedMatch::new(self.world, &self.settings, &self.seats)
    }
}
