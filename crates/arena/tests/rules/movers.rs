use crate::stage::*;
use fragmime_core::{quakeworld::*, *};

/// Slides up by 120.
const GATE: Corners = ([300, -64, 0], [316, 64, 128]);

fn lift() -> Stage {
    let stage = Stage::empty().spawn([0, 0, 32], 0).spawn([-1000, 0, 24], 0);
    stage.solid("func_plat", ([-64, -64, 142], [64, 64, 158]), "height=150")
}

#[test]
fn a_lift_carries_its_rider_and_leaves_a_second_after_them() {
    let played = lift().solo(9.0, |seen| if seen.time_ms > 5000 { run(seen) } else { idle(seen) });
    assert_near(played.at(0, 520).body.origin.z, 32.0 + 78.0, 2.5);
    assert!(played.seen[0][5..380].iter().all(|seen| seen.body.on_ground));
    assert_eq!([1050, 6100, 7400].map(|ms| played.offset(0, ms).z), [0.0, 0.0, -150.0]);
    assert_eq!(played.sounds(SoundKind::Mover).len(), 4);
}

#[test]
fn a_lift_turns_back_from_a_squeezed_rider() {
    let played = lift().block(([-64, -64, 120], [64, 64, 130]), "stone").solo(0.9, idle);
    assert_eq!(played.amounts(0, Cause::Crushed), [1]);
    assert!(played.seen[0].iter().all(|seen| seen.body.origin.z <= 88.0));
    assert!(played.offset(0, 700).z < played.offset(0, 400).z);
}

#[test]
fn linked_doors_open_together_and_close_after_their_wait() {
    let other = ([300, 64, 0], [316, 400, 128]);
    let stage = Stage::facing(-1000).solid("func_door", GATE, "angle=-1");
    let played = stage.solid("func_door", other, "angle=-1").solo(8.0, run);
    assert!(played.last(0).body.origin.x > 1000.0);
    for door in 0..2 {
        let heights = [600, 2100, 4800, 6400].map(|time_ms| played.offset(door, time_ms).z);
        assert_eq!(heights, [0.0, 120.0, 120.0, 0.0]);
    }
}

#[test]
fn a_named_door_needs_its_button() {
    let stage = || Stage::facing(-1000).solid("func_door", GATE, "angle=-1 targetname=gate");
    assert_near(stage().solo(3.0, run).last(0).body.origin.x, 284.0, 0.1);
    let button = ([100, -16, 0], [124, 16, 64]);
    let pressed = stage().solid("func_button", button, "angle=0 target=gate").solo(3.0, run);
    assert_eq!((pressed.offset(0, 800).z, pressed.offset(0, 2500).z), (0.0, 120.0));
}

#[test]
fn shots_and_splash_work_buttons_doors_and_triggers() {
    let near = ([100, -16, 0], [124, 16, 64]);
    for class in ["func_button", "trigger_multiple"] {
        for (weapon, pitch) in [(SHOTGUN, 0.0), (NAILGUN, 0.0), (ROCKET_LAUNCHER, 45.0)] {
            let stage =
                Stage::facing(-1000).mode(4).solid("func_door", GATE, "angle=-1 targetname=gate");
            let stage = stage.solid(class, near, "angle=0 health=1 target=gate");
            let played = stage.solo(3.0, |seen| pitched(fire_at(seen, weapon, 500), pitch));
            assert_eq!(
                (played.offset(0, 490).z, played.offset(0, 2900).z),
                (0.0, 120.0),
                "{class}"
            );
        }
    }
    let door = Stage::facing(-1000).solid("func_door", GATE, "angle=-1 health=1 wait=-1");
    assert_eq!(door.solo(9.0, |seen| fire_at(seen, SHOTGUN, 0)).offset(0, 8900).z, 120.0);
}

#[test]
fn a_secret_door_goes_back_then_aside_and_returns() {
    let stage = Stage::facing(-1000).solid("func_door_secret", GATE, "angle=90");
    let played = stage.solo(14.0, |seen| fire_at(seen, SHOTGUN, 0));
    let offsets =
        [1000, 4000, 8800, 12_000, 13_000].map(|time_ms| played.offset(0, time_ms).xy().round());
    let (back, open) = (Vec2::new(16.0, 0.0), Vec2::new(16.0, 128.0));
    assert_eq!(offsets, [back, open, open, back, Vec2::ZERO]);
}

#[test]
fn relays_delay_and_counters_count() {
    let played = Stage::facing(-1000)
        .solid("func_door", GATE, "angle=-1 targetname=gate")
        .solid("trigger_multiple", ([-50, -50, 0], [50, 50, 50]), "target=count wait=1")
        .point("trigger_counter", [0, 0, 0], "targetname=count target=relay count=3")
        .point("trigger_relay", [0, 0, 0], "targetname=relay target=gate delay=2")
        .solo(5.0, idle);
    assert_near(played.sounds(SoundKind::Mover)[0], 4030, 30);
}

#[test]
fn relays_that_multiply_do_not_hang_the_match() {
    let played = Stage::facing(-1000)
        .solid("func_door", GATE, "angle=-1 targetname=loop")
        .solid("trigger_once", ([-50, -50, 0], [50, 50, 50]), "target=loop")
        .point("trigger_relay", [0, 0, 0], "targetname=loop target=loop")
        .point("trigger_relay", [0, 0, 0], "targetname=loop target=loop")
        .solo(9.0, idle);
    assert_eq!(played.offset(0, 8900).z, 120.0);
}

fn train(stage: Stage, size: [i32; 3], from: [i32; 3], to: [i32; 3]) -> Stage {
    stage
        .solid("func_train", ([0; 3], size), "target=a dmg=30")
        .point("path_corner", from, "targetname=a target=b wait=1")
        .point("path_corner", to, "targetname=b target=a wait=1")
}

#[test]
fn a_train_carries_its_rider_round() {
    let stage = Stage::empty().spawn([0, 0, 40], 0).spawn([-1000, 0, 24], 0);
    let played = train(stage, [64, 64, 16], [-32, -32, 0], [168, -32, 0]).solo(6.0, idle);
    assert_near(played.at(0, 2500).body.origin.x, 200.0, 2.0);
    assert_near(played.at(0, 5500).body.origin.x, 0.0, 2.0);
}

#[test]
fn a_train_pushes_a_player_and_crushes_them_against_a_wall() {
    let stage = Stage::facing(-1000).block(GATE, "stone");
    let played = train(stage, [64, 64, 64], [-100, -32, 0], [236, -32, 0]).solo(6.0, idle);
    let wounds = played.wounds(0, Cause::Crushed);
    assert_near(played.at(0, wounds[0].0).body.origin.x, 283.0, 1.5);
    assert_near(wounds[1].0 - wounds[0].0, 500, 13);
    assert_eq!(played.deaths(0), [(None, Cause::Crushed)]);
}
