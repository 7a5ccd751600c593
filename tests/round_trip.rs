//! Matches played in the arena come back from their demos.

mod common;

use fragmime_core::{EventKind, Recording};

/// The events that hold no place, which the demo rounds.
fn story(recording: &Recording) -> Vec<(u32, String)> {
    let told = recording.events.iter().filter_map(|event| {
        let text = match event.kind {
            EventKind::Pickup { player, item, .. } => format!("{player:?} takes {item:?}"),
            EventKind::Damage { victim, attacker, amount, cause, .. } => {
                format!("{victim:?} loses {amount} to {attacker:?} by {cause:?}")
            }
            EventKind::Sound { .. } | EventKind::Impact { .. } | EventKind::Beam { .. } => {
                return None;
            }
            kind => format!("{kind:?}"),
        };
        Some((event.time_ms, text))
    });
    let mut story: Vec<_> = told.collect();
    story.sort();
    story
}

#[test]
fn players_commands_and_events_survive() {
    for (arena, players, mode, teams) in [
        ("kiln", 2, 3, false),
        ("millrace", 8, 1, true),
        ("kiln", 16, 4, false),
        ("millrace", 16, 3, false),
    ] {
        let played = common::scripted_match(arena, players, mode, teams, 60);
        let demo = fragmime_demo::read(&fragmime_demo::write(&played).unwrap()).unwrap();
        let back = &demo.levels[0];
        assert_eq!(
            (&back.map, back.rules, &back.match_ms),
            (&played.map, played.rules, &played.match_ms)
        );
        assert_eq!((back.players.len(), demo.warnings.len()), (players, 0));
        let (ours, theirs) = (story(back), story(&played));
        let lost: Vec<_> =
            theirs.iter().filter(|event| ours.binary_search(event).is_err()).collect();
        let added: Vec<_> =
            ours.iter().filter(|event| theirs.binary_search(event).is_err()).collect();
        assert_eq!((lost, added), (vec![], vec![]), "lost and added on {arena}");
        for id in played.player_ids() {
            let (ours, theirs) = (back.player(id), played.player(id));
            assert_eq!(back.tally(id), played.tally(id));
            assert_eq!((&ours.name, &ours.team, ours.is_bot), (&theirs.name, &theirs.team, true));
            assert!(ours.commands == theirs.commands, "commands differ");
            assert!(ours.track.after_command == theirs.track.after_command, "pairing differs");
            assert!(ours.inventory == theirs.inventory, "belongings differ");
        }
    }
}
