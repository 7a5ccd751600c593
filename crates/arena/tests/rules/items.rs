use crate::stage::*;
use fragmime_core::{quakeworld::*, *};

#[test]
fn armour_is_taken_only_if_better_and_returns() {
    let played =
        Stage::facing(500).gift("item_armor2", "").gift("item_armor1", "").solo(21.0, idle);
    assert_eq!(played.pickups(YELLOW_ARMOUR), [13]);
    assert!(played.pickups(GREEN_ARMOUR).is_empty());
    assert_eq!(played.last(0).inventory.armour, 150);
    let track = &played.recording.items[0];
    assert_eq!(track.present, [true, false, true]);
    assert_near(track.time_ms[2], 20_013, 13);
    assert_eq!(played.sounds(SoundKind::ItemReturn), [track.time_ms[2]]);
}

#[test]
fn health_heals_up_to_100() {
    let stage = Stage::facing(100).point("item_health", [100, 0, 24], "");
    let played = stage.solo(1.0, |seen| fire_at(seen, SHOTGUN, 500));
    assert_near(played.pickups(HEALTH)[0], 533, 13);
    assert_eq!(played.last(1).inventory.health, 100);
}

#[test]
fn a_mega_wears_off_and_only_then_is_timed() {
    let stage = Stage::facing(-500).gift("item_health", "spawnflags=2");
    let played = stage.solo(126.0, |seen| if seen.time_ms < 1000 { run(seen) } else { idle(seen) });
    let health =
        [4900, 5100, 55_100, 110_000].map(|time_ms| played.at(0, time_ms).inventory.health);
    assert_eq!(health, [200, 199, 149, 100]);
    assert_near(played.sounds(SoundKind::ItemReturn)[0], 125_013, 26);
}

#[test]
fn the_mode_decides_what_stays_and_what_is_there() {
    let play = |mode| {
        let stage = Stage::facing(500).mode(mode).gift("weapon_rocketlauncher", "");
        stage.gift("item_cells", "").solo(31.0, idle)
    };
    let counts =
        |played: &Played| [ROCKET_LAUNCHER_ITEM, SMALL_CELLS].map(|k| played.pickups(k).len());
    let (one, three, four) = (play(1), play(3), play(4));
    assert_eq!([counts(&one), counts(&three), counts(&four)], [[2, 2], [1, 3], [0, 0]]);
    assert!(!one.recording.items[0].is_present(1000) && three.recording.items[0].is_present(1000));
    assert_eq!(one.last(0).inventory.ammo(ROCKETS), 10);
    assert!(four.recording.items.is_empty());
}

#[test]
fn a_quad_multiplies_for_30_seconds() {
    let stage = Stage::facing(100).gift("item_artifact_super_damage", "");
    let played = stage.solo(31.0, |seen| fire_at(seen, SHOTGUN, 500));
    assert_eq!(played.amounts(1, Cause::Weapon(SHOTGUN)), [96]);
    let has_quad = |time_ms| played.at(0, time_ms).inventory.powerups.contains(Powerup::Damage);
    assert!(has_quad(29_900) && !has_quad(30_100));
}

#[test]
fn with_powerups_off_there_is_no_quad() {
    let stage = Stage::facing(100).gift("item_artifact_super_damage", "").without_powerups();
    let played = stage.solo(1.0, |seen| fire_at(seen, SHOTGUN, 500));
    assert_eq!(played.amounts(1, Cause::Weapon(SHOTGUN)), [24]);
}

#[test]
fn a_pentagram_keeps_health_but_not_armour_or_footing() {
    let stage =
        Stage::facing(100).gift("item_artifact_invulnerability", "").gift("item_armorInv", "");
    let played =
        stage.play(1.0, |role, s| if role == 1 { fire_at(s, SHOTGUN, 500) } else { idle(s) });
    let last = played.last(0);
    assert_eq!((last.inventory.health, last.inventory.armour), (100, 180));
    assert!(last.body.origin.x < -10.0);
}

#[test]
fn the_dead_leave_their_weapon_and_ammunition() {
    let stage = Stage::facing(100).gift("item_artifact_super_damage", "");
    let played = stage.point("weapon_nailgun", [100, 0, 24], "").solo(4.0, |seen| Command {
        fire: (100..700).contains(&seen.time_ms),
        forward: 400 * i16::from(seen.time_ms > 1000),
        ..idle(seen)
    });
    assert_eq!((played.frags(0), played.pickups(PACK).len()), (1, 1));
    let inventory = played.last(0).inventory;
    assert_eq!((inventory.ammo(SHELLS), inventory.ammo(NAILS)), (48, 30));
    assert!(inventory.weapons.contains(NAILGUN));
    let pack = played.recording.items.last().unwrap();
    assert_eq!((pack.kind, pack.present.as_slice()), (PACK, [true, false].as_slice()));
    assert_near(pack.origin.z, 0.0, 0.1);
}

/// A lone player dies holding `weapon` and only `rockets`, respawns, and runs over the place.
/// Returns how many packs there were, and what the player then has.
fn loot_own_body(mode: u8, weapon: WeaponId, rockets: u16) -> (usize, Inventory) {
    let pit = ([190, -10, 60], [210, 10, 100]);
    let stage =
        Stage::empty().mode(mode).spawn([0, 0, 24], 0).solid("trigger_hurt", pit, "dmg=200");
    let weapons = [weapon].into_iter().collect();
    let mut inventory = Inventory { health: 100, weapons, weapon, ..Inventory::default() };
    inventory.add_ammo(Game::QuakeWorld, ROCKETS, rockets);
    let recording = stage.alone(2.0, Vec3::new(200.0, 0.0, 60.0), inventory, |seen| Command {
        fire: !seen.alive && seen.time_ms > 100,
        ..run(seen)
    });
    (recording.items.len(), *recording.players[0].inventory.at(1990).unwrap())
}

#[test]
fn in_mode_3_a_pack_with_a_launcher_tops_rockets_up_to_5() {
    let rockets = |mode, weapon, left| loot_own_body(mode, weapon, left).1.ammo(ROCKETS);
    assert_eq!([rockets(3, ROCKET_LAUNCHER, 1), rockets(3, GRENADE_LAUNCHER, 0)], [5, 5]);
    assert_eq!(rockets(3, ROCKET_LAUNCHER, 7), 7);
    assert_eq!([rockets(1, ROCKET_LAUNCHER, 1), rockets(3, NAILGUN, 1)], [1, 1]);
}

#[test]
fn without_ammunition_a_pack_drops_only_for_a_weapon_that_can_be_picked_up() {
    let (packs, inventory) = loot_own_body(1, LIGHTNING_GUN, 0);
    assert!(packs == 1 && inventory.weapons.contains(LIGHTNING_GUN));
    assert_eq!([loot_own_body(1, SHOTGUN, 0).0, loot_own_body(1, AXE, 0).0], [0, 0]);
}

#[test]
fn mode_4_has_no_megas() {
    let stage = Stage::facing(500).mode(4).gift("item_health", "spawnflags=2");
    assert!(stage.solo(1.0, idle).recording.items.is_empty());
}

#[test]
fn in_mode_4_the_invulnerable_take_no_health_armour_or_pack() {
    let mut hurt = Inventory { health: 50, ..Inventory::default() };
    hurt.powerups.set(Powerup::Invulnerability, true);
    let rules = |mode| Stage::empty().mode(mode).rules;
    for kind in [HEALTH, GREEN_ARMOUR, PACK] {
        assert!(hurt.can_take(rules(3), kind) && !hurt.can_take(rules(4), kind));
    }

    // Dies on the spawn point, and respawns onto the pack with 2 s of invulnerability.
    let stage = Stage::empty().mode(4).spawn([0, 0, 24], 0);
    let stage = stage.solid("trigger_hurt", ([-10, -10, 80], [10, 10, 120]), "dmg=200");
    let inventory = Inventory { health: 100, weapon: ROCKET_LAUNCHER, ..Inventory::default() };
    let recording = stage.alone(3.0, Vec3::Z * 80.0, inventory, |seen| Command {
        fire: !seen.alive && seen.time_ms > 100,
        ..idle(seen)
    });
    let health = [2000, 2200].map(|ms| recording.players[0].inventory.at(ms).unwrap().health);
    assert_eq!(health, [250, 260]);
}
