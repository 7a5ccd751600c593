//! `fragmime train`, as a user runs it: by the wall clock, on two cores.

use crate::setup::{naming, read};
use crate::{Result, Row, SEED, Setup};
use fragmime_bot::Bot;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{fs, thread};

struct Trained {
    bot_file: Vec<u8>,
    seconds: f64,
    peak_mb: Option<f64>,
}

pub fn measure(setup: &Setup) -> Result<Vec<Row>> {
    let &Trained { seconds, peak_mb, .. } = trained(setup)?;
    let memory = peak_mb.map_or("memory unknown".into(), |peak| format!("{peak:.0} MB"));
    Ok(vec![Row {
        work: "Training on dm6, two cores".into(),
        measured: format!("{seconds:.1} s, {memory}"),
        ..Row::default()
    }])
}

pub fn bot(setup: &Setup) -> Result<Bot> {
    Ok(match &setup.bot {
        Some(file) => Bot::from_bytes(&read(file)?).map_err(naming(file))?,
        None => Bot::from_bytes(&trained(setup)?.bot_file)?,
    })
}

/// One training serves all rows.
fn trained(setup: &Setup) -> Result<&'static Trained> {
    static TRAINED: OnceLock<std::result::Result<Trained, String>> = OnceLock::new();
    let trained = TRAINED.get_or_init(|| train(setup).map_err(naming(&setup.fragmime)));
    Ok(trained.as_ref().map_err(String::clone)?)
}

fn train(setup: &Setup) -> Result<Trained> {
    let folder = tempfile::tempdir()?;
    let (output, log) = (folder.path().join("dm6.mime"), folder.path().join("log"));
    let start = Instant::now();
    let mut child = Command::new(&setup.fragmime)
        .args(["train", "--seed", &SEED.to_string(), "--output"])
        .args([&output, &setup.demo_folder("dm6")])
        .arg("--map")
        .arg(setup.map_file("dm6"))
        .env("RAYON_NUM_THREADS", "2")
        .stdout(Stdio::null())
        .stderr(fs::File::create(&log)?)
        .spawn()?;
    let mut peak_mb = None;
    while child.try_wait()?.is_none() {
        peak_mb = peak_so_far_mb(child.id()).or(peak_mb);
        thread::sleep(Duration::from_millis(10));
    }
    let seconds = start.elapsed().as_secs_f64();
    if !child.wait()?.success() {
        return Err(fs::read_to_string(log)?.trim().into());
    }
    Ok(Trained { bot_file: read(&output)?, seconds, peak_mb })
}

/// Known only on Linux. The peak that a parent is told at the end would include the parent's own.
fn peak_so_far_mb(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
    Some(words.nth(1)?.parse::<f64>().ok()? * 1024.0 / 1e6)
}
