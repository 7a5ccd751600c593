//! What a bot keeps of the people whom it learned from.

use crate::{MapData, Track};
use fragmime_bot::{Reference, Teacher};

const MAX_TEACHERS: usize = 48;
/// Of all teachers together.
const MAX_REFERENCE_ROWS: usize = 32_000;
const RESPAWN_QUANTILES: usize = 32;
const MIN_RESPAWNS: usize = 5;

fn wanted(maps: &[MapData]) -> impl Iterator<Item = &Track> + Clone {
    maps.iter().flat_map(|map| &map.tracks).filter(|track| track.wanted)
}

/// The longest tracks, with standardised samples. A drill shows no style, unless there is nothing else.
pub(crate) fn teachers(maps: &[MapData]) -> Vec<Teacher> {
    let has_matches = wanted(maps).any(|track| !track.is_drill);
    let mut tracks = Vec::from_iter(wanted(maps).filter(|track| !(has_matches && track.is_drill)));
    tracks.sort_by(|a, b| b.minutes.total_cmp(&a.minutes));
    tracks.truncate(MAX_TEACHERS);
    let stride =
        1 + tracks.iter().map(|it| it.samples.decisions.len()).sum::<usize>() / MAX_REFERENCE_ROWS;
    let teacher = |track: &Track| {
        let mut reference = Reference::default();
        let mut samples = Vec::from_iter(track.samples.decisions.iter().step_by(stride));
        // Their order would be a track.
        samples.sort_by(|a, b| {
            a.features.last().partial_cmp(&b.features.last()).expect("features are finite")
        });
        samples.iter().for_each(|sample| reference.push(&sample.features));
        Teacher { style: track.style, minutes: track.minutes, duelled: track.is_duel, reference }
    };
    tracks.into_iter().map(teacher).collect()
}

/// `None` if they hardly ever died in this way.
pub(crate) fn respawn_quantiles_ms(maps: &[MapData], kind: usize) -> Option<Vec<u32>> {
    let mut waits = Vec::from_iter(wanted(maps).flat_map(|track| &track.respawn_ms[kind]).copied());
    waits.sort_unstable();
    let quantile = |at: usize| waits[(2 * at + 1) * waits.len() / (2 * RESPAWN_QUANTILES)];
    (waits.len() >= MIN_RESPAWNS).then(|| (0..RESPAWN_QUANTILES).map(quantile).collect())
}
