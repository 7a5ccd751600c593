use super::contender::{Contender, Named, Playing, nothing_to_learn};
use super::material::Material;
use super::play_match::counted;
use super::train::{Learning, learner_parser};
use crate::cli::{Outcome, console};
use crate::output::Output;
use crate::{Error, Result};
use fragmime_fight::evaluation::{Evaluation, Player, Role};
use fragmime_fight::game::FRAMES_A_SECOND;
use fragmime_fight::{Demonstration, Learner, Mind, Recording, Side, scripted};
use serde_json::{Value, json};
use std::path::PathBuf;

const USUAL_MATCHES: u32 = 20;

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
    trial: Trial,
}

#[derive(Debug, Default, PartialEq, clap::Args)]
pub struct Trial {
    /// How many matches each plays; each adds 1 to the seed [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    matches: Option<u32>,
    /// Whom it plays [default: scripted:defender]
    #[arg(long, value_name = "FIGHTER")]
    opponent: Option<PathBuf>,
    #[command(flatten)]
    playing: Playing,
}

/// The matches of the fighters on trial, and a sentence on how they came about.
#[derive(Default)]
pub struct Played {
    recordings: Vec<Vec<Recording>>,
    pub conditions: String,
}

impl Trial {
    pub fn play(
        &self,
        fighters: &[Contender],
        recorded: &[Demonstration],
        seed: u64,
    ) -> Result<Played> {
        let opponent = match &self.opponent {
            Some(it) => {
                Contender::open_all(std::slice::from_ref(it), None, &Learning::default(), seed)?
                    .remove(0)
            }
            None => Contender::scripted(scripted::DEFENDER)?,
        };
        // Similarity compares counts, so the matches must be as long as the recorded ones.
        let frames =
            recorded.iter().map(|it| it.frames().count()).sum::<usize>() / recorded.len().max(1);
        let (matches, mut played) = (self.matches.unwrap_or(USUAL_MATCHES), Played::default());
        for fighter in fighters {
            let seconds = (frames as f64 / f64::from(FRAMES_A_SECOND)).round() as u32;
            let pairing = self.playing.pairing([fighter, &opponent], seconds * FRAMES_A_SECOND)?;
            played.recordings.push(pairing.play(matches, seed)?);
            played.conditions = format!(
                "Each fighter played {} of {} seconds against {}, from seed {seed}{}.",
                counted(matches as usize),
                pairing.settings.frames / FRAMES_A_SECOND,
                opponent.name,
                match pairing.settings.delay_frames[0] {
                    0 => String::new(),
                    frames => format!(", seeing it {frames} frames late"),
                }
            );
        }
        Ok(played)
    }
}

impl Played {
    pub fn players(&self) -> impl Iterator<Item = Player<'_>> {
        let firsts = self.recordings.iter().map(|all| all.iter().map(|it| it.of(Side::First)));
        firsts.flat_map(|matches| by_name(matches, Role::Candidate))
    }
}

/// A player for each name, in the order in which they first appear.
pub fn by_name<'a>(
    matches: impl IntoIterator<Item = Demonstration<'a>>,
    role: Role,
) -> Vec<Player<'a>> {
    let mut players: Vec<Player> = Vec::new();
    for played in matches {
        match players.iter_mut().find(|player| player.name == played.name()) {
            Some(player) => player.matches.push(played),
            None => {
                players.push(Player { name: played.name().into(), role, matches: vec![played] })
            }
        }
    }
    players
}

pub fn run(args: &Args) -> Outcome {
    let against = Material::open(&args.against)?;
    let read = args.candidates.iter().chain(&args.trial.opponent).chain(&against.files);
    let read = Vec::from_iter(read.cloned());
    let check = |path: &PathBuf| Output::ending_in(&[".html", ".htm"], path, &read);
    let output = args.output.as_ref().map(check).transpose()?;
    let (fighters, recorded) = candidates(args)?;
    if fighters.is_empty() && args.trial != Trial::default() {
        let advice = "add --learner, or leave out the flags for a fighter";
        return Err(Error::new("recorded players play no matches", advice).wrong_call().into());
    }
    // As in the 3D command, --player picks the judged player if there is a recorded one.
    let player = args.learning.player.as_deref();
    let references = against.demonstrations(player.filter(|_| recorded.is_empty()))?;
    let is_reference =
        |it: &Demonstration| references.iter().any(|other| other.name() == it.name());
    let bystanders = against.demonstrations(None)?.into_iter().filter(|it| !is_reference(it));
    let played = args.trial.play(&fighters, &references, args.seed)?;
    let judged = recorded.iter().map(|it| it.demonstrations(player)).collect::<Result<Vec<_>>>()?;

    let mut players = Vec::from_iter(played.players());
    players.extend(by_name(judged.concat(), Role::Candidate));
    players.extend(by_name(references.iter().copied(), Role::Reference));
    players.extend(by_name(bystanders, Role::Bystander));
    let mut evaluation = Evaluation::new(&players);
    evaluation.warnings = overlaps(&fighters, &judged.concat(), &references);
    evaluation.warnings.iter().for_each(console::warn);
    if let Some(output) = output {
        output.write(evaluation.to_html(&played.conditions).as_bytes())?;
    }
    if args.json {
        console::print(to_json(&evaluation))
    } else {
        console::print_lines(format!("{}\n{evaluation}", played.conditions).trim_start())
    }
}

/// The fighters that are to play, and the matches that are judged as they are.
fn candidates(args: &Args) -> Result<(Vec<Contender>, Vec<Material>)> {
    let (mut fighters, mut recorded, mut has_learned) = (Vec::new(), Vec::new(), false);
    for argument in &args.candidates {
        let material = match Named::open(argument)? {
            Named::Fighter(fighter) => {
                fighters.push(fighter);
                continue;
            }
            Named::Material(material) => material,
        };
        let mut learners = Vec::from_iter(args.learner.iter().copied().map(Some));
        learners.extend((learners.is_empty() && !material.entries.is_empty()).then_some(None));
        for &learner in &learners {
            let model = args.learning.train(&material, learner, args.seed)?;
            fighters.push(Contender::learned(model, argument));
            has_learned = true;
        }
        recorded.extend(learners.is_empty().then_some(material));
    }
    if !has_learned && (!args.learner.is_empty() || args.learning.search.is_some()) {
        return Err(nothing_to_learn());
    }
    Ok((fighters, recorded))
}

/// Candidates that have seen, or are, the matches that they are compared with.
fn overlaps(
    fighters: &[Contender],
    judged: &[Demonstration],
    references: &[Demonstration],
) -> Vec<String> {
    let has_seen = |fighter: &&Contender| match &fighter.mind {
        Mind::Learned(model) => references.iter().any(|&shown| model.has_learned_from(shown)),
        Mind::Scripted(_) => false,
    };
    let flattered = |it: &Contender| {
        format!("{} learned from matches that it is compared with, which flatters it", it.name)
    };
    let is_reference = |it: &Demonstration| {
        references.iter().any(|other| other.side == it.side && other.recording == it.recording)
    };
    let repeated = judged.iter().any(is_reference);
    let repeated = repeated.then(|| "a judged match is also among those of --against".into());
    fighters.iter().filter(has_seen).map(flattered).chain(repeated).collect()
}

fn to_json(evaluation: &Evaluation) -> Value {
    let players = evaluation.players.iter().enumerate().map(|(index, player)| {
        let done = player.effectiveness;
        json!({
            "name": player.name,
            "role": match player.role {
                Role::Candidate => "candidate",
                Role::Reference => "reference",
                Role::Bystander => "other",
            },
            "matches": done.matches,
            "similarity": player.similarity,
            "cosine": player.cosine,
            "hits_a_match": done.hits_a_match(),
            "hits_taken_a_match": done.hits_taken_a_match(),
            "actions_a_hit": done.actions_a_hit(),
            "place_overlap": player.place_overlap,
            "nearest": evaluation.nearest(index).map(|nearest| &nearest.name),
        })
    });
    json!({ "players": Vec::from_iter(players), "matrix": evaluation.matrix, "warnings": evaluation.warnings })
}
