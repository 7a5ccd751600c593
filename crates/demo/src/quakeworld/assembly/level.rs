//! One level's state while its messages play.

use super::camera::Camera;
use super::clock::Clock;
use super::entities::Entities;
use super::nails::Nails;
use super::notes::{Beam, Felt, Flash, Heard, Notes};
use super::pairing::Exchange;
use super::roster::{Roster, SeatId};
use super::settings::Settings;
use crate::hits::MAX_IN_A_SCENE;
use crate::limits::Census;
use crate::quakeworld::assets::{self, extend_list};
use crate::quakeworld::codec::{
    Message, ServerData, Sound, TempEntity, UserCommand, print_level, temp,
};
use crate::quakeworld::hidden::Hidden;
use crate::quakeworld::mvd::Audience;
use crate::quakeworld::text::{Info, LineJoiner, has_word, plain};
use fragmime_core::{Cause, Command, Player, SoundKind, Vec3};

/// Whom a message was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::quakeworld) enum Address {
    /// In a server demo.
    Viewers(Audience),
    /// In a first-person demo, with the packet's numbers.
    Recorder { sequence: u32, ack: u32 },
}

#[derive(Debug, Default)]
pub(in crate::quakeworld) struct Level {
    pub(super) clock: Clock,
    pub(super) settings: Settings,
    pub(super) roster: Roster,
    pub(super) recorder: Option<SeatId>,
    pub(super) camera: Camera,
    pub(super) exchange: Exchange,
    pub(super) entities: Entities,
    pub(super) notes: Notes,
    nails: Nails,
    sounds: Vec<(Option<SoundKind>, Option<Cause>)>,
    joiner: LineJoiner,
    explosions: usize,
    pub(super) has_begun: bool,
}

impl Level {
    pub fn new(data: &ServerData, start_ms: u32, now_ms: u32) -> Self {
        Self {
            clock: Clock::new(start_ms, now_ms),
            settings: Settings::new(data),
            ..Self::default()
        }
    }

    #[inline]
    pub fn advance(&mut self, file_ms: u32) {
        self.clock.advance(file_ms);
    }

    pub fn names_its_map(&self) -> bool {
        !self.settings.map().is_empty()
    }

    /// Whether it has shown any play.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn work(&self) -> usize {
        self.entities.scenery.work
    }

    pub fn census(&self) -> Census {
        let (scenery, players) = (self.entities.scenery.census(), self.roster.seats.len());
        let changes = self.roster.changes() + self.settings.changes() + self.clock.pauses.len();
        Census {
            players,
            rows: scenery.rows + self.roster.rows() + self.camera.rows(),
            events: self.notes.events() + self.explosions * players.min(MAX_IN_A_SCENE) + changes,
            lines: self.notes.lines.len() + self.notes.statuses.len() + self.notes.countdowns.len(),
            duration_ms: self.clock.length_ms().into(),
            ..scenery
        }
    }

    /// Damage has cost the rest of a block.
    pub fn lose_messages(&mut self) {
        self.entities.misses_packets = true;
        self.entities.scenery.note_loss();
    }

    /// Damage has cost whole blocks, which may have been commands.
    pub fn lose_blocks(&mut self) {
        self.lose_messages();
        self.exchange.interrupt();
    }

    /// For the rows that the rest of the file may hold.
    pub fn make_room(&mut self, growth: f32) {
        self.roster.seats.iter_mut().for_each(|seat| seat.make_room(growth));
        self.notes.sounds.make_room(growth);
        self.notes.flashes.make_room(growth);
        self.notes.beams.make_room(growth);
    }

    fn slot_of(&self, address: Address) -> Option<u8> {
        match address {
            Address::Viewers(Audience::One(slot) | Audience::StatsOf(slot)) => Some(slot),
            Address::Recorder { .. } => self.settings.playing_slot,
            Address::Viewers(_) => None,
        }
    }

    #[inline]
    pub(super) fn set_stat(&mut self, index: u8, value: i32, address: Address) {
        if let Some(slot) = self.slot_of(address) {
            self.roster.set_stat(self.clock.now_ms, slot, index, value);
        } else if self.settings.camera_slot.is_some() {
            self.camera.set_stat(self.clock.now_ms, index, value);
        }
    }

    #[inline(always)]
    pub(super) fn feel(&mut self, [armour, health]: [u8; 2], from: Vec3, address: Address) {
        if let Some(seat) = self.slot_of(address).and_then(|slot| self.roster.in_slot(slot)) {
            let amount = i16::from(armour) + i16::from(health);
            self.notes.felt.push(self.clock.now_ms, Felt { seat, amount, from });
        }
    }

    pub(super) fn turn(&mut self, slot: Option<u8>, address: Address) {
        if let Some(seat) = slot.or(self.slot_of(address)).and_then(|it| self.roster.in_slot(it)) {
            self.notes.turns.push(self.clock.now_ms, seat);
        }
    }

    /// One that [`Level::take_frequent`] has left.
    #[inline(always)]
    pub fn message(&mut self, message: &Message, address: Address) {
        let now = self.clock.now_ms;
        match *message {
            Message::Entities { base, ref deltas } => {
                self.entities.deltas.clone_from(deltas);
                self.show_entities(base, address);
            }
            Message::Nails(ref nails) if !self.clock.is_paused => {
                self.nails.update(now, nails, &mut self.entities.scenery);
            }
            Message::Pause(is_paused) => self.clock.set_paused(is_paused),
            Message::Baseline { entity, state } => self.entities.set_baseline(entity, state),
            Message::Frags { slot, frags } => self.roster.set_frags(now, slot, frags.into()),
            Message::UserInfo { slot, user_id, info } => {
                self.roster.introduce(now, slot, user_id, Info::parse(info));
            }
            Message::UserInfoKey { slot, key, value } => self.roster.set_key(now, slot, key, value),
            Message::Intermission { .. } => _ = self.notes.intermission_ms.get_or_insert(now),
            _ => self.text_message(message, address),
        }
    }

    fn text_message(&mut self, message: &Message, address: Address) {
        let now = self.clock.now_ms;
        match *message {
            Message::Print { level: print_level::OBITUARY | print_level::HIGH, text }
                if !matches!(
                    address,
                    Address::Viewers(Audience::One(_) | Audience::StatsOf(_))
                ) =>
            {
                for line in self.joiner.add(now, text) {
                    self.notes.lines.push(now, line);
                }
            }
            Message::ServerInfoKey { key, value } => {
                self.settings.set_key(now, key, value);
                if key == b"status" {
                    self.notes.statuses.push(now, plain(value));
                }
            }
            Message::ModelList { skipped, ref names, .. } => {
                if !self.entities.has_models()
                    && let Some(world) = names.first()
                {
                    self.settings.world_model = plain(world);
                }
                self.entities.list_models(skipped, names);
            }
            Message::SoundList { skipped, ref names, .. } => {
                let meaning = |name: &str| (assets::sound_named(name), assets::cause_of_cry(name));
                extend_list(&mut self.sounds, skipped, names, meaning);
            }
            _ => {}
        }
    }

    pub(super) fn centre_print(&mut self, text: &[u8]) {
        if has_word(text, b"Countdown") {
            self.notes.countdowns.push(self.clock.now_ms, plain(text));
        } else if self.settings.camera_slot.is_some() {
            self.camera.read_caption(self.clock.now_ms, text);
        }
    }

    pub(super) fn stuff_text(&mut self, command: &[u8]) {
        if let Some(info) = Info::of_server(command) {
            self.notes.statuses.push(self.clock.now_ms, info.get("status").to_owned());
            self.settings.set_info(info);
        }
    }

    #[inline(always)]
    pub fn hidden(&mut self, record: Hidden) {
        match record {
            Hidden::Command { .. } if self.clock.is_paused => {}
            Hidden::Command { slot, command } => {
                if let Some(seat) = self.roster.occupy(slot) {
                    add_command(&mut seat.player, self.clock.now_ms, command);
                }
            }
            Hidden::Stats { .. } => {}
            Hidden::Damage(record) => {
                if let Some(victim) = self.roster.of_entity(record.victim) {
                    let attacker = self.roster.of_entity(record.attacker);
                    self.notes.damage.push(self.clock.now_ms, (record, attacker, victim));
                }
            }
        }
    }

    /// A command of a first-person demo's recorder, with its sequence number if that is known.
    #[inline]
    pub fn own_command(&mut self, file_ms: u32, command: UserCommand, sequence: Option<u32>) {
        if self.clock.is_paused {
            self.exchange.interrupt();
        } else if let Some(seat) = self.recorder_seat() {
            let player = &mut self.roster.seats[seat.0].player;
            self.exchange.sent(player.commands.command.len(), sequence);
            add_command(player, self.clock.time_of(file_ms), command);
        } else if let Some(slot) = self.settings.camera_slot {
            self.camera.look(self.clock.now_ms, Command::from(command).view, slot, &self.roster);
        }
    }

    /// The recorder keeps the first seat in their slot, whatever the server says of it later.
    #[inline]
    pub(super) fn recorder_seat(&mut self) -> Option<SeatId> {
        if self.recorder.is_none() {
            let slot = self.settings.playing_slot?;
            self.roster.occupy(slot);
            self.recorder = self.roster.in_slot(slot);
        }
        self.recorder
    }

    #[inline(always)]
    pub(super) fn hear(&mut self, sound: Sound) {
        let row = usize::from(sound.index).checked_sub(1);
        if let Some(&(Some(kind), cause)) = row.and_then(|row| self.sounds.get(row)) {
            let seat = self.roster.of_entity(sound.entity);
            if let Some(cry) = seat.zip(cause) {
                self.notes.cries.push(self.clock.now_ms, cry);
            }
            self.notes.sounds.push(self.clock.now_ms, Heard { seat, kind, origin: sound.origin });
        }
    }

    #[inline(always)]
    pub(super) fn temp_entity(&mut self, entity: TempEntity) {
        match entity {
            TempEntity::Point { kind, count, origin } => {
                self.explosions +=
                    usize::from(matches!(kind, temp::EXPLOSION | temp::LIGHTNING_BLOOD));
                self.notes.flashes.push(self.clock.now_ms, Flash { kind, count, origin });
            }
            TempEntity::Beam { kind, entity, start, end } => {
                if let (temp::LIGHTNING, Some(seat)) = (kind, self.roster.of_entity(entity)) {
                    self.notes.beams.push(self.clock.now_ms, Beam { seat, start, end });
                }
            }
        }
    }
}

#[inline(always)]
fn add_command(player: &mut Player, time_ms: u32, command: UserCommand) {
    player.commands.time_ms.push(time_ms);
    player.commands.command.push(command.into());
}
