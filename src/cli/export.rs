use super::Outcome;
use super::choosing::Offer;
use super::console::{self, counted};
use super::inputs::Reading;
use super::samples::{Samples, Track};
use crate::demo_files::{self, DemoFile};
use crate::output::{Draft, Output, Rows, has_ending, holds_exactly, numbered};
use crate::parallel::in_order;
use crate::temporary::Temporary;
use crate::{Demo, Error, Result, archive};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fragmime_dataset::selection::{Criteria, Skipped};
use fragmime_export::{Format, Layout, Piece, Slice, Table, Writer};
use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Leaves room for a number and the endings within the 255 bytes of a file's name.
const LONGEST_STEM: usize = 220;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Demo files (.mvd, .qwd, .dm2 or .mvd2, gzipped or not), or folders to search
    #[arg(required = true, value_name = "DEMO")]
    demos: Vec<PathBuf>,
    /// One .parquet, .csv or .csv.gz file for all demos, or a folder for a file each
    #[arg(short, long, value_name = "FILE|DIR")]
    output: PathBuf,
    /// A row for each player in each frame, for each event, or for each decision of a player
    #[arg(long, default_value = "frames", value_parser = one_of(Table::ALL, Table::name))]
    table: Table,
    /// For a folder or a pipe [default: parquet for a folder, csv for a pipe]
    #[arg(long, value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,
    /// List every skipped and damaged file, however many there are
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten, next_help_heading = "For samples")]
    sampling: Sampling,
}

#[derive(Debug, Default, PartialEq, clap::Args)]
struct Sampling {
    /// A .bsp or .map file, a bundled arena, a folder of maps, or the name of one of the demos' maps [default: each demo's own, if it is found near it]
    #[arg(long)]
    map: Option<PathBuf>,
    /// Only the person whose name contains this; repeat it for their other names [default: everybody]
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Only this deathmatch mode; several are pooled [default: the most played, with 1 and 3 as one]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    mode: Vec<u8>,
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(name))
        .try_map(move |word| all.into_iter().find(|&it| name(it) == word).ok_or("not a choice"))
}

enum Target {
    File(Output),
    /// With what had to be made of it.
    Folder {
        _made: Temporary,
    },
}

/// What the files become, in their order. Rows are a `Slice` of their demo, and then a `Piece`.
enum Step<'a, Rows> {
    Unread(&'a DemoFile, Error),
    /// With the demo's damage.
    Begin(&'a Path, Vec<Skipped>),
    Rows(Rows),
}

pub(super) fn run(args: &Args) -> Outcome {
    if args.table != Table::Samples && args.sampling != Sampling::default() {
        let cause = "--map, --player and --mode choose samples";
        return Err(Error::new(cause, "add --table samples, or leave them out")
            .wrong_call()
            .into());
    }
    let files = DemoFile::expand_existing(&args.demos)?;
    let (target, format) = target(args)?;
    let layout = Layout { table: args.table, format };
    let mut export = Export::new(args, &target, layout);
    match args.table {
        Table::Samples => add_samples(&mut export)?,
        _ => add_recorded(&mut export, &files)?,
    }
    export.close()?;
    export.report()
}

fn add_recorded(export: &mut Export, files: &[DemoFile]) -> Result<()> {
    let (bar, layout) = (console::progress("exporting demos", files.len() as u64), export.layout);
    rayon::in_place_scope_fifo(|scope| {
        let demos = in_order(scope, files.iter(), 1, |file| (file, file.open()));
        let slices = bar.wrap_iter(demos).flat_map(|(file, demo)| cut(file, demo, layout));
        in_order(scope, slices, 2, move |step| encode(step, layout))
            .try_for_each(|step| export.take(step))
    })
}

fn add_samples(export: &mut Export) -> Result<()> {
    let (&Args { ref demos, ref sampling, verbose, .. }, layout) = (export.args, export.layout);
    let offer = Offer::open(demos, sampling.map.as_ref(), &Reading::everything(verbose))?;
    let (players, modes) = (sampling.player.clone(), sampling.mode.clone());
    let weights = fragmime_env::deathmatch::spaces().usual_weights();
    let samples =
        Samples::choose(offer, Criteria { players, modes, ..Criteria::default() }, weights)?;
    console::warn_of_all("skipped ", &samples.skipped, verbose);
    let files = samples.files();
    let bar = console::progress("exporting demos", files.len() as u64);
    let encode =
        |it: Track| layout.encode_samples((it.file, it.level), it.recording, it.player, &it.rows);
    rayon::in_place_scope_fifo(|scope| {
        let read = in_order(scope, 0..files.len(), 1, |demo| samples.read(demo, encode));
        bar.wrap_iter(read).zip(&files).try_for_each(|(pieces, file)| {
            export.take(Step::Begin(Path::new(file), Vec::new()))?;
            pieces?.into_iter().try_for_each(|piece| export.take(Step::Rows(piece)))
        })
    })
}

fn target(args: &Args) -> Result<(Target, Format)> {
    let path = &args.output;
    let refuse = |cause, advice| Err(Error::new(cause, advice).in_file(path).wrong_call());
    let is_bare = path.extension().is_none();
    if Output::names_a_folder(path) || is_bare && path.symlink_metadata().is_err() {
        let made = Output::folder(path)?;
        return Ok((Target::Folder { _made: made }, args.format.unwrap_or(Format::Parquet)));
    }
    let output = Output::check(path, &args.demos)?;
    let is_csv = has_ending(path, ".csv") || has_ending(path, ".csv.gz");
    let named = has_ending(path, ".parquet").then_some(Format::Parquet);
    let format = match (named.or(is_csv.then_some(Format::Csv)), args.format) {
        (Some(named), Some(asked)) if named != asked => {
            return refuse("the name and --format disagree", "leave out --format");
        }
        (Some(named), _) => named,
        (None, asked) if output.is_stream() => asked.unwrap_or(Format::Csv),
        (None, _) => {
            let advice = "end the name in .parquet, .csv or .csv.gz, or in / for a folder";
            return refuse("this kind of file cannot be written", advice);
        }
    };
    Ok((Target::File(output), format))
}

fn stem_of(file: &Path) -> String {
    let stem = demo_files::stem_and_ending(file).0;
    // Readers of folders pass over names that start with these.
    let stem = stem[..stem.floor_char_boundary(LONGEST_STEM)].trim_start_matches(['.', '_']);
    if stem.is_empty() { "demo" } else { stem }.to_owned()
}

type Uncoded<'a> = Step<'a, (Arc<Demo>, Slice)>;

fn cut(file: &DemoFile, demo: Result<Demo>, layout: Layout) -> Vec<Uncoded<'_>> {
    let demo = match demo {
        Ok(demo) => Arc::new(demo),
        Err(error) => return vec![Step::Unread(file, error)],
    };
    let rows = layout.slices(demo.levels()).into_iter().map(|it| Step::Rows((demo.clone(), it)));
    [Step::Begin(&file.path, archive::damage(&demo))].into_iter().chain(rows).collect()
}

fn encode(step: Uncoded, layout: Layout) -> Step<io::Result<Piece>> {
    match step {
        Step::Unread(file, error) => Step::Unread(file, error),
        Step::Begin(file, damage) => Step::Begin(file, damage),
        Step::Rows((demo, slice)) => {
            Step::Rows(layout.encode(&demo.path().to_string_lossy(), demo.levels(), &slice))
        }
    }
}

struct Export<'a> {
    args: &'a Args,
    target: &'a Target,
    layout: Layout,
    open: Option<(Output, Writer<Draft>)>,
    /// Of the demo that is being written into a folder.
    stem: String,
    /// The names that this run wrote, in lower case, as some file systems ignore it.
    written: BTreeSet<String>,
    demos: usize,
    rows: usize,
    damage: Vec<Skipped>,
    failures: Vec<(bool, Error)>,
}

impl<'a> Export<'a> {
    fn new(args: &'a Args, target: &'a Target, layout: Layout) -> Self {
        let (stem, written, damage, failures) = Default::default();
        Self {
            args,
            target,
            layout,
            open: None,
            stem,
            written,
            demos: 0,
            rows: 0,
            damage,
            failures,
        }
    }

    fn take(&mut self, step: Step<io::Result<Piece>>) -> Result<()> {
        match step {
            Step::Unread(file, error) => self.failures.push((file.should_be_a_demo(), error)),
            Step::Begin(file, damage) => {
                self.begin(file)?;
                self.demos += 1;
                self.damage.extend(damage);
            }
            Step::Rows(piece) => {
                let (output, writer) = self.open.as_mut().expect("a demo has begun");
                self.rows += piece.as_ref().map_or(0, Piece::rows);
                piece.and_then(|it| writer.append(it)).map_err(|cause| output.failed(&cause))?;
            }
        }
        Ok(())
    }

    fn begin(&mut self, file: &Path) -> Result<()> {
        let output = match self.target {
            Target::File(_) if self.open.is_some() => return Ok(()),
            Target::File(output) => output.clone(),
            Target::Folder { .. } => {
                self.close()?;
                self.stem = stem_of(file);
                let free = self.names().find(|it| self.path(it).symlink_metadata().is_err());
                Output::check(&self.path(&free.expect("numbers abound")), &[])?
            }
        };
        let writer = Writer::new(self.layout, output.begin()?).map_err(|it| output.failed(&it))?;
        self.open = Some((output, writer));
        Ok(())
    }

    /// `x.frames.csv`, `x-2.frames.csv` and so on, but for those that this run wrote.
    fn names(&self) -> impl Iterator<Item = String> {
        let Layout { table, format } = self.layout;
        numbered(&self.stem)
            .map(move |stem| format!("{stem}.{}.{}", table.name(), format.name()))
            .filter(|name| !self.written.contains(&name.to_lowercase()))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.args.output.join(name)
    }

    /// The name of an earlier table of the same demo as `table`, or else the first that is free.
    fn name_for(&self, table: &Path) -> io::Result<String> {
        let mut rows = None;
        for name in self.names() {
            let path = self.path(&name);
            if path.symlink_metadata().is_err() || holds_exactly(&path, File::open(table)?) {
                return Ok(name);
            }
            let new = rows.take().map_or_else(|| Rows::of(table), Ok)?;
            if rows.insert(new).cover(&path) {
                return Ok(name);
            }
        }
        unreachable!("numbers abound")
    }

    fn close(&mut self) -> Result<()> {
        let Some((output, writer)) = self.open.take() else { return Ok(()) };
        let draft = writer.finish().map_err(|cause| output.failed(&cause))?;
        let (Target::Folder { .. }, Some(table)) = (self.target, draft.path()) else {
            return draft.commit();
        };
        let name = self.name_for(table).map_err(|cause| output.failed(&cause))?;
        self.written.insert(name.to_lowercase());
        draft.commit_to(&Output::check(&self.path(&name), &[])?)
    }

    fn report(self) -> Outcome {
        let Args { demos, output, verbose, table, .. } = self.args;
        if self.demos == 0 {
            return Err(demo_files::none_read(demos, self.failures).into());
        }
        let skipped = Vec::from_iter(self.failures.iter().map(|(_, error)| error.to_skipped()));
        console::warn_of_all("", &self.damage, *verbose);
        console::warn_of_all("skipped ", &skipped, *verbose);
        let (rows, demos) = (counted(self.rows, "row"), counted(self.demos, "demo"));
        let each = if matches!(self.target, Target::Folder { .. }) { ", a file each" } else { "" };
        let summary =
            format!("Wrote {}: {rows} of {} from {demos}{each}.", output.display(), table.name());
        match self.target {
            // It may be standard output.
            Target::File(output) if output.is_stream() => console::note(summary),
            _ => console::print_lines(summary)?,
        }
        Ok(())
    }
}
