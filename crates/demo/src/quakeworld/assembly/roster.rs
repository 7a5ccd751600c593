//! Who sat in which slot, and what the demo showed of them.

use crate::limits::MAX_PLAYERS;
use crate::quakeworld::codec::{Look, SLOTS};
use crate::quakeworld::inventory::{self, Stats};
use crate::quakeworld::text::Info;
use crate::timeline::{Timeline, make_room};
use crate::wording::telling_names;
use fragmime_core::{Player, PlayerId, Track};

/// A step that is shorter is no break in a path.
pub(super) const SHORTEST_LEAP: f32 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SeatId(pub usize);

/// One person's stay on the server.
#[derive(Debug, Default)]
pub(super) struct Seat {
    pub player: Player,
    pub info: Info,
    /// `None` until the server has introduced them.
    user_id: Option<i32>,
    /// Whether the server has ever given them a user id, which every connection has.
    has_connected: bool,
    pub left_ms: Option<u32>,
    pub names: Timeline<String>,
    pub teams: Timeline<String>,
    pub scores: Vec<(u32, i32)>,
    /// Of the finished track: the first row, and those after a leap, a death or a return to life.
    pub breaks: Vec<usize>,
}

/// What carries over from frame to frame in a server demo, and outlasts a connection.
#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    /// It stays after its player has left, as userinfo is also emptied for a moment while they play on.
    seat: Option<SeatId>,
    look: Look,
    frags: i32,
    stats: Stats,
    /// Whether the seat's inventory ends with these stats.
    stats_are_shown: bool,
}

#[derive(Debug, Default)]
pub(super) struct Roster {
    pub seats: Vec<Seat>,
    slots: [Slot; SLOTS],
    /// For slots that do not exist.
    nobody: Look,
}

impl Seat {
    pub fn is_spectator(&self) -> bool {
        self.info.is_on("*spectator")
    }

    /// KTX keeps the score of somebody who left under ". NAME", in a slot without a connection.
    pub fn is_ghost(&self) -> bool {
        !self.has_connected && self.player.track.is_empty() && self.player.name.starts_with(". ")
    }

    /// Makes room for `growth` times the rows that there are.
    pub fn make_room(&mut self, growth: f32) {
        let Player { track, commands, inventory, .. } = &mut self.player;
        make_room(&mut track.time_ms, growth);
        make_room(&mut track.origin, growth);
        make_room(&mut track.view, growth);
        make_room(&mut track.alive, growth);
        make_room(&mut track.powerups, growth);
        make_room(&mut inventory.inventory, growth);
        make_room(&mut track.velocity, growth);
        make_room(&mut track.after_command, growth);
        make_room(&mut commands.time_ms, growth);
        make_room(&mut commands.command, growth);
    }

    fn note_info(&mut self, time_ms: u32) {
        let name = self.info.get("name");
        if self.player.name != name {
            self.player.name = name.to_owned();
            self.names.push(time_ms, name.to_owned());
        }
        let team = self.info.get("team");
        if self.player.team != team {
            self.player.team = team.to_owned();
            self.teams.push(time_ms, team.to_owned());
        }
        self.player.is_bot = self.info.is_on("*bot");
    }
}

impl Roster {
    pub fn rows(&self) -> usize {
        let rows = |Seat { player, .. }: &Seat| {
            player.track.len() + player.commands.time_ms.len() + player.inventory.time_ms.len()
        };
        self.seats.iter().map(rows).sum()
    }

    /// Of names, teams and scores.
    pub fn changes(&self) -> usize {
        self.seats.iter().map(|seat| seat.names.len() + seat.teams.len() + seat.scores.len()).sum()
    }

    #[inline]
    pub fn in_slot(&self, slot: u8) -> Option<SeatId> {
        self.slots.get(usize::from(slot))?.seat
    }

    pub fn of_entity(&self, entity: u16) -> Option<SeatId> {
        self.in_slot(u8::try_from(entity.checked_sub(1)?).ok()?)
    }

    /// A demo that starts mid-game can show players before it introduces them.
    #[inline]
    pub fn occupy(&mut self, slot: u8) -> Option<&mut Seat> {
        let seat = self.in_slot(slot).or_else(|| self.seat_stranger(slot))?;
        Some(&mut self.seats[seat.0])
    }

    /// Whoever is in the slot and has not left.
    fn sitting(&mut self, slot: u8) -> Option<&mut Seat> {
        let id = self.in_slot(slot)?;
        Some(&mut self.seats[id.0]).filter(|seat| seat.left_ms.is_none())
    }

    fn note_leaving(&mut self, slot: u8, time_ms: u32) {
        let Some(seat) = self.sitting(slot).filter(|seat| seat.user_id.is_some()) else { return };
        seat.left_ms = Some(time_ms);
        // The server wipes a leaver's score just before it frees the slot.
        if let [.., (_, kept), (wiped_ms, 0)] = seat.scores[..]
            && time_ms - wiped_ms <= 100
        {
            seat.scores.pop();
            seat.player.frags = kept;
        }
    }

    /// A `user_id` of 0 is not the server's word, but that of a mod which redraws the scoreboard.
    pub fn introduce(&mut self, time_ms: u32, slot: u8, user_id: i32, mut info: Info) {
        if info == Info::default() || user_id == 0 && info == Info::parse(b"\\name\\") {
            return self.note_leaving(slot, time_ms);
        }
        let mut plays_on = false;
        if let Some(seat) = self.in_slot(slot).map(|id| &mut self.seats[id.0])
            && let Some(known_id) = seat.user_id
        {
            let has_name = seat.player.name == info.get("name");
            if user_id == 0 && has_name {
                info.fill_from(&seat.info);
            }
            plays_on = seat.is_spectator() == info.is_on("*spectator")
                && (has_name && [0, known_id].contains(&user_id)
                    || user_id == known_id && seat.left_ms.is_none());
            if plays_on {
                seat.left_ms = None;
            } else {
                self.note_leaving(slot, time_ms);
                let place = &mut self.slots[usize::from(slot)];
                (place.seat, place.stats_are_shown) = (None, false);
            }
        }
        self.readmit(slot, &info);
        let Some(seat) = self.occupy(slot) else { return };
        seat.user_id = seat.user_id.filter(|_| user_id == 0).or(Some(user_id));
        seat.has_connected |= user_id != 0;
        seat.info = info;
        seat.note_info(time_ms);
        if plays_on {
            self.set_frags(time_ms, slot, self.slots[usize::from(slot)].frags);
        }
    }

    /// Someone who reconnects under the same name is the same player.
    fn readmit(&mut self, slot: u8, info: &Info) {
        let is_them = |seat: &Seat| {
            seat.left_ms.is_some() && !seat.is_spectator() && seat.player.name == info.get("name")
        };
        if let Some(Slot { seat: None, .. }) = self.slots.get(usize::from(slot))
            && !info.is_on("*spectator")
            && let Some(row) = self.seats.iter().rposition(is_them)
        {
            let (id, seat) = (Some(SeatId(row)), &mut self.seats[row]);
            let former = &mut self.slots[usize::from(seat.player.slot)];
            if former.seat == id {
                (former.seat, former.stats_are_shown) = (None, false);
            }
            self.slots[usize::from(slot)].seat = id;
            (seat.left_ms, seat.player.slot) = (None, slot);
        }
    }

    pub fn set_key(&mut self, time_ms: u32, slot: u8, key: &[u8], value: &[u8]) {
        if let Some(seat) = self.sitting(slot) {
            seat.info.set(key, value);
            seat.note_info(time_ms);
        }
    }

    pub fn set_frags(&mut self, time_ms: u32, slot: u8, frags: i32) {
        let Some(place) = self.slots.get_mut(usize::from(slot)) else { return };
        place.frags = frags;
        if let Some(seat) = self.sitting(slot)
            && seat.player.frags != frags
        {
            if seat.scores.is_empty() {
                seat.scores.push((time_ms, seat.player.frags));
            }
            seat.player.frags = frags;
            seat.scores.push((time_ms, frags));
        }
    }

    pub fn set_stat(&mut self, time_ms: u32, slot: u8, index: u8, value: i32) {
        let Some(place) = self.slots.get_mut(usize::from(slot)) else { return };
        let Some(stat) = place.stats.get_mut(usize::from(index)) else { return };
        *stat = value;
        if place.stats_are_shown && !inventory::is_belonging(index.into()) {
            return;
        }
        place.stats_are_shown = true;
        let belongings = inventory::from_stats(&place.stats);
        let Some(seat) = self.occupy(slot) else { return };
        inventory::show(&mut seat.player.inventory, time_ms, belongings);
    }

    /// What carries over to the slot's next frame.
    #[inline(always)]
    pub fn look(&mut self, slot: u8) -> &mut Look {
        self.slots.get_mut(usize::from(slot)).map_or(&mut self.nobody, |place| &mut place.look)
    }

    /// The slot's look, and whose it is.
    #[inline(always)]
    pub fn shown(&mut self, slot: u8) -> Option<(&Look, SeatId, &mut Seat)> {
        let id = self.in_slot(slot).or_else(|| self.seat_stranger(slot))?;
        Some((&self.slots[usize::from(slot)].look, id, &mut self.seats[id.0]))
    }

    #[cold]
    fn seat_stranger(&mut self, slot: u8) -> Option<SeatId> {
        let place = self.slots.get_mut(usize::from(slot))?;
        if self.seats.len() <= MAX_PLAYERS {
            place.seat = Some(SeatId(self.seats.len()));
            let player = Player { slot, frags: place.frags, ..Player::default() };
            self.seats.push(Seat { player, ..Seat::default() });
        }
        place.seat
    }

    pub fn finish_tracks(&mut self) {
        for Seat { player: Player { track, .. }, breaks, .. } in &mut self.seats {
            *breaks = breaks_in(track);
            track.velocity.resize(track.len(), None);
            // Unlike `resize`, this gets zeroed memory and need not write to it.
            let known =
                std::mem::replace(&mut track.after_command, vec![None; track.time_ms.len()]);
            track.after_command[..known.len()].copy_from_slice(&known);
        }
    }
}

fn breaks_in(track: &Track) -> Vec<usize> {
    let mut breaks = Vec::from_iter(0..track.len().min(1));
    for (before, (origin, alive)) in track.origin.windows(2).zip(track.alive.windows(2)).enumerate()
    {
        let is_leap = origin[0].distance_squared(origin[1]) >= SHORTEST_LEAP * SHORTEST_LEAP;
        if is_leap || alive[0] != alive[1] {
            breaks.push(before + 1);
        }
    }
    breaks
}

/// The seats that became the recording's players.
#[derive(Debug, Default)]
pub(super) struct Cast {
    /// By seat.
    ids: Vec<Option<PlayerId>>,
    /// By player, with `player` moved out.
    pub seats: Vec<Seat>,
}

impl Cast {
    /// Keeps the seats that are `wanted`, in order of slot.
    pub fn choose(roster: Roster, wanted: impl Fn(SeatId, &Seat) -> bool) -> (Self, Vec<Player>) {
        let mut cast = Self { ids: vec![None; roster.seats.len()], seats: Vec::new() };
        let mut seats: Vec<_> = (0..).map(SeatId).zip(roster.seats).collect();
        seats.retain(|(id, seat)| wanted(*id, seat));
        seats.sort_by_key(|(_, seat)| seat.player.slot);
        let mut players = Vec::new();
        for (id, mut seat) in seats {
            cast.ids[id.0] = Some(PlayerId(players.len() as u16));
            players.push(std::mem::take(&mut seat.player));
            cast.seats.push(seat);
        }
        (cast, players)
    }

    pub fn id(&self, seat: SeatId) -> Option<PlayerId> {
        self.ids[seat.0]
    }

    /// The names in a line that point to one player each at its time, longest first.
    pub fn names_in(&self, line: &str, time_ms: u32) -> Vec<(&str, PlayerId)> {
        let present = (0..).map(PlayerId).zip(&self.seats);
        let names = present
            .filter(|(_, seat)| seat.left_ms.is_none_or(|left_ms| time_ms <= left_ms))
            .filter_map(|(id, seat)| Some((seat.names.at(time_ms)?.as_str(), id)));
        telling_names(names.take(SLOTS).filter(|(name, _)| line.contains(name)))
    }
}
