//! What the level does to players, and what they perceive in it.

use super::*;

const POOL: Corners = ([-200, -200, 0], [200, 200, 300]);

#[test]
fn players_spawn_with_the_blaster_after_a_second_and_not_beside_an_opponent() {
    for seed in 0..8 {
        let places = [[0, 0, 24], [200, 0, 24], [1500, 0, 24]];
        let stage = places
            .iter()
            .fold(room(), |stage, &at| stage.spawn(at, 0).point("weapon_railgun", at, ""));
        let mut stage = stage;
        stage.seed = seed;
        let played = stage.play_teams(0.1, &["", ""], |_, seen| idle(seen));
        assert!(played.at(0, 0).body.origin.distance(played.at(1, 0).body.origin) > 1000.0);
        assert_eq!(played.at(0, 0).inventory, starting_inventory());
    }
    let played = duel(300, &["weapon_railgun"]).play(4.0, |role, seen| match role {
        0 => one_shot(seen, RAILGUN),
        _ => Command { fire: !seen.alive && seen.time_ms % 26 == 0, ..idle(seen) },
    });
    let spawns = played.times(|event| event == EventKind::Spawn { player: played.id(1) });
    assert_near(spawns[1] - shots(&played, RAILGUN)[0], 1015, 15);
}

#[test]
fn a_fall_hurts_by_the_square_of_its_speed() {
    let fall = |height: i32| {
        let stage = room().block(([-40, -40, 0], [40, 40, height]), "stone");
        let stage = stage.spawn([0, 0, height + 24], 0).spawn([-900, 0, 24], 0);
        stage.solo(2.0, run).amounts(0, Cause::Fall)
    };
    assert_eq!(fall(180), [0_i16; 0]);
    assert_near(fall(300)[0], 6, 1);
    assert_near(fall(500)[0], 21, 1);
}

#[test]
fn lava_and_slime_burn_ten_times_a_second_unless_one_wears_the_suit() {
    let burns = |texture, gifts: &[&str], cause| {
        duel(900, gifts).block(POOL, texture).solo(0.99, idle).amounts(0, cause)
    };
    assert_eq!(burns("*lava1", &[], Cause::Lava), [9; 10]);
    assert_eq!(burns("*lava1", &["item_enviro"], Cause::Lava), [3; 10]);
    assert_eq!(burns("*slime", &[], Cause::Slime), [3; 10]);
    assert_eq!(burns("*slime", &["item_enviro"], Cause::Slime), [0_i16; 0]);
}

#[test]
fn drowning_ignores_armour_and_the_breather_puts_it_off() {
    let dive = |gift| duel(900, &[gift]).block(POOL, "*water").solo(19.5, idle);
    let played = dive("item_armor_body");
    assert_eq!(played.amounts(0, Cause::Drowning), [4, 6, 8, 10, 12, 14, 15, 15]);
    assert_eq!(played.last(0).inventory.armour, 100);
    assert_eq!(dive("item_breather").amounts(0, Cause::Drowning), [0_i16; 0]);
}

#[test]
fn a_hurt_trigger_hurts_each_frame() {
    let played = duel(900, &[]).solid("trigger_hurt", POOL, "dmg=2").solo(0.99, idle);
    assert_eq!(played.amounts(0, Cause::Trigger), [2; 10]);
}

#[test]
fn a_lift_gathers_speed_and_carries_one_who_crouches() {
    let stage = room().spawn([0, 0, 24], 0).spawn([900, 0, 24], 0);
    let stage = stage.solid("func_plat", ([-96, -96, 200], [96, 96, 216]), "height=200");
    let played = stage.spawn([-900, 0, 24], 0).solo(2.0, |seen| Command { up: -400, ..idle(seen) });
    let speed = |ms| (played.offset(0, ms + 104).z - played.offset(0, ms).z) / 0.104;
    assert!(speed(100) < 110.0 && speed(1250) < 110.0);
    assert_near(speed(600), 200.0, 1.0);
    let body = played.last(0).body;
    assert!(body.crouched && played.amounts(0, Cause::Crushed).is_empty());
    assert_near(body.origin.z, 240.0, 0.5);
}

#[test]
fn a_teleporter_leaves_one_at_rest_and_kills_even_the_invulnerable() {
    let stage = duel(-900, &[]).point("item_invulnerability", [-900, 0, 24], "");
    let stage = stage.point("misc_teleporter", [200, 0, 24], "target=exit");
    let stage = stage.point("misc_teleporter_dest", [-900, 0, 24], "targetname=exit angle=90");
    let played = stage.solo(1.5, run);
    let time_ms = played.times(|event| matches!(event, EventKind::Teleport { .. }))[0];
    assert_eq!(played.at(0, time_ms + 140).body.speed(), 0.0);
    assert_eq!(played.deaths(1), [(Some(played.id(0)), Cause::Telefrag)]);
}

#[test]
fn crouching_hides_behind_a_low_wall_and_only_runners_are_heard() {
    let stage = duel(600, &[]).block(([500, -500, 0], [516, 500, 48]), "stone");
    let played = stage.play(3.0, |role, seen| match (role, seen.time_ms) {
        (1, 1000..2000) => Command { up: -400, side: 400, ..idle(seen) },
        (1, 2000..) => Command { side: 400, ..idle(seen) },
        _ => idle(seen),
    });
    assert_eq!([900, 1500].map(|ms| played.at(0, ms).players.len()), [1, 0]);
    assert!(played.at(1, 1500).players.is_empty());
    let steps: Vec<_> =
        played.sounds(SoundKind::Footstep).into_iter().filter(|&ms| ms > 1000).collect();
    assert!(steps.len() >= 2 && steps[0] > 2000, "{steps:?}");
    assert!(!played.at(0, steps[0]).sounds.is_empty());
}
