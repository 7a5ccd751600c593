//! Layers propose, filters veto, and a trace says why.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
//!
//! Every tick each layer may bid for channels, such as where to look or whether to fire. Filters
//! strike out bids, and the best one left wins its channel.

use std::fmt::{self, Debug, Display};

/// A value for one channel of a command.
pub trait Proposal: Clone {
    type Channel: Copy + Eq + Debug;

    fn channel(&self) -> Self::Channel;
}

/// A part of a player that bids, given what is known `Now`.
pub trait Layer<Now, P> {
    fn name(&self) -> &'static str;

    fn bid(&mut self, now: Now, bids: &mut Bidder<P>);
}

/// A part of a player that strikes out bids.
pub trait Filter<Now, P> {
    fn name(&self) -> &'static str;

    /// Why `bid` must not win, if it must not. `arbiter` has the other bids.
    fn objection(&mut self, now: Now, bid: &Bid<P>, arbiter: &Arbiter<P>) -> Option<&'static str>;
}

/// One layer's way to the arbiter.
pub struct Bidder<'a, P> {
    arbiter: &'a mut Arbiter<P>,
    layer: &'static str,
}

impl<P: Proposal> Bidder<'_, P> {
    pub fn bid(&mut self, proposal: P, priority: f32, reason: &'static str) {
        self.arbiter.bid(self.layer, proposal, priority, reason);
    }

    /// Among the earlier layers' bids and this one's.
    pub fn leader(&self, channel: P::Channel) -> Option<&Bid<P>> {
        self.arbiter.leader(channel)
    }

    pub fn reborrow(&mut self) -> Bidder<'_, P> {
        Bidder { arbiter: self.arbiter, layer: self.layer }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bid<P> {
    pub layer: &'static str,
    pub proposal: P,
    pub priority: f32,
    pub reason: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Outbid,
    Vetoed { filter: &'static str, reason: &'static str },
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won => f.write_str("won"),
            Self::Outbid => f.write_str("outbid"),
            Self::Vetoed { filter, reason } => write!(f, "vetoed by {filter}: {reason}"),
        }
    }
}

#[derive(Clone, Debug)]
struct Entry<P> {
    bid: Bid<P>,
    veto: Option<Verdict>,
}

/// The bids of one tick.
#[derive(Clone, Debug)]
pub struct Arbiter<P> {
    entries: Vec<Entry<P>>,
}

impl<P> Default for Arbiter<P> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<P: Proposal> Arbiter<P> {
    /// Forgets the last tick.
    pub fn begin(&mut self) {
        self.entries.clear();
    }

    pub fn consult<Now>(&mut self, layer: &mut impl Layer<Now, P>, now: Now) {
        layer.bid(now, &mut Bidder { layer: layer.name(), arbiter: self });
    }

    /// A priority that is not a number loses to every other.
    pub fn bid(&mut self, layer: &'static str, proposal: P, priority: f32, reason: &'static str) {
        let priority = if priority.is_nan() { f32::NEG_INFINITY } else { priority };
        self.entries.push(Entry { bid: Bid { layer, proposal, priority, reason }, veto: None });
    }

    /// The best bid so far that is not vetoed. The earlier one wins a tie.
    pub fn leader(&self, channel: P::Channel) -> Option<&Bid<P>> {
        self.leading_index(channel).map(|index| &self.entries[index].bid)
    }

    /// Strikes out each standing bid to which the filter objects. Later bids are not asked.
    pub fn screen<Now: Copy>(&mut self, filter: &mut impl Filter<Now, P>, now: Now) {
        for at in 0..self.entries.len() {
            if self.entries[at].veto.is_none()
                && let Some(reason) = filter.objection(now, &self.entries[at].bid, self)
            {
                self.entries[at].veto = Some(Verdict::Vetoed { filter: filter.name(), reason });
            }
        }
    }

    /// Every bid of the tick, in the order made, with what became of it.
    pub fn trace(&self) -> impl Iterator<Item = (&Bid<P>, Verdict)> {
        self.entries.iter().enumerate().map(|(index, entry)| {
            let leads = self.leading_index(entry.bid.proposal.channel()) == Some(index);
            (&entry.bid, entry.veto.unwrap_or(if leads { Verdict::Won } else { Verdict::Outbid }))
        })
    }

    /// The leader of each channel that has one.
    pub fn winners(&self) -> impl Iterator<Item = &Bid<P>> {
        self.trace().filter(|(_, verdict)| *verdict == Verdict::Won).map(|(bid, _)| bid)
    }

    fn leading_index(&self, channel: P::Channel) -> Option<usize> {
        self.entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry.veto.is_none() && entry.bid.proposal.channel() == channel)
            .reduce(
                |best, next| if next.1.bid.priority > best.1.bid.priority { next } else { best },
            )
            .map(|(index, _)| index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Debug, PartialEq)]
    enum Act {
        Go(&'static str),
        Fire,
    }

    impl Proposal for Act {
        type Channel = &'static str;

        fn channel(&self) -> &'static str {
            if *self == Self::Fire { "fire" } else { "move" }
        }
    }

    /// Objects to one act.
    struct Ban(Act);

    impl Filter<(), Act> for Ban {
        fn name(&self) -> &'static str {
            "safety"
        }

        fn objection(&mut self, (): (), bid: &Bid<Act>, _: &Arbiter<Act>) -> Option<&'static str> {
            (bid.proposal == self.0).then_some("it burns")
        }
    }

    #[test]
    fn layers_win_different_channels_and_a_veto_promotes_the_runner_up() {
        let mut arbiter = Arbiter::default();
        arbiter.bid("strategy", Act::Go("armour"), 1.0, "unarmoured");
        arbiter.bid("tactics", Act::Go("door"), 0.5, "ambush");
        arbiter.bid("reaction", Act::Go("lava"), 2.0, "dodge");
        arbiter.bid("reaction", Act::Fire, 0.1, "on target");
        assert_eq!(arbiter.leader("move").unwrap().proposal, Act::Go("lava"));

        arbiter.screen(&mut Ban(Act::Go("lava")), ());
        let verdicts: Vec<_> = arbiter.trace().map(|(_, verdict)| verdict.to_string()).collect();
        assert_eq!(verdicts, ["won", "outbid", "vetoed by safety: it burns", "won"]);
        let layers: Vec<_> = arbiter.winners().map(|bid| bid.layer).collect();
        assert_eq!(layers, ["strategy", "reaction"]);
    }

    #[test]
    fn the_earlier_bid_wins_a_tie_and_nan_loses() {
        let mut arbiter = Arbiter::default();
        for (layer, priority) in [("broken", f32::NAN), ("first", -1.0), ("second", -1.0)] {
            arbiter.bid(layer, Act::Fire, priority, "");
        }
        assert_eq!(arbiter.leader("fire").unwrap().layer, "first");
    }

    #[test]
    fn a_veto_spares_later_bids_and_a_new_tick_starts_empty() {
        let mut arbiter = Arbiter::default();
        arbiter.bid("early", Act::Fire, 9.0, "");
        arbiter.screen(&mut Ban(Act::Fire), ());
        assert!(arbiter.leader("fire").is_none());
        arbiter.bid("late", Act::Fire, 0.0, "");
        assert_eq!(arbiter.leader("fire").unwrap().layer, "late");
        arbiter.begin();
        assert_eq!(arbiter.trace().count(), 0);
    }
}
