use super::{Hurt, Layout, Names, Push, Teleporter, Trigger};
use crate::entity::Entity;
use fragmime_core::{Aabb, Game, Vec3, wrap_degrees};

const NO_TOUCH: u32 = 1;
/// In Quake II: a trigger that is not for players, or not until it is switched on.
const NOT_FOR_PLAYERS: u32 = 2 | 4;
const HURT_STARTS_OFF: u32 = 1;
const HURT_IS_SLOW: u32 = 16;
/// Relative to a `misc_teleporter`.
const TELEPORTER_BEAM: Aabb = Aabb::new(Vec3::new(-8.0, -8.0, 8.0), Vec3::new(8.0, 8.0, 24.0));
/// Deathmatch servers kill whoever tries to leave the level. This goes through any armour.
const EXIT_DAMAGE: f32 = 10_000.0;

impl Layout {
    pub(super) fn add_trigger(
        &mut self,
        entity: &Entity,
        volume: Option<Aabb>,
        names: &Names,
        dialect: Game,
    ) {
        let is_quake2 = dialect == Game::Quake2;
        match (entity.class(), volume) {
            ("misc_teleporter", _) => {
                let found = teleporter(entity, TELEPORTER_BEAM.moved(entity.origin()), names);
                self.teleporters.extend(found.map(|it| Teleporter { name: None, ..it }));
            }
            ("trigger_teleport" | "trigger_custom_teleport", Some(bounds)) => {
                self.teleporters.extend(teleporter(entity, bounds, names));
            }
            ("trigger_push" | "trigger_custom_push", Some(bounds)) => {
                let velocity = entity.direction() * entity.number_or("speed", 1000.0) * 10.0;
                self.pushes.push(Push { bounds, velocity });
            }
            ("trigger_hurt", _) if is_quake2 && entity.has_flag(HURT_STARTS_OFF) => {}
            ("trigger_hurt", Some(bounds)) => {
                let interval_ms =
                    if is_quake2 && !entity.has_flag(HURT_IS_SLOW) { 100 } else { 1000 };
                let damage = entity.number_or("dmg", 5.0).max(0.0);
                self.hurts.push(Hurt { bounds, damage, interval_ms });
            }
            ("trigger_changelevel", Some(bounds)) => {
                self.hurts.push(Hurt { bounds, damage: EXIT_DAMAGE, interval_ms: 1000 });
            }
            _ => self.triggers.extend(trigger(
                entity,
                volume,
                if is_quake2 { NOT_FOR_PLAYERS } else { NO_TOUCH },
            )),
        }
    }
}

fn teleporter(entity: &Entity, bounds: Aabb, names: &Names) -> Option<Teleporter> {
    let destination = names.target_of(entity)?;
    let height = match (entity.class(), destination.class()) {
        (_, "info_teleport_destination") => 27.0,
        ("misc_teleporter", _) | (_, "misc_teleporter_dest") => 10.0,
        _ => 0.0,
    };
    let exit = destination.origin() + Vec3::Z * height;
    let yaw = wrap_degrees(destination.angles().yaw);
    Some(Teleporter { bounds, exit, yaw, name: entity.name() })
}

fn trigger(entity: &Entity, volume: Option<Aabb>, no_touch: u32) -> Option<Trigger> {
    let delay_s = entity.number_or("delay", 0.0).max(0.0);
    let relay = relay(entity.name(), entity.target()?, delay_s);
    let touched = |wait_s| {
        let shootable = entity.is_shootable();
        let bounds = volume.filter(|_| shootable || !entity.has_flag(no_touch));
        Trigger { bounds, wait_s, shootable, ..relay.clone() }
    };
    Some(match entity.class() {
        "trigger_multiple" => touched(entity.number_or("wait", 0.2)),
        "trigger_once" | "trigger_secret" | "trigger_onlyregistered" => touched(-1.0),
        "trigger_counter" => {
            Trigger { count: entity.number_or("count", 2.0).max(1.0) as u32, wait_s: -1.0, ..relay }
        }
        "trigger_relay" => relay,
        _ => return None,
    })
}

pub(super) fn relay(name: Option<String>, target: String, delay_s: f32) -> Trigger {
    let target = Some(target);
    Trigger { bounds: None, name, target, delay_s, wait_s: 0.0, count: 1, shootable: false }
}
