//! How a bot is made weaker or stronger than it was learned.
//!
//! A weak bot is one that has practised less, and attends less. Nothing is added to its aim.

use crate::model::Bot;
use crate::policy::Policy;
use fragmime_learn::Logit;
use std::borrow::Cow;

/// A beginner's choice of goals is this much more random than people's.
const BEGINNERS_TEMPERATURE: f32 = 1.7;

/// Of skill: from 0.1, a beginner, through 1, the bot as it was learned.
#[derive(Clone, Copy, Debug)]
pub struct Level(pub f32);

impl Level {
    pub const LEARNED: Self = Self(1.0);

    /// The share of its practice that it keeps, and of the items that it times.
    pub(crate) fn mastery(self) -> f32 {
        ((self.0 - 0.1) / 0.9).clamp(0.0, 1.0)
    }

    /// A beginner is twice as slow. Above 1 this is all that changes, and at 10 it is as quick as the quickest people.
    pub(crate) fn delay_ms(self, learned_ms: u32) -> u32 {
        let factor = self.0.powf(if self.0 > 1.0 { -0.176 } else { -0.3 });
        (learned_ms as f32 * factor) as u32
    }

    pub(crate) fn policy(self, bot: &Bot) -> Cow<'_, Policy> {
        let (mut policy, undone) = (Cow::Borrowed(&bot.policy), 1.0 - self.mastery());
        if undone > 0.0 {
            let Policy { network, preference, .. } = policy.to_mut();
            network.add_change(&bot.policy.network, &bot.anchor.network, undone);
            let weights = preference.weights().iter().zip(bot.anchor.preference.weights());
            let weaken =
                |(own, people): (&f32, &f32)| own + (people / BEGINNERS_TEMPERATURE - own) * undone;
            *preference = Logit::with_weights(weights.map(weaken).collect());
        }
        policy
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_reacts_as_some_person_does() {
        assert_eq!([0.1, 1.0, 10.0].map(|skill| Level(skill).delay_ms(150)), [299, 150, 100]);
    }
}
