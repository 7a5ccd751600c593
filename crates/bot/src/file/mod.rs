//! The bot file: a signature, a format version, then the bot as gzipped MessagePack.

mod version1;

use crate::Bot;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::Deserialize;
use std::io::{Read, Write};
use std::sync::LazyLock;
use version1::Version1;

const SIGNATURE: &[u8] = b"FRAGMIME";
const VERSION: u32 = 2;
const LARGEST_BYTES: u64 = 2 << 30;
/// Beyond its first `SMALL_BYTES`, a bot unpacks to at most this many times its size.
const MAX_GROWTH: u64 = 32;
const SMALL_BYTES: u64 = 32 << 20;
const DEEPEST: usize = 64;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BotFileError {
    #[error("it is not a bot file; `fragmime train` makes one")]
    NotABot,
    #[error(
        "it has format version {0}, and this fragmime reads up to {VERSION}; use a newer fragmime"
    )]
    TooNew(u32),
    #[error("it is damaged or cut off ({0}); copy or train it again")]
    Damaged(String),
    #[error("it unpacks to more than {} MiB, which no bot of its size does; train it again", .0 >> 20)]
    TooLarge(u64),
}

pub fn is_bot_file(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

impl Bot {
    /// The bot that comes with the program. `tools/make_base` makes it.
    pub fn base() -> &'static Self {
        static BASE: LazyLock<Bot> = LazyLock::new(|| {
            Bot::from_bytes(include_bytes!("../../base.mime")).expect("it is tested")
        });
        &BASE
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let body =
            rmp_serde::to_vec_named(self).expect("a bot holds nothing that MessagePack lacks");
        let mut packer =
            GzEncoder::new([SIGNATURE, &VERSION.to_le_bytes()].concat(), Compression::new(4));
        packer
            .write_all(&body)
            .and_then(|()| packer.finish())
            .expect("writing to memory does not fail")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BotFileError> {
        let damaged = |cause: &dyn std::fmt::Display| {
            // It may quote the file.
            BotFileError::Damaged(format!("{:.200}", cause.to_string()).escape_debug().to_string())
        };
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(BotFileError::NotABot)?;
        let (version, packed) =
            rest.split_first_chunk().ok_or_else(|| damaged(&"no format version"))?;
        let version = u32::from_le_bytes(*version);
        if version > VERSION {
            return Err(BotFileError::TooNew(version));
        }
        let most = LARGEST_BYTES.min(SMALL_BYTES + MAX_GROWTH * packed.len() as u64);
        let mut body = Vec::new();
        let unpacked = GzDecoder::new(packed).take(most + 1).read_to_end(&mut body);
        if unpacked.map_err(|error| damaged(&error))? as u64 > most {
            return Err(BotFileError::TooLarge(most));
        }
        let mut reader = rmp_serde::Deserializer::from_read_ref(&body);
        reader.set_max_depth(DEEPEST);
        let bot = match version {
            VERSION => Self::deserialize(&mut reader).map(Some),
            _ => Version1::deserialize(&mut reader).map(|old| old.migrate(Self::base())),
        };
        let bot = bot.map_err(|error| damaged(&error))?;
        bot.filter(Self::is_valid).ok_or_else(|| damaged(&"its parts do not fit together"))
    }
}
