//! Keyed random streams.
//!
//! A stream is ChaCha8 keyed by the run's seed, a purpose and the tick. One extra draw for one
//! purpose therefore changes no other purpose and no other tick, and a saved run holds no
//! generator state.

mod block;
mod draws;

use crate::math;
use block::{WORDS, fill_block};
use serde::Serialize;
use std::f64::consts::TAU;

/// What a stream is for. Streams of different purposes are independent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Purpose {
    name: u64,
    index: u64,
}

impl Purpose {
    /// The purpose called `name`. Renaming a purpose changes every run that uses it.
    pub const fn named(name: &str) -> Self {
        let name = xxhash_rust::const_xxh3::xxh3_64(name.as_bytes());
        Self { name, index: 0 }
    }

    /// One of a family of purposes, such as one per colony or per replicate.
    pub const fn at(self, index: u64) -> Self {
        Self { index, ..self }
    }
}

/// A seed for a run of its own, derived from `seed`. It has at most 15 digits, which is as many as
/// a spreadsheet keeps.
pub fn derive_seed(seed: u64, purpose: Purpose, tick: u64) -> u64 {
    let mut stream = Stream::new(seed, purpose, tick);
    (u64::from(stream.word() >> 16) << 32) | u64::from(stream.word())
}

/// A seed of at most 32 bits. One that has more is folded to 31, so that it is the same number to
/// a program that reads seeds as signed.
pub fn short_seed(seed: u64) -> u64 {
    if seed <= u32::MAX.into() { seed } else { (seed ^ (seed >> 31)) & i32::MAX as u64 }
}

/// A source of random numbers. Making one is free: it computes nothing until the first draw.
#[derive(Clone, Debug)]
pub struct Stream {
    key: [u64; 4],
    blocks_drawn: u64,
    cursor: usize,
    words: [u32; WORDS],
}

/// Where a stream's buffer lies in memory. A host may itself draw the word at `cursor`, and count
/// that up, as long as it is below `length`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct StreamLayout {
    cursor: usize,
    words: usize,
    length: usize,
}

const WORD_RANGE: f64 = 4_294_967_296.0;

impl Stream {
    /// The stream for one purpose at one tick of the run with this seed.
    pub fn new(seed: u64, purpose: Purpose, tick: u64) -> Self {
        let key = [seed, purpose.name, tick, purpose.index];
        Self { key, blocks_drawn: 0, cursor: WORDS, words: [0; WORDS] }
    }

    /// Becomes `Stream::new(seed, purpose, tick)` without touching the buffer.
    pub fn rekey(&mut self, seed: u64, purpose: Purpose, tick: u64) {
        self.key = [seed, purpose.name, tick, purpose.index];
        self.blocks_drawn = 0;
        self.cursor = WORDS;
    }

    /// Where its buffer lies, for as long as it is not moved.
    pub fn layout(&self) -> StreamLayout {
        let (cursor, words) = (&raw const self.cursor as usize, self.words.as_ptr() as usize);
        StreamLayout { cursor, words, length: WORDS }
    }

    /// 32 uniform bits.
    #[inline(always)]
    pub fn word(&mut self) -> u32 {
        if self.cursor >= WORDS {
            self.refill();
        }
        let word = self.words[self.cursor % WORDS];
        self.cursor += 1;
        word
    }

    #[cold]
    #[inline(never)]
    fn refill(&mut self) {
        fill_block(&self.key, self.blocks_drawn, &mut self.words);
        self.blocks_drawn += 1;
        self.cursor = 0;
    }

    /// Uniform on [0, 1), with 53 random bits.
    #[inline(always)]
    pub fn random(&mut self) -> f64 {
        let high = i64::from(self.word() >> 5);
        let low = i64::from(self.word() >> 6);
        (high << 26 | low) as f64 / 9_007_199_254_740_992.0
    }

    /// Uniform on [`low`, `high`).
    #[inline(always)]
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.random()
    }

    /// A uniform heading on [0, 2π), in 2³² steps.
    #[inline(always)]
    pub fn angle(&mut self) -> f64 {
        f64::from(self.word()) * (TAU / WORD_RANGE)
    }

    /// True with the given probability.
    #[inline(always)]
    pub fn chance(&mut self, probability: f64) -> bool {
        let margin = probability * WORD_RANGE - f64::from(self.word());
        // The first 32 random bits decide, unless they equal those of the probability.
        if (margin > 0.0) & (margin < 1.0) {
            return self.random() < margin;
        }
        margin > 0.0
    }

    /// A uniform whole number from 0 to `count − 1`, without bias. It is 0 when `count` is 0.
    #[inline(always)]
    pub fn below(&mut self, count: u32) -> u32 {
        loop {
            let scaled = u64::from(self.word()) * u64::from(count);
            let fraction = scaled as u32;
            if fraction >= count || fraction >= count.wrapping_neg() % count {
                return (scaled >> 32) as u32;
            }
        }
    }

    /// A standard normal deviate.
    pub fn normal(&mut self) -> f64 {
        let radius = (2.0 * self.exponential()).sqrt();
        radius * math::direction(self.angle()).0
    }

    /// An exponential deviate with mean 1.
    pub fn exponential(&mut self) -> f64 {
        0.0 - math::log(1.0 - self.random())
    }

    /// A uniformly chosen item, or `None` from an empty list.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts the items in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEST: Purpose = Purpose::named("test");
    const DRAWS: u32 = 200_000;

    fn mean_of(mut draw: impl FnMut(&mut Stream) -> f64) -> f64 {
        let mut stream = Stream::new(7, TEST, 0);
        (0..DRAWS).map(|_| draw(&mut stream)).sum::<f64>() / f64::from(DRAWS)
    }

    #[test]
    fn the_zero_key_gives_the_published_chacha8_keystream() {
        let mut stream = Stream::new(0, Purpose { name: 0, index: 0 }, 0);
        assert_eq!(stream.word().to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f]);
        assert_eq!(stream.word().to_le_bytes(), [0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn seed_purpose_index_and_tick_each_select_another_stream() {
        let mut firsts = [
            Stream::new(1, TEST, 0).word(),
            Stream::new(2, TEST, 0).word(),
            Stream::new(1, Purpose::named("other"), 0).word(),
            Stream::new(1, TEST.at(1), 0).word(),
            Stream::new(1, TEST, 1).word(),
        ];
        firsts.sort_unstable();
        assert!(firsts.windows(2).all(|pair| pair[0] != pair[1]));
    }

    #[test]
    fn draws_have_the_moments_of_their_distributions() {
        assert!((mean_of(Stream::random) - 0.5).abs() < 0.003);
        assert!((mean_of(|stream| f64::from(stream.chance(0.3))) - 0.3).abs() < 0.004);
        assert!((mean_of(|stream| f64::from(stream.below(7))) - 3.0).abs() < 0.02);
        assert!((mean_of(Stream::exponential) - 1.0).abs() < 0.01);
        assert!(mean_of(Stream::normal).abs() < 0.01);
        assert!((mean_of(|stream| math::pow(stream.normal(), 2.0)) - 1.0).abs() < 0.015);
    }

    #[test]
    fn certain_and_impossible_chances_are_exact() {
        assert_eq!(mean_of(|stream| f64::from(stream.chance(1.0))), 1.0);
        assert_eq!(mean_of(|stream| f64::from(stream.chance(0.0))), 0.0);
    }
}
