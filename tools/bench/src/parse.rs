//! Whole demos to recordings, from unpacked bytes in memory.

use crate::clock::timed;
use crate::setup::{files_in, read};
use crate::{Result, Row, Setup};
use flate2::read::MultiGzDecoder;
use fragmime_demo::Format;
use std::io::Read;

const RUNS: usize = 7;

/// The quickest run on one file.
struct Timing {
    format: Format,
    megabytes: f64,
    seconds: f64,
    /// `None` if the peer is left out, or cannot read the file.
    peer_seconds: Option<f64>,
}

pub fn measure(setup: &Setup) -> Result<Vec<Row>> {
    let mut folders = files_in(&setup.corpus.join("quakeworld/demos"))?;
    folders.push(setup.corpus.join("quake2/demos"));
    let mut timings = Vec::new();
    for folder in folders {
        for file in files_in(&folder)? {
            timings.extend(time(&unpacked(read(&file)?)?));
        }
    }
    let of = |format| Vec::from_iter(timings.iter().filter(|timing| timing.format == format));
    Ok(vec![
        beside_peer(&of(Format::Mvd)),
        row(Format::Dm2, &of(Format::Dm2)),
        row(Format::Qwd, &of(Format::Qwd)),
        row(Format::Mvd2, &of(Format::Mvd2)),
    ])
}

fn unpacked(bytes: Vec<u8>) -> Result<Vec<u8>> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    let mut plain = Vec::new();
    MultiGzDecoder::new(&bytes[..]).read_to_end(&mut plain)?;
    Ok(plain)
}

/// `None` for a file that is refused. The two take turns, so that both meet the same machine.
fn time(bytes: &[u8]) -> Option<Timing> {
    let format = fragmime_demo::read(bytes).ok()?.format;
    let (mut seconds, mut peer_seconds) = (f64::INFINITY, Some(f64::INFINITY));
    for _ in 0..RUNS {
        seconds = seconds.min(timed(|| fragmime_demo::read(bytes).is_ok()).0);
        let best = peer_seconds.filter(|_| format == Format::Mvd);
        peer_seconds = best.and_then(|best| Some(best.min(peer(bytes)?)));
    }
    Some(Timing { format, megabytes: bytes.len() as f64 / 1e6, seconds, peer_seconds })
}

/// The seconds in which the `quakeworld` crate parses every frame, keeping none.
#[cfg(feature = "quakeworld")]
fn peer(bytes: &[u8]) -> Option<f64> {
    let mut demo = quakeworld::mvd::Mvd::new(bytes.to_vec(), None, false).ok()?;
    let (seconds, finished) = timed(|| {
        while !demo.finished && demo.message.position < bytes.len() {
            std::hint::black_box(demo.parse_frame().ok()?);
        }
        Some(())
    });
    finished.map(|()| seconds)
}

#[cfg(not(feature = "quakeworld"))]
fn peer(_: &[u8]) -> Option<f64> {
    None
}

fn speed(timings: &[&Timing], seconds: fn(&Timing) -> f64) -> f64 {
    let sum = |part: fn(&Timing) -> f64| timings.iter().map(|timing| part(timing)).sum::<f64>();
    sum(|timing| timing.megabytes) / sum(seconds)
}

fn row(format: Format, timings: &[&Timing]) -> Row {
    Row {
        work: format!("Full parse of .{}, {} files", format.name(), timings.len()),
        measured: format!("{:.0} MB/s", speed(timings, |timing| timing.seconds)),
        ..Row::default()
    }
}

fn beside_peer(timings: &[&Timing]) -> Row {
    let all = row(Format::Mvd, timings);
    let shared = Vec::from_iter(timings.iter().copied().filter(|it| it.peer_seconds.is_some()));
    if shared.is_empty() {
        return all;
    }
    let own = speed(&shared, |timing| timing.seconds);
    let peers = speed(&shared, |timing| timing.peer_seconds.unwrap_or_default());
    Row {
        measured: format!(
            "{}; {own:.0} MB/s on the {} that the peer reads",
            all.measured,
            shared.len()
        ),
        peer: format!("`quakeworld` 0.2.3: {peers:.0} MB/s ({:.1} times)", own / peers),
        ..all
    }
}
