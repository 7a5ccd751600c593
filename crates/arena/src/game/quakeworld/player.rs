//! One player's state.

use fragmime_core::quakeworld::PLAYER_BOX;
use fragmime_core::{Aabb, Angles, Body, Command, Inventory, PlayerId, Powerup, Vec3, WeaponId};
use fragmime_world::Contents;

const POWERUPS: [Powerup; 4] =
    [Powerup::Damage, Powerup::Invulnerability, Powerup::Invisibility, Powerup::Suit];

pub(super) struct Player {
    /// The first player of the same team.
    pub side: PlayerId,
    pub frags: i32,
    pub alive: bool,
    pub body: Body,
    pub view: Angles,
    pub relocated: bool,
    pub inventory: Inventory,
    pub liquid: Contents,
    /// This tick's.
    pub command: Command,
    pub life: Life,
}

/// What starts afresh at each spawn.
#[derive(Default)]
pub(super) struct Life {
    pub wanted_weapon: Option<WeaponId>,
    pub gun_ready_ms: u32,
    pub beam_sound_ms: u32,
    pub left_barrel: bool,
    pub pain_sound_ms: u32,
    pub burn_ms: u32,
    /// When the lack of air next hurts.
    pub air_ms: u32,
    pub drowning_damage: f32,
    pub powerup_ends_ms: [u32; POWERUPS.len()],
    pub died_ms: u32,
    /// Fire and jump have both been up since the death.
    pub keys_released: bool,
}

impl Player {
    pub fn new(side: PlayerId) -> Self {
        Self {
            side,
            frags: 0,
            alive: false,
            body: Body::default(),
            view: Angles::default(),
            relocated: false,
            inventory: Inventory::default(),
            liquid: Contents::Empty,
            command: Command::default(),
            life: Life::default(),
        }
    }

    pub fn bounds(&self) -> Aabb {
        PLAYER_BOX.moved(self.body.origin)
    }

    /// What touches a trigger: the server grows both boxes by a unit.
    pub fn reach(&self) -> Aabb {
        self.bounds().grown(Vec3::splat(2.0))
    }

    pub fn has(&self, powerup: Powerup) -> bool {
        self.inventory.powerups.contains(powerup)
    }

    pub fn grant(&mut self, powerup: Powerup, until_ms: u32) {
        self.inventory.powerups.set(powerup, true);
        self.life.powerup_ends_ms[powerup as usize] = until_ms;
    }

    pub fn start_tick(&mut self, now_ms: u32) {
        self.relocated = false;
        for powerup in POWERUPS {
            if now_ms >= self.life.powerup_ends_ms[powerup as usize] {
                self.inventory.powerups.set(powerup, false);
            }
        }
    }

    pub fn take_command(&mut self, command: &Command) {
        self.command = *command;
        self.view = if self.alive { command.view } else { Angles::new(0.0, command.view.yaw) };
        self.life.wanted_weapon = command.weapon.or(self.life.wanted_weapon);
    }
}
