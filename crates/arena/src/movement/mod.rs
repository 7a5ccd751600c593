//! The pure movement step, shared by the arena, look-ahead and the recovery of commands.

mod carry;
mod nearby;
mod quake2;
mod quakeworld;
#[cfg(test)]
mod tests;

pub use carry::{Carried, carry};

use fragmime_core::{Body, Command, Game, Physics};
use fragmime_world::{Contents, Space};

/// One game's player physics.
pub trait Movement: Send + Sync {
    /// Runs one command on any body.
    fn step(&self, body: &mut Body, command: &Command, space: Space) -> StepOutcome;

    /// A faster [`step`](Self::step) that trusts the body's `on_ground` and `water_level`: for a body
    /// that `step` or `settle` left in this same space, and that nothing has moved or pushed since.
    fn step_on(&self, body: &mut Body, command: &Command, space: Space) -> StepOutcome;

    /// Frees a body from a wall and works out its `on_ground` and `water_level`. No time passes.
    fn settle(&self, body: &mut Body, space: Space);
}

/// What happened during a step that the body does not show afterwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepOutcome {
    pub jumped: bool,
    /// How fast the body was falling, if it landed.
    pub landing_speed: Option<f32>,
    /// What the feet are in; `Empty` when dry.
    pub liquid: Contents,
    /// The body ran into something that is neither a floor nor a step.
    pub bumped: bool,
}

pub fn movement(game: Game, physics: Physics) -> Box<dyn Movement> {
    match game {
        Game::QuakeWorld => Box::new(quakeworld::QuakeWorld { physics }),
        Game::Quake2 => Box::new(quake2::Quake2 { physics }),
    }
}
