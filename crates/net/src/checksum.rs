//! The number by which a server tells whether a client has its map.

use md4::{Digest, Md4};

const LUMPS: usize = 15;
/// Entities, visibility, nodes and leaves, which tools may rewrite without changing the map.
const UNCOUNTED: [usize; 4] = [0, 4, 5, 10];

/// `None` if the bytes are not a whole Quake .bsp file.
pub fn map_checksum(bsp: &[u8]) -> Option<i32> {
    if !matches!(bsp.first_chunk()?, [29, 0, 0, 0] | b"BSP2") {
        return None;
    }
    let word = |at: usize| Some(u32::from_le_bytes(*bsp.get(at..)?.first_chunk()?) as usize);
    (0..LUMPS).filter(|lump| !UNCOUNTED.contains(lump)).try_fold(0, |sum, lump| {
        let bytes = bsp.get(word(4 + lump * 8)?..)?.get(..word(8 + lump * 8)?)?;
        let digest = Md4::digest(bytes);
        Some(digest.as_chunks().0.iter().fold(sum, |sum, &word| sum ^ i32::from_le_bytes(word)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each lump is one byte of its own.
    fn bsp() -> Vec<u8> {
        let directory = (0..LUMPS as u32).flat_map(|lump| [124 + lump, 1]);
        let header = [29].into_iter().chain(directory).flat_map(u32::to_le_bytes);
        header.chain(0..LUMPS as u8).collect()
    }

    #[test]
    fn only_the_counted_lumps_change_it() {
        let changed = |lump: &usize| {
            let mut other = bsp();
            other[124 + lump] = 99;
            map_checksum(&other).unwrap() != map_checksum(&bsp()).unwrap()
        };
        assert_eq!(Vec::from_iter((0..LUMPS).filter(|lump| !changed(lump))), UNCOUNTED);
    }

    #[test]
    fn text_and_cut_files_have_none() {
        assert_eq!(map_checksum(b"{ \"classname\" \"worldspawn\" }"), None);
        assert!((0..bsp().len()).all(|length| map_checksum(&bsp()[..length]).is_none()));
    }
}
