//! Agentsets and lists that are used once, and so are never put on the heap.
//!
//! In `count other turtles-here with [hungry?]`, each step works in place on what the step before
//! left on top of the work stack. Only a result that is kept becomes an object.

use super::{Cells, Kind, Value};

const TAG: u64 = 0xFFFF << 48;
const KIND_SHIFT: u32 = 32;
const BREED_BIT: u64 = 1 << 34;
const SINGLE_BIT: u64 = 1 << 35;
const STALE_BIT: u64 = 1 << 36;

/// The items from some place on the work stack up to its top. Whoever receives one pops it.
#[derive(Clone, Copy, Debug)]
pub struct Batch(pub Value);

impl Batch {
    /// What marks a batch of a whole breed, within its high half.
    pub const BREED_MARK: i32 = (BREED_BIT >> 32) as i32;
    /// Likewise, what marks one that [may hold the dead](Self::stale).
    pub const STALE_MARK: i32 = (STALE_BIT >> 32) as i32;

    /// The items of a list.
    #[inline]
    pub const fn items(start: usize) -> Self {
        Self(Value(TAG | start as u64))
    }

    /// The members of an agentset.
    #[inline]
    pub const fn agents(kind: Kind, start: usize) -> Self {
        Self(Value(TAG | (kind as u64) << KIND_SHIFT | start as u64))
    }

    /// Marks members that were copied from a whole breed, which NetLogo shuffles in its own way.
    #[inline]
    pub const fn of_breed(self) -> Self {
        Self(Value(self.0.0 | BREED_BIT))
    }

    /// Marks members that were copied from a kept agentset, some of whom may have died since.
    #[inline]
    pub const fn stale(self) -> Self {
        Self(Value(self.0.0 | STALE_BIT))
    }

    #[inline]
    pub const fn may_hold_dead(self) -> bool {
        self.0.0 & STALE_BIT != 0
    }

    /// Marks one agent that stands in for an agentset.
    #[inline]
    pub const fn of_single(self) -> Self {
        Self(Value(self.0.0 | SINGLE_BIT))
    }

    #[inline]
    pub const fn is_breed(self) -> bool {
        self.0.0 & BREED_BIT != 0
    }

    #[inline]
    pub const fn is_single(self) -> bool {
        self.0.0 & SINGLE_BIT != 0
    }

    #[inline]
    pub const fn start(self) -> usize {
        self.0.index()
    }

    /// The kind of its agents, or none for a list.
    #[inline]
    pub fn kind(self) -> Option<Kind> {
        Some(Kind::from_bits(self.0.0 >> KIND_SHIFT)).filter(|&kind| kind != Kind::Observer)
    }
}

impl Value {
    #[inline]
    pub fn as_batch(self) -> Option<Batch> {
        (self.0 >= TAG).then_some(Batch(self))
    }
}

/// The work stack. The collector keeps whatever is below its top.
#[derive(Debug, Default)]
pub struct Work {
    pub cells: Cells,
    pub top: usize,
}

impl Work {
    /// Makes room for `count` more items, and gives the place of the first.
    #[inline]
    pub fn reserve(&mut self, count: usize) -> usize {
        if self.top + count > self.cells.len() {
            self.grow(count);
        }
        self.top
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.cells.grow_to(self.top + count + self.cells.len() / 2 + 64);
    }

    #[inline]
    pub fn push(&mut self, value: Value) {
        let place = self.reserve(1);
        self.cells[place] = value;
        self.top = place + 1;
    }

    /// Pushes the values, and gives the place of the first.
    #[inline(always)]
    pub fn extend(&mut self, values: impl ExactSizeIterator<Item = Value>) -> usize {
        let count = values.len();
        let start = self.reserve(count);
        for (cell, value) in self.cells[start..start + count].iter_mut().zip(values) {
            *cell = value;
        }
        self.top = start + count;
        start
    }

    /// Pushes those of the values that are marked to be kept. No branch depends on the marks.
    #[inline(always)]
    pub fn extend_with_those(&mut self, values: impl ExactSizeIterator<Item = (Value, bool)>) {
        let mut top = self.reserve(values.len());
        let cells = &mut *self.cells;
        for (value, is_kept) in values {
            cells[top] = value;
            top += usize::from(is_kept);
        }
        self.top = top;
    }

    #[inline]
    pub fn view(&mut self, batch: Batch) -> &mut [Value] {
        &mut self.cells[batch.start()..self.top]
    }

    /// Pops a batch. Its items stay readable until the next push.
    #[inline]
    pub fn take(&mut self, batch: Batch) -> &mut [Value] {
        let end = std::mem::replace(&mut self.top, batch.start());
        &mut self.cells[batch.start()..end]
    }

    /// Keeps the items of a batch that pass a test, in order.
    #[inline(always)]
    pub fn retain(&mut self, batch: Batch, mut keep: impl FnMut(Value) -> bool) {
        let items = self.view(batch);
        let mut kept = 0;
        for place in 0..items.len() {
            let item = items[place];
            items[kept] = item;
            kept += usize::from(keep(item));
        }
        self.top = batch.start() + kept;
    }
}
