//! The network's outputs as a distribution over actions.
//!
//! An action's log-probability is, up to a constant, the sum of the outputs that it switches on. So
//! its gradient is those indicators less their expectation, which is all that training needs.

use super::action::{Action, Gun, GunMask, PITCH, Stance, YAW};
use crate::motion::{Keys, MAX_PRIMITIVES, Primitives};
use fragmime_learn::{Rng, exponentiate, roulette};
use std::ops::Range;

const fn after(before: Range<usize>, len: usize) -> Range<usize> {
    before.end..before.end + len
}

/// Bands of size, by which the pitch follows the yaw: a hand rests or flicks as a whole.
const YAW_BANDS: [u8; 2] = [0, 9];
const PITCH_BANDS: [u8; 3] = [0, 3, 7];

const YAWS: Range<usize> = 0..YAW.classes();
const KEYS: Range<usize> = after(YAWS, Keys::COUNT);
const PITCHES: Range<usize> = after(KEYS, PITCH.classes());
const BANDS: Range<usize> = after(PITCHES, (YAW_BANDS.len() + 1) * (PITCH_BANDS.len() + 1));
const STANCES: Range<usize> = after(BANDS, Stance::ALL.len());
/// An output for each class of [`Gun`].
pub const GUNS: Range<usize> = after(STANCES, Gun::CLASSES);
/// One output for each primitive follows.
pub const FIXED_OUTPUTS: usize = GUNS.end;

/// What a decision depends on, beside the network's inputs.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    /// The primitive that was played last.
    pub previous: usize,
    /// How much likelier each primitive is at this node than anywhere.
    pub place: &'a [f32],
    pub guns: GunMask,
}

pub struct Distribution<'a> {
    primitives: &'a Primitives,
    guns: GunMask,
    /// The exponentials of the outputs. A primitive's includes the two Markov matrices.
    weights: [f32; FIXED_OUTPUTS + MAX_PRIMITIVES],
    /// The sum of the weights of the yaws before each.
    yaws_before: [f64; YAW.classes() + 1],
    motion_total: f32,
}

fn band_output(yaw: u8, pitch: u8) -> usize {
    let band = |limits: &[u8], size: u8| limits.iter().filter(|&&limit| size > limit).count();
    let row = band(&YAW_BANDS, YAW.size(yaw)) * (PITCH_BANDS.len() + 1);
    BANDS.start + row + band(&PITCH_BANDS, PITCH.size(pitch))
}

impl<'a> Distribution<'a> {
    pub fn new(outputs: &[f32], primitives: &'a Primitives, context: Context) -> Self {
        let mut weights = [0.0; FIXED_OUTPUTS + MAX_PRIMITIVES];
        weights[..outputs.len()].copy_from_slice(outputs);
        for class in (0..Gun::CLASSES).filter(|&class| !context.guns.has(class)) {
            weights[GUNS.start + class] = f32::MIN;
        }
        for head in [YAWS, KEYS, PITCHES, BANDS, STANCES, GUNS, FIXED_OUTPUTS..outputs.len()] {
            exponentiate(&mut weights[head]);
        }
        let priors = primitives.after(context.previous).iter().zip(context.place);
        for (weight, (after, place)) in weights[FIXED_OUTPUTS..].iter_mut().zip(priors) {
            *weight *= after * place;
        }
        let mut yaws_before = [0.0; YAW.classes() + 1];
        YAWS.for_each(|yaw| yaws_before[yaw + 1] = yaws_before[yaw] + f64::from(weights[yaw]));
        let mut it =
            Self { primitives, guns: context.guns, weights, yaws_before, motion_total: 0.0 };
        it.motion_total = it.run_weights().sum();
        it
    }

    /// Of each of the primitives' runs.
    fn run_weights(&self) -> impl Iterator<Item = f32> {
        self.primitives.runs().iter().map(|run| {
            let yaws = self.yaws_before[run.yaws.end] - self.yaws_before[run.yaws.start];
            yaws as f32 * self.pair_weight(run.keys, run.primitive)
        })
    }

    fn pair_weight(&self, keys: Keys, primitive: usize) -> f32 {
        self.weights[KEYS.start + keys.index()] * self.weights[FIXED_OUTPUTS + primitive]
    }

    fn pitch_weights(&self, yaw: u8) -> [f32; PITCH.classes()] {
        std::array::from_fn(|pitch| {
            self.weights[PITCHES.start + pitch] * self.weights[band_output(yaw, pitch as u8)]
        })
    }

    /// Draws a primitive, refines it to a turn and keys of its own, and draws the rest.
    pub fn draw(&self, rng: &mut Rng) -> Action {
        let runs = roulette(&Vec::from_iter(self.run_weights()), rng);
        let run = &self.primitives.runs()[runs.unwrap_or(0)];
        let mut draw = |weights: &[f32]| roulette(weights, rng).unwrap_or(0);
        let yaw = (run.yaws.start + draw(&self.weights[run.yaws.clone()])) as u8;
        let pitch = draw(&self.pitch_weights(yaw)) as u8;
        let stance = Some(Stance::ALL[draw(&self.weights[STANCES])]);
        let gun = Gun::from_class(draw(&self.weights[GUNS]));
        let gun = if self.guns.allows(gun) { gun } else { Gun::Busy };
        Action { yaw, pitch, keys: run.keys, stance, gun }
    }

    /// Other keys for the same turn.
    pub fn draw_keys(&self, yaw: u8, rng: &mut Rng) -> Keys {
        let weight = |keys| self.pair_weight(keys, self.primitives.of(keys, yaw));
        Keys::from_index(roulette(&Keys::ALL.map(weight), rng).unwrap_or(0))
    }

    pub fn log_chance(&self, action: Action) -> f32 {
        let share =
            |weights: &[f32], at: usize| f64::from(weights[at] / weights.iter().sum::<f32>());
        let pair = self.pair_weight(action.keys, self.primitives.of(action.keys, action.yaw));
        let motion = f64::from(self.weights[usize::from(action.yaw)]) * f64::from(pair);
        let chance = motion / f64::from(self.motion_total)
            * share(&self.pitch_weights(action.yaw), usize::from(action.pitch))
            * action.stance.map_or(1.0, |it| share(&self.weights[STANCES], it as usize))
            * action.gun.class().map_or(1.0, |class| share(&self.weights[GUNS], class));
        chance.ln() as f32
    }

    /// Sets `means` to how likely each output is to be switched on, in the heads that `action` used.
    /// The pitch is that which goes with its yaw.
    pub fn expect(&self, action: Action, means: &mut [f32]) {
        means.fill(0.0);
        for (run, weight) in self.primitives.runs().iter().zip(self.run_weights()) {
            let chance = weight / self.motion_total;
            means[KEYS.start + run.keys.index()] += chance;
            means[FIXED_OUTPUTS + run.primitive] += chance;
            let factor = self.pair_weight(run.keys, run.primitive) / self.motion_total;
            means[run.yaws.clone()].iter_mut().for_each(|mean| *mean += factor);
        }
        means[YAWS].iter_mut().zip(&self.weights).for_each(|(mean, weight)| *mean *= weight);
        normalise(&self.pitch_weights(action.yaw), &mut means[PITCHES]);
        for pitch in 0..PITCH.classes() {
            means[band_output(action.yaw, pitch as u8)] += means[PITCHES.start + pitch];
        }
        if action.stance.is_some() {
            normalise(&self.weights[STANCES], &mut means[STANCES]);
        }
        if action.gun != Gun::Busy {
            normalise(&self.weights[GUNS], &mut means[GUNS]);
        }
    }

    /// The outputs that the action switches on.
    pub fn indicators(&self, action: Action) -> impl Iterator<Item = usize> + use<> {
        let always = [
            usize::from(action.yaw),
            KEYS.start + action.keys.index(),
            FIXED_OUTPUTS + self.primitives.of(action.keys, action.yaw),
            PITCHES.start + usize::from(action.pitch),
            band_output(action.yaw, action.pitch),
        ];
        let stance = action.stance.map(|stance| STANCES.start + stance as usize);
        always.into_iter().chain(stance).chain(action.gun.class().map(|class| GUNS.start + class))
    }
}

fn normalise(weights: &[f32], chances: &mut [f32]) {
    let factor = weights.iter().sum::<f32>().recip();
    chances.iter_mut().zip(weights).for_each(|(chance, weight)| *chance = weight * factor);
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_learn::rng;
    use rand::Rng as _;

    fn case(rng: &mut Rng) -> (Primitives, Vec<f32>, Vec<f32>) {
        let action = |_| Action {
            yaw: rng.gen_range(0..YAW.classes() as u8),
            keys: Keys::from_index(rng.gen_range(0..Keys::COUNT)),
            ..Action::default()
        };
        let actions = Vec::from_iter((0..400).map(action));
        let pairs = Vec::from_iter(actions.windows(2).map(|pair| (pair[0], pair[1])));
        let primitives = Primitives::learn(&pairs, &Default::default(), rng);
        let outputs =
            (0..FIXED_OUTPUTS + primitives.len()).map(|_| rng.gen_range(-2.0..2.0)).collect();
        let place = (0..primitives.len()).map(|_| rng.gen_range(0.5..2.0)).collect();
        (primitives, outputs, place)
    }

    fn context(place: &[f32]) -> Context<'_> {
        Context {
            previous: 3,
            place,
            guns: [Gun::Idle, Gun::Fire(6), Gun::Draw(1)].into_iter().collect(),
        }
    }

    #[test]
    fn the_gradient_of_the_log_chance_is_the_indicators_less_their_means() {
        let rng = &mut rng(1, 0);
        let (primitives, outputs, place) = case(rng);
        let distribution = Distribution::new(&outputs, &primitives, context(&place));
        for action in (0..5).map(|_| distribution.draw(rng)) {
            let mut slopes = vec![0.0; outputs.len()];
            distribution.expect(action, &mut slopes);
            distribution.indicators(action).for_each(|output| slopes[output] -= 1.0);
            for (output, slope) in slopes.iter().enumerate() {
                let [low, high] = [-0.02, 0.02].map(|nudge| {
                    let mut nudged = outputs.clone();
                    nudged[output] += nudge;
                    Distribution::new(&nudged, &primitives, context(&place)).log_chance(action)
                });
                assert!(((high - low) / 0.04 + slope).abs() < 0.01, "output {output}");
            }
        }
    }

    #[test]
    fn actions_are_drawn_as_often_as_expected_and_only_if_allowed() {
        let rng = &mut rng(2, 0);
        let (primitives, outputs, place) = case(rng);
        let distribution = Distribution::new(&outputs, &primitives, context(&place));
        let (mut gaps, mut means) = (vec![0.0; outputs.len()], vec![0.0; outputs.len()]);
        for action in (0..20_000).map(|_| distribution.draw(rng)) {
            assert!(context(&place).guns.allows(action.gun));
            distribution.expect(action, &mut means);
            gaps.iter_mut().zip(&means).for_each(|(gap, mean)| *gap += mean);
            distribution.indicators(action).for_each(|output| gaps[output] -= 1.0);
        }
        assert!(gaps.iter().all(|gap| gap.abs() < 250.0), "{gaps:?}");
    }
}
