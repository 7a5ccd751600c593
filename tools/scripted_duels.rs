//! Measures the scripted players: the teachers against each other, and the baseline against itself.
//!
//!     cargo run --release --example scripted_duels -- maps/*.map

use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_core::{PlayerId, Recording, Rules};
use fragmime_scripted::scripted;
use fragmime_world::World;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

const DUELS: [[&str; 2]; 2] = [["rocketeer", "zapper"], ["baseline", "baseline"]];
const MINUTES: u32 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Map | Player | Speed | Kills | Suicides | Armours | rl hits | lg hits |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for path in std::env::args().skip(1) {
        let name = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
        let world = World::load(&std::fs::read(&path)?, &name)?;
        for names in DUELS {
            let recording = duel(&world, names)?;
            recording.player_ids().for_each(|id| print_row(&recording, id));
        }
    }
    Ok(())
}

fn duel(world: &World, names: [&str; 2]) -> Result<Recording, Box<dyn Error>> {
    let rules = Rules { game: world.game(), mode: 3, teams: false, powerups: true };
    let mut entrants = Vec::new();
    for (seed, name) in (1..).zip(names) {
        let agent = scripted(name, world, rules, seed).ok_or("no such scripted player")?;
        entrants.push(Entrant { name: name.into(), team: String::new(), agent });
    }
    let settings = MatchSettings { rules, duration_ms: MINUTES * 60_000, seed: 1 };
    Ok(play_match(world, &settings, entrants, &mut |_| {})?)
}

fn print_row(recording: &Recording, id: PlayerId) {
    let (player, tally) = (recording.player(id), recording.tally(id));
    let living = player.track.velocity.iter().zip(&player.track.alive).filter(|row| *row.1);
    let speeds: Vec<f32> =
        living.filter_map(|row| Some(row.0.as_ref()?.truncate().length())).collect();
    let count = |counts: &BTreeMap<&str, u32>, name: &str| counts.get(name).copied().unwrap_or(0);
    let accuracy = |weapon| match count(&tally.shots, weapon) {
        0 => "-".into(),
        shots => format!("{}% of {shots}", 100 * count(&tally.hits, weapon) / shots),
    };
    println!(
        "| {} | {} | {:.0} | {} | {} | {} | {} | {} |",
        recording.map,
        player.name,
        speeds.iter().sum::<f32>() / speeds.len() as f32,
        tally.kills,
        tally.suicides,
        ["ga", "ya", "ra"].iter().map(|name| count(&tally.pickups, name)).sum::<u32>(),
        accuracy("rl"),
        accuracy("lg"),
    );
}
