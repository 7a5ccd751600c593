//! The motion layer: carries out the keys of the policy's primitive, and practised jumps.

mod keys;
mod primitives;
pub mod skills;
pub(crate) mod steering;

pub use keys::Keys;
pub use primitives::{MAX_PRIMITIVES, Primitives};

use crate::config::Layer;
use crate::memory::Moment;
use crate::policy::Stance;
use crate::proposal::{Bidder, Proposal};
use fragmime_core::{Angles, Body, Command};

pub(crate) const PRIORITY: f32 = 1.0;

/// Keys to hold for one decision.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footwork {
    pub keys: Keys,
    pub stance: Stance,
}

impl Footwork {
    pub fn command(self, body: &Body, view: Angles) -> Command {
        let floats = body.is_swimming() || body.on_ladder;
        // A held key does not jump again, so it is let go in the air.
        let jump = self.stance == Stance::Jump && (floats || !body.jump_held);
        let up = i8::from(jump && floats) - i8::from(self.stance == Stance::Crouch);
        self.keys.press(Command { jump, ..Command::idle(view) }, up)
    }
}

#[derive(Default)]
pub(crate) struct Motion {
    /// The choice, and then what to fall back on if a filter refuses it. Each has its reason.
    pub choices: Vec<(Footwork, &'static str)>,
    /// Where coded steering looks, if it needs the view.
    pub gaze: Option<Angles>,
}

impl fragmime_arbiter::Layer<Moment<'_>, Proposal> for Motion {
    fn name(&self) -> &'static str {
        Layer::Motion.name()
    }

    fn bid(&mut self, Moment { seen, memory, .. }: Moment, bids: &mut Bidder) {
        for (rank, &(footwork, reason)) in self.choices.iter().enumerate() {
            let priority = PRIORITY / (1 + rank) as f32;
            let command =
                footwork.keys.eased(memory.hands.keys, footwork.command(&seen.body, seen.view));
            bids.bid(Proposal::Move(command), priority, reason);
        }
        if let Some(gaze) = self.gaze {
            bids.bid(Proposal::Look(seen.view.lerp(gaze, 0.2)), 1.5, steering::REASON);
        }
    }
}
