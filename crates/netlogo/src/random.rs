//! NetLogo's random numbers: the Mersenne Twister MT19937, and its ways of drawing from it.

use formicary_java::math;
use serde::{Deserialize, Serialize};
use std::fmt::Write;

pub const WORDS: usize = 624;
const SHIFT: usize = 397;
const MATRIX: u32 = 0x9908_B0DF;

/// Whose stream to draw. NetLogo 7 joins two words into a 64-bit draw in another way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(i32)]
pub enum Stream {
    /// NetLogo 6 and earlier, where the second word has a sign and may borrow 1 from the first.
    Six = 1,
    /// NetLogo 7.
    Seven = 0,
}

#[derive(Clone, Debug)]
pub struct Twister {
    pub stream: Stream,
    state: [u32; WORDS],
    /// The state's words as they are given out, tempered all at once. The one after them is too
    /// high for any draw, so that lowered code need not test whether they are used up.
    pub words: [u32; WORDS + 1],
    pub next: usize,
    /// Normal draws come in pairs. The second stays here after it is used, since it is exported.
    spare_normal: f64,
    has_spare: bool,
}

impl Twister {
    pub fn new(stream: Stream, seed: i32) -> Self {
        let mut state = [seed as u32; WORDS];
        for place in 1..WORDS {
            let before = state[place - 1];
            state[place] =
                (before ^ (before >> 30)).wrapping_mul(1_812_433_253).wrapping_add(place as u32);
        }
        let words = [u32::MAX; WORDS + 1];
        Self { stream, state, words, next: WORDS, spare_normal: 0.0, has_spare: false }
    }

    pub fn reseed(&mut self, seed: i32) {
        *self = Self::new(self.stream, seed);
    }

    #[inline(never)]
    fn twist(&mut self) {
        let mix = |own: u32, next: u32, far: u32| {
            let joined = (own & 0x8000_0000) | (next & 0x7FFF_FFFF);
            far ^ (joined >> 1) ^ ((joined & 1).wrapping_neg() & MATRIX)
        };
        let state = &mut self.state;
        for place in 0..WORDS - SHIFT {
            state[place] = mix(state[place], state[place + 1], state[place + SHIFT]);
        }
        for place in WORDS - SHIFT..WORDS - 1 {
            state[place] = mix(state[place], state[place + 1], state[place + SHIFT - WORDS]);
        }
        state[WORDS - 1] = mix(state[WORDS - 1], state[0], state[SHIFT - 1]);
        self.temper();
        self.next = 0;
    }

    fn temper(&mut self) {
        for (word, &state) in self.words.iter_mut().zip(&self.state) {
            let mut bits = state ^ (state >> 11);
            bits ^= (bits << 7) & 0x9D2C_5680;
            bits ^= (bits << 15) & 0xEFC6_0000;
            *word = bits ^ (bits >> 18);
        }
    }

    #[inline(always)]
    fn word(&mut self) -> u32 {
        if self.next >= WORDS {
            self.twist();
            self.next = 1;
            return self.words[0];
        }
        self.next += 1;
        self.words[self.next - 1]
    }

    /// A place among `count` things, as shuffles and `one-of` draw it.
    #[inline]
    pub fn place(&mut self, count: usize) -> usize {
        let count = count as u32;
        if count & count.wrapping_sub(1) == 0 {
            return ((u64::from(count) * u64::from(self.word() >> 1)) >> 31) as usize;
        }
        loop {
            let bits = self.word() >> 1;
            let place = bits % count;
            if bits - place + (count - 1) <= i32::MAX as u32 {
                return place as usize;
            }
        }
    }

    /// Uses up the draws that shuffling `count` things would.
    pub fn skip_shuffle(&mut self, mut count: usize) {
        while count > 1 {
            let run = (count - 1).min(WORDS - self.next);
            let highest = self.words[self.next..][..run].iter().fold(0, |most, &own| own.max(most));
            // A draw takes one word, unless that is within its count of the greatest.
            if run > 0 && (highest >> 1) as usize + count <= i32::MAX as usize {
                (self.next, count) = (self.next + run, count - run);
                continue;
            }
            for _ in 0..run.max(1) {
                self.place(count);
                count -= 1;
            }
        }
    }

    /// As NetLogo shuffles a list, from its end.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for count in (2..=items.len()).rev() {
            items.swap(count - 1, self.place(count));
        }
    }

    /// A whole number below a positive `limit`, as `random` draws it.
    #[inline(always)]
    pub fn below(&mut self, limit: u64) -> u64 {
        loop {
            let (high, low) = (u64::from(self.word()) << 32, self.word());
            let low = match self.stream {
                Stream::Six => low as i32 as u64,
                Stream::Seven => u64::from(low),
            };
            let bits = high.wrapping_add(low) >> 1;
            let drawn = bits % limit;
            if bits - drawn + (limit - 1) <= i64::MAX as u64 {
                return drawn;
            }
        }
    }

    /// A number from 0 up to 1.
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        let (high, low) = ((self.word() >> 6) as i32, (self.word() >> 5) as i32);
        (f64::from(high) * 134_217_728.0 + f64::from(low)) / 9_007_199_254_740_992.0
    }

    /// A standard normal draw, by Marsaglia's polar method.
    pub fn normal(&mut self) -> f64 {
        if std::mem::take(&mut self.has_spare) {
            return self.spare_normal;
        }
        loop {
            let (x, y) = (2.0 * self.uniform() - 1.0, 2.0 * self.uniform() - 1.0);
            let square = x * x + y * y;
            if square < 1.0 && square != 0.0 {
                let scale = (-2.0 * math::ln(square) / square).sqrt();
                (self.spare_normal, self.has_spare) = (y * scale, true);
                return x * scale;
            }
        }
    }

    /// The state as `export-world` writes it.
    pub fn to_text(&self) -> String {
        let spare = formicary_java::number_text(self.spare_normal);
        let head = format!("0 0 {} {} {spare} {}", MATRIX as i32, self.next, self.has_spare);
        self.state.iter().fold(head, |mut text, &word| {
            _ = write!(text, " {}", word as i32);
            text
        })
    }

    /// Reads what [`Self::to_text`] wrote.
    pub fn from_text(stream: Stream, text: &str) -> Option<Self> {
        let mut fields = text.split_whitespace().skip(3);
        let mut twister = Self::new(stream, 0);
        twister.next = fields.next()?.parse().ok().filter(|&next| next <= WORDS)?;
        twister.spare_normal =
            fields.next()?.parse().ok().filter(|spare: &f64| spare.is_finite())?;
        twister.has_spare = fields.next()?.parse().ok()?;
        for word in &mut twister.state {
            *word = fields.next()?.parse::<i32>().ok()? as u32;
        }
        twister.temper();
        // A state of zeros gives zeros for ever, and a normal draw would never end.
        twister.state[1..].iter().any(|&word| word != 0).then_some(twister)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The C++ standard requires this of the 10,000th word from the default seed.
    #[test]
    fn gives_the_published_ten_thousandth_word() {
        let mut twister = Twister::new(Stream::Six, 5489);
        let last = (0..10_000).map(|_| twister.word()).last();
        assert_eq!(last, Some(4_123_659_995));
    }

    /// About 60 draws of the longest shuffle are rejected.
    #[test]
    fn skips_as_far_as_a_shuffle_goes() {
        let mut shuffling = Twister::new(Stream::Six, 7);
        let mut skipping = shuffling.clone();
        for count in [0, 1, 2, 623, 624, 625, 700_000] {
            shuffling.shuffle(&mut vec![(); count]);
            skipping.skip_shuffle(count);
            assert_eq!(skipping.to_text(), shuffling.to_text(), "{count}");
        }
    }

    #[test]
    fn goes_on_alike_from_its_text() {
        let mut twister = Twister::new(Stream::Seven, -3);
        twister.normal();
        let mut copy = Twister::from_text(Stream::Seven, &twister.to_text()).unwrap();
        for _ in 0..700 {
            assert_eq!((copy.normal(), copy.below(1000)), (twister.normal(), twister.below(1000)));
        }
    }
}
