//! Values over a whole species, which are worked out by the first block that asks and kept for the rest.

use std::sync::{PoisonError, RwLock};

use crate::model::Term;

/// Each with the address of its term. They hold while the world is frozen.
#[derive(Debug, Default)]
pub(crate) struct Totals(RwLock<Vec<(usize, f64)>>);

impl Totals {
    /// No lock is held during `work_out`, which may ask for another. Two threads that both work one out get the same.
    pub fn get_or(&self, term: &Term, work_out: impl FnOnce() -> f64) -> f64 {
        let address = std::ptr::from_ref(term).addr();
        let known = self
            .0
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .find(|own| own.0 == address)
            .copied();
        known.map(|(_, value)| value).unwrap_or_else(|| {
            let value = work_out();
            self.0.write().unwrap_or_else(PoisonError::into_inner).push((address, value));
            value
        })
    }

    pub fn forget(&mut self) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).clear();
    }
}
