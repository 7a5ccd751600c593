//! Training, δ-search, the baselines and the combined fighter, at play.

use fragmime_fight::Action::{self, *};
use fragmime_fight::measures::{Effectiveness, mean_similarity};
use fragmime_fight::{
    Bids, Demonstration, Duel, Layer, Layered, Learner, Model, Recording, Settings, Side,
    TrainError, View, bundled, play, scripted,
};
use fragmime_learn::Rng;
use std::collections::BTreeSet;

fn firsts(recordings: &[Recording]) -> Vec<Demonstration<'_>> {
    recordings.iter().map(|recording| recording.of(Side::First)).collect()
}

fn pupil(learner: Learner, teacher: &str) -> Model {
    Model::train(learner, &firsts(&bundled::recordings(teacher).unwrap()[..2]), 0).unwrap()
}

fn against(opponent: &str, model: &Model, seed: u64, settings: Settings) -> Recording {
    let mut opponent = scripted::named(opponent, seed).unwrap();
    play([&mut *model.fighter(seed), &mut *opponent], ["", ""], settings)
}

fn hits(model: &Model, settings: Settings) -> f64 {
    let played: Vec<_> = (0..4).map(|seed| against("defender", model, seed, settings)).collect();
    Effectiveness::of(firsts(&played)).hits_a_match()
}

#[test]
fn every_learner_plays_the_same_from_its_file_and_otherwise_with_another_seed() {
    let settings = Settings { frames: 400, ..Settings::default() };
    for learner in Learner::ALL {
        assert_eq!(learner.to_string().parse(), Ok(learner));
        let model = pupil(learner, "jumper");
        let copy = Model::from_bytes(&model.to_bytes()).unwrap();
        let played = against("defender", &model, 1, settings);
        assert!(played == against("defender", &copy, 1, settings), "{learner}");
        assert!(played != against("defender", &copy, 2, settings), "{learner}");
        assert!(!copy.explanation().is_empty());
    }
}

#[test]
fn the_planner_and_the_baselines_take_after_their_own_teachers() {
    let teachers = scripted::TEACHERS.map(|teacher| {
        let (mut teacher, mut defender) =
            (scripted::named(teacher, 77).unwrap(), scripted::defender(77));
        [play([&mut *teacher, &mut *defender], ["", ""], Settings::default())]
    });
    for learner in [Learner::DeltaSearch, Learner::Ngram, Learner::Ghost] {
        for (own, teacher) in scripted::TEACHERS.into_iter().enumerate() {
            let model = pupil(learner, teacher);
            let played = [1, 2].map(|seed| against("defender", &model, seed, Settings::default()));
            let like = teachers.each_ref().map(|it| mean_similarity(&firsts(&played), &firsts(it)));
            assert!(like.iter().all(|&other| other <= like[own]), "{learner}, {teacher}: {like:?}");
        }
    }
}

#[test]
fn the_planner_hits_from_far_off_on_the_other_side_where_a_replay_cannot() {
    let (planner, replay) =
        (pupil(Learner::DeltaSearch, "rusher"), pupil(Learner::Replay, "rusher"));
    let shifted = Settings { start_x: [6.0, -5.0], ..Settings::default() };
    let (ours, blind) = (hits(&planner, shifted), hits(&replay, shifted));
    assert!(ours >= 8.0 && ours > blind + 2.0, "{ours} against {blind}");
    let late = hits(&planner, Settings { delay_frames: [15, 0], ..shifted });
    assert!(late >= 4.0, "{late}");
}

#[test]
fn a_fighter_that_never_saw_a_fall_gets_up_and_fights_on() {
    for learner in Learner::ALL {
        let played = against("rusher", &pupil(learner, "rusher"), 1, Settings::default());
        let fighter = played.of(Side::First);
        assert!(fighter.events().any(|event| event.interrupted), "{learner}");
        assert!(fighter.frames().all(|(view, _)| view.own.action_frames < 150), "{learner}");
    }
}

#[test]
fn the_planner_follows_a_teacher_who_never_attacks() {
    let recordings = bundled::recordings("rusher").unwrap();
    let model = Model::train(Learner::DeltaSearch, &[recordings[0].of(Side::Second)], 0).unwrap();
    let played = against("rusher", &model, 1, Settings::default());
    let actions: BTreeSet<_> = played.of(Side::First).events().map(|event| event.action).collect();
    assert!(actions.is_superset(&[StandBlock, TechNeutral].into()), "{actions:?}");
    assert!(!actions.iter().any(|action| action.is_attack()));
}

#[test]
fn a_player_who_does_nothing_teaches_nothing() {
    let idle =
        play([&mut Layered::new(0), &mut *scripted::defender(0)], ["", ""], Settings::default());
    for shown in [&[idle.of(Side::First)][..], &[]] {
        assert_eq!(Model::train(Learner::Combined, shown, 0).err(), Some(TrainError::NothingShown));
    }
}

#[test]
fn all_three_layers_of_the_combined_fighter_get_their_turn_and_show_their_minds() {
    let model = pupil(Learner::Combined, "rusher");
    let (mut fighter, mut rival) = (model.fighter(1), scripted::named("counter", 1).unwrap());
    let mut duel = Duel::new(Settings { frames: 3600, ..Settings::default() });
    let (mut winners, mut has_planned, mut has_scored) = (BTreeSet::new(), false, false);
    while !duel.is_over() {
        duel.step([fighter.act(&duel.view(Side::First)), rival.act(&duel.view(Side::Second))]);
        let insight = fighter.insight();
        winners.extend(insight.bids.iter().filter(|bid| bid.verdict == "won").map(|bid| bid.layer));
        has_planned |= insight.goal.is_some() && !insight.plan.is_empty();
        has_scored |= !insight.scores.is_empty();
    }
    assert!(winners.is_superset(&["delta-search", "graph", "utility"].into()), "{winners:?}");
    assert!(has_planned && has_scored);
}

/// Bids for one action from a frame on, and then holds it.
struct Keen(&'static str, Action, f32, u32);

impl Layer for Keen {
    fn name(&self) -> &'static str {
        self.0
    }

    fn propose(&mut self, view: &View, _: &mut Rng, bids: &mut Bids) {
        let Self(_, action, confidence, from) = *self;
        if view.own.action == action {
            bids.hold(confidence, "");
        } else if view.frame >= from {
            bids.offer(action, confidence, "");
        }
    }
}

#[test]
fn the_most_confident_possible_bid_wins_and_a_held_action_is_not_cut_short() {
    let actions = |layers: Vec<Keen>| {
        let mut fighter = layers.into_iter().fold(Layered::new(0), Layered::layer);
        let settings = Settings { frames: 20, ..Settings::default() };
        let played = play([&mut fighter, &mut Layered::new(0)], ["", ""], settings);
        let mut actions: Vec<_> = played.of(Side::First).frames().map(|frame| frame.1).collect();
        actions.dedup();
        actions
    };
    let walker = || Keen("walker", WalkLeft, 0.2, 0);
    let (flier, sweeper) = (Keen("flier", AirAttack, 1.0, 0), Keen("sweeper", LowAttack, 0.6, 0));
    assert_eq!(actions(vec![walker(), flier, sweeper]), [Crouch, LowAttack]);
    assert_eq!(actions(vec![walker(), Keen("late", Attack, 1.0, 60)]), [WalkLeft]);
}
