//! The cells of a raster, and the values between and across them.

use super::envelope::{Envelope, Point};
use crate::fault::{Outcome, fail};
use crate::limits::LONGEST;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// How a value between cells is found. The bicubic ones differ in how much they sharpen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sampling {
    Nearest,
    Bilinear,
    Bicubic,
    Sharper,
}

#[derive(Clone, Debug)]
pub struct Grid {
    /// Its columns and rows.
    pub size: [usize; 2],
    pub envelope: Envelope,
    /// Row by row from the top. NaN marks a missing cell.
    pub cells: Rc<Vec<f64>>,
}

pub fn check_shape([columns, rows]: [usize; 2], envelope: Envelope) -> Outcome {
    match columns.checked_mul(rows) {
        Some(1..=LONGEST) if envelope.has_area() => Ok(()),
        Some(1..=LONGEST) => fail("a raster's envelope must have a width and a height"),
        _ => fail(format!("a raster has from 1 to {LONGEST} cells, not {columns} by {rows}")),
    }
}

impl Grid {
    /// Each cell gets its value from its column and its row.
    pub fn new(
        size: [usize; 2],
        envelope: Envelope,
        cell: &dyn Fn(usize, usize) -> f64,
    ) -> Outcome<Self> {
        check_shape(size, envelope)?;
        let cells = (0..size[0] * size[1]).map(|place| cell(place % size[0], place / size[0]));
        let cells = Rc::new(cells.map(formicary::snapshot::canonical).collect());
        Ok(Self { size, envelope, cells })
    }

    pub fn of_ascii(grid: formicary::data::Grid) -> Outcome<Self> {
        let size = [grid.cols as usize, grid.rows as usize];
        let (low, side) =
            grid.placement.map_or(([0.0; 2], 1.0), |own| ([own.left, own.bottom], own.cell_size));
        let high = [0, 1].map(|axis| low[axis] + side * size[axis] as f64);
        Self::new(size, Envelope { low, high }, &|column, row| grid.values[row * size[0] + column])
    }

    pub fn cell_size(&self, axis: usize) -> f64 {
        self.envelope.size(axis) / self.size[axis] as f64
    }

    /// A cell by its column and row, which is missing beyond the edge.
    pub fn cell(&self, column: isize, row: isize) -> f64 {
        let is_inside = (column as usize) < self.size[0] && (row as usize) < self.size[1];
        if is_inside { self.cells[row as usize * self.size[0] + column as usize] } else { f64::NAN }
    }

    /// As [`Self::cell`], with rows counted from the bottom.
    fn cell_up(&self, column: isize, row: isize) -> f64 {
        self.cell(column, self.size[1] as isize - 1 - row)
    }

    /// How many cells a coordinate is from the left or from the bottom, if it is on the raster.
    fn offset(&self, axis: usize, at: f64) -> Option<f64> {
        let offset = (at - self.envelope.low[axis]) / self.cell_size(axis);
        (0.0..=self.size[axis] as f64).contains(&offset).then_some(offset)
    }

    /// As in NetLogo, a cell's value belongs to its lower left corner, unless the nearest is taken.
    pub fn at(&self, point: Point, sampling: Sampling) -> f64 {
        let [Some(x), Some(y)] = [0, 1].map(|axis| self.offset(axis, point[axis])) else {
            return f64::NAN;
        };
        let [across, up] = [x, y].map(|own| f64::from(own.fract() as f32));
        let along_row = |row: isize| {
            blend(sampling, across, |own| self.cell_up(x as isize + own, y as isize + row))
        };
        blend(sampling, up, along_row)
    }

    /// The mean of the cells that reach into an envelope.
    pub fn mean_within(&self, envelope: Envelope) -> f64 {
        let range = |axis: usize| {
            let [low, high] = [envelope.low, envelope.high].map(|own| self.offset(axis, own[axis]));
            if low.is_none() && high.is_none() {
                return 0..0;
            }
            let end = high.map_or(self.size[axis] as f64, f64::ceil);
            low.unwrap_or(0.0) as isize..end as isize
        };
        let cells = range(1).flat_map(|row| range(0).map(move |column| self.cell_up(column, row)));
        cells.fold(0.0, |sum, cell| sum + cell) / (range(0).len() * range(1).len()) as f64
    }

    /// A raster whose cells each get a value from the point at their centre.
    fn by_centers(
        size: [usize; 2],
        envelope: Envelope,
        value: &dyn Fn(Point) -> f64,
    ) -> Outcome<Self> {
        Self::new(size, envelope, &|column, row| {
            let offsets = [column as f64 + 0.5, (size[1] - row) as f64 - 0.5];
            value([0, 1].map(|axis| {
                envelope.low[axis] + offsets[axis] * envelope.size(axis) / size[axis] as f64
            }))
        })
    }

    /// Whether another raster would have the same cells, but for rounding.
    pub fn lines_up_with(&self, size: [usize; 2], other: Envelope) -> bool {
        let is_near = |own: Point, other: Point| {
            (0..2).all(|axis| (own[axis] - other[axis]).abs() < 1e-6 * self.cell_size(axis))
        };
        size == self.size
            && is_near(self.envelope.low, other.low)
            && is_near(self.envelope.high, other.high)
    }

    pub fn resampled(
        &self,
        size: [usize; 2],
        envelope: Envelope,
        sampling: Sampling,
    ) -> Outcome<Self> {
        if self.lines_up_with(size, envelope) {
            return Ok(Self { envelope, ..self.clone() });
        }
        // Here a cell's value belongs to its centre.
        let shift = if sampling == Sampling::Nearest { 0.0 } else { 0.5 };
        let shifted = |point: Point| [0, 1].map(|axis| point[axis] - shift * self.cell_size(axis));
        Self::by_centers(size, envelope, &|point| self.at(shifted(point), sampling))
    }

    /// The raster in another coordinate system, with square cells and about as many of them.
    pub fn projected(
        &self,
        forth: &dyn Fn(Point) -> Point,
        back: &dyn Fn(Point) -> Point,
    ) -> Outcome<Self> {
        const STEPS: usize = 64;
        let sample = |place: usize| {
            let shares =
                [place % (STEPS + 1), place / (STEPS + 1)].map(|own| own as f64 / STEPS as f64);
            let along =
                |axis: usize| self.envelope.low[axis] + shares[axis] * self.envelope.size(axis);
            forth([0, 1].map(along))
        };
        let mut samples: Vec<Point> = (0..(STEPS + 1) * (STEPS + 1)).map(sample).collect();
        samples.retain(|[x, y]| x.is_finite() && y.is_finite());
        let envelope = Envelope::around(&samples);
        let density =
            (self.size[0] as f64 / envelope.size(0)).min(self.size[1] as f64 / envelope.size(1));
        let size = [0, 1].map(|axis| ((density * envelope.size(axis)) as usize).max(1));
        Self::by_centers(size, envelope, &|point| self.at(back(point), Sampling::Nearest))
    }
}

/// The value a share of the way from the sample at 0 to that at 1.
fn blend(sampling: Sampling, share: f64, sample: impl Fn(isize) -> f64) -> f64 {
    let sharpness = match sampling {
        Sampling::Nearest => return sample(0),
        Sampling::Bilinear => return (sample(1) - sample(0)) * share + sample(0),
        Sampling::Bicubic => -0.5,
        Sampling::Sharper => -1.0,
    };
    // Keys's cubic kernel, in the 256 steps that NetLogo has from one sample to the next.
    let weight = |place: isize| match (place as f64 - (share * 256.0).floor() / 256.0).abs() {
        gap @ ..=1.0 => ((sharpness + 2.0) * gap - (sharpness + 3.0)) * gap * gap + 1.0,
        gap => sharpness * (((gap - 5.0) * gap + 8.0) * gap - 4.0),
    };
    (-1..=2).map(|place| weight(place) * sample(place)).sum()
}
