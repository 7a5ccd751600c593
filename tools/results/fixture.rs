//! Descriptions of bots and matches. Equal ones are made only once.

use crate::Result;
use crate::sides;
use crate::site::Site;
use fragmime_bot::Bot;
use fragmime_core::{Recording, Rules};
use fragmime_train::{TrainSettings, train_on};

/// The rows of the site's demos that a bot is trained on.
#[derive(Clone, PartialEq)]
pub struct Recipe(pub Vec<usize>);

/// A bot against itself.
#[derive(Clone, PartialEq)]
pub struct Fixture {
    pub bot: Recipe,
    /// With more than one a side, they are teams.
    pub team_size: usize,
    pub minutes: u32,
    pub seed: u64,
}

impl Recipe {
    pub fn train(&self, site: &Site, settings: &TrainSettings) -> Result<Bot> {
        let demos = self.0.iter().map(|&row| &site.demos[row]);
        let named = Vec::from_iter(demos.map(|demo| (demo.name.as_str(), &demo.recording)));
        Ok(train_on(&named, &site.world, None, settings)?.0)
    }
}

impl Fixture {
    pub fn name(&self) -> String {
        let demos = String::from_iter(self.bot.0.iter().map(|demo| format!("{demo:x}")));
        format!("bot{demos}_seed{}", self.seed)
    }

    /// The match that `fragmime match` plays with this bot and this seed.
    pub fn play(&self, site: &Site, bot: &Bot) -> Result<Recording> {
        let rules = Rules { teams: self.team_size > 1, ..bot.rules };
        let stage = bot.stage(&site.world, rules)?;
        sides::play([(&stage, 1.0); 2], self.team_size, self.minutes, self.seed)
    }
}
