//! Finds the sound runs of blocks in a file. No container marks where a block starts, so after
//! damage the next one is found by trying each byte, until a chain of ordinary blocks follows.

use crate::bytes::{Overrun, Reader};
use crate::format::ZIP_SIGNATURE;
use std::ops::Range;

/// This many ordinary blocks in a row are no accident.
const CONVINCING_CHAIN: usize = 12;
/// Enough to tell a second demo from junk after the end of the first.
const OPENING_CHAIN: usize = 3;
/// A wrong length may lead through this many false blocks before it shows.
const DOUBTED_BLOCKS: usize = 4;
/// Longer than a packet. Only a few blocks of a sign-on are.
const LONG_BLOCK: usize = 2048;
/// Fewer zeros may be the fields of a block that is cut off.
const SHORTEST_PADDING: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockError {
    CutOff,
    Damaged,
}

impl From<Overrun> for BlockError {
    fn from(_: Overrun) -> Self {
        Self::CutOff
    }
}

pub(crate) trait Framing {
    /// Passes over a block, and returns whether it is the end marker.
    fn pass(reader: &mut Reader) -> Result<bool, BlockError>;

    /// Whether the bytes start as most blocks do, and as few other bytes would.
    fn is_ordinary(bytes: &[u8]) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the demo is cut off")]
    CutOff,
    #[error("the demo is cut off: it has no end marker")]
    NoEndMarker,
    #[error("the demo is cut off or still being written: it ends in {0} zero bytes")]
    Zeros(usize),
    #[error("a damaged block hides the rest of the demo")]
    DamagedEnd,
    #[error("a damaged block was passed over: {0} bytes were left out")]
    Gap(usize),
}

/// Whole blocks, and what is wrong just after them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub blocks: Range<usize>,
    pub fault: Option<Fault>,
}

/// Whatever follows the last end marker and holds no blocks, such as a ZIP, is left out.
pub(crate) fn runs<F: Framing>(bytes: &[u8]) -> impl Iterator<Item = Run> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let run;
        (run, next) = run_from::<F>(bytes, next?);
        Some(run)
    })
}

/// Also gives where the next run starts.
fn run_from<F: Framing>(bytes: &[u8], start: usize) -> (Run, Option<usize>) {
    let mut reader = Reader::new(&bytes[start..]);
    let (mut at, mut recent) = (start, [start; DOUBTED_BLOCKS]);
    for count in 0.. {
        if reader.is_empty() {
            break;
        }
        let outcome = F::pass(&mut reader);
        let end = bytes.len() - reader.rest().len();
        let error = match outcome {
            Ok(_) if end - at > LONG_BLOCK && holds_blocks::<F>(&bytes[at..end]) => {
                BlockError::Damaged
            }
            Ok(true) => {
                let (fault, next) = after_end_marker::<F>(bytes, at..end);
                return (Run { blocks: start..end, fault }, next);
            }
            Ok(false) => {
                (recent[count % DOUBTED_BLOCKS], at) = (at, end);
                continue;
            }
            Err(error) => error,
        };
        recent.sort_unstable();
        let (end, fault, next) = after_damage::<F>(bytes, recent, at, error);
        return (Run { blocks: start..end, fault: Some(fault) }, next);
    }
    (Run { blocks: start..at, fault: Some(Fault::NoEndMarker) }, None)
}

fn after_end_marker<F: Framing>(
    bytes: &[u8],
    marker: Range<usize>,
) -> (Option<Fault>, Option<usize>) {
    let rest = &bytes[marker.end..];
    if are_zeros(rest) {
        let is_padding = !rest.is_empty() && are_zeros(&bytes[marker]);
        return (is_padding.then_some(Fault::Zeros(rest.len())), None);
    }
    if !rest.starts_with(ZIP_SIGNATURE) && chain::<F>(rest, OPENING_CHAIN, usize::MAX).holds(1) {
        return (None, Some(marker.end));
    }
    match search::<F>(bytes, marker.end) {
        Ok(next) => (Some(Fault::Gap(next - marker.start)), Some(next)),
        Err(_) => (None, None),
    }
}

/// Where the sound blocks end, why, and where more begin. The `recent` ones start before `at`.
fn after_damage<F: Framing>(
    bytes: &[u8],
    recent: [usize; DOUBTED_BLOCKS],
    at: usize,
    error: BlockError,
) -> (usize, Fault, Option<usize>) {
    let rest = &bytes[at..];
    // Zeros that wiped this header may have begun in the block before.
    let is_wiped = rest.len() >= 4 && are_zeros(&bytes[at.saturating_sub(1)..at + 4]);
    let end_before = |limit: usize| {
        let starts = recent.into_iter().chain((!is_wiped).then_some(at));
        starts.rev().find(|&start| start <= limit).unwrap_or(recent[0])
    };
    let end = match search::<F>(bytes, recent[0] + 1) {
        Ok(next) => return (end_before(next), Fault::Gap(next - end_before(next)), Some(next)),
        Err(end) => end,
    };
    let zeros = bytes.iter().rev().take_while(|&&byte| byte == 0).count();
    match error {
        _ if end < bytes.len() => (end_before(end), Fault::CutOff, None),
        _ if zeros >= SHORTEST_PADDING => (end_before(end - zeros), Fault::Zeros(zeros), None),
        BlockError::Damaged => (end_before(at), Fault::DamagedEnd, None),
        BlockError::CutOff => (at, Fault::CutOff, None),
    }
}

fn are_zeros(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

/// Whether a block has swallowed others, through a wrong length.
fn holds_blocks<F: Framing>(block: &[u8]) -> bool {
    (1..block.len()).any(|at| chain::<F>(&block[at..], CONVINCING_CHAIN, LONG_BLOCK).is_whole)
}

/// Where blocks begin again, or else where the demo's bytes end: a ZIP may hold another demo.
fn search<F: Framing>(bytes: &[u8], from: usize) -> Result<usize, usize> {
    // A false block can end where a true one starts, so the one that ends first is believed.
    let mut best: Option<Range<usize>> = None;
    for at in from..bytes.len() {
        if bytes[at..].starts_with(ZIP_SIGNATURE) || best.as_ref().is_some_and(|it| it.end <= at) {
            return best.map(|best| best.start).ok_or(at);
        }
        let chain = chain::<F>(&bytes[at..], CONVINCING_CHAIN, LONG_BLOCK);
        if chain.holds(2) && best.as_ref().is_none_or(|best| at + chain.first_length < best.end) {
            best = Some(at..at + chain.first_length);
        }
    }
    best.map(|best| best.start).ok_or(bytes.len())
}

#[derive(Default)]
struct Chain {
    blocks: usize,
    first_length: usize,
    /// It has as many blocks as were wanted.
    is_whole: bool,
    /// It is shorter only because the demo ends.
    reaches_end: bool,
}

impl Chain {
    fn holds(&self, fewest_at_the_end: usize) -> bool {
        self.is_whole || self.reaches_end && self.blocks >= fewest_at_the_end
    }
}

/// Follows up to `wanted` ordinary blocks, each at most `longest`.
#[inline]
fn chain<F: Framing>(bytes: &[u8], wanted: usize, longest: usize) -> Chain {
    let (mut reader, mut chain) = (Reader::new(bytes), Chain::default());
    while chain.blocks < wanted {
        let before = reader.rest();
        let is_ordinary = F::is_ordinary(before);
        if !is_ordinary && chain.blocks == 0 {
            return chain;
        }
        let Ok(is_last) = F::pass(&mut reader) else { return chain };
        let (rest, length) = (reader.rest(), before.len() - reader.rest().len());
        if !is_last && (!is_ordinary || length > longest) {
            return chain;
        }
        if chain.blocks == 0 {
            chain.first_length = length;
        }
        chain.blocks += 1;
        chain.reaches_end = rest.is_empty() || is_last && rest.starts_with(ZIP_SIGNATURE);
        if is_last || chain.reaches_end {
            return chain;
        }
    }
    Chain { is_whole: true, ..chain }
}
