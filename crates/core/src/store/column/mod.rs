//! One Store for every patch or every turtle: current values, next values, and which are pending.

mod any;
mod saving;

pub use any::{Addresses, AnyColumn};
pub(crate) use saving::SavedColumn;

use super::gaps::{Gaps, are_alike};
use crate::Element;
use crate::snapshot::canonical;

/// A type that columns hold.
pub trait Raw: Element {
    /// The one form in which this value is saved and hashed.
    fn canonical(self) -> Self {
        self
    }
}

impl Raw for u8 {}
impl Raw for u32 {}
impl Raw for f64 {
    fn canonical(self) -> Self {
        canonical(self)
    }
}

/// Rows whose pending flags share a word.
pub(crate) const GROUP: usize = 32;

/// A column of values, each of which may have a write pending.
#[derive(Debug)]
pub struct Column<T> {
    pub(crate) name: String,
    /// What a new row holds.
    pub(crate) blank: T,
    pub(crate) current: Vec<T>,
    /// Meaningful only where `pending` says so, and allocated by the first write.
    next: Vec<T>,
    pending: Vec<u32>,
    /// The groups with pending writes, which are all that a commit has to visit.
    touched: Vec<u32>,
    all_pending: bool,
    /// The rows below this one have a write pending, whatever `pending` says.
    streak: u32,
    /// What Reset restores: `uniform_initial`, unless this has been allocated.
    initial: Vec<T>,
    uniform_initial: T,
}

impl<T: Raw> Column<T> {
    pub(crate) fn new(name: &str, blank: T, capacity: usize) -> Self {
        Self {
            name: name.to_owned(),
            blank,
            current: vec![blank; capacity],
            next: Vec::new(),
            pending: vec![0; capacity.div_ceil(GROUP)],
            touched: Vec::new(),
            all_pending: false,
            streak: 0,
            initial: Vec::new(),
            uniform_initial: blank,
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, row: u32) -> T {
        self.current[row as usize]
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, row: u32, value: T) {
        self.current[row as usize] = value;
    }

    /// Writes a row's current value, and drops any pending write.
    pub(crate) fn overwrite(&mut self, row: u32, value: T) {
        self.set(row, value);
        self.drop_pending(row);
    }

    /// Whether a row has this value now, and will keep it at the next shift.
    pub(crate) fn holds(&self, row: u32, value: T) -> bool {
        same_bits(self.get(row), value) && same_bits(self.next(row), value)
    }

    /// Gives one row another's current value, and returns it.
    #[inline(always)]
    pub(crate) fn copy_row(&mut self, from: u32, to: u32) -> T {
        let value = self.get(from);
        self.set(to, value);
        value
    }

    #[inline(always)]
    pub(crate) fn is_pending(&self, row: u32) -> bool {
        row < self.streak || self.pending[row as usize / GROUP] & bit(row) != 0
    }

    #[inline(always)]
    pub(crate) fn next(&self, row: u32) -> T {
        let current = self.get(row);
        match self.next.get(row as usize) {
            Some(&next) if self.is_pending(row) => next,
            _ => current,
        }
    }

    #[inline(always)]
    pub(crate) fn set_next(&mut self, row: u32, value: T) {
        let flags = &mut self.pending[row as usize / GROUP];
        let untouched = *flags == 0;
        *flags |= bit(row);
        if untouched {
            self.touch(row);
        }
        self.next[row as usize] = value;
    }

    /// As [`Self::set_next`], and quicker if every row is written in turn. A host that reads the
    /// pending flags in place would miss these writes.
    #[inline(always)]
    pub(crate) fn set_next_in_turn(&mut self, row: u32, value: T) {
        match self.next.get_mut(row as usize) {
            Some(next) if row == self.streak => (*next, self.streak) = (value, row + 1),
            _ => self.set_next(row, value),
        }
    }

    /// Gives the rows of the streak their pending flags.
    fn end_streak(&mut self) {
        for row in 0..std::mem::take(&mut self.streak) {
            self.set_next(row, self.next[row as usize]);
        }
    }

    /// Whether no row of a group has a write pending.
    pub(crate) fn is_group_clear(&self, group: u32) -> bool {
        self.pending[group as usize] == 0
    }

    /// Lends a clear group's current values, and its next ones to be filled.
    #[inline(always)]
    pub(crate) fn lend_group(&mut self, group: u32) -> (&[T; GROUP], &mut [T; GROUP]) {
        self.allocate_next();
        let group = group as usize;
        (&self.current.as_chunks().0[group], &mut self.next.as_chunks_mut().0[group])
    }

    /// Makes a clear group's next values pending, once they have all been filled.
    #[inline(always)]
    pub(crate) fn set_group_pending(&mut self, group: u32) {
        self.touched.push(group);
        self.pending[group as usize] = u32::MAX;
    }

    /// Returns true if the next values had yet to be allocated.
    #[inline(always)]
    pub(crate) fn allocate_next(&mut self) -> bool {
        let unallocated = self.next.len() < self.current.len();
        if unallocated {
            self.blank_next();
        }
        unallocated
    }

    #[cold]
    fn blank_next(&mut self) {
        self.next = vec![self.blank; self.current.len()];
    }

    pub(crate) fn drop_pending(&mut self, row: u32) {
        self.end_streak();
        if self.all_pending {
            self.touched = (0..self.pending.len() as u32).collect();
            self.all_pending = false;
        }
        self.pending[row as usize / GROUP] &= !bit(row);
    }

    /// Whether writes to single rows may be pending.
    #[inline(always)]
    pub(crate) fn is_touched(&self) -> bool {
        !self.touched.is_empty()
    }

    pub(crate) fn has_pending(&self) -> bool {
        self.all_pending || self.streak > 0 || !self.touched.is_empty()
    }

    /// Lets `compute` fill every row's next value from the current ones.
    pub(crate) fn set_every_next(&mut self, compute: impl FnOnce(&[T], &mut [T])) {
        self.allocate_next();
        compute(&self.current, &mut self.next);
        self.pending.fill(u32::MAX);
        let spare_bits = self.pending.len() * GROUP - self.current.len();
        if let Some(last) = self.pending.last_mut() {
            *last >>= spare_bits;
        }
        self.all_pending = true;
    }

    pub(crate) fn initial(&self, row: u32) -> T {
        self.initial.get(row as usize).copied().unwrap_or(self.uniform_initial)
    }

    /// Every value that the column holds, for renumbering codes.
    pub(crate) fn all_values(&mut self) -> impl Iterator<Item = &mut T> {
        let rows = self.current.iter_mut().chain(&mut self.next).chain(&mut self.initial);
        rows.chain([&mut self.uniform_initial])
    }

    /// Moves the rows together, with their pending writes, once some have been removed.
    pub(crate) fn close(&mut self, gaps: &Gaps) {
        if self.has_pending() {
            let moved = |row| Some((gaps.row_after(row)?, self.next(row)));
            let writes: Vec<_> = self.pending_rows().into_iter().filter_map(moved).collect();
            self.drop_all_pending();
            writes.into_iter().for_each(|(row, value)| self.set_next(row, value));
        }
        gaps.close(&mut self.current);
        if !self.initial.is_empty() {
            gaps.close(&mut self.initial);
        }
    }

    fn pending_rows(&self) -> Vec<u32> {
        let groups = self.pending.iter().zip(0..).filter(|_| self.has_pending());
        let flagged = groups.flat_map(|(&flags, group)| rows_in(group, flags));
        (0..self.streak).chain(flagged.filter(|&row| row >= self.streak)).collect()
    }
}

#[inline(always)]
fn bit(row: u32) -> u32 {
    1 << (row % GROUP as u32)
}

/// The rows of a group whose bits are set in `flags`.
pub(crate) fn rows_in(group: u32, mut flags: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let offset = (flags != 0).then(|| flags.trailing_zeros())?;
        flags &= flags - 1;
        Some(group * GROUP as u32 + offset)
    })
}

fn same_bits<T: Raw>(one: T, other: T) -> bool {
    bytemuck::bytes_of(&one.canonical()) == bytemuck::bytes_of(&other.canonical())
}

/// Whether all values are the same as the `first` of them. Only NaNs need the slower test.
fn are_all<T: Raw>(values: &[T], first: T) -> bool {
    values.is_empty() || are_alike(values) || values.iter().all(|&value| same_bits(value, first))
}
