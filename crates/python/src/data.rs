//! What is made of a choice among demos.
#![allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]

use crate::bots::Bot;
use crate::job::Job;
use crate::options::Choice;
use crate::results::Waypoints;
use fragmime::cli::embedded;
use fragmime::{Base, Config};
use fragmime_env::Trajectory;
use numpy::IntoPyArray;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

type Track<'py> = (Who, Bound<'py, PyDict>);

/// Gives the bot and the summary.
#[pyfunction]
pub fn train(
    py: Python,
    choice: &Choice,
    base: Option<&Bot>,
    practice: Option<f64>,
    without: Vec<String>,
    config: Option<PathBuf>,
    seed: u64,
    progress: Option<&Bound<PyAny>>,
) -> PyResult<(Bot, String)> {
    let mut choice = choice.0.clone();
    choice.options.base = base.map_or(Base::None, |it| Base::Bot(it.bot.clone()));
    (choice.options.practice_hours, choice.options.seed) = (practice, seed);
    Job::default().run(py, progress, move |progress| {
        choice.options.config = config.map(Config::open).transpose()?.unwrap_or_default();
        choice.train(&without, progress).map(|(bot, summary)| (bot.into(), summary))
    })
}

#[pyfunction]
pub fn demo_waypoints(
    py: Python,
    choice: &Choice,
    seed: u64,
    progress: Option<&Bound<PyAny>>,
) -> PyResult<Waypoints> {
    let mut choice = choice.0.clone();
    choice.options.seed = seed;
    let (waypoints, map) = Job::default().run(py, progress, move |it| choice.waypoints(it))?;
    Ok(Waypoints(waypoints, map))
}

/// The file, level, map, player's number, name and team, and whether they are a bot.
pub type Who = (String, usize, String, usize, String, String, bool);

/// Flat arrays by the names of their columns.
pub fn columns(py: Python<'_>, rows: Trajectory) -> PyResult<Bound<'_, PyDict>> {
    let columns = PyDict::new(py);
    columns.set_item("time_ms", rows.time_ms.into_pyarray(py))?;
    columns.set_item("positions", rows.positions.into_flattened().into_pyarray(py))?;
    columns.set_item("observations", rows.observations.into_pyarray(py))?;
    columns.set_item("actions", rows.actions.into_pyarray(py))?;
    columns.set_item("action_masks", rows.action_masks.into_pyarray(py))?;
    columns.set_item("rewards", rows.rewards.into_pyarray(py))?;
    columns.set_item("terminations", rows.terminated.into_pyarray(py))?;
    columns.set_item("truncations", rows.truncated.into_pyarray(py))?;
    Ok(columns)
}

#[pyclass(frozen, module = "fragmime._native")]
pub struct Samples(Arc<embedded::Samples>);

#[pymethods]
impl Samples {
    #[new]
    fn new(
        py: Python,
        choice: &Choice,
        rewards: Option<Vec<(String, f32)>>,
        progress: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let choice = choice.0.clone();
        let samples =
            Job::default().run(py, progress, move |it| choice.samples(rewards.as_deref(), it))?;
        Ok(Self(samples.into()))
    }

    #[getter]
    fn files(&self) -> Vec<&str> {
        self.0.files()
    }

    /// The tracks of each of the demos at these places in `files`.
    fn read<'py>(
        &self,
        py: Python<'py>,
        demos: Vec<usize>,
        progress: Option<&Bound<PyAny>>,
    ) -> PyResult<Vec<Vec<Track<'py>>>> {
        let (samples, count) = (self.0.clone(), self.0.files().len());
        if demos.iter().any(|&demo| demo >= count) {
            return Err(PyIndexError::new_err("there is no such demo"));
        }
        let read = Job::default().run(py, progress, move |progress| {
            let done = AtomicUsize::new(0);
            let read = |&demo: &usize| {
                progress(
                    done.load(Ordering::Relaxed) as f32 / demos.len() as f32,
                    "following the players",
                );
                samples.read(demo, described).inspect(|_| _ = done.fetch_add(1, Ordering::Relaxed))
            };
            demos.par_iter().with_max_len(1).map(read).collect::<Result<Vec<_>, _>>()
        })?;
        let track = |(who, rows)| Ok((who, columns(py, rows)?));
        read.into_iter().map(|tracks| tracks.into_iter().map(track).collect()).collect()
    }
}

fn described(
    embedded::Track { file, level, recording, player, rows }: embedded::Track,
) -> (Who, Trajectory) {
    let (map, it) = (recording.map.clone(), recording.player(player));
    ((file.into(), level, map, player.index(), it.name.clone(), it.team.clone(), it.is_bot), rows)
}
