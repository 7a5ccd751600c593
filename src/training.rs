//! From demos to a bot.

use crate::{Bot, Config, Demo, Error, Layer, Map, Progress, Result};
use fragmime_bot::{Material, Skipped, Summary, TrainError, TrainSettings};
use fragmime_waypoints::Graph;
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
        self.0.skipped.iter().map(|Skipped { what, why }| (what.as_str(), why.as_str()))
    }

    pub(crate) fn add_skipped(&mut self, file: &Error) {
        let what = file.path().map(|path| path.display().to_string()).unwrap_or_default();
        self.0.skipped.push(Skipped { what, why: file.cause().to_owned() });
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
        train(demos, map, options, &|_, _| {})
    }
}

pub(crate) fn train(
    demos: &[Demo],
    map: &Map,
    options: &TrainOptions,
    progress: Progress,
) -> Result<(Bot, Training)> {
    progress(0.0, "following the players");
    let progress = |share, stage| progress(GATHERING + share * (1.0 - GATHERING), stage);
    let (bot, summary) = with_material(demos, map, options, |material, settings| {
        fragmime_bot::train(material, map.world(), settings, &progress)
    })?;
    Ok((Bot::new(bot), Training(summary)))
}

/// The graph that [`train`] starts from, and what it would skip.
pub(crate) fn graph(
    demos: &[Demo],
    map: &Map,
    options: &TrainOptions,
) -> Result<(Graph, Vec<Skipped>)> {
    with_material(demos, map, options, |material, settings| {
        Ok((material.topology(map.world(), settings)?.graph, material.skipped().to_vec()))
    })
}

fn with_material<T>(
    demos: &[Demo],
    map: &Map,
    options: &TrainOptions,
    learn: impl FnOnce(&Material, &TrainSettings) -> Result<T, TrainError>,
) -> Result<T> {
    let files: Vec<_> = demos.iter().map(|demo| demo.path().to_string_lossy()).collect();
    let levels: Vec<_> = (files.iter().zip(demos))
        .flat_map(|(file, demo)| demo.levels().iter().map(move |level| (&**file, level)))
        .collect();
    let settings = TrainSettings {
        config: options.config.0.clone(),
        without: options.without.iter().map(|layer| layer.inner()).collect(),
        seed: options.seed,
    };
    Material::gather(&levels, map.world(), options.player.as_deref())
        .and_then(|material| learn(&material, &settings))
        .map_err(|cause| match (cause, demos) {
            (TrainError::NothingUsable(skipped), _) => nothing_usable(&skipped),
            (cause, [only]) => Error::explained(cause).in_file(only.path()),
            (cause, _) => Error::explained(cause),
        })
}

fn nothing_usable(skipped: &[Skipped]) -> Error {
    let mut reasons: Vec<_> = (skipped.iter().take(REASONS_SHOWN))
        .map(|Skipped { what, why }| format!(" ({what}: {why})"))
        .collect();
    if skipped.len() > REASONS_SHOWN {
        reasons.push(format!(" (and {} more)", skipped.len() - REASONS_SHOWN));
    }
    let cause = format!("there is nothing to learn from{}", reasons.concat());
    Error::new(cause, "name demos of play, and the map that they were played on")
}
