//! Files that would take far more time or memory than their size suggests, or hold impossible numbers.

use fragmime_fight::{Action, Content, Settings, play, scripted};

const HEADER: &str = "action,p1_hp,p2_hp,p1_x,p2_x,p1_vx,p2_vx,p2_attacking\n";

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Content::read(bytes.as_ref(), "name").map(drop).unwrap_err().to_string()
}

#[test]
fn a_table_has_a_longest_row_and_a_most_rows() {
    for row in [",", "é", ",,,,\"\n\""].map(|part| part.repeat(1_100_000)) {
        assert_eq!(refusal(HEADER.to_owned() + &row), "line 2: the row is longer than 1 MiB");
    }
    assert!(refusal(HEADER.to_owned() + &",\n".repeat(1_100_000)).ends_with("over 1048576 rows"));
}

#[test]
fn a_formula_has_a_longest_length() {
    let sum = |terms| format!("attack = 1{}", "\n + 1".repeat(terms));
    assert!(Content::read(sum(24_000).as_bytes(), "name").is_ok());
    assert_eq!(refusal(sum(25_000)), "line 1: the formula is longer than 50000 characters");
}

#[test]
fn lists_of_empty_things_end() {
    let fighter = |field| {
        format!(r#"{{"format": "fragmime-fighter", "version": 1, "content": {{{field}}}}}"#)
    };
    let rounds = format!("[{}[]]", "[],".repeat(1_000_000));
    for text in [
        format!(r#"{{"rounds": {rounds}}}"#),
        fighter(format!(r#""teachers": {}"#, rounds.replace("[]", "\"\""))),
        fighter(format!(
            r#""mind": {{"delta-search": {{"planner": {{"demonstrations": {rounds}}}}}}}"#
        )),
    ] {
        assert!(refusal(text).contains("over 1000000 matches or players"));
    }
}

#[test]
fn a_ghost_counts_neither_below_zero_nor_without_end() {
    let ghost = |count| {
        let case = r#"{"distance_band": 1, "status": "Crouch", "opponent_grounded": true, "opponent_attacks": false}"#;
        let counts = [count; Action::COUNT].join(",");
        let content = format!(
            r#"{{"teachers": [], "mind": {{"ghost": {{"cases": [[{case}, [{counts}]]]}}}}}}"#
        );
        format!(r#"{{"format": "fragmime-fighter", "version": 1, "content": {content}}}"#)
    };
    assert!(Content::read(ghost("2").as_bytes(), "name").is_ok());
    assert!(refusal(ghost("-2")).contains("do not fit together"));
    assert!(Content::read(ghost("7e38").as_bytes(), "name").is_err());
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let nest = "[".repeat(200_000);
    for start in [
        r#"{"max_hp": "#,
        r#"{"initiatedPlayer": 0, "a": "#,
        r#"{"format": "fragmime-fighter", "a": "#,
    ] {
        assert!(refusal(start.to_owned() + &nest).contains("damaged or cut off"));
    }
}

#[test]
fn a_heap_of_actions_on_the_same_frames_is_refused() {
    let [mut one, mut other] = [0, 1].map(|seed| scripted::named("rusher", seed).unwrap());
    let mut played = play([&mut *one, &mut *other], ["one", "other"], Settings::default());
    played.events = played.events.repeat(20);
    assert!(refusal(played.to_bytes()).contains("do not fit together"));

    let half = |p| {
        format!(
            r#""{p}Action": 0, "{p}Duration": 99, "{p}Health": 1, "{p}Interrupt": false, "{p}Position": {{"x": 0, "y": 0}}"#
        )
    };
    let entry = format!(
        r#"{{"initiatedPlayer": 0, "frameTaken": 99, {}, {}}}~~~~"#,
        half("p1"),
        half("p2")
    );
    assert!(refusal(entry.repeat(20)).contains("overlap"));
}
