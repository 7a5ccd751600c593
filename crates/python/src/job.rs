//! Long work: it runs on other threads, while the caller's shows progress and hears Ctrl-C.

use crate::errors::{caught, exception, lock, pass_on_remarks};
use fragmime::cli::embedded::Progress;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const POLL: Duration = Duration::from_millis(100);
/// Work that has not stopped by then is left to do so in the background. It writes no files.
const PATIENCE: Duration = Duration::from_secs(1);
/// As a program's first thread has.
const STACK_BYTES: usize = 8 << 20;

/// What the work, its Python policies and its caller share.
#[derive(Clone, Default)]
pub struct Job(Arc<State>);

#[derive(Default)]
struct State {
    stop: AtomicBool,
    /// The first that a policy raised.
    failure: Mutex<Option<PyErr>>,
    progress: Mutex<(f32, &'static str)>,
    calls_python: AtomicBool,
}

/// Each has threads of its own, since a forked process has none of its parent's.
/// With 0 there are as many as cores, or as `RAYON_NUM_THREADS` says.
pub fn pool(threads: usize) -> PyResult<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.map_err(|cause| PyOSError::new_err(format!("cannot start threads: {cause}")))
}

impl Job {
    pub fn stop_flag(&self) -> &AtomicBool {
        &self.0.stop
    }

    pub fn is_stopped(&self) -> bool {
        self.0.stop.load(Ordering::Relaxed)
    }

    pub fn fail(&self, error: PyErr) {
        lock(&self.0.failure).get_or_insert(error);
        self.0.stop.store(true, Ordering::Relaxed);
    }

    /// Raises what a policy raised, and lets the policies go on.
    pub fn check(&self) -> PyResult<()> {
        self.0.stop.store(false, Ordering::Relaxed);
        lock(&self.0.failure).take().map_or(Ok(()), Err)
    }

    pub fn will_call_python(&self) {
        self.0.calls_python.store(true, Ordering::Relaxed);
    }

    pub fn calls_python(&self) -> bool {
        self.0.calls_python.load(Ordering::Relaxed)
    }

    /// `watcher` is called with the share that is done and the stage.
    ///
    /// Python policies get one thread, so that they are called in the same order each time.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        watcher: Option<&Bound<PyAny>>,
        work: impl FnOnce(Progress) -> fragmime::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (job, pool) = (self.clone(), pool(self.calls_python().into())?);
        let progress = move |share, stage| {
            *lock(&job.0.progress) = (share, stage);
            if job.is_stopped() {
                // The library has no other way to end its work early.
                std::panic::resume_unwind(Box::new(()));
            }
        };
        self.attend(py, (watcher, false), move || {
            pool.install(|| work(&progress)).map_err(exception)
        })
    }

    /// For work that goes on until its stop flag is set, and has things to tell on the way.
    pub fn serve<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&AtomicBool) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let job = self.clone();
        self.attend(py, (None, true), move || work(job.stop_flag()))
    }

    fn attend<T: Send + 'static>(
        &self,
        py: Python,
        (watcher, is_talkative): (Option<&Bound<PyAny>>, bool),
        work: impl FnOnce() -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let (sender, mut receiver) = mpsc::channel();
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn(move || _ = sender.send(caught(work)))?;
        let look = || -> PyResult<()> {
            py.check_signals()?;
            pass_on_remarks(py, is_talkative)?;
            let progress = *lock(&self.0.progress);
            watcher
                .filter(|_| !progress.1.is_empty())
                .map_or(Ok(()), |it| it.call1(progress).map(drop))
        };
        loop {
            let result = wait(py, &mut receiver, POLL);
            let failure = lock(&self.0.failure).take();
            if let Err(error) = failure.map_or_else(look, Err) {
                self.0.stop.store(true, Ordering::Relaxed);
                drop(result.or_else(|| wait(py, &mut receiver, PATIENCE)));
                return Err(error);
            }
            if let Some(result) = result {
                return result;
            }
        }
    }
}

fn wait<T: Send>(py: Python, receiver: &mut Receiver<T>, time: Duration) -> Option<T> {
    py.detach(move || receiver.recv_timeout(time).ok())
}
