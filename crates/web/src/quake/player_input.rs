//! From a person's keys and mouse, which come at any rate, to a command a tick.

use fragmime_core::{Angles, Command, WeaponId};
use serde::Deserialize;

/// As people's clients send it; the server holds it down to its top speed.
const KEY_SPEED: i16 = 400;

/// All that is held down, and where the person looks.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(super) struct Keys {
    forward: i8,
    side: i8,
    crouch: bool,
    jump: bool,
    fire: bool,
    pitch: f32,
    yaw: f32,
    weapon: Option<u8>,
    /// How often the page has been told of a spawn or a teleporter turning the view.
    turns: u32,
}

#[derive(Default)]
pub(super) struct PlayerInput {
    held: Keys,
    /// What was down at any time since the last tick, so that no tap is lost.
    tapped: Keys,
    turns: u32,
}

impl PlayerInput {
    pub fn hear(&mut self, keys: Keys) {
        let either = |now: i8, earlier: i8| if now == 0 { earlier } else { now };
        let tapped = self.tapped;
        self.held = keys;
        self.tapped = Keys {
            forward: either(keys.forward, tapped.forward),
            side: either(keys.side, tapped.side),
            jump: keys.jump || tapped.jump,
            fire: keys.fire || tapped.fire,
            weapon: keys.weapon.or(tapped.weapon),
            ..Keys::default()
        };
    }

    /// Lets go of every key, and notes that the game has set the view. Gives the number to tell the page.
    pub fn reset(&mut self) -> u32 {
        (self.held, self.tapped) = Default::default();
        self.turn()
    }

    /// Notes that the game has set the view. Gives the number to tell the page.
    pub fn turn(&mut self) -> u32 {
        self.turns += 1;
        self.turns
    }

    /// Until the page has heard of the last turn, the view stays the `present` one.
    pub fn command(&mut self, present: Angles) -> Command {
        let (held, tapped) = (self.held, std::mem::take(&mut self.tapped));
        let speed = |held: i8, tapped: i8| {
            i16::from(if held == 0 { tapped } else { held }.signum()) * KEY_SPEED
        };
        let view =
            if held.turns == self.turns { Angles::new(held.pitch, held.yaw) } else { present };
        Command {
            forward: speed(held.forward, tapped.forward),
            side: speed(held.side, tapped.side),
            up: -i16::from(held.crouch) * KEY_SPEED,
            jump: held.jump || tapped.jump,
            fire: held.fire || tapped.fire,
            weapon: tapped.weapon.map(WeaponId),
            ..Command::idle(view)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_two_ticks_counts_once() {
        let mut input = PlayerInput::default();
        input.hear(Keys { fire: true, forward: 100, weapon: Some(6), ..Keys::default() });
        input.hear(Keys::default());
        let [first, second] = [(); 2].map(|()| input.command(Angles::default()));
        assert_eq!((first.fire, first.forward, first.weapon), (true, KEY_SPEED, Some(WeaponId(6))));
        assert_eq!(second, Command::idle(Angles::default()));
    }

    #[test]
    fn a_view_from_before_a_teleporter_does_not_undo_its_turn() {
        let (mut input, exit) = (PlayerInput::default(), Angles::new(0.0, 90.0));
        let turns = input.turn();
        input.hear(Keys { yaw: 10.0, ..Keys::default() });
        assert_eq!(input.command(exit).view, exit);
        input.hear(Keys { yaw: 95.0, turns, ..Keys::default() });
        assert_eq!(input.command(exit).view.yaw, 95.0);
    }
}
