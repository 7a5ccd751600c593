use super::{Measure, Places};
use crate::Distribution;
use fragmime_core::{Angles, PlayerId, Recording, Track, Vec3, wrap_degrees};
use std::ops::Range;

const PERIOD_MS: u32 = 100;
pub(crate) const RATE_HZ: f32 = 1000.0 / PERIOD_MS as f32;
const LONGEST_GAP_MS: u32 = 300;
const LONGEST_STEP: f32 = 150.0;
const SHORTEST_PIECE_MS: u32 = 500;
const LEAST_SLIP_SPEED: f32 = 100.0;
const STILL_PERIODS: usize = 30;
const STILL_RADIUS: f32 = 48.0;
const STAY_RADIUS: f32 = 300.0;

/// A player's living time inside the match, at 10 Hz.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    /// Unbroken stretches, each of at least two poses.
    pieces: Vec<Vec<Pose>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub time_ms: u32,
    pub origin: Vec3,
    /// The yaw is unwrapped along the piece.
    pub view: Angles,
}

impl Sample {
    pub fn of(recording: &Recording, player: PlayerId) -> Self {
        let counts = |time_ms| recording.counts(player, time_ms);
        Self { pieces: pieces(&recording.player(player).track, PERIOD_MS, counts) }
    }

    /// One for each player whose whole play the recording shows, bots included.
    pub fn all(recording: &Recording) -> Vec<Self> {
        recording.followed().into_iter().map(|player| Self::of(recording, player)).collect()
    }

    /// One for each followed player who is not marked as a bot.
    pub fn humans(recording: &Recording) -> Vec<Self> {
        let humans = recording.followed().into_iter().filter(|&id| !recording.player(id).is_bot);
        humans.map(|player| Self::of(recording, player)).collect()
    }

    pub fn of_track(track: &Track, span_ms: Range<u32>) -> Self {
        Self { pieces: pieces(track, PERIOD_MS, |time_ms| span_ms.contains(&time_ms)) }
    }

    pub fn pooled<'a>(samples: impl IntoIterator<Item = &'a Self>) -> Self {
        Self { pieces: samples.into_iter().flat_map(|sample| sample.pieces.clone()).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn minutes(&self) -> f32 {
        self.poses().count() as f32 / RATE_HZ / 60.0
    }

    pub fn places(&self) -> Places {
        self.origins().collect()
    }

    pub fn origins(&self) -> impl Iterator<Item = Vec3> {
        self.poses().map(|pose| pose.origin)
    }

    /// Empty for `place`, which is not a number.
    pub fn values(&self, measure: Measure) -> Distribution {
        let steps = self.pieces.iter().flat_map(|piece| piece.iter().zip(&piece[1..]));
        let velocity = |(from, to): (&Pose, &Pose)| (to.origin - from.origin) * RATE_HZ;
        match measure {
            Measure::Place => Distribution::default(),
            Measure::Speed => steps.map(|step| velocity(step).truncate().length()).collect(),
            Measure::Turn => {
                steps.map(|(a, b)| (b.view.yaw - a.view.yaw).abs() * RATE_HZ).collect()
            }
            Measure::Slip => steps
                .filter(|&step| velocity(step).truncate().length() > LEAST_SLIP_SPEED)
                .map(|step @ (from, to)| {
                    // The velocity is that of the step's middle, so the view must be too.
                    let yaw = from.view.yaw.midpoint(to.view.yaw);
                    wrap_degrees(yaw - Angles::along(velocity(step)).yaw).abs()
                })
                .collect(),
            Measure::Pitch => self.poses().map(|pose| pose.view.pitch).collect(),
            Measure::Climb => steps.map(|step| velocity(step).z.abs()).collect(),
        }
    }

    /// The share of 3 s windows in which the player never gets 48 units from where it began.
    pub fn still(&self) -> f32 {
        let windows = || self.pieces.iter().flat_map(|piece| piece.windows(STILL_PERIODS + 1));
        let stays = |window: &&[Pose]| {
            window.iter().all(|pose| pose.origin.distance(window[0].origin) < STILL_RADIUS)
        };
        windows().filter(stays).count() as f32 / windows().count().max(1) as f32
    }

    /// The longest time, in one life, for which the player keeps within 300 units of where it began.
    pub fn longest_stay_s(&self) -> f32 {
        let mut longest = 0;
        for piece in &self.pieces {
            for (first, start) in piece.iter().enumerate() {
                let is_near = |pose: &&Pose| pose.origin.distance(start.origin) < STAY_RADIUS;
                // Only a stay that is still going on there can be the longest.
                if piece.get(first + longest + 1).is_some_and(|pose| is_near(&pose)) {
                    longest = longest.max(piece[first + 1..].iter().take_while(is_near).count());
                }
            }
        }
        longest as f32 / RATE_HZ
    }

    /// The first (0) or second (1) half of the living time.
    pub(super) fn half(&self, half: usize) -> Self {
        let mut left = self.poses().count() / 2;
        let parts = self.pieces.iter().map(|piece| {
            let (early, late) = piece.split_at(left.min(piece.len()));
            left -= early.len();
            [early, late][half].to_vec()
        });
        Self { pieces: parts.filter(|piece| piece.len() > 1).collect() }
    }

    pub(crate) fn within(&self, span_ms: &Range<u32>) -> Self {
        let parts = self.pieces.iter().map(|piece| {
            Vec::from_iter(piece.iter().copied().filter(|pose| span_ms.contains(&pose.time_ms)))
        });
        Self { pieces: parts.filter(|piece| piece.len() > 1).collect() }
    }

    /// Whether the two go the same way for as long as the shorter lasts, as copies of a demo do.
    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        // Demos round positions.
        self.origins().zip(other.origins()).all(|(own, theirs)| own.distance(theirs) < 1.0)
    }

    fn poses(&self) -> impl Iterator<Item = &Pose> {
        self.pieces.iter().flatten()
    }
}

/// The unbroken stretches of living time, with a pose every `period_ms`.
pub(crate) fn pieces(
    track: &Track,
    period_ms: u32,
    is_wanted: impl Fn(u32) -> bool,
) -> Vec<Vec<Pose>> {
    let counts = |&row: &usize| {
        let Angles { pitch, yaw } = track.view[row];
        track.alive[row]
            && is_wanted(track.time_ms[row])
            && track.origin[row].is_finite()
            && (pitch + yaw).is_finite()
    };
    let joined = |&a: &usize, &b: &usize| {
        b == a + 1
            && track.time_ms[b].wrapping_sub(track.time_ms[a]) <= LONGEST_GAP_MS
            && track.origin[a].distance(track.origin[b]) <= LONGEST_STEP
    };
    let long = |rows: &&[usize]| {
        track.time_ms[rows[rows.len() - 1]] - track.time_ms[rows[0]] >= SHORTEST_PIECE_MS
    };
    let rows: Vec<usize> = (0..track.len()).filter(counts).collect();
    rows.chunk_by(joined).filter(long).map(|rows| resample(track, rows, period_ms)).collect()
}

/// `rows` are consecutive.
fn resample(track: &Track, rows: &[usize], period_ms: u32) -> Vec<Pose> {
    let (mut row, last) = (rows[0], rows[rows.len() - 1]);
    let turn = |row: usize| track.view[row].turn_to(track.view[row + 1]);
    let mut yaw = track.view[row].yaw;
    let times = (track.time_ms[row]..=track.time_ms[last]).step_by(period_ms as usize);
    let pose = |time_ms: u32| {
        while row + 1 < last && track.time_ms[row + 1] <= time_ms {
            yaw += turn(row).yaw;
            row += 1;
        }
        let span_ms = (track.time_ms[row + 1] - track.time_ms[row]).max(1);
        let share = (time_ms - track.time_ms[row]) as f32 / span_ms as f32;
        let turned = turn(row).scaled(share);
        Pose {
            time_ms,
            origin: track.origin[row].lerp(track.origin[row + 1], share),
            view: Angles::new(track.view[row].pitch + turned.pitch, yaw + turned.yaw),
        }
    };
    times.map(pose).collect()
}
