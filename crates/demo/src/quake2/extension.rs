//! What our own demos hold beyond one player's view: every player's view and belongings, and who did what.
//!
//! The records travel as text in a configuration string that is free for mods, and that clients ignore.
//! Each string holds whole records, so a lost block costs only its own.

use super::codec::{Eighths, config};
use crate::bytes::{Overrun, Reader, Writer};
use fragmime_core::{
    Cause, Event, EventKind, Game, Inventory, ItemKind, PlayerId, Powerup, Rules, WeaponId,
};
use std::ops::Range;

pub(super) const INDEX: u16 = config::END - 1;
/// The value of the string before [`INDEX`], which announces the extension and its version.
pub(super) const MARK: (u16, &[u8]) = (INDEX - 1, b"fragmime annex 1");
/// As text, they fill the 63 characters of a configuration string.
pub(super) const BYTES_IN_A_STRING: usize = 47;
const LONGEST_TEXT: usize = 30;
const NOBODY: u8 = 255;

const OTHER_CAUSES: [Cause; 10] = [
    Cause::Unknown,
    Cause::Discharge,
    Cause::Lava,
    Cause::Slime,
    Cause::Drowning,
    Cause::Fall,
    Cause::Telefrag,
    Cause::Crushed,
    Cause::Trigger,
    Cause::GaveUp,
];
const FIRST_OTHER_CAUSE: u8 = 100;

/// Players are named by their slots.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Record {
    Match {
        rules: Rules,
        duration_ms: u32,
        match_ms: Range<u32>,
        variant: String,
    },
    Person {
        player: PlayerId,
        is_bot: bool,
        frags: i32,
        team: String,
    },
    Pose {
        time_ms: u32,
        player: PlayerId,
        pose: Pose,
    },
    Belongings {
        time_ms: u32,
        player: PlayerId,
        inventory: Inventory,
    },
    /// One of which [`is_fact`] holds.
    Fact(Event),
}

/// The parts of a player state that an entity lacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pose {
    pub angles: [i16; 2],
    pub velocity: Option<Eighths>,
    /// The flags and the timer.
    pub footwork: Option<[u8; 2]>,
}

/// Whether it is among the events that other demos leave to be inferred.
pub(super) fn is_fact(kind: &EventKind) -> bool {
    !matches!(kind, EventKind::Sound { .. } | EventKind::Impact { .. } | EventKind::Beam { .. })
}

/// Six bits a character, from `0` on.
pub(super) fn to_text(bytes: &[u8]) -> Vec<u8> {
    let sextet = |place: usize| {
        let byte = |row: usize| u16::from(bytes.get(row).copied().unwrap_or(0));
        let pair = byte(place * 6 / 8) | byte(place * 6 / 8 + 1) << 8;
        b'0' + (pair >> (place * 6 % 8)) as u8 % 64
    };
    (0..(bytes.len() * 8).div_ceil(6)).map(sextet).collect()
}

/// The records of one string, as far as they are sound. There are `players` slots.
pub(super) fn read_text(text: &[u8], players: usize, records: &mut Vec<Record>) {
    let byte = |row: usize| {
        let sextet =
            |place: usize| text.get(place).map_or(0, |it| u16::from(it.wrapping_sub(b'0')));
        ((sextet(row * 8 / 6) | sextet(row * 8 / 6 + 1) << 6) >> (row * 8 % 6)) as u8
    };
    let bytes: Vec<u8> = (0..text.len() * 6 / 8).map(byte).collect();
    let mut fields = Fields { reader: Reader::new(&bytes), players };
    records.extend(std::iter::from_fn(|| fields.record().ok()));
}

impl Record {
    /// At most [`BYTES_IN_A_STRING`].
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::default();
        let cut = |text: &String| text.bytes().take(LONGEST_TEXT).collect::<Vec<_>>();
        match self {
            Self::Match { rules, duration_ms, match_ms, variant } => {
                out.u8(0).u8(rules.mode).u8(u8::from(rules.teams) | u8::from(rules.powerups) << 1);
                out.u32(*duration_ms).u32(match_ms.start).u32(match_ms.end).string(&cut(variant));
            }
            Self::Person { player, is_bot, frags, team } => {
                out.u8(1).u8(player.0 as u8).u8((*is_bot).into()).i32(*frags).string(&cut(team));
            }
            Self::Pose { time_ms, player, pose } => {
                let parts =
                    u8::from(pose.velocity.is_some()) | u8::from(pose.footwork.is_some()) << 1;
                out.u8(2).u32(*time_ms).u8(player.0 as u8).u8(parts);
                out.i16(pose.angles[0]).i16(pose.angles[1]);
                pose.velocity.inspect(|velocity| velocity.write(&mut out));
                out.optional(pose.footwork, |out, footwork| out.bytes(&footwork));
            }
            Self::Belongings { time_ms, player, inventory } => {
                write_inventory(out.u8(3).u32(*time_ms).u8(player.0 as u8), inventory);
            }
            Self::Fact(event) => write_fact(&mut out, event),
        }
        out.0
    }
}

fn write_inventory(out: &mut Writer, inventory: &Inventory) {
    let weapons = Game::Quake2.weapon_ids().filter(|&id| inventory.weapons.contains(id));
    let powerups = (0..).zip(Powerup::ALL).filter(|(_, it)| inventory.powerups.contains(*it));
    out.i16(inventory.health).i16(inventory.armour);
    out.u8((inventory.armour_share * 100.0).round() as u8);
    out.u16(weapons.map(|id| 1 << id.0).sum()).u8(inventory.weapon.0);
    out.u8(powerups.map(|(bit, _): (u8, _)| 1 << bit).sum());
    out.u8(inventory.pouch).i16(inventory.extra_health);
    inventory.ammo.iter().for_each(|&amount| _ = out.u16(amount));
}

fn write_fact(out: &mut Writer, event: &Event) {
    let mut head = |tag, player: PlayerId| _ = out.u8(tag).u32(event.time_ms).u8(player.0 as u8);
    let blame = |by: Option<PlayerId>, cause| {
        let other = OTHER_CAUSES.iter().position(|&it| it == cause).unwrap_or(0) as u8;
        let cause = if let Cause::Weapon(id) = cause { id.0 } else { FIRST_OTHER_CAUSE + other };
        [by.map_or(NOBODY, |id| id.0 as u8), cause]
    };
    match event.kind {
        EventKind::Shot { player, weapon } => {
            head(4, player);
            out.u8(weapon.0);
        }
        EventKind::Damage { victim, attacker, amount, cause, splash, from } => {
            head(5, victim);
            out.bytes(&blame(attacker, cause)).i16(amount);
            out.u8(u8::from(splash) | u8::from(from.is_some()) << 1);
            from.inspect(|&from| Eighths::from(from).write(out));
        }
        EventKind::Pickup { player, item, origin } => {
            head(6, player);
            Eighths::from(origin).write(out.u8(item.0));
        }
        EventKind::Death { victim, killer, cause } => {
            head(7, victim);
            out.bytes(&blame(killer, cause));
        }
        EventKind::Score { player, frags } => {
            head(8, player);
            out.i32(frags);
        }
        EventKind::Spawn { player } => head(9, player),
        EventKind::Teleport { player } => head(10, player),
        EventKind::Sound { .. } | EventKind::Impact { .. } | EventKind::Beam { .. } => {}
    }
}

/// Reads fields, and takes a value out of range for the end of the data.
struct Fields<'a> {
    reader: Reader<'a>,
    players: usize,
}

impl Fields<'_> {
    fn row_below(&mut self, count: usize) -> Result<u8, Overrun> {
        Some(self.reader.u8()?).filter(|&row| usize::from(row) < count).ok_or(Overrun)
    }

    fn player(&mut self) -> Result<PlayerId, Overrun> {
        self.row_below(self.players).map(|slot| PlayerId(slot.into()))
    }

    fn weapon(&mut self) -> Result<WeaponId, Overrun> {
        self.row_below(Game::Quake2.weapons().len()).map(WeaponId)
    }

    fn two_flags(&mut self) -> Result<(bool, bool), Overrun> {
        self.reader.u8().map(|bits| (bits & 1 != 0, bits & 2 != 0))
    }

    fn text(&mut self) -> Result<String, Overrun> {
        self.reader.string().map(crate::quakeworld::text::plain)
    }

    fn blame(&mut self) -> Result<(Option<PlayerId>, Cause), Overrun> {
        let [slot, cause] = self.reader.array()?;
        let cause = match OTHER_CAUSES.get(usize::from(cause.wrapping_sub(FIRST_OTHER_CAUSE))) {
            Some(&other) => other,
            None if usize::from(cause) < Game::Quake2.weapons().len() => {
                Cause::Weapon(WeaponId(cause))
            }
            None => return Err(Overrun),
        };
        Ok(((usize::from(slot) < self.players).then_some(PlayerId(slot.into())), cause))
    }

    fn record(&mut self) -> Result<Record, Overrun> {
        Ok(match self.reader.u8()? {
            0 => {
                let (mode, (teams, powerups)) = (self.reader.u8()?, self.two_flags()?);
                Record::Match {
                    rules: Rules { game: Game::Quake2, mode, teams, powerups },
                    duration_ms: self.reader.u32()?,
                    match_ms: self.reader.u32()?..self.reader.u32()?,
                    variant: self.text()?,
                }
            }
            1 => Record::Person {
                player: self.player()?,
                is_bot: self.two_flags()?.0,
                frags: self.reader.i32()?,
                team: self.text()?,
            },
            tag => match (tag, self.reader.u32()?, self.player()?) {
                (2, time_ms, player) => Record::Pose { time_ms, player, pose: self.pose()? },
                (3, time_ms, player) => {
                    Record::Belongings { time_ms, player, inventory: self.inventory()? }
                }
                (_, time_ms, player) => {
                    Record::Fact(Event { time_ms, kind: self.fact(tag, player)? })
                }
            },
        })
    }

    fn pose(&mut self) -> Result<Pose, Overrun> {
        let (has_velocity, has_footwork) = self.two_flags()?;
        Ok(Pose {
            angles: [self.reader.i16()?, self.reader.i16()?],
            velocity: self.reader.optional(has_velocity, Eighths::read)?,
            footwork: self.reader.optional(has_footwork, Reader::array)?,
        })
    }

    fn inventory(&mut self) -> Result<Inventory, Overrun> {
        let (health, armour) =
            (self.reader.i16()?.clamp(-9999, 9999), self.reader.i16()?.clamp(0, 9999));
        let armour_share = f32::from(self.row_below(100)?) / 100.0;
        let owned = self.reader.u16()?;
        let weapons = Game::Quake2.weapon_ids().filter(|id| owned & 1 << id.0 != 0).collect();
        let (weapon, held) = (self.weapon()?, self.reader.u8()?);
        let (pouch, extra_health) = (self.reader.u8()?, self.reader.i16()?);
        let mut inventory = Inventory {
            health,
            armour,
            armour_share,
            weapons,
            weapon,
            pouch,
            extra_health,
            ..Inventory::default()
        };
        for (bit, powerup) in Powerup::ALL.into_iter().enumerate() {
            inventory.powerups.set(powerup, held & 1 << bit != 0);
        }
        for amount in &mut inventory.ammo {
            *amount = self.reader.u16()?;
        }
        Ok(inventory)
    }

    fn fact(&mut self, tag: u8, player: PlayerId) -> Result<EventKind, Overrun> {
        Ok(match tag {
            4 => EventKind::Shot { player, weapon: self.weapon()? },
            5 => {
                let ((attacker, cause), amount) = (self.blame()?, self.reader.i16()?);
                let (splash, has_source) = self.two_flags()?;
                let from = self.reader.optional(has_source, Eighths::read)?.map(Eighths::units);
                EventKind::Damage { victim: player, attacker, amount, cause, splash, from }
            }
            6 => {
                let item = ItemKind(self.row_below(Game::Quake2.items().len())?);
                EventKind::Pickup { player, item, origin: Eighths::read(&mut self.reader)?.units() }
            }
            7 => self.blame().map(|(killer, cause)| EventKind::Death {
                victim: player,
                killer,
                cause,
            })?,
            8 => EventKind::Score { player, frags: self.reader.i32()? },
            9 => EventKind::Spawn { player },
            10 => EventKind::Teleport { player },
            _ => return Err(Overrun),
        })
    }
}
