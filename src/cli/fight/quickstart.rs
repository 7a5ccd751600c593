use super::WARN;
use super::contender::{self, with_progress};
use super::dataset::Dataset;
use super::eval::TrialFlags;
use super::train::Learning;
use crate::Result;
use crate::cli::folder::Folder;
use crate::cli::{Outcome, console};
use fragmime_fight::evaluation::{Evaluation, Field};
use fragmime_fight::{
    Contender, Learner, Model, Pairing, Recording, Score, Settings, Side, scripted,
};
use std::path::PathBuf;

const TEACHER: &str = "rusher";
const RIVAL: &str = "jumper";
const LEARNERS: [Learner; 4] =
    [Learner::Combined, Learner::DeltaSearch, Learner::Graph, Learner::Utility];
/// The bundled matches were played with low seeds, so those played with this one are new.
const FRESH_SEED: u64 = 1000;
const FRESH_MATCHES: u32 = 6;

const FORMULAS: &str = "formulas.txt";
const MATCH: &str = "match.fight";
const REPORT: &str = "report.html";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to write into
    #[arg(short, long, value_name = "DIR", default_value = "fight-quickstart")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Outcome {
    let mut folder = Folder::create(&args.output)?;
    console::print(format_args!(
        "Learning from the bundled matches of the scripted {TEACHER}, and comparing with new ones."
    ))?;
    let models = LEARNERS.iter().map(|&it| learn(TEACHER, it)).collect::<Result<Vec<_>>>()?;
    let [combined, .., utility] = &models[..] else { unreachable!("there are four") };
    let rival = learn(RIVAL, Learner::Combined)?;
    for (teacher, model) in [(TEACHER, combined), (RIVAL, &rival)] {
        let what = format!("the combined fighter that imitates {teacher}");
        folder.add(&format!("{teacher}.mime"), model.to_bytes(), what);
    }
    folder.add(FORMULAS, utility.explanation(), "the utility functions, to edit and play");

    let fighters = Vec::from_iter(
        models.into_iter().map(|model| contender::learned(model, &bundled(TEACHER))),
    );
    let evaluation = evaluate(&fighters)?;
    folder.add(REPORT, evaluation.to_html(), "all measures; open it in a browser");

    let rival = contender::learned(rival, &bundled(RIVAL));
    let played = play([&fighters[0], &rival], 1, 0)?;
    folder.add(MATCH, played[0].to_bytes(), "the match of the two combined fighters");
    let (scores, written, next) = (Score::table(&played), folder.write()?, next_steps(&folder));
    console::print_lines(format_args!("\n{evaluation}\n\n{scores}\n\n{written}\n\n{next}"))
}

fn bundled(teacher: &str) -> PathBuf {
    format!("bundled:{teacher}").into()
}

fn learn(teacher: &str, learner: Learner) -> Result<Model> {
    Learning::default().train(&Dataset::open(&[bundled(teacher)], WARN)?, Some(learner), 0)
}

fn play(contenders: [&Contender; 2], matches: u32, seed: u64) -> Result<Vec<Recording>> {
    let pairing = Pairing::new(contenders, Settings::default());
    with_progress(matches, |progress| pairing.play(matches, seed, progress))
}

fn evaluate(fighters: &[Contender]) -> Result<Evaluation> {
    let (defender, mut fresh) = (contender::scripted(scripted::DEFENDER)?, Vec::new());
    for teacher in scripted::TEACHERS {
        let teacher = contender::scripted(teacher)?;
        fresh.extend(play([&teacher, &defender], FRESH_MATCHES, FRESH_SEED)?);
    }
    let shown = fresh.iter().map(|recording| recording.of(Side::First));
    let (references, others): (Vec<_>, _) = shown.partition(|it| it.name().ends_with(TEACHER));
    let trials = TrialFlags::default().play(fighters, &references, 0)?;
    Ok(Evaluation::of(&Field { trials: &trials, judged: Vec::new(), references, others }))
}

fn next_steps(folder: &Folder) -> String {
    let file = |name: &str| folder.for_shell(name);
    let (fighter, formulas) = (file(&format!("{TEACHER}.mime")), file(FORMULAS));
    format!(
        "Try next:\n  \
         fragmime fight match {fighter} scripted:counter --explain 5\n  \
         fragmime fight match {formulas} scripted:defender --matches 20\n  \
         fragmime fight train YOUR_MATCHES -o yours.mime"
    )
}
