//! Typical combinations of health, armour, weapons and ammunition.

use fragmime_core::{Game, Inventory, Powerup, Rules};
use fragmime_learn::{Clusters, Rng, Table};
use serde::{Deserialize, Serialize};

const BODY_FEATURES: usize = 3;
const HEALTH_SCALE: f32 = 100.0;
const ARMOUR_SCALE: f32 = 150.0;
const TYPICAL_ARMOUR_SHARE: f32 = 0.6;
const TYPICAL_AMMO: u16 = 15;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct States {
    clusters: Clusters,
    /// How much each weapon sets states apart: by how much people used it.
    emphasis: Vec<f32>,
    /// Of the time that people spent in each.
    pub shares: Vec<f32>,
}

impl States {
    /// `firing_time` is each weapon's share of the time that people spent shooting.
    pub fn learn(
        rules: Rules,
        inventories: &[Inventory],
        firing_time: &[f32],
        count: usize,
        rng: &mut Rng,
    ) -> Self {
        let emphasis: Vec<f32> =
            firing_time.iter().map(|share| 0.15 + 1.5 * share.sqrt()).collect();
        let mut table = Table::new(width(rules.game));
        inventories.iter().for_each(|inventory| table.push(&features(rules, inventory, &emphasis)));
        let clusters = Clusters::few(&table, count, rng);
        let mut counts = vec![0_usize; clusters.len()];
        table.rows().for_each(|row| counts[clusters.nearest(row)] += 1);
        let shares = counts.iter().map(|&count| count as f32 / table.len().max(1) as f32).collect();
        Self { clusters, emphasis, shares }
    }

    /// Each weapon's share of the time that people spent shooting.
    pub(crate) fn firing_shares(&self) -> impl Iterator<Item = f32> {
        self.emphasis.iter().map(|emphasis| ((emphasis - 0.15) / 1.5).powi(2))
    }

    #[expect(clippy::len_without_is_empty, reason = "there is always a state")]
    pub fn len(&self) -> usize {
        self.clusters.len()
    }

    pub fn of(&self, rules: Rules, inventory: &Inventory) -> usize {
        self.clusters.nearest(&features(rules, inventory, &self.emphasis))
    }

    /// The inventory at the middle of a state, as far as its features tell.
    pub fn typical(&self, game: Game, state: usize) -> Inventory {
        let centre = self.clusters.centre(state);
        let mut inventory = Inventory {
            health: (centre[0] * HEALTH_SCALE).round() as i16,
            armour: (centre[1] * ARMOUR_SCALE).round() as i16,
            armour_share: TYPICAL_ARMOUR_SHARE,
            ..Inventory::default()
        };
        inventory.powerups.set(Powerup::Damage, centre[2] > 0.5);
        let firepower = game.weapon_ids().zip(&centre[BODY_FEATURES..]).zip(&self.emphasis);
        for ((weapon, _), _) in
            firepower.filter(|((_, power), emphasis)| **power > 0.4 * **emphasis)
        {
            inventory.weapons.insert(weapon);
            if let Some((ammo, _)) = game.weapon(weapon).ammo {
                inventory.ammo[usize::from(ammo.0)] = TYPICAL_AMMO;
            }
        }
        inventory
    }

    /// Such as "health 100, armour 160, rl lg".
    pub fn describe(&self, game: Game, state: usize) -> String {
        let Inventory { health, armour, weapons, powerups, .. } = self.typical(game, state);
        let owned = game.weapon_ids().filter(|&weapon| weapons.contains(weapon));
        let names: Vec<_> = owned.map(|weapon| game.weapon(weapon).name).collect();
        let boosted = if powerups.contains(Powerup::Damage) { ", boosted damage" } else { "" };
        format!("health {health}, armour {armour}, {}{boosted}", names.join(" "))
    }

    pub fn is_valid(&self, game: Game) -> bool {
        self.clusters.is_valid()
            && self.clusters.width() == width(game)
            && self.emphasis.len() == game.weapons().len()
            && self.shares.len() == self.len()
            && self.len() > 0
    }
}

fn width(game: Game) -> usize {
    BODY_FEATURES + game.weapons().len()
}

fn features(rules: Rules, inventory: &Inventory, emphasis: &[f32]) -> Vec<f32> {
    let body = [
        f32::from(inventory.health) / HEALTH_SCALE,
        f32::from(inventory.armour) / ARMOUR_SCALE,
        f32::from(inventory.powerups.contains(Powerup::Damage)),
    ];
    let firepower = rules.game.weapon_ids().zip(emphasis).map(|(weapon, emphasis)| {
        let seconds = inventory.seconds_of_fire(rules, weapon);
        f32::from(inventory.can_fire(rules, weapon))
            * emphasis
            * (1.0 - 0.5 * (-seconds / 4.0).exp())
    });
    body.into_iter().chain(firepower).collect()
}
