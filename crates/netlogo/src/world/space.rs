//! The world's extent and topology. The order of each operation here decides a run's last bits.

use serde::{Deserialize, Serialize};

/// A sine or a step smaller than this counts as zero.
pub const NEGLIGIBLE: f64 = 3.2e-15;

/// The patch coordinates along one direction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub min: i32,
    pub max: i32,
    pub wraps: bool,
}

impl Axis {
    #[inline]
    pub fn count(self) -> usize {
        (self.max - self.min + 1) as usize
    }

    #[inline]
    pub fn length(self) -> f64 {
        f64::from(self.max - self.min + 1)
    }

    #[inline]
    pub fn edges(self) -> (f64, f64) {
        (f64::from(self.min) - 0.5, f64::from(self.max) + 0.5)
    }

    /// The coordinate within the world, or none if it lies beyond a wall.
    #[inline(always)]
    pub fn inside(self, at: f64) -> Option<f64> {
        let (low, high) = self.edges();
        if at >= low && at < high {
            return Some(at);
        }
        (self.wraps && at.is_finite()).then(|| wrap(at, low, high))
    }

    /// The patches from the least to the one that holds a coordinate. Rounding can take the very
    /// highest coordinates within the world past the last patch.
    #[inline(always)]
    fn patches_before(self, at: f64) -> u64 {
        whole((at + 0.5).floor()).wrapping_sub(self.min.into()) as u64
    }

    /// The size of the shortest step between two coordinates.
    #[inline]
    pub fn gap(self, from: f64, to: f64) -> f64 {
        let direct = (to - from).abs();
        let around = (self.length() - direct).abs();
        if self.wraps && around < direct { around } else { direct }
    }

    /// The shortest step between two coordinates.
    #[inline]
    pub fn step(self, from: f64, to: f64) -> f64 {
        let (step, half) = (to - from, self.length() / 2.0);
        if self.wraps && step.abs() >= half { wrap(step, -half, half) } else { step }
    }

    /// The image of `to` that is nearest `from`, which may lie outside the world.
    pub fn nearest_image(self, from: f64, to: f64) -> f64 {
        let other = if to > from { to - self.length() } else { to + self.length() };
        if self.wraps && (to - from).abs() > (other - from).abs() { other } else { to }
    }

    /// The images of a coordinate that may lie within `reach` of another.
    pub fn images(self, at: f64, from: f64, reach: f64) -> impl Iterator<Item = f64> {
        // A cone of any useful angle has taken in every agent by this many times round the world.
        const MOST_LAPS: f64 = 1000.0;
        let laps =
            if self.wraps { (reach / self.length()).ceil().min(MOST_LAPS) as i32 } else { 0 };
        let images = (-laps..=laps).map(move |lap| at + self.length() * f64::from(lap));
        images.filter(move |image| (image - from).abs() <= reach + 1.0)
    }

    /// The row or column `steps` from another, counted from 0.
    #[inline]
    pub fn shift(self, from: usize, steps: i32) -> Option<usize> {
        let (to, count) = (from as i32 + steps, self.count() as i32);
        if (0..count).contains(&to) {
            return Some(to as usize);
        }
        self.wraps.then(|| to.rem_euclid(count) as usize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// Patches are numbered row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Space {
    pub x: Axis,
    pub y: Axis,
}

impl Space {
    #[inline]
    pub fn patch_count(&self) -> usize {
        self.x.count() * self.y.count()
    }

    #[inline(always)]
    pub fn inside(&self, point: Point) -> Option<Point> {
        Some(Point { x: self.x.inside(point.x)?, y: self.y.inside(point.y)? })
    }

    #[inline(always)]
    fn patch(&self, column: usize, rows_below: usize) -> usize {
        (self.y.count() - 1 - rows_below) * self.x.count() + column
    }

    /// The patch under a point that is within the world.
    #[inline(always)]
    pub fn patch_under(&self, point: Point) -> usize {
        let place = |axis: Axis, at| (axis.patches_before(at) as usize).min(axis.count() - 1);
        self.patch(place(self.x, point.x), place(self.y, point.y))
    }

    /// The patch under a point, unless that is outside the world or at its very edge.
    #[inline(always)]
    pub fn patch_well_within(&self, point: Point) -> Option<usize> {
        let (column, row) = (self.x.patches_before(point.x), self.y.patches_before(point.y));
        let is_within = column < self.x.count() as u64 && row < self.y.count() as u64;
        is_within.then(|| self.patch(column as usize, row as usize))
    }

    /// The patch under any point that is not beyond a wall.
    #[inline(always)]
    pub fn patch_at(&self, point: Point) -> Option<usize> {
        self.patch_well_within(point).or_else(|| self.patch_past_edge(point).try_into().ok())
    }

    /// It gives -1 for none, since an `Option` would come back by way of the stack.
    #[cold]
    #[inline(never)]
    fn patch_past_edge(&self, point: Point) -> isize {
        self.inside(point).map_or(-1, |point| self.patch_under(point) as isize)
    }

    /// A patch's column and row.
    #[inline]
    pub fn cell(&self, patch: usize) -> (usize, usize) {
        (patch % self.x.count(), patch / self.x.count())
    }

    /// The patch some steps east and north of a cell.
    #[inline]
    pub fn shift(&self, (column, row): (usize, usize), (east, north): (i32, i32)) -> Option<usize> {
        Some(self.y.shift(row, -north)? * self.x.count() + self.x.shift(column, east)?)
    }

    #[inline]
    pub fn distance(&self, from: Point, to: Point) -> f64 {
        let (across, up) = (self.x.gap(from.x, to.x), self.y.gap(from.y, to.y));
        (across * across + up * up).sqrt()
    }

    /// The shortest way between two points, unless they are the same.
    #[inline(always)]
    pub fn way(&self, from: Point, to: Point) -> Option<Point> {
        if from == to {
            return None;
        }
        Some(Point { x: self.x.step(from.x, to.x), y: self.y.step(from.y, to.y) })
    }

    /// The same extent with walls all round, for the primitives that ignore wrapping.
    pub fn walled(&self) -> Self {
        Self { x: Axis { wraps: false, ..self.x }, y: Axis { wraps: false, ..self.y } }
    }
}

/// The remainder of a division by a positive number. `%` is a slow library call in WebAssembly,
/// and these two cases give the same bits without it.
#[inline]
pub fn remainder(number: f64, divisor: f64) -> f64 {
    if number.abs() < divisor {
        number
    } else if number >= divisor && number < 2.0 * divisor {
        number - divisor
    } else {
        number % divisor
    }
}

#[inline(never)]
pub fn wrap(at: f64, low: f64, high: f64) -> f64 {
    if at >= high {
        low + remainder(at - high, high - low)
    } else if at < low {
        let wrapped = high - remainder(low - at, high - low);
        if wrapped < high { wrapped } else { low }
    } else {
        at
    }
}

/// A whole number as an integer, or one past 2^51 in size if it is that large or is no number. In
/// WebAssembly, `as` takes four times as long, to check its range.
#[inline(always)]
pub fn whole(number: f64) -> i64 {
    // The last bit of a number near this one counts units.
    const SHIFT: f64 = (3_u64 << 51) as f64;
    (number + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i64
}

impl Point {
    /// Without the rounding error that keeps the cosine of a right angle from being zero.
    #[inline]
    pub fn cleaned(self) -> Self {
        let clean = |part: f64| if part.abs() < NEGLIGIBLE { 0.0 } else { part };
        Self { x: clean(self.x), y: clean(self.y) }
    }

    #[inline]
    pub fn moved(self, step: Self, distance: f64) -> Self {
        Self { x: self.x + distance * step.x, y: self.y + distance * step.y }
    }
}
