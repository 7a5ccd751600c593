use crate::{Desk, assert_has, list, number};
use serde_json::json;

const SHORT: &str = "--map kiln --minutes 0.5";

#[test]
fn a_series_is_the_sum_of_single_matches_with_the_slots_swapped() {
    let desk = Desk::bare();
    let pair = ["scripted:zapper scripted:rocketeer", "scripted:rocketeer scripted:zapper"];
    let series = desk.json(&format!("match {} {SHORT} --seed 7 --matches 2", pair[0]));
    let [first, second] =
        [0, 1].map(|it| desk.json(&format!("match {} {SHORT} --seed {}", pair[it], 7 + it)));
    assert_eq!(series["results"][1]["slots"], json!([1, 0]));
    for player in 0..2 {
        let singles = [&first["players"][player], &second["players"][1 - player]];
        let total = &series["players"][player];
        assert!(singles.iter().all(|single| single["name"] == total["name"]));
        assert_eq!(series["results"][1]["frags"][player], singles[1]["frags"]);
        for counts in ["shots", "hits", "pickups"] {
            assert!(list(&series["players"]).iter().any(|it| it[counts] != json!({})));
            for (name, count) in total[counts].as_object().unwrap() {
                let each = singles.map(|single| single[counts][name].as_f64().unwrap_or(0.0));
                assert_eq!(number(count), each[0] + each[1], "{counts} of {name}");
            }
        }
    }
}

#[test]
fn the_stronger_bot_is_named_and_equals_are_not() {
    let desk = Desk::bare();
    let twins = "match scripted:zapper scripted:zapper --map kiln --minutes 1 --matches 8";
    assert_has(&desk.ok(twins).out, &["Neither is shown to be stronger", "lg hits"]);
    let uneven = desk.json(&format!("{twins} --skill 0.3,2"));
    assert_eq!(uneven["stronger"], "zapper 2");
    assert!(number(&uneven["sides"][1]["frag_difference"]["low"]) > 0.0);
}

#[test]
fn teams_keep_their_members_and_threads_change_nothing() {
    let desk = Desk::bare();
    let bots = "scripted:zapper scripted:baseline scripted:rocketeer";
    let line = format!("match {bots} {SHORT} --matches 3");
    desk.write("none", "");
    let printed = |threads| desk.with_threads(threads, &format!("{line} --json"), "none").0;
    assert!(printed(1) == printed(3));
    assert_eq!(list(&desk.json(&line)["sides"]).len(), 3);

    let teams = desk.json(&format!("{line} --teams"));
    let frags = |player: usize| number(&teams["players"][player]["frags"]);
    assert_eq!(
        json!([teams["sides"][1]["name"], teams["players"][1]["team"]]),
        json!(["blue", "blue"])
    );
    assert_eq!(number(&teams["sides"][1]["frags"]["value"]), (frags(1) + frags(2)) / 3.0);
}

#[test]
fn no_matches_and_a_demo_of_many_are_wrong_calls() {
    for flags in ["--matches 0", "--matches 10001", "--matches 2 -o m.mvd"] {
        let run =
            Desk::bare().run(&format!("match scripted:zapper scripted:zapper {SHORT} {flags}"));
        assert_eq!(run.code, 2);
        assert_has(&run.err, &["matches"]);
    }
}
