//! Rings and discs of patches.
//!
//! Offsets across are counted in half cells, which serves squares and hexagons alike. On a
//! wrapping axis only the shortest offset to each cell is allowed, so no cell is listed twice.

use super::{Space, square_within};
use crate::{Lattice, PatchId};
use std::ops::{Range, RangeInclusive};

impl Space {
    /// Visits the patches exactly `steps` steps from `patch`, top row first.
    pub fn for_each_in_ring(&self, patch: PatchId, steps: u32, mut visit: impl FnMut(PatchId)) {
        let steps = steps.min(self.lattice.cols + self.lattice.rows) as i32;
        let (col, row) = self.col_row(patch);
        for down in self.offsets_down(row, steps) {
            let reach = if self.is_hex() { 2 * steps - down.abs() } else { 2 * steps };
            let stride = if down.abs() == steps { 2 } else { 2 * reach as usize };
            for across in (-reach..=reach).step_by(stride) {
                self.patch_by_offset(col, row, across, down).map(&mut visit);
            }
        }
    }

    /// Visits the six or eight patches around `patch`, or as many of them as exist.
    #[inline(always)]
    pub fn for_each_neighbour(&self, patch: PatchId, mut visit: impl FnMut(PatchId)) {
        let (col, row) = self.col_row(patch);
        let cols = self.lattice.cols;
        let inside = col > 0 && row > 0 && col + 1 < cols && row + 1 < self.lattice.rows;
        if !inside {
            return self.for_each_border_neighbour(patch, visit);
        }
        let (above, own, below) = (patch.0 - cols, patch.0, patch.0 + cols);
        if self.is_hex() {
            let (above, below) = (above + row % 2, below + row % 2);
            for cell in [above - 1, above, own - 1, own + 1, below - 1, below] {
                visit(PatchId(cell));
            }
        } else {
            for cell in [above - 1, above, above + 1, own - 1, own + 1, below - 1, below, below + 1]
            {
                visit(PatchId(cell));
            }
        }
    }

    #[inline]
    fn for_each_border_neighbour(&self, patch: PatchId, mut visit: impl FnMut(PatchId)) {
        let Lattice { cols, rows, wrap_x, wrap_y, .. } = self.lattice;
        // In a narrower torus, the cells on either side are one and the same.
        if self.is_hex() || cols < 3 || rows < 3 {
            return self.for_each_in_ring(patch, 1, visit);
        }
        let (col, row) = self.col_row(patch);
        let (left, right) = (before(col, cols, wrap_x), after(col, cols, wrap_x));
        let (above, below) = (before(row, rows, wrap_y), after(row, rows, wrap_y));
        let mut ring = [0; 8];
        let mut count = 0;
        let mut list = |col: u32, row: u32| {
            ring[count % 8] = row.wrapping_mul(cols).wrapping_add(col);
            count += usize::from((col < cols) & (row < rows));
        };
        list(left, above);
        list(col, above);
        list(right, above);
        list(left, row);
        list(right, row);
        list(left, below);
        list(col, below);
        list(right, below);
        ring[..count].iter().for_each(|&cell| visit(PatchId(cell)));
    }

    /// Visits the patches at most `steps` steps from `patch`, as runs of consecutive ids.
    #[inline(always)]
    pub(crate) fn for_each_run_within(
        &self,
        patch: PatchId,
        steps: u32,
        mut visit: impl FnMut(Range<usize>),
    ) {
        if !self.is_inner_square(patch, steps) {
            return self.for_each_outer_run_within(patch, steps, visit);
        }
        let (cols, side) = (self.lattice.cols as usize, 2 * steps as usize + 1);
        let corner = patch.0 as usize - steps as usize * (cols + 1);
        for line in 0..side {
            let first = corner + line * cols;
            visit(first..first + side);
        }
    }

    #[inline(always)]
    fn for_each_outer_run_within(
        &self,
        patch: PatchId,
        steps: u32,
        mut visit: impl FnMut(Range<usize>),
    ) {
        let steps = steps.min(self.lattice.cols + self.lattice.rows) as i32;
        let (col, row) = self.col_row(patch);
        let cols = self.lattice.cols as i32;
        let (left, right) = (col as i32 - steps, col as i32 + steps + 1);
        let is_one_run = !self.is_hex() && (!self.x.wraps || (left >= 0 && right <= cols));
        for down in self.offsets_down(row, steps) {
            if is_one_run && let Some(PatchId(line)) = self.patch_at(0, row as i32 + down) {
                let line = line as usize;
                visit(line + left.max(0) as usize..line + right.min(cols) as usize);
                continue;
            }
            let reach = if self.is_hex() { 2 * steps - down.abs() } else { 2 * steps };
            for across in (-reach..=reach).step_by(2) {
                if let Some(PatchId(cell)) = self.patch_by_offset(col, row, across, down) {
                    visit(cell as usize..cell as usize + 1);
                }
            }
        }
    }

    /// One of the eight patches around an [inner square](Self::is_inner), top row first.
    #[inline(always)]
    pub(crate) fn inner_neighbour(&self, patch: PatchId, choice: u32) -> PatchId {
        const STEPS: [(i32, i32); 8] =
            [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        let (across, down) = STEPS[choice as usize % STEPS.len()];
        PatchId(patch.0.wrapping_add_signed(down * self.lattice.cols as i32 + across))
    }

    /// Whether a patch is a square with a whole ring before any edge or seam.
    #[inline(always)]
    pub(crate) fn is_inner(&self, patch: PatchId) -> bool {
        let (col, row) = self.col_row(patch);
        col.wrapping_sub(1) < self.inner.0 && row.wrapping_sub(1) < self.inner.1
    }

    /// Whether a patch is a square with `steps` whole rings before any edge or seam.
    #[inline(always)]
    fn is_inner_square(&self, patch: PatchId, steps: u32) -> bool {
        let (col, row) = self.col_row(patch);
        let clear = |place: u32, count: u32| (place >= steps) & (count - place > steps);
        clear(col, self.lattice.cols) & clear(row, self.lattice.rows) & !self.is_hex()
    }

    /// Visits the patches whose centres are within `radius` of `patch`'s, itself included.
    pub fn for_each_in_radius(&self, patch: PatchId, radius: f64, mut visit: impl FnMut(PatchId)) {
        if radius.is_nan() || radius < 0.0 {
            return;
        }
        // In quarters of a squared cell, a row of hexagons adds 3 and a row of squares 4.
        let limit = 4.0 * square_within(radius);
        let row_weight = if self.is_hex() { 3.0 } else { 4.0 };
        let (col, row) = self.col_row(patch);
        let most_rows = (radius * 1.2).min(self.lattice.rows.into()) as i32 + 1;
        let most_cols = radius.min(self.lattice.cols.into()) as i32 + 1;
        for down in self.offsets_down(row, most_rows) {
            let reach = 2 * most_cols + if self.is_hex() { down & 1 } else { 0 };
            for across in (-reach..=reach).step_by(2) {
                let (dx, dy) = (f64::from(across), f64::from(down));
                if dx * dx + row_weight * dy * dy <= limit {
                    self.patch_by_offset(col, row, across, down).map(&mut visit);
                }
            }
        }
    }

    /// The number of shares that a diffusing cell gives out. An edge keeps those it cannot give.
    pub(crate) fn full_ring(&self) -> u32 {
        if !(self.x.wraps && self.y.wraps) {
            return if self.is_hex() { 6 } else { 8 };
        }
        let mut count = 0;
        self.for_each_in_ring(PatchId(0), 1, |_| count += 1);
        count.max(1)
    }

    fn offsets_down(&self, row: u32, reach: i32) -> RangeInclusive<i32> {
        let (row, rows) = (row as i32, self.lattice.rows as i32);
        let (up, down) =
            if self.y.wraps { ((rows - 1) / 2, rows / 2) } else { (row, rows - 1 - row) };
        -up.min(reach)..=down.min(reach)
    }

    fn patch_by_offset(&self, col: u32, row: u32, across: i32, down: i32) -> Option<PatchId> {
        let cols = self.lattice.cols as i32;
        if self.x.wraps && (across <= -cols || across > cols) {
            return None;
        }
        let target_row = row as i32 + down;
        let stagger = if self.is_hex() { (row as i32 & 1) - (target_row & 1) } else { 0 };
        self.patch_at(col as i32 + (across + stagger) / 2, target_row)
    }
}

/// The previous column or row, which is out of range beyond an edge.
fn before(place: u32, count: u32, wraps: bool) -> u32 {
    if place == 0 && wraps { count - 1 } else { place.wrapping_sub(1) }
}

/// The next column or row, which is out of range beyond an edge.
fn after(place: u32, count: u32, wraps: bool) -> u32 {
    if place + 1 == count && wraps { 0 } else { place + 1 }
}
