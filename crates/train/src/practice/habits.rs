//! Holds a bot to how much its teachers shot and how well, with a Lagrange multiplier for each.
//!
//! The discriminator sees single moments, and so neither hits nor a rate over a whole match.
//! The multipliers are set by a PI controller, as a policy follows them only after many rounds.
//! A rate of fire is held by tilting the clone's odds of firing, which the policy is pulled toward.
//! Paid for each shot instead, it would fire wherever that costs least, which is at nobody.

use fragmime_bot::policy::Gun;
use fragmime_bot::weapons::{Class, shot_s, slots};
use fragmime_bot::{Bot, Shooting};
use fragmime_core::{Game, WeaponSpec};

/// Each round's share in the running counts.
const RENEWAL: f32 = 0.25;
/// One person's accuracy is free within this.
const ACCURACY_SLACK: f32 = 0.02;
/// Seconds of fire in a minute that count as next to none.
const RARE_FIRE_S: f32 = 0.4;
/// For firing, in log-odds, and for a hit as a share of its damage.
const RATE_CONTROL: Controller = Controller { gain: 0.8, growth: 0.15, range: [-2.0, 3.0] };
const ACCURACY_CONTROL: Controller = Controller { gain: 7.0, growth: 0.4, range: [-3.0, 3.0] };
/// What the goals are charged for a second of fire, for each unit of those log-odds.
const GOAL_PRICE: f32 = 0.05;
/// A price that is no longer needed fades by this each round.
const LEAK: f32 = 0.01;
/// Fewer shots say too little of somebody's aim.
const ENOUGH_SHOTS: f32 = 30.0;

/// What practice charges, by [`Class`].
#[derive(Clone, Copy, Default)]
pub(super) struct Prices {
    fire: [f32; Class::COUNT],
    hit: [f32; Class::COUNT],
    accuracy: [f32; Class::COUNT],
}

impl Prices {
    /// A shot is refunded the price of the hits that are expected of it.
    pub fn of_shot(&self, spec: &WeaponSpec) -> f32 {
        -self.of_hit(spec) * self.accuracy[Class::of(spec) as usize]
    }

    /// What the goals are charged for a shot.
    pub fn of_fire(&self, spec: &WeaponSpec) -> f32 {
        GOAL_PRICE * self.fire[Class::of(spec) as usize] * shot_s(spec)
    }

    /// What is added to the clone's output for each class of [`Gun`].
    pub fn tilts(&self, game: Game) -> [f32; Gun::CLASSES] {
        std::array::from_fn(|class| match Gun::from_class(class) {
            Gun::Fire(slot) => slots(game)[usize::from(slot)]
                .map_or(0.0, |weapon| -self.fire[Class::of(game.weapon(weapon)) as usize]),
            _ => 0.0,
        })
    }

    /// The share of a hit's reward that is left after its price, which may be below zero.
    pub fn worth_of_aim(&self, class: Class) -> f32 {
        (1.0 - self.hit[class as usize]).clamp(-1.0, 2.0)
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
    is_personal: bool,
    /// A rate is free within this, on a log scale.
    slack: f32,
    /// By class, the least accuracy and the most.
    aims: [(Class, [f32; 2]); 2],
    recent: Tally,
    integrals: Prices,
}

impl Habits {
    /// One person is held to their own aim, and a bot of many within people's range.
    pub fn new(bot: &Bot) -> Self {
        let (config, mut teachers) = (&bot.config.practice, Shooting::default());
        bot.maps.iter().for_each(|map| teachers.add(&map.shooting, 1.0));
        let aim =
            |class| match teachers.accuracy(class, ENOUGH_SHOTS).filter(|_| bot.person.is_some()) {
                Some(accuracy) => (class, [accuracy - ACCURACY_SLACK, accuracy + ACCURACY_SLACK]),
                None => (class, [config.min_accuracy, config.max_accuracy]),
            };
        Self {
            prices: Prices::default(),
            weight: config.habit_weight,
            is_personal: bot.person.is_some(),
            slack: config.rate_range.ln(),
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
            let error = (excess - excess.clamp(-self.slack, self.slack)).clamp(-0.6, 0.6);
            let integral = &mut self.integrals.fire[at];
            self.prices.fire[at] = self.weight * RATE_CONTROL.price(error, integral);
        }
        for (class, [least, most]) in self.aims {
            let like_demos = own.accuracy(class, ENOUGH_SHOTS).filter(|_| self.is_personal);
            let Some(accuracy) = like_demos.or(all.accuracy(class, ENOUGH_SHOTS)) else { continue };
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
        let mut habits = Habits::new(Bot::base());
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
