//! Adaptive Ghost AI: acts as often as the teacher did in each situation, and does more of what
//! pays (Thunputtarakul and Kotrajaras 2007; Lueangrueangroj and Kotrajaras 2009).

use crate::{Action, Bids, Demonstration, Layer, Status, View};
use fragmime_learn::{Rng, roulette};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

const PERIOD_FRAMES: u32 = 5;
const FARTHEST_BAND: f32 = 5.0;
/// The share by which a point of damage changes an action's weight.
const LEARNING_RATE: f32 = 0.04;
const LARGEST_WEIGHT: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Case {
    distance_band: u8,
    status: Status,
    opponent_grounded: bool,
    opponent_attacks: bool,
}

impl Case {
    fn of(view: &View) -> Self {
        Self {
            distance_band: view.distance().min(FARTHEST_BAND) as u8,
            status: view.own.status,
            opponent_grounded: view.opponent.grounded,
            opponent_attacks: view.opponent.status.is_attacking(),
        }
    }
}

/// A number for each action, with right meaning towards the opponent.
type Histogram = [f32; Action::COUNT];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    cases: Vec<(Case, Histogram)>,
}

impl Ghost {
    /// Counts, for each frame, what the teacher went on to do in the next period.
    pub fn learn(demonstrations: &[Demonstration]) -> Self {
        let mut cases = BTreeMap::<Case, Histogram>::new();
        for shown in demonstrations {
            let frames: Vec<_> = shown.frames().collect();
            for period in frames.windows(PERIOD_FRAMES as usize) {
                let view = &period[0].0;
                let mut actions = period.iter().map(|&(_, action)| action);
                let action = actions.find(|&next| next != view.own.action);
                let action = view.oriented(action.unwrap_or(view.own.action));
                if view.own.can_act() {
                    cases.entry(Case::of(view)).or_default()[action.index()] += 1.0;
                }
            }
        }
        Self { cases: cases.into_iter().collect() }
    }

    pub fn is_valid(&self) -> bool {
        let mut counts = self.cases.iter().flat_map(|(_, counts)| counts);
        counts.all(|count| (0.0..f32::INFINITY).contains(count))
    }

    pub fn layer(&self) -> impl Layer + use<> {
        let counts = self.cases.iter().copied().collect();
        Adapting { counts, weights: BTreeMap::new(), last: None, lead: 0.0 }
    }
}

impl fmt::Display for Ghost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ghost: what the teacher did most in each situation (right is towards):")?;
        for (case, counts) in &self.cases {
            let count = |action: &Action| counts[action.index()];
            let most = Action::ALL.into_iter().max_by(|a, b| count(a).total_cmp(&count(b)));
            let (most, total) = (most.unwrap_or_default(), counts.iter().sum::<f32>());
            let place = if case.opponent_grounded { "on the ground" } else { "in the air" };
            let doing = if case.opponent_attacks { " and attacking" } else { "" };
            let Case { distance_band, status, .. } = case;
            write!(f, "\n  {status:?}, {distance_band} units off, opponent {place}{doing}: ")?;
            write!(f, "{most} ({:.0}%)", 100.0 * count(&most) / total)?;
        }
        Ok(())
    }
}

struct Adapting {
    counts: BTreeMap<Case, Histogram>,
    weights: BTreeMap<(Case, Action), f32>,
    last: Option<(Case, Action)>,
    /// By how much health it was ahead when it last chose.
    lead: f32,
}

impl Adapting {
    fn reward(&mut self, view: &View) {
        let lead = view.own.health - view.opponent.health;
        let reward = lead - std::mem::replace(&mut self.lead, lead);
        if let Some(choice) = self.last {
            let weight = self.weights.entry(choice).or_insert(1.0);
            *weight *= (LEARNING_RATE * reward).exp();
            *weight = weight.clamp(1.0 / LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }
}

impl Layer for Adapting {
    fn name(&self) -> &'static str {
        "ghost"
    }

    fn propose(&mut self, view: &View, rng: &mut Rng, bids: &mut Bids) {
        if !view.frame.is_multiple_of(PERIOD_FRAMES) || !view.own.can_act() {
            return;
        }
        self.reward(view);
        let (case, own) = (Case::of(view), view.facing_right().own);
        // As in the thesis, every action is equally likely in a situation never seen.
        let counts = self.counts.get(&case).unwrap_or(&[1.0; Action::COUNT]);
        let chances = Action::ALL.map(|action| {
            let weight = self.weights.get(&(case, action)).unwrap_or(&1.0);
            let is_possible = action == own.action || own.allows(action);
            if is_possible { counts[action.index()] * weight } else { 0.0 }
        });
        self.last = roulette(&chances, rng).map(|index| (case, Action::ALL[index]));
        if let Some((_, action)) = self.last {
            bids.offer(view.oriented(action), 1.0, "as often as the teacher");
        }
    }
}
