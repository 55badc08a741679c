//! Stores: named columns with current and next values.

mod column;
mod gaps;
mod stored;
mod table;

pub use column::{Addresses, AnyColumn, Column, Raw};
pub use stored::Stored;
pub use table::{Found, Table};

pub(crate) use column::{GROUP, SavedColumn, rows_in};
pub(crate) use gaps::Gaps;
pub(crate) use table::SavedTable;

use std::marker::PhantomData;

/// A patch, by its place in row-major order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PatchId(pub u32);

/// A turtle, by its place in the population. It holds until the next shift; to refer to a turtle
/// for longer, keep its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TurtleRow(pub u32);

/// The one Main of a world, as the holder of a Store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Main;

/// A handle to a declared Store that `Holder`s have and that holds a `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Store<Holder, T = f64> {
    pub(crate) index: u32,
    marker: PhantomData<(Holder, T)>,
}

/// A Store that every patch has.
pub type PatchStore<T = f64> = Store<PatchId, T>;
/// A Store that every turtle has.
pub type TurtleStore<T = f64> = Store<TurtleRow, T>;
/// A Store with one value for the whole world.
pub type MainStore<T = f64> = Store<Main, T>;

impl<Holder, T> Store<Holder, T> {
    /// The handle of the `index`th Store of this type that these holders were given.
    pub const fn at(index: u32) -> Self {
        Self { index, marker: PhantomData }
    }

    /// Its place among its holders' Stores of this type.
    pub fn index(&self) -> u32 {
        self.index
    }
}
