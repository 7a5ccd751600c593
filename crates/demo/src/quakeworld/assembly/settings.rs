//! What the server says of its map, rules and physics.
//!
//! `full_jumps` comes from `pm_ktjump`, failing that from the recorder's jumps, and failing that from
//! whether a match mod runs.

use super::match_span;
use super::notes::Notes;
use crate::quakeworld::codec::ServerData;
use crate::quakeworld::text::{Info, plain};
use crate::quakeworld::{EXACT_FRAMES_KEY, POWERUPS_KEY, VARIANT_KEY};
use crate::timeline::Timeline;
use crate::variants;
use fragmime_core::{Game, Physics, Player, Rules};
use std::ops::Range;

/// Words of KTX's `mode` key, such as "1on1-midair", and the variants that they mean.
const VARIANT_MODES: [(&str, &str); 16] = [
    ("midair", "midair"),
    ("instagib", "instagib"),
    ("ctf", "ctf"),
    ("wipeout", "wipeout"),
    ("wo", "wipeout"),
    ("ca", "clan arena"),
    ("ra", "rocket arena"),
    ("race", "race"),
    ("lgc", "lgc"),
    ("hoonymode", "hoonymode"),
    ("blitz", "blitz"),
    ("tot", "tot"),
    ("bf", "bloodfest"),
    ("gm", "grenade mode"),
    ("yw", "yawnmode"),
    ("df", "damage frags"),
];
/// Older versions of KTX name these only in the countdown.
const VARIANT_COUNTDOWNS: [(&str, &str); 6] = [
    ("midair", "midair"),
    ("instagib", "instagib"),
    ("hoony", "hoonymode"),
    ("blitz", "blitz"),
    ("yawnmode", "yawnmode"),
    ("dmgfrags", "damage frags"),
];
/// Keys in which match mods give their versions.
const MATCH_MOD_KEYS: [&str; 3] = ["ktxver", "kmod", "xmod"];
const JUMP_SPEED: f32 = 270.0;

#[derive(Debug, Default)]
pub(super) struct Settings {
    /// As at the start of the level, until it is settled.
    info: Info,
    changes: Timeline<(Vec<u8>, Vec<u8>)>,
    pub world_model: String,
    game_dir: String,
    pub physics: Physics,
    pub multiview: bool,
    /// The recorder's slot, unless they are a spectator.
    pub playing_slot: Option<u8>,
    /// The recorder's slot if they are.
    pub camera_slot: Option<u8>,
    /// Whether each frame shows a player just after the command before it.
    pub frames_are_exact: bool,
}

impl Settings {
    pub fn new(data: &ServerData) -> Self {
        Self {
            game_dir: plain(data.game_dir).to_lowercase(),
            physics: data.physics,
            multiview: data.dialect.multiview,
            playing_slot: data.slot.filter(|_| !data.spectator),
            camera_slot: data.slot.filter(|_| data.spectator),
            ..Self::default()
        }
    }

    pub fn set_info(&mut self, info: Info) {
        self.frames_are_exact = self.multiview && info.is_on(EXACT_FRAMES_KEY);
        self.info = info;
    }

    pub fn set_key(&mut self, time_ms: u32, key: &[u8], value: &[u8]) {
        self.changes.push(time_ms, (key.to_vec(), value.to_vec()));
    }

    pub fn changes(&self) -> usize {
        self.changes.len()
    }

    /// Makes the settings what they were at `time_ms`.
    pub fn settle_at(&mut self, time_ms: u32) {
        for (_, (key, value)) in self.changes.iter().take_while(|change| change.0 <= time_ms) {
            self.info.set(key, value);
        }
    }

    pub fn map(&self) -> String {
        let file = self.world_model.rsplit('/').next().unwrap_or_default();
        file.strip_suffix(".bsp").unwrap_or(self.info.get("map")).to_owned()
    }

    pub fn rules(&self, players: &[Player], shows_powerups: bool) -> Rules {
        let powerups = shows_powerups || self.info.is_on(POWERUPS_KEY);
        let mode = self.info.deathmatch_mode();
        let teams = self.info.is_on("teamplay") && players.len() > 2;
        Rules { game: Game::QuakeWorld, mode, teams, powerups }
    }

    pub fn variant(&self, notes: &Notes, match_ms: &Range<u32>) -> Option<String> {
        let mode = self.info.get("mode").to_lowercase();
        // A team size may follow, as in "blitz2v2".
        let words = || mode.split('-').filter_map(|word| word.split(char::is_numeric).next());
        let by_mode = VARIANT_MODES.iter().find(|row| words().any(|word| word == row.0));
        let by_countdown = || {
            let settings = notes.countdowns.at(match_ms.start.midpoint(match_ms.end))?;
            let settings = settings.to_lowercase();
            VARIANT_COUNTDOWNS.iter().find(|row| settings.contains(row.0))
        };
        let runs_matches = MATCH_MOD_KEYS.iter().any(|key| self.info.is_on(key))
            || match_span::is_announced(notes);
        let named = Some(self.info.get(VARIANT_KEY)).filter(|name| !name.is_empty());
        let by_folder = variants::of_folder(&self.game_dir, runs_matches);
        named.or(by_mode.or_else(by_countdown).map(|row| row.1)).or(by_folder).map(str::to_owned)
    }

    /// Servers without `pm_ktjump` leave it to the mod, and the match mods all mend jumps.
    pub fn has_full_jumps(&self, recorder: Option<&Player>) -> bool {
        let stated = self.info.number("pm_ktjump").map(|share| share > 0.0);
        let shown = || recorder.and_then(|player| shows_full_jumps(player, self.physics));
        stated.or_else(shown).unwrap_or(!self.info.get("status").is_empty())
    }
}

/// Whether jumps begun while still falling left at full speed more often than not.
fn shows_full_jumps(player: &Player, physics: Physics) -> Option<bool> {
    let track = &player.track;
    let (mut full, mut stunted) = (0, 0);
    for row in 1..track.len() {
        let [Some(before), Some(ran)] = track.after_command[row - 1..=row] else { continue };
        let [Some(from), Some(to)] = track.velocity[row - 1..=row] else { continue };
        let command = player.commands.command[ran as usize];
        if ran == before + 1 && command.jump && from.z < -20.0 {
            let launch = to.z + physics.gravity * f32::from(command.msec) / 1000.0;
            full += u32::from((launch - JUMP_SPEED).abs() < 2.0);
            stunted += u32::from(to.z != 0.0 && (launch - from.z - JUMP_SPEED).abs() < 2.0);
        }
    }
    (full + stunted >= 3).then_some(full >= stunted)
}
