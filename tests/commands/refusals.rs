//! Bad input gets the right exit code and a message that names it, and leaves no file.

use crate::{BOT, Desk, SHORT, arena_text};

/// A command line, and a part of its error.
type Case<'a> = (&'a str, &'a str);

fn check(code: i32, cases: &[Case]) {
    let desk = Desk::with_bot();
    let mut flipped = BOT.clone();
    flipped[BOT.len() / 2] ^= 0x55;
    desk.write("flipped.mime", flipped);
    desk.write("cut.mime", &BOT[..BOT.len() / 2]);
    desk.write("new.mime", [b"FRAGMIME".as_slice(), &999u32.to_le_bytes(), &BOT[12..]].concat());
    desk.write("cut.mvd", &SHORT[..40]);
    desk.write("cut.map", &arena_text("kiln")[..3000]);
    desk.write("cut.json", "{\"format\": \"fragmime-waypoints\", \"version\": 1, \"nodes\": [");
    desk.write("typo.toml", "[motion]\n\nprimitves = 3\n");
    desk.write("range.toml", "[strategy]\nstates = 0\n");
    desk.write("notes/readme.txt", "no demos here");
    for empty in ["empty.mime", "empty.mvd", "empty.json", "empty.bsp"] {
        desk.write(empty, "");
    }
    let files = desk.files();
    for (line, part) in cases {
        let run = desk.run(line);
        assert_eq!((run.code, &*run.out), (code, ""), "{line}: {}", run.err);
        assert!(run.err.contains(part), "{line}: {}", run.err);
        assert_eq!(desk.files(), files, "{line}");
    }
}

#[test]
fn bad_demos() {
    check(
        1,
        &[
            ("train gone.mvd -o out.mime", "gone.mvd: cannot read it"),
            ("train short.mvd gone.mvd -o out.mime", "gone.mvd: cannot read it"),
            ("train empty.mvd -o out.mime", "empty.mvd: the file is empty"),
            ("train cut.mvd -o out.mime", "cut.mvd: "),
            ("train bot.mime -o out.mime", "bot.mime: not a QuakeWorld demo"),
            ("train notes -o out.mime", "notes: no demos found"),
            ("train short.mvd --player nobody -o out.mime", "\"rocketeer 0\", \"zapper 1\""),
            ("train short.mvd --player er -o out.mime", "several"),
            ("eval gone.mvd --against short.mvd -o out.html", "gone.mvd: cannot read it"),
            ("eval bot.mime --against empty.mvd -o out.html", "empty.mvd: the file is empty"),
            ("eval bot.mime --against short.mvd --floor cut.mvd -o out.html", "cut.mvd: "),
            ("eval short.mvd --against short.mvd --player nobody", "\"rocketeer 0\", \"zapper 1\""),
            ("export short.mvd gone.mvd -o out.csv", "gone.mvd: cannot read it"),
            ("export empty.mvd -o out.parquet", "empty.mvd: the file is empty"),
            ("export notes -o new/out", "notes: no demos found"),
            ("waypoints small.toml -o out.svg", "small.toml: not a QuakeWorld demo"),
        ],
    );
}

#[test]
fn bad_bots() {
    check(
        1,
        &[
            ("match gone.mime bot.mime --map kiln -o out.mvd", "gone.mime: cannot read it"),
            ("match empty.mime bot.mime --map kiln -o out.mvd", "empty.mime: it is not a bot"),
            ("match bot.mime short.mvd --map kiln -o out.mvd", "short.mvd: it is not a bot"),
            ("match bot.mime notes --map kiln -o out.mvd", "notes: cannot read it"),
            ("match cut.mime cut.mime --map kiln -o out.mvd", "cut.mime: it is damaged"),
            (
                "match new.mime new.mime --map kiln -o out.mvd",
                "new.mime: it has format version 999",
            ),
            ("eval flipped.mime --against short.mvd -o out.html", "flipped.mime: it is damaged"),
            ("eval bot.mime --against short.mvd --opponent cut.mime", "cut.mime: it is damaged"),
            ("waypoints empty.mime -o out.svg", "empty.mime: it is not a bot"),
        ],
    );
}

#[test]
fn bad_and_wrong_maps() {
    check(
        1,
        &[
            ("train short.mvd --map gone.bsp -o out.mime", "gone.bsp: no such map"),
            ("train short.mvd --map empty.bsp -o out.mime", "empty.bsp: not a map"),
            ("train short.mvd --map cut.map -o out.mime", "cut.map: line"),
            ("match bot.mime bot.mime --map short.mvd -o out.mvd", "short.mvd: not a map"),
            ("train short.mvd --map millrace -o out.mime", "short.mvd: it was played on kiln"),
            ("match bot.mime bot.mime --map kiln --game quake2", "bot.mime: it learned QuakeWorld"),
            ("survey cut.map -o out.html", "cut.map: line"),
            ("waypoints empty.bsp -o out.json", "empty.bsp: not a map"),
            (
                "eval bot.mime --against millrace.mvd.gz -o out.html",
                "millrace.mvd.gz: it was played on millrace",
            ),
            (
                "eval short.mvd --against millrace.mvd.gz",
                "millrace.mvd.gz: it was played on millrace",
            ),
        ],
    );
}

#[test]
fn bad_configurations_and_waypoint_files() {
    check(
        1,
        &[
            ("train short.mvd --config gone.toml -o out.mime", "gone.toml: cannot read it"),
            (
                "train short.mvd --config typo.toml -o out.mime",
                "typo.toml: line 3: unknown field `primitves`",
            ),
            ("train short.mvd --config range.toml -o out.mime", "range.toml: strategy.states is 0"),
            ("train short.mvd --config cut.json -o out.mime", "cut.json: line 1"),
            ("waypoints gone.json -o out.svg", "gone.json: cannot read it"),
            ("waypoints empty.json -o out.svg", "empty.json: it is not a waypoint file"),
            ("waypoints cut.json -o out.svg", "cut.json: it is not valid"),
        ],
    );
}

#[test]
fn unwritable_outputs() {
    check(
        1,
        &[
            ("train short.mvd -o gone/out.mime", "gone/out.mime: its folder does not exist"),
            ("match bot.mime bot.mime --map kiln -o short.mvd/out.mvd", "short.mvd/out.mvd: "),
            ("eval bot.mime --against short.mvd -o gone/out.html", "gone/out.html: "),
            ("waypoints bot.mime -o gone/out.svg", "gone/out.svg: "),
            ("export short.mvd -o gone/out.csv", "gone/out.csv: its folder does not exist"),
            ("export short.mvd -o short.mvd/", "short.mvd/: cannot make a folder"),
            ("quickstart -o short.mvd", "short.mvd: cannot make a folder"),
        ],
    );
}

#[test]
fn wrong_calls() {
    let crowd = format!("match{} --map kiln -o out.mvd", " bot.mime".repeat(17));
    check(
        2,
        &[
            ("train short.mvd", "--output"),
            ("train short.mvd -o out.mvd", "out.mvd: this kind of file"),
            ("train short.mvd -o notes", "notes: this names a folder"),
            ("train short.mvd -o short.mvd", "short.mvd: the output would overwrite an input"),
            ("train short.mvd --without legs -o out.mime", "strategy, tactics, reaction, motion"),
            ("train short.mvd --budget 0 -o out.mime", "a number above 0"),
            ("export short.mvd -o out.json", "end the name in .parquet, .csv"),
            ("export short.mvd --format csv -o out.parquet", "the name and --format disagree"),
            ("export short.mvd -o short.mvd", "would overwrite an input"),
            ("export short.mvd --table items -o out.csv", "frames, events"),
            ("match bot.mime --map kiln -o out.mvd", "2 to 16 players, not 1"),
            (&crowd, "2 to 16 players, not 17"),
            (
                "match bot.mime scripted:ace --map kiln -o out.mvd",
                "scripted:ace: no such scripted player",
            ),
            ("match bot.mime bot.mime --map kiln -o out.dm2", "end the name in .mvd"),
            ("match bot.mime bot.mime --map kiln --minutes 0 -o out.mvd", "cannot last 0 minutes"),
            (
                "match bot.mime bot.mime --map kiln --minutes NaN -o out.mvd",
                "cannot last NaN minutes",
            ),
            (
                "match bot.mime bot.mime --map kiln --minutes -1 -o out.mvd",
                "cannot last -1 minutes",
            ),
            (
                "match bot.mime bot.mime --map kiln --minutes inf -o out.mvd",
                "cannot last inf minutes",
            ),
            ("match bot.mime bot.mime --map kiln --mode 9 -o out.mvd", "no deathmatch mode 9"),
            ("match bot.mime bot.mime --map kiln --game doom -o out.mvd", "quakeworld"),
            ("match bot.mime bot.mime --map kiln --explain 601 -o out.mvd", "from 0 to 600"),
            ("eval bot.mime --against short.mvd -o out.pdf", "end the name in .html"),
            ("eval bot.mime --against short.mvd --matches 0 -o out.html", "matches cannot be 0"),
            ("eval bot.mime --against short.mvd --players 17 -o out.html", "players cannot be 17"),
            (
                "eval short.mvd --against short.mvd --minutes 1",
                "short.mvd: a demo plays no matches",
            ),
            ("waypoints bot.mime -o out.png", "end the name in .json or .svg"),
            ("waypoints bot.mime -o out.nav", "add --format kex-nav"),
            ("waypoints bot.mime --format kex-nav -o out.bot", "--format is for .nav files"),
            ("waypoints bot.mime --markers 301 -o out.bot", "at most 300 markers"),
            ("waypoints bot.mime --state 99 -o out.svg", "no state 99"),
            ("waypoints bot.mime --state 0 -o out.json", "--state is for pictures"),
            ("waypoints bot.mime short.mvd -o out.svg", "bot.mime: only demos can be combined"),
            (
                "waypoints bot.mime --seed 1 -o out.svg",
                "bot.mime: its waypoints are learned already",
            ),
            ("waypoints scripted:zapper -o out.svg", "scripted:zapper: a scripted player"),
        ],
    );
}

#[test]
fn waypoints_of_another_map() {
    let desk = Desk::new();
    desk.ok("waypoints short.mvd -o kiln.json");
    let run = desk.run("waypoints kiln.json --map millrace -o out.svg");
    assert!(
        run.code == 1 && run.err.contains("kiln.json: the waypoints of \"kiln\""),
        "{}",
        run.err
    );
    assert!(!desk.path("out.svg").exists());
}
