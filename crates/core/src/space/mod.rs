//! The plane that turtles move in, the cells that tile it, and the indexes that make queries fast.

mod axis;
mod hits;
pub(crate) mod lattice;
mod neighbourhood;
mod occupancy;
mod patch_index;
mod radius_index;
mod seams;
pub mod stencil;
mod tile;
mod tiling;

pub use axis::Axis;
pub(crate) use hits::Hits;
pub(crate) use occupancy::Occupancy;
pub use patch_index::PatchIndex;
pub(crate) use radius_index::Crowd;
pub use radius_index::RadiusIndex;
pub(crate) use seams::Seams;

use crate::math::ROUNDER;
use crate::{Lattice, PatchId, Topology};
use wide::f64x2;

/// The distance between the centre lines of two rows of hexagons: √3 / 2.
pub const HEX_ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;

/// A world's geometry.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    /// The layout of the cells.
    pub lattice: Lattice,
    /// Left to right.
    pub x: Axis,
    /// Top to bottom.
    pub y: Axis,
    /// 2⁴⁰ over the number of columns, rounded up. Within the limits on a world's size, multiplying
    /// by it divides exactly.
    per_col: u64,
    /// The columns and the rows of squares, of which a world of hexagons has none.
    squares: (u32, u32),
    /// The columns and the rows of squares that have a whole ring before any edge or seam.
    inner: (u32, u32),
}

impl Space {
    /// The plane that this lattice tiles.
    pub fn new(lattice: Lattice) -> Self {
        let (mut width, mut height) = (f64::from(lattice.cols), f64::from(lattice.rows));
        if lattice.topology == Topology::Hex {
            height *= HEX_ROW_HEIGHT;
            if !lattice.wrap_x && lattice.rows > 1 {
                width += 0.5;
            }
        }
        let x = Axis { length: width, wraps: lattice.wrap_x };
        let y = Axis { length: height, wraps: lattice.wrap_y };
        let per_col = (1_u64 << 40).div_ceil(lattice.cols.max(1).into());
        let is_hex = lattice.topology == Topology::Hex;
        let squares = if is_hex { (0, 0) } else { (lattice.cols, lattice.rows) };
        let inner = (squares.0.saturating_sub(2), squares.1.saturating_sub(2));
        Self { lattice, x, y, per_col, squares, inner }
    }

    /// Whether a point lies in the world, with −0 counted as outside. Positive numbers are in the
    /// order of their bits, which saves a comparison each way.
    #[inline(always)]
    pub(crate) fn is_inside(&self, (x, y): (f64, f64)) -> bool {
        x.to_bits() < self.x.length.to_bits() && y.to_bits() < self.y.length.to_bits()
    }

    /// The length of a lap each way, which is infinite where the ends do not join.
    #[inline(always)]
    fn periods(&self) -> f64x2 {
        let period = |axis: Axis| if axis.wraps { axis.length } else { f64::INFINITY };
        f64x2::from_array([period(self.x), period(self.y)])
    }

    /// The columns and the rows in one unit of the turtles' plane.
    pub fn cells_per_unit(&self) -> (f64, f64) {
        let Lattice { cols, rows, .. } = self.lattice;
        (f64::from(cols) / self.x.length, f64::from(rows) / self.y.length)
    }

    /// The number of patches.
    #[inline(always)]
    pub fn cells(&self) -> u32 {
        self.lattice.cols * self.lattice.rows
    }

    #[inline(always)]
    pub(crate) fn is_hex(&self) -> bool {
        self.lattice.topology == Topology::Hex
    }

    /// A patch's column and row.
    #[inline(always)]
    pub fn col_row(&self, patch: PatchId) -> (u32, u32) {
        let row = ((u64::from(patch.0) * self.per_col) >> 40) as u32;
        (patch.0 - row * self.lattice.cols, row)
    }

    /// The patch at a column and row, which wrap where the world does.
    #[inline(always)]
    pub fn patch_at(&self, col: i32, row: i32) -> Option<PatchId> {
        let Lattice { cols, rows, wrap_x, wrap_y, .. } = self.lattice;
        Some(PatchId(place(row, rows, wrap_y)? * cols + place(col, cols, wrap_x)?))
    }

    /// A patch's centre.
    #[inline]
    pub fn centre(&self, patch: PatchId) -> (f64, f64) {
        let (col, row) = self.col_row(patch);
        let (x, y) = (f64::from(col) + 0.5, f64::from(row) + 0.5);
        if self.is_hex() { (x + 0.5 * f64::from(row % 2), y * HEX_ROW_HEIGHT) } else { (x, y) }
    }

    /// The patch under a point, which is first wrapped or clamped into the world.
    #[inline(always)]
    pub fn patch_under(&self, x: f64, y: f64) -> PatchId {
        let ((cols, rows), col, row) = (self.squares, floor(x), floor(y));
        if col < cols.into() && row < rows.into() {
            return PatchId(row as u32 * cols + col as u32);
        }
        self.patch_under_any(x, y)
    }

    /// The square patch that holds every point within `margin` of this one, across and down. The
    /// point must be less than a world's longest side from the world.
    #[inline(always)]
    pub(crate) fn patch_around(&self, (x, y): (f64, f64), margin: f64) -> Option<PatchId> {
        // Adding this leaves a number in the low 32 bits, as a count of steps.
        const STEPS: u32 = 1 << 14;
        const SHIFT: f64 = ROUNDER / STEPS as f64;
        let margin = margin + 2.0 / f64::from(STEPS);
        let (left, top) = (x + (SHIFT - margin), y + (SHIFT - margin));
        let (left, top) = (left.to_bits() as u32, top.to_bits() as u32);
        let room = STEPS.wrapping_sub((2.0 * margin + SHIFT).to_bits() as u32);
        let fits = margin < 0.5 && left % STEPS < room && top % STEPS < room;
        let (col, row, (cols, rows)) = (left / STEPS, top / STEPS, self.squares);
        (fits && col < cols && row < rows).then(|| PatchId(row * cols + col))
    }

    #[inline(never)]
    fn patch_under_any(&self, x: f64, y: f64) -> PatchId {
        let (x, y) = (self.x.confine(x), self.y.confine(y));
        if !self.is_hex() {
            return PatchId(y as u32 * self.lattice.cols + x as u32);
        }
        let above = (y / HEX_ROW_HEIGHT - 0.5).floor() as i32;
        let [upper, lower] = [above, above + 1].map(|row| self.nearest_in_row(x, row));
        let gap = |patch| self.distance_squared((x, y), self.centre(patch));
        if gap(lower) < gap(upper) { lower } else { upper }
    }

    fn nearest_in_row(&self, x: f64, row: i32) -> PatchId {
        let Lattice { cols, rows, wrap_x, wrap_y, .. } = self.lattice;
        let nearest = |index: i32, count: u32, wraps: bool| {
            place(index, count, wraps).unwrap_or(if index < 0 { 0 } else { count - 1 })
        };
        let row = nearest(row, rows, wrap_y);
        let col = (x - 0.5 * f64::from(row % 2)).floor() as i32;
        PatchId(row * cols + nearest(col, cols, wrap_x))
    }

    /// The point brought into the world along the axes that wrap.
    #[inline]
    pub fn wrap(&self, point: (f64, f64)) -> (f64, f64) {
        if self.is_inside(point) { point } else { self.wrap_from_outside(point) }
    }

    #[inline(never)]
    fn wrap_from_outside(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let along =
            |axis: Axis, at: f64| if axis.wraps && at.is_finite() { axis.confine(at) } else { at };
        (along(self.x, x), along(self.y, y))
    }

    /// The shortest displacement from one point to another.
    #[inline(always)]
    pub fn offset(&self, from: (f64, f64), to: (f64, f64)) -> (f64, f64) {
        (self.x.offset(from.0, to.0), self.y.offset(from.1, to.1))
    }

    /// The square of [`Self::distance`].
    #[inline(always)]
    pub fn distance_squared(&self, from: (f64, f64), to: (f64, f64)) -> f64 {
        let (dx, dy) = self.offset(from, to);
        dx * dx + dy * dy
    }

    /// The shortest distance between two points.
    #[inline]
    pub fn distance(&self, from: (f64, f64), to: (f64, f64)) -> f64 {
        self.distance_squared(from, to).sqrt()
    }

    /// The heading of the shortest way from one point to another.
    #[inline]
    pub fn towards(&self, from: (f64, f64), to: (f64, f64)) -> f64 {
        let (dx, dy) = self.offset(from, to);
        crate::math::atan2(dy, dx)
    }
}

/// The whole part of a coordinate, or more than any world's side if it is negative or NaN. Adding
/// 2⁵² leaves it in the low bits, which is much quicker in WebAssembly than a saturating cast.
#[inline(always)]
pub(crate) fn floor(coordinate: f64) -> u64 {
    const SHIFT: f64 = 4_503_599_627_370_496.0;
    // Here `floor` would be a call to the C library.
    if cfg!(all(target_arch = "x86_64", not(target_feature = "sse4.1"))) {
        return if coordinate >= 0.0 { coordinate as i64 as u64 } else { u64::MAX };
    }
    (coordinate.floor() + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits())
}

#[inline(always)]
fn place(index: i32, count: u32, wraps: bool) -> Option<u32> {
    if (index as u32) < count {
        Some(index as u32)
    } else {
        wraps.then(|| index.rem_euclid(count as i32) as u32)
    }
}

/// The largest square whose root is within `radius`, so that comparing squares agrees with
/// comparing distances to the last bit.
pub(crate) fn square_within(radius: f64) -> f64 {
    let mut square = radius * radius;
    while square.is_finite() && square.next_up().sqrt() <= radius {
        square = square.next_up();
    }
    square
}
