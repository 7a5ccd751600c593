use super::contender::{self, Named};
use super::train::{Learning, learner_parser};
use crate::cli::{Outcome, console};
use crate::output::{Output, has_ending};
use crate::{Error, Result};
use fragmime_fight::{Learner, Mind};
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};

/// Text under one of these names would pass for a file that is none.
const OTHER_FORMATS: [&str; 6] = [".mime", ".fight", ".mvd", ".qwd", ".dm2", ".mvd2"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A .mime file, a formula file, or matches or a table to learn a fighter from
    #[arg(value_name = "FIGHTER")]
    fighter: PathBuf,
    /// Write the text to a file instead
    #[arg(short, long, value_name = "FILE.txt", conflicts_with = "json")]
    output: Option<PathBuf>,
    /// Print one JSON object instead of the text
    #[arg(long)]
    json: bool,
    /// How to learn from matches [default: combined; from a CSV table, utility]
    #[arg(long, value_name = "NAME", value_parser = learner_parser())]
    learner: Option<Learner>,
    #[command(flatten)]
    learning: Learning,
    /// The same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args) -> Outcome {
    let arguments = std::slice::from_ref(&args.fighter);
    let named = Named::open_all(arguments)?;
    let read = Named::files(&named, arguments);
    let output = args.output.as_ref().map(|path| text_output(path, &read)).transpose()?;
    let contender =
        contender::learn_all(named, arguments, args.learner, &args.learning, args.seed)?.remove(0);
    let Mind::Learned(model) = contender.mind else {
        let advice = "name a learned one, or bundled:NAME to learn from a teacher's matches";
        return Err(Error::new("a scripted fighter has learned nothing", advice)
            .wrong_call()
            .into());
    };
    let text = model.explanation().trim_end().to_owned();
    if args.json {
        let formulas = model.formulas().into_iter().flat_map(|formulas| formulas.written());
        let formulas = Map::from_iter(formulas.map(|(name, it)| (name.into(), Value::from(it))));
        let learner = model.learner().name();
        console::print(
            json!({ "learner": learner, "teachers": model.teachers, "formulas": formulas, "text": text }),
        )
    } else if let Some(output) = output {
        Ok(output.write((text + "\n").as_bytes())?)
    } else {
        console::print_lines(text)
    }
}

fn text_output(path: &Path, inputs: &[PathBuf]) -> Result<Output> {
    if OTHER_FORMATS.iter().any(|ending| has_ending(path, ending)) {
        Output::ending_in(&[".txt"], path, inputs)
    } else {
        Output::check(path, inputs)
    }
}
