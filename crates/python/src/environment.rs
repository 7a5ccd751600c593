//! Any number of matches that are stepped together. Each agent has a row.

use crate::bots::{Bot, for_job};
use crate::errors::{briefly, caught, exception, lock};
use crate::fight::Fighter;
use crate::job::{Job, pool};
use crate::options::{FightOptions, MatchOptions};
use crate::policy::checked;
use fragmime::cli::embedded;
use fragmime::{Environment, Map, Spaces};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use rayon::ThreadPool;
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::Mutex;

type Array<'py, T> = Bound<'py, PyArray1<T>>;
type Rewards = Option<Vec<(String, f32)>>;

/// The features, the limit, the heads, the counters and the length of a step.
type Described = (
    Vec<(&'static str, usize, &'static str)>,
    f32,
    Vec<(&'static str, &'static str, &'static [String], u8)>,
    Vec<(&'static str, &'static str, f32)>,
    f64,
);

#[pyfunction]
pub fn spaces(of_fight: bool) -> Described {
    let all = if of_fight { embedded::fight::spaces() } else { embedded::deathmatch_spaces() };
    (
        all.features.iter().map(|it| (it.name.as_str(), it.len, it.description)).collect(),
        all.limit,
        all.heads.iter().map(|it| (it.name, it.description, &it.classes[..], it.idle)).collect(),
        all.counters.iter().map(|it| (it.name, it.description, it.weight)).collect(),
        all.step_s,
    )
}

/// Flat, with each agent's row after another's.
#[derive(IntoPyObject)]
struct Step<'py>(
    /// Observations.
    Array<'py, f32>,
    /// Rewards.
    Array<'py, f32>,
    /// Terminations.
    Array<'py, bool>,
    /// Truncations.
    Array<'py, bool>,
    /// The actions taken.
    Array<'py, i64>,
    /// The time in seconds, and the counters.
    Array<'py, f64>,
);

#[derive(Default)]
struct Rows {
    observations: Vec<f32>,
    rewards: Vec<f32>,
    terminations: Vec<bool>,
    truncations: Vec<bool>,
    taken: Vec<i64>,
    counts: Vec<f64>,
}

struct Slot {
    environment: Environment,
    seed: u64,
    /// As of the last reset or step.
    taken: Vec<u8>,
}

#[pyclass(frozen, module = "fragmime._native")]
pub struct Batch {
    slots: Mutex<Vec<Slot>>,
    spaces: &'static Spaces,
    /// In each match.
    agents: usize,
    count: usize,
    /// `None` if it would gain nothing.
    pool: Option<ThreadPool>,
    job: Job,
}

#[pymethods]
impl Batch {
    #[staticmethod]
    fn deathmatch(
        py: Python,
        count: usize,
        map: PathBuf,
        players: usize,
        opponents: Vec<Py<Bot>>,
        options: &MatchOptions,
        rewards: Rewards,
    ) -> PyResult<Self> {
        let (job, options) = (Job::default(), options.0.clone());
        let opponents = for_job(&opponents, &job);
        Self::new(py, (count, job), rewards, move || {
            Environment::deathmatch(Map::open(map)?, players, &opponents, &options)
        })
    }

    #[staticmethod]
    fn fight(
        py: Python,
        count: usize,
        opponent: Option<&Fighter>,
        options: &FightOptions,
        rewards: Rewards,
    ) -> PyResult<Self> {
        let (job, options) = (Job::default(), options.0.clone());
        let opponent = opponent.map(|it| it.for_job(&job));
        Self::new(py, (count, job), rewards, move || {
            Environment::fight(opponent.as_ref(), &options)
        })
    }

    /// Takes a seed for each match.
    fn reset<'py>(&self, py: Python<'py>, seeds: Vec<u64>) -> PyResult<Step<'py>> {
        self.advance(py, |number, slot| {
            slot.reset(seeds[number]);
            Ok(())
        })
    }

    /// A match that is over begins anew instead, with a seed that follows from its last.
    fn step<'py>(&self, py: Python<'py>, actions: PyReadonlyArray1<i64>) -> PyResult<Step<'py>> {
        let actions = checked(self.spaces, self.count * self.agents, &actions)?;
        let width = self.agents * self.spaces.heads.len();
        self.advance(py, |number, slot| {
            if slot.environment.is_over() {
                // Knuth's generator, so that neighbouring matches do not run into each other's seeds.
                slot.reset(slot.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
                return Ok(());
            }
            slot.environment.step(&actions[number * width..][..width]).map(drop)
        })
    }

    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        let masks =
            || lock(&self.slots).iter().flat_map(|it| it.environment.action_masks()).collect();
        Ok(briefly(py, || Ok::<Vec<_>, _>(masks()))?.into_pyarray(py))
    }

    /// The height, the width and the pixels.
    fn picture<'py>(
        &self,
        py: Python<'py>,
        number: usize,
    ) -> PyResult<(usize, usize, Array<'py, u8>)> {
        let picture = self.with(py, number, |it| Ok(it.picture()))?;
        Ok((picture.height, picture.width, picture.pixels.into_pyarray(py)))
    }

    fn save(&self, py: Python, number: usize, path: PathBuf) -> PyResult<()> {
        self.with(py, number, |it| it.save(path))
    }
}

impl Batch {
    fn new(
        py: Python,
        (count, job): (usize, Job),
        rewards: Rewards,
        make: impl FnOnce() -> fragmime::Result<Environment> + Send + 'static,
    ) -> PyResult<Self> {
        let slots: Vec<Slot> = job.run(py, None, move |_| {
            let first = match rewards {
                Some(weights) => make()?.with_rewards(&weights)?,
                None => make()?,
            };
            let slot = |seed| Slot { environment: first.fork(seed), seed, taken: Vec::new() };
            Ok((0..count.max(1) as u64).map(slot).collect())
        })?;
        let pool = (count > 1 && !job.calls_python()).then(|| pool(0)).transpose()?;
        Ok(Self {
            spaces: slots[0].environment.spaces(),
            agents: slots[0].environment.agents(),
            count: slots.len(),
            slots: slots.into(),
            pool: pool.filter(|it| it.current_num_threads() > 1),
            job,
        })
    }

    /// Does `work` to every match, without the GIL.
    fn advance<'py>(
        &self,
        py: Python<'py>,
        work: impl Fn(usize, &mut Slot) -> fragmime::Result<()> + Sync,
    ) -> PyResult<Step<'py>> {
        let work = |(number, slot): (usize, &mut Slot)| {
            work(number, slot).map(|()| slot.taken = slot.environment.actions_taken())
        };
        let all = || {
            let slots = &mut *lock(&self.slots);
            let done = match &self.pool {
                Some(pool) => pool.install(|| slots.par_iter_mut().enumerate().try_for_each(work)),
                None => slots.iter_mut().enumerate().try_for_each(work),
            };
            done.map(|()| Rows::of(slots)).map_err(exception)
        };
        let rows = py.detach(|| caught(all));
        let Rows { observations, rewards, terminations, truncations, taken, counts } =
            self.job.check().and(rows)?;
        Ok(Step(
            observations.into_pyarray(py),
            rewards.into_pyarray(py),
            terminations.into_pyarray(py),
            truncations.into_pyarray(py),
            taken.into_pyarray(py),
            counts.into_pyarray(py),
        ))
    }

    fn with<T: Send>(
        &self,
        py: Python,
        number: usize,
        work: impl FnOnce(&Environment) -> fragmime::Result<T> + Send,
    ) -> PyResult<T> {
        if number >= self.count {
            return Err(PyIndexError::new_err(format!("there are only {} matches", self.count)));
        }
        briefly(py, || work(&lock(&self.slots)[number].environment))
    }
}

impl Slot {
    fn reset(&mut self, seed: u64) {
        self.seed = seed;
        self.environment.reset(seed);
    }
}

impl Rows {
    fn of(slots: &[Slot]) -> Self {
        let mut rows = Self::default();
        rows.observations.reserve(slots.len() * slots[0].environment.observations().len());
        for Slot { environment, taken, .. } in slots {
            rows.observations.extend_from_slice(environment.observations());
            rows.rewards.extend_from_slice(environment.rewards());
            rows.taken.extend(taken.iter().map(|&class| i64::from(class)));
            let (is_terminated, time_s) = (environment.is_terminated(), environment.time_s());
            for agent in 0..environment.agents() {
                rows.terminations.push(is_terminated);
                rows.truncations.push(environment.is_over() && !is_terminated);
                rows.counts.push(time_s);
                rows.counts.extend(environment.counts(agent).iter().map(|&it| f64::from(it)));
            }
        }
        rows
    }
}
