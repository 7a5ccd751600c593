//! A `Recording` as a `.dm2` demo from the first player's view, with everything on the map in every frame.
//!
//! A frame is one block of at most 1390 bytes, and effects that do not fit are left out. Configuration
//! string 2078 announces the extension as `fragmime annex 1`, 2079 carries it, and 31 has the checksum of the
//! map's BSP.

mod effects;
mod frames;
mod players;
mod precache;
mod props;
mod sign_on;
mod stream;

use super::codec::{Eighths, FRAME_MS, PlayerState};
use super::extension::{Record, is_fact};
use crate::WriteError;
use crate::error::check_count;
use fragmime_core::{Event, EventKind, Recording};
use frames::Frames;
use players::Puppet;
use precache::Precache;
use props::Props;
use stream::Stream;

const MAX_PLAYERS: usize = 64;

pub(crate) fn write(recording: &Recording, checksum: Option<i32>) -> Result<Vec<u8>, WriteError> {
    check_count("players", recording.players.len(), MAX_PLAYERS)?;
    let mut places = recording.players.iter().flat_map(|player| &player.track.origin);
    if places.any(|place| place.abs().max_element() > Eighths::LIMIT) {
        return Err(WriteError::TooWide);
    }
    let precache = Precache::new(recording)?;
    let mut props = Props::new(recording, &precache)?;
    let mut puppets: Vec<_> = recording.player_ids().map(|id| Puppet::new(recording, id)).collect();
    let (mut stream, mut frames) = (Stream::default(), Frames::new(props.baselines()));
    sign_on::write(&mut stream, recording, checksum, &precache, &props.baselines());

    let last_ms = recording.duration_ms / FRAME_MS * FRAME_MS;
    for time_ms in (0..=last_ms).step_by(FRAME_MS as usize) {
        let until_ms = if time_ms == last_ms { u32::MAX } else { time_ms + 1 };
        let span = time_ms.saturating_sub(FRAME_MS - 1)..until_ms;
        let events = recording.events_in(span.clone());
        puppets.iter_mut().for_each(|puppet| puppet.advance(time_ms, events));
        let mut entities: Vec<_> = puppets.iter().filter_map(Puppet::entity).collect();
        props.show(time_ms, &mut entities);
        let state = puppets.first().map_or(PlayerState::default(), |first| first.state(&precache));

        effects::announce(&mut stream, recording, &span, events);
        stream.open_frame();
        let frame = frames.next(state, &entities, stream.room());
        stream.add(&frame);
        effects::show(&mut stream, &precache, events);
        puppets.iter_mut().for_each(|puppet| puppet.extension(&mut stream, until_ms));
        let facts = events.iter().filter(|event| is_fact(&event.kind));
        facts.for_each(|&event| stream.extension(&Record::Fact(timed(event, time_ms))));
        stream.close_frame();
    }
    Ok(stream.finish())
}

/// A spawn or a teleport is timed by the first frame that shows the new place.
fn timed(event: Event, frame_ms: u32) -> Event {
    match event.kind {
        EventKind::Spawn { .. } | EventKind::Teleport { .. } => {
            Event { time_ms: frame_ms.max(event.time_ms), ..event }
        }
        _ => event,
    }
}
