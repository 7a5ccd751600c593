//! What differs between games, as tables.

use crate::{Aabb, Effect, ItemSpec, WeaponSpec, quake2, quakeworld};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The most kinds of ammunition that any game has.
pub const AMMO_KINDS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    #[default]
    QuakeWorld,
    Quake2,
}

/// A row of [`Game::weapons`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct WeaponId(pub u8);

/// A row of [`Game::items`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ItemKind(pub u8);

/// A row of [`Game::ammo_limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AmmoId(pub u8);

/// What a learner or a player needs to know of a game, beside a server's [`Physics`].
#[derive(Clone, Copy, Debug)]
pub struct GameSpec {
    /// The name in flags and JSON.
    pub name: &'static str,
    /// The name in sentences.
    pub title: &'static str,
    pub weapons: &'static [WeaponSpec],
    pub items: &'static [ItemSpec],
    /// By [`Inventory::pouch`](crate::Inventory::pouch), and then by [`AmmoId`].
    pub ammo_limits: &'static [&'static [u16]],
    /// The box and the heights are relative to a standing player's origin.
    pub player_box: Aabb,
    pub eye_height: f32,
    pub muzzle_height: f32,
    pub crouch: Option<Crouch>,
    pub has_ladders: bool,
    pub pitch_limits: [f32; 2],
    pub step_height: f32,
    pub jump_speed: f32,
    /// Of landing on dry ground at a speed.
    pub fall_damage: fn(f32) -> f32,
    /// How often weapons and items are attended to, and at most how often a demo shows a player.
    pub logic_tick_ms: u32,
    /// The [`Rules::mode`] that duels are played in.
    pub usual_mode: u8,
    /// A server's default settings; `max_speed` is the running speed.
    pub physics: Physics,
}

/// The origin stays where it is when a player crouches.
#[derive(Clone, Copy, Debug)]
pub struct Crouch {
    pub player_box: Aabb,
    pub eye_height: f32,
    pub speed: f32,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::QuakeWorld, Self::Quake2];

    #[inline]
    pub fn spec(self) -> &'static GameSpec {
        match self {
            Self::QuakeWorld => &quakeworld::SPEC,
            Self::Quake2 => &quake2::SPEC,
        }
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    pub fn physics(self) -> Physics {
        self.spec().physics
    }

    pub fn run_speed(self) -> f32 {
        self.spec().physics.max_speed
    }

    pub fn weapons(self) -> &'static [WeaponSpec] {
        self.spec().weapons
    }

    pub fn items(self) -> &'static [ItemSpec] {
        self.spec().items
    }

    /// What a player without a pouch can carry.
    pub fn ammo_limits(self) -> &'static [u16] {
        self.spec().ammo_limits[0]
    }

    /// Relative to a standing player's origin.
    #[inline]
    pub fn player_box(self) -> Aabb {
        self.spec().player_box
    }

    /// Relative to the player's origin.
    #[inline]
    pub fn posed_box(self, crouched: bool) -> Aabb {
        self.spec().crouch.filter(|_| crouched).map_or(self.player_box(), |it| it.player_box)
    }

    /// Where a player standing at `origin` sees from.
    pub fn eye(self, origin: Vec3) -> Vec3 {
        origin + Vec3::Z * self.spec().eye_height
    }

    pub fn posed_eye(self, origin: Vec3, crouched: bool) -> Vec3 {
        self.eye(origin) - self.stoop(crouched)
    }

    /// Where the shots of a player standing at `origin` start.
    pub fn muzzle(self, origin: Vec3) -> Vec3 {
        origin + Vec3::Z * self.spec().muzzle_height
    }

    pub fn posed_muzzle(self, origin: Vec3, crouched: bool) -> Vec3 {
        self.muzzle(origin) - self.stoop(crouched)
    }

    fn stoop(self, crouched: bool) -> Vec3 {
        let crouch = self.spec().crouch.filter(|_| crouched);
        Vec3::Z * crouch.map_or(0.0, |it| self.spec().eye_height - it.eye_height)
    }

    /// The nearest pitch that the server allows.
    pub fn clamp_pitch(self, pitch: f32) -> f32 {
        let [up, down] = self.spec().pitch_limits;
        pitch.clamp(up, down)
    }

    /// The time from the wish for another weapon until it can fire.
    pub fn switch_ms(self, from: WeaponId, to: WeaponId) -> u32 {
        if from == to { 0 } else { self.weapon(from).lower_ms + self.weapon(to).raise_ms }
    }

    /// What a player who dies with this weapon in hand leaves.
    pub fn dropped(self, held: WeaponId) -> Option<ItemKind> {
        self.item_kinds().find(|&kind| match self.item(kind).effect {
            Effect::Dropped { weapon, .. } => weapon == held,
            effect => effect == Effect::Pack,
        })
    }

    pub fn item_kinds(self) -> impl Iterator<Item = ItemKind> + Clone {
        (0..self.items().len() as u8).map(ItemKind)
    }

    pub fn weapon(self, id: WeaponId) -> &'static WeaponSpec {
        &self.weapons()[usize::from(id.0)]
    }

    pub fn item(self, kind: ItemKind) -> &'static ItemSpec {
        &self.items()[usize::from(kind.0)]
    }

    /// Whether switching powerups off removes the item.
    pub fn is_optional_powerup(self, kind: ItemKind) -> bool {
        matches!(self.item(kind).effect, Effect::Powerup(powerup) if powerup.is_decisive())
    }

    pub fn weapon_ids(self) -> impl Iterator<Item = WeaponId> + Clone {
        (0..self.weapons().len() as u8).map(WeaponId)
    }
}

/// The rules that a match is played by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub game: Game,
    /// The game's deathmatch mode.
    pub mode: u8,
    pub teams: bool,
    /// Whether the items that [`Game::is_optional_powerup`] names are in play.
    pub powerups: bool,
}

impl Rules {
    /// Whether the map's items of this kind are in play.
    pub fn has_item(self, kind: ItemKind) -> bool {
        match self.game.item(kind).effect {
            Effect::Weapon { .. } | Effect::Ammo { .. } => self.uses_ammo(),
            _ if self.is_fully_armed() && kind == quakeworld::MEGA => false,
            _ => self.powerups || !self.game.is_optional_powerup(kind),
        }
    }

    /// Whether a weapon remains for the next player when one takes it.
    pub fn weapons_stay(self) -> bool {
        match self.game {
            Game::QuakeWorld => quakeworld::weapons_stay(self.mode),
            Game::Quake2 => self.mode == quake2::WEAPONS_STAY,
        }
    }

    /// QuakeWorld's mode 4, in which everyone starts with everything.
    pub fn is_fully_armed(self) -> bool {
        self.game == Game::QuakeWorld && self.mode == 4
    }

    /// Whether firing spends ammunition.
    pub fn uses_ammo(self) -> bool {
        !self.is_fully_armed()
    }

    /// What the damage powerup multiplies damage by.
    pub fn damage_boost(self) -> f32 {
        match self.game {
            Game::QuakeWorld if self.mode == 4 => 8.0,
            Game::QuakeWorld | Game::Quake2 => 4.0,
        }
    }

    /// The shortest time for which a taken item is away; `None` if it never returns.
    pub fn return_ms(self, kind: ItemKind) -> Option<u32> {
        match self.game {
            Game::QuakeWorld => quakeworld::return_ms(kind, self.mode),
            Game::Quake2 => quake2::return_ms(kind, self.mode),
        }
    }
}

/// A server's movement settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Physics {
    pub gravity: f32,
    pub stop_speed: f32,
    pub max_speed: f32,
    pub accelerate: f32,
    /// Quake II's `sv_airaccelerate`: any but 0 gives QuakeWorld's air control. QuakeWorld ignores it.
    pub air_accelerate: f32,
    pub water_accelerate: f32,
    pub friction: f32,
    pub water_friction: f32,
    /// Whether a jump always leaves at full jump speed, even down a slope.
    pub full_jumps: bool,
}

/// QuakeWorld's; [`Game::physics`] has each game's.
impl Default for Physics {
    fn default() -> Self {
        Game::QuakeWorld.physics()
    }
}
