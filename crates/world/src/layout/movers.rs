use super::triggers::relay;
use super::{Layout, Mover, MoverKind, Names, Stop, model_number};
use crate::entity::{Entity, without_noise};
use fragmime_core::{Aabb, Game, Vec3};
use std::collections::{BTreeMap, BTreeSet};

const STAYS: f32 = -1.0;
const MAX_TRAIN_STOPS: usize = 256;
/// The game widens both a zone and the player by a unit before it compares them.
const TOUCH_MARGIN: Vec3 = Vec3::splat(2.0);
const DOOR_REACH: Vec3 = Vec3::new(60.0, 60.0, 8.0);

const LIFT_LOW_TRIGGER: u32 = 1;
const DOOR_STARTS_OPEN: u32 = 1;
const DOOR_UNLINKED: u32 = 4;
const DOOR_TOGGLES: u32 = 32;
const SECRET_FIRST_LEFT: u32 = 2;
const SECRET_FIRST_DOWN: u32 = 4;
const WALL_STARTS_ON: u32 = 4;

/// The defaults and flags in which the games differ. A flag that a game lacks is 0.
struct Customs {
    lift_speed: f32,
    lift_acceleration: Option<f32>,
    lift_damage: f32,
    door_speed_factor: f32,
    door_needs_key: u32,
    secret_stays_open: u32,
    secret_always_shootable: u32,
    button_wait_s: f32,
    train_damage: f32,
    train_starts_on: u32,
    wall_is_switched: u32,
}

const QUAKE: Customs = Customs {
    lift_speed: 150.0,
    lift_acceleration: None,
    lift_damage: 1.0,
    door_speed_factor: 1.0,
    door_needs_key: 8 | 16,
    secret_stays_open: 1,
    secret_always_shootable: 16,
    button_wait_s: 1.0,
    train_damage: 2.0,
    train_starts_on: 0,
    wall_is_switched: 0,
};

const QUAKE2: Customs = Customs {
    lift_speed: 200.0,
    lift_acceleration: Some(50.0),
    lift_damage: 2.0,
    door_speed_factor: 2.0,
    door_needs_key: 0,
    secret_stays_open: 0,
    secret_always_shootable: 1,
    button_wait_s: 3.0,
    train_damage: 100.0,
    train_starts_on: 1,
    wall_is_switched: 1 | 2,
};

impl Layout {
    pub(super) fn add_mover(
        &mut self,
        entity: &Entity,
        model: usize,
        bounds: Aabb,
        names: &Names,
        dialect: Game,
    ) {
        let customs = match dialect {
            Game::QuakeWorld => &QUAKE,
            Game::Quake2 => &QUAKE2,
        };
        let wall = Mover {
            model,
            bounds,
            kind: MoverKind::Wall,
            stops: vec![Stop { offset: entity.origin(), wait_s: STAYS }],
            speed: 0.0,
            acceleration: None,
            name: entity.name(),
            target: entity.target(),
            shootable: false,
            zone: None,
            crush_damage: 0.0,
            group: self.movers.len(),
        };
        let mut mover = match entity.class() {
            "func_wall"
                if entity.has_flag(customs.wall_is_switched)
                    && !entity.has_flag(WALL_STARTS_ON) =>
            {
                return;
            }
            "func_wall" | "func_bossgate" | "func_conveyor" | "func_object" => wall,
            "func_plat" => lift(entity, wall, customs),
            "func_door" => door(entity, wall, customs),
            "func_door_secret" => secret_door(entity, wall, customs),
            "func_button" => button(entity, wall, customs),
            "func_train" => train(entity, wall, names, customs),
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

fn lift(entity: &Entity, wall: Mover, customs: &Customs) -> Mover {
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
        speed: speed(entity, customs.lift_speed),
        // The key is the speed that is gained in each tenth of a second.
        acceleration: customs
            .lift_acceleration
            .map(|it| entity.number_or("accel", it).abs().max(1.0) * 10.0),
        zone: Some(zone.grown(TOUCH_MARGIN)),
        crush_damage: customs.lift_damage,
        ..wall
    }
}

/// The far end of a door or button, which slides by its own size less its lip.
fn slid(entity: &Entity, bounds: Aabb, default_lip: f32) -> Vec3 {
    let direction = entity.direction();
    let length = direction.dot(bounds.size()).abs() - entity.number_or("lip", default_lip);
    entity.origin() + direction * length
}

fn door(entity: &Entity, wall: Mover, customs: &Customs) -> Mover {
    let mut ends = [entity.origin(), slid(entity, wall.bounds, 8.0)];
    if entity.has_flag(DOOR_STARTS_OPEN) {
        ends.reverse();
    }
    let wait_s = if entity.has_flag(DOOR_TOGGLES) { STAYS } else { entity.number_or("wait", 3.0) };
    let opens_by_touch =
        wall.name.is_none() && !entity.is_shootable() && !entity.has_flag(customs.door_needs_key);
    Mover {
        kind: MoverKind::Door,
        stops: vec![Stop { offset: ends[0], wait_s: STAYS }, Stop { offset: ends[1], wait_s }],
        speed: speed(entity, 100.0) * customs.door_speed_factor,
        shootable: entity.is_shootable(),
        zone: opens_by_touch
            .then(|| wall.bounds.moved(entity.origin()).grown(DOOR_REACH + TOUCH_MARGIN)),
        crush_damage: entity.number_or("dmg", 2.0),
        ..wall
    }
}

fn secret_door(entity: &Entity, wall: Mover, customs: &Customs) -> Mover {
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
    let wait_s = if entity.has_flag(customs.secret_stays_open) {
        STAYS
    } else {
        entity.number_or("wait", 5.0)
    };
    Mover {
        kind: MoverKind::SecretDoor,
        stops: vec![
            wall.stops[0],
            Stop { offset: halfway, wait_s: 1.0 },
            Stop { offset: open, wait_s },
        ],
        speed: 50.0,
        shootable: wall.name.is_none() || entity.has_flag(customs.secret_always_shootable),
        crush_damage: entity.number_or("dmg", 2.0),
        ..wall
    }
}

fn button(entity: &Entity, wall: Mover, customs: &Customs) -> Mover {
    let pressed = Stop {
        offset: slid(entity, wall.bounds, 4.0),
        wait_s: entity.number_or("wait", customs.button_wait_s),
    };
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

fn train(entity: &Entity, wall: Mover, names: &Names, customs: &Customs) -> Mover {
    let mut corners: Vec<&Entity> = Vec::new();
    let mut next = names.target_of(entity);
    while let Some(corner) = next
        && corners.len() < MAX_TRAIN_STOPS
        && !corners.iter().any(|&seen| std::ptr::eq(seen, corner))
    {
        corners.push(corner);
        next = names.target_of(corner);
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
        name: wall.name.clone().filter(|_| !entity.has_flag(customs.train_starts_on)),
        target: None,
        crush_damage: entity.number_or("dmg", customs.train_damage),
        ..wall
    }
}

/// In Quake, doors that touch open together.
pub(super) fn link_touching_doors(movers: &mut [Mover], entities: &[&Entity]) {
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
        link(movers, &group);
    }
}

/// In Quake II, those of one team do.
pub(super) fn link_door_teams(movers: &mut [Mover], entities: &[&Entity]) {
    let named = entities.iter().filter_map(|it| Some((model_number(it)?, it.text("team")?)));
    let team_of: BTreeMap<usize, &str> = named.collect();
    let mut teams: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, door) in movers.iter().enumerate().filter(|it| it.1.kind == MoverKind::Door) {
        if let Some(team) = team_of.get(&door.model) {
            teams.entry(team).or_default().push(index);
        }
    }
    teams.values().for_each(|group| link(movers, group));
}

/// The doors open from one zone around them all.
fn link(movers: &mut [Mover], group: &[usize]) {
    let zones = group.iter().map(|&door| movers[door].zone);
    let zone = zones.reduce(|one, other| Some(union(one?, other?))).flatten();
    for &door in group {
        (movers[door].group, movers[door].zone) = (group[0], zone);
    }
}

fn union(one: Aabb, other: Aabb) -> Aabb {
    Aabb::new(one.min.min(other.min), one.max.max(other.max))
}
