//! Nails travel as a bare list each frame; this joins them into flights.

use crate::limits::ROW_WORK;
use crate::quakeworld::codec::Nail;
use crate::scenery::Scenery;
use crate::timeline::cheapest;
use fragmime_core::{ProjectileTrack, quakeworld::NAILGUN};

/// A nail flies a unit a millisecond, and the next one is 100 units behind it.
const TOLERANCE: f32 = 48.0;
const LONGEST_GAP_MS: u32 = 250;

#[derive(Debug, Default)]
pub(super) struct Nails {
    /// The last list, each nail with its track.
    flying: Vec<(Nail, usize)>,
    last_ms: u32,
}

impl Nails {
    /// The list does not say which gun fired: every flight starts as the nailgun's.
    pub fn update(&mut self, time_ms: u32, nails: &[Nail], scenery: &mut Scenery) {
        scenery.work += nails.len() * (ROW_WORK + self.flying.len() / 4);
        let tracks = &mut scenery.projectiles;
        let elapsed_ms = time_ms - self.last_ms;
        let mut before = std::mem::take(&mut self.flying);
        if elapsed_ms > LONGEST_GAP_MS {
            before.clear();
        }
        self.last_ms = time_ms;
        for &nail in nails {
            let candidates = before.iter().enumerate().filter_map(|(index, (old, _))| {
                let miss = (old.origin + old.direction * elapsed_ms as f32).distance(nail.origin);
                let alike = old.id == nail.id && old.direction == nail.direction;
                (alike && miss <= TOLERANCE + 0.4 * elapsed_ms as f32).then_some((miss, index))
            });
            let row =
                cheapest(candidates).map_or(tracks.len(), |index| before.swap_remove(index).1);
            if row == tracks.len() {
                tracks.push(ProjectileTrack { weapon: NAILGUN, time_ms: vec![], origin: vec![] });
            }
            tracks[row].time_ms.push(time_ms);
            tracks[row].origin.push(nail.origin);
            self.flying.push((nail, row));
        }
    }
}
