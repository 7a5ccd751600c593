//! FG's files, our recordings and fighter files.

use fragmime_fight::Action::*;
use fragmime_fight::fg::{self, FgError};
use fragmime_fight::measures::similarity;
use fragmime_fight::{
    FileError, Learner, Model, Recording, Settings, Side, Status, bundled, is_fighter_file,
    is_recording_file, play, scripted,
};
use fragmime_testkit::corpus;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

/// These were written by format version 1. Never regenerate them.
const RECORDING_1: &[u8] = include_bytes!("../fixtures/recording-1.fight");
const FIGHTERS_1: [(Learner, &[u8]); 7] = [
    (Learner::Combined, include_bytes!("../fixtures/combined-1.mime")),
    (Learner::DeltaSearch, include_bytes!("../fixtures/delta-search-1.mime")),
    (Learner::Graph, include_bytes!("../fixtures/graph-1.mime")),
    (Learner::Utility, include_bytes!("../fixtures/utility-1.mime")),
    (Learner::Ngram, include_bytes!("../fixtures/ngram-1.mime")),
    (Learner::Ghost, include_bytes!("../fixtures/ghost-1.mime")),
    (Learner::Replay, include_bytes!("../fixtures/replay-1.mime")),
];

/// A match as FG would have logged it.
fn as_log(recording: &Recording) -> String {
    let entries = recording.events.iter().map(|event| {
        let mut entry = json!({"initiatedPlayer": event.side.index(), "frameTaken": event.end()});
        for (side, prefix) in Side::BOTH.into_iter().zip(["p1", "p2"]) {
            let player = recording.states[event.end() as usize].player(side);
            let mut events = recording.of(side).events();
            let latest = events.find(|it| it.end() >= event.end() && it.start < event.end());
            let (action, start) = match if side == event.side { Some(event) } else { latest } {
                Some(running) => (running.action, running.start),
                None if player.status.is_hit() => (Stand, event.end()),
                None => (player.action, event.end() - player.action_frames),
            };
            let is_unknown = side != event.side && player.status.is_hit() && latest.is_none();
            let hit = recording.of(side).events().filter(|it| it.end() <= event.end());
            let hit = hit.filter(|it| it.interrupted && is_unknown).last();
            let (action, start) = hit.map_or((action, start), |it| (it.action, it.start));
            entry[format!("{prefix}Action")] = json!(action.index());
            entry[format!("{prefix}Duration")] = json!(event.end() - start);
            entry[format!("{prefix}Health")] = json!(player.health + 9900.0);
            entry[format!("{prefix}Interrupt")] = json!(side == event.side && event.interrupted);
            entry[format!("{prefix}Position")] = json!({"x": player.x, "y": player.y + 0.5});
        }
        format!("{entry:#}\n~~~~\n")
    });
    entries.collect()
}

/// Standing, a walk there and back, and the same walk again into a hit.
fn table() -> String {
    let state = |x: i8, status: Status, theirs: Status| -> Value {
        json!({"xPos": x, "yPos": 0, "opponentXPos": 4, "opponentYPos": 0, "xVel": 1,
            "opponentXVel": 1, "status": status as usize, "opponentStatus": theirs as usize})
    };
    let [start, near, back] = [(-2, Status::Stand), (0, Status::Moving), (-2, Status::Moving)]
        .map(|(x, status)| state(x, status, Status::Stand));
    let struck = state(0, Status::StandAttack, Status::FreshHit);
    let done = state(0, Status::Recovery, Status::KnockdownHit);
    let blocks = [
        (&start, vec![(Stand, 51, &start), (WalkRight, 20, &near), (WalkRight, 20, &near)]),
        (&near, vec![(WalkLeft, 20, &back), (Attack, 3, &struck), (Attack, 37, &done)]),
        (&back, vec![(Stand, 5, &start)]),
    ];
    let block = |(prior, rows): (&Value, Vec<(fragmime_fight::Action, u32, &Value)>)| {
        let rows = rows.into_iter().map(|(action, duration, result)| {
            let action = json!({"action": action.index(), "duration": duration});
            format!("{}\n", json!({"prior": prior, "action": action, "result": result}))
        });
        format!("{prior}\n{}~~~~\n", rows.collect::<String>())
    };
    blocks.map(block).concat()
}

#[test]
fn a_log_is_filled_in_to_the_match_that_it_came_from() {
    for teacher in scripted::TEACHERS {
        let played = bundled::record(teacher, 2).unwrap();
        let windows = format!("\u{feff}{}", as_log(&played).replace('\n', "\r\n"));
        assert!(fg::is_log(windows.as_bytes()) && !fg::is_table(windows.as_bytes()));
        let read = fg::read_log(windows.as_bytes(), "x").unwrap();
        assert_eq!((&read.events, read.first_frame), (&played.events, played.first_frame));
        for (frame, (ours, theirs)) in read.states.iter().zip(&played.states).enumerate() {
            for (a, b) in ours.players.iter().zip(&theirs.players) {
                let is_near = (a.x - b.x).abs() < 0.01 && (a.y - b.y).abs() < 0.01;
                let is_same = (a.action, a.status, a.health) == (b.action, b.status, b.health);
                assert!(is_near && is_same, "{teacher}, frame {frame}: {a:?} for {b:?}");
            }
        }
    }
}

#[test]
fn a_table_is_put_back_in_order() {
    assert!(fg::is_table(table().as_bytes()) && !fg::is_log(table().as_bytes()));
    let read = fg::read_table(table().as_bytes(), "x").unwrap();
    let actions: Vec<_> = read.of(Side::First).events().map(|event| event.action).collect();
    assert_eq!(actions, [Stand, WalkRight, WalkLeft, Stand, WalkRight, Attack]);
    assert_eq!((read.of(Side::First).hits(), read.states.len()), (1, 154));
}

#[test]
fn a_faulty_fg_file_names_the_line_and_the_cause() {
    let log = as_log(&bundled::record("rusher", 0).unwrap());
    let error = |text: &str| fg::read_log(text.as_bytes(), "").unwrap_err().to_string();
    let unknown = log.replacen("\"p1Action\": 0", "\"p1Action\": 21", 1);
    assert_eq!(error(&unknown), "the entry at line 1 is damaged or cut off: FG has no action 21");
    assert!(error(&log[..log.len() - 20]).contains("cut off"));
    assert!(error(&log.repeat(2)).contains("a file of its own"));
    assert!(error(&log.replacen("\"frameTaken\": 51", "\"frameTaken\": 4e9", 1)).contains("hour"));
    assert_eq!(fg::read_log(b"~~~~\n", ""), Err(FgError::Empty));
    let endless = table().replacen("\"duration\":37", "\"duration\":4000000000", 1);
    assert_eq!(fg::read_table(endless.as_bytes(), ""), Err(FgError::TooLong));
}

#[test]
fn the_bundled_recordings_are_what_their_tool_makes() {
    for teacher in scripted::TEACHERS {
        for (number, bundled) in bundled::recordings(teacher).unwrap().into_iter().enumerate() {
            assert!(Some(bundled) == bundled::record(teacher, number), "{teacher} {number}");
        }
    }
}

#[test]
fn a_version_1_recording_opens() {
    let recording = Recording::from_bytes(RECORDING_1).unwrap();
    assert_eq!(recording.names, ["scripted:rusher", "scripted:defender"]);
    assert_eq!((recording.states.len(), recording.of(Side::First).hits()), (352, 2));
    assert_eq!(Recording::from_bytes(&recording.to_bytes()), Ok(recording));
}

#[test]
fn version_1_fighters_open_and_fight() {
    for (learner, bytes) in FIGHTERS_1 {
        let model = Model::from_bytes(bytes).unwrap();
        assert_eq!((model.learner(), &*model.teachers[0]), (learner, "scripted:rusher"));
        let fighters = (&mut *model.fighter(1), &mut *scripted::defender(1));
        let played = play([fighters.0, fighters.1], ["", ""], Settings::default());
        assert!(played.of(Side::First).hits() > 0, "{learner}");
    }
}

#[test]
fn our_files_are_told_apart_and_refused_when_newer_or_damaged() {
    let fighter = FIGHTERS_1[0].1;
    assert!(is_fighter_file(fighter) && !is_fighter_file(RECORDING_1));
    assert!(is_recording_file(RECORDING_1) && !is_recording_file(fighter));
    assert!(matches!(Model::from_bytes(RECORDING_1), Err(FileError::OtherKind(_))));
    assert!(matches!(Model::from_bytes(&fighter[..fighter.len() / 2]), Err(FileError::Damaged(_))));
    let newer = br#"{"format": "fragmime-fight-recording", "version": 2, "content": []}"#;
    assert_eq!(Recording::from_bytes(newer), Err(FileError::TooNew { found: 2, known: 1 }));
    let mut recording = Recording::from_bytes(RECORDING_1).unwrap();
    recording.events[3].frames = u32::MAX;
    assert!(matches!(Recording::from_bytes(&recording.to_bytes()), Err(FileError::Damaged(_))));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn fg_files_with_wrong_digits_are_refused_or_can_be_learned_from(
        changes in prop::collection::vec((any::<prop::sample::Index>(), b'0'..=b'9'), 1..6),
    ) {
        let log = as_log(&Recording::from_bytes(RECORDING_1).unwrap());
        for (text, read) in [(log, fg::read_log as fn(&[u8], &str) -> _), (table(), fg::read_table)] {
            let mut bytes = text.into_bytes();
            let digits: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
            changes.iter().for_each(|(index, digit)| bytes[*index.get(&digits)] = *digit);
            if let Ok(recording) = read(&bytes, "") {
                prop_assert!(recording.is_valid());
                let model = Model::train(Learner::DeltaSearch, &[recording.of(Side::First)], 0);
                prop_assert!(Model::from_bytes(&model.unwrap().to_bytes()).is_ok());
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_fg_file_opens() {
    let paths = corpus::files("fighting/fg");
    assert!(paths.len() > 200);
    for path in paths {
        let bytes = std::fs::read(&path).unwrap();
        let read = if fg::is_log(&bytes) { fg::read_log } else { fg::read_table };
        let is_valid = read(&bytes, "").map(|recording| recording.is_valid());
        assert_eq!(is_valid, Ok(true), "{}", path.display());
    }
}

#[test]
#[ignore = "needs the corpus"]
fn each_table_gives_the_match_of_its_log_and_a_replay_gives_its_hits() {
    let read = |path: String| corpus::read(format!("fighting/fg/{path}"));
    let (mut logged_hits, mut missed_hits) = (0, 0);
    for (person, table) in [1, 2, 3, 4, 6].into_iter().flat_map(|p| (1..=5).map(move |k| (p, k))) {
        let number = if person == 4 { table } else { table - 1 };
        let log =
            fg::read_log(&read(format!("human/p{person}/p{person}-{number}.txt")), "").unwrap();
        let table = read(format!("transitions/p{person}/p{person}-{table}.txt"));
        let table = fg::read_table(&table, "").unwrap();
        let hits = log.of(Side::First).hits();
        assert_eq!(table.of(Side::First).hits(), hits);
        assert!(similarity(table.of(Side::First), log.of(Side::First)) > 0.9);

        let [mut first, mut second] = Side::BOTH
            .map(|side| Model::train(Learner::Replay, &[log.of(side)], 0).unwrap().fighter(0));
        let replayed = play([&mut *first, &mut *second], ["", ""], Settings::default());
        logged_hits += hits;
        missed_hits += hits.abs_diff(replayed.of(Side::First).hits());
    }
    assert!(missed_hits * 4 < logged_hits, "{missed_hits} of {logged_hits}");
}
