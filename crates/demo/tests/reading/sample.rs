//! One of our recordings in each format, as blocks that a test can change.

use crate::transcode;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use fragmime_core::{EventKind, Recording};
use fragmime_demo::{Demo, Format, read};
use std::io::{Read, Write};
use std::sync::LazyLock;

pub const LENGTH_MS: u32 = 90_000;

#[derive(Clone)]
pub struct Block {
    pub time_ms: u32,
    /// In an `.mvd` the tag and its slots; in a `.qwd` the type, and then a command or a packet's numbers.
    pub head: Vec<u8>,
    pub messages: Vec<u8>,
}

#[derive(Clone)]
pub struct Sample {
    pub format: Format,
    /// Without the end marker.
    pub blocks: Vec<Block>,
}

/// Each with its clean result.
pub static SAMPLES: LazyLock<[(Sample, Demo); 4]> = LazyLock::new(|| {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../recordings/scripted-millrace.mvd.gz");
    let mut bytes = Vec::new();
    GzDecoder::new(std::fs::File::open(path).unwrap()).read_to_end(&mut bytes).unwrap();
    let mvd = transcode::start_of_mvd(&bytes);
    let duel = mvd.level();
    [mvd, transcode::qwd(&duel), transcode::dm2(&duel), transcode::mvd2(&duel)].map(|sample| {
        let clean = read(&sample.bytes()).unwrap();
        assert_eq!((clean.format, &clean.warnings), (sample.format, &vec![]));
        assert!(kills_after(&clean.levels[0], LENGTH_MS / 3) >= 2, "{:?}", sample.format);
        (sample, clean)
    })
});

pub fn kills_after(level: &Recording, time_ms: u32) -> usize {
    let is_kill =
        |kind| matches!(kind, EventKind::Death { victim, killer: Some(by), .. } if by != victim);
    level.events_in(time_ms..u32::MAX).iter().filter(|event| is_kill(event.kind)).count()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

impl Sample {
    /// Each block as the file has it, with the end marker last.
    pub fn pieces(&self) -> Vec<Vec<u8>> {
        let mut latest_ms = 0;
        let mut pieces = Vec::from_iter(self.blocks.iter().map(|block| {
            self.framed(block, block.time_ms - std::mem::replace(&mut latest_ms, block.time_ms))
        }));
        let farewell = |head: &[u8]| {
            let messages = b"\x02EndOfDemo\0".to_vec();
            self.framed(&Block { time_ms: latest_ms, head: head.to_vec(), messages }, 0)
        };
        pieces.push(match self.format {
            Format::Mvd => farewell(&[6]),
            Format::Qwd => farewell(&[1, 0xff, 0xff, 0xff, 0xff]),
            Format::Dm2 => vec![0xff; 4],
            Format::Mvd2 => vec![0; 2],
        });
        if self.format == Format::Mvd2 {
            pieces[0].splice(..0, *b"MVD2");
        }
        pieces
    }

    fn framed(&self, Block { time_ms, head, messages }: &Block, elapsed_ms: u32) -> Vec<u8> {
        let length = |extra: usize| ((messages.len() + extra) as u32).to_le_bytes();
        let seconds = (100.0 + *time_ms as f32 / 1000.0).to_le_bytes();
        match (self.format, &head[..]) {
            (Format::Mvd, _) => [&[elapsed_ms as u8], &head[..], &length(0), messages].concat(),
            (Format::Qwd, [1, numbers @ ..]) => {
                [&seconds[..], &[1], &length(numbers.len()), numbers, messages].concat()
            }
            (Format::Qwd, _) => [&seconds, &head[..]].concat(),
            (Format::Dm2, _) => [&length(0), &messages[..]].concat(),
            (Format::Mvd2, _) => [&length(0)[..2], messages].concat(),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.pieces().concat()
    }

    /// The only level, which must be read without a warning.
    pub fn level(&self) -> Recording {
        let mut demo = read(&self.bytes()).unwrap();
        assert_eq!((demo.levels.len(), demo.warnings), (1, vec![]), "{:?}", self.format);
        demo.levels.remove(0)
    }

    /// The first block of messages for everybody that is not before this time.
    pub fn row_at(&self, time_ms: u32) -> usize {
        let is_for_all = |block: &Block| match self.format {
            Format::Mvd => block.head[0] == 6,
            Format::Qwd => block.head[0] == 1,
            Format::Dm2 | Format::Mvd2 => true,
        };
        self.blocks.iter().position(|block| block.time_ms >= time_ms && is_for_all(block)).unwrap()
    }

    pub fn insert(&mut self, time_ms: u32, messages: &[u8]) {
        let row = self.row_at(time_ms);
        self.blocks[row].messages.splice(..0, messages.iter().copied());
    }

    /// Replaces each text by its partner, all at once, in the blocks from this time on.
    pub fn reword(&mut self, from_ms: u32, pairs: &[(&[u8], &[u8])]) {
        let is_hidden = |block: &Block| block.head.first() == Some(&3);
        for block in self.blocks.iter_mut().filter(|it| it.time_ms >= from_ms && !is_hidden(it)) {
            let old = std::mem::take(&mut block.messages);
            let mut rest = &old[..];
            while !rest.is_empty() {
                let unchanged = (&rest[..1], &rest[..1]);
                let (old, new) =
                    *pairs.iter().find(|it| rest.starts_with(it.0)).unwrap_or(&unchanged);
                block.messages.extend(new);
                rest = &rest[old.len()..];
            }
        }
    }
}
