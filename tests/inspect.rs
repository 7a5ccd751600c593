mod common;

use common::fragmime;
use fragmime_core::Recording;
use serde_json::json;
use std::fs;
use std::sync::LazyLock;
use tempfile::TempDir;

static MATCH: LazyLock<Recording> =
    LazyLock::new(|| common::scripted_match("kiln", 2, 3, false, 30));

/// Holds `duel.mvd` and its first half, `cut.mvd`.
fn folder() -> TempDir {
    let (folder, bytes) = (tempfile::tempdir().unwrap(), fragmime_demo::write(&MATCH).unwrap());
    fs::write(folder.path().join("duel.mvd"), &bytes).unwrap();
    fs::write(folder.path().join("cut.mvd"), &bytes[..bytes.len() / 2]).unwrap();
    folder
}

#[test]
fn json_has_the_promised_fields() {
    let run = fragmime(folder().path(), &["inspect", "duel.mvd", "--json", "--strict"]);
    assert_eq!((run.code, &*run.err), (0, ""));
    let [demo] = &run.json()[..] else { panic!("{}", run.out) };
    let head = ["file", "format", "game", "warnings"].map(|key| &demo[key]);
    assert_eq!(json!(head), json!(["duel.mvd", "mvd", "quakeworld", []]));
    let level = &demo["levels"][0];
    assert_eq!(level["map"], "kiln");
    assert!((level["duration_s"].as_f64().unwrap() - 30.0).abs() < 0.02);
    for id in MATCH.player_ids() {
        let (player, tally) = (&level["players"][id.index()], MATCH.tally(id));
        let fields =
            ["name", "is_bot", "frags", "deaths", "shots", "pickups"].map(|key| &player[key]);
        let name = &MATCH.player(id).name;
        assert_eq!(
            json!(fields),
            json!([name, true, tally.frags, tally.deaths, tally.shots, tally.pickups])
        );
        assert!(!tally.pickups.is_empty());
    }
}

#[test]
fn the_text_names_the_map_and_the_players() {
    let run = fragmime(folder().path(), &["inspect", "duel.mvd"]);
    assert!(run.out.contains("kiln, deathmatch 3, 0:30"), "{}", run.out);
    assert!(MATCH.players.iter().all(|player| run.out.contains(&format!("{} (bot)", player.name))));
}

#[test]
fn a_cut_off_demo_warns_unless_strictness_makes_it_fail() {
    let folder = folder();
    let run = fragmime(folder.path(), &["inspect", "cut.mvd", "--json"]);
    assert!(
        run.code == 0 && run.err.starts_with("warning: cut.mvd: the demo is cut off"),
        "{}",
        run.err
    );
    assert!(run.json()[0]["warnings"][0].is_string());
    assert!(run.json()[0]["levels"][0]["duration_s"].as_f64().unwrap() > 10.0);
    let run = fragmime(folder.path(), &["inspect", "cut.mvd", "--strict"]);
    assert!(
        run.code == 1 && run.out.is_empty() && run.err.starts_with("error: cut.mvd: "),
        "{}",
        run.err
    );
}

#[test]
fn folders_are_searched_in_order_and_other_files_skipped() {
    let folder = folder();
    fs::create_dir(folder.path().join("a")).unwrap();
    fs::rename(folder.path().join("cut.mvd"), folder.path().join("a/no extension")).unwrap();
    fs::write(folder.path().join("notes.txt"), "gg").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.path().join("a/loop")).unwrap();
    let run = fragmime(folder.path(), &["inspect", ".", "duel.mvd", "--json"]);
    let files: Vec<_> =
        run.json().iter().map(|demo| demo["file"].as_str().unwrap().replace('\\', "/")).collect();
    assert_eq!((run.code, json!(files)), (0, json!(["./a/no extension", "./duel.mvd"])));
    assert!(run.err.contains("notes.txt: not a QuakeWorld demo"), "{}", run.err);
}

#[test]
fn strictness_also_catches_an_unreadable_demo_in_a_folder() {
    let folder = folder();
    fs::write(folder.path().join("cut.mvd"), "").unwrap();
    assert_eq!(fragmime(folder.path(), &["inspect", "."]).code, 0);
    assert_eq!(fragmime(folder.path(), &["inspect", ".", "--strict"]).code, 1);
}

#[test]
fn a_bad_file_fails_the_job_but_not_the_other_files() {
    let folder = folder();
    fs::write(folder.path().join("q2.dm2"), b"\x05\0\0\0\x0c\x38\0\0\0").unwrap();
    let run = fragmime(folder.path(), &["inspect", "missing.mvd", "q2.dm2", "duel.mvd", "--json"]);
    assert_eq!((run.code, run.json().len()), (1, 1));
    assert!(
        run.err.contains("error: missing.mvd: cannot read it")
            && run.err.contains("check the path")
    );
    assert!(run.err.contains("error: q2.dm2: Quake II protocol 56 (KMQuake2)"), "{}", run.err);
}

#[test]
fn a_folder_without_demos_is_an_error() {
    let run = fragmime(tempfile::tempdir().unwrap().path(), &["inspect", "."]);
    assert!(run.code == 1 && run.err.contains("no demos found"), "{}", run.err);
}

#[test]
fn wrong_calls_exit_with_2() {
    for args in [&[][..], &["inspect"], &["inspect", "x", "--frob"], &["frob"]] {
        let run = fragmime(&std::env::temp_dir(), args);
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains("Usage"), "{args:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_job_quietly() {
    let (folder, (reader, writer)) = (folder(), std::io::pipe().unwrap());
    drop(reader);
    let output =
        common::command(folder.path(), &["inspect", "duel.mvd"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn file_names_cannot_steer_the_terminal() {
    let run = fragmime(&std::env::temp_dir(), &["inspect", "\x1b[2Jgone.mvd"]);
    assert!(run.err.starts_with("error: ?[2Jgone.mvd"), "{}", run.err);
}

#[test]
#[ignore = "needs the corpus"]
fn a_real_duel_has_the_figures_of_its_ktxstats() {
    let file = "quakeworld/demos/aerowalk/20240617-1927_1on1_dago_vs_floc[aerowalk].mvd";
    let demos =
        fragmime(&fragmime_testkit::corpus::root(), &["inspect", file, "--json", "--strict"])
            .json();
    let paths =
        ["/name", "/frags", "/deaths", "/shots/rl", "/shots/lg", "/pickups/ra", "/pickups/mega"];
    let figures = paths.map(|path| demos[0]["levels"][0]["players"][0].pointer(path));
    assert_eq!(json!(figures), json!(["dago", 24, 10, 268, 273, 12, 11]));
}
