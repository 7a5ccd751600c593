//! Lets a reflex hold the mouse in the people's own fights.
//!
//! A network that has only seen people's hands learns mostly to carry on turning as before, and never
//! sees the errors that its own turns lead to. Here it makes them, and is shown the way back.

use super::reflex::{Answer, Example, Reflex};
use super::{Prowess, Situation};
use crate::memory::PERIOD_TICKS;
use fragmime_core::{Angles, Delivery, Game, Vec3};
use fragmime_learn::{Rng, rng};

const LONGEST_EPISODE: usize = 24;
/// Of the gap between its view and the person's, the reflex is taught to close this much each period.
const RETURN_SHARE: f32 = 0.4;
const REHEARSAL_SPREAD: f32 = 0.8;
const CLOSE_DEGREES: f32 = 20.0;
const CHEST_HEIGHT: f32 = 6.0;
const FEWEST_EPISODES: usize = 15;
const MOST_EPISODES: usize = 1000;
pub(super) const WIDEST_SPREAD: f32 = 1.5;

/// Runs of examples, one period apart, in which a person kept attending.
pub(super) struct Rehearsal<'a> {
    game: Game,
    episodes: Vec<Vec<&'a Example>>,
}

impl<'a> Rehearsal<'a> {
    pub fn new(game: Game, examples: &'a [Example]) -> Self {
        let on_the_beat: Vec<_> = examples
            .iter()
            .filter(|example| example.answer.attending && example.tick.is_multiple_of(PERIOD_TICKS))
            .collect();
        let runs = on_the_beat.chunk_by(|one, next| next.tick == one.tick + PERIOD_TICKS);
        Self {
            game,
            episodes: runs.flat_map(|run| run.chunks(LONGEST_EPISODE)).map(<[_]>::to_vec).collect(),
        }
    }

    /// The situations that the reflex gets itself into, each answered with the person's turn and a step back toward their view.
    pub fn corrections(&self, reflex: &Reflex, rng: &mut Rng) -> Vec<Example> {
        let corrected = |(example, situation): (&Example, Situation)| {
            let turn = example
                .answer
                .turn
                .turned(situation.view.turn_to(self.meant_view(example)).scaled(RETURN_SHARE));
            Example {
                situation,
                answer: Answer { turn, is_only_a_turn: true, ..example.answer },
                ..*example
            }
        };
        self.episodes
            .iter()
            .flat_map(|episode| self.replay(episode, reflex, REHEARSAL_SPREAD, None, rng))
            .map(corrected)
            .collect()
    }

    /// The widest spread at which the reflex's hand is as steady as the wanted people's, and hits as often.
    /// `beam_accuracy` is the share of their beams at somebody in sight that hit.
    pub fn spread(&self, reflex: &Reflex, beam_accuracy: Option<f32>) -> f32 {
        let Some(episodes) = self.episodes_with(|_| true) else { return 0.0 };
        let theirs = tremor(episodes.iter().copied().flatten().map(|example| example.situation));
        let steady = widest_spread(|spread| {
            tremor(self.replay_all(&episodes, reflex, spread).into_iter().map(|played| played.1))
                <= theirs
        });

        let is_beam = |example: &Example| {
            let is_shot = example.answer.trigger_down && example.situation.target.in_sight;
            is_shot && matches!(self.game.weapon(example.weapon).delivery, Delivery::Beam { .. })
        };
        let Some((accuracy, episodes)) = beam_accuracy.zip(self.episodes_with(is_beam)) else {
            return steady;
        };
        steady.min(widest_spread(|spread| {
            let mut beams = self.replay_all(&episodes, reflex, spread);
            beams.retain(|(example, _)| is_beam(example));
            let hits =
                beams.iter().filter(|(example, situation)| self.hits(example, situation.view));
            hits.count() as f32 >= accuracy * beams.len() as f32
        }))
    }

    /// A sample of the wanted people's episodes that hold such examples, if there are enough.
    fn episodes_with(&self, counts: impl Fn(&Example) -> bool) -> Option<Vec<&[&'a Example]>> {
        let holds_one = |episode: &&[&Example]| {
            episode[0].wanted && episode.iter().any(|example| counts(example))
        };
        let episodes: Vec<_> = self.episodes.iter().map(Vec::as_slice).filter(holds_one).collect();
        (episodes.len() >= FEWEST_EPISODES).then(|| {
            episodes.iter().copied().step_by(episodes.len().div_ceil(MOST_EPISODES)).collect()
        })
    }

    fn replay_all(
        &self,
        episodes: &[&[&'a Example]],
        reflex: &Reflex,
        spread: f32,
    ) -> Vec<(&'a Example, Situation)> {
        // The same draws at every spread, so that only the spread differs.
        let rng = &mut rng(0, 0);
        episodes
            .iter()
            .flat_map(|episode| self.replay(episode, reflex, spread, Some(Prowess::LEARNED), rng))
            .collect()
    }

    fn hits(&self, example: &Example, view: Angles) -> bool {
        let muzzle = self.game.muzzle(example.situation.body.origin);
        let (body, per_unit) =
            (self.game.player_box().moved(example.actual - muzzle), view.forward().recip());
        let (one, other) = (body.min * per_unit, body.max * per_unit);
        let enters = one.min(other).max_element().max(0.0);
        enters <= one.max(other).min_element()
            && enters <= self.game.weapon(example.weapon).delivery.reach()
    }

    /// Where the weapon was best pointed, given where the target really was.
    fn best_view(&self, example: &Example) -> Angles {
        let flies = matches!(
            self.game.weapon(example.weapon).delivery,
            Delivery::Missile { .. } | Delivery::Lobbed { .. }
        );
        let from_muzzle = Angles::along(
            example.actual - self.game.muzzle(example.situation.body.origin)
                + Vec3::Z * CHEST_HEIGHT,
        );
        let from_eye = Angles::along(example.actual - self.game.eye(example.situation.body.origin));
        if flies { from_eye.turned(example.aim) } else { from_muzzle }
    }

    /// Somebody whose view is close to a target meant it to be on it. Their error comes back as the spread.
    fn meant_view(&self, example: &Example) -> Angles {
        let view = example.situation.view;
        let is_close =
            example.situation.target.in_sight && self.miss(example, view) < CLOSE_DEGREES;
        if is_close { self.best_view(example) } else { view }
    }

    fn miss(&self, example: &Example, view: Angles) -> f32 {
        let error = view.turn_to(self.best_view(example));
        error.yaw.hypot(error.pitch / 2.0)
    }

    /// Without a `hand`, the network turns the view unaided.
    fn replay(
        &self,
        episode: &[&'a Example],
        reflex: &Reflex,
        spread: f32,
        hand: Option<Prowess>,
        rng: &mut Rng,
    ) -> Vec<(&'a Example, Situation)> {
        let Situation { mut view, mut turns, .. } = episode[0].situation;
        let play = |&example: &&'a Example| {
            let situation = Situation { view, turns, ..example.situation };
            let turn = reflex
                .incline(self.game, &situation, example.weapon, example.aim)
                .turn(spread, rng);
            let turn =
                hand.map_or(turn, |hand| hand.turn(self.game, &situation, example.aim, turn));
            view = view.turned(turn);
            view.pitch = self.game.clamp_pitch(view.pitch);
            turns = [turn, turns[0], turns[1]];
            (example, situation)
        };
        episode.iter().map(play).collect()
    }
}

/// By bisection; `is_good_enough` holds for narrow spreads and fails for wide ones.
fn widest_spread(is_good_enough: impl Fn(f32) -> bool) -> f32 {
    let (mut low, mut high) = (0.0, WIDEST_SPREAD);
    for _ in 0..6 {
        let spread = f32::midpoint(low, high);
        *if is_good_enough(spread) { &mut low } else { &mut high } = spread;
    }
    low
}

/// The median change in the rate of turning from one period to the next.
fn tremor(situations: impl Iterator<Item = Situation>) -> f32 {
    let mut changes: Vec<f32> = situations
        .map(|situation| (situation.turns[0].yaw - situation.turns[1].yaw).abs())
        .collect();
    changes.sort_by(f32::total_cmp);
    changes.get(changes.len() / 2).copied().unwrap_or(0.0)
}
