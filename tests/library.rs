//! The public library, as another program uses it.

use fragmime::{Demo, Map};
use std::path::Path;

#[test]
fn every_map_in_the_maps_folder_is_bundled_and_loads_both_ways() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let maps: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|end| end == "map")).collect();
    assert_eq!(maps.len(), Map::bundled().count());
    for name in Map::bundled() {
        assert_eq!(Map::open(name).unwrap().name(), name);
        assert_eq!(Map::open(folder.join(format!("{name}.map"))).unwrap().name(), name);
    }
}

#[test]
fn an_unknown_map_lists_the_bundled_ones() {
    let error = Map::open("nowhere").unwrap_err().to_string();
    assert!(
        error.starts_with("nowhere: no such map")
            && Map::bundled().all(|name| error.contains(name))
    );
}

#[test]
fn errors_name_their_file() {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
    for error in [Demo::open(&manifest).unwrap_err(), Map::open(&manifest).unwrap_err()] {
        assert_eq!(error.path(), Some(&*manifest));
        assert!(error.to_string().contains("Cargo.toml: not a "), "{error}");
    }
}
