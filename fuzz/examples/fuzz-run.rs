//! libFuzzer on the target `$FUZZ_TARGET`, for `$FUZZ_CPU_SECONDS`. tools/fuzz.sh builds and runs it.
//! With `$FUZZ_SEEDS`, it only writes the seeds there.
//!
//! A panic or a slow input does not end the run: the first of each kind is saved in `$FUZZ_FINDS`.
#![no_main]

use cpu_time::ProcessTime;
use fragmime_fuzz::{TARGETS, Target, write_seeds};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;
use std::{backtrace::Backtrace, env, fs, panic, process};

/// Of CPU time. libFuzzer's own timeout goes by the clock, which a busy machine upsets.
const SLOW: Duration = Duration::from_secs(5);

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.into_iter().find(|target| target.name == name).expect("$FUZZ_TARGET names no target")
});
static BUDGET: LazyLock<Duration> = LazyLock::new(|| {
    let seconds = env::var("FUZZ_CPU_SECONDS").ok().and_then(|seconds| seconds.parse().ok());
    seconds.map_or(Duration::MAX, Duration::from_secs)
});
static RUNS: AtomicU64 = AtomicU64::new(0);
static ACCEPTED: AtomicU64 = AtomicU64::new(0);
static KNOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
static UNSAVED: Mutex<Option<String>> = Mutex::new(None);

fuzz_target!(init: begin(), |bytes: &[u8]| -> Corpus { attempt(bytes) });

fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    end_when_due();
    let blind = if TARGET.shape.is_tree() { 5 } else { 2 };
    let shaped =
        (!seed.is_multiple_of(blind)).then(|| TARGET.shape.mutate(&bytes[..size], seed.into()));
    match shaped.flatten().filter(|changed| changed.len() <= most) {
        Some(changed) => {
            bytes[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => fuzzer_mutate(bytes, size, most),
    }
});

fn begin() {
    if let Some(folder) = env::var_os("FUZZ_SEEDS") {
        let corpus = env::var_os("FRAGMIME_CORPUS");
        write_seeds(Path::new(&folder), corpus.as_ref().map(Path::new)).expect("no seeds");
        process::exit(0);
    }
    LazyLock::force(&TARGET);
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        report(place, || format!("{panic}\n{}", Backtrace::force_capture()));
    }));
}

fn attempt(bytes: &[u8]) -> Corpus {
    let start = ProcessTime::now();
    let outcome = panic::catch_unwind(|| (TARGET.run)(bytes));
    let taken = start.elapsed();
    if taken > SLOW {
        report("slow".into(), || format!("an input took {taken:?}"));
    }
    if let (Some(find), Some(folder)) = (UNSAVED.lock().unwrap().take(), env::var_os("FUZZ_FINDS"))
    {
        let name = format!("{}-{}", TARGET.name, find.replace(['/', '\\', ':'], "-"));
        fs::write(Path::new(&folder).join(name), bytes).expect("$FUZZ_FINDS cannot be written");
    }
    let run = RUNS.fetch_add(1, Relaxed);
    ACCEPTED.fetch_add(matches!(outcome, Ok(true)).into(), Relaxed);
    // Every way to be refused is new to libFuzzer, and they would crowd out the inputs that go on.
    let may_be_refused = !TARGET.shape.is_tree() && run.is_multiple_of(32);
    if outcome.is_ok_and(|is_accepted| is_accepted || may_be_refused) && taken <= SLOW {
        Corpus::Keep
    } else {
        Corpus::Reject
    }
}

fn report(find: String, details: impl FnOnce() -> String) {
    if KNOWN.lock().unwrap().insert(find.clone()) {
        eprintln!("find: {}", details());
        *UNSAVED.lock().unwrap() = Some(find);
    }
}

/// Between inputs, where libFuzzer does not take an exit for a crash.
fn end_when_due() {
    let spent = ProcessTime::now().as_duration();
    if spent > *BUDGET {
        let (runs, accepted) = (RUNS.load(Relaxed), ACCEPTED.load(Relaxed));
        let (name, finds) = (TARGET.name, KNOWN.lock().unwrap().len());
        println!(
            "{name}: {} CPU-s, {runs} runs, {accepted} accepted, {finds} finds",
            spent.as_secs()
        );
        process::exit((finds > 0).into());
    }
}
