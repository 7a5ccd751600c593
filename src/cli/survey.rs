use super::play_match::{Playing, game_parser};
use super::{Outcome, console, inputs};
use crate::bot::BASE;
use crate::matches::Lineup;
use crate::output::Output;
use crate::{Map, MatchOptions, Survey};
use fragmime_core::Game;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A .bsp or .map file, or a bundled arena
    map: PathBuf,
    /// Who plays, once for each player; one alone plays itself [default: bundled:base]
    #[arg(long, value_name = "BOT")]
    bot: Vec<PathBuf>,
    /// How many matches to play; each adds 1 to the seed
    #[arg(long, value_name = "N", default_value_t = 20)]
    matches: usize,
    /// The game whose rules apply [default: the map's]
    #[arg(long, value_parser = game_parser())]
    game: Option<Game>,
    #[command(flatten)]
    playing: Playing,
    /// Write a report with heat maps
    #[arg(short, long, value_name = "FILE.html")]
    output: Option<PathBuf>,
    /// Print one JSON object instead of the findings
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let read = [&args.bot[..], std::slice::from_ref(&args.map)].concat();
    let check = |path: &PathBuf| Output::ending_in(Survey::ENDINGS, path, &read);
    let output = args.output.as_ref().map(check).transpose()?;
    let players = match &args.bot[..] {
        [] => vec![BASE.into(); 2],
        [only] => vec![only.clone(); 2],
        several => several.to_vec(),
    };
    let (map, bots) = (Map::open(&args.map)?, inputs::bots(&players)?);
    let game = args.game.or(args.bot.is_empty().then(|| map.world().game()));
    let options = MatchOptions { game, ..args.playing.options() };
    let survey = console::with_progress(|progress| {
        progress(0.0, "exploring the map");
        let lineup = Lineup::new(&Vec::from_iter(&bots), &map, &options)?;
        Survey::of(&lineup, &map, args.matches, options.seed, progress)
    })?;
    if let Some((output, path)) = output.zip(args.output.as_ref()) {
        output.write(survey.to_html().as_bytes())?;
        console::note(format_args!("wrote {}", path.display()));
    }
    if args.json { console::print(survey.to_json()) } else { console::print_lines(survey) }
}
