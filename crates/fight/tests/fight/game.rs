//! The rules.

use fragmime_fight::Action::{self, *};
use fragmime_fight::game::{Game, Keys, STAGE_HALF_WIDTH};
use fragmime_fight::{Duel, PlayerState, Recording, Settings, Side, Status, play, scripted};
use fragmime_learn::rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::SliceRandom;
use std::collections::BTreeSet;

/// Each player's requests, by the frame after the countdown.
fn bout(start_x: [f32; 2], scripts: [&[(u32, Action)]; 2]) -> Recording {
    let mut duel = Duel::new(Settings { start_x, ..Settings::default() });
    for frame in 0..150 {
        duel.step(scripts.map(|script| script.iter().find(|cue| cue.0 == frame).map(|cue| cue.1)));
    }
    duel.into_recording(Default::default())
}

fn last(recording: &Recording, side: Side) -> PlayerState {
    *recording.states.last().unwrap().player(side)
}

fn length(recording: &Recording, action: Action) -> Option<u32> {
    recording.of(Side::First).events().find(|it| it.action == action).map(|it| it.frames)
}

#[test]
fn each_attack_is_stopped_by_its_blocks_and_lasts_as_in_the_logs() {
    // The script, whether it gets past a high and a low block, and its lengths on hit and on block.
    let attacks: [(&[(u32, Action)], _, _); 5] = [
        (&[(1, Attack)], [false, false], [37, 25]),
        (&[(0, Crouch), (1, LowAttack)], [true, false], [37, 25]),
        (&[(1, Overhead)], [false, true], [67, 64]),
        (&[(0, JumpNeutral), (24, AirAttack)], [false, true], [54, 51]),
        (&[(1, Dp)], [false, false], [58, 55]),
    ];
    for (script, [past_high, past_low], [on_hit, on_block]) in attacks {
        let attack = script.last().unwrap().1;
        for (guard, hits) in [(Stand, true), (StandBlock, past_high), (CrouchBlock, past_low)] {
            let played = bout([0.0, 1.8], [script, &[(0, guard)]]);
            assert_eq!(played.of(Side::First).hits(), usize::from(hits), "{attack} on {guard}");
            assert_eq!(length(&played, attack), Some(if hits { on_hit } else { on_block }));
            let is_hurt = last(&played, Side::Second).health < PlayerState::FULL_HEALTH;
            assert_eq!(is_hurt, hits || attack == Dp, "{attack} on {guard}");
        }
        assert_eq!(bout([0.0, 4.0], [script, &[]]).of(Side::First).hits(), 0, "{attack}");
    }
}

#[test]
fn attacks_trade_but_the_rising_strike_beats_them() {
    let hits = |played: Recording| Side::BOTH.map(|side| played.of(side).hits());
    assert_eq!(hits(bout([0.0, 2.0], [&[(0, Attack)], &[(0, Attack)]])), [1, 1]);
    assert_eq!(hits(bout([0.0, 2.0], [&[(0, Dp)], &[(0, Attack)]])), [1, 0]);
}

#[test]
fn a_player_lies_until_it_techs_and_cannot_be_hit_while_it_does() {
    let lying = bout([0.0, 1.2], [&[(0, Attack)], &[(20, TechRight), (60, WalkLeft)]]);
    assert_eq!(last(&lying, Side::Second).status, Status::KnockdownHit);
    let rolled = bout([0.0, 1.2], [&[(0, Attack), (42, Attack)], &[(40, TechRight)]]);
    assert_eq!(rolled.of(Side::First).hits(), 1);
    let way = last(&rolled, Side::Second).x - last(&lying, Side::Second).x;
    assert!((way - 2.3).abs() < 0.05, "{way}");
    let events = rolled.of(Side::Second).events().map(|it| (it.action, it.frames, it.interrupted));
    let expected =
        [(Stand, 51, false), (Stand, 3, true), (Stand, 0, false), (TechRight, 31, false)];
    assert_eq!(events.collect::<Vec<_>>(), expected);
}

#[test]
fn walks_dashes_and_jumps_go_as_far_as_in_the_logs() {
    let scripts: [(&[(u32, Action)], f32); 5] = [
        (&[(0, WalkRight), (20, Stand)], 1.0),
        (&[(0, DashRight)], 2.85),
        (&[(0, JumpRight)], 2.3),
        (&[(0, JumpNeutral), (12, AirdashRight)], 5.4),
        (&[(0, JumpNeutral), (12, AirdashRight), (35, AirdashLeft)], 5.4),
    ];
    for (script, way) in scripts {
        let x = last(&bout([-8.0, 8.0], [script, &[]]), Side::First).x;
        assert!((x + 8.0 - way).abs() < 0.15, "{script:?} ends at {x}");
    }
}

#[test]
fn a_walker_pushes_the_other_to_the_wall_and_a_jumper_clears_it() {
    let pushed = bout([7.0, 9.0], [&[(0, WalkRight)], &[]]);
    let [first, second] = Side::BOTH.map(|side| last(&pushed, side).x);
    assert!(second == STAGE_HALF_WIDTH && (first - 9.0).abs() < 0.05, "{first} {second}");
    let jumper = last(&bout([0.0, 1.0], [&[(0, JumpRight)], &[]]), Side::First);
    assert!(jumper.x > 2.0 && !jumper.faces_right, "{jumper:?}");
}

#[test]
fn a_delayed_player_sees_the_opponent_late_and_itself_at_once() {
    let mut duel = Duel::new(Settings { delay_frames: [15, 0], ..Settings::default() });
    for _ in 0..15 {
        duel.step([Some(Crouch), Some(Crouch)]);
        let [first, second] = Side::BOTH.map(|side| duel.view(side));
        let seen = [first.own.action, first.opponent.action, second.opponent.action];
        assert_eq!(seen, [Crouch, Stand, Crouch]);
    }
    duel.step([None, None]);
    assert_eq!(duel.view(Side::First).opponent.action, Crouch);
}

#[test]
fn a_knockout_ends_the_match() {
    let (mut rusher, mut defender) = (scripted::named("rusher", 1).unwrap(), scripted::defender(1));
    let settings = Settings { frames: 6000, knockout: true, ..Settings::default() };
    let played = play([&mut *rusher, &mut *defender], ["", ""], settings);
    assert!(played.states.len() < 4000 && last(&played, Side::Second).health <= 0.0);
    assert!(played.of(Side::Second).events().all(|event| !event.action.is_attack()));
}

#[test]
fn random_keys_reach_every_action_and_every_status() {
    let (mut game, rng) = (Game::new([-1.0, 1.0]), &mut rng(3, 0));
    let (mut actions, mut statuses) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..20_000 {
        let keys = [(); 2].map(|()| {
            let mut down = || *[true, false, false, false].choose(rng).unwrap();
            let (left, right, up, jump) = (down(), down(), down(), down() && down());
            let (attack, block, dash) = (down() && down(), down(), down());
            Keys { left, right, up, down: down(), jump, attack, block, dash }
        });
        for _ in 0..4 {
            let players = game.state().players;
            game.step([0, 1].map(|index| keys[index].request(&players[index])));
            actions.insert(players[0].action);
            statuses.insert(players[0].status);
        }
    }
    assert_eq!((actions, statuses), (Action::ALL.into(), Status::ALL.into()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_requests_keep_players_on_the_stage_and_never_stuck(
        start_x in [-12.0..12.0f32, -12.0..12.0f32],
        requests in prop::collection::vec([0..60usize, 0..60usize], 600),
    ) {
        let mut game = Game::new(start_x);
        for request in requests {
            game.step(request.map(|index| Action::ALL.get(index).copied()));
            for player in game.state().players {
                prop_assert!(player.x.abs() <= STAGE_HALF_WIDTH && (0.0..7.0).contains(&player.y));
                prop_assert!(player.action.is_held() || player.action_frames <= 70);
                prop_assert!(!player.grounded || player.y == 0.0);
            }
        }
    }
}
