//! The public library, as another program uses it.

use fragmime::{
    Bot, Config, Demo, EvalOptions, Evaluation, Map, Match, MatchOptions, TrainOptions, Waypoints,
};
use std::path::Path;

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
    options.config = Config::from_toml("reaction.epochs = 2\nmotion.primitives = 40")?;
    let (bot, training) = Bot::train(&demos, &map, &options)?;
    assert!((1.5..=2.0).contains(&training.minutes()));
    assert!(
        matches!(Vec::from_iter(training.skipped())[..], [(_, why)] if why.contains("repeats"))
    );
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

#[test]
fn everything_can_be_shared_between_threads() {
    fn shared<T: Send + Sync>() {}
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
