//! Runs the peers that are written for Python.

use crate::Result;
use crate::setup::{Setup, naming};
use fragmime_learn::Table;
use std::io::Write;
use std::process::{Command, Stdio};

pub const NOT_RUN: &str = "not run";

/// What `peers.py` prints.
pub struct Outcome {
    /// The library and its version.
    pub name: String,
    pub seconds: f64,
    pub error: f64,
    /// Iterations or epochs.
    pub rounds: usize,
}

/// Gives `peers.py` the table. `None` if there is no Python to run it with.
pub fn run(setup: &Setup, peer: &str, table: &Table, settings: &[f64]) -> Result<Option<Outcome>> {
    let Some(python) = &setup.python else { return Ok(None) };
    let mut data = tempfile::NamedTempFile::new()?;
    data.write_all(&Vec::from_iter(table.rows().flatten().flat_map(|value| value.to_le_bytes())))?;
    let output = Command::new(python)
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/peers.py"))
        .arg(peer)
        .arg(data.path())
        .arg(table.width().to_string())
        .args(settings.iter().map(f64::to_string))
        .stderr(Stdio::inherit())
        .output()
        .map_err(naming(python))?;
    let text = String::from_utf8(output.stdout)?;
    match Vec::from_iter(text.trim().split('\t'))[..] {
        [name, seconds, error, rounds] if output.status.success() => Ok(Some(Outcome {
            name: name.into(),
            seconds: seconds.parse()?,
            error: error.parse()?,
            rounds: rounds.parse()?,
        })),
        _ => Err(format!("the peer failed ({})", output.status).into()),
    }
}
