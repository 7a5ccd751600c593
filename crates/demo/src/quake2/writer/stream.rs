//! Packs messages into blocks. The game plays one block in each tenth of a second, so a frame
//! gets exactly one, and what does not fit waits for a later one.

use crate::bytes::Writer;
use crate::quake2::codec::Message;
use crate::quake2::dm2::END_MARKER;
use crate::quake2::extension::{self, Record};
use std::collections::VecDeque;

/// A packet has 1400 bytes, and the game puts its own header before a block.
const BLOCK_BYTES: usize = 1390;
/// Of a block, what prints may take before its frame.
const PRINT_BYTES: usize = 400;

#[derive(Default)]
pub(super) struct Stream {
    file: Writer,
    block: Writer,
    prints: VecDeque<Vec<u8>>,
    /// The contents of the extension's strings.
    extension: VecDeque<Vec<u8>>,
}

fn encoded(message: &Message) -> Vec<u8> {
    let mut out = Writer::default();
    message.write(&mut out);
    out.0
}

impl Stream {
    pub fn room(&self) -> usize {
        BLOCK_BYTES.saturating_sub(self.block.0.len())
    }

    /// Starts a new block if this one is full.
    pub fn add(&mut self, bytes: &[u8]) {
        if bytes.len() > self.room() {
            self.end_block();
        }
        self.block.bytes(bytes);
    }

    pub fn send(&mut self, message: &Message) {
        self.add(&encoded(message));
    }

    /// Returns whether there was room for it.
    pub fn offer(&mut self, message: &Message) -> bool {
        let bytes = encoded(message);
        let fits = bytes.len() <= self.room();
        if fits {
            self.block.bytes(&bytes);
        }
        fits
    }

    pub fn print(&mut self, level: u8, line: &str) {
        self.prints
            .push_back(encoded(&Message::Print { level, text: format!("{line}\n").as_bytes() }));
    }

    pub fn extension(&mut self, record: &Record) {
        let bytes = record.to_bytes();
        match self.extension.back_mut() {
            Some(last) if last.len() + bytes.len() <= extension::BYTES_IN_A_STRING => {
                last.extend(bytes)
            }
            _ => self.extension.push_back(bytes),
        }
    }

    pub fn open_frame(&mut self) {
        while self
            .prints
            .front()
            .is_some_and(|print| self.block.0.len() + print.len() <= PRINT_BYTES)
        {
            self.block.0.extend(self.prints.pop_front().unwrap_or_default());
        }
    }

    /// Fills the block with the extension.
    pub fn close_frame(&mut self) {
        while let Some(text) = self.extension.front().map(|bytes| extension::to_text(bytes))
            && self.offer(&Message::Config { index: extension::INDEX, text: &text })
        {
            self.extension.pop_front();
        }
        self.end_block();
    }

    fn end_block(&mut self) {
        if !self.block.0.is_empty() {
            self.file.i32(self.block.0.len() as i32).bytes(&self.block.0);
            self.block.0.clear();
        }
    }

    /// Sends all that waits, in blocks without frames.
    pub fn flush(&mut self) {
        self.close_frame();
        while !(self.prints.is_empty() && self.extension.is_empty()) {
            self.open_frame();
            self.close_frame();
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.flush();
        self.file.i32(END_MARKER);
        self.file.0
    }
}
