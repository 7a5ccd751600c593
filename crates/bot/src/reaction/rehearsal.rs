//! Lets a reflex hold the mouse in the people's own fights.
//!
//! A network that has only seen people's hands learns mostly to carry on turning as before, and never
//! sees the errors that its own turns lead to. Here it makes them, and is shown the way back.

use super::Situation;
use super::reflex::{Answer, Example, Reflex};
use crate::memory::PERIOD_TICKS;
use fragmime_core::{Angles, Game};
use fragmime_learn::{Rng, rng};

const LONGEST_EPISODE: usize = 24;
/// Of the gap between its view and the person's, the reflex is taught to close this much each period.
const RETURN_SHARE: f32 = 0.4;
const CLOSE_DEGREES: f32 = 20.0;
const CALIBRATION_EPISODES: usize = 1500;
const FEWEST_SHOTS: usize = 100;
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
            let turn = example.answer.turn.turned(
                situation
                    .view
                    .turn_to(self.meant_view(example))
                    .scaled(RETURN_SHARE * knob!("RET", 1.0)),
            );
            Example {
                situation,
                answer: Answer { turn, is_only_a_turn: true, ..example.answer },
                ..*example
            }
        };
        self.episodes
            .iter()
            .flat_map(|episode| self.replay(episode, reflex, knob!("RSPREAD", 0.8), rng))
            .map(corrected)
            .collect()
    }

    /// The spread at which the reflex misses by as much as the wanted people did.
    pub fn spread(&self, reflex: &Reflex) -> f32 {
        let mut episodes: Vec<_> =
            self.episodes.iter().filter(|episode| episode[0].wanted).collect();
        episodes = episodes
            .iter()
            .copied()
            .step_by(episodes.len().div_ceil(CALIBRATION_EPISODES).max(1))
            .collect();
        let is_shot =
            |example: &Example| example.answer.trigger_down && example.situation.target.in_sight;
        let only_shots =
            episodes.iter().copied().flatten().filter(|example| is_shot(example)).count()
                >= FEWEST_SHOTS;
        let median_miss = |views: Vec<(&Example, Angles)>| {
            let counted = views.into_iter().filter(|(example, _)| !only_shots || is_shot(example));
            let mut misses: Vec<f32> =
                counted.map(|(example, view)| self.miss(example, view)).collect();
            misses.sort_by(f32::total_cmp);
            misses.get(misses.len() / 2).copied().unwrap_or(0.0)
        };
        let theirs = median_miss(
            episodes
                .iter()
                .copied()
                .flatten()
                .map(|&example| (example, example.situation.view))
                .collect(),
        );
        let (mut low, mut high) = (0.0, WIDEST_SPREAD);
        for _ in 0..5 {
            let (spread, rng) = (f32::midpoint(low, high), &mut rng(0, 0));
            let played =
                episodes.iter().flat_map(|episode| self.replay(episode, reflex, spread, rng));
            let ours =
                median_miss(played.map(|(example, situation)| (example, situation.view)).collect());
            if knob!("DEBUG", 0.0) > 0.0 {
                eprintln!("spread {spread} ours {ours} theirs {theirs}");
            }
            *if ours > theirs { &mut high } else { &mut low } = spread;
        }
        low
    }

    /// Where the weapon was best pointed, given where the target really was.
    fn best_view(&self, example: &Example) -> Angles {
        Angles::along(example.actual - self.game.eye(example.situation.body.origin))
            .turned(example.aim)
    }

    /// Somebody whose view is close to a target meant it to be on it. Their error comes back as the spread.
    fn meant_view(&self, example: &Example) -> Angles {
        let view = example.situation.view;
        let is_close =
            example.situation.target.in_sight && self.miss(example, view) < CLOSE_DEGREES;
        if is_close { view.lerp(self.best_view(example), knob!("PULL", 1.0)) } else { view }
    }

    fn miss(&self, example: &Example, view: Angles) -> f32 {
        let error = view.turn_to(self.best_view(example));
        error.yaw.hypot(error.pitch / 2.0)
    }

    fn replay(
        &self,
        episode: &[&'a Example],
        reflex: &Reflex,
        spread: f32,
        rng: &mut Rng,
    ) -> Vec<(&'a Example, Situation)> {
        let Situation { mut view, mut turns, .. } = episode[0].situation;
        let play = |&example: &&'a Example| {
            let situation = Situation { view, turns, ..example.situation };
            let turn = reflex
                .incline(self.game, &situation, example.weapon, example.aim)
                .turn(spread, rng);
            view = view.turned(turn);
            view.pitch = self.game.clamp_pitch(view.pitch);
            turns = [turn, turns[0], turns[1]];
            (example, situation)
        };
        episode.iter().map(play).collect()
    }
}
