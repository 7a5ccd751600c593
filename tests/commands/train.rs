use crate::{Desk, OTHER_MAP, SHORT, arena_text, assert_has, list, number};

const TRAIN: &str = "train short.mvd --config small.toml -o out.mime";

#[test]
fn the_summary_lists_what_was_used_and_why_the_rest_was_not() {
    let desk = Desk::new();
    desk.write("demos/cut.mvd", &SHORT[..SHORT.len() * 3 / 4]);
    desk.write("demos/elsewhere.mvd.gz", OTHER_MAP);
    desk.write("demos/notes.txt", "a good game");
    desk.write("empty.mvd", "");
    let run = desk.ok("train demos empty.mvd --map kiln --config small.toml -o out.mime");
    let (used, skipped) = run.out.split_once("Skipped").unwrap();
    assert_has(used, &["minutes of play", "rocketeer 0 in demos", "zapper 1 in demos"]);
    assert_has(skipped, &["does not fit", "notes.txt: not a", "empty.mvd: the file is empty"]);
    assert_has(&run.err, &["warning: demos", "cut.mvd"]);
}

#[test]
fn the_seed_and_the_options_decide_the_bytes_and_the_threads_do_not() {
    let desk = Desk::new();
    let bot = desk.with_threads(1, TRAIN, "out.mime");
    assert!(bot == desk.with_threads(2, TRAIN, "out.mime"));
    for option in ["--seed 1", "--player ZAP"] {
        assert!(
            bot.1 != desk.with_threads(2, &format!("{TRAIN} {option}"), "out.mime").1,
            "{option}"
        );
    }
}

#[test]
fn a_bot_without_its_reaction_layer_never_fires() {
    let desk = Desk::new();
    desk.ok(&format!("{TRAIN} --without reaction --without tactics"));
    let played = desk.json("match out.mime scripted:baseline --map kiln --minutes 0.5");
    let fired = |slot: usize| !played["players"][slot]["shots"].as_object().unwrap().is_empty();
    assert_eq!((fired(0), fired(1)), (false, true));
}

#[test]
fn the_map_is_found_near_the_demos_and_may_be_renamed() {
    let desk = Desk::new();
    desk.write("yard.map", arena_text("kiln"));
    desk.write("qw/demos/.keep", "");
    desk.ok(
        "match scripted:zapper scripted:baseline --map yard.map --minutes 0.5 -o qw/demos/a.mvd",
    );
    std::fs::remove_file(desk.path("yard.map")).unwrap();

    let lost = desk.run("waypoints qw/demos -o out.json");
    assert_eq!(lost.code, 0);
    assert_has(&lost.err, &["a.mvd", "\"yard\"", "--map", "the map would add"]);
    desk.ok("waypoints qw/demos --map kiln -o out.json");

    desk.write("qw/demos/yard.map", arena_text("millrace"));
    desk.write("qw/maps/Yard.map", arena_text("kiln"));
    assert_has(&desk.ok("train qw/demos --config small.toml -o out.mime").out, &["a bot for Yard"]);
}

#[test]
fn without_the_map_either_game_gives_a_bot_that_plays_once_the_map_is_there() {
    for (game, demo) in [("quakeworld", "a.mvd"), ("quake2", "a.dm2")] {
        let desk = Desk::new();
        let map = "--map far/away/yard.map";
        desk.write("far/away/yard.map", arena_text("kiln"));
        desk.ok(&format!(
            "match scripted:zapper scripted:rocketeer {map} --game {game} --minutes 2 -o {demo}"
        ));
        let trained = desk.ok(&format!("train {demo} --config small.toml -o out.mime"));
        assert_has(&trained.out, &["without the map yard, which would add", "a bot for yard"]);

        desk.ok("waypoints out.mime -o out.json");
        let json: serde_json::Value = serde_json::from_slice(&desk.read("out.json")).unwrap();
        let has = |table: &str, key: &str, value: &str| {
            list(&json[table]).iter().any(|row| row[key] == value)
        };
        assert!(has("nodes", "role", "item") && has("nodes", "role", "spawn"), "{game}");
        assert!(has("edges", "kind", "teleport") && !list(&json["states"]).is_empty(), "{game}");

        let played = desk.json(&format!("match out.mime out.mime {map} --minutes 1"));
        for player in list(&played["players"]) {
            let pickups: f64 = player["pickups"].as_object().unwrap().values().map(number).sum();
            assert!(pickups >= 4.0 && number(&player["still"]) < 0.3, "{game}: {player}");
        }
        assert_eq!(desk.run("match out.mime out.mime --map millrace --minutes 0.1").code, 1);
    }
}
