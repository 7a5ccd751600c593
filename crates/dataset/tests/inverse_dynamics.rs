//! Steps from the arena's own matches, and the accuracy of movement and recovery on real demos.

use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_core::{Game, PlayerId, Recording, Rules};
use fragmime_dataset::inverse_dynamics::accuracy::{
    NextFrame, OneStep, OpenLoop, RecoveryTrial, Sampling,
};
use fragmime_dataset::inverse_dynamics::steps;
use fragmime_scripted::{scripted, scripted_names};
use fragmime_testkit::corpus;
use fragmime_world::World;

fn scripted_duel(world: &World) -> Recording {
    let rules = Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: true };
    let entrant = |name: &&str| Entrant {
        name: name.to_string(),
        team: String::new(),
        agent: scripted(name, world, rules, 1).unwrap(),
    };
    let entrants = scripted_names().iter().take(2).map(entrant).collect();
    let settings = MatchSettings { rules, duration_ms: 60_000, seed: 1 };
    play_match(world, &settings, entrants, &mut |_| {}).unwrap()
}

#[test]
fn an_arena_match_replays_also_from_its_demo_which_has_no_velocities() {
    let world = World::load(include_bytes!("../../../maps/millrace.map"), "millrace").unwrap();
    let exact = scripted_duel(&world);
    let written = fragmime_demo::write(&exact).unwrap();
    let rounded = fragmime_demo::read(&written).unwrap().levels.remove(0);
    for player in exact.followed() {
        let [known, worked_out] = [&exact, &rounded].map(|it| steps(it, player, &world).concat());
        assert!(known.len() > 3500 && known.len() == worked_out.len());
        let pairs = || known.iter().zip(&worked_out);
        let off =
            pairs().filter(|(one, other)| one.body.velocity.distance(other.body.velocity) > 15.0);
        let disputed = pairs().filter(|(one, other)| one.knocked != other.knocked);
        let (off, disputed) = (off.count(), disputed.count());
        assert!(off < known.len() / 100 && disputed < known.len() / 100, "{off}, {disputed}");
        for recording in [&exact, &rounded] {
            let mut open_loop = OpenLoop::default();
            open_loop.add(recording, player, &world);
            assert!(open_loop.errors.percentile(90) < 1.0, "{:?}", open_loop.errors);
        }
    }
}

/// Visits the first `seconds` of every followed player in the folder's demos of one format.
fn visit(
    folder: &str,
    format: &str,
    seconds: u32,
    mut act: impl FnMut(&Recording, PlayerId, &World),
) {
    let files = corpus::files(format!("quakeworld/demos/{folder}")).into_iter();
    for file in files.filter(|file| file.to_string_lossy().contains(format)) {
        for mut level in fragmime_demo::read(&corpus::read(file)).unwrap().levels {
            let world = corpus::map("quakeworld", &level.map);
            level.match_ms.end = level.match_ms.end.min(level.match_ms.start + seconds * 1000);
            level.followed().into_iter().for_each(|player| act(&level, player, &world));
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn real_commands_land_where_the_server_put_them() {
    for folder in ["dm2", "dm3", "dm4", "dm6", "drills"] {
        let mut total = OneStep::default();
        visit(folder, ".qwd", 3600, |level, player, world| total.add(level, player, world));
        assert!(total.dry.of > 30_000 && total.dry.percent() >= 99.0, "{folder}: {total:?}");
        assert!(folder != "dm3" || total.wet.percent() >= 95.0, "{total:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn recovery_finds_the_keys_and_jumps_of_first_person_demos() {
    let mut trial = RecoveryTrial::default();
    let sampling = Sampling { hz: 25.0, jitter_ms: 3.0 };
    visit("dm6", ".qwd", 60, |level, player, world| trial.add(level, player, world, sampling));
    let RecoveryTrial { truth, recovered, naive } = trial;
    assert!(recovered.keys.percent() > 80.0 && naive.keys.percent() < 50.0);
    assert!(recovered.jump_recall.percent() > 90.0 && recovered.jump_precision.percent() > 95.0);
    assert!(recovered.velocity.percentile(50) < 12.0);
    assert!(recovered.open_loop.percentile(90) < 10.0 && truth.open_loop.percentile(90) < 5.0);
}

#[test]
#[ignore = "needs the corpus"]
fn commands_recovered_from_server_demos_replay_open_loop() {
    for folder in ["aerowalk", "dm4"] {
        let mut total = OpenLoop::default();
        visit(folder, ".mvd", 60, |level, player, world| total.add(level, player, world));
        assert!(total.errors.0.len() > 1000 && total.knocked.percent() < 4.0, "{folder}");
        assert!(total.errors.percentile(90) < 8.0, "{folder}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn commands_recovered_from_quake2s_duels_reach_the_next_frame() {
    for demo in ["q2demo-myr.dm2", "libq2-testduel.dm2"] {
        let read = |file: String| corpus::read(format!("quake2/{file}"));
        let level = fragmime_demo::read(&read(format!("demos/{demo}"))).unwrap().levels.remove(0);
        let world = World::load(&read(format!("maps/{}.bsp", level.map)), &level.map).unwrap();
        let mut total = NextFrame::default();
        level.followed().into_iter().for_each(|player| total.add(&level, player, &world));
        assert!(total.recovered.of > 2000 && total.recovered.of > 4 * total.left_out, "{demo}");
        assert!(total.recovered.percent() >= 90.0, "{demo}: {:?}", total.recovered);
        assert!(total.commands_ms.abs_diff(total.frames_ms) < total.frames_ms / 100, "{demo}");
    }
}
