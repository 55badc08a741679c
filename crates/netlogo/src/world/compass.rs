//! Headings, and the steps along them. The order of each operation here decides a run's last bits.

use super::space::{Point, whole};
use formicary_java::math;
use std::f64::consts::PI;

pub const LAPS_PER_DEGREE: f64 = 1.0 / 360.0;
/// Up to this many laps can be taken from a heading exactly.
pub const MOST_LAPS: f64 = 1e9;

/// No branch depends on the number of laps, since turns at random would mislead one.
#[inline(always)]
pub fn normal_heading(heading: f64) -> f64 {
    // Adding zero keeps the sign of a heading of -0.
    let rest = heading - (heading * LAPS_PER_DEGREE + 0.0).floor() * 360.0;
    if heading.abs() < 360.0 * MOST_LAPS && (0.0..360.0).contains(&rest) {
        return rest;
    }
    normal_heading_by_division(heading)
}

#[cold]
#[inline(never)]
fn normal_heading_by_division(heading: f64) -> f64 {
    if (0.0..360.0).contains(&heading) { heading } else { (heading % 360.0 + 360.0) % 360.0 }
}

/// The smallest turn from the second heading to the first.
#[inline]
pub fn subtract_headings(first: f64, second: f64) -> f64 {
    let turn = normal_heading(first) - normal_heading(second);
    turn - 360.0 * f64::from(i32::from(turn > 180.0) - i32::from(turn <= -180.0))
}

#[inline(never)]
pub fn heading_of(Point { x: east, y: north }: Point) -> f64 {
    const ALONG_AXES: [[f64; 2]; 2] = [[180.0, 0.0], [270.0, 90.0]];
    if east.abs().to_bits().min(north.abs().to_bits()) == 0 {
        return ALONG_AXES[usize::from(north == 0.0)][usize::from(east + north > 0.0)];
    }
    normal_heading(270.0 + math::to_degrees(PI + math::atan2(-north, east)))
}

/// A step of length 1 along a heading, which is its sine and its cosine.
#[inline(always)]
pub fn sine_and_cosine(heading: f64) -> Point {
    let (x, y) = math::sin_cos(math::to_radians(heading));
    Point { x, y }
}

/// The same, for where a call is no loss.
#[inline(never)]
pub fn unit_step(heading: f64) -> Point {
    sine_and_cosine(heading)
}

const RECENT: usize = 256;

/// Where the result for some bits is remembered.
#[inline(always)]
fn place_for(bits: u64) -> usize {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    (bits.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - RECENT.ilog2())) as usize
}

/// Remembers trigonometry, which is slow when it must give Java's last bit. Models often take the
/// sine and then the cosine of one angle, or face the same few ways on a grid.
#[derive(Debug)]
pub struct Compass {
    /// The steps along whole degrees.
    degrees: [Point; 360],
    /// The bits of recent angles, each with its sine and cosine.
    angles: [(u64, Point); RECENT],
    /// The bits of recent ways, each with its heading.
    ways: [([u64; 2], f64); RECENT],
}

impl Compass {
    pub fn new() -> Box<Self> {
        let nowhere = Point { x: 0.0, y: 0.0 };
        Box::new(Self {
            degrees: std::array::from_fn(|degrees| unit_step(degrees as f64).cleaned()),
            angles: [(0, unit_step(0.0)); RECENT],
            ways: [([0; 2], heading_of(nowhere)); RECENT],
        })
    }

    /// The step along a heading from 0 up to 360, if that is a whole number.
    #[inline(always)]
    pub fn known_step(&self, heading: f64) -> Option<Point> {
        let degrees = self.degrees.get(whole(heading) as usize);
        degrees.filter(|_| heading.floor() == heading).copied()
    }

    /// For a heading from 0 up to 360.
    #[inline(always)]
    pub fn step(&self, heading: f64) -> Point {
        self.known_step(heading).unwrap_or_else(|| unit_step(heading))
    }

    #[inline(always)]
    pub fn sine_and_cosine(&mut self, angle: f64) -> Point {
        let recent = &mut self.angles[place_for(angle.to_bits())];
        if recent.0 == angle.to_bits() {
            return recent.1;
        }
        let both = sine_and_cosine(angle);
        *recent = (angle.to_bits(), both);
        both
    }

    #[inline(always)]
    pub fn heading_of(&mut self, way: Point) -> f64 {
        let bits = [way.x.to_bits(), way.y.to_bits()];
        let recent = &mut self.ways[place_for(bits[0] ^ bits[1].rotate_left(32))];
        if recent.0[0] == bits[0] && recent.0[1] == bits[1] {
            return recent.1;
        }
        let heading = heading_of(way);
        *recent = (bits, heading);
        heading
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Stream, Twister};

    #[test]
    fn takes_laps_from_a_heading_as_division_does() {
        let mut random = Twister::new(Stream::Six, 1);
        let laps = [0.0, 1.0, 2.0, 7.0, 1e6, MOST_LAPS, 1e17, 1e300].map(|laps| 360.0 * laps);
        let borders = laps.into_iter().flat_map(|own| [own.next_down(), own, own.next_up()]);
        let scattered = (0..10_000).map(|power| random.uniform() * (1_u64 << (power % 60)) as f64);
        for heading in borders.chain(scattered).flat_map(|own| [own, -own]) {
            let expected = normal_heading_by_division(heading);
            assert_eq!(normal_heading(heading).to_bits(), expected.to_bits(), "{heading}");
        }
    }
}
