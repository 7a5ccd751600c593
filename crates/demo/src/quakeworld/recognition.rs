//! Neither container has a signature, so a file is of the kind whose blocks lead to server data.

use super::codec::{DecodeError, Decoder, Dialect, Message};
use super::mvd::{self, Audience};
use super::qwd;
use crate::Format;
use crate::bytes::Reader;

/// A demo that starts before the handshake has this many blocks before its server data, at most.
const OPENING_BLOCKS: usize = 2000;

pub(crate) fn recognise(bytes: &[u8]) -> Option<Format> {
    let mut reader = Reader::new(bytes);
    let mvd_blocks = std::iter::from_fn(|| mvd::Block::read(&mut reader, Audience::All).ok());
    if mvd_blocks.take(OPENING_BLOCKS).any(|block| opens_level(block.payload, true)) {
        return Some(Format::Mvd);
    }
    let mut reader = Reader::new(bytes);
    let mut qwd_blocks =
        std::iter::from_fn(|| qwd::Block::read(&mut reader).ok()).take(OPENING_BLOCKS);
    let opens =
        |block| matches!(block, qwd::Block::Packet { payload, .. } if opens_level(payload, false));
    if qwd_blocks.any(|(_, block)| opens(block)) {
        return Some(Format::Qwd);
    }
    by_first_bytes(bytes)
}

fn opens_level(payload: &[u8], multiview: bool) -> bool {
    Decoder::new(Dialect::plain(multiview)).messages(payload).any(|message| {
        matches!(message, Ok(Message::ServerData(_)) | Err(DecodeError::Protocol(1..100)))
    })
}

/// For a demo whose very first block is cut off or damaged.
fn by_first_bytes(bytes: &[u8]) -> Option<Format> {
    let openings = [b"\x0b\x1c\0\0\0", b"\x0bFTEX", b"\x0bFTE2", b"\x0bMVD1"];
    let opens_at = |at: usize| {
        bytes.get(at..).is_some_and(|rest| openings.iter().any(|it| rest.starts_with(*it)))
    };
    [(6, Format::Mvd), (17, Format::Qwd)].into_iter().find(|it| opens_at(it.0)).map(|it| it.1)
}
