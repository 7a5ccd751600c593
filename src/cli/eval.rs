use super::inputs::{self, Kind};
use super::play_match::Playing;
use super::{Outcome, console};
use crate::output::Output;
use crate::{Error, EvalOptions, Evaluation, Map, Result, evaluation, map_search};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Whom to judge: a demo, a folder of demos, a .mime file or scripted:NAME
    #[arg(value_name = "DEMO|BOT")]
    candidate: PathBuf,
    /// Demos of the people to compare with, or folders of them
    #[arg(long, required = true, num_args = 1.., value_name = "DEMO")]
    against: Vec<PathBuf>,
    /// Take how far people are from each other from these demos instead
    #[arg(long, num_args = 1.., value_name = "DEMO")]
    floor: Vec<PathBuf>,
    /// A .bsp or .map file, or a bundled arena [default: the demos' own, if it is near them]
    #[arg(long)]
    map: Option<PathBuf>,
    /// Part of a name: the judged player of a demo, or the person that a bot is compared with
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Write a report with heat maps and distributions
    #[arg(short, long, value_name = "REPORT.html")]
    output: Option<PathBuf>,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "For a bot")]
    trial: Trial,
}

#[derive(Debug, Default, PartialEq, clap::Args)]
struct Trial {
    /// How many matches to play; each adds 1 to the seed [default: 3]
    #[arg(long, value_name = "N")]
    matches: Option<usize>,
    /// The players in each match [default: 2]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Takes the second half of the slots, and is not scored [default: the bot itself]
    #[arg(long, value_name = "BOT")]
    opponent: Option<PathBuf>,
    #[command(flatten)]
    playing: Playing,
}

pub(super) fn run(args: &Args) -> Outcome {
    let output = args.output.as_ref().map(|path| Output::ending_in(&[".html", ".htm"], path, &[]));
    let output = output.transpose()?;
    let named = args.map.as_ref().map(Map::open).transpose()?;
    let (evaluation, map) = match Kind::of(&args.candidate) {
        Kind::Bot => of_bot(args, named)?,
        _ => of_demos(args, named)?,
    };
    evaluation.warnings().iter().for_each(console::warn);
    if let Some(output) = output {
        output.write(evaluation.to_html(map.as_ref()).as_bytes())?;
    }
    if args.json { console::print(evaluation.to_json()) } else { console::print_lines(evaluation) }
}

fn options(args: &Args) -> Result<EvalOptions> {
    let (trial, default) = (&args.trial, EvalOptions::default());
    Ok(EvalOptions {
        player: args.player.clone(),
        floor: if args.floor.is_empty() {
            Vec::new()
        } else {
            inputs::demos_with_warnings(&args.floor)?
        },
        matches: trial.matches.unwrap_or(default.matches),
        play: trial.playing.options(),
        players: trial.players.unwrap_or(default.players),
        opponent: trial.opponent.as_deref().map(inputs::bot).transpose()?,
    })
}

fn of_bot(args: &Args, named: Option<Map>) -> Result<(Evaluation, Option<Map>)> {
    let (bot, options) = (inputs::bot(&args.candidate)?, options(args)?);
    let against = inputs::demos_with_warnings(&args.against)?;
    // Among demos of several maps, the bot's own is the one that is meant.
    let near: Vec<_> = against.iter().map(|demo| demo.path()).chain([bot.path()]).collect();
    let own = match (named, bot.learned()) {
        (None, Ok(learned)) => map_search::by_name(learned.map(), &near, |map| {
            bot.stage(map, learned.rules()).is_ok()
        })?,
        (named, _) => named,
    };
    let map = inputs::map_of(&against, own)?;
    let evaluation = console::with_progress(|progress| {
        evaluation::of_bot(&bot, &against, &map, &options, progress)
    })?;
    Ok((evaluation, Some(map)))
}

fn of_demos(args: &Args, named: Option<Map>) -> Result<(Evaluation, Option<Map>)> {
    let demos = inputs::demos_with_warnings(std::slice::from_ref(&args.candidate))?;
    if args.trial != Trial::default() {
        let advice = "leave out --matches, --players, --opponent, --mode, --teams, --powerups, \
             --minutes and --seed";
        return Err(Error::new("a demo plays no matches", advice)
            .in_file(&args.candidate)
            .wrong_call());
    }
    let (against, options) = (inputs::demos_with_warnings(&args.against)?, options(args)?);
    let map = match named {
        Some(map) => Some(map),
        None => map_search::for_demos(&demos, &against)?,
    };
    if map.is_none() {
        console::warn("without --map, the measures that depend on who was in view are left out");
    }
    Ok((Evaluation::of_demos(&demos, &against, map.as_ref(), &options)?, map))
}
