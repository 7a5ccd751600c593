//! A team game staged so that every figure is known.

use fragmime_core::quakeworld::{ROCKET_LAUNCHER, ROCKET_LAUNCHER_ITEM};
use fragmime_core::*;
use fragmime_eval::{Evaluation, Missing, Play, evaluate};
use fragmime_testkit::maps;
use fragmime_world::World;

const ME: PlayerId = PlayerId(0);
const MATE: PlayerId = PlayerId(1);
const FOE: PlayerId = PlayerId(2);
const ROUND_MS: u32 = 10_000;
const ROUNDS: u32 = 20;
const HIDDEN: Vec3 = Vec3::new(0.0, 900.0, 0.0);

/// A launcher in the middle, and a wall to hide behind.
fn world() -> World {
    let floor = maps::block([-1200, -1200, -40], [1200, 1200, -24], "floor");
    let wall = maps::block([-1200, 600, -24], [1200, 620, 200], "wall");
    let things = ["info_player_deathmatch", "weapon_rocketlauncher"];
    maps::world("plain", &(floor + &wall), &things.map(|it| maps::point(it, [0, 0, 0])).concat())
}

/// `origin` gives `None` while the recording does not show them.
fn player(name: &str, team: &str, origin: impl Fn(u32) -> Option<Vec3>) -> Player {
    let mut track = Track::default();
    for time_ms in (0..ROUNDS * ROUND_MS).step_by(20) {
        let Some(origin) = origin(time_ms % ROUND_MS) else { continue };
        track.time_ms.push(time_ms);
        track.origin.push(origin);
        track.view.push(Angles::default());
        track.velocity.push(None);
        track.alive.push(true);
        track.powerups.push(Powerups::default());
        track.after_command.push(None);
    }
    Player { name: name.into(), team: team.into(), track, ..Player::default() }
}

/// In each round the two run for 2 s at the launcher, 200 units apart, and stand there until 5 s.
/// Then the teammate hides. The player takes the launcher, which they own; in every other round
/// the teammate has fired one since they died.
fn game(viewpoint: Viewpoint) -> Recording {
    let run = |ms: u32| Vec3::X * (400.0 - ms as f32 * 0.2).max(0.0);
    let mut me = player("me", "red", |ms| Some(run(ms.min(ROUND_MS - ms))));
    me.inventory.record(
        0,
        Inventory { weapons: [ROCKET_LAUNCHER].into_iter().collect(), ..Inventory::default() },
    );
    let hidden = (viewpoint == Viewpoint::Server).then_some(HIDDEN);
    let mate =
        player("mate", "red", |ms| (ms < 5000).then(|| run(ms) + Vec3::X * 200.0).or(hidden));
    let (attacker, cause) = (Some(ME), Cause::Weapon(ROCKET_LAUNCHER));
    let hurt = |victim, amount| EventKind::Damage {
        victim,
        attacker,
        amount,
        cause,
        splash: false,
        from: None,
    };
    let death = |victim, killer| EventKind::Death { victim, killer: Some(killer), cause };
    let round = |round: u32| {
        let shooter = if round.is_multiple_of(2) { MATE } else { FOE };
        let events = [
            (100, death(MATE, if round.is_multiple_of(4) { ME } else { FOE })),
            (1000, EventKind::Shot { player: shooter, weapon: ROCKET_LAUNCHER }),
            (
                2000,
                EventKind::Pickup { player: ME, item: ROCKET_LAUNCHER_ITEM, origin: Vec3::ZERO },
            ),
            (3000, hurt(MATE, 10)),
            (3000, hurt(ME, 50)),
            (3000, hurt(FOE, 90)),
            (3000, death(FOE, ME)),
        ];
        events.map(|(ms, kind)| Event { time_ms: round * ROUND_MS + ms, kind })
    };
    Recording {
        map: "plain".into(),
        rules: Rules { game: Game::QuakeWorld, mode: 1, teams: true, powerups: true },
        variant: None,
        physics: Physics::default(),
        viewpoint,
        duration_ms: ROUNDS * ROUND_MS,
        match_ms: 0..ROUNDS * ROUND_MS,
        players: vec![me, mate, player("foe", "blue", |ms| Some(HIDDEN + run(ms)))],
        items: Vec::new(),
        projectiles: Vec::new(),
        movers: Vec::new(),
        events: (0..ROUNDS).flat_map(round).collect(),
    }
}

fn judge(recording: &Recording, world: Option<&World>) -> Evaluation {
    let other = Play::of(&game(Viewpoint::Server), FOE, world);
    evaluate(&[vec![Play::of(recording, ME, world)]], &[vec![other]], &[]).unwrap()
}

#[test]
fn each_figure_is_the_one_staged_whoever_recorded_it() {
    let world = world();
    for viewpoint in [Viewpoint::Server, Viewpoint::FirstPerson(ME)] {
        let evaluation = judge(&game(viewpoint), Some(&world));
        for (name, expected) in [
            ("team.together", 0.5),
            ("team.distance", 200.0),
            // From 0.2 s, when the teammate's pace is known, until 64 units before the launcher.
            ("team.same_item", 0.15),
            ("team.weapons_denied", 3.0),
            ("team.damage", 0.1),
            ("team.kills", 0.2),
        ] {
            let habit = evaluation.habits.iter().find(|it| it.name == name).expect(name);
            let found = habit.candidate.expect(name);
            assert!((found / expected - 1.0).abs() < 0.04, "{name}: {found} in {viewpoint:?}");
            assert!(habit.candidate_interval.is_some(), "{name}");
            assert_eq!(habit.humans_missing, Some(Missing::Teams));
        }
        for text in [evaluation.to_string(), evaluation.html("teams", Some(&world))] {
            assert!(text.contains("Team play") && text.contains("nearest teammate"));
        }
    }
}

#[test]
fn sight_needs_the_map_and_a_game_without_teams_has_no_team_figures() {
    let mut recording = game(Viewpoint::Server);
    let habits = judge(&recording, None).habits;
    let missing = |name| habits.iter().find(|it| it.name == name).unwrap().candidate_missing;
    assert_eq!([missing("team.distance"), missing("team.kills")], [Some(Missing::Map), None]);
    recording.rules.teams = false;
    assert!(!judge(&recording, None).to_string().contains("Team play"));
}
