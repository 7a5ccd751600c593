//! Folders of mixed maps, games, copies and junk.

use crate::{Desk, OTHER_MAP, SHORT, arena_text, assert_has, gzip, list, with_players};

/// `short.mvd` is the only sound, whole demo of kiln in `in`.
fn archive() -> Desk {
    let desk = Desk::new();
    desk.write("in/a/cut.mvd", &SHORT[..SHORT.len() * 3 / 4]);
    desk.write("in/a/short.mvd", &*SHORT);
    desk.write("in/b/copy.dem", gzip(&SHORT));
    desk.write("in/b/elsewhere.mvd.gz", &OTHER_MAP[..40_000]);
    desk.write("in/empty.mvd", "");
    desk.write("in/kiln.map", "a linker's map");
    std::fs::File::create(desk.path("in/huge.mvd")).unwrap().set_len(1100 << 20).unwrap();
    desk.ok(
        "match scripted:zapper scripted:zapper --map kiln --game quake2 --minutes 0.05 -o in/q.dm2",
    );
    #[cfg(unix)]
    {
        for (link, target) in [("circle", "circle"), ("dangling.mvd", "gone"), ("up", ".")] {
            std::os::unix::fs::symlink(target, desk.path(&format!("in/{link}"))).unwrap();
        }
        let made = std::process::Command::new("mkfifo").arg(desk.path("in/pipe.mvd")).status();
        assert!(made.unwrap().success());
    }
    desk
}

fn assert_junk_is_named(report: &str) {
    assert_has(report, &["empty.mvd: the file is empty", "huge.mvd: larger than", "kiln.map: not"]);
    #[cfg(unix)]
    assert_has(
        report,
        &["circle: cannot read", "dangling.mvd: cannot read", "pipe.mvd: it is a pipe"],
    );
}

#[test]
fn an_archive_trains_the_bot_of_its_one_good_demo_and_says_why() {
    let desk = archive();
    let run = desk.ok("train in --map kiln --config small.toml -o mixed.mime");
    assert_junk_is_named(&run.out);
    let reasons = [
        "cut.mvd: it repeats",
        "copy.dem: it repeats",
        "played on millrace",
        "q.dm2: it is a demo of Quake II",
    ];
    assert_has(&run.out, &reasons);
    desk.ok("train short.mvd --config small.toml -o clean.mime");
    assert!(desk.read("mixed.mime") == desk.read("clean.mime"));

    let listed = desk.ok("waypoints in -o mixed.json").err;
    assert_has(&listed, &["of 2 maps", "millrace  ", "Quake II and QuakeWorld", "Taking kiln"]);
}

#[test]
fn no_bad_file_stops_a_batch_and_threads_change_nothing() {
    let desk = archive();
    desk.write("out.none", "");
    for (line, output) in [
        ("inspect in --json", "out.none"),
        ("export in --table events -o out.parquet", "out.parquet"),
        ("waypoints in -o out.json", "out.json"),
        ("eval in --player zap --against in --floor in -o out.html", "out.html"),
    ] {
        let run = desk.ok(line);
        assert_junk_is_named(&run.err);
        assert!(
            (run.out.into_bytes(), desk.read(output)) == desk.with_threads(1, line, output),
            "{line}"
        );
    }
}

#[test]
#[cfg(unix)]
fn named_outright_a_dead_pipe_or_link_is_skipped_and_a_live_pipe_is_read() {
    use std::io::Write;
    let (desk, (reader, mut writer)) = (archive(), std::io::pipe().unwrap());
    let line = ["waypoints", "in/pipe.mvd", "in/dangling.mvd", "/dev/stdin", "-o", "piped.json"];
    let feeder = std::thread::spawn(move || writer.write_all(&SHORT));
    let run = crate::common::command(desk.0.path(), &line).stdin(reader).output().unwrap();
    let err = String::from_utf8(run.stderr).unwrap();
    assert_has(&err, &["pipe.mvd: cannot read it: nobody writes", "skipped in/dangling.mvd"]);
    feeder.join().unwrap().unwrap();
    desk.ok("waypoints short.mvd -o clean.json");
    assert!(desk.read("piped.json") == desk.read("clean.json"));
}

#[test]
fn a_map_is_asked_for_by_name_with_or_without_its_file() {
    let desk = Desk::new();
    desk.write("far/yard.map", arena_text("millrace"));
    desk.write("in/long.mvd", &*SHORT);
    desk.ok("match scripted:zapper scripted:zapper --map far/yard.map --minutes 0.2 -o in/y.mvd");
    let map_of = |line: &str| {
        let run = desk.ok(&format!("waypoints in {line} -o out.json"));
        let json: serde_json::Value = serde_json::from_slice(&desk.read("out.json")).unwrap();
        (json["map"].as_str().unwrap().to_owned(), run.err)
    };
    let (map, err) = map_of("--map YARD");
    assert!(map == "yard" && !err.contains("Taking"), "{err}");
    assert_has(&err, &["long.mvd: it was played on kiln", "the map would add"]);

    desk.write("maps/yard.map", arena_text("millrace"));
    let (map, err) = map_of("--map yard");
    assert!(map == "yard" && !err.contains("the map would add"), "{err}");

    let run = desk.run("train in --map dm99 -o out.mime");
    assert_eq!(run.code, 1);
    assert_has(&run.err, &["kiln  ", "yard  ", "dm99: no such map"]);
}

#[test]
fn the_report_on_a_thousand_files_is_short_unless_all_is_asked_for() {
    let desk = Desk::new();
    desk.write("in/good.mvd", &SHORT[..SHORT.len() / 4]);
    (0..1000).for_each(|n| desk.write(&format!("in/{n:03}.txt"), "gg"));
    (0..30).for_each(|n| desk.write(&format!("in/m{n:02}.mvd"), &OTHER_MAP[..4000]));
    let line = "waypoints in --map kiln -o out.json";
    let short = desk.ok(line).err;
    assert!(short.lines().count() < 15, "{short}");
    assert_has(
        &short,
        &["000.txt (and 999 more): not a", "m00.mvd (and 29 more): it was played on another map"],
    );
    assert!(desk.ok(&format!("{line} --verbose")).err.lines().count() > 1030);
}

#[test]
fn a_budget_limits_the_play_that_is_used_and_favours_the_wanted_player() {
    let desk = Desk::new();
    let run = desk.ok("train short.mvd --player zap --budget 0.5 --config small.toml -o out.mime");
    let (used, skipped) = run.out.split_once("Skipped").unwrap();
    assert!(used.contains("zapper 1 in") && !used.contains("rocketeer"), "{used}");
    assert_has(skipped, &["rocketeer 0 in short.mvd: it is over the budget, which took 1 of 2"]);

    desk.write("people.mvd", with_players(|_, player| player.is_bot = false));
    let verdict = desk.json("eval kiln.mvd.gz --against people.mvd --budget 0.5");
    let warnings = list(&verdict["warnings"]).iter().map(ToString::to_string);
    assert_eq!(warnings.filter(|warning| warning.contains("over the budget")).count(), 2);
}
