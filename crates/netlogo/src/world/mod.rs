//! The agents and the space that they live in. Nothing here knows of code.

pub mod compass;
pub mod diffusion;
pub mod drawing;
pub mod fields;
mod link_order;
pub mod links;
mod movement;
pub mod nearby;
mod neighbors;
pub mod patches;
pub mod records;
pub mod residents;
pub mod schema;
pub mod space;
pub mod turtles;

use crate::fault::{Outcome, fail};
use crate::limits::{MOST_PATCHES, MOST_VARIABLES};
use crate::values::{Heap, Kind, Value};
use compass::Compass;
use drawing::Drawing;
use links::Links;
use neighbors::Neighbors;
use patches::Patches;
use records::Records;
use residents::Residents;
use schema::Schema;
use space::{Axis, Point, Space};
use std::cmp::Ordering;
use std::rc::Rc;
use turtles::Turtles;

#[derive(Debug)]
pub struct World {
    pub schema: Rc<Schema>,
    pub space: Space,
    pub neighbors: Neighbors,
    pub patches: Patches,
    pub turtles: Turtles,
    pub links: Links,
    pub drawing: Drawing,
    pub compass: Box<Compass>,
    /// Each breed's default shape, or `nobody` for that of its whole kind.
    pub turtle_shapes: Vec<Value>,
    pub link_shapes: Vec<Value>,
}

impl World {
    pub fn new(schema: Rc<Schema>, space: Space) -> Outcome<Self> {
        check_extent(&schema, &space)?;
        let shapes = |kind| {
            let mut shapes = vec![Value::NOBODY; schema.family(kind).breeds.len()];
            shapes[0] = Heap::DEFAULT;
            shapes
        };
        Ok(Self {
            space,
            neighbors: Neighbors::new(&space),
            patches: Patches::new(&space, schema.family(Kind::Patch).width),
            turtles: Turtles::new(schema.family(Kind::Turtle), space.patch_count()),
            links: Links::new(schema.family(Kind::Link)),
            drawing: Drawing::default(),
            compass: Compass::new(),
            turtle_shapes: shapes(Kind::Turtle),
            link_shapes: shapes(Kind::Link),
            schema,
        })
    }

    /// Makes new patches, and takes away every turtle. Who numbers go on from where they were.
    pub fn resize(&mut self, space: Space) -> Outcome {
        check_extent(&self.schema, &space)?;
        self.remove_turtles();
        self.set_space(space);
        self.patches.lay_out(&space);
        self.turtles.residents = Residents::new(space.patch_count());
        self.drawing.clear();
        Ok(())
    }

    pub fn set_wrapping(&mut self, across: bool, up: bool) {
        let Space { x, y } = self.space;
        self.set_space(Space { x: Axis { wraps: across, ..x }, y: Axis { wraps: up, ..y } });
    }

    fn set_space(&mut self, space: Space) {
        (self.space, self.neighbors) = (space, Neighbors::new(&space));
    }

    pub fn remove_turtles(&mut self) {
        self.drawing.outlines.clear();
        self.links.clear();
        for member in self.turtles.members(0).to_vec() {
            self.turtles.remove(member.turtle);
        }
        // Who numbers may start again, so no trace of the old ones may stay.
        for breed in 0..self.turtle_shapes.len() {
            self.turtles.members(breed);
        }
    }

    /// Frees the records of the dead. No agent but the observer may be running code.
    #[inline]
    pub fn recycle(&mut self) {
        self.turtles.records.recycle();
        self.links.records.recycle();
    }

    pub fn default_shape(&self, kind: Kind, breed: usize) -> Value {
        let shapes = if kind == Kind::Link { &self.link_shapes } else { &self.turtle_shapes };
        if shapes[breed] == Value::NOBODY { shapes[0] } else { shapes[breed] }
    }

    pub fn add_turtle(&mut self, breed: usize, patch: usize) -> Outcome<Value> {
        let shape = self.default_shape(Kind::Turtle, breed);
        self.turtles.add(breed, shape, patch, self.patches.point(patch))
    }

    pub fn add_link(&mut self, ends: [Value; 2], breed: usize) -> Outcome<Value> {
        let shape = self.default_shape(Kind::Link, breed);
        self.links.add(&self.turtles, ends, breed, shape)
    }

    /// Changes a turtle's or link's breed, which also gives it that breed's shape.
    pub fn change_breed(&mut self, agent: Value, breed: usize) {
        let kind = Kind::of(agent);
        if self.records(kind).breed(agent) == breed {
            return;
        }
        let (family, shape) = (self.schema.family(kind), self.default_shape(kind, breed));
        if kind == Kind::Link {
            self.links.change_breed(&self.turtles, family, agent, breed);
            self.links.records.set(agent, fields::link::SHAPE, shape);
        } else {
            self.turtles.change_breed(family, agent, breed);
            self.turtles.records.set(agent, fields::turtle::SHAPE, shape);
        }
    }

    pub fn kill(&mut self, agent: Value) {
        if self.is_dead(agent) {
            return;
        }
        if agent.is(Kind::Link) {
            self.links.remove(&self.turtles, agent);
        } else {
            self.links.remove_those_of(&self.turtles, agent);
            self.turtles.remove(agent);
        }
    }

    /// Whether a value is an agent that is no longer in the world.
    #[inline]
    pub fn is_dead(&self, value: Value) -> bool {
        match value.kind() {
            Some(Kind::Turtle) => !self.turtles.records.is_alive(value),
            Some(Kind::Link) => !self.links.records.is_alive(value),
            Some(Kind::Patch) => value.slot() >= self.patches.count,
            _ => false,
        }
    }

    /// The records of turtles or of links.
    #[inline]
    pub fn records(&self, kind: Kind) -> &Records {
        if kind == Kind::Link { &self.links.records } else { &self.turtles.records }
    }

    /// An agent's breed, which is 0 for a patch.
    #[inline]
    pub fn breed_of(&self, agent: Value) -> usize {
        if agent.is(Kind::Patch) { 0 } else { self.records(Kind::of(agent)).breed(agent) }
    }

    pub fn get(&self, agent: Value, field: usize) -> Value {
        match Kind::of(agent) {
            Kind::Patch => self.patches.get(agent.slot(), field),
            kind => self.records(kind).get(agent, field),
        }
    }

    /// Writes a field that nothing else depends on.
    pub fn set(&mut self, agent: Value, field: usize, value: Value) {
        match Kind::of(agent) {
            Kind::Patch => self.patches.set(agent.slot(), field, value),
            Kind::Link => self.links.records.set(agent, field, value),
            _ => self.turtles.records.set(agent, field, value),
        }
    }

    /// Where a turtle or patch is.
    #[inline(always)]
    pub fn point(&self, agent: Value) -> Point {
        if agent.is(Kind::Turtle) {
            self.turtles.point(agent)
        } else {
            self.patches.point(agent.slot())
        }
    }

    /// The patch that a turtle stands on, or a patch itself.
    #[inline(always)]
    pub fn patch_of(&self, agent: Value) -> usize {
        if agent.is(Kind::Turtle) { self.turtles.patch(agent) } else { agent.slot() }
    }

    /// The order of two agents of one kind. The dead come first.
    pub fn compare(&self, first: Value, second: Value) -> Ordering {
        let key = |agent: Value| match Kind::of(agent) {
            _ if self.is_dead(agent) => None,
            Kind::Link => Some(self.links.key(&self.turtles, agent)),
            Kind::Turtle => Some((self.turtles.who(agent) as u64, 0, 0)),
            _ => Some((agent.slot() as u64, 0, 0)),
        };
        key(first).cmp(&key(second))
    }
}

fn check_extent(schema: &Schema, space: &Space) -> Outcome {
    if [space.x, space.y].iter().any(|axis| axis.min > 0 || axis.max < 0) {
        return fail(
            "the world must contain patch 0 0, so no minimum may be above 0 or maximum below",
        );
    }
    let count = |axis: Axis| f64::from(axis.max) - f64::from(axis.min) + 1.0;
    let patches = count(space.x) * count(space.y);
    let most = MOST_PATCHES.min(MOST_VARIABLES / schema.family(Kind::Patch).width);
    if patches > most as f64 {
        return fail(format!("this world can hold at most {most} patches, not {patches}"));
    }
    Ok(())
}
