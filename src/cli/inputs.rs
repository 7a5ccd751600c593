//! Opening what the arguments name.

use super::console;
use crate::archive::Archive;
use crate::bot::{BASE, BUNDLED_PREFIX, SCRIPTED_PREFIX};
use crate::demo_files::DemoFile;
use crate::waypoint_files::WaypointFile;
use crate::{Bot, Demo, Error, Map, Result};
use fragmime_core::decode_text;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Training on this much play stays under 2 GB.
pub(super) const BUDGET_MINUTES: f32 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Bot,
    Map,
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
        let text = decode_text(&start);
        let is_demo = || path.is_file() && Demo::open(path).is_ok();
        if fragmime_bot::is_bot_file(&start) || scripted_name(path).is_some() || is_bundled(path) {
            Self::Bot
        } else if is_arena(path)
            || (is_map(&start, &text) || is_named("bsp") || is_named("map")) && !is_demo()
        {
            Self::Map
        } else if (text.trim_start().starts_with('{') && !text.contains('\0'))
            || WaypointFile::is_foreign(&start, path.metadata().map_or(0, |it| it.len()))
            || (["json", "bot", "nav"].into_iter().any(is_named) && !is_demo())
        {
            Self::Waypoints
        } else if is_named("mime") && !is_demo() {
            Self::Bot
        } else {
            Self::Demos
        }
    }
}

fn is_arena(argument: &Path) -> bool {
    !argument.exists() && Map::bundled().any(|name| argument.as_os_str().eq_ignore_ascii_case(name))
}

fn is_map(start: &[u8], text: &str) -> bool {
    fragmime_world::is_bsp(start) || text.contains("\"worldspawn\"") && !text.contains('\0')
}

fn scripted_name(argument: &Path) -> Option<&str> {
    argument.to_str()?.strip_prefix(SCRIPTED_PREFIX)
}

fn is_bundled(argument: &Path) -> bool {
    argument.to_str().is_some_and(|it| it.starts_with(BUNDLED_PREFIX))
}

pub(super) fn bot(argument: &Path) -> Result<Bot> {
    if is_bundled(argument) {
        let error =
            Error::new("no such bundled bot", format_args!("name {BASE}")).in_file(argument);
        return (argument == Path::new(BASE)).then(Bot::base).ok_or(error.wrong_call());
    }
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

/// The flags of every command that chooses among demos.
#[derive(Debug, Default, clap::Args)]
pub(super) struct Reading {
    /// The most minutes of play to take, summed over the players and chosen evenly [default: 500]
    #[arg(long, value_name = "MINUTES", value_parser = budget)]
    budget: Option<f32>,
    /// List every map, and every file that was used, skipped or damaged, however many there are
    #[arg(short, long)]
    pub verbose: bool,
}

fn budget(word: &str) -> Result<f32, &'static str> {
    word.parse().ok().filter(|&minutes| minutes > 0.0).ok_or("it must be a number above 0")
}

impl Reading {
    /// For a job that holds one demo at a time, and so needs no budget.
    pub fn everything(verbose: bool) -> Self {
        Self { budget: Some(f32::INFINITY), verbose }
    }

    /// At least one demo. A name that leads nowhere is an error.
    pub fn demos(&self, paths: &[PathBuf]) -> Result<Archive<'static>> {
        let files = DemoFile::expand_existing(paths)?;
        let bar = console::progress("reading demos", files.len() as u64);
        let (mut demos, damage) = Archive::survey(paths, files, || bar.inc(1))?;
        drop(bar);
        console::warn_of_all("", &damage, self.verbose);
        demos.budget_minutes = self.budget.unwrap_or(BUDGET_MINUTES);
        demos.is_verbose = self.verbose;
        Ok(demos)
    }

    /// For commands that end with no list of what they skipped.
    pub fn demos_with_warnings(&self, paths: &[PathBuf]) -> Result<Archive<'static>> {
        let demos = self.demos(paths)?;
        console::warn_of_all("skipped ", &demos.skipped, self.verbose);
        Ok(demos)
    }
}
