//! `fragmime._native`, which the Python package in python/fragmime wraps.
#![cfg(feature = "extension")]

mod bots;
mod data;
mod environment;
mod errors;
mod fight;
mod job;
mod options;
mod policy;
mod results;
mod tables;

use pyo3::prelude::*;
use std::ffi::OsString;

/// Runs the command line, and gives its exit code.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| fragmime::cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::bots::{
        Bot, connect, evaluate, names_a_bot, names_a_map, play, practice, series, view,
    };
    #[pymodule_export]
    use crate::data::{Samples, demo_waypoints, train};
    #[pymodule_export]
    use crate::environment::{Batch, spaces};
    #[pymodule_export]
    use crate::fight::{Fight, Fighter, fight_evaluate, fight_match, fight_tracks};
    #[pymodule_export]
    use crate::main;
    #[pymodule_export]
    use crate::options::{Choice, FightOptions, MatchOptions};
    #[pymodule_export]
    use crate::results::{Match, Waypoints, write_report};
    #[pymodule_export]
    use crate::tables::Table;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
