//! Who sat in which slot, and what the demo showed of them.

use super::notes::Vitals;
use crate::limits::MAX_PLAYERS;
use crate::quake2::codec::SLOTS;
use crate::timeline::Timeline;
use fragmime_core::{Angles, Footwork, Player, PlayerId, Powerups, Vec3};

const MAX_NAMES: usize = 64;

/// One person's stay on the server.
#[derive(Debug, Default)]
pub(super) struct Seat {
    pub player: Player,
    pub left_ms: Option<u32>,
    pub names: Timeline<String>,
    pub teams: Timeline<String>,
    /// A row for each change.
    pub vitals: Timeline<Vitals>,
    /// For each row of the track, whether the demo looked through their eyes.
    pub watched: Vec<bool>,
    pub stated_frags: Option<i16>,
}

/// One row of a track.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub origin: Vec3,
    pub view: Angles,
    pub velocity: Option<Vec3>,
    pub footwork: Option<Footwork>,
    pub alive: bool,
    pub crouched: bool,
    pub powerups: Powerups,
    pub watched: bool,
}

impl Seat {
    #[inline(always)]
    pub fn show(&mut self, time_ms: u32, seen: Sighting) {
        let track = &mut self.player.track;
        track.time_ms.push(time_ms);
        track.origin.push(seen.origin);
        track.view.push(seen.view);
        track.velocity.push(seen.velocity);
        track.alive.push(seen.alive);
        track.powerups.push(seen.powerups);
        track.after_command.push(None);
        track.crouched.push(seen.crouched);
        track.footwork.push(seen.footwork);
        self.watched.push(seen.watched);
    }

    /// Leaves the rows in which a chase camera was with somebody else out of the track.
    pub fn keep_watched_rows(&mut self) {
        fn keep<T>(column: &mut Vec<T>, watched: &[bool]) {
            let mut rows = watched.iter();
            column.retain(|_| rows.next() == Some(&true));
        }
        let (track, watched) = (&mut self.player.track, &self.watched);
        keep(&mut track.time_ms, watched);
        keep(&mut track.origin, watched);
        keep(&mut track.view, watched);
        keep(&mut track.velocity, watched);
        keep(&mut track.alive, watched);
        keep(&mut track.powerups, watched);
        keep(&mut track.after_command, watched);
        keep(&mut track.crouched, watched);
        keep(&mut track.footwork, watched);
    }
}

#[derive(Debug)]
pub(super) struct Roster {
    pub seats: Vec<Seat>,
    slots: [Option<PlayerId>; SLOTS],
}

impl Default for Roster {
    fn default() -> Self {
        Self { seats: Vec::new(), slots: [None; SLOTS] }
    }
}

impl Roster {
    pub fn in_slot(&self, slot: u16) -> Option<PlayerId> {
        *self.slots.get(usize::from(slot))?
    }

    pub fn of_entity(&self, entity: u16) -> Option<PlayerId> {
        self.in_slot(entity.checked_sub(1)?)
    }

    /// `info` is "name\model/skin", or empty when the slot is given up.
    pub fn introduce(&mut self, time_ms: u32, slot: u8, info: &str) {
        let (name, skin) = info.split_once('\\').unwrap_or((info, ""));
        let sitting =
            self.in_slot(slot.into()).filter(|id| self.seats[id.index()].left_ms.is_none());
        if name.is_empty() {
            sitting.inspect(|id| self.seats[id.index()].left_ms = Some(time_ms));
            return;
        }
        let Some(id) = sitting.or_else(|| self.seat_for(name)) else { return };
        self.slots[usize::from(slot)] = Some(id);
        let seat = &mut self.seats[id.index()];
        (seat.left_ms, seat.player.slot) = (None, slot);
        if seat.player.name != name {
            seat.player.name = name.to_owned();
            seat.names.push(time_ms, name.to_owned());
        }
        let colours = [("/ctf_r", "red"), ("/ctf_b", "blue"), ("/ctf_g", "green")];
        if let Some((_, team)) = colours.iter().find(|colour| skin.ends_with(colour.0)) {
            seat.teams.push(time_ms, (*team).to_owned());
        }
    }

    /// Someone who reconnects under the same name is the same player.
    fn seat_for(&mut self, name: &str) -> Option<PlayerId> {
        let is_them = |seat: &Seat| seat.left_ms.is_some() && seat.player.name == name;
        let row = self.seats.iter().rposition(is_them).unwrap_or(self.seats.len());
        if row == self.seats.len() && row <= MAX_PLAYERS {
            self.seats.push(Seat::default());
        }
        let id = PlayerId(row as u16);
        self.slots.iter_mut().filter(|slot| **slot == Some(id)).for_each(|slot| *slot = None);
        (row <= MAX_PLAYERS).then_some(id)
    }

    /// `label` is such as "ann (Home)".
    pub fn label(&mut self, time_ms: u32, slot: u16, label: &str) {
        let Some(seat) = self.in_slot(slot).map(|id| &mut self.seats[id.index()]) else { return };
        let team = label.strip_prefix(&seat.player.name).and_then(|rest| rest.strip_prefix(" ("));
        if let Some(team) = team.and_then(|team| team.strip_suffix(')')) {
            seat.teams.push(time_ms, team.to_owned());
        }
    }

    /// Many servers keep a leaver's name in their slot, and only print that they left.
    pub fn announce(&mut self, time_ms: u32, line: &str) {
        let (name, left_ms) = match line.strip_suffix(" disconnected") {
            Some(name) => (Some(name), Some(time_ms)),
            None => (line.strip_suffix(" entered the game"), None),
        };
        let mut named = self.seats.iter_mut().filter(|seat| Some(&*seat.player.name) == name);
        if let (Some(seat), None) = (named.next(), named.next()) {
            seat.left_ms = left_ms;
        }
    }
}

/// Longest first. Quake II lets players share a name; one that more than two have tells too little.
pub(super) fn names_in<'a>(
    line: &str,
    seats: &'a [Seat],
    time_ms: u32,
) -> Vec<(&'a str, PlayerId)> {
    let names = (0..).map(PlayerId).zip(seats);
    let names = names
        .filter(|(_, seat)| seat.left_ms.is_none_or(|left_ms| time_ms <= left_ms))
        .filter_map(|(id, seat)| Some((seat.names.at(time_ms)?.as_str(), id)));
    let mut names: Vec<_> = names.take(MAX_NAMES).filter(|(name, _)| line.contains(name)).collect();
    names.sort_by_key(|&(name, _)| std::cmp::Reverse((name.len(), name)));
    let namesakes = names.chunk_by(|one, other| one.0 == other.0);
    namesakes.filter(|alike| alike.len() <= 2).flatten().copied().collect()
}
