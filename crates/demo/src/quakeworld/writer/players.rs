//! Each player's frames, stats and commands.

use super::precache::Precache;
use super::stream::Stream;
use crate::quakeworld::assets::{EYES_MODEL, HELD_MODELS, PLAYER_MODEL};
use crate::quakeworld::codec::{Message, PlayerUpdate, SLOTS, changes, stat};
use crate::quakeworld::hidden::Hidden;
use crate::quakeworld::inventory::{self, Stats};
use crate::quakeworld::mvd::Audience;
use fragmime_core::quakeworld::{
    AXE, LIGHTNING_GUN, NAILGUN, SHOTGUN, SUPER_NAILGUN, SUPER_SHOTGUN,
};
use fragmime_core::{Event, EventKind, Player, PlayerId, Powerup, Recording, Vec3, WeaponId};
use std::ops::Range;

const ANIMATION_STEP_MS: u32 = 100;

/// Frames of the player model.
mod frames {
    use std::ops::Range;

    pub const AXE_RUN: Range<u8> = 0..6;
    pub const RUN: Range<u8> = 6..12;
    pub const STAND: Range<u8> = 12..17;
    pub const AXE_STAND: Range<u8> = 17..29;
    pub const DIE: Range<u8> = 50..61;
    pub const FIRE_NAILS: Range<u8> = 103..105;
    pub const FIRE_LIGHTNING: Range<u8> = 105..107;
    pub const FIRE_ROCKET: Range<u8> = 107..113;
    pub const FIRE_SHOTGUN: Range<u8> = 113..119;
    pub const SWING_AXE: Range<u8> = 119..123;
}

pub(super) fn entity_of(slot: u8) -> u16 {
    u16::from(slot) + 1
}

/// Whether every row follows exactly the commands that can be written before its frame.
pub(super) fn frames_are_exact(player: &Player) -> bool {
    let (track, sent) = (&player.track, &player.commands.time_ms);
    track.time_ms.iter().zip(&track.after_command).all(|(time_ms, ran)| {
        let (before, after) = sent.split_at(ran.map_or(0, |ran| ran as usize + 1).min(sent.len()));
        before.last().is_none_or(|last| last <= time_ms)
            && after.first().is_none_or(|next| next >= time_ms)
    })
}

/// What a viewer knows of a player; only changes are written.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Look {
    origin: Vec3,
    angles: Vec3,
    model: u8,
    effects: u8,
    weapon_frame: u8,
}

pub(super) struct Puppet<'a> {
    pub id: PlayerId,
    pub player: &'a Player,
    pub slot: u8,
    /// The latest row of the track.
    row: Option<usize>,
    shown_row: Option<usize>,
    look: Option<Look>,
    stats: Stats,
    sent_commands: usize,
    last_shot: Option<(u32, WeaponId)>,
    last_alive_ms: u32,
}

impl<'a> Puppet<'a> {
    /// Players keep their slots unless two share one.
    pub fn cast(recording: &'a Recording) -> Vec<Self> {
        let slots: Vec<_> = recording.players.iter().map(|player| player.slot).collect();
        let keep =
            slots.is_sorted_by(|a, b| a < b) && slots.iter().all(|&slot| usize::from(slot) < SLOTS);
        let puppet = |id: PlayerId| Self {
            id,
            player: recording.player(id),
            slot: if keep { slots[id.index()] } else { id.0 as u8 },
            row: None,
            shown_row: None,
            look: None,
            stats: Stats::default(),
            sent_commands: 0,
            last_shot: None,
            last_alive_ms: 0,
        };
        recording.player_ids().map(puppet).collect()
    }

    pub fn origin(&self) -> Vec3 {
        self.row.map_or(Vec3::ZERO, |row| self.player.track.origin[row])
    }

    pub fn angles(&self) -> Vec3 {
        let view = self.row.map(|row| self.player.track.view[row]).unwrap_or_default();
        Vec3::new(view.pitch, view.yaw, 0.0)
    }

    pub fn frags_message(&self, frags: i32) -> Message<'static> {
        Message::Frags {
            slot: self.slot,
            frags: frags.clamp(i16::MIN.into(), i16::MAX.into()) as i16,
        }
    }

    /// Moves to the row of this instant, and writes the commands that led to it.
    pub fn catch_up(&mut self, stream: &mut Stream, time_ms: u32, events: &[Event]) {
        self.row = self.player.track.row_at(time_ms);
        if let Some(ran) = self.row.and_then(|row| self.player.track.after_command[row]) {
            self.send_commands_before(stream, time_ms, ran as usize + 1);
        }
        for event in events {
            if let EventKind::Shot { player, weapon } = event.kind
                && player == self.id
            {
                self.last_shot = Some((time_ms, weapon));
            }
        }
    }

    pub fn is_due(&self) -> bool {
        self.row != self.shown_row
    }

    pub fn show(&mut self, stream: &mut Stream, precache: &Precache, time_ms: u32) {
        let Some(row) = self.row.filter(|_| self.is_due()) else { return };
        self.shown_row = self.row;
        let (alive, powerups) = (self.player.track.alive[row], self.player.track.powerups[row]);
        if alive {
            self.last_alive_ms = time_ms;
        }
        let invisible = powerups.contains(Powerup::Invisibility);
        let glow = |powerup, bit| if powerups.contains(powerup) { bit } else { 0 };
        let (frame, weapon_frame) = self.pose(row, time_ms);
        let look = Look {
            origin: stream.dialect.rounded(self.origin()),
            angles: self.angles(),
            model: precache.model(if invisible { EYES_MODEL } else { PLAYER_MODEL }),
            effects: glow(Powerup::Damage, PlayerUpdate::QUAD_GLOW)
                | glow(Powerup::Invulnerability, PlayerUpdate::PENT_GLOW),
            weapon_frame,
        };
        let old = self.look.replace(look);
        let changed = |field: fn(&Look) -> u8| {
            Some(field(&look)).filter(|&new| old.as_ref().map(field) != Some(new))
        };
        stream.broadcast(&Message::Player(PlayerUpdate {
            slot: self.slot,
            frame: if invisible { 0 } else { frame },
            dead: !alive,
            origin: changes(old.map_or(Vec3::NAN, |old| old.origin), look.origin),
            angles: changes(old.map_or(Vec3::NAN, |old| old.angles), look.angles),
            velocity: None,
            model: changed(|look| look.model).map(u16::from),
            effects: changed(|look| look.effects),
            weapon_frame: changed(|look| look.weapon_frame),
        }));
    }

    /// The frames of the body and of the weapon in hand.
    fn pose(&self, row: usize, time_ms: u32) -> (u8, u8) {
        let track = &self.player.track;
        let steps_since = |start_ms: u32| (time_ms - start_ms) / ANIMATION_STEP_MS;
        let looped =
            |frames: Range<u8>| frames.start + (steps_since(0) % frames.len() as u32) as u8;
        if !track.alive[row] {
            let step = steps_since(self.last_alive_ms).min(frames::DIE.len() as u32 - 1);
            return (frames::DIE.start + step as u8, 0);
        }
        if let Some((shot_ms, weapon)) = self.last_shot {
            let (frames, spinning) = match weapon {
                AXE => (frames::SWING_AXE, None),
                SHOTGUN | SUPER_SHOTGUN => (frames::FIRE_SHOTGUN, None),
                NAILGUN | SUPER_NAILGUN => (frames::FIRE_NAILS, Some(1..9)),
                LIGHTNING_GUN => (frames::FIRE_LIGHTNING, Some(1..5)),
                _ => (frames::FIRE_ROCKET, None),
            };
            let step = steps_since(shot_ms);
            if step < frames.len() as u32 {
                return match spinning {
                    Some(barrel) => (looped(frames), looped(barrel)),
                    None => (frames.start + step as u8, step as u8 + 1),
                };
            }
        }
        let moving =
            (track.origin[row] - track.origin[row.saturating_sub(1)]).truncate().length() > 0.1;
        let holds_axe = self.player.inventory.at(time_ms).is_some_and(|held| held.weapon == AXE);
        let frames = match (moving, holds_axe) {
            (true, true) => frames::AXE_RUN,
            (true, false) => frames::RUN,
            (false, true) => frames::AXE_STAND,
            (false, false) => frames::STAND,
        };
        (looped(frames), 0)
    }

    pub fn send_stats(&mut self, stream: &mut Stream, precache: &Precache, time_ms: u32) {
        let Some(belongings) = self.player.inventory.at(time_ms) else { return };
        let mut stats = inventory::to_stats(belongings);
        if belongings.health > 0 {
            stats[stat::WEAPON_MODEL] =
                precache.model(HELD_MODELS[usize::from(belongings.weapon.0)]).into();
        }
        for (index, (value, old)) in (0..).zip(stats.into_iter().zip(self.stats)) {
            if value != old {
                stream.send(Audience::StatsOf(self.slot), &Message::Stat { index, value });
            }
        }
        self.stats = stats;
    }

    pub fn send_commands(&mut self, stream: &mut Stream, time_ms: u32) {
        self.send_commands_before(stream, time_ms, usize::MAX);
    }

    fn send_commands_before(&mut self, stream: &mut Stream, time_ms: u32, end: usize) {
        let commands = &self.player.commands;
        while self.sent_commands < end
            && commands.time_ms.get(self.sent_commands).is_some_and(|&sent| sent <= time_ms)
        {
            stream.hide(&Hidden::Command {
                slot: self.slot,
                command: commands.command[self.sent_commands].into(),
            });
            self.sent_commands += 1;
        }
    }
}
