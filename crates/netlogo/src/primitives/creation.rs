//! Making turtles and links.

use super::{AnyTurtle, Breed, Input, Primitive, Set};
use crate::color;
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::values::{Batch, Kind, Kinds, Types, Value};
use crate::world::fields::turtle;
use crate::world::links::Way;
use crate::world::space::Point;

const WITH: u8 = Way::Either as u8;
const FROM: u8 = Way::In as u8;
const TO: u8 = Way::Out as u8;

pub fn table() -> Vec<Primitive> {
    let turtles = |own: Primitive, pattern, kinds| {
        own.creating(Kind::Turtle).for_breeds(Kind::Turtle, pattern).action(kinds)
    };
    let links = |own: Primitive, pattern| {
        own.creating(Kind::Link).for_breeds(Kind::Link, pattern).action(Kinds::TURTLE)
    };
    let several =
        |own: Primitive, pattern| links(own.takes(0, Input::Batch(Types::TURTLES)), pattern);
    vec![
        turtles(Primitive::new("create-turtles crt", create), "create-BREEDS", Kinds::OBSERVER),
        turtles(
            Primitive::new("create-ordered-turtles cro", create_ordered),
            "create-ordered-BREEDS",
            Kinds::OBSERVER,
        ),
        turtles(Primitive::new("sprout", sprout), "sprout-BREEDS", Kinds::PATCH),
        turtles(Primitive::new("hatch", hatch), "hatch-BREEDS", Kinds::TURTLE),
        links(Primitive::new("create-link-with", link::<WITH>), "create-BREED-with"),
        links(Primitive::new("create-link-from", link::<FROM>), "create-BREED-from"),
        links(Primitive::new("create-link-to", link::<TO>), "create-BREED-to"),
        several(Primitive::new("create-links-with", link_all::<WITH>), "create-BREEDS-with"),
        several(Primitive::new("create-links-from", link_all::<FROM>), "create-BREEDS-from"),
        several(Primitive::new("create-links-to", link_all::<TO>), "create-BREEDS-to"),
    ]
}

#[inline]
fn make(
    machine: &mut Machine,
    count: i32,
    mut make_one: impl FnMut(&mut Machine, i32) -> Outcome<Value>,
) -> Outcome<Batch> {
    machine.world.turtles.check_room(count.max(0) as usize)?;
    let batch = Batch::agents(Kind::Turtle, machine.work.top);
    for place in 0..count {
        let turtle = make_one(machine, place)?;
        machine.work.push(turtle);
    }
    Ok(batch)
}

fn add(
    machine: &mut Machine,
    breed: usize,
    patch: usize,
    color: f64,
    heading: f64,
) -> Outcome<Value> {
    let turtle = machine.world.add_turtle(breed, patch)?;
    machine.world.turtles.records.set(turtle, turtle::COLOR, color.into());
    machine.world.turtles.set_heading(turtle, heading);
    Ok(turtle)
}

fn scatter(machine: &mut Machine, breed: usize, patch: usize, count: i32) -> Outcome<Batch> {
    make(machine, count, |machine, _| {
        let color = color::base(machine.random.place(color::HUES.len()));
        let heading = machine.random.place(360) as f64;
        add(machine, breed, patch, color, heading)
    })
}

/// The patch at the origin, where the observer makes turtles.
fn nursery(machine: &mut Machine) -> usize {
    machine.world.recycle();
    machine.world.space.patch_under(Point { x: 0.0, y: 0.0 })
}

pub fn create(machine: &mut Machine, Breed(breed): Breed, count: i32) -> Outcome<Batch> {
    let patch = nursery(machine);
    scatter(machine, breed, patch, count)
}

fn sprout(machine: &mut Machine, Breed(breed): Breed, count: i32) -> Outcome<Batch> {
    scatter(machine, breed, machine.me.slot(), count)
}

pub fn create_ordered(machine: &mut Machine, Breed(breed): Breed, count: i32) -> Outcome<Batch> {
    let patch = nursery(machine);
    make(machine, count, |machine, place| {
        let color = color::base(place as usize % color::HUES.len());
        add(machine, breed, patch, color, 360.0 * f64::from(place) / f64::from(count))
    })
}

fn hatch(machine: &mut Machine, Breed(breed): Breed, count: i32) -> Outcome<Batch> {
    make(machine, count, |machine, _| {
        let child = machine.world.turtles.add_child(machine.me)?;
        if breed != 0 {
            machine.world.change_breed(child, breed);
        }
        Ok(child)
    })
}

fn begin_links<const WAY: u8>(machine: &mut Machine, breed: usize) -> Outcome {
    let (links, is_directed) = (&mut machine.world.links, WAY != WITH);
    if links.directed[breed] == Some(!is_directed) {
        let plural = &machine.world.schema.breed(Kind::Link, breed).plural;
        let advice =
            if is_directed { "undirected; use -with" } else { "directed; use -to or -from" };
        return fail(format!("{plural} are {advice}"));
    }
    links.check_mixing(breed)?;
    links.directed[breed] = Some(is_directed);
    Ok(())
}

/// Links the running turtle with another, unless they are linked already or one has died.
fn join<const WAY: u8>(
    machine: &mut Machine,
    breed: usize,
    other: Value,
) -> Outcome<Option<Value>> {
    let (world, me) = (&mut machine.world, machine.me);
    if other == me {
        return fail("a turtle cannot link with itself; use other");
    }
    if world.is_dead(me) || world.is_dead(other) {
        return Ok(None);
    }
    let is_reversed =
        WAY == FROM || WAY == WITH && world.turtles.who(me) > world.turtles.who(other);
    let ends = if is_reversed { [other, me] } else { [me, other] };
    if world.links.find(&world.turtles, ends, breed).is_some() {
        return Ok(None);
    }
    world.add_link(ends, breed).map(Some)
}

fn link<const WAY: u8>(
    machine: &mut Machine,
    Breed(breed): Breed,
    other: AnyTurtle,
) -> Outcome<Batch> {
    begin_links::<WAY>(machine, breed)?;
    let link = join::<WAY>(machine, breed, other.0)?;
    Ok(Batch::agents(Kind::Link, machine.work.extend(link.into_iter())))
}

fn link_all<const WAY: u8>(
    machine: &mut Machine,
    Breed(breed): Breed,
    Set(others): Set,
) -> Outcome<Batch> {
    begin_links::<WAY>(machine, breed)?;
    if others.set_kind() != Some(Kind::Turtle) {
        return machine.wrong_type(others, Types::TURTLES);
    }
    let (start, mut made) = (machine.shuffled(others).start(), 0);
    for place in start..machine.work.top {
        if let Some(link) = join::<WAY>(machine, breed, machine.work.cells[place])? {
            machine.work.cells[start + made] = link;
            made += 1;
        }
    }
    machine.work.top = start + made;
    Ok(Batch::agents(Kind::Link, start))
}
