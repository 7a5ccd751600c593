//! Python callables as policies.

use crate::errors::exception;
use crate::job::Job;
use fragmime::Spaces;
use fragmime::cli::embedded;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use std::sync::Arc;

/// Is called with a seed for each player, and gives what turns their observation into a flat array of int64.
#[derive(Clone)]
pub struct Factory(pub Arc<Py<PyAny>>);

pub type Policy = Box<dyn FnMut(&[f32], &mut [u8]) + Send>;

impl Factory {
    /// An exception stops the job. Until it has stopped, the player does nothing.
    pub fn for_job(&self, job: &Job, spaces: &'static Spaces) -> impl Fn(u64) -> Policy + use<> {
        job.will_call_python();
        let (factory, job) = (self.0.clone(), job.clone());
        move |seed| {
            let (factory, job, mut policy) = (factory.clone(), job.clone(), None::<Py<PyAny>>);
            let mut act = move |py: Python, observation: &[f32], classes: &mut [u8]| {
                let policy = match &mut policy {
                    Some(policy) => policy,
                    none => none.insert(factory.call1(py, (seed,))?),
                };
                let action = policy.bind(py).call1((PyArray1::from_slice(py, observation),))?;
                let action = checked(spaces, 1, &action.extract()?)?;
                classes.copy_from_slice(&action);
                Ok(())
            };
            Box::new(move |observation, classes| {
                if !job.is_stopped() {
                    Python::attach(|py| act(py, observation, classes))
                        .unwrap_or_else(|it| job.fail(it));
                }
            })
        }
    }
}

/// A class of each head for each of `agents`.
pub fn checked(
    spaces: &Spaces,
    agents: usize,
    actions: &PyReadonlyArray1<i64>,
) -> PyResult<Vec<u8>> {
    let actions = actions.as_slice()?;
    embedded::check_actions(spaces, agents, actions).map_err(exception)?;
    Ok(actions.iter().map(|&class| class as u8).collect())
}
