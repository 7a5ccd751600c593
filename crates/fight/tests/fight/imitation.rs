//! The acting graph, its filters and the utility functions, playing by themselves.

use fragmime_fight::filters::Habits;
use fragmime_fight::graph::ActingGraph;
use fragmime_fight::measures::{Effectiveness, Fingerprint, HeatMap};
use fragmime_fight::utility::{Formulas, Search};
use fragmime_fight::{
    Action, Demonstration, Duel, Fighter, Layered, Recording, Settings, Side, play, scripted,
};
use std::collections::BTreeSet;
use std::ops::Range;

fn matches(
    seeds: Range<u64>,
    settings: Settings,
    fighter: impl Fn(u64) -> Box<dyn Fighter>,
) -> Vec<Recording> {
    let one =
        |seed| play([&mut *fighter(seed), &mut *scripted::defender(seed)], ["a", "b"], settings);
    seeds.map(one).collect()
}

fn taught(teacher: &str, seeds: Range<u64>) -> Vec<Recording> {
    matches(seeds, Settings::default(), |seed| scripted::named(teacher, seed).unwrap())
}

fn firsts(recordings: &[Recording]) -> Vec<Demonstration<'_>> {
    recordings.iter().map(|recording| recording.of(Side::First)).collect()
}

fn designed(text: &str) -> Layered {
    Layered::new(0).layer(Formulas::parse(text).unwrap().layer())
}

/// What the fighter does against someone who stands still, far away.
fn alone(mut fighter: Layered) -> Vec<(Action, u32)> {
    let settings = Settings { start_x: [-9.0, 9.0], ..Settings::default() };
    let played = play([&mut fighter, &mut designed("stand = 1")], ["a", "b"], settings);
    played.of(Side::First).events().skip(1).map(|event| (event.action, event.frames)).collect()
}

#[test]
fn both_learners_resemble_their_own_teacher_and_hit_from_the_other_side() {
    let swapped = Settings { start_x: [4.0, -1.0], ..Settings::default() };
    let unseen = ["rusher", "jumper"].map(|teacher| taught(teacher, 10..14));
    for (own, teacher) in ["rusher", "jumper"].into_iter().enumerate() {
        let shown = taught(teacher, 0..3);
        let graph = ActingGraph::learn(&firsts(&shown));
        let formulas = Formulas::learn(&firsts(&shown), Search::Anneal, 0);
        let learners: [&dyn Fn(u64) -> Box<dyn Fighter>; 2] =
            [&|seed| Box::new(Layered::new(seed).layer(graph.layer())), &|seed| {
                Box::new(Layered::new(seed).layer(formulas.layer()))
            }];
        for (index, learner) in learners.into_iter().enumerate() {
            let print = Fingerprint::of(firsts(&matches(20..26, Settings::default(), learner)));
            let cosines = unseen.each_ref().map(|it| print.cosine(&Fingerprint::of(firsts(it))));
            assert!(cosines[own] > cosines[1 - own].max(0.8), "{teacher} {index}: {cosines:?}");
            let hits = |played: &[Recording]| Effectiveness::of(firsts(played)).hits_a_match();
            let share = hits(&matches(20..26, swapped, learner)) / hits(&unseen[own]);
            assert!(share > 0.5, "{teacher} {index}: {share}");
        }
    }
}

#[test]
fn the_graph_answers_at_every_retrieval_level() {
    let graph = ActingGraph::learn(&firsts(&taught("rusher", 0..3)));
    let mut levels = BTreeSet::new();
    for (seed, rival) in (0..).zip(scripted::NAMES) {
        let mut fighter = Layered::new(seed).layer(graph.layer());
        let (mut rival, mut duel) =
            (scripted::named(rival, 9).unwrap(), Duel::new(Settings::default()));
        while !duel.is_over() {
            duel.step([fighter.act(&duel.view(Side::First)), rival.act(&duel.view(Side::Second))]);
            let reasons = fighter.insight().bids.into_iter().map(|bid| bid.reason);
            levels.extend(reasons.filter_map(|reason| Some(reason.split_once(':')?.0)));
        }
    }
    assert_eq!(Vec::from_iter(levels), ["level 1", "level 2", "level 3", "level 4"]);
}

#[test]
fn the_long_idle_filter_ends_standing_for_ever() {
    let lazy = || designed("stand = 2\njump = 1");
    assert_eq!(alone(lazy()), []);
    let filtered = alone(lazy().filter(Habits::default().long_idle()));
    assert!(
        matches!(filtered[..], [(Action::Stand, 180..190), (Action::JumpNeutral, _), ..]),
        "{filtered:?}"
    );
}

#[test]
fn the_repeat_filter_varies_an_attack_that_keeps_missing() {
    let stubborn = || designed("attack = 2\noverhead = 1");
    let attacks = |fighter| {
        Vec::from_iter(alone(fighter).into_iter().map(|it| it.0).filter(|it| it.is_attack()))
    };
    assert_eq!(attacks(stubborn())[..8], [Action::Attack; 8]);
    let varied = attacks(stubborn().filter(Habits::learn(&[]).needless_repeats()));
    assert_eq!(varied[..6], [Action::Attack, Action::Attack, Action::Overhead].repeat(2));
}

#[test]
fn a_heat_map_holds_all_the_time_where_it_was_spent() {
    let settings = Settings { start_x: [-9.9, 0.0], ..Settings::default() };
    let still =
        play([&mut designed("stand = 1"), &mut designed("stand = 1")], ["a", "b"], settings);
    let [first, second] = Side::BOTH.map(|side| HeatMap::on_stage(&[still.of(side)]));
    assert_eq!((first.rows[0][0], second.rows[0][20]), (1.0, 1.0));
    assert_eq!((first.overlap(&first), first.overlap(&second)), (1.0, 0.0));
    assert_eq!(HeatMap::around_opponent(&[still.of(Side::Second)]).rows[0][39], 1.0);
}
