//! Puts what the extension of one of our own demos states in the place of what was inferred.

use crate::quake2::codec::{Eighths, PlayerState};
use crate::quake2::extension::{Pose, Record, is_fact};
use fragmime_core::{InventoryTrack, Recording, Track, Viewpoint};

pub(super) fn apply(recording: &mut Recording, records: Vec<Record>) {
    recording.viewpoint = Viewpoint::Server;
    recording.events.retain(|event| !is_fact(&event.kind));
    for player in &mut recording.players {
        (player.inventory, player.damage_is_inferred) = (InventoryTrack::default(), false);
    }
    // A demo that is cut off ends before the time that it announces.
    let shown_ms = recording.duration_ms;
    for record in records {
        match record {
            Record::Match { rules, duration_ms, match_ms, variant } => {
                recording.rules = rules;
                recording.duration_ms = duration_ms.min(shown_ms);
                let end = match_ms.end.min(recording.duration_ms);
                recording.match_ms = match_ms.start.min(end)..end;
                recording.variant = Some(variant).filter(|variant| !variant.is_empty());
            }
            Record::Person { player, is_bot, frags, team } => {
                let player = &mut recording.players[player.index()];
                (player.is_bot, player.frags, player.team) = (is_bot, frags, team);
            }
            Record::Pose { time_ms, player, pose } => {
                complete(&mut recording.players[player.index()].track, time_ms, pose);
            }
            Record::Belongings { time_ms, player, inventory } => {
                let track = &mut recording.players[player.index()].inventory;
                if time_ms <= shown_ms && track.time_ms.last() <= Some(&time_ms) {
                    track.record(time_ms, inventory);
                }
            }
            Record::Fact(event) => {
                recording.events.extend((event.time_ms <= shown_ms).then_some(event))
            }
        }
    }
    recording.events.sort_by_key(|event| event.time_ms);
}

fn complete(track: &mut Track, time_ms: u32, pose: Pose) {
    let Ok(row) = track.time_ms.binary_search(&time_ms) else { return };
    let state = |[flags, timer]: [u8; 2]| PlayerState {
        angles: pose.angles,
        flags,
        timer,
        ..PlayerState::default()
    };
    track.view[row] = state([0, 0]).view();
    track.velocity[row] = pose.velocity.map(Eighths::units);
    track.footwork[row] = pose.footwork.map(|footwork| state(footwork).footwork());
}
