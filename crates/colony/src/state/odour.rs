//! The smell by which ants tell nestmates from strangers.

use formicary::random::Stream;

/// The blend of eight compounds on a cuticle, in a memory or on a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Odour(pub [f32; 8]);

impl Odour {
    pub fn random(random: &mut Stream) -> Self {
        Self(std::array::from_fn(|_| random.random() as f32))
    }

    #[inline]
    pub fn relax(&mut self, towards: &Self, share: f32) {
        for (own, other) in self.0.iter_mut().zip(towards.0) {
            *own += (other - *own) * share;
        }
    }

    /// The root-mean-square difference.
    #[inline]
    pub fn distance(&self, other: &Self) -> f32 {
        let square = |compound: usize| {
            let difference = self.0[compound] - other.0[compound];
            difference * difference
        };
        // Float sums are never reordered, so they are written in lanes that can be vectorised.
        let lanes: [f32; 4] = std::array::from_fn(|lane| square(lane) + square(lane + 4));
        (((lanes[0] + lanes[2]) + (lanes[1] + lanes[3])) / 8.0).sqrt()
    }

    /// One individual's variant of this genotype, within ±0.15 of it and fixed by its id.
    #[inline]
    pub fn variant(&self, id: u32) -> Self {
        let mixed = u64::from(id).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bytes = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).to_le_bytes();
        Self(std::array::from_fn(|at| self.0[at] + (f32::from(bytes[at]) - 127.5) * (0.3 / 255.0)))
    }
}
