use crate::{Desk, arena_text, assert_has, list};
use serde_json::Value;

fn read(desk: &Desk, name: &str) -> Value {
    serde_json::from_slice(&desk.read(name)).unwrap()
}

#[test]
fn a_bot_its_json_and_its_demos_give_the_same_nodes() {
    let desk = Desk::with_bot();
    assert_has(&desk.ok("waypoints bot.mime -o bot.json").out, &["Wrote bot.json", "state 0"]);
    let json = read(&desk, "bot.json");
    let nodes = list(&json["nodes"]);
    assert!(nodes.iter().any(|node| node["item"]["name"] == "rl"));
    assert!(list(&json["edges"]).iter().any(|edge| edge["kind"] == "teleport"));
    assert_eq!(list(&json["states"][0]["potential"]).len(), nodes.len());

    desk.ok("waypoints bot.json -o again.json");
    assert!(desk.read("bot.json") == desk.read("again.json"));
    desk.ok("waypoints bot.mime --map kiln -o bot.svg");
    desk.ok("waypoints bot.json -o json.svg");
    assert!(desk.read("bot.svg") == desk.read("json.svg"));
    desk.ok("waypoints kiln.mvd.gz -o demos.json");
    // A bot explores the map again, which may add a few.
    let demos = read(&desk, "demos.json");
    let of_demos = list(&demos["nodes"]);
    assert!(nodes.starts_with(of_demos) && nodes.len() - of_demos.len() < nodes.len() / 20);
}

#[test]
fn the_picture_shows_the_state_that_is_asked_for() {
    let desk = Desk::with_bot();
    desk.ok("waypoints bot.mime -o bot.json");
    desk.ok("waypoints bot.mime --state 2 -o bot.svg");
    let json = read(&desk, "bot.json");
    let description = json["states"][2]["description"].as_str().unwrap();
    assert_has(&desk.text("bot.svg"), &["<polygon", ">RL<", ">spawn<", ">teleport<", description]);
}

#[test]
fn without_its_map_the_picture_has_no_floors_and_says_so() {
    let desk = Desk::new();
    desk.write("far/away/yard.map", arena_text("kiln"));
    desk.ok("waypoints short.mvd --map far/away/yard.map -o yard.json");
    assert_has(&desk.ok("waypoints yard.json -o yard.svg").err, &["\"yard\"", "--map"]);
    let svg = desk.text("yard.svg");
    assert!(svg.contains("<circle") && !svg.contains("<polygon"));
}

#[test]
fn demos_go_to_every_engine_and_come_back() {
    let desk = Desk::new();
    desk.ok("waypoints kiln.mvd.gz -o kiln.json");
    assert_has(&desk.ok("waypoints kiln.json --markers 90 -o kiln.bot").out, &["90 markers"]);
    desk.ok("waypoints kiln.bot -o read.json");
    let items =
        |name| list(&read(&desk, name)["nodes"]).iter().filter(|it| it["role"] == "item").count();
    assert_eq!(items("read.json"), items("kiln.json"));
    let compared = desk.ok("waypoints kiln.json --compare kiln.bot").out;
    assert_has(&compared, &["Links found", "teleport: ", "Links missed"]);

    for format in ["kex-nav", "jabot-nav"] {
        desk.ok(&format!("waypoints kiln.json --format {format} --markers 80 -o kiln.nav"));
        desk.write("unnamed", desk.read("kiln.nav"));
        assert_has(&desk.ok("waypoints unnamed -o again.nav").out, &["80 nodes"]);
        assert!(desk.read("again.nav") == desk.read("kiln.nav"));
    }
    desk.ok("waypoints kiln.nav -o kiln.gltf");
    assert_has(&desk.text("kiln.gltf"), &["\"walls\"", "\"teleport\""]);

    let starved = desk.run("waypoints kiln.json --markers 3 -o kiln.bot");
    assert_has(&starved.err, &["markers to keep every item reachable", "raise --markers"]);
    assert!(starved.code == 1 && desk.text("kiln.bot").contains("SetMarkerPath"));
    desk.write("elsewhere.bot", desk.read("kiln.bot"));
    assert_has(&desk.run("waypoints elsewhere.bot -o out.json").err, &["elsewhere.bot: ", "--map"]);
}
