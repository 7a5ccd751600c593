//! Why the fighters of a match did what they did.

use crate::game::FRAMES_A_SECOND;
use crate::{Duel, Insight, Pairing, Side};
use fragmime_report::aligned_by;
use serde::Serialize;
use std::fmt;

/// What a fighter had in mind at the first frame, from a time on, on which it could act.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    time_s: f64,
    player: String,
    distance: f32,
    #[serde(flatten)]
    insight: Insight,
}

impl Pairing<'_> {
    /// Plays the match with this seed as far as it needs to.
    pub fn explain(&self, times_s: &[f64], seed: u64) -> Vec<Explanation> {
        let (mut duel, mut fighters) = (Duel::new(self.settings), self.fighters(seed));
        let (mut waiting, mut explanations) = ([times_s.to_vec(), times_s.to_vec()], Vec::new());
        while !duel.is_over() && waiting.iter().any(|times| !times.is_empty()) {
            let frame = self.settings.frames - duel.frames_left();
            let time_s = f64::from(frame) / f64::from(FRAMES_A_SECOND);
            let requests = Side::BOTH.map(|side| {
                let (view, fighter) = (duel.view(side), &mut fighters[side.index()]);
                let (request, times) = (fighter.act(&view), &mut waiting[side.index()]);
                let is_due = view.own.can_act() && times.iter().any(|&time| time <= time_s);
                if let Some(insight) =
                    is_due.then(|| fighter.insight()).filter(|it| !it.bids.is_empty())
                {
                    times.retain(|&time| time > time_s);
                    let (player, distance) = (self.names()[side.index()].clone(), view.distance());
                    explanations.push(Explanation { time_s, player, distance, insight });
                }
                request
            });
            duel.step(requests);
        }
        explanations
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { time_s, player, distance, insight } = self;
        write!(f, "{player}, {time_s:.2} s, {distance:.1} units from the opponent")?;
        let rows = insight.bids.iter().map(|bid| {
            let verdict = format!("{} ({})", bid.verdict, bid.reason);
            vec![
                bid.layer.into(),
                bid.action.to_string(),
                format!("{:.2}", bid.confidence),
                verdict,
            ]
        });
        let table = aligned_by(&Vec::from_iter(rows), |_| true);
        table.lines().try_for_each(|line| write!(f, "\n  {line}"))?;
        let plan = insight.plan.iter().map(|(action, frames)| format!("{action} {frames}"));
        let scores = insight.scores.iter().map(|(name, score)| format!("{name} {score:.2}"));
        let lists = [
            ("goal", Vec::from_iter(insight.goal.clone())),
            ("plan", plan.collect()),
            ("utilities", scores.collect()),
        ];
        let mut filled = lists.iter().filter(|(_, list)| !list.is_empty());
        filled.try_for_each(|(label, list)| write!(f, "\n  {label}: {}", list.join(", ")))
    }
}
