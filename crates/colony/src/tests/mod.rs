//! Tests of the whole model, and what they share.

use crate::definitions::Process;
use std::cell::{Cell, RefCell};

/// The processes whose turn has come, each with the adult acting and whether it ran.
#[derive(Clone, Default)]
pub struct Trace {
    entries: RefCell<Option<Vec<(Process, u32, bool)>>>,
    adult: Cell<u32>,
}

impl Trace {
    pub fn note(&self, process: Process, runs: bool) {
        if let Some(entries) = self.entries.borrow_mut().as_mut() {
            entries.push((process, self.adult.get(), runs));
        }
    }

    pub fn begin_turn(&self, adult: u32) {
        self.adult.set(adult);
    }
}
