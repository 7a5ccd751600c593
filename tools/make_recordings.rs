//! Regenerates recordings/: the two scripted teachers against each other on each bundled arena.
//!
//!     cargo run --release --example make_recordings

use flate2::{Compression, write::GzEncoder};
use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_core::{Recording, Rules};
use fragmime_scripted::scripted;
use fragmime_world::World;
use std::error::Error;
use std::io::Write;
use std::path::Path;

const ARENAS: [&str; 2] = ["millrace", "kiln"];
const TEACHERS: [&str; 2] = ["rocketeer", "zapper"];
const MINUTES: u32 = 5;
const SEED: u64 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for arena in ARENAS {
        let world = World::load(&std::fs::read(root.join(format!("maps/{arena}.map")))?, arena)?;
        let recording = duel(&world)?;
        let mut packer = GzEncoder::new(Vec::new(), Compression::best());
        packer.write_all(&fragmime_demo::write(&recording)?)?;
        let (name, bytes) = (format!("recordings/scripted-{arena}.mvd.gz"), packer.finish()?);
        std::fs::write(root.join(&name), &bytes)?;
        println!("{name}: {} kB", bytes.len() / 1000);
        for id in recording.player_ids() {
            println!("  {}: {:?}", recording.player(id).name, recording.tally(id));
        }
    }
    Ok(())
}

fn duel(world: &World) -> Result<Recording, Box<dyn Error>> {
    let rules = Rules { game: world.game(), mode: 3, teams: false, powerups: true };
    let mut entrants = Vec::new();
    for (seed, name) in (SEED..).zip(TEACHERS) {
        let agent = scripted(name, world, rules, seed).ok_or("no such scripted player")?;
        entrants.push(Entrant { name: name.into(), team: String::new(), agent });
    }
    let settings = MatchSettings { rules, duration_ms: MINUTES * 60_000, seed: SEED };
    Ok(play_match(world, &settings, entrants, &mut |_| {})?)
}
