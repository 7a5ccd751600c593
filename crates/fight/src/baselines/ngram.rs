//! The N-gram baseline: a chain of actions that never sees the game.

use crate::{Action, Bids, Decision, Demonstration, Layer, View};
use fragmime_learn::Rng;
use rand::seq::IteratorRandom;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// An action that followed two others, and its length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Gram {
    after: [Action; 2],
    action: Action,
    frames: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ngram {
    grams: Vec<Gram>,
}

impl Ngram {
    pub fn learn(demonstrations: &[Demonstration]) -> Self {
        let mut grams = Vec::new();
        for shown in demonstrations {
            let mut after = [Action::Stand; 2];
            for event in shown.events().filter(|event| event.frames > 0) {
                if event.start >= shown.recording.first_frame && event.action != after[1] {
                    grams.push(Gram { after, action: event.action, frames: event.frames });
                    after = [after[1], event.action];
                }
            }
        }
        Self { grams }
    }

    pub fn layer(&self) -> impl Layer + use<> {
        Chain { grams: self.grams.clone(), after: [Action::Stand; 2], frames: 0, drawn: None }
    }
}

impl fmt::Display for Ngram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = BTreeMap::<_, usize>::new();
        self.grams
            .iter()
            .for_each(|gram| *counts.entry((gram.after, gram.action)).or_default() += 1);
        write!(f, "N-gram: how often each action followed two others:")?;
        counts.iter().try_for_each(|(([first, second], action), count)| {
            write!(f, "\n{count:5}  {first}, {second}: {action}")
        })
    }
}

struct Chain {
    grams: Vec<Gram>,
    after: [Action; 2],
    /// How long the current action is to last.
    frames: u32,
    drawn: Option<Gram>,
}

impl Layer for Chain {
    fn name(&self) -> &'static str {
        "ngram"
    }

    fn propose(&mut self, view: &View, rng: &mut Rng, bids: &mut Bids) {
        let own = &view.own;
        if own.action != self.after[1] {
            self.after = [self.after[1], own.action];
        }
        self.drawn = None;
        if !own.can_act() || (!own.finishing && own.action_frames < self.frames) {
            return;
        }
        // Two actions of context, or failing that one, or on the ground none.
        let shortest = if own.is_free() { 2 } else { 1 };
        self.drawn = (0..=shortest).find_map(|skip| {
            let fitting = self.grams.iter().filter(|gram| gram.after[skip..] == self.after[skip..]);
            fitting.filter(|gram| own.allows(gram.action)).choose(rng).copied()
        });
        if let Some(gram) = self.drawn {
            bids.offer(gram.action, 1.0, "came next");
        }
    }

    fn decided(&mut self, _: &View, decision: Decision) {
        if let Some(gram) = self.drawn.filter(|gram| decision.begun == Some(gram.action)) {
            self.frames = gram.frames;
        }
    }
}
