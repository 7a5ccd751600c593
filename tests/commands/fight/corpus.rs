use crate::common::fragmime;
use crate::{Desk, assert_has, list, number};
use fragmime_testkit::corpus;
use serde_json::Value;

fn json(line: &str) -> (Value, String) {
    let args = Vec::from_iter(line.split(' ').chain(["--json"]));
    let run = fragmime(&corpus::root().join("fighting"), &args);
    assert_eq!(run.code, 0, "{line}: {}", run.err);
    (run.json().remove(0), run.err)
}

#[test]
#[ignore = "needs the corpus"]
fn the_hybrid_table_is_learned_without_giving_up_an_action() {
    let (found, warnings) = json("fight cross-validate icn/hybrid.csv");
    assert!(number(&found["median_accuracy"]) >= 0.74, "{found}");
    assert!(found["recall"].as_object().unwrap().values().all(|it| number(it) >= 0.5), "{found}");
    assert_has(&warnings, &["not read: leak_can_hit"]);
}

#[test]
#[ignore = "needs the corpus"]
fn both_kinds_of_fightingice_replay_teach_a_fighter() {
    let (judged, _) = json("fight eval fightingice --against fightingice");
    let rounds = Vec::from_iter(list(&judged["players"]).iter().map(|it| number(&it["matches"])));
    assert_eq!(rounds[..2], [3.0, 2.0]);
    let desk = Desk::bare();
    desk.write("a.json", corpus::read("fighting/fightingice/bots-2021.json"));
    assert!(
        super::hits(&desk, "fight match a.json --player p2 --learner graph --matches 5") >= 5.0
    );
}
