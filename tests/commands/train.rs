use crate::{DUEL, Desk, OTHER_MAP, SHORT, arena_text, assert_has, list, number, with_players};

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
            "match scripted:baseline scripted:rocketeer {map} --game {game} --minutes 2 -o {demo}"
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
        desk.ok("match out.mime out.mime --map millrace --minutes 0.1");
    }
}

#[test]
fn a_person_is_found_on_a_less_played_map_under_each_name_and_not_in_a_bot() {
    let desk = Desk::new();
    desk.write("in/long.mvd.gz", OTHER_MAP);
    for (number, (name, is_bot)) in
        [("ann", false), ("xy.ann", false), ("ann", true)].into_iter().enumerate()
    {
        let demo = with_players(|slot, player| {
            // Or they would be copies.
            player.track.origin.iter_mut().for_each(|origin| origin.z += 2.0 * number as f32);
            if slot == 0 {
                (player.name, player.is_bot) = (name.into(), is_bot);
            }
        });
        desk.write(&format!("in/{number}.mvd"), demo);
    }
    let train = "train in --config small.toml --without tactics -o out.mime --player ann";
    let run = desk.ok(train);
    let hint = "may also have played as \"xy.ann\"";
    assert_has(&run.err, &[hint, "too little play"]);
    assert_has(
        &run.out,
        &["ann in in/0.mvd", "xy.ann (only where", "ann in in/2.mvd: a bot among people"],
    );
    let joined = desk.ok(&format!("{train} --player xy"));
    assert!(!joined.out.contains("(only where") && !joined.err.contains(hint), "{}", joined.out);

    let elsewhere = desk.run(&format!("{train} --map millrace"));
    assert_eq!(elsewhere.code, 1);
    assert_has(&elsewhere.err, &["0.mvd: it was played on kiln"]);
}

#[test]
fn the_summary_names_the_rules_and_flags_choose_among_them() {
    let desk = Desk::new();
    let pair = "scripted:zapper scripted:rocketeer";
    desk.write("in/duel.mvd", &*SHORT);
    desk.ok(&format!("match {pair} --map kiln --mode 4 --minutes 0.3 -o in/four.mvd"));
    desk.ok(&format!(
        "match {pair} {pair} --map kiln --mode 1 --teams --minutes 0.3 -o in/teams.mvd"
    ));
    let train = |flags: &str| {
        let line = format!("train in --config small.toml --without tactics -o out.mime{flags}");
        let summary = desk.ok(&line).out;
        (summary, desk.json("match out.mime out.mime --map kiln --minutes 0.02")["mode"].clone())
    };
    let (summary, mode) = train("");
    assert_has(&summary, &["pooled as they differ only", "duel (", "2on2 (", "powerups"]);
    assert_has(&summary, &["four.mvd: it is deathmatch 4"]);
    assert_eq!(mode, DUEL.rules.mode);
    let (summary, mode) = train(" --team-size 2");
    assert_has(&summary, &["deathmatch 1\n", "duel.mvd: it is duel play, not 2on2"]);
    assert_eq!(mode, 1);

    let skipped = desk.ok("waypoints in --mode 4 -o out.json").err;
    assert!(skipped.contains("duel.mvd: it is deathmatch 3") && !skipped.contains("four.mvd"));
    assert_eq!(desk.run("train in --team-size ffa -o out.mime").code, 1);
    assert_eq!(desk.run("train in --team-size 0 -o out.mime").code, 2);
}

#[test]
fn a_folder_of_maps_gives_a_demo_its_own_and_a_damaged_one_is_an_error() {
    let desk = Desk::new();
    desk.write("far/yard.map", arena_text("kiln"));
    desk.ok("match scripted:zapper scripted:zapper --map far/yard.map --minutes 0.2 -o y.mvd");
    for folder in ["far", "./far/"] {
        let run = desk.ok(&format!("waypoints y.mvd --map {folder} -o out.json"));
        assert!(!run.err.contains("the map would add"), "{}", run.err);
    }
    desk.write("far/yard.map", &arena_text("kiln")[..3000]);
    assert_has(&desk.run("train y.mvd --map far -o out.mime").err, &["error: far/yard.map: line"]);
}
