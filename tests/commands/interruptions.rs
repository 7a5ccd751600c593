//! Signals, full disks and closed pipes.
#![cfg(target_os = "linux")]

use crate::{Desk, assert_has, common};
use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGTERM};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A quick line for each command that writes one file, without its `-o`, and a name for that.
const WRITERS: [(&str, &str); 10] = [
    ("export short.mvd", "old.csv"),
    ("export short.mvd --table events", "old.parquet"),
    ("train short.mvd --config small.toml --budget 0.1 --without tactics", "old.mime"),
    ("match scripted:zapper scripted:zapper --map kiln --minutes 0.02", "old.mvd"),
    ("eval short.mvd --against short.mvd --player zap", "old.html"),
    ("waypoints short.mvd --budget 0.1", "old.svg"),
    ("fight train bundled:rusher --learner graph", "old.mime"),
    ("fight match scripted:rusher", "old.fight"),
    ("fight eval scripted:rusher --against bundled:rusher --matches 1", "old.html"),
    ("fight explain bundled:rusher --learner graph", "old.txt"),
];

/// The program, after the shell has run `setup`.
fn after(setup: &str, desk: &Desk, line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$0\" {line}"), env!("CARGO_BIN_EXE_fragmime")]);
    shell.current_dir(desk.0.path());
    shell
}

/// With one thread, and an input that does not end.
fn start(setup: &str, desk: &Desk, line: &str) -> Child {
    // A child inherits a signal that is ignored, as these are in a background job, but no handler.
    for signal in [SIGINT, SIGHUP] {
        signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
    }
    let mut command = after(setup, desk, line);
    command.env("RAYON_NUM_THREADS", "1").stdin(Stdio::piped()).stdout(Stdio::null());
    command.stderr(Stdio::null()).spawn().unwrap()
}

fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(120));
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn has_a_begun_draft(folder: &Path) -> bool {
    folder.read_dir().into_iter().flatten().flatten().any(|entry| {
        entry.file_name().to_string_lossy().starts_with('.')
            && entry.metadata().is_ok_and(|file| file.len() > 0)
    })
}

fn send(signal: i32, child: &Child) {
    let line = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

fn end_with(signal: i32, mut child: Child) {
    let _input = child.stdin.take();
    send(signal, &child);
    assert_eq!(child.wait().unwrap().signal(), Some(signal));
}

#[test]
fn a_signal_in_the_middle_of_writing_leaves_the_earlier_file_and_no_draft() {
    let desk = Desk::new();
    desk.write("old.csv", "earlier");
    let files = desk.files();
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGKILL] {
        let child = start(":", &desk, "export short.mvd /dev/stdin -o old.csv");
        wait_until(|| has_a_begun_draft(desk.0.path()));
        end_with(signal, child);
        assert_eq!(desk.text("old.csv"), "earlier");
        assert!(signal == SIGKILL || desk.files() == files, "{signal}");
    }
}

#[test]
fn a_signal_leaves_no_folder_that_was_made_for_the_job() {
    let desk = Desk::new();
    let files = desk.files();
    for line in ["quickstart", "fight quickstart", "export /dev/stdin"] {
        let child = start(":", &desk, &format!("{line} -o new/deep"));
        wait_until(|| desk.path("new/deep").exists());
        end_with(SIGINT, child);
        assert_eq!(desk.files(), files, "{line}");
    }
}

#[test]
fn a_signal_that_nohup_switched_off_stays_off() {
    let desk = Desk::new();
    let mut child = start("trap '' HUP", &desk, "export short.mvd /dev/stdin -o new.csv");
    wait_until(|| has_a_begun_draft(desk.0.path()));
    send(SIGHUP, &child);
    assert!(child.wait().unwrap().success() && desk.path("new.csv").exists());
}

#[test]
fn a_full_disk_fails_the_job_and_leaves_the_earlier_file() {
    let desk = Desk::new();
    for (line, name) in WRITERS {
        desk.write(name, "earlier");
        let files = desk.files();
        let run = after("ulimit -f 0", &desk, &format!("{line} -o {name}")).output().unwrap();
        let err = String::from_utf8(run.stderr).unwrap();
        assert_has(&err, &[&format!("error: {name}: cannot write it: file too large")]);
        assert_eq!((run.status.code(), desk.files()), (Some(1), files), "{line}");
        assert_eq!(desk.text(name), "earlier");
    }
    desk.link_stdout();
    let line = "export short.mvd --format parquet -o stdout > full";
    let run = after("ulimit -f 0", &desk, line).output().unwrap();
    assert_has(
        &String::from_utf8(run.stderr).unwrap(),
        &["stdout: cannot write it: file too large"],
    );
    assert_eq!(run.status.code(), Some(1));
}

#[test]
fn a_closed_pipe_ends_the_job_quietly() {
    let desk = Desk::new();
    desk.link_stdout();
    let to_pipe = [0, 1, 3, 5, 7].map(|at| format!("{} -o stdout", WRITERS[at].0));
    let printing =
        ["--help", "export --help", "--version", "export short.mvd --table events -o a.csv"];
    for line in to_pipe.iter().map(String::as_str).chain(printing) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = common::command(desk.0.path(), &Vec::from_iter(line.split(' ')));
        let run = command.stdout(writer).output().unwrap();
        let err = String::from_utf8(run.stderr).unwrap();
        assert!(run.status.success() && !err.contains("pipe"), "{line}: {err}");
    }
}
