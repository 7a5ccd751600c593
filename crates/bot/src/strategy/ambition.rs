//! Plays to stay strong. A copy of people's choices alone has their habits and none of their will to win.

use super::Goals;
use super::needs::shot_damage;
use crate::memory::Moment;
use crate::tactics::Prospect;
use fragmime_core::{Delivery, Inventory, Rules, WeaponId};
use fragmime_nav::NodeId;

/// What a goal's utility gains when its item multiplies the player's might by e.
const KEENNESS: f32 = 10.0;
/// An item that the teachers fetched this often, beside the mean of all, is wanted wholeheartedly.
const WHOLE_APPETITE: f32 = 0.5;
/// The chance that an item is there, when nothing is known of it.
const UNKNOWN_ITEM: f32 = 0.6;
/// Even the last point of health is good for a shot.
const LAST_SHOT_ENDURANCE: f32 = 20.0;
/// With this much endurance, and this much damage a second, a player has a might of 1 and fears nobody.
const HEARTY_ENDURANCE: f32 = 200.0;
const HEAVY_FIREPOWER: f32 = 200.0;
/// A fight seldom lasts longer, so more ammunition adds little.
const FIGHT_S: f32 = 3.0;
/// A slow weapon is reloaded under cover.
const LONGEST_RELOAD_S: f32 = 0.8;
/// A lobbed shot hits this much less often than an aimed one.
const LOBBED_SHARE: f32 = 0.5;
/// How many times dearer the way past an opponent is to somebody with no might at all.
const FEAR: f32 = 3.0;
const FEAR_FADES_S: f32 = 4.0;
const DANGEROUS_WAY: f32 = 500.0;
const DANGEROUS_SIGHT: f32 = 800.0;

/// The damage that a player deals before dying, as a share of a well-equipped player's.
pub(crate) fn might(rules: Rules, inventory: &Inventory) -> f32 {
    let game = rules.game;
    let rate = |weapon: WeaponId| {
        let spec = game.weapon(weapon);
        let aimed =
            if matches!(spec.delivery, Delivery::Lobbed { .. }) { LOBBED_SHARE } else { 1.0 };
        aimed * shot_damage(spec).max(spec.splash)
            / (spec.refire_ms as f32 / 1000.0).min(LONGEST_RELOAD_S)
    };
    let loaded =
        |weapon| rate(weapon) * (1.0 - (-inventory.seconds_of_fire(rules, weapon) / FIGHT_S).exp());
    // Mostly the best weapon's, and more with a second to turn to.
    let weapons = game.weapon_ids().filter(|&weapon| inventory.can_fire(rules, weapon));
    let firepower = weapons.map(loaded).fold(1.0, f32::hypot);
    let staying = |endurance: f32| endurance + LAST_SHOT_ENDURANCE;
    staying(inventory.endurance()) / staying(HEARTY_ENDURANCE) * firepower / HEAVY_FIREPOWER
}

pub(super) struct Ambition {
    /// For each goal, from 0 to 1: how readily the teachers went there. It gives no taste that they lacked.
    appetites: Vec<f32>,
}

impl Ambition {
    pub fn new(goals: &Goals) -> Self {
        let visits = goals.all.iter().map(|goal| goal.trips.iter().map(|trip| trip.weight).sum());
        let visits: Vec<f32> = visits.collect();
        let items = &visits[goals.haunts..];
        let usual = items.iter().sum::<f32>() / items.len() as f32 * WHOLE_APPETITE;
        Self {
            appetites: visits.iter().map(|visits| (visits / usual.max(1e-3)).min(1.0)).collect(),
        }
    }

    /// What the item at `site` adds to the utility of its goal.
    pub fn pull(&self, goal: usize, site: usize, now: Moment) -> f32 {
        let Moment { seen, memory, terrain } = now;
        let (game, place) = (terrain.game(), terrain.sites[site]);
        let mut after = seen.inventory;
        after.take(game, game.item(place.kind).effect);
        let gain = (might(terrain.rules, &after) / might(terrain.rules, &seen.inventory)).ln();
        let way = terrain.outlook(memory.node).reach.cost[place.node.index()];
        let arrival_ms = seen.time_ms + (way.min(1e5) / game.run_speed() * 1000.0) as u32;
        let is_unknown = memory.items.prospect(site, arrival_ms) == Prospect::Unknown;
        KEENNESS * self.appetites[goal] * gain * if is_unknown { UNKNOWN_ITEM } else { 1.0 }
    }
}

/// How much dearer it is to pass each node, for a weak player who knows where an opponent is.
pub(super) fn dread(now: Moment<'_>) -> Option<impl Fn(NodeId) -> f32> {
    let Moment { seen, memory, terrain } = now;
    let belief = memory.belief.as_ref()?;
    let weakness = 1.0 - might(terrain.rules, &seen.inventory);
    let fear = FEAR * weakness * (-belief.age_s(seen.time_ms) / FEAR_FADES_S).exp();
    let (theirs, place) =
        (terrain.outlook(belief.likeliest()), terrain.graph.origin(belief.likeliest()));
    (fear > 0.01).then_some(move |node: NodeId| {
        let is_in_sight = theirs.visible[node.index()]
            && terrain.graph.origin(node).distance(place) < DANGEROUS_SIGHT;
        fear * ((-theirs.reach.cost[node.index()] / DANGEROUS_WAY).exp() + f32::from(is_in_sight))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::Game;
    use fragmime_core::quakeworld::*;

    #[test]
    fn weapons_ammunition_and_armour_each_add_to_might() {
        let rules = Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: false };
        let weapons = [AXE].into_iter().collect();
        let mut inventory = Inventory { health: 100, weapons, ..Inventory::default() };
        let mut before = might(rules, &inventory);
        for item in [ROCKET_LAUNCHER_ITEM, LARGE_ROCKETS, RED_ARMOUR, LIGHTNING_GUN_ITEM, MEGA] {
            inventory.take(rules.game, rules.game.item(item).effect);
            let after = might(rules, &inventory);
            assert!(after > before * 1.05, "{item:?}: {before} to {after}");
            before = after;
        }
        assert!(before > 1.0);
    }
}
