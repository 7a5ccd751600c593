use super::folder::Folder;
use super::{Outcome, console, play_match};
use crate::{Bot, Demo, Map, MatchOptions, Result, TrainOptions, Waypoints, training};
use std::path::{Path, PathBuf};

const ARENA: &str = "millrace";
const RECORDING: &[u8] = include_bytes!("../../recordings/scripted-millrace.mvd.gz");
const TEACHERS: [&str; 2] = ["rocketeer", "zapper"];
const MINUTES: f64 = 3.0;
const PRACTICE_HOURS: f64 = 4.0;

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

pub(super) fn run(args: &Args) -> Outcome {
    let mut folder = Folder::create(&args.output)?;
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
    let next = next_steps(&folder);
    console::print_lines(format_args!(
        "\nThe two learned bots play on {scores}\n\n{written}\n\n{next}"
    ))
}

fn learn(teacher: &str, demo: &Demo, map: &Map) -> Result<Bot> {
    let options = TrainOptions {
        player: Some(teacher.into()),
        practice_hours: Some(PRACTICE_HOURS),
        ..TrainOptions::default()
    };
    let demos = std::slice::from_ref(demo);
    let (bot, _) = console::with_progress(|progress| {
        training::train_held(demos, Some(map), &options, progress)
    })?;
    Ok(bot)
}

fn next_steps(folder: &Folder) -> String {
    let file = |name: &str| folder.for_shell(name);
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
