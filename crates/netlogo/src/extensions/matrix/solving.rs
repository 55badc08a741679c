//! Linear systems, by Gaussian elimination or by least squares, and singular values.
//!
//! Sums are taken in the order that gives NetLogo's last digits.

use super::numbers::{Matrix, check_shape};
use crate::fault::{Outcome, fail};

const MOST_SWEEPS: usize = 60;

pub fn sum(terms: impl Iterator<Item = f64>) -> f64 {
    terms.fold(0.0, |sum, term| sum + term)
}

/// The length of a vector, without overflow on the way.
pub fn length(parts: impl Iterator<Item = f64>) -> f64 {
    parts.fold(0.0, |length: f64, part| {
        let (long, short) = (length.max(part.abs()), length.min(part.abs()));
        if long == 0.0 { 0.0 } else { long * (1.0 + (short / long) * (short / long)).sqrt() }
    })
}

/// A square matrix as the product of two triangles, after some swaps of its rows.
struct Triangles {
    /// The lower has 1 on its diagonal, which is left out.
    both: Matrix,
    swaps: Vec<[usize; 2]>,
}

impl Triangles {
    fn of(matrix: &Matrix) -> Self {
        let (mut both, mut swaps, size) = (matrix.clone(), Vec::new(), matrix.rows);
        for column in 0..size {
            let mut pivot = column;
            for row in 0..size {
                let known = (0..row.min(column)).map(|own| both[[row, own]] * both[[own, column]]);
                both[[row, column]] -= sum(known);
                if row > column && both[[row, column]].abs() > both[[pivot, column]].abs() {
                    pivot = row;
                }
            }
            if pivot != column {
                both.swap_rows(pivot, column);
                swaps.push([pivot, column]);
            }
            let divisor = both[[column, column]];
            if divisor != 0.0 {
                (column + 1..size).for_each(|row| both[[row, column]] /= divisor);
            }
        }
        Self { both, swaps }
    }
}

pub fn determinant(matrix: &Matrix) -> Outcome<f64> {
    matrix.check_square()?;
    let Triangles { both, swaps } = Triangles::of(matrix);
    let sign = if swaps.len() % 2 == 0 { 1.0 } else { -1.0 };
    Ok((0..matrix.rows).fold(sign, |product, own| product * both[[own, own]]))
}

fn subtract_row(matrix: &mut Matrix, from: usize, row: usize, factor: f64) {
    for column in 0..matrix.columns {
        matrix[[from, column]] -= matrix[[row, column]] * factor;
    }
}

/// Solves a system whose matrix is the upper triangle of `upper`.
fn substitute_back(upper: &Matrix, mut sides: Matrix) -> Outcome<Matrix> {
    sides.rows = upper.columns;
    sides.cells.truncate(sides.rows * sides.columns);
    for row in (0..sides.rows).rev() {
        if upper[[row, row]] == 0.0 {
            return fail("this matrix is singular, so there is no single solution");
        }
        (0..sides.columns).for_each(|column| sides[[row, column]] /= upper[[row, row]]);
        (0..row).for_each(|above| subtract_row(&mut sides, above, row, upper[[above, row]]));
    }
    sides.finite()
}

/// The `x` for which `matrix` times `x` is `sides`, or is nearest to it if there are more rows than
/// columns.
pub fn solve(matrix: &Matrix, sides: &Matrix) -> Outcome<Matrix> {
    if matrix.rows != sides.rows || matrix.rows < matrix.columns {
        let rule = "the first needs as many rows as the second, and no fewer than its columns";
        return fail(format!("cannot solve {} for {}; {rule}", matrix.shape(), sides.shape()));
    }
    let mut sides = sides.clone();
    if matrix.rows > matrix.columns {
        let upper = reflect_to_triangle(matrix.clone(), &mut sides);
        return substitute_back(&upper, sides);
    }
    let Triangles { both, swaps } = Triangles::of(matrix);
    swaps.into_iter().for_each(|[first, second]| sides.swap_rows(first, second));
    for row in 0..both.rows {
        for below in row + 1..both.rows {
            subtract_row(&mut sides, below, row, both[[below, row]]);
        }
    }
    substitute_back(&both, sides)
}

pub fn inverse(matrix: &Matrix) -> Outcome<Matrix> {
    check_shape(matrix.rows, matrix.rows)?;
    solve(matrix, &Matrix::identity(matrix.rows))
}

/// Makes a tall matrix upper triangular by Householder's reflections, which `sides` undergoes too.
fn reflect_to_triangle(mut matrix: Matrix, sides: &mut Matrix) -> Matrix {
    for step in 0..matrix.columns {
        let mut normal: Vec<f64> = (step..matrix.rows).map(|row| matrix[[row, step]]).collect();
        let size = length(normal.iter().copied()) * if normal[0] < 0.0 { -1.0 } else { 1.0 };
        if size == 0.0 {
            continue;
        }
        normal.iter_mut().for_each(|part| *part /= size);
        normal[0] += 1.0;
        for (target, first) in [(&mut matrix, step + 1), (&mut *sides, 0)] {
            for column in first..target.columns {
                let parts = || (step..).zip(&normal);
                let shift =
                    -sum(parts().map(|(row, part)| part * target[[row, column]])) / normal[0];
                parts().for_each(|(row, part)| target[[row, column]] += shift * part);
            }
        }
        matrix[[step, step]] = -size;
    }
    matrix
}

/// From the largest. Pairs of vectors are turned until all are at right angles, by Jacobi's method.
pub fn singular_values(matrix: &Matrix) -> Vec<f64> {
    let mut vectors =
        if matrix.rows > matrix.columns { matrix.transposed() } else { matrix.clone() };
    let scale = vectors.cells.iter().fold(f64::MIN_POSITIVE, |most, cell| most.max(cell.abs()));
    vectors.cells.iter_mut().for_each(|cell| *cell /= scale);
    for _ in 0..MOST_SWEEPS {
        let pairs = (0..vectors.rows).flat_map(|first| (0..first).map(move |own| [own, first]));
        let mut has_turned = false;
        for pair in pairs {
            has_turned |= turn_apart(&mut vectors, pair);
        }
        if !has_turned {
            break;
        }
    }
    let lengths = vectors.each_row().map(|row| scale * length(row.iter().copied()));
    let mut values: Vec<f64> = lengths.collect();
    values.sort_unstable_by(|first, second| second.total_cmp(first));
    values
}

/// Puts two rows at right angles, and tells whether they were not.
fn turn_apart(vectors: &mut Matrix, [first, second]: [usize; 2]) -> bool {
    let dot = |one, other| {
        sum((0..vectors.columns).map(|own| vectors[[one, own]] * vectors[[other, own]]))
    };
    let (own, other, across) = (dot(first, first), dot(second, second), dot(first, second));
    if across.abs() <= f64::EPSILON * (own * other).sqrt() {
        return false;
    }
    let ratio = (other - own) / (2.0 * across);
    let tangent = ratio.signum() / (ratio.abs() + length([1.0, ratio].into_iter()));
    let cosine = 1.0 / (1.0 + tangent * tangent).sqrt();
    for column in 0..vectors.columns {
        let (x, y) = (vectors[[first, column]], vectors[[second, column]]);
        vectors[[first, column]] = cosine * (x - tangent * y);
        vectors[[second, column]] = cosine * (y + tangent * x);
    }
    true
}
