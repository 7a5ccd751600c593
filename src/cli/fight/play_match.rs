use super::contender::{self, Named, Playing, with_progress};
use super::train::{Learning, learner_parser};
use crate::cli::{Outcome, console};
use crate::output::Output;
use crate::{Error, Result};
use fragmime_fight::game::FRAMES_A_SECOND;
use fragmime_fight::{Explanation, Learner, Pairing, Score, Settings, Side};
use serde_json::json;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A .mime file, a formula file, scripted:NAME (defender, rusher, jumper, counter), or matches
    /// or a table to learn one from
    #[arg(value_name = "FIGHTER")]
    first: PathBuf,
    /// Its opponent, who starts on the right
    #[arg(value_name = "FIGHTER", default_value = "scripted:defender")]
    second: PathBuf,
    /// How many matches to play; each adds 1 to the seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    matches: u32,
    #[command(flatten)]
    playing: Playing,
    /// The same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Show which layer decided what at this time of the first match; may be repeated
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    explain: Vec<f64>,
    /// Write the match as a recording
    #[arg(short, long, value_name = "FILE.fight", conflicts_with = "matches")]
    output: Option<PathBuf>,
    /// Let the output replace a recording of people
    #[arg(long, requires = "output")]
    force: bool,
    /// Print one JSON object instead of the scoreboard
    #[arg(long)]
    json: bool,
    /// How to learn from matches [default: combined; from a CSV table, utility]
    #[arg(long, value_name = "NAME", value_parser = learner_parser())]
    learner: Option<Learner>,
    #[command(flatten)]
    learning: Learning,
}

pub fn run(args: &Args) -> Outcome {
    let arguments = [args.first.clone(), args.second.clone()];
    let named = Named::open_all(&arguments)?;
    let read = Named::files(&named, &arguments);
    let check = |path: &PathBuf| Output::recording(&[".fight"], path, &read, args.force);
    let output = args.output.as_ref().map(check).transpose()?;
    let contenders =
        contender::learn_all(named, &arguments, args.learner, &args.learning, args.seed)?;
    let settings = args.playing.settings(Settings::default().frames)?;
    let pairing = Pairing::new([&contenders[0], &contenders[1]], settings);
    let explanations = explain(&pairing, &args.explain, args.seed)?;
    let played =
        with_progress(args.matches, |progress| pairing.play(args.matches, args.seed, progress))?;
    if let Some(output) = output {
        output.write(&played[0].to_bytes())?;
    }
    if args.json {
        let players = Side::BOTH.map(|side| Score::of(&played, side));
        console::print(
            json!({ "matches": played.len(), "players": players, "explanations": explanations }),
        )
    } else {
        let explained = explanations.iter().map(|it| format!("\n\n{it}"));
        console::print_lines(Score::table(&played) + &String::from_iter(explained))
    }
}

fn explain(pairing: &Pairing, times_s: &[f64], seed: u64) -> Result<Vec<Explanation>> {
    let length_s = f64::from(pairing.settings.frames) / f64::from(FRAMES_A_SECOND);
    if !times_s.iter().all(|time| (0.0..length_s).contains(time)) {
        let advice = format!("give a time from 0 to under {length_s}");
        return Err(Error::new("--explain is outside the match", advice).wrong_call());
    }
    let explanations = pairing.explain(times_s, seed);
    if explanations.is_empty() && !times_s.is_empty() {
        console::warn("no layer had a say from then on, so there is nothing to explain");
    }
    Ok(explanations)
}
