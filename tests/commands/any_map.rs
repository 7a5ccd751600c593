//! Maps that nobody has a demo of.

use crate::corpus::words;
use crate::{Desk, assert_has, common, list, number};
use fragmime_testkit::maps::{block, entity, point, room_text};
use serde_json::Value;

/// The red armour is behind a button's door and the mega in a sealed box.
fn vault() -> String {
    let brushes = [
        block([200, -512, 0], [216, -64, 256], "wall"),
        block([200, 64, 0], [216, 512, 256], "wall"),
        block([-512, 380, 0], [-380, 396, 256], "wall"),
        block([-396, 396, 0], [-380, 512, 256], "wall"),
    ];
    let door = [("targetname", "gate"), ("angle", "-1"), ("speed", "400"), ("wait", "-1")];
    let button = [("target", "gate"), ("angle", "0")];
    let entities = [
        entity("func_door", &door, &block([200, -64, 0], [216, 64, 256], "metal")),
        entity("func_button", &button, &block([192, 160, 16], [200, 208, 64], "metal")),
        point("info_player_deathmatch", [-400, -400, 24]),
        point("info_player_deathmatch", [0, 400, 24]),
        point("item_armorInv", [400, 0, 0]),
        point("weapon_rocketlauncher", [-400, 0, 0]),
        point("weapon_supernailgun", [100, -400, 0]),
        entity("item_health", &[("origin", "-470 440 0"), ("spawnflags", "2")], ""),
    ];
    room_text(&brushes.concat(), &entities.concat())
}

fn with_vault(desk: Desk) -> Desk {
    desk.write("vault.map", vault());
    desk
}

fn taken(played: &Value, item: &str) -> f64 {
    list(&played["players"]).iter().filter_map(|it| it["pickups"][item].as_f64()).sum()
}

#[test]
fn any_bot_presses_the_button_and_takes_the_armour() {
    let desk = with_vault(Desk::with_bot());
    for bot in ["bundled:base", "bot.mime", "scripted:baseline"] {
        let played = desk.json(&format!("match {bot} {bot} --map vault.map --minutes 2"));
        assert!(taken(&played, "ra") > 0.0 && taken(&played, "rl") > 0.0, "{played}");
        for player in list(&played["players"]) {
            assert!((0.5..30.0).contains(&number(&player["longest_stay_s"])), "{player}");
        }
    }
}

#[test]
fn a_bot_finds_the_items_of_an_edited_map() {
    let (desk, kiln) = (Desk::with_bot(), String::from_utf8(crate::arena_text("kiln")).unwrap());
    assert!(kiln.contains("weapon_lightning") && !kiln.contains("weapon_nailgun"));
    desk.write("edited/kiln.map", kiln.replace("weapon_lightning", "weapon_nailgun"));
    let played = desk.json("match bot.mime bot.mime --map edited/kiln.map --minutes 3");
    assert!(taken(&played, "ng") > 0.0, "{played}");
}

#[test]
fn a_map_alone_gives_every_format_and_says_what_cannot_be_reached() {
    let desk = with_vault(Desk::bare());
    for output in
        ["a.json", "a.svg", "a.gltf", "a.bot", "a.nav --format kex-nav", "b.nav --format jabot-nav"]
    {
        let out = desk.ok(&format!("waypoints vault.map -o {output}")).out;
        assert_has(&out, &["Cannot be reached: mega"]);
        assert!(!out.contains("No demo reached") && !out.contains(": ra "), "{out}");
    }
    let json: Value = serde_json::from_slice(&desk.read("a.json")).unwrap();
    assert!(list(&json["edges"]).iter().all(|edge| edge["explored"] == true));
    assert!(list(&json["edges"]).iter().any(|edge| edge["kind"] == "door"));
    // The two weapons, and the armour behind the door.
    assert_eq!(desk.text("a.bot").matches("SetGoal ").count(), 3);
    assert_eq!(desk.run("waypoints vault.map --map kiln -o a.json").code, 2);
}

#[test]
fn inspect_describes_maps_and_bots() {
    let desk = with_vault(Desk::with_bot());
    let map = desk.json("inspect vault.map");
    assert!(map["format"] == "map" && map["parts"]["button"] == 1 && map["items"]["ra"] == 1);
    assert_eq!(Vec::from_iter(list(&map["unreachable"]).iter().map(|it| &it["name"])), ["mega"]);
    let bot = desk.json("inspect bot.mime");
    assert!(bot["format"] == "bot" && bot["maps"][0]["map"] == "kiln", "{bot}");
    let all = desk.ok("inspect vault.map millrace bot.mime bundled:base scripted:zapper short.mvd");
    assert_has(&all.out, &["cannot be reached: mega", "1 lift", "knows kiln", "(scripted bot)"]);
    desk.write("cut.map", &vault()[..900]);
    let cut = desk.run("inspect cut.map");
    assert!(cut.code == 1 && cut.err.contains("cut.map: line"), "{}", cut.err);
}

#[test]
fn a_survey_tells_the_mapper_the_same_with_any_number_of_threads() {
    let desk = with_vault(Desk::bare());
    let line = "survey vault.map --matches 2 --minutes 2 -o report.html --json";
    let (out, page) = desk.with_threads(1, line, "report.html");
    assert!(desk.with_threads(2, line, "report.html") == (out.clone(), page));
    assert_has(&desk.text("report.html"), &["Cannot be reached: mega", "<svg", "spawn 2"]);

    let survey: Value = serde_json::from_slice(&out).unwrap();
    let item = |name: &str| list(&survey["items"]).iter().find(|it| it["name"] == name).unwrap();
    assert!(item("mega")["reach"] == "unreachable" && item("mega")["pickups"] == 0);
    assert!(item("rl")["reach"] == "on_foot" && number(&item("rl")["pickups"]) > 0.0);
    let time: f64 = list(&survey["time"]["squares"]).iter().map(|it| number(&it[1])).sum();
    assert!((time - 1.0).abs() < 0.001 && number(&survey["kills_per_match"]) > 0.0);
    // The first spawn is 400 units from the launcher.
    let spawn = &survey["spawns"][0];
    assert!((1.0..1.7).contains(&number(&spawn["weapon"]["route_s"])), "{spawn}");
    assert!(number(&spawn["armour"]["route_s"]) > 2.5 && number(&spawn["lives"]) > 0.0);

    for (flags, part) in [("--matches 0", "1 to 1000"), ("-o report.txt", ".html")] {
        let run = desk.run(&format!("survey vault.map {flags}"));
        assert!(run.code == 2 && run.err.contains(part), "{}", run.err);
    }
}

#[test]
fn a_map_without_a_spawn_is_refused() {
    let desk = Desk::bare();
    desk.write("void.map", room_text("", ""));
    for line in ["survey void.map", "waypoints void.map -o a.json"] {
        let run = desk.run(line);
        assert!(run.code == 1 && run.err.contains("void"), "{line}: {}", run.err);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn nobody_stays_at_the_lifts_and_buttons_of_real_maps() {
    let desk = Desk::bare();
    for map in ["maps/e1m2", "../quakeworld-more/maps/e3m4"] {
        let line = format!("match bundled:base scripted:baseline --map $C/{map}.bsp --json");
        let played = common::fragmime(desk.0.path(), &words(&line)).json().remove(0);
        for player in list(&played["players"]) {
            assert!(number(&player["longest_stay_s"]) <= 45.0, "{map}: {player}");
            assert!(player["pickups"].as_object().unwrap().len() >= 6, "{map}: {player}");
        }
    }
}
