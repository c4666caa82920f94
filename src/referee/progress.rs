//! Lets long work say how far it has come.

use std::sync::Arc;

/// Where long work reports its progress. The default reports it nowhere.
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<dyn Fn(usize) + Send + Sync>>);

impl Progress {
    /// `on_step` is called as each step is done, from any thread, with the number of steps that there are in all.
    pub fn new(on_step: impl Fn(usize) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(on_step)))
    }

    pub fn step_done(&self, steps: usize) {
        self.0.iter().for_each(|on_step| on_step(steps));
    }
}
