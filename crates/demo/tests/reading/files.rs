//! Files that are cut off, padded, packed, joined or damaged.

use crate::common::qwd;
use crate::sample::{LENGTH_MS, SAMPLES, Sample, gzip, kills_after};
use fragmime_core::Recording;
use fragmime_demo::{Demo, DemoError, Format, read};

/// Stored, so that the content's blocks can be seen in it.
fn zip(content: &[u8]) -> Vec<u8> {
    let size = (content.len() as u32).to_le_bytes();
    let head = [&b"PK\x03\x04\x0a\0"[..], &[0; 12], &size, &size, b"\x04\0\0\0demo"].concat();
    [&head, content, b"PK\x05\x06", &[0; 18]].concat()
}

fn assert_warns(demo: &Demo, cause: &str) {
    let is_named = demo.warnings.iter().any(|warning| warning.contains(cause));
    assert!(is_named, "{:?} lacks {cause:?}: {:?}", demo.format, demo.warnings);
}

/// `part` is the clean demo up to about `time_ms`, and nothing else.
fn assert_is_start(part: &Demo, clean: &Demo, time_ms: u32) {
    let ([level], whole) = (&part.levels[..], &clean.levels[0]) else { panic!("two levels") };
    assert!(level.duration_ms.abs_diff(time_ms) <= 200, "{:?} {}", clean.format, level.duration_ms);
    assert_eq!(level.players.len(), whole.players.len());
    for (player, whole) in level.players.iter().zip(&whole.players) {
        assert!(whole.track.origin.starts_with(&player.track.origin), "{:?}", clean.format);
        assert!(whole.commands.command.starts_with(&player.commands.command));
    }
}

/// Each way to end within the block of this time, or just before it.
fn cuts(sample: &Sample, time_ms: u32) -> impl Iterator<Item = Vec<u8>> {
    let (pieces, row) = (sample.pieces(), sample.row_at(time_ms));
    let lengths = [0, 1, 3, 8, pieces[row].len() * 3 / 4];
    lengths
        .into_iter()
        .map(move |length| [&pieces[..row].concat(), &pieces[row][..length]].concat())
}

#[test]
fn a_cut_off_demo_gives_its_start() {
    for (sample, clean) in &*SAMPLES {
        for bytes in cuts(sample, 40_000) {
            let demo = read(&bytes).unwrap();
            assert_warns(&demo, "cut off");
            assert_is_start(&demo, clean, 40_000);
        }
        let cause = read(&sample.bytes()[..24]).unwrap_err();
        assert_eq!(cause, DemoError::NoLevel, "{:?}", sample.format);
    }
}

#[test]
fn zeros_after_a_cut_are_not_taken_for_play() {
    for (sample, clean) in &*SAMPLES {
        for bytes in cuts(sample, 40_000) {
            let demo = read(&[bytes, vec![0; 70_000]].concat()).unwrap();
            assert_warns(&demo, "zero bytes");
            assert_is_start(&demo, clean, 40_000);
        }
    }
}

#[test]
fn a_zip_after_a_cut_is_not_taken_for_play() {
    for (sample, clean) in &*SAMPLES {
        let start = sample.pieces()[..sample.row_at(40_000)].concat();
        let demo = read(&[start, zip(&sample.bytes())].concat()).unwrap();
        assert_warns(&demo, "cut off");
        assert_is_start(&demo, clean, 40_000);
    }
}

#[test]
fn what_follows_the_end_changes_nothing() {
    for (sample, clean) in &*SAMPLES {
        let bytes = sample.bytes();
        for tail in [zip(&bytes), b"\r\nDownloaded from the league's site.\r\n".to_vec()] {
            assert!(read(&[&bytes, &tail[..]].concat()).unwrap() == *clean, "{:?}", sample.format);
        }
        let padded = read(&[bytes, vec![0; 4000]].concat()).unwrap();
        assert!(padded.levels == clean.levels, "{:?}", sample.format);
        match sample.format {
            // Its end marker is zeros too, so padding looks like a cut.
            Format::Mvd2 => assert_warns(&padded, "zero bytes"),
            _ => assert_eq!(padded.warnings, clean.warnings),
        }
    }
}

#[test]
fn gzip_of_any_make_gives_the_clean_result() {
    for (sample, clean) in &*SAMPLES {
        let (bytes, once) = (sample.bytes(), gzip(&sample.bytes()));
        let members = bytes.chunks(10_001).chain([&[][..]]).flat_map(gzip).collect();
        let (padded, with_zip) =
            ([&once, &[0; 512][..]].concat(), [once.clone(), zip(b"")].concat());
        for (make, packed) in [gzip(&once), once, members, padded, with_zip].iter().enumerate() {
            assert!(read(packed).unwrap() == *clean, "{:?}, make {make}", sample.format);
        }
    }
}

#[test]
fn a_cut_off_gzip_gives_the_start() {
    for (sample, clean) in &*SAMPLES {
        let mut packed = gzip(&sample.bytes());
        packed.truncate(packed.len() / 2);
        let demo = read(&packed).unwrap();
        assert_warns(&demo, "gzip data is cut off");
        assert!(demo.levels[0].duration_ms > LENGTH_MS / 3);
        assert_is_start(&demo, clean, demo.levels[0].duration_ms);
        packed.resize(1 << 20, 0);
        assert!(read(&packed).unwrap().levels == demo.levels, "{:?}", sample.format);
    }
}

#[test]
fn two_demos_in_a_file_are_two_levels() {
    for (sample, clean) in &*SAMPLES {
        let (bytes, mut pieces) = (sample.bytes(), sample.pieces());
        pieces.pop();
        let map_change = [&pieces.concat(), bytes.strip_prefix(b"MVD2").unwrap_or(&bytes)].concat();
        for joined in [map_change, bytes.repeat(2), gzip(&bytes).repeat(2)] {
            let demo = read(&joined).unwrap();
            assert_eq!((demo.levels.len(), demo.warnings), (2, vec![]), "{:?}", sample.format);
            assert!(demo.levels.iter().all(|it| *it == clean.levels[0]), "{:?}", sample.format);
        }
    }
}

#[test]
fn archives_and_empty_files_are_named() {
    let tar = [&b"demo.mvd"[..], &[0; 249], b"ustar\x0000", &[0; 247]].concat();
    let seven = b"7z\xbc\xaf\x27\x1c\0\x04".to_vec();
    for (kind, bytes) in [("ZIP", zip(&SAMPLES[0].0.bytes())), ("7z", seven), ("tar", gzip(&tar))] {
        assert_eq!(read(&bytes), Err(DemoError::Archive(kind)));
    }
    assert_eq!(read(&gzip(b"")), Err(DemoError::Empty));
}

/// Of a block of messages for everybody.
#[derive(Clone, Copy)]
struct Layout {
    length: usize,
    messages: usize,
    /// The code that opens a level.
    server_data: u8,
}

fn layout(format: Format) -> Layout {
    let (length, messages, server_data) = match format {
        Format::Mvd => (2, 6, 11),
        Format::Qwd => (5, 17, 11),
        Format::Dm2 => (0, 4, 12),
        Format::Mvd2 => (0, 2, 4),
    };
    Layout { length, messages, server_data }
}

fn assert_same_ending(level: &Recording, clean: &Recording, from_ms: u32, case: &str) {
    let lost_ms = clean.duration_ms.abs_diff(level.duration_ms);
    assert!(lost_ms <= 2000, "{case}: {lost_ms} ms");
    assert_eq!(level.players.len(), clean.players.len(), "{case}");
    for (player, whole) in level.players.iter().zip(&clean.players) {
        let ending = &whole.track.origin[whole.track.row_at(from_ms).unwrap()..];
        assert!(player.name == whole.name && player.track.origin.ends_with(ending), "{case}");
    }
    assert_eq!(kills_after(level, from_ms - lost_ms), kills_after(clean, from_ms), "{case}");
    let changes = |level: &Recording| {
        level.items.iter().flat_map(|item| &item.time_ms).filter(|&&time| time >= from_ms).count()
    };
    assert!(changes(level) + 2 >= changes(clean), "{case}: the items stand still");
}

#[test]
fn play_survives_a_damaged_block() {
    type Damage = fn(&mut [u8], Layout);
    let damages: [(&str, Damage); 7] = [
        ("a longer length", |block, Layout { length, .. }| block[length + 1] ^= 0x24),
        ("a slightly longer length", |block, Layout { length, .. }| {
            block[length] = block[length].wrapping_add(3)
        }),
        ("a shorter length", |block, Layout { length, .. }| {
            block[length] = block[length].wrapping_sub(3)
        }),
        ("a header of ones", |block, Layout { length, .. }| block[length..length + 4].fill(0xff)),
        ("an unknown message", |block, layout| block[layout.messages] = 0xff),
        ("a false new level", |block, layout| block[layout.messages] = layout.server_data),
        ("a wiped sector", |block, _| block[9..9 + 256].fill(0)),
    ];
    for (sample, clean) in &*SAMPLES {
        let (pieces, bytes) = (sample.pieces(), sample.bytes());
        for (name, damage) in damages {
            for time_ms in (3000..20_000).step_by(3100) {
                let case = format!("{:?}, {name} at {time_ms}", sample.format);
                let start: usize = pieces[..sample.row_at(time_ms)].iter().map(Vec::len).sum();
                let mut bytes = bytes.clone();
                damage(&mut bytes[start..], layout(sample.format));
                let demo = read(&bytes).unwrap();
                assert!(demo.levels.len() == 1 && !demo.warnings.is_empty(), "{case}");
                assert_same_ending(&demo.levels[0], &clean.levels[0], LENGTH_MS / 3, &case);
            }
        }
    }
}

#[test]
fn damage_that_looks_like_a_lasting_message_is_not_believed() {
    let (new_models, stranger, scoreboard) = (b"\x2d\0x\0\0\0", b"\x28\0\x09\x09\0\0x\0", [30; 10]);
    for (sample, clean) in &SAMPLES[..2] {
        for message in [&new_models[..], stranger, &scoreboard, &[24, 1]] {
            let mut sample = sample.clone();
            sample.insert(5000, &[message, &[0xff]].concat());
            let level = &read(&sample.bytes()).unwrap().levels[0];
            assert_same_ending(level, &clean.levels[0], LENGTH_MS / 3, &format!("{message:?}"));
            assert_eq!(level.match_ms, clean.levels[0].match_ms);
        }
    }
}

#[test]
fn a_rocket_whose_end_is_lost_does_not_hang_in_the_air() {
    let (sample, clean) = &SAMPLES[0];
    let (mut sample, flight) = (sample.clone(), &clean.levels[0].projectiles[0]);
    let row = sample.row_at(flight.time_ms.last().unwrap() + 1);
    sample.blocks[row].messages = vec![0xff];
    let rows = read(&sample.bytes()).unwrap().levels[0].projectiles[0].time_ms.len();
    assert!(rows.abs_diff(flight.time_ms.len()) <= 5, "{rows}");
}

#[test]
fn a_damaged_frame_of_a_multi_view_demo_changes_nobody() {
    let (sample, clean) = &SAMPLES[3];
    let mut sample = sample.clone();
    sample.reword(1000, &[(&[0x90, 0x88, 0x80, 8, 1, 255], &[0x90, 0x80, 0x80, 8, 1])]);
    // Takes the model from the first player's body, which the frames no longer give back.
    sample.insert(5000, &[6, 0, 255, 0x80, 8, 1, 0, 0x80, 1, 0xff, 0xff]);
    let level = &read(&sample.bytes()).unwrap().levels[0];
    assert_same_ending(level, &clean.levels[0], LENGTH_MS / 3, "a false change");
}

#[test]
fn states_find_their_commands_again_after_one_is_lost() {
    let mut bytes = qwd::demo(Some(500), 3);
    let starts = bytes.windows(5).enumerate().filter(|(_, head)| *head == [0, 13, 9, 9, 9]);
    let kind = starts.map(|(at, _)| at).nth(50).unwrap();
    bytes[kind] = 0xff;
    let player = &read(&bytes).unwrap().levels[0].players[1];
    let ran = player.track.after_command.last().unwrap().unwrap() as usize;
    assert_eq!(player.commands.command.len(), qwd::COMMANDS as usize - 1);
    assert_eq!(player.commands.command[ran].view.yaw, qwd::yaw(qwd::COMMANDS - 4));
}
