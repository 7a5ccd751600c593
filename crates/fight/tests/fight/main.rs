//! The fighting mode through its public items.

mod files;
mod game;
mod imitation;
mod learners;
mod limits;
mod papers;

use std::path::{Path, PathBuf};

fn corpus() -> PathBuf {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let corpus = std::env::var_os("FRAGMIME_CORPUS").map_or(beside, PathBuf::from);
    assert!(corpus.is_dir(), "the corpus is missing: set FRAGMIME_CORPUS");
    corpus
}
