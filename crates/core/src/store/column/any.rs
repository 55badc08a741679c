//! What can be done to a column without knowing its type.

use super::{Column, GROUP, Raw, are_all, rows_in};
use crate::store::Gaps;
use std::ops::Range;

/// Where a column's arrays lie in memory, for a host that reads and writes them in place. They
/// hold until the next call that changes the world.
#[derive(Clone, Copy, Debug)]
pub struct Addresses {
    /// The current values.
    pub current: usize,
    /// The next values; 0 until a write has been announced with [`AnyColumn::touch`].
    pub next: usize,
    /// One bit per row, set where a write is pending.
    pub pending: usize,
    /// The length of the arrays, in rows.
    pub capacity: usize,
}

/// A column of any type.
pub trait AnyColumn {
    /// Its name.
    fn name(&self) -> &str;
    /// Announces the first pending write among 32 rows. Returns true if the arrays have moved.
    fn touch(&mut self, row: u32) -> bool;
    /// Makes pending values current. Returns true if the arrays have moved.
    fn commit(&mut self, rows: u32) -> bool;
    /// Forgets all pending writes.
    fn drop_all_pending(&mut self);
    /// Makes room for more rows.
    fn grow(&mut self, capacity: usize);
    /// Makes unused rows blank.
    fn clear(&mut self, rows: Range<usize>);
    /// Closes the gaps left by removed rows: from `first` on, the rows become those in `kept`.
    fn retain(&mut self, first: u32, kept: &[u32]);
    /// Notes one row's value as the one that Reset restores.
    fn remember(&mut self, row: u32);
    /// Notes every row's value as the one that Reset restores.
    fn remember_all(&mut self);
    /// Restores one row's remembered value and drops its pending write.
    fn reset(&mut self, row: u32);
    /// Where its arrays lie.
    fn addresses(&self) -> Addresses;
}

impl<T: Raw> AnyColumn for Column<T> {
    fn name(&self) -> &str {
        &self.name
    }

    #[cold]
    #[inline(never)]
    fn touch(&mut self, row: u32) -> bool {
        self.touched.push(row / GROUP as u32);
        self.allocate_next()
    }

    fn commit(&mut self, rows: u32) -> bool {
        if !self.has_pending() {
            return false;
        }
        if self.streak == rows {
            self.all_pending = true;
        } else {
            self.end_streak();
        }
        let could_be_all = self.touched.len() * GROUP >= rows as usize;
        let count_pending = || self.pending.iter().map(|flags| flags.count_ones()).sum::<u32>();
        if self.all_pending || (could_be_all && count_pending() == rows) {
            std::mem::swap(&mut self.current, &mut self.next);
            self.drop_all_pending();
            return true;
        }
        for group in self.touched.drain(..) {
            let flags = std::mem::take(&mut self.pending[group as usize]);
            for row in rows_in(group, flags) {
                self.current[row as usize] = self.next[row as usize];
            }
        }
        false
    }

    fn drop_all_pending(&mut self) {
        if self.has_pending() {
            self.pending.fill(0);
        }
        self.touched.clear();
        (self.all_pending, self.streak) = (false, 0);
    }

    fn grow(&mut self, capacity: usize) {
        let blank = self.blank;
        let allocated = [&mut self.next, &mut self.initial].into_iter().filter(|v| !v.is_empty());
        for values in allocated.chain([&mut self.current]) {
            values.reserve_exact(capacity - values.len());
            values.resize(capacity, blank);
        }
        self.pending.resize(capacity.div_ceil(GROUP), 0);
    }

    fn clear(&mut self, rows: Range<usize>) {
        self.current[rows.clone()].fill(self.blank);
        if let Some(initial) = self.initial.get_mut(rows) {
            initial.fill(self.blank);
        }
    }

    fn retain(&mut self, first: u32, kept: &[u32]) {
        let len = kept.last().map_or(first, |last| last + 1);
        let removed: Vec<u32> =
            (first..len).filter(|row| kept.binary_search(row).is_err()).collect();
        self.close(&Gaps::new(&removed, len));
    }

    fn remember(&mut self, row: u32) {
        self.initial.resize(self.current.len(), self.uniform_initial);
        self.initial[row as usize] = self.get(row);
    }

    fn remember_all(&mut self) {
        let first = self.current.first().copied().unwrap_or(self.blank);
        let uniform = are_all(&self.current, first);
        self.uniform_initial = first;
        self.initial = if uniform { Vec::new() } else { self.current.clone() };
    }

    fn reset(&mut self, row: u32) {
        self.overwrite(row, self.initial(row));
    }

    fn addresses(&self) -> Addresses {
        Addresses {
            current: self.current.as_ptr() as usize,
            next: if self.next.is_empty() { 0 } else { self.next.as_ptr() as usize },
            pending: self.pending.as_ptr() as usize,
            capacity: self.current.len(),
        }
    }
}
