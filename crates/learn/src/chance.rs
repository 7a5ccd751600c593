use rand::{Rng as _, SeedableRng};

pub type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// A generator for one purpose. Different streams of one seed are unrelated.
pub fn rng(seed: u64, stream: u64) -> Rng {
    Rng::seed_from_u64(Rng::seed_from_u64(seed).r#gen::<u64>() ^ stream)
}

/// Draws an index in proportion to its weight. Only positive, finite weights can be drawn.
pub fn roulette(weights: &[f32], rng: &mut Rng) -> Option<usize> {
    let usable = || weights.iter().enumerate().filter(|(_, w)| **w > 0.0 && w.is_finite());
    let mut left = rng.r#gen::<f64>() * usable().map(|(_, &w)| f64::from(w)).sum::<f64>();
    let mut drawn = None;
    for (index, &weight) in usable() {
        drawn = Some(index);
        left -= f64::from(weight);
        if left < 0.0 {
            break;
        }
    }
    drawn
}

/// Turns logits into probabilities. NaN counts as minus infinity.
pub fn softmax(logits: &mut [f32]) {
    let bounded =
        |logit: f32| if logit.is_nan() { f32::MIN } else { logit.clamp(f32::MIN, f32::MAX) };
    let highest = logits.iter().map(|&logit| bounded(logit)).fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (bounded(*logit) - highest).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|logit| *logit /= total);
}

/// Turns logits into weights, the greatest of them 1 and none 0. Unlike `exp`, it vectorises.
pub fn exponentiate(logits: &mut [f32]) {
    /// Adding this rounds to a whole number, which is then in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    const LEAST_POWER: f32 = -40.0;
    let highest = logits.iter().fold(f32::MIN, |high, &it| if it > high { it } else { high });
    for logit in logits {
        let power = (*logit - highest) * std::f32::consts::LOG2_E;
        let power = if power > LEAST_POWER { power } else { LEAST_POWER };
        let whole = power + ROUNDER;
        let x = (power - (whole - ROUNDER)) * std::f32::consts::LN_2;
        let series = 1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x / 120.0))));
        *logit = f32::from_bits(series.to_bits().wrapping_add(whole.to_bits() << 23));
    }
}

#[inline]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// The value a `share` of the way from `start` to `end` on a logarithmic scale.
pub(crate) fn anneal(start: f32, end: f32, share: f32) -> f32 {
    start * (end / start).powf(share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roulette_follows_the_weights() {
        let rng = &mut rng(1, 0);
        let mut counts = [0; 5];
        for _ in 0..4000 {
            counts[roulette(&[1.0, 0.0, f32::NAN, 3.0, -2.0], rng).unwrap()] += 1;
        }
        assert!((900..1100).contains(&counts[0]) && counts[0] + counts[3] == 4000, "{counts:?}");
        assert_eq!(roulette(&[0.0], rng), None);
        assert_eq!(roulette(&[], rng), None);
    }

    #[test]
    fn softmax_survives_extremes() {
        let mut logits = [1000.0, 1000.0, f32::NEG_INFINITY, f32::NAN];
        softmax(&mut logits);
        assert_eq!(logits, [0.5, 0.5, 0.0, 0.0]);
        let mut hopeless = [f32::NEG_INFINITY; 2];
        softmax(&mut hopeless);
        assert_eq!(hopeless, [0.5, 0.5]);
        assert_eq!([sigmoid(-200.0), sigmoid(0.0), sigmoid(200.0)], [0.0, 0.5, 1.0]);
    }

    #[test]
    fn seeds_and_streams_do_not_commute() {
        assert_eq!(rng(1, 2), rng(1, 2));
        assert_ne!(rng(1, 2), rng(2, 1));
    }
}
