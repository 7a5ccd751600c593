//! Small, sound inputs for the fuzzer to start from.

pub mod bots;
mod corpus;
pub mod demos;
pub mod fights;
pub mod maps;
pub mod packets;

use crate::TARGETS;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use rmpv::Value;
use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

/// A fuzzer runs all its seeds before it begins.
const MAX_REAL_SEEDS: usize = 40;

/// Writes a folder of seeds for each target.
pub fn write_seeds(output: &Path, corpus: Option<&Path>) -> io::Result<()> {
    let real = corpus.map(corpus::from_corpus).transpose()?.unwrap_or_default();
    for target in TARGETS {
        let folder = output.join(target.name);
        fs::create_dir_all(&folder)?;
        let real = Vec::from_iter(real.iter().filter(|(name, _)| *name == target.name));
        let spread = real.iter().step_by(real.len().div_ceil(MAX_REAL_SEEDS).max(1));
        let seeds = (target.seeds)().into_iter().chain(spread.map(|(_, seed)| seed.clone()));
        for (number, seed) in seeds.enumerate() {
            fs::write(folder.join(format!("seed-{number}")), seed)?;
        }
    }
    Ok(())
}

fn unpacked(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    GzDecoder::new(bytes).read_to_end(&mut plain).map_or_else(|_| bytes.to_vec(), |_| plain)
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes).and_then(|()| packer.finish()).unwrap()
}

/// Calls `edit` on every field of this name, at any depth.
fn edit_fields(value: &mut Value, name: &str, edit: &impl Fn(&mut Value)) {
    match value {
        Value::Array(rows) => rows.iter_mut().for_each(|row| edit_fields(row, name, edit)),
        Value::Map(fields) => fields.iter_mut().for_each(|(key, value)| match key.as_str() {
            Some(key) if key == name => edit(value),
            _ => edit_fields(value, name, edit),
        }),
        _ => {}
    }
}

/// Cuts every list in the value.
fn shorten(value: &mut Value, most: usize) {
    match value {
        Value::Array(rows) => {
            rows.truncate(most);
            rows.iter_mut().for_each(|row| shorten(row, most));
        }
        Value::Map(fields) => fields.iter_mut().for_each(|(_, value)| shorten(value, most)),
        _ => {}
    }
}
