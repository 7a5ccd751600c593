//! How the body moves: the demos propose short runs of commands, and the physics chooses among them.

mod guide;
mod judge;
mod keys;
mod planner;
mod primitives;
mod rollout;
mod skills;
mod snippets;
mod source;
mod tape;

pub(crate) use keys::Keys;
pub(crate) use planner::Planner;
pub(crate) use primitives::Primitives;
pub(crate) use skills::{Performer, Skill, feats, practise};
pub(crate) use snippets::Snippets;
pub(crate) use tape::{Take, Tape};

use fragmime_core::Rules;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Motion {
    pub tape: Tape,
    /// `None` if the demos hold too little movement.
    pub primitives: Option<Primitives>,
    pub skills: Vec<Skill>,
}

impl Motion {
    pub fn is_sound(&self, rules: Rules, nodes: usize) -> bool {
        self.tape.is_sound(nodes)
            && self.skills.iter().all(|skill| skill.is_sound(rules, nodes))
            && self.primitives.as_ref().is_none_or(|primitives| primitives.is_sound(nodes))
    }
}
