//! The 3D games, through the bot's own senses, memory and hands.
//!
//! A bot decides afresh after a spawn or a teleport. Here all players share one clock, so that
//! they can be stepped together.

mod actions;
mod counters;
mod driver;
mod episode;
mod observer;
mod picture;
mod recorded;

pub use driver::PolicyPlayer;
pub use episode::Deathmatch;
pub use recorded::{restore_bodies, trajectory};

use crate::{Feature, Spaces};
use fragmime_bot::features::external;
use fragmime_bot::policy::DECISION_MS;
use std::sync::LazyLock;

pub fn spaces() -> &'static Spaces {
    static SPACES: LazyLock<Spaces> = LazyLock::new(|| {
        let features = external::fields().map(|(group, field)| Feature {
            name: format!("{group}.{}", field.name),
            len: field.len,
            description: field.description.trim(),
        });
        Spaces {
            features: features.collect(),
            limit: external::LIMIT,
            heads: actions::heads().into(),
            counters: &counters::COUNTERS,
            step_s: f64::from(DECISION_MS) / 1000.0,
        }
    });
    &SPACES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spaces_name_every_input_and_class() {
        assert_eq!([spaces().width(), spaces().classes()], [external::WIDTH, actions::CLASSES]);
    }
}
