use super::console::{self, printable};
use super::scoreboard::{self, clock};
use super::{Outcome, Stop};
use crate::demo_files::{self, DemoFile, Opened};
use crate::summary::{DemoSummary, LevelSummary};
use crate::{Demo, Error, Result};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Demo files (.mvd, .qwd, .dm2 or .mvd2, gzipped or not), or folders to search
    #[arg(required = true, value_name = "DEMO")]
    demos: Vec<PathBuf>,
    /// Print one JSON object a line, a file each
    #[arg(long)]
    json: bool,
    /// Fail on a cut-off or damaged demo instead of showing what it holds
    #[arg(long)]
    strict: bool,
}

/// A file that fails does not keep the others from being shown.
pub(super) fn run(args: &Args) -> Outcome {
    let files = DemoFile::expand(&args.demos)?;
    let bar = console::progress("reading demos", files.len() as u64);
    let (mut shown, mut failed) = (0, 0);
    for file in bar.wrap_iter(files.iter()) {
        let opened = open(file, args.strict);
        bar.suspend(|| -> Outcome {
            match opened {
                Ok(Opened::Demo(demo)) => {
                    show(&demo, args.json, shown == 0)?;
                    shown += 1;
                }
                Ok(Opened::Skipped(why)) => console::warn(format_args!("skipped {}", why.reason())),
                Err(error) => {
                    console::error(&error);
                    failed += 1;
                }
            }
            Ok(())
        })?;
    }
    match (shown, failed) {
        (0, 0) => Err(demo_files::none_found(&args.demos).into()),
        (_, 0) => Ok(()),
        _ => Err(Stop::Reported),
    }
}

fn open(file: &DemoFile, strict: bool) -> Result<Opened> {
    match file.open()? {
        Opened::Skipped(error) if strict && file.claims_to_be_a_demo() => Err(error),
        Opened::Demo(demo) if strict && !demo.warnings().is_empty() => {
            let advice = "leave out --strict to see what it holds";
            Err(Error::new(&demo.warnings()[0], advice).in_file(&file.path))
        }
        opened => Ok(opened),
    }
}

fn show(demo: &Demo, json: bool, is_first: bool) -> Outcome {
    console::warn_of_damage(demo);
    if json {
        return console::print(demo.to_json());
    }
    let gap = if is_first { "" } else { "\n" };
    console::print(format_args!("{gap}{}", describe(&demo.summary())))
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
