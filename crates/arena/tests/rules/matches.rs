use crate::stage::*;
use fragmime_arena::{MatchError, MatchSettings, Start, play_alone, play_match};
use fragmime_core::{quakeworld::*, *};
use proptest::prelude::*;

/// A room with something of everything.
pub fn playground() -> Stage {
    Stage::facing(600)
        .spawn([300, 500, 24], 270)
        .spawn([300, -500, 24], 90)
        .block(([250, -50, 0], [350, 50, 200]), "stone")
        .block(([-600, -200, 0], [-300, 200, 60]), "*water")
        .solid("func_door", ([100, 100, 0], [116, 300, 128]), "angle=-1")
        .solid("func_plat", ([400, 200, 92], [528, 328, 108]), "height=100")
        .solid("trigger_teleport", ([900, -900, 0], [950, 900, 100]), "target=out")
        .point("info_teleport_destination", [0, -300, 0], "targetname=out")
        .gift("weapon_rocketlauncher", "")
        .point("weapon_grenadelauncher", [600, 0, 24], "")
        .point("weapon_supernailgun", [300, 500, 24], "")
        .point("weapon_lightning", [300, -500, 24], "")
        .point("item_armor2", [300, 300, 24], "")
}

/// Runs in circles, and at any opponent in view.
pub fn brawl(_: usize, seen: &Observation) -> Command {
    let target = seen.players.iter().find(|player| !player.teammate);
    let view = match target {
        Some(target) => Angles::along(target.origin - seen.body.origin - Vec3::Z * 16.0),
        None => Angles::new(0.0, seen.view.yaw + 0.7),
    };
    let jump = seen.time_ms % 1500 < 100;
    Command { view, jump, fire: target.is_some(), ..run(seen) }
}

#[test]
fn a_seed_decides_the_match() {
    let play = |seed| {
        let mut stage = playground();
        stage.seed = seed;
        stage.play(20.0, brawl).recording
    };
    assert!(play(1) == play(1));
    assert!(play(1) != play(2));
}

#[test]
fn the_recording_is_whole() {
    let recording = playground().play(60.0, brawl).recording;
    assert_eq!((recording.viewpoint, recording.match_ms.clone()), (Viewpoint::Server, 0..60_000));
    assert!(recording.events.is_sorted_by_key(|event| event.time_ms));
    assert_eq!(recording.events_in(0..60_000).len(), recording.events.len());
    assert!(recording.projectiles.len() > 10);
    assert!(recording.projectiles.is_sorted_by_key(|track| track.time_ms[0]));
    for (slot, player) in recording.players.iter().enumerate() {
        assert!(player.is_bot && usize::from(player.slot) == slot);
        assert_eq!((player.track.len(), player.commands.command.len()), (4616, 4615));
        assert_eq!(player.track.after_command[..3], [None, Some(0), Some(1)]);
        let falls = player.track.alive.windows(2).filter(|pair| pair[0] && !pair[1]).count();
        let me = PlayerId(slot as u16);
        let died = |e: &&Event| matches!(e.kind, EventKind::Death { victim, .. } if victim == me);
        assert!(falls > 0 && falls == recording.events.iter().filter(died).count());
    }
}

#[test]
fn no_slot_wins_the_ties() {
    let mut stage = Stage::facing(300).mode(4);
    let mut first_slot_wins = 0;
    for seed in 0..100 {
        stage.seed = seed;
        let played = stage.play(4.0, |_, seen| match seen.time_ms {
            ..2100 => idle(seen),
            _ => Command { forward: 400, ..fire(seen, LIGHTNING_GUN) },
        });
        assert_eq!(played.frags(0) + played.frags(1), 1);
        first_slot_wins += played.recording.players[0].frags;
    }
    assert_near(first_slot_wins, 50, 15);
}

#[test]
fn sixteen_start_unharmed_from_one_spawn_point() {
    let played = Stage::empty().spawn([0, 0, 24], 0).play_teams(1.0, &[""; 16], |_, s| idle(s));
    assert!((0..16).all(|role| played.last(role).alive && played.last(role).body.on_ground));
}

#[test]
fn a_team_kill_costs_a_frag() {
    let mut stage = Stage::facing(100).spawn([-100, 0, 24], 0);
    stage.rules.teams = true;
    let mut scores = Vec::new();
    for seed in 0..12 {
        stage.seed = seed;
        let script =
            |role, seen: &Observation| if role == 0 { fire(seen, SHOTGUN) } else { idle(seen) };
        let played = stage.play_teams(4.0, &["red", "red", "blue"], script);
        let friendly = played.recording.are_teammates(played.id(0), played.id(1));
        assert_eq!(played.at(0, 0).players[0].teammate, friendly);
        assert_eq!(played.seen[0].iter().any(|seen| !seen.opponents_died.is_empty()), !friendly);
        assert_eq!(played.frags(0), if friendly { -1 } else { 1 });
        scores.push(played.frags(0));
    }
    assert!(scores.contains(&1) && scores.contains(&-1));
}

#[test]
fn a_fresh_press_respawns_and_waiting_does_after_five_seconds() {
    let time_dead = |damage: u32, keys: fn(u32) -> bool| {
        let pit = ([-50, -50, 0], [50, 50, 50]);
        let stage = Stage::facing(500).solid("trigger_hurt", pit, &format!("dmg={damage}"));
        let played = stage.solo(6.0, |seen| Command { jump: keys(seen.time_ms), ..idle(seen) });
        played.times(|event| matches!(event, EventKind::Spawn { .. }))[2] - TICK_MS
    };
    assert_near(time_dead(100, |_| false), 5000, 13);
    assert_near(time_dead(100, |_| true), 5000, 13);
    assert_near(time_dead(100, |time_ms| time_ms > 1500), 1500, 13);
    assert_near(time_dead(100, |time_ms| time_ms > 100), 800, 13);
    assert_near(time_dead(200, |time_ms| time_ms > 100), 100, 13);
}

#[test]
fn bad_settings_are_refused_by_name() {
    let stage = Stage::facing(500);
    let good = stage.settings(1.0);
    let refusal = |stage: &Stage, settings: MatchSettings, teams: &[&str]| {
        let entrants = teams.iter().map(|team| entrant(team, idle)).collect();
        play_match(&stage.world(), &settings, entrants, &mut |_| {}).unwrap_err()
    };
    let with = |mode, teams| MatchSettings { rules: Rules { mode, teams, ..good.rules }, ..good };
    let lasting = |duration_ms| MatchSettings { duration_ms, ..good };
    assert_eq!(refusal(&stage, good, &[""]).to_string(), "a match takes 2 to 16 players, not 1");
    assert_eq!(refusal(&stage, good, &[""; 17]), MatchError::PlayerCount { count: 17 });
    assert!(matches!(refusal(&stage, with(2, false), &[""; 2]), MatchError::Mode { mode: 2, .. }));
    assert!(matches!(refusal(&stage, with(1, true), &["a", ""]), MatchError::NoTeam { .. }));
    assert!(matches!(refusal(&stage, with(1, true), &["a", "a"]), MatchError::OneTeam { .. }));
    assert_eq!(refusal(&stage, lasting(0), &[""; 2]), MatchError::TooShort);
    assert_eq!(refusal(&stage, lasting(u32::MAX), &[""; 2]), MatchError::TooLong);
    assert!(matches!(refusal(&Stage::empty(), good, &[""; 2]), MatchError::NoSpawns { .. }));
}

#[test]
fn progress_rises_to_the_end() {
    let (stage, mut told) = (Stage::facing(500), Vec::new());
    let entrants = vec![entrant("", idle), entrant("", idle)];
    play_match(&stage.world(), &stage.settings(3.5), entrants, &mut |ms| told.push(ms)).unwrap();
    assert_eq!(told, [0, 1001, 2002, 3003, 3500]);
}

fn any_command() -> impl Strategy<Value = Command> {
    let angle = || prop_oneof![-400.0..400.0_f32, prop::num::f32::ANY, Just(f32::NAN)];
    let weapon = prop::option::of(prop_oneof![0..8_u8, any::<u8>()].prop_map(WeaponId));
    (any::<(u8, [i16; 3], bool, bool)>(), angle(), angle(), weapon).prop_map(
        |((msec, [forward, side, up], fire, jump), pitch, yaw, weapon)| Command {
            msec,
            view: Angles::new(pitch, yaw),
            forward,
            side,
            up,
            fire,
            jump,
            weapon,
            report: None,
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_commands_leave_everyone_sound(
        commands in prop::collection::vec(any_command(), 61),
        mode in prop::sample::select(vec![1, 3, 4]),
    ) {
        let played = playground().mode(mode).play(15.0, |role, seen| {
            commands[(seen.time_ms as usize / 200 + role * 17) % commands.len()]
        });
        for seen in played.seen.iter().flatten() {
            prop_assert!(seen.body.origin.abs().max_element() < 2048.0 && seen.body.velocity.is_finite());
            prop_assert!((-70.0..=80.0).contains(&seen.view.pitch) && seen.view.yaw.abs() <= 180.0);
            prop_assert_eq!(seen.alive, seen.inventory.health > 0);
        }
        let mut sent = played.recording.players.iter().flat_map(|player| &player.commands.command);
        prop_assert!(sent.all(|command| u32::from(command.msec) == TICK_MS));
    }
}

#[test]
fn a_lone_player_begins_as_given_unless_that_cannot_be() {
    struct Gunner;
    impl Agent for Gunner {
        fn act(&mut self, seen: &Observation) -> Command {
            fire(seen, ROCKET_LAUNCHER)
        }
    }
    let stage = Stage::facing(600);
    let weapons = [ROCKET_LAUNCHER].into_iter().collect();
    let inventory = Inventory { health: 42, weapons, ammo: [1; AMMO_KINDS], ..Default::default() };
    let body = Body { velocity: Vec3::Y * 200.0, ..Body::at(Vec3::new(-500.0, 0.0, 400.0)) };
    let start = Start { body, view: Angles::new(0.0, 90.0), inventory };
    let play = |start| play_alone(&stage.world(), &stage.settings(0.5), Gunner, &start);

    let recording = play(start).unwrap();
    let [player] = &recording.players[..] else { panic!("not alone") };
    assert_eq!((player.track.origin[0], player.track.view[0]), (body.origin, start.view));
    assert!(player.track.origin.last().unwrap().y > 90.0);
    assert_eq!(player.inventory.at(400).unwrap().health, 42);
    assert_eq!(recording.projectiles.len(), 1);

    let buried = Start { body: Body::at(Vec3::ZERO), ..start };
    assert!(play(buried).unwrap_err().to_string().contains("in a wall"));
}
