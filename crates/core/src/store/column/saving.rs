//! A column in a snapshot.

use super::{Column, Raw, are_all, same_bits};
use crate::store::AnyColumn;
use crate::{Error, Packed, Result};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(bound = "T: Raw")]
pub(crate) struct SavedColumn<T> {
    current: Packed<T>,
    pending: Packed<u32>,
    next: Packed<T>,
    initial: Packed<T>,
}

impl<T> SavedColumn<T> {
    pub fn is_blank(&self) -> bool {
        self.current.is_empty() && self.pending.is_empty() && self.initial.is_empty()
    }

    pub fn values(&mut self) -> impl Iterator<Item = &mut T> {
        self.current.iter_mut().chain(self.next.iter_mut()).chain(self.initial.iter_mut())
    }
}

impl<T: Raw> Column<T> {
    /// The first `rows` rows. `with_initial` includes what Reset would restore.
    pub(crate) fn save(&self, rows: u32, with_initial: bool) -> SavedColumn<T> {
        let pending = self.pending_rows();
        let initial = self.initial.get(..rows as usize).filter(|_| with_initial);
        SavedColumn {
            current: compact(&self.current[..rows as usize], self.blank),
            next: pending.iter().map(|&row| self.next(row).canonical()).collect(),
            pending: Packed(pending),
            initial: compact(initial.unwrap_or_default(), self.blank),
        }
    }

    pub(crate) fn load(&mut self, saved: &SavedColumn<T>, rows: u32, with_initial: bool) -> Result {
        let fits = |values: &[T]| values.len() <= 1 || values.len() == rows as usize;
        let whole = fits(&saved.current)
            && fits(&saved.initial)
            && saved.pending.len() == saved.next.len()
            && saved.pending.iter().all(|&row| row < rows);
        if !whole {
            return Err(Error::damaged(format!("the Store {} has the wrong length", self.name)));
        }
        self.drop_all_pending();
        expand(&saved.current, self.blank, &mut self.current[..rows as usize]);
        for (&row, &value) in saved.pending.iter().zip(saved.next.iter()) {
            self.set_next(row, value);
        }
        if with_initial {
            self.initial.clear();
        }
        if with_initial && !saved.initial.is_empty() {
            self.initial.resize(self.current.len(), self.blank);
            expand(&saved.initial, self.blank, &mut self.initial[..rows as usize]);
        }
        Ok(())
    }
}

/// No values if all are blank, one if all are alike, and otherwise all of them.
fn compact<T: Raw>(values: &[T], blank: T) -> Packed<T> {
    let first = values.first().copied().unwrap_or(blank);
    if !are_all(values, first) {
        return values.iter().map(|value| value.canonical()).collect();
    }
    Packed(if same_bits(first, blank) { Vec::new() } else { vec![first.canonical()] })
}

fn expand<T: Raw>(saved: &[T], blank: T, rows: &mut [T]) {
    match saved {
        [] => rows.fill(blank),
        [only] => rows.fill(*only),
        each => rows.copy_from_slice(each),
    }
}
