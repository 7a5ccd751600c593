use fragmime_core::{Angles, Track, Vec3, wrap_degrees};
use fragmime_eval::{EvalError, Floor, Measure, Sample, score};

/// A minute at 77 frames a second. `pose` takes seconds, and gives `None` while dead.
fn sample(pose: impl Fn(f32) -> Option<(Vec3, Angles)>) -> Sample {
    let mut track = Track::default();
    for time_ms in (0..60_000).step_by(13) {
        let pose = pose(time_ms as f32 / 1000.0);
        let (origin, view) = pose.unwrap_or_default();
        track.time_ms.push(time_ms);
        track.origin.push(origin);
        track.view.push(view);
        track.alive.push(pose.is_some());
    }
    Sample::of_track(&track, 0..60_000)
}

/// Runs round a circle and up a slope, looking at the centre.
fn circling(speed: f32, pitch: f32) -> Sample {
    sample(|s| {
        let yaw = (speed * s / 400.0).to_degrees();
        let origin = (Angles::new(0.0, yaw).heading() * -400.0).extend(speed / 30.0 * s);
        Some((origin, Angles::new(pitch, wrap_degrees(yaw))))
    })
}

#[test]
fn each_quantity_is_what_the_motion_implies() {
    let sample = circling(300.0, 7.0);
    for (measure, expected) in Measure::ALL[1..].iter().zip([300.0, 43.0, 90.0, 7.0, 10.0]) {
        for share in [0.0, 1.0] {
            let value = sample.values(*measure).quantile(share).unwrap();
            assert!((value - expected).abs() < 0.5, "{measure:?}: {value}");
        }
    }
    assert_eq!(sample.still(), 0.0);
}

#[test]
fn pacing_on_the_spot_is_a_stay_though_it_is_not_still() {
    let sample = sample(|s| {
        let x = if s < 40.0 { 100.0 * (3.0 * s).sin() } else { 300.0 * (s - 40.0) };
        Some((Vec3::X * x, Angles::default()))
    });
    assert_eq!(sample.still(), 0.0);
    assert!((40.5..41.5).contains(&sample.longest_stay_s()), "{}", sample.longest_stay_s());
}

#[test]
fn teleports_deaths_and_scraps_are_not_movement() {
    let sample = sample(|s| {
        let alive = s < 30.0 || (40.0..40.4).contains(&s);
        let x = if s < 15.0 { 0.0 } else { 900.0 + 100.0 * s };
        alive.then_some((Vec3::X * x, Angles::default()))
    });
    assert!(sample.values(Measure::Speed).quantile(1.0).unwrap() < 101.0);
    assert!((sample.minutes() - 0.5).abs() < 0.003);
    assert!((sample.still() - 0.5).abs() < 0.01);
}

#[test]
fn a_ratio_is_the_distance_over_the_median_human_distance() {
    let demos = [(280.0, 0.0), (300.0, 2.0), (320.0, 4.0)].map(|(v, p)| vec![circling(v, p)]);
    let floor = Floor::of(&demos).unwrap();
    assert_eq!((floor.get(Measure::Pitch), floor.is_from_halves()), (3.0, false));
    let alike = score(&[circling(310.0, 3.0)], &demos.concat(), &floor).unwrap();
    let odd = score(&[circling(150.0, 14.0)], &demos.concat(), &floor).unwrap();
    assert_eq!(odd.measures[&Measure::Pitch].ratio, 4.0);
    assert!(alike.score < 1.0 && odd.score > 3.0, "{alike}\n{odd}");
}

#[test]
fn a_single_demo_is_halved_and_agreement_divides_nothing_by_zero() {
    let human = sample(|s| Some((Vec3::ZERO, Angles::new(if s < 30.0 { 0.0 } else { 10.0 }, 0.0))));
    let humans = vec![human];
    let floor = Floor::of(&[humans.clone(), vec![Sample::default()]]).unwrap();
    assert!(floor.is_from_halves() && (floor.get(Measure::Pitch) - 10.0).abs() < 0.1);
    assert_eq!(score(&humans, &humans, &floor).unwrap().measures[&Measure::Climb].ratio, 1.0);
    assert_eq!(score(&[], &humans, &floor), Err(EvalError::NoCandidate));
    assert_eq!(score(&humans, &[], &floor), Err(EvalError::NoHumans));
    assert_eq!(Floor::of(&[]), Err(EvalError::NoHumans));
}
