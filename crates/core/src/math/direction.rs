//! A heading's cosine and sine at once, from a table and a short series.

use super::{cos, sin};
use crate::space::stencil::pair;
use std::f64::consts::TAU;
use std::ops::{Add, Mul, Sub};
use wide::f64x2;

const SLOTS: usize = 512;
const SLOT: f64 = TAU / SLOTS as f64;
/// `SLOT` cut to 22 bits, so that its product with a slot number is exact, and the remainder.
const SLOT_HEAD: f64 = f64::from_bits(SLOT.to_bits() & !((1 << 31) - 1));
const SLOT_TAIL: f64 = (SLOT - SLOT_HEAD) + 2.449_293_598_294_706_4e-16 / SLOTS as f64;
/// Adding this rounds to a whole number and leaves that number in the low bits.
pub(crate) const ROUNDER: f64 = 6_755_399_441_055_744.0;
const LARGEST_TABLED_ANGLE: f64 = 1e7;
/// The most by which a [rough](Compass::rough_direction) cosine or sine is wrong.
pub(crate) const ROUGHNESS: f64 = 0.501 * SLOT;

static DIRECTIONS: [(f64, f64); SLOTS] = direction_table();

/// `(cos θ, sin θ)` to within 3e-16, several times faster than [`cos`] and [`sin`].
#[inline(always)]
pub fn direction(theta: f64) -> (f64, f64) {
    Compass::NEW.direction(theta)
}

/// Where [`direction`] keeps the cosine and the sine of each 512th of a turn, for a host that works
/// out directions itself.
pub fn direction_table_address() -> usize {
    DIRECTIONS.as_ptr() as usize
}

/// The constants of [`direction`]. V8 builds a constant anew at each use, in two instructions for
/// a number and five for a pair, so inner loops load these from a copy in memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compass<T = f64> {
    largest: T,
    slots_per_radian: T,
    rounder: T,
    slot: [T; 2],
    /// The coefficients of the series for 1 − cos and for sin.
    series: [T; 4],
}

impl Compass {
    pub const NEW: Self = Self {
        largest: LARGEST_TABLED_ANGLE,
        slots_per_radian: 1.0 / SLOT,
        rounder: ROUNDER,
        slot: [SLOT_HEAD, SLOT_TAIL],
        series: [0.5, 1.0 / 24.0, 1.0 / 6.0, 1.0 / 120.0],
    };

    #[inline(always)]
    pub fn direction(&self, theta: f64) -> (f64, f64) {
        self.tabled_direction(theta).unwrap_or_else(|| distant_direction(theta))
    }

    /// The direction, unless the angle is beyond the table.
    #[inline(always)]
    pub fn tabled_direction(&self, theta: f64) -> Option<(f64, f64)> {
        if theta.abs() > self.largest {
            return None;
        }
        let rounded = self.nearest_slot(theta);
        Some(turned(slot_direction(rounded), self.small_turn(self.past_slot(theta, rounded))))
    }

    /// The table's nearest direction, unless the angle is beyond the table or NaN.
    #[inline(always)]
    pub fn rough_direction(&self, theta: f64) -> Option<(f64, f64)> {
        (theta.abs() <= self.largest).then(|| slot_direction(self.nearest_slot(theta)))
    }

    fn for_pairs(self) -> Compass<f64x2> {
        Compass {
            largest: self.largest.into(),
            slots_per_radian: self.slots_per_radian.into(),
            rounder: self.rounder.into(),
            slot: self.slot.map(f64x2::splat),
            series: self.series.map(f64x2::splat),
        }
    }
}

impl<T: Lanes> Compass<T> {
    /// The slot's number is in the low bits.
    #[inline(always)]
    fn nearest_slot(&self, theta: T) -> T {
        theta * self.slots_per_radian + self.rounder
    }

    /// What is left of an angle after its nearest slot.
    #[inline(always)]
    fn past_slot(&self, theta: T, rounded: T) -> T {
        let (slots, [head, tail]) = (rounded - self.rounder, self.slot);
        (theta - slots * head) - slots * tail
    }

    /// `(1 − cos, sin)` of an angle of at most half a slot.
    #[inline(always)]
    fn small_turn(&self, angle: T) -> (T, T) {
        let (square, [second, fourth, third, fifth]) = (angle * angle, self.series);
        (square * (second - square * fourth), angle - angle * square * (third - square * fifth))
    }
}

/// Working space for the directions of many angles, two at a time.
#[derive(Debug)]
pub(crate) struct Directions<const PAIRS: usize> {
    cosines_and_sines: [(f64x2, f64x2); PAIRS],
    rests: [f64x2; PAIRS],
    compass: Compass<f64x2>,
}

impl<const PAIRS: usize> Directions<PAIRS> {
    pub fn new() -> Self {
        Self {
            cosines_and_sines: [Default::default(); PAIRS],
            rests: [f64x2::ZERO; PAIRS],
            compass: Compass::NEW.for_pairs(),
        }
    }

    /// Exactly what [`direction`] gives for each angle, or `None` if one is beyond the table.
    ///
    /// Each stage has a loop of its own, so that the processor can overlap its short chains of
    /// sums.
    #[inline(always)]
    pub fn of(&mut self, thetas: &[f64]) -> Option<&[(f64x2, f64x2); PAIRS]> {
        let (compass, mut squares) = (self.compass, f64x2::ZERO);
        for at in 0..PAIRS {
            let theta = pair(&thetas[2 * at..]);
            let rounded = compass.nearest_slot(theta);
            let [slot, next_slot] = rounded.to_array();
            let ((cos, sin), (next_cos, next_sin)) =
                (slot_direction(slot), slot_direction(next_slot));
            self.cosines_and_sines[at] = ([cos, next_cos].into(), [sin, next_sin].into());
            self.rests[at] = compass.past_slot(theta, rounded);
            squares += theta * theta;
        }
        if !squares.simd_lt(compass.largest * compass.largest).all() {
            return None;
        }
        for (direction, &rest) in self.cosines_and_sines.iter_mut().zip(&self.rests) {
            *direction = turned(*direction, compass.small_turn(rest));
        }
        Some(&self.cosines_and_sines)
    }
}

/// One number, or a pair worked on together.
pub(crate) trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
}
impl Lanes for f64 {}
impl Lanes for f64x2 {}

#[inline(always)]
fn slot_direction(rounded: f64) -> (f64, f64) {
    DIRECTIONS[rounded.to_bits() as usize % SLOTS]
}

#[inline(always)]
fn turned<T: Lanes>((cos, sin): (T, T), (versine, turn_sin): (T, T)) -> (T, T) {
    (cos - (cos * versine + sin * turn_sin), sin - (sin * versine - cos * turn_sin))
}

#[cold]
#[inline(never)]
fn distant_direction(theta: f64) -> (f64, f64) {
    (cos(theta), sin(theta))
}

/// One octant comes from the Taylor series and the rest by symmetry, so the axes are exact.
const fn direction_table() -> [(f64, f64); SLOTS] {
    const QUARTER: usize = SLOTS / 4;
    let mut table = [(0.0, 0.0); SLOTS];
    let mut slot = 0;
    while slot <= QUARTER / 2 {
        let (cos, sin) = taylor_direction(slot as f64 * SLOT_HEAD + slot as f64 * SLOT_TAIL);
        table[slot] = (cos, sin);
        table[QUARTER - slot] = (sin, cos);
        slot += 1;
    }
    slot = QUARTER + 1;
    while slot < SLOTS {
        let (cos, sin) = table[slot - QUARTER];
        table[slot] = (0.0 - sin, cos);
        slot += 1;
    }
    table
}

const fn taylor_direction(angle: f64) -> (f64, f64) {
    let square = angle * angle;
    let (mut cos, mut sin) = (1.0, 1.0);
    let mut power = 24.0;
    while power > 0.0 {
        cos = 1.0 - cos * square / (power * (power - 1.0));
        sin = 1.0 - sin * square / (power * (power + 1.0));
        power -= 2.0;
    }
    (cos, sin * angle)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Purpose, Stream};
    use std::f64::consts::PI;

    #[test]
    fn direction_agrees_with_libm_at_every_scale() {
        let mut stream = Stream::new(1, Purpose::named("test"), 0);
        for scale in [1e-3, 1.0, 7.0, 1e3, 9e6, 1e12] {
            for _ in 0..20_000 {
                let theta = stream.between(-scale, scale);
                let (x, y) = direction(theta);
                assert!((x - cos(theta)).abs() < 3e-16, "cos {theta}");
                assert!((y - sin(theta)).abs() < 3e-16, "sin {theta}");
            }
        }
    }

    #[test]
    fn direction_is_exact_along_the_x_axis() {
        assert_eq!(direction(0.0), (1.0, 0.0));
        assert_eq!(direction(PI).0, -1.0);
    }
}
