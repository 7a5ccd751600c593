use super::console::{self, printable};
use super::describe::{BotSummary, MapSummary};
use super::inputs::{self, Kind};
use super::scoreboard::{self, clock};
use super::{Outcome, Stop};
use crate::demo_files::{self, DemoFile};
use crate::parallel::in_order;
use crate::summary::{DemoSummary, LevelSummary};
use crate::{Error, Map, Result};
use serde::Serialize;
use std::fmt::Display;
use std::path::PathBuf;

/// For each core, so that one long demo does not leave the others idle.
const PAGES_AHEAD: usize = 4;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Demo files (.mvd, .qwd, .dm2 or .mvd2, gzipped or not), folders to search for them, maps and bots
    #[arg(required = true, value_name = "DEMO|MAP|BOT")]
    demos: Vec<PathBuf>,
    /// Print one JSON object a line, a file each
    #[arg(long)]
    json: bool,
    /// Fail on a cut-off or damaged demo instead of showing what it holds
    #[arg(long)]
    strict: bool,
}

/// A demo as it is shown, which is far smaller than the demo.
struct Page {
    warnings: Vec<String>,
    text: String,
}

/// A file that fails does not keep the others from being shown.
pub(super) fn run(args: &Args) -> Outcome {
    let files = DemoFile::expand(&args.demos)?;
    let bar = console::progress("reading demos", files.len() as u64);
    let (mut shown, mut failed) = (0, 0);
    let mut take = |file: &DemoFile, page: Result<Page>| -> Outcome {
        match page {
            Ok(page) if args.strict && !page.warnings.is_empty() => {
                let advice = "leave out --strict to see what it holds";
                console::error(&Error::new(&page.warnings[0], advice).in_file(&file.path));
                failed += 1;
            }
            Ok(page) => {
                show(file, &page, !args.json && shown > 0)?;
                shown += 1;
            }
            Err(error) if file.named || args.strict && file.should_be_a_demo() => {
                console::error(&error);
                failed += 1;
            }
            Err(error) => console::warn(format_args!("skipped {}", error.reason())),
        }
        Ok(())
    };
    rayon::in_place_scope_fifo(|scope| {
        let pages = in_order(scope, files.iter(), PAGES_AHEAD, |file| (file, page(file, args)));
        bar.wrap_iter(pages).try_for_each(|(file, page)| bar.suspend(|| take(file, page)))
    })?;
    match (shown, failed) {
        (0, 0) => Err(demo_files::none_found(&args.demos).into()),
        (_, 0) => Ok(()),
        _ => Err(Stop::Reported),
    }
}

fn page(file: &DemoFile, args: &Args) -> Result<Page> {
    match if file.named { Kind::of(&file.path) } else { Kind::Demos } {
        Kind::Map => {
            return Ok(summarised(MapSummary::of(&Map::open(&file.path)?, &file.path), args));
        }
        Kind::Bot => return Ok(summarised(BotSummary::of(&inputs::bot(&file.path)?), args)),
        Kind::Demos | Kind::Waypoints => {}
    }
    let demo = file.open()?;
    let text = || if args.json { demo.to_json() } else { describe(&demo.summary()) };
    Ok(Page { warnings: demo.warnings().to_vec(), text: demo_files::guarded(&file.path, text)? })
}

fn summarised(summary: impl Serialize + Display, args: &Args) -> Page {
    let json = || serde_json::to_string(&summary).expect("a summary is plain data");
    Page { warnings: Vec::new(), text: if args.json { json() } else { summary.to_string() } }
}

fn show(file: &DemoFile, page: &Page, after_a_gap: bool) -> Outcome {
    console::warn_of_damage(&file.path, &page.warnings);
    console::print(format_args!("{}{}", if after_a_gap { "\n" } else { "" }, page.text))
}

fn describe(demo: &DemoSummary) -> String {
    let mut lines = vec![format!("{} ({} {})", printable(&demo.file), demo.game, demo.format)];
    for level in &demo.levels {
        lines.push(headline(level));
        if !level.players.is_empty() {
            lines.extend(scoreboard::lines(level));
        }
    }
    lines.join("\n")
}

fn headline(level: &LevelSummary) -> String {
    let mut parts = vec![level.map.to_owned(), format!("deathmatch {}", level.mode)];
    parts.extend(level.variant.map(str::to_owned));
    parts.extend(level.teams.then(|| "teams".to_owned()));
    parts.push(clock(level.duration_s));
    if level.match_end_s - level.match_start_s < level.duration_s {
        parts.push(format!(
            "match from {} to {}",
            clock(level.match_start_s),
            clock(level.match_end_s)
        ));
    }
    parts.extend((level.paused_s >= 1.0).then(|| format!("paused for {}", clock(level.paused_s))));
    parts.push(match level.recorder {
        Some(name) => format!("recorded by {name}"),
        None => format!("recorded by a {}", level.viewpoint),
    });
    parts.push(match level.players.iter().map(|player| player.commands).sum() {
        0usize => "no commands".to_owned(),
        count => format!("{count} commands"),
    });
    format!("  {}", parts.join(", "))
}
