//! How many played against how many.

use fragmime_core::{PlayerId, Recording, Viewpoint};
use std::fmt;

/// Players are counted at this many moments, since some join late, leave or reconnect.
const MOMENTS: u64 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sides {
    Alone,
    /// The size of the largest team; 1 is a duel.
    Teams(u8),
    FreeForAll,
}

impl Sides {
    pub(super) fn of(recording: &Recording) -> Self {
        let (start, length) = (recording.match_ms.start, recording.match_ms.len() as u64);
        let moment = |number| start + (length * (2 * number + 1) / (2 * MOMENTS)) as u32;
        let mut present = Vec::from_iter((0..MOMENTS).map(|it| present(recording, moment(it))));
        present.sort_by_key(Vec::len);
        // A client sees others only now and then, so its count errs on the low side.
        let usual = match recording.viewpoint {
            Viewpoint::Server => &present[present.len() / 2],
            _ => &present[present.len() - 1],
        };
        let mates =
            |&one| usual.iter().filter(|&&other| recording.are_teammates(one, other)).count();
        match (usual.len(), usual.iter().map(mates).max().unwrap_or(0)) {
            (..=1, _) => Self::Alone,
            (2, 0) => Self::Teams(1),
            (_, 0) => Self::FreeForAll,
            (_, mates) => Self::Teams((mates + 1).try_into().unwrap_or(u8::MAX)),
        }
    }
}

fn present(recording: &Recording, time_ms: u32) -> Vec<PlayerId> {
    let is_present = |&id: &PlayerId| {
        let times = &recording.player(id).track.time_ms;
        match times.first().zip(times.last()) {
            Some((&first, &last)) => (first..=last).contains(&time_ms),
            None => recording.viewpoint != Viewpoint::Server,
        }
    };
    recording.player_ids().filter(is_present).collect()
}

impl fmt::Display for Sides {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Alone => write!(out, "solo"),
            Self::Teams(1) => write!(out, "duel"),
            Self::Teams(size) => write!(out, "{size}on{size}"),
            Self::FreeForAll => write!(out, "free-for-all"),
        }
    }
}
