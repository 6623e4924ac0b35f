//! A count of things under way, which stays right however they end.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Default)]
pub(crate) struct Gauge(Arc<AtomicUsize>);

/// One count in a [`Gauge`], which ends when this is dropped.
pub(crate) struct Entry(Arc<AtomicUsize>);

impl Gauge {
    pub fn enter(&self) -> Entry {
        self.0.fetch_add(1, Relaxed);
        Entry(self.0.clone())
    }

    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
