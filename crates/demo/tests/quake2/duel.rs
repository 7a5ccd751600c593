//! A made-up match that holds a little of everything, on the grids of the protocol.

use fragmime_core::quake2::*;
use fragmime_core::*;

pub const FRAMES: u32 = 30;
const DEATH_MS: u32 = 1000;
const SPAWN_MS: u32 = 2000;
const ANN: PlayerId = PlayerId(0);
const BOB: PlayerId = PlayerId(1);

fn origin(slot: u16, time_ms: u32) -> Vec3 {
    Vec3::new(time_ms as f32 / 4.0, f32::from(slot) * 48.125, 24.125)
}

fn player(slot: u16) -> Player {
    let (name, team) =
        (format!("player {slot}"), ["red", "blue"][usize::from(slot % 2)].to_owned());
    let mut player = Player {
        slot: slot as u8,
        name,
        team,
        is_bot: slot > 0,
        frags: (slot == 0).into(),
        ..Player::default()
    };
    for time_ms in (0..=FRAMES).map(|frame| frame * FRAME_MS) {
        let (track, alive) =
            (&mut player.track, slot != 1 || !(DEATH_MS..SPAWN_MS).contains(&time_ms));
        let mut powerups = Powerups::default();
        powerups.set(Powerup::Damage, slot == 0 && time_ms > 2500);
        track.time_ms.push(time_ms);
        track.origin.push(origin(slot, time_ms));
        track.view.push(Angles::new(-11.25, (time_ms % 800) as f32 * 0.225 - 90.0));
        track.velocity.push(Some(Vec3::X * 250.0));
        track.alive.push(alive);
        track.powerups.push(powerups);
        track.after_command.push(None);
        track.crouched.push(alive && time_ms > 2700);
        track.footwork.push(Some(Footwork { on_ground: time_ms < 500, ..Footwork::default() }));
        let mut inventory =
            Inventory { health: if alive { 100 } else { -10 }, powerups, ..starting_inventory() };
        if slot == 0 && time_ms >= 200 {
            for item in [RAILGUN_ITEM, COMBAT_ARMOUR] {
                inventory.take(Game::Quake2, Game::Quake2.item(item).effect);
            }
        }
        player.inventory.record(time_ms, inventory);
    }
    player
}

fn events() -> Vec<Event> {
    use EventKind::*;
    let (rail, from) = (Cause::Weapon(RAILGUN), origin(0, DEATH_MS));
    let events = [
        (0, Spawn { player: ANN }),
        (195, Pickup { player: ANN, item: RAILGUN_ITEM, origin: origin(0, 200) }),
        (
            200,
            Sound {
                player: Some(ANN),
                kind: SoundKind::Pickup(RAILGUN_ITEM),
                origin: origin(0, 200),
            },
        ),
        (403, Shot { player: BOB, weapon: CHAINGUN }),
        (403, Shot { player: BOB, weapon: CHAINGUN }),
        (800, Impact { kind: ImpactKind::Explosion, origin: Vec3::splat(900.0) }),
        (991, Shot { player: ANN, weapon: RAILGUN }),
        (
            991,
            Damage {
                victim: BOB,
                attacker: Some(ANN),
                amount: 110,
                cause: rail,
                splash: false,
                from: Some(from),
            },
        ),
        (991, Death { victim: BOB, killer: Some(ANN), cause: rail }),
        (991, Score { player: ANN, frags: 1 }),
        (DEATH_MS, Beam { player: ANN, start: from, end: Vec3::splat(64.0) }),
        (SPAWN_MS, Spawn { player: BOB }),
        (2400, Teleport { player: ANN }),
    ];
    events.map(|(time_ms, kind)| Event { time_ms, kind }).into()
}

/// With at least two players.
pub fn recording(players: u16) -> Recording {
    let item = |kind, origin, time_ms: Vec<u32>| {
        let present = (0..time_ms.len()).map(|row| row % 2 == 0).collect();
        ItemTrack { kind, origin, time_ms, present }
    };
    let dropped = Game::Quake2.dropped(CHAINGUN).unwrap();
    Recording {
        map: "yard".to_owned(),
        rules: Rules { game: Game::Quake2, mode: WEAPONS_STAY, teams: true, powerups: true },
        variant: None,
        physics: Physics { gravity: 700.0, ..Game::Quake2.physics() },
        viewpoint: Viewpoint::Server,
        duration_ms: FRAMES * FRAME_MS,
        match_ms: 0..FRAMES * FRAME_MS,
        players: (0..players).map(player).collect(),
        items: vec![
            item(RAILGUN_ITEM, origin(0, 200), vec![0, 200, 2900]),
            item(dropped, origin(1, DEATH_MS), vec![DEATH_MS, 2500]),
        ],
        projectiles: vec![ProjectileTrack {
            weapon: ROCKET_LAUNCHER,
            time_ms: vec![600, 700],
            origin: vec![Vec3::splat(820.0), Vec3::splat(860.0)],
        }],
        movers: vec![MoverTrack {
            model: 3,
            time_ms: vec![0, 900],
            offset: vec![Vec3::Z * -64.0, Vec3::ZERO],
        }],
        events: events(),
    }
}
