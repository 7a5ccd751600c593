use super::{Outcome, console, play_match};
use crate::archive::Archive;
use crate::output::Output;
use crate::temporary::Temporary;
use crate::{Bot, Demo, Map, MatchOptions, Result, TrainOptions, Waypoints, training};
use std::path::{Path, PathBuf};

const ARENA: &str = "millrace";
const RECORDING: &[u8] = include_bytes!("../../recordings/scripted-millrace.mvd.gz");
const TEACHERS: [&str; 2] = ["rocketeer", "zapper"];
const MINUTES: f64 = 3.0;

const DEMO: &str = "scripted-millrace.mvd.gz";
const MATCH: &str = "match.mvd";
const PICTURE: &str = "waypoints.svg";
const GRAPH: &str = "waypoints.json";

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The folder to write into
    #[arg(short, long, value_name = "DIR", default_value = "quickstart")]
    output: PathBuf,
}

/// The files to write, with what each one is.
pub(super) struct Folder<'a> {
    path: &'a Path,
    files: Vec<(PathBuf, Vec<u8>, String)>,
    _made: Temporary,
}

impl<'a> Folder<'a> {
    /// Makes the folder, and checks that a file called `probe` could be written there.
    pub fn create(path: &'a Path, probe: &str) -> Result<Self> {
        let made = Output::folder(path)?;
        Output::check(&path.join(probe), &[])?;
        Ok(Self { path, files: Vec::new(), _made: made })
    }

    pub fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>, what: impl Into<String>) {
        self.files.push((self.path.join(name), bytes.into(), what.into()));
    }

    /// Writes all or none, and returns the list of them.
    pub fn write(&self) -> Result<String> {
        let outputs = self.files.iter().map(|(path, ..)| Output::check(path, &[]));
        let outputs = outputs.collect::<Result<Vec<_>>>()?;
        let contents = self.files.iter().map(|(_, bytes, _)| bytes.as_slice());
        Output::write_together(&Vec::from_iter(outputs.iter().zip(contents)))?;
        let width = self.files.iter().map(|(path, ..)| path.as_os_str().len()).max().unwrap_or(0);
        let mut list = String::from("Wrote:");
        for (path, _, what) in &self.files {
            list += &format!("\n  {:width$}  {what}", path.display());
        }
        Ok(list)
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let mut folder = Folder::create(&args.output, MATCH)?;
    let map = Map::arena(ARENA).expect("it is bundled");
    let demo = Demo::from_bytes(RECORDING, Path::new(DEMO))?;
    folder.add(DEMO, RECORDING, "the demo that was learned from");

    console::print(format_args!(
        "Learning a bot from each of two scripted players, in a bundled demo on {ARENA}."
    ))?;
    let mut bots = Vec::new();
    for teacher in TEACHERS {
        let bot = learn(teacher, &demo, &map)?;
        folder.add(
            &format!("{teacher}.mime"),
            bot.to_bytes()?,
            format!("the bot that imitates {teacher}"),
        );
        bots.push(bot);
    }

    let options = MatchOptions { minutes: MINUTES, ..MatchOptions::default() };
    let played = play_match::play(&Vec::from_iter(&bots), &map, &options)?;
    folder.add(MATCH, played.to_bytes()?, "their match, as a QuakeWorld server demo");
    let waypoints = Waypoints::of_bot(&bots[0], Some(&map))?;
    folder.add(
        PICTURE,
        waypoints.to_svg(Some(&map), None)?,
        "the first bot's routes; open it in a browser",
    );
    folder.add(GRAPH, waypoints.to_json(), "the same, for programs");

    let (scores, written) = (play_match::describe(&played), folder.write()?);
    let next = next_steps(folder.path);
    console::print_lines(format_args!(
        "\nThe two learned bots play on {scores}\n\n{written}\n\n{next}"
    ))
}

fn learn(teacher: &str, demo: &Demo, map: &Map) -> Result<Bot> {
    let options = TrainOptions { player: Some(teacher.into()), ..TrainOptions::default() };
    let demos = &Archive::of(std::slice::from_ref(demo));
    let (bot, _) =
        console::with_progress(|progress| training::train(demos, Some(map), &options, progress))?;
    Ok(bot)
}

fn next_steps(folder: &Path) -> String {
    let file = |name: &str| quoted(&folder.join(name).to_string_lossy());
    let teacher = TEACHERS[0];
    let (bot, demo, report) = (file(&format!("{teacher}.mime")), file(DEMO), file("report.html"));
    format!(
        "Try next:\n  \
         fragmime view {bot}\n  \
         fragmime play {bot}\n  \
         fragmime match {bot} scripted:baseline --map {ARENA} --minutes 2 --explain 30\n  \
         fragmime eval {bot} --against {demo} --player {teacher} --minutes 3 -o {report}\n  \
         fragmime train YOUR_DEMOS --map YOUR_MAP.bsp -o yours.mime"
    )
}

/// For pasting into a shell.
pub(super) fn quoted(path: &str) -> String {
    if path.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter)) {
        path.to_owned()
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}
