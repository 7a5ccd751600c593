//! Cuts a demonstration into transitions.

use super::situation::Situation;
use crate::{Action, ActionEvent, Demonstration};
use serde::{Deserialize, Serialize};

/// Longer pauses are someone away from the controls.
pub const LONGEST_FRAMES: u32 = 200;

/// Taking `action` for `frames` led from `prior` to `result`. If the player was at that action
/// already, it carried on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Transition {
    pub prior: Situation,
    pub action: Action,
    pub frames: u32,
    pub result: Situation,
    /// Whether the teacher went on with the action beyond `result`.
    pub is_partial: bool,
}

impl Transition {
    pub fn mirrored(self) -> Self {
        let (prior, result) = (self.prior.mirrored(), self.result.mirrored());
        Self { prior, action: self.action.mirrored(), result, ..self }
    }

    pub fn is_valid(&self) -> bool {
        self.prior.is_valid()
            && self.result.is_valid()
            && (1..=LONGEST_FRAMES).contains(&self.frames)
    }
}

/// At most `most` of `all`, evenly spread.
pub fn spread(all: &[Transition], most: usize) -> Vec<Transition> {
    let kept = all.len().min(most);
    (0..kept).map(|index| all[index * all.len() / kept]).collect()
}

pub fn transitions(shown: Demonstration) -> Vec<Transition> {
    let mut transitions = Vec::new();
    let mut history = [Action::Stand; 2];
    for event in shown.events() {
        let began_in = history[0];
        if event.action != history[1] {
            history = [history[1], event.action];
        }
        if event.start >= shown.recording.first_frame {
            transitions.extend(pieces(event.action, &stops(shown, event, began_in, history[0])));
        }
    }
    transitions
}

/// The frames of an action at which a plan may stop, with their situations: its start, its end,
/// where it connects, and wherever the situation changes while the player is free to act.
fn stops(
    shown: Demonstration,
    event: &ActionEvent,
    earlier_at_start: Action,
    earlier: Action,
) -> Vec<(u32, Situation)> {
    let last = event.frames.min(LONGEST_FRAMES);
    let mut stops: Vec<(u32, Situation)> = Vec::new();
    for (after, view) in
        (0..=last).map_while(|after| Some((after, shown.view(event.start + after)?)))
    {
        let situation = Situation::of(&view, if after == 0 { earlier_at_start } else { earlier });
        let has_changed =
            after > 1 && stops.last().is_some_and(|&(_, stop)| is_news(&stop, &situation));
        if after == 0
            || after == last
            || situation.is_strike()
            || (has_changed && view.own.can_act())
        {
            stops.push((after, situation));
        }
    }
    stops
}

fn is_news(before: &Situation, now: &Situation) -> bool {
    let outline = |s: &Situation| (s.offset, s.own.height, s.opponent.status);
    outline(before) != outline(now)
}

/// From the start to every stop, and from every stop to the end. An attack that connects is cut in
/// two there, so that the strike is a state that a search can reach.
fn pieces(action: Action, stops: &[(u32, Situation)]) -> Vec<Transition> {
    let last = stops.len().saturating_sub(1);
    let piece = |from: usize, to: usize| {
        let ((start, prior), (end, result)) = (stops[from], stops[to]);
        let is_partial = to < last && !result.is_strike();
        Transition { prior, action, frames: end - start, result, is_partial }
    };
    if action.is_attack() {
        return (0..last).map(|from| piece(from, from + 1)).collect();
    }
    (1..=last).map(|to| piece(0, to)).chain((1..last).map(|from| piece(from, last))).collect()
}
