use super::inputs::Reading;
use super::maps::Asked;
use super::{Outcome, console};
use crate::output::Output;
use crate::{Bot, Config, Layer, Result, TrainOptions, training};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Demo files (.mvd, .qwd, .dm2 or .mvd2, gzipped or not), or folders to search
    #[arg(required = true, value_name = "DEMO")]
    demos: Vec<PathBuf>,
    /// A .bsp or .map file, a bundled arena, or the name of one of the demos' maps [default: their most played]
    #[arg(long)]
    map: Option<PathBuf>,
    #[command(flatten)]
    learning: Learning,
    /// Leave a layer out, to see what it contributes; may be repeated
    #[arg(long, value_name = "LAYER", value_parser = layer_parser())]
    without: Vec<Layer>,
    #[command(flatten)]
    reading: Reading,
    /// The bot file to write
    #[arg(short, long, value_name = "BOT.mime")]
    output: PathBuf,
}

/// The flags of every command that learns from demos.
#[derive(Debug, Default, PartialEq, clap::Args)]
pub(super) struct Learning {
    /// Learn from the one person whose name contains this [default: everybody]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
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
            player: self.player.clone(),
            config: self.config.as_ref().map(Config::open).transpose()?.unwrap_or_default(),
            without: Vec::new(),
            seed: self.seed.unwrap_or_default(),
        })
    }
}

fn layer_parser() -> impl TypedValueParser<Value = Layer> {
    PossibleValuesParser::new(Layer::ALL.map(|layer| layer.inner().name())).try_map(|name| {
        Layer::ALL.into_iter().find(|layer| layer.inner().name() == name).ok_or("no such layer")
    })
}

pub(super) fn run(args: &Args) -> Outcome {
    let output = Output::ending_in(Bot::ENDINGS, &args.output, &args.demos)?;
    let options = TrainOptions { without: args.without.clone(), ..args.learning.options()? };
    let asked = Asked::of(args.map.as_ref())?;
    let mut demos = args.reading.demos(&args.demos)?;
    let map = asked.find_or_warn(&mut demos, options.player.as_deref())?;
    let (bot, summary) = console::with_progress(|progress| {
        training::train(&demos, map.as_ref(), &options, progress)
    })?;
    output.write(&bot.to_bytes()?)?;
    let summary = if args.reading.verbose { format!("{summary:#}") } else { summary.to_string() };
    console::print_lines(format_args!(
        "{summary}Wrote {}, a bot for {}.",
        args.output.display(),
        bot.learned()?.map()
    ))
}
