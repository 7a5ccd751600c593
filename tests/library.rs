//! The public library, as another program uses it.

use fragmime::{
    Bids, Bot, Config, CustomLayer, Demo, Environment, EvalOptions, Evaluation, Map, Match,
    MatchOptions, Situation, TrainOptions, Waypoints,
};
use std::path::Path;
use std::sync::Arc;

#[test]
fn every_map_in_the_maps_folder_is_bundled_and_loads_both_ways() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let maps: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|end| end == "map")).collect();
    assert_eq!(maps.len(), Map::bundled().count());
    for name in Map::bundled() {
        assert_eq!(Map::open(name).unwrap().name(), name);
        assert_eq!(Map::open(folder.join(format!("{name}.map"))).unwrap().name(), name);
    }
}

#[test]
fn an_unknown_map_lists_the_bundled_ones() {
    let error = Map::open("nowhere").unwrap_err().to_string();
    assert!(
        error.starts_with("nowhere: no such map")
            && Map::bundled().all(|name| error.contains(name))
    );
}

#[test]
fn errors_name_their_file() {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
    for error in [Demo::open(&manifest).unwrap_err(), Map::open(&manifest).unwrap_err()] {
        assert_eq!(error.path(), Some(&*manifest));
        assert!(error.to_string().contains("Cargo.toml: not a "), "{error}");
    }
}

#[test]
fn a_program_can_go_from_a_match_to_a_judged_bot() -> fragmime::Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let [demo_file, bot_file] =
        ["teachers.mvd.gz", "pupil.mime"].map(|name| folder.path().join(name));
    let (map, teacher) = (Map::open("kiln")?, Bot::scripted("zapper")?);
    let mut play = MatchOptions::default();
    play.minutes = 1.0;
    Match::play(&[&teacher, &teacher], &map, &play)?.save(&demo_file)?;

    let demos = [Demo::open(&demo_file)?, Demo::open(&demo_file)?];
    let mut options = TrainOptions::default();
    options.config = Config::from_toml("reaction.epochs = 2\npractice.hours = 0")?;
    let (bot, training) = Bot::train(&demos, &map, &options)?;
    assert!((1.5..=2.0).contains(&training.minutes()));
    assert!(
        matches!(Vec::from_iter(training.skipped())[..], [(_, why)] if why.contains("repeats"))
    );
    assert!(training.warnings()[0].contains("too little play"));
    options.aliases = vec!["nobody".into()];
    assert!(Bot::train(&demos, &map, &options).is_err_and(|it| it.to_string().contains("nobody")));
    bot.save(&bot_file)?;
    assert!(teacher.save(&bot_file).is_err());

    play.minutes = 0.2;
    let scores = |bot: &Bot| Match::play(&[bot, &teacher], &map, &play).map(|it| it.scores());
    let (fresh, stored) = (scores(&bot)?, scores(&Bot::open(&bot_file)?)?);
    assert_eq!([&*fresh[0].name, &*stored[0].name], ["kiln", "pupil"]);
    assert!(fresh[0].mean_speed > 100.0 && fresh[0].mean_speed == stored[0].mean_speed);
    assert!(Waypoints::of_bot(&bot, Some(&map))?.to_svg(Some(&map), None)?.starts_with("<svg"));

    let mut options = EvalOptions::default();
    (options.matches, options.play) = (1, play);
    let evaluation = Evaluation::of_bot(&bot, &demos, &map, &options)?;
    assert!(evaluation.score() > 0.0 && evaluation.warnings()[0].contains("trained on"));
    Ok(())
}

/// Runs one function as a layer.
#[derive(Clone)]
struct Rule(fn(&Situation, &mut Bids));

impl CustomLayer for Rule {
    fn bid(&mut self, now: &Situation, bids: &mut Bids) {
        self.0(now, bids);
    }
}

#[test]
fn a_users_layer_takes_the_channels_that_it_outbids() -> fragmime::Result<()> {
    let bot = Bot::open("crates/bot/tests/fixtures/version-1.mime")?;
    let (map, mut options) = (Map::open("millrace")?, MatchOptions::default());
    options.minutes = 0.5;
    let score = |rule| -> fragmime::Result<_> {
        let layered = bot.clone().with_layer(Rule(rule))?;
        Ok(Match::play(&[&layered, &bot], &map, &options)?.scores().remove(0))
    };
    let shots = |score: &fragmime::Score| score.shots.values().sum::<u32>();

    let plain = Match::play(&[&bot, &bot], &map, &options)?.scores().remove(0);
    assert!(shots(&plain) > 0 && plain.mean_speed > 150.0);
    assert_eq!(score(|_, _| {})?, plain);
    let outbid_or_unsound = score(|now, bids| {
        bids.press(0.0, 0.0, false, 0.5);
        bids.go_to(now.position(), 0.5);
        bids.look_at([f32::NAN; 3], 9.0);
        bids.select("no such weapon", 9.0);
    });
    assert_eq!(outbid_or_unsound?, plain);
    assert_eq!(shots(&score(|_, bids| bids.hold_fire())?), 0);
    assert!(score(|_, bids| bids.press(0.0, 0.0, false, 5.0))?.mean_speed < 50.0);
    let hacking = score(|_, bids| {
        bids.select("axe", 5.0);
        bids.fire();
    })?;
    assert!(hacking.shots["axe"] > 30);
    assert!(Bot::scripted("zapper")?.with_layer(Rule(|_, _| {})).is_err());
    Ok(())
}

#[test]
fn a_demo_gives_its_players_frames() -> fragmime::Result<()> {
    let demo = Demo::open("recordings/scripted-kiln.mvd.gz")?;
    let summary: serde_json::Value = serde_json::from_str(&demo.to_json()).unwrap();
    assert_eq!(demo.players().count(), 2);
    for (player, listed) in demo.players().zip(summary["levels"][0]["players"].as_array().unwrap())
    {
        assert_eq!((player.level(), player.map(), player.is_bot()), (0, "kiln", true));
        assert!(listed["name"] == player.name() && listed["frags"] == player.score().frags);
        let frames = Vec::from_iter(player.frames());
        assert!(frames.is_sorted_by(|a, b| a.time_s <= b.time_s));
        assert_eq!((frames[0].health, frames[0].weapon), (Some(100), Some("sg")));
        let deaths = frames.windows(2).filter(|pair| pair[0].alive && !pair[1].alive).count();
        assert_eq!(deaths as u32, player.score().deaths);
    }
    Ok(())
}

#[test]
fn everything_can_be_shared_between_threads() {
    fn shared<T: Send + Sync>() {}
    fn survives_a_panic<T: std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    survives_a_panic::<Bot>();
    shared::<(
        Bot,
        Demo,
        Map,
        Match,
        Waypoints,
        Evaluation,
        EvalOptions,
        TrainOptions,
        fragmime::Error,
    )>();
}

#[test]
fn two_players_are_compared_in_a_demo_and_in_a_series() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("recordings/scripted-kiln.mvd.gz");
    let (demos, maps) = ([Demo::open(path).unwrap()], [Map::open("kiln").unwrap()]);
    let comparison = fragmime::Comparison::of(&demos, ["rocket", "zap"], &maps).unwrap();
    let lightning = comparison.differences().into_iter().find(|it| it.name == "use.lg").unwrap();
    assert!(lightning.is_clear && lightning.estimates[0].high < lightning.estimates[1].low);
    assert!(!comparison.to_html(&maps).contains("without the map's file"));

    let (bot, mut options) = (Bot::scripted("zapper").unwrap(), MatchOptions::default());
    options.minutes = 0.1;
    let series = fragmime::Series::play(&[&bot, &bot], &maps[0], &options, 2).unwrap();
    let [first, second] = series.standings() else { panic!("two sides") };
    assert_eq!((first.wins + first.draws + second.wins, series.stronger()), (2, None));
}

#[test]
fn an_environment_and_its_fork_play_the_match_that_a_policy_plays() {
    fn circle(observation: &[f32], action: &mut [u8]) {
        (action[0], action[2]) = (25 + u8::from(observation[0] > 0.7) * 15, 1);
    }
    let (map, mut options) = (Arc::new(Map::open("kiln").unwrap()), MatchOptions::default());
    (options.minutes, options.seed) = (0.5, 3);
    let (opponent, folder) = (Bot::scripted("zapper").unwrap(), tempfile::tempdir().unwrap());
    let first = Environment::deathmatch(map.clone(), 1, std::slice::from_ref(&opponent), &options);
    let mut arena = first.unwrap().with_rewards(&[("pickups", 2.0)]).unwrap().fork(3);
    assert!(arena.step(&[0]).unwrap_err().to_string().contains("numbers, not 1"));
    let mut action = Vec::from_iter(arena.spaces().heads.iter().map(|head| head.idle));
    let mut reward = 0.0;
    while !arena.is_over() {
        circle(arena.observations(), &mut action);
        reward += arena.step(&action).unwrap()[0];
    }
    assert!(arena.step(&action).is_err());
    let path = folder.path().join("match.mvd");
    arena.save(&path).unwrap();

    let policy = Bot::from_policy("player_0", |_| circle);
    let played = Match::play(&[&policy, &opponent], &map, &options).unwrap();
    assert!(reward > 0.0);
    assert_eq!(reward, 2.0 * played.scores()[0].pickups.values().sum::<u32>() as f32);
    let stepped = Demo::open(&path).unwrap();
    played.save(&path).unwrap();
    let frames = |demo: &Demo| Vec::from_iter(demo.players().flat_map(|it| it.frames()));
    assert!(frames(&stepped) == frames(&Demo::open(&path).unwrap()));
}

#[test]
fn a_fighter_is_learned_from_matches_that_a_policy_played() {
    use fragmime::fight::{self, Fighter, Learner, Recordings};
    let mut options = fight::MatchOptions::default();
    options.seconds = Some(5.0);
    let duel = Environment::fight(None, &options).unwrap();
    let classes = &duel.spaces().heads[0].classes;
    let jump = classes.iter().position(|it| it == "JumpNeutral").unwrap() as u8;
    let hopper = Fighter::from_policy("hopper", move |_| move |_, action| action[0] = jump);
    let played = fight::Match::play([&hopper, &hopper], &options).unwrap();
    assert!(played.scores()[1].actions > 3 && duel.agents() == 2);

    let (shown, mut learning) = (Recordings::from_iter([played]), fight::TrainOptions::default());
    learning.learner = Some(Learner::Ngram);
    let copy = Fighter::train(&shown, &learning).unwrap();
    assert!(copy.explanation().is_ok() && hopper.explanation().is_err());
    let verdict = fight::Evaluation::of_fighter(&copy, &shown, &Default::default()).unwrap();
    assert!(verdict.to_json().contains("hopper") && !verdict.warnings().is_empty());
}
