//! Splits an angle into whole quarter turns and a remainder of about ±π/4 at most.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use super::high_word;

/// π/2 in successive pieces of 33 bits, each with all that follows it.
const PIECES: [(f64, f64); 3] = [
    (1.5707963267341256, 6.077100506506192e-11),
    (6.077100506303966e-11, 2.0222662487959506e-21),
    (2.0222662487111665e-21, 8.4784276603689e-32),
];
/// The digits of 2^23 × π/2 in base 2^24.
const RIGHT_ANGLE: [u32; 5] = [0xc90fda, 0xa22168, 0xc234c4, 0xc6628b, 0x80dc1c];
/// The digits of 2/π in base 2^24.
#[rustfmt::skip]
const TWO_OVER_PI: [u32; 49] = [
    0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c,
    0x439041, 0xfe5163, 0xabdebb, 0xc561b7, 0x246e3a, 0x424dd2, 0xe00649,
    0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5, 0x2ebb44,
    0x84e99c, 0x7026b4, 0x5f7e41, 0x3991d6, 0x398353, 0x39f49c, 0x845f8b,
    0xbdf928, 0x3b1ff8, 0x97ffde, 0x05980f, 0xef2f11, 0x8b5a0a, 0x6d1f6d,
    0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d, 0x7527ba, 0xc7ebe5,
    0xf17b3d, 0x0739f7, 0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330,
];

/// The angle `quarters` × π/2 + `head` + `tail`, give or take whole turns.
#[derive(Clone, Copy)]
pub(super) struct Reduced {
    pub quarters: u32,
    pub head: f64,
    /// What `head` lost to rounding.
    pub tail: f64,
}

/// Reduces the magnitude of an angle, by the method of Cody and Waite up to 2^19 quarter turns.
#[inline(always)]
pub(super) fn reduce(angle: f64) -> Reduced {
    let (size, word) = (angle.abs(), high_word(angle));
    if word > 0x4139_21fb {
        return reduce_large(size);
    }
    let count = (size * FRAC_2_PI + 0.5).floor();
    // The low bits of this sum are the count, and are quicker to get than by `as`.
    let quarters = (count + (1_u64 << 52) as f64).to_bits() as u32;
    let mut rough = size - count * PIECES[0].0;
    let mut excess = count * PIECES[0].1;

    // Close to a multiple of π/2 the leading bits cancel, and more pieces are needed.
    if quarters >= 32 || word == high_word(count * FRAC_PI_2) {
        for ((piece, rest), tolerated) in [(PIECES[1], 16), (PIECES[2], 49)] {
            let cancelled = (word >> 20).saturating_sub(high_word(rough - excess) >> 20);
            if cancelled <= tolerated {
                break;
            }
            let finer = rough - count * piece;
            excess = count * rest - (rough - finer - count * piece);
            rough = finer;
            if quarters == 1 {
                break;
            }
        }
    }
    let head = rough - excess;
    Reduced { quarters, head, tail: rough - head - excess }
}

/// The method of Payne and Hanek: a long multiplication by 2/π that skips the whole turns.
#[cold]
fn reduce_large(size: f64) -> Reduced {
    if !size.is_finite() {
        return Reduced { quarters: 0, head: f64::NAN, tail: 0.0 };
    }
    let scale = libm::ilogb(size) - 23;
    let mantissa = libm::scalbn(size, 48 - scale) as u128;
    let column = |place: i32| -> u128 {
        let product = |i: i32| {
            let digit = TWO_OVER_PI.get((place - i) as usize).map_or(0, |&digit| digit.into());
            (mantissa >> (48 - 24 * i) & 0xff_ffff) * digit
        };
        (0..3).map(product).sum()
    };

    // The sum counts quarter turns with 126 binary places, so whole turns overflow and vanish.
    let mut sum = 0u128;
    let mut place = (scale - 3).max(0) / 24;
    loop {
        let position = 126 + scale - 24 * (place + 1);
        sum = sum.wrapping_add(shifted(column(place), position));
        let remainder = (sum << 2) as i128 >> 2;
        // The specification stops once the remainder reaches four columns above the last one.
        if shifted(remainder.unsigned_abs(), -position - 96) != 0 {
            let (head, tail) = in_radians(remainder.unsigned_abs(), position);
            let sign = remainder.signum() as f64;
            let quarters = (sum.wrapping_add(1 << 125) >> 126) as u32;
            return Reduced { quarters, head: sign * head, tail: sign * tail };
        }
        place += 1;
    }
}

/// Multiplies a remainder, whose last digit is at bit `lowest`, by π/2.
///
/// The columns are added as doubles, so the head is not always the nearest to the exact product.
fn in_radians(remainder: u128, lowest: i32) -> (f64, f64) {
    let count = (remainder.ilog2() as i32 - lowest) / 24 + 1;
    let column = |index: i32| -> f64 {
        let position = lowest + 24 * index;
        let digits = (0..).map(|i| shifted(remainder, -position - 24 * i) as u64 & 0xff_ffff);
        let products = RIGHT_ANGLE.iter().zip(digits).map(|(&a, b)| u64::from(a) * b);
        libm::scalbn(products.sum::<u64>() as f64, position - 126 - 23)
    };
    let head: f64 = (0..count).map(column).sum();
    (head, (0..count).rev().map(column).fold(-head, |tail, term| tail + term))
}

/// `bits` × 2^`by`, without the bits that fall off either end.
fn shifted(bits: u128, by: i32) -> u128 {
    if by < 0 { bits.unbounded_shr(by.unsigned_abs()) } else { bits.unbounded_shl(by as u32) }
}
