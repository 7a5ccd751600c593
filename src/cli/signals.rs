//! Ctrl-C and its like end the program as ever, but without drafts left behind.

use crate::{Error, Result};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

static IS_LEFT_TO_COMMAND: AtomicBool = AtomicBool::new(false);

/// Is set by Ctrl-C and its like, for a command that then ends in its own time.
pub(super) fn stop_flag() -> Result<Arc<AtomicBool>> {
    let stop = Arc::<AtomicBool>::default();
    let signals = signal_hook::consts::TERM_SIGNALS.iter().copied();
    // Under `nohup`, the command outlives its terminal.
    #[cfg(unix)]
    let signals = signals.chain(
        Some(signal_hook::consts::SIGHUP)
            .filter(|signal| ignored_signals().unwrap_or(0) & 1 << (signal - 1) == 0),
    );
    for signal in signals {
        signal_hook::flag::register(signal, stop.clone())
            .map_err(|cause| Error::explained(format_args!("cannot catch Ctrl-C: {cause}")))?;
    }
    IS_LEFT_TO_COMMAND.store(true, Ordering::SeqCst);
    Ok(stop)
}

#[cfg(not(unix))]
pub(super) fn watch() {}

#[cfg(unix)]
pub(super) fn watch() {
    use crate::temporary::Temporary;
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};

    // What `nohup` or a shell has switched off stays off. Where that is unknown, SIGHUP may be.
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    let watched = [SIGINT, SIGTERM, SIGHUP, SIGXFSZ];
    let watched = watched.into_iter().filter(|signal| ignored & 1 << (signal - 1) == 0);
    // Failing here costs only the tidying up.
    let Ok(mut signals) = Signals::new(watched) else { return };
    std::thread::spawn(move || {
        // With SIGXFSZ caught, a write beyond the limit on file size fails as on a full disk.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            if !IS_LEFT_TO_COMMAND.load(Ordering::SeqCst) {
                Temporary::abandon_all(|| _ = emulate_default_handler(signal));
            }
        }
    });
}

/// A bit for each, as Linux reports them.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}
