//! The columns that a model declares for one kind of holder.

use super::{AnyColumn, Column, Raw, SavedColumn, Stored};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The declared Stores of all patches, of all turtles, or of Main.
#[derive(Debug, Default)]
pub struct Table {
    pub(crate) numbers: Vec<Column<f64>>,
    pub(crate) flags: Vec<Column<u8>>,
    pub(crate) capacity: usize,
    /// The Stores that the base reset restores.
    pub(crate) reset_list: Vec<Found>,
}

/// A declared Store of either type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    /// The Store of numbers at this index.
    Number(usize),
    /// The Store of flags at this index.
    Flag(usize),
}

impl Table {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { capacity, ..Self::default() }
    }

    /// Adds a column, or finds the one of that name and type.
    pub(crate) fn declare<T: Stored>(&mut self, name: &str, blank: T) -> u32 {
        let capacity = self.capacity;
        let columns = T::columns_mut(self);
        let index = columns.iter().position(|column| column.name == name).unwrap_or_else(|| {
            columns.push(Column::new(name, blank.into_raw(), capacity));
            columns.len() - 1
        });
        index as u32
    }

    /// The bytes that a row takes, with next values.
    pub(crate) fn row_bytes(&self) -> u64 {
        2 * (8 * self.numbers.len() + self.flags.len()) as u64
    }

    pub(crate) fn columns(&mut self) -> impl Iterator<Item = &mut dyn AnyColumn> {
        let numbers = self.numbers.iter_mut().map(|column| column as &mut dyn AnyColumn);
        numbers.chain(self.flags.iter_mut().map(|column| column as &mut dyn AnyColumn))
    }

    pub(crate) fn column(&mut self, store: Found) -> &mut dyn AnyColumn {
        match store {
            Found::Number(index) => &mut self.numbers[index],
            Found::Flag(index) => &mut self.flags[index],
        }
    }

    #[inline]
    pub(crate) fn for_each_in_reset_list(&mut self, mut act: impl FnMut(&mut dyn AnyColumn)) {
        for place in 0..self.reset_list.len() {
            act(self.column(self.reset_list[place]));
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let numbers = self.numbers.iter().map(|column| column.name.as_str());
        numbers.chain(self.flags.iter().map(|column| column.name.as_str()))
    }

    /// The Store called `name`, or failing that the one so called in another letter case.
    pub(crate) fn find(&self, name: &str) -> Option<Found> {
        let place = self.names().position(|own| own == name);
        let place =
            place.or_else(|| self.names().position(|own| own.eq_ignore_ascii_case(name)))?;
        Some(place.checked_sub(self.numbers.len()).map_or(Found::Number(place), Found::Flag))
    }

    pub(crate) fn require(&self, what: &str, name: &str) -> Result<Found> {
        self.find(name).ok_or_else(|| Error::unknown(what, name, self.names()))
    }

    /// Writes a number to a Store of either type, and drops any pending write.
    pub(crate) fn overwrite(&mut self, store: Found, row: u32, number: f64) {
        match store {
            Found::Number(index) => self.numbers[index].overwrite(row, number),
            Found::Flag(index) => self.flags[index].overwrite(row, flag_of(number)),
        }
    }

    /// Whether a row is as [`Self::overwrite`] would leave it.
    pub(crate) fn holds(&self, store: Found, row: u32, number: f64) -> bool {
        match store {
            Found::Number(index) => self.numbers[index].holds(row, number),
            Found::Flag(index) => self.flags[index].holds(row, flag_of(number)),
        }
    }

    pub(crate) fn number(&self, store: Found, row: u32) -> f64 {
        match store {
            Found::Number(index) => self.numbers[index].get(row),
            Found::Flag(index) => self.flags[index].get(row).into(),
        }
    }

    pub(crate) fn save(&self, rows: u32, with_initial: bool) -> SavedTable {
        fn save_all<T: Raw>(
            columns: &[Column<T>],
            rows: u32,
            with_initial: bool,
        ) -> BTreeMap<String, SavedColumn<T>> {
            let saved = columns.iter().map(|one| (one.name.clone(), one.save(rows, with_initial)));
            // A blank Store is left out, so the digest does not depend on when it was declared.
            crate::gather(saved.filter(|(_, column)| !column.is_blank()))
        }
        SavedTable {
            numbers: save_all(&self.numbers, rows, with_initial),
            flags: save_all(&self.flags, rows, with_initial),
        }
    }

    /// Stores are matched by name, so a model may have gained or lost some since it was saved.
    pub(crate) fn load(&mut self, saved: &SavedTable, rows: u32, with_initial: bool) -> Result {
        let blank = (SavedColumn::default(), SavedColumn::default());
        for column in &mut self.numbers {
            column.load(saved.numbers.get(&column.name).unwrap_or(&blank.0), rows, with_initial)?;
        }
        for column in &mut self.flags {
            column.load(saved.flags.get(&column.name).unwrap_or(&blank.1), rows, with_initial)?;
            column.all_values().for_each(|flag| *flag = u8::from(*flag != 0));
        }
        Ok(())
    }
}

/// A number sets a flag from one half up.
fn flag_of(number: f64) -> u8 {
    u8::from(number >= 0.5)
}

/// A [`Table`] in a snapshot.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedTable {
    pub numbers: BTreeMap<String, SavedColumn<f64>>,
    pub flags: BTreeMap<String, SavedColumn<u8>>,
}
