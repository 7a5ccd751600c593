//! Two Frogbots play on a real server with a .bot file, and are measured from the server's recording.
//!
//! `cargo run --example frogbots -- MAP.bsp FILE.bot OUT.mvd [MINUTES [SKILL [PORT]]]`

use fragmime_core::{PlayerId, Recording};
use fragmime_eval::Sample;
use fragmime_net::{Client, Identity, LocalServer, ServerSettings, Turn, map_checksum};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::{env, error::Error, fs};

const USAGE: &str = "usage: frogbots MAP.bsp FILE.bot OUT.mvd [MINUTES [SKILL [PORT]]]";

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [map, waypoints, output, numbers @ ..] = &args[..] else { return Err(USAGE.into()) };
    let number =
        |index: usize, default| numbers.get(index).map_or(Ok(default), |it| it.parse::<u16>());
    let name = Path::new(map).file_stem().ok_or(USAGE)?.to_string_lossy();
    let mut settings = ServerSettings::duel(&name, fs::read(map)?);
    settings.waypoints = Some(fs::read_to_string(waypoints)?);
    settings.minutes = number(0, 10)?.into();
    settings.address.set_port(number(2, 0)?);

    let demo = watch_match(&settings, number(1, 10)?)?;
    fs::write(output, &demo)?;
    let recording = fragmime_demo::read(&demo)?.levels.swap_remove(0);
    println!("{waypoints} on {name}, {:.1} minutes", recording.match_ms.len() as f32 / 60_000.0);
    recording.followed().into_iter().for_each(|player| report(&recording, player));
    Ok(())
}

/// Only a client can add Frogbots, so one joins to watch.
fn watch_match(settings: &ServerSettings, skill: u16) -> Result<Vec<u8>, Box<dyn Error>> {
    let server = LocalServer::start(settings)?;
    let watcher =
        Identity { name: "watcher".into(), team: "none".into(), spectator: true, password: None };
    let (commands, stop) = (vec![format!("botcmd addbot {skill}"); 2], AtomicBool::new(false));
    let mut client = Client::join(&server.address().to_string(), &watcher, &commands, &stop)?;
    client.await_level()?;
    client.enter(map_checksum(&settings.bsp).ok_or("the map is no .bsp file")?)?;
    loop {
        match client.play(None, &mut |line| eprintln!("{line}"))? {
            Turn::MatchEnded(_) => break,
            Turn::LevelEnded => return Err("the level ended without a match".into()),
            Turn::MatchBegan | Turn::RulesChanged => {}
        }
    }
    Ok(fs::read(server.demos()?.first().ok_or("the server recorded nothing")?)?)
}

fn report(recording: &Recording, player: PlayerId) {
    let (tally, still) = (recording.tally(player), Sample::of(recording, player).still() * 100.0);
    let pickups =
        Vec::from_iter(tally.pickups.iter().map(|(item, count)| format!("{item} {count}")));
    println!(
        "  {}: {} kills, {} suicides, still {still:.1}%; took {}",
        recording.player(player).name.escape_debug(),
        tally.kills,
        tally.suicides,
        pickups.join(", ")
    );
}
