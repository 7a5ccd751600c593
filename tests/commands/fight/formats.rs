use super::{hits, table};
use crate::{Desk, assert_has, list, number};
use serde_json::{Value, json};

#[test]
fn a_rule_in_a_table_is_found_by_both_searches_and_plays() {
    let desk = Desk::bare();
    desk.write("rule.dat", table());
    for search in ["anneal", "genetic"] {
        let found = desk.json(&format!("fight cross-validate rule.dat --search {search}"));
        assert!(number(&found["accuracy"]) > 0.9, "{found}");
        assert!(number(&found["recall"]["block"]) > 0.8, "{found}");
        assert_eq!(list(&found["folds"]).len(), 5);
    }
    assert_eq!(desk.json("fight train rule.dat -o rule.mime")["rows"], 60);
    desk.write("dummy.txt", "stand = 1");
    assert!(hits(&desk, "fight match rule.mime dummy.txt") >= 3.0);
}

/// P1 walks up and punches three times, and hurts P2 each time.
fn replay() -> Value {
    let character = |front: bool, action: &str, left: i32, hp: i32, remaining: i32| {
        json!({
            "front": front, "action": action, "remaining_frames": remaining, "hp": hp, "x": 0,
            "left": left, "right": left + 40, "bottom": 640, "speed_x": 0, "speed_y": 0,
        })
    };
    let frame = |frame: i32| {
        let (phase, punches) = (frame % 100, (frame + 25) / 100);
        let action = ["STAND", "FORWARD_WALK", "STAND_A"]
            [usize::from(phase >= 10) + usize::from(phase >= 70)];
        let reaction = if (75..90).contains(&phase) { "STAND_RECOV" } else { "STAND" };
        json!({
            "P1": character(true, action, 300 + 3 * phase.clamp(10, 70), 400, 100 - phase),
            "P2": character(false, reaction, 600, 400 - 5 * punches, 1),
        })
    };
    json!({ "max_hp": {"P1": 400, "P2": 400}, "rounds": [[], Vec::from_iter((0..300).map(frame))] })
}

#[test]
fn a_fightingice_replay_is_matches_and_a_table() {
    let desk = Desk::bare();
    desk.write("ice/game.json", replay().to_string());
    desk.write("ice/notes.txt", "a good game");
    let run = desk.ok("fight train ice --learner graph -o a.mime --json");
    assert_has(&run.err, &["skipped", "notes.txt"]);
    let trained = &run.json()[0];
    assert_eq!((&trained["teachers"][0], &trained["hits"]), (&json!("game P1"), &json!(3)));
    desk.write("dummy.txt", "stand = 1");
    assert!(hits(&desk, "fight match a.mime dummy.txt") >= 3.0);

    let found = desk.json("fight cross-validate ice/game.json");
    assert!(number(&found["recall"]["attack"]) > 0.5, "{found}");
    desk.write("cut.json", &replay().to_string()[..5000]);
    assert_has(&desk.run("fight train cut.json -o a.mime").err, &["cut.json", "cut off"]);
}

#[test]
fn version_1_of_the_formula_file_plays() {
    let desk = Desk::bare();
    desk.write("a.txt", include_str!("../../../crates/fight/tests/fixtures/formulas-1.txt"));
    assert!(hits(&desk, "fight match a.txt --matches 3") >= 9.0);
}
