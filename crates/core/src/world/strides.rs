//! Scheduled moves, held back so that those of 32 turtles in a row are worked out together.
//!
//! That is done only on a torus, where a move changes nothing but the next position, and whatever
//! else touches a position takes the held moves first. So a model cannot tell.

use super::World;
use crate::TurtleRow;
use crate::math::Directions;
use crate::space::stencil::pair;
use crate::store::{GROUP, rows_in};
use serde::Serialize;
use wide::f64x2;

/// The row that no turtle has.
const NO_ROW: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Strides {
    /// Moves are held for the rows below this one.
    open_rows: u32,
    /// The rows from `first` up to `next` have a move held. They share a group.
    first: u32,
    next: u32,
    /// Where that group ends, or the open rows do.
    stop: u32,
    headings: [f64; GROUP],
    distances: [f64; GROUP],
    directions: Directions<{ GROUP / 2 }>,
}

impl Default for Strides {
    fn default() -> Self {
        Self {
            open_rows: 0,
            first: NO_ROW,
            next: NO_ROW,
            stop: NO_ROW,
            headings: [0.0; GROUP],
            distances: [0.0; GROUP],
            directions: Directions::new(),
        }
    }
}

impl Strides {
    /// Holds nothing, and expects this row next.
    fn start_at(&mut self, row: u32) {
        self.first = if row < self.open_rows { row } else { NO_ROW };
        self.next = self.first;
        self.stop = (row / GROUP as u32 + 1).saturating_mul(GROUP as u32).min(self.open_rows);
    }
}

/// Where the held moves lie in memory. A host may itself hold the move of the row at `next`, and
/// count that up, as long as it stays below `stop`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct StrideLayout {
    next: usize,
    stop: usize,
    headings: usize,
    distances: usize,
}

impl World {
    /// Where the held moves lie.
    pub fn stride_layout(&self) -> StrideLayout {
        let Strides { next, stop, headings, distances, .. } = &self.strides;
        StrideLayout {
            next: std::ptr::from_ref(next) as usize,
            stop: std::ptr::from_ref(stop) as usize,
            headings: headings.as_ptr() as usize,
            distances: distances.as_ptr() as usize,
        }
    }

    /// Lets moves be held back in a pass that goes through the turtles row by row.
    pub(crate) fn begin_strides(&mut self) {
        if self.space.x.wraps && self.space.y.wraps {
            self.strides.open_rows = self.turtles.inserted;
        }
    }

    pub(crate) fn end_strides(&mut self) {
        self.take_held_moves();
        self.strides = Strides::default();
    }

    /// Returns false if this move must be made at once.
    #[inline(always)]
    pub(super) fn hold_move(&mut self, row: u32, heading: f64, distance: f64) -> bool {
        if row != self.strides.next {
            self.take_held_moves();
            if row >= self.strides.open_rows {
                return false;
            }
            self.strides.start_at(row);
        }
        self.strides.headings[row as usize % GROUP] = heading;
        self.strides.distances[row as usize % GROUP] = distance;
        self.strides.next = row + 1;
        if row + 1 == self.strides.stop {
            self.make_held_moves();
        }
        true
    }

    /// Must come before a host reads or writes a next position in place.
    #[inline(always)]
    pub fn take_held_moves(&mut self) {
        if self.strides.first != self.strides.next {
            self.make_held_moves();
        }
    }

    #[inline(never)]
    fn make_held_moves(&mut self) {
        let rows = self.strides.first..self.strides.next;
        self.strides.start_at(rows.end);
        let group = rows.start / GROUP as u32;
        let is_clear = self.turtles.x.is_group_clear(group) && self.turtles.y.is_group_clear(group);
        if rows.len() == GROUP && is_clear && self.move_whole_group(group) {
            return;
        }
        for row in rows {
            let place = row as usize % GROUP;
            let (heading, distance) = (self.strides.headings[place], self.strides.distances[place]);
            let moved = self.move_along(TurtleRow(row), heading, distance);
            self.or_fail(moved);
        }
    }

    /// Returns false, with nothing moved, if a heading or a distance is out of the ordinary.
    #[inline(never)]
    fn move_whole_group(&mut self, group: u32) -> bool {
        let Strides { headings, distances, directions, .. } = &mut self.strides;
        let Some(directions) = directions.of(headings) else { return false };
        let (xs, next_xs) = self.turtles.x.lend_group(group);
        let (ys, next_ys) = self.turtles.y.lend_group(group);
        let (across, down) = (self.space.x, self.space.y);
        let (width, height) = (f64x2::splat(across.length), f64x2::splat(down.length));
        let mut outside = 0;
        for (at, &(cos, sin)) in (0..GROUP).step_by(2).zip(directions) {
            let distance = pair(&distances[at..]);
            let (x, y) = (pair(&xs[at..]) + distance * cos, pair(&ys[at..]) + distance * sin);
            next_xs[at..at + 2].copy_from_slice(&x.to_array());
            next_ys[at..at + 2].copy_from_slice(&y.to_array());
            let inside = x.fast_min(y).simd_ge(f64x2::ZERO) & x.simd_lt(width) & y.simd_lt(height);
            outside |= (inside.to_bitmask() ^ 0b11) << at;
        }
        for place in rows_in(0, outside).map(|place| place as usize) {
            if !(next_xs[place].is_finite() && next_ys[place].is_finite()) {
                return false;
            }
            next_xs[place] = across.confine(next_xs[place]);
            next_ys[place] = down.confine(next_ys[place]);
        }
        self.turtles.x.set_group_pending(group);
        self.turtles.y.set_group_pending(group);
        true
    }
}
