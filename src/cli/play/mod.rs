mod copy;
mod demo_files;

use super::browser::Browser;
use super::play_match::{Playing, game_parser};
use super::signals::stop_flag;
use super::{Outcome, Stop, console, inputs};
use crate::matches::{Lineup, plain_name, refusal};
use crate::{Bot, Error, Map, MatchOptions, Result, map_search};
use demo_files::DemoFiles;
use fragmime_core::Game;
use fragmime_web::quake::{Next, Play};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Up to 15 .mime files, bundled:base or scripted:NAME; one for each opponent [default: bundled:base]
    #[arg(value_name = "BOT")]
    bots: Vec<PathBuf>,
    /// Bots on your team; the named bots fill both teams in turn, until the other is as large as yours
    #[arg(long, value_name = "N", default_value_t = 0)]
    teammates: u8,
    /// A .bsp or .map file, or a bundled arena [default: the bots' own if it is near them, or else kiln]
    #[arg(long)]
    map: Option<PathBuf>,
    /// The game whose rules apply [default: that of the bots' demos, or else the map's]
    #[arg(long, value_parser = game_parser())]
    game: Option<Game>,
    /// Your name in the demo, which holds only Latin letters; others are transliterated
    #[arg(long, default_value = "player")]
    name: String,
    #[command(flatten)]
    playing: Playing,
    /// Below 1 easier, above 1 harder than as it was learned; one for all, or one for each bot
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
    let name = demo_name(&args.name)?;
    let default = [PathBuf::from(crate::bot::BASE)];
    let named = if args.bots.is_empty() { &default[..] } else { &args.bots };
    let bots = inputs::skilled_bots(named, &args.skill)?;
    let map = Arc::new(args.map.as_ref().map_or_else(|| own_map(&bots), Map::open)?);
    let mut options = MatchOptions { game: args.game, ..args.playing.options() };
    if args.teammates > 0 {
        (options.teams, options.powerups) = (true, options.powerups.or(Some(true)));
    }
    let teammates = Vec::from_iter(bots.iter().cycle().take(args.teammates.into()));
    let first = lineup(&name, &teammates, &bots, &map, &options)?;
    let rules = first.rules();
    let mut files = DemoFiles::new(args, rules.game)?;
    let folder = args.output.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let mut play = Play::new(copy::trainer(map.clone(), folder.into(), options.seed));
    let site = play.site(Box::new(|| first.cast(options.seed))).map_err(refusal)?;
    let (stop, server) = (stop_flag()?, args.browser.show(site)?);

    let (game, mode, powerups) = (Some(rules.game), Some(rules.mode), Some(rules.powerups));
    let options = MatchOptions { game, mode, powerups, ..options };
    let mut next = Next::Match(None);
    while let Next::Match(copy) = next {
        let against = |copy| lineup(&name, &teammates, std::slice::from_ref(copy), &map, &options);
        let other = copy.as_ref().map(against).transpose()?;
        let seed = options.seed.wrapping_add(play.number().into());
        let cast = other.as_ref().unwrap_or(&first).cast(seed);
        next = play.serve(cast, &server, &stop, |it| files.keep(&it)).map_err(refusal)?;
    }
    if files.has_lost_any() { Err(Stop::Reported) } else { Ok(()) }
}

fn lineup<'a>(
    person: &str,
    teammates: &[&'a Bot],
    opponents: &'a [Bot],
    map: &'a Map,
    options: &MatchOptions,
) -> Result<Lineup<'a>> {
    let size = teammates.len() + 1;
    let opponents = opponents.iter().cycle().take(opponents.len().max(size));
    let bots = Vec::from_iter(teammates.iter().copied().chain(opponents));
    let lineup = Lineup::against(Some(person), &bots, map, options)?;
    Ok(if teammates.is_empty() { lineup } else { lineup.with_first_team(size) })
}

fn demo_name(typed: &str) -> Result<String> {
    let Some(name) = plain_name(typed) else {
        let cause = format!("a demo cannot hold the name \"{typed}\"");
        return Err(Error::new(cause, "give --name a letter or a digit").wrong_call());
    };
    if name != typed {
        console::warn(format_args!(
            "a demo cannot hold the name \"{typed}\", so you play as \"{name}\""
        ));
    }
    Ok(name)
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
