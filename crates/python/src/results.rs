//! What the jobs give back, and how it is saved.

use crate::bots::Bot;
use crate::errors::briefly;
use crate::job::Job;
use fragmime::Map;
use fragmime::cli::embedded;
use pyo3::prelude::*;
use std::path::PathBuf;

/// An evaluation as JSON, as text and as a page.
pub type Report = (String, String, String);

#[pyfunction]
pub fn write_report(py: Python, path: PathBuf, html: &str) -> PyResult<()> {
    briefly(py, || embedded::write_report(&path, html))
}

#[pyclass(frozen, module = "fragmime._native")]
pub struct Match(pub fragmime::Match);

#[pymethods]
impl Match {
    fn to_json(&self, py: Python) -> PyResult<String> {
        briefly(py, || Ok(self.0.to_json()))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        briefly(py, || self.0.save(path))
    }
}

#[pyclass(frozen, module = "fragmime._native")]
pub struct Waypoints(pub fragmime::Waypoints, pub Option<Map>);

#[pymethods]
impl Waypoints {
    #[staticmethod]
    fn of_bot(py: Python, bot: &Bot, map: Option<PathBuf>) -> PyResult<Self> {
        let bot = bot.bot.clone();
        Job::default().run(py, None, move |_| {
            let map = map.map(Map::open).transpose()?;
            Ok(Self(fragmime::Waypoints::of_bot(&bot, map.as_ref())?, map))
        })
    }

    #[staticmethod]
    fn of_map(py: Python, map: PathBuf) -> PyResult<Self> {
        Job::default().run(py, None, move |_| {
            let map = Map::open(map)?;
            Ok(Self(fragmime::Waypoints::of_map(&map)?, Some(map)))
        })
    }

    fn to_json(&self, py: Python) -> PyResult<String> {
        briefly(py, || Ok(self.0.to_json()))
    }

    fn save(
        &self,
        py: Python,
        path: PathBuf,
        format: Option<&str>,
        markers: Option<usize>,
    ) -> PyResult<()> {
        briefly(py, || embedded::save_waypoints(&self.0, self.1.as_ref(), &path, format, markers))
    }
}
