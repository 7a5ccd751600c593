use super::contender::{self, Named, Playing, nothing_to_learn};
use super::dataset;
use super::saves::Saves;
use super::train::{Learning, learner_parser};
use crate::cli::browser::Browser;
use crate::cli::signals::stop_flag;
use crate::cli::{Outcome, console};
use crate::{Error, Result};
use fragmime_fight::{Contender, Content, Learner, Settings, scripted};
use fragmime_web::fight::{self, Collection, FileKind, Options, Session};
use std::path::{Path, PathBuf};

/// How many of the files from earlier runs the page offers.
const EARLIER_ROUNDS: usize = 100;
const EARLIER_FIGHTERS: usize = 20;

#[derive(Debug, clap::Args)]
// The page has a switch for it, which starts on.
#[command(mut_arg("knockout", |flag| flag.hide(true)))]
pub struct Args {
    /// Opponents to offer: .mime files, formula files, scripted:NAME, or matches or tables to learn
    /// one from
    #[arg(value_name = "FIGHTER", default_value = "bundled:rusher")]
    opponents: Vec<PathBuf>,
    /// Where rounds and trained fighters are saved; no file is replaced
    #[arg(short, long, value_name = "DIR|FILE.fight", default_value = "fight-play")]
    output: PathBuf,
    /// How to learn, here and at first on the page [default: combined]
    #[arg(long, value_name = "NAME", value_parser = learner_parser())]
    learner: Option<Learner>,
    #[command(flatten)]
    learning: Learning,
    #[command(flatten)]
    playing: Playing,
    /// For training and for the fighters' chance; each round adds 1
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    browser: Browser,
}

pub fn run(args: &Args) -> Outcome {
    let options = Options {
        settings: args.playing.settings(Settings::default().frames)?,
        learner: args.learner.unwrap_or(Learner::Combined),
        search: args.learning.search.unwrap_or_default(),
        seed: args.seed,
    };
    let mut session = Session::new(options, collect(args)?);
    let stop = stop_flag()?;
    let server = args.browser.show(fight::site())?;
    fight::serve(&server, &mut session, &stop);
    match session.close() {
        0 => Ok(()),
        lost => {
            let cause = format!("{lost} of the rounds could not be saved");
            Err(Error::explained(cause).in_file(&args.output).into())
        }
    }
}

/// The named opponents, the scripted ones, and what earlier runs saved.
fn collect(args: &Args) -> Result<Collection> {
    let saves = Saves::open(&args.output)?;
    let mut opponents = named_opponents(args)?;
    for name in scripted::NAMES {
        let opponent = contender::scripted(name)?;
        if opponents.iter().all(|named| named.name != opponent.name) {
            opponents.push(opponent);
        }
    }
    let rounds = saves.latest(FileKind::Round, EARLIER_ROUNDS);
    let mut fighters = saves.latest(FileKind::Fighter, EARLIER_FIGHTERS);
    fighters.retain(|path| !args.opponents.iter().any(|named| is_same_file(named, path)));

    let mut collection = Collection::new(Box::new(move |kind, bytes| save(&saves, kind, bytes)));
    opponents.into_iter().for_each(|it| collection.add_opponent(it.name, it.mind));
    for path in rounds.iter().chain(&fighters).filter(|path| path.is_file()) {
        match dataset::read(path) {
            Ok(Content::Match(recording)) => collection.add_round(recording, path),
            Ok(Content::Fighter(model)) => collection.add_copy(model, Some(path)),
            Ok(_) => {
                console::warn(format_args!("skipped {}: not a round or a fighter", path.display()))
            }
            Err(error) => console::warn(format_args!("skipped {}", error.reason())),
        }
    }
    Ok(collection)
}

/// `--learner` and `--search` are for the page too, so only `--player` needs matches to be named.
fn named_opponents(args: &Args) -> Result<Vec<Contender>> {
    let named = Named::open_all(&args.opponents)?;
    if args.learning.player.is_some() && !named.iter().any(Named::is_material) {
        return Err(nothing_to_learn());
    }
    contender::of_all(named, &args.opponents, args.learner, &args.learning, args.seed)
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn save(saves: &Saves, kind: FileKind, bytes: &[u8]) -> Result<PathBuf, String> {
    let saved = saves.save(kind, bytes).map_err(|error| error.to_string());
    match &saved {
        Ok(path) => console::note(format_args!("saved {}", path.display())),
        Err(error) => console::warn(error),
    }
    saved
}
