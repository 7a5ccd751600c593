//! What a demo says outright, in order of time. Players are named by their rows in the roster.

use super::roster::SeatId;
use crate::quakeworld::codec::temp;
use crate::quakeworld::hidden::DamageRecord;
use crate::timeline::Timeline;
use fragmime_core::quakeworld::ROCKET_LAUNCHER;
use fragmime_core::{Cause, SoundKind, Vec3};
use std::ops::Range;

#[derive(Debug, Default)]
pub(super) struct Notes {
    /// Whole lines of plain text, without chat.
    pub lines: Timeline<String>,
    /// The centre prints that counted down to a match and listed its settings.
    pub countdowns: Timeline<String>,
    /// The server's `status`, such as "Countdown" or "9 min left".
    pub statuses: Timeline<String>,
    /// What those come to, once the level has ended.
    pub matches: Vec<Range<u32>>,
    pub intermission_ms: Option<u32>,
    pub sounds: Timeline<Heard>,
    pub flashes: Timeline<Flash>,
    pub beams: Timeline<Beam>,
    pub felt: Timeline<Felt>,
    /// With the attacker and the victim.
    pub damage: Timeline<(DamageRecord, Option<SeatId>, SeatId)>,
    /// The server set a player's view.
    pub turns: Timeline<SeatId>,
    /// Sounds of pain that give its cause away.
    pub cries: Timeline<(SeatId, Cause)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Heard {
    pub seat: Option<SeatId>,
    pub kind: SoundKind,
    pub origin: Vec3,
}

/// A temp entity at one point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flash {
    pub kind: u8,
    pub count: u8,
    pub origin: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    pub seat: SeatId,
    pub start: Vec3,
    pub end: Vec3,
}

/// All the damage that a player took since their last packet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Felt {
    pub seat: SeatId,
    pub amount: i16,
    pub from: Vec3,
}

impl Notes {
    pub fn events(&self) -> usize {
        let effects = self.sounds.len() + self.flashes.len() + self.beams.len();
        effects + self.felt.len() + self.damage.len() + self.turns.len()
    }

    /// Whether a match starts about then, which puts everybody at a spawn point with nothing.
    pub fn is_near_start(&self, time_ms: u32, margin_ms: u32) -> bool {
        self.matches.iter().any(|span| span.start.abs_diff(time_ms) <= margin_ms)
    }

    /// The Qizmo proxy can show explosions as lightning blood, which blocks less of the view.
    pub fn restore_explosions(&mut self) {
        let rocket = SoundKind::Shot(ROCKET_LAUNCHER);
        if self.flashes.iter().any(|(_, flash)| flash.kind == temp::EXPLOSION)
            || !self.sounds.iter().any(|(_, heard)| heard.kind == rocket)
        {
            return;
        }
        let restored = self.flashes.iter().map(|(time_ms, &flash)| {
            let mut beams = self.beams.around(time_ms, 0);
            let disguised = flash.kind == temp::LIGHTNING_BLOOD
                && beams.all(|found| found.value.miss(flash.origin) > 16.0);
            (time_ms, if disguised { Flash { kind: temp::EXPLOSION, ..flash } } else { flash })
        });
        self.flashes = restored.collect();
    }
}

impl Beam {
    /// How far a point is from the beam's line. The shooter's own box is not on it.
    pub fn miss(&self, point: Vec3) -> f32 {
        let along = (self.end - self.start).normalize_or_zero();
        point.distance(self.start + along * (point - self.start).dot(along).max(16.0))
    }
}
