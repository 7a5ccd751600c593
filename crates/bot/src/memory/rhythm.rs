//! Running statistics of how a player moves and looks, by which practice judges their manner.

use super::hands::{LONG_S, follow};
use crate::policy::{DECISION_S, PITCH, YAW};
use fragmime_core::{Angles, Body, Vec2};

/// In decisions: the lags of each signal's variogram, which tells how quickly it wanders.
const LAGS: [usize; 3] = [2, 6, 15];
/// One flick after a calm is not to outweigh all else.
const MAX_VARIOGRAM: f32 = 12.0;

const SPEED: usize = 0;
const SIDEWAYS: usize = 2;
const CLIMB: usize = 3;
const YAW_RATE: usize = 4;
const PITCH_RATE: usize = 5;
/// The others are the forward speed, the pitch, and the angle between view and travel.
const SIGNALS: [Signal; 8] = [
    Signal { unit: 100.0, noise: 0.2, is_signed: false },
    Signal { unit: 100.0, noise: 0.2, is_signed: false },
    Signal { unit: 100.0, noise: 0.2, is_signed: true },
    Signal { unit: 100.0, noise: 0.2, is_signed: true },
    Signal { unit: 60.0, noise: 0.1, is_signed: true },
    Signal { unit: 15.0, noise: 0.15, is_signed: true },
    Signal { unit: 6.0, noise: 0.1, is_signed: false },
    Signal { unit: 30.0, noise: 0.2, is_signed: false },
];
/// The signals whose sizes are correlated, and those whose values are.
const SIZE_PAIRS: [[usize; 2]; 3] = [[YAW_RATE, PITCH_RATE], [YAW_RATE, SPEED], [CLIMB, SPEED]];
const VALUE_PAIRS: [[usize; 2]; 2] = [[YAW_RATE, SIDEWAYS], [CLIMB, PITCH_RATE]];
/// For each signal: its size, its deviation, its change, its reversals and its variogram.
const STATISTICS: usize = 4 + LAGS.len();
/// The sizes and jerks of the turns on their own scales, whether the mouse rests, and whether it turns straight back.
/// The signals are too smooth to show that, and shaking would be the cheapest way to people's jerks.
const FINE: usize = 7;
/// In a decision. A smaller turn has no direction.
const LEAST_TURN_DEGREES: f32 = 0.3;

struct Signal {
    unit: f32,
    /// In units. Less may come from how a demo was recorded.
    noise: f32,
    /// Whether it goes both ways about zero.
    is_signed: bool,
}

#[derive(Clone, Debug)]
pub struct Rhythm {
    /// Over the long time. None changes in a mirror.
    pub means: [f32; Self::LEN],
    series: [Series; SIGNALS.len()],
    smooth: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
struct Series {
    /// The newest first.
    past: [f32; LAGS[LAGS.len() - 1] + 1],
    values: Spread,
    sizes: Spread,
    /// The last direction that it clearly had.
    sense: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Spread {
    mean: f32,
    variance: f32,
    /// Of the newest value, in deviations.
    score: f32,
}

impl Default for Rhythm {
    fn default() -> Self {
        Self { means: [0.0; _], series: Default::default(), smooth: Vec2::ZERO }
    }
}

impl Rhythm {
    pub const LEN: usize = SIGNALS.len() * STATISTICS + SIZE_PAIRS.len() + VALUE_PAIRS.len() + FINE;

    /// The value that moved a mean from one decision to the next.
    pub fn latest(before: f32, after: f32) -> f32 {
        before + (after - before) * LONG_S / DECISION_S
    }

    /// At each decision, with the last two turns. `smooth` is the yaw and pitch from the mean view of
    /// one decision to that of the next, which also shows how the view moved within them.
    pub(super) fn update(
        &mut self,
        body: &Body,
        view: Angles,
        [turn, last]: [Angles; 2],
        smooth: Vec2,
    ) {
        let (level, heading) = (body.velocity.truncate(), view.heading());
        let (forward, sideways) = (level.dot(heading), heading.perp_dot(level));
        let rate = smooth.midpoint(std::mem::replace(&mut self.smooth, smooth)) / DECISION_S;
        let signals = [
            level.length(),
            forward,
            sideways,
            body.velocity.z,
            rate.x,
            rate.y,
            view.pitch,
            sideways.abs().atan2(forward + 1.0).to_degrees(),
        ];
        let own: [_; SIGNALS.len()] =
            std::array::from_fn(|at| self.series[at].add(signals[at], &SIGNALS[at]));
        let series = &self.series;
        let sizes = SIZE_PAIRS.map(|[a, b]| series[a].sizes.score * series[b].sizes.score);
        let values = VALUE_PAIRS.map(|[a, b]| series[a].values.score * series[b].values.score);
        let rests = [YAW.class(turn.yaw), PITCH.class(turn.pitch)] == [YAW.rest, PITCH.rest];
        let shakes = |now: f32, last: f32| {
            8.0 * f32::from(now * last < 0.0 && now.abs().min(last.abs()) > LEAST_TURN_DEGREES)
        };
        let fine: [f32; FINE] = [
            YAW.squash(turn.yaw.abs()),
            PITCH.squash(turn.pitch.abs()),
            YAW.squash((turn.yaw - last.yaw).abs()),
            PITCH.squash((turn.pitch - last.pitch).abs()),
            f32::from(rests) * 2.0,
            shakes(turn.yaw, last.yaw),
            shakes(turn.pitch, last.pitch),
        ];
        let all = own.into_iter().flatten().chain(sizes).chain(values).chain(fine);
        self.means.iter_mut().zip(all).for_each(|(mean, value)| follow(mean, value, LONG_S));
    }
}

impl Series {
    fn add(&mut self, value: f32, signal: &Signal) -> [f32; STATISTICS] {
        let value = if value.is_finite() { (value / signal.unit).clamp(-20.0, 20.0) } else { 0.0 };
        self.past.rotate_right(1);
        self.past[0] = value;
        self.values.add(value, signal.noise);
        self.sizes.add(value.abs(), signal.noise);

        let change = value - self.past[LAGS[0]];
        let direction = if signal.is_signed { value } else { change / 2.0 };
        let sense = if direction.abs() > signal.noise { direction.signum() } else { self.sense };
        let reverses = std::mem::replace(&mut self.sense, sense) * sense < 0.0;
        let variance = self.values.variance + signal.noise.powi(2);
        let [near, middle, far] =
            LAGS.map(|lag| ((value - self.past[lag]).powi(2) / variance).min(MAX_VARIOGRAM));
        let size = if signal.is_signed { value.abs() } else { value };
        let deviation = (value - self.values.mean).abs();
        [size, deviation, change.abs() * 2.0, f32::from(reverses) * 8.0, near * 2.0, middle, far]
    }
}

impl Spread {
    fn add(&mut self, value: f32, noise: f32) {
        follow(&mut self.mean, value, LONG_S);
        follow(&mut self.variance, (value - self.mean).powi(2), LONG_S);
        self.score = (value - self.mean) / (self.variance + noise * noise).sqrt();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::Vec3;

    /// Of a player who strafes and turns to and fro, once in this many decisions.
    fn swaying(period: f32, side: f32) -> [f32; Rhythm::LEN] {
        let (mut rhythm, mut last) = (Rhythm::default(), Angles::default());
        for decision in 0..300 {
            let wave = side * (decision as f32 / period * std::f32::consts::TAU).cos();
            let body = Body { velocity: Vec3::new(100.0, 300.0 * wave, 0.0), ..Body::default() };
            let turn = Angles::new(0.0, 5.0 * wave);
            let turns = [turn, std::mem::replace(&mut last, turn)];
            rhythm.update(&body, Angles::default(), turns, Vec2::X * turn.yaw);
        }
        rhythm.means
    }

    #[test]
    fn a_quicker_sway_has_more_reversals_and_a_steeper_variogram() {
        let [quick, slow] = [12.0, 36.0].map(|period| swaying(period, 1.0));
        let (reversals, near) = (SIDEWAYS * STATISTICS + 3, SIDEWAYS * STATISTICS + 4);
        assert!(quick[reversals] > 2.0 * slow[reversals] && quick[near] > 4.0 * slow[near]);
    }

    #[test]
    fn a_shake_shows_though_the_signals_smooth_it_away() {
        let [shake, sway] = [2.0, 20.0].map(|period| swaying(period, 1.0)[Rhythm::LEN - 2]);
        assert!(shake > 7.0 && sway < 1.0, "{shake} {sway}");
    }

    #[test]
    fn a_mirror_changes_nothing() {
        assert_eq!(swaying(20.0, 1.0), swaying(20.0, -1.0));
    }
}
