//! Policies that users write.

use fragmime_env::Policy;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

type Make = dyn Fn(u64) -> Policy + Send + Sync;

/// Makes a policy for each player from their seed. It holds nothing that a panic could spoil.
#[derive(Clone)]
pub(crate) struct PolicyFactory(Arc<AssertUnwindSafe<Box<Make>>>);

impl PolicyFactory {
    pub fn new<P>(make: impl Fn(u64) -> P + Send + Sync + 'static) -> Self
    where
        P: FnMut(&[f32], &mut [u8]) + Send + 'static,
    {
        Self(Arc::new(AssertUnwindSafe(Box::new(move |seed| Box::new(make(seed))))))
    }

    pub fn make(&self, seed: u64) -> Policy {
        (self.0.0)(seed)
    }
}
