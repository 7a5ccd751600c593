use super::triggers::relay;
use super::{Layout, Mover, MoverKind, Stop, model_number, target_of};
use crate::entity::{Entity, without_noise};
use fragmime_core::{Aabb, Vec3};
use std::collections::BTreeSet;

const STAYS: f32 = -1.0;
const MAX_TRAIN_STOPS: usize = 256;
/// The game widens both a zone and the player by a unit before it compares them.
const TOUCH_MARGIN: Vec3 = Vec3::splat(2.0);
const DOOR_REACH: Vec3 = Vec3::new(60.0, 60.0, 8.0);

const LIFT_LOW_TRIGGER: u32 = 1;
const DOOR_STARTS_OPEN: u32 = 1;
const DOOR_UNLINKED: u32 = 4;
const DOOR_NEEDS_KEY: u32 = 8 | 16;
const DOOR_TOGGLES: u32 = 32;
const SECRET_STAYS_OPEN: u32 = 1;
const SECRET_FIRST_LEFT: u32 = 2;
const SECRET_FIRST_DOWN: u32 = 4;
const SECRET_ALWAYS_SHOOTABLE: u32 = 16;

impl Layout {
    pub(super) fn add_mover(
        &mut self,
        entity: &Entity,
        model: usize,
        bounds: Aabb,
        all: &[&Entity],
    ) {
        let wall = Mover {
            model,
            bounds,
            kind: MoverKind::Wall,
            stops: vec![Stop { offset: entity.origin(), wait_s: STAYS }],
            speed: 0.0,
            name: entity.name(),
            target: entity.target(),
            shootable: false,
            zone: None,
            crush_damage: 0.0,
            group: self.movers.len(),
        };
        let mut mover = match entity.class() {
            "func_wall" | "func_bossgate" => wall,
            "func_plat" => lift(entity, wall),
            "func_door" => door(entity, wall),
            "func_door_secret" => secret_door(entity, wall),
            "func_button" => button(entity, wall),
            "func_train" => train(entity, wall, all),
            _ => return,
        };
        // A mover that fires its target late does so through a relay. No map's name holds a quote.
        let delay_s = entity.number_or("delay", 0.0);
        if let Some(target) = mover.target.take_if(|_| delay_s > 0.0) {
            mover.target = Some(format!("\"delay {}\"", mover.group));
            self.triggers.push(relay(mover.target.clone(), target, delay_s));
        }
        self.movers.push(mover);
    }
}

fn speed(entity: &Entity, default: f32) -> f32 {
    entity.number_or("speed", default).abs().max(1.0)
}

fn lift(entity: &Entity, wall: Mover) -> Mover {
    let height = entity.number_or("height", wall.bounds.size().z - 8.0);
    let raised = wall.bounds.moved(entity.origin());
    let half = (raised.size() / 2.0 - 25.0).max(Vec3::splat(0.5));
    let bottom = raised.max.z - height;
    let top = if entity.has_flag(LIFT_LOW_TRIGGER) { bottom } else { raised.max.z } + 8.0;
    let zone =
        Aabb::new((raised.centre() - half).with_z(bottom), (raised.centre() + half).with_z(top));
    Mover {
        kind: MoverKind::Lift,
        stops: vec![
            Stop { offset: entity.origin() - Vec3::Z * height, wait_s: STAYS },
            Stop { offset: entity.origin(), wait_s: 3.0 },
        ],
        speed: speed(entity, 150.0),
        zone: Some(zone.grown(TOUCH_MARGIN)),
        crush_damage: 1.0,
        ..wall
    }
}

/// The far end of a door or button, which slides by its own size less its lip.
fn slid(entity: &Entity, bounds: Aabb, default_lip: f32) -> Vec3 {
    let direction = entity.direction();
    let length = direction.dot(bounds.size()).abs() - entity.number_or("lip", default_lip);
    entity.origin() + direction * length
}

fn door(entity: &Entity, wall: Mover) -> Mover {
    let mut ends = [entity.origin(), slid(entity, wall.bounds, 8.0)];
    if entity.has_flag(DOOR_STARTS_OPEN) {
        ends.reverse();
    }
    let wait_s = if entity.has_flag(DOOR_TOGGLES) { STAYS } else { entity.number_or("wait", 3.0) };
    let opens_by_touch =
        wall.name.is_none() && !entity.is_shootable() && !entity.has_flag(DOOR_NEEDS_KEY);
    Mover {
        kind: MoverKind::Door,
        stops: vec![Stop { offset: ends[0], wait_s: STAYS }, Stop { offset: ends[1], wait_s }],
        speed: speed(entity, 100.0),
        shootable: entity.is_shootable(),
        zone: opens_by_touch
            .then(|| wall.bounds.moved(entity.origin()).grown(DOOR_REACH + TOUCH_MARGIN)),
        crush_damage: entity.number_or("dmg", 2.0),
        ..wall
    }
}

fn secret_door(entity: &Entity, wall: Mover) -> Mover {
    let angles = entity.angles();
    let aside = match (entity.has_flag(SECRET_FIRST_DOWN), entity.has_flag(SECRET_FIRST_LEFT)) {
        (true, _) => -angles.up(),
        (false, true) => -angles.right(),
        (false, false) => angles.right(),
    };
    let leg = |way: Vec3, key| {
        without_noise(way) * entity.number_or(key, way.dot(wall.bounds.size()).abs())
    };
    let halfway = entity.origin() + leg(aside, "t_width");
    let open = halfway + leg(angles.forward(), "t_length");
    let wait_s =
        if entity.has_flag(SECRET_STAYS_OPEN) { STAYS } else { entity.number_or("wait", 5.0) };
    Mover {
        kind: MoverKind::SecretDoor,
        stops: vec![
            wall.stops[0],
            Stop { offset: halfway, wait_s: 1.0 },
            Stop { offset: open, wait_s },
        ],
        speed: 50.0,
        shootable: wall.name.is_none() || entity.has_flag(SECRET_ALWAYS_SHOOTABLE),
        crush_damage: entity.number_or("dmg", 2.0),
        ..wall
    }
}

fn button(entity: &Entity, wall: Mover) -> Mover {
    let pressed =
        Stop { offset: slid(entity, wall.bounds, 4.0), wait_s: entity.number_or("wait", 1.0) };
    let shootable = entity.is_shootable();
    Mover {
        kind: MoverKind::Button,
        stops: vec![wall.stops[0], pressed],
        speed: speed(entity, 40.0),
        shootable,
        zone: (!shootable).then(|| wall.bounds.moved(entity.origin()).grown(Vec3::ONE)),
        ..wall
    }
}

fn train(entity: &Entity, wall: Mover, all: &[&Entity]) -> Mover {
    let mut corners: Vec<&Entity> = Vec::new();
    let mut next = target_of(entity, all);
    while let Some(corner) = next
        && corners.len() < MAX_TRAIN_STOPS
        && !corners.iter().any(|&seen| std::ptr::eq(seen, corner))
    {
        corners.push(corner);
        next = target_of(corner, all);
    }
    let stop = |corner: &&Entity| Stop {
        offset: corner.origin() - wall.bounds.min,
        wait_s: corner.number_or("wait", 0.1),
    };
    let mut stops: Vec<Stop> = corners.iter().map(stop).collect();
    match stops.as_mut_slice() {
        [] => return Mover { target: None, ..wall },
        [.., last] if next.is_none() => last.wait_s = STAYS,
        _ => {}
    }
    Mover {
        kind: MoverKind::Train,
        stops,
        speed: speed(entity, 100.0),
        target: None,
        crush_damage: entity.number_or("dmg", 2.0),
        ..wall
    }
}

/// Doors that touch open together, from one zone around them all.
pub(super) fn link_doors(movers: &mut [Mover], entities: &[&Entity]) {
    let unlinked = entities.iter().filter(|entity| entity.has_flag(DOOR_UNLINKED));
    let unlinked: BTreeSet<usize> = unlinked.filter_map(|entity| model_number(entity)).collect();
    let links = |mover: &Mover| mover.kind == MoverKind::Door && !unlinked.contains(&mover.model);
    let mut loose: Vec<usize> = (0..movers.len()).rev().filter(|&it| links(&movers[it])).collect();
    while let Some(first) = loose.pop() {
        let (mut group, mut searched) = (vec![first], 0);
        while let Some(&door) = group.get(searched) {
            let bounds = movers[door].bounds;
            group.extend(loose.extract_if(.., |other| movers[*other].bounds.overlaps(bounds)));
            searched += 1;
        }
        let zones = group.iter().map(|&door| movers[door].zone);
        let zone = zones.reduce(|one, other| Some(union(one?, other?))).flatten();
        for door in group {
            (movers[door].group, movers[door].zone) = (first, zone);
        }
    }
}

fn union(one: Aabb, other: Aabb) -> Aabb {
    Aabb::new(one.min.min(other.min), one.max.max(other.max))
}
