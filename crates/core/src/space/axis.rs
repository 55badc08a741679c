//! Wrapping, clamping and mirroring along one direction.

/// One direction of the plane, covering [0, `length`).
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// The world's extent this way.
    pub length: f64,
    /// Whether its ends join.
    pub wraps: bool,
}

impl Axis {
    /// Whether the coordinate lies in the world.
    #[inline(always)]
    pub fn contains(&self, coordinate: f64) -> bool {
        (coordinate >= 0.0) & (coordinate < self.length)
    }

    /// The coordinate wrapped or clamped into the world.
    #[inline]
    pub fn confine(&self, coordinate: f64) -> f64 {
        if self.contains(coordinate) {
            return coordinate;
        }
        if !self.wraps {
            return coordinate.clamp(0.0, self.length.next_down());
        }
        let wrapped = if coordinate.abs() < self.length {
            coordinate + self.length
        } else if self.contains(coordinate - self.length) {
            coordinate - self.length
        } else {
            coordinate.rem_euclid(self.length)
        };
        // A tiny negative coordinate rounds up to the length itself.
        if wrapped < self.length { wrapped } else { 0.0 }
    }

    /// The coordinate mirrored into the world, and whether that reversed the direction of travel.
    pub fn reflect(&self, coordinate: f64) -> (f64, bool) {
        if self.wraps || self.contains(coordinate) {
            return (self.confine(coordinate), false);
        }
        let folded = coordinate.abs() % (2.0 * self.length);
        let returning = folded >= self.length;
        let mirrored = if returning { 2.0 * self.length - folded } else { folded };
        (self.confine(mirrored), returning != (coordinate < 0.0))
    }

    /// The shortest signed way from one coordinate to another. Either may lie outside the world.
    #[inline(always)]
    pub fn offset(&self, from: f64, to: f64) -> f64 {
        let direct = to - from;
        if direct.abs() <= 0.5 * self.length { direct } else { self.shorten_far(direct) }
    }

    /// Takes a way of at most one lap across the seam, if that is shorter.
    #[inline(always)]
    pub(crate) fn shorten(&self, direct: f64) -> f64 {
        if self.wraps & (direct.abs() > 0.5 * self.length) {
            direct - self.length.copysign(direct)
        } else {
            direct
        }
    }

    #[inline(never)]
    fn shorten_far(&self, direct: f64) -> f64 {
        let has_laps = self.wraps && direct.is_finite() && direct.abs() > self.length;
        // Adding zero turns -0, which would flip a heading of π, into 0.
        self.shorten(if has_laps { direct % self.length + 0.0 } else { direct })
    }
}
