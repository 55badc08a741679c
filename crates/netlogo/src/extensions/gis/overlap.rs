//! Asking how agents, features and datasets lie on the map, and to each other.

use super::envelope::{Envelope, Point, Transformation};
use super::geometry::{Form, Geometry};
use super::raster::Raster;
use super::relation::Relation;
use super::transformation;
use super::vector::{Dataset, Feature};
use crate::fault::{Outcome, fail};
use crate::limits::DEEPEST_NESTING;
use crate::machine::Machine;
use crate::primitives::{Input, Of, Primitive, Rest, precedence};
use crate::values::{Class, Kind, Types, Value};
use crate::world::World;
use std::rc::Rc;

pub fn table() -> Vec<Primitive> {
    vec![
        Primitive::new("gis:envelope-of", envelope_of),
        Primitive::new("gis:envelope-union-of", envelope_union)
            .takes(0, Input::Rest(Types::LIST))
            .counts(2, 1),
        Primitive::new("gis:intersects?", intersects),
        Primitive::new("gis:contains?", covers),
        Primitive::new("gis:contained-by?", |machine: &mut Machine, inner: Value, outer: Value| {
            covers(machine, outer, inner)
        }),
        Primitive::new("gis:relationship-of", relationship),
        Primitive::new("gis:have-relationship?", has_relationship),
        Primitive::new("gis:intersecting", intersecting)
            .gives(Types::SET)
            .infix(precedence::NORMAL),
    ]
}

fn place_of(world: &World, agent: Value) -> Point {
    let point = world.point(agent);
    [point.x, point.y]
}

/// What lies on the map under a turtle, a patch or a link.
pub fn envelope_under(world: &World, fit: Transformation, agent: Value) -> Envelope {
    match Kind::of(agent) {
        Kind::Patch => fit.under(Envelope::around(&[place_of(world, agent)])),
        Kind::Link => {
            Envelope::around(&world.links.ends(agent).map(|end| fit.to_map(place_of(world, end))))
        }
        _ => Envelope::around(&[fit.to_map(place_of(world, agent))]),
    }
}

fn geometry_under(world: &World, fit: Transformation, agent: Value) -> Geometry {
    let on_map = |turtle| fit.to_map(place_of(world, turtle));
    match Kind::of(agent) {
        Kind::Patch => Geometry::rectangle(envelope_under(world, fit, agent)),
        Kind::Link => Geometry::new(Form::Lines, vec![world.links.ends(agent).map(on_map).into()]),
        _ => Geometry::new(Form::Points, vec![vec![on_map(agent)]]),
    }
}

/// The geometries that a value stands for. Of several dimensions, only the highest counts.
pub fn geometries(machine: &mut Machine, value: Value) -> Outcome<Vec<Rc<Geometry>>> {
    let mut all = Vec::new();
    gather(machine, value, &mut all, 0)?;
    let form = all.iter().map(|own| own.form).max();
    all.retain(|own| Some(own.form) == form);
    Ok(all)
}

fn gather(
    machine: &mut Machine,
    value: Value,
    all: &mut Vec<Rc<Geometry>>,
    depth: usize,
) -> Outcome {
    if let Some(feature) = machine.thing::<Feature>(value) {
        all.push(feature.record(machine)?.geometry.clone());
    } else if let Some(dataset) = machine.thing::<Dataset>(value) {
        all.extend(dataset.layer.records.iter().map(|record| record.geometry.clone()));
    } else if value.kind().is_some() && !machine.world.is_dead(value) {
        all.push(Rc::new(geometry_under(&machine.world, transformation(machine)?, value)));
    } else if value.set_kind().is_some() {
        for agent in machine.members_of(value) {
            gather(machine, agent, all, depth)?;
        }
    } else if value.has_class(Class::List) && depth < DEEPEST_NESTING {
        for item in machine.list_items(value)? {
            gather(machine, item, all, depth + 1)?;
        }
    } else {
        return machine.not_a("a feature, a vector dataset, agents or a list of those", value);
    }
    machine.check_size(all.len())
}

fn envelope_around(geometries: &[Rc<Geometry>]) -> Envelope {
    geometries.iter().fold(Envelope::EMPTY, |all, own| all.with(own.envelope))
}

fn envelope_of(machine: &mut Machine, value: Value) -> Outcome<Envelope> {
    match machine.thing::<Raster>(value) {
        Some(raster) => Ok(raster.grid.envelope),
        None => Ok(envelope_around(&geometries(machine, value)?)),
    }
}

fn envelope_union(machine: &mut Machine, Rest(lists): Rest) -> Outcome<Envelope> {
    let lists = machine.work.take(lists).to_vec();
    let add = |all: Envelope, list| Ok(all.with(Envelope::read(machine, list)?));
    lists.into_iter().try_fold(Envelope::EMPTY, add)
}

fn intersects(machine: &mut Machine, first: Value, second: Value) -> Outcome<bool> {
    let (first, second) = (geometries(machine, first)?, geometries(machine, second)?);
    Ok(first.iter().any(|own| second.iter().any(|other| own.meets(other))))
}

fn relation(first: &[Rc<Geometry>], second: &[Rc<Geometry>]) -> Relation {
    let [first, second] =
        [first, second].map(|all| all.iter().map(|own| &**own).collect::<Vec<_>>());
    Relation::between(&first, &second)
}

fn covers(machine: &mut Machine, outer: Value, inner: Value) -> Outcome<bool> {
    let (outer, inner) = (geometries(machine, outer)?, geometries(machine, inner)?);
    let is_covered = |part: &Rc<Geometry>| {
        let near: Vec<Rc<Geometry>> = outer.iter().filter(|own| own.meets(part)).cloned().collect();
        let is_point = part.form == Form::Points && part.paths.len() == 1;
        let covers = |all: &[Rc<Geometry>]| relation(all, std::slice::from_ref(part)).covers();
        // Features that overlap cannot be taken as one, so each is tried alone first.
        near.chunks(1).any(|own| is_point || covers(own)) || near.len() > 1 && covers(&near)
    };
    Ok(!inner.is_empty() && inner.iter().all(is_covered))
}

fn relationship(machine: &mut Machine, first: Value, second: Value) -> Outcome<String> {
    Ok(relation(&geometries(machine, first)?, &geometries(machine, second)?).letters())
}

fn has_relationship(
    machine: &mut Machine,
    first: Value,
    second: Value,
    wanted: Rc<str>,
) -> Outcome<bool> {
    if wanted.len() != 9 || !wanted.chars().all(|letter| "TF*012".contains(letter)) {
        return fail("a relationship is nine letters, each of which is T, F, *, 0, 1 or 2");
    }
    let fits = |(own, wanted)| wanted == own || wanted == '*' || wanted == 'T' && own != 'F';
    Ok(relationship(machine, first, second)?.chars().zip(wanted.chars()).all(fits))
}

fn intersecting(
    machine: &mut Machine,
    Of(set): Of<{ Types::SET.0 }>,
    other: Value,
) -> Outcome<Value> {
    let (others, fit) = (geometries(machine, other)?, transformation(machine)?);
    let (mut agents, reach) = (machine.members_of(set), envelope_around(&others));
    agents.retain(|&agent| {
        reach.meets(&envelope_under(&machine.world, fit, agent)) && {
            let own = geometry_under(&machine.world, fit, agent);
            others.iter().any(|other| own.meets(other))
        }
    });
    Ok(machine.heap.add_set(set.set_kind().unwrap_or(Kind::Patch), &agents))
}
