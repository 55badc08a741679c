//! Mathematical functions that give the same bits on every platform.
//!
//! The standard library defers to the platform for these, and platforms disagree in the last
//! digit, which is enough to send two runs apart. `sqrt`, `floor` and the arithmetic operators are
//! exact everywhere and need no replacement.

mod direction;

pub use direction::{direction, direction_table_address};
pub use libm::{
    acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, cos, cosh, exp, expm1, hypot, log, log1p,
    log2, log10, pow, sin, sinh, tan, tanh,
};

pub(crate) use direction::{Compass, Directions, ROUGHNESS, ROUNDER};

use std::f64::consts::{PI, TAU};

/// The smallest signed turn that takes heading `from` to heading `to`, from −π to π.
#[inline]
pub fn turn_between(from: f64, to: f64) -> f64 {
    let turn = to - from;
    turn - TAU * ((turn + PI) / TAU).floor()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_takes_the_short_way_round() {
        assert!((turn_between(0.1, TAU - 0.1) + 0.2).abs() < 1e-12);
        assert!((turn_between(-3.0, 3.0) - (6.0 - TAU)).abs() < 1e-12);
    }
}
