use super::inputs::Reading;
use super::maps::Asked;
use super::{Outcome, console};
use crate::comparison::Rivals;
use crate::map_search::Nearby;
use crate::output::Output;
use crate::{Error, Map};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Demos of the two players, together or apart, or folders of them
    #[arg(required = true, value_name = "DEMO")]
    demos: Vec<PathBuf>,
    /// Part of a name; give it twice
    #[arg(long, required = true, value_name = "NAME")]
    player: Vec<String>,
    /// A folder of maps; or one map, to take only the play on it [default: all, looked for near the demos]
    #[arg(long)]
    map: Option<PathBuf>,
    /// Write the report as a page, with every figure and plans of the maps
    #[arg(short, long, value_name = "REPORT.html")]
    output: Option<PathBuf>,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
    /// List every file that was skipped or damaged, however many there are
    #[arg(short, long)]
    verbose: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let [a, b] = &args.player[..] else {
        let cause = format!("a comparison is of 2 players, not {}", args.player.len());
        return Err(Error::new(cause, "give --player twice").wrong_call().into());
    };
    let read = Vec::from_iter(args.demos.iter().chain(&args.map).cloned());
    let output =
        args.output.as_ref().map(|path| Output::ending_in(&[".html", ".htm"], path, &read));
    let (output, asked) = (output.transpose()?, Asked::of(args.map.as_ref())?);
    let mut reading = Reading::default();
    reading.verbose = args.verbose;
    let mut demos = reading.demos_with_warnings(&args.demos)?;
    let (mut named, mut folder) = (None, None);
    match asked {
        Asked::Nothing => {}
        Asked::Map(map) => named = Some(*map),
        Asked::Name(name, _) if demos.maps().iter().any(|map| map.name == name) => {
            demos.keep_only(&name)
        }
        Asked::Name(_, maps) => folder = Some(maps?),
        Asked::Folder(maps) => folder = Some(maps),
    }
    let rivals = Rivals::of(&demos, [a, b], named.as_ref())?;
    let maps = match named {
        Some(map) => vec![map],
        None => maps_of(&rivals, &folder.unwrap_or_else(|| Nearby::of(&demos.paths()))),
    };
    let comparison = console::with_progress(|progress| rivals.compare(&maps, progress))?;
    comparison.warnings().iter().for_each(console::warn);
    if let Some(output) = output {
        output.write(comparison.to_html(&maps).as_bytes())?;
    }
    if args.json { console::print(comparison.to_json()) } else { console::print_lines(comparison) }
}

/// One damaged map does not hold up a report over many.
fn maps_of(rivals: &Rivals, nearby: &Nearby) -> Vec<Map> {
    let find = |name: String| {
        let levels = || rivals.levels().filter(|level| level.map.to_lowercase() == name);
        let found = nearby.by_name(&name, |map| levels().any(|level| map.fits(level)));
        found.inspect_err(|error| console::warn(error.reason())).ok()?
    };
    let names = BTreeSet::from_iter(rivals.levels().map(|level| level.map.to_lowercase()));
    names.into_iter().filter_map(find).collect()
}
