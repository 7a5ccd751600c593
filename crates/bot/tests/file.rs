//! What a release stored must open whole in every later one.

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_bot::{Bot, BotFileError, Config};
use fragmime_core::PlayerId;
use fragmime_world::World;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use std::io::{Read, Write};

/// Learned from 90 seconds of the scripted teachers on Millrace, with the smallest sizes. Never regenerate it.
const VERSION_1: &[u8] = include_bytes!("fixtures/version-1.mime");

/// Likewise, from nothing, and with a little practice.
const VERSION_2: &[u8] = include_bytes!("fixtures/version-2.mime");

#[test]
fn a_version_2_bot_opens_whole() {
    let bot = Bot::from_bytes(VERSION_2).unwrap();
    assert!(bot.map() == "millrace" && bot.critic.is_some() && bot.practised_hours > 0.0);
    assert_eq!(Bot::from_bytes(&bot.to_bytes()).unwrap(), bot);
}

#[test]
fn the_bundled_bot_is_small_and_holds_no_tracks_or_names() {
    let base = Bot::base();
    assert!(base.to_bytes().len() < 2_000_000 && base.person.is_none());
    assert!(!base.sources.is_empty() && base.sources.iter().all(|it| it.name.is_empty()));
    assert!(base.teachers.iter().all(|it| it.reference.is_empty()));
    assert!(base.maps.iter().all(|it| it.skills.is_empty()));
    assert!(Config::default().has_shape_of(&base.config));
}

#[test]
fn a_key_that_has_lost_its_meaning_is_named() {
    let refusal = Config::from_toml("[motion]\ncandidates = 8").unwrap_err().to_string();
    assert!(refusal.starts_with("motion.candidates has no meaning any more"), "{refusal}");
}

#[test]
fn a_version_1_bot_opens_and_plays() {
    let bot = Bot::from_bytes(VERSION_1).unwrap();
    assert_eq!(
        (bot.map(), bot.rules.mode, bot.sources.len()),
        ("millrace", 3, 1 + Bot::base().sources.len())
    );
    assert!(bot.maps[0].goals.chosen() > 10 && bot.teachers[0].reference.len() > 1000);
    assert_eq!(Bot::from_bytes(&bot.to_bytes()).unwrap(), bot);

    let world = World::load(include_bytes!("../../../maps/millrace.map"), "millrace").unwrap();
    let stage = bot.stage(&world, bot.rules).unwrap();
    let entrant = |seed| Entrant {
        name: format!("bot {seed}"),
        team: String::new(),
        agent: Box::new(stage.player(seed)),
    };
    let settings = MatchSettings { rules: bot.rules, duration_ms: 60_000, seed: 0 };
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

fn body() -> Vec<u8> {
    let mut body = Vec::new();
    GzDecoder::new(&VERSION_1[12..]).read_to_end(&mut body).unwrap();
    body
}

fn wrapped(body: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(VERSION_1[..12].to_vec(), Compression::default());
    packer.write_all(body).and_then(|()| packer.finish()).unwrap()
}

#[test]
fn a_small_file_that_unpacks_to_much_is_refused() {
    let refusal = Bot::from_bytes(&wrapped(&vec![0; 40 << 20])).unwrap_err();
    assert!(matches!(refusal, BotFileError::TooLarge(most) if most >> 20 == 33), "{refusal}");
}

#[test]
fn deep_nesting_and_false_lengths_are_damage() {
    let nested = [&b"\x81\xa1x"[..], &[0x91; 100_000]].concat();
    assert!(Bot::from_bytes(&wrapped(&nested)).unwrap_err().to_string().contains("depth"));
    let endless = wrapped(b"\x81\xa7sources\xdd\xff\xff\xff\xff");
    assert!(matches!(Bot::from_bytes(&endless), Err(BotFileError::Damaged(_))));
    assert!(Config::from_toml(&format!("a = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn a_bot_whose_parts_do_not_fit_together_is_refused() {
    let damages: [fn(&mut Bot); 5] = [
        |bot| bot.maps.clear(),
        |bot| bot.respawn_ms[1].clear(),
        |bot| bot.maps[0].goals.regions.truncate(1),
        |bot| bot.maps[0].primitive_counts.push(0),
        |bot| bot.anchor.network = Bot::base().anchor.network.clone(),
    ];
    for damage in damages {
        let mut bot = Bot::from_bytes(VERSION_2).unwrap();
        damage(&mut bot);
        assert!(Bot::from_bytes(&bot.to_bytes()).unwrap_err().to_string().contains("do not fit"));
    }
}

#[test]
fn a_rocket_jump_fires_within_its_tape() {
    let with_jump = |fire_tick: u64| {
        let (point, columns) = ([0; 3], [[0]; 3]);
        let tape = json!({"origin": columns, "velocity": columns, "view": [[0], [0]], "node": [0], "keys": [0], "flags": [0]});
        let skills = json!([{"start": point, "landing": point, "length": 1, "drilled": true, "to": 0, "tape": tape,
            "take_off_tick": 0, "blast": {"weapon": 0, "fire_tick": fire_tick}, "timings": []}]);
        let mut body = body();
        let none = body.windows(7).position(|it| it == b"skills\x90").unwrap() + 6;
        body.splice(none..=none, rmp_serde::to_vec(&skills).unwrap());
        Bot::from_bytes(&wrapped(&body))
    };
    assert!(with_jump(0).is_ok() && with_jump(u64::MAX).is_err());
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
