//! Bots from real demos, and those that the first release stored.

use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_bot::Bot;
use fragmime_core::{Recording, Vec3};
use fragmime_dataset::selection::Outline;
use fragmime_nav::EdgeKind;
use fragmime_testkit::corpus;
use fragmime_train::{TrainSettings, train_on};
use fragmime_world::World;
use std::collections::BTreeSet;
use std::path::PathBuf;

fn read(file: &str) -> Vec<u8> {
    corpus::read(format!("quake2/{file}"))
}

#[test]
#[ignore = "needs the corpus"]
fn an_outline_fits_the_same_maps_as_its_whole_recording() {
    let contents = |folder| {
        let files = corpus::files(format!("quakeworld/{folder}")).into_iter();
        files.map(|path| (corpus::read(&path), path))
    };
    let load = |(bytes, path): (Vec<u8>, PathBuf)| {
        World::load(&bytes, &path.file_stem()?.to_string_lossy()).ok()
    };
    let (worlds, mut fitting) = (Vec::from_iter(contents("maps").filter_map(load)), 0);
    for (bytes, path) in contents("demos") {
        for level in fragmime_demo::read(&bytes).into_iter().flat_map(|demo| demo.levels) {
            let outline = Outline::of(&level);
            for world in &worlds {
                assert_eq!(outline.fits(world), world.fits(&level), "{path:?} on {}", world.name());
                fitting += usize::from(outline.fits(world));
            }
        }
    }
    assert!(fitting > 100, "{fitting}");
}

/// The 128-unit cubes that any followed player was in.
fn cells(recording: &Recording) -> BTreeSet<[i32; 3]> {
    let origins =
        recording.followed().into_iter().flat_map(|id| &recording.player(id).track.origin);
    origins.map(cell).collect()
}

fn cell(origin: &Vec3) -> [i32; 3] {
    (*origin / 128.0).floor().as_ivec3().to_array()
}

fn duel(bot: &Bot, world: &World) -> Recording {
    let stage = bot.stage(world, bot.rules).unwrap();
    let entrant = |seed: u64| Entrant {
        name: seed.to_string(),
        team: String::new(),
        agent: Box::new(stage.player(seed)),
    };
    let settings = MatchSettings { rules: bot.rules, duration_ms: 300_000, seed: 0 };
    play_match(world, &settings, vec![entrant(0), entrant(1)], &mut |_| {}).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn a_quake2_bot_learns_the_pads_arms_itself_and_gets_about() {
    let world = World::load(&read("maps/q2rdm2.bsp"), "q2rdm2").unwrap();
    let demo = fragmime_demo::read(&read("demos/libq2-testduel.dm2")).unwrap().levels.remove(0);
    let mut settings = TrainSettings { base: Some(Bot::base()), ..Default::default() };
    settings.config.practice.hours = 2.0;
    let bot = train_on(&[("duel", &demo)], &world, None, &settings).unwrap().0;
    assert!(bot.maps[0].graph.edges.iter().any(|edge| edge.kind == EdgeKind::Push));

    let duel = duel(&bot, &world);
    for tally in duel.followed().into_iter().map(|id| duel.tally(id)) {
        let took = |names: &[&str]| names.iter().any(|name| tally.pickups.contains_key(name));
        assert!(took(&["rl", "rg", "cg", "ssg"]) && took(&["ca", "shard"]), "{tally:?}");
    }
    let (theirs, ours) = (cells(&demo), cells(&duel));
    assert!(theirs.intersection(&ours).count() * 2 > theirs.len());
}

#[test]
#[ignore = "needs the corpus"]
fn the_first_releases_bots_keep_their_maps_and_play() {
    let bots = [
        ("dm6", "quakeworld"),
        ("jean", "quakeworld"),
        ("luchten", "quakeworld"),
        ("dm4-without-map", "quakeworld"),
        ("koldduel1", "quake2"),
    ];
    for (name, game) in bots {
        let bot = Bot::from_bytes(&read(&format!("../released-1/{name}.mime"))).unwrap();
        let map = &bot.maps[0];
        assert_eq!(bot.person.is_some(), map.name == "povdmm4", "{name}");
        assert!(
            !bot.sources[0].name.is_empty() && (name != "dm6" || map.skills.len() > 3),
            "{name}"
        );
        assert!(bot.fields().iter().all(|field| field.potential.len() == map.graph.nodes.len()));

        let world =
            World::load(&read(&format!("../{game}/maps/{}.bsp", map.name)), &map.name).unwrap();
        let duel = duel(&bot, &world);
        let tallies = Vec::from_iter(duel.player_ids().map(|id| duel.tally(id)));
        assert!(tallies.iter().any(|it| it.kills > 0), "{name}: {tallies:?}");
        let theirs = BTreeSet::from_iter(map.graph.nodes.iter().map(|node| cell(&node.origin)));
        assert!(theirs.intersection(&cells(&duel)).count() * 2 > theirs.len(), "{name}");
    }
}
