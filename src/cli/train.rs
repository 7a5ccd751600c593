use super::choosing::Offer;
use super::inputs::{self, Reading};
use super::{Outcome, console};
use crate::output::Output;
use crate::{Base, Bot, Config, Layer, Result, TeamSize, TrainOptions, training};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Demo files (.mvd, .qwd, .dm2 or .mvd2, gzipped or not), or folders to search
    #[arg(required = true, value_name = "DEMO")]
    demos: Vec<PathBuf>,
    /// A .bsp or .map file, a bundled arena, a folder of maps, or the name of one of the demos' maps [default: each demo's own, if it is found near it]
    #[arg(long)]
    map: Option<PathBuf>,
    #[command(flatten)]
    learning: Learning,
    /// Leave a layer out, to see what it contributes; may be repeated
    #[arg(long, value_name = "LAYER", value_parser = layer_parser())]
    without: Vec<Layer>,
    /// The bot to start from: a .mime file, bundled:base or none
    #[arg(long, value_name = "BOT|none", default_value = crate::bot::BASE)]
    base: PathBuf,
    /// Hours of simulated self-play after cloning; 30 take about a minute on two cores [default: 44]
    #[arg(long, value_name = "HOURS")]
    practice: Option<f64>,
    #[command(flatten)]
    reading: Reading,
    /// The bot file to write
    #[arg(short, long, value_name = "BOT.mime")]
    output: PathBuf,
}

/// The flags of every command that learns from demos.
#[derive(Debug, Default, PartialEq, clap::Args)]
pub(super) struct Learning {
    /// Learn from the one person whose name contains this; repeat it for their other names [default: everybody]
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Learn only from this deathmatch mode; several are pooled [default: the most played, with 1 and 3 as one]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    mode: Vec<u8>,
    /// Learn only from matches with so many on a side, where 1 is a duel, or from free-for-all [default: all]
    #[arg(long, value_name = "N|ffa", value_parser = team_size)]
    team_size: Option<TeamSize>,
    /// Sizes and rates that differ from the defaults
    #[arg(long, value_name = "FILE.toml")]
    config: Option<PathBuf>,
    /// The same seed gives the same result [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Learning {
    pub fn options(&self) -> Result<TrainOptions> {
        Ok(TrainOptions {
            player: self.player.first().cloned(),
            aliases: self.player.iter().skip(1).cloned().collect(),
            modes: self.mode.clone(),
            team_size: self.team_size,
            config: self.config.as_ref().map(Config::open).transpose()?.unwrap_or_default(),
            seed: self.seed.unwrap_or_default(),
            ..TrainOptions::default()
        })
    }
}

/// Also takes the words that the summary uses.
fn team_size(word: &str) -> Result<TeamSize, &'static str> {
    let word = word.to_lowercase();
    let number = match word.split_once("on") {
        _ if ["ffa", "free-for-all"].contains(&&*word) => return Ok(TeamSize::FreeForAll),
        _ if word == "duel" => "1",
        Some((one, other)) if one == other => one,
        _ => &word,
    };
    let size = number.parse().ok().filter(|&size| size > 0);
    size.map(TeamSize::Of).ok_or("it must be a number above 0, or ffa")
}

fn layer_parser() -> impl TypedValueParser<Value = Layer> {
    PossibleValuesParser::new(Layer::ALL.map(|layer| layer.inner().name())).try_map(|name| {
        Layer::ALL.into_iter().find(|layer| layer.inner().name() == name).ok_or("no such layer")
    })
}

pub(super) fn run(args: &Args) -> Outcome {
    let sources = [&args.demos[..], std::slice::from_ref(&args.base)].concat();
    let output = Output::ending_in(Bot::ENDINGS, &args.output, &sources)?;
    let base = if args.base.as_os_str() == "none" {
        Base::None
    } else {
        Base::Bot(inputs::bot(&args.base)?)
    };
    let (without, practice_hours) = (args.without.clone(), args.practice);
    let options = TrainOptions { without, base, practice_hours, ..args.learning.options()? };
    let offer = Offer::open(&args.demos, args.map.as_ref(), &args.reading)?;
    let selection = offer.select(options.criteria())?;
    let (bot, summary) = console::with_progress(|progress| {
        training::train(&offer.demos, selection, &options, progress)
    })?;
    output.write(&bot.to_bytes()?)?;
    let summary = if args.reading.verbose { format!("{summary:#}") } else { summary.to_string() };
    console::print_lines(format_args!(
        "{summary}Wrote {}, a bot for {}.",
        args.output.display(),
        Vec::from_iter(bot.learned()?.maps.iter().map(|map| map.name.as_str())).join(", ")
    ))
}
