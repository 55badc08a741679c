//! Counting the agents near a patch, where each stands alone on the centre of a square.
//!
//! A patch is one bit, so a line of a disc is counted as one word, and a large world's bits stay
//! in the processor's cache.

use super::{Space, floor};

/// The most columns or rows that a count can reach from its centre. A line of such a disc lies
/// within four bytes.
const REACH: u32 = 12;
/// In a sparser world, clearing the bits could cost more than the counts save.
const MOST_CELLS_PER_AGENT: usize = 256;

/// The whole part of the root of each squared distance in reach.
static ROOTS: [u8; ((REACH + 1) * (REACH + 1)) as usize] = {
    let mut roots = [0; _];
    let mut square = 0;
    while square < roots.len() {
        roots[square] = square.isqrt() as u8;
        square += 1;
    }
    roots
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Stale,
    Fresh,
    /// The agents do not stand as they must. They are not looked at again until it is invalidated.
    Unfit,
}

/// The patches that agents stand on, in planes: plane 0 has every agent, and plane `n + 1` those
/// of kind `n`.
///
/// A plane has a margin of [`REACH`] on every side, which repeats the far side where edges join.
#[derive(Debug)]
pub(crate) struct Occupancy {
    space: Space,
    state: State,
    line_bytes: u32,
    plane_bytes: u32,
    planes: u32,
    bits: Vec<u8>,
}

impl Occupancy {
    pub fn new(space: Space) -> Self {
        // Three bytes to spare let any byte begin a word.
        let line_bytes = (space.lattice.cols + 2 * REACH).div_ceil(8) + 3;
        let plane_bytes = line_bytes * (space.lattice.rows + 2 * REACH);
        Self { space, state: State::Stale, line_bytes, plane_bytes, planes: 0, bits: Vec::new() }
    }

    #[inline(always)]
    pub fn is_fresh(&self) -> bool {
        self.state == State::Fresh
    }

    pub fn is_stale(&self) -> bool {
        self.state == State::Stale
    }

    pub fn invalidate(&mut self) {
        self.state = State::Stale;
    }

    /// Starts again from some of `rows` agents, each with its kind. It is then fresh, unless they do
    /// not stand as they must.
    pub fn rebuild(&mut self, rows: usize, agents: impl Iterator<Item = ((f64, f64), u8)>) {
        self.give_up();
        let Space { lattice, x, y, .. } = self.space;
        // A disc must not meet itself across a seam.
        let is_narrow = |wraps: bool, side: u32| wraps && side <= 2 * REACH;
        if self.space.is_hex()
            || is_narrow(x.wraps, lattice.cols)
            || is_narrow(y.wraps, lattice.rows)
            || self.space.cells() as usize > MOST_CELLS_PER_AGENT * rows
        {
            return;
        }
        self.bits.clear();
        self.planes = 0;
        for (point, kind) in agents {
            if !self.enter(point, kind) {
                return;
            }
        }
        self.state = State::Fresh;
    }

    /// Gives up until it is next invalidated.
    pub fn give_up(&mut self) {
        self.state = State::Unfit;
    }

    /// Takes out an agent. It must be fresh.
    pub fn remove(&mut self, (x, y): (f64, f64), kind: u8) {
        self.flip((floor(x) as u32, floor(y) as u32), kind);
    }

    /// Notes that an agent has moved. It must be fresh, and may be so no longer.
    pub fn relocate(&mut self, from: (f64, f64), to: (f64, f64), kind: u8) {
        self.remove(from, kind);
        if !self.enter(to, kind) {
            self.give_up();
        }
    }

    /// Returns false if the point is not the centre of an empty patch.
    fn enter(&mut self, point: (f64, f64), kind: u8) -> bool {
        let Some((col, row)) = self.square_centred_on(point) else { return false };
        if plane_of(kind) >= self.planes {
            self.planes = plane_of(kind) + 1;
            self.bits.resize((self.planes * self.plane_bytes) as usize, 0);
        }
        let (byte, bit) = self.place(col + REACH, row + REACH);
        let is_empty = self.bits[byte] & bit == 0;
        self.flip((col, row), kind);
        is_empty
    }

    /// Flips a patch's bit, and its images in the margins.
    #[inline(always)]
    fn flip(&mut self, (col, row): (u32, u32), kind: u8) {
        let Space { lattice, x, y, .. } = self.space;
        let across = image(col, lattice.cols).filter(|_| x.wraps);
        let down = image(row, lattice.rows).filter(|_| y.wraps);
        let own_plane = (plane_of(kind) * self.plane_bytes) as usize;
        let mut flip = |col, row| {
            let (byte, bit) = self.place(col, row);
            self.bits[byte] ^= bit;
            self.bits[own_plane + byte] ^= bit;
        };
        flip(col + REACH, row + REACH);
        if let Some(across) = across {
            flip(across, row + REACH);
        }
        if let Some(down) = down {
            flip(col + REACH, down);
        }
        if let (Some(across), Some(down)) = (across, down) {
            flip(across, down);
        }
    }

    /// The byte and the bit of a column and a row that are counted from the margin's corner.
    #[inline(always)]
    fn place(&self, col: u32, row: u32) -> (usize, u8) {
        ((row * self.line_bytes + col / 8) as usize, 1 << (col % 8))
    }

    #[inline(always)]
    fn square_centred_on(&self, (x, y): (f64, f64)) -> Option<(u32, u32)> {
        let (col, row) = (floor(x), floor(y));
        let is_inside =
            col < self.space.lattice.cols.into() && row < self.space.lattice.rows.into();
        let is_middle = |at: f64, place: u64| at == f64::from(place as i32) + 0.5;
        (is_inside && is_middle(x, col) && is_middle(y, row)).then_some((col as u32, row as u32))
    }

    /// The number of agents of one kind, or of all, within `radius` of a point. It is `None` unless
    /// the index is fresh, the point is a patch's centre and the radius is in reach.
    ///
    /// It is inlined so that a constant radius becomes a few constant masks.
    #[inline(always)]
    pub fn count(&self, centre: (f64, f64), radius: f64, kind: Option<u8>) -> Option<u32> {
        let limit = whole_square_within(radius).filter(|_| self.is_fresh())?;
        let (col, row) = self.square_centred_on(centre)?;
        let plane = kind.map_or(0, plane_of);
        if plane >= self.planes {
            return Some(0);
        }
        let reach = u32::from(ROOTS[limit as usize]);
        let (left, top) = (col + REACH - reach, row + REACH - reach);
        let mut byte = (plane * self.plane_bytes) as usize + self.place(left, top).0;
        let mut count = 0;
        for line in 0..2 * reach + 1 {
            let down = line.abs_diff(reach);
            let half = u32::from(ROOTS[(limit - down * down) as usize]);
            let chord = ((2 << (2 * half)) - 1) << (reach - half);
            let word: u32 = bytemuck::pod_read_unaligned(&self.bits[byte..byte + 4]);
            count += (u32::from_le(word) >> (left % 8) & chord).count_ones();
            byte += self.line_bytes as usize;
        }
        Some(count)
    }
}

#[inline(always)]
fn plane_of(kind: u8) -> u32 {
    1 + u32::from(kind % 32)
}

/// Where a column or a row appears again beyond the far seam, counted from the margin's corner.
#[inline(always)]
fn image(place: u32, count: u32) -> Option<u32> {
    if place < REACH { Some(place + REACH + count) } else { (place + REACH).checked_sub(count) }
}

/// The whole part of [`square_within`](super::square_within), if the radius is in reach.
#[inline(always)]
fn whole_square_within(radius: f64) -> Option<u32> {
    if !(0.0..f64::from(REACH + 1)).contains(&radius) {
        return None;
    }
    let square = floor(radius * radius) as u32;
    Some(square + u32::from(f64::from(square + 1).sqrt() <= radius))
}
