//! Files as people name, pack and save them give the clean file's result.

use crate::{Desk, SHORT, SMALL, arena_text, assert_has, common, gzip, list, with_players};
use std::ffi::OsString;

/// A folder's name, and the text as an editor of that kind saves it.
fn as_saved(text: &str) -> [(&'static str, Vec<u8>); 3] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [("dos", windows.into()), ("utf16", utf16), ("mac", text.replace('\n', "\r").into())]
}

#[test]
fn a_demos_name_and_packing_change_nothing() {
    let desk = Desk::new();
    let clean = desk.json("inspect short.mvd")["levels"].take();
    let names =
        ["packed.mvd", "DUEL.MVD", "wrong.dm2", "wrong.json", "wrong.mime", "plain.mvd.gz", "bare"];
    let mut names = Vec::from(names.map(OsString::from));
    names.push("my demos [1on1] (dm6) é.mvd".into());
    #[cfg(target_os = "linux")]
    names.push(std::os::unix::ffi::OsStringExt::from_vec(b"caf\xe9.mvd".to_vec()));
    let packed = gzip(&SHORT);
    for (number, name) in names.iter().enumerate() {
        let bytes: &[u8] = if [0, 3, 6].contains(&number) { &packed } else { &SHORT };
        std::fs::write(desk.0.path().join(name), bytes).unwrap();
    }
    let run = |line: &str, names: &[OsString]| {
        let words = line.split(' ').map(OsString::from).chain(names.iter().cloned());
        let run = common::fragmime(desk.0.path(), &Vec::from_iter(words));
        assert_eq!(run.code, 0, "{line}: {}", run.err);
        run
    };
    let demos = run("inspect --json --strict", &names).json();
    assert!(demos.len() == names.len() && demos.iter().all(|demo| demo["levels"] == clean));
    run("export --table events -o out", &names);
    assert_eq!(desk.path("out").read_dir().unwrap().count(), names.len());

    desk.ok("waypoints short.mvd -o clean.json");
    names.reverse();
    assert_eq!(
        run("waypoints -o all.json", &names).err.matches("repeats").count(),
        names.len() - 1
    );
    assert!(desk.read("all.json") == desk.read("clean.json"));
    assert_has(&desk.run("eval wrong.mime --against wrong.json").err, &["own tracks"]);
}

#[test]
fn text_with_any_line_ends_and_byte_order_mark_reads_the_same() {
    let desk = Desk::new();
    desk.write("unix/kiln.map", arena_text("kiln"));
    desk.write("unix/config.toml", format!("[waypoints]\nspacing = 120.0\n{SMALL}"));
    desk.ok("waypoints short.mvd --config unix/config.toml -o unix/graph.json");
    desk.ok("waypoints unix/graph.json -o unix/kiln.bot");
    for name in ["kiln.map", "config.toml", "graph.json", "kiln.bot"] {
        for (folder, bytes) in as_saved(&desk.text(&format!("unix/{name}"))) {
            desk.write(&format!("{folder}/{name}"), bytes);
        }
    }
    let folders = ["unix", "dos", "utf16", "mac"];
    for folder in folders {
        desk.write(&format!("{folder}/graph.txt"), desk.read(&format!("{folder}/graph.json")));
    }
    for input in ["short.mvd --config @/config.toml", "@/graph.json", "@/graph.txt", "@/kiln.bot"] {
        let [unix, others @ ..] = folders.map(|folder| {
            desk.ok(
                    &format!("waypoints {input} --map @/kiln.map -o out.json").replace('@', folder)
                );
            desk.read("out.json")
        });
        assert!(others.iter().all(|other| *other == unix), "{input}");
    }
}

#[test]
fn another_map_of_the_same_name_is_called_another_version() {
    let desk = Desk::new();
    desk.ok("waypoints short.mvd -o graph.json");
    desk.write("other/kiln.map", arena_text("millrace"));
    for line in ["waypoints graph.json -o out.svg", "view short.mvd"] {
        let line = format!("{line} --map other/kiln.map");
        let run =
            common::fragmime(desk.0.path(), &Vec::from_iter(line.split(' ').map(OsString::from)));
        assert_has(&run.err, &["error", "another", "version"]);
    }
}

#[test]
fn bots_among_people_neither_teach_nor_set_the_standard() {
    let desk = Desk::new();
    desk.write("mixed.mvd", with_players(|number, player| player.is_bot = number == 1));
    let run = desk.ok("waypoints mixed.mvd -o out.json");
    assert_has(&run.err, &["skipped zapper 1 in mixed.mvd: a bot among people"]);
    assert!(!desk.ok("waypoints mixed.mvd --player zap -o out.json").err.contains("skipped"));
    desk.ok("eval short.mvd --player zap --against mixed.mvd -o out.html");
    assert_has(&desk.text("out.html"), &["Reference: rocketeer 0 (1 track"]);
}

#[test]
fn each_of_two_levels_in_a_file_serves_its_own_map() {
    let desk = Desk::new();
    desk.ok("match scripted:zapper scripted:baseline --map millrace --minutes 0.2 -o first.mvd");
    desk.write("both.mvd", [desk.read("first.mvd"), desk.read("short.mvd")].concat());
    let levels = desk.json("inspect both.mvd")["levels"].take();
    assert_eq!(Vec::from_iter(list(&levels).iter().map(|it| &it["map"])), ["millrace", "kiln"]);
    for (clean, both) in [("short.mvd", "both.mvd"), ("first.mvd", "both.mvd --map millrace")] {
        desk.ok(&format!("waypoints {clean} -o clean.json"));
        assert_has(&desk.ok(&format!("waypoints {both} -o out.json")).err, &["does not fit"]);
        assert!(desk.read("out.json") == desk.read("clean.json"), "{both}");
    }
    desk.ok("export both.mvd --table events -o out.csv");
    assert_has(
        &desk.text("out.csv"),
        &["both.mvd,0,quakeworld,millrace,", "both.mvd,1,quakeworld,kiln,"],
    );
}
