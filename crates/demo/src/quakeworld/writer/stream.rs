//! Gathers messages into blocks.

use crate::bytes::Writer;
use crate::quakeworld::codec::{Dialect, Message};
use crate::quakeworld::hidden::Hidden;
use crate::quakeworld::mvd::{Audience, Block};

/// A block is closed once it is this long, which keeps it within every viewer's buffer.
const FULL_BLOCK: usize = 1000;

pub(super) struct Stream {
    pub dialect: Dialect,
    file: Writer,
    audience: Audience,
    payload: Writer,
    time_ms: u32,
    /// The time that the blocks written so far add up to.
    written_ms: u32,
}

impl Stream {
    pub fn new(dialect: Dialect) -> Self {
        let (file, payload) = Default::default();
        Self { dialect, file, audience: Audience::All, payload, time_ms: 0, written_ms: 0 }
    }

    pub fn advance(&mut self, time_ms: u32) {
        self.end_block();
        let longest_step = u32::from(u8::MAX);
        while time_ms - self.written_ms > longest_step {
            self.time_ms = self.written_ms + longest_step;
            self.broadcast(&Message::Skipped(0));
            self.end_block();
        }
        self.time_ms = time_ms;
    }

    pub fn broadcast(&mut self, message: &Message) {
        self.send(Audience::All, message);
    }

    pub fn send(&mut self, audience: Audience, message: &Message) {
        let dialect = self.dialect;
        message.encode(self.block_for(audience), dialect);
    }

    pub fn hide(&mut self, record: &Hidden) {
        record.write(self.block_for(Audience::Hidden));
    }

    fn block_for(&mut self, audience: Audience) -> &mut Writer {
        if audience != self.audience || self.payload.0.len() >= FULL_BLOCK {
            self.end_block();
        }
        self.audience = audience;
        &mut self.payload
    }

    pub fn end_block(&mut self) {
        if !self.payload.0.is_empty() {
            let elapsed_ms = (self.time_ms - self.written_ms) as u8;
            Block { elapsed_ms, audience: self.audience, payload: &self.payload.0 }
                .write(&mut self.file);
            self.written_ms = self.time_ms;
            self.payload.0.clear();
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.end_block();
        self.file.0
    }
}
