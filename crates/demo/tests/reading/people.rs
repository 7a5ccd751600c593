//! Players who rename, leave, come back, watch, pause and warm up.

use crate::sample::{Block, LENGTH_MS, SAMPLES, Sample};
use fragmime_core::{Game, PlayerId, Recording};
use fragmime_demo::{Format, Pause, read};

/// Deaths follow it, and none is near.
const THEN_MS: u32 = 2000;

type Names<'a> = [&'a [u8]; 2];

impl Sample {
    pub fn is_quakeworld(&self) -> bool {
        self.format.game() == Game::QuakeWorld
    }

    /// `name` may be followed by more keys.
    pub fn seat(&self, slot: u8, user_id: u8, name: &[u8]) -> Vec<u8> {
        let (key, skin): (&[u8], &[u8]) =
            if name.is_empty() { (b"", b"") } else { (b"\\name\\", b"\\male/grunt") };
        match self.format {
            Format::Mvd | Format::Qwd => [&[40, slot, user_id, 0, 0, 0], key, name, &[0]].concat(),
            Format::Dm2 => [&[13, 0x20 + slot, 5], name, skin, &[0]].concat(),
            Format::Mvd2 => [&[5, 0x20 + slot, 5], name, skin, &[0]].concat(),
        }
    }

    fn key(slot: u8, key: &[u8], value: &[u8]) -> Vec<u8> {
        [&[51, slot], key, &[0], value, &[0]].concat()
    }

    pub fn announcement(&self, line: &str) -> Vec<u8> {
        let code = match self.format {
            Format::Mvd | Format::Qwd => 8,
            Format::Dm2 => 10,
            Format::Mvd2 => 17,
        };
        [&[code, 2], line.as_bytes(), b"\n\0"].concat()
    }

    /// The obituaries from then on use the new names too.
    fn renamed(&self, clean: &Recording, names: [&[u8]; 2]) -> Self {
        let (mut sample, old) = (self.clone(), names_in(clean));
        sample.reword(THEN_MS, &[(old[0], names[0]), (old[1], names[1])]);
        for (slot, name) in (0..).zip(names) {
            let message = match self.is_quakeworld() {
                true => Self::key(slot, b"name", name),
                false => self.seat(slot, 0, name),
            };
            sample.insert(THEN_MS, &message);
        }
        sample
    }
}

fn names_in(level: &Recording) -> [&[u8]; 2] {
    [0, 1].map(|row| level.players[row].name.as_bytes())
}

pub fn each_sample() -> impl Iterator<Item = (Sample, &'static Recording)> {
    SAMPLES.iter().map(|(sample, clean)| (sample.clone(), &clean.levels[0]))
}

pub fn scores(level: &Recording, id: u16) -> [i64; 4] {
    let tally = level.tally(PlayerId(id));
    [tally.frags.into(), tally.kills.into(), tally.deaths.into(), tally.suicides.into()]
}

#[test]
fn a_rename_changes_only_the_name() {
    for (sample, clean) in each_sample() {
        let [first, second] = names_in(clean);
        let coloured: Vec<u8> = first.iter().map(|letter| letter | 0x80).collect();
        let longer = [second, b" was"].concat();
        let cases: [(Names, Names); 5] = [
            ([b"ann", second], [b"ann", second]),
            ([second, first], [second, first]),
            ([&longer, second], [&longer, second]),
            ([&coloured, second], [first, second]),
            ([b"\x90\xe1\x13\x91\x05", b"\xe2ob"], [b"[a1].", b"bob"]),
        ];
        for (names, shown) in cases {
            let mut expected = clean.clone();
            for (player, name) in expected.players.iter_mut().zip(shown) {
                player.name = String::from_utf8(name.to_vec()).unwrap();
            }
            let level = sample.renamed(clean, names).level();
            assert!(level == expected, "{:?}, {names:?}", sample.format);
        }
    }
}

#[test]
fn taking_another_players_name_takes_none_of_their_score() {
    for (sample, clean) in each_sample() {
        let name = names_in(clean)[1];
        let level = sample.renamed(clean, [name, name]).level();
        assert_eq!(names_in(&level), [name, name]);
        assert_eq!(
            [0, 1].map(|id| scores(&level, id)),
            [0, 1].map(|id| scores(clean, id)),
            "{:?}",
            sample.format
        );
    }
}

#[test]
fn somebody_who_reconnects_is_one_player() {
    for (mut sample, clean) in each_sample() {
        let (gone, back) = (sample.seat(1, 2, b""), sample.seat(1, 9, names_in(clean)[1]));
        sample.insert(THEN_MS, &[gone, back].concat());
        let mut level = sample.level();
        level.players[1].is_bot = clean.players[1].is_bot;
        assert!(level == *clean, "{:?}", sample.format);
    }
}

#[test]
fn userinfo_that_is_emptied_for_a_moment_changes_nothing() {
    for (mut sample, clean) in each_sample().filter(|(sample, _)| sample.is_quakeworld()) {
        // More often than a level has seats, and across deaths and changes of score.
        for time_ms in (THEN_MS..LENGTH_MS - 1000).step_by(300) {
            for (slot, name) in (0..).zip(names_in(clean)) {
                sample.insert(time_ms, &sample.seat(slot, 0, b""));
                sample.insert(time_ms + 30, &sample.seat(slot, 0, name));
            }
        }
        let level = sample.level();
        assert_eq!([0, 1].map(|id| scores(&level, id)), [0, 1].map(|id| scores(clean, id)));
        assert!(level.players == clean.players, "{:?}", sample.format);
    }
}

#[test]
fn the_ghost_of_somebody_who_left_is_no_player() {
    for (mut sample, clean) in each_sample().filter(|(sample, _)| sample.is_quakeworld()) {
        let ghost = sample.seat(2, 0, &[b"\x83 ", names_in(clean)[1]].concat());
        let (its_score, wipe) = (vec![14, 2, 7, 0], vec![14, 1, 0, 0]);
        sample.insert(LENGTH_MS - 50, &[ghost, its_score, wipe, sample.seat(1, 2, b"")].concat());
        assert!(sample.level().players == clean.players, "{:?}", sample.format);
        sample.insert(LENGTH_MS - 20, b"\x28\x02\0\0\0\0\\name\\\0");
        assert!(sample.level().players == clean.players, "{:?}", sample.format);
    }
}

#[test]
fn a_reused_slot_is_another_player() {
    for (mut sample, clean) in each_sample() {
        sample.reword(THEN_MS, &[(names_in(clean)[1], b"newcomer")]);
        sample.insert(THEN_MS, &[sample.seat(1, 2, b""), sample.seat(1, 9, b"newcomer")].concat());
        let level = sample.level();
        let [_, leaver, newcomer] = &level.players[..] else { panic!("{:?}", sample.format) };
        assert_eq!((&leaver.name, &*newcomer.name), (&clean.players[1].name, "newcomer"));
        let rows = [&leaver.track.origin[..], &newcomer.track.origin].concat();
        assert!(rows == clean.players[1].track.origin, "{:?}", sample.format);
        let counts = [0, 1, 2].map(|id| scores(&level, id));
        assert_eq!(counts, [scores(clean, 0), [0; 4], scores(clean, 1)], "{:?}", sample.format);
    }
}

#[test]
fn spectators_change_nothing_even_under_a_players_name() {
    for (sample, clean) in each_sample() {
        for name in [b"guest", names_in(clean)[1]] {
            let mut sample = sample.clone();
            let mark: &[u8] = if sample.is_quakeworld() { b"\\*spectator\\1" } else { b"" };
            sample.insert(THEN_MS, &sample.seat(2, 9, &[name, mark].concat()));
            sample.insert(LENGTH_MS - 1000, &sample.seat(2, 9, b""));
            assert!(sample.level() == *clean, "{:?}, {name:?}", sample.format);
        }
    }
}

#[test]
fn a_bot_among_humans_is_marked() {
    for (mut sample, clean) in each_sample().filter(|(sample, _)| sample.is_quakeworld()) {
        sample.insert(
            THEN_MS,
            &[Sample::key(0, b"*bot", b""), Sample::key(1, b"*bot", b"1")].concat(),
        );
        let mut expected = clean.clone();
        (expected.players[0].is_bot, expected.players[1].is_bot) = (false, true);
        assert!(sample.level() == expected, "{:?}", sample.format);
    }
}

#[test]
fn the_warm_up_is_not_counted() {
    const START_MS: u32 = 40_000;
    for (mut sample, clean) in each_sample() {
        sample.insert(THEN_MS, &sample.announcement("Match stopped by majority vote"));
        sample.insert(START_MS, &sample.announcement("The match has begun!"));
        let level = sample.level();
        assert!(level.match_ms.start.abs_diff(START_MS) <= 100, "{:?}", sample.format);
        let expected =
            Recording { match_ms: level.match_ms.start..clean.match_ms.end, ..clean.clone() };
        for id in [0, 1] {
            assert_eq!(scores(&level, id)[1..], scores(&expected, id)[1..], "{:?}", sample.format);
        }
        assert_ne!([0, 1].map(|id| scores(&level, id)[2]), [0, 1].map(|id| scores(clean, id)[2]));
    }
}

/// Five seconds in which the server repeats itself, and the recorder goes on sending commands.
fn paused(sample: &Sample, at_ms: u32) -> Sample {
    let mut sample = sample.clone();
    let row = sample.blocks.iter().rposition(|block| block.time_ms <= at_ms).unwrap();
    let mut later = sample.blocks.split_off(row + 1);
    let last = sample.blocks[row].clone();
    let block = |tenths: u32, head: &[u8], messages| Block {
        time_ms: last.time_ms + tenths * 100,
        head: head.to_vec(),
        messages,
    };
    for tenths in 0..=50 {
        let switch = vec![24, u8::from(tenths < 50)];
        sample.blocks.extend(match sample.format {
            Format::Mvd => vec![block(
                tenths,
                &[6],
                [[42, 0, 0, 0, 0].repeat(usize::from(tenths > 0)), switch].concat(),
            )],
            Format::Qwd if tenths == 0 => vec![block(0, &last.head, switch)],
            Format::Qwd => {
                let command = block(tenths, &sample.blocks[row - 1].head, Vec::new());
                vec![command, block(tenths, &last.head, [&last.messages[..22], &switch].concat())]
            }
            _ => vec![block(tenths, &[], vec![6, 0, 255, 0, 0]); usize::from(tenths > 0)],
        });
    }
    for block in &mut later {
        block.time_ms += 5000;
        if let (Format::Qwd, [1, _, _, _, _, ack @ ..]) = (sample.format, &mut block.head[..]) {
            let answered = u32::from_le_bytes(ack.try_into().unwrap()) + 50;
            ack.copy_from_slice(&answered.to_le_bytes());
        }
    }
    sample.blocks.extend(later);
    sample
}

/// A `.dm2`'s pauses are tried among the Quake II tests.
#[test]
fn a_pause_is_cut_out_of_the_clock() {
    for (sample, clean) in each_sample().filter(|(sample, _)| sample.format != Format::Dm2) {
        let demo = read(&paused(&sample, 40_000).bytes()).unwrap();
        let [Pause { after_ms, length_ms: 5000 }] = demo.pauses[0][..] else {
            panic!("{:?}: {:?}", sample.format, demo.pauses)
        };
        assert!(after_ms.abs_diff(40_000) < 100 && demo.warnings.is_empty());
        assert!(demo.levels[0] == *clean, "{:?}", sample.format);
    }
}

#[test]
fn an_early_pause_keeps_the_rows_that_the_fingerprint_covers() {
    for (sample, clean) in each_sample().filter(|(sample, _)| sample.is_quakeworld()) {
        let sample = paused(&sample, THEN_MS);
        let mut unannounced = sample.clone();
        for block in unannounced.blocks.iter_mut().filter(|it| it.messages.ends_with(&[24, 1])) {
            *block.messages.last_mut().unwrap() = 0;
        }
        let level = sample.level();
        assert_eq!(level.fingerprint(), unannounced.level().fingerprint());
        assert!(level.duration_ms == clean.duration_ms && level.events == clean.events);
    }
}

#[test]
fn a_pause_whose_end_is_lost_ends_when_the_players_move() {
    for (mut sample, clean) in each_sample().filter(|(sample, _)| sample.is_quakeworld()) {
        sample.insert(40_000, &[24, 1]);
        assert!(clean.duration_ms - sample.level().duration_ms < 2000);
    }
}
