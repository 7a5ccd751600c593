use super::{Hurt, Layout, Push, Teleporter, Trigger, target_of};
use crate::entity::Entity;
use fragmime_core::{Aabb, Vec3, wrap_degrees};

const NO_TOUCH: u32 = 1;
const ARRIVAL_HEIGHT: f32 = 27.0;
/// Deathmatch servers kill whoever tries to leave the level. This goes through any armour.
const EXIT_DAMAGE: f32 = 10_000.0;

impl Layout {
    pub(super) fn add_trigger(&mut self, entity: &Entity, volume: Option<Aabb>, all: &[&Entity]) {
        match (entity.class(), volume) {
            ("trigger_teleport", Some(bounds)) => {
                self.teleporters.extend(teleporter(entity, bounds, all));
            }
            ("trigger_push", Some(bounds)) => {
                let velocity = entity.direction() * entity.number_or("speed", 1000.0) * 10.0;
                self.pushes.push(Push { bounds, velocity });
            }
            ("trigger_hurt", Some(bounds)) => {
                self.hurts.push(Hurt { bounds, damage: entity.number_or("dmg", 5.0).max(0.0) });
            }
            ("trigger_changelevel", Some(bounds)) => {
                self.hurts.push(Hurt { bounds, damage: EXIT_DAMAGE });
            }
            _ => self.triggers.extend(trigger(entity, volume)),
        }
    }
}

fn teleporter(entity: &Entity, bounds: Aabb, all: &[&Entity]) -> Option<Teleporter> {
    let destination = target_of(entity, all)?;
    let is_marker = destination.class() == "info_teleport_destination";
    let exit = destination.origin() + Vec3::Z * if is_marker { ARRIVAL_HEIGHT } else { 0.0 };
    let yaw = wrap_degrees(destination.angles().yaw);
    Some(Teleporter { bounds, exit, yaw, name: entity.name() })
}

fn trigger(entity: &Entity, volume: Option<Aabb>) -> Option<Trigger> {
    let delay_s = entity.number_or("delay", 0.0).max(0.0);
    let relay = relay(entity.name(), entity.target()?, delay_s);
    let touched = |wait_s| {
        let shootable = entity.is_shootable();
        let bounds = volume.filter(|_| shootable || !entity.has_flag(NO_TOUCH));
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
