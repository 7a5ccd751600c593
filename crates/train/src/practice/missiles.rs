//! Which decision fired the missile that has burst.
//!
//! A rocket lands ten decisions after it was aimed. Paid only then, its aim would get a fraction of the credit.

use fragmime_core::{Delivery, Game, Vec3, WeaponId};

const LONGEST_FLIGHT_MS: u32 = 3000;

#[derive(Default)]
pub(super) struct Missiles(Vec<Launch>);

pub(super) struct Launch {
    pub weapon: WeaponId,
    pub time_ms: u32,
    pub origin: Vec3,
    /// A row of the player's steps.
    pub step: usize,
}

impl Missiles {
    pub fn launch(&mut self, launch: Launch) {
        self.0.retain(|it| it.time_ms + LONGEST_FLIGHT_MS > launch.time_ms);
        self.0.push(launch);
    }

    /// The step whose missile could best have got to `point` by now.
    pub fn culprit(&self, game: Game, weapon: WeaponId, point: Vec3, now_ms: u32) -> Option<usize> {
        let (Delivery::Missile { speed } | Delivery::Lobbed { speed, .. }) =
            game.weapon(weapon).delivery
        else {
            return None;
        };
        let misfit = |it: &&Launch| {
            ((now_ms - it.time_ms) as f32 / 1000.0 - it.origin.distance(point) / speed).abs()
        };
        let launches = self.0.iter().filter(|it| it.weapon == weapon);
        launches.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).map(|it| it.step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::quakeworld::{ROCKET_LAUNCHER, SHOTGUN};

    #[test]
    fn a_far_burst_is_the_earlier_rockets() {
        let mut missiles = Missiles::default();
        for (step, time_ms) in [(3, 0), (18, 800)] {
            missiles.launch(Launch { weapon: ROCKET_LAUNCHER, time_ms, origin: Vec3::ZERO, step });
        }
        let culprit = |weapon, x| missiles.culprit(Game::QuakeWorld, weapon, Vec3::X * x, 1000);
        assert_eq!(culprit(ROCKET_LAUNCHER, 1000.0), Some(3));
        assert_eq!(culprit(ROCKET_LAUNCHER, 200.0), Some(18));
        assert_eq!(culprit(SHOTGUN, 200.0), None);
    }
}
