use super::choosing::Offer;
use super::inputs::{self, Kind, Reading};
use super::train::Learning;
use super::{Outcome, console};
use crate::output::{Output, has_ending};
use crate::waypoint_files::WaypointFile;
use crate::{Error, Map, Result, WaypointFormat, Waypoints, map_search, training};
use fragmime_dataset::selection::Criteria;
use fragmime_nav::NavMap;
use fragmime_waypoints::{Comparison, Coverage, Exported, NavFile, NavFormat};
use fragmime_world::World;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(super) const ENDINGS: [&str; 5] = [".json", ".svg", ".gltf", ".bot", ".nav"];

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// One map, one bot, one waypoint file (.json, .bot or .nav), or any number of demos and folders of demos
    #[arg(required = true, value_name = "MAP|BOT|DEMO|FILE")]
    inputs: Vec<PathBuf>,
    /// A .bsp or .map file, or a bundled arena [default: the input's own, if it is near it]
    #[arg(long)]
    map: Option<PathBuf>,
    /// The game state whose field the picture shows; 0, the commonest, by default
    #[arg(long, value_name = "N")]
    state: Option<usize>,
    /// Which of Quake II's two .nav formats to write
    #[arg(long, value_enum, requires = "output")]
    format: Option<Nav>,
    /// Reduce the graph to at most this many nodes [default: the format's limit]
    #[arg(long, value_name = "N", requires = "output")]
    markers: Option<usize>,
    /// Report which links of this waypoint file are found and missed, and which routes it lacks
    #[arg(long, value_name = "FILE")]
    compare: Option<PathBuf>,
    /// The file to write: .json, .svg, .gltf, .bot for KTX's Frogbots, or .nav for Quake II's bots
    #[arg(short, long, value_name = "FILE", required_unless_present = "compare")]
    output: Option<PathBuf>,
    #[command(flatten, next_help_heading = "From demos")]
    learning: Learning,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Nav {
    /// The 2023 re-release's
    KexNav,
    /// JABot's, which yquake2remaster loads
    JabotNav,
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Picture,
    File(WaypointFormat),
    /// The format of the .nav file that was read.
    SameNav,
}

struct Input {
    waypoints: Waypoints,
    map: Option<Map>,
    nav: Option<NavFile>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let kept = Vec::from_iter(args.inputs.iter().chain(&args.compare).cloned());
    let check = |path: &PathBuf| Output::ending_in(&ENDINGS, path, &kept);
    let output = args.output.as_ref().map(check).transpose()?;
    let target = target(args)?;
    let theirs = args.compare.as_deref().map(WaypointFile::open).transpose()?;
    let input = input(args, target)?;
    let (waypoints, map) = (&input.waypoints, input.map.as_ref());
    let world = waypoints.world(map)?;
    let comparison = match args.compare.as_deref().zip(theirs) {
        Some((path, theirs)) => {
            let theirs = theirs.waypoints(path, map)?;
            let comparison = Comparison::new(&waypoints.0.graph, &theirs.0.graph, world)
                .map_err(|cause| Error::new(cause, "compare a part of the map").in_file(path))?;
            format!("Compared with {}:\n{comparison}", path.display())
        }
        None => String::new(),
    };
    let mut lines = Vec::new();
    if let Some((output, path)) = output.zip(args.output.as_ref()) {
        let exported = export(&input, target, args)?;
        output.write(&exported.bytes)?;
        exported.warnings.iter().for_each(console::warn);
        lines.push(format!("Wrote {}: {}.", path.display(), exported.summary));
    }
    if matches!(target, Target::Picture | Target::File(WaypointFormat::Json))
        && args.output.is_some()
    {
        lines.extend(states(waypoints));
    }
    lines.extend(coverage(waypoints, world));
    lines.extend(comparison.lines().map(String::from));
    console::print_lines(lines.join("\n"))
}

/// A graph that somebody else made is not held to the map's items.
fn coverage(waypoints: &Waypoints, world: Option<&World>) -> Vec<String> {
    let world = world.filter(|_| !waypoints.0.graph.is_given());
    let explored = world.map(|world| (world, fragmime_bot::explored(world).0));
    let map = explored.as_ref().map(|(world, graph)| NavMap::of(world, graph));
    let Coverage { unreachable, unvisited } = waypoints.0.coverage(map.as_ref());
    let blocked =
        unreachable.iter().map(|(item, why)| format!("Cannot be reached: {item}, as {why}."));
    let unseen =
        (!unvisited.is_empty()).then(|| format!("No demo reached: {}.", unvisited.join(", ")));
    blocked.chain(unseen).collect()
}

fn target(args: &Args) -> Result<Target> {
    let ending = ENDINGS
        .into_iter()
        .find(|it| args.output.as_ref().is_some_and(|path| has_ending(path, it)));
    let refuse = |cause, advice| Err(Error::new(cause, advice).wrong_call());
    let target = match (ending, args.format) {
        (Some(".nav") | None, Some(Nav::KexNav)) => Target::File(WaypointFormat::KexNav),
        (Some(".nav") | None, Some(Nav::JabotNav)) => Target::File(WaypointFormat::JabotNav),
        (_, Some(_)) => {
            return refuse("--format is for .nav files", "leave it out, or end the name in .nav");
        }
        (Some(".nav"), None) => Target::SameNav,
        (Some(".svg"), None) => Target::Picture,
        (Some(".gltf"), None) => Target::File(WaypointFormat::Gltf),
        (Some(".bot"), None) => Target::File(WaypointFormat::Ktx),
        (_, None) => Target::File(WaypointFormat::Json),
    };
    if args.state.is_some() && target != Target::Picture {
        return refuse("--state is for pictures", "leave it out, since the JSON holds every state");
    }
    if target == Target::SameNav
        && !matches!(WaypointFile::open(&args.inputs[0]), Ok(WaypointFile::Nav(_)))
    {
        let advice = "add --format kex-nav for the 2023 re-release, or --format jabot-nav";
        return refuse("two formats end in .nav", advice);
    }
    Ok(target)
}

fn input(args: &Args, target: Target) -> Result<Input> {
    let named = || args.map.as_ref().map(Map::open).transpose();
    let without_nav = |(waypoints, map)| Input { waypoints, map, nav: None };
    let input = match source(args)? {
        Some((path, Kind::Bot)) => without_nav(of_bot(path, named()?)?),
        Some((path, Kind::Map)) => without_nav(of_map(path, args)?),
        Some((path, _)) => of_file(path, named()?, args, target)?,
        None => without_nav(of_demos(args)?),
    };
    Ok(input)
}

/// The input that is not a demo, if there is one.
fn source(args: &Args) -> Result<Option<(&Path, Kind)>> {
    let mut kinds = args.inputs.iter().map(|path| (path.as_path(), Kind::of(path)));
    let Some((path, kind)) = kinds.find(|(_, kind)| *kind != Kind::Demos) else { return Ok(None) };
    let refuse = |cause, advice| Err(Error::new(cause, advice).in_file(path).wrong_call());
    if args.inputs.len() > 1 {
        refuse("only demos can be combined", "name this file alone")
    } else if args.learning != Learning::default() {
        refuse(
            if kind == Kind::Map {
                "a map has no demos to choose among"
            } else {
                "its waypoints are learned already"
            },
            "leave out --player, --mode, --team-size, --config and --seed",
        )
    } else {
        Ok(Some((path, kind)))
    }
}

fn of_map(path: &Path, args: &Args) -> Result<(Waypoints, Option<Map>)> {
    if args.map.is_some() {
        return Err(Error::new("it is a map itself", "leave out --map").in_file(path).wrong_call());
    }
    let map = Map::open(path)?;
    Ok((Waypoints::of_map(&map)?, Some(map)))
}

fn of_bot(path: &Path, named: Option<Map>) -> Result<(Waypoints, Option<Map>)> {
    let bot = inputs::bot(path)?;
    let map = match named {
        Some(map) => Some(map),
        None => {
            let waypoints = Waypoints::of_bot(&bot, None)?;
            let map = map_search::by_name(&waypoints.0.map, &[path], |map| {
                waypoints.check_fit(map).is_ok()
            })?;
            or_warn(map, &waypoints.0.map, "floor plan, and no link is checked")
        }
    };
    Ok((Waypoints::of_bot(&bot, map.as_ref())?, map))
}

fn of_file(path: &Path, named: Option<Map>, args: &Args, target: Target) -> Result<Input> {
    let file = WaypointFile::open(path)?;
    let is_copy = match &file {
        WaypointFile::Json(_) => target == Target::File(WaypointFormat::Json),
        WaypointFile::Nav(nav) => {
            is_format_of(nav, target) || target == Target::File(WaypointFormat::Json)
        }
        WaypointFile::Ktx(_) => false,
    };
    let map = if named.is_some() || is_copy && args.markers.is_none() && args.compare.is_none() {
        named
    } else {
        let (name, near) = (file.map_name(path), [path, args.compare.as_deref().unwrap_or(path)]);
        let map = map_search::by_name(&name, &near, |map| file.waypoints(path, Some(map)).is_ok())?;
        match target {
            _ if matches!(file, WaypointFile::Ktx(_)) => map,
            Target::File(WaypointFormat::Ktx) => map,
            Target::Picture => or_warn(map, &name, "floor plan"),
            Target::File(WaypointFormat::Gltf) => or_warn(map, &name, "geometry"),
            _ => or_warn(map, &name, "check of the links against its walls"),
        }
    };
    let waypoints = file.waypoints(path, map.as_ref())?;
    let nav = if let WaypointFile::Nav(nav) = file { Some(nav) } else { None };
    Ok(Input { waypoints, map, nav })
}

fn of_demos(args: &Args) -> Result<(Waypoints, Option<Map>)> {
    let options = args.learning.options()?;
    let offer = Offer::open(&args.inputs, args.map.as_ref(), &args.reading)?;
    let selection = offer.select(Criteria { single_map: true, ..options.criteria() })?;
    let map = offer.map_of(&selection.maps[0]);
    let (waypoints, skipped) = console::with_progress(|progress| {
        progress(0.0, "learning waypoints");
        training::graph(&offer.demos, selection, &options)
    })?;
    console::warn_of_all("skipped ", &skipped, args.reading.verbose);
    if map.is_none() {
        console::warn(format_args!("the map would add {}", fragmime_train::MAP_ADDS_TO_WAYPOINTS));
    }
    drop(offer);
    Ok((waypoints, map.and_then(Rc::into_inner)))
}

/// Warns of what will be `missing` if the map was not found.
fn or_warn(map: Option<Map>, name: &str, missing: &str) -> Option<Map> {
    if map.is_none() {
        console::warn(format_args!(
            "the map \"{name}\" was not found, so there is no {missing}; name it with --map"
        ));
    }
    map
}

fn format_of(nav: &NavFile) -> WaypointFormat {
    match nav.format() {
        NavFormat::Kex => WaypointFormat::KexNav,
        NavFormat::Jabot => WaypointFormat::JabotNav,
    }
}

fn is_format_of(nav: &NavFile, target: Target) -> bool {
    [Target::SameNav, Target::File(format_of(nav))].contains(&target)
}

fn export(input: &Input, target: Target, args: &Args) -> Result<Exported> {
    let (waypoints, map) = (&input.waypoints, input.map.as_ref());
    match (target, &input.nav) {
        (_, Some(nav)) if is_format_of(nav, target) && args.markers.is_none() => Ok(nav.export()),
        (Target::SameNav, nav) => waypoints.exported(
            nav.as_ref().map_or(WaypointFormat::KexNav, format_of),
            map,
            args.markers,
        ),
        (Target::File(format), _) => waypoints.exported(format, map, args.markers),
        (Target::Picture, _) => {
            waypoints.as_text(map, args.markers, |it| it.to_svg(map, args.state))
        }
    }
}

fn states(waypoints: &Waypoints) -> impl Iterator<Item = String> {
    waypoints.0.states.iter().enumerate().map(|(number, state)| {
        let (percent, description) =
            (state.time_share * 100.0, console::printable(&state.description));
        format!("  state {number}: {percent:2.0}% of the time, {description}")
    })
}
