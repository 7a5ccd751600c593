use super::signals::stop_flag;
use super::{Outcome, console, inputs};
use crate::map_search::Nearby;
use crate::output::Output;
use crate::{Bot, Config, Error, Map, PracticeOptions, Result, practice};
use fragmime_train::Report;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

/// Of the learning curve.
const ROWS: f32 = 10.0;
const STEPS: u64 = 1000;
const HEADER: &str = " hours  against its start  kills  suicides  goals  speed  told from people";

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A .mime file, or bundled:base
    bot: PathBuf,
    /// A .bsp or .map file, a bundled arena, or a folder of maps; may be repeated [default: the bot's maps that are found near it]
    #[arg(long, value_name = "MAP|DIR")]
    map: Vec<PathBuf>,
    /// Hours of simulated play, summed over the players; 30 take about a minute on two cores
    #[arg(long, value_name = "N", default_value_t = PracticeOptions::default().hours)]
    hours: f64,
    /// Rates of practice and rewards [default: the bot's own]
    #[arg(long, value_name = "FILE.toml")]
    config: Option<PathBuf>,
    /// The same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The bot file to write; Ctrl-C writes what has been learned so far
    #[arg(short, long, value_name = "BOT.mime")]
    output: PathBuf,
}

pub(super) fn run(args: &Args) -> Outcome {
    let output = Output::ending_in(Bot::ENDINGS, &args.output, std::slice::from_ref(&args.bot))?;
    let config = args.config.as_ref().map(Config::open).transpose()?;
    practice::checked_hours(args.hours)?;
    let options = PracticeOptions { hours: args.hours, config, seed: args.seed };
    let bot = inputs::bot(&args.bot)?;
    let maps = maps(&bot, &args.map)?;
    let names = Vec::from_iter(maps.iter().map(Map::name)).join(", ");

    let (stop, bar) = (stop_flag()?, console::progress("practising", STEPS));
    let (mut hours, mut stretch, mut rows) = (0.0, Report::default(), 0.0);
    let better =
        practice::practise(&bot, &Vec::from_iter(&maps), &options, &mut |share, round| {
            let is_stopped = stop.load(Ordering::Relaxed);
            hours += round.hours;
            stretch += *round;
            bar.set_position((share * STEPS as f32) as u64);
            if is_stopped || share * ROWS >= rows + 1.0 {
                let header = if rows == 0.0 { format!("{HEADER}\n") } else { String::new() };
                // A closed pipe is no reason to lose the bot.
                _ = bar.suspend(|| {
                    console::print(header + &row(hours, &std::mem::take(&mut stretch)))
                });
                rows = (share * ROWS).floor();
            }
            if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
    drop(bar);
    output.write(&better.to_bytes()?)?;
    console::print_lines(format_args!(
        "Kills, suicides and goals reached are for each minute of life. At 50% a bot cannot be told from people.\n\
         Wrote {}, after {hours:.1} hours of play on {names}.",
        args.output.display()
    ))
}

fn row(hours: f32, it: &Report) -> String {
    let duels = format!("{:.0} to {:.0}", it.duels[0], it.duels[1]);
    let [kills, suicides, goals] =
        [it.kills, it.suicides, it.goals_reached].map(|count| it.rate(count));
    let (speed, told) = (it.rate(it.distance) / 60.0, 100.0 * it.told_apart / it.rounds);
    format!(
        "{hours:6.1}  {duels:>17}  {kills:5.2}  {suicides:8.2}  {goals:5.1}  {speed:5.0}  {told:15.0}%"
    )
}

/// A folder gives those of its maps that the bot knows.
pub(super) fn maps(bot: &Bot, arguments: &[PathBuf]) -> Result<Vec<Map>> {
    let known = |nearby: Nearby, place: &std::path::Path| {
        let maps = nearby.known_to(bot).collect::<Result<Vec<_>>>()?;
        let names =
            Vec::from_iter(bot.learned()?.maps.iter().map(|it| it.name.as_str())).join(", ");
        let error = Error::new(
            format_args!("none of the bot's maps ({names}) is here"),
            "name one with --map",
        );
        if maps.is_empty() { Err(error.in_file(place)) } else { Ok(maps) }
    };
    if arguments.is_empty() {
        return known(Nearby::of(&[bot.path()]), bot.path());
    }
    let open = |path: &PathBuf| match path.is_dir() {
        true => known(Nearby::in_folder(path)?, path),
        false => Map::open(path).map(|map| vec![map]),
    };
    Ok(arguments.iter().map(open).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}
