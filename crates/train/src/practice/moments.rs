//! Feature matching: holds the bot's mean rhythm to its teachers', with a Lagrange multiplier for each statistic.
//!
//! A discriminator's reward is bounded, so the game's own rewards always win a part of the bot's manner.
//! A multiplier grows until the means agree, and a mean is known well from a few minutes of play.

use super::experience::{Step, Trajectory};
use fragmime_bot::Reference;
use fragmime_bot::features::{IN_CONTACT, MANNER, RHYTHM};
use fragmime_bot::memory::Rhythm;
use nalgebra::{DMatrix, DVector};

/// Of the PI controller, in the units of a linear discriminant's log-odds.
const GAIN: f32 = 0.3;
const GROWTH: f32 = 0.04;
const LEAK: f32 = 0.02;
/// A larger error, in deviations, counts as this one. It is likely to be out of the bot's reach.
const MAX_ERROR: f32 = 1.0;
/// Added to the variances, as statistics that nearly repeat each other differ mostly by how a demo was recorded.
const RIDGE: f32 = 0.1;
/// Fewer rows say too little of a mean.
const ENOUGH_ROWS: usize = 100;

type Vector = DVector<f32>;

/// Out of contact, and in it.
pub(super) struct Moments([Target; 2]);

struct Target {
    /// By teacher.
    means: Vec<Option<Vector>>,
    precision: DMatrix<f32>,
    integral: Vector,
}

fn is_in_contact(manner: &[f32]) -> bool {
    manner[IN_CONTACT - MANNER.start] > 0.0
}

fn rhythm(manner: &[f32]) -> Vector {
    Vector::from_column_slice(&manner[RHYTHM.start - MANNER.start..])
}

fn manner(step: &Step) -> &[f32] {
    &step.sampled.features[MANNER]
}

impl Moments {
    /// `references` has one for each teacher.
    pub fn new(references: &[Reference]) -> Self {
        Self([false, true].map(|in_contact| Target::new(references, in_contact)))
    }

    /// Updates the multipliers, and charges each decision for what it added to the rhythm.
    /// One person is compared only in matches like theirs.
    pub fn charge(&mut self, trajectories: &mut [Trajectory], weight: f32, is_personal: bool) {
        for (target, in_contact) in self.0.iter_mut().zip([false, true]) {
            let counts = |step: &Step| is_in_contact(manner(step)) == in_contact;
            let steps = trajectories
                .iter()
                .flat_map(|it| &it.0)
                .filter(|it| counts(it) && (it.is_like_teachers || !is_personal));
            let Some(prices) = target.prices(steps.map(|it| (it.teacher, manner(it)))) else {
                continue;
            };
            let mut charges = Vec::new();
            for Trajectory(steps) in &mut *trajectories {
                let totals = Vec::from_iter(steps.iter().map(|it| prices.dot(&rhythm(manner(it)))));
                let pairs = steps.iter_mut().zip(totals.windows(2));
                let pairs = pairs.filter(|(step, _)| counts(step) && !step.died);
                charges.extend(pairs.map(|(step, it)| (step, Rhythm::latest(it[0], it[1]))));
            }
            // Or it would pay to seek fights, or to avoid them.
            let mean = charges.iter().map(|it| it.1).sum::<f32>() / charges.len() as f32;
            charges.into_iter().for_each(|(step, it)| step.rewards[0] -= weight * (it - mean));
        }
    }
}

impl Target {
    fn new(references: &[Reference], in_contact: bool) -> Self {
        let (mut squares, mut count) = (DMatrix::zeros(Rhythm::LEN, Rhythm::LEN), 1.0);
        let mean = |reference: &Reference| {
            let rows = reference.rows().filter(|it| is_in_contact(it) == in_contact);
            let rows = Vec::from_iter(rows.map(|it| rhythm(&it)));
            let mean = mean(&rows)?;
            for deviation in rows.iter().map(|row| row - &mean) {
                squares.ger(1.0, &deviation, &deviation, 1.0);
                count += 1.0;
            }
            Some(mean)
        };
        let means = references.iter().map(mean).collect();
        let covariance = squares / count + DMatrix::identity(Rhythm::LEN, Rhythm::LEN) * RIDGE;
        let precision = covariance.try_inverse().expect("the ridge keeps it regular");
        Self { means, precision, integral: Vector::zeros(Rhythm::LEN) }
    }

    /// Each manner comes with its teacher.
    fn prices<'a>(&mut self, manners: impl Iterator<Item = (usize, &'a [f32])>) -> Option<Vector> {
        let errors =
            manners.filter_map(|(teacher, it)| Some(rhythm(it) - self.means[teacher].as_ref()?));
        let error = mean(&Vec::from_iter(errors))?;
        let direction = &self.precision * &error;
        let distance = direction.dot(&error).max(0.0).sqrt();
        let direction = direction * (MAX_ERROR / distance).min(1.0);
        self.integral.axpy(GROWTH, &direction, 1.0 - LEAK);
        Some(&self.integral + direction * GAIN)
    }
}

fn mean(rows: &[Vector]) -> Option<Vector> {
    (rows.len() >= ENOUGH_ROWS).then(|| rows.iter().sum::<Vector>() / rows.len() as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_bot::features::{Features, WIDTH};

    fn with_first_statistic(value: f32) -> Features {
        std::array::from_fn::<_, WIDTH, _>(|at| if at == RHYTHM.start { value } else { 0.0 })
    }

    /// Of the first statistic, in each of three rounds. The teacher's is 0.
    fn prices(own: f32) -> [f32; 3] {
        let mut reference = Reference::default();
        (0..200).for_each(|row| reference.push(&with_first_statistic([-1.0, 1.0][row % 2])));
        let (mut target, own) = (Target::new(&[reference], false), with_first_statistic(own));
        [(); 3].map(|()| target.prices(std::iter::repeat_n((0, &own[MANNER]), 200)).unwrap()[0])
    }

    #[test]
    fn a_price_grows_for_as_long_as_the_means_differ() {
        let (too_much, too_little) = (prices(0.5), prices(-0.5));
        assert!(0.0 < too_much[0] && too_much[0] < too_much[1] && too_much[1] < too_much[2]);
        assert_eq!(too_little, too_much.map(|price| -price));
        assert_eq!(prices(0.0), [0.0; 3]);
    }
}
