//! Whether programs are run, and a way to follow the marking and to stop it from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

/// The default runs no program.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Control {
    /// Run the members' programs, with the caller's rights, each time for at most so long.
    pub timeout: Option<Duration>,
    /// Once it is set, every program is ended, and the marks mean nothing.
    pub stop: Arc<AtomicBool>,
    marks: Arc<AtomicUsize>,
    runs: Arc<AtomicUsize>,
}

impl Control {
    /// How many exercises have been marked so far.
    pub fn marks(&self) -> usize {
        self.marks.load(Ordering::Relaxed)
    }

    /// How often a program has been run so far.
    pub fn runs(&self) -> usize {
        self.runs.load(Ordering::Relaxed)
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub(super) fn count_mark(&self) {
        self.marks.fetch_add(1, Ordering::Relaxed);
    }

    pub(super) fn count_run(&self) {
        self.runs.fetch_add(1, Ordering::Relaxed);
    }
}
