//! A `Recording` as a server demo.
//!
//! There is a frame for each tick, and hidden blocks hold the commands, damage records and ktxstats JSON.
//! The serverinfo key `*fragmime_exact` says that each frame is the state just after the preceding command,
//! which a real server's is not. `*fragmime_powerups` says whether powerups were on, even on a map that has
//! none. Maps beyond 4095 units get float coordinates.

mod entities;
mod events;
mod ktxstats;
mod players;
mod precache;
mod sign_on;
mod stream;

use super::codec::{Dialect, Message, SLOTS, print_level};
use super::hidden::Hidden;
use crate::WriteError;
use crate::error::check_count;
use crate::wording::safe;
use entities::Entities;
use fragmime_core::Recording;
use players::Puppet;
use precache::Precache;
use stream::Stream;

/// What a coordinate of 16 bits can hold.
const NARROW_COORD_LIMIT: f32 = 4095.0;
const STATS_PIECE_BYTES: usize = 1024;

pub(crate) fn write(recording: &Recording) -> Result<Vec<u8>, WriteError> {
    check_count("players", recording.players.len(), SLOTS)?;
    let precache = Precache::new(recording)?;
    let mut stream = Stream::new(dialect(recording));
    let mut entities = Entities::new(recording, &precache, stream.dialect)?;
    let mut puppets = Puppet::cast(recording);
    let exact = recording.players.iter().all(players::frames_are_exact);
    sign_on::write(&mut stream, recording, &precache, &entities, &puppets, exact);

    for time_ms in instants(recording) {
        stream.advance(time_ms);
        if time_ms == recording.match_ms.start {
            announce(&mut stream, "The match has begun!\n", &sign_on::minutes_left(recording));
        }
        let events = recording.events_in(time_ms..time_ms + 1);
        puppets.iter_mut().for_each(|puppet| puppet.catch_up(&mut stream, time_ms, events));
        if puppets.iter().any(Puppet::is_due) {
            puppets.iter_mut().for_each(|puppet| puppet.show(&mut stream, &precache, time_ms));
            entities.show(&mut stream, time_ms);
        }
        events::write(&mut stream, recording, &precache, &puppets, events);
        puppets.iter_mut().for_each(|puppet| puppet.send_stats(&mut stream, &precache, time_ms));
        puppets.iter_mut().for_each(|puppet| puppet.send_commands(&mut stream, time_ms));
        if time_ms == recording.match_ms.end {
            announce(&mut stream, "The match is over\n", "Standby");
        }
    }
    close(&mut stream, recording, &puppets);
    Ok(stream.finish())
}

/// Wide coordinates only where they are needed, since older viewers lack them.
fn dialect(recording: &Recording) -> Dialect {
    let players = recording.players.iter().flat_map(|player| &player.track.origin);
    let projectiles = recording.projectiles.iter().flat_map(|track| &track.origin);
    let mut places =
        players.chain(projectiles).chain(recording.items.iter().map(|item| &item.origin));
    let wide = places.any(|place| place.abs().max_element() > NARROW_COORD_LIMIT);
    let fte = if wide { Dialect::FTE_FLOAT_COORDS } else { 0 };
    Dialect { fte, mvd: Dialect::MVD_HIDDEN_BLOCKS, ..Dialect::plain(true) }
}

/// Every time at which there is something to write.
fn instants(recording: &Recording) -> Vec<u32> {
    let mut times = vec![recording.match_ms.start, recording.match_ms.end, recording.duration_ms];
    times.extend(recording.events.iter().map(|event| event.time_ms));
    for player in &recording.players {
        times.extend(player.track.time_ms.iter().chain(&player.commands.time_ms));
    }
    times.sort();
    times.dedup();
    times
}

fn announce(stream: &mut Stream, line: &str, status: &str) {
    stream.broadcast(&Message::Print { level: print_level::HIGH, text: line.as_bytes() });
    stream.broadcast(&Message::ServerInfoKey { key: b"status", value: status.as_bytes() });
}

fn close(stream: &mut Stream, recording: &Recording, puppets: &[Puppet]) {
    for puppet in puppets {
        stream.broadcast(&puppet.frags_message(puppet.player.frags));
    }
    let json = ktxstats::json(recording);
    let pieces = json.as_bytes().chunks(STATS_PIECE_BYTES);
    let last = pieces.len();
    for (number, piece) in (1..).zip(pieces) {
        stream
            .hide(&Hidden::Stats { number: if number == last { 0 } else { number as u16 }, piece });
        stream.end_block();
    }
    stream.broadcast(&Message::Disconnect);
}
