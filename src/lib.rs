//! Learns game bots from recordings of people.
//!
//! [`Bot::train`] turns [`Demo`]s of a [`Map`] into a [`Bot`], which [`Bot::practise`] makes
//! stronger. A bot plays a [`Match`], has [`Waypoints`], and gets an [`Evaluation`] of how human it is.
//!
//! ```no_run
//! use fragmime::{Bot, Demo, EvalOptions, Evaluation, Map, Match, MatchOptions, TrainOptions};
//!
//! let map = Map::open("dm6.bsp")?;
//! let demos = [Demo::open("duel-1.mvd")?, Demo::open("duel-2.mvd")?];
//! let (bot, training) = Bot::train(&demos, &map, &TrainOptions::default())?;
//! println!("{training}");
//! bot.save("dm6.mime")?;
//!
//! let mut options = MatchOptions::default();
//! options.minutes = 5.0;
//! let played = Match::play(&[&bot, &Bot::scripted("baseline")?], &map, &options)?;
//! for score in played.scores() {
//!     println!("{}: {} frags", score.name, score.frags);
//! }
//! played.save("match.mvd")?;
//!
//! let unseen = [Demo::open("duel-3.mvd")?];
//! let evaluation = Evaluation::of_bot(&bot, &unseen, &map, &EvalOptions::default())?;
//! println!("score {:.2}", evaluation.score());
//! # Ok::<(), fragmime::Error>(())
//! ```
//!
//! [`Demo::players`] gives what a demo holds, frame by frame, and a [`CustomLayer`] puts your own
//! behaviour beside what a bot has learned. An [`Environment`] plays a match step by step, and
//! [`Bot::from_policy`] makes a player of your own policy. [`fight`] is the 2D mode.
//!
//! The library prints nothing, and writes files whole or not at all. Training and evaluation use
//! all cores, or as many as `RAYON_NUM_THREADS` says; their results do not depend on the number.
//!
//! The default feature `cli` is the program. With `default-features = false` the library is the
//! same, and builds without clap, axum, tokio and parquet.
#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the command line uses the rest")
)]

mod archive;
mod bot;
// In the library only so that it can use what the library keeps private.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod comparison;
mod config;
mod custom;
mod demo;
mod demo_files;
mod environment;
mod error;
mod evaluation;
pub mod fight;
mod input;
mod map;
mod map_search;
mod matches;
#[cfg(feature = "cli")]
mod online;
mod output;
mod parallel;
mod policy;
mod practice;
mod recorded;
mod summary;
mod survey;
mod temporary;
mod training;
mod waypoint_files;
mod waypoints;

pub use bot::Bot;
pub use comparison::{Comparison, Difference};
pub use config::{Config, Layer};
pub use custom::{Bids, CustomLayer, Situation};
pub use demo::Demo;
pub use environment::Environment;
pub use error::{Error, Result};
pub use evaluation::{EvalOptions, Evaluation};
pub use fragmime_env::{Counter, Feature, Head, Picture, Spaces};
pub use fragmime_eval::estimate::Estimate;
pub use map::Map;
pub use matches::{Match, MatchOptions, Score, Series, Standing};
pub use practice::PracticeOptions;
pub use recorded::{Frame, RecordedPlayer};
pub use survey::Survey;
pub use training::{Base, TeamSize, TrainOptions, Training};
pub use waypoint_files::WaypointFormat;
pub use waypoints::Waypoints;

/// Is told the share of a job that is done, and what it is doing now.
type Progress<'a> = &'a (dyn Fn(f32, &'static str) + Sync);
