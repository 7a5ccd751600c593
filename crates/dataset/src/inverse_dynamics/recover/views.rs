//! The view between frames.

use super::evidence::Mark;
use fragmime_core::Angles;

/// A cubic through the frames' views, so that the turn rate has no steps.
pub(super) fn view_at(marks: &[Mark], views: &[Angles], at: f32) -> Angles {
    let next = marks.partition_point(|mark| mark.at <= at).max(1);
    if next >= marks.len() {
        return views[marks.len() - 1];
    }
    let (before, from, after) = (next.max(2) - 2, next - 1, (next + 1).min(marks.len() - 1));
    let length = marks[next].at - marks[from].at;
    let share = (at - marks[from].at) / length;
    let turn = |one: usize| {
        let span = marks[(one + 1).min(after)].at - marks[one].at;
        views[one].turn_to(views[(one + 1).min(after)]).scaled(length / span.max(1e-3))
    };
    let [entering, across, leaving] = [before, from, next].map(turn);
    let ease = |entering: f32, across: f32, leaving: f32| {
        // The harmonic mean keeps the curve from overshooting where a flick stops.
        let slope = |beside: f32| match beside * across {
            product if product > 0.0 => 2.0 * product / (beside + across),
            _ => 0.0,
        };
        let bend = (slope(entering) - across) * (1.0 - share) - (slope(leaving) - across) * share;
        share * (across + (1.0 - share) * bend)
    };
    views[from].turned(Angles::new(
        ease(entering.pitch, across.pitch, leaving.pitch),
        ease(entering.yaw, across.yaw, leaving.yaw),
    ))
}
