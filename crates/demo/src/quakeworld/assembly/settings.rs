//! What the server says of its map, rules and physics.

use crate::quakeworld::codec::ServerData;
use crate::quakeworld::text::{Info, plain};
use crate::timeline::Timeline;
use fragmime_core::{Game, Physics, Player, Rules};

#[derive(Debug, Default)]
pub(super) struct Settings {
    /// As at the start of the level.
    pub info: Info,
    changes: Timeline<(Vec<u8>, Vec<u8>)>,
    pub world_model: String,
    game_dir: String,
    physics: Physics,
    pub multiview: bool,
    /// The recorder's slot, unless they are a spectator.
    pub playing_slot: Option<u8>,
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
            ..Self::default()
        }
    }

    pub fn set_key(&mut self, time_ms: u32, key: &[u8], value: &[u8]) {
        self.changes.push(time_ms, (key.to_vec(), value.to_vec()));
    }

    /// Makes `info` what it was at `time_ms`.
    pub fn settle_at(&mut self, time_ms: u32) {
        for (_, (key, value)) in self.changes.iter().take_while(|change| change.0 <= time_ms) {
            self.info.set(key, value);
        }
    }

    pub fn map(&self) -> String {
        let file = self.world_model.rsplit('/').next().unwrap_or_default();
        file.strip_suffix(".bsp").unwrap_or(self.info.get("map")).to_owned()
    }

    pub fn rules(&self, players: &[Player]) -> Rules {
        let mode = self.info.number("deathmatch").map_or(1, |mode| (mode as u8).max(1));
        let teams = self.info.is_on("teamplay") && players.len() > 2;
        Rules { game: Game::QuakeWorld, mode, teams }
    }

    pub fn variant(&self) -> Option<String> {
        (!["qw", "ktx", "ktpro", "kteams", "id1", ""].contains(&self.game_dir.as_str()))
            .then(|| self.game_dir.clone())
    }

    pub fn physics(&self) -> Physics {
        self.physics
    }
}
