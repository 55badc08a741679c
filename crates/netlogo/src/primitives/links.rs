//! Asking about links.

use super::{AnyTurtle, Breed, Place, Primitive};
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::values::{Batch, Heap, Kind, Kinds, Types, Value};
use crate::world::compass::heading_of;
use crate::world::links::{Attachment, Way};
use crate::world::space::Point;

const WAYS: [Way; 3] = [Way::Either, Way::In, Way::Out];
const EITHER: usize = 0;
const IN: usize = 1;
const OUT: usize = 2;

pub fn table() -> Vec<Primitive> {
    let own = |own: Primitive, types, pattern| {
        own.gives(types).by(Kinds::TURTLE).for_breeds(Kind::Link, pattern)
    };
    let (link, links, turtles, truth) =
        (Types::LINK | Types::NOBODY, Types::LINKS, Types::TURTLES, Types::BOOLEAN);
    vec![
        Primitive::new("link", find).gives(link).for_breeds(Kind::Link, "BREED"),
        own(links_of::<EITHER>("my-links"), links, "my-BREEDS"),
        own(links_of::<IN>("my-in-links"), links, "my-in-BREEDS"),
        own(links_of::<OUT>("my-out-links"), links, "my-out-BREEDS"),
        own(neighbors_of::<EITHER>("link-neighbors"), turtles, "BREED-neighbors"),
        own(neighbors_of::<IN>("in-link-neighbors"), turtles, "in-BREED-neighbors"),
        own(neighbors_of::<OUT>("out-link-neighbors"), turtles, "out-BREED-neighbors"),
        own(
            Primitive::new("link-neighbor?", is_neighbor::<EITHER>).pure(),
            truth,
            "BREED-neighbor?",
        ),
        own(
            Primitive::new("in-link-neighbor?", is_neighbor::<IN>).pure(),
            truth,
            "in-BREED-neighbor?",
        ),
        own(
            Primitive::new("out-link-neighbor?", is_neighbor::<OUT>).pure(),
            truth,
            "out-BREED-neighbor?",
        ),
        own(Primitive::new("link-with", link_with::<EITHER>), link, "BREED-with"),
        own(Primitive::new("in-link-from", link_with::<IN>), link, "in-BREED-from"),
        own(Primitive::new("out-link-to", link_with::<OUT>), link, "out-BREED-to"),
        Primitive::new("other-end", other_end)
            .pure()
            .gives(Types::TURTLE)
            .by(Kinds::TURTLE_OR_LINK),
        Primitive::new("both-ends", both_ends).pure().gives(turtles).by(Kinds::LINK),
        Primitive::new("link-length", length).pure().by(Kinds::LINK),
        Primitive::new("link-heading", heading).pure().by(Kinds::LINK),
        Primitive::new("tie", tie::<true>).action(Kinds::LINK),
        Primitive::new("untie", tie::<false>).action(Kinds::LINK),
    ]
}

fn links_of<const WAY: usize>(name: &'static str) -> Primitive {
    Primitive::new(name, my_links::<WAY>).counted_by(count_links::<WAY>).pure()
}

fn neighbors_of<const WAY: usize>(name: &'static str) -> Primitive {
    Primitive::new(name, neighbors::<WAY>).counted_by(count_neighbors::<WAY>).pure()
}

fn find(machine: &mut Machine, Breed(breed): Breed, from: f64, to: f64) -> Option<Value> {
    let world = &mut machine.world;
    let ends = [world.turtles.find(from)?, world.turtles.find(to)?];
    world.links.find(&world.turtles, ends, breed)
}

/// Pushes some part of each of the running turtle's links that is of a breed and goes some way.
#[inline(always)]
fn push_links(machine: &mut Machine, breed: usize, way: Way, part: fn(&Attachment) -> Value) {
    let links = &machine.world.links;
    let marked = |own| (part(own), links.fits(own, breed, way));
    machine.work.extend_with_those(links.of(machine.me).iter().map(marked));
}

fn my_links<const WAY: usize>(machine: &mut Machine, Breed(breed): Breed) -> Batch {
    let batch = Batch::agents(Kind::Link, machine.work.top);
    push_links(machine, breed, WAYS[WAY], |own| own.link);
    batch
}

fn count_links<const WAY: usize>(machine: &mut Machine, Breed(breed): Breed) -> Place {
    let (links, me) = (&machine.world.links, machine.me);
    Place(match (WAY, breed) {
        (EITHER, 0) => links.of(me).len(),
        _ => links.select(me, breed, WAYS[WAY]).count(),
    })
}

/// NetLogo lists a turtle twice if it is linked both ways, unless links of several breeds count.
fn lists_once(machine: &Machine, breed: usize) -> bool {
    breed == 0 && machine.world.links.directed.len() > 2
}

fn neighbors<const WAY: usize>(machine: &mut Machine, Breed(breed): Breed) -> Batch {
    let batch = Batch::agents(Kind::Turtle, machine.work.top);
    push_links(machine, breed, WAYS[WAY], |own| own.other_end);
    if lists_once(machine, breed) {
        machine.marks.clear();
        machine.work.retain(batch, |turtle| machine.marks.add(turtle));
    }
    batch
}

fn count_neighbors<const WAY: usize>(machine: &mut Machine, Breed(breed): Breed) -> Place {
    if !lists_once(machine, breed) {
        return count_links::<WAY>(machine, Breed(breed));
    }
    let turtles = neighbors::<WAY>(machine, Breed(breed));
    Place(machine.work.take(turtles).len())
}

/// The running turtle's links with another, looked for among those of whichever has fewer.
fn between(machine: &Machine, breed: usize, way: Way, other: Value) -> impl Iterator<Item = Value> {
    let (links, me) = (&machine.world.links, machine.me);
    let (from, to, way) = match way {
        // The slot of a dead turtle may be another's by now.
        _ if machine.world.is_dead(other) => (me, other, way),
        _ if links.of(me).len() <= links.of(other).len() => (me, other, way),
        Way::Either => (other, me, way),
        Way::In => (other, me, Way::Out),
        Way::Out => (other, me, Way::In),
    };
    links.select(from, breed, way).filter(move |own| own.other_end == to).map(|own| own.link)
}

fn is_neighbor<const WAY: usize>(
    machine: &mut Machine,
    Breed(breed): Breed,
    other: AnyTurtle,
) -> bool {
    between(machine, breed, WAYS[WAY], other.0).next().is_some()
}

/// Draws only if there are several.
fn link_with<const WAY: usize>(
    machine: &mut Machine,
    Breed(breed): Breed,
    other: AnyTurtle,
) -> Option<Value> {
    let count = between(machine, breed, WAYS[WAY], other.0).count();
    let place = if count > 1 { machine.random.place(count) } else { 0 };
    between(machine, breed, WAYS[WAY], other.0).nth(place)
}

fn other_end(machine: &mut Machine) -> Outcome<Value> {
    let (me, myself, links) = (machine.me, machine.myself, &machine.world.links);
    let (link, turtle) = if me.is(Kind::Link) { (me, myself) } else { (myself, me) };
    if link.is(Kind::Link) && links.ends(link).contains(&turtle) {
        return Ok(links.other_end(link, turtle));
    }
    fail("this needs a link that was asked by one of its ends, or an end asked by its link")
}

fn both_ends(machine: &mut Machine) -> Batch {
    Batch::agents(
        Kind::Turtle,
        machine.work.extend(machine.world.links.ends(machine.me).into_iter()),
    )
}

fn end_points(machine: &Machine) -> [Point; 2] {
    machine.world.links.ends(machine.me).map(|end| machine.world.turtles.point(end))
}

fn length(machine: &mut Machine) -> f64 {
    let [from, to] = end_points(machine);
    machine.world.space.distance(to, from)
}

fn heading(machine: &mut Machine) -> Outcome<f64> {
    let [from, to] = end_points(machine);
    let heading = machine.world.space.way(from, to).map(heading_of);
    heading
        .map_or_else(|| fail("this link has no heading, since its ends are at the same place"), Ok)
}

fn tie<const TIED: bool>(machine: &mut Machine) {
    let mode = if TIED { machine.heap.add_text("fixed") } else { Heap::NONE };
    machine.world.links.set_tie_mode(machine.me, mode);
}
