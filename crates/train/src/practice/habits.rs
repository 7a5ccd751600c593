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
/// A rate of fire may fall short by this, on a log scale, and one person's accuracy may be off by this.
const RATE_SLACK: f32 = 0.05;
const ACCURACY_SLACK: f32 = 0.02;
/// Seconds of fire in a minute that count as next to none.
const RARE_FIRE_S: f32 = 0.4;
/// For firing, in log-odds, and for a hit as a share of its damage.
const RATE_CONTROL: Controller = Controller { gain: 0.8, growth: 0.15, range: [-2.5, 3.0] };
const ACCURACY_CONTROL: Controller = Controller { gain: 7.0, growth: 0.4, range: [-3.0, 3.0] };
/// What the goals are charged for a second of fire, for each unit of those log-odds.
const GOAL_PRICE: f32 = 0.1;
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
    /// Of a rate of fire, on a log scale.
    max_excess: f32,
    /// By class, the least accuracy and the most.
    aims: [(Class, [f32; 2]); 2],
    recent: [Tally; 2],
    integrals: Prices,
}

impl Habits {
    /// One person is held to their own aim, and a bot of many within people's range.
    pub fn new(bot: &Bot) -> Self {
        let (config, mut teachers) = (&bot.config.practice, Shooting::default());
        bot.maps.iter().for_each(|map| teachers.add(&map.shooting, 1.0));
        let aim =
            |class| match teachers.accuracy(class, ENOUGH_SHOTS).filter(|_| bot.person.is_some()) {
                Some(accuracy) => (class, around(accuracy)),
                None => (class, [config.min_accuracy, config.max_accuracy]),
            };
        Self {
            prices: Prices::default(),
            weight: config.habit_weight,
            is_personal: bot.person.is_some(),
            max_excess: config.max_fire_ratio.ln(),
            aims: [Class::Beam, Class::Rocket].map(aim),
            recent: Default::default(),
            integrals: Prices::default(),
        }
    }

    /// `other` is of the other kind of match. Its rates stand in where no demos are of this kind.
    pub fn learn(&mut self, round: &Tally, other: &Tally) {
        for (recent, round) in self.recent.iter_mut().zip([round, other]) {
            let earlier = std::mem::replace(recent, *round);
            recent.add(&earlier, 1.0 - RENEWAL);
        }
        let [Tally { all, own: alike, .. }, _] = &self.recent;
        let Tally { own, teachers, .. } = &self.recent[usize::from(alike.minutes == 0.0)];
        for at in (0..Class::COUNT).filter(|_| own.minutes > 0.0) {
            let [bots, peoples] =
                [own, teachers].map(|it| it.firing_s[at] / it.minutes + RARE_FIRE_S);
            let excess = (bots / peoples).ln();
            let error = (excess - excess.clamp(-RATE_SLACK, self.max_excess)).clamp(-0.6, 0.6);
            let integral = &mut self.integrals.fire[at];
            self.prices.fire[at] = self.weight * RATE_CONTROL.price(error, integral);
        }
        for (class, range) in self.aims {
            // A person hits more in one kind of match than in another.
            let own_range = teachers.accuracy(class, ENOUGH_SHOTS).map(around);
            let like_demos = alike.accuracy(class, ENOUGH_SHOTS).zip(own_range);
            let anywhere = all.accuracy(class, ENOUGH_SHOTS).map(|it| (it, range));
            let Some((accuracy, [least, most])) =
                like_demos.filter(|_| self.is_personal).or(anywhere)
            else {
                continue;
            };
            let (at, wanted) = (class as usize, accuracy.min(most).max(least));
            self.prices.hit[at] = self.weight
                * ACCURACY_CONTROL.price(accuracy - wanted, &mut self.integrals.hit[at]);
            self.prices.accuracy[at] = wanted;
        }
    }
}

fn around(accuracy: f32) -> [f32; 2] {
    [accuracy - ACCURACY_SLACK, accuracy + ACCURACY_SLACK]
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_bot::weapons::slot;
    use fragmime_core::quakeworld::ROCKET_LAUNCHER;

    /// After a round in which people would have fired 100 rockets.
    fn prices(shots: f32, hits: f32) -> Prices {
        let rockets = |shots: f32, hits| {
            let mut it = Shooting { minutes: 5.0, ..Shooting::default() };
            let at = Class::Rocket as usize;
            (it.firing_s[at], it.shots[at], it.hits[at]) = (shots * 0.8, shots, hits);
            it
        };
        let mut habits = Habits::new(Bot::base());
        let round = Tally::of(rockets(shots, hits), Some(&rockets(100.0, 30.0)));
        habits.learn(&round, &Tally::default());
        habits.prices
    }

    fn tilt(prices: Prices) -> f32 {
        let fire = Gun::Fire(slot(Game::QuakeWorld, ROCKET_LAUNCHER) as u8);
        prices.tilts(Game::QuakeWorld)[fire.class().unwrap()]
    }

    #[test]
    fn shooting_as_people_do_is_free() {
        let (prices, spec) = (prices(105.0, 31.0), Game::QuakeWorld.weapon(ROCKET_LAUNCHER));
        assert_eq!([tilt(prices), prices.of_shot(spec), prices.of_hit(spec)], [0.0; 3]);
    }

    #[test]
    fn the_clone_is_tilted_against_too_many_rockets_and_too_few() {
        assert!(tilt(prices(400.0, 120.0)) < 0.0 && tilt(prices(20.0, 6.0)) > 0.0);
    }

    #[test]
    fn above_the_ceiling_a_hit_is_charged_and_aim_is_worth_less() {
        let (prices, spec) = (prices(100.0, 60.0), Game::QuakeWorld.weapon(ROCKET_LAUNCHER));
        assert!(prices.of_shot(spec) < 0.0 && prices.of_shot(spec) + prices.of_hit(spec) > 0.0);
        assert!(prices.worth_of_aim(Class::Rocket) < 1.0);
    }
}
