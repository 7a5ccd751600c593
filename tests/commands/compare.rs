use crate::{Desk, assert_has, common, corpus, list, number, with_players};
use serde_json::{Value, json};

const TEACHERS: &str = "--player rocketeer --player zapper";

fn figure<'a>(report: &'a Value, name: &str) -> &'a Value {
    let found = list(&report["figures"]).iter().find(|figure| figure["name"] == name);
    found.unwrap_or_else(|| panic!("there is no figure {name}"))
}

fn difference<'a>(report: &'a Value, name: &str) -> Option<&'a Value> {
    list(&report["differences"]).iter().find(|difference| difference["name"] == name)
}

#[test]
fn the_teachers_differ_in_their_weapons_on_both_maps_and_the_counts_are_inspects() {
    let desk = Desk::new();
    let line = format!("compare kiln.mvd.gz millrace.mvd.gz {TEACHERS} -o r.html");
    let report = desk.json(&line);
    let lightning = difference(&report, "use.lg").unwrap();
    assert!(lightning["evidence"] == "clear" && number(&lightning["difference"]["high"]) < 0.0);
    let ranks = list(&report["differences"]).iter().map(|it| -number(&it["size"]));
    assert!(ranks.is_sorted());

    let demos = desk.ok("inspect kiln.mvd.gz millrace.mvd.gz --json").json();
    let total = |pointer: &str| -> f64 {
        let players = demos.iter().flat_map(|demo| list(&demo["levels"][0]["players"]));
        let own = players.filter(|player| player["name"] == report["b"]["name"]);
        own.filter_map(|player| player.pointer(pointer)?.as_f64()).sum()
    };
    for (name, pointer) in
        [("kills", "/kills"), ("deaths", "/deaths"), ("pickups.ra", "/pickups/ra")]
    {
        assert_eq!(number(&figure(&report, name)["b"]["count"]), total(pointer), "{name}");
    }
    assert_eq!(list(&report["maps"]).len(), 2);
    let parts = ["class='verdict'", "On kiln", "On millrace", "Routes from each spawn", "is a bot"];
    assert_has(&desk.text("r.html"), &parts);
    assert!(desk.with_threads(1, &line, "r.html") == desk.with_threads(3, &line, "r.html"));
    assert_eq!(list(&desk.json(&format!("{line} --map kiln"))["maps"]).len(), 1);
}

#[test]
fn play_that_only_one_has_is_left_out_and_names_stay_text() {
    let desk = Desk::new();
    let named = |names: [&'static str; 2]| with_players(move |at, it| it.name = names[at].into());
    desk.write("odd.mvd", named(["<i>ann", "zapper"]));
    let report =
        desk.json("compare odd.mvd millrace.mvd.gz --player ann --player zapper -o r.html");
    assert_eq!(json!([report["a"]["matches"], report["b"]["matches"]]), json!([1, 1]));
    assert_has(&report["warnings"].to_string(), &["played millrace", "left out"]);
    assert!(
        desk.text("r.html").contains("&lt;i&gt;ann") && !desk.text("r.html").contains("<i>ann")
    );

    let apart = desk.json("compare odd.mvd millrace.mvd.gz --player ann --player rocketeer");
    assert_has(&apart["warnings"].to_string(), &["a difference may be the map's"]);
}

#[test]
fn it_takes_two_different_players_who_are_there() {
    let desk = Desk::new();
    for (players, code, cause) in [
        ("--player zapper", 2, "give --player twice"),
        ("--player zap --player ZAPPER", 2, "two different players"),
        ("--player zapper --player nobody", 1, "choose among"),
        (
            "--player zapper --player rocketeer --map millrace",
            1,
            "short.mvd: it was played on kiln",
        ),
    ] {
        let run = desk.run(&format!("compare short.mvd {players}"));
        assert_eq!(run.code, code, "{players}");
        assert_has(&run.err, &[cause]);
    }
}

fn of_corpus(line: &str) -> Value {
    let run = common::fragmime(Desk::bare().0.path(), &corpus::words(&format!("{line} --json")));
    assert_eq!(run.code, 0, "{}", run.err);
    run.json().remove(0)
}

#[test]
#[ignore = "needs the corpus"]
fn real_rivals_differ_where_their_totals_do() {
    let duel = "$C/demos/aerowalk/1on1_reppie_vs_locust_aerowalk.mvd";
    let report = of_corpus(&format!("compare {duel} --player locust --player reppie"));
    let both =
        |name, field| ["a", "b"].map(|it| number(&difference(&report, name).unwrap()[it][field]));
    assert_eq!(both("accuracy.lg", "value").map(|share| (share * 100.0).round()), [30.0, 21.0]);
    assert_eq!(both("pickups.armour", "count"), [26.0, 38.0]);

    let report = of_corpus("compare $C/demos/povdmm4 --player jean --player luchten");
    assert_eq!(
        json!([report["resampled"], report["differences"][0]["evidence"]]),
        json!(["matches", "clear"])
    );
}
