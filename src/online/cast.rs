//! Bots made ready for a server's map and rules.

use super::Maps;
use crate::bot::Brain;
use crate::{Bot, Map, Result};
use fragmime_bot::Stage;
use fragmime_core::{Agent, Game, Rules};
use fragmime_env::deathmatch::PolicyPlayer;
use fragmime_scripted::scripted_at;
use std::sync::{Arc, Mutex};

/// What all our bots on one server share.
pub(crate) struct Venue<'a> {
    pub maps: &'a Maps,
    /// A server does not say whether it has powerups, so this is known only of our own.
    powerups: Option<bool>,
    /// Those of the present map and rules. A stage is costly, and KTX reloads the map after each match.
    stages: Mutex<Vec<(&'a Map, Rules, Arc<Stage<'a>>)>>,
}

pub(crate) struct Cast<'a> {
    bot: &'a Bot,
    map: &'a Map,
    rules: Rules,
    /// A scripted player needs none.
    stage: Option<Arc<Stage<'a>>>,
}

impl<'a> Venue<'a> {
    pub fn new(maps: &'a Maps, powerups: Option<bool>) -> Self {
        Self { maps, powerups, stages: Mutex::default() }
    }

    /// The first of the bots that has seen the map played, or else the first that can play it.
    /// If none can, the error is that of the first.
    pub fn cast(
        &self,
        bots: &'a [Bot],
        map: &'a Map,
        (mode, teams): (u8, bool),
    ) -> Result<Cast<'a>> {
        let (familiar, others): (Vec<_>, Vec<_>) = bots.iter().partition(|bot| bot.knows(map));
        let mut casts = familiar.into_iter().chain(others).map(|bot| {
            let usual = teams || bot.rules().is_none_or(|own| own.powerups);
            let powerups = self.powerups.unwrap_or(usual);
            let rules = Rules { game: Game::QuakeWorld, mode, teams, powerups };
            let stage = bot.senses().map(|it| self.stage(it, map, rules)).transpose()?;
            Ok(Cast { bot, map, rules, stage })
        });
        let first = casts.next().expect("the command line asks for a bot");
        first.or_else(|error| casts.find_map(Result::ok).ok_or(error))
    }

    fn stage(&self, bot: &'a Bot, map: &'a Map, rules: Rules) -> Result<Arc<Stage<'a>>> {
        let (learned, mut stages) = (bot.learned()?, self.stages.lock().expect("no holder panics"));
        stages.retain(|it| std::ptr::eq(it.0, map) && it.1 == rules);
        if let Some((.., stage)) = stages.iter().find(|it| std::ptr::eq(it.2.bot, learned)) {
            return Ok(stage.clone());
        }
        let stage = Arc::new(bot.stage(map, rules)?);
        stage.warm_up();
        stages.push((map, rules, stage.clone()));
        Ok(stage)
    }
}

impl Cast<'_> {
    pub(super) fn agent(&self, seed: u64) -> Box<dyn Agent + '_> {
        let skill = self.bot.skill();
        match (&self.stage, self.bot.brain()) {
            (Some(stage), Brain::External(factory)) => {
                Box::new(PolicyPlayer::new(stage, factory.make(seed), seed))
            }
            (Some(stage), _) => Box::new(stage.player_at(skill, seed)),
            (None, Brain::Scripted(kind)) => {
                scripted_at(skill, kind, self.map.world(), self.rules, seed)
                    .expect("`Bot::scripted` checked the name")
            }
            (None, _) => unreachable!("only a scripted player has no stage"),
        }
    }
}
