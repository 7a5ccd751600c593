//! What a release stored must open whole in every later one.

use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_bot::{Bot, BotFileError, Config};
use fragmime_core::PlayerId;
use fragmime_world::World;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Learned from 90 seconds of the scripted teachers on Millrace, with the smallest sizes. Never regenerate it.
const VERSION_1: &[u8] = include_bytes!("fixtures/version-1.mime");

#[test]
fn a_version_1_bot_opens_and_plays() {
    let bot = Bot::from_bytes(VERSION_1).unwrap();
    assert_eq!((bot.map(), bot.rules().mode, bot.sources().len()), ("millrace", 3, 1));
    assert_eq!(Bot::from_bytes(&bot.to_bytes()).unwrap(), bot);

    let world = World::load(include_bytes!("../../../maps/millrace.map"), "millrace").unwrap();
    let stage = bot.stage(&world, bot.rules()).unwrap();
    let entrant = |seed| Entrant {
        name: format!("bot {seed}"),
        team: String::new(),
        agent: Box::new(stage.player(seed)),
    };
    let settings = MatchSettings { rules: bot.rules(), duration_ms: 60_000, seed: 0 };
    let played = play_match(&world, &settings, vec![entrant(0), entrant(1)], &mut |_| {}).unwrap();
    let tally = played.tally(PlayerId(0));
    assert!(tally.pickups.values().sum::<u32>() >= 5 && !tally.shots.is_empty(), "{tally:?}");
}

#[test]
fn the_manual_shows_the_default_configuration() {
    let page = include_str!("../../../docs/configuration.md");
    let (_, rest) = page.split_once("```toml").unwrap();
    let text = rest.split_once("```").unwrap().0;
    assert_eq!(Config::from_toml(text).unwrap(), Config::default());
    let keys = |text: &str| {
        text.lines().filter(|line| !line.starts_with('#') && line.contains(" = ")).count()
    };
    assert_eq!(keys(text), keys(&toml::to_string(&Config::default()).unwrap()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_cut_or_changed_file_is_refused(at in 24..VERSION_1.len(), bit in 0..8u32) {
        prop_assert!(matches!(Bot::from_bytes(&VERSION_1[..at]), Err(BotFileError::Damaged(_))));
        let mut changed = VERSION_1.to_vec();
        changed[at] ^= 1u8 << bit;
        prop_assert!(matches!(Bot::from_bytes(&changed), Err(BotFileError::Damaged(_))));
    }
}
