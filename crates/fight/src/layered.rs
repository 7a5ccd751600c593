//! A fighter whose layers bid for each frame's action through the arbiter.

use crate::{Action, BidTrace, Fighter, Insight, Status, View};
use fragmime_arbiter::{Arbiter, Bid, Bidder, Proposal};
use fragmime_learn::{Rng, rng};

/// Lifts the layer that began an action above every confidence while it holds that action.
const INCUMBENCY: f32 = 2.0;
/// How long a fighter lies knocked down before it gets up without any layer's say.
const LONGEST_LIE_FRAMES: u32 = 70;

/// A learner at play.
pub trait Layer: Send {
    fn name(&self) -> &'static str;

    /// Called every frame, also when the player can do nothing. Further bids are second choices.
    fn propose(&mut self, view: &View, rng: &mut Rng, bids: &mut Bids);

    /// Called every frame, after the arbiter has picked.
    fn decided(&mut self, _view: &View, _decision: Decision) {}

    fn show(&self, _insight: &mut Insight) {}
}

/// Strikes out bids.
pub trait Filter: Send {
    fn name(&self) -> &'static str;

    /// Why `action` must not be taken. If it is `view.own.action`, the bid is to carry on.
    fn objection(&self, view: &View, action: Action) -> Option<&'static str>;

    /// Called every frame with the action that begins, if one does.
    fn decided(&mut self, _view: &View, _begun: Option<Action>) {}
}

/// What became of a frame's bids, as one layer is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    /// The action that begins. It is a change of stance if the winning bid needs one first.
    pub begun: Option<Action>,
    /// This layer's bid, if that won.
    pub won: Option<Action>,
}

#[derive(Clone, Copy, Debug)]
struct Offer {
    action: Action,
    confidence: f32,
}

impl Proposal for Offer {
    type Channel = ();

    fn channel(&self) {}
}

/// One layer's way to the arbiter. Confidences run from 0 to 1.
pub struct Bids<'a> {
    bidder: Bidder<'a, Offer>,
    weight: f32,
    current: Action,
    is_incumbent: bool,
}

impl Bids<'_> {
    /// Bids for `action`. A bid for the current action is to carry on with it.
    pub fn offer(&mut self, action: Action, confidence: f32, reason: &'static str) {
        self.place(action, confidence, 0.0, reason);
    }

    /// Bids to see the current action through. If this layer won last, only a filter can stop it,
    /// so that layers do not cut each other's actions short.
    pub fn hold(&mut self, confidence: f32, reason: &'static str) {
        self.follow_up(self.current, confidence, reason);
    }

    /// Bids for an action that belongs with the current one, with the same right of way as `hold`.
    pub fn follow_up(&mut self, action: Action, confidence: f32, reason: &'static str) {
        self.place(action, confidence, if self.is_incumbent { INCUMBENCY } else { 0.0 }, reason);
    }

    /// Whether an earlier layer has the right of way, so that a costly bid would be wasted.
    pub fn is_settled(&self) -> bool {
        self.bidder.leader(()).is_some_and(|bid| bid.priority >= INCUMBENCY)
    }

    fn place(&mut self, action: Action, confidence: f32, lift: f32, reason: &'static str) {
        let confidence = confidence.clamp(0.0, 1.0) * self.weight;
        self.bidder.bid(Offer { action, confidence }, confidence + lift, reason);
    }
}

struct Seat {
    layer: Box<dyn Layer>,
    weight: f32,
    rng: Rng,
}

/// Is given the action under way, and the layer that began it.
impl fragmime_arbiter::Layer<(&View, Option<&str>), Offer> for Seat {
    fn name(&self) -> &'static str {
        self.layer.name()
    }

    fn bid(&mut self, (view, incumbent): (&View, Option<&str>), bidder: &mut Bidder<Offer>) {
        let mut bids = Bids {
            bidder: bidder.reborrow(),
            weight: self.weight,
            current: view.own.action,
            is_incumbent: incumbent == Some(self.layer.name()),
        };
        self.layer.propose(view, &mut self.rng, &mut bids);
    }
}

impl fragmime_arbiter::Filter<&View, Offer> for Box<dyn Filter> {
    fn name(&self) -> &'static str {
        self.as_ref().name()
    }

    fn objection(
        &mut self,
        view: &View,
        bid: &Bid<Offer>,
        _: &Arbiter<Offer>,
    ) -> Option<&'static str> {
        Filter::objection(self.as_ref(), view, bid.proposal.action)
    }
}

struct Rules;

impl Filter for Rules {
    fn name(&self) -> &'static str {
        "rules"
    }

    fn objection(&self, View { own, .. }: &View, action: Action) -> Option<&'static str> {
        (action != own.action && own.first_step(action).is_none()).then_some("not possible now")
    }
}

pub struct Layered {
    seed: u64,
    seats: Vec<Seat>,
    filters: Vec<Box<dyn Filter>>,
    arbiter: Arbiter<Offer>,
    incumbent: Option<&'static str>,
}

impl Layered {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            seats: vec![],
            filters: vec![Box::new(Rules)],
            arbiter: Arbiter::default(),
            incumbent: None,
        }
    }

    pub fn layer(self, layer: impl Layer + 'static) -> Self {
        self.weighted_layer(layer, 1.0)
    }

    /// Adds a layer whose confidences are multiplied by `weight`, which is at most 1.
    pub fn weighted_layer(mut self, layer: impl Layer + 'static, weight: f32) -> Self {
        let rng = rng(self.seed, self.seats.len() as u64);
        self.seats.push(Seat { layer: Box::new(layer), weight, rng });
        self
    }

    pub fn filter(mut self, filter: impl Filter + 'static) -> Self {
        self.filters.push(Box::new(filter));
        self
    }

    fn gather_bids(&mut self, view: &View) {
        self.arbiter.begin();
        self.seats.iter_mut().for_each(|seat| self.arbiter.consult(seat, (view, self.incumbent)));
    }

    fn strike_out_bids(&mut self, view: &View) {
        let own = &view.own;
        self.filters.iter_mut().for_each(|filter| self.arbiter.screen(filter, view));
        // Someone who was never knocked down shows no way to get up.
        if own.status == Status::KnockdownHit && own.action_frames >= LONGEST_LIE_FRAMES {
            let offer = Offer { action: Action::TechNeutral, confidence: 1.0 };
            self.arbiter.bid("safety", offer, f32::MAX, "lain too long");
        }
    }
}

impl Fighter for Layered {
    fn act(&mut self, view: &View) -> Option<Action> {
        self.gather_bids(view);
        self.strike_out_bids(view);
        let winner = self.arbiter.leader(()).map(|bid| (bid.layer, bid.proposal.action));
        let begun = winner
            .filter(|&(_, action)| action != view.own.action || view.own.finishing)
            .and_then(|(_, action)| view.own.first_step(action));
        self.incumbent = winner.map(|(layer, _)| layer).or(self.incumbent);
        for Seat { layer, .. } in &mut self.seats {
            let won = winner.filter(|&(name, _)| name == layer.name()).map(|(_, action)| action);
            layer.decided(view, Decision { begun, won });
        }
        self.filters.iter_mut().for_each(|filter| filter.decided(view, begun));
        begun
    }

    fn insight(&self) -> Insight {
        let bids = self.arbiter.trace().map(|(bid, verdict)| BidTrace {
            layer: bid.layer,
            action: bid.proposal.action,
            confidence: bid.proposal.confidence,
            reason: bid.reason,
            verdict: verdict.to_string(),
        });
        let mut insight = Insight { bids: bids.collect(), ..Insight::default() };
        self.seats.iter().for_each(|seat| seat.layer.show(&mut insight));
        insight
    }
}
