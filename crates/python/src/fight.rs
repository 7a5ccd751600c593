//! 2D fighters, and what is done with them.
#![allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]

use crate::data::{Who, columns};
use crate::errors::briefly;
use crate::job::Job;
use crate::options::FightOptions;
use crate::policy::Factory;
use crate::results::Report;
use fragmime::cli::embedded::fight as embedded;
use fragmime::fight::{self, EvalOptions, Score, TrainOptions};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use std::path::PathBuf;

#[pyclass(frozen, module = "fragmime._native")]
pub struct Fighter {
    /// For a Python policy, one of its name that does nothing.
    fighter: fight::Fighter,
    factory: Option<Factory>,
}

impl From<fight::Fighter> for Fighter {
    fn from(fighter: fight::Fighter) -> Self {
        Self { fighter, factory: None }
    }
}

impl Fighter {
    pub fn for_job(&self, job: &Job) -> fight::Fighter {
        let Some(factory) = &self.factory else { return self.fighter.clone() };
        fight::Fighter::from_policy(self.fighter.name(), factory.for_job(job, embedded::spaces()))
    }
}

#[pymethods]
impl Fighter {
    #[staticmethod]
    fn open(py: Python, source: PathBuf) -> PyResult<Self> {
        briefly(py, || embedded::fighter(&source)).map(Self::from)
    }

    #[staticmethod]
    fn from_bytes(py: Python, data: &[u8], name: &str) -> PyResult<Self> {
        briefly(py, || embedded::from_bytes(data, name)).map(Self::from)
    }

    #[staticmethod]
    fn from_factory(factory: Py<PyAny>, name: &str) -> Self {
        let fighter = fight::Fighter::from_policy(name, |_| |_, _| {});
        Self { fighter, factory: Some(Factory(factory.into())) }
    }

    #[staticmethod]
    fn train(
        py: Python,
        matches: Vec<PathBuf>,
        learner: Option<String>,
        player: Option<String>,
        seed: u64,
    ) -> PyResult<Self> {
        Job::default().run(py, None, move |_| {
            let mut options = TrainOptions::default();
            options.learner = learner.as_deref().map(embedded::learner).transpose()?;
            (options.player, options.seed) = (player, seed);
            fight::Fighter::train(&embedded::recordings(&matches)?, &options).map(Self::from)
        })
    }

    #[getter]
    fn name(&self) -> &str {
        self.fighter.name()
    }

    fn explanation(&self, py: Python) -> PyResult<String> {
        briefly(py, || self.fighter.explanation())
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &briefly(py, || embedded::to_bytes(&self.fighter))?))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        briefly(py, || self.fighter.save(path))
    }
}

#[pyclass(frozen, module = "fragmime._native")]
pub struct Fight(fight::Match);

#[pymethods]
impl Fight {
    fn scores(&self) -> [(String, usize, usize, f32, usize); 2] {
        self.0.scores().map(|Score { name, wins, hits, damage, actions, .. }| {
            (name, wins, hits, damage, actions)
        })
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        briefly(py, || self.0.save(path))
    }
}

#[pyfunction]
pub fn fight_match(
    py: Python,
    first: &Fighter,
    second: &Fighter,
    options: &FightOptions,
) -> PyResult<Fight> {
    let (job, options) = (Job::default(), options.0.clone());
    let fighters = [first, second].map(|it| it.for_job(&job));
    job.run(py, None, move |_| fight::Match::play(fighters.each_ref(), &options).map(Fight))
}

#[pyfunction]
pub fn fight_evaluate(
    py: Python,
    fighter: &Fighter,
    against: Vec<PathBuf>,
    player: Option<String>,
    matches: u32,
    opponent: &Fighter,
    play: &FightOptions,
    progress: Option<&Bound<PyAny>>,
) -> PyResult<Report> {
    let (job, mut options) = (Job::default(), EvalOptions::default());
    (options.player, options.matches, options.play) = (player, matches, play.0.clone());
    options.opponent = Some(opponent.for_job(&job));
    let fighter = fighter.for_job(&job);
    job.run(py, progress, move |progress| {
        let it = embedded::evaluate(&fighter, &against, &options, progress)?;
        Ok((it.to_json(), it.to_string(), it.to_html()))
    })
}

#[pyfunction]
pub fn fight_tracks(
    py: Python<'_>,
    matches: Vec<PathBuf>,
    player: Option<String>,
    delay: u32,
    rewards: Option<Vec<(String, f32)>>,
) -> PyResult<Vec<(Who, Bound<'_, PyDict>)>> {
    let tracks = Job::default().run(py, None, move |_| {
        embedded::tracks(&matches, player.as_deref(), delay, rewards.as_deref())
    })?;
    let track = |embedded::Track { number, side, name, is_bot, rows }| {
        Ok((
            (String::new(), number, String::new(), side, name, String::new(), is_bot),
            columns(py, rows)?,
        ))
    };
    tracks.into_iter().map(track).collect()
}
