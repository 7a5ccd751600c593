//! Unpacks gzip: of several members, packed more than once, cut off, or with other data after it.
//!
//! Data that grows suspiciously is measured before it is kept, so a bomb takes little memory.

use crate::limits::MAX_GZIP_LAYERS;
use crate::{DemoError, Warnings};
use flate2::bufread::GzDecoder;
use std::borrow::Cow;
use std::io::{self, Read};

const MAGIC: [u8; 3] = [0x1f, 0x8b, 8];
/// Demos shrink to about a third. What grows by more than this is measured before it is kept.
const TRUSTED_GROWTH: usize = 12;
const TRUSTED_BYTES: usize = 1 << 20;
/// The zeros in which a sound member can end.
const LONGEST_TRAILER: usize = 10;

/// Unpacks as much as can be unpacked; other bytes pass through.
pub(crate) fn unpack<'a>(
    bytes: &'a [u8],
    limit: usize,
    warnings: &mut Warnings,
) -> Result<Cow<'a, [u8]>, DemoError> {
    let sizes = Sizes { trusted: (TRUSTED_BYTES + bytes.len() * TRUSTED_GROWTH).min(limit), limit };
    let mut plain = Cow::Borrowed(bytes);
    for layer in 0.. {
        if !plain.starts_with(&MAGIC) {
            break;
        }
        if layer == MAX_GZIP_LAYERS {
            return Err(DemoError::TooMany { what: "layers of gzip", limit: MAX_GZIP_LAYERS });
        }
        plain = Cow::Owned(unpack_layer(&plain, sizes, warnings)?);
    }
    if plain.len() > limit { Err(DemoError::TooLarge { limit }) } else { Ok(plain) }
}

#[derive(Clone, Copy)]
struct Sizes {
    trusted: usize,
    limit: usize,
}

fn unpack_layer(bytes: &[u8], sizes: Sizes, warnings: &mut Warnings) -> Result<Vec<u8>, DemoError> {
    // Zeros after a cut would unpack to nonsense.
    let unpadded = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let (mut plain, mut failure) =
        inflate(&bytes[..bytes.len().min(unpadded + LONGEST_TRAILER)], sizes)?;
    if failure.is_some() && unpadded + LONGEST_TRAILER < bytes.len() {
        (plain, failure) = inflate(&bytes[..unpadded], sizes)?;
    }
    match failure {
        Some(cause) if plain.is_empty() => return Err(DemoError::Gzip(cause.to_string())),
        Some(cause) => warnings.add(format_args!(
            "the gzip data is cut off or damaged after {} unpacked bytes ({cause})",
            plain.len()
        )),
        None => {}
    }
    Ok(plain)
}

/// Also gives what stopped it early.
fn inflate(packed: &[u8], sizes: Sizes) -> Result<(Vec<u8>, Option<io::Error>), DemoError> {
    let Sizes { trusted, limit } = sizes;
    let mut members = Members::new(packed).take(limit as u64 + 1);
    let mut plain = Vec::new();
    let mut outcome = (&mut members).take(trusted as u64 + 1).read_to_end(&mut plain);
    if plain.len() > trusted {
        // Damage is met again below.
        _ = io::copy(&mut members, &mut io::sink());
        if members.limit() == 0 {
            return Err(DemoError::TooLarge { limit });
        }
        plain.clear();
        outcome = Members::new(packed).take(limit as u64 + 1).read_to_end(&mut plain);
    }
    Ok((plain, outcome.err()))
}

/// Unlike flate2's own reader of several members, it lets anything follow the last.
struct Members<'a>(GzDecoder<&'a [u8]>);

impl<'a> Members<'a> {
    fn new(packed: &'a [u8]) -> Self {
        Self(GzDecoder::new(packed))
    }
}

impl Read for Members<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, rest) = (self.0.read(buffer)?, *self.0.get_ref());
            if length > 0 || buffer.is_empty() || !rest.starts_with(&MAGIC) {
                return Ok(length);
            }
            *self = Self::new(rest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use flate2::{Compression, write::GzEncoder};
    use std::io::Write;

    fn pack(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    #[test]
    fn a_cut_off_stream_gives_its_beginning_and_a_warning() {
        let plain: Vec<u8> =
            (0..100_000u32).flat_map(|n| n.wrapping_mul(n).to_le_bytes()).collect();
        let packed = pack(&plain);
        let mut warnings = Warnings::default();
        let part = unpack(&packed[..packed.len() / 2], 1 << 20, &mut warnings).unwrap();
        assert!(part.len() > plain.len() / 3 && plain.starts_with(&part));
        assert!(warnings.into_lines()[0].contains("cut off"));
    }

    #[test]
    fn the_unpacked_size_is_bounded() {
        let packed = pack(&vec![0; 1 << 20]);
        let outcome = unpack(&packed, 1 << 16, &mut Warnings::default());
        assert_eq!(outcome, Err(DemoError::TooLarge { limit: 1 << 16 }));
    }
}
