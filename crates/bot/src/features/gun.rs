//! What the player has, and how they have been using the gun.

use super::fade;
use super::schema::group;
use crate::memory::Moment;
use crate::weapons::{CELL_GUN, Class, LAUNCHER, SLOTS, is_heavy, slots};
use fragmime_core::{Powerup, Vec3};

/// An opponent is expected for this long after they were last seen or heard.
const ALERT_S: f32 = 2.0;

group! {
    Supplies {
        /// In hundreds.
        even health: f32,
        /// The damage that health and armour together can take, on a log scale.
        even endurance: f32,
        /// 1 with quad damage or invulnerability.
        even empowered: f32,
        /// By slot: the weapons that can fire, and the one in hand.
        even loaded: [f32; SLOTS],
        even held: [f32; SLOTS],
        /// For the launcher, the cell gun and the weapon in hand: 1 if it is about to run out.
        even shortages: [f32; 3],
        /// The time until the gun is ready.
        even reloading: f32,
    }
}

impl Supplies {
    pub fn of(Moment { seen, memory, terrain }: Moment) -> Self {
        let (inventory, slots, held) = (&seen.inventory, slots(terrain.game()), memory.gun.held());
        let has = |powerup| inventory.powerups.contains(powerup);
        let shortage = |weapon| fade(inventory.seconds_of_fire(terrain.rules, weapon), 3.0);
        Self {
            health: f32::from(inventory.health.min(250)) / 100.0,
            endurance: (inventory.endurance().clamp(10.0, 500.0) / 150.0).ln(),
            empowered: (has(Powerup::Damage) || has(Powerup::Invulnerability)).into(),
            loaded: slots
                .map(|it| it.is_some_and(|it| inventory.can_fire(terrain.rules, it)).into()),
            held: slots.map(|it| (it == Some(held)).into()),
            shortages: [slots[LAUNCHER], slots[CELL_GUN], Some(held)]
                .map(|it| it.map_or(1.0, shortage)),
            reloading: (memory.gun.ready_ms.saturating_sub(seen.time_ms) as f32 / 800.0).min(1.5),
        }
    }
}

group! {
    Gunplay {
        /// An opponent is in sight, or only just left it.
        even in_contact: f32,
        /// Or one has lately been seen or heard.
        even is_alert: f32,
        /// 1 with a loaded rocket launcher, and with a strong weapon in hand.
        even has_launcher: f32,
        even holds_heavy: f32,
        /// 1 while the trigger is held.
        even trigger_down: f32,
        /// 1 just after a single shot, automatic fire, a beam, a rocket and a grenade.
        even just_fired: [f32; Class::COUNT],
        /// The share of the last seconds spent firing beams, rockets and grenades.
        even rates: [f32; 3],
        /// How far the crosshair reaches before a wall, on a log scale.
        even sightline: f32,
    }
}

impl Gunplay {
    pub fn of(Moment { seen, memory, terrain }: Moment, in_contact: bool, impact: Vec3) -> Self {
        let (gun, game) = (&memory.gun, terrain.game());
        let suspect = memory.beliefs.as_ref().map(|beliefs| beliefs.latest(seen.time_ms));
        let is_loaded = |weapon| seen.inventory.can_fire(terrain.rules, weapon);
        let recency = |then_ms| fade(seen.time_ms.saturating_sub(then_ms) as f32, 700.0);
        Self {
            in_contact: in_contact.into(),
            is_alert: (in_contact || suspect.is_some_and(|it| it.age_s < ALERT_S)).into(),
            has_launcher: slots(game)[LAUNCHER].is_some_and(is_loaded).into(),
            holds_heavy: is_heavy(game.weapon(gun.held())).into(),
            trigger_down: gun.trigger_down.into(),
            just_fired: gun.shot_ms.map(|then_ms| then_ms.map_or(0.0, recency)),
            rates: [Class::Beam, Class::Rocket, Class::Grenade].map(|it| gun.rates[it as usize]),
            sightline: (impact
                .distance(game.posed_eye(seen.body.origin, seen.body.crouched))
                .max(16.0)
                / 300.0)
                .ln(),
        }
    }
}
