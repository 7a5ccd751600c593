//! The classifier and the intervals, on players who wander in a known manner.

use fragmime_core::*;
use fragmime_eval::{Evaluation, Grouping, Interval, Play, evaluate};
use rand::{Rng, SeedableRng, rngs::StdRng};

const DURATION_MS: u32 = 600_000;

/// Runs at 320 units/s and draws a new rate of turning every `hold_ms`, on average.
fn wanderer(name: &str, hold_ms: u32, seed: u64) -> Recording {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut player = Player { name: name.into(), ..Player::default() };
    let (mut origin, mut yaw, mut rate) = (Vec3::ZERO, 0.0, 0.0);
    for (row, time_ms) in (0..DURATION_MS).step_by(TICK_MS as usize).enumerate() {
        if rng.gen_ratio(TICK_MS, hold_ms) {
            rate = rng.gen_range(-300.0..300.0);
        }
        yaw = wrap_degrees(yaw + rate * TICK_S);
        let view = Angles::new(0.0, yaw);
        origin += view.forward() * 320.0 * TICK_S;
        if origin.length() > 1500.0 {
            origin = Vec3::ZERO;
        }
        player.commands.time_ms.push(time_ms);
        player.commands.command.push(Command::idle(view));
        let track = &mut player.track;
        track.time_ms.push(time_ms);
        track.origin.push(origin);
        track.view.push(view);
        track.alive.push(true);
        track.after_command.push(Some(row as u32));
    }
    Recording {
        map: "plain".into(),
        rules: Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: false },
        variant: None,
        physics: Physics::default(),
        viewpoint: Viewpoint::Server,
        duration_ms: DURATION_MS,
        match_ms: 0..DURATION_MS,
        players: vec![player],
        items: Vec::new(),
        projectiles: Vec::new(),
        movers: Vec::new(),
        events: Vec::new(),
    }
}

fn matches(name: &str, hold_ms: u32, seeds: std::ops::Range<u64>) -> Vec<Vec<Play>> {
    seeds.map(|seed| Play::all(&wanderer(name, hold_ms, seed), None)).collect()
}

fn auc(evaluation: &Evaluation) -> f32 {
    evaluation.classifier.as_ref().unwrap().auc
}

fn holds(interval: Option<Interval>, value: f32) -> bool {
    interval.is_some_and(|it| (it.low..=it.high).contains(&value))
}

#[test]
fn one_manner_is_chance_and_a_shakier_one_is_found_though_its_turns_are_as_fast() {
    let people = matches("ann", 800, 0..4);
    let alike = evaluate(&matches("bot", 800, 4..8), &people, &[]).unwrap();
    let found = alike.classifier.as_ref().unwrap();
    assert!((found.auc - 0.5).abs() < 0.08 && holds(found.auc_interval, 0.5), "{found:?}");
    assert!(found.tells.is_empty() && alike.verdict().contains("can hardly be told from ann"));

    let shaky = evaluate(&matches("bot", 200, 4..8), &people, &[]).unwrap();
    let found = shaky.classifier.as_ref().unwrap();
    assert!(found.auc > 0.9 && found.minute_auc > Some(found.auc), "{found:?}");
    assert!(found.tells.iter().any(|tell| tell.text.starts_with("Its turning left and right")));
    assert!(found.people_auc.unwrap().high < 0.6 && shaky.verdict().contains("easy to tell"));
}

#[test]
fn it_trains_on_the_floors_people_and_is_tested_only_on_those_left_out() {
    let bot = matches("bot", 200, 0..3);
    let (calm, shaky) = (matches("ann", 800, 3..4), matches("bob", 200, 4..5));
    let floor = [matches("cat", 800, 5..8), calm.clone(), shaky.clone()].concat();
    let [against_calm, against_shaky] =
        [&calm, &shaky].map(|it| evaluate(&bot, it, &floor).unwrap());
    assert!(auc(&against_calm) > 0.9 && auc(&against_shaky) < 0.62, "{against_shaky}");
    assert_eq!(against_calm.classifier.as_ref().unwrap().split.humans, Grouping::Matches);
    assert_eq!(against_calm.resampled.humans, Grouping::Blocks);
    assert_eq!(against_calm.human_still.tracks, 5);
}

#[test]
fn a_single_match_is_split_into_blocks_and_that_is_said() {
    let alone = evaluate(&matches("bot", 200, 0..1), &matches("ann", 800, 1..2), &[]).unwrap();
    assert!(auc(&alone) > 0.9 && alone.to_string().contains("only one match of each side"));
}

#[test]
fn ping_and_jitter_in_a_first_person_demo_tell_nothing() {
    let as_recorded = |seed| {
        let (mut recording, mut rng) = (wanderer("ann", 500, seed), StdRng::seed_from_u64(seed));
        recording.viewpoint = Viewpoint::FirstPerson(PlayerId(0));
        let track = &mut recording.players[0].track;
        track.view.rotate_left(12);
        track.time_ms.iter_mut().for_each(|time_ms| *time_ms += rng.gen_range(0..TICK_MS));
        Play::all(&recording, None)
    };
    let people = Vec::from_iter((0..4).map(as_recorded));
    let evaluation = evaluate(&matches("bot", 500, 4..8), &people, &[]).unwrap();
    assert!((auc(&evaluation) - 0.5).abs() < 0.08, "{evaluation}");
}

#[test]
fn too_little_play_has_no_classifier_and_the_verdict_says_so() {
    let brief = [Play::all(&Recording { match_ms: 0..9000, ..wanderer("bot", 500, 9) }, None)];
    let evaluation = evaluate(&brief, &matches("ann", 500, 0..1), &[]).unwrap();
    assert!(evaluation.classifier.is_none() && evaluation.verdict().contains("too little play"));
}

#[test]
fn every_figure_has_an_interval_and_more_matches_narrow_it() {
    let people = matches("ann", 800, 0..3);
    let [few, many] =
        [3..6, 6..18].map(|it| evaluate(&matches("bot", 400, it), &people, &[]).unwrap());
    let score = &few.yardstick;
    assert!(holds(score.score_interval, score.score) && holds(score.still_interval, score.still));
    for row in score.measures.values() {
        assert!(holds(row.distance_interval, row.distance) && holds(row.floor_interval, row.floor));
        assert!(holds(row.ratio_interval, row.ratio), "{row:?}");
        assert!(row.candidate.is_none_or(|it| holds(it.mean_interval, it.mean)), "{row:?}");
    }
    for habit in &few.habits {
        assert!(habit.candidate.is_none_or(|it| holds(habit.candidate_interval, it)), "{habit:?}");
    }
    let width = |evaluation: &Evaluation| {
        let turn = evaluation.yardstick.measures[&fragmime_eval::Measure::Turn].candidate;
        turn.and_then(|it| it.mean_interval).map(|it| it.high - it.low).unwrap()
    };
    assert!(width(&many) < width(&few));
}
