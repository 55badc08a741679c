//! The points of one tile, in ascending order of row, which is the order of a query's answer.
//!
//! Beside each is its rounded offset from the tile's centre, so that sixteen distances are tested
//! at once.

use super::Hits;
use crate::math::ROUNDER;
use bytemuck::cast;
use wide::{i8x16, i16x8, i32x4, u16x8, u32x4};

/// Offsets are counted in this many steps to a tiling's reach. None is as much as four reaches.
pub(super) const STEPS: f64 = 4096.0;
/// Rounding two offsets changes the distance between them by less than this many steps.
const ROUNDING: f64 = 1.5;

/// Points that are tested at once.
const BLOCK: usize = 16;
/// These fill the last block. No query reaches them.
const NO_ROW: u32 = u32::MAX;
const FAR_AWAY: Offset = [24_000, 0];

pub(super) type Offset = [i16; 2];

#[derive(Debug, Default)]
pub(super) struct Tile {
    len: usize,
    /// Both are padded to whole blocks.
    rows: Vec<u32>,
    offsets: Vec<Offset>,
}

impl Tile {
    pub fn rows(&self) -> &[u32] {
        &self.rows[..self.len]
    }

    pub fn clear(&mut self) {
        // A tile that was once crowded frees its memory.
        if self.rows.capacity() > 8 * self.len.max(BLOCK) {
            *self = Self::default();
        }
        self.len = 0;
        self.rows.clear();
        self.offsets.clear();
    }

    /// Adds a row that is above all that it has.
    #[inline(always)]
    pub fn push(&mut self, row: u32, offset: Offset) {
        if self.len == self.rows.len() {
            self.add_block();
        }
        (self.rows[self.len], self.offsets[self.len]) = (row, offset);
        self.len += 1;
    }

    #[inline(never)]
    fn add_block(&mut self) {
        self.rows.extend_from_slice(&[NO_ROW; BLOCK]);
        self.offsets.extend_from_slice(&[FAR_AWAY; BLOCK]);
    }

    /// The number of its rows that are below this one.
    fn place_of(&self, row: u32) -> usize {
        self.rows().partition_point(|&own| own < row)
    }

    /// The place of a row, if it is within a few of `guess`.
    #[inline(always)]
    fn place_near(&self, row: u32, guess: usize) -> Option<usize> {
        let first = guess.saturating_sub(3).min(self.rows.len().wrapping_sub(8));
        let [low, high]: [u32x4; 2] = cast(*self.rows.get(first..)?.first_chunk::<8>()?);
        let is_row = |four: u32x4| four.simd_eq(u32x4::splat(row)).to_bitmask();
        let found = is_row(low) | is_row(high) << 4;
        (found != 0).then(|| first + found.trailing_zeros() as usize)
    }

    /// Gives a row this offset, and lists it if it is new. `place` is a guess at where the row is,
    /// and is corrected. Returns the number of rows shifted.
    #[inline(always)]
    pub fn put(&mut self, row: u32, offset: Offset, place: &mut u16) -> usize {
        let Some(found) = self.place_near(row, usize::from(*place)) else {
            return self.put_by_search(row, offset, place);
        };
        (self.offsets[found], *place) = (offset, found as u16);
        0
    }

    #[inline(never)]
    fn put_by_search(&mut self, row: u32, offset: Offset, guess: &mut u16) -> usize {
        let (place, end) = (self.place_of(row), self.len);
        *guess = place as u16;
        if self.rows.get(place) == Some(&row) {
            self.offsets[place] = offset;
            return 0;
        }
        self.push(row, offset);
        self.rows.copy_within(place..end, place + 1);
        self.offsets.copy_within(place..end, place + 1);
        (self.rows[place], self.offsets[place]) = (row, offset);
        end - place
    }

    /// Returns the number of rows shifted.
    #[inline(never)]
    pub fn remove(&mut self, row: u32) -> usize {
        let place = self.place_of(row);
        if self.rows.get(place) != Some(&row) {
            return 0;
        }
        self.len -= 1;
        let end = self.len;
        self.rows.copy_within(place + 1..end + 1, place);
        self.offsets.copy_within(place + 1..end + 1, place);
        (self.rows[end], self.offsets[end]) = (NO_ROW, FAR_AWAY);
        self.rows.truncate(end.next_multiple_of(BLOCK));
        self.offsets.truncate(self.rows.len());
        end - place
    }

    /// Finds the rows within `radius` steps of `centre`, all but `except`. Returns true if some are
    /// so near the rim that they may lie outside. It is not inlined, because V8 gives a small
    /// function's values registers.
    #[inline(never)]
    pub fn find(&self, centre: Offset, radius: f64, except: u32, hits: &mut Hits) -> bool {
        let (outer, inner) = (radius + ROUNDING, radius - ROUNDING);
        let beyond = round(outer * outer) + 1;
        let rim = beyond - round(inner * inner.abs()).max(0) + 1;
        let (centre, beyond) = (cast::<_, i16x8>(i32x4::splat(cast(centre))), i32x4::splat(beyond));
        let except = u32x4::splat(except);
        // By how much the squared distance exceeds the limit, or 0 for the exception.
        let excess = |offsets: i16x8, rows: u32x4| {
            let way = offsets - centre;
            (way.dot(way) - beyond) & !cast::<_, i32x4>(rows.simd_eq(except))
        };
        // Read without its sign, the shortfall that is nearest to zero is the largest.
        let mut outermost = u16x8::splat(0);
        let (copies, marks) = hits.lend(self.len);
        let (offsets, rows) =
            (self.offsets.as_chunks::<BLOCK>().0, self.rows.as_chunks::<BLOCK>().0);
        let copies = copies.as_chunks_mut::<BLOCK>().0;
        for at in 0..offsets.len().min(rows.len()).min(copies.len()).min(marks.len()) {
            let (own, four): ([i16x8; 4], [u32x4; 4]) = (cast(offsets[at]), cast(rows[at]));
            let low = narrow(excess(own[0], four[0]), excess(own[1], four[1]));
            let high = narrow(excess(own[2], four[2]), excess(own[3], four[3]));
            outermost = outermost.max(cast(low)).max(cast(high));
            (copies[at], marks[at]) = (cast(four), signs([low, high]) as u16);
        }
        outermost.simd_ge(u16x8::splat(-rim as u16)).any()
    }
}

/// Saturates eight numbers to sixteen bits.
#[inline(always)]
fn narrow(low: i32x4, high: i32x4) -> i16x8 {
    i16x8::from_i32x8_saturate(cast([low, high]))
}

/// A bit for each of sixteen numbers that is negative.
#[inline(always)]
fn signs(numbers: [i16x8; 2]) -> u32 {
    i8x16::from_i16x16_saturate(cast(numbers)).to_bitmask()
}

/// The nearest whole number.
#[inline(always)]
pub(super) fn round(number: f64) -> i32 {
    (number + ROUNDER).to_bits() as i32
}
