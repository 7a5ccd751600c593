//! Small pieces of real files, which hold much that ours do not.

use super::{packets, unpacked};
use std::path::{Path, PathBuf};
use std::{fs, io};
use walkdir::WalkDir;

const DEMO_BYTES: usize = 24_000;
const MAP_BYTES: usize = 100_000;
const TEXT_BYTES: usize = 6000;
/// Of each ending in each folder.
const FILES: usize = 4;

/// Each seed after the name of its target.
pub fn from_corpus(folder: &Path) -> io::Result<Vec<(&'static str, Vec<u8>)>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| Ok(entry?.into_path()));
    let mut paths: Vec<PathBuf> = paths.collect::<io::Result<_>>()?;
    paths.retain(|path| path.is_file());
    let kind = |path: &Path| (path.parent().map(Path::to_owned), ending(path));
    paths.sort_by_cached_key(|path| (kind(path), path.metadata().map_or(0, |it| it.len())));
    let mut seeds = Vec::new();
    for alike in paths.chunk_by(|a, b| kind(a) == kind(b)) {
        for path in alike.iter().take(FILES) {
            seeds.extend(pieces(&ending(path), &unpacked(&fs::read(path)?)));
        }
    }
    Ok(seeds)
}

fn ending(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.trim_end_matches(".gz").rsplit('.').next().unwrap_or_default().into()
}

fn pieces(ending: &str, bytes: &[u8]) -> Vec<(&'static str, Vec<u8>)> {
    let start = |most: usize| bytes[..bytes.len().min(most)].to_vec();
    // Ends with a whole line or entry.
    let until_last = |mark: &str| {
        let text = String::from_utf8_lossy(&start(TEXT_BYTES)).into_owned();
        text.rsplit_once(mark).map(|(whole, _)| Vec::from(whole))
    };
    let piece = |target, bytes: Option<Vec<u8>>| Vec::from_iter(bytes.map(|it| (target, it)));
    match ending {
        "mvd" => vec![("quakeworld-demo", start(DEMO_BYTES))],
        "qwd" => {
            vec![("quakeworld-demo", start(DEMO_BYTES)), ("packets", packets::conversation(bytes))]
        }
        "dm2" | "mvd2" => vec![("quake2-demo", start(DEMO_BYTES))],
        "bsp" => piece("bsp", bare(bytes).filter(|map| map.len() <= MAP_BYTES)),
        "nav" => piece("engine-waypoints", (bytes.len() <= TEXT_BYTES).then(|| bytes.to_vec())),
        "bot" => piece("engine-waypoints", until_last("\n")),
        "csv" => piece("fight-text", until_last("\n")),
        "txt" => piece("fight-text", until_last("~~~~")),
        _ => Vec::new(),
    }
}

/// A compiled map without the lumps that only serve to draw it.
fn bare(map: &[u8]) -> Option<Vec<u8>> {
    let (start, count, kept): (_, _, &[usize]) = match map.starts_with(b"IBSP") {
        true => (8, 19, &[0, 1, 4, 5, 8, 10, 13, 14, 15]),
        false => (4, 15, &[0, 1, 5, 9, 10, 14]),
    };
    let word = |at: usize| Some(u32::from_le_bytes(*map.get(at..)?.first_chunk()?) as usize);
    let mut bare = map.get(..start)?.to_vec();
    bare.resize(start + 8 * count, 0);
    for entry in kept.iter().map(|lump| start + 8 * lump) {
        let lump = map.get(word(entry)?..)?.get(..word(entry + 4)?)?;
        let place = [bare.len() as u32, lump.len() as u32].map(u32::to_le_bytes);
        bare[entry..][..8].copy_from_slice(place.as_flattened());
        bare.extend(lump);
    }
    Some(bare)
}
