//! From demos to a bot.

use crate::archive::Archive;
use crate::{Bot, Config, Demo, Error, Layer, Map, Progress, Result, Waypoints};
use fragmime_bot::{Material, Outline, Selection, Skipped, Summary, TrainError, TrainSettings};
use fragmime_world::World;
use std::fmt;

/// Of the work, the share that goes into recovering the players' commands.
const GATHERING: f32 = 0.3;
const REASONS_SHOWN: usize = 3;

/// How to train. Start from the default, and set the fields that should differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TrainOptions {
    /// Part of the name of the one person to imitate, in any letter case. Without it, everybody teaches.
    pub player: Option<String>,
    /// Sizes and rates.
    pub config: Config,
    /// The layers to leave out.
    pub without: Vec<Layer>,
    /// The same demos, options and seed give the same bot.
    pub seed: u64,
}

/// What a training used, skipped and learned. It displays as a report, whose wording may change.
#[derive(Clone, Debug)]
pub struct Training(Summary);

impl Training {
    /// The minutes of living play that were learned from, summed over the players.
    /// With [`TrainOptions::player`], only that person's.
    pub fn minutes(&self) -> f64 {
        self.0.minutes().into()
    }

    /// Each demo or player that was left out, and why.
    pub fn skipped(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.skipped.iter().map(|Skipped { what, why, .. }| (what.as_str(), why.as_str()))
    }
}

impl fmt::Display for Training {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Bot {
    /// Learns a bot from the demos that were played on `map`, and skips the others.
    ///
    /// # Errors
    /// If they hold too little play on that map, or [`TrainOptions::player`] picks nobody or several.
    pub fn train(demos: &[Demo], map: &Map, options: &TrainOptions) -> Result<(Self, Training)> {
        train(&Archive::of(demos), Some(map), options, &|_, _| {})
    }

    /// Learns all that needs no geometry, from the demos of the map on which most time was played.
    ///
    /// The bot plays once it is given that map. The [`Training`] says what the map would have added.
    ///
    /// # Errors
    /// As for [`Bot::train`].
    pub fn train_without_map(demos: &[Demo], options: &TrainOptions) -> Result<(Self, Training)> {
        train(&Archive::of(demos), None, options, &|_, _| {})
    }
}

pub(crate) fn train(
    demos: &Archive,
    map: Option<&Map>,
    options: &TrainOptions,
    progress: Progress,
) -> Result<(Bot, Training)> {
    progress(0.0, "following the players");
    let progress = |share, stage| progress(GATHERING + share * (1.0 - GATHERING), stage);
    let (bot, summary) = with_material(demos, map, options, |material, world, settings| {
        fragmime_bot::train(material, world, settings, &progress)
    })?;
    Ok((Bot::new(bot), Training(summary)))
}

/// The graph that [`train`] starts from, and what it would skip.
pub(crate) fn graph(
    demos: &Archive,
    map: Option<&Map>,
    options: &TrainOptions,
) -> Result<(Waypoints, Vec<Skipped>)> {
    with_material(demos, map, options, |material, world, settings| {
        let (game, map) = (world.game(), world.name().to_owned());
        let graph = material.topology(world, settings)?.graph;
        let waypoints = fragmime_waypoints::Waypoints { game, map, graph, states: Vec::new() };
        Ok((Waypoints(waypoints), material.skipped().to_vec()))
    })
}

fn with_material<T>(
    demos: &Archive,
    map: Option<&Map>,
    options: &TrainOptions,
    learn: impl FnOnce(&Material, &World, &TrainSettings) -> Result<T, TrainError>,
) -> Result<T> {
    let levels = demos.levels();
    let settings = TrainSettings {
        config: options.config.0.clone(),
        without: options.without.iter().map(|layer| layer.inner()).collect(),
        seed: options.seed,
    };
    let blank;
    let world = match map {
        Some(map) => under_the_demos_game(map, &levels),
        None => {
            blank = blank_for(demos, options.player.as_deref());
            &blank
        }
    };
    Selection::of(&levels, world, options.player.as_deref(), demos.budget_minutes)
        .and_then(|mut selection| {
            let (recordings, lost) = demos.load(&selection.candidates.levels(), |_, it| it);
            selection.candidates.skipped.extend(lost.into_iter().chain(demos.skipped.clone()));
            let recording = |level: usize| Some((levels[level].0, &**recordings.get(&level)?));
            let material = Material::study(selection, recording, world)?;
            let sketch = world.is_sketch().then(|| material.sketch(world));
            learn(&material, sketch.as_ref().unwrap_or(world), &settings)
        })
        .map_err(|cause| match (cause, &demos.paths()[..]) {
            (TrainError::NothingUsable(skipped), _) => nothing_usable(&skipped),
            (cause, [only]) => Error::explained(cause).in_file(only),
            (cause, _) => Error::explained(cause),
        })
}

/// Map text serves both games; the one that was played on it for longest is taken.
fn under_the_demos_game<'a>(map: &'a Map, levels: &[(&str, &Outline)]) -> &'a World {
    let played_ms = |world: &&World| -> usize {
        levels.iter().filter(|(_, level)| level.fits(world)).map(|(_, level)| level.match_ms).sum()
    };
    let other = levels.iter().map(|(_, level)| level.game).find(|&game| game != map.world().game());
    let other = other.and_then(|game| map.under(game).ok());
    other.filter(|other| played_ms(other) > played_ms(&map.world())).unwrap_or(map.world())
}

/// For the most played map on which somebody can be followed, by preference the wanted `player`.
pub(crate) fn blank_for(demos: &Archive, player: Option<&str>) -> World {
    let maps = demos.maps();
    let shows = |part: &str| {
        let mut levels = maps.iter().flat_map(|map| &map.levels).copied();
        levels.find(|level| level.followed.iter().any(|it| it.name.to_lowercase().contains(part)))
    };
    let level = shows(&player.unwrap_or_default().to_lowercase()).or_else(|| shows(""));
    let level = level.or(demos.levels().first().map(|&(_, level)| level));
    level.map_or_else(|| World::blank("", Default::default()), |it| World::blank(&it.map, it.game))
}

fn nothing_usable(skipped: &[Skipped]) -> Error {
    let skipped = Skipped::digest(skipped);
    let mut reasons: Vec<_> = (skipped.iter().take(REASONS_SHOWN))
        .map(|Skipped { what, why, .. }| format!(" ({what}: {why})"))
        .collect();
    if skipped.len() > REASONS_SHOWN {
        reasons.push(format!(" (and {} more)", skipped.len() - REASONS_SHOWN));
    }
    let cause = format!("there is nothing to learn from{}", reasons.concat());
    Error::new(cause, "name demos of play, and the map that they were played on")
}
