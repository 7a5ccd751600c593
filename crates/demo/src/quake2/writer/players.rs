//! A recording's players as entities, as a player state and as records of the extension.

use super::precache::{HEALTH_ICON, Precache};
use super::stream::Stream;
use crate::quake2::assets::{self, ICONS, Icon, WEAPON_ASSETS};
use crate::quake2::codec::{
    Eighths, Entity, FRAME_MS, PlayerState, animation, config, effect, entity_event, motion, stat,
};
use crate::quake2::extension::{Pose, Record};
use fragmime_core::{
    Angles, Event, EventKind, Footwork, Game, Inventory, ItemKind, Player, PlayerId, Powerup,
    Recording, SoundKind, Vec3,
};

const PICKUP_SHOWN_MS: u32 = 3000;
/// The frame of the jump that is held in the air.
const AIRBORNE: u16 = animation::JUMP.start + 1;

pub(super) struct Puppet<'a> {
    id: PlayerId,
    player: &'a Player,
    gravity: f32,
    time_ms: u32,
    /// `None` while the track does not show them.
    row: Option<usize>,
    /// The row of their inventory that the extension is to get next.
    next_inventory: usize,
    frags: i32,
    event: u8,
    is_hurt: bool,
    died_ms: u32,
    fired_ms: Option<u32>,
    taken: Option<(u32, ItemKind)>,
}

impl<'a> Puppet<'a> {
    pub fn new(recording: &'a Recording, id: PlayerId) -> Self {
        Self {
            id,
            player: recording.player(id),
            gravity: recording.physics.gravity,
            time_ms: 0,
            row: None,
            next_inventory: 0,
            frags: 0,
            event: 0,
            is_hurt: false,
            died_ms: 0,
            fired_ms: None,
            taken: None,
        }
    }

    /// `events` are those since the last frame.
    pub fn advance(&mut self, time_ms: u32, events: &[Event]) {
        let (track, id) = (&self.player.track, self.id);
        self.row = track.row_at(time_ms).filter(|&row| time_ms - track.time_ms[row] < FRAME_MS);
        (self.time_ms, self.event, self.is_hurt) = (time_ms, 0, false);
        for event in events {
            match event.kind {
                EventKind::Spawn { player } | EventKind::Teleport { player } if player == id => {
                    self.event = entity_event::TELEPORT;
                }
                EventKind::Sound { player, kind: SoundKind::Footstep, .. }
                    if player == Some(id) =>
                {
                    self.event = self.event.max(entity_event::FOOTSTEP);
                }
                EventKind::Score { player, frags } if player == id => self.frags = frags,
                EventKind::Damage { victim, .. } if victim == id => self.is_hurt = true,
                EventKind::Death { victim, .. } if victim == id => self.died_ms = time_ms,
                EventKind::Shot { player, .. } if player == id => self.fired_ms = Some(time_ms),
                EventKind::Pickup { player, item, .. } if player == id => {
                    self.taken = Some((time_ms, item))
                }
                _ => {}
            }
        }
    }

    fn inventory(&self) -> Inventory {
        self.player.inventory.at(self.time_ms).copied().unwrap_or_default()
    }

    fn velocity(&self, row: usize) -> Vec3 {
        let track = &self.player.track;
        let before = row.saturating_sub(1);
        let seconds = (track.time_ms[row] - track.time_ms[before]).max(1) as f32 / 1000.0;
        track.velocity[row].unwrap_or((track.origin[row] - track.origin[before]) / seconds)
    }

    fn footwork(&self, row: usize) -> Footwork {
        let on_ground = self.velocity(row).z == 0.0;
        self.player.track.footwork_at(row).unwrap_or(Footwork { on_ground, ..Footwork::default() })
    }

    fn animation(&self, row: usize) -> u16 {
        let (track, moves) = (&self.player.track, self.velocity(row).truncate().length() > 1.0);
        let cycle = match (track.is_crouched(row), moves) {
            _ if !track.alive[row] => {
                let fallen = ((self.time_ms - self.died_ms) / FRAME_MS).min(100) as u16;
                return (animation::DEATH.start + fallen).min(animation::DEATH.end - 1);
            }
            (true, true) => animation::CROUCH_WALK,
            (true, false) => animation::CROUCH,
            _ if !self.footwork(row).on_ground => return AIRBORNE,
            (false, true) => animation::RUN,
            (false, false) => animation::STAND,
        };
        cycle.start + (self.time_ms / FRAME_MS % cycle.len() as u32) as u16
    }

    pub fn entity(&self) -> Option<Entity> {
        let (track, row) = (&self.player.track, self.row?);
        let (view, alive) = (track.view[row], track.alive[row]);
        let glow = |powerup, effect| if track.powerups[row].contains(powerup) { effect } else { 0 };
        let solid = if track.is_crouched(row) { Entity::CROUCHING } else { Entity::STANDING };
        Some(Entity {
            number: self.id.0 + 1,
            model: Entity::PLAYER_MODEL,
            held_model: if alive { Entity::PLAYER_MODEL } else { 0 },
            frame: self.animation(row),
            skin: u32::from(self.id.0) | u32::from(self.inventory().weapon.0 + 1) << 8,
            effects: glow(Powerup::Damage, effect::QUAD)
                | glow(Powerup::Invulnerability, effect::INVULNERABLE),
            origin: track.origin[row].into(),
            angles: Entity::angles_of(Angles::new(view.pitch / 3.0, view.yaw)),
            event: self.event,
            solid: if alive { solid } else { 0 },
        })
    }

    /// As their own client would be told.
    pub fn state(&self, precache: &Precache) -> PlayerState {
        let unseen = PlayerState { motion: motion::FROZEN, fov: 90, ..PlayerState::default() };
        let Some(row) = self.row else { return unseen };
        let (track, inventory) = (&self.player.track, self.inventory());
        let (alive, crouched, footwork) =
            (track.alive[row], track.is_crouched(row), self.footwork(row));
        let gun = precache.models.index(&assets::model_in_hand(inventory.weapon));
        PlayerState {
            motion: if alive { motion::NORMAL } else { motion::DEAD },
            origin: track.origin[row].into(),
            velocity: self.velocity(row).into(),
            flags: PlayerState::flags_of(footwork, crouched),
            timer: footwork.timer.left,
            gravity: self.gravity as i16,
            eye_height: (Game::Quake2.posed_eye(Vec3::ZERO, crouched || !alive).z * 4.0) as i8,
            angles: PlayerState::angles_of(track.view[row]),
            gun: if alive { gun } else { 0 },
            gun_frame: self.gun_frame(&inventory),
            stats: self.stats(&inventory, precache),
            ..unseen
        }
    }

    /// The frames of firing follow those of raising the weapon.
    fn gun_frame(&self, inventory: &Inventory) -> u8 {
        let idle = WEAPON_ASSETS[usize::from(inventory.weapon.0)].idle_frame;
        let raise_ms = Game::Quake2.weapon(inventory.weapon).raise_ms;
        let firing = |fired_ms: u32| {
            ((raise_ms + self.time_ms - fired_ms) / FRAME_MS).min(idle.into()) as u8
        };
        self.fired_ms.map_or(idle, firing)
    }

    fn stats(&self, inventory: &Inventory, precache: &Precache) -> [i16; stat::COUNT] {
        let icon = |name| i16::from(precache.images.index(name));
        let worn = ICONS.iter().find(|row| row.1 == Icon::Armour(inventory.armour_share));
        let ammo = Game::Quake2.weapon(inventory.weapon).ammo;
        let taken = self.taken.filter(|(taken_ms, _)| self.time_ms - taken_ms < PICKUP_SHOWN_MS);
        let mut stats = [0; stat::COUNT];
        stats[stat::HEALTH_ICON] = icon(HEALTH_ICON);
        stats[stat::HEALTH] = inventory.health;
        stats[stat::AMMO_ICON] = icon(WEAPON_ASSETS[usize::from(inventory.weapon.0)].ammo_icon);
        stats[stat::AMMO] = ammo.map_or(0, |(ammo, _)| inventory.ammo(ammo) as i16);
        stats[stat::ARMOUR_ICON] = worn.map_or(0, |row| icon(row.0));
        stats[stat::ARMOUR] = inventory.armour;
        stats[stat::PICKUP_NAME] = taken
            .map_or(0, |(_, item)| config::ITEMS as i16 + 1 + i16::from(assets::lookalike(item).0));
        stats[stat::FRAGS] = self.frags as i16;
        stats[stat::FLASHES] = self.is_hurt.into();
        stats
    }

    /// States their pose in this frame, and their belongings before `until_ms`.
    pub fn extension(&mut self, stream: &mut Stream, until_ms: u32) {
        let (track, belongings, player) = (&self.player.track, &self.player.inventory, self.id);
        if let Some(row) = self.row {
            let footwork = track.footwork_at(row);
            let pose = Pose {
                angles: PlayerState::angles_of(track.view[row]),
                velocity: track.velocity[row].map(Eighths::from),
                footwork: footwork.map(|it| [PlayerState::flags_of(it, false), it.timer.left]),
            };
            stream.extension(&Record::Pose { time_ms: self.time_ms, player, pose });
        }
        while let Some(&time_ms) =
            belongings.time_ms.get(self.next_inventory).filter(|&&it| it < until_ms)
        {
            let inventory = belongings.inventory[self.next_inventory];
            stream.extension(&Record::Belongings { time_ms, player, inventory });
            self.next_inventory += 1;
        }
    }
}
