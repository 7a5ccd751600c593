//! The top layer: a potential field over the graph, with a well at each goal, which the bot descends.

mod gates;
mod goals;
mod navigator;
mod needs;
mod pheromones;
mod preference;
mod situation;
mod states;

pub use fragmime_nav::{Purpose, Route};
pub use goals::{Goal, Goals, Trip};
pub use navigator::GoalDraw;
pub use navigator::Objective;
pub(crate) use navigator::{Navigator, PRIORITY};
pub use needs::{need, size, strength};
pub(crate) use preference::state_field;
pub use preference::{Candidate, PREFERENCE_FEATURES, STAYING, candidates, penalties};
pub use states::States;
