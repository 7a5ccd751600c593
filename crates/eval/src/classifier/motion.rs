//! A player's motion with the marks of the recording taken out.
//!
//! Left in, they would let the classifier tell a perfect copy in the arena from a demo of the same play.

use crate::Distribution;
use crate::yardstick::{Pose, pieces};
use fragmime_core::{Angles, Player, PlayerId, Recording, Track, Vec3, Viewpoint};
use std::ops::Range;

const GRID_MS: u32 = 10;
const STEP_MS: u32 = 100;
/// The reach of the blur that hides the frame rate. Positions need more, as their timing jitters.
const ORIGIN_BLUR_MS: f32 = 140.0;
const VIEW_BLUR_MS: f32 = 100.0;
/// Clients' clocks run up to a few percent off, and a demo's view can be a ping ahead of its body.
/// Each stretch gets another error of up to this size, so that neither says anything.
const MAX_SPEED_ERROR: f32 = 0.05;
const MAX_VIEW_LEAD_MS: f32 = 80.0;
/// After a spawn or a teleport, demos differ in when they show the new view. The odd 20 ms put the
/// poses where interpolation between frames at 10 Hz has its average blur.
const SETTLING_MS: u32 = 220;
/// Leaves room for the blur and the lead.
const END_MARGIN_MS: u32 = 200;

/// Unbroken stretches of living time, at 10 Hz.
#[derive(Clone, Debug)]
pub(crate) struct Motion(pub Vec<Vec<Pose>>);

impl Motion {
    pub fn of(recording: &Recording, id: PlayerId) -> Self {
        let (player, match_ms) = (recording.player(id), recording.match_ms.clone());
        let is_recorder = recording.viewpoint == Viewpoint::FirstPerson(id);
        let retimed = is_recorder.then(|| on_command_clock(player, &match_ms)).flatten();
        let track = retimed.as_ref().unwrap_or(&player.track);
        let counts = |time_ms| retimed.is_some() || recording.counts(id, time_ms);
        let frames = track.time_ms.windows(2).map(|times| times[1].saturating_sub(times[0]) as f32);
        let frame_ms = Distribution::from_iter(frames).median().unwrap_or(0.0);
        // Interpolating between the frames has done a part of the blurring already.
        let rest = |blur_ms: f32| kernel((blur_ms.powi(2) - frame_ms.powi(2)).max(0.0).sqrt());
        let kernels = [ORIGIN_BLUR_MS, VIEW_BLUR_MS].map(rest);
        let pieces = pieces(track, GRID_MS, counts).into_iter().enumerate();
        Self(pieces.map(|(number, piece)| blurred(&piece, number, &kernels)).collect())
    }
}

/// The recorder as the server ran them. In the demo their rows are timed by packets, which jitter,
/// and their view is a ping ahead of their body. `None` if few rows answer a known command.
fn on_command_clock(player: &Player, match_ms: &Range<u32>) -> Option<Track> {
    let (old, commands) = (&player.track, &player.commands.command);
    let rows = Vec::from_iter((0..old.len()).filter(|&row| match_ms.contains(&old.time_ms[row])));
    let (mut track, mut time_ms, mut last) = (Track::default(), match_ms.start, None);
    for &row in &rows {
        let Some(ran) = old.after_command[row].map(|ran| ran as usize) else { continue };
        let since = commands.get(last.map_or(ran, |last| last + 1)..=ran).unwrap_or_default();
        let Some(command) = since.last() else { continue };
        time_ms = time_ms.saturating_add(since.iter().map(|it| u32::from(it.msec)).sum());
        last = Some(ran);
        track.time_ms.push(time_ms);
        track.origin.push(old.origin[row]);
        track.view.push(command.view);
        track.alive.push(old.alive[row]);
    }
    (2 * track.len() > rows.len()).then_some(track)
}

/// A triangle on the grid, whose weights add up to 1.
fn kernel(reach_ms: f32) -> Vec<f32> {
    let reach = (reach_ms / GRID_MS as f32).max(1.0);
    let radius = reach.ceil() as i32 - 1;
    let weights = Vec::from_iter((-radius..=radius).map(|at| reach - at.abs() as f32));
    let total: f32 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

/// `number` picks the errors, which irrational steps spread evenly.
fn blurred(piece: &[Pose], number: usize, [for_origin, for_view]: &[Vec<f32>; 2]) -> Vec<Pose> {
    let [speed_error, lead] =
        [0.7549, 0.618_034].map(|it| (number as f32 * it).fract() * 2.0 - 1.0);
    let lead = (lead * MAX_VIEW_LEAD_MS / GRID_MS as f32).round() as isize;
    let pose = |at: usize| {
        let centre = piece[at];
        // Offsets from the centre are small, and so keep their precision.
        let (mut origin, mut pitch, mut yaw) = (Vec3::ZERO, 0.0, 0.0);
        for (pose, &weight) in piece[at - for_origin.len() / 2..].iter().zip(for_origin) {
            origin += (pose.origin - centre.origin) * weight;
        }
        let first = at.wrapping_add_signed(lead) - for_view.len() / 2;
        for (pose, weight) in piece[first..].iter().zip(for_view) {
            pitch += (pose.view.pitch - centre.view.pitch) * weight;
            yaw += (pose.view.yaw - centre.view.yaw) * weight;
        }
        Pose {
            time_ms: centre.time_ms,
            origin: (centre.origin + origin) * (1.0 + speed_error * MAX_SPEED_ERROR),
            view: Angles::new(centre.view.pitch + pitch, centre.view.yaw + yaw),
        }
    };
    let [start, margin, step] =
        [SETTLING_MS, END_MARGIN_MS, STEP_MS].map(|ms| (ms / GRID_MS) as usize);
    (start..piece.len().saturating_sub(margin)).step_by(step).map(pose).collect()
}
