//! Opening what the arguments name.

use super::console;
use crate::bot::SCRIPTED_PREFIX;
use crate::demo_files::{self, DemoFile};
use crate::waypoint_files::WaypointFile;
use crate::{Bot, Demo, Error, Map, Result, map_search};
use rayon::prelude::*;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Bot,
    Waypoints,
    Demos,
}

impl Kind {
    /// By content, or by name for a file that is too damaged to tell.
    pub fn of(path: &Path) -> Self {
        let mut start = Vec::new();
        // Looking into a pipe would use it up. What cannot be read fails later, with its reason.
        if path.is_file() {
            _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
        }
        let is_named = |extension| {
            !path.is_dir() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
        };
        if fragmime_bot::is_bot_file(&start) || scripted_name(path).is_some() {
            Self::Bot
        } else if (start.starts_with(b"{") && !start.contains(&0))
            || WaypointFile::is_foreign(&start, path.metadata().map_or(0, |it| it.len()))
            || ["json", "bot", "nav"].into_iter().any(is_named)
        {
            Self::Waypoints
        } else if is_named("mime") {
            Self::Bot
        } else {
            Self::Demos
        }
    }
}

fn scripted_name(argument: &Path) -> Option<&str> {
    argument.to_str()?.strip_prefix(SCRIPTED_PREFIX)
}

pub(super) fn bot(argument: &Path) -> Result<Bot> {
    scripted_name(argument).map_or_else(|| Bot::open(argument), Bot::scripted)
}

/// A file that is named twice is read once.
pub(super) fn bots(arguments: &[PathBuf]) -> Result<Vec<Bot>> {
    let resolved = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut bots: Vec<Bot> = Vec::new();
    for argument in arguments {
        let known = bots.iter().find(|bot| resolved(bot.path()) == resolved(argument));
        bots.push(known.cloned().map_or_else(|| bot(argument), Ok)?);
    }
    Ok(bots)
}

/// `skills` is empty, or has one for all or one for each.
pub(super) fn skilled_bots(arguments: &[PathBuf], skills: &[f32]) -> Result<Vec<Bot>> {
    if skills.len() > 1 && skills.len() != arguments.len() {
        let cause = format!("there are {} skills for {} bots", skills.len(), arguments.len());
        return Err(Error::new(cause, "give one for all, or one for each").wrong_call());
    }
    let skills = skills.iter().copied().cycle().chain(std::iter::repeat(1.0));
    bots(arguments)?.into_iter().zip(skills).map(|(bot, skill)| bot.with_skill(skill)).collect()
}

/// At least one demo, and why each other file is none. A name that leads nowhere is an error.
pub(super) fn demos(paths: &[PathBuf]) -> Result<(Vec<Demo>, Vec<Error>)> {
    let files = DemoFile::expand(paths)?;
    let bar = console::progress("reading demos", files.len() as u64);
    let open = |file: &DemoFile| {
        let demo = Demo::open(&file.path);
        bar.inc(1);
        demo
    };
    let opened: Vec<_> = files.par_iter().map(open).collect();
    drop(bar);
    let (mut demos, mut skipped) = (Vec::new(), Vec::new());
    let is_hopeless = opened.iter().all(Result::is_err);
    for (file, demo) in files.iter().zip(opened) {
        match demo {
            Ok(demo) => demos.push(demo),
            Err(error) if file.named && !file.path.exists() => return Err(error),
            Err(error) if is_hopeless && (file.named || file.claims_to_be_a_demo()) => {
                return Err(error);
            }
            Err(error) => skipped.push(error),
        }
    }
    if is_hopeless {
        return Err(demo_files::none_found(paths));
    }
    demos.iter().for_each(console::warn_of_damage);
    Ok((demos, skipped))
}

/// For commands that end with no list of what they skipped.
pub(super) fn demos_with_warnings(paths: &[PathBuf]) -> Result<Vec<Demo>> {
    let (demos, skipped) = demos(paths)?;
    skipped.iter().for_each(|why| console::warn(format_args!("skipped {}", why.reason())));
    Ok(demos)
}

/// The map that was named, or else the demos' own.
pub(super) fn map_of(demos: &[Demo], named: Option<Map>) -> Result<Map> {
    match named {
        Some(map) => Ok(map),
        None => map_search::for_demos(demos, &[])?.ok_or_else(|| map_search::not_found(demos)),
    }
}

/// As [`map_of`], but a map that is not found is only warned of.
pub(super) fn map_to_learn_on(demos: &[Demo], named: Option<Map>) -> Result<Option<Map>> {
    let map = named.map_or_else(|| map_search::for_demos(demos, &[]), |map| Ok(Some(map)))?;
    if map.is_none() {
        let missing = map_search::not_found(demos);
        console::warn(format_args!("{}, so it is left out; name it with --map", missing.reason()));
    }
    Ok(map)
}
