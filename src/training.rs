//! From demos to a bot.

use crate::archive::Archive;
use crate::{Bot, Config, Demo, Error, Layer, Map, Progress, Result, Waypoints};
use fragmime_bot::{Material, Summary, TrainError, TrainSettings};
use fragmime_dataset::selection::{
    Criteria, Maps, Selection, SelectionError, SettledRules, Sides, Skipped,
};
use fragmime_world::World;
use std::fmt;

/// Of the work, the share that goes into recovering the players' commands.
const GATHERING: f32 = 0.3;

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

/// The selection is of a single map.
pub(crate) fn train(
    demos: &Archive,
    selection: Selection,
    options: &TrainOptions,
    progress: Progress,
) -> Result<(Bot, Training)> {
    progress(0.0, "following the players");
    let progress = |share, stage| progress(GATHERING + share * (1.0 - GATHERING), stage);
    let (rules, warnings) = (selection.rules.clone(), selection.warnings.clone());
    let (bot, summary) = with_material(demos, selection, options, |material, world, settings| {
        fragmime_bot::train(material, world, settings, &progress)
    })?;
    Ok((Bot::new(bot), Training { rules, summary, warnings }))
}

/// The graph that [`train`] starts from, and what it would skip.
pub(crate) fn graph(
    demos: &Archive,
    selection: Selection,
    options: &TrainOptions,
) -> Result<(Waypoints, Vec<Skipped>)> {
    with_material(demos, selection, options, |material, world, settings| {
        let (game, map) = (world.game(), world.name().to_owned());
        let graph = material.topology(world, settings)?.graph;
        let waypoints = fragmime_waypoints::Waypoints { game, map, graph, states: Vec::new() };
        Ok((Waypoints(waypoints), material.skipped().to_vec()))
    })
}

fn with_material<T>(
    demos: &Archive,
    mut selection: Selection,
    options: &TrainOptions,
    learn: impl FnOnce(&Material, &World, &TrainSettings) -> Result<T, TrainError>,
) -> Result<T> {
    let settings = TrainSettings {
        config: options.config.0.clone(),
        without: options.without.iter().map(|layer| layer.inner()).collect(),
        seed: options.seed,
    };
    let blank = World::blank(selection.maps[0].name, selection.rules.rules.game);
    let world = selection.maps[0].world.unwrap_or(&blank);
    let (levels, (recordings, lost)) =
        (demos.levels(), demos.load(&selection.levels(), |_, it| it));
    selection.skipped.extend(lost.into_iter().chain(demos.skipped.clone()));
    let recording = |level: usize| Some((levels[level].0, &**recordings.get(&level)?));
    Material::study(&selection, recording, world)
        .and_then(|material| {
            let sketch = world.is_sketch().then(|| material.sketch(world));
            learn(&material, sketch.as_ref().unwrap_or(world), &settings)
        })
        .map_err(|cause| refusal(cause, demos))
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
