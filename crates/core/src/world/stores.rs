//! Declaring, reading and writing Stores.

use super::World;
use crate::store::{Column, Main, Stored, Table};
use crate::{MainStore, PatchId, PatchStore, Result, Store, TurtleRow, TurtleStore};

/// Something that has Stores: a patch, a turtle, or Main.
pub trait Holder: Copy {
    #[doc(hidden)]
    fn row(self) -> u32;
    #[doc(hidden)]
    fn table(world: &World) -> &Table;
    #[doc(hidden)]
    fn table_mut(world: &mut World) -> &mut Table;
    #[doc(hidden)]
    fn count(world: &World) -> u32;
}

macro_rules! holder {
    ($holder:ty, row: $row:expr, table: $($table:ident).+, count: $count:expr) => {
        impl Holder for $holder {
            #[inline(always)]
            fn row(self) -> u32 {
                $row(self)
            }

            #[inline(always)]
            fn table(world: &World) -> &Table {
                &world.$($table).+
            }

            #[inline(always)]
            fn table_mut(world: &mut World) -> &mut Table {
                &mut world.$($table).+
            }

            fn count(world: &World) -> u32 {
                $count(world)
            }
        }
    };
}

holder!(PatchId, row: |PatchId(row)| row, table: patches, count: |w: &World| w.space.cells());
holder!(TurtleRow, row: |TurtleRow(row)| row, table: turtles.table, count: World::turtle_count);
holder!(Main, row: |Main| 0, table: main, count: |_| 1);

impl World {
    /// Gives every patch a Store that starts at `initial`.
    pub fn patch_store<T: Stored>(&mut self, name: &str, initial: T) -> PatchStore<T> {
        self.declare(name, initial)
    }

    /// Gives every turtle a Store that starts at `initial`.
    pub fn turtle_store<T: Stored>(&mut self, name: &str, initial: T) -> TurtleStore<T> {
        self.declare(name, initial)
    }

    /// Gives Main a Store that starts at `initial`.
    pub fn main_store<T: Stored>(&mut self, name: &str, initial: T) -> MainStore<T> {
        self.declare(name, initial)
    }

    /// Gives Main a Store that integrates the model's [flow](crate::Model::flow) and that Reset
    /// returns to `initial`.
    pub fn stock(&mut self, name: &str, initial: f64) -> MainStore {
        let stock = self.main_store(name, initial);
        self.stocks.push(stock);
        stock
    }

    fn declare<H: Holder, T: Stored>(&mut self, name: &str, initial: T) -> Store<H, T> {
        let store = self.try_declare(name, initial);
        // If the Store is refused, the run fails before any rule can use this stand-in.
        self.or_fail(store).unwrap_or(Store::at(0))
    }

    pub(super) fn try_declare<H: Holder, T: Stored>(
        &mut self,
        name: &str,
        initial: T,
    ) -> Result<Store<H, T>> {
        let table = H::table(self);
        if !T::columns(table).iter().any(|column| column.name == name) {
            let with_next = 2 * size_of::<T::Raw>() as u64;
            self.check_store_bytes(with_next * table.capacity as u64)?;
        }
        self.layout_changed();
        Ok(Store::at(H::table_mut(self).declare(name, initial)))
    }

    /// Puts a Store on its holders' reset list. The base reset then returns it to its value at the
    /// end of `init`, or for Main to its declared value.
    pub fn restore_on_reset<H: Holder, T: Stored>(&mut self, store: Store<H, T>) {
        let reset_list = &mut H::table_mut(self).reset_list;
        if !reset_list.contains(&T::found(store.index)) {
            reset_list.push(T::found(store.index));
        }
    }

    #[inline(always)]
    pub(super) fn column<H: Holder, T: Stored>(&self, store: Store<H, T>) -> &Column<T::Raw> {
        &T::columns(H::table(self))[store.index as usize]
    }

    #[inline(always)]
    pub(crate) fn column_mut<H: Holder, T: Stored>(
        &mut self,
        store: Store<H, T>,
    ) -> &mut Column<T::Raw> {
        &mut T::columns_mut(H::table_mut(self))[store.index as usize]
    }

    /// A Store's current value.
    #[inline(always)]
    pub fn read<H: Holder, T: Stored>(&self, holder: H, store: Store<H, T>) -> T {
        T::from_raw(self.column(store).get(holder.row()))
    }

    /// Writes a Store's current value at once. A pending value stays pending.
    #[inline(always)]
    pub fn write<H: Holder, T: Stored>(&mut self, holder: H, store: Store<H, T>, value: T) {
        self.column_mut(store).set(holder.row(), value.into_raw());
    }

    /// A Store's pending value, or its current one if none is pending.
    #[inline(always)]
    pub fn read_next<H: Holder, T: Stored>(&self, holder: H, store: Store<H, T>) -> T {
        T::from_raw(self.column(store).next(holder.row()))
    }

    /// Writes the value that a Store takes at the next shift. The last write wins.
    #[inline(always)]
    pub fn write_next<H: Holder, T: Stored>(&mut self, holder: H, store: Store<H, T>, value: T) {
        self.column_mut(store).set_next(holder.row(), value.into_raw());
    }
}
