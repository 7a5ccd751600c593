use super::inputs::{self, Kind, Reading};
use super::maps::{self, Asked};
use super::play_match::Playing;
use super::{Outcome, console};
use crate::archive::Archive;
use crate::evaluation::People;
use crate::output::Output;
use crate::{Error, EvalOptions, Evaluation, Map, Result, evaluation, map_search};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Whom to judge: a demo, a folder of demos, a .mime file, bundled:base or scripted:NAME
    #[arg(value_name = "DEMO|BOT")]
    candidate: PathBuf,
    /// Demos of the people to compare with, or folders of them
    #[arg(long, required = true, num_args = 1.., value_name = "DEMO")]
    against: Vec<PathBuf>,
    /// More people's demos, for how far people are from each other and to train the classifier
    #[arg(long, num_args = 1.., value_name = "DEMO")]
    floor: Vec<PathBuf>,
    /// A .bsp or .map file, or a bundled arena [default: the demos' own, if it is near them]
    #[arg(long)]
    map: Option<PathBuf>,
    /// Part of a name: the judged player of a demo, or the person that a bot is compared with
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Part of the name of the one person to compare with
    #[arg(long, value_name = "NAME")]
    against_player: Option<String>,
    /// Write a report with heat maps and distributions
    #[arg(short, long, value_name = "REPORT.html")]
    output: Option<PathBuf>,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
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
    let asked = Asked::of(args.map.as_ref())?;
    let (evaluation, map) = match Kind::of(&args.candidate) {
        Kind::Bot => of_bot(args, asked)?,
        _ => of_demos(args, asked)?,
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
        against_player: args.against_player.clone(),
        floor: Vec::new(),
        matches: trial.matches.unwrap_or(default.matches),
        play: trial.playing.options(),
        players: trial.players.unwrap_or(default.players),
        opponent: trial.opponent.as_deref().map(inputs::bot).transpose()?,
    })
}

fn floor(args: &Args) -> Result<Archive<'static>> {
    if args.floor.is_empty() {
        Ok(Archive::of(&[]))
    } else {
        args.reading.demos_with_warnings(&args.floor)
    }
}

fn of_bot(args: &Args, asked: Asked) -> Result<(Evaluation, Option<Map>)> {
    let (bot, options, floor) = (inputs::bot(&args.candidate)?, options(args)?, floor(args)?);
    let mut against = args.reading.demos_with_warnings(&args.against)?;
    // Among demos of several maps, the bot's own is the one that is meant.
    let near = [against.paths(), vec![bot.path()]].concat();
    let own = match (&asked, bot.learned()) {
        (Asked::Nothing, Ok(learned)) => {
            map_search::by_name(learned.map(), &near, |map| bot.knows(map))?
        }
        _ => None,
    };
    let map = own.map_or_else(|| asked.find(&mut against, &[bot.path()]), |own| Ok(Some(own)))?;
    let map = map.ok_or_else(|| map_search::not_found(&against.most_played(), &against))?;
    let people = People { against: &against, floor: &floor };
    let evaluation = console::with_progress(|progress| {
        evaluation::of_bot(&bot, people, &map, &options, progress)
    })?;
    Ok((evaluation, Some(map)))
}

fn of_demos(args: &Args, asked: Asked) -> Result<(Evaluation, Option<Map>)> {
    let mut demos = args.reading.demos_with_warnings(std::slice::from_ref(&args.candidate))?;
    if args.trial != Trial::default() {
        let advice = "leave out --matches, --players, --opponent, --mode, --teams, --powerups, \
             --minutes and --seed";
        return Err(Error::new("a demo plays no matches", advice)
            .in_file(&args.candidate)
            .wrong_call());
    }
    let (against, floor) = (args.reading.demos_with_warnings(&args.against)?, floor(args)?);
    let map = asked.find(&mut demos, &against.paths())?;
    if map.is_none() {
        maps::announce(&demos, &demos.most_played(), "the most played");
        console::warn("without --map, the measures that depend on who was in view are left out");
    }
    let people = People { against: &against, floor: &floor };
    Ok((evaluation::of_demos(&demos, people, map.as_ref(), &options(args)?)?, map))
}
