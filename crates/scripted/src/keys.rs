//! Choosing movement keys that take a body in a direction, wherever it is looking.

use fragmime_core::{Angles, Body, Command, Vec2};

const KEY_SPEED: i16 = 400;
const RUN_SPEED: f32 = 320.0;
/// In the air, a key adds speed only up to this much along its own direction.
const AIR_CONTROL: f32 = 30.0;
/// A flight within this angle of its direction, in radians, needs no steering.
const ON_COURSE: f32 = 0.12;
/// How much better other keys must be before the held ones are let go.
const LOYALTY: f32 = 0.07;

/// Forward and side, each -1, 0 or 1.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Keys(i16, i16);

const CHOICES: [Keys; 8] = [
    Keys(1, 0),
    Keys(1, 1),
    Keys(1, -1),
    Keys(0, 1),
    Keys(0, -1),
    Keys(-1, 1),
    Keys(-1, -1),
    Keys(-1, 0),
];

impl Keys {
    /// The keys to follow these with. `direction` is a unit vector, or zero to stop.
    pub fn steer(self, body: &Body, view: Angles, direction: Vec2) -> Self {
        let (velocity, heading) = (body.velocity.truncate(), view.heading());
        if direction == Vec2::ZERO && body.speed() < 60.0 {
            return Self::default();
        }
        let flying = !body.on_ground && !body.is_swimming();
        if flying && direction != Vec2::ZERO && velocity.angle_to(direction).abs() > ON_COURSE {
            let wanted = direction * body.speed().max(RUN_SPEED);
            return best(|keys| {
                let way = keys.direction(heading);
                let gain = (AIR_CONTROL - velocity.dot(way)).clamp(0.0, AIR_CONTROL);
                f32::from(keys == self) - wanted.distance(velocity + way * gain)
            });
        }
        // Leaning against the drift makes for tighter corners.
        let wish = (direction * 2.5 - velocity.clamp_length_max(RUN_SPEED) / RUN_SPEED)
            .normalize_or_zero();
        best(|keys| keys.direction(heading).dot(wish) + LOYALTY * f32::from(keys == self))
    }

    pub fn command(self, view: Angles) -> Command {
        Command { forward: self.0 * KEY_SPEED, side: self.1 * KEY_SPEED, ..Command::idle(view) }
    }

    fn direction(self, heading: Vec2) -> Vec2 {
        (heading * f32::from(self.0) - heading.perp() * f32::from(self.1)).normalize_or_zero()
    }
}

fn best(score: impl Fn(Keys) -> f32) -> Keys {
    let scored = CHOICES.into_iter().map(|keys| (score(keys), keys));
    scored.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(CHOICES[0], |best| best.1)
}
