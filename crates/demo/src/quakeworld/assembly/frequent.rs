//! The messages that are most of any demo. They go from the bytes to the level directly, as
//! building a `Message` takes longer than reading one of them.

use super::level::{Address, Level};
use super::roster::SeatId;
use crate::bytes::{Overrun, Reader};
use crate::quakeworld::assets::Model;
use crate::quakeworld::codec::{
    self, Dialect, EntityDelta, Look, PlayerHead, PlayerUpdate, code, patched,
};
use fragmime_core::{Angles, Vec3};

/// `Recording::fingerprint` covers this many rows of a track, so a pause must not take any of them.
const FINGERPRINTED_ROWS: usize = 2000;

impl Level {
    /// Plays the message that follows `code`. Returns false, and reads nothing, if it is a rare one.
    #[inline(always)]
    pub fn take_frequent(
        &mut self,
        code: u8,
        reader: &mut Reader,
        dialect: Dialect,
        address: Address,
    ) -> Result<bool, Overrun> {
        match (code, address) {
            (code::PLAYER, Address::Recorder { ack, .. }) => {
                self.show_live(&PlayerUpdate::decode_live(reader, dialect)?, ack);
            }
            (code::PLAYER, _) => self.show_multiview(reader, dialect)?,
            (code::ENTITIES | code::DELTA_ENTITIES, Address::Recorder { .. }) => {
                let base = reader.optional(code == code::DELTA_ENTITIES, Reader::u8)?;
                EntityDelta::decode_list(reader, dialect, &mut self.entities.deltas)?;
                self.show_entities(base, address);
            }
            (code::DELTA_ENTITIES, _) if !self.entities.models_changed => {
                let _base = reader.u8()?;
                while let Some(delta) = EntityDelta::decode(reader, dialect)? {
                    self.entities.show_change(self.clock.now_ms, &delta);
                }
                self.end_frame();
            }
            (code::STAT, _) => self.set_stat(reader.u8()?, reader.u8()?.into(), address),
            (code::LONG_STAT, _) => self.set_stat(reader.u8()?, reader.i32()?, address),
            (code::SOUND, _) => self.hear(codec::sound(reader, dialect)?),
            (code::TEMP_ENTITY, _) => self.temp_entity(codec::temp_entity(reader, dialect)?),
            (code::STUFF_TEXT, _) => self.stuff_text(reader.string()?),
            (code::CENTRE_PRINT, _) => self.centre_print(reader.string()?),
            (code::SMALL_KICK, _) => {}
            (code::CHOKE_COUNT, _) => _ = reader.take(1)?,
            (code::MUZZLE_FLASH | code::PACKET_LOSS, _) => _ = reader.take(2)?,
            (code::PING, _) => _ = reader.take(3)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Applies the deltas that wait in `self.entities`.
    pub(super) fn show_entities(&mut self, base: Option<u8>, address: Address) {
        let now = self.clock.now_ms;
        if let Address::Recorder { sequence, .. } = address {
            if !self.entities.show_packet(now, sequence, base) {
                return;
            }
        } else {
            self.entities.show_frame(now, base.is_some());
        }
        self.end_frame();
    }

    #[inline(always)]
    fn end_frame(&mut self) {
        if !self.clock.is_paused {
            self.entities.scenery.end_frame(self.clock.now_ms);
        }
    }

    #[inline(always)]
    fn show_multiview(&mut self, reader: &mut Reader, dialect: Dialect) -> Result<(), Overrun> {
        let head = PlayerHead::decode(reader)?;
        let mut look = self.roster.look(head.slot);
        head.update(&mut look, reader, dialect)?;
        if let Some((seat, row)) = self.add_row(head.slot, look, !head.is_dead())
            && self.settings.frames_are_exact
            && !self.clock.is_paused
        {
            let player = &mut self.roster.seats[seat.0].player;
            let ran = (player.commands.command.len() as u32).checked_sub(1);
            set_row(&mut player.track.after_command, row, ran);
        }
        Ok(())
    }

    #[inline(always)]
    fn show_live(&mut self, update: &PlayerUpdate, ack: u32) {
        let (recorder, before) = (self.recorder_seat(), self.roster.look(update.slot));
        let look = Look {
            origin: patched(before.origin.into(), update.origin).into(),
            angles: patched(before.angles.into(), update.angles).into(),
            model: update.model.unwrap_or(0),
            effects: update.effects.unwrap_or(0),
            weapon_frame: 0,
        };
        let Some((seat, row)) = self.add_row(update.slot, look, !update.dead) else { return };
        let player = &mut self.roster.seats[seat.0].player;
        set_row(&mut player.track.velocity, row, update.velocity);
        if recorder == Some(seat) && !self.clock.is_paused {
            self.exchange.answered(row, ack, player.commands.command.len());
            if let Some(latest) = player.commands.command.last() {
                player.track.view[row] = latest.view;
            }
        }
    }

    /// Gives the row, if one was added.
    #[inline(always)]
    fn add_row(&mut self, slot: u8, look: Look, alive: bool) -> Option<(SeatId, usize)> {
        self.has_begun = true;
        let (id, is_break) = self.roster.show(slot, look, alive)?;
        let (seat, origin) = (&mut self.roster.seats[id.0], Vec3::from(look.origin));
        let row = seat.player.track.len();
        if self.clock.is_paused {
            if seat.player.track.origin.last() != Some(&origin) {
                self.clock.note_move_in_pause();
            }
            if row >= FINGERPRINTED_ROWS {
                self.roster.skip_row(slot);
                return None;
            }
        }
        if is_break {
            seat.breaks.push(row);
        }
        let is_only_eyes = self.entities.model(look.model.into()) == Model::Eyes;
        let track = &mut seat.player.track;
        track.time_ms.push(self.clock.now_ms);
        track.origin.push(origin);
        track.view.push(Angles::new(look.angles[0], look.angles[1]));
        track.alive.push(alive);
        track.powerups.push(PlayerUpdate::powerups(look.effects, is_only_eyes));
        Some((id, row))
    }
}

/// For the columns that many demos leave empty. They are filled up when the level ends.
#[inline(always)]
fn set_row<T: Copy>(column: &mut Vec<Option<T>>, row: usize, value: Option<T>) {
    if column.len() < row {
        column.resize(row, None);
    }
    column.push(value);
}
