use crate::{DemoError, Warnings};
use flate2::read::MultiGzDecoder;
use std::borrow::Cow;
use std::io::Read;

const MAGIC: [u8; 3] = [0x1f, 0x8b, 8];

/// Unpacks as much as can be unpacked; other bytes pass through.
pub(crate) fn unpack<'a>(
    bytes: &'a [u8],
    limit: usize,
    warnings: &mut Warnings,
) -> Result<Cow<'a, [u8]>, DemoError> {
    let mut plain = Cow::Borrowed(bytes);
    if bytes.starts_with(&MAGIC) {
        let mut unpacked = Vec::new();
        match MultiGzDecoder::new(bytes).take(limit as u64 + 1).read_to_end(&mut unpacked) {
            Err(cause) if unpacked.is_empty() => return Err(DemoError::Gzip(cause.to_string())),
            Err(cause) => warnings.add(format_args!(
                "the gzip data is cut off or damaged after {} unpacked bytes ({cause})",
                unpacked.len()
            )),
            Ok(_) => {}
        }
        plain = Cow::Owned(unpacked);
    }
    if plain.len() > limit { Err(DemoError::TooLarge { limit }) } else { Ok(plain) }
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
