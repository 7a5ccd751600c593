use super::inputs::{self, Kind};
use super::train::Learning;
use super::{Outcome, console};
use crate::output::{Output, has_ending};
use crate::{Error, Map, Result, Waypoints, map_search, training};
use std::path::{Path, PathBuf};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// One bot, one waypoint .json file, or any number of demos and folders of demos
    #[arg(required = true, value_name = "BOT|DEMO|FILE.json")]
    inputs: Vec<PathBuf>,
    /// A .bsp or .map file, or a bundled arena [default: the input's own, if it is near it]
    #[arg(long)]
    map: Option<PathBuf>,
    /// The game state whose field the picture shows; 0, the commonest, by default
    #[arg(long, value_name = "N")]
    state: Option<usize>,
    /// The file to write: .json for programs, or .svg for a picture
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten, next_help_heading = "From demos")]
    learning: Learning,
}

pub(super) fn run(args: &Args) -> Outcome {
    let output = Output::ending_in(&[".json", ".svg"], &args.output, &args.inputs)?;
    let is_picture = has_ending(&args.output, ".svg");
    if args.state.is_some() && !is_picture {
        let advice = "leave it out, since the JSON holds every state";
        return Err(Error::new("--state is for pictures", advice).wrong_call().into());
    }
    let named = args.map.as_ref().map(Map::open).transpose()?;
    let (waypoints, map) = match source(args)? {
        Some((path, Kind::Bot)) => of_bot(path, named)?,
        Some((path, _)) => of_json(path, named, is_picture)?,
        None => of_demos(args, named)?,
    };
    let text =
        if is_picture { waypoints.to_svg(map.as_ref(), args.state)? } else { waypoints.to_json() };
    output.write(text.as_bytes())?;
    console::print_lines(describe(&waypoints, &args.output))
}

/// The input that is not a demo, if there is one.
fn source(args: &Args) -> Result<Option<(&Path, Kind)>> {
    let mut kinds = args.inputs.iter().map(|path| (path.as_path(), Kind::of(path)));
    let Some((path, kind)) = kinds.find(|(_, kind)| *kind != Kind::Demos) else { return Ok(None) };
    let refuse = |cause, advice| Err(Error::new(cause, advice).in_file(path).wrong_call());
    if args.inputs.len() > 1 {
        refuse("only demos can be combined", "name this file alone")
    } else if args.learning != Learning::default() {
        refuse("its waypoints are learned already", "leave out --player, --config and --seed")
    } else {
        Ok(Some((path, kind)))
    }
}

fn of_bot(path: &Path, named: Option<Map>) -> Result<(Waypoints, Option<Map>)> {
    let bot = inputs::bot(path)?;
    let map = match named {
        Some(map) => Some(map),
        None => search(&Waypoints::of_bot(&bot, None)?, path, "floor plan")?,
    };
    Ok((Waypoints::of_bot(&bot, map.as_ref())?, map))
}

fn of_json(path: &Path, named: Option<Map>, is_picture: bool) -> Result<(Waypoints, Option<Map>)> {
    let waypoints = Waypoints::open(path)?;
    let map = match named {
        Some(map) => waypoints.check_fit(&map).map(|()| Some(map)).map_err(|e| e.in_file(path))?,
        None if is_picture => search(&waypoints, path, "floor plan")?,
        None => None,
    };
    Ok((waypoints, map))
}

fn of_demos(args: &Args, named: Option<Map>) -> Result<(Waypoints, Option<Map>)> {
    let options = args.learning.options()?;
    let demos = inputs::demos_with_warnings(&args.inputs)?;
    let map = inputs::map_to_learn_on(&demos, named)?;
    let (waypoints, skipped) = console::with_progress(|progress| {
        progress(0.0, "learning waypoints");
        training::graph(&demos, map.as_ref(), &options)
    })?;
    skipped.iter().for_each(|it| console::warn(format_args!("skipped {}: {}", it.what, it.why)));
    if map.is_none() {
        console::warn(format_args!("the map would add {}", fragmime_bot::MAP_ADDS_TO_WAYPOINTS));
    }
    Ok((waypoints, map))
}

/// Warns of what will be `missing` if the map is not found.
fn search(waypoints: &Waypoints, near: &Path, missing: &str) -> Result<Option<Map>> {
    let name = &waypoints.0.map;
    let map = map_search::by_name(name, &[near], |map| waypoints.check_fit(map).is_ok())?;
    if map.is_none() {
        console::warn(format_args!(
            "the map \"{name}\" was not found, so there is no {missing}; name it with --map"
        ));
    }
    Ok(map)
}

fn describe(waypoints: &Waypoints, output: &Path) -> String {
    let (graph, states) = (&waypoints.0.graph, &waypoints.0.states);
    let (nodes, edges) = (graph.nodes.len(), graph.edges.len());
    let mut lines = vec![format!("Wrote {}: {nodes} nodes and {edges} edges.", output.display())];
    for (number, state) in states.iter().enumerate() {
        let percent = state.time_share * 100.0;
        lines.push(format!(
            "  state {number}: {percent:2.0}% of the time, {}",
            console::printable(&state.description)
        ));
    }
    lines.join("\n")
}
