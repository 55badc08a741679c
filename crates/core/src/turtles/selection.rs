//! Listing turtles by their kinds and flags, sixteen at a time.

use super::{Kinds, Population};
use std::ops::Range;
use wide::{u8x16, u32x4};

/// For each four bits, the places of those that are set, and their number.
static PLACES: [([u32; 4], u32); 16] = {
    let mut table = [([0; 4], 0); 16];
    let mut entry = 0;
    while entry < 4 * 16 {
        let (bits, place) = (entry / 4, entry % 4);
        let (places, count) = &mut table[bits];
        if bits >> place & 1 == 1 {
            places[*count as usize] = place as u32;
            *count += 1;
        }
        entry += 1;
    }
    table
};

impl Population {
    /// The inserted turtles of these kinds, zombies included.
    pub fn rows_of(&self, kinds: Kinds) -> Vec<u32> {
        self.select(0..self.inserted, kinds, (0, false))
    }

    /// The rows in `among` that are of these kinds, and that have or lack `flag` as `is_set` says.
    #[inline(never)]
    pub fn select(&self, among: Range<u32>, kinds: Kinds, (flag, is_set): (u8, bool)) -> Vec<u32> {
        let (mut selected, mut count) = (vec![0; among.len() + 16], 0);
        let (list, flag) = (selected.as_mut_slice(), u8x16::splat(flag));
        let flip = if is_set { 0xffff } else { 0 };
        let mut first = among.start;
        while first < among.end {
            let lacking = (sixteen(&self.flags, first) & flag).simd_eq(u8x16::ZERO).to_bitmask();
            let mut chosen = (lacking ^ flip) & ((1 << (among.end - first).min(16)) - 1);
            if kinds != Kinds::ALL {
                chosen &= of_kinds(sixteen(&self.kinds, first), kinds);
            }
            count = append_four(list, count, first, chosen);
            count = append_four(list, count, first + 4, chosen >> 4);
            count = append_four(list, count, first + 8, chosen >> 8);
            count = append_four(list, count, first + 12, chosen >> 12);
            first += 16;
        }
        selected.truncate(count);
        selected
    }
}

/// Writes four rows after the first `count`, and keeps those that the low bits of `chosen` mark.
#[inline(always)]
fn append_four(list: &mut [u32], count: usize, first: u32, chosen: u32) -> usize {
    let (places, kept) = PLACES[chosen as usize % 16];
    let rows = u32x4::from_array(places) + u32x4::splat(first);
    list[count..count + 4].copy_from_slice(&rows.to_array());
    count + kept as usize
}

/// A bit for each of these that is among `kinds`.
#[inline(always)]
fn of_kinds(own: u8x16, Kinds(mut kinds): Kinds) -> u32 {
    let (own, mut matches) = (own & u8x16::splat(31), u8x16::ZERO);
    while kinds != 0 {
        matches |= own.simd_eq(u8x16::splat(kinds.trailing_zeros() as u8));
        kinds &= kinds - 1;
    }
    matches.to_bitmask()
}

/// The bytes from `first` on, with zeros past their end.
#[inline(always)]
fn sixteen(bytes: &[u8], first: u32) -> u8x16 {
    let rest = &bytes[first as usize..];
    match rest.first_chunk() {
        Some(&whole) => u8x16::from_array(whole),
        None => padded(rest),
    }
}

#[cold]
fn padded(rest: &[u8]) -> u8x16 {
    let mut whole = [0; 16];
    whole[..rest.len()].copy_from_slice(rest);
    u8x16::from_array(whole)
}
