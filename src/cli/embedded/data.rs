//! Reading demos, and what is made of a choice among them.

use super::{Progress, Samples, named};
use crate::archive::Archive;
use crate::cli::choosing::Offer;
use crate::cli::inputs::BUDGET_MINUTES;
use crate::cli::maps::Asked;
use crate::cli::{console, samples};
use crate::demo_files::DemoFile;
use crate::environment::reward_weights;
use crate::{Bot, Layer, Map, Result, TrainOptions, Waypoints, training};
use fragmime_dataset::selection::Criteria;
use fragmime_export::{Table, Values};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Demos, their maps, and whose play in them is meant.
#[derive(Clone, Debug)]
pub struct Choice {
    pub demos: Vec<PathBuf>,
    pub map: Option<PathBuf>,
    pub options: TrainOptions,
    pub budget_minutes: Option<f32>,
}

impl Choice {
    /// Gives the bot and the summary. `without` names layers.
    pub fn train(mut self, without: &[String], progress: Progress) -> Result<(Bot, String)> {
        let layer = |name: &String| named("layer", name, Layer::ALL, |it| it.inner().name());
        self.options.without = without.iter().map(layer).collect::<Result<_>>()?;
        let offer = self.offer(BUDGET_MINUTES, progress)?;
        let selection = offer.select(self.options.criteria())?;
        let (bot, summary) = training::train(&offer.demos, selection, &self.options, progress)?;
        Ok((bot, summary.to_string()))
    }

    /// Of the most played map, with that map if it was found.
    pub fn waypoints(&self, progress: Progress) -> Result<(Waypoints, Option<Map>)> {
        let offer = self.offer(BUDGET_MINUTES, progress)?;
        let selection = offer.select(Criteria { single_map: true, ..self.options.criteria() })?;
        let map = offer.map_of(&selection.maps[0]);
        progress(0.0, "learning waypoints");
        let (waypoints, skipped) = training::graph(&offer.demos, selection, &self.options)?;
        console::warn_of_all("skipped ", &skipped, false);
        drop(offer);
        Ok((waypoints, map.and_then(Rc::into_inner)))
    }

    pub fn samples(
        &self,
        rewards: Option<&[(String, f32)]>,
        progress: Progress,
    ) -> Result<Samples> {
        let weights = reward_weights(super::deathmatch_spaces(), rewards)?;
        let offer = self.offer(f32::INFINITY, progress)?;
        progress(1.0, "preparing maps");
        let samples = Samples::choose(offer, self.options.criteria(), weights)?;
        console::warn_of_all("skipped ", &samples.skipped, false);
        Ok(samples)
    }

    fn offer(&self, usual_budget: f32, progress: Progress) -> Result<Offer> {
        let (asked, mut demos) = (Asked::of(self.map.as_ref())?, survey(&self.demos, progress)?);
        demos.budget_minutes = self.budget_minutes.unwrap_or(usual_budget);
        Offer::of(demos, asked)
    }
}

/// Every level of some demos, none of which is held.
pub struct Levels(Archive<'static>);

impl Levels {
    pub fn open(demos: &[PathBuf], progress: Progress) -> Result<Self> {
        survey_with_warnings(demos, progress).map(Self)
    }

    pub fn count(&self) -> usize {
        self.0.levels().len()
    }

    /// What `take` makes of each column of one level.
    pub fn columns<T: Send>(
        &self,
        place: usize,
        table: Table,
        take: impl Fn(Values) -> T + Sync,
    ) -> Result<Vec<T>> {
        let origin = self.0.origin(place);
        let (columns, lost) = self.0.load(&[place], |_, it| table.columns(origin, &it, &take));
        samples::whole(lost).map(|()| columns.into_values().flatten().collect())
    }
}

fn survey(paths: &[PathBuf], progress: Progress) -> Result<Archive<'static>> {
    let files = DemoFile::expand_existing(paths)?;
    let (count, done) = (files.len() as f32, AtomicUsize::new(1));
    let tick = || progress(done.fetch_add(1, Ordering::Relaxed) as f32 / count, "reading demos");
    let (mut demos, damage) = Archive::survey(paths, files, tick)?;
    console::warn_of_all("", &damage, false);
    (demos.budget_minutes, demos.is_verbose) = (BUDGET_MINUTES, false);
    Ok(demos)
}

pub(super) fn survey_with_warnings(
    paths: &[PathBuf],
    progress: Progress,
) -> Result<Archive<'static>> {
    survey(paths, progress).inspect(|it| console::warn_of_all("skipped ", &it.skipped, false))
}
