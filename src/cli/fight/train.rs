use super::WARN;
use super::dataset::Dataset;
use crate::cli::{Outcome, console};
use crate::output::Output;
use crate::{Bot, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fragmime_fight::game::FRAMES_A_SECOND;
use fragmime_fight::measures::Effectiveness;
use fragmime_fight::utility::Search;
use fragmime_fight::{Learner, Model, count_matches};
use serde_json::json;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Recordings, FG logs or tables, FightingICE replays, CSV tables, folders of them, or
    /// bundled:NAME (rusher, jumper, counter)
    #[arg(required = true, value_name = "MATCH")]
    matches: Vec<PathBuf>,
    /// How to learn [default: combined; from a CSV table, utility]
    #[arg(long, value_name = "NAME", value_parser = learner_parser())]
    learner: Option<Learner>,
    #[command(flatten)]
    learning: Learning,
    /// The same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The fighter file to write
    #[arg(short, long, value_name = "FIGHTER.mime")]
    output: PathBuf,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
}

/// The flags of every command that learns.
#[derive(Debug, Default, PartialEq, clap::Args)]
pub struct Learning {
    /// The recorded player whose name contains this [default: the first of each match]
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// How utility functions are searched for [default: anneal]
    #[arg(long, value_name = "NAME", value_parser = search_parser())]
    pub search: Option<Search>,
}

pub fn learner_parser() -> impl TypedValueParser<Value = Learner> {
    PossibleValuesParser::new(Learner::ALL.map(Learner::name)).try_map(|name| name.parse())
}

fn search_parser() -> impl TypedValueParser<Value = Search> {
    PossibleValuesParser::new(Search::ALL.map(Search::name)).try_map(|name| {
        Search::ALL.into_iter().find(|it| it.name() == name).ok_or("no such search")
    })
}

impl Learning {
    pub fn train(&self, dataset: &Dataset, learner: Option<Learner>, seed: u64) -> Result<Model> {
        dataset.train(
            self.player.as_deref(),
            (learner, self.search.unwrap_or_default(), seed),
            WARN,
        )
    }
}

pub fn run(args: &Args) -> Outcome {
    let dataset = Dataset::open(&args.matches, WARN)?;
    let output = Output::ending_in(Bot::ENDINGS, &args.output, &dataset.files)?;
    let model = args.learning.train(&dataset, args.learner, args.seed)?;
    output.write(&model.to_bytes())?;

    let rows = dataset.entries.len();
    let shown =
        if rows > 0 { vec![] } else { dataset.demonstrations(args.learning.player.as_deref())? };
    let frames: usize = shown.iter().map(|shown| shown.frames().count()).sum();
    let seconds = frames as f64 / f64::from(FRAMES_A_SECOND);
    let Effectiveness { matches, hits, actions, .. } = Effectiveness::of(shown);
    if args.json {
        return console::print(json!({
            "learner": model.learner().name(), "teachers": model.teachers, "matches": matches,
            "seconds": seconds, "actions": actions, "hits": hits, "rows": rows,
        }));
    }
    let source = match matches {
        0 => format!("{rows} rows"),
        _ => format!(
            "{} of {}: {seconds:.0} seconds, {actions} actions, {hits} hits",
            count_matches(matches),
            model.teachers.join(", ")
        ),
    };
    let (file, learner) = (args.output.display(), model.learner());
    console::print_lines(format_args!("Learned from {source}.\nWrote {file} ({learner})."))
}
