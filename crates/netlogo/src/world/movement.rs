//! Moving and turning a turtle, with its pen and whatever is tied to it.

use super::World;
use super::compass::{heading_of, normal_heading, subtract_headings, unit_step};
use super::drawing::Stroke;
use super::fields::{link, turtle};
use super::links::Way;
use super::space::{NEGLIGIBLE, Point, whole};
use crate::color;
use crate::limits::DEEPEST_NESTING;
use crate::values::{Heap, Value};

/// The turtles that one move has reached through ties so far.
struct Reached {
    turtles: Vec<Value>,
    depth: usize,
}

impl World {
    /// Moves a turtle to a point that may lie outside the world. Fails if a wall is in the way.
    #[inline(always)]
    pub fn move_turtle(&mut self, heap: &Heap, turtle: Value, to: Point) -> bool {
        match self.space.patch_well_within(to) {
            Some(patch) if !self.leaves_traces(turtle) => self.turtles.place(turtle, to, patch),
            _ => return self.move_anyhow(heap, turtle, to),
        }
        true
    }

    /// Whether a turtle's move may draw, or pull others along.
    #[inline(always)]
    fn leaves_traces(&self, turtle: Value) -> bool {
        self.links.ties > 0 || self.turtles.built_in(turtle)[turtle::PEN_MODE] != Heap::UP
    }

    #[inline(never)]
    fn move_anyhow(&mut self, heap: &Heap, turtle: Value, to: Point) -> bool {
        let Some(from) = self.shift(heap, turtle, to) else { return false };
        if self.links.ties > 0 {
            self.pull_tied(heap, turtle, from, to, &mut Reached::from(turtle));
        }
        true
    }

    /// Moves one turtle alone, and gives where it was.
    fn shift(&mut self, heap: &Heap, turtle: Value, to: Point) -> Option<Point> {
        let (from, inside) = (self.turtles.point(turtle), self.space.inside(to)?);
        if self.turtles.records.get(turtle, turtle::PEN_MODE) != Heap::UP {
            self.draw(heap, turtle, from, to);
        }
        self.turtles.place(turtle, inside, self.space.patch_under(inside));
        Some(from)
    }

    /// As `setxy` moves: a pen that is down draws the short way round.
    #[inline(never)]
    pub fn send_turtle(&mut self, heap: &Heap, turtle: Value, mut to: Point) -> bool {
        let mode = self.turtles.built_in(turtle)[turtle::PEN_MODE];
        if mode != Heap::UP && &**heap.text(mode) == "down" {
            let Some(inside) = self.space.inside(to) else { return false };
            let from = self.turtles.point(turtle);
            to.x = self.space.x.nearest_image(from.x, inside.x);
            to.y = self.space.y.nearest_image(from.y, inside.y);
        }
        self.move_turtle(heap, turtle, to)
    }

    #[inline(always)]
    pub fn jump(&mut self, heap: &Heap, turtle: Value, distance: f64) -> bool {
        let step = self.turtles.step(&self.compass, turtle);
        self.move_turtle(heap, turtle, self.turtles.point(turtle).moved(step, distance))
    }

    /// Goes in steps of 1, and so gets as near a wall as those allow.
    #[inline(always)]
    pub fn forward(&mut self, heap: &Heap, turtle: Value, distance: f64) {
        if distance.abs() > 1.0 {
            self.walk(heap, turtle, distance);
        } else if distance.abs() > NEGLIGIBLE {
            self.jump(heap, turtle, distance);
        }
    }

    #[inline(never)]
    fn walk(&mut self, heap: &Heap, turtle: Value, mut distance: f64) {
        if !self.leaves_traces(turtle)
            && let Some(end) = self.end_of_walk(turtle, distance)
            && let patch = self.space.patch_under(end)
            // A turtle that has been round the world is the latest arrival on its own patch.
            && patch != self.turtles.patch(turtle)
        {
            return self.turtles.place(turtle, end, patch);
        }
        while distance != 0.0 {
            distance = self.stride(heap, turtle, distance);
        }
    }

    /// Where a turtle's steps would take it, unless a wall is in the way.
    #[inline(always)]
    fn end_of_walk(&mut self, turtle: Value, distance: f64) -> Option<Point> {
        let (step, mut at) = (self.turtles.step(&self.compass, turtle), self.turtles.point(turtle));
        let (sense, rest) = (1.0_f64.copysign(distance), distance - distance.trunc());
        for _ in 0..whole(distance.abs().floor()) as u32 {
            at = self.space.inside(at.moved(step, sense))?;
        }
        if rest.abs() > NEGLIGIBLE { self.space.inside(at.moved(step, rest)) } else { Some(at) }
    }

    /// Takes one step of at most 1 towards a distance, and gives the distance that is left.
    #[inline(always)]
    pub fn stride(&mut self, heap: &Heap, turtle: Value, distance: f64) -> f64 {
        let step = distance.clamp(-1.0, 1.0);
        let has_moved = distance.abs() > NEGLIGIBLE && self.jump(heap, turtle, step);
        if has_moved { distance - step } else { 0.0 }
    }

    #[inline(always)]
    pub fn turn_turtle(&mut self, heap: &Heap, turtle: Value, heading: f64) {
        let old = self.turtles.heading(turtle);
        self.turtles.set_heading(turtle, normal_heading(heading));
        if self.links.ties > 0 {
            self.swing_from(heap, turtle, old, heading);
        }
    }

    #[inline(never)]
    fn swing_from(&mut self, heap: &Heap, root: Value, old: f64, new: f64) {
        self.swing_tied(heap, root, subtract_headings(new, old), &mut Reached::from(root));
    }

    #[cold]
    fn draw(&mut self, heap: &Heap, turtle: Value, from: Point, to: Point) {
        let field = |field| self.turtles.records.get(turtle, field);
        let stroke = Stroke {
            from: [from.x as f32, from.y as f32],
            to: [to.x as f32, to.y as f32],
            color: color::argb(heap, field(turtle::COLOR)),
            size: field(turtle::PEN_SIZE).float() as f32,
            erases: &**heap.text(field(turtle::PEN_MODE)) == "erase",
        };
        if from != to {
            self.drawing.stroke(stroke);
        }
    }

    /// Adds the turtles that are tied to `root` and not yet reached, and gives them.
    fn reach_tied(&self, root: Value, reached: &mut Reached) -> Vec<Value> {
        let known = reached.turtles.len();
        let tied = self.links.select(root, 0, Way::Out).filter(|own| self.links.is_tied(own.link));
        for leaf in tied.map(|own| own.other_end) {
            if reached.depth < 5 * DEEPEST_NESTING && !reached.turtles.contains(&leaf) {
                reached.turtles.push(leaf);
            }
        }
        reached.depth += 1;
        reached.turtles[known..].to_vec()
    }

    #[inline(never)]
    fn pull_tied(
        &mut self,
        heap: &Heap,
        root: Value,
        from: Point,
        to: Point,
        reached: &mut Reached,
    ) {
        let leaves = self.reach_tied(root, reached);
        for &leaf in &leaves {
            let at = self.turtles.point(leaf);
            let target = Point { x: at.x + (to.x - from.x), y: at.y + (to.y - from.y) };
            self.move_tied(heap, leaf, target, reached);
        }
        reached.forget(leaves.len());
    }

    fn move_tied(&mut self, heap: &Heap, leaf: Value, to: Point, reached: &mut Reached) -> bool {
        let Some(from) = self.shift(heap, leaf, to) else { return false };
        self.pull_tied(heap, leaf, from, to, reached);
        true
    }

    #[inline(never)]
    fn swing_tied(&mut self, heap: &Heap, root: Value, turn: f64, reached: &mut Reached) {
        let pivot = self.turtles.point(root);
        let leaves = self.reach_tied(root, reached);
        for &leaf in &leaves {
            let (here, there) = (self.turtles.point(root), self.turtles.point(leaf));
            let radius = self.space.distance(here, there);
            let has_swung = match self.space.way(here, there).map(heading_of) {
                Some(bearing) if radius != 0.0 => {
                    let to = pivot.moved(unit_step(bearing + turn).cleaned(), radius);
                    self.move_tied(heap, leaf, to, reached)
                }
                _ => true,
            };
            if has_swung && self.is_fixed_to(heap, root, leaf) {
                let old = self.turtles.heading(leaf);
                self.turtles.set_heading(leaf, normal_heading(old + turn));
                self.swing_tied(heap, leaf, subtract_headings(old + turn, old), reached);
            }
        }
        reached.forget(leaves.len());
    }

    fn is_fixed_to(&self, heap: &Heap, root: Value, leaf: Value) -> bool {
        self.links.select(root, 0, Way::Out).any(|own| {
            let mode = self.links.records.get(own.link, link::TIE_MODE);
            own.other_end == leaf && &**heap.text(mode) == "fixed"
        })
    }
}

impl Reached {
    fn from(root: Value) -> Self {
        Self { turtles: vec![root], depth: 0 }
    }

    fn forget(&mut self, count: usize) {
        self.turtles.truncate(self.turtles.len() - count);
        self.depth -= 1;
    }
}
