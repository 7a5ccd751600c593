//! Duels staged so that every figure is known.

use fragmime_core::quakeworld::{LIGHTNING_GUN, MEGA, QUAD, RED_ARMOUR, ROCKET_LAUNCHER, SHOTGUN};
use fragmime_core::*;
use fragmime_eval::{EvalError, Evaluation, Habit, Missing, Play, evaluate};
use fragmime_testkit::maps;
use fragmime_world::World;

const ME: PlayerId = PlayerId(0);
const FOE: PlayerId = PlayerId(1);
const ROUND_MS: u32 = 5000;
const ROUNDS: u32 = 40;

/// A floor with nothing on it.
fn world() -> World {
    let floor = maps::block([-1200, -1200, -40], [1200, 1200, -24], "floor");
    maps::world("plain", &floor, &maps::point("info_player_deathmatch", [0, 0, 0]))
}

/// `origin` gives `None` while dead.
fn player(name: &str, origin: impl Fn(u32) -> Option<Vec3>) -> Player {
    let mut track = Track::default();
    for time_ms in (0..ROUNDS * ROUND_MS).step_by(20) {
        track.time_ms.push(time_ms);
        track.origin.push(origin(time_ms).unwrap_or_default());
        track.view.push(Angles::default());
        track.velocity.push(None);
        track.alive.push(origin(time_ms).is_some());
        track.powerups.push(Powerups::default());
        track.after_command.push(None);
    }
    Player { name: name.into(), track, ..Player::default() }
}

/// In each round the foe steps from behind into view at 2 s, by turns near and far.
/// Near, it is killed by one cell. Far, the first of two rockets hits after the second has left.
fn duel(name: &str, reaction_ms: u32) -> Recording {
    let is_near = |time_ms: u32| (time_ms / ROUND_MS).is_multiple_of(2);
    let foe = player("foe", |time_ms| match (time_ms % ROUND_MS, is_near(time_ms)) {
        (..2000, _) => Some(Vec3::X * -300.0),
        (ms, true) => (ms < 2000 + reaction_ms).then_some(Vec3::X * 200.0),
        (ms, false) => Some(Vec3::X * if ms < 2500 + reaction_ms { 1000.0 } else { -1000.0 }),
    });
    let shot = |weapon| EventKind::Shot { player: ME, weapon };
    let hurt = |weapon| {
        let cause = Cause::Weapon(weapon);
        EventKind::Damage {
            victim: FOE,
            attacker: Some(ME),
            amount: 30,
            cause,
            splash: false,
            from: None,
        }
    };
    let kill =
        EventKind::Death { victim: FOE, killer: Some(ME), cause: Cause::Weapon(LIGHTNING_GUN) };
    let mut events = Vec::new();
    for time_ms in (0..ROUNDS).map(|round| round * ROUND_MS + 2000 + reaction_ms) {
        events.extend(if is_near(time_ms) {
            [(time_ms, shot(LIGHTNING_GUN)), (time_ms, hurt(LIGHTNING_GUN)), (time_ms, kill)]
        } else {
            let rocket = shot(ROCKET_LAUNCHER);
            [(time_ms, rocket), (time_ms + 800, rocket), (time_ms + 1000, hurt(ROCKET_LAUNCHER))]
        });
    }
    let armour = EventKind::Pickup { player: ME, item: RED_ARMOUR, origin: Vec3::ZERO };
    events.extend((0..8).map(|count| (count * 23_000, armour)));
    events.sort_by_key(|event| event.0);
    Recording {
        map: "plain".into(),
        rules: Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: true },
        variant: None,
        physics: Physics::default(),
        viewpoint: Viewpoint::Server,
        duration_ms: ROUNDS * ROUND_MS,
        match_ms: 0..ROUNDS * ROUND_MS,
        players: vec![player(name, |_| Some(Vec3::ZERO)), foe],
        items: Vec::new(),
        projectiles: Vec::new(),
        movers: Vec::new(),
        events: events.into_iter().map(|(time_ms, kind)| Event { time_ms, kind }).collect(),
    }
}

fn judge(candidate: &Recording, player: PlayerId, world: Option<&World>) -> Evaluation {
    let humans = [500, 540, 580].map(|ms| vec![Play::of(&duel("human", ms), ME, world)]);
    evaluate(&[vec![Play::of(candidate, player, world)]], &humans, &[]).unwrap()
}

fn habit<'a>(evaluation: &'a Evaluation, name: &str) -> &'a Habit {
    evaluation.habits.iter().find(|habit| habit.name == name).expect(name)
}

#[test]
fn each_figure_is_the_one_staged() {
    let evaluation = judge(&duel("like them", 520), ME, Some(&world()));
    for (name, expected) in [
        ("reaction", 0.52),
        ("use.lg.near", 1.0),
        ("use.rl", 16.0 / 17.0),
        ("blind_fire", 8.0 / 17.0),
        ("accuracy.lg.near", 1.0),
        ("accuracy.rl", 0.5),
        ("accuracy.rl.far", 1.0),
        ("accuracy.rl.unseen", 0.0),
        ("aim.lg", 4.57),
        ("kills", 6.0),
        ("pickups.ra", 2.4),
        ("armour_wait", 3.0),
    ] {
        let found = habit(&evaluation, name).candidate.expect(name);
        assert!((found - expected).abs() < 0.01, "{name}: {found}");
    }
    assert_eq!((evaluation.giveaways, evaluation.warnings), (vec![], vec![]));
}

#[test]
fn dead_time_is_no_part_of_a_life() {
    let evaluation = judge(&duel("", 500), FOE, None);
    assert!((habit(&evaluation, "lifetime").candidate.unwrap() - 7.5).abs() < 0.01);
}

#[test]
fn an_instant_trigger_is_the_give_away() {
    let evaluation = judge(&duel("quick", 20), ME, Some(&world()));
    let texts: Vec<_> = evaluation.giveaways.iter().map(|giveaway| &giveaway.text).collect();
    let expected = "Its time from first sight to first shot is too short: 0.02 s, against people's 0.50 to 0.58 s.";
    assert_eq!(texts, [expected]);
}

#[test]
fn what_a_demo_cannot_tell_is_reported_missing() {
    let mut bloodless = duel("", 500);
    bloodless.events.retain(|event| !matches!(event.kind, EventKind::Damage { .. }));
    let evaluation = judge(&bloodless, ME, None);
    let missing = |name| habit(&evaluation, name).candidate_missing;
    assert_eq!(missing("accuracy.lg"), Some(Missing::Damage));
    assert_eq!([missing("reaction"), missing("use.rl.far")], [Some(Missing::Map); 2]);
    assert_eq!(missing("use.rl"), None);
    let html = evaluation.html("", None);
    assert!(html.contains("needs the map") && html.contains("no hits known"));
}

#[test]
fn a_first_person_demo_has_accuracy() {
    let first_person = Recording { viewpoint: Viewpoint::FirstPerson(ME), ..duel("", 500) };
    assert_eq!(habit(&judge(&first_person, ME, None), "accuracy.rl").candidate, Some(0.5));
}

#[test]
fn kills_are_compared_only_with_matches_of_the_same_size() {
    let mut bloody = duel("", 500);
    let is_kill = |event: &Event| matches!(event.kind, EventKind::Death { .. });
    let more_kills = |&event: &Event| vec![event; if is_kill(&event) { 4 } else { 1 }];
    bloody.events = bloody.events.iter().flat_map(more_kills).collect();
    assert!(habit(&judge(&bloody, ME, None), "kills").unusual);
    bloody.players.push(player("third", |_| Some(Vec3::X * -500.0)));
    let evaluation = judge(&bloody, ME, None);
    assert_eq!(habit(&evaluation, "kills").humans_missing, Some(Missing::Players));
    assert_eq!(evaluation.giveaways, []);
}

#[test]
fn one_human_is_too_few_to_judge_habits_by() {
    let [own, human] = ["", "human"].map(|name| [vec![Play::of(&duel(name, 500), ME, None)]]);
    let warnings = evaluate(&own, &human, &[]).unwrap().warnings;
    assert!(warnings.concat().contains("only one reference track"), "{warnings:?}");
}

#[test]
fn the_json_has_the_promised_fields() {
    let json = serde_json::to_value(judge(&duel("", 500), ME, None)).unwrap();
    assert_eq!((json["score"].as_f64(), json["still"].as_f64()), (Some(1.0), Some(1.0)));
    for measure in ["place", "speed", "turn", "slip", "pitch", "climb"] {
        let row = &json["measures"][measure];
        assert!(["distance", "floor", "ratio"].iter().all(|field| row[field].is_f64()), "{row}");
    }
}

#[test]
fn the_report_shows_names_and_warnings_as_text() {
    let world = world();
    let elsewhere = Recording { map: "<b>\u{1b}".into(), ..duel("<script>", 500) };
    let mut evaluation = judge(&elsewhere, ME, Some(&world));
    assert!(evaluation.warnings[0].starts_with("The maps differ (candidate: <b>\u{fffd};"));
    evaluation.warnings.push("It was trained on a&b.mvd.".into());
    let html = evaluation.html("Verdict", Some(&world));
    assert!(html.contains("&lt;script&gt;") && html.contains("trained on a&amp;b.mvd"));
    assert!(!html.contains("<script") && !html.contains("<b>\u{fffd}") && !html.contains("NaN"));
}

#[test]
fn a_player_who_never_lives_is_an_error() {
    let humans = [Play::all(&duel("", 500), None)];
    let absent = [Play::all(&Recording { match_ms: 0..0, ..duel("", 500) }, Some(&world()))];
    assert_eq!(evaluate(&absent, &humans, &[]).unwrap_err(), EvalError::NoCandidate);
    assert_eq!(evaluate(&humans, &absent, &[]).unwrap_err(), EvalError::NoHumans);
}

#[test]
fn each_sign_is_the_one_staged() {
    let mut recording = duel("", 500);
    let me = &mut recording.players[0];
    // In each round: 3 s of looking at the feet, 1 s of turning there and back, then death.
    for (row, &time_ms) in me.track.time_ms.iter().enumerate() {
        let ms = time_ms % ROUND_MS;
        let dead_ms = if (time_ms / ROUND_MS).is_multiple_of(2) { 400 } else { 1000 };
        let yaw = 50.0 - (ms.abs_diff(3500) as f32 / 10.0).min(50.0);
        me.track.view[row] = Angles::new(if ms < 3000 { 80.0 } else { 0.0 }, yaw);
        me.track.alive[row] = ms < ROUND_MS - dead_ms;
        let weapon = if ms < 2150 { ROCKET_LAUNCHER } else { SHOTGUN };
        let weapons = [SHOTGUN, ROCKET_LAUNCHER].into_iter().collect();
        me.inventory.record(time_ms, Inventory { weapon, weapons, ..Inventory::default() });
        me.commands.time_ms.push(time_ms);
        me.commands.command.push(Command { forward: (row % 3) as i16, ..Command::default() });
    }
    recording.players[1].track.origin.fill(Vec3::X * -300.0);
    let evaluation = judge(&recording, ME, Some(&world()));
    for (name, expected) in [
        ("mouse_rest", 3.3 / 4.3),
        ("facing_wall", 3.0 / 4.3),
        ("heavy_in_hand", 0.5),
        ("view_reversals", 1.0 / 4.3),
        ("key_values", 3.0),
        ("respawn.quick", 0.4),
        ("respawn.spread", 0.6),
        ("pace.standing", 1.0),
        ("pace.faster", 0.0),
        ("shots.rl", 60.0 / 4.3),
    ] {
        let found = habit(&evaluation, name).candidate.expect(name);
        assert!((found - expected).abs() < 0.03, "{name}: {found}");
    }
    assert!(evaluation.giveaways.iter().any(|giveaway| giveaway.name == "facing_wall"));
    assert_eq!(habit(&evaluation, "key_values").humans_missing, Some(Missing::Commands));
}

#[test]
fn items_are_timed_from_their_return_and_powerups_whoever_takes_them() {
    let mut recording = duel("", 500);
    let (origin, far) = (Vec3::X * 500.0, Vec3::X * 900.0);
    let heard = |kind, origin| EventKind::Sound { player: None, kind, origin };
    for round in 0..4 {
        let events = [
            (4000 + 62_000 * round, heard(SoundKind::Pickup(QUAD), origin)),
            (10_000 + 40_000 * round, heard(SoundKind::ItemReturn, origin)),
            (11_000 + 40_000 * round, heard(SoundKind::ItemReturn, far)),
            (15_000 + 40_000 * round, heard(SoundKind::Pickup(MEGA), origin)),
            (15_000 + 40_000 * round, EventKind::Pickup { player: ME, item: MEGA, origin }),
        ];
        recording.events.extend(events.map(|(time_ms, kind)| Event { time_ms, kind }));
    }
    recording.events.sort_by_key(|event| event.time_ms);
    let evaluation = judge(&recording, ME, None);
    let found = ["wait.ra", "wait.mega", "wait.quad", "first.quad"];
    assert_eq!(
        found.map(|name| habit(&evaluation, name).candidate),
        [3.0, 5.0, 2.0, 4.0].map(Some)
    );
}

#[test]
fn a_mouse_that_never_rests_is_a_give_away_however_much_people_differ() {
    let resting = |name: &str, rest_ms: u32| {
        let mut recording = duel(name, 500);
        let track = &mut recording.players[0].track;
        for (view, time_ms) in track.view.iter_mut().zip(&track.time_ms) {
            view.yaw = (time_ms % ROUND_MS).saturating_sub(rest_ms) as f32 / 100.0;
        }
        vec![Play::of(&recording, ME, None)]
    };
    let humans = [500, 700, 1500].map(|rest_ms| resting("human", rest_ms));
    let evaluation = evaluate(&[resting("bot", 0)], &humans, &[]).unwrap();
    assert!(habit(&evaluation, "mouse_rest").ratio < Some(3.0));
    assert!(evaluation.giveaways.iter().any(|giveaway| giveaway.name == "mouse_rest"));
}
