//! Action filters against the two faults that Ito reports: standing for ever, and repeating an
//! attack to no purpose. What counts as too much is learned from the teacher.
//!
//! A veto gives the frame to the layer's second choice. Formulas from text or a table have no teacher, and
//! get default limits.

use crate::{Action, Demonstration, Filter, View};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A few matches may show no long pause and no second try; these are allowed all the same.
const LEAST: Habits = Habits { longest_hold: 45, most_misses: 2 };

/// The most that a teacher was seen to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Habits {
    /// Frames of one held action.
    longest_hold: u32,
    /// Tries of one attack in a row, without a hit.
    most_misses: u32,
}

impl Default for Habits {
    fn default() -> Self {
        Self { longest_hold: 180, most_misses: 5 }
    }
}

impl Habits {
    pub fn learn(demonstrations: &[Demonstration]) -> Self {
        let mut habits = LEAST;
        for shown in demonstrations {
            let (mut idle, mut repeats) = (habits.long_idle(), habits.needless_repeats());
            let mut begun = shown.choices().into_iter().peekable();
            for (view, _) in shown.frames() {
                let choice = begun.next_if(|choice| choice.view.frame == view.frame);
                let begun = choice.and_then(|choice| choice.begun);
                idle.decided(&view, begun);
                repeats.decided(&view, begun);
                habits.longest_hold = habits.longest_hold.max(idle.frames);
                habits.most_misses = habits.most_misses.max(repeats.misses);
            }
        }
        habits
    }

    pub fn is_valid(&self) -> bool {
        self.longest_hold >= LEAST.longest_hold && self.most_misses >= LEAST.most_misses
    }

    pub fn long_idle(&self) -> LongIdle {
        LongIdle { limit: self.longest_hold, frames: 0 }
    }

    pub fn needless_repeats(&self) -> NeedlessRepeats {
        NeedlessRepeats { limit: self.most_misses, attack: None, misses: 0, last_frame: 0 }
    }
}

impl fmt::Display for Habits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { longest_hold, most_misses } = self;
        write!(
            f,
            "Filters: no action is held for more than {longest_hold} frames, \
             and no attack is tried more than {most_misses} times in a row without a hit."
        )
    }
}

/// Ito's LongNoActionFilter. Walking into a wall is as idle as standing, so all held actions count.
#[derive(Clone, Copy, Debug)]
pub struct LongIdle {
    limit: u32,
    frames: u32,
}

impl Filter for LongIdle {
    fn name(&self) -> &'static str {
        "long idle"
    }

    fn objection(&self, view: &View, action: Action) -> Option<&'static str> {
        (action == view.own.action && self.frames >= self.limit).then_some("held for too long")
    }

    fn decided(&mut self, view: &View, begun: Option<Action>) {
        self.frames = if begun.is_none() && view.own.is_free() { self.frames + 1 } else { 0 };
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NeedlessRepeats {
    limit: u32,
    attack: Option<Action>,
    misses: u32,
    last_frame: u32,
}

impl Filter for NeedlessRepeats {
    fn name(&self) -> &'static str {
        "needless repeats"
    }

    fn objection(&self, view: &View, action: Action) -> Option<&'static str> {
        let is_repeat = Some(action) == self.attack && action != view.own.action;
        // A fighter that knows one attack only gets it back after a pause.
        let is_needless = is_repeat && self.misses >= self.limit && !self.has_rested(view);
        is_needless.then_some("it keeps missing")
    }

    fn decided(&mut self, view: &View, begun: Option<Action>) {
        if view.opponent.status.is_hit() {
            self.misses = 0;
        }
        if let Some(attack) = begun.filter(|action| action.is_attack()) {
            let goes_on = self.attack == Some(attack) && !self.has_rested(view);
            self.misses = if goes_on { self.misses + 1 } else { 1 };
            (self.attack, self.last_frame) = (Some(attack), view.frame);
        }
    }
}

impl NeedlessRepeats {
    const REST_FRAMES: u32 = 150;

    fn has_rested(&self, view: &View) -> bool {
        view.frame.saturating_sub(self.last_frame) > Self::REST_FRAMES
    }
}
