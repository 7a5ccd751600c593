//! CPU time, which leaves out other programs' turns. All work runs on the main thread.

use cpu_time::ThreadTime;
use std::hint::black_box;

/// The seconds that `work` takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = ThreadTime::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// The quickest of several runs, and the last one's result.
pub fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> (f64, T) {
    let earlier = (1..runs).map(|_| timed(&mut work).0).fold(f64::INFINITY, f64::min);
    let (seconds, result) = timed(work);
    (seconds.min(earlier), result)
}
