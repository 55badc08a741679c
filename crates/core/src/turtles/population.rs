//! The turtles' columns.
//!
//! Rows are dense and in creation order: those inserted come first, then the queued births. A
//! removal closes the gaps, so a pass is a plain loop and ids can be searched by bisection.

use super::{Kind, Kinds, SHAPES, Shape};
use crate::project::Specs;
use crate::store::{AnyColumn, Column, Gaps, Table};
use crate::{Color, Error, Result, TurtleRow};

/// It has died, and leaves at the next shift.
pub(crate) const ZOMBIE: u8 = 1;
/// It was born and has not had its shift hook, so queries do not see it.
pub(crate) const NEWBIE: u8 = 2;
/// Its birth was refused or cancelled, and it leaves without being inserted.
pub(crate) const UNBORN: u8 = 4;
/// It is queued, and no turtle may move onto its patch.
pub(crate) const HOLDER: u8 = 8;
/// It is queued on a patch that chance chose, so any other empty one will do as well.
pub(crate) const ANYWHERE: u8 = 16;

#[derive(Debug)]
pub(crate) struct Population {
    /// Rows in use, queued births included.
    pub len: u32,
    pub inserted: u32,
    /// The rows from `len` up to this one are known to be blank.
    pub blank_until: u32,
    pub next_id: u64,
    /// The flags that may be set on some row. A search for any other flag can be skipped.
    pub possible_flags: u8,
    pub ids: Vec<u64>,
    pub flags: Vec<u8>,
    pub kinds: Vec<u8>,
    pub kind_names: Vec<String>,
    /// Shapes that the model has named beyond [`SHAPES`].
    pub own_shapes: Vec<String>,
    pub x: Column<f64>,
    pub y: Column<f64>,
    pub theta: Column<f64>,
    pub speed: Column<f64>,
    pub size: Column<f64>,
    pub color: Column<u32>,
    pub shape: Column<u8>,
    pub table: Table,
}

impl Population {
    pub fn new() -> Self {
        let unset = |name| Column::new(name, f64::NAN, 0);
        Self {
            len: 0,
            inserted: 0,
            blank_until: 0,
            next_id: 0,
            possible_flags: 0,
            ids: Vec::new(),
            flags: Vec::new(),
            kinds: Vec::new(),
            kind_names: Vec::new(),
            own_shapes: Vec::new(),
            x: unset("x"),
            y: unset("y"),
            theta: unset("theta"),
            speed: unset("speed"),
            size: unset("size"),
            color: Column::new("color", Color::UNSET.code(), 0),
            shape: Column::new("shape", Shape::UNSET.0, 0),
            table: Table::default(),
        }
    }

    pub fn built_in_numbers(&self) -> [&Column<f64>; 5] {
        [&self.x, &self.y, &self.theta, &self.speed, &self.size]
    }

    pub fn built_in_numbers_mut(&mut self) -> [&mut Column<f64>; 5] {
        [&mut self.x, &mut self.y, &mut self.theta, &mut self.speed, &mut self.size]
    }

    pub fn columns(&mut self) -> impl Iterator<Item = &mut dyn AnyColumn> {
        let Self { x, y, theta, speed, size, color, shape, table, .. } = self;
        let built_in: [&mut dyn AnyColumn; 7] = [x, y, theta, speed, size, color, shape];
        built_in.into_iter().chain(table.columns())
    }

    #[inline(always)]
    pub fn has(&self, row: u32, flag: u8) -> bool {
        self.flags[row as usize] & flag != 0
    }

    #[inline(always)]
    pub fn mark(&mut self, row: u32, flag: u8) {
        self.flags[row as usize] |= flag;
        self.possible_flags |= flag;
    }

    #[inline(always)]
    pub fn position(&self, row: u32) -> (f64, f64) {
        (self.x.get(row), self.y.get(row))
    }

    /// The x and the y of every inserted turtle.
    #[inline(always)]
    pub fn positions(&self) -> (&[f64], &[f64]) {
        let inserted = self.inserted as usize;
        (&self.x.current[..inserted], &self.y.current[..inserted])
    }

    #[inline(always)]
    pub fn set_position(&mut self, row: u32, (x, y): (f64, f64)) {
        self.x.set(row, x);
        self.y.set(row, y);
    }

    /// False if no turtle has a position or a heading pending.
    #[inline(always)]
    pub fn may_have_next_poses(&self) -> bool {
        self.x.is_touched() | self.y.is_touched() | self.theta.is_touched()
    }

    /// Whether a query for these kinds sees a turtle.
    #[inline(always)]
    pub fn is_visible(&self, row: u32, kinds: Kinds) -> bool {
        !self.has(row, ZOMBIE | NEWBIE) & kinds.contains(self.kinds[row as usize])
    }

    /// The kind called `name`, which is declared if it is new.
    pub fn declare_kind(&mut self, name: &str) -> Result<Kind> {
        let names = &mut self.kind_names;
        let place = names.iter().position(|known| known == name).unwrap_or(names.len());
        if place == u32::BITS as usize {
            return Err(Error::too_large("a model can have at most 32 kinds of turtle"));
        }
        if place == names.len() {
            names.push(name.to_owned());
        }
        Ok(Kind(place as u8))
    }

    pub fn kind_name(&self, kind: Kind) -> &str {
        self.kind_names.get(usize::from(kind.0)).map_or("Turtle", String::as_str)
    }

    /// The shapes' names, in the order of their codes from 1.
    pub fn shape_names(&self) -> impl Iterator<Item = &str> {
        SHAPES.into_iter().chain(self.own_shapes.iter().map(String::as_str))
    }

    /// Lengthens every column to `capacity` rows.
    pub fn grow(&mut self, capacity: usize) {
        self.columns().for_each(|column| column.grow(capacity));
        self.table.capacity = capacity;
        self.ids.resize(capacity, 0);
        self.flags.resize(capacity, 0);
        self.kinds.resize(capacity, 0);
    }

    /// Copies a parent's built-in values. Returns false if any may still be unset.
    #[inline(always)]
    pub fn inherit(&mut self, child: u32, parent: u32) -> bool {
        let numbers = self.x.copy_row(parent, child)
            + self.y.copy_row(parent, child)
            + self.theta.copy_row(parent, child)
            + self.speed.copy_row(parent, child)
            + self.size.copy_row(parent, child);
        let (color, shape) =
            (self.color.copy_row(parent, child), self.shape.copy_row(parent, child));
        !numbers.is_nan() && color != Color::UNSET.code() && shape != Shape::UNSET.0
    }

    /// Drops a row's pending writes to the built-in values that `specs` gives.
    pub fn drop_pending_of(&mut self, row: u32, specs: &Specs) {
        let given = [specs.x, specs.y, specs.theta, specs.speed, specs.size];
        for (column, value) in self.built_in_numbers_mut().into_iter().zip(given) {
            if value.is_some() {
                column.drop_pending(row);
            }
        }
        if specs.color.is_some() {
            self.color.drop_pending(row);
        }
        if specs.shape.is_some() {
            self.shape.drop_pending(row);
        }
    }

    /// The turtle with this id, unless it has been removed.
    pub fn with_id(&self, id: u64) -> Option<TurtleRow> {
        let ids = &self.ids[..self.len as usize];
        let unmoved = usize::try_from(id).ok().filter(|&row| ids.get(row) == Some(&id));
        unmoved.or_else(|| ids.binary_search(&id).ok()).map(|row| TurtleRow(row as u32))
    }

    /// Takes a flag off every inserted turtle.
    pub fn unmark_inserted(&mut self, flag: u8) {
        if self.possible_flags & flag != 0 {
            self.flags[..self.inserted as usize].iter_mut().for_each(|flags| *flags &= !flag);
        }
        if self.inserted == self.len {
            self.possible_flags &= !flag;
        }
    }

    /// Finds out which flags are still set on some row.
    pub fn review_flags(&mut self) {
        if self.possible_flags != 0 {
            let flags = self.flags[..self.len as usize].iter();
            self.possible_flags = flags.fold(0, |all, own| all | own);
        }
    }

    /// Removes the rows with this flag, and gives them in ascending order.
    pub fn remove_marked(&mut self, flag: u8) -> Vec<u32> {
        if self.possible_flags & flag == 0 {
            return Vec::new();
        }
        let removed = self.select(0..self.len, Kinds::ALL, (flag, true));
        if removed.is_empty() {
            return removed;
        }
        let gaps = Gaps::new(&removed, self.len);
        let Self { x, y, theta, speed, size, color, shape, table, .. } = self;
        let numbers = [x, y, theta, speed, size].into_iter().chain(&mut table.numbers);
        numbers.for_each(|column| column.close(&gaps));
        table.flags.iter_mut().chain([shape]).for_each(|column| column.close(&gaps));
        color.close(&gaps);
        gaps.close(&mut self.ids);
        gaps.close(&mut self.flags);
        gaps.close(&mut self.kinds);
        self.inserted -= removed.partition_point(|&row| row < self.inserted) as u32;
        self.len -= removed.len() as u32;
        self.blank_until = 0;
        self.possible_flags &= !flag;
        removed
    }
}
