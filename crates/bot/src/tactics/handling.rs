//! Where people point a weapon, relative to the opponent: ahead, at the feet, or above for a lob.

use crate::memory::Target;
use crate::reaction::{Shot, Situation};
use crate::training::OTHERS_WEIGHT;
use fragmime_core::{Angles, Delivery, Game, Vec3, WeaponId};
use fragmime_learn::{Experts, Rng, Table};
use serde::{Deserialize, Serialize};

/// What it takes for one expert, and for a mixture of them.
const FEWEST_SHOTS: usize = 12;
const ENOUGH_SHOTS: usize = 40;
/// A shot farther off than this was meant for something else.
const WIDEST_DEGREES: f32 = 35.0;
/// A miss says little of where its shooter meant to aim, and the mean of many is neither ahead nor at the feet.
const MISS_WEIGHT: f32 = 0.1;
/// A fit to many shots lies between the body and the feet. This far down, the feet were meant.
const DIP_TO_THE_FEET: f32 = 0.25;
const CONTEXTS: usize = 9;
const CUES: usize = 6;

/// A gate picks among linear experts by weapon and range; each turns geometric cues into an offset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Handling {
    experts: Experts,
}

impl Handling {
    pub fn learn(game: Game, shots: &[Shot], experts: usize, rng: &mut Rng) -> Option<Self> {
        let (mut contexts, mut inputs, mut offsets) =
            (Table::new(CONTEXTS), Table::new(CUES), Table::new(2));
        let mut weights = Vec::new();
        for Shot { situation, weapon, success, landed, wanted } in
            shots.iter().filter(|shot| shot.situation.target.in_sight)
        {
            let offset = situation.bearing(game).turn_to(situation.view);
            if offset.yaw.abs().max(offset.pitch.abs()) > WIDEST_DEGREES {
                continue;
            }
            // By time, or a second of lightning would outvote eight rockets.
            let time = game.weapon(*weapon).refire_ms as f32 / 800.0;
            let weight = time
                * success
                * if *wanted { 1.0 } else { OTHERS_WEIGHT }
                * if *landed { 1.0 } else { MISS_WEIGHT };
            // With each shot goes its mirror image, so that no side is favoured.
            for side in [1.0, -1.0] {
                let mut cues = cues(game, situation, *weapon);
                cues[..3].iter_mut().for_each(|cue| *cue *= side);
                contexts.push(&context(game, situation, *weapon));
                inputs.push(&cues);
                offsets.push(&[offset.yaw * side, offset.pitch]);
                weights.push(weight);
            }
        }
        let experts = if weights.len() >= ENOUGH_SHOTS * 2 { experts } else { 1 };
        (weights.len() >= FEWEST_SHOTS * 2).then(|| Self {
            experts: Experts::fit(&contexts, &inputs, &offsets, &weights, experts, rng),
        })
    }

    /// The turn from looking straight at the target to aiming at it.
    pub fn offset(&self, game: Game, situation: &Situation, weapon: WeaponId) -> Angles {
        let offset =
            self.experts.predict(&context(game, situation, weapon), &cues(game, situation, weapon));
        let bounded = |degrees: f32| degrees.clamp(-WIDEST_DEGREES, WIDEST_DEGREES);
        Angles::new(bounded(offset[1]), bounded(offset[0]))
    }

    /// Whether the teachers sent this weapon's missiles at the feet, at this range and on level ground.
    pub fn aims_low(&self, game: Game, range: f32, weapon: WeaponId) -> bool {
        let splash = game.weapon(weapon).splash;
        let target =
            Target { origin: Vec3::X * range.max(splash), in_sight: true, ..Target::default() };
        let level = Situation { target, ..Situation::default() };
        let [.., feet, _] = cues(game, &level, weapon);
        splash > 0.0 && self.offset(game, &level, weapon).pitch > DIP_TO_THE_FEET * feet
    }

    pub fn is_sound(&self) -> bool {
        self.experts.is_sound()
            && (self.experts.context_width(), self.experts.inputs(), self.experts.outputs())
                == (CONTEXTS, CUES, 2)
    }
}

fn context(game: Game, situation: &Situation, weapon: WeaponId) -> [f32; CONTEXTS] {
    let [melee, pellets, beam, nails, rocket, lobbed] = crate::reaction::weapon_class(game, weapon);
    let offset = situation.target.origin - situation.body.origin;
    let range = (offset.length().max(32.0) / 350.0).ln();
    let airborne = (situation.target.above_floor / 48.0).min(2.0);
    [melee, pellets, beam, nails, rocket, lobbed, range, (offset.z / 100.0).tanh(), airborne]
}

/// In degrees: three sideways, then three downward.
fn cues(game: Game, situation: &Situation, weapon: WeaponId) -> [f32; CUES] {
    let (target, bearing) = (&situation.target, situation.bearing(game));
    let offset = target.origin - game.posed_eye(situation.body.origin, situation.body.crouched);
    let (flight_s, drop) = match game.weapon(weapon).delivery {
        Delivery::Missile { speed } => (offset.length() / speed, 0.0),
        Delivery::Lobbed { speed, lift, .. } => {
            let flight_s = (offset.length() / speed).min(1.5);
            (flight_s, game.physics().gravity / 2.0 * flight_s * flight_s - lift * flight_s)
        }
        _ => (0.0, 0.0),
    };
    let toward = |shift: Vec3| bearing.turn_to(Angles::along(offset + shift));
    let lead = toward(target.velocity.with_z(0.0) * flight_s);
    let lag = toward(target.velocity * 0.1);
    let own_drift = toward(situation.body.velocity * -0.1);
    let feet = toward(Vec3::Z * (game.player_box().min.z - target.above_floor.min(64.0)));
    [
        lead.yaw,
        lag.yaw,
        own_drift.yaw,
        lead.pitch + lag.pitch,
        feet.pitch,
        toward(Vec3::Z * drop).pitch,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::quakeworld::{LIGHTNING_GUN, ROCKET_LAUNCHER};
    use rand::Rng as _;

    const GAME: Game = Game::QuakeWorld;

    fn crossing(range: f32, speed: f32) -> Situation {
        let target = Target {
            origin: Vec3::X * range,
            velocity: Vec3::Y * speed,
            in_sight: true,
            ..Default::default()
        };
        Situation { target, ..Default::default() }
    }

    #[test]
    fn rockets_are_led_at_the_feet_and_lightning_is_not_because_the_teacher_did_so() {
        let rng = &mut fragmime_learn::rng(1, 0);
        let shot = |weapon| {
            let mut situation = crossing(rng.gen_range(200.0..600.0), rng.gen_range(-320.0..320.0));
            let Target { origin, velocity, .. } = situation.target;
            let ahead = origin + velocity * origin.x / 1000.0 - Vec3::Z * 24.0;
            let point = if weapon == ROCKET_LAUNCHER { ahead } else { origin };
            situation.view = Angles::along(point - GAME.eye(Vec3::ZERO))
                .turned(Angles::new(0.0, rng.gen_range(-1.0..1.0)));
            Shot { situation, weapon, success: 1.0, landed: true, wanted: true }
        };
        let shots: Vec<_> =
            [ROCKET_LAUNCHER, LIGHTNING_GUN].into_iter().cycle().take(400).map(shot).collect();
        let handling = Handling::learn(GAME, &shots, 4, rng).unwrap();
        let [rocket, lightning] = [ROCKET_LAUNCHER, LIGHTNING_GUN]
            .map(|weapon| handling.offset(GAME, &crossing(400.0, 300.0), weapon));
        assert!((rocket.yaw - 16.7).abs() < 2.0 && rocket.pitch > 2.0, "{rocket:?}");
        assert!(lightning.yaw.abs() < 1.5 && lightning.pitch.abs() < 1.5, "{lightning:?}");
    }
}
