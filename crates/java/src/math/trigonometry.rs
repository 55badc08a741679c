//! Sine, cosine and tangent, from polynomials that hold between -π/4 and π/4.
//!
//! The order of every operation decides the last bit.

use std::f64::consts::FRAC_PI_4;

use super::quadrant::{Reduced, reduce};
use super::{high_word, polynomial, shortened};

/// The coefficient of x³, and those of x⁵, x⁷ and so on.
const SINE_CUBIC: f64 = -0.16666666666666632;
const SINE_TERMS: [f64; 5] = [
    0.00833333333332249,
    -0.0001984126982985795,
    2.7557313707070068e-06,
    -2.5050760253406863e-08,
    1.58969099521155e-10,
];
/// The coefficients of x⁴, x⁶ and so on.
const COSINE_TERMS: [f64; 6] = [
    0.0416666666666666,
    -0.001388888888887411,
    2.480158728947673e-05,
    -2.7557314351390663e-07,
    2.087572321298175e-09,
    -1.1359647557788195e-11,
];
/// The coefficient of x³, those of x⁵, x⁹ and so on, and those of x⁷, x¹¹ and so on.
const TANGENT_CUBIC: f64 = 0.3333333333333341;
const TANGENT_FROM_FIFTH: [f64; 6] = [
    0.13333333333320124,
    0.021869488294859542,
    0.0035920791075913124,
    0.0005880412408202641,
    7.817944429395571e-05,
    -1.8558637485527546e-05,
];
const TANGENT_FROM_SEVENTH: [f64; 6] = [
    0.05396825397622605,
    0.0088632398235993,
    0.0014562094543252903,
    0.0002464631348184699,
    7.140724913826082e-05,
    2.590730518636337e-05,
];
/// What `FRAC_PI_4` lost to rounding.
const FRAC_PI_4_TAIL: f64 = 3.061616997868383e-17;

/// By quarter turns added to a remainder, how much its sine and cosine give to the whole's sine.
/// This table and the next take the place of branches, which headings at random would mislead.
const TURNED: [[f64; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
/// For a small, a middling and a large remainder: a share of it, and a constant.
const COSINE_OFFSETS: [[f64; 2]; 3] = [[0.0, 0.0], [0.25, 0.0], [0.0, 0.28125]];

/// The sine of an angle in radians.
pub fn sin(angle: f64) -> f64 {
    sin_cos(angle).0
}

/// The cosine of an angle in radians.
pub fn cos(angle: f64) -> f64 {
    sin_cos(angle).1
}

/// Both [`sin`] and [`cos`], for the cost of one.
#[inline(always)]
pub fn sin_cos(angle: f64) -> (f64, f64) {
    if is_small(angle) {
        return (small_sine(angle), cosine(angle, 0.0));
    }
    let reduced = reduce(angle);
    let sin = negated_if(angle < 0.0, turned_sine(reduced, reduced.quarters));
    (sin, turned_sine(reduced, reduced.quarters + 1))
}

/// The tangent of an angle in radians.
pub fn tan(angle: f64) -> f64 {
    if is_small(angle) {
        return libm::tan(angle);
    }
    let Reduced { quarters, head, tail } = reduce(angle);
    let turned = quarters & 1 == 1;
    let (x, tail) = (head.abs(), negated_if(head < 0.0, tail));
    let tangent = if high_word(x) >= 0x3fe5_9428 {
        // From about 0.6744 the series is used on the distance to π/4.
        let distance = (FRAC_PI_4 - x) + (FRAC_PI_4_TAIL - tail);
        let excess = tangent_excess(distance, 0.0);
        let (t, one) = (distance + excess, negated_if(turned, 1.0));
        one - 2.0 * (distance - (t * t / (t + one) - excess))
    } else {
        let excess = if high_word(x) < 0x3e30_0000 { tail } else { tangent_excess(x, tail) };
        if turned { negative_reciprocal(x, excess) } else { x + excess }
    };
    negated_if((angle < 0.0) != (head < 0.0), tangent)
}

/// Whether the angle is within about π/4 of 0.
#[inline(always)]
fn is_small(angle: f64) -> bool {
    high_word(angle) <= high_word(FRAC_PI_4)
}

#[inline(always)]
fn negated_if(condition: bool, x: f64) -> f64 {
    f64::from_bits(x.to_bits() ^ u64::from(condition) << 63)
}

/// The sine of a remainder plus some quarter turns.
#[inline(always)]
fn turned_sine(Reduced { head, tail, .. }: Reduced, quarters: u32) -> f64 {
    let [of_sine, of_cosine] = TURNED[quarters as usize % 4];
    of_sine * sine(head, tail) + of_cosine * cosine(head, tail)
}

#[inline(always)]
fn small_sine(x: f64) -> f64 {
    let square = x * x;
    (x + square * x * (SINE_CUBIC + square * polynomial(square, &SINE_TERMS))).copysign(x)
}

#[inline(always)]
fn sine(x: f64, tail: f64) -> f64 {
    if high_word(x) < 0x3e40_0000 {
        return x;
    }
    let square = x * x;
    let cube = square * x;
    let higher = square * (0.5 * tail - cube * polynomial(square, &SINE_TERMS));
    x - (higher - tail - cube * SINE_CUBIC)
}

#[inline(always)]
fn cosine(x: f64, tail: f64) -> f64 {
    let square = x * x;
    let higher = square * (square * polynomial(square, &COSINE_TERMS)) - x * tail;
    // Taking an exact amount from both 1 and x²/2 lessens the rounding of their difference.
    let size = usize::from(high_word(x) >= 0x3fd3_3333) + usize::from(high_word(x) > 0x3fe9_0000);
    let offset = COSINE_OFFSETS[size][0] * shortened(x.abs()) + COSINE_OFFSETS[size][1];
    (1.0 - offset) - (0.5 * square - offset - higher)
}

/// tan(x + tail) - x.
fn tangent_excess(x: f64, tail: f64) -> f64 {
    let square = x * x;
    let (cube, fourth) = (square * x, square * square);
    let series = polynomial(fourth, &TANGENT_FROM_FIFTH)
        + square * polynomial(fourth, &TANGENT_FROM_SEVENTH);
    tail + square * (cube * series + tail) + TANGENT_CUBIC * cube
}

/// -1 / (head + tail), refined by one step of Newton's method.
fn negative_reciprocal(head: f64, tail: f64) -> f64 {
    let estimate = -1.0 / (head + tail);
    let (short_sum, short_estimate) = (shortened(head + tail), shortened(estimate));
    let residual = 1.0 + short_estimate * short_sum + short_estimate * (tail - (short_sum - head));
    short_estimate + estimate * residual
}
