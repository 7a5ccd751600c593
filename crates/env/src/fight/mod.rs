//! The 2D game, a frame at a time. All is mirrored so that the opponent is on the right.

mod episode;
mod observation;
mod picture;

pub use episode::Fight;

use crate::trajectory::{new_row, reward};
use crate::{Counter, Head, Policy, Spaces, Trajectory};
use fragmime_fight::game::FRAMES_A_SECOND;
use fragmime_fight::{Action, Demonstration, Fighter, Side, State, Status, View};
use observation::WIDTH;
use std::sync::LazyLock;

const COUNTERS: [Counter; 6] = [
    Counter::new("damage_dealt", 0.01, "Of the opponent's 100 points of health"),
    Counter::new("damage_taken", -0.01, "Of one's own"),
    Counter::new("hits", 0.0, "That were not blocked"),
    Counter::new("hits_taken", 0.0, "Likewise"),
    Counter::new("wins", 0.0, "1 for ending the match with more health"),
    Counter::new("losses", 0.0, "1 for ending it with less"),
];

type Counts = [f32; COUNTERS.len()];

pub fn spaces() -> &'static Spaces {
    static SPACES: LazyLock<Spaces> = LazyLock::new(|| {
        let name = |it: Action| it.to_string().replace("Right", "Toward").replace("Left", "Away");
        let head = Head {
            name: "action",
            description: "What to do in this frame. One that is under way or not possible carries on",
            classes: Action::ALL.map(name).into(),
            idle: Action::Stand.index() as u8,
        };
        Spaces {
            features: observation::features(),
            limit: observation::LIMIT,
            heads: vec![head],
            counters: &COUNTERS,
            step_s: 1.0 / f64::from(FRAMES_A_SECOND),
        }
    });
    &SPACES
}

/// A class that does not exist carries on.
fn decode(view: &View, class: u8) -> Option<Action> {
    Action::ALL.get(usize::from(class)).map(|&action| view.oriented(action))
}

fn encode(view: &View, action: Action) -> u8 {
    view.oriented(action).index() as u8
}

fn write_mask(view: &View, row: &mut [bool]) {
    for (is_allowed, action) in row.iter_mut().zip(Action::ALL.map(|it| view.oriented(it))) {
        *is_allowed = view.own.allows(action) || action == view.own.action;
    }
}

fn count(counts: &mut Counts, [before, after]: [&State; 2], side: Side, is_last: bool) {
    let damage = |side| (before.player(side).health - after.player(side).health).max(0.0);
    let is_struck = |state: &State, side| state.player(side).status == Status::FreshHit;
    let hit = |side| f32::from(is_struck(after, side) && !is_struck(before, side));
    let won = |side: Side| {
        f32::from(is_last && after.player(side).health > after.player(side.other()).health)
    };
    let other = side.other();
    let news = [damage(other), damage(side), hit(other), hit(side), won(side), won(other)];
    counts.iter_mut().zip(news).for_each(|(count, new)| *count += new);
}

/// One episode. The opponent is seen `delay_frames` late, and `weights` has one for each counter.
pub fn trajectory(shown: Demonstration, delay_frames: u32, weights: &[f32]) -> Trajectory {
    let (states, mut rows) = (&shown.recording.states, Trajectory::default());
    for (view, next) in shown.frames() {
        let frame = view.frame as usize;
        let earlier = states[frame.saturating_sub(delay_frames as usize)];
        let mut view = View { opponent: *earlier.player(shown.side.other()), ..view };
        // The end of the countdown begins an action, after the state has been written down.
        view.own.action_frames *= u32::from(!rows.is_empty());
        let (time_ms, class) =
            (frame as u64 * 1000 / u64::from(FRAMES_A_SECOND), encode(&view, next));
        rows.push(time_ms as u32, [view.own.x, view.own.y, 0.0], &[class]);
        observation::write(&view, new_row(&mut rows.observations, WIDTH));
        let mask = new_row(&mut rows.action_masks, Action::COUNT);
        write_mask(&view, mask);
        // A hit, or another game's rules, can bring about what this game would not begin.
        mask[usize::from(class)] = true;
        let (mut counts, is_last) = (Counts::default(), frame + 2 == states.len());
        count(&mut counts, [&states[frame], &states[frame + 1]], shown.side, is_last);
        rows.rewards.push(reward(weights, &counts));
    }
    let is_out = |state: &State| state.players.iter().any(|player| player.health <= 0.0);
    rows.end_episode(matches!(&states[..], [.., before, last] if is_out(last) && !is_out(before)));
    rows
}

/// A user's policy wherever a fighter can play.
pub struct PolicyFighter(pub Policy);

impl Fighter for PolicyFighter {
    fn act(&mut self, view: &View) -> Option<Action> {
        let (mut row, mut class) = ([0.0; WIDTH], [Action::Stand.index() as u8]);
        observation::write(view, &mut row);
        (self.0)(&row, &mut class);
        decode(view, class[0])
    }
}
