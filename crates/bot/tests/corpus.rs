//! A Quake II bot from five minutes of one person's play.

use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_bot::{Material, TrainSettings, train};
use fragmime_core::{Recording, Vec3};
use fragmime_dataset::selection::Outline;
use fragmime_nav::EdgeKind;
use fragmime_world::World;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

fn corpus() -> PathBuf {
    let beside = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/corpus");
    PathBuf::from(std::env::var_os("FRAGMIME_CORPUS").unwrap_or(beside.into()))
}

fn read(file: &str) -> Vec<u8> {
    std::fs::read(corpus().join("quake2").join(file)).expect("the corpus is missing")
}

fn files_below(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return vec![path.to_owned()] };
    entries.flat_map(|entry| files_below(&entry.unwrap().path())).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn an_outline_fits_the_same_maps_as_its_whole_recording() {
    let contents = |folder| {
        let files = files_below(&corpus().join("quakeworld").join(folder)).into_iter();
        files.map(|path| (std::fs::read(&path).expect("the corpus is missing"), path))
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
    origins.map(|origin: &Vec3| (*origin / 128.0).floor().as_ivec3().to_array()).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn a_quake2_bot_learns_the_pads_arms_itself_and_gets_about() {
    let world = World::load(&read("maps/q2rdm2.bsp"), "q2rdm2").unwrap();
    let demo = fragmime_demo::read(&read("demos/libq2-testduel.dm2")).unwrap().levels.remove(0);
    let material = Material::gather(&[("duel", &demo)], &world, None).unwrap();
    let bot = train(&material, &world, &TrainSettings::default(), &|_, _| {}).unwrap().0;
    assert!(bot.graph().edges.iter().any(|edge| edge.kind == EdgeKind::Push));

    let stage = bot.stage(&world, bot.rules()).unwrap();
    let entrant = |seed: u64| Entrant {
        name: seed.to_string(),
        team: String::new(),
        agent: Box::new(stage.player(seed)),
    };
    let settings = MatchSettings { rules: bot.rules(), duration_ms: 150_000, seed: 0 };
    let duel = play_match(&world, &settings, vec![entrant(0), entrant(1)], &mut |_| {}).unwrap();
    for tally in duel.followed().into_iter().map(|id| duel.tally(id)) {
        let took = |names: &[&str]| names.iter().any(|name| tally.pickups.contains_key(name));
        assert!(took(&["rl", "rg", "cg", "ssg"]) && took(&["ca", "shard"]), "{tally:?}");
    }
    let (theirs, ours) = (cells(&demo), cells(&duel));
    assert!(theirs.intersection(&ours).count() * 2 > theirs.len());
}
