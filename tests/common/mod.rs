//! What the end-to-end tests share.
#![allow(dead_code, reason = "each test file uses a part")]

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// Each line of standard output.
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn command(folder: &Path, args: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fragmime"));
    command.current_dir(folder).args(args);
    command
}

/// Runs the program in `folder`.
pub fn fragmime(folder: &Path, args: &[impl AsRef<OsStr>]) -> Run {
    let output = command(folder, args).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{err}");
    Run { code: output.status.code().unwrap(), out, err }
}

/// A match between the scripted players, taken in turn, on a bundled arena.
pub fn scripted_match(
    arena: &str,
    players: usize,
    mode: u8,
    teams: bool,
    seconds: u32,
) -> fragmime_core::Recording {
    use fragmime_arena::{Entrant, MatchSettings, play_match};
    use fragmime_scripted::{scripted, scripted_names};
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("maps/{arena}.map"));
    let world = fragmime_world::World::load(&std::fs::read(path).unwrap(), arena).unwrap();
    let rules = fragmime_core::Rules { game: world.game(), mode, teams, powerups: true };
    let entrant = |(slot, kind): (usize, &&str)| Entrant {
        name: format!("{kind} {slot}"),
        team: if !teams {
            ""
        } else if slot < players / 2 {
            "red"
        } else {
            "blue"
        }
        .to_owned(),
        agent: scripted(kind, &world, rules, slot as u64).unwrap(),
    };
    let entrants = scripted_names().iter().cycle().take(players).enumerate().map(entrant).collect();
    let settings = MatchSettings { rules, duration_ms: seconds * 1000, seed: 1 };
    play_match(&world, &settings, entrants, &mut |_| {}).unwrap()
}
