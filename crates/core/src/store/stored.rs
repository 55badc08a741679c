//! What differs between a Store of numbers and one of flags.

use super::{Column, Found, PatchId, Raw, Table};
use crate::space::{Space, stencil};
use std::ops::Range;

/// A type that a declared Store can hold: `f64` or `bool`.
pub trait Stored: Copy {
    #[doc(hidden)]
    type Raw: Raw + Into<f64>;
    #[doc(hidden)]
    type Total: Default + Into<f64>;
    #[doc(hidden)]
    fn add_run(total: &mut Self::Total, values: &[Self::Raw], run: Range<usize>);
    #[doc(hidden)]
    #[inline(always)]
    fn ring_sum(space: &Space, values: &[Self::Raw], patch: PatchId) -> f64 {
        stencil::ring_total(space, values, patch).0
    }
    #[doc(hidden)]
    fn into_raw(self) -> Self::Raw;
    #[doc(hidden)]
    fn from_raw(raw: Self::Raw) -> Self;
    #[doc(hidden)]
    fn found(index: u32) -> Found;
    #[doc(hidden)]
    fn columns(table: &Table) -> &[Column<Self::Raw>];
    #[doc(hidden)]
    fn columns_mut(table: &mut Table) -> &mut Vec<Column<Self::Raw>>;
}

impl Stored for f64 {
    type Raw = f64;
    type Total = f64;

    #[inline(always)]
    fn add_run(total: &mut f64, values: &[f64], run: Range<usize>) {
        values[run].iter().for_each(|value| *total += value);
    }

    fn found(index: u32) -> Found {
        Found::Number(index as usize)
    }

    #[inline(always)]
    fn into_raw(self) -> f64 {
        self
    }

    #[inline(always)]
    fn from_raw(raw: f64) -> Self {
        raw
    }

    #[inline(always)]
    fn columns(table: &Table) -> &[Column<f64>] {
        &table.numbers
    }

    #[inline(always)]
    fn columns_mut(table: &mut Table) -> &mut Vec<Column<f64>> {
        &mut table.numbers
    }
}

impl Stored for bool {
    type Raw = u8;
    type Total = i32;

    /// A short run is counted as one word, with the bytes past its end shifted out.
    #[inline(always)]
    fn add_run(total: &mut i32, flags: &[u8], run: Range<usize>) {
        match flags[run.start..].first_chunk() {
            Some(&word) if (1..=8).contains(&run.len()) => {
                *total += (u64::from_le_bytes(word) << (8 * (8 - run.len()))).count_ones() as i32;
            }
            _ => flags[run].iter().for_each(|&flag| *total += i32::from(flag)),
        }
    }

    #[inline(always)]
    fn ring_sum(space: &Space, flags: &[u8], patch: PatchId) -> f64 {
        stencil::ring_count(space, flags, patch).into()
    }

    fn found(index: u32) -> Found {
        Found::Flag(index as usize)
    }

    #[inline(always)]
    fn into_raw(self) -> u8 {
        self.into()
    }

    #[inline(always)]
    fn from_raw(raw: u8) -> Self {
        raw != 0
    }

    #[inline(always)]
    fn columns(table: &Table) -> &[Column<u8>] {
        &table.flags
    }

    #[inline(always)]
    fn columns_mut(table: &mut Table) -> &mut Vec<Column<u8>> {
        &mut table.flags
    }
}
