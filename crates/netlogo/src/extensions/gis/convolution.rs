//! Weighted sums of each cell's neighbours.

use super::Listed;
use super::grid::Grid;
use super::raster::Raster;
use crate::extensions::Handle;
use crate::fault::{Outcome, fail};
use crate::machine::Machine;

/// Weights that differ by less than this count as equal.
const CLOSE: f32 = 1e-5;

/// The weights are given row by row. As in NetLogo, each row is taken from right to left, and the
/// weights have single precision.
pub fn convolve(
    machine: &mut Machine,
    raster: Handle<Raster>,
    rows: i32,
    columns: i32,
    weights: Listed,
    key_row: i32,
    key_column: i32,
) -> Outcome<Raster> {
    let weights: Vec<f32> = machine.numbers_in(weights.0)?.iter().map(|&own| own as f32).collect();
    if rows < 1 || columns < 1 || i64::from(rows) * i64::from(columns) != weights.len() as i64 {
        return fail(format!("{} weights do not fill {rows} rows of {columns}", weights.len()));
    }
    if !(0..rows).contains(&key_row) || !(0..columns).contains(&key_column) {
        return fail("the key row and column must be within the weights, counted from 0");
    }
    let kernel: Vec<&[f32]> = weights.chunks(columns as usize).collect();
    let (grid, factors) = (&machine[raster].grid, factors(&kernel));
    let add = |sum: f64, (value, weight): (f64, &f32)| sum + value * f64::from(*weight);
    let cell = |column: usize, row: usize| {
        let left = column as isize + (key_column + 1 - columns) as isize;
        let top = row as isize - key_row as isize;
        let along = |row: isize, start: f64, weights: &[f32]| {
            (left..).map(|column| grid.cell(column, row)).zip(weights.iter().rev()).fold(start, add)
        };
        match &factors {
            Some([across, down]) => {
                (top..).map(|row| along(row, 0.0, across)).zip(down).fold(0.0, add)
            }
            None => (top..).zip(&kernel).fold(0.0, |sum, (row, weights)| along(row, sum, weights)),
        }
    };
    Grid::new(grid.size, grid.envelope, &cell).map(Raster::new)
}

/// A row and a column whose product is the kernel, if there are such. NetLogo then sums along rows
/// first, and scales one of the two to add up to 1, whose rounding shows in the result.
fn factors(kernel: &[&[f32]]) -> Option<[Vec<f32>; 2]> {
    let cells =
        kernel.iter().rev().flat_map(|row| (0..row.len()).map(move |column| (*row, column)));
    let size = |&(row, column): &(&[f32], usize)| row[column].abs();
    let (row, column) =
        cells.reduce(|best, own| if size(&own) > size(&best) { own } else { best })?;
    let mut across: Vec<f32> = row.iter().map(|own| own * (1.0 / row[column])).collect();
    let mut down: Vec<f32> = kernel.iter().map(|row| row[column]).collect();
    let fits = |row: &&[f32]| {
        row.iter().zip(&across).all(|(own, part)| (row[column] * part - own).abs() <= CLOSE)
    };
    if kernel.len() < 2 || row.len() < 2 || !kernel.iter().all(fits) {
        return None;
    }
    let sums: [f32; 2] = [across.iter().sum(), down.iter().rev().sum()];
    let (sum, evened, other) = match sums[0].abs() >= sums[1].abs() {
        true => (sums[0], &mut across, &mut down),
        false => (sums[1], &mut down, &mut across),
    };
    if sum.abs() > CLOSE {
        evened.iter_mut().for_each(|weight| *weight *= 1.0 / sum);
        other.iter_mut().for_each(|weight| *weight *= sum);
    }
    Some([across, down])
}
