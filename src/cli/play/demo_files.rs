//! Where the person's matches are saved.

use super::Args;
use crate::cli::{console, scoreboard};
use crate::output::Output;
use crate::{Error, Match, Result};
use fragmime_core::Game;
use fragmime_web::quake::Snapshot;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Gives each match a file of its own. Only one that `-o` names is ever overwritten.
pub(super) struct DemoFiles {
    /// Further files are this with a number before the ending.
    pattern: PathBuf,
    endings: &'static [&'static str],
    /// The last match that was saved, and where.
    current: Option<(u32, PathBuf)>,
    /// The place that `-o` names, until a match has been saved there.
    named: Option<Output>,
    /// The matches whose latest snapshot could not be saved.
    unsaved: BTreeSet<u32>,
}

impl DemoFiles {
    pub fn new(args: &Args, game: Game) -> Result<Self> {
        let endings = Match::endings(game);
        let pattern = args.output.clone().unwrap_or_else(|| format!("play{}", endings[0]).into());
        let mut files =
            Self { pattern, endings, current: None, named: None, unsaved: BTreeSet::new() };
        let first = args.output.clone().unwrap_or_else(|| files.unused_path());
        let read = Vec::from_iter(args.bots.iter().chain(&args.map).cloned());
        let output = Output::recording(endings, &first, &read, args.force)?;
        if output.is_stream() {
            let cause = "a demo is saved again and again, which a pipe or a device does not allow";
            return Err(Error::new(cause, "name a file").in_file(&first).wrong_call());
        }
        files.named = args.output.is_some().then_some(output);
        Ok(files)
    }

    pub fn has_lost_any(&self) -> bool {
        !self.unsaved.is_empty()
    }

    fn unused_path(&self) -> PathBuf {
        let name = self.pattern.file_name().unwrap_or_default().to_string_lossy();
        let split = name.to_ascii_lowercase().rfind(self.endings[0]).unwrap_or(name.len());
        let (stem, ending) = name.split_at(split);
        (1_u32..)
            .map(|number| self.pattern.with_file_name(format!("{stem}-{number}{ending}")))
            .find(|path| path.symlink_metadata().is_err())
            .expect("no folder holds so many files")
    }

    fn save(&mut self, snapshot: &Snapshot) -> Result<PathBuf> {
        let bytes = fragmime_demo::write(&snapshot.recording).map_err(Error::explained)?;
        let check = |path: PathBuf, is_own| {
            Output::recording(self.endings, &path, &[], is_own).map(|output| (output, path))
        };
        let (output, path) = match (&self.current, &self.named) {
            (Some((number, path)), _) if *number == snapshot.number => check(path.clone(), true)?,
            (_, Some(named)) => (named.clone(), self.pattern.clone()),
            _ => check(self.unused_path(), false)?,
        };
        output.write(&bytes)?;
        (self.current, self.named) = (Some((snapshot.number, path.clone())), None);
        Ok(path)
    }

    pub fn keep(&mut self, snapshot: &Snapshot) -> Result<String, String> {
        let written = self.save(snapshot).map(|path| path.display().to_string());
        let has_changed = match written {
            Ok(_) => self.unsaved.remove(&snapshot.number),
            Err(_) => self.unsaved.insert(snapshot.number),
        };
        let is_news = !snapshot.is_routine || has_changed;
        match &written {
            Ok(file) if is_news => {
                let length = scoreboard::clock(f64::from(snapshot.recording.duration_ms) / 1000.0);
                console::note(format_args!("saved {length} of play as {file}"));
            }
            Err(error) if is_news => console::error(error),
            _ => {}
        }
        written.map_err(|error| error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bot, Map, MatchOptions};
    use clap::Parser;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        args: Args,
    }

    #[test]
    fn a_persons_match_replaces_its_own_earlier_snapshots_and_no_other_match() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("me.mvd");
        let args = Line::parse_from(["play", "-o", path.to_str().unwrap()]).args;
        let mut files = DemoFiles::new(&args, Game::QuakeWorld).unwrap();
        let bot = Bot::scripted("zapper").unwrap();
        for (number, minutes, file) in
            [(0, 0.02, "me.mvd"), (0, 0.04, "me.mvd"), (1, 0.02, "me-1.mvd")]
        {
            let options = MatchOptions { minutes, ..MatchOptions::default() };
            let played = Match::play(&[&bot, &bot], &Map::first_arena(), &options).unwrap();
            let mut snapshot = Snapshot { number, recording: played.recording, is_routine: true };
            snapshot.recording.players[0].is_bot = false;
            files.keep(&snapshot).unwrap();
            let saved = std::fs::read(folder.path().join(file)).unwrap();
            assert!(saved == fragmime_demo::write(&snapshot.recording).unwrap());
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
        assert!(DemoFiles::new(&args, Game::QuakeWorld).is_err());
    }
}
