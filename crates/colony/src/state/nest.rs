//! A nest: a tree of chambers in a vertical section, and the geometry of growing it.

use super::{CHAMBER_RADII, Chamber, PARCELS_PER_CELL, SECTION_COLS, SECTION_ROWS};
use crate::space::{Point, SIDE};
use crate::units::{CELL_CM, PARCEL, Soil};
use formicary::random::Stream;
use std::f32::consts::FRAC_PI_2;
use std::ops::{Index, IndexMut};

/// A set of chambers is a `u64`, with one bit for each.
pub const MOST_CHAMBERS: usize = 64;
const MOST_ENTRANCES: usize = 3;
/// Four tunnels at a chamber keep the queen signal's explicit update stable.
const MOST_CHILDREN: u32 = 3;
pub const MAIN_ENTRANCE: u8 = 0;
pub const FIRST_CHAMBER: u8 = 1;
/// The soil in a section that nothing has dug.
pub const SECTION_SOIL: Soil =
    (SECTION_COLS * SECTION_ROWS) as Soil * PARCELS_PER_CELL as Soil * PARCEL;
const MIDDLE: f32 = SECTION_COLS as f32 / 2.0;
/// The centimetres of soil left between one void and the next.
const CLEARANCE: f32 = 2.0;

#[derive(Clone, Debug, Default)]
pub struct Nest {
    /// Where the main entrance is on the surface.
    pub site: Point,
    pub chambers: Vec<Chamber>,
    /// The set of chambers that are entrances. It follows from them and is never saved.
    pub entrance_set: u64,
}

impl Index<u8> for Nest {
    type Output = Chamber;

    #[inline]
    fn index(&self, chamber: u8) -> &Chamber {
        &self.chambers[usize::from(chamber)]
    }
}

impl IndexMut<u8> for Nest {
    #[inline]
    fn index_mut(&mut self, chamber: u8) -> &mut Chamber {
        &mut self.chambers[usize::from(chamber)]
    }
}

/// The members of a set of chambers, in order.
#[inline]
pub fn members(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(first)
    })
}

fn is_in_ellipse(point: Point, centre: Point, radii: Point) -> bool {
    let scaled = Point::new((point.x - centre.x) / radii.x, (point.y - centre.y) / radii.y);
    scaled.dot(scaled) < 1.0
}

impl Nest {
    /// An entrance, and the plan of a first chamber 8 cm below it.
    pub fn new(site: Point) -> Self {
        let mouth = Point::new(MIDDLE, 0.0);
        let entrance =
            Chamber { is_entrance: true, centre: mouth, bend: mouth, ..Chamber::default() };
        let (centre, bend) = (Point::new(MIDDLE, 8.0), Point::new(MIDDLE + 0.8, 3.5));
        let first = Chamber { centre, bend, ..Chamber::default() };
        let mut nest = Self { site, chambers: vec![entrance, first], entrance_set: 0 };
        nest.survey();
        nest
    }

    /// Derives the tunnels and the sets of chambers from the tree.
    pub fn survey(&mut self) {
        self.entrance_set = 0;
        for index in self.indices() {
            let (tunnel, length) = self.trace_tunnel(&self[index]);
            self.entrance_set |= u64::from(self[index].is_entrance) << index;
            let chamber = &mut self[index];
            (chamber.tunnel, chamber.length) = (tunnel, length);
            (chamber.children, chamber.subtree) = (0, 1 << index);
        }
        for index in self.indices().skip(1).rev() {
            let (parent, subtree) = (self[index].parent, self[index].subtree);
            self[parent].children |= 1 << index;
            self[parent].subtree |= subtree;
        }
    }

    fn trace_tunnel(&self, chamber: &Chamber) -> (Vec<Point>, f32) {
        const SAMPLES_PER_CM: f32 = 3.0;
        let parent = &self[chamber.parent];
        let length = parent.centre.distance(chamber.bend) + chamber.bend.distance(chamber.centre);
        let mut cells = Vec::new();
        for sample in 0..(length * SAMPLES_PER_CM) as u32 {
            let point = self.point_along(chamber, sample as f32 / SAMPLES_PER_CM);
            let cell = Point::new(point.x.floor() + 0.5, point.y.floor() + 0.5);
            let is_in =
                |end: &Chamber| !end.is_entrance && is_in_ellipse(cell, end.centre, CHAMBER_RADII);
            if cells.last() != Some(&cell) && !is_in(parent) && !is_in(chamber) {
                cells.push(cell);
            }
        }
        (cells, length)
    }

    /// The point `along` centimetres down the tunnel to a chamber.
    pub fn point_along(&self, chamber: &Chamber, along: f32) -> Point {
        let start = self[chamber.parent].centre;
        let first_leg = start.distance(chamber.bend);
        if along < first_leg {
            return start + start.towards(chamber.bend) * along;
        }
        chamber.bend + chamber.bend.towards(chamber.centre) * (along - first_leg)
    }

    pub fn indices(&self) -> std::ops::Range<u8> {
        0..self.chambers.len() as u8
    }

    /// The chambers that can be lived in.
    pub fn rooms(&self) -> impl Iterator<Item = &Chamber> {
        self.chambers.iter().filter(|chamber| chamber.is_room())
    }

    /// The free space in its rooms, in cm³.
    pub fn volume(&self) -> f32 {
        self.rooms().map(Chamber::volume).sum()
    }

    /// The entrances that have been dug through, plugged or not.
    #[inline]
    pub fn entrances(&self) -> impl Iterator<Item = u8> {
        members(self.entrance_set).filter(|&entrance| self[entrance].is_open())
    }

    /// Where an entrance is on the surface. The section runs from west to east.
    #[inline]
    pub fn doorstep(&self, entrance: u8) -> Point {
        self.ground_above(self[entrance].centre.x)
    }

    /// The point on the surface over a distance across the section.
    #[inline]
    pub fn ground_above(&self, across: f32) -> Point {
        let x = self.site.x + (across - MIDDLE) / CELL_CM;
        Point::new(x.clamp(1.5, SIDE as f32 - 1.5), self.site.y)
    }

    /// The entrance nearest to a point on the surface.
    #[inline]
    pub fn entrance_near(&self, point: Point) -> u8 {
        if self.entrance_set == 1 {
            return MAIN_ENTRANCE;
        }
        self.nearest_entrance(|entrance| self.doorstep(entrance).distance(point))
    }

    /// The entrance nearest to a chamber.
    pub fn exit_from(&self, chamber: u8) -> u8 {
        self.nearest_entrance(|entrance| self[entrance].centre.distance(self[chamber].centre))
    }

    /// Of two equally near, it is the first.
    fn nearest_entrance(&self, distance: impl Fn(u8) -> f32) -> u8 {
        let measured = self.entrances().map(|entrance| (entrance, distance(entrance)));
        let nearest = measured.min_by(|one, other| one.1.total_cmp(&other.1));
        nearest.map_or(MAIN_ENTRANCE, |(entrance, _)| entrance)
    }

    /// The set of chambers that share a tunnel with this one.
    pub fn neighbours(&self, chamber: u8) -> u64 {
        (self[chamber].children | 1 << self[chamber].parent) & !(1 << chamber)
    }

    /// The chamber itself if it can be lived in, and otherwise the room that it adjoins.
    pub fn room_near(&self, chamber: u8) -> u8 {
        match self[chamber].parent {
            _ if self[chamber].is_room() => chamber,
            MAIN_ENTRANCE => FIRST_CHAMBER,
            parent => parent,
        }
    }

    /// The room that scores highest; the first chamber if there is no room yet.
    pub fn best_room(&self, score: &dyn Fn(&Chamber) -> f32) -> u8 {
        let rooms = self.indices().filter(|&index| self[index].is_room());
        let best = rooms.max_by(|&a, &b| score(&self[a]).total_cmp(&score(&self[b])));
        best.unwrap_or(FIRST_CHAMBER)
    }

    /// A dry room, drawn in proportion to its weight.
    pub fn draw_room(&self, random: &mut Stream, weight: &dyn Fn(&Chamber) -> f32) -> Option<u8> {
        let weigh = |chamber: &Chamber| {
            if chamber.is_room() && !chamber.is_flooded() { weight(chamber) } else { 0.0 }
        };
        let total: f32 = self.chambers.iter().map(weigh).sum();
        let mut left = total * random.random() as f32;
        self.indices().find(|&index| {
            left -= weigh(&self[index]);
            left < 0.0
        })
    }

    /// Tries once to plan a chamber within 70° of straight below a finished one.
    pub fn sprout_chamber(&mut self, parent: u8, random: &mut Stream) -> Option<u8> {
        const WIDEST_ANGLE: f64 = 1.22;
        let direction =
            Point::from_heading(FRAC_PI_2 + random.between(-WIDEST_ANGLE, WIDEST_ANGLE) as f32);
        let walls = 2.0 * CHAMBER_RADII.y + 3.0 * direction.x.abs();
        let aim = self[parent].centre + direction * (walls + random.between(4.0, 9.0) as f32);
        let centre = Point::new(aim.x.round(), aim.y.round());
        let fits = (5.0..=SECTION_COLS as f32 - 5.0).contains(&centre.x)
            && centre.y <= SECTION_ROWS as f32 - 3.0;
        fits.then(|| self.sprout(parent, centre, false, random))?
    }

    /// Tries once to plan a further entrance above a finished chamber.
    pub fn sprout_entrance(
        &mut self,
        parent: u8,
        is_clear: &dyn Fn(Point) -> bool,
        random: &mut Stream,
    ) -> Option<u8> {
        let x = self[parent].centre.x + random.between(-14.0, 14.0) as f32;
        let apart = |entrance| (self[entrance].centre.x - x).abs() > 2.0 * CELL_CM;
        let fits = (self.entrance_set.count_ones() as usize) < MOST_ENTRANCES
            && (2.0..SECTION_COLS as f32 - 2.0).contains(&x)
            && members(self.entrance_set).all(apart)
            && is_clear(self.ground_above(x));
        fits.then(|| self.sprout(parent, Point::new(x, 0.0), true, random))?
    }

    fn sprout(
        &mut self,
        parent: u8,
        centre: Point,
        is_entrance: bool,
        random: &mut Stream,
    ) -> Option<u8> {
        let origin = &self[parent];
        let span = CHAMBER_RADII * 2.0 + Point::new(CLEARANCE, CLEARANCE);
        let too_near =
            |other: &Chamber| !other.is_entrance && is_in_ellipse(centre, other.centre, span);
        if self.chambers.len() >= MOST_CHAMBERS
            || origin.children.count_ones() >= MOST_CHILDREN
            || self.chambers.iter().any(too_near)
        {
            return None;
        }
        let sideways = origin.centre.towards(centre).turned(Point::new(0.0, 1.0));
        let bend = origin.centre.blend(centre, 0.5) + sideways * random.between(-1.5, 1.5) as f32;
        let mut chamber = Chamber {
            parent,
            is_entrance,
            centre,
            bend,
            odour: origin.odour,
            queen_signal: origin.queen_signal,
            dig_mark: origin.dig_mark,
            ..Chamber::default()
        };
        chamber.tunnel = self.trace_tunnel(&chamber).0;
        if self.indices().any(|other| self.collides(&chamber, other)) {
            return None;
        }
        self.chambers.push(chamber);
        self.survey();
        self.indices().last()
    }

    /// Whether a planned chamber or its tunnel comes too close to another or to its tunnel.
    fn collides(&self, plan: &Chamber, other_index: u8) -> bool {
        let other = &self[other_index];
        let margin = CHAMBER_RADII + Point::new(CLEARANCE, CLEARANCE) * 0.75;
        let cuts = |tunnel: &[Point], chamber: &Chamber| {
            !chamber.is_entrance
                && tunnel.iter().any(|&cell| is_in_ellipse(cell, chamber.centre, margin))
        };
        let crosses = |&cell: &Point| other.tunnel.iter().any(|&dug| dug.is_within(1.5, cell));
        cuts(&other.tunnel, plan)
            || (other_index != plan.parent && cuts(&plan.tunnel, other))
            || plan.tunnel.iter().any(crosses)
    }
}
