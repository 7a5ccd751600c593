use super::goal::Goal;
use super::predictor::Predictor;
use super::search::Graph;
use super::situation::Situation;
use super::transitions::{Transition, transitions};
use crate::Action::{self, *};
use crate::{Duel, Settings, Side, Status, View};
use fragmime_learn::rng;

/// The thesis' example: walk up to an opponent who stands still, crouch, and hit it low.
fn walk_and_sweep() -> Vec<Transition> {
    let mut duel = Duel::new(Settings::default());
    for (action, frames) in [(WalkRight, 45), (Crouch, 5), (LowAttack, 45)] {
        duel.step([Some(action), None]);
        (1..frames).for_each(|_| duel.step([None, None]));
    }
    transitions(duel.into_recording(Default::default()).of(Side::First))
}

fn view(start_x: [f32; 2]) -> View {
    Duel::new(Settings { start_x, ..Settings::default() }).view(Side::First)
}

fn plan(start_x: [f32; 2]) -> Vec<(Action, f32, Situation)> {
    let shown = walk_and_sweep();
    let start = Situation::of(&view(start_x), Stand);
    let steps = Graph::new(&[walk_and_sweep()]).search(start, Goal::all(&shown)[0], &mut rng(1, 0));
    steps.iter().map(|it| (it.transition.action, it.confidence, it.transition.result)).collect()
}

#[test]
fn a_walk_is_cut_wherever_the_situation_changes_and_an_attack_where_it_connects() {
    let shown = walk_and_sweep();
    let of = |action| shown.iter().filter(move |it| it.action == action);
    let from_the_start = of(WalkRight).filter(|it| it.prior.action == Stand);
    let offsets: Vec<_> = from_the_start.map(|it| (it.result.offset, it.is_partial)).collect();
    assert_eq!(offsets, [(7, true), (6, true), (5, true), (4, true), (4, false)]);
    assert_eq!(of(LowAttack).map(|it| it.frames).collect::<Vec<_>>(), [3, 34]);
    assert_eq!(Goal::all(&shown).len(), 1);
}

#[test]
fn from_a_known_situation_the_plan_is_the_demonstration_wherever_on_the_stage() {
    for (start_x, walk) in [([-2.0, 2.0], WalkRight), ([6.0, 2.0], WalkLeft)] {
        let steps: Vec<_> = plan(start_x).iter().map(|step| (step.0, step.1)).collect();
        assert_eq!(steps, [(walk, 1.0), (Crouch, 1.0), (LowAttack, 1.0)]);
    }
}

#[test]
fn from_farther_off_it_predicts_its_way_to_the_strike() {
    let steps = plan([-5.0, 2.0]);
    assert!(steps[0].0 == WalkRight && steps[0].1 < 1.0, "{steps:?}");
    assert!(steps.last().unwrap().2.is_strike(), "{steps:?}");
}

#[test]
fn a_goal_out_of_reach_still_gives_a_plan_that_gets_nearer() {
    let mut shown = walk_and_sweep();
    let goal = Goal::all(&shown)[0];
    shown.retain(|it| it.action != LowAttack);
    let start = Situation::of(&view([-5.0, 2.0]), Stand);
    let steps = Graph::new(&[shown]).search(start, goal, &mut rng(1, 0));
    let end = steps.last().unwrap().transition.result;
    assert!(!goal.is_reached(&end) && end.offset <= 5, "{end:?}");
}

#[test]
fn a_miss_in_play_corrects_the_prediction_but_adds_no_confidence() {
    let shown = walk_and_sweep();
    let strike = Goal::all(&shown)[0].0;
    let far = Situation { offset: 7, ..strike.prior };
    let predict = |predictor: &Predictor| {
        let found = predictor.predictions(far).find(|it| it.transition.action == LowAttack);
        found.map(|it| (it.transition.result.opponent.status, it.confidence)).unwrap()
    };
    let mut predictor = Predictor::new(&shown);
    let (status, confidence) = predict(&predictor);
    assert_eq!(status, Status::FreshHit);
    let result = Situation { action: LowAttack, finishing: true, ..far };
    predictor.update(&strike, Transition { prior: far, result, ..strike });
    assert_eq!(predict(&predictor), (Status::Stand, confidence));
}
