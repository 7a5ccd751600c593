//! From keys that change at any moment to one request a frame.

use super::Keys;
use crate::{Action, PlayerState, Status};

/// For how many frames a button that was let go still waits for its move to become possible.
const BUFFER_FRAMES: u32 = 6;

/// One person's keys. A tap counts however short it is, even if its move needs a change of stance
/// first, or if it comes a moment before the last move ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    held: Keys,
    /// All that were down whenever one went down, since the last frame.
    tapped: Keys,
    /// Buttons whose moves have not begun, with the directions that went with them.
    waiting: Keys,
    waiting_frames: u32,
}

impl Controls {
    pub fn set(&mut self, keys: Keys) {
        let pressed = combine(keys, self.held, |now, before| now && !before);
        if pressed != Keys::default() {
            self.tapped = overlay(keys, self.tapped);
        }
        if has_button(pressed) {
            (self.waiting, self.waiting_frames) = (self.tapped, BUFFER_FRAMES);
        }
        self.held = keys;
    }

    /// For frames on which nobody may act.
    pub fn forget_taps(&mut self) {
        *self = Self { held: self.held, ..Self::default() };
    }

    /// To be called once a frame.
    pub fn request(&mut self, player: &PlayerState) -> Option<Action> {
        let keys = overlay(self.held, std::mem::take(&mut self.tapped));
        let request = overlay(keys, self.waiting).request(player);
        match request.map(Status::of) {
            Some(Status::Air) => self.waiting.jump = false,
            Some(Status::Dashing | Status::AirDashing) => self.waiting.dash = false,
            Some(status) if status.is_attacking() || status == Status::Tech => {
                self.waiting_frames = 0;
            }
            _ => {}
        }
        self.waiting_frames = self.waiting_frames.saturating_sub(1);
        if self.waiting_frames == 0 || !has_button(self.waiting) {
            self.waiting = Keys::default();
        }
        request
    }
}

fn has_button(keys: Keys) -> bool {
    keys.jump || keys.attack || keys.dash
}

/// The keys of both, but of left and right only the newer.
fn overlay(newer: Keys, older: Keys) -> Keys {
    let Keys { left, right, .. } = if newer.left || newer.right { newer } else { older };
    Keys { left, right, ..combine(newer, older, |a, b| a || b) }
}

fn combine(a: Keys, b: Keys, join: impl Fn(bool, bool) -> bool) -> Keys {
    Keys {
        left: join(a.left, b.left),
        right: join(a.right, b.right),
        up: join(a.up, b.up),
        down: join(a.down, b.down),
        jump: join(a.jump, b.jump),
        attack: join(a.attack, b.attack),
        block: join(a.block, b.block),
        dash: join(a.dash, b.dash),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Action::*;
    use crate::Side;
    use crate::game::Game;

    /// What begins, other than standing, if each of the keys is tapped just before its frame.
    fn begun(taps: &[(u32, &str)]) -> Vec<Action> {
        let (mut game, mut controls) = (Game::new([-8.0, 8.0]), Controls::default());
        let play = |frame| {
            for (_, names) in taps.iter().filter(|tap| tap.0 == frame) {
                let keys = names.split(' ').map(|name| (name, true));
                controls.set(serde_json::from_value(keys.collect()).unwrap());
                controls.set(Keys::default());
            }
            let request = controls.request(game.state().player(Side::First));
            game.step([request, None]);
            request.filter(|&action| action != Stand)
        };
        (0..150).filter_map(play).collect()
    }

    #[test]
    fn a_tap_between_two_frames_makes_its_move_once() {
        assert_eq!(begun(&[(0, "right")]), [WalkRight]);
        assert_eq!(begun(&[(0, "block")]), [StandBlock]);
        assert_eq!(begun(&[(0, "attack")]), [Attack]);
        assert_eq!(begun(&[(0, "left attack")]), [Overhead]);
        assert_eq!(begun(&[(0, "down attack")]), [Crouch, LowAttack]);
        assert_eq!(begun(&[(0, "right"), (0, "dash")]), [DashRight]);
        assert_eq!(begun(&[(0, "left jump"), (0, "attack")]), [JumpLeft, AirAttack]);
    }

    #[test]
    fn a_button_waits_only_a_moment_for_the_last_move_to_end() {
        assert_eq!(begun(&[(0, "attack"), (35, "jump")]), [Attack, JumpNeutral]);
        assert_eq!(begun(&[(0, "attack"), (20, "jump")]), [Attack]);
    }
}
