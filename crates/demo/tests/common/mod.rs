//! A small match that holds a little of everything.

#![allow(dead_code, reason = "each test file uses a part")]

pub mod qwd;

use fragmime_core::quakeworld::*;
use fragmime_core::*;

pub const TICKS: u32 = 120;
pub const ANN: PlayerId = PlayerId(0);
pub const BOB: PlayerId = PlayerId(1);
pub const CY: PlayerId = PlayerId(2);
const DEATH_TICK: u32 = 60;
const SPAWN_TICK: u32 = 80;
const TELEPORT_TICK: u32 = 100;

pub fn at(tick: u32) -> u32 {
    tick * TICK_MS
}

/// On the protocol's grid, so that it survives being written.
fn origin(id: PlayerId, tick: u32) -> Vec3 {
    let moved = id == BOB && tick >= SPAWN_TICK || id == CY && tick >= TELEPORT_TICK;
    Vec3::new(tick as f32 * 4.125, f32::from(id.0) * 300.0, if moved { 524.0 } else { 24.0 })
}

fn player(id: PlayerId, name: &str, team: &str, frags: i32) -> Player {
    let (name, team) = (name.to_owned(), team.to_owned());
    let mut player =
        Player { slot: id.0 as u8, name, team, is_bot: id != ANN, frags, ..Player::default() };
    for tick in 0..=TICKS {
        let alive = id != BOB || !(DEATH_TICK..SPAWN_TICK).contains(&tick);
        let view = Angles::new(-11.25, (tick % 8) as f32 * 22.5 - 90.0);
        let mut powerups = Powerups::default();
        powerups.set(Powerup::Damage, id == CY && tick > 30);
        powerups.set(Powerup::Invisibility, id == CY && tick > 50);
        let track = &mut player.track;
        track.time_ms.push(at(tick));
        track.origin.push(origin(id, tick));
        track.view.push(view);
        track.velocity.push(None);
        track.alive.push(alive);
        track.powerups.push(powerups);
        track.after_command.push(tick.checked_sub(1));
        let (armour, armour_share) = if id == ANN && tick >= 20 { (200, 0.8) } else { (0, 0.0) };
        let inventory = Inventory {
            health: if alive { 100 } else { -10 },
            armour,
            armour_share,
            weapons: [AXE, SHOTGUN, ROCKET_LAUNCHER].into_iter().collect(),
            weapon: ROCKET_LAUNCHER,
            ammo: [25, 0, if tick < 40 { 5 } else { 4 }, 300, 0, 0],
            powerups,
            ..Inventory::default()
        };
        player.inventory.record(at(tick), inventory);
        if tick < TICKS {
            let weapon = (tick == 7).then_some(ROCKET_LAUNCHER);
            let (fire, jump) = (tick == 39, tick % 3 == 0);
            player.commands.time_ms.push(at(tick));
            player.commands.command.push(Command {
                forward: 400,
                side: -350,
                fire,
                jump,
                weapon,
                ..Command::idle(view)
            });
        }
    }
    player
}

fn events() -> Vec<Event> {
    use EventKind::*;
    let sound = |tick, id, kind| (tick, Sound { player: Some(id), kind, origin: origin(id, tick) });
    let pickup = |tick, player, item| (tick, Pickup { player, item, origin: origin(player, tick) });
    let (rocket, blast) = (Cause::Weapon(ROCKET_LAUNCHER), origin(BOB, DEATH_TICK));
    let events = [
        (0, Spawn { player: ANN }),
        (0, Spawn { player: BOB }),
        (0, Spawn { player: CY }),
        pickup(20, ANN, RED_ARMOUR),
        sound(20, ANN, SoundKind::Pickup(RED_ARMOUR)),
        pickup(25, CY, LIGHTNING_GUN_ITEM),
        sound(25, CY, SoundKind::Pickup(LIGHTNING_GUN_ITEM)),
        (40, Shot { player: ANN, weapon: ROCKET_LAUNCHER }),
        sound(40, ANN, SoundKind::Shot(ROCKET_LAUNCHER)),
        (45, Shot { player: CY, weapon: LIGHTNING_GUN }),
        (45, Beam { player: CY, start: origin(CY, 45), end: Vec3::splat(64.0) }),
        (DEATH_TICK, Impact { kind: ImpactKind::Explosion, origin: blast }),
        (
            DEATH_TICK,
            Damage {
                victim: BOB,
                attacker: Some(ANN),
                amount: 110,
                cause: rocket,
                splash: false,
                from: Some(blast),
            },
        ),
        (DEATH_TICK, Death { victim: BOB, killer: Some(ANN), cause: rocket }),
        (DEATH_TICK, Score { player: ANN, frags: 1 }),
        (SPAWN_TICK, Spawn { player: BOB }),
        pickup(90, ANN, PACK),
        sound(90, ANN, SoundKind::Pickup(PACK)),
        (TELEPORT_TICK, Teleport { player: CY }),
    ];
    events.map(|(tick, kind)| Event { time_ms: at(tick), kind }).into()
}

pub fn recording() -> Recording {
    let item = |kind, origin, ticks: &[u32]| ItemTrack {
        kind,
        origin,
        time_ms: ticks.iter().map(|&tick| at(tick)).collect(),
        present: (0..ticks.len()).map(|row| row % 2 == 0).collect(),
    };
    let flight = 40..DEATH_TICK;
    Recording {
        map: "yard".to_owned(),
        rules: Rules { game: Game::QuakeWorld, mode: 3, teams: true, powerups: true },
        variant: None,
        physics: Physics { gravity: 700.0, ..Physics::default() },
        viewpoint: Viewpoint::Server,
        duration_ms: at(TICKS),
        match_ms: 0..at(TICKS),
        players: vec![
            player(ANN, "ann", "red", 1),
            player(BOB, "bob", "blue", 0),
            player(CY, "cy", "red", 0),
        ],
        items: vec![
            item(RED_ARMOUR, origin(ANN, 20), &[0, 20, 110]),
            item(LIGHTNING_GUN_ITEM, origin(CY, 25), &[0]),
            item(PACK, origin(ANN, 90), &[DEATH_TICK, 90]),
        ],
        projectiles: vec![ProjectileTrack {
            weapon: ROCKET_LAUNCHER,
            time_ms: flight.clone().map(at).collect(),
            origin: flight.map(|tick| Vec3::new(200.0, (tick - 38) as f32 * 13.0, 40.0)).collect(),
        }],
        movers: vec![MoverTrack {
            model: 3,
            time_ms: vec![0, at(9)],
            offset: vec![Vec3::Z * -64.0, Vec3::ZERO],
        }],
        events: events(),
    }
}
