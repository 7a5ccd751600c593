//! The messages as plain data. Text is in Quake's character set.

use super::{Dialect, EntityDelta, EntityState, PlayerUpdate};
use fragmime_core::{Physics, Vec3};

#[derive(Clone, Debug, PartialEq)]
pub enum Message<'a> {
    /// A message that tells a bot nothing, with its code.
    Skipped(u8),
    /// Nothing follows it but, at the end of a demo, the words `EndOfDemo`.
    Disconnect,
    Stat {
        index: u8,
        value: i32,
    },
    Sound(Sound),
    /// A line may be split over several.
    Print {
        level: u8,
        text: &'a [u8],
    },
    CentrePrint(&'a [u8]),
    /// Console commands for the client.
    StuffText(&'a [u8]),
    /// Turns a player, as at a spawn or a teleport. Only a server demo names the slot.
    SetView {
        slot: Option<u8>,
        angles: Vec3,
    },
    ServerData(ServerData<'a>),
    LightStyle {
        index: u8,
        pattern: &'a [u8],
    },
    Frags {
        slot: u8,
        frags: i16,
    },
    Ping {
        slot: u8,
        ms: i16,
    },
    DamageFelt {
        armour: u8,
        health: u8,
        from: Vec3,
    },
    Baseline {
        entity: u16,
        state: EntityState,
    },
    TempEntity(TempEntity),
    Intermission {
        origin: Vec3,
        angles: Vec3,
    },
    MuzzleFlash {
        entity: u16,
    },
    /// An empty `info` frees the slot.
    UserInfo {
        slot: u8,
        user_id: i32,
        info: &'a [u8],
    },
    UserInfoKey {
        slot: u8,
        key: &'a [u8],
        value: &'a [u8],
    },
    ServerInfoKey {
        key: &'a [u8],
        value: &'a [u8],
    },
    Player(PlayerUpdate),
    Nails(Vec<Nail>),
    /// `skipped` names came before these; `next` is 0 in the last part.
    ModelList {
        skipped: Option<u16>,
        names: Vec<&'a [u8]>,
        next: u8,
    },
    SoundList {
        skipped: Option<u16>,
        names: Vec<&'a [u8]>,
        next: u8,
    },
    /// `base` is the low byte of the packet whose entities these change; without it they are all new.
    /// The deltas are in order of entity.
    Entities {
        base: Option<u8>,
        deltas: Vec<EntityDelta>,
    },
    MaxSpeed(f32),
    GravityFactor(f32),
    /// The game stops, or goes on.
    Pause(bool),
}

impl Message<'_> {
    /// Whether a false one would spoil all the play after it.
    pub(crate) fn has_lasting_effect(&self) -> bool {
        matches!(
            self,
            Self::UserInfo { .. }
                | Self::ModelList { .. }
                | Self::SoundList { .. }
                | Self::Entities { base: None, .. }
                | Self::Intermission { .. }
                | Self::Pause(true)
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ServerData<'a> {
    pub dialect: Dialect,
    pub spawn_count: i32,
    pub game_dir: &'a [u8],
    /// The client's own slot; `None` in a server demo.
    pub slot: Option<u8>,
    pub spectator: bool,
    pub title: &'a [u8],
    /// `full_jumps` is not part of this message.
    pub physics: Physics,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    pub entity: u16,
    pub channel: u8,
    /// A row of the sound list, from 1.
    pub index: u8,
    pub origin: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TempEntity {
    Beam {
        kind: u8,
        entity: u16,
        start: Vec3,
        end: Vec3,
    },
    /// `count` is 1 for kinds that have none.
    Point {
        kind: u8,
        count: u8,
        origin: Vec3,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nail {
    /// Only newer server demos number their nails.
    pub id: Option<u8>,
    pub origin: Vec3,
    /// Coarse: the pitch has 16 steps.
    pub direction: Vec3,
}

/// The kinds of [`TempEntity`].
pub mod temp {
    pub const NAIL: u8 = 0;
    pub const SUPER_NAIL: u8 = 1;
    pub const GUNSHOT: u8 = 2;
    pub const EXPLOSION: u8 = 3;
    pub const MONSTER_BEAM: u8 = 5;
    pub const LIGHTNING: u8 = 6;
    pub const BOSS_BEAM: u8 = 9;
    pub const TELEPORT: u8 = 11;
    pub const BLOOD: u8 = 12;
    pub const LIGHTNING_BLOOD: u8 = 13;
}

pub mod print_level {
    pub const OBITUARY: u8 = 1;
    pub const HIGH: u8 = 2;
    pub const CHAT: u8 = 3;
}

/// The indices of [`Message::Stat`].
pub mod stat {
    pub const COUNT: usize = 32;
    pub const HEALTH: usize = 0;
    pub const WEAPON_MODEL: usize = 2;
    pub const LOADED_AMMO: usize = 3;
    pub const ARMOUR: usize = 4;
    /// Shells; nails, rockets and cells follow.
    pub const FIRST_AMMO: usize = 6;
    pub const ACTIVE_WEAPON: usize = 10;
    pub const ITEMS: usize = 15;
}

pub(crate) mod code {
    pub const DISCONNECT: u8 = 2;
    pub const STAT: u8 = 3;
    pub const SOUND: u8 = 6;
    pub const PRINT: u8 = 8;
    pub const STUFF_TEXT: u8 = 9;
    pub const SET_VIEW: u8 = 10;
    pub const SERVER_DATA: u8 = 11;
    pub const LIGHT_STYLE: u8 = 12;
    pub const FRAGS: u8 = 14;
    pub const STOP_SOUND: u8 = 16;
    pub const DAMAGE: u8 = 19;
    pub const STATIC: u8 = 20;
    pub const STATIC_DELTA: u8 = 21;
    pub const BASELINE: u8 = 22;
    pub const TEMP_ENTITY: u8 = 23;
    pub const PAUSE: u8 = 24;
    pub const CENTRE_PRINT: u8 = 26;
    pub const AMBIENT_SOUND: u8 = 29;
    pub const INTERMISSION: u8 = 30;
    pub const FINALE: u8 = 31;
    pub const CD_TRACK: u8 = 32;
    pub const PING: u8 = 36;
    pub const TIME_IN_GAME: u8 = 37;
    pub const LONG_STAT: u8 = 38;
    pub const MUZZLE_FLASH: u8 = 39;
    pub const USER_INFO: u8 = 40;
    pub const DOWNLOAD: u8 = 41;
    pub const PLAYER: u8 = 42;
    pub const NAILS: u8 = 43;
    pub const CHOKE_COUNT: u8 = 44;
    pub const MODEL_LIST: u8 = 45;
    pub const SOUND_LIST: u8 = 46;
    pub const ENTITIES: u8 = 47;
    pub const DELTA_ENTITIES: u8 = 48;
    pub const MAX_SPEED: u8 = 49;
    pub const GRAVITY_FACTOR: u8 = 50;
    pub const USER_INFO_KEY: u8 = 51;
    pub const SERVER_INFO_KEY: u8 = 52;
    pub const PACKET_LOSS: u8 = 53;
    pub const NUMBERED_NAILS: u8 = 54;
    pub const LONG_MODEL_LIST: u8 = 60;
    pub const BASELINE_DELTA: u8 = 66;
    pub const QIZMO_VOICE: u8 = 83;
    pub const FTE_VOICE: u8 = 84;
    pub const SMALL_KICK: u8 = 34;
    /// Nop, monster killed, secret found, sell screen, small kick and big kick.
    pub const WITHOUT_BODY: [u8; 6] = [1, 27, 28, 33, SMALL_KICK, 35];
}
