//! The 2D game as an environment.

use super::{Environment, Game, agent_name};
use crate::Result;
use crate::fight::{Fighter, Match, MatchOptions};
use fragmime_env::Episode;
use fragmime_env::fight::{Fight, spaces};
use fragmime_fight::Settings;
use std::path::Path;

struct Running {
    opponent: Option<Fighter>,
    settings: Settings,
    episode: Fight,
}

impl Environment {
    /// A match of the 2D game, in which an agent decides each frame. Without an opponent there are two agents.
    ///
    /// # Errors
    /// If the options are out of range.
    pub fn fight(opponent: Option<&Fighter>, options: &MatchOptions) -> Result<Self> {
        let mut settings = options.settings(Settings::default().frames)?;
        if let Some(Fighter(opponent)) = opponent {
            settings.delay_frames[1] = opponent.mind.delay(options.delay_frames);
        }
        let running = Running::begin(opponent.cloned(), settings, options.seed);
        Ok(Self::new(Box::new(running), spaces(), if opponent.is_some() { 1 } else { 2 }))
    }
}

impl Running {
    fn begin(opponent: Option<Fighter>, settings: Settings, seed: u64) -> Self {
        let episode = Fight::new(settings, opponent.as_ref().map(|it| it.0.mind.fighter(!seed)));
        Self { opponent, settings, episode }
    }
}

impl Game for Running {
    fn episode(&self) -> &dyn Episode {
        &self.episode
    }

    fn step(&mut self, actions: &[u8]) {
        self.episode.step(actions);
    }

    fn restarted(&self, seed: u64) -> Box<dyn Game> {
        Box::new(Self::begin(self.opponent.clone(), self.settings, seed))
    }

    fn save(&self, path: &Path) -> Result<()> {
        let second = self.opponent.as_ref().map_or_else(|| agent_name(1), |it| it.name().into());
        Match(self.episode.recording([agent_name(0), second])).save(path)
    }
}
