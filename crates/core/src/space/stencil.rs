//! Whole-grid operations over each cell's ring, vectorised.
//!
//! Inner cells are computed several at a time and those at an edge one by one. Both add a ring's
//! values in the same order, so the two paths give the same bits.
//!
//! The engines are built for size, which unrolls no loop, so the innermost ones are written out.

use super::Space;
use crate::PatchId;
use std::ops::Add;
use wide::{f64x2, u8x16};

/// Smaller values are flushed to zero as they evaporate, because subnormal numbers are many times
/// slower on some processors.
const TRACE: f64 = 1e-200;

/// The sum of one cell's ring, and the number of cells in it.
#[inline(always)]
pub fn ring_total<T: Copy + Into<f64>>(space: &Space, values: &[T], patch: PatchId) -> (f64, u32) {
    if !space.is_inner(patch) {
        return outer_ring_total(space, values, patch);
    }
    let (cols, left) = (space.lattice.cols as usize, patch.0 as usize - 1);
    let three = |first: usize| -> [f64; 3] {
        let line = &values[first..first + 3];
        [line[0].into(), line[1].into(), line[2].into()]
    };
    let (above, own, below) = (three(left - cols), three(left), three(left + cols));
    (above[0] + above[1] + above[2] + own[0] + own[2] + below[0] + below[1] + below[2], 8)
}

/// The number of flags that are 1 in one cell's ring.
#[inline(always)]
pub(crate) fn ring_count(space: &Space, flags: &[u8], patch: PatchId) -> u8 {
    if !space.is_inner(patch) {
        return outer_ring_count(space, flags, patch);
    }
    // Each line is read as a word with a byte to spare, and multiplying adds up its columns.
    let (cols, left) = (space.lattice.cols as usize, patch.0 as usize - 1);
    let word = |first: usize| u32::from_le(bytemuck::pod_read_unaligned(&flags[first..first + 4]));
    let columns = word(left - cols) + (word(left) & 0x00ff_00ff) + (word(left + cols - 1) >> 8);
    (columns.wrapping_mul(0x0001_0101) >> 16) as u8
}

#[inline(never)]
fn outer_ring_count(space: &Space, flags: &[u8], patch: PatchId) -> u8 {
    let mut count = 0;
    space.for_each_neighbour(patch, |neighbour| count += flags[neighbour.0 as usize]);
    count
}

#[inline(never)]
fn outer_ring_total<T: Copy + Into<f64>>(
    space: &Space,
    values: &[T],
    patch: PatchId,
) -> (f64, u32) {
    let (mut total, mut count) = (-0.0, 0);
    space.for_each_neighbour(patch, |neighbour| {
        total += values[neighbour.0 as usize].into();
        count += 1;
    });
    (if count == 0 { 0.0 } else { total }, count)
}

/// What remains of `value` when the share `keep` survives evaporation.
#[inline(always)]
pub fn evaporated(value: f64, keep: f64) -> f64 {
    let kept = value * keep;
    if kept.abs() < TRACE { 0.0 } else { kept }
}

/// A rule that gives a cell's new value from its own and its ring's.
trait Kernel {
    type In: Copy + Default;
    type Out: Copy + Default;
    /// Cells in one vector.
    const LANES: usize;
    /// Cells computed between one check of the bounds and the next: two vectors or four.
    const SPAN: usize;

    /// Computes `LANES` inner cells.
    fn vector<const RING: usize>(&self, block: Block<Self::In, RING>, out: &mut [Self::Out]);

    fn scalar(&self, space: &Space, values: &[Self::In], patch: PatchId) -> Self::Out;
}

const MOST_LANES: usize = 16;

/// A ring, as the line and column of each cell in the 3 × 3 block around its centre.
type Taps<const RING: usize> = [(usize, usize); RING];

const SQUARE: Taps<8> = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)];
const EVEN_HEXAGON: Taps<6> = [(0, 0), (0, 1), (1, 0), (1, 2), (2, 0), (2, 1)];
const ODD_HEXAGON: Taps<6> = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 1), (2, 2)];

/// The three lines around a vector of cells. They begin one cell before it.
#[derive(Clone, Copy)]
struct Block<'a, T, const RING: usize> {
    lines: [&'a [T]; 3],
    taps: Taps<RING>,
}

impl<'a, T, const RING: usize> Block<'a, T, RING> {
    #[inline(always)]
    fn own(&self) -> &'a [T] {
        &self.lines[1][1..]
    }

    #[inline(always)]
    fn side(&self, side: usize) -> &'a [T] {
        let (line, col) = self.taps[side];
        &self.lines[line][col..]
    }

    /// The block of a later vector.
    #[inline(always)]
    fn skip(&self, first: usize) -> Self {
        let [above, own, below] = self.lines;
        Self { lines: [&above[first..], &own[first..], &below[first..]], taps: self.taps }
    }

    /// The sum of each cell's ring.
    #[inline(always)]
    fn total<V: Lanes<T>>(&self) -> V {
        let three = V::load(self.side(0)) + V::load(self.side(1)) + V::load(self.side(2));
        let six = three + V::load(self.side(3)) + V::load(self.side(4)) + V::load(self.side(5));
        if RING == 6 {
            return six;
        }
        six + V::load(self.side(RING - 2)) + V::load(self.side(RING - 1))
    }
}

/// A vector of values.
trait Lanes<T>: Add<Output = Self> + Sized {
    /// The first of these values.
    fn load(values: &[T]) -> Self;
}

impl Lanes<f64> for f64x2 {
    #[inline(always)]
    fn load(values: &[f64]) -> Self {
        pair(values)
    }
}

impl Lanes<u8> for u8x16 {
    #[inline(always)]
    fn load(flags: &[u8]) -> Self {
        Self::from_array(*flags.first_chunk().expect("a vector's flags are there"))
    }
}

fn apply<K: Kernel>(kernel: &K, space: &Space, values: &[K::In], output: &mut [K::Out]) {
    for (row, out) in output.chunks_exact_mut(space.lattice.cols as usize).enumerate() {
        apply_to_row(kernel, space, values, row, out);
    }
}

/// As [`apply`], with half the memory to go through. Each row waits in a buffer until the rows
/// that read it are done.
fn apply_in_place(kernel: &impl Kernel<In = f64, Out = f64>, space: &Space, values: &mut [f64]) {
    let (cols, rows) = (space.lattice.cols as usize, space.lattice.rows as usize);
    let [mut first, mut waiting, mut newest] = [vec![0.0; cols], vec![0.0; cols], vec![0.0; cols]];
    apply_to_row(kernel, space, values, 0, &mut first);
    for row in 1..rows {
        apply_to_row(kernel, space, values, row, &mut newest);
        if row > 1 {
            values[(row - 1) * cols..][..cols].copy_from_slice(&waiting);
        }
        std::mem::swap(&mut waiting, &mut newest);
    }
    values[(rows - 1) * cols..].copy_from_slice(&waiting);
    values[..cols].copy_from_slice(&first);
}

#[inline(never)]
fn apply_to_row<K: Kernel>(
    kernel: &K,
    space: &Space,
    values: &[K::In],
    row: usize,
    out: &mut [K::Out],
) {
    let (cols, rows) = (space.lattice.cols as usize, space.lattice.rows as usize);
    let line = |row: usize| &values[row % rows * cols..][..cols];
    let between_rows = (row > 0 && row + 1 < rows) || (space.y.wraps && rows > 2);
    let has_inner_cells = between_rows && cols >= K::SPAN + 2;
    if has_inner_cells {
        let (lines, wraps) = ([line(row + rows - 1), line(row), line(row + 1)], space.x.wraps);
        match (space.is_hex(), row % 2) {
            (false, _) => sweep_row(kernel, lines, SQUARE, wraps, out),
            (true, 0) => sweep_row(kernel, lines, EVEN_HEXAGON, wraps, out),
            (true, _) => sweep_row(kernel, lines, ODD_HEXAGON, wraps, out),
        }
        if wraps {
            return;
        }
    }
    for col in (0..cols).step_by(if has_inner_cells { cols - 1 } else { 1 }) {
        out[col] = kernel.scalar(space, values, PatchId((row * cols + col) as u32));
    }
}

/// Computes a row's inner cells, and if it wraps, its two ends as one vector across the seam.
#[inline(always)]
fn sweep_row<K: Kernel, const RING: usize>(
    kernel: &K,
    lines: [&[K::In]; 3],
    taps: Taps<RING>,
    wraps: bool,
    out: &mut [K::Out],
) {
    let last = out.len() - 1;
    sweep(kernel, lines, taps, &mut out[1..last]);
    if !wraps {
        return;
    }
    let mut block = [[K::In::default(); MOST_LANES + 2]; 3];
    for (window, line) in block.iter_mut().zip(lines) {
        window[..4].copy_from_slice(&[line[last - 1], line[last], line[0], line[1]]);
    }
    let seam = Block { lines: [&block[0][..], &block[1], &block[2]], taps };
    let mut ends = [K::Out::default(); MOST_LANES];
    kernel.vector(seam, &mut ends[..K::LANES]);
    (out[last], out[0]) = (ends[0], ends[1]);
}

/// Runs along a row. The last span overlaps the one before, so no cells are left over.
#[inline(always)]
fn sweep<K: Kernel, const RING: usize>(
    kernel: &K,
    [above, own, below]: [&[K::In]; 3],
    taps: Taps<RING>,
    out: &mut [K::Out],
) {
    let last = out.len() - K::SPAN;
    for span in 0..out.len().div_ceil(K::SPAN) {
        let at = last.min(span * K::SPAN);
        let window = at..at + K::SPAN + 2;
        let lines = [&above[window.clone()], &own[window.clone()], &below[window]];
        let (block, out, lanes) = (Block { lines, taps }, &mut out[at..at + K::SPAN], K::LANES);
        kernel.vector(block, &mut out[..lanes]);
        kernel.vector(block.skip(lanes), &mut out[lanes..2 * lanes]);
        if K::SPAN == 4 * lanes {
            kernel.vector(block.skip(2 * lanes), &mut out[2 * lanes..3 * lanes]);
            kernel.vector(block.skip(3 * lanes), &mut out[3 * lanes..]);
        }
    }
}

/// Read as bytes, because the compiler would otherwise load overlapping pairs a number at a time.
#[inline(always)]
pub(crate) fn pair(values: &[f64]) -> f64x2 {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..2]))
}

struct Diffusion<const EVAPORATES: bool> {
    stay: f64,
    share: f64,
    full_ring: u32,
    keep: f64,
}

impl<const EVAPORATES: bool> Kernel for Diffusion<EVAPORATES> {
    type In = f64;
    type Out = f64;
    const LANES: usize = 2;
    const SPAN: usize = 8;

    #[inline(always)]
    fn vector<const RING: usize>(&self, block: Block<f64, RING>, out: &mut [f64]) {
        let mut value = pair(block.own()) * self.stay + block.total::<f64x2>() * self.share;
        if EVAPORATES {
            value *= f64x2::splat(self.keep);
            value &= !value.abs().simd_lt(f64x2::splat(TRACE));
        }
        out.copy_from_slice(&value.to_array());
    }

    fn scalar(&self, space: &Space, values: &[f64], patch: PatchId) -> f64 {
        let own = values[patch.0 as usize];
        let (mut total, count) = ring_total(space, values, patch);
        if count < self.full_ring {
            total += own * f64::from(self.full_ring - count);
        }
        let value = own * self.stay + total * self.share;
        if EVAPORATES { evaporated(value, self.keep) } else { value }
    }
}

/// Shares `rate` of each cell's value equally among its ring, then keeps the share `keep` if given.
pub fn diffuse(space: &Space, values: &[f64], rate: f64, keep: Option<f64>, output: &mut [f64]) {
    output.copy_from_slice(&values[..output.len()]);
    diffuse_in_place(space, output, rate, keep);
}

/// As [`diffuse`], with the new values in the place of the old.
pub(crate) fn diffuse_in_place(space: &Space, values: &mut [f64], rate: f64, keep: Option<f64>) {
    let full_ring = space.full_ring();
    let (stay, share) = (1.0 - rate, rate / f64::from(full_ring));
    match keep {
        Some(keep) => {
            apply_in_place(&Diffusion::<true> { stay, share, full_ring, keep }, space, values)
        }
        None => {
            apply_in_place(&Diffusion::<false> { stay, share, full_ring, keep: 1.0 }, space, values)
        }
    }
}

struct RingSum;

impl Kernel for RingSum {
    type In = f64;
    type Out = f64;
    const LANES: usize = 2;
    const SPAN: usize = 8;

    #[inline(always)]
    fn vector<const RING: usize>(&self, block: Block<f64, RING>, out: &mut [f64]) {
        out.copy_from_slice(&block.total::<f64x2>().to_array());
    }

    fn scalar(&self, space: &Space, values: &[f64], patch: PatchId) -> f64 {
        ring_total(space, values, patch).0
    }
}

/// The sum of every cell's ring.
pub fn ring_sums(space: &Space, values: &[f64], output: &mut [f64]) {
    apply(&RingSum, space, values, output);
}

/// A table from the count of set flags in a cell's ring, for a cell that is off and one that is on.
struct CountTable {
    rows: [[u8; 16]; 2],
    /// Each entry that is not 0, after its count, to which 16 is added for a cell that is on.
    entries: Vec<(u8x16, u8x16)>,
}

/// Without SSSE3, which Rust does not assume, x86 has no way to look up sixteen bytes at once.
const CAN_LOOK_UP: bool = cfg!(any(not(target_arch = "x86_64"), target_feature = "ssse3"));

impl Kernel for CountTable {
    type In = u8;
    type Out = u8;
    const LANES: usize = 16;
    const SPAN: usize = 32;

    #[inline(always)]
    fn vector<const RING: usize>(&self, block: Block<u8, RING>, out: &mut [u8]) {
        let counts: u8x16 = block.total();
        let is_off = u8x16::load(block.own()).simd_eq(u8x16::splat(0));
        let values = if CAN_LOOK_UP {
            let look_up = |table| u8x16::from_array(table).shuffle_zeroing(counts);
            (look_up(self.rows[0]) & is_off) | (look_up(self.rows[1]) & !is_off)
        } else {
            let keys = counts | (u8x16::splat(16) & !is_off);
            let matches = self.entries.iter().map(|&(key, value)| keys.simd_eq(key) & value);
            matches.fold(u8x16::ZERO, |all, own| all | own)
        };
        out.copy_from_slice(&values.to_array());
    }

    fn scalar(&self, space: &Space, flags: &[u8], patch: PatchId) -> u8 {
        let count = ring_count(space, flags, patch);
        self.rows[usize::from(flags[patch.0 as usize] != 0)][usize::from(count)]
    }
}

/// Gives every cell `rule(own flag, set flags in its ring)`. Flags must be 0 or 1.
pub fn map_ring_counts(
    space: &Space,
    flags: &[u8],
    rule: &dyn Fn(bool, u32) -> u8,
    output: &mut [u8],
) {
    let row =
        |own| std::array::from_fn(|count| if count <= 8 { rule(own, count as u32) } else { 0 });
    let rows: [[u8; 16]; 2] = [row(false), row(true)];
    let entries = (0..).zip(rows.as_flattened()).filter(|&(_, &value)| !CAN_LOOK_UP && value != 0);
    let entries = entries.map(|(key, &value)| (u8x16::splat(key), u8x16::splat(value))).collect();
    apply(&CountTable { rows, entries }, space, flags, output);
}

/// The sum of `values`, added in four interleaved runs so that it vectorises.
pub fn sum(values: &[f64]) -> f64 {
    let (quads, rest) = values.as_chunks::<4>();
    let mut totals = [f64x2::ZERO; 2];
    for quad in quads {
        totals = [totals[0] + pair(quad), totals[1] + pair(&quad[2..])];
    }
    let [even, odd] = (totals[0] + totals[1]).to_array();
    rest.iter().fold(even + odd, |total, value| total + value)
}

/// The number of flags that are 1.
pub fn count(flags: &[u8]) -> u32 {
    // A byte can count up to 255 vectors before it overflows.
    let count_block = |block: &[u8]| {
        let (vectors, rest) = block.as_chunks::<16>();
        let lanes =
            vectors.iter().fold(u8x16::splat(0), |total, next| total + u8x16::from_array(*next));
        lanes.to_array().iter().chain(rest).map(|&lane| u32::from(lane)).sum::<u32>()
    };
    flags.chunks(16 * 255).map(count_block).sum()
}
