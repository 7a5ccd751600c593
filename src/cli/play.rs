use super::browser::Browser;
use super::play_match::{Playing, game_parser};
use super::signals::stop_flag;
use super::{Outcome, Stop, console, inputs, scoreboard};
use crate::matches::{Lineup, refusal};
use crate::output::Output;
use crate::{Bot, Error, Map, Match, MatchOptions, Result, map_search};
use fragmime_core::Game;
use fragmime_web::quake::{Play, Take};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Up to 15 .mime files, bundled:base or scripted:NAME; one for each opponent [default: bundled:base]
    #[arg(value_name = "BOT")]
    bots: Vec<PathBuf>,
    /// A .bsp or .map file, or a bundled arena [default: the bots' own if it is near them, or else kiln]
    #[arg(long)]
    map: Option<PathBuf>,
    /// The game whose rules apply [default: that of the bots' demos, or else the map's]
    #[arg(long, value_parser = game_parser())]
    game: Option<Game>,
    /// Your name in the demo
    #[arg(long, default_value = "player")]
    name: String,
    #[command(flatten)]
    playing: Playing,
    /// Below 1 easier, above 1 harder than the teachers; one for all, or one for each bot
    #[arg(long, value_name = "X", value_delimiter = ',', allow_negative_numbers = true)]
    skill: Vec<f32>,
    /// The demo to write: .mvd for QuakeWorld, .dm2 for Quake II [default: a new file, such as play-1.mvd]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let the output replace a recording of people
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    browser: Browser,
}

pub(super) fn run(args: &Args) -> Outcome {
    let default = [PathBuf::from(crate::bot::BASE)];
    let named = if args.bots.is_empty() { &default[..] } else { &args.bots };
    let bots = inputs::skilled_bots(named, &args.skill)?;
    let map = args.map.as_ref().map_or_else(|| own_map(&bots), Map::open)?;
    let options = MatchOptions { game: args.game, ..args.playing.options() };
    let lineup = Lineup::against(Some(&args.name), &Vec::from_iter(&bots), &map, &options)?;
    let mut shelf = Shelf::new(args, lineup.rules().game)?;
    let play = Play(Box::new(|number| lineup.cast(options.seed.wrapping_add(number.into()))));
    let site = play.site().map_err(refusal)?;
    let stop = stop_flag()?;
    play.serve(&args.browser.show(site)?, &stop, |take| shelf.keep(&take)).map_err(refusal)?;
    if shelf.has_failed { Err(Stop::Reported) } else { Ok(()) }
}

fn own_map(bots: &[Bot]) -> Result<Map> {
    let Some((bot, learned)) = bots.iter().find_map(|bot| Some((bot, bot.learned().ok()?))) else {
        return Ok(Map::first_arena());
    };
    map_search::for_bot(bot)?.ok_or_else(|| {
        let cause = format!("its map \"{}\" is not bundled or near it", learned.map());
        Error::new(cause, "name its .bsp or .map file with --map").in_file(bot.path())
    })
}

/// Gives each match a file of its own. Only one that `-o` names is ever overwritten.
struct Shelf {
    /// Further files are this with a number before the ending.
    pattern: PathBuf,
    endings: &'static [&'static str],
    /// The last match that was saved, and where.
    current: Option<(u32, PathBuf)>,
    /// The place that `-o` names, until a match has been saved there.
    named: Option<Output>,
    /// Whether the latest take was lost.
    has_failed: bool,
}

impl Shelf {
    fn new(args: &Args, game: Game) -> Result<Self> {
        let endings = Match::endings(game);
        let pattern = args.output.clone().unwrap_or_else(|| format!("play{}", endings[0]).into());
        let mut shelf = Self { pattern, endings, current: None, named: None, has_failed: false };
        let first = args.output.clone().unwrap_or_else(|| shelf.unused_path());
        let read = Vec::from_iter(args.bots.iter().chain(&args.map).cloned());
        let output = Output::recording(endings, &first, &read, args.force)?;
        if output.is_stream() {
            let cause = "a demo is saved again and again, which a pipe or a device does not allow";
            return Err(Error::new(cause, "name a file").in_file(&first).wrong_call());
        }
        shelf.named = args.output.is_some().then_some(output);
        Ok(shelf)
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

    fn save(&mut self, take: &Take) -> Result<PathBuf> {
        let bytes = fragmime_demo::write(&take.recording).map_err(Error::explained)?;
        let check = |path: PathBuf, is_own| {
            Output::recording(self.endings, &path, &[], is_own).map(|output| (output, path))
        };
        let (output, path) = match (&self.current, &self.named) {
            (Some((number, path)), _) if *number == take.number => check(path.clone(), true)?,
            (_, Some(named)) => (named.clone(), self.pattern.clone()),
            _ => check(self.unused_path(), false)?,
        };
        output.write(&bytes)?;
        (self.current, self.named) = (Some((take.number, path.clone())), None);
        Ok(path)
    }

    fn keep(&mut self, take: &Take) -> Result<String, String> {
        let written = self.save(take).map(|path| path.display().to_string());
        let had_failed = std::mem::replace(&mut self.has_failed, written.is_err());
        let is_news = !take.is_routine || had_failed != self.has_failed;
        match &written {
            Ok(file) if is_news => {
                let length = scoreboard::clock(f64::from(take.recording.duration_ms) / 1000.0);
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
    use clap::Parser;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        args: Args,
    }

    #[test]
    fn a_persons_match_replaces_its_own_earlier_takes_and_no_other_match() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("me.mvd");
        let args = Line::parse_from(["play", "-o", path.to_str().unwrap()]).args;
        let mut shelf = Shelf::new(&args, Game::QuakeWorld).unwrap();
        let bot = Bot::scripted("zapper").unwrap();
        for (number, minutes, file) in
            [(0, 0.02, "me.mvd"), (0, 0.04, "me.mvd"), (1, 0.02, "me-1.mvd")]
        {
            let options = MatchOptions { minutes, ..MatchOptions::default() };
            let played = Match::play(&[&bot, &bot], &Map::first_arena(), &options).unwrap();
            let mut take = Take { number, recording: played.recording, is_routine: true };
            take.recording.players[0].is_bot = false;
            shelf.keep(&take).unwrap();
            let saved = std::fs::read(folder.path().join(file)).unwrap();
            assert!(saved == fragmime_demo::write(&take.recording).unwrap());
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
        assert!(Shelf::new(&args, Game::QuakeWorld).is_err());
    }
}
