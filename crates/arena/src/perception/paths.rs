//! Reading a place and a velocity, at any time, from sampled positions.

use fragmime_core::Vec3;

/// Samples further apart in time than this are not joined.
const LONGEST_JOIN_MS: u32 = 150;

/// Whether a move is too long to have been anything but a teleport.
pub(super) fn is_leap(from: Vec3, to: Vec3, elapsed_ms: u32) -> bool {
    from.distance(to) > 48.0 + 1.5 * elapsed_ms as f32
}

/// A place in a column of times that only moves forward.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor(usize);

impl Cursor {
    /// The last row at or before `time_ms`.
    pub fn seek(&mut self, times: &[u32], time_ms: u32) -> Option<usize> {
        while times.get(self.0).is_some_and(|&time| time <= time_ms) {
            self.0 += 1;
        }
        self.0.checked_sub(1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Path<'a> {
    pub time_ms: &'a [u32],
    pub origin: &'a [Vec3],
    /// Empty for what does not die.
    pub alive: &'a [bool],
}

impl Path<'_> {
    /// Whether the motion from `row` to the next is unbroken.
    fn joins(&self, row: usize) -> bool {
        let Some(next_ms) = self.time_ms.get(row + 1) else { return false };
        let elapsed_ms = next_ms.saturating_sub(self.time_ms[row]);
        elapsed_ms <= LONGEST_JOIN_MS
            && self.alive.get(row) == self.alive.get(row + 1)
            && !is_leap(self.origin[row], self.origin[row + 1], elapsed_ms)
    }

    /// `row` is the last at or before `time_ms`.
    pub fn interpolated(&self, row: usize, time_ms: u32) -> Vec3 {
        if !self.joins(row) {
            return self.origin[row];
        }
        let (start, end) = (self.time_ms[row], self.time_ms[row + 1]);
        let share = (time_ms - start) as f32 / (end - start) as f32;
        self.origin[row].lerp(self.origin[row + 1], share)
    }

    /// The mean velocity from `window_ms` before `time_ms` to as long after; `None` for a lone sample.
    pub fn velocity(&self, row: usize, time_ms: u32, window_ms: u32) -> Option<Vec3> {
        let (mut first, mut last) = (row, row);
        while first > 0 && self.time_ms[first] + window_ms > time_ms && self.joins(first - 1) {
            first -= 1;
        }
        while self.time_ms[last] < time_ms + window_ms && self.joins(last) {
            last += 1;
        }
        if first == last && first > 0 && self.joins(first - 1) {
            first -= 1;
        }
        // Fixed ends, not whole samples, so that the result does not step from frame to frame.
        let start = time_ms.saturating_sub(window_ms).max(self.time_ms[first]);
        let end = (time_ms + window_ms).min(self.time_ms[last]);
        if start >= end {
            return self.mean_velocity(first, last);
        }
        let place = |time_ms| {
            let row = (first..=last).rfind(|&row| self.time_ms[row] <= time_ms).unwrap_or(first);
            self.interpolated(row, time_ms)
        };
        Some((place(end) - place(start)) * 1000.0 / (end - start) as f32)
    }

    fn mean_velocity(&self, first: usize, last: usize) -> Option<Vec3> {
        let elapsed_ms = self.time_ms[last].saturating_sub(self.time_ms[first]);
        (elapsed_ms > 0)
            .then(|| (self.origin[last] - self.origin[first]) * 1000.0 / elapsed_ms as f32)
    }
}
