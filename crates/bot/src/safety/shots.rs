//! Shots that nobody means to fire.

use crate::memory::Moment;
use crate::proposal::{Arbiter, Bid, Proposal, command};
use fragmime_arena::blast_push;
use fragmime_core::{Command, Delivery, Powerup, SeenPlayer, Vec3};
use fragmime_world::{Hull, Solid, Space};

/// The share of the player's endurance that their own blast may cost, with an opponent near it and without.
const BEARABLE_IN_A_FIGHT: f32 = 0.4;
const BEARABLE_OTHERWISE: f32 = 0.02;

pub(crate) struct Shots;

impl fragmime_arbiter::Filter<Moment<'_>, Proposal> for Shots {
    fn name(&self) -> &'static str {
        super::NAME
    }

    fn objection(&mut self, now: Moment, bid: &Bid, arbiter: &Arbiter) -> Option<&'static str> {
        let intended = || command(arbiter, now.seen.view, now.terrain.game());
        matches!(bid.proposal, Proposal::Fire).then(|| objection_to_firing(now, &intended()))?
    }
}

/// Why the command must not fire, if it must not.
fn objection_to_firing(now: Moment, command: &Command) -> Option<&'static str> {
    let Moment { seen, terrain, memory } = now;
    let (game, weapon) = (terrain.game(), command.weapon.unwrap_or(seen.inventory.weapon));
    let spec = game.weapon(weapon);
    if matches!(spec.delivery, Delivery::Beam { .. }) && seen.body.is_swimming() {
        return Some("it would discharge in the water");
    }
    if spec.splash == 0.0 && !seen.players.iter().any(|player| player.teammate) {
        return None;
    }
    let mut solids = terrain.world.layout().solids(&seen.mover_offsets);
    solids.extend(
        seen.players.iter().map(|player| Solid::Box(game.player_box().moved(player.origin))),
    );
    let muzzle = game.posed_muzzle(seen.body.origin, seen.body.crouched);
    let space = Space { world: terrain.world, solids: &solids };
    let impact = space.trace(Hull::Point, muzzle, muzzle + command.view.forward() * 2000.0).end;

    // A rail goes on through whoever it hits.
    let line_end = match spec.delivery {
        Delivery::Rail { range } => {
            terrain.world.trace(Hull::Point, muzzle, muzzle + command.view.forward() * range).end
        }
        _ => impact,
    };
    let endangers = |mate: &SeenPlayer| {
        let near_line = |origin: Vec3| distance_to_segment(origin, muzzle, line_end) < 44.0;
        near_line(mate.origin)
            || near_line(mate.origin + mate.velocity * 0.15)
            || mate.origin.distance(impact) < spec.splash
    };
    if seen.players.iter().filter(|player| player.teammate).any(endangers) {
        return Some("a teammate is in the way");
    }
    let powerups = seen.inventory.powerups;
    if spec.splash == 0.0 || powerups.contains(Powerup::Invulnerability) {
        return None;
    }
    let flight_s = match spec.delivery {
        Delivery::Missile { speed } | Delivery::Lobbed { speed, .. } => {
            impact.distance(muzzle) / speed
        }
        _ => 0.0,
    };
    let (damage, _) =
        blast_push(game, weapon, impact, seen.body.origin + seen.body.velocity * flight_s, true);
    let boost = if powerups.contains(Powerup::Damage) { 4.0 } else { 1.0 };
    let bearable =
        if memory.sightings.in_contact() { BEARABLE_IN_A_FIGHT } else { BEARABLE_OTHERWISE };
    (damage * boost > bearable * seen.inventory.endurance())
        .then_some("the blast would be too close")
}

fn distance_to_segment(point: Vec3, start: Vec3, end: Vec3) -> f32 {
    let share = (point - start).dot(end - start) / start.distance_squared(end).max(1.0);
    point.distance(start.lerp(end, share.clamp(0.0, 1.0)))
}
