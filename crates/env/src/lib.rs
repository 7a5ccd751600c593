//! Both games as a user's own policy meets them: observations, actions and rewards, from a match
//! that it plays step by step or from a recording.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

pub mod deathmatch;
pub mod fight;
#[cfg(test)]
mod manual;
mod picture;
mod spaces;
mod trajectory;

pub use picture::Picture;
pub use spaces::{Counter, Feature, Head, Spaces};
pub use trajectory::Trajectory;

/// Is given an observation, and writes a class for each head of the action.
pub type Policy = Box<dyn FnMut(&[f32], &mut [u8]) + Send>;

/// A match whose first players, the agents, are driven from outside. Rows are as long as its [`Spaces`] say.
pub trait Episode: Send {
    /// Takes each agent's action in turn. The match must not be over.
    fn step(&mut self, actions: &[u8]);

    fn is_over(&self) -> bool;

    /// Whether the rules ended it, and not the clock.
    fn is_terminated(&self) -> bool;

    fn time_s(&self) -> f64;

    fn observe(&self, agent: usize, row: &mut [f32]);

    /// For each class of each head, whether it can be done now.
    fn action_mask(&self, agent: usize, row: &mut [bool]);

    /// The last action as a recording shows it, without what had no effect.
    fn action_taken(&self, agent: usize, row: &mut [u8]);

    /// Since the match began, for each [`Counter`].
    fn counts(&self, agent: usize) -> &[f32];

    fn picture(&self) -> Picture;
}
