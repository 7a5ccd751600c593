//! Failures as ordinary exceptions, and remarks as warnings and log records.

use fragmime::cli::embedded;
use pyo3::exceptions::{PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// What any thread has had to say, each with whether it is a warning.
static REMARKS: Mutex<Vec<(String, bool)>> = Mutex::new(Vec::new());

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn exception(error: fragmime::Error) -> PyErr {
    match embedded::io_kind(&error) {
        Some(kind) => std::io::Error::new(kind, message(&error)).into(),
        None => PyValueError::new_err(message(&error)),
    }
}

pub fn message(error: &fragmime::Error) -> String {
    let (text, path) = (error.to_string(), error.path().map(|it| it.display().to_string()));
    let (path, rest) = text.split_at(path.map_or(0, |it| it.len()));
    path.to_owned() + &with_keywords(rest)
}

/// The command line's `--team-size` is `team_size=` here.
fn with_keywords(text: &str) -> String {
    let word = |word: &str| {
        let Some(flag) = word.strip_prefix("--") else { return word.to_owned() };
        let name = flag.trim_end_matches(|it: char| !it.is_alphabetic());
        let keyword = name.trim_end_matches("-file").replace('-', "_");
        format!("{keyword}={}", &flag[name.len()..])
    };
    Vec::from_iter(text.split(' ').map(word)).join(" ")
}

fn bug(panic: Box<dyn Any + Send>) -> PyErr {
    let message = panic.downcast_ref::<String>().map(String::as_str);
    let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
    PyRuntimeError::new_err(format!(
        "this ran into a bug in fragmime ({message}); please report it"
    ))
}

/// Runs any of the library's work, so that it prints nothing and no panic leaves it.
pub fn caught<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        embedded::listen(|text, is_warning| lock(&REMARKS).push((with_keywords(text), is_warning)));
        std::panic::set_hook(Box::new(|_| {}));
    });
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(bug(panic)))
}

/// For work that is over in a moment. It runs on this thread, without the GIL.
pub fn briefly<T: Send>(
    py: Python,
    work: impl FnOnce() -> fragmime::Result<T> + Send,
) -> PyResult<T> {
    let result = py.detach(|| caught(|| work().map_err(exception)));
    pass_on_remarks(py, false).and(result)
}

/// What is no warning goes to the log or, if `is_talkative`, to standard error.
pub fn pass_on_remarks(py: Python, is_talkative: bool) -> PyResult<()> {
    let remarks = std::mem::take(&mut *lock(&REMARKS));
    for (text, is_warning) in remarks {
        if is_warning {
            let category = py.get_type::<PyUserWarning>();
            py.import("warnings")?.call_method1("warn", (text, category, 2))?;
        } else if is_talkative {
            py.import("sys")?.getattr("stderr")?.call_method1("write", (text + "\n",))?;
        } else {
            let log = py.import("logging")?.call_method1("getLogger", ("fragmime",))?;
            log.call_method1("info", (text,))?;
        }
    }
    Ok(())
}
