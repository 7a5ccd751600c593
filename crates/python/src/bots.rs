//! 3D bots, and what is done with them.
#![allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]

use crate::errors::{briefly, exception, message};
use crate::job::Job;
use crate::options::MatchOptions;
use crate::policy::Factory;
use crate::results::{Match, Report};
use fragmime::cli::embedded::{self, Guest};
use fragmime::{Config, EvalOptions, Map, PracticeOptions};
use pyo3::exceptions::PyConnectionError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::path::PathBuf;

#[pyclass(frozen, module = "fragmime._native")]
pub struct Bot {
    /// For a Python policy, one of its name that does nothing.
    pub bot: fragmime::Bot,
    factory: Option<Factory>,
}

impl From<fragmime::Bot> for Bot {
    fn from(bot: fragmime::Bot) -> Self {
        Self { bot, factory: None }
    }
}

impl Bot {
    pub fn for_job(&self, job: &Job) -> fragmime::Bot {
        let Some(factory) = &self.factory else { return self.bot.clone() };
        let make = factory.for_job(job, embedded::deathmatch_spaces());
        fragmime::Bot::from_policy(self.bot.name(), make)
    }
}

pub fn for_job(bots: &[Py<Bot>], job: &Job) -> Vec<fragmime::Bot> {
    bots.iter().map(|bot| bot.get().for_job(job)).collect()
}

#[pymethods]
impl Bot {
    #[staticmethod]
    fn open(py: Python, source: PathBuf) -> PyResult<Self> {
        briefly(py, || embedded::bot(&source)).map(Self::from)
    }

    #[staticmethod]
    fn from_bytes(py: Python, data: &[u8]) -> PyResult<Self> {
        briefly(py, || embedded::bot_from_bytes(data)).map(Self::from)
    }

    #[staticmethod]
    fn from_factory(factory: Py<PyAny>, name: &str) -> Self {
        let bot = fragmime::Bot::from_policy(name, |_| |_, _| {});
        Self { bot, factory: Some(Factory(factory.into())) }
    }

    fn changed(&self, name: &str, skill: f32) -> PyResult<Self> {
        let bot = embedded::renamed(self.bot.clone(), name).with_skill(skill).map_err(exception)?;
        Ok(Self { bot, factory: self.factory.clone() })
    }

    #[getter]
    fn name(&self) -> &str {
        self.bot.name()
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &briefly(py, || embedded::bot_to_bytes(&self.bot))?))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        briefly(py, || self.bot.save(path))
    }
}

#[pyfunction]
pub fn names_a_bot(py: Python, path: PathBuf) -> PyResult<bool> {
    briefly(py, || Ok(embedded::names_a_bot(&path)))
}

#[pyfunction]
pub fn names_a_map(py: Python, path: PathBuf) -> PyResult<bool> {
    briefly(py, || Ok(embedded::names_a_map(&path)))
}

#[pyfunction]
pub fn play(
    py: Python,
    bots: Vec<Py<Bot>>,
    map: PathBuf,
    options: &MatchOptions,
    progress: Option<&Bound<PyAny>>,
) -> PyResult<Match> {
    let (job, options) = (Job::default(), options.0.clone());
    let bots = for_job(&bots, &job);
    job.run(py, progress, move |it| {
        embedded::play(&bots, &Map::open(map)?, &options, it).map(Match)
    })
}

/// Gives JSON.
#[pyfunction]
pub fn series(
    py: Python,
    bots: Vec<Py<Bot>>,
    map: PathBuf,
    options: &MatchOptions,
    matches: usize,
    progress: Option<&Bound<PyAny>>,
) -> PyResult<String> {
    let (job, options) = (Job::default(), options.0.clone());
    let bots = for_job(&bots, &job);
    job.run(py, progress, move |progress| {
        Ok(embedded::series((&bots, &Map::open(map)?), &options, matches, progress)?.to_json())
    })
}

#[pyfunction]
pub fn practice(
    py: Python,
    bot: &Bot,
    maps: Vec<PathBuf>,
    hours: Option<f64>,
    config: Option<PathBuf>,
    seed: u64,
    progress: Option<&Bound<PyAny>>,
) -> PyResult<Bot> {
    let (bot, mut options) = (bot.bot.clone(), PracticeOptions::default());
    Job::default().run(py, progress, move |progress| {
        (options.hours, options.seed) = (hours.unwrap_or(options.hours), seed);
        options.config = config.map(Config::open).transpose()?;
        embedded::practise(&bot, &maps, &options, progress).map(Bot::from)
    })
}

/// A bot, or the paths of demos.
#[derive(FromPyObject)]
pub enum Subject {
    Bot(Py<Bot>),
    Demos(Vec<PathBuf>),
}

#[pyfunction]
pub fn evaluate(
    py: Python,
    candidate: Subject,
    against: Vec<PathBuf>,
    floor: Vec<PathBuf>,
    map: Option<PathBuf>,
    player: Option<String>,
    against_player: Option<String>,
    matches: usize,
    players: usize,
    opponent: Option<&Bot>,
    play: &MatchOptions,
    progress: Option<&Bound<PyAny>>,
) -> PyResult<Report> {
    let (job, mut options) = (Job::default(), EvalOptions::default());
    (options.player, options.against_player) = (player, against_player);
    (options.matches, options.players, options.play) = (matches, players, play.0.clone());
    options.opponent = opponent.map(|it| it.for_job(&job));
    let candidate = match candidate {
        Subject::Bot(bot) => Ok(bot.get().for_job(&job)),
        Subject::Demos(paths) => Err(paths),
    };
    job.run(py, progress, move |progress| {
        let (people, map) = ((&against[..], &floor[..]), map.as_ref());
        let (it, map) = match &candidate {
            Ok(bot) => embedded::evaluate_bot(bot, people, map, &options, progress)?,
            Err(demos) => embedded::evaluate_demos(demos, people, map, &options, progress)?,
        };
        Ok((it.to_json(), it.to_string(), it.to_html(map.as_ref())))
    })
}

#[pyfunction]
pub fn view(
    py: Python,
    shown: Vec<Subject>,
    opponents: Vec<Py<Bot>>,
    map: Option<PathBuf>,
    options: &MatchOptions,
    port: Option<u16>,
    opens: bool,
) -> PyResult<()> {
    let (job, options) = (Job::default(), options.0.clone());
    let panes = shown.into_iter().flat_map(|subject| match subject {
        Subject::Bot(bot) => vec![Ok(bot.get().for_job(&job))],
        Subject::Demos(paths) => paths.into_iter().map(Err).collect(),
    });
    let (panes, opponents) = (panes.collect(), for_job(&opponents, &job));
    job.serve(py, move |stop| {
        embedded::view((panes, &opponents), map.as_ref(), &options, (port, opens), stop)
            .map_err(exception)
    })
}

#[pyfunction]
pub fn connect(
    py: Python,
    address: String,
    bot: &Bot,
    map: PathBuf,
    name: Option<String>,
    team: String,
    password: Option<String>,
    commands: Vec<String>,
    matches: Option<usize>,
    seed: u64,
) -> PyResult<Vec<embedded::MatchResult>> {
    let (job, guest) = (Job::default(), Guest { name, team, password, commands, matches, seed });
    let bot = bot.for_job(&job);
    job.serve(py, move |stop| {
        embedded::connect(&address, (bot, &map), &guest, stop).map_err(|error| {
            match error.path().is_none() && !embedded::is_wrong_call(&error) {
                true => PyConnectionError::new_err(message(&error)),
                false => exception(error),
            }
        })
    })
}
