use crate::matches::{brawl, playground};
use crate::stage::*;
use fragmime_arena::ReplayObserver;
use fragmime_core::{quakeworld::*, *};

fn witnessed(played: &Played, recording: &Recording, role: usize) -> Vec<Observation> {
    let mut observer = ReplayObserver::new(recording, &played.world, played.id(role));
    played.seen[role]
        .iter()
        .map(|live| observer.observe(live.time_ms, live.body, live.view))
        .collect()
}

/// Keeps some rows of each track, and takes out their velocities if asked.
fn thinned(
    recording: &Recording,
    velocities: bool,
    keep: impl Fn(PlayerId, u32) -> bool,
) -> Recording {
    let mut thinned = recording.clone();
    for id in recording.player_ids() {
        let (full, mut track) = (&recording.player(id).track, Track::default());
        for row in (0..full.len()).filter(|&row| keep(id, full.time_ms[row])) {
            track.time_ms.push(full.time_ms[row]);
            track.origin.push(full.origin[row]);
            track.view.push(full.view[row]);
            track.velocity.push(full.velocity[row].filter(|_| velocities));
            track.alive.push(full.alive[row]);
            track.powerups.push(full.powerups[row]);
            track.after_command.push(None);
        }
        thinned.players[id.index()].track = track;
    }
    thinned
}

#[test]
fn a_replay_observer_perceives_what_the_agent_did() {
    let mut stage = playground().mode(3);
    stage.rules.teams = true;
    let played = stage.play_teams(90.0, &["red", "blue", "red", "blue"], brawl);
    let (mut velocity_errors, mut unlike) = (Vec::new(), 0);
    for role in 0..4 {
        for (mut replayed, live) in
            witnessed(&played, &played.recording, role).into_iter().zip(&played.seen[role])
        {
            // A recording holds no velocities of projectiles, so they are the one estimate.
            unlike += usize::from(replayed.projectiles.len() != live.projectiles.len());
            for truth in &live.projectiles {
                let same = replayed.projectiles.iter().find(|it| it.origin == truth.origin);
                velocity_errors.extend(same.map(|it| it.velocity.distance(truth.velocity)));
            }
            replayed.projectiles.clone_from(&live.projectiles);
            assert_eq!(&replayed, live);
        }
    }
    assert!(unlike * 100 < velocity_errors.len(), "{unlike} of {}", velocity_errors.len());
    assert!(quantile(velocity_errors, 0.9) < 10.0);
}

#[test]
fn a_slow_server_demo_is_interpolated() {
    let played = playground().play(60.0, brawl);
    let demo = thinned(&played.recording, false, |_, time_ms| time_ms % 39 == 0);
    let (mut places, mut velocities) = (Vec::new(), Vec::new());
    for (replayed, live) in witnessed(&played, &demo, 0).iter().zip(&played.seen[0]) {
        for truth in &live.players {
            if let Some(seen) = replayed.players.iter().find(|seen| seen.id == truth.id) {
                places.push(seen.origin.distance(truth.origin));
                velocities.push(seen.velocity.distance(truth.velocity));
            }
        }
    }
    assert!(quantile(places, 0.95) < 1.5);
    assert!(quantile(velocities, 0.5) < 20.0);
}

#[test]
fn in_first_person_others_are_run_forward_and_then_gone() {
    let played =
        Stage::facing(1500).play(2.0, |role, seen| if role == 1 { run(seen) } else { idle(seen) });
    let mut demo = thinned(&played.recording, true, |id, ms| id == played.id(0) || ms <= 1000);
    demo.viewpoint = Viewpoint::FirstPerson(played.id(0));
    let replayed = witnessed(&played, &demo, 0);
    assert_near(replayed[84].players[0].origin.x, played.seen[0][84].players[0].origin.x, 0.1);
    assert!(replayed[90].players.is_empty());
}

#[test]
fn after_a_gap_only_deaths_are_news() {
    let played = Stage::facing(100).solo(4.0, |seen| fire(seen, SHOTGUN));
    let mut observer = ReplayObserver::new(&played.recording, &played.world, played.id(0));
    let mut observe = |time_ms| observer.observe(time_ms, played.last(0).body, Angles::default());
    assert!(observe(0).relocated);
    let late = observe(3900);
    assert!(late.sounds.is_empty() && late.fired.is_none() && !late.relocated);
    assert_eq!(late.opponents_died, [played.id(1)]);
    assert_eq!(observe(13).fired, Some(SHOTGUN), "going back starts afresh");
}

#[test]
fn items_are_matched_by_kind_and_place() {
    let stage = Stage::facing(-500).point("item_armor1", [300, 0, 24], "");
    let played = stage.point("item_armor2", [300, 40, 24], "").solo(0.1, idle);
    let mut demo = played.recording.clone();
    demo.items.remove(0);
    demo.items[0].origin.y -= 30.0;
    let items = &witnessed(&played, &demo, 0)[0].items;
    let found: Vec<_> = items.iter().map(|item| (item.kind, item.present)).collect();
    assert_eq!(found, [(GREEN_ARMOUR, false), (YELLOW_ARMOUR, true)]);
}
