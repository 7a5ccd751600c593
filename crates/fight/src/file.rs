//! The wrapping of our files: gzipped JSON that names its format and version first.

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::de::{self, DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read, Write};

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
pub(crate) const LARGEST_BYTES: usize = 256 << 20;
const HEAD_BYTES: u64 = 128;
const MAX_MATCHES: usize = 1_000_000;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FileError {
    #[error("it is not {0}")]
    OtherKind(&'static str),
    #[error(
        "it has format version {found}, and this fragmime reads up to {known}; use a newer fragmime"
    )]
    TooNew { found: u32, known: u32 },
    #[error("it is damaged or cut off ({0}); copy or make it again")]
    Damaged(String),
    #[error("unpacked, it is larger than {} MiB", LARGEST_BYTES >> 20)]
    TooLarge,
}

pub(crate) struct Format {
    pub name: &'static str,
    pub version: u32,
    /// Ends the sentence "it is not …".
    pub description: &'static str,
}

#[derive(Serialize, Deserialize)]
struct Wrapped<T> {
    format: String,
    version: u32,
    content: T,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

impl Format {
    pub fn matches(&self, bytes: &[u8]) -> bool {
        let mut head = Vec::new();
        // A file that is damaged further on still shows its kind.
        let _ = unpacked(bytes).take(HEAD_BYTES).read_to_end(&mut head);
        String::from_utf8_lossy(&head).contains(&format!("\"{}\"", self.name))
    }

    pub fn write(&self, content: &impl Serialize) -> Vec<u8> {
        let wrapped = Wrapped { format: self.name.into(), version: self.version, content };
        let json = serde_json::to_vec(&wrapped).expect("our files hold nothing that JSON lacks");
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        packer.write_all(&json).and_then(|()| packer.finish()).expect("memory takes any bytes")
    }

    pub fn read<T: DeserializeOwned>(
        &self,
        bytes: &[u8],
        is_valid: impl Fn(&T) -> bool,
    ) -> Result<T, FileError> {
        if !self.matches(bytes) {
            return Err(FileError::OtherKind(self.description));
        }
        let json = unpack(bytes)?;
        let Header { version } = serde_json::from_slice(&json).map_err(damaged)?;
        if version > self.version {
            return Err(FileError::TooNew { found: version, known: self.version });
        }
        let Wrapped { content, .. } = serde_json::from_slice(&json).map_err(damaged)?;
        if is_valid(&content) { Ok(content) } else { Err(damaged("its parts do not fit together")) }
    }
}

/// Bytes that are not gzipped pass through.
pub(crate) fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>, FileError> {
    let mut plain = Cow::Borrowed(bytes);
    if bytes.starts_with(GZIP_MAGIC) {
        let mut all = Vec::new();
        unpacked(bytes).take(LARGEST_BYTES as u64 + 1).read_to_end(&mut all).map_err(damaged)?;
        plain = Cow::Owned(all);
    }
    if plain.len() > LARGEST_BYTES { Err(FileError::TooLarge) } else { Ok(plain) }
}

/// Reads a list of things that may be empty, and so take far more room in memory than in a file.
pub(crate) fn short_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    reader: D,
) -> Result<Vec<T>, D::Error> {
    reader.deserialize_seq(ShortList(Vec::new()))
}

struct ShortList<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ShortList<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Vec<T>, A::Error> {
        while let Some(row) = rows.next_element()? {
            if self.0.len() == MAX_MATCHES {
                let cause = format_args!("it has over {MAX_MATCHES} matches or players");
                return Err(de::Error::custom(cause));
            }
            self.0.push(row);
        }
        Ok(self.0)
    }
}

fn unpacked(bytes: &[u8]) -> Box<dyn io::Read + '_> {
    if bytes.starts_with(GZIP_MAGIC) { Box::new(GzDecoder::new(bytes)) } else { Box::new(bytes) }
}

fn damaged(cause: impl ToString) -> FileError {
    FileError::Damaged(format!("{:.200}", cause.to_string()).escape_debug().to_string())
}
