use super::routes::Routes;
use super::*;
use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_core::quakeworld::{LIGHTNING_GUN, RED_ARMOUR, ROCKET_LAUNCHER};
use fragmime_core::{
    AMMO_KINDS, Angles, Body, EventKind, Game, Inventory, PlayerId, Recording, SeenPlayer, TICK_MS,
    Vec3,
};
use fragmime_nav::{EdgeKind, explore};
use fragmime_testkit::maps::{self, block};
use std::sync::LazyLock;

const MILLRACE: &str = include_str!("../../../maps/millrace.map");
const KILN: &str = include_str!("../../../maps/kiln.map");
const RULES: Rules = Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: true };
const TEACHERS: [&str; 2] = ["rocketeer", "zapper"];

static ARENAS: LazyLock<[World; 2]> = LazyLock::new(|| [MILLRACE, KILN].map(load));

fn load(text: &str) -> World {
    World::load(text.as_bytes(), "arena").unwrap()
}

fn play(world: &World, rules: Rules, names: &[&str], seconds: u32) -> Recording {
    let entrants = (0..).zip(names).map(|(seed, name)| Entrant {
        name: name.to_string(),
        team: (seed % 2).to_string(),
        agent: scripted(name, world, rules, seed).unwrap(),
    });
    let settings = MatchSettings { rules, duration_ms: seconds * 1000, seed: 1 };
    play_match(world, &settings, entrants.collect(), &mut |_| {}).unwrap()
}

#[test]
fn every_item_of_the_arenas_leads_to_every_other() {
    let mut ways = Vec::new();
    for world in ARENAS.iter().flat_map(|arena| Game::ALL.map(|game| arena.under(game).unwrap())) {
        let (routes, spots) = (Routes::new(world), world.layout().items.len());
        assert!((0..spots).all(|from| (0..spots).all(|to| routes.between_ms(from, to).is_some())));
        ways.extend(routes.map.graph.edges.iter().map(|edge| edge.kind));
    }
    assert!(
        [EdgeKind::Drop, EdgeKind::Jump, EdgeKind::Teleport, EdgeKind::Lift]
            .iter()
            .all(|way| ways.contains(way))
    );
}

#[test]
fn the_teachers_keep_to_their_own_circuits_at_speed_with_ordinary_keys() {
    for world in ARENAS.iter() {
        let recording = play(world, RULES, &TEACHERS, 120);
        let [rocketeer, zapper] = [0, 1].map(|slot| {
            let (player, tally) =
                (&recording.players[slot], recording.tally(PlayerId(slot as u16)));
            let (track, commands) = (&player.track, &player.commands.command);
            let living: Vec<_> = (0..track.len()).filter(|&row| track.alive[row]).collect();
            let mean = |of: &dyn Fn(usize) -> f32| {
                living.iter().map(|&row| of(row)).sum::<f32>() / living.len() as f32
            };
            assert!(mean(&|row| track.velocity[row].unwrap().truncate().length()) > 270.0);
            assert!(
                commands.iter().all(|it| [it.forward, it.side].iter().all(|key| key % 400 == 0))
            );
            let upstairs = mean(&|row| f32::from(track.origin[row].z > 128.0));
            (upstairs, commands.iter().filter(|command| command.jump).count(), tally)
        });
        assert!(rocketeer.0 > 0.6 && zapper.0 < 0.3, "{} {}", rocketeer.0, zapper.0);
        assert!(rocketeer.1 > 60 && zapper.1 < 15, "{} {}", rocketeer.1, zapper.1);
        assert!(rocketeer.2.pickups["ra"] > 0 && rocketeer.2.hits["rl"] > 0);
        assert!(zapper.2.pickups["ya"] > 0 && zapper.2.hits["lg"] > 0);
    }
}

#[test]
fn under_quake_2_the_teachers_take_its_armour_and_hit_with_its_weapons() {
    for arena in ARENAS.iter() {
        let rules = Rules { game: Game::Quake2, mode: 1, ..RULES };
        let recording = play(arena.under(rules.game).unwrap(), rules, &TEACHERS, 120);
        let [rocketeer, zapper] = [0, 1].map(|slot| recording.tally(PlayerId(slot)));
        assert!(rocketeer.pickups["ba"] > 0 && rocketeer.hits["rl"] > 0, "{rocketeer:?}");
        assert!(zapper.pickups["ca"] > 0 && zapper.hits["rg"] > 0, "{zapper:?}");
    }
}

#[test]
fn with_every_gun_each_teacher_fires_only_its_own() {
    let recording = play(&ARENAS[0], Rules { mode: 4, ..RULES }, &TEACHERS, 60);
    let [rocketeer, zapper] = [0, 1].map(|slot| recording.tally(PlayerId(slot)));
    assert_eq!(rocketeer.shots.into_keys().collect::<Vec<_>>(), ["rl"]);
    assert!(zapper.shots["lg"] > 50 && !zapper.shots.contains_key("rl"));
}

#[test]
fn the_same_seeds_give_the_same_match_and_the_dead_come_back() {
    let [one, other] = [(); 2].map(|()| play(&ARENAS[0], RULES, &["baseline"; 2], 60));
    assert!(one == other);
    let deaths = one.events.iter().filter_map(|event| match event.kind {
        EventKind::Death { victim, .. } if event.time_ms < 55_000 => Some((event.time_ms, victim)),
        _ => None,
    });
    let deaths: Vec<_> = deaths.collect();
    assert!(!deaths.is_empty());
    for (time_ms, player) in deaths {
        let soon = one.events_in(time_ms..time_ms + 3000);
        assert!(soon.iter().any(|event| event.kind == EventKind::Spawn { player }));
    }
}

/// The commands of an armed player who stands in Millrace's hall, facing north at these players.
fn facing(name: &str, others: &[(Vec3, bool)]) -> Vec<Command> {
    let origin = Vec3::new(1120.0, 500.0, 24.1);
    let players = (1..).zip(others).map(|(id, &(offset, teammate))| SeenPlayer {
        id: PlayerId(id),
        teammate,
        origin: origin + offset,
        velocity: Vec3::ZERO,
        crouched: false,
        powerups: Default::default(),
    });
    let weapons = [ROCKET_LAUNCHER, LIGHTNING_GUN].into_iter().collect();
    let mut seen = Observation {
        alive: true,
        body: Body { on_ground: true, ..Body::at(origin) },
        view: Angles::new(0.0, 90.0),
        inventory: Inventory { health: 100, weapons, ammo: [50; AMMO_KINDS], ..Default::default() },
        players: players.collect(),
        ..Default::default()
    };
    let mut agent = scripted(name, &ARENAS[0], RULES, 1).unwrap();
    let tick = |_| {
        let command = agent.act(&seen);
        (seen.time_ms, seen.view) = (seen.time_ms + TICK_MS, command.view);
        seen.inventory.weapon = command.weapon.unwrap_or(seen.inventory.weapon);
        command
    };
    (0..150).map(tick).collect()
}

#[test]
fn they_fire_after_their_reaction_time_and_never_at_or_through_a_teammate() {
    let (near, far) = (Vec3::Y * 200.0, Vec3::Y * 400.0);
    for style in &STYLES {
        let first_shot = |others| facing(style.name, others).iter().position(|it| it.fire);
        let (opponent, teammate, screened) =
            ([(far, false)], [(far, true)], [(far, false), (near, true)]);
        let delay_ms = first_shot(&opponent).unwrap() as u32 * TICK_MS;
        assert!((style.reaction_ms..700).contains(&delay_ms), "{}: {delay_ms}", style.name);
        assert_eq!([first_shot(&teammate), first_shot(&screened)], [None, None]);
    }
}

#[test]
fn a_map_without_items_is_still_patrolled() {
    let bare = MILLRACE.replace("\"item_", "\"no_").replace("\"weapon_", "\"no_");
    let recording = play(&load(&bare), RULES, &TEACHERS, 30);
    for player in recording.players {
        let xs = || player.track.origin.iter().map(|origin| origin.x);
        assert!(xs().any(|x| x < 700.0) && xs().any(|x| x > 1100.0));
    }
}

/// Across the whole width of the course.
fn across(west: i32, east: i32, bottom: i32, top: i32, texture: &str) -> String {
    block([west, -128, bottom], [east, 128, top], texture)
}

/// Whether the baseline gets from a spawn at x = 0 to an armour at x = 900 unharmed.
/// The floor ends at x = 400 and goes on from x = 560, at `far_height`.
fn crosses(far_height: i32, brushes: &str, entities: &str) -> bool {
    let course = [
        across(-96, 400, -200, 0, "floor"),
        across(560, 1000, -200, far_height, "floor"),
        across(-128, 1032, -232, -200, "floor"),
        across(-128, -96, -200, 600, "wall"),
        across(1000, 1032, -200, 600, "wall"),
        block([-128, -160, -200], [1032, -128, 600], "wall"),
        block([-128, 128, -200], [1032, 160, 600], "wall"),
        block([-128, 1000, -16], [128, 1256, 0], "floor"),
    ];
    let points = [
        maps::point("info_player_deathmatch", [0, 0, 24]),
        maps::point("info_player_deathmatch", [0, 1128, 24]),
        maps::point("item_armorInv", [900, 0, far_height]),
    ];
    let entities = entities.to_owned() + &points.concat();
    let world = maps::world("course", &(course.concat() + brushes), &entities);
    let events = play(&world, RULES, &["baseline"; 2], 12).events;
    let taken = events.iter().find_map(|event| match event.kind {
        EventKind::Pickup { player, item: RED_ARMOUR, .. } => Some((player, event.time_ms)),
        _ => None,
    });
    taken.is_some_and(|(player, time_ms)| {
        let mut before = events.iter().take_while(|event| event.time_ms < time_ms);
        !before.any(|it| matches!(it.kind, EventKind::Damage { victim, .. } if victim == player))
    })
}

#[test]
fn each_kind_of_obstacle_is_crossed() {
    let entity = |keys: &str, brush: String| format!("{{ \"classname\" {keys} {brush} }}");
    let (bridge, gate) = (across(400, 560, -16, 0, "floor"), || across(600, 616, 0, 200, "metal"));
    let lift = entity(r#""func_plat" "height" "200""#, across(400, 560, 184, 200, "metal"));
    let push = entity(
        r#""trigger_push" "angles" "-70 0 0" "speed" "70""#,
        across(300, 340, 0, 8, "trigger"),
    );
    let teleporter = entity(
        r#""trigger_teleport" "target" "up""#,
        across(300, 316, 0, 96, "trigger"),
    ) + r#"{ "classname" "info_teleport_destination" "targetname" "up" "origin" "640 0 200" }"#;
    let pool = across(400, 560, -200, -8, "*water") + &across(470, 490, -80, 600, "wall");

    assert!(!crosses(200, &bridge, ""), "a sheer wall");
    assert!(crosses(0, &across(400, 560, -200, -16, "*lava"), ""), "lava");
    assert!(crosses(40, &bridge, ""), "a ledge");
    assert!(crosses(-150, "", ""), "a drop");
    assert!(crosses(0, &pool, ""), "a dive");
    assert!(crosses(200, "", &lift), "a lift");
    assert!(crosses(200, &bridge, &push), "a push");
    assert!(crosses(200, &bridge, &teleporter), "a teleporter");
    assert!(crosses(0, &bridge, &entity(r#""func_door" "angle" "-1""#, gate())), "a door");
    assert!(
        crosses(0, &bridge, &entity(r#""func_door" "angle" "-1" "health" "1""#, gate())),
        "a shot door"
    );
    let button = |keys: &str| {
        let keys = format!(r#""func_button" "target" "it" "angle" "90" {keys}"#);
        entity(&keys, block([440, 120, 16], [480, 128, 56], "metal"))
    };
    // One that shut again would make a trap of the far side.
    let door = entity(r#""func_door" "angle" "-1" "targetname" "it" "wait" "-1""#, gate());
    assert!(!crosses(0, &bridge, &door), "a door that nothing opens");
    assert!(crosses(0, &bridge, &(button("") + &door)), "a button's door");
    assert!(crosses(0, &bridge, &(button(r#""health" "1""#) + &door)), "a shot button's door");
    let hoist = r#""func_door" "angle" "-1" "lip" "-184" "targetname" "it""#;
    let hoist = entity(hoist, across(400, 560, -16, 0, "metal"));
    assert!(crosses(200, "", &(button("") + &hoist)), "a button's lift");
}

#[path = "../../world/tests/files/compiled.rs"]
#[allow(dead_code, reason = "other tests use the rest")]
mod compiled;

#[test]
fn the_exploration_of_an_endless_floor_ends_at_the_maps_bounds() {
    let world =
        World::load(&compiled::with_entities(compiled::ibsp(), compiled::SPAWN), "pond").unwrap();
    assert!((1..1000).contains(&explore(&world).nodes.len()));
}

/// After half a second with feet that run along x, and with a rival this far along y.
fn marksmans_command(rocket_range: f32, rival_y: Option<f32>) -> Command {
    let world = &ARENAS[0];
    let mut marksman = Marksman::new(6.0, rocket_range, world, RULES, 0);
    let origin = world.layout().spawns[0].origin + Vec3::Z;
    let mut seen = Observation { alive: true, body: Body::at(origin), ..Observation::default() };
    seen.inventory = Inventory { health: 100, ammo: [20; AMMO_KINDS], ..Inventory::default() };
    [LIGHTNING_GUN, ROCKET_LAUNCHER].into_iter().for_each(|it| seen.inventory.weapons.insert(it));
    let rival = rival_y.map(|y| SeenPlayer {
        id: PlayerId(1),
        teammate: false,
        origin: origin + Vec3::Y * y,
        velocity: Vec3::ZERO,
        crouched: false,
        powerups: Default::default(),
    });
    let mut command = Command::default();
    for _ in 0..40 {
        (seen.time_ms, seen.view) = (seen.time_ms + TICK_MS, command.view);
        command = marksman.act(&seen, rival, |told| {
            assert_eq!(told.view, Angles::default(), "the feet keep their own view");
            Command { forward: 400, ..Command::idle(told.view) }
        });
    }
    command
}

#[test]
fn a_marksman_faces_a_near_rival_and_runs_on_as_its_feet_would() {
    let plain = Command { forward: 400, ..Command::idle(Angles::default()) };
    assert_eq!([None, Some(5000.0)].map(|y| marksmans_command(0.0, y)), [plain; 2]);

    let Command { view, forward, side, .. } = marksmans_command(0.0, Some(150.0));
    assert!((view.yaw - 90.0).abs() < 10.0, "{view:?}");
    let push = view.heading().extend(0.0) * f32::from(forward) + view.right() * f32::from(side);
    assert!(push.distance(Vec3::X * 400.0) < 2.0, "{push}");
}

#[test]
fn a_marksman_fires_rockets_within_their_range_and_beams_beyond() {
    let weapons = [200.0, 120.0].map(|range| marksmans_command(range, Some(150.0)).weapon);
    assert_eq!(weapons, [Some(ROCKET_LAUNCHER), Some(LIGHTNING_GUN)]);
}
