//! A copy of the person, trained as `train --player` would on the demos of their matches.

use crate::cli::{console, scoreboard};
use crate::output::{Output, numbered};
use crate::{Bot, Demo, Error, Map, Progress, Result, TrainOptions, training};
use fragmime_core::Recording;
use fragmime_web::quake::{Trained, Trainer};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Copies are saved in `folder`, each under a new name.
pub(super) fn trainer(map: Arc<Map>, folder: PathBuf, seed: u64) -> Trainer<Bot> {
    Arc::new(move |played, practises, progress| {
        // The person is numbered in a match where a bot has the same name.
        let mut names = played.iter().map(|recording| recording.players[0].name.clone());
        let name = names.next().ok_or("There is nothing to learn from yet. Play first.")?;
        let options = TrainOptions {
            player: Some(name.clone()),
            aliases: names.collect(),
            practice_hours: (!practises).then_some(0.0),
            seed,
            ..TrainOptions::default()
        };
        let (bot, summary) = train(played, &map, &options, progress)
            .map_err(|error| format!("No copy yet: {}. Play on, and try again.", error.reason()))?;
        let stem = format!("{}-copy", name.trim_start_matches('.'));
        Ok(match save(&bot, &folder, &stem) {
            Ok(path) => {
                console::note(format_args!("saved your copy as {}", path.display()));
                let summary = format!("{summary} Saved as {}.", path.display());
                Trained { bot: bot.stored_at(&path), summary }
            }
            Err(error) => {
                console::error(&error);
                let summary = format!("{summary} You can play it, but it is not saved: {error}.");
                Trained { bot: bot.stored_at(Path::new(&stem)), summary }
            }
        })
    })
}

fn train(
    played: &[Arc<Recording>],
    map: &Map,
    options: &TrainOptions,
    progress: Progress,
) -> Result<(Bot, String)> {
    let demo = |(index, recording): (usize, &Arc<Recording>)| {
        let bytes = fragmime_demo::write(recording).map_err(Error::explained)?;
        Demo::from_bytes(&bytes, Path::new(&format!("match {}", index + 1)))
    };
    let demos = played.iter().enumerate().map(demo).collect::<Result<Vec<_>>>()?;
    let (bot, training) = training::train_held(&demos, Some(map), options, progress)?;
    let length = scoreboard::clock(training.minutes() * 60.0);
    let advice =
        if training.warnings().is_empty() { "" } else { " With more, it would be more like you." };
    Ok((bot, format!("It learned from {length} of your play.{advice}")))
}

fn save(bot: &Bot, folder: &Path, stem: &str) -> Result<PathBuf> {
    let bytes = bot.to_bytes()?;
    for name in numbered(stem) {
        let path = folder.join(name + Bot::ENDINGS[0]);
        if path.symlink_metadata().is_err() && Output::write_new(&path, &bytes)? {
            return Ok(path);
        }
    }
    unreachable!("no folder holds so many files")
}
