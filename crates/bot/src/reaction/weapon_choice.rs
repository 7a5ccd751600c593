//! Which of their loaded weapons people fire next, by range, circumstance and the one that they fired last.
//!
//! Where a switch takes time, the choice is made once a mood instead: which weapon to hold next.

use super::{Shot, Situation};
use fragmime_core::{Game, Rules, WeaponId};
use fragmime_learn::{Choice, Logit, Rng};
use rand_distr::{Distribution, Gumbel};
use serde::{Deserialize, Serialize};

const RANGE_LIMITS: [f32; 4] = [140.0, 300.0, 600.0, 900.0];
const FEATURES_PER_WEAPON: usize = 13;
/// The one feature that all weapons share.
const IN_REACH: u32 = 0;
const SHARED_FEATURES: usize = 1;
/// Below 1, the likelier weapon is drawn more often than people drew it: they had reasons that the features miss.
const WHIMSY: f32 = 0.5;
/// Where a switch takes time: being in hand, and being in hand with an opponent in sight.
const HOLDING_FEATURES: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WeaponChoice {
    logit: Logit,
}

impl WeaponChoice {
    pub fn learn(rules: Rules, shots: &[Shot]) -> Self {
        let choice = |shot: &Shot| {
            let loaded: Vec<_> = loaded(rules, &shot.situation).collect();
            let chosen = loaded.iter().position(|&weapon| weapon == shot.weapon)?;
            let options =
                loaded.iter().map(|&weapon| features(rules, &shot.situation, weapon)).collect();
            Some((Choice { options, chosen, weight: shot.success }, shot.wanted))
        };
        let penalties = vec![0.5; feature_count(rules.game)];
        Self {
            logit: crate::training::fit_with_style(
                shots.iter().filter_map(choice).collect(),
                &penalties,
            ),
        }
    }

    pub fn is_slow(game: Game) -> bool {
        game.weapons().iter().any(|weapon| weapon.raise_ms > 0)
    }

    /// The weapon that the trigger would fire.
    pub fn at_the_ready(game: Game, situation: &Situation, chosen: WeaponId) -> WeaponId {
        if Self::is_slow(game) { situation.inventory.weapon } else { chosen }
    }

    /// Drawing whims and taking the best weapon with them is the same as drawing a weapon by chance.
    pub fn whims(game: Game, rng: &mut Rng) -> Vec<f32> {
        let gumbel = Gumbel::new(0.0, 1.0).expect("the scale is positive");
        game.weapon_ids().map(|_| gumbel.sample(rng)).collect()
    }

    pub fn choose(&self, rules: Rules, situation: &Situation, whims: &[f32]) -> WeaponId {
        let appeal = |weapon: WeaponId| {
            (
                weapon,
                self.logit.utility(&features(rules, situation, weapon))
                    + whims[usize::from(weapon.0)] * WHIMSY,
            )
        };
        loaded(rules, situation)
            .map(appeal)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(situation.inventory.weapon, |best| best.0)
    }

    pub fn is_sound(&self, game: Game) -> bool {
        self.logit.is_sound() && self.logit.len() == feature_count(game)
    }
}

fn feature_count(game: Game) -> usize {
    let holding = if WeaponChoice::is_slow(game) { HOLDING_FEATURES } else { 0 };
    SHARED_FEATURES + game.weapons().len() * FEATURES_PER_WEAPON + holding
}

fn loaded(rules: Rules, situation: &Situation) -> impl Iterator<Item = WeaponId> {
    rules.game.weapon_ids().filter(move |&weapon| situation.inventory.can_fire(rules, weapon))
}

fn features(rules: Rules, situation: &Situation, weapon: WeaponId) -> Vec<(u32, f32)> {
    let (spec, target) = (rules.game.weapon(weapon), &situation.target);
    let band = RANGE_LIMITS.iter().filter(|&&limit| situation.range() > limit).count();
    let seconds_of_fire = situation.inventory.seconds_of_fire(rules, weapon);
    let just_fired = situation.last_shot.is_some_and(|(fired, seconds)| {
        fired == weapon && seconds < spec.refire_ms as f32 / 1000.0 + 0.2
    });
    let own = [
        (0, 1.0),
        (1, f32::from(!target.in_sight)),
        (2, f32::from(target.confidence < 1.0)),
        (3, ((target.origin.z - situation.body.origin.z) / 100.0).tanh()),
        (4, (target.above_floor / 48.0).min(2.0)),
        (5, (-seconds_of_fire / 2.0).exp()),
        (6, f32::from(situation.body.is_swimming())),
        (7, f32::from(just_fired)),
        (8 + band, 1.0),
    ];
    let first = SHARED_FEATURES + usize::from(weapon.0) * FEATURES_PER_WEAPON;
    let own = own.into_iter().map(|(index, value)| ((first + index) as u32, value));
    let mut features: Vec<_> =
        own.chain([(IN_REACH, f32::from(situation.is_in_reach(rules.game, weapon)))]).collect();
    if WeaponChoice::is_slow(rules.game) && weapon == situation.inventory.weapon {
        let first = (feature_count(rules.game) - HOLDING_FEATURES) as u32;
        features.extend([(first, 1.0), (first + 1, f32::from(target.in_sight))]);
    }
    features
}
