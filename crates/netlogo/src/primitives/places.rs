//! Finding patches and turtles by where they are.

use super::{Breed, Located, Loose, Place, Primitive};
use crate::fault::{Outcome, fail};
use crate::machine::{Machine, Marks};
use crate::values::{Batch, Kind, Kinds, Types, Value};
use crate::world::compass::normal_heading;
use crate::world::fields::turtle::{FIRST_OWN, XCOR, YCOR};
use crate::world::fields::{BREED, HANDLE};
use crate::world::space::{Point, Space};

const PATCH: Types = Types::PATCH.or(Types::NOBODY);
pub(super) const LOCATED: Kinds = Kinds::TURTLE_OR_PATCH;

pub fn table() -> Vec<Primitive> {
    let turtles =
        |own: Primitive, pattern| own.gives(Types::TURTLES).for_breeds(Kind::Turtle, pattern);
    vec![
        Primitive::new("patch", patch).gives(PATCH),
        Primitive::new("patch-at", patch_at).gives(PATCH).by(LOCATED),
        Primitive::new("patch-ahead", patch_ahead).gives(PATCH).by(Kinds::TURTLE),
        Primitive::new("patch-right-and-ahead", patch_right).gives(PATCH).by(Kinds::TURTLE),
        Primitive::new("patch-left-and-ahead", patch_left).gives(PATCH).by(Kinds::TURTLE),
        Primitive::new("patch-at-heading-and-distance", patch_towards).gives(PATCH).by(LOCATED),
        Primitive::new("can-move?", can_move).by(Kinds::TURTLE),
        Primitive::new("neighbors", neighbors::<8>).gives(Types::PATCHES).by(LOCATED),
        Primitive::new("neighbors4", neighbors::<4>).gives(Types::PATCHES).by(LOCATED),
        Primitive::new("turtle", turtle)
            .gives(Types::TURTLE | Types::NOBODY)
            .for_breeds(Kind::Turtle, "BREED"),
        turtles(Primitive::new("turtles-here", turtles_here), "BREEDS-here")
            .by(LOCATED)
            .counted_by(count_here),
        turtles(Primitive::new("turtles-at", turtles_at), "BREEDS-at").by(LOCATED),
        turtles(Primitive::new("turtles-on", turtles_on), "BREEDS-on").counted_by(count_on),
        Primitive::new("distance", distance::<true>).by(LOCATED),
        Primitive::new("distance-nowrap", distance::<false>).by(LOCATED),
        Primitive::new("distancexy", distance_xy::<true>).by(LOCATED),
        Primitive::new("distancexy-nowrap", distance_xy::<false>).by(LOCATED),
        Primitive::new("towards", towards::<true>).by(LOCATED),
        Primitive::new("towards-nowrap", towards::<false>).by(LOCATED),
        Primitive::new("towardsxy", towards_xy::<true>).by(LOCATED),
        Primitive::new("towardsxy-nowrap", towards_xy::<false>).by(LOCATED),
    ]
}

impl Machine {
    /// Where the running turtle or patch is.
    #[inline(always)]
    pub fn here(&self) -> Point {
        self.world.point(self.me)
    }

    /// The space to measure in. The primitives that end in `-nowrap` ignore wrapping.
    #[inline(always)]
    pub fn space<const WRAPS: bool>(&self) -> Space {
        if WRAPS { self.world.space } else { self.world.space.walled() }
    }

    /// The heading from the running turtle or patch to a point, unless it is there.
    #[inline(always)]
    pub fn towards<const WRAPS: bool>(&mut self, to: Point) -> Option<f64> {
        let way = self.space::<WRAPS>().way(self.here(), to)?;
        Some(self.world.compass.heading_of(way))
    }
}

#[inline(always)]
fn patch(machine: &mut Machine, x: f64, y: f64) -> Option<Value> {
    machine.world.space.patch_at(Point { x, y }).map(Value::patch)
}

#[inline(always)]
fn patch_at(machine: &mut Machine, east: f64, north: f64) -> Option<Value> {
    let here = machine.here();
    patch(machine, here.x + east, here.y + north)
}

pub fn patch_beside(machine: &mut Machine, east: f64, north: f64) -> Option<Value> {
    let centre = machine.world.patches.point(machine.world.patch_of(machine.me));
    patch(machine, centre.x + east, centre.y + north)
}

#[inline(always)]
fn patch_along(machine: &mut Machine, step: Point, distance: f64) -> Option<Value> {
    let Point { x, y } = machine.here().moved(step.cleaned(), distance);
    patch(machine, x, y)
}

#[inline(always)]
fn patch_ahead(machine: &mut Machine, distance: f64) -> Option<Value> {
    let step = machine.world.turtles.step(&machine.world.compass, machine.me);
    patch_along(machine, step, distance)
}

#[inline(always)]
fn patch_towards(machine: &mut Machine, heading: f64, distance: f64) -> Option<Value> {
    patch_along(machine, machine.world.compass.step(normal_heading(heading)), distance)
}

#[inline(always)]
fn patch_right(machine: &mut Machine, turn: f64, distance: f64) -> Option<Value> {
    patch_towards(machine, machine.world.turtles.heading(machine.me) + turn, distance)
}

#[inline(always)]
fn patch_left(machine: &mut Machine, turn: f64, distance: f64) -> Option<Value> {
    patch_right(machine, -turn, distance)
}

fn can_move(machine: &mut Machine, distance: f64) -> bool {
    patch_ahead(machine, distance).is_some()
}

fn neighbors<const COUNT: usize>(machine: &mut Machine) -> Batch {
    let patch = machine.world.patch_of(machine.me);
    let offsets = machine.world.neighbors.offsets::<COUNT>(patch);
    let neighbor = |&offset: &i32| Value::patch(patch.wrapping_add_signed(offset as isize));
    let start = machine.work.extend(offsets.all[..COUNT].iter().map(neighbor));
    machine.work.top = start + offsets.count;
    Batch::agents(Kind::Patch, start)
}

fn turtle(machine: &mut Machine, Breed(breed): Breed, who: f64) -> Outcome<Option<Value>> {
    if who.trunc() != who {
        return fail(format!("a who number is whole, and {who} is not"));
    }
    match machine.world.turtles.find(who) {
        Some(turtle) if breed != 0 && machine.world.breed_of(turtle) != breed => {
            let plural = &machine.world.schema.breed(Kind::Turtle, breed).plural;
            fail(format!("{} is not one of the {plural}", machine.describe(turtle)))
        }
        found => Ok(found),
    }
}

#[inline(always)]
fn turtles_among(machine: &mut Machine, breed: usize, patch: Option<usize>) -> Batch {
    let Machine { world, work, .. } = machine;
    let (batch, turtles) = (Batch::agents(Kind::Turtle, work.top), &world.turtles);
    let Some(patch) = patch else { return batch };
    let mut top = work.reserve(turtles.residents.count(patch));
    for turtle in turtles.residents.on(patch).map(|slot| turtles.records.agent_in(slot)) {
        work.cells[top] = turtle;
        top += usize::from(breed == 0 || turtles.records.breed(turtle) == breed);
    }
    work.top = top;
    batch
}

/// Pops a batch of patches, and notes the first turtle on each.
#[inline(always)]
pub(super) fn note_firsts(machine: &mut Machine, patches: Batch) {
    let Machine { world, work, firsts, .. } = machine;
    for patch in work.take(patches).iter().map(|patch| patch.slot()) {
        world.turtles.residents.add_firsts(patch..patch + 1, firsts);
    }
}

/// A breed's turtles on the noted patches, if they pass a test. At most `most` are there.
#[inline(always)]
pub(super) fn residents(
    machine: &mut Machine,
    breed: usize,
    most: usize,
    test: impl Fn(&Marks, Value, Point) -> bool,
) -> Batch {
    let Machine { world, work, firsts, marks, .. } = machine;
    let (start, turtles) = (work.reserve(most), &world.turtles);
    let (cells, mut top) = (&mut *work.cells, start);
    for &first in firsts.take() {
        for slot in turtles.residents.onward_from(first) {
            let record = turtles.records.head_in::<FIRST_OWN>(slot);
            let is_of_breed = breed == 0 || record[BREED].index() == breed;
            let point = Point { x: record[XCOR].float(), y: record[YCOR].float() };
            cells[top] = record[HANDLE];
            top += usize::from(is_of_breed && test(marks, record[HANDLE], point));
        }
    }
    work.top = top;
    Batch::agents(Kind::Turtle, start)
}

#[inline(always)]
fn count_among(machine: &Machine, breed: usize, patch: usize) -> usize {
    let turtles = &machine.world.turtles;
    if breed == 0 { turtles.residents.count(patch) } else { turtles.on(patch, breed).count() }
}

fn count_here(machine: &mut Machine, Breed(breed): Breed) -> Place {
    Place(count_among(machine, breed, machine.world.patch_of(machine.me)))
}

/// The size of `other turtles-here`.
pub fn count_others_here(machine: &mut Machine, Breed(breed): Breed) -> Place {
    let (me, turtles) = (machine.me, &machine.world.turtles.records);
    let is_one = me.is(Kind::Turtle) && turtles.is_alive(me);
    let is_counted = is_one && (breed == 0 || turtles.breed(me) == breed);
    Place(count_here(machine, Breed(breed)).0 - usize::from(is_counted))
}

fn count_on(machine: &mut Machine, Breed(breed): Breed, places: Places) -> Outcome<Place> {
    if places.0.is(Kind::Patch) && !machine.world.is_dead(places.0) {
        return Ok(Place(count_among(machine, breed, places.0.slot())));
    }
    let turtles = turtles_on(machine, Breed(breed), places)?;
    Ok(Place(machine.work.take(turtles).len()))
}

fn turtles_here(machine: &mut Machine, Breed(breed): Breed) -> Batch {
    turtles_among(machine, breed, Some(machine.world.patch_of(machine.me)))
}

fn turtles_at(machine: &mut Machine, Breed(breed): Breed, east: f64, north: f64) -> Batch {
    let patch = patch_at(machine, east, north);
    turtles_among(machine, breed, patch.map(Value::slot))
}

const PLACES: Types = Types::TURTLE.or(Types::PATCH).or(Types::TURTLES).or(Types::PATCHES);
type Places = Loose<{ PLACES.0 }>;

/// Where two of the given turtles share a patch, NetLogo lists its turtles twice.
fn turtles_on(machine: &mut Machine, Breed(breed): Breed, places: Places) -> Outcome<Batch> {
    if places.0.kind().is_some() {
        if machine.world.is_dead(places.0) {
            return machine.wrong_type(places.0, PLACES);
        }
        return Ok(turtles_among(machine, breed, Some(machine.world.patch_of(places.0))));
    }
    let batch = machine.members(places.0);
    let Machine { world, work, .. } = machine;
    let mut most = 0_usize;
    for place in work.view(batch) {
        *place = Value::patch(world.patch_of(*place));
        most = most.saturating_add(world.turtles.residents.count(place.slot()));
    }
    machine.check_size(most)?;
    note_firsts(machine, batch);
    Ok(residents(machine, breed, most, |_, _, _| true))
}

fn distance<const WRAPS: bool>(machine: &mut Machine, other: Located) -> f64 {
    machine.space::<WRAPS>().distance(machine.world.point(other.0), machine.here())
}

fn distance_xy<const WRAPS: bool>(machine: &mut Machine, x: f64, y: f64) -> f64 {
    machine.space::<WRAPS>().distance(machine.here(), Point { x, y })
}

fn towards<const WRAPS: bool>(machine: &mut Machine, other: Located) -> Outcome<f64> {
    let Point { x, y } = machine.world.point(other.0);
    towards_xy::<WRAPS>(machine, x, y)
}

#[inline(always)]
fn towards_xy<const WRAPS: bool>(machine: &mut Machine, x: f64, y: f64) -> Outcome<f64> {
    let heading = machine.towards::<WRAPS>(Point { x, y });
    heading.map_or_else(|| fail("there is no heading from a place to itself; face allows this"), Ok)
}
