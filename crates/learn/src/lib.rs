//! Learning algorithms that know no game.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
//!
//! The same seed gives the same model at any thread count. Every model accepts empty, tiny and
//! constant data, and has an `is_valid` to call after reading it from a file.

mod chance;
mod clusters;
mod gas;
mod lanes;
mod logit;
mod minimise;
mod mlp;
mod nearest;
mod pca;
pub mod ppo;
mod scaler;
mod som;
mod table;
mod transitions;

pub use chance::{Rng, exponentiate, rng, roulette, sigmoid, softmax};
pub use clusters::Clusters;
pub use gas::neural_gas;
pub use logit::{Choice, Logit};
pub use mlp::{Examples, Mlp, Trainer, Update};
pub use pca::Pca;
pub use scaler::Scaler;
pub use som::Som;
pub use table::Table;
pub use transitions::Transitions;
