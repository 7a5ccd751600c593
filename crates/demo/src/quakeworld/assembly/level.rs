//! One level's state while its messages play.

use super::entities::Entities;
use super::nails::Nails;
use super::notes::{Beam, Felt, Flash, Heard, Notes};
use super::pairing::Exchange;
use super::roster::{Roster, SeatId};
use super::settings::Settings;
use crate::quakeworld::assets::{self, Model, extend_list};
use crate::quakeworld::codec::{
    Message, PlayerUpdate, ServerData, Sound, TempEntity, UserCommand, print_level, temp,
};
use crate::quakeworld::hidden::Hidden;
use crate::quakeworld::text::{Info, LineJoiner, plain};
use fragmime_core::{Cause, Player, SoundKind};

/// Far more than real demos need.
const WORK_FOR_A_BYTE: usize = 64;

/// Whom a message was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::quakeworld) enum Address {
    All,
    Slot(u8),
    Several,
    /// In a first-person demo, with the packet's numbers.
    Recorder {
        sequence: u32,
        ack: u32,
    },
}

#[derive(Debug, Default)]
pub(in crate::quakeworld) struct Level {
    /// On the file's clock.
    start_ms: u32,
    /// On the level's own.
    pub(super) time_ms: u32,
    pub(super) settings: Settings,
    pub(super) roster: Roster,
    pub(super) recorder: Option<SeatId>,
    pub(super) exchange: Exchange,
    pub(super) entities: Entities,
    pub(super) notes: Notes,
    nails: Nails,
    sounds: Vec<(Option<SoundKind>, Option<Cause>)>,
    joiner: LineJoiner,
    allowed_work: usize,
}

impl Level {
    pub fn new(data: &ServerData, start_ms: u32, now_ms: u32) -> Self {
        Self {
            start_ms,
            time_ms: now_ms - start_ms,
            settings: Settings::new(data),
            allowed_work: 1 << 20,
            ..Self::default()
        }
    }

    pub fn advance(&mut self, file_ms: u32) {
        self.time_ms = file_ms - self.start_ms;
    }

    pub fn names_its_map(&self) -> bool {
        !self.settings.map().is_empty()
    }

    pub fn allow_for(&mut self, bytes: usize) {
        self.allowed_work = self.allowed_work.saturating_add(bytes * WORK_FOR_A_BYTE);
    }

    /// Whether the level asks for more time and memory than its size can account for.
    pub fn is_overloaded(&self) -> bool {
        self.entities.scenery.work > self.allowed_work
    }

    pub fn message(&mut self, message: Message, address: Address) {
        let now = self.time_ms;
        let slot = match address {
            Address::Slot(slot) => Some(slot),
            Address::Recorder { .. } => self.settings.playing_slot,
            Address::All | Address::Several => None,
        };
        let seat = slot.and_then(|slot| self.roster.in_slot(slot));
        match message {
            Message::Player(update) => self.show_player(&update, address),
            Message::Entities { base, deltas } if !self.is_overloaded() => {
                let sequence = match address {
                    Address::Recorder { sequence, .. } => Some(sequence),
                    _ => None,
                };
                self.entities.update(now, sequence, base, deltas);
            }
            Message::Nails(nails) => {
                self.nails.update(now, nails, &mut self.entities.scenery.projectiles)
            }
            Message::Baseline { entity, state } => self.entities.set_baseline(entity, state),
            Message::Stat { index, value } => {
                slot.inspect(|&slot| self.roster.set_stat(now, slot, index, value));
            }
            Message::Frags { slot, frags } => self.roster.set_frags(now, slot, frags.into()),
            Message::UserInfo { slot, user_id, info } => {
                self.roster.introduce(now, slot, user_id, Info::parse(info));
            }
            Message::UserInfoKey { slot, key, value } => self.roster.set_key(now, slot, key, value),
            Message::Sound(sound) => self.hear(sound),
            Message::TempEntity(entity) => self.temp_entity(entity),
            Message::DamageFelt { armour, health, from } => {
                let amount = i16::from(armour) + i16::from(health);
                seat.inspect(|&seat| self.notes.felt.push(now, Felt { seat, amount, from }));
            }
            Message::SetView { slot, .. } => {
                let seat = slot.map_or(seat, |slot| self.roster.in_slot(slot));
                seat.inspect(|&seat| self.notes.turns.push(now, seat));
            }
            Message::Intermission { .. } => _ = self.notes.intermission_ms.get_or_insert(now),
            other => self.text_message(other, address),
        }
    }

    fn text_message(&mut self, message: Message, address: Address) {
        let now = self.time_ms;
        match message {
            Message::Print { level: print_level::OBITUARY | print_level::HIGH, text }
                if !matches!(address, Address::Slot(_)) =>
            {
                for line in self.joiner.add(now, text) {
                    self.notes.lines.push(now, line);
                }
            }
            Message::CentrePrint(text) => {
                let text = plain(text);
                if text.contains("Countdown") {
                    self.notes.countdown = text;
                }
            }
            Message::StuffText(text) => {
                if let Some(info) = Info::of_server(text) {
                    self.notes.statuses.push(now, info.get("status").to_owned());
                    self.settings.set_info(info);
                }
            }
            Message::ServerInfoKey { key, value } => {
                self.settings.set_key(now, key, value);
                if key == b"status" {
                    self.notes.statuses.push(now, plain(value));
                }
            }
            Message::ModelList { skipped, names, .. } => {
                if self.entities.models.is_empty()
                    && let Some(world) = names.first()
                {
                    self.settings.world_model = plain(world);
                }
                extend_list(&mut self.entities.models, skipped, &names, Model::named);
            }
            Message::SoundList { skipped, names, .. } => {
                let meaning = |name: &str| (assets::sound_named(name), assets::cause_of_cry(name));
                extend_list(&mut self.sounds, skipped, &names, meaning);
            }
            _ => {}
        }
    }

    pub fn hidden(&mut self, record: Hidden) {
        match record {
            Hidden::Command { slot, command } => {
                if let Some(seat) = self.roster.occupy(slot) {
                    add_command(&mut seat.player, self.time_ms, command);
                }
            }
            Hidden::Stats { .. } => {}
            Hidden::Damage(record) => {
                if let Some(victim) = self.roster.of_entity(record.victim) {
                    let attacker = self.roster.of_entity(record.attacker);
                    self.notes.damage.push(self.time_ms, (record, attacker, victim));
                }
            }
        }
    }

    /// A command of a first-person demo's recorder, with its sequence number if that is known.
    pub fn own_command(&mut self, file_ms: u32, command: UserCommand, sequence: Option<u32>) {
        if let Some(seat) = self.recorder_seat() {
            let player = &mut self.roster.seats[seat.0].player;
            self.exchange.sent(player.commands.command.len(), sequence);
            add_command(player, file_ms - self.start_ms, command);
        }
    }

    /// The recorder keeps the first seat in their slot, whatever the server says of it later.
    pub(super) fn recorder_seat(&mut self) -> Option<SeatId> {
        if self.recorder.is_none() {
            let slot = self.settings.playing_slot?;
            self.roster.occupy(slot);
            self.recorder = self.roster.in_slot(slot);
        }
        self.recorder
    }

    fn show_player(&mut self, update: &PlayerUpdate, address: Address) {
        let is_recorder =
            self.recorder_seat().is_some_and(|seat| self.roster.in_slot(update.slot) == Some(seat));
        let is_eyes = |model: u8| self.entities.model(model.into()) == Model::Eyes;
        let Some(player) = self.roster.show(self.time_ms, update, is_eyes) else { return };
        let (row, sent) = (player.track.len() - 1, player.commands.command.len());
        match address {
            Address::Recorder { ack, .. } if is_recorder => {
                self.exchange.answered(row, ack, sent);
                if let Some(latest) = player.commands.command.last() {
                    player.track.view[row] = latest.view;
                }
            }
            _ if self.settings.frames_are_exact => {
                player.track.after_command[row] = (sent as u32).checked_sub(1);
            }
            _ => {}
        }
    }

    fn hear(&mut self, sound: Sound) {
        let row = usize::from(sound.index).checked_sub(1);
        if let Some(&(Some(kind), cause)) = row.and_then(|row| self.sounds.get(row)) {
            let seat = self.roster.of_entity(sound.entity);
            if let Some(cry) = seat.zip(cause) {
                self.notes.cries.push(self.time_ms, cry);
            }
            self.notes.sounds.push(self.time_ms, Heard { seat, kind, origin: sound.origin });
        }
    }

    fn temp_entity(&mut self, entity: TempEntity) {
        match entity {
            TempEntity::Point { kind, count, origin } => {
                self.notes.flashes.push(self.time_ms, Flash { kind, count, origin });
            }
            TempEntity::Beam { kind, entity, start, end } => {
                if let (temp::LIGHTNING, Some(seat)) = (kind, self.roster.of_entity(entity)) {
                    self.notes.beams.push(self.time_ms, Beam { seat, start, end });
                }
            }
        }
    }
}

fn add_command(player: &mut Player, time_ms: u32, command: UserCommand) {
    player.commands.time_ms.push(time_ms);
    player.commands.command.push(command.into());
}
