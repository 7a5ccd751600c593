//! The inputs of a user's own policy: those of the bot's policy, less what the bot chooses for itself.
//!
//! Its route is known only in hindsight in a demo, and its style only for a whole one. So in
//! their place stand the player's position and the ways to the nearest items.

pub use super::schema::Field;

use super::schema::{Group, Writer, group};
use super::{FIELDS, Frame, ROUTE, STYLE, fade, saturate};
use crate::memory::Moment;
use crate::strategy::{Purpose, Route};
use crate::style::Style;
use crate::tactics::Prospect;
use crate::weapons::is_heavy;
use fragmime_core::{Effect, ItemKind, Vec3};

const NEEDS: usize = 5;
const SHARED: usize = STYLE.start - (ROUTE.end - ROUTE.start);
pub const WIDTH: usize = SHARED + Place::LEN + Items::LEN;
/// No input is larger, whatever its sign.
pub const LIMIT: f32 = 10.0;

group! {
    Place {
        /// 0 while the player is dead, and then so is all else.
        even alive: f32,
        /// x, y and z, from -1 to 1 across the map.
        even position: [f32; 3],
        /// The cosine and sine of the view's yaw.
        even heading: [f32; 2],
    }
}

group! {
    Items {
        /// The way to the nearest strong weapon, armour, health, ammunition and powerup that is of use and not known to be gone: its first direction, its rise and its nearness.
        even forward: [f32; NEEDS],
        odd left: [f32; NEEDS],
        even rise: [f32; NEEDS],
        even nearness: [f32; NEEDS],
    }
}

/// In the order of the inputs, each with the name of its group.
pub fn fields() -> impl Iterator<Item = (&'static str, &'static Field)> {
    let shared =
        FIELDS.into_iter().filter(|(group, _)| !["route", "style", "rhythm"].contains(group));
    let groups = shared.chain([("place", Place::FIELDS), ("items", Items::FIELDS)]);
    groups.flat_map(|(group, fields)| fields.iter().map(move |field| (group, field)))
}

/// Of a living player. `row` is [`WIDTH`] long.
pub fn write(now: Moment, row: &mut [f32]) {
    let (here, graph) = (now.memory.footing, &*now.terrain.graph);
    let nowhere = Route::new(graph, now.memory.node, [].into_iter(), (here, Purpose::Stay), here);
    let all = super::of(now, &nowhere, &Style::default(), true);
    let shared = [&all[..ROUTE.start], &all[ROUTE.end..STYLE.start]];
    let mut out = Writer(row);
    for part in shared {
        out.0.split_off_mut(..part.len()).expect("the row has room").copy_from_slice(part);
    }
    Place::of(now).write(&mut out);
    Items::of(now).write(&mut out);
    row.iter_mut().for_each(|it| *it = if it.is_nan() { 0.0 } else { it.clamp(-LIMIT, LIMIT) });
}

impl Place {
    fn of(Moment { seen, terrain, .. }: Moment) -> Self {
        let bounds = terrain.world.bounds();
        Self {
            alive: 1.0,
            position: ((seen.body.origin - bounds.centre()) / bounds.size() * 2.0).into(),
            heading: seen.view.heading().into(),
        }
    }
}

impl Items {
    fn of(now @ Moment { seen, memory, terrain }: Moment) -> Self {
        let outlook = terrain.outlook(memory.node);
        let mut nearest = [(f32::INFINITY, None); NEEDS];
        for (number, site) in terrain.sites.iter().enumerate() {
            let Some(best) = need(now, site.kind).map(|it| &mut nearest[it]) else { continue };
            let cost = outlook.costs[site.node.index()];
            let prospect = memory.items.prospect(number, seen.time_ms);
            if cost < best.0
                && !matches!(prospect, Prospect::Wait(_) | Prospect::Missing)
                && terrain.rules.has_item(site.kind)
                && seen.inventory.can_take(terrain.rules, site.kind)
            {
                *best = (cost, Some(site.node));
            }
        }
        let frame = Frame::new(memory.footing, seen.view);
        let offsets = nearest.map(|(_, node)| {
            let step = node.map(|it| terrain.graph.origin(outlook.first_steps[it.index()]));
            step.map_or(Vec3::ZERO, |it| frame.local(it - memory.footing))
        });
        let directions = offsets.map(|it| it.truncate() / it.truncate().length().max(32.0));
        Self {
            forward: directions.map(|it| it.x),
            left: directions.map(|it| it.y),
            rise: offsets.map(|it| saturate(it.z, 64.0)),
            nearness: nearest.map(|(cost, _)| fade(cost, 800.0)),
        }
    }
}

/// Which of the ways an item counts for.
fn need(Moment { seen, terrain, .. }: Moment, kind: ItemKind) -> Option<usize> {
    match terrain.game().item(kind).effect {
        Effect::Weapon { weapon, .. } if !seen.inventory.weapons.contains(weapon) => {
            is_heavy(terrain.game().weapon(weapon)).then_some(0)
        }
        Effect::Armour { .. } => Some(1),
        Effect::Health { .. } => Some(2),
        Effect::Ammo { .. } => Some(3),
        Effect::Powerup(powerup) => powerup.is_decisive().then_some(4),
        _ => None,
    }
}
