//! The patches' variables, a column each.

use super::fields::patch::*;
use super::space::{Point, Space};
use crate::color::WHITE;
use crate::values::{Cells, Heap, Value};

/// Compiled code finds this many columns in one step, and works out where any later one is.
pub const LISTED_COLUMNS: usize = 32;

#[derive(Debug, Default)]
pub struct Patches {
    pub cells: Cells,
    /// Where the first columns are in memory.
    pub addresses: [usize; LISTED_COLUMNS],
    pub count: usize,
    width: usize,
}

impl Patches {
    pub fn new(space: &Space, width: usize) -> Self {
        let mut patches = Self { width, ..Self::default() };
        patches.lay_out(space);
        patches
    }

    /// Makes new patches. The memory never shrinks, so a handle on an old patch stays within it.
    pub fn lay_out(&mut self, space: &Space) {
        self.count = space.patch_count();
        self.cells.grow_to(self.count * self.width);
        let (first, bytes) = (self.cells.address(), self.count * size_of::<Value>());
        for (field, address) in self.addresses.iter_mut().take(self.width).enumerate() {
            *address = first + field * bytes;
        }
        for patch in 0..self.count {
            let (column, row) = space.cell(patch);
            self.set(patch, PXCOR, f64::from(space.x.min + column as i32).into());
            self.set(patch, PYCOR, f64::from(space.y.max - row as i32).into());
        }
        self.clear();
    }

    /// Whether handles on patches that no longer exist may be about.
    #[inline]
    pub fn has_shrunk(&self) -> bool {
        self.cells.len() > self.count * self.width
    }

    pub fn clear(&mut self) {
        self.cells[COLOR * self.count..].fill(Value::ZERO);
        self.column_mut(LABEL).fill(Heap::EMPTY_TEXT);
        self.column_mut(LABEL_COLOR).fill(WHITE.into());
    }

    #[inline]
    pub fn get(&self, patch: usize, field: usize) -> Value {
        self.cells[field * self.count + patch]
    }

    #[inline]
    pub fn set(&mut self, patch: usize, field: usize, value: Value) {
        self.cells[field * self.count + patch] = value;
    }

    #[inline]
    pub fn column(&self, field: usize) -> &[Value] {
        &self.cells[field * self.count..][..self.count]
    }

    pub fn column_mut(&mut self, field: usize) -> &mut [Value] {
        &mut self.cells[field * self.count..][..self.count]
    }

    /// A column and all that follows it, which a handle on an old patch may reach.
    pub fn column_onward(&mut self, field: usize) -> &mut [Value] {
        &mut self.cells[field * self.count..]
    }

    #[inline]
    pub fn point(&self, patch: usize) -> Point {
        Point { x: self.get(patch, PXCOR).float(), y: self.get(patch, PYCOR).float() }
    }

    /// Every variable that can hold an object, for the collector.
    pub fn values(&self) -> &[Value] {
        &self.cells[COLOR * self.count..]
    }
}
