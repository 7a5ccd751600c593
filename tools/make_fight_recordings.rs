//! Regenerates crates/fight/recordings/: each scripted teacher's matches.
//!
//!     cargo run --release --example make_fight_recordings

use fragmime_fight::{Side, bundled, scripted};
use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/fight/recordings");
    std::fs::create_dir_all(&folder)?;
    for teacher in scripted::TEACHERS {
        for number in 0..bundled::MATCHES {
            let recording = bundled::record(teacher, number).ok_or("no such teacher")?;
            let (name, bytes) =
                (format!("scripted-{teacher}-{number}.fight"), recording.to_bytes());
            std::fs::write(folder.join(&name), &bytes)?;
            let hits = Side::BOTH.map(|side| recording.of(side).hits());
            println!("{name}: {} kB, {:?}, hits {hits:?}", bytes.len() / 1000, recording.names);
        }
    }
    Ok(())
}
