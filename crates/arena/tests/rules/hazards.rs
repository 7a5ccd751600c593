use crate::stage::*;
use fragmime_core::*;

const AROUND: Corners = ([-100, -100, 0], [100, 100, 200]);

#[test]
fn lava_burns_by_depth_and_costs_a_frag() {
    let played =
        Stage::facing(500).block(([-100, -100, 0], [100, 100, 16]), "*lava1").solo(3.0, idle);
    let wounds = played.wounds(0, Cause::Lava);
    assert_eq!(played.amounts(0, Cause::Lava), [10; 10]);
    assert_near(wounds[9].0 - wounds[0].0, 1800, 13);
    assert_eq!((played.deaths(0), played.frags(0)), (vec![(None, Cause::Lava)], -1));
}

#[test]
fn a_suit_stops_slime_and_drowning() {
    let slime = || Stage::facing(500).block(AROUND, "*slime");
    assert_eq!(slime().solo(2.5, idle).amounts(0, Cause::Slime), [12; 3]);
    let suited = slime().gift("item_artifact_envirosuit", "").solo(25.0, idle);
    assert_eq!(suited.last(0).inventory.health, 100);
}

#[test]
fn air_lasts_12_seconds() {
    let played = Stage::facing(500).block(AROUND, "*water").solo(19.5, idle);
    assert_near(played.wounds(0, Cause::Drowning)[0].0, 12_000, 13);
    assert_eq!(played.amounts(0, Cause::Drowning), [4, 6, 8, 10, 12, 14, 10, 12]);
}

#[test]
fn only_a_long_fall_hurts() {
    let played = Stage::empty().spawn([0, 0, 324], 0).spawn([500, 0, 224], 0).solo(2.0, idle);
    assert_eq!((played.amounts(0, Cause::Fall), played.amounts(1, Cause::Fall)), (vec![5], vec![]));
    assert_eq!(played.sounds(SoundKind::Land).len(), 2);
}

#[test]
fn triggers_hurt_and_push() {
    let hurt = Stage::facing(500).solid("trigger_hurt", AROUND, "dmg=7").solo(2.5, idle);
    assert_eq!(hurt.amounts(0, Cause::Trigger), [7; 3]);
    let pushed =
        Stage::facing(500).solid("trigger_push", AROUND, "angle=-1 speed=60").solo(1.0, idle);
    assert!(pushed.last(0).body.origin.z > 400.0);
}

#[test]
fn custom_triggers_reach_their_size_each_way_from_their_origin() {
    let stage = Stage::facing(-500)
        .point("trigger_custom_teleport", [200, 0, 0], "size=40,40,40 target=out")
        .point("info_teleport_destination", [1000, 0, 0], "targetname=out angle=90")
        .point("trigger_custom_push", [1000, 100, 0], "size=20,20,20 angle=-1 speed=60");
    let played = stage.solo(1.5, run);
    let time_ms = played.times(|event| matches!(event, EventKind::Teleport { .. }))[0];
    assert_near(played.at(0, time_ms - TICK_MS).body.origin.x, 140.0, 3.0);
    assert!(played.last(0).body.origin.z > 200.0);
}

fn gate(keys: &str) -> Stage {
    Stage::facing(1000)
        .solid("trigger_teleport", ([100, -50, 0], [150, 50, 100]), &format!("target=out {keys}"))
        .point("info_teleport_destination", [1000, 0, 0], "targetname=out angle=90")
}

#[test]
fn a_teleporter_turns_the_traveller_and_kills_the_occupant() {
    let played = gate("").solo(1.0, run);
    let time_ms = played.times(|event| matches!(event, EventKind::Teleport { .. }))[0];
    let seen = played.at(0, time_ms);
    assert!(seen.relocated && !played.at(0, time_ms + TICK_MS).relocated);
    assert_eq!((seen.body.origin, seen.view.yaw), (Vec3::new(1000.0, 0.0, 27.0), 90.0));
    assert_eq!(played.deaths(1), [(Some(played.id(0)), Cause::Telefrag)]);
    assert_eq!(played.frags(0), 1);
}

#[test]
fn a_pentagram_turns_a_telefrag_round() {
    let played = gate("").point("item_artifact_invulnerability", [1000, 0, 24], "").solo(1.0, run);
    assert_eq!((played.deaths(0), played.deaths(1)), (vec![(None, Cause::Telefrag)], vec![]));
}

#[test]
fn two_pentagrams_in_a_telefrag_both_die() {
    let pentagram = "item_artifact_invulnerability";
    let played = gate("").gift(pentagram, "").point(pentagram, [1000, 0, 24], "").solo(1.0, run);
    for role in 0..2 {
        assert_eq!((played.deaths(role), played.frags(role)), (vec![(None, Cause::Telefrag)], -1));
    }
}

#[test]
fn a_named_teleporter_works_only_when_fired() {
    let teleports = |stage: Stage| {
        stage.solo(1.0, run).times(|event| matches!(event, EventKind::Teleport { .. })).len()
    };
    assert_eq!(teleports(gate("targetname=on")), 0);
    let pad = ([90, -50, 0], [150, 50, 100]);
    assert_eq!(teleports(gate("targetname=on").solid("trigger_multiple", pad, "target=on")), 1);
}

#[test]
fn players_block_each_other() {
    let played = Stage::facing(200).solo(2.0, run);
    assert_near(played.last(0).body.origin.x, 168.0, 0.1);
}
