use crate::stage::*;
use fragmime_arena::blast_push;
use fragmime_core::{quakeworld::*, *};

/// In mode 4, spawn protection is over by then.
const EXPOSED_MS: u32 = 2100;

fn one_shot(distance: i32, weapon: WeaponId) -> Played {
    Stage::facing(distance).mode(4).solo(5.0, |seen| fire_at(seen, weapon, EXPOSED_MS))
}

fn shots(played: &Played) -> Vec<WeaponId> {
    played.seen[0].iter().filter_map(|seen| seen.fired).collect()
}

#[test]
fn refire_times_average_true() {
    for weapon in Game::QuakeWorld.weapon_ids() {
        let played = Stage::facing(-1500).mode(4).solo(28.0, |seen| fire(seen, weapon));
        let times = played.times(|event| matches!(event, EventKind::Shot { .. }));
        let mean = f64::from(times.last().unwrap() - times[0]) / (times.len() - 1) as f64;
        assert_near(mean, Game::QuakeWorld.weapon(weapon).refire_ms, 0.4);
    }
}

#[test]
fn each_weapon_does_its_damage() {
    let direct = [(NAILGUN, 9), (SUPER_NAILGUN, 18), (ROCKET_LAUNCHER, 110), (LIGHTNING_GUN, 30)];
    for (weapon, damage) in direct.into_iter().chain([(SHOTGUN, 24), (SUPER_SHOTGUN, 56)]) {
        assert_eq!(one_shot(100, weapon).amounts(1, Cause::Weapon(weapon)), [damage]);
    }
    let grenade = one_shot(100, GRENADE_LAUNCHER).amounts(1, Cause::Weapon(GRENADE_LAUNCHER));
    assert_near(grenade[0], 110, 3);
}

#[test]
fn the_axe_needs_to_be_close() {
    let played = Stage::facing(200).solo(1.9, |seen| Command { forward: 400, ..fire(seen, AXE) });
    assert_eq!(shots(&played).len(), 4);
    assert_eq!(played.amounts(1, Cause::Weapon(AXE))[0], 20);
    assert!(played.wounds(1, Cause::Weapon(AXE))[0].0 > 400);
}

#[test]
fn lightning_has_a_range_and_pellets_spread() {
    assert_eq!(one_shot(610, LIGHTNING_GUN).amounts(1, Cause::Weapon(LIGHTNING_GUN)), [30]);
    assert!(one_shot(620, LIGHTNING_GUN).amounts(1, Cause::Weapon(LIGHTNING_GUN)).is_empty());
    let far = one_shot(500, SUPER_SHOTGUN).amounts(1, Cause::Weapon(SUPER_SHOTGUN));
    assert!(far.iter().sum::<i16>() < 28, "{far:?}");
}

#[test]
fn a_rocket_flies_at_1000_and_pushes_its_victim() {
    let played = one_shot(1074, ROCKET_LAUNCHER);
    let (hit_ms, _) = played.wounds(1, Cause::Weapon(ROCKET_LAUNCHER))[0];
    assert_near(hit_ms - EXPOSED_MS, 1020, 20);
    assert_near(played.at(1, hit_ms).body.velocity.length(), 880.0, 1.0);
    assert!(played.last(1).body.origin.x > 1150.0);
    let inventory = played.last(1).inventory;
    assert_eq!((inventory.health, inventory.armour), (250 - 22, 200 - 88));
}

#[test]
fn a_rocket_jump_costs_half_and_lifts_as_blast_push_says() {
    let played = Stage::facing(1000).gift("weapon_rocketlauncher", "").solo(2.0, |seen| {
        let command = fire_at(seen, ROCKET_LAUNCHER, 500);
        pitched(Command { jump: command.fire, ..command }, 80.0)
    });
    let (time_ms, amount) = played.wounds(0, Cause::Weapon(ROCKET_LAUNCHER))[0];
    let seen = played.at(0, time_ms);
    let from = seen.damage.unwrap().from.unwrap();
    let (damage, push) =
        blast_push(Game::QuakeWorld, ROCKET_LAUNCHER, from, seen.body.origin, true);
    assert_near(amount, 52, 2);
    assert_eq!(amount, damage.ceil() as i16);
    assert_near(seen.body.velocity.z, 260.0 + push.z, 2.0);
    let height = played.seen[0].iter().map(|seen| seen.body.origin.z - 24.0).fold(0.0, f32::max);
    assert_near(height, 275.0, 20.0);
}

#[test]
fn a_wall_shields_from_splash() {
    let blast = |stage: Stage| {
        let played =
            stage.mode(4).solo(3.0, |s| pitched(fire_at(s, ROCKET_LAUNCHER, EXPOSED_MS), 60.0));
        played.amounts(1, Cause::Weapon(ROCKET_LAUNCHER))
    };
    assert_near(blast(Stage::facing(120))[0], 70, 2);
    assert!(blast(Stage::facing(120).block(([60, -200, 0], [70, 200, 200]), "stone")).is_empty());
    assert!(blast(Stage::facing(200)).is_empty());
}

#[test]
fn a_grenade_bounces_and_bursts_on_its_fuse() {
    let played = one_shot(-1500, GRENADE_LAUNCHER);
    let burst = |e| matches!(e, EventKind::Impact { kind: ImpactKind::Explosion, .. });
    assert_near(
        played.times(burst)[0] - played.sounds(SoundKind::Shot(GRENADE_LAUNCHER))[0],
        2500,
        13,
    );
    assert!(played.sounds(SoundKind::Bounce).len() >= 2);
    let flight = &played.recording.projectiles[0].origin;
    assert_eq!(flight[flight.len() - 1], flight[flight.len() - 20], "it comes to rest");
}

#[test]
fn a_switch_waits_for_the_gun_and_comes_before_the_shot() {
    let played = Stage::facing(-1500).mode(4).solo(1.0, |seen| {
        let weapon = match seen.time_ms {
            0 => Some(SUPER_SHOTGUN),
            130 => Some(NAILGUN),
            _ => None,
        };
        Command { fire: true, weapon, ..idle(seen) }
    });
    assert_eq!(played.at(0, 690).inventory.weapon, SUPER_SHOTGUN);
    assert_eq!(shots(&played), [SUPER_SHOTGUN, NAILGUN, NAILGUN, NAILGUN]);
}

#[test]
fn an_empty_gun_gives_way_and_an_unowned_one_is_not_drawn() {
    let stage = Stage::facing(-1500).gift("weapon_rocketlauncher", "");
    let played = stage.solo(4.2, |seen| fire(seen, LIGHTNING_GUN));
    assert_eq!(shots(&played), [[ROCKET_LAUNCHER; 5].as_slice(), &[SHOTGUN]].concat());
}

#[test]
fn lightning_in_water_discharges() {
    let pool = ([-100, -100, 0], [100, 100, 100]);
    let stage = Stage::facing(300).block(pool, "*water").gift("weapon_lightning", "");
    let played = stage.solo(1.0, |seen| fire_at(seen, LIGHTNING_GUN, 500));
    for role in 0..2 {
        assert_eq!(played.deaths(role), [(Some(played.id(0)), Cause::Discharge)]);
    }
    assert_eq!(played.last(0).inventory.ammo(CELLS), 0);
    assert_eq!(played.frags(0), 0);
}

#[test]
fn the_sky_swallows_rockets() {
    let stage = Stage::facing(-1500).mode(4).block(([300, -500, 0], [364, 500, 500]), "sky1");
    let played = stage.solo(1.0, |seen| fire_at(seen, ROCKET_LAUNCHER, 100));
    assert_eq!(played.recording.projectiles.len(), 1);
    assert!(
        played
            .times(|e| matches!(e, EventKind::Impact { kind: ImpactKind::Explosion, .. }))
            .is_empty()
    );
}

#[test]
fn the_axe_lands_after_200_ms_where_the_player_then_looks() {
    let swing = |turn_ms: u32| {
        let played = Stage::facing(-1500).spawn([-200, 0, 24], 0).solo(2.0, |seen| {
            let view = Angles::new(0.0, if seen.time_ms < turn_ms { 90.0 } else { 180.0 });
            let side = if seen.time_ms < 900 { -400 } else { 0 };
            Command { view, side, ..fire_at(seen, AXE, 1000) }
        });
        let pressed_ms = played.sounds(SoundKind::Shot(AXE))[0];
        played.wounds(2, Cause::Weapon(AXE)).first().map(|wound| wound.0 - pressed_ms)
    };
    assert_near(swing(1150).unwrap(), 200, 13);
    assert_eq!(swing(1250), None);
}

#[test]
fn a_pad_throws_a_grenade() {
    let height = |stage: Stage| {
        let played = stage.mode(4).solo(2.0, |seen| fire_at(seen, GRENADE_LAUNCHER, 100));
        played.recording.projectiles[0].origin.iter().map(|at| at.z).fold(0.0, f32::max)
    };
    let pad = ([200, -100, 0], [600, 100, 8]);
    assert!(height(Stage::facing(-1500)) < 60.0);
    let padded = Stage::facing(-1500).solid("trigger_push", pad, "angle=-1 speed=80");
    assert_near(height(padded), 410.0, 15.0);
}

#[test]
fn in_mode_4_a_discharge_backfires_half_the_time() {
    let mut stage = Stage::facing(300).mode(4).block(([-100, -100, 0], [100, 100, 100]), "*water");
    let mut backfires = 0;
    for seed in 0..60 {
        stage.seed = seed;
        let played = stage.solo(2.3, |seen| fire_at(seen, LIGHTNING_GUN, EXPOSED_MS));
        assert_eq!(played.deaths(0), [(Some(played.id(0)), Cause::Discharge)]);
        let cells = played.last(0).inventory.ammo(CELLS);
        if played.last(1).alive {
            backfires += 1;
            assert_eq!((played.amounts(0, Cause::Discharge), cells), (vec![4000], 255));
            assert_eq!(played.last(1).inventory.health, 250);
        } else {
            assert_eq!(cells, 0);
        }
    }
    assert_near(backfires, 30, 10);
}

#[test]
fn in_mode_4_whoever_survives_a_discharge_has_no_lightning() {
    let stage = Stage::facing(300).mode(4).block(([-100, -100, 0], [100, 100, 100]), "*water");
    let inventory = stage.solo(1.5, |seen| fire(seen, LIGHTNING_GUN)).last(0).inventory;
    assert_eq!((inventory.health, inventory.weapon), (250, SUPER_NAILGUN));
    assert_eq!(inventory.seconds_of_fire(stage.rules, LIGHTNING_GUN), 0.0);
}
