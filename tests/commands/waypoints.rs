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
    assert!(read(&desk, "demos.json")["nodes"] == json["nodes"]);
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
