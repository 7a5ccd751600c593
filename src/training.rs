//! From demos to a bot.

use crate::archive::Archive;
use crate::{Bot, Config, Demo, Error, Layer, Map, Progress, Result, Waypoints, practice};
use fragmime_dataset::selection::{
    Criteria, Maps, Selection, SelectionError, SettledRules, Sides, Skipped,
};
use fragmime_train::{Summary, TrainError, TrainSettings};
use std::fmt;

/// How to train. Start from the default, and set the fields that should differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TrainOptions {
    /// Part of the name of the one person to imitate, in any letter case. Without it, everybody teaches.
    pub player: Option<String>,
    /// Parts of further names under which that person played.
    pub aliases: Vec<String>,
    /// The deathmatch modes to learn from. By default the most played, where 1 and 3 count as one.
    pub modes: Vec<u8>,
    /// The only kind of match to learn from. By default all.
    pub team_size: Option<TeamSize>,
    /// Sizes and rates.
    pub config: Config,
    /// The layers to leave out.
    pub without: Vec<Layer>,
    /// The same demos, options and seed give the same bot.
    pub seed: u64,
    /// The bot to start from.
    pub base: Base,
    /// Of self-play after cloning, in simulated hours summed over the players. By default as in `config`.
    pub practice_hours: Option<f64>,
}

/// What a new bot knows before it sees its demos.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Base {
    /// What [`Bot::base`] has learned.
    #[default]
    Bundled,
    /// What this bot has learned, without its maps.
    Bot(Bot),
    /// Nothing. It then takes hours of demos, and much practice, to play well.
    None,
}

/// How many play on each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TeamSize {
    /// So many in the largest team; 1 is a duel.
    Of(u8),
    /// Three or more, without teams.
    FreeForAll,
}

impl TrainOptions {
    fn settings(&self) -> Result<TrainSettings<'_>> {
        let mut config = self.config.0.clone();
        if let Some(hours) = self.practice_hours {
            config.practice.hours = practice::checked_hours(hours)?;
        }
        let base = match &self.base {
            Base::Bundled => Some(fragmime_bot::Bot::base()),
            Base::Bot(bot) => Some(bot.learned()?),
            Base::None => None,
        };
        let without = self.without.iter().map(|layer| layer.inner()).collect();
        Ok(TrainSettings { config, without, seed: self.seed, base })
    }

    pub(crate) fn criteria(&self) -> Criteria {
        let sides = self.team_size.map(|size| match size {
            TeamSize::Of(players) => Sides::Teams(players),
            TeamSize::FreeForAll => Sides::FreeForAll,
        });
        let players = self.player.iter().chain(&self.aliases).cloned().collect();
        Criteria { players, modes: self.modes.clone(), sides, ..Criteria::default() }
    }
}

/// What a training used, skipped and learned. It displays as a report, whose wording may change.
#[derive(Clone, Debug)]
pub struct Training {
    rules: SettledRules,
    summary: Summary,
    warnings: Vec<String>,
}

impl Training {
    /// The minutes of living play that were learned from, summed over the players.
    /// With [`TrainOptions::player`], only that person's.
    pub fn minutes(&self) -> f64 {
        self.summary.minutes().into()
    }

    /// Each demo or player that was left out, and why.
    pub fn skipped(&self) -> impl Iterator<Item = (&str, &str)> {
        self.summary.skipped.iter().map(|Skipped { what, why, .. }| (what.as_str(), why.as_str()))
    }

    /// Sentences for the user, such as that there was too little play to learn much from.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl fmt::Display for Training {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rules.fmt(f)?;
        self.summary.fmt(f)
    }
}

impl Bot {
    /// Learns a bot from the demos that were played on `map`, and skips the others.
    ///
    /// # Errors
    /// If they hold too little play on that map, or [`TrainOptions::player`] picks nobody or several.
    pub fn train(demos: &[Demo], map: &Map, options: &TrainOptions) -> Result<(Self, Training)> {
        train_held(demos, Some(map), options, &|_, _| {})
    }

    /// Learns all that needs no geometry, from the demos of the map on which most time was played.
    ///
    /// The bot plays once it is given that map. The [`Training`] says what the map would have added.
    ///
    /// # Errors
    /// As for [`Bot::train`].
    pub fn train_without_map(demos: &[Demo], options: &TrainOptions) -> Result<(Self, Training)> {
        train_held(demos, None, options, &|_, _| {})
    }
}

/// Whose play in the demos meets the criteria and the demos' budget.
pub(crate) fn select<'a>(
    demos: &'a Archive,
    maps: Maps<'a>,
    criteria: Criteria,
) -> Result<Selection<'a>> {
    let criteria = Criteria { budget_minutes: demos.budget_minutes, ..criteria };
    Selection::of(&demos.levels(), maps, &criteria).map_err(|cause| refusal(cause.into(), demos))
}

/// The choice among a library user's demos: those of `map`, or else of the most played one.
fn select_held<'a>(
    demos: &'a Archive,
    map: Option<&'a Map>,
    options: &TrainOptions,
) -> Result<Selection<'a>> {
    let maps = map.map_or(Maps::Unknown, |map| Maps::Only(map.world()));
    select(demos, maps, Criteria { single_map: true, ..options.criteria() })
}

pub(crate) fn train_held(
    demos: &[Demo],
    map: Option<&Map>,
    options: &TrainOptions,
    progress: Progress,
) -> Result<(Bot, Training)> {
    let demos = &Archive::of(demos);
    train(demos, select_held(demos, map, options)?, options, progress)
}

pub(crate) fn graph_held(
    demos: &[Demo],
    map: Option<&Map>,
    options: &TrainOptions,
) -> Result<Waypoints> {
    let demos = &Archive::of(demos);
    Ok(graph(demos, select_held(demos, map, options)?, options)?.0)
}

pub(crate) fn train(
    demos: &Archive,
    mut selection: Selection,
    options: &TrainOptions,
    progress: Progress,
) -> Result<(Bot, Training)> {
    selection.skipped.extend(demos.skipped.clone());
    let load = |places: &[usize]| demos.load(places, |_, it| it);
    let trained = fragmime_train::train(&selection, &load, &options.settings()?, progress);
    let (bot, summary) = trained.map_err(|cause| refusal(cause, demos))?;
    let Selection { rules, warnings, .. } = selection;
    Ok((Bot::new(bot), Training { rules, summary, warnings }))
}

/// The graph that [`train`] starts from for the selection's first map, and what it would skip.
pub(crate) fn graph(
    demos: &Archive,
    selection: Selection,
    options: &TrainOptions,
) -> Result<(Waypoints, Vec<Skipped>)> {
    let settings = TrainSettings {
        config: options.config.0.clone(),
        seed: options.seed,
        ..Default::default()
    };
    let mut skipped = [&selection.skipped[..], &demos.skipped].concat();
    let load = |places: &[usize]| demos.load(places, |_, it| it);
    let learned = fragmime_train::study(
        (&selection, &selection.maps[0]),
        &load,
        &mut skipped,
        |demonstrations, world| {
            let (game, map) = (world.game(), world.name().to_owned());
            let graph = fragmime_train::topology(demonstrations, world, &settings)?.graph;
            Ok(Waypoints(fragmime_waypoints::Waypoints { game, map, graph, states: Vec::new() }))
        },
    );
    Ok((learned.map_err(|cause| refusal(cause, demos))?, skipped))
}

fn refusal(cause: TrainError, demos: &Archive) -> Error {
    match (&cause, &demos.paths()[..]) {
        (TrainError::Selection(SelectionError::NothingUsable(_)), _) => {
            Error::new(cause, "name demos of play that fit --map, --player, --mode and --team-size")
        }
        (_, [only]) => Error::explained(cause).in_file(only),
        _ => Error::explained(cause),
    }
}
