//! One player in one recording.

use super::OTHERS_WEIGHT;
use fragmime_core::{
    Cause, Event, EventKind, Inventory, ItemKind, PlayerId, Recording, Step, TICK_S, Vec3, WeaponId,
};

/// Kills and deaths that everybody is given, so that a short demo makes nobody a champion.
const SUCCESS_PRIOR: f32 = 10.0;
const INVENTORY_SAMPLE_TICKS: usize = 40;

pub struct Lesson<'a> {
    pub(crate) source: &'a str,
    pub(crate) recording: &'a Recording,
    pub(crate) player: PlayerId,
    pub(crate) stretches: Vec<Vec<Step>>,
    /// By the person whose style is wanted, or by anyone if nobody's is.
    pub(crate) wanted: bool,
}

impl Lesson<'_> {
    pub(crate) fn weight(&self) -> f32 {
        if self.wanted { 1.0 } else { OTHERS_WEIGHT }
    }

    /// Above 1 for a player who was winning. Choices that got people killed are worth less to copy.
    pub(crate) fn success(&self) -> f32 {
        let tally = self.recording.tally(self.player);
        let kills = tally.frags.max(0) as f32;
        ((kills + SUCCESS_PRIOR) / (tally.deaths as f32 + SUCCESS_PRIOR)).clamp(0.3, 3.0)
    }

    /// A recording too short to be a match shows something on purpose.
    pub(crate) fn is_drill(&self) -> bool {
        self.recording.duration_ms < 60_000
    }

    pub(crate) fn minutes(&self) -> f32 {
        self.stretches.iter().map(Vec::len).sum::<usize>() as f32 * TICK_S / 60.0
    }

    /// What was picked up during one of the stretches, by step.
    pub(crate) fn pickups(&self, steps: &[Step]) -> Vec<(usize, ItemKind, Vec3)> {
        let (Some(first), Some(last)) = (steps.first(), steps.last()) else { return Vec::new() };
        let pickup = |event: &Event| match event.kind {
            EventKind::Pickup { player, item, origin } if player == self.player => {
                Some((steps.partition_point(|step| step.time_ms < event.time_ms), item, origin))
            }
            _ => None,
        };
        self.recording.events_in(first.time_ms..last.time_ms).iter().filter_map(pickup).collect()
    }

    pub(crate) fn shots(&self) -> Vec<(u32, WeaponId)> {
        let shot = |event: &Event| match event.kind {
            EventKind::Shot { player, weapon } if player == self.player => {
                Some((event.time_ms, weapon))
            }
            _ => None,
        };
        self.recording.events_in(self.recording.match_ms.clone()).iter().filter_map(shot).collect()
    }

    /// When the player hurt an opponent, and with what.
    pub(crate) fn blows(&self) -> Vec<(u32, WeaponId)> {
        let is_opponent =
            |victim| victim != self.player && !self.recording.are_teammates(victim, self.player);
        let blow = |event: &Event| match event.kind {
            EventKind::Damage { victim, attacker, cause: Cause::Weapon(weapon), .. }
                if attacker == Some(self.player) && is_opponent(victim) =>
            {
                Some((event.time_ms, weapon))
            }
            _ => None,
        };
        self.recording.events_in(self.recording.match_ms.clone()).iter().filter_map(blow).collect()
    }

    pub(crate) fn inventories(&self) -> Vec<Inventory> {
        let track = &self.recording.player(self.player).inventory;
        self.stretches
            .iter()
            .flatten()
            .step_by(INVENTORY_SAMPLE_TICKS)
            .map(|step| track.at(step.time_ms).copied().unwrap_or_default())
            .collect()
    }

    pub(crate) fn respawn_waits_ms(&self) -> Vec<u32> {
        let (mut died_ms, mut waits) = (None, Vec::new());
        for event in self.recording.events_in(self.recording.match_ms.clone()) {
            match event.kind {
                EventKind::Death { victim, .. } if victim == self.player => {
                    died_ms = Some(event.time_ms)
                }
                EventKind::Spawn { player } if player == self.player => {
                    waits.extend(died_ms.take().map(|died_ms| event.time_ms - died_ms))
                }
                _ => {}
            }
        }
        waits
    }
}
