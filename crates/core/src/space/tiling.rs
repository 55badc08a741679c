//! Overlapping tiles, one of which holds every point that a radius query can find.
//!
//! Tiles are centred on the corners of a grid and reach to the next corners, so each point lies in
//! four.

use super::tile::{Offset, STEPS, Tile, round};
use super::{Axis, Hits, Space, floor};

/// A share of a slice that covers the rounding of positions on a boundary.
const MARGIN: f64 = 1e-6;

/// How a search of one tile ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    Exact,
    /// Some of the rows may lie outside the disc.
    Generous,
    /// No one tile holds the disc.
    None,
}

/// The grid along one axis. Slice `n` lies between the centres of tiles `n` and `n + 1`.
#[derive(Clone, Copy, Debug, Default)]
struct Slices {
    count: u32,
    /// The tile at the end of the last slice, which is the first one if the ends join.
    last_tile: u32,
    per_unit: f64,
    /// A slice's width in steps. It is 0 if a single slice wraps, since no offset then gives the
    /// shortest way from every point.
    steps: f64,
}

impl Slices {
    fn new(axis: Axis, reach: f64) -> Self {
        let count = ((axis.length / (2.0 * reach)) as u32).max(1);
        let width = axis.length / f64::from(count);
        Self {
            count,
            last_tile: if axis.wraps && count > 1 { 0 } else { count },
            per_unit: f64::from(count) / axis.length,
            steps: if axis.wraps && count == 1 { 0.0 } else { width / reach * STEPS },
        }
    }

    fn tiles(&self) -> u32 {
        self.count + u32::from(self.last_tile != 0)
    }

    #[inline(always)]
    fn tile(&self, corner: u32) -> u32 {
        if corner == self.count { self.last_tile } else { corner }
    }

    /// The two tiles that hold a coordinate, each with its offset there.
    #[inline(always)]
    fn around(&self, coordinate: f64) -> [(u32, i16); 2] {
        let slices = coordinate * self.per_unit;
        let slice = (floor(slices) as u32).min(self.count - 1);
        let offset = (slices - f64::from(slice)) * self.steps;
        [(slice, round(offset) as i16), (self.tile(slice + 1), round(offset - self.steps) as i16)]
    }

    /// The tile whose centre is nearest and the offset from it, if it holds all within `radius`.
    #[inline(always)]
    fn holding(&self, coordinate: f64, radius: f64) -> Option<(u32, i16)> {
        let slices = coordinate * self.per_unit;
        let corner = round(slices);
        let past = slices - f64::from(corner);
        let fits = self.count == 1 || past.abs() + radius * self.per_unit < 1.0 - MARGIN;
        if fits { Some((self.tile(corner as u32), round(past * self.steps) as i16)) } else { None }
    }

    /// Tiles that together hold all within `radius`. Each holds two slices.
    fn covering(self, centre: f64, radius: f64) -> impl ExactSizeIterator<Item = u32> + Clone {
        let count = self.count as i32;
        let (centre, reach) = (centre * self.per_unit, (radius * self.per_unit).min(count.into()));
        let mut first = (centre - reach - MARGIN).floor() as i32;
        let mut last = (centre + reach + MARGIN).floor() as i32;
        if self.last_tile != 0 {
            (first, last) = (first.clamp(0, count - 1), last.clamp(0, count - 1));
        }
        let slices = (first..(last + 1).min(first + count)).step_by(2);
        slices.map(move |slice| self.tile(slice.rem_euclid(count) as u32 + 1))
    }
}

/// The tiles for radii up to one reach.
#[derive(Debug, Default)]
pub(super) struct Tiling {
    pub reach: f64,
    steps_per_unit: f64,
    across: Slices,
    down: Slices,
    tiles_across: u32,
    tiles: Vec<Tile>,
    /// Where each row that has moved last was in its four tiles. These are only guesses, because
    /// other rows come and go.
    places: Vec<[u16; 4]>,
    /// False if an axis has no offsets.
    is_true: bool,
}

impl Tiling {
    /// Starts again with no points, reusing its memory.
    pub fn clear(&mut self, space: &Space, reach: f64) {
        (self.reach, self.steps_per_unit) = (reach, STEPS / reach);
        (self.across, self.down) = (Slices::new(space.x, reach), Slices::new(space.y, reach));
        self.is_true = self.across.steps > 0.0 && self.down.steps > 0.0;
        self.tiles_across = self.across.tiles();
        self.tiles.resize_with((self.tiles_across * self.down.tiles()) as usize, Tile::default);
        self.tiles.iter_mut().for_each(Tile::clear);
    }

    /// Adds a point whose row is above all that it has.
    #[inline(always)]
    pub fn push(&mut self, row: u32, point: (f64, f64)) {
        let [a, b, c, d] = self.around(point);
        self.tiles[a.0].push(row, a.1);
        self.tiles[b.0].push(row, b.1);
        self.tiles[c.0].push(row, c.1);
        self.tiles[d.0].push(row, d.1);
    }

    #[inline(always)]
    fn tile_at(&self, (col, x): (u32, i16), (row, y): (u32, i16)) -> (usize, Offset) {
        ((row * self.tiles_across + col) as usize, [x, y])
    }

    /// The four tiles that hold a point, each with its offset there.
    #[inline(always)]
    fn around(&self, (x, y): (f64, f64)) -> [(usize, Offset); 4] {
        let ([left, right], [top, bottom]) = (self.across.around(x), self.down.around(y));
        [
            self.tile_at(left, top),
            self.tile_at(right, top),
            self.tile_at(left, bottom),
            self.tile_at(right, bottom),
        ]
    }

    /// Notes that a point has moved. Returns the number of rows shifted to keep the order.
    #[inline(always)]
    pub fn relocate(&mut self, row: u32, from: (f64, f64), to: (f64, f64)) -> usize {
        let [a, b, c, d] = self.around(to);
        let mut shifted = 0;
        if self.around(from)[0].0 != a.0 {
            shifted = self.leave(row, from, [a.0, b.0, c.0, d.0]);
        }
        if row as usize >= self.places.len() {
            self.places.resize(row as usize + 1, [0; 4]);
        }
        let (tiles, places) = (&mut self.tiles, &mut self.places[row as usize]);
        shifted += tiles[a.0].put(row, a.1, &mut places[0]);
        shifted += tiles[b.0].put(row, b.1, &mut places[1]);
        shifted += tiles[c.0].put(row, c.1, &mut places[2]);
        shifted + tiles[d.0].put(row, d.1, &mut places[3])
    }

    /// Takes a row out of the tiles around a point, but for those that it stays in.
    #[inline(never)]
    fn leave(&mut self, row: u32, point: (f64, f64), kept: [usize; 4]) -> usize {
        let left = self.around(point).into_iter().filter(|(tile, _)| !kept.contains(tile));
        left.map(|(tile, _)| self.tiles[tile].remove(row)).sum()
    }

    /// Finds the rows within `radius` of a point of the space, all but `except`.
    #[inline(always)]
    pub fn find(&self, (x, y): (f64, f64), radius: f64, except: u32, hits: &mut Hits) -> Answer {
        if radius <= self.reach
            && let Some(across) = self.across.holding(x, radius)
            && let Some(down) = self.down.holding(y, radius)
        {
            let (tile, centre) = self.tile_at(across, down);
            let is_on_rim =
                self.tiles[tile].find(centre, radius * self.steps_per_unit, except, hits);
            return if self.is_true && !is_on_rim { Answer::Exact } else { Answer::Generous };
        }
        Answer::None
    }

    /// Adds to `rows` at least those within `radius` of a point of the space, in no order and
    /// perhaps twice. Returns false, with none added, if that would be much of the space.
    pub fn gather_widely(&self, (x, y): (f64, f64), radius: f64, rows: &mut Vec<u32>) -> bool {
        const LARGEST_SHARE: usize = 16;
        let (cols, lines) = (self.across.covering(x, radius), self.down.covering(y, radius));
        if LARGEST_SHARE * cols.len() * lines.len() > self.tiles.len() {
            return false;
        }
        for line in lines {
            for col in cols.clone() {
                rows.extend_from_slice(
                    self.tiles[(line * self.tiles_across + col) as usize].rows(),
                );
            }
        }
        true
    }
}
