//! The rules beside what the recorders of the two real duels went through.

use super::*;
use std::collections::BTreeMap;

const GAME: Game = Game::Quake2;

fn duels() -> Vec<(Recording, PlayerId)> {
    let read = |name| {
        let bytes = fragmime_testkit::corpus::read(format!("quake2/demos/{name}"));
        let demo = fragmime_demo::read(&bytes).unwrap();
        let level = demo.levels.into_iter().max_by_key(|level| level.match_ms.len()).unwrap();
        let recorder = level.followed()[0];
        (level, recorder)
    };
    ["q2demo-myr.dm2", "libq2-testduel.dm2"].map(read).into()
}

fn own_shots(recording: &Recording, me: PlayerId) -> Vec<(u32, WeaponId)> {
    let shot = |event: &Event| match event.kind {
        EventKind::Shot { player, weapon } if player == me => Some((event.time_ms, weapon)),
        _ => None,
    };
    recording.events.iter().filter_map(shot).collect()
}

/// Compares a quantile with the table, for each key that has enough cases.
#[track_caller]
fn assert_quantiles<K: Ord + Copy>(
    what: &str,
    cases: impl IntoIterator<Item = (K, f32)>,
    share: f32,
    tolerance: f32,
    table: impl Fn(K) -> (&'static str, f32),
) {
    let mut by_key = BTreeMap::<K, Vec<f32>>::new();
    cases.into_iter().for_each(|(key, value)| by_key.entry(key).or_default().push(value));
    by_key.retain(|_, values| values.len() >= 5);
    assert!(by_key.len() >= 2, "too few cases of {what}");
    for (key, mut values) in by_key {
        values.sort_by(f32::total_cmp);
        let (value, (name, expected)) =
            (values[(values.len() as f32 * share) as usize], table(key));
        println!("{what} of {name}: {value:.0} in {} cases, {expected} in the arena", values.len());
        assert_near(value, expected, tolerance);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn weapons_refire_as_on_servers() {
    let mut gaps = Vec::new();
    for (recording, me) in duels() {
        let mut shots = own_shots(&recording, me);
        shots.dedup();
        for pair in shots.windows(2).filter(|pair| pair[0].1 == pair[1].1) {
            let (weapon, gap_ms) = (pair[0].1, pair[1].0 - pair[0].0);
            if gap_ms <= GAME.weapon(weapon).refire_ms + FRAME_MS {
                gaps.push((weapon, gap_ms as f32));
            }
        }
    }
    assert_quantiles("quickest refire", gaps, 0.0, 0.0, |it| {
        (GAME.weapon(it).name, GAME.weapon(it).refire_ms as f32)
    });
}

#[test]
#[ignore = "needs the corpus"]
fn no_weapon_fires_before_it_is_up() {
    let mut spares_ms = Vec::new();
    for (recording, me) in duels() {
        let (shots, track) = (own_shots(&recording, me), &recording.player(me).inventory);
        for row in 1..track.time_ms.len() {
            let (weapon, drawn_ms) = (track.inventory[row].weapon, track.time_ms[row]);
            let first = shots.iter().find(|shot| shot.0 >= drawn_ms).filter(|it| it.1 == weapon);
            if let Some(shot) = first.filter(|_| weapon != track.inventory[row - 1].weapon) {
                spares_ms
                    .push(i64::from(shot.0 - drawn_ms) - i64::from(GAME.weapon(weapon).raise_ms));
            }
        }
    }
    spares_ms.sort_unstable();
    println!(
        "first shots of {} draws, ms after the raising: {:?}",
        spares_ms.len(),
        &spares_ms[..20]
    );
    assert!((0..=100).contains(&spares_ms[0]) && spares_ms[4] <= 100);
}

#[test]
#[ignore = "needs the corpus"]
fn the_chaingun_spins_as_on_servers() {
    let volleys = |times: &[u32]| times.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>();
    let lengths: Vec<usize> = [13, 1000, 1700, 2400, 3100, 3800, 4500, 5200]
        .map(|ms| range(CHAINGUN).solo(9.0, |seen| firing(seen, CHAINGUN, READY_MS..READY_MS + ms)))
        .map(|played| volleys(&shots(&played, CHAINGUN)).len())
        .into();
    let mut real = Vec::new();
    for (recording, me) in duels() {
        let fired = own_shots(&recording, me).into_iter().filter(|shot| shot.1 == CHAINGUN);
        let times: Vec<u32> = fired.map(|shot| shot.0).collect();
        real.extend(times.chunk_by(|a, b| b - a <= FRAME_MS).map(|burst| volleys(burst).len()));
    }
    let alike = real.iter().filter(|frames| lengths.contains(frames)).count();
    println!("{alike} of the bursts {real:?} last one of the arena's {lengths:?} frames");
    assert!(alike * 4 > real.len() * 3);
}

#[test]
#[ignore = "needs the corpus"]
fn missiles_fly_as_on_servers() {
    let flights = duels().into_iter().flat_map(|duel| duel.0.projectiles);
    let speed_of = |weapon| match GAME.weapon(weapon).delivery {
        Delivery::Missile { speed } => Some(speed),
        _ => None,
    };
    let speeds =
        flights.filter(|it| it.origin.len() > 2 && speed_of(it.weapon).is_some()).map(|it| {
            let seconds = (it.time_ms[2] - it.time_ms[1]) as f32 / 1000.0;
            (it.weapon, it.origin[2].distance(it.origin[1]) / seconds)
        });
    assert_quantiles("speed", speeds, 0.5, 2.0, |it| (GAME.weapon(it).name, speed_of(it).unwrap()));
}

#[test]
#[ignore = "needs the corpus"]
fn items_return_as_on_servers() {
    let mut absences = Vec::new();
    for (recording, me) in duels() {
        for event in recording.events_in(recording.match_ms.clone()) {
            let EventKind::Pickup { player, item, origin } = event.kind else { continue };
            let away_ms = recording.rules.return_ms(item).filter(|_| player == me && item != MEGA);
            // Only within twice the time is it certain that nobody else took it in between.
            let later =
                recording.events_in(event.time_ms..event.time_ms + 2 * away_ms.unwrap_or(0));
            let back = later.iter().find(|later| {
                matches!(later.kind, EventKind::Sound { kind: SoundKind::ItemReturn, origin: at, .. }
                    if at.distance(origin) < 8.0)
            });
            absences.extend(back.map(|back| (item, (back.time_ms - event.time_ms) as f32)));
        }
    }
    let rules = room().rules;
    assert_quantiles("return", absences, 0.5, 0.0, |it| {
        (GAME.item(it).name, rules.return_ms(it).unwrap() as f32)
    });
}

/// The recorder's belongings before and after each event of the match that is alone in its frame.
fn changes(wanted: impl Fn(EventKind) -> bool) -> Vec<(EventKind, Inventory, Inventory)> {
    let mut changes = Vec::new();
    for (recording, me) in duels() {
        let at = |time_ms| *recording.player(me).inventory.at(time_ms).unwrap();
        let is_own = |event: &&Event| {
            matches!(event.kind, EventKind::Pickup { player, .. } | EventKind::Damage { victim: player, .. }
                if player == me)
        };
        let own: Vec<_> =
            recording.events_in(recording.match_ms.clone()).iter().filter(is_own).collect();
        for frame in own.chunk_by(|a, b| a.time_ms == b.time_ms) {
            if let [&Event { time_ms, kind }] = frame[..]
                && wanted(kind)
            {
                changes.push((kind, at(time_ms - 1), at(time_ms)));
            }
        }
    }
    changes
}

#[track_caller]
fn assert_mostly(what: &str, verdicts: impl Iterator<Item = bool>) {
    let verdicts: Vec<_> = verdicts.collect();
    let right = verdicts.iter().filter(|&&right| right).count();
    println!("{what}: {right} of {} as in the arena", verdicts.len());
    assert!(verdicts.len() >= 3 && right * 10 >= verdicts.len() * 9);
}

#[test]
#[ignore = "needs the corpus"]
fn armour_and_health_add_up_as_on_servers() {
    let pickups = changes(|event| matches!(event, EventKind::Pickup { .. }));
    let verdicts = pickups.into_iter().filter_map(|(event, mut expected, after)| {
        let EventKind::Pickup { item, .. } = event else { return None };
        let effect = GAME.item(item).effect;
        expected.take(GAME, effect);
        match effect {
            Effect::Armour { .. } | Effect::Shard { .. } => Some(expected.armour == after.armour),
            Effect::Health { .. } => Some(expected.health == after.health),
            _ => None,
        }
    });
    assert_mostly("pickups of armour and health", verdicts);
}

#[test]
#[ignore = "needs the corpus"]
fn rails_hurt_and_armour_absorbs_as_on_servers() {
    let by = |weapons: &'static [WeaponId]| {
        changes(
            move |event| matches!(event, EventKind::Damage { cause: Cause::Weapon(it), .. } if weapons.contains(&it)),
        )
    };
    let losses = |before: Inventory, after: Inventory| {
        (before.armour - after.armour, before.armour - after.armour + before.health - after.health)
    };
    let survived = |case: &(EventKind, Inventory, Inventory)| case.2.health > 0;
    let rails = by(&[RAILGUN]).into_iter().filter(survived);
    assert_mostly("rails of 100", rails.map(|(_, before, after)| losses(before, after).1 == 100));
    let hits = by(&[RAILGUN, ROCKET_LAUNCHER, GRENADE_LAUNCHER]).into_iter().filter(survived);
    let verdicts = hits.map(|(_, before, after)| {
        let (saved, total) = losses(before, after);
        saved == ((f32::from(total) * before.armour_share).ceil() as i16).min(before.armour)
    });
    assert_mostly("the armour's share of rails and blasts", verdicts);
}
