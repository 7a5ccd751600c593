//! Holds a bot to how much its teachers shot and how well, with a Lagrange multiplier for each.
//!
//! The discriminator sees single moments, and so neither hits nor a rate over a whole match.
//! The multipliers are set by a PI controller, as a policy follows them only after many rounds.

use fragmime_bot::weapons::{Class, shot_s};
use fragmime_bot::{Bot, Shooting, Stage};
use fragmime_core::WeaponSpec;

/// Each round's share in the running counts.
const RENEWAL: f32 = 0.25;
/// A rate is free within this, on a log scale, and an accuracy within this many points.
const RATE_SLACK: f32 = 0.1;
const ACCURACY_SLACK: f32 = 0.02;
/// Seconds of fire in a minute that count as next to none.
const RARE_FIRE_S: f32 = 0.4;
/// For a second of fire, and for a hit as a share of its damage.
const RATE_CONTROL: Controller = Controller { gain: 0.08, growth: 0.005, range: [-0.15, 0.5] };
const ACCURACY_CONTROL: Controller = Controller { gain: 7.0, growth: 0.4, range: [-1.0, 3.0] };
/// Hands that are paid more than this for a second of fire shoot at nothing.
const MAX_SUBSIDY: f32 = 0.025;
/// A price that is no longer needed fades by this each round.
const LEAK: f32 = 0.01;
/// Fewer shots say too little of somebody's aim.
const ENOUGH_SHOTS: f32 = 30.0;

/// What practice charges, by [`Class`].
#[derive(Clone, Copy, Default)]
pub(super) struct Prices {
    second_of_fire: [f32; Class::COUNT],
    hit: [f32; Class::COUNT],
    accuracy: [f32; Class::COUNT],
}

impl Prices {
    /// A shot is refunded the price of the hits that are expected of it.
    pub fn of_shot(&self, spec: &WeaponSpec) -> f32 {
        self.of_fire(spec).max(-MAX_SUBSIDY * shot_s(spec))
            - self.of_hit(spec) * self.accuracy[Class::of(spec) as usize]
    }

    /// What the goals are charged for a shot.
    pub fn of_fire(&self, spec: &WeaponSpec) -> f32 {
        self.second_of_fire[Class::of(spec) as usize] * shot_s(spec)
    }

    pub fn of_hit(&self, spec: &WeaponSpec) -> f32 {
        // A blast seldom does all of its damage.
        self.hit[Class::of(spec) as usize] * spec.damage.min(50.0) / 100.0
    }
}

/// Of some rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub all: Shooting,
    /// In the matches that were like a map's demos: the bot's, and its teachers' in as much time.
    pub own: Shooting,
    pub teachers: Shooting,
}

impl Tally {
    pub(super) fn of(own: Shooting, teachers: Option<&Shooting>) -> Self {
        let mut tally = Self { all: own, ..Self::default() };
        if let Some(teachers) = teachers.filter(|it| it.minutes > 0.0) {
            tally.own = own;
            tally.teachers.add(teachers, own.minutes / teachers.minutes);
        }
        tally
    }

    pub(super) fn add(&mut self, other: &Self, weight: f32) {
        self.all.add(&other.all, weight);
        self.own.add(&other.own, weight);
        self.teachers.add(&other.teachers, weight);
    }
}

struct Controller {
    gain: f32,
    growth: f32,
    range: [f32; 2],
}

impl Controller {
    fn price(&self, error: f32, integral: &mut f32) -> f32 {
        let bounded = |price: f32| price.clamp(self.range[0], self.range[1]);
        *integral = bounded(*integral * (1.0 - LEAK) + self.growth * error);
        bounded(*integral + self.gain * error)
    }
}

pub(super) struct Habits {
    pub prices: Prices,
    weight: f32,
    /// By class, the least accuracy and the most.
    aims: [(Class, [f32; 2]); 2],
    recent: Tally,
    integrals: Prices,
}

impl Habits {
    /// One person is held to their own aim, and a bot of many within people's range.
    pub fn new(bot: &Bot, stages: &[Stage]) -> Self {
        let (config, mut teachers) = (&bot.config.practice, Shooting::default());
        stages.iter().for_each(|stage| teachers.add(&stage.knowledge.shooting, 1.0));
        let aim =
            |class| match teachers.accuracy(class, ENOUGH_SHOTS).filter(|_| bot.person.is_some()) {
                Some(accuracy) => (class, [accuracy - ACCURACY_SLACK, accuracy + ACCURACY_SLACK]),
                None => (class, [config.min_accuracy, config.max_accuracy]),
            };
        Self {
            prices: Prices::default(),
            weight: config.habit_weight,
            aims: [Class::Beam, Class::Rocket].map(aim),
            recent: Tally::default(),
            integrals: Prices::default(),
        }
    }

    pub fn learn(&mut self, round: &Tally) {
        let earlier = std::mem::replace(&mut self.recent, *round);
        self.recent.add(&earlier, 1.0 - RENEWAL);
        let Tally { all, own, teachers } = &self.recent;
        for at in (0..Class::COUNT).filter(|_| own.minutes > 0.0) {
            let [bots, peoples] =
                [own, teachers].map(|it| it.firing_s[at] / it.minutes + RARE_FIRE_S);
            let excess = (bots / peoples).ln();
            let error = (excess - excess.clamp(-RATE_SLACK, RATE_SLACK)).clamp(-0.6, 0.6);
            let integral = &mut self.integrals.second_of_fire[at];
            self.prices.second_of_fire[at] = self.weight * RATE_CONTROL.price(error, integral);
        }
        for (class, [least, most]) in self.aims {
            let Some(accuracy) = all.accuracy(class, ENOUGH_SHOTS) else { continue };
            let (at, wanted) = (class as usize, accuracy.min(most).max(least));
            self.prices.hit[at] = self.weight
                * ACCURACY_CONTROL.price(accuracy - wanted, &mut self.integrals.hit[at]);
            self.prices.accuracy[at] = wanted;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::Game;
    use fragmime_core::quakeworld::ROCKET_LAUNCHER;

    /// The price of a rocket and of its hit, after a round in which people would have fired 100.
    fn prices(shots: f32, hits: f32) -> [f32; 2] {
        let rockets = |shots: f32, hits| {
            let mut it = Shooting { minutes: 5.0, ..Shooting::default() };
            let at = Class::Rocket as usize;
            (it.firing_s[at], it.shots[at], it.hits[at]) = (shots * 0.8, shots, hits);
            it
        };
        let mut habits = Habits::new(Bot::base(), &[]);
        habits.learn(&Tally::of(rockets(shots, hits), Some(&rockets(100.0, 30.0))));
        let spec = Game::QuakeWorld.weapon(ROCKET_LAUNCHER);
        [habits.prices.of_shot(spec), habits.prices.of_hit(spec)]
    }

    #[test]
    fn shooting_as_people_do_is_free() {
        assert_eq!(prices(105.0, 31.0), [0.0, 0.0]);
    }

    #[test]
    fn too_many_rockets_are_charged_and_too_few_are_paid() {
        assert!(prices(200.0, 60.0)[0] > 0.0 && prices(50.0, 15.0)[0] < 0.0);
    }

    #[test]
    fn above_the_ceiling_a_hit_is_charged() {
        let [shot, hit] = prices(100.0, 60.0);
        assert!(shot < 0.0 && shot + hit > 0.0);
    }
}
