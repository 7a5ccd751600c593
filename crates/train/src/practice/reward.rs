//! What practice pays for. None of it acts in play.

use super::habits::Prices;
use fragmime_bot::policy::DECISION_S;
use fragmime_bot::strategy::{Purpose, STAYING, size};
use fragmime_bot::weapons::{Class, is_heavy};
use fragmime_bot::{RewardConfig, Sampled};
use fragmime_core::{
    AmmoId, Angles, Delivery, Effect, EventKind, Game, Inventory, ItemKind, Observation, PlayerId,
    Rules, Vec3, WeaponSpec,
};

/// More than this at once is a telefrag or overkill.
const MAX_DAMAGE: i16 = 150;
/// Losing this much of the way in one decision is a fall or a wrong teleporter, and this much the worst.
const SETBACK: [f32; 2] = [200.0, 800.0];
/// Speed along the route counts up to this many times running speed.
const MAX_PACE: f32 = 1.6;
const AMPLE_FIRE_S: f32 = 6.0;
const HUDDLE: f32 = 400.0;
const WIDE_MISS_DEGREES: f32 = 20.0;
/// Taken off the crosshair's nearness, or it would pay to stay in an opponent's sight.
const USUAL_NEARNESS: f32 = 0.4;

/// The game's own rewards for one event: for the player it happened to, and for the one who did it.
/// `before` gives a player's belongings before it.
pub(super) fn of_event(
    event: EventKind,
    (rewards, rules): (&RewardConfig, Rules),
    are_opponents: impl Fn(PlayerId, PlayerId) -> bool,
    before: impl Fn(PlayerId) -> Inventory,
) -> [Option<(PlayerId, f32)>; 2] {
    let blame = |victim, culprit: Option<PlayerId>, reward: f32| {
        let other = culprit.filter(|&it| it != victim);
        other.map(|it| (it, if are_opponents(it, victim) { reward } else { -reward }))
    };
    match event {
        EventKind::Damage { victim, attacker, amount, .. } => {
            let hundreds = f32::from(amount.min(MAX_DAMAGE)) / 100.0;
            [
                Some((victim, rewards.damage_taken * hundreds)),
                blame(victim, attacker, rewards.damage_dealt * hundreds),
            ]
        }
        EventKind::Death { victim, killer, .. } => {
            let is_own_fault = killer.is_none_or(|killer| killer == victim);
            // The weapon in hand is left to whoever comes by.
            let is_gift =
                !rules.weapons_stay() && is_heavy(rules.game.weapon(before(victim).weapon));
            let fault =
                f32::from(is_own_fault) * rewards.suicide - f32::from(is_gift) * rewards.item;
            [Some((victim, rewards.death + fault)), blame(victim, killer, rewards.kill)]
        }
        EventKind::Pickup { player, item, .. } => {
            [Some((player, rewards.item * worth(rules, item, &before(player)))), None]
        }
        _ => [None, None],
    }
}

/// What an item means for the control of the map, where small ones count for next to nothing.
pub(super) fn control(rules: Rules, item: ItemKind, before: &Inventory) -> f32 {
    worth(rules, item, before).powi(2)
}

/// Ammunition counts by how short of it a heavy weapon is. A weapon that is owned already is only ammunition.
fn worth(rules: Rules, item: ItemKind, before: &Inventory) -> f32 {
    let game = rules.game;
    let supply = |ammo: Option<AmmoId>| {
        let is_fed = |spec: &WeaponSpec| {
            is_heavy(spec) && ammo.is_none_or(|it| spec.ammo.is_some_and(|uses| uses.0 == it))
        };
        let fed =
            game.weapon_ids().filter(|&it| before.weapons.contains(it) && is_fed(game.weapon(it)));
        let lack = fed.map(|it| (-before.seconds_of_fire(rules, it) / AMPLE_FIRE_S).exp());
        0.15 + 0.6 * lack.fold(0.0, f32::max)
    };
    match game.item(item).effect {
        Effect::Weapon { weapon, .. } | Effect::Dropped { weapon, .. }
            if before.weapons.contains(weapon) =>
        {
            game.weapon(weapon).ammo.map_or(0.0, |uses| supply(Some(uses.0)))
        }
        Effect::Ammo { ammo, .. } => supply(Some(ammo)),
        Effect::Pack => supply(None),
        _ => size(game, item),
    }
}

/// For doing as the strategy asked between two decisions, in which the body moved by `moved`.
pub(super) fn of_following(
    rewards: &RewardConfig,
    game: Game,
    decided: &Sampled,
    moved: Vec3,
    next: &Sampled,
) -> f32 {
    let following = match decided.purpose {
        Purpose::Stay => rewards.staying * f32::from(decided.heading.length() < STAYING * 0.75),
        _ => {
            let pace =
                moved.dot(decided.heading.normalize_or_zero()) / DECISION_S / game.run_speed();
            // What is beyond a run takes practice, and counts again.
            let pace = pace.clamp(-MAX_PACE, MAX_PACE);
            rewards.progress * (pace + (pace - 1.0).max(0.0))
        }
    };
    let setback =
        if next.setback > SETBACK[0] { (next.setback / SETBACK[1]).min(1.0) } else { 0.0 };
    following
        + rewards.setback * setback
        + rewards.arrival * f32::from(next.has_arrived)
        + rewards.veto * f32::from(decided.is_vetoed)
}

/// For each teammate near by. A team that spreads out holds more of the map, but gains too slowly for one choice to be credited.
pub(super) fn of_crowding(
    rewards: &RewardConfig,
    origin: Vec3,
    teammates: impl Iterator<Item = Vec3>,
) -> f32 {
    rewards.crowding
        * teammates.map(|it| 1.0 / (1.0 + (it.distance(origin) / HUDDLE).powi(4))).sum::<f32>()
}

/// For a crosshair near an opponent in sight, or with a launcher near where their feet will be.
/// It only hastens what hitting would teach, and so follows the price of hits.
pub(super) fn of_crosshair(
    rewards: &RewardConfig,
    rules: Rules,
    seen: &Observation,
    prices: &Prices,
) -> f32 {
    if seen.players.is_empty() {
        return 0.0;
    }
    let (game, inventory) = (rules.game, &seen.inventory);
    let loaded = |class| {
        let weapons = game.weapon_ids().filter(|&it| inventory.can_fire(rules, it));
        weapons.map(|it| game.weapon(it)).find(|it| Class::of(it) == class)
    };
    let holds_launcher = Class::of(game.weapon(inventory.weapon)) == Class::Rocket;
    let launcher =
        loaded(Class::Rocket).filter(|_| holds_launcher || loaded(Class::Beam).is_none());
    let nearness = seen.players.iter().filter(|it| !it.teammate).map(|opponent| {
        let mut offset = opponent.origin - game.muzzle(seen.body.origin);
        if let Some(Delivery::Missile { speed }) = launcher.map(|it| it.delivery) {
            let lead = opponent.velocity * (offset.length() / speed).min(0.5) * 0.7;
            offset += lead.with_z(game.player_box().min.z);
        }
        let error = seen.view.turn_to(Angles::along(offset));
        let size = (game.player_box().size().x / offset.length().max(64.0)).to_degrees();
        let miss = error.yaw.hypot(error.pitch / 2.0);
        [size, WIDE_MISS_DEGREES].map(|scale| 0.5 / (1.0 + (miss / scale).powi(2))).iter().sum()
    });
    let class = if launcher.is_some() { Class::Rocket } else { Class::Beam };
    rewards.crosshair
        * prices.worth_of_aim(class)
        * nearness.reduce(f32::max).map_or(0.0, |it| it - USUAL_NEARNESS)
}
