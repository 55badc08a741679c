//! How two figures lie to each other, as the nine dimensions of the model DE-9IM.
//!
//! Each segment of one figure is cut where the other touches it. Every piece then lies wholly inside
//! the other figure, on it or outside it, and so does the ground on either side of the piece.

use super::envelope::{Envelope, Point};
use super::geometry::Location::{self, Boundary, Inside, Outside};
use super::geometry::{Form, Geometry, Segment, double_area, lies_on, locate, segments_meet, side};
use std::collections::BTreeMap;

/// For each part of one figure and each of another, the dimension of what they share, if anything.
#[derive(Default)]
pub struct Relation([[Option<u8>; 3]; 3]);

/// Several geometries as one. Only those of the highest dimension count.
struct Figure {
    form: Form,
    /// An area is on their left.
    segments: Vec<Segment>,
    /// The ends of lines, with the number of lines that end there.
    ends: BTreeMap<[u64; 2], usize>,
}

fn bits(point: Point) -> [u64; 2] {
    point.map(|own| (own + 0.0).to_bits())
}

impl Figure {
    fn new(parts: &[&Geometry]) -> Self {
        let form = parts.iter().map(|part| part.form).max().unwrap_or(Form::Points);
        let (mut segments, mut ends) = (Vec::new(), BTreeMap::new());
        for part in parts.iter().filter(|part| part.form == form) {
            for (place, path) in part.paths.iter().enumerate() {
                let turns = form == Form::Areas && part.is_hole(place) == path.is_anticlockwise();
                let own = path.segments().filter(|[from, to]| form == Form::Points || from != to);
                segments.extend(own.map(|[from, to]| if turns { [to, from] } else { [from, to] }));
                for end in [path.points[0], path.points[path.points.len() - 1]] {
                    *ends.entry(bits(end)).or_default() += 1;
                }
            }
        }
        if form == Form::Areas && parts.len() > 1 {
            // The border between two neighbours is inside the whole.
            let mut all: Vec<[[u64; 2]; 2]> = segments.iter().map(|own| own.map(bits)).collect();
            all.sort_unstable();
            segments.retain(|&[from, to]| all.binary_search(&[bits(to), bits(from)]).is_err());
        }
        Self { form, segments, ends }
    }

    /// The part of the figure that its segments are.
    fn edge(&self) -> Location {
        if self.form == Form::Areas { Boundary } else { Inside }
    }

    /// The part of the figure that a point on its segments is.
    fn locate_own(&self, point: Point) -> Location {
        if self.ends.get(&bits(point)).is_some_and(|count| count % 2 == 1) {
            Boundary
        } else {
            self.edge()
        }
    }

    /// Where a point that is on none of its segments lies.
    fn locate_apart(&self, point: Point) -> Location {
        if self.form == Form::Areas {
            locate(self.segments.iter().copied(), point)
        } else {
            Outside
        }
    }
}

/// How far along a segment a point of its line is.
fn share([from, to]: Segment, point: Point) -> f64 {
    let axis = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
    (point[axis] - from[axis]) / (to[axis] - from[axis])
}

/// How far along a segment another crosses it.
fn crossing([from, to]: Segment, [start, end]: Segment) -> f64 {
    let [near, far] = [from, to].map(|own| double_area([start, end, own]));
    near / (near - far)
}

impl Relation {
    pub fn between(first: &[&Geometry], second: &[&Geometry]) -> Self {
        let (first, second) = (Figure::new(first), Figure::new(second));
        let mut relation = Self::default();
        relation.note(Outside, Outside, 2);
        for [own, other] in [[&first, &second], [&second, &first]] {
            relation.trace(own, other);
            relation.swap_figures();
        }
        relation
    }

    /// Whether the first figure has all of the second, and that is not empty.
    pub fn covers(&self) -> bool {
        let [inside, boundary, outside] = self.0.map(|row| row[..2].iter().any(Option::is_some));
        (inside || boundary) && !outside
    }

    /// Nine letters: a dimension, or F for nothing.
    pub fn letters(&self) -> String {
        let letter = |cell: &Option<u8>| cell.map_or('F', |dimension| (b'0' + dimension).into());
        self.0.as_flattened().iter().map(letter).collect()
    }

    fn swap_figures(&mut self) {
        self.0 = [0, 1, 2].map(|row| [0, 1, 2].map(|column| self.0[column][row]));
    }

    fn note(&mut self, own: Location, other: Location, dimension: u8) {
        let cell = &mut self.0[own as usize][other as usize];
        *cell = Some(dimension).max(*cell);
    }

    fn trace(&mut self, own: &Figure, other: &Figure) {
        let reach = Envelope::around(own.segments.as_flattened());
        let mut near = other.segments.clone();
        near.retain(|segment| Envelope::around(segment).meets(&reach));
        // The end of the last segment and where that lay, if nothing touched it.
        let mut known: Option<(Point, Location)> = None;
        for &segment in &own.segments {
            let touching: Vec<Segment> =
                near.iter().copied().filter(|&near| segments_meet(segment, near)).collect();
            let all_along = touching.is_empty().then(|| match known {
                Some((end, location)) if end == segment[0] => location,
                _ => other.locate_apart(segment[0]),
            });
            known = all_along.map(|location| (segment[1], location));
            for end in segment {
                let location = match touching.iter().any(|&near| lies_on(near, end)) {
                    true => other.locate_own(end),
                    false => all_along.unwrap_or_else(|| other.locate_apart(end)),
                };
                self.note(own.locate_own(end), location, 0);
            }
            match all_along {
                _ if own.form == Form::Points => {}
                Some(location) => self.note_apart(own, location),
                None => self.cut(own, other, segment, &touching),
            }
        }
    }

    /// Notes a piece that is not on the other figure's segments.
    fn note_apart(&mut self, own: &Figure, location: Location) {
        self.note(own.edge(), location, 1);
        if own.form == Form::Areas {
            self.note(Inside, location, 2);
            self.note(Outside, location, 2);
        }
    }

    fn cut(&mut self, own: &Figure, other: &Figure, segment: Segment, touching: &[Segment]) {
        let (mut cuts, mut shared) = (vec![0.0, 1.0], Vec::new());
        for &near in touching {
            let is_in_line = near.map(|end| side(segment, end).is_eq());
            let shares = near.map(|end| share(segment, end).clamp(0.0, 1.0));
            cuts.extend((0..2).filter(|&end| is_in_line[end]).map(|end| shares[end]));
            if is_in_line == [true; 2] {
                shared.push(shares);
            } else if is_in_line == [false; 2] && segment.iter().all(|&end| side(near, end).is_ne())
            {
                cuts.push(crossing(segment, near).clamp(0.0, 1.0));
                self.note(own.edge(), other.edge(), 0);
            }
        }
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        for middle in cuts.windows(2).map(|piece| (piece[0] + piece[1]) / 2.0) {
            let Some([start, end]) =
                shared.iter().find(|[start, end]| (*start < middle) != (*end < middle))
            else {
                let [from, to] = segment;
                let point = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * middle);
                match other.locate_apart(point) {
                    // The piece is too short for its middle to be told from the edge.
                    Boundary => {}
                    location => self.note_apart(own, location),
                }
                continue;
            };
            self.note(own.edge(), other.edge(), 1);
            if own.form == Form::Areas {
                let is_on_same_side = other.form == Form::Areas && start < end;
                self.note(Inside, if is_on_same_side { Inside } else { Outside }, 2);
            }
        }
    }
}
