//! Several matches on one level, scores after the end, and the mods that run matches.

use crate::people::{each_sample, scores};
use crate::sample::{LENGTH_MS, SAMPLES, Sample};
use fragmime_core::{EventKind, Recording};
use fragmime_demo::{Format, read, write};

const END_MS: u32 = 45_000;

fn with_lines(sample: &Sample, lines: &[(u32, &str)]) -> Sample {
    let mut sample = sample.clone();
    lines.iter().for_each(|&(time_ms, line)| sample.insert(time_ms, &sample.announcement(line)));
    sample
}

#[test]
fn two_finished_matches_are_two_levels_that_share_nothing() {
    let (begun, over) = ("The match has begun!", "The match is over");
    for (sample, clean) in each_sample() {
        let lines = [(200, begun), (END_MS, over), (END_MS + 200, begun), (LENGTH_MS - 200, over)];
        let levels = read(&with_lines(&sample, &lines).bytes()).unwrap().levels;
        let [first, second] = &levels[..] else { panic!("{:?}", sample.format) };
        assert_eq!(first.duration_ms + second.duration_ms, clean.duration_ms);
        assert!(second.match_ms.start <= 200 && second.match_ms.len() > 44_000);
        assert_eq!(first.fingerprint() == clean.fingerprint(), sample.is_quakeworld());
        for (id, whole) in (0..).zip(&clean.players) {
            let [one, two] = [first, second].map(|level| scores(level, id));
            assert_eq!([1, 2].map(|at| one[at] + two[at]), scores(clean, id)[1..3]);
            let [one, two] = [first, second].map(|level| &level.players[usize::from(id)]);
            assert!([&one.track.origin[..], &two.track.origin].concat() == whole.track.origin);
            assert_eq!(
                two.track.time_ms[0] + first.duration_ms,
                whole.track.time_ms[one.track.len()]
            );
            let ran = |player: &fragmime_core::Player| {
                Some(player.commands.command[(*player.track.after_command.last()?)? as usize])
            };
            assert_eq!(ran(two), ran(whole));
            assert_eq!(two.inventory.at(0), whole.inventory.at(first.duration_ms));
        }
        assert_eq!(read(&write(second).unwrap()).unwrap().levels[0].players.len(), 2);
    }
}

fn last_score(level: &Recording, id: u16) -> i32 {
    let score = level.events.iter().rev().find_map(|event| match event.kind {
        EventKind::Score { player, frags } if player.0 == id => Some(frags),
        _ => None,
    });
    score.unwrap_or(0)
}

#[test]
fn the_score_stands_when_the_match_is_over() {
    for (sample, clean) in each_sample() {
        let mut sample = with_lines(&sample, &[(END_MS, "The match is over")]);
        if sample.is_quakeworld() {
            sample.insert(END_MS + 100, &[14, 0, 0, 0, 14, 1, 0, 0]);
        }
        let level = sample.level();
        let then = Recording { events: clean.events_in(0..END_MS).to_vec(), ..clean.clone() };
        let expected = [0, 1].map(|id| last_score(&then, id));
        assert!(expected != [0, 0] && expected != [0, 1].map(|id| last_score(clean, id)));
        assert_eq!([0, 1].map(|id| last_score(&level, id)), expected, "{:?}", sample.format);
        assert_eq!([0, 1].map(|id| level.players[id].frags), expected, "{:?}", sample.format);
    }
}

fn variant(folder: &str, keys: &str) -> Option<String> {
    let mut sample = SAMPLES.iter().find(|it| it.0.format == Format::Qwd).unwrap().0.clone();
    sample.blocks.truncate(20);
    sample.reword(0, &[(b"qw\0\0Yard", format!("{folder}\0\0Yard").as_bytes())]);
    sample.blocks[0].messages.extend(format!("\x09fullserverinfo \"{keys}\"\n\0").bytes());
    sample.level().variant
}

#[test]
fn a_match_mod_is_ordinary_under_any_folder_and_other_mods_are_not() {
    for (folder, keys, expected) in [
        ("kt", "", None),
        ("duel27", r"\status\Standby", None),
        ("league", r"\kmod\1.66", None),
        ("painkeep", "", Some("painkeep")),
        ("ctf", r"\status\Standby", Some("ctf")),
        ("fortress", r"\status\Countdown", Some("fortress")),
        ("ca2", r"\status\Standby", Some("ca2")),
    ] {
        assert_eq!(variant(folder, keys).as_deref(), expected, "{folder}");
    }
}

#[test]
fn ktx_modes_with_other_rules_are_variants() {
    for (mode, expected) in [
        ("2on2on2", None),
        ("ffa", None),
        ("1on1-yw", Some("yawnmode")),
        ("4on4-df", Some("damage frags")),
        ("1on1-gm", Some("grenade mode")),
        ("blitz2v2", Some("blitz")),
        ("Blitz4v4", Some("blitz")),
        ("wipeout-wo-df", Some("wipeout")),
    ] {
        assert_eq!(variant("ktx", &format!(r"\mode\{mode}")).as_deref(), expected, "{mode}");
    }
}
