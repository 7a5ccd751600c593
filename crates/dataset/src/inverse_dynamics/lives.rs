//! Cutting a track at deaths, gaps and teleports.

use super::stage::Stage;
use fragmime_core::EventKind;
use std::ops::Range;

/// Nothing can be said about a longer silence.
const LONGEST_GAP_MS: u32 = 300;
/// Faster than all but the wildest rocket jumps.
const TOP_SPEED: f32 = 1500.0;
/// What stairs and late packets can add to one frame's travel.
const TRAVEL_SLACK: f32 = 64.0;

/// Consecutive rows of the track, with a teleport between each leg and the next.
pub(super) struct Life {
    pub legs: Vec<Range<usize>>,
}

enum Link {
    Moved,
    Teleported,
    Broken,
}

pub(super) fn lives(stage: &Stage) -> Vec<Life> {
    let track = &stage.player.track;
    let usable = |&row: &usize| {
        let view = track.view[row];
        track.alive[row]
            && stage.recording.counts(stage.id, track.time_ms[row])
            && track.origin[row].is_finite()
            && (view.pitch + view.yaw).is_finite()
    };
    let mut lives: Vec<Life> = Vec::new();
    for row in (0..track.len()).filter(usable) {
        let open = lives.last_mut().map(|life| &mut life.legs);
        let open = open.filter(|legs| legs.last().is_some_and(|leg| leg.end == row));
        let leg = row..row + 1;
        match open.map(|legs| (link(stage, row), legs)) {
            Some((Link::Moved, legs)) => legs.last_mut().into_iter().for_each(|leg| leg.end += 1),
            Some((Link::Teleported, legs)) => legs.push(leg),
            Some((Link::Broken, _)) | None => lives.push(Life { legs: vec![leg] }),
        }
    }
    lives
}

/// How the player got to `row` from the row before.
fn link(stage: &Stage, row: usize) -> Link {
    let track = &stage.player.track;
    let (from, to) = (track.origin[row - 1], track.origin[row]);
    let span_ms = track.time_ms[row - 1]..track.time_ms[row];
    let frame_ms = span_ms.len() as u32;
    if frame_ms > LONGEST_GAP_MS {
        return Link::Broken;
    }
    let travelled = from.distance(to);
    if travelled < TRAVEL_SLACK {
        return Link::Moved;
    }
    let player = stage.id;
    let reach = TRAVEL_SLACK + TOP_SPEED * frame_ms as f32 / 1000.0;
    let announced = |kind, slack_ms| stage.happened(span_ms.clone(), slack_ms, |it| it == kind);
    let passed_through = stage.world.layout().teleporters.iter().any(|teleporter| {
        let entrance = from.max(teleporter.bounds.min).min(teleporter.bounds.max);
        let by_teleporter = from.distance(entrance) + teleporter.exit.distance(to);
        by_teleporter < reach.min(travelled / 2.0)
    });
    if passed_through || travelled > reach && announced(EventKind::Teleport { player }, 50) {
        Link::Teleported
    } else if travelled > reach || announced(EventKind::Spawn { player }, 0) {
        Link::Broken
    } else {
        Link::Moved
    }
}
