//! Playing by utility functions.

use super::formula::Formulas;
use super::input::{Inputs, is_just_recovered};
use super::moves::Move;
use crate::choice::History;
use crate::{Action, Bids, Decision, Insight, Layer, PlayerState, View};
use fragmime_learn::{Rng, roulette, softmax};

/// What a second choice's confidence is multiplied by.
const SECOND_CHOICE: f32 = 0.01;

pub struct UtilityLayer {
    formulas: Formulas,
    history: History,
    /// The utilities at the last choice, of the moves that were open.
    scores: Vec<(Move, f64)>,
    confidence: f32,
    /// What was chosen, while the change of stance that it needs is made.
    pending: Option<Action>,
}

impl Formulas {
    pub fn layer(&self) -> UtilityLayer {
        let (formulas, history) = (self.clone(), History::default());
        UtilityLayer { formulas, history, scores: Vec::new(), confidence: 0.0, pending: None }
    }

    fn has(&self, of: Move) -> bool {
        self.formulas.iter().any(|formula| formula.of == of)
    }

    /// An action that needs another stance first is open only if that stance has no formula.
    fn is_open(&self, of: Move, own: &PlayerState) -> bool {
        let Move::Begin(action) = of else { return true };
        match own.first_step(action) {
            _ if action == own.action => !self.has(Move::CarryOn),
            Some(step) => step == action || !self.has(Move::Begin(step)),
            None => false,
        }
    }

    /// `view` has the opponent on the right. A utility that is no number, as of 0/0, is left out.
    fn scores(&self, view: &View, before: Action) -> Vec<(Move, f64)> {
        let inputs = Inputs::in_game(view, before);
        let open = self.formulas.iter().filter(|formula| self.is_open(formula.of, &view.own));
        open.map(|it| (it.of, it.expression.value(&inputs))).filter(|it| !it.1.is_nan()).collect()
    }
}

impl UtilityLayer {
    /// The chosen move with its probability, and then another for when a filter objects.
    fn choose(&self, rng: &mut Rng) -> Vec<(Move, f32)> {
        let temperature = self.formulas.temperature;
        let scale = if temperature > 0.0 { temperature } else { 1.0 };
        let mut shares = Vec::from_iter(self.scores.iter().map(|it| (it.1 / scale) as f32));
        softmax(&mut shares);
        let mut left = Vec::from_iter(0..shares.len());
        let mut pick = || {
            let utility = |at: usize| self.scores[left[at]].1;
            let best =
                (0..left.len()).reduce(|a, b| if utility(b) > utility(a) { b } else { a })?;
            let weights = Vec::from_iter(left.iter().map(|&index| shares[index]));
            let drawn = (temperature > 0.0).then(|| roulette(&weights, rng)).flatten();
            let index = left.remove(drawn.unwrap_or(best));
            Some((self.scores[index].0, shares[index]))
        };
        [pick(), pick()].into_iter().flatten().collect()
    }
}

impl Layer for UtilityLayer {
    fn name(&self) -> &'static str {
        "utility"
    }

    fn propose(&mut self, view: &View, rng: &mut Rng, bids: &mut Bids) {
        self.history.observe(view);
        let (own, before) = (&view.own, self.history.earlier[0]);
        if let Some(action) = self.pending.take() {
            return bids.follow_up(action, self.confidence, "the stance is right now");
        }
        if !own.can_act() || own.finishing {
            return self.scores.clear();
        }
        let is_due = own.action_frames.is_multiple_of(self.formulas.interval);
        if !is_due && !is_just_recovered(view, before) {
            return bids.hold(self.confidence, "until the next choice");
        }
        self.scores = self.formulas.scores(&view.facing_right(), before);
        let action_of = |of| if let Move::Begin(it) = of { view.oriented(it) } else { own.action };
        let mut chosen = self.choose(rng).into_iter();
        if let Some((of, share)) = chosen.next() {
            self.confidence = share;
            let reason = if self.formulas.temperature > 0.0 { "drawn" } else { "highest utility" };
            if action_of(of) == own.action || !own.grounded {
                bids.follow_up(action_of(of), share, reason);
            } else {
                bids.offer(action_of(of), share, reason);
            }
        }
        for (of, _) in chosen {
            bids.offer(action_of(of), SECOND_CHOICE * self.confidence, "second choice");
        }
    }

    fn decided(&mut self, _view: &View, Decision { begun, won }: Decision) {
        self.pending = won.filter(|_| begun.is_some() && begun != won);
    }

    fn show(&self, insight: &mut Insight) {
        let named = |&(of, utility): &(Move, f64)| (of.name().to_owned(), utility as f32);
        insight.scores.extend(self.scores.iter().map(named));
    }
}
