//! The keyword arguments that several functions share.

use crate::errors::briefly;
use fragmime::cli::embedded;
use fragmime::{TeamSize, TrainOptions};
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass(frozen, module = "fragmime._native")]
pub struct MatchOptions(pub fragmime::MatchOptions);

#[pymethods]
impl MatchOptions {
    #[new]
    fn new(
        py: Python,
        minutes: f64,
        game: Option<&str>,
        mode: Option<u8>,
        teams: bool,
        powerups: Option<bool>,
        seed: u64,
    ) -> PyResult<Self> {
        let mut it = fragmime::MatchOptions::default();
        (it.minutes, it.mode, it.teams, it.powerups, it.seed) =
            (minutes, mode, teams, powerups, seed);
        let Some(game) = game else { return Ok(Self(it)) };
        briefly(py, || embedded::with_game(it, game)).map(Self)
    }
}

#[pyclass(frozen, module = "fragmime._native")]
pub struct FightOptions(pub fragmime::fight::MatchOptions);

#[pymethods]
impl FightOptions {
    #[new]
    fn new(seconds: Option<f64>, delay: u32, start: [f32; 2], knockout: bool, seed: u64) -> Self {
        let mut it = fragmime::fight::MatchOptions::default();
        (it.seconds, it.delay_frames, it.start) = (seconds, delay, Some(start));
        (it.knockout, it.seed) = (knockout, seed);
        Self(it)
    }
}

#[pyclass(frozen, module = "fragmime._native")]
pub struct Choice(pub embedded::Choice);

#[pymethods]
impl Choice {
    /// A `team_size` of 0 is free-for-all.
    #[new]
    fn new(
        demos: Vec<PathBuf>,
        map: Option<PathBuf>,
        mut players: Vec<String>,
        modes: Vec<u8>,
        team_size: Option<u8>,
        budget: Option<f32>,
    ) -> Self {
        let mut options = TrainOptions::default();
        options.aliases = players.split_off(players.len().min(1));
        (options.player, options.modes) = (players.pop(), modes);
        options.team_size =
            team_size.map(|size| if size == 0 { TeamSize::FreeForAll } else { TeamSize::Of(size) });
        Self(embedded::Choice { demos, map, options, budget_minutes: budget })
    }
}
