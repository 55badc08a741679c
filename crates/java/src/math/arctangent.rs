//! The angle of a point, from a polynomial that holds between -7/16 and 7/16.
//!
//! Tables take the place of branches, which directions at random would mislead.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use super::{high_word, polynomial};

/// The coefficients of x³, x⁷ and so on, and of x⁵, x⁹ and so on, with their signs changed.
const FROM_THIRD: [f64; 6] = [
    0.3333333333333293,
    0.14285714272503466,
    0.09090887133436507,
    0.06661073137387531,
    0.049768779946159324,
    0.016285820115365782,
];
const FROM_FIFTH: [f64; 5] = [
    -0.19999999999876483,
    -0.11111110405462356,
    -0.0769187620504483,
    -0.058335701337905735,
    -0.036531572744216916,
];
/// What `PI` lost to rounding.
const PI_TAIL: f64 = 1.2246467991473532e-16;

/// A direction whose angle is known. The polynomial gives the rest.
struct Landmark {
    rise: f64,
    run: f64,
    angle: f64,
    /// What `angle` lost to rounding.
    tail: f64,
}

const LANDMARKS: [Landmark; 5] = [
    Landmark { rise: 0.0, run: 1.0, angle: 0.0, tail: 0.0 },
    Landmark { rise: 1.0, run: 2.0, angle: 0.4636476090008061, tail: 2.2698777452961687e-17 },
    Landmark { rise: 1.0, run: 1.0, angle: FRAC_PI_4, tail: PI_TAIL / 4.0 },
    Landmark { rise: 1.5, run: 1.0, angle: 0.982793723247329, tail: 1.3903311031230998e-17 },
    Landmark { rise: 1.0, run: 0.0, angle: FRAC_PI_2, tail: PI_TAIL / 2.0 },
];
/// The slopes from which each later landmark is the nearest.
const BORDERS: [f64; 4] = [0.4375, 0.6875, 1.1875, 2.4375];
/// By whether x and whether y is negative: an angle, its tail, and a sense of turning from it.
const QUADRANTS: [[f64; 3]; 4] =
    [[0.0, 0.0, 1.0], [PI, PI_TAIL, -1.0], [0.0, 0.0, -1.0], [-PI, PI_TAIL, 1.0]];

/// The angle of the point (`x`, `y`) in radians.
#[inline(always)]
pub fn atan2(y: f64, x: f64) -> f64 {
    let slope = (y / x).abs();
    if !(slope > 1e-8 && slope < 1e15) {
        return near_axis(y, x);
    }
    let quadrant = usize::from(x.is_sign_negative()) + 2 * usize::from(y.is_sign_negative());
    let [start, tail, sense] = QUADRANTS[quadrant];
    start + sense * (angle_of_slope(slope) - tail)
}

#[inline(always)]
fn angle_of_slope(slope: f64) -> f64 {
    let passed = BORDERS.iter().filter(|&&border| high_word(slope) >= high_word(border)).count();
    let Landmark { rise, run, angle, tail } = LANDMARKS[passed];
    let x = (run * slope - rise) / (run + rise * slope);
    let square = x * x;
    let fourth = square * square;
    let series =
        square * polynomial(fourth, &FROM_THIRD) + fourth * polynomial(fourth, &FROM_FIFTH);
    angle - (x * series - tail - x)
}

#[cold]
fn near_axis(y: f64, x: f64) -> f64 {
    let angle = libm::atan2(y, x);
    // However steep the line, Java keeps a point left of the axis beyond a right angle.
    if angle.abs() == FRAC_PI_2 && x < 0.0 && y.is_finite() {
        return FRAC_PI_2.next_up().copysign(y);
    }
    angle
}
