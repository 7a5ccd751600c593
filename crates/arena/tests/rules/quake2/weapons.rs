use super::*;

fn hits(played: &Played, role: usize, weapon: WeaponId) -> Vec<i16> {
    played.amounts(role, Cause::Weapon(weapon))
}

fn fastest(played: &Played, role: usize, along: Vec3) -> f32 {
    played.seen[role].iter().map(|seen| seen.body.velocity.dot(along)).fold(0.0, f32::max)
}

#[test]
fn a_held_trigger_fires_at_each_weapons_rate() {
    let rates = [500, 1200, 1200, 100, 100, 0, 1200, 900, 100, 1600, 2500];
    for (weapon, refire_ms) in Game::Quake2.weapon_ids().zip(rates).filter(|it| it.1 > 0) {
        let played =
            range(weapon).solo(7.5, |seen| pitched(firing(seen, weapon, READY_MS..9000), -20.0));
        let mut times = shots(&played, weapon);
        times.dedup();
        let mean_ms = (times[times.len() - 1] - times[0]) / (times.len() as u32 - 1);
        assert_near(mean_ms, refire_ms, 7);
    }
}

#[test]
fn a_switch_takes_the_lowering_and_the_raising() {
    let stage = duel(-1900, &["weapon_rocketlauncher", "weapon_railgun"]);
    let played = stage.solo(4.0, |seen| match seen.time_ms {
        ..READY_MS => firing(seen, RAILGUN, 0..0),
        _ => fire(seen, ROCKET_LAUNCHER),
    });
    let held = [450, 550].map(|ms| played.at(0, READY_MS + ms).inventory.weapon);
    assert_eq!(held, [RAILGUN, ROCKET_LAUNCHER]);
    assert_near(shots(&played, ROCKET_LAUNCHER)[0], READY_MS + 500 + 500, 30);
    assert!(shots(&played, RAILGUN).is_empty());
}

#[test]
fn an_empty_gun_gives_way_but_never_to_explosives() {
    let stage = duel(-1900, &["weapon_rocketlauncher", "weapon_shotgun", "weapon_machinegun"]);
    let played = stage.solo(9.0, |seen| Command { fire: true, ..idle(seen) });
    assert_eq!(shots(&played, MACHINEGUN).len(), 50);
    assert_eq!(played.last(0).inventory.weapon, SHOTGUN);
}

#[test]
fn the_chaingun_spins_up_and_a_tap_fires_nine_bullets() {
    let burst =
        |ms| range(CHAINGUN).solo(5.0, |seen| firing(seen, CHAINGUN, READY_MS..READY_MS + ms));
    let times = shots(&burst(1200), CHAINGUN);
    let volleys: Vec<_> = times.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    assert_eq!(volleys, [1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3]);
    assert_eq!(shots(&burst(TICK_MS), CHAINGUN).len(), 9);
}

#[test]
fn the_hyperblaster_runs_down_before_it_fires_again() {
    let played = range(HYPERBLASTER).solo(4.0, |seen| match seen.time_ms {
        ..3000 => firing(seen, HYPERBLASTER, READY_MS..READY_MS + 250),
        _ => fire(seen, HYPERBLASTER),
    });
    let times = shots(&played, HYPERBLASTER);
    assert_near(times[3] - times[0], 1500, 13);
}

#[test]
fn point_blank_shots_do_their_full_damage_and_push_by_weapon() {
    let cases = [
        (BLASTER, 15, 2.5),
        (SHOTGUN, 48, 240.0),
        (SUPER_SHOTGUN, 120, 600.0),
        (MACHINEGUN, 8, 5.0),
    ];
    for (weapon, damage, push) in cases {
        let played = duel(64, &[class_of(weapon)]).solo(2.3, |seen| one_shot(seen, weapon));
        assert_eq!(hits(&played, 1, weapon), [damage]);
        assert_near(fastest(&played, 1, Vec3::X), push, 0.7);
    }
}

#[test]
fn a_rail_goes_through_players_and_over_one_who_crouches() {
    let stage = duel(300, &["weapon_railgun"]).spawn([600, 0, 24], 0).spawn([900, 0, 24], 0);
    let played = stage.play(2.2, |role, seen| match role {
        0 => one_shot(seen, RAILGUN),
        2 => Command { up: -400, ..idle(seen) },
        _ => idle(seen),
    });
    assert_eq!(
        [1, 2, 3].map(|role| hits(&played, role, RAILGUN)),
        [vec![100], Vec::<i16>::new(), vec![100]]
    );
    assert_near(fastest(&played, 1, Vec3::X), 500.0, 0.1);
    assert_eq!(played.frags(0), 2);
}

#[test]
fn a_direct_rocket_flies_at_650_and_does_not_push() {
    let played =
        duel(674, &["weapon_rocketlauncher"]).solo(3.2, |seen| one_shot(seen, ROCKET_LAUNCHER));
    let [(time_ms, damage)] = played.wounds(1, Cause::Weapon(ROCKET_LAUNCHER))[..] else {
        panic!()
    };
    assert!((100..120).contains(&damage));
    assert_near(time_ms, READY_MS + 1000, 30);
    assert_eq!(fastest(&played, 1, Vec3::X), 0.0);
}

#[test]
fn ones_own_rocket_hurts_half_and_throws_far_and_splash_ends_at_120() {
    let stage = duel(110, &["weapon_rocketlauncher"]).spawn([-125, 0, 24], 0);
    let played = stage.solo(2.5, |seen| pitched(one_shot(seen, ROCKET_LAUNCHER), 89.0));
    let damage = [0, 1, 2].map(|role| hits(&played, role, ROCKET_LAUNCHER));
    assert_eq!(damage, [vec![50], vec![62], Vec::<i16>::new()]);
    assert_near(fastest(&played, 0, Vec3::Z), 51.0 * 8.0, 5.0);
}

#[test]
fn a_hand_grenades_fuse_burns_in_the_hand() {
    let explosion = |event| matches!(event, EventKind::Impact { kind: ImpactKind::Explosion, .. });
    for (held_ms, thrown_ms) in [(TICK_MS, 1200), (2500, 2500), (9000, 4300)] {
        let script = |seen: &_| firing(seen, HAND_GRENADES, READY_MS..READY_MS + held_ms);
        let played = range(HAND_GRENADES).solo(6.5, script);
        assert_near(shots(&played, HAND_GRENADES)[0], READY_MS + thrown_ms, 30);
        assert_near(played.times(explosion)[0], READY_MS + 4300, 40);
        assert_eq!(hits(&played, 0, HAND_GRENADES).is_empty(), held_ms < 4300);
    }
}

#[test]
fn the_bfg_charges_and_then_hurts_by_lasers_and_by_its_flash() {
    let stage = room().spawn([0, 0, 24], 0).spawn([600, 200, 24], 0).spawn([900, 0, 24], 0);
    let played = stage.gift("weapon_bfg", "").solo(5.5, |seen| one_shot(seen, BFG));
    assert_near(played.recording.projectiles[0].time_ms[0], READY_MS + 800, 30);
    let bystander = hits(&played, 1, BFG);
    let (flash, lasers) = bystander.split_last().unwrap();
    assert!((7..=9).contains(&lasers.len()) && lasers.iter().all(|&damage| damage == 5));
    assert_near(*flash, 200.0 * (1.0 - 0.347_f32.sqrt()), 2);
    assert_eq!((hits(&played, 2, BFG).last(), hits(&played, 0, BFG).len()), (Some(&200), 0));
}

#[test]
fn the_quad_goes_with_the_shot_and_the_silencer_hides_thirty() {
    let played = duel(200, &["item_quad"]).solo(2.5, |seen| one_shot(seen, BLASTER));
    assert_eq!(hits(&played, 1, BLASTER), [60]);
    let stage = duel(-1900, &["weapon_machinegun", "item_silencer"]);
    let played = stage.solo(7.0, |seen| fire(seen, MACHINEGUN));
    assert_eq!(played.sounds(SoundKind::Shot(MACHINEGUN)), shots(&played, MACHINEGUN)[30..]);
}
