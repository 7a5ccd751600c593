//! Real demos and maps, which cannot be distributed. A test that uses them is `#[ignore]`d.

use fragmime_world::World;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The folder that `FRAGMIME_CORPUS` names, or else `shared/corpus` beside the checkout.
pub fn root() -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let folder = std::env::var_os("FRAGMIME_CORPUS").map_or_else(beside, PathBuf::from);
    folder.canonicalize().expect("the corpus is missing: set FRAGMIME_CORPUS")
}

/// Paths are relative to the [`root`], or from [`files`].
pub fn read(file: impl AsRef<Path>) -> Vec<u8> {
    let path = root().join(file);
    std::fs::read(&path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()))
}

/// All files below a folder, sorted. There is at least one.
pub fn files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let folder = root().join(folder);
    let entries = WalkDir::new(&folder).follow_links(true).sort_by_file_name().into_iter();
    let files = entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    let files = Vec::from_iter(files);
    assert!(!files.is_empty(), "{} is empty", folder.display());
    files
}

/// `game` is the corpus's folder for it: `quakeworld` or `quake2`.
pub fn map(game: &str, name: &str) -> World {
    let bytes = read(format!("{game}/maps/{name}.bsp"));
    World::load(&bytes, name).unwrap_or_else(|cause| panic!("{name}: {cause}"))
}
