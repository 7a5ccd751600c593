use super::*;
use std::collections::BTreeSet;

#[test]
fn items_return_after_their_time() {
    let cases = [
        ("item_armor_shard", SHARD, 20_000),
        ("item_health_small", STIMPACK, 30_000),
        ("ammo_slugs", SLUGS_ITEM, 30_000),
        ("weapon_railgun", RAILGUN_ITEM, 30_000),
        ("item_quad", QUAD, 60_000),
    ];
    let played = duel(500, &cases.map(|case| case.0)).solo(61.0, idle);
    for (_, kind, away_ms) in cases {
        let times = played.pickups(kind);
        assert_near(times[1] - times[0], away_ms, 30);
    }
}

#[test]
fn weapons_stay_in_mode_3_and_only_the_blaster_is_put_away_for_one() {
    let stage = duel(500, &["weapon_shotgun"]).point("weapon_railgun", [0, 400, 24], "").mode(3);
    let played = stage.solo(4.0, |seen| match seen.time_ms {
        ..READY_MS => idle(seen),
        _ => Command { side: -400, ..idle(seen) },
    });
    assert_eq!([SHOTGUN_ITEM, RAILGUN_ITEM].map(|kind| played.pickups(kind).len()), [1, 1]);
    assert!(played.recording.items.iter().all(|item| item.is_present(3900)));
    assert_eq!(played.last(0).inventory.weapon, SHOTGUN);
}

#[test]
fn a_mega_wears_off_before_its_return_is_timed_and_stimpacks_stay() {
    let played = duel(500, &["item_health_mega"]).solo(126.0, idle);
    assert_eq!(
        [4900, 10_500, 110_000].map(|ms| played.at(0, ms).inventory.health),
        [200, 194, 100]
    );
    assert_near(played.pickups(MEGA)[1], 125_000, 60);
    let played = duel(500, &["item_health_small", "item_health_large"]).solo(10.0, idle);
    assert_eq!((played.last(0).inventory.health, played.pickups(LARGE_HEALTH).len()), (102, 0));
}

#[test]
fn the_bandolier_and_the_pack_raise_the_limits() {
    let slugs = |pouch| {
        let gifts = [[pouch].as_slice(), &["ammo_slugs"; 12]].concat();
        duel(500, &gifts).solo(0.1, idle).last(0).inventory.ammo(SLUGS)
    };
    assert_eq!(["item_quad", "item_bandolier", "item_pack"].map(slugs), [50, 75, 100]);
}

#[test]
fn a_second_quad_adds_to_the_first() {
    let played = duel(500, &["item_quad"; 2]).solo(59.9, idle);
    assert!(played.last(0).inventory.powerups.contains(Powerup::Damage));
}

#[test]
fn the_items_of_a_team_appear_one_at_a_time() {
    let classes = ["item_armor_shard", "item_health_small", "weapon_shotgun"];
    let stage = classes.iter().fold(duel(500, &[]), |stage, class| stage.gift(class, "team=a"));
    let played = stage.solo(300.0, idle);
    let times = played.times(|event| matches!(event, EventKind::Pickup { .. }));
    assert!(times.windows(2).all(|pair| (20_000..30_100).contains(&(pair[1] - pair[0]))));
    let taken: BTreeSet<_> = played.recording.tally(played.id(0)).pickups.into_keys().collect();
    assert_eq!(taken, ["health_2", "sg", "shard"].into());
}

#[test]
fn the_dead_leave_the_weapon_in_hand_for_thirty_seconds() {
    let kill = |follows: bool| {
        let stage = duel(300, &["weapon_railgun"]).point("weapon_chaingun", [300, 0, 24], "");
        stage.play(if follows { 3.0 } else { 33.0 }, |role, seen| match seen.time_ms {
            // Off the spawn point, or they would take it back.
            ..500 if role == 1 => run(seen),
            _ if role == 1 => idle(seen),
            2100.. if follows => run(seen),
            _ => one_shot(seen, RAILGUN),
        })
    };
    let dropped = Game::Quake2.dropped(CHAINGUN).unwrap();
    let left = kill(false).recording.items.pop().unwrap();
    assert_eq!(left.kind, dropped);
    assert_near(left.time_ms[1] - left.time_ms[0], 30_000, 15);
    let inventory = kill(true).last(0).inventory;
    assert!(inventory.weapons.contains(CHAINGUN) && inventory.ammo(BULLETS) == 50);
    let unarmed = duel(300, &["weapon_railgun"]).solo(3.0, |seen| one_shot(seen, RAILGUN));
    assert_eq!((unarmed.deaths(1).len(), unarmed.recording.items.len()), (1, 2));
}
