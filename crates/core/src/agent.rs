use crate::{Command, Observation};

/// Anything that plays: a learned bot, a scripted teacher or a person.
pub trait Agent: Send {
    /// Called once a tick, dead or alive.
    fn act(&mut self, observation: &Observation) -> Command;
}
