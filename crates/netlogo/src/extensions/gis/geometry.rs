//! Points, lines and areas on the map: where a point lies among them, and whether two meet.

use super::envelope::{Envelope, Point};
use std::cmp::Ordering;

pub type Segment = [Point; 2];

/// In the order of their dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Points,
    Lines,
    Areas,
}

/// In the order of the rows and columns of a relationship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Inside,
    Boundary,
    Outside,
}

/// One point, a line, or a ring that ends where it starts.
#[derive(Clone, Debug)]
pub struct Path {
    pub points: Vec<Point>,
    pub envelope: Envelope,
}

/// An area is what lies within an odd number of its rings.
#[derive(Clone, Debug)]
pub struct Geometry {
    pub form: Form,
    pub paths: Vec<Path>,
    pub envelope: Envelope,
}

/// Exactly which side of a segment a point is on. Greater is to its left.
pub fn side([from, to]: Segment, point: Point) -> Ordering {
    let [from, to, point] = [from, to, point].map(|[x, y]| robust::Coord { x, y });
    robust::orient2d(from, to, point).partial_cmp(&0.0).unwrap_or(Ordering::Equal)
}

pub fn lies_on(segment: Segment, point: Point) -> bool {
    Envelope::around(&segment).holds(point) && side(segment, point).is_eq()
}

pub fn segments_meet(first: Segment, second: Segment) -> bool {
    let straddles = |line: Segment, ends: Segment| {
        let sides = ends.map(|end| side(line, end));
        sides[0] != sides[1] || sides[0].is_eq()
    };
    Envelope::around(&first).meets(&Envelope::around(&second))
        && straddles(first, second)
        && straddles(second, first)
}

/// Where a point lies in the area that some segments enclose.
pub fn locate(segments: impl Iterator<Item = Segment>, point: Point) -> Location {
    let mut is_inside = false;
    for segment @ [from, to] in segments {
        if from[1].min(to[1]) > point[1] || from[1].max(to[1]) < point[1] {
            continue;
        }
        if lies_on(segment, point) {
            return Location::Boundary;
        }
        if (from[1] > point[1]) != (to[1] > point[1]) {
            is_inside ^= side(segment, point).is_gt() == (to[1] > from[1]);
        }
    }
    if is_inside { Location::Inside } else { Location::Outside }
}

/// Twice the area of a triangle, which is positive if its corners go anticlockwise.
pub fn double_area([a, b, c]: [Point; 3]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])
}

impl Path {
    /// A point is one segment that has no length.
    pub fn segments(&self) -> impl Iterator<Item = Segment> + Clone + '_ {
        let last = self.points.len() - 1;
        (0..last.max(1)).map(move |own| [self.points[own], self.points[last.min(own + 1)]])
    }

    pub fn is_anticlockwise(&self) -> bool {
        self.segments().map(|[from, to]| double_area([self.points[0], from, to])).sum::<f64>() > 0.0
    }
}

impl Geometry {
    pub fn new(form: Form, paths: Vec<Vec<Point>>) -> Self {
        let path = |mut points: Vec<Point>| {
            let first = *points.first()?;
            if form == Form::Areas && points.last() != Some(&first) {
                points.push(first);
            }
            Some(Path { envelope: Envelope::around(&points), points })
        };
        let paths: Vec<Path> = paths.into_iter().filter_map(path).collect();
        let envelope = paths.iter().fold(Envelope::EMPTY, |all, path| all.with(path.envelope));
        Self { form, paths, envelope }
    }

    pub fn rectangle(envelope: Envelope) -> Self {
        Self::new(Form::Areas, vec![envelope.ring()])
    }

    /// Its segments that may reach into an envelope.
    pub fn segments_near(&self, envelope: Envelope) -> impl Iterator<Item = Segment> + '_ {
        let paths = self.paths.iter().filter(move |path| path.envelope.meets(&envelope));
        paths.flat_map(Path::segments).filter(move |own| Envelope::around(own).meets(&envelope))
    }

    /// Where a point lies in it. Points and lines enclose nothing.
    pub fn locate(&self, point: Point) -> Location {
        let rings =
            self.paths.iter().filter(|own| self.form == Form::Areas && own.envelope.holds(point));
        locate(rings.flat_map(Path::segments), point)
    }

    pub fn meets(&self, other: &Self) -> bool {
        if !self.envelope.meets(&other.envelope) {
            return false;
        }
        let holds_part = |area: &Self, other: &Self| {
            other.paths.iter().any(|path| area.locate(path.points[0]) != Location::Outside)
        };
        if holds_part(self, other) || holds_part(other, self) {
            return true;
        }
        let near: Vec<Segment> = self.segments_near(other.envelope).collect();
        let reach = Envelope::around(near.as_flattened());
        other.segments_near(reach).any(|own| near.iter().any(|&near| segments_meet(near, own)))
    }

    /// Whether the ring at this place lies within an odd number of the others.
    pub fn is_hole(&self, place: usize) -> bool {
        let ring = &self.paths[place];
        let encloses = |other: &&Path| {
            let mut locations = ring.points.iter().map(|&point| locate(other.segments(), point));
            other.envelope.with(ring.envelope) == other.envelope
                && !std::ptr::eq(*other, ring)
                && locations.find(|&own| own != Location::Boundary) == Some(Location::Inside)
        };
        self.paths.iter().filter(encloses).count() % 2 == 1
    }

    /// The centre of its area, or failing that of its length, or of its points.
    pub fn centroid(&self) -> Option<Point> {
        let [mut area, mut length, mut count]: [Moments; 3] = Default::default();
        let mut base = self.paths.first()?.points[0];
        for (place, path) in self.paths.iter().enumerate() {
            count.add(1.0, path.points[0]);
            for [from, to] in path.segments() {
                let [across, up] = [0, 1].map(|axis| from[axis] - to[axis]);
                let middle = [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0);
                length.add((across * across + up * up).sqrt(), middle);
            }
            if self.form != Form::Areas {
                continue;
            }
            let is_hole = self.is_hole(place);
            base = if is_hole { base } else { path.points[0] };
            let sign = if is_hole == path.is_anticlockwise() { -1.0 } else { 1.0 };
            for [from, to] in path.segments() {
                let corners = [0, 1].map(|axis| base[axis] + from[axis] + to[axis]);
                area.add(sign * double_area([base, from, to]), corners);
            }
        }
        area.sums = area.sums.map(|sum| sum / 3.0);
        let weighed = [area, length, count].into_iter().find(|own| own.weight != 0.0)?;
        Some(weighed.sums.map(|sum| sum / weighed.weight))
    }

    /// Cuts its area into triangles, band by band between the heights of its points.
    pub fn triangles(&self) -> Vec<[Point; 3]> {
        let rising = |[from, to]: Segment| if from[1] < to[1] { [from, to] } else { [to, from] };
        let mut waiting: Vec<Segment> =
            self.paths.iter().flat_map(Path::segments).map(rising).collect();
        waiting.sort_by(|first, second| second[0][1].total_cmp(&first[0][1]));
        let mut heights: Vec<f64> = waiting.as_flattened().iter().map(|point| point[1]).collect();
        heights.sort_by(f64::total_cmp);
        heights.dedup();
        let (mut open, mut triangles) = (Vec::new(), Vec::new());
        for band in heights.windows(2) {
            while let Some(segment) = waiting.pop_if(|own| own[0][1] <= band[0]) {
                open.push(segment);
            }
            open.retain(|segment| segment[1][1] > band[0]);
            let across = |&[from, to]: &Segment| {
                let x_at = |y: f64| from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]);
                [band[0], band[1]].map(|y| [x_at(y), y])
            };
            let mut sides: Vec<Segment> = open.iter().map(across).collect();
            sides.sort_by(|own, other| {
                (own[0][0] + own[1][0]).total_cmp(&(other[0][0] + other[1][0]))
            });
            for [left, right] in sides.as_chunks().0 {
                triangles.extend([[left[0], right[0], right[1]], [left[0], right[1], left[1]]]);
            }
        }
        triangles
    }
}

/// A weighted sum of points.
#[derive(Default)]
struct Moments {
    weight: f64,
    sums: Point,
}

impl Moments {
    fn add(&mut self, weight: f64, point: Point) {
        self.weight += weight;
        self.sums = [0, 1].map(|axis| self.sums[axis] + weight * point[axis]);
    }
}
