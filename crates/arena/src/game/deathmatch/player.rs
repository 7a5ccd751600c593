//! One player's state.

use super::Rulebook;
use fragmime_core::{
    Aabb, Angles, Body, Command, Game, Inventory, PlayerId, Powerup, Vec3, WeaponId,
};
use fragmime_world::{Contents, Spawn};

pub(in crate::game) struct Player<R: Rulebook> {
    game: Game,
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
    pub last_spawn: Option<Spawn>,
    pub life: Life<R::Life>,
}

/// What starts afresh at each spawn.
#[derive(Default)]
pub(in crate::game) struct Life<Own> {
    pub wanted_weapon: Option<WeaponId>,
    pub gun_ready_ms: u32,
    pub pain_sound_ms: u32,
    pub burn_ms: u32,
    /// When the lack of air next hurts.
    pub air_ms: u32,
    /// The row of the table of drowning.
    pub gasps: usize,
    pub powerup_ends_ms: [u32; Powerup::ALL.len()],
    pub spawned_ms: u32,
    pub died_ms: u32,
    /// Fire and jump have both been up since the death.
    pub keys_released: bool,
    /// The game's.
    pub own: Own,
}

impl<R: Rulebook> Player<R> {
    pub fn new(game: Game, side: PlayerId) -> Self {
        Self {
            game,
            side,
            frags: 0,
            alive: false,
            body: Body::default(),
            view: Angles::default(),
            relocated: false,
            inventory: Inventory::default(),
            liquid: Contents::Empty,
            command: Command::default(),
            last_spawn: None,
            life: Life::default(),
        }
    }

    pub fn bounds(&self) -> Aabb {
        self.game.posed_box(self.body.crouched).moved(self.body.origin)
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

    /// Returns the damage that the armour took.
    pub fn spend_armour(&mut self, damage: f32, share: f32) -> f32 {
        let inventory = &mut self.inventory;
        let saved = (damage * share).ceil().min(f32::from(inventory.armour));
        inventory.armour -= saved as i16;
        if inventory.armour == 0 {
            inventory.armour_share = 0.0;
        }
        saved
    }

    pub fn start_tick(&mut self, now_ms: u32) {
        self.relocated = false;
        for powerup in Powerup::ALL {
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
