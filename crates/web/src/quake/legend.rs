//! What a page needs to know before it can draw a recording. `pages/quake/types.js` has the same shapes.

use super::words;
use fragmime_core::{
    Aabb, Cause, Delivery, Effect, Game, ImpactKind, ItemSpec, Recording, Vec3, Viewpoint,
    WeaponSpec,
};
use fragmime_nav::{Edge, Graph, StateField};
use fragmime_world::World;
use serde_json::{Value, json};

pub(super) const CAUSES: [(Cause, &str); 9] = [
    (Cause::Discharge, "discharge"),
    (Cause::Lava, "lava"),
    (Cause::Slime, "slime"),
    (Cause::Drowning, "drowned"),
    (Cause::Fall, "fall"),
    (Cause::Telefrag, "telefrag"),
    (Cause::Crushed, "crushed"),
    (Cause::Trigger, "trap"),
    (Cause::GaveUp, "gave up"),
];

pub(super) const IMPACTS: [(ImpactKind, &str); 7] = [
    (ImpactKind::Explosion, "explosion"),
    (ImpactKind::Pellets, "pellets"),
    (ImpactKind::Nail, "nail"),
    (ImpactKind::Blood, "blood"),
    (ImpactKind::TeleportFlash, "teleport"),
    (ImpactKind::Bolt, "bolt"),
    (ImpactKind::Plasma, "plasma"),
];

pub(super) fn game(game: Game) -> Value {
    let spec = game.spec();
    let weapons = spec.weapons.iter().map(|weapon| words::title(weapon.name));
    json!({
        "title": spec.title,
        "eye": spec.eye_height,
        "crouchedEye": spec.crouch.map(|crouch| crouch.eye_height),
        "pitchLimits": spec.pitch_limits,
        "frameMs": spec.logic_tick_ms,
        "weapons": Vec::from_iter(spec.weapons.iter().map(weapon)),
        "items": Vec::from_iter(spec.items.iter().map(item)),
        "causes": Vec::from_iter(weapons.chain(CAUSES.map(|(_, name)| name.into()))),
        "impacts": IMPACTS.map(|(_, name)| name),
    })
}

fn weapon(spec: &WeaponSpec) -> Value {
    let shape = match spec.delivery {
        Delivery::Melee { .. } => "melee",
        Delivery::Pellets { count: 1, .. } => "bullets",
        Delivery::Pellets { .. } => "pellets",
        Delivery::Beam { .. } => "beam",
        Delivery::Rail { .. } => "rail",
        Delivery::Missile { .. } if spec.splash > 0.0 => "rocket",
        Delivery::Missile { .. } => "dart",
        Delivery::Lobbed { .. } => "grenade",
    };
    json!({ "name": spec.name, "shape": shape, "ammo": spec.ammo.map(|(kind, _)| kind.0) })
}

/// `detail` tells items of one shape apart.
fn item(spec: &ItemSpec) -> Value {
    let (shape, detail) = match spec.effect {
        Effect::Armour { share, .. } => ("armour", share),
        Effect::Shard { .. } => ("shard", 0.0),
        Effect::Health { points, .. } => ("health", points.into()),
        Effect::Vigour { .. } => ("health", 0.0),
        Effect::Ammo { ammo, .. } => ("ammo", ammo.0.into()),
        Effect::Weapon { weapon, .. } | Effect::Dropped { weapon, .. } => {
            ("weapon", weapon.0.into())
        }
        Effect::Powerup(powerup) => ("powerup", (powerup as u8).into()),
        Effect::Pack | Effect::Pouch { .. } => ("pack", 0.0),
    };
    let (title, centre) = (words::title(spec.name), spec.touch.centre());
    json!({ "name": spec.name, "title": title, "shape": shape, "detail": detail, "centre": centre })
}

/// `url` is that of its triangles.
pub(super) fn map(world: &World, url: &str) -> Value {
    let layout = world.layout();
    let corners = |bounds: Aabb| [bounds.min, bounds.max];
    let movers =
        layout.movers.iter().map(|it| json!({ "model": it.model, "rest": it.stops[0].offset }));
    json!({
        "title": world.title(),
        "url": url,
        "movers": Vec::from_iter(movers),
        "teleporters": Vec::from_iter(layout.teleporters.iter().map(|it| corners(it.bounds))),
        "pushes": Vec::from_iter(layout.pushes.iter().map(|it| corners(it.bounds))),
    })
}

pub(super) fn match_info(recording: &Recording) -> Value {
    let players = recording.players.iter().map(|player| {
        let team = if recording.rules.teams { player.team.as_str() } else { "" };
        json!({ "name": player.name, "team": team, "isBot": player.is_bot })
    });
    let recorder = match recording.viewpoint {
        Viewpoint::FirstPerson(recorder) => Some(recorder.0),
        Viewpoint::Server | Viewpoint::Spectator => None,
    };
    json!({
        "players": Vec::from_iter(players),
        "recorder": recorder,
        "usesAmmo": recording.rules.uses_ammo(),
        "startMs": recording.match_ms.start,
        "endMs": recording.match_ms.end,
        "durationMs": recording.duration_ms,
    })
}

pub(super) fn learned(graph: &Graph, states: &[StateField]) -> Value {
    let edge = |edge: &Edge| {
        let Edge { from, to, kind, traffic, via, .. } = edge;
        json!({ "from": from, "to": to, "kind": kind, "traffic": traffic, "via": via })
    };
    let state = |state: &StateField| {
        let StateField { description, time_share, potential } = state;
        json!({ "description": description, "share": time_share, "potential": potential })
    };
    json!({
        "nodes": Vec::from_iter(graph.nodes.iter().map(|node| whole(node.origin))),
        "edges": Vec::from_iter(graph.edges.iter().map(edge)),
        "states": Vec::from_iter(states.iter().map(state)),
    })
}

pub(super) fn whole(point: Vec3) -> [i32; 3] {
    point.round().as_ivec3().to_array()
}
