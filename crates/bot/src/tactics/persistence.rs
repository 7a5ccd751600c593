//! Learns during a match how far the opponents keep going while a missile flies.

use crate::memory::Target;
use fragmime_core::Vec3;
use std::collections::VecDeque;

/// A usual missile is under way for this long.
const FLIGHT_MS: u32 = 350;
const LATEST_MS: u32 = 450;
/// About what people do.
const FIRST_GUESS: f32 = 0.5;
const STEP: f32 = 0.01;
/// Somebody who is slower is hit wherever the lead is put.
const LEAST_MOVE: f32 = 80.0;

pub(crate) struct Persistence {
    /// Of the move that their course promises, the share that they make.
    pub share: f32,
    /// When they were seen, where, and on what course.
    promises: VecDeque<(u32, Vec3, Vec3)>,
}

impl Default for Persistence {
    fn default() -> Self {
        Self { share: FIRST_GUESS, promises: VecDeque::new() }
    }
}

impl Persistence {
    pub fn watch(&mut self, now_ms: u32, target: &Target) {
        if !target.in_sight {
            return;
        }
        while let Some((then_ms, from, course)) =
            self.promises.pop_front_if(|promise| promise.0 + FLIGHT_MS <= now_ms)
        {
            let promised = course * (now_ms - then_ms) as f32 / 1000.0;
            if now_ms <= then_ms + LATEST_MS && promised.length() > LEAST_MOVE {
                let kept = promised.dot(target.origin - from) / promised.length_squared();
                // Toward the median: the mean would aim between those who go on and those who turn back.
                self.share = (self.share + STEP * (kept - self.share).signum()).clamp(0.0, 1.0);
            }
        }
        self.promises.push_back((now_ms, target.origin, target.course()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Against somebody who turns back this often.
    fn learned(turn_ms: u32) -> f32 {
        let (mut persistence, mut origin) = (Persistence::default(), Vec3::ZERO);
        for now_ms in (0..20_000).step_by(50) {
            let velocity =
                Vec3::X * if (now_ms / turn_ms).is_multiple_of(2) { 320.0 } else { -320.0 };
            let target = Target {
                origin,
                velocity,
                earlier_velocity: velocity,
                in_sight: true,
                ..Target::default()
            };
            persistence.watch(now_ms, &target);
            origin += velocity * 0.05;
        }
        persistence.share
    }

    #[test]
    fn a_runner_is_led_and_a_weaver_is_not() {
        assert!(learned(4000) > 0.9 && learned(300) < 0.2);
    }
}
