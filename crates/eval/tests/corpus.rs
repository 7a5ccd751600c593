//! Figures that are known from an independent implementation and from the demos' own statistics.

use fragmime_core::{CommandTrack, Recording, Track, Viewpoint};
use fragmime_eval::{Classifier, Floor, Measure, Play, Sample, evaluate, score};
use fragmime_testkit::corpus;
use fragmime_world::World;
use std::path::Path;

fn read(path: impl AsRef<Path>) -> Recording {
    let demo = fragmime_demo::read(&corpus::read(path)).unwrap();
    demo.levels.into_iter().max_by_key(|level| level.duration_ms).unwrap()
}

fn folder(map: &str) -> Vec<Recording> {
    corpus::files(format!("quakeworld/demos/{map}")).into_iter().map(read).collect()
}

fn frogbots(map: &str) -> Recording {
    read(format!("quakeworld/demos/frogbots/skill15-{map}.mvd.gz"))
}

fn world(map: &str) -> World {
    corpus::map("quakeworld", map)
}

fn check_frogbots(map: &str, floors: [f32; 6], distances: [f32; 6], still: f32, total: f32) {
    let demos: Vec<_> = folder(map).iter().map(Sample::humans).collect();
    let floor = Floor::of(&demos).unwrap();
    let found = score(&Sample::all(&frogbots(map)), &demos.concat(), &floor).unwrap();
    println!("{map}: {found}\nhumans score {:.2?}", floor.human_scores().values());
    println!("humans' still {:.3?}", Vec::from_iter(demos.iter().flatten().map(Sample::still)));
    let is_close = |found: f32, known: f32| (found / known - 1.0).abs() <= 0.1;
    for (index, measure) in Measure::ALL.iter().enumerate() {
        let row = found.measures[measure];
        assert!(is_close(row.floor, floors[index]), "{measure:?}: {row:?}");
        assert!(is_close(row.distance, distances[index]), "{measure:?}: {row:?}");
    }
    assert!(is_close(found.score, total) && (found.still - still).abs() < 0.01);
}

#[test]
#[ignore = "needs the corpus"]
fn frogbots_on_dm6_get_the_known_answers() {
    let floors = [150.0, 28.7, 15.1, 7.8, 3.7, 14.3];
    check_frogbots("dm6", floors, [420.0, 30.7, 50.8, 14.2, 7.1, 12.7], 0.106, 1.77);
}

#[test]
#[ignore = "needs the corpus"]
fn frogbots_on_dm4_get_the_known_answers() {
    let floors = [93.0, 26.6, 20.9, 6.0, 2.4, 9.0];
    check_frogbots("dm4", floors, [102.0, 38.4, 76.8, 18.7, 6.1, 8.8], 0.008, 1.88);
}

#[test]
#[ignore = "needs the corpus"]
fn frogbots_give_themselves_away() {
    let world = world("dm6");
    let humans: Vec<_> =
        folder("dm6").iter().map(|demo| Play::humans(demo, Some(&world))).collect();
    let evaluation = evaluate(&[Play::all(&frogbots("dm6"), Some(&world))], &humans, &[]).unwrap();
    println!("{evaluation}");
    for name in ["turn", "place", "still"] {
        assert!(evaluation.giveaways.iter().any(|giveaway| giveaway.name == name), "{name}");
    }
    let lightning = evaluation.habits.iter().find(|habit| habit.name == "accuracy.lg").unwrap();
    assert!((0.55..=0.66).contains(&lightning.candidate.unwrap()), "{lightning:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn nearly_every_recorded_hit_is_traced_to_a_shot() {
    let duel = read("quakeworld/demos/aerowalk/20240617-1927_1on1_dago_vs_floc[aerowalk].mvd");
    let humans = [Play::all(&duel, None)];
    assert_eq!(humans[0].len(), 2);
    for (player, play) in duel.followed().into_iter().zip(&humans[0]) {
        let (tally, evaluation) =
            (duel.tally(player), evaluate(&[vec![play.clone()]], &humans, &[]).unwrap());
        for weapon in ["rl", "lg"] {
            let habit = evaluation.habits.iter().find(|h| h.name == format!("accuracy.{weapon}"));
            let counted = tally.hits[weapon] as f32 / tally.shots[weapon] as f32;
            assert!((habit.unwrap().candidate.unwrap() - counted).abs() < 0.01, "{habit:?}");
        }
    }
}

/// One play for each match, in the order of the files.
fn matches_of(person: &str, recordings: &[Recording]) -> Vec<Play> {
    let plays = recordings.iter().flat_map(|recording| Play::all(recording, None));
    plays.filter(|play| play.name.to_lowercase().contains(person)).collect()
}

fn classify<'a>(what: &str, sides: [impl IntoIterator<Item = &'a Play>; 2]) -> Classifier {
    let [own, theirs] = sides.map(|side| Vec::from_iter(side.into_iter().map(|play| vec![play])));
    let found = Classifier::of(&own, &theirs, &[]).unwrap();
    let Classifier { auc, auc_interval, minute_auc, minute_auc_interval, .. } = &found;
    println!(
        "{what}: {auc:.3} {auc_interval:.2?}, a minute {minute_auc:.3?} {minute_auc_interval:.2?}"
    );
    found
}

#[test]
#[ignore = "needs the corpus"]
fn the_classifier_tells_two_people_apart_and_neither_from_himself() {
    let recordings = folder("povdmm4");
    let people = ["jean", "luchten"].map(|person| matches_of(person, &recordings));
    let rivals = classify("Jean against LuchteN", people.each_ref());
    let selves = people.each_ref().map(|plays| {
        classify(&plays[0].name, [0, 1].map(|first| plays[first..].iter().step_by(2)))
    });
    assert!(rivals.auc > 0.94 && rivals.minute_auc.unwrap() > 0.95 && !rivals.tells.is_empty());
    for (found, minute) in selves.iter().zip([0.67, 0.5]) {
        assert!((found.auc - 0.49).abs() <= 0.05 && found.tells.is_empty(), "{found:?}");
        let interval = found.minute_auc_interval.unwrap();
        assert!((interval.low..interval.high).contains(&minute), "{found:?}");
    }
}

/// The recorder's play as a server demo with a frame every `frame_ms`, written and read back.
fn as_server_demo(recording: &Recording, frame_ms: usize) -> Recording {
    let mut player = recording.player(recording.followed()[0]).clone();
    let (old, mut track) = (&player.track, Track::default());
    for time_ms in (old.time_ms[0]..old.time_ms[old.len() - 1]).step_by(frame_ms) {
        let row = old.row_at(time_ms).unwrap();
        let (from_ms, to_ms) = (old.time_ms[row], old.time_ms[row + 1]);
        let is_joined = old.origin[row].distance(old.origin[row + 1]) < 100.0;
        let share =
            if is_joined { (time_ms - from_ms) as f32 / (to_ms - from_ms) as f32 } else { 0.0 };
        track.time_ms.push(time_ms);
        track.origin.push(old.origin[row].lerp(old.origin[row + 1], share));
        track.view.push(old.view[row].lerp(old.view[row + 1], share));
        track.velocity.push(None);
        track.alive.push(old.alive[row]);
        track.powerups.push(old.powerups[row]);
        track.after_command.push(None);
    }
    (player.track, player.commands) = (track, CommandTrack::default());
    let alone = Recording {
        viewpoint: Viewpoint::Server,
        players: vec![player],
        events: Vec::new(),
        projectiles: Vec::new(),
        ..recording.clone()
    };
    fragmime_demo::read(&fragmime_demo::write(&alone).unwrap()).unwrap().levels.remove(0)
}

#[test]
#[ignore = "needs the corpus"]
fn the_classifier_does_not_detect_the_format_or_the_frame_rate() {
    for (map, frame_ms) in [("dm6", 33), ("dm6", 50), ("dm3", 33)] {
        let first_person = folder(map);
        let rewritten = Vec::from_iter(first_person.iter().map(|it| as_server_demo(it, frame_ms)));
        let what = format!("{map}, .qwd against .mvd with frames of {frame_ms} ms");
        let found = classify(&what, [&matches_of("", &rewritten), &matches_of("", &first_person)]);
        assert!((found.auc - 0.5).abs() < 0.1, "{found:?}");
    }
}
