//! The frames on which a player had a say, as the acting graph and the utility functions see them.

use crate::{Action, Demonstration, View};

/// The two actions before the current one, the latest first, with right meaning forward.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct History {
    pub earlier: [Action; 2],
    /// The current action as it was meant, and as it shows, with its age.
    current: (Action, Action, u32),
}

impl History {
    /// To be called every frame.
    pub fn observe(&mut self, view: &View) {
        let (meant, shown, frames) = self.current;
        let own = &view.own;
        let is_new = own.action != shown || own.action_frames < frames;
        if is_new {
            self.earlier = [meant, self.earlier[0]];
        }
        let meant = if is_new { view.oriented(own.action) } else { meant };
        self.current = (meant, own.action, own.action_frames);
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    /// With the opponent on the right.
    pub view: View,
    pub earlier: [Action; 2],
    /// With right meaning forward. `None` is to carry on.
    pub begun: Option<Action>,
}

impl Demonstration<'_> {
    pub(crate) fn choices(self) -> Vec<Choice> {
        let mut history = History::default();
        let choice = |(view, action): (View, Action)| {
            history.observe(&view);
            let next = self.view(view.frame + 1)?.own;
            let begins = action != view.own.action || next.action_frames < view.own.action_frames;
            let begun = (begins && !next.status.is_hit()).then(|| view.oriented(action));
            let choice = Choice { view: view.facing_right(), earlier: history.earlier, begun };
            (begun.is_some() || view.own.can_act()).then_some(choice)
        };
        self.frames().filter_map(choice).collect()
    }
}
