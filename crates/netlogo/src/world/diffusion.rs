//! `diffuse` and `diffuse4`.

use super::space::Space;
use crate::values::Value;

/// Adds the two smallest to the two largest. The sum is then the same in any order, so diffusion
/// keeps a pattern's symmetry to the last bit.
#[inline(always)]
fn add_pairs(a: f64, b: f64, c: f64, d: f64) -> f64 {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    let (other_low, other_high) = if c < d { (c, d) } else { (d, c) };
    let overlap = (other_low < high) & (low < other_high);
    let (partner, rest) = if overlap { (other_low, high) } else { (high, other_low) };
    (low + partner) + (rest + other_high)
}

#[inline(always)]
fn blend<const WAYS: usize>(own: f64, sides: [f64; 4], corners: [f64; 4], share: f64) -> Value {
    let add = |[a, b, c, d]: [f64; 4]| add_pairs(a, b, c, d);
    let total = if WAYS == 8 { add(sides) + add(corners) } else { add(sides) };
    let new = own + share * (total / WAYS as f64 - own);
    Value::number(if new == own { own } else { new })
}

/// Shares out part of each patch's number among its 4 or 8 neighbours. A wall gives it back.
pub fn diffuse<const WAYS: usize>(space: &Space, old: &[Value], new: &mut [Value], share: f64) {
    let (columns, rows) = (space.x.count(), space.y.count());
    for row in 0..rows {
        let line = |row: Option<usize>| row.map(|row| &old[row * columns..][..columns]);
        let lines = (line(space.y.shift(row, -1)), line(space.y.shift(row, 1)));
        let (own, out) = (&old[row * columns..][..columns], &mut new[row * columns..][..columns]);
        let mut at_edge = |column| out[column] = edge::<WAYS>(space, old, (column, row), share);
        match lines {
            (Some(above), Some(below)) if columns > 2 => {
                at_edge(0);
                at_edge(columns - 1);
                middle::<WAYS>([above, own, below], &mut out[1..columns - 1], share);
            }
            _ => (0..columns).for_each(at_edge),
        }
    }
}

/// The patches of a row that have all their neighbours in line.
fn middle<const WAYS: usize>(lines: [&[Value]; 3], out: &mut [Value], share: f64) {
    let count = out.len();
    let [above, own, below] = lines.map(|line| &line[..count + 2]);
    for (west, out) in out.iter_mut().enumerate() {
        let (at, east) = (west + 1, west + 2);
        let sides = [own[east].float(), own[west].float(), above[at].float(), below[at].float()];
        let corners =
            [above[east].float(), below[east].float(), above[west].float(), below[west].float()];
        *out = blend::<WAYS>(own[at].float(), sides, corners, share);
    }
}

fn edge<const WAYS: usize>(
    space: &Space,
    old: &[Value],
    cell: (usize, usize),
    share: f64,
) -> Value {
    let ((column, row), columns) = (cell, space.x.count());
    let own = old[row * columns + column].float();
    let (west, east) = (space.x.shift(column, -1), space.x.shift(column, 1));
    let (above, below) = (space.y.shift(row, -1), space.y.shift(row, 1));
    let at = |column: Option<usize>, row: Option<usize>| {
        column.zip(row).map_or(own, |(column, row)| old[row * columns + column].float())
    };
    let (column, row) = (Some(column), Some(row));
    let sides = [at(east, row), at(west, row), at(column, above), at(column, below)];
    let corners = [at(east, above), at(east, below), at(west, above), at(west, below)];
    blend::<WAYS>(own, sides, corners, share)
}
