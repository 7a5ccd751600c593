//! What the person learns of their teammates: the same overlay and reports as a bot.
//! `pages/play/team.js` shows them.

use super::words;
use fragmime_core::{
    Delivery, Effect, Game, Inventory, Observation, PlayerId, TeamReport, TeamStatus, Topic,
};
use fragmime_world::{ItemSpot, Layout};
use serde_json::{Value, json};

/// The messages for the page in this tick.
pub(super) fn news(seen: &Observation, game: Game, layout: &Layout) -> impl Iterator<Item = Value> {
    let overlay = seen.overlay.iter().map(move |statuses| {
        let mates = statuses.iter().map(|status| mate(status, game, layout));
        json!({ "type": "overlay", "mates": Vec::from_iter(mates) })
    });
    let report = move |&(sender, TeamReport { topic, spot }): &(PlayerId, _)| {
        let place = words::title(game.item(layout.items.get(usize::from(spot))?.kind).name);
        let text = match topic {
            Topic::Took => format!("took {place}"),
            Topic::Lost => format!("lost at {place}"),
            Topic::Enemy => format!("enemy at {place}"),
            Topic::Need => format!("need {place}"),
        };
        Some(json!({ "type": "report", "player": sender.0, "timeMs": seen.time_ms, "text": text }))
    };
    overlay.chain(seen.reports.iter().filter_map(report))
}

fn mate(status: &TeamStatus, game: Game, layout: &Layout) -> Value {
    let held = status.inventory.unwrap_or_default();
    let majors = layout.items.iter().filter(|spot| game.item(spot.kind).effect.is_major());
    let distance = |spot: &ItemSpot| spot.origin.distance(status.origin);
    let nearest = majors.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    json!({
        "player": status.id.0,
        "health": held.health,
        "armour": held.armour,
        "share": held.armour_share,
        "arms": Vec::from_iter(arms(held, game)),
        "place": nearest.map(|spot| words::title(game.item(spot.kind).name)),
    })
}

/// The weapons and powerups that decide fights.
fn arms(held: Inventory, game: Game) -> impl Iterator<Item = &'static str> {
    let is_shown = move |effect| match effect {
        Effect::Weapon { weapon, .. } if held.weapons.contains(weapon) => {
            let spec = game.weapon(weapon);
            match spec.delivery {
                Delivery::Missile { .. } => spec.splash > 0.0,
                other => matches!(other, Delivery::Beam { .. } | Delivery::Rail { .. }),
            }
        }
        Effect::Powerup(powerup) => powerup.is_decisive() && held.powerups.contains(powerup),
        _ => false,
    };
    game.spec().items.iter().filter(move |item| is_shown(item.effect)).map(|item| item.name)
}
