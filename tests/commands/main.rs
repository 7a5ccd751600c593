//! The commands that learn and play, end to end, with one small bot shared between the tests.

mod any_map;
mod archives;
mod awkward;
mod browser;
#[path = "../common/mod.rs"]
mod common;
mod compare;
mod corpus;
mod eval;
mod export;
mod fight;
mod interruptions;
mod limits;
mod links;
mod matches;
mod outputs;
mod practice;
mod quickstart;
mod reference;
mod refusals;
mod series;
mod server;
mod train;
mod waypoints;

use common::Run;
use flate2::{Compression, write::GzEncoder};
use fragmime_core::{Player, Recording};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use tempfile::TempDir;

const SMALL: &str = "\
[reaction]
epochs = 1

[practice]
hours = 0
";
const BUNDLED: &[u8] = include_bytes!("../../recordings/scripted-kiln.mvd.gz");
const OTHER_MAP: &[u8] = include_bytes!("../../recordings/scripted-millrace.mvd.gz");

/// A minute between the two teachers, which is quicker to learn from than the bundled demo.
static DUEL: LazyLock<Recording> =
    LazyLock::new(|| common::scripted_match("kiln", 2, 3, false, 60));
static SHORT: LazyLock<Vec<u8>> = LazyLock::new(|| fragmime_demo::write(&DUEL).unwrap());

static BOT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let desk = Desk::new();
    desk.ok("train kiln.mvd.gz --config small.toml -o bot.mime");
    desk.read("bot.mime")
});

/// A scratch folder to run the program in.
struct Desk(TempDir);

impl Desk {
    fn bare() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn new() -> Self {
        let desk = Self::bare();
        desk.write("small.toml", SMALL);
        desk.write("kiln.mvd.gz", BUNDLED);
        desk.write("millrace.mvd.gz", OTHER_MAP);
        desk.write("short.mvd", &*SHORT);
        desk
    }

    /// Also holds `bot.mime`, trained on `kiln.mvd.gz`.
    fn with_bot() -> Self {
        let desk = Self::new();
        desk.write("bot.mime", &*BOT);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Makes `stdout` lead to standard output. A fault then cannot harm the system's own link.
    #[cfg(target_os = "linux")]
    fn link_stdout(&self) {
        std::os::unix::fs::symlink("/proc/self/fd/1", self.path("stdout")).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn files(&self) -> BTreeSet<PathBuf> {
        self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    fn run(&self, line: &str) -> Run {
        common::fragmime(self.0.path(), &Vec::from_iter(line.split(' ')))
    }

    #[track_caller]
    fn ok(&self, line: &str) -> Run {
        let run = self.run(line);
        assert_eq!(run.code, 0, "{line}: {}", run.err);
        run
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json")).out).unwrap()
    }

    /// What the line prints and writes to `output` with so many threads.
    fn with_threads(&self, threads: u8, line: &str, output: &str) -> (Vec<u8>, Vec<u8>) {
        let mut command = common::command(self.0.path(), &Vec::from_iter(line.split(' ')));
        let run = command.env("RAYON_NUM_THREADS", threads.to_string()).output().unwrap();
        assert!(run.status.success(), "{line}");
        (run.stdout, self.read(output))
    }
}

/// The demo of that minute, with each player changed.
fn with_players(change: impl Fn(usize, &mut Player)) -> Vec<u8> {
    let mut duel = DUEL.clone();
    duel.players.iter_mut().enumerate().for_each(|(number, player)| change(number, player));
    fragmime_demo::write(&duel).unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn arena_text(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("maps/{name}.map"))).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in: {text}"));
}

#[test]
fn each_shell_gets_completions_of_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(
            &Desk::bare().ok(&format!("completions {shell}")).out,
            &["waypoints", "no-open"],
        );
    }
}
