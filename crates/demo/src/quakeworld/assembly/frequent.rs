//! The messages that are most of any demo. They go from the bytes to the level directly, as
//! building a `Message` takes longer than reading one of them.

use super::level::{Address, Level};
use super::roster::SeatId;
use crate::bytes::{Overrun, Reader};
use crate::quakeworld::assets::Model;
use crate::quakeworld::codec::{
    self, Dialect, EntityDelta, Look, PlayerHead, PlayerUpdate, code, patched,
};
use fragmime_core::Angles;

/// `Recording::fingerprint` covers this many rows of a track, so a pause must not take any of them.
const FINGERPRINTED_ROWS: usize = 2000;

impl Level {
    #[inline(always)]
    pub fn take_player(
        &mut self,
        reader: &mut Reader,
        dialect: Dialect,
        address: Address,
    ) -> Result<(), Overrun> {
        match address {
            Address::Viewers(_) => self.show_multiview(reader, dialect)?,
            Address::Recorder { ack, .. } => {
                self.show_live(&PlayerUpdate::decode_live(reader, dialect)?, ack);
            }
        }
        Ok(())
    }

    /// Whether the message is one for [`Level::take_entities`].
    #[inline(always)]
    pub fn expects_entities(&self, code: u8, address: Address) -> bool {
        match address {
            Address::Viewers(_) => code == code::DELTA_ENTITIES && !self.entities.models_changed,
            Address::Recorder { .. } => matches!(code, code::ENTITIES | code::DELTA_ENTITIES),
        }
    }

    #[inline(always)]
    pub fn take_entities(
        &mut self,
        code: u8,
        reader: &mut Reader,
        dialect: Dialect,
        address: Address,
    ) -> Result<(), Overrun> {
        let base = reader.optional(code == code::DELTA_ENTITIES, Reader::u8)?;
        if let Address::Recorder { .. } = address {
            EntityDelta::decode_list(reader, dialect, &mut self.entities.deltas)?;
            self.show_entities(base, address);
        } else {
            while let Some(delta) = EntityDelta::decode(reader, dialect)? {
                self.entities.show_change(self.clock.now_ms, &delta);
            }
            self.end_frame();
        }
        Ok(())
    }

    /// Plays another message that follows `code`. Returns false, and reads nothing, for a rare one.
    #[inline(always)]
    pub fn take_frequent(
        &mut self,
        code: u8,
        reader: &mut Reader,
        dialect: Dialect,
        address: Address,
    ) -> Result<bool, Overrun> {
        match code {
            code::STAT => self.set_stat(reader.u8()?, reader.u8()?.into(), address),
            code::LONG_STAT => self.set_stat(reader.u8()?, reader.i32()?, address),
            code::SOUND => self.hear(codec::sound(reader, dialect)?),
            code::TEMP_ENTITY => self.temp_entity(codec::temp_entity(reader, dialect)?),
            code::DAMAGE => self.feel(reader.array()?, dialect.point(reader)?, address),
            code::SET_VIEW => self.turn(codec::view(reader, dialect)?.0, address),
            code::STUFF_TEXT => self.stuff_text(reader.string()?),
            code::CENTRE_PRINT => self.centre_print(reader.string()?),
            code::SMALL_KICK => {}
            code::CHOKE_COUNT => _ = reader.take(1)?,
            code::MUZZLE_FLASH | code::PACKET_LOSS => _ = reader.take(2)?,
            code::PING => _ = reader.take(3)?,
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
        head.update(self.roster.look(head.slot), reader, dialect)?;
        if let Some((seat, row)) = self.add_row(head.slot, !head.is_dead())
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
        let (recorder, look) = (self.recorder_seat(), self.roster.look(update.slot));
        *look = Look {
            origin: patched(look.origin.into(), update.origin).into(),
            angles: patched(look.angles.into(), update.angles).into(),
            model: update.model.unwrap_or(0),
            effects: update.effects.unwrap_or(0),
            weapon_frame: 0,
        };
        let Some((seat, row)) = self.add_row(update.slot, !update.dead) else { return };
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
    fn add_row(&mut self, slot: u8, alive: bool) -> Option<(SeatId, usize)> {
        self.has_begun = true;
        let (look, id, seat) = self.roster.shown(slot)?;
        let (row, track) = (seat.player.track.len(), &mut seat.player.track);
        if self.clock.is_paused {
            if track.origin.last() != Some(&look.origin.into()) {
                self.clock.note_move_in_pause();
            }
            if row >= FINGERPRINTED_ROWS {
                return None;
            }
        }
        let is_only_eyes = self.entities.model(look.model) == Model::Eyes;
        track.time_ms.push(self.clock.now_ms);
        track.alive.push(alive);
        track.powerups.push(PlayerUpdate::powerups(look.effects, is_only_eyes));
        track.origin.push(look.origin.into());
        track.view.push(Angles::new(look.angles[0], look.angles[1]));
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
