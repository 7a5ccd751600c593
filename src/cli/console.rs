//! Results go to standard output, and everything else to standard error. Nothing here panics
//! on a closed pipe, as `println!` does.

use super::Outcome;
use crate::output::Notice;
use crate::{Error, Progress};
use fragmime_dataset::selection::Skipped;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Whether `-o` leads to standard output. The results then go to standard error.
static IS_STDOUT_TAKEN: AtomicBool = AtomicBool::new(false);

/// Is given each line, and whether it is a warning. Set by a program that embeds this one, and has its own ways to tell them.
pub(super) static LISTENER: OnceLock<fn(&str, bool)> = OnceLock::new();

pub(super) fn heed(notice: Notice) {
    match notice {
        Notice::StdoutTaken => IS_STDOUT_TAKEN.store(true, Ordering::Relaxed),
        Notice::BackedUp { output, backup } => warn(format_args!(
            "{}: the earlier file may hold work of yours, and is kept as {}",
            output.display(),
            backup.display()
        )),
    }
}

/// Prints a result and a newline.
pub(super) fn print(text: impl Display) -> Outcome {
    if let Some(listener) = LISTENER.get() {
        listener(&text.to_string(), false);
        return Ok(());
    }
    if IS_STDOUT_TAKEN.load(Ordering::Relaxed) {
        _ = writeln!(io::stderr(), "{text}");
        return Ok(());
    }
    let mut out = io::stdout().lock();
    let printed = writeln!(out, "{text}").and_then(|()| out.flush());
    printed.map_err(|cause| Error::io("write to it", Path::new("standard output"), &cause).into())
}

/// Prints a result that holds strangers' text.
pub(super) fn print_lines(text: impl Display) -> Outcome {
    print(Vec::from_iter(text.to_string().lines().map(printable)).join("\n"))
}

pub(super) fn warn_of_damage(file: &Path, warnings: &[String]) {
    for warning in warnings {
        warn(format_args!("{}: {warning}", file.display()));
    }
}

/// A warning for each entry, or for each reason if they are many.
pub(super) fn warn_of_all(verb: &str, all: &[Skipped], in_full: bool) {
    let listed = if in_full { all.to_vec() } else { Skipped::digest(all) };
    listed.iter().for_each(|it| warn(format_args!("{verb}{}: {}", it.what, it.why)));
    if listed.len() < all.len() {
        note(format_args!("--verbose lists all {}.", all.len()));
    }
}

/// Such as "1 demo" or "2 demos".
pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn warn(text: impl Display) {
    match LISTENER.get() {
        Some(listener) => listener(&printable(&text.to_string()), true),
        None => remark("warning", text),
    }
}

/// What is going on, for whoever watches.
pub(super) fn note(text: impl Display) {
    let text = printable(&text.to_string());
    match LISTENER.get() {
        Some(listener) => listener(&text, false),
        // With standard error gone there is nobody left to tell.
        None => _ = writeln!(io::stderr(), "{text}"),
    }
}

pub(super) fn error(error: &Error) {
    remark("error", error);
}

fn remark(label: &str, text: impl Display) {
    note(format_args!("{label}: {text}"));
}

/// A stranger's text, such as a file's name, without the characters that steer a terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// Drawn only on a terminal, and cleared when dropped. Print inside its `suspend`.
pub(super) fn progress(task: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}% {elapsed}")
        .expect("the template is valid")
        .progress_chars("=> ");
    ProgressBar::new(steps)
        .with_style(style)
        .with_message(task)
        .with_finish(ProgressFinish::AndClear)
}

/// Shows a bar for as long as `work` runs.
pub(super) fn with_progress<T>(work: impl FnOnce(Progress) -> T) -> T {
    const STEPS: u64 = 1000;
    let bar = progress("", STEPS);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    work(&|share, stage| {
        bar.set_position((share * STEPS as f32) as u64);
        bar.set_message(stage);
    })
}
