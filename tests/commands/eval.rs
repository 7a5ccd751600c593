use crate::{BUNDLED, Desk, assert_has, list, number};

const SHORT_TRIAL: &str = "--matches 2 --minutes 0.25";
const TRAINED_ON: &str = "trained on demos that it is judged against";

#[test]
fn a_bot_is_warned_of_its_own_demo_under_any_name_and_of_no_other() {
    let desk = Desk::with_bot();
    desk.write("renamed.bin", BUNDLED);
    let line =
        format!("eval bot.mime --against renamed.bin short.mvd {SHORT_TRIAL} --json -o r.html");
    let run = desk.ok(&line);
    let verdict = &run.json()[0];
    for text in [&run.err, &verdict["warnings"][0].to_string(), &desk.text("r.html")] {
        assert_has(text, &[TRAINED_ON, "score: renamed.bin."]);
    }
    assert!(number(&verdict["score"]) > 0.0 && number(&verdict["still"]) < 1.0);
    for name in ["place", "speed", "turn", "slip", "pitch", "climb"] {
        let [distance, floor, ratio] =
            ["distance", "floor", "ratio"].map(|field| number(&verdict["measures"][name][field]));
        assert!((distance / floor / ratio - 1.0).abs() < 1e-3, "{name}");
    }

    let held_out = desk.ok(&format!(
        "eval bot.mime --against short.mvd --floor short.mvd renamed.bin {SHORT_TRIAL} --json"
    ));
    assert!(!held_out.err.contains(TRAINED_ON));
    let floor = |verdict: &serde_json::Value| number(&verdict["measures"]["place"]["floor"]);
    assert!((floor(&held_out.json()[0]) - floor(verdict)).abs() < 0.01);
}

#[test]
fn only_the_judged_bots_players_are_scored() {
    let desk = Desk::with_bot();
    let line = "eval bot.mime --against short.mvd --opponent scripted:baseline --players 4 --teams \
                --matches 1 --minutes 0.25 -o r.html";
    assert_has(&desk.ok(line).out, &["score", "place"]);
    assert_has(&desk.text("r.html"), &["Candidate: bot 1, bot 2 (2 tracks"]);
}

#[test]
fn the_threads_do_not_change_the_verdict() {
    let desk = Desk::with_bot();
    let line = format!("eval bot.mime --against short.mvd {SHORT_TRIAL} --json -o r.html");
    assert!(desk.with_threads(1, &line, "r.html") == desk.with_threads(2, &line, "r.html"));
}

#[test]
fn player_picks_whom_a_bot_is_compared_with() {
    let desk = Desk::new();
    let score = |person| {
        let line =
            format!("eval scripted:zapper --against kiln.mvd.gz --player {person} {SHORT_TRIAL}");
        number(&desk.json(&line)["measures"]["climb"]["distance"])
    };
    assert!(score("ZAP") * 2.0 < score("rocket"));
}

#[test]
fn player_picks_the_judged_player_of_a_demo_and_other_maps_are_left_out() {
    let desk = Desk::new();
    let verdict =
        desk.json("eval short.mvd --player zap --against kiln.mvd.gz millrace.mvd.gz -o r.html");
    assert!((0.5..1.1).contains(&number(&verdict["minutes"])));
    assert_has(
        &desk.text("r.html"),
        &["Candidate: zapper 1 (1 track", "Reference: rocketeer, zapper (2 tracks"],
    );
    assert_has(&verdict["warnings"].to_string(), &["millrace.mvd.gz is left out"]);
}

#[test]
fn the_candidates_own_tracks_are_never_in_the_reference() {
    let desk = Desk::new();
    let whole = desk.read("short.mvd");
    desk.write("cut.bin", &whole[..whole.len() / 2]);
    for copy in ["short.mvd", "cut.bin"] {
        let run = desk.ok(&format!("eval short.mvd --player zap --against {copy} -o r.html"));
        assert_has(&run.err, &["own tracks are left out"]);
        assert_has(&desk.text("r.html"), &["Reference: rocketeer 0 (1 track"]);
        let run = desk.run(&format!("eval short.mvd --against {copy}"));
        assert_eq!(run.code, 1);
        assert_has(&run.err, &["nobody but the candidate's own tracks", "--player"]);
    }
}

#[test]
fn against_player_picks_the_reference_of_a_demo_and_of_a_bot() {
    let desk = Desk::new();
    for candidate in ["short.mvd --player zap".into(), format!("scripted:zapper {SHORT_TRIAL}")] {
        let line = format!("eval {candidate} --against kiln.mvd.gz --against-player");
        let run = desk.ok(&format!("{line} ROCK -o r.html"));
        assert_has(&desk.text("r.html"), &["Reference: rocketeer (1 track"]);
        assert_has(&run.out, &["The reference is scripted", "higher is less human"]);
        assert_has(&desk.run(&format!("{line} nobody")).err, &["\"rocketeer\", \"zapper\""]);
    }
    let both = "eval scripted:zapper --against short.mvd --player zap --against-player zap";
    assert_eq!(desk.run(both).code, 2);
}

#[test]
fn the_classifier_tells_the_teachers_apart_on_any_number_of_threads() {
    let desk = Desk::new();
    let line = "eval kiln.mvd.gz --player zap --against kiln.mvd.gz --json -o r.html";
    let classifier = &desk.ok(line).json()[0]["classifier"];
    assert!(number(&classifier["auc_interval"]["low"]) > 0.7, "{classifier}");
    assert!(!list(&classifier["tells"]).is_empty() && classifier["split"]["humans"] == "blocks");
    assert!(desk.with_threads(1, line, "r.html") == desk.with_threads(2, line, "r.html"));
}
