use super::WARN;
use super::contender::{self, Named, Playing, nothing_to_learn, with_progress};
use super::dataset::Dataset;
use super::train::{Learning, learner_parser};
use crate::cli::{Outcome, console};
use crate::output::Output;
use crate::{Error, Result};
use fragmime_fight::evaluation::{Evaluation, Field, Trial};
use fragmime_fight::{Contender, Demonstration, Learner, scripted};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Whom to judge: fighters, or recorded matches
    #[arg(required = true, value_name = "FIGHTER|MATCH")]
    candidates: Vec<PathBuf>,
    /// Matches of the people to compare with, or folders of them
    #[arg(long, required = true, num_args = 1.., value_name = "MATCH")]
    against: Vec<PathBuf>,
    /// Judge what this learner makes of the matches, not the matches; may be repeated
    #[arg(long, value_name = "NAME", value_parser = learner_parser())]
    learner: Vec<Learner>,
    #[command(flatten)]
    learning: Learning,
    /// The same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write a report with the matrix of players and heat maps
    #[arg(short, long, value_name = "REPORT.html")]
    output: Option<PathBuf>,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "For a fighter")]
    trial: TrialFlags,
}

#[derive(Debug, Default, PartialEq, clap::Args)]
pub struct TrialFlags {
    /// How many matches each plays; each adds 1 to the seed [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    matches: Option<u32>,
    /// Whom it plays [default: scripted:defender]
    #[arg(long, value_name = "FIGHTER")]
    opponent: Option<PathBuf>,
    #[command(flatten)]
    playing: Playing,
}

impl TrialFlags {
    pub fn play<'a>(
        &self,
        fighters: &'a [Contender],
        references: &[Demonstration],
        seed: u64,
    ) -> Result<Vec<Trial<'a>>> {
        let opponent = match &self.opponent {
            Some(it) => {
                contender::open_all(std::slice::from_ref(it), None, &Learning::default(), seed)?
                    .remove(0)
            }
            None => contender::scripted(scripted::DEFENDER)?,
        };
        let settings = self.playing.settings(Trial::frames_like(references))?;
        let matches = self.matches.unwrap_or(Trial::DEFAULT_MATCHES);
        let trial = |fighter: &'a Contender| {
            with_progress(matches, |progress| {
                Trial::play(fighter, &opponent, settings, matches, seed, progress)
            })
        };
        fighters.iter().map(trial).collect()
    }
}

pub fn run(args: &Args) -> Outcome {
    let against = Dataset::open(&args.against, WARN)?;
    let read = args.candidates.iter().chain(&args.trial.opponent).chain(&against.files);
    let read = Vec::from_iter(read.cloned());
    let check = |path: &PathBuf| Output::ending_in(&[".html", ".htm"], path, &read);
    let output = args.output.as_ref().map(check).transpose()?;
    let (fighters, recorded) = candidates(args)?;
    if fighters.is_empty() && args.trial != TrialFlags::default() {
        let advice = "add --learner, or leave out the flags for a fighter";
        return Err(Error::new("recorded players play no matches", advice).wrong_call().into());
    }
    // As in the 3D command, --player picks the judged player if there is a recorded one.
    let player = args.learning.player.as_deref();
    let references = against.demonstrations(player.filter(|_| recorded.is_empty()))?;
    let trials = args.trial.play(&fighters, &references, args.seed)?;
    let judged = recorded.iter().map(|it| it.demonstrations(player)).collect::<Result<Vec<_>>>()?;
    let (judged, others) = (judged.concat(), against.demonstrations(None)?);
    let evaluation = Evaluation::of(&Field { trials: &trials, judged, references, others });
    evaluation.warnings.iter().for_each(console::warn);
    if let Some(output) = output {
        output.write(evaluation.to_html().as_bytes())?;
    }
    if args.json { console::print(evaluation.to_json()) } else { console::print_lines(evaluation) }
}

/// The fighters that are to play, and the matches that are judged as they are.
fn candidates(args: &Args) -> Result<(Vec<Contender>, Vec<Dataset>)> {
    let (mut fighters, mut recorded, mut has_learned) = (Vec::new(), Vec::new(), false);
    for argument in &args.candidates {
        let dataset = match Named::open(argument)? {
            Named::Fighter(fighter) => {
                fighters.push(fighter);
                continue;
            }
            Named::Dataset(dataset) => dataset,
        };
        let mut learners = Vec::from_iter(args.learner.iter().copied().map(Some));
        learners.extend((learners.is_empty() && !dataset.entries.is_empty()).then_some(None));
        for &learner in &learners {
            let model = args.learning.train(&dataset, learner, args.seed)?;
            fighters.push(contender::learned(model, argument));
            has_learned = true;
        }
        recorded.extend(learners.is_empty().then_some(dataset));
    }
    if !has_learned && (!args.learner.is_empty() || args.learning.search.is_some()) {
        return Err(nothing_to_learn());
    }
    Ok((fighters, recorded))
}
