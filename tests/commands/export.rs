use crate::{Desk, OTHER_MAP, SHORT, assert_has, common, corpus, list, number};
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};

type Row = HashMap<String, String>;

fn rows(csv: &[u8]) -> Vec<Row> {
    csv::Reader::from_reader(csv).deserialize().map(Result::unwrap).collect()
}

/// Checks each player's deaths and pickups in an events table against `inspect --json`.
fn assert_agree(events: &[Row], demos: &[Value]) {
    let mut counted = BTreeMap::<String, f64>::new();
    for row in events.iter().filter(|row| row["in_match"] == "true") {
        if ["death", "pickup"].contains(&&*row["kind"]) {
            let key = ["file", "level", "player", "item"].map(|column| &*row[column]).join("|");
            *counted.entry(key).or_default() += 1.0;
        }
    }
    let mut stated = BTreeMap::new();
    for demo in demos {
        for (level, content) in list(&demo["levels"]).iter().enumerate() {
            for (id, player) in list(&content["players"]).iter().enumerate() {
                let who = format!("{}|{level}|{id}|", demo["file"].as_str().unwrap());
                let pickups = player["pickups"].as_object().unwrap();
                stated.extend(
                    pickups.iter().map(|(item, count)| (who.clone() + item, number(count))),
                );
                stated.insert(who, number(&player["deaths"]));
            }
        }
    }
    stated.retain(|_, count| *count > 0.0);
    assert!(!stated.is_empty());
    assert_eq!(counted, stated);
}

#[test]
fn the_events_of_both_games_in_one_file_agree_with_inspect() {
    let desk = Desk::new();
    desk.ok(
        "match scripted:zapper scripted:rocketeer --map kiln --game quake2 --minutes 0.3 -o b.dm2",
    );
    let run = desk.ok("export short.mvd small.toml b.dm2 --table events -o all.csv");
    let events = rows(&desk.read("all.csv"));
    assert_has(&run.out, &[&format!("{} rows of events from 2 demos", events.len())]);
    assert_has(&run.err, &["skipped small.toml: not a"]);
    assert_agree(&events, &desk.ok("inspect short.mvd b.dm2 --json").json());
}

#[test]
fn a_file_a_pipe_gzip_and_any_number_of_threads_give_the_same_table() {
    let desk = Desk::new();
    desk.write("half.mvd", &SHORT[..SHORT.len() / 2]);
    for name in ["all.parquet", "all.csv"] {
        let line = format!("export short.mvd half.mvd -o {name}");
        assert!(desk.with_threads(1, &line, name) == desk.with_threads(3, &line, name), "{name}");
    }
    let (parquet, csv) = (desk.read("all.parquet"), desk.text("all.csv"));
    assert!(parquet.starts_with(b"PAR1") && parquet.ends_with(b"PAR1"));
    assert!(csv.starts_with("file,level,") && csv.lines().count() > 13_000);

    desk.ok("export short.mvd half.mvd -o all.CSV.gz");
    let packed = desk.read("all.CSV.gz");
    assert!(std::io::read_to_string(flate2::read::GzDecoder::new(&*packed)).unwrap() == csv);
    #[cfg(target_os = "linux")]
    {
        desk.link_stdout();
        assert!(desk.ok("export short.mvd half.mvd -o stdout").out == csv);
    }
}

#[test]
fn a_folder_gets_a_file_for_each_demo_and_no_two_share_a_name() {
    let desk = Desk::bare();
    let expected = [
        ("in/_.mvd", "demo"),
        ("in/a/X.qwd", "X"),
        ("in/a/x-2.mvd", "x-2"),
        ("in/a/x.mvd", "x-3"),
        ("in/b/x.mvd", "x-4"),
        ("in/x.mvd.gz", "x-5"),
    ];
    expected.iter().for_each(|(demo, _)| desk.write(demo, &OTHER_MAP[..20_000]));
    desk.write("in/a/x", "junk takes no name");
    assert_has(&desk.ok("export in --table events --format csv -o new/out").out, &["6 demos"]);
    for (demo, stem) in expected {
        let events = rows(&desk.read(&format!("new/out/{stem}.events.csv")));
        assert_eq!(events[0]["file"].replace('\\', "/"), demo);
    }
    desk.ok("export in/x.mvd.gz -o new/out");
    assert!(desk.read("new/out/x.frames.parquet").starts_with(b"PAR1"));
    assert_eq!(desk.path("new/out").read_dir().unwrap().count(), expected.len() + 1);
}

#[test]
#[ignore = "needs the corpus"]
fn real_demos_of_all_four_formats_agree_with_inspect() {
    let desk = Desk::bare();
    let run = |line: &str| {
        let demos = "$C/demos/odd $C/../quake2/demos";
        let run = common::fragmime(desk.0.path(), &corpus::words(&format!("{line} {demos}")));
        assert_eq!(run.code, 0, "{}", run.err);
        run
    };
    let demos = run("inspect --json").json();
    for format in ["mvd", "qwd", "dm2", "mvd2"] {
        assert!(demos.iter().any(|demo| demo["format"] == format), "{format}");
    }
    run("export --table events -o events.csv");
    let table = desk.text("events.csv");
    let counts = |line: &&str| [",kind,", ",death,", ",pickup,"].iter().any(|it| line.contains(it));
    assert_agree(&rows(Vec::from_iter(table.lines().filter(counts)).join("\n").as_bytes()), &demos);
}

#[test]
fn samples_need_a_map_and_replace_their_earlier_table() {
    let desk = Desk::new();
    for _ in 0..2 {
        desk.ok("export short.mvd --table samples --player zap --format csv -o tables/");
    }
    assert_eq!(desk.path("tables").read_dir().unwrap().count(), 1);
    let samples = rows(&desk.read("tables/short.samples.csv"));
    assert!(samples.len() > 1000 && samples.iter().all(|row| row["name"].contains("zapper")));
    assert!(
        samples.iter().any(|row| row["action.gun"] != "0" && row["opponent.in_sight"] == "1.0")
    );

    let refusal = |line: &str| common::fragmime(desk.0.path(), &corpus::words(line)).err;
    assert_has(&refusal("export short.mvd --player zap -o a.csv"), &["add --table samples"]);
    assert_has(&refusal("export short.mvd --table samples --map millrace -o a.csv"), &["millrace"]);
}
