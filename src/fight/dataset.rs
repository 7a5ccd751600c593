//! The matches and tables that the arguments name.

use crate::demo_files::DemoFile;
use crate::{Error, Result, input};
use fragmime_fight::fightingice::Replay;
use fragmime_fight::utility::{Entry, Formulas, Search, Table};
use fragmime_fight::{
    Content, ContentError, Demonstration, Learner, Model, Recording, Side, bundled, scripted,
};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const BUNDLED_PREFIX: &str = "bundled:";

/// Is told of each file or row that is left out or in doubt.
pub type Warn<'a> = &'a dyn Fn(&str);

#[derive(Debug, Default)]
pub struct Dataset {
    pub recordings: Vec<Recording>,
    /// The rows of CSV tables.
    pub entries: Vec<Entry>,
    /// Each after its players' names. They are among the recordings too.
    replays: Vec<([String; 2], Replay)>,
    /// The arguments.
    named: Vec<PathBuf>,
    /// The files that were read.
    pub files: Vec<PathBuf>,
}

pub fn read(path: &Path) -> Result<Content> {
    let bytes = input::read(path, "a file of the fighting mode", Content::LARGEST_BYTES)?;
    Content::read(&bytes, &person(path)).map_err(|cause| match cause {
        ContentError::Unknown if fragmime_bot::is_bot_file(&bytes) => {
            Error::new("this is a bot for the 3D arena", "use it without `fight`").in_file(path)
        }
        cause => Error::explained(cause).in_file(path),
    })
}

/// A file's name without its endings.
pub fn stem(path: &Path) -> String {
    let name = path.file_name().map_or(path, Path::new);
    let name = if name.extension().is_some_and(|it| it == "gz") {
        name.with_extension("")
    } else {
        name.into()
    };
    name.file_stem().unwrap_or(name.as_os_str()).to_string_lossy().into()
}

/// Whom a file is of: `ann-3.txt` and `ann-4.txt` are both of `ann`.
fn person(path: &Path) -> String {
    const SEPARATORS: [char; 3] = ['-', '_', ' '];
    let stem = stem(path);
    let bare = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let name = bare.trim_end_matches(SEPARATORS);
    if bare.contains(SEPARATORS) && !name.is_empty() { name.into() } else { stem }
}

pub fn bundled_name(argument: &Path) -> Option<&str> {
    argument.to_str()?.strip_prefix(BUNDLED_PREFIX)
}

impl Dataset {
    /// A named file must be readable. One that was only found in a folder is skipped with a warning.
    pub fn open(arguments: &[PathBuf], warn: Warn) -> Result<Self> {
        let mut dataset = Self { named: arguments.into(), ..Self::default() };
        for teacher in arguments.iter().filter_map(|argument| bundled_name(argument)) {
            dataset.recordings.extend(bundled::recordings(teacher).ok_or_else(|| {
                let advice = format!("there are some of {}", scripted::TEACHERS.join(", "));
                Error::new(format!("no matches of \"{teacher}\" are bundled"), advice).wrong_call()
            })?);
        }
        let paths = arguments.iter().filter(|argument| bundled_name(argument).is_none());
        for file in DemoFile::expand(&Vec::from_iter(paths.cloned()))? {
            let add = |content| match content {
                // `fight play` keeps fighters beside the rounds that they learned from.
                Content::Fighter(_) if !file.named => Ok(()),
                content => dataset.add(content, &file.path, warn),
            };
            match file.check().and_then(|()| read(&file.path)).and_then(add) {
                Err(error) if !file.named => warn(&format!("skipped {}", error.reason())),
                outcome => outcome?,
            }
        }
        if dataset.recordings.is_empty() && dataset.entries.is_empty() {
            let advice = "name recordings, FG logs, FightingICE replays or CSV tables";
            return Err(dataset.blame(Error::new("no matches or tables found", advice)));
        }
        Ok(dataset)
    }

    pub fn of(content: Content, path: &Path, warn: Warn) -> Result<Self> {
        let mut dataset = Self { named: vec![path.into()], ..Self::default() };
        dataset.add(content, path, warn).map(|()| dataset)
    }

    fn add(&mut self, content: Content, path: &Path, warn: Warn) -> Result<()> {
        match content {
            Content::Match(recording) => self.recordings.push(recording),
            Content::Replay(replay) => {
                let rounds = replay.recordings(&person(path));
                self.replays.push((rounds[0].names.clone(), replay));
                self.recordings.extend(rounds);
            }
            Content::Table(sheet) => {
                sheet.warnings.iter().for_each(|it| warn(&format!("{}: {it}", path.display())));
                self.entries.extend(sheet.entries);
            }
            Content::Fighter(_) => {
                let advice = "record its matches with `fragmime fight match -o`";
                return Err(
                    Error::new("this is a fighter, not a match or a table", advice).in_file(path)
                );
            }
        }
        self.files.push(path.into());
        Ok(())
    }

    /// Names the file in an error, if there is only one.
    pub fn blame(&self, error: Error) -> Error {
        if let [only] = &self.named[..] { error.in_file(only) } else { error }
    }

    /// The parts of the player whose name contains `player`, or else of each match's first player.
    pub fn demonstrations(&self, player: Option<&str>) -> Result<Vec<Demonstration<'_>>> {
        if !self.entries.is_empty() {
            let cause = "a CSV table holds states in no order, not matches";
            let advice = "use tables by themselves, to train or cross-validate the utility learner";
            return Err(self.blame(Error::new(cause, advice)));
        }
        let name = player.map(|part| self.full_name(part)).transpose()?;
        let all = self.recordings.iter().flat_map(|it| Side::BOTH.map(|side| it.of(side)));
        Ok(all.filter(|it| is_chosen(name, it.name(), it.side)).collect())
    }

    /// The rows of the CSV tables, and those sampled from FightingICE replays.
    pub fn table(&self, player: Option<&str>, warn: Warn) -> Result<Table> {
        if self.recordings.iter().any(|it| it.source != fragmime_fight::Source::FightingIce) {
            let advice = "name only CSV tables and FightingICE replays";
            return Err(self.blame(Error::new("these matches make no table", advice)));
        }
        let name = player.map(|part| self.full_name(part)).transpose()?;
        let mut entries = self.entries.clone();
        for (names, replay) in &self.replays {
            let sides =
                Side::BOTH.into_iter().filter(|&it| is_chosen(name, &names[it.index()], it));
            entries.extend(sides.flat_map(|side| replay.entries(side)));
        }
        let table = Table::new(&entries).map_err(|cause| self.blame(Error::explained(cause)))?;
        table.doubts().into_iter().for_each(|it| warn(&it));
        Ok(table)
    }

    /// By default with the combined learner, and from a table with the utility learner.
    pub fn train(
        &self,
        player: Option<&str>,
        (learner, search, seed): (Option<Learner>, Search, u64),
        warn: Warn,
    ) -> Result<Model> {
        if self.recordings.is_empty() && learner.is_none_or(|it| it == Learner::Utility) {
            let formulas = Formulas::from_table(&self.table(player, warn)?, search, seed);
            return formulas.map(Model::from).map_err(|cause| self.blame(Error::explained(cause)));
        }
        let (shown, learner) = (self.demonstrations(player)?, learner.unwrap_or(Learner::Combined));
        Model::train_with(learner, &shown, search, seed)
            .map_err(|cause| self.blame(Error::explained(cause)))
    }

    fn full_name(&self, part: &str) -> Result<&str> {
        let names = self.recordings.iter().flat_map(|it| &it.names).map(String::as_str);
        let (names, wanted) = (BTreeSet::from_iter(names), part.to_lowercase());
        let fitting =
            Vec::from_iter(names.iter().filter(|name| name.to_lowercase().contains(&wanted)));
        match (&fitting[..], fitting.iter().find(|name| name.to_lowercase() == wanted)) {
            (_, Some(name)) | ([name], _) => Ok(name),
            _ if names.is_empty() => Err(self
                .blame(Error::new("a table names no players", "leave out --player"))
                .wrong_call()),
            _ => {
                let fits = if fitting.is_empty() { "nobody" } else { "several players" };
                let advice = format!("the names are {}", Vec::from_iter(names).join(", "));
                Err(self.blame(Error::new(format!("\"{part}\" fits {fits}"), advice)))
            }
        }
    }
}

fn is_chosen(chosen: Option<&str>, name: &str, side: Side) -> bool {
    chosen.map_or(side == Side::First, |chosen| chosen == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_after_a_name_is_that_of_the_match() {
        let names = ["a/p1-0.txt", "p1-AI3.txt.gz", "p1.txt", "-7.txt", "ann b_12"];
        assert_eq!(names.map(|name| person(Path::new(name))), ["p1", "p1-AI", "p1", "-7", "ann b"]);
    }
}
