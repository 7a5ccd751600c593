//! Without a map: what held a player up, as far as their own track tells.
//!
//! The movement step then runs on a level floor that follows the player's feet, so it explains all but walls.

use super::stage::Stage;
use fragmime_core::{Step, Track};

/// A track without velocities shows gravity only over about this long either side.
const ARC_MS: u32 = 90;
const LONGEST_FRAME_MS: u32 = 300;
/// Speeds that tell a bounce, a ladder and water from free flight.
const LEAST_BOUNCE: f32 = 150.0;
const LADDER_DRIFT: f32 = 60.0;
const LADDER_CLIMB: f32 = 120.0;
/// A hit can show this much later than the command that it disturbed.
const HIT_SLACK_MS: u32 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hold {
    Air,
    Ground,
    Ladder,
    Water,
}

pub(super) struct Support<'a> {
    track: &'a Track,
    gravity: f32,
    jump_speed: f32,
    /// For each row.
    holds: Vec<Hold>,
    /// For each row, the heights of a standing origin as the frame after it begins and ends.
    floors: Vec<Option<[f32; 2]>>,
}

impl<'a> Support<'a> {
    pub fn of(stage: &Stage<'a>) -> Self {
        let (track, gravity) = (&stage.player.track, stage.recording.physics.gravity.max(1.0));
        let jump_speed = stage.recording.rules.game.spec().jump_speed;
        let mut support =
            Self { track, gravity, jump_speed, holds: Vec::new(), floors: Vec::new() };
        let arcs = support.arcs();
        support.holds = (0..track.len()).map(|row| support.hold(row, arcs[row])).collect();
        let was_hit = |row: usize| stage.was_hit(track.time_ms[row]..track.time_ms[row + 1], 0);
        support.floors = (0..track.len()).map(|row| support.floor(row, || was_hit(row))).collect();
        support
    }

    /// The height of a standing origin at this time, if there is a floor near.
    pub fn floor_at(&self, time_ms: u32) -> Option<f32> {
        let row = self.track.row_at(time_ms)?;
        let [from, to] = self.floors[row]?;
        let elapsed_s = (time_ms - self.track.time_ms[row]) as f32 / 1000.0;
        let share = self.frame_s(row).map_or(0.0, |seconds| elapsed_s / seconds);
        let has_left =
            self.holds.get(row + 1) == Some(&Hold::Air) && self.height(row + 1) < to - 0.5;
        (!has_left || share < 0.5).then_some(from + (to - from) * share)
    }

    /// Takes back the knocks that were walls, and the floors that were water or ladders.
    pub fn correct(&self, stage: &Stage, step: &mut Step) {
        let time_ms = step.time_ms;
        step.knocked = step.knocked && stage.was_hit(time_ms..time_ms, HIT_SLACK_MS);
        let hold = self.track.row_at(time_ms).map(|row| self.holds[row]);
        step.body.on_ladder = hold == Some(Hold::Ladder);
        step.body.water_level = if hold == Some(Hold::Water) { 2 } else { 0 };
        step.body.on_ground &= !step.body.on_ladder && !step.body.is_swimming();
    }

    fn height(&self, row: usize) -> f32 {
        self.track.origin[row].z
    }

    /// The length of the frame after `row`, if the player went through it unbroken.
    fn frame_s(&self, row: usize) -> Option<f32> {
        let frame_ms = self.track.time_ms.get(row + 1)? - self.track.time_ms[row];
        let is_near = self.track.origin[row].distance(self.track.origin[row + 1])
            < 64.0 + 1.5 * frame_ms as f32;
        (frame_ms <= LONGEST_FRAME_MS && is_near).then_some(frame_ms.max(1) as f32 / 1000.0)
    }

    /// For each row without a velocity, whether it is part of an arc that gravity drew.
    fn arcs(&self) -> Vec<bool> {
        let Track { time_ms, origin, velocity, .. } = self.track;
        let mut arcs = vec![false; time_ms.len()];
        for row in (0..arcs.len()).filter(|&row| velocity[row].is_none()) {
            let first = time_ms[row].checked_sub(ARC_MS).and_then(|ms| self.track.row_at(ms));
            let last = time_ms.partition_point(|&ms| ms < time_ms[row].saturating_add(ARC_MS));
            let Some(first) = first.filter(|&first| last < arcs.len() && last - first < 64) else {
                continue;
            };
            let spans = [(first, row), (row, last)];
            let [early_s, late_s] =
                spans.map(|(from, to)| (time_ms[to] - time_ms[from]) as f32 / 1000.0);
            let [early, late] =
                spans.map(|(from, to)| (origin[to] - origin[from]).truncate().length());
            // In flight, the distance is a steadier clock than the frames' times.
            let share = if early + late > 30.0 {
                early / (early + late)
            } else {
                early_s / (early_s + late_s)
            };
            let sag = origin[row].z - origin[first].lerp(origin[last], share).z;
            if (0.5..1.6).contains(&(sag / (self.gravity * early_s * late_s / 2.0))) {
                let is_level =
                    |one: usize, other: usize| (origin[one].z - origin[other].z).abs() < 0.1;
                arcs[first + 1..last].fill(true);
                arcs[first] |= first == 0 || !is_level(first - 1, first);
                arcs[last] |= last + 1 == origin.len() || !is_level(last, last + 1);
            }
        }
        arcs
    }

    fn hold(&self, row: usize, is_in_arc: bool) -> Hold {
        let track = self.track;
        let Some(velocity) = track.velocity[row] else {
            return if is_in_arc { Hold::Air } else { Hold::Ground };
        };
        let [before, after] = [row.saturating_sub(1), (row + 1).min(track.len() - 1)]
            .map(|other| track.velocity[other].unwrap_or(velocity).z);
        let is_steady =
            |change: f32| change.abs() < self.gravity * self.frame_s(row).unwrap_or(0.0) / 2.0;
        match track.footwork_at(row) {
            Some(footwork) if footwork.on_ground => Hold::Ground,
            Some(_) if !is_steady(velocity.z - before) || !is_steady(after - velocity.z) => {
                Hold::Air
            }
            Some(_)
                if velocity.truncate().length() < LADDER_DRIFT
                    && velocity.z.abs() > LADDER_CLIMB =>
            {
                Hold::Ladder
            }
            Some(_) => Hold::Water,
            None if velocity.z == 0.0 && !(before > 0.0 && after < 0.0) => Hold::Ground,
            // On a ramp the player rises without slowing.
            None if velocity.z > 0.0 && velocity.z > before - 2.0 && after > velocity.z - 2.0 => {
                Hold::Ground
            }
            None => Hold::Air,
        }
    }

    fn floor(&self, row: usize, was_hit: impl Fn() -> bool) -> Option<[f32; 2]> {
        let (here, is_held) = (self.height(row), self.holds[row] != Hold::Air);
        let Some(seconds) = self.frame_s(row) else { return is_held.then_some([here; 2]) };
        let next = self.height(row + 1);
        match (is_held, self.holds[row + 1] != Hold::Air) {
            (true, true) => Some([here, next]),
            (true, false) => Some([here; 2]),
            (false, true) => Some([next.min(here - 2.0), next]),
            (false, false) => {
                self.bounce(row, seconds).filter(|_| !was_hit()).map(|floor| [floor; 2])
            }
        }
    }

    /// The floor on which the player landed and jumped again between two rows in the air.
    fn bounce(&self, row: usize, seconds: f32) -> Option<f32> {
        let rise = |at: usize, frame: usize, side: f32| match self.track.velocity[at] {
            Some(velocity) => Some(velocity.z),
            None => {
                let seconds = self.frame_s(frame)?;
                Some(
                    (self.height(frame + 1) - self.height(frame)) / seconds
                        + side * self.gravity * seconds / 2.0,
                )
            }
        };
        let falling = rise(row, row.checked_sub(1)?, -1.0)? - self.gravity * seconds;
        let rising = rise(row + 1, row + 1, 1.0)?;
        let since_s = ((self.jump_speed - rising) / self.gravity).clamp(0.0, seconds);
        let floor = self.height(row + 1) - since_s * (rising + self.gravity * since_s / 2.0);
        (falling < 0.0 && rising > LEAST_BOUNCE).then_some(floor.min(self.height(row)))
    }
}
