//! What a host that runs models in another language needs: columns by key, and where they lie.

use super::{Holder, World};
use crate::display::VectorShape;
use crate::project::PhasePlan;
use crate::space::stencil;
use crate::store::{AnyColumn, Found, Stored};
use crate::{Owner, PatchId, PatchStore, Result, StrideLayout, TurtleRow};

/// Any column of a patch or a turtle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKey {
    /// The patches' colours.
    PatchColor,
    /// One of the turtles' x, y, theta, speed, size, color and shape, counted from 0.
    TurtleBuiltIn(usize),
    /// A declared Store.
    Declared(Owner, Found),
}

/// Where the turtles' bookkeeping lies in memory, and how many there are.
#[derive(Clone, Copy, Debug)]
pub struct TurtleLayout {
    /// One byte per turtle, which may hold [`Self::ZOMBIE`] and [`Self::NEWBIE`].
    pub flags: usize,
    /// The length of that array.
    pub capacity: usize,
}

impl TurtleLayout {
    /// The flag of a turtle that has died.
    pub const ZOMBIE: u8 = crate::turtles::ZOMBIE;
    /// The flag of a turtle that queries do not see yet.
    pub const NEWBIE: u8 = crate::turtles::NEWBIE;
}

impl World {
    /// Declares a Store of numbers or of flags for a host that writes each row's first value.
    pub fn declare_column(&mut self, owner: Owner, name: &str, is_flag: bool) -> Result<ColumnKey> {
        fn declare<H: Holder>(world: &mut World, name: &str, is_flag: bool) -> Result<Found> {
            Ok(if is_flag {
                bool::found(world.try_declare::<H, _>(name, false)?.index)
            } else {
                f64::found(world.try_declare::<H, _>(name, 0.0)?.index)
            })
        }
        let store = match owner {
            Owner::Patches => declare::<PatchId>(self, name, is_flag)?,
            Owner::Turtles => declare::<TurtleRow>(self, name, is_flag)?,
        };
        Ok(ColumnKey::Declared(owner, store))
    }

    /// The column with this key.
    pub fn any_column(&mut self, key: ColumnKey) -> &mut dyn AnyColumn {
        match key {
            ColumnKey::PatchColor => &mut self.patch_color,
            ColumnKey::TurtleBuiltIn(place) => {
                self.turtles.columns().nth(place).expect("turtles have seven built-in columns")
            }
            ColumnKey::Declared(Owner::Patches, store) => self.patches.column(store),
            ColumnKey::Declared(Owner::Turtles, store) => self.turtles.table.column(store),
        }
    }

    /// Announces a host's first pending write among 32 rows of a column.
    pub fn touch(&mut self, key: ColumnKey, row: u32) {
        if self.any_column(key).touch(row) {
            self.layout_changed();
        }
    }

    /// Whether a host may make a move that stays inside the world by writing the new position in
    /// place. That holds until it next makes a query or a pending write.
    pub fn moves_are_unseen(&self) -> bool {
        let is_watched = self.is_exclusive() || self.finder.is_in_use();
        self.has_phases() && !is_watched && !self.turtles.may_have_next_poses()
    }

    /// Restores one row's remembered value, which may move a turtle.
    pub fn reset_row(&mut self, key: ColumnKey, row: u32) {
        self.take_held_moves();
        self.any_column(key).reset(row);
        if matches!(key, ColumnKey::TurtleBuiltIn(0 | 1)) {
            self.finder.invalidate();
        }
    }

    /// Lets a host see the arrays that the core's own pending writes have allocated.
    #[inline(always)]
    pub fn allocate_next_poses(&mut self) {
        let turtles = &mut self.turtles;
        if turtles.x.allocate_next() | turtles.y.allocate_next() | turtles.theta.allocate_next() {
            self.layout_changed();
        }
    }

    /// The address of a counter that changes whenever any column's addresses do.
    pub fn layout_epoch_address(&self) -> usize {
        &raw const self.layout_epoch as usize
    }

    /// Where the turtles' bookkeeping lies.
    pub fn turtle_layout(&self) -> TurtleLayout {
        let flags = &self.turtles.flags;
        TurtleLayout { flags: flags.as_ptr() as usize, capacity: flags.len() }
    }

    /// Where the held moves lie.
    pub fn stride_layout(&self) -> StrideLayout {
        self.held_moves.layout()
    }

    /// Names the shapes that the model draws itself, before any turtle takes one.
    pub fn declare_shapes(&mut self, shapes: &[VectorShape]) {
        self.appearance.declared_shapes = shapes.iter().map(|shape| shape.name.clone()).collect();
    }

    /// Adds a phase to each tick. Phases take the place of the passes of a visit mode.
    pub fn declare_phase(&mut self, phase: PhasePlan) {
        self.config.shift_hooks = false;
        self.phases.push(phase);
    }

    /// Whether a loaded table supplies the initial population with this number.
    pub fn has_loaded_rows(&self, population: u32) -> bool {
        self.populations[population as usize].loaded_rows.is_some()
    }

    /// The number of turtles with a row, queued births included.
    pub fn turtle_rows(&self) -> u32 {
        self.turtles.len
    }

    /// Puts in `sums` every patch's [ring sum](Self::ring_sum) of a Store of numbers.
    pub fn all_ring_sums(&self, store: PatchStore, sums: &mut [f64]) {
        stencil::ring_sums(&self.space, self.values(store), sums);
    }

    /// Puts in `counts` every patch's [ring sum](Self::ring_sum) of a Store of flags.
    pub fn all_ring_counts(&self, store: PatchStore<bool>, counts: &mut [u8]) {
        stencil::map_ring_counts(&self.space, self.values(store), &|_, count| count as u8, counts);
    }
}
