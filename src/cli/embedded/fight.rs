//! The same for the 2D mode.

use super::Progress;
use crate::bot::SCRIPTED_PREFIX;
use crate::cli::console;
use crate::environment::reward_weights;
use crate::fight::{EvalOptions, Evaluation, Fighter, Learner, Recordings};
use crate::{Error, Result};
use fragmime_env::Trajectory;
use fragmime_fight::{Mind, Model};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

pub use fragmime_env::fight::spaces;

/// A file or `scripted:NAME`.
pub fn fighter(argument: &Path) -> Result<Fighter> {
    let name = argument.to_str().and_then(|it| it.strip_prefix(SCRIPTED_PREFIX));
    name.map_or_else(|| Fighter::open(argument), Fighter::scripted)
}

pub fn to_bytes(fighter: &Fighter) -> Result<Vec<u8>> {
    Ok(fighter.model()?.to_bytes())
}

pub fn from_bytes(bytes: &[u8], name: &str) -> Result<Fighter> {
    Ok(Fighter::new(name, Mind::Learned(Model::from_bytes(bytes).map_err(Error::explained)?)))
}

pub fn learner(name: &str) -> Result<Learner> {
    super::named("learner", name, Learner::ALL, Learner::name)
}

pub fn recordings(paths: &[PathBuf]) -> Result<Recordings> {
    Recordings::open(paths).inspect(|it| it.warnings().iter().for_each(console::warn))
}

pub fn evaluate(
    fighter: &Fighter,
    against: &[PathBuf],
    options: &EvalOptions,
    progress: Progress,
) -> Result<Evaluation> {
    let begun = AtomicU32::new(0);
    let share = || begun.fetch_add(1, Ordering::Relaxed) as f32 / options.matches as f32;
    let tick = || progress(share(), "playing matches");
    Evaluation::watched(fighter, &recordings(against)?, options, &tick)
        .inspect(|it| it.warnings().iter().for_each(console::warn))
}

/// One player's part in one match.
pub struct Track {
    /// Among all that were read.
    pub number: usize,
    pub side: usize,
    pub name: String,
    pub is_bot: bool,
    pub rows: Trajectory,
}

/// Of the player whose name contains `player`, or else of each match's first.
pub fn tracks(
    paths: &[PathBuf],
    player: Option<&str>,
    delay_frames: u32,
    rewards: Option<&[(String, f32)]>,
) -> Result<Vec<Track>> {
    let (weights, dataset) = (reward_weights(spaces(), rewards)?, recordings(paths)?.0);
    let tracks = dataset.demonstrations(player)?.into_iter().map(|shown| Track {
        number: dataset.recordings.element_offset(shown.recording).unwrap_or(0),
        side: shown.side.index(),
        name: shown.name().into(),
        is_bot: shown.name().starts_with(SCRIPTED_PREFIX),
        rows: fragmime_env::fight::trajectory(shown, delay_frames, &weights),
    });
    Ok(tracks.collect())
}
