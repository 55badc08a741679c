//! The ChaCha8 keystream, a block at a time.
//!
//! `rand_chacha` has no vector code for WebAssembly, so there we compute the same stream with
//! simd128. The `formicary-engine` crate's digests hold the two together.

/// Words in one of our blocks: sixteen ChaCha blocks.
pub const WORDS: usize = 256;

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
pub fn fill_block(key: &[u64; 4], block: u64, words: &mut [u32; WORDS]) {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    let mut generator = ChaCha8Rng::from_seed(bytemuck::cast(key.map(u64::to_le)));
    generator.set_word_pos(u128::from(block) * WORDS as u128);
    words.fill_with(|| generator.next_u32());
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub use simd::fill_block;

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd {
    use super::WORDS;
    use std::arch::wasm32::*;

    /// "expand 32-byte k"
    const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];

    /// Each lane computes one ChaCha block, four blocks to a pass.
    ///
    /// The engines are built for size, where a loop over the state would keep it in memory.
    pub fn fill_block(key: &[u64; 4], block: u64, words: &mut [u32; WORDS]) {
        let [low_key, high_key]: [[u32; 4]; 2] = bytemuck::cast(*key);
        let mut counter = block * (WORDS as u64 / 16);
        for output in words.as_chunks_mut::<64>().0 {
            let mut counters = in_every_lane([counter as u32, (counter >> 32) as u32, 0, 0]);
            counters[0] = u32x4_add(counters[0], u32x4(0, 1, 2, 3));
            let input = [
                in_every_lane(CONSTANTS),
                in_every_lane(low_key),
                in_every_lane(high_key),
                counters,
            ];
            let mixed = mix(input);
            let output = output.as_chunks_mut::<4>().0;
            write_by_lane(mixed[0], input[0], &mut output[0..]);
            write_by_lane(mixed[1], input[1], &mut output[1..]);
            write_by_lane(mixed[2], input[2], &mut output[2..]);
            write_by_lane(mixed[3], input[3], &mut output[3..]);
            counter += 4;
        }
    }

    /// Four of the state's sixteen words.
    type Line = [v128; 4];

    #[inline(always)]
    fn in_every_lane([a, b, c, d]: [u32; 4]) -> Line {
        [u32x4_splat(a), u32x4_splat(b), u32x4_splat(c), u32x4_splat(d)]
    }

    #[inline(always)]
    fn mix(mut lines: [Line; 4]) -> [Line; 4] {
        let state = lines.as_flattened_mut();
        for _double_round in 0..4 {
            quarter_round(state, [0, 4, 8, 12]);
            quarter_round(state, [1, 5, 9, 13]);
            quarter_round(state, [2, 6, 10, 14]);
            quarter_round(state, [3, 7, 11, 15]);
            quarter_round(state, [0, 5, 10, 15]);
            quarter_round(state, [1, 6, 11, 12]);
            quarter_round(state, [2, 7, 8, 13]);
            quarter_round(state, [3, 4, 9, 14]);
        }
        lines
    }

    #[inline(always)]
    fn quarter_round(state: &mut [v128], [a, b, c, d]: [usize; 4]) {
        state[a] = u32x4_add(state[a], state[b]);
        state[d] = rotate_16(v128_xor(state[d], state[a]));
        state[c] = u32x4_add(state[c], state[d]);
        state[b] = rotate(v128_xor(state[b], state[c]), 12);
        state[a] = u32x4_add(state[a], state[b]);
        state[d] = rotate(v128_xor(state[d], state[a]), 8);
        state[c] = u32x4_add(state[c], state[d]);
        state[b] = rotate(v128_xor(state[b], state[c]), 7);
    }

    #[inline(always)]
    fn rotate(lanes: v128, bits: u32) -> v128 {
        v128_or(u32x4_shl(lanes, bits), u32x4_shr(lanes, 32 - bits))
    }

    #[inline(always)]
    fn rotate_16(lanes: v128) -> v128 {
        u16x8_shuffle::<1, 0, 3, 2, 5, 4, 7, 6>(lanes, lanes)
    }

    /// Adds a line's input to it, and transposes it so that each lane's words lie together.
    #[inline(always)]
    fn write_by_lane(mixed: Line, input: Line, output: &mut [[u32; 4]]) {
        let sum = |word: usize| u32x4_add(mixed[word], input[word]);
        let (a, b, c, d) = (sum(0), sum(1), sum(2), sum(3));
        let low = (u32x4_shuffle::<0, 4, 1, 5>(a, b), u32x4_shuffle::<0, 4, 1, 5>(c, d));
        let high = (u32x4_shuffle::<2, 6, 3, 7>(a, b), u32x4_shuffle::<2, 6, 3, 7>(c, d));
        output[0] = bytemuck::cast(u64x2_shuffle::<0, 2>(low.0, low.1));
        output[4] = bytemuck::cast(u64x2_shuffle::<1, 3>(low.0, low.1));
        output[8] = bytemuck::cast(u64x2_shuffle::<0, 2>(high.0, high.1));
        output[12] = bytemuck::cast(u64x2_shuffle::<1, 3>(high.0, high.1));
    }
}
