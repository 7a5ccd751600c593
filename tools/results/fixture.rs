//! Descriptions of bots and matches. Equal ones are made only once.

use crate::Result;
use crate::site::Site;
use fragmime_arena::{Entrant, MatchSettings, PLAYER_LIMITS, play_match};
use fragmime_bot::{Bot, Layer, Material, TrainSettings};
use fragmime_core::{Agent, Recording, Rules};
use fragmime_scripted::scripted;
use std::borrow::Cow;

/// How to train a bot.
#[derive(Clone, Default, PartialEq)]
pub struct Recipe {
    /// Rows of the site's demos.
    pub demos: Vec<usize>,
    pub player: Option<&'static str>,
    pub without: Option<Layer>,
    /// Cuts the demos to this much play in all, dead time included.
    pub minutes: Option<u32>,
}

#[derive(Clone)]
pub struct Trained {
    pub bot: Bot,
    /// Of living play.
    pub minutes: f32,
}

#[derive(Clone, PartialEq)]
pub enum Side {
    Learned(Recipe),
    Baseline,
}

#[derive(Clone, PartialEq)]
pub struct Fixture {
    /// The first takes the first half of the slots.
    pub sides: [Side; 2],
    /// With more than one a side, they are teams.
    pub team_size: usize,
    pub duration_ms: u32,
    pub seed: u64,
}

impl Recipe {
    pub fn of(demos: Vec<usize>) -> Self {
        Self { demos, ..Self::default() }
    }

    /// The training that this bot comes from. The reflexes learn on top of the tactics' aim;
    /// any other layer is trained all the same, and only switched off.
    pub fn training(&self) -> Self {
        Self { without: self.without.filter(|&layer| layer == Layer::Tactics), ..self.clone() }
    }

    pub fn train(&self, site: &Site) -> Result<Trained> {
        let demos = || self.demos.iter().map(|&demo| &site.demos[demo]);
        let tracks = demos().map(|demo| demo.players.len() as u32).sum::<u32>().max(1);
        let recordings: Vec<_> = demos()
            .map(|demo| match self.minutes {
                Some(minutes) => Cow::Owned(middle(&demo.recording, minutes * 60_000 / tracks)),
                None => Cow::Borrowed(&demo.recording),
            })
            .collect();
        let named: Vec<_> =
            demos().zip(&recordings).map(|(demo, cut)| (demo.name.as_str(), &**cut)).collect();
        let material = Material::gather(&named, &site.world, self.player)?;
        let settings =
            TrainSettings { without: Vec::from_iter(self.without), ..Default::default() };
        let (bot, summary) = fragmime_bot::train(&material, &site.world, &settings, &|_, _| {})?;
        Ok(Trained { bot, minutes: summary.minutes() })
    }
}

fn middle(recording: &Recording, length_ms: u32) -> Recording {
    let whole = &recording.match_ms;
    let margin_ms = (whole.len() as u32).saturating_sub(length_ms) / 2;
    let match_ms = whole.start + margin_ms..whole.end - margin_ms;
    let share = match_ms.len() as f32 / whole.len() as f32;
    let mut cut = Recording { match_ms, ..recording.clone() };
    // Training weighs a player by frags over deaths, and sees only this stretch's deaths.
    cut.players.iter_mut().for_each(|player| player.frags = (player.frags as f32 * share) as i32);
    cut
}

impl Side {
    pub fn recipe(&self) -> Option<&Recipe> {
        match self {
            Self::Learned(recipe) => Some(recipe),
            Self::Baseline => None,
        }
    }

    fn name(&self) -> String {
        let Some(recipe) = self.recipe() else { return "baseline".into() };
        let mut name = recipe.player.unwrap_or("bot").to_owned();
        name.extend(recipe.demos.iter().map(|demo| format!("{demo:x}")));
        name.extend(recipe.without.map(|layer| format!("-no-{}", layer.name())));
        name.extend(recipe.minutes.map(|minutes| format!("-{minutes}min")));
        name
    }
}

impl Fixture {
    pub fn name(&self) -> String {
        format!("{}_vs_{}_seed{}", self.sides[0].name(), self.sides[1].name(), self.seed)
    }

    /// The match that `fragmime match` plays with these bots and this seed.
    pub fn play(&self, site: &Site, bots: [Option<&Bot>; 2]) -> Result<Recording> {
        let own = bots.iter().flatten().next().map_or(site.rules(), |bot| bot.rules());
        let (world, rules) = (&site.world, Rules { teams: self.team_size > 1, ..own });
        let stages = bots.map(|bot| bot.map(|bot| bot.stage(world, rules)).transpose());
        let stages = stages.into_iter().collect::<std::result::Result<Vec<_>, _>>()?;
        let mut entrants = Vec::new();
        for slot in 0..2 * self.team_size {
            let side = slot / self.team_size;
            let seed = self.seed * *PLAYER_LIMITS.end() as u64 + slot as u64;
            let agent: Box<dyn Agent> = match &stages[side] {
                Some(stage) => Box::new(stage.player(seed)),
                None => scripted("baseline", world, rules, seed).ok_or("there is no baseline")?,
            };
            let name = format!("{} {}", self.sides[side].name(), slot + 1);
            let team = if rules.teams { ["red", "blue"][side] } else { "" };
            entrants.push(Entrant { name, team: team.into(), agent });
        }
        let settings = MatchSettings { rules, duration_ms: self.duration_ms, seed: self.seed };
        Ok(play_match(world, &settings, entrants, &mut |_| {})?)
    }
}
