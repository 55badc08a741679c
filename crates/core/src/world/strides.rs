//! Scheduled moves, held back so that those of 32 turtles in a row are worked out together.
//!
//! That is done only on a torus, where a move changes nothing but the next position, and whatever
//! else touches a position takes the held moves first. So a model cannot tell.

use super::World;
use crate::TurtleRow;
use crate::math::{LARGEST_TABLED_ANGLE, direction_pair};
use crate::store::GROUP;
use wide::f64x2;

/// Up to this length, a move surely ends at a real position.
const LONGEST_HELD_MOVE: f64 = 1e300;

#[derive(Debug, Default)]
pub(super) struct Strides {
    /// Moves are held for the rows below this one.
    open_rows: u32,
    group: u32,
    /// One bit for each row of the group whose move is held.
    held: u32,
    headings: [f64; GROUP],
    distances: [f64; GROUP],
}

impl World {
    /// Lets moves be held back in a pass that goes through the turtles row by row.
    pub(crate) fn begin_strides(&mut self) {
        if self.space.x.wraps && self.space.y.wraps {
            self.strides.open_rows = self.turtles.inserted;
        }
    }

    pub(crate) fn end_strides(&mut self) {
        self.take_held_moves();
        self.strides.open_rows = 0;
    }

    /// Returns false if this move must be made at once.
    #[inline(always)]
    pub(super) fn hold_move(&mut self, row: u32, heading: f64, distance: f64) -> bool {
        let can_wait = row < self.strides.open_rows
            && heading.abs() <= LARGEST_TABLED_ANGLE
            && distance.abs() <= LONGEST_HELD_MOVE;
        if !can_wait {
            self.take_held_moves();
            return false;
        }
        let (group, place) = (row / GROUP as u32, row as usize % GROUP);
        if group != self.strides.group || self.strides.held >> place != 0 {
            self.take_held_moves();
            self.strides.group = group;
        }
        self.strides.held |= 1 << place;
        self.strides.headings[place] = heading;
        self.strides.distances[place] = distance;
        true
    }

    #[inline(always)]
    pub(crate) fn take_held_moves(&mut self) {
        if self.strides.held != 0 {
            self.make_held_moves();
        }
    }

    #[inline(never)]
    fn make_held_moves(&mut self) {
        let (mut held, group) = (std::mem::take(&mut self.strides.held), self.strides.group);
        let is_clear = self.turtles.x.is_group_clear(group) && self.turtles.y.is_group_clear(group);
        if held == u32::MAX && is_clear {
            return self.move_whole_group(group);
        }
        while held != 0 {
            let place = held.trailing_zeros() as usize;
            held &= held - 1;
            let turtle = TurtleRow(group * GROUP as u32 + place as u32);
            let (heading, distance) = (self.strides.headings[place], self.strides.distances[place]);
            let moved = self.move_along(turtle, heading, distance);
            self.or_fail(moved);
        }
    }

    #[inline(always)]
    fn move_whole_group(&mut self, group: u32) {
        let (xs, next_xs) = self.turtles.x.set_group_next(group);
        let (ys, next_ys) = self.turtles.y.set_group_next(group);
        let Strides { headings, distances, .. } = &self.strides;
        let (across, down) = (self.space.x, self.space.y);
        for at in (0..GROUP).step_by(2) {
            let pair = |values: &[f64; GROUP]| f64x2::from_array([values[at], values[at + 1]]);
            let (cos, sin) = direction_pair(pair(headings));
            let (x, y) = (pair(xs) + pair(distances) * cos, pair(ys) + pair(distances) * sin);
            next_xs[at..at + 2].copy_from_slice(&x.to_array());
            next_ys[at..at + 2].copy_from_slice(&y.to_array());
            let inside = x.fast_min(y).simd_ge(f64x2::ZERO)
                & x.simd_lt(f64x2::splat(across.length))
                & y.simd_lt(f64x2::splat(down.length));
            if !inside.all() {
                for place in at..at + 2 {
                    next_xs[place] = across.confine(next_xs[place]);
                    next_ys[place] = down.confine(next_ys[place]);
                }
            }
        }
    }
}
