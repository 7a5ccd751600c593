//! The client and a bot against a server that is only a list of datagrams.

use super::{bot::FIXTURE, millrace, one_in};
use fragmime_bot::{Bot, Stage};
use fragmime_core::{Game, TICK_MS};
use fragmime_net::{CommandQueue, Greeting, Pilot, Progress, Session};
use std::hint::black_box;
use std::sync::LazyLock;

/// Between datagrams. Unlike lengths, it survives bytes being put in and taken out.
pub const SEPARATOR: &[u8] = b"\xf3\xc8\xe9";
/// A datagram that begins so is sent as it is. In any other, the first byte stands for a header
/// that is in order, and says how many packets its answer lags.
pub const VERBATIM: u8 = 0xff;

static BOT: LazyLock<Bot> = LazyLock::new(|| Bot::from_bytes(FIXTURE).unwrap());
static STAGE: LazyLock<Stage> =
    LazyLock::new(|| BOT.stage(millrace(Game::QuakeWorld), BOT.rules).unwrap());

pub fn run(bytes: &[u8]) -> bool {
    let mut session = Session::new(1, false, CommandQueue::default());
    let mut pilot = one_in(16, bytes)
        .then(|| Pilot::new(Box::new(STAGE.player(0)), millrace(Game::QuakeWorld)));
    for (sent, piece) in (1u32..).zip(pieces(bytes)) {
        if session.progress() == Progress::NeedsMap {
            session.enter(0);
        }
        black_box(match session.progress() {
            Progress::InGame => session.act(pilot.as_mut()),
            _ => session.nudge(),
        });
        session.now_ms += TICK_MS;
        let datagram = match piece {
            [] => continue,
            [VERBATIM, datagram @ ..] => datagram.to_vec(),
            [lag, payload @ ..] => {
                let header = [sent, sent.saturating_sub(u32::from(lag & 7))];
                [header.map(u32::to_le_bytes).as_flattened(), payload].concat()
            }
        };
        black_box(Greeting::read(&datagram));
        if session.take_in(&datagram).map_err(|error| error.to_string()).is_err() {
            break;
        }
    }
    session.progress() == Progress::InGame
}

fn pieces(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(bytes);
    std::iter::from_fn(move || {
        let whole = rest?;
        let end = whole.windows(SEPARATOR.len()).position(|window| window == SEPARATOR);
        rest = end.map(|end| &whole[end + SEPARATOR.len()..]);
        Some(&whole[..end.unwrap_or(whole.len())])
    })
}
