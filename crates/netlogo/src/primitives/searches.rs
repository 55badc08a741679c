//! Finding the members of an agentset within a radius, in a cone or at some points.

use super::places::{LOCATED, note_firsts, residents};
use super::{Primitive, Set, precedence};
use crate::fault::{Outcome, fail};
use crate::machine::{Machine, Marks};
use crate::values::{Batch, Class, Kind, Kinds, List, Types, Value};
use crate::world::compass::heading_of;
use crate::world::nearby;
use crate::world::space::Point;

pub fn table() -> Vec<Primitive> {
    let within = |own: Primitive, kinds| own.by(kinds).infix(precedence::WITH).picks_from(0);
    vec![
        within(Primitive::new("at-points", at_points), Kinds::ANY),
        within(Primitive::new("in-radius", in_radius::<true>), LOCATED),
        within(Primitive::new("in-radius-nowrap", in_radius::<false>), LOCATED),
        within(Primitive::new("in-cone", in_cone::<true>), Kinds::TURTLE),
        within(Primitive::new("in-cone-nowrap", in_cone::<false>), Kinds::TURTLE),
    ]
}

/// The set that a search is within.
#[derive(Clone, Copy)]
struct Among {
    kind: Kind,
    /// None if its members are marked instead.
    breed: Option<usize>,
}

impl Among {
    fn new(machine: &mut Machine, set: Value) -> Outcome<Self> {
        let Some(kind @ (Kind::Turtle | Kind::Patch)) = set.set_kind() else {
            return machine.wrong_type(set, Types::TURTLES | Types::PATCHES);
        };
        let breed = set.as_breed().map(|(_, breed)| breed);
        if breed.is_none() {
            machine.mark_members(set);
        }
        Ok(Self { kind, breed })
    }

    /// The members whose places pass a test, among some patches or the turtles on the noted ones.
    #[inline(always)]
    fn passing(self, machine: &mut Machine, patches: Batch, test: impl Fn(Point) -> bool) -> Batch {
        // A cone's test is slow, so it is put only to members.
        let passes =
            |marks: &Marks, agent, point| (self.breed.is_some() || marks.has(agent)) && test(point);
        if self.kind == Kind::Turtle {
            let most = machine.world.turtles.count(0);
            return residents(machine, self.breed.unwrap_or(0), most, passes);
        }
        let Machine { world, work, marks, .. } = machine;
        work.retain(patches, |patch| passes(marks, patch, world.patches.point(patch.slot())));
        patches
    }
}

fn at_points(machine: &mut Machine, Set(set): Set, points: List) -> Outcome<Batch> {
    let among = Among::new(machine, set)?;
    let is_located = matches!(Kind::of(machine.me), Kind::Turtle | Kind::Patch);
    let origin = if is_located { machine.here() } else { Point { x: 0.0, y: 0.0 } };
    let patches = Batch::agents(Kind::Patch, machine.work.top);
    let mut seen = std::collections::BTreeSet::new();
    for point in points.iter() {
        let pair = point.has_class(Class::List).then(|| machine.heap.list(point).to_vec());
        let Some(&[east, north]) =
            pair.as_deref().filter(|pair| pair.iter().all(|own| own.is_number()))
        else {
            return fail(format!(
                "each point must be two numbers, not {}",
                machine.describe(point)
            ));
        };
        let at = Point { x: origin.x + east.float(), y: origin.y + north.float() };
        if let Some(patch) = machine.world.space.patch_at(at).filter(|&own| seen.insert(own)) {
            machine.work.push(Value::patch(patch));
        }
    }
    if among.kind == Kind::Turtle {
        note_firsts(machine, patches);
    }
    Ok(among.passing(machine, patches, |_| true))
}

/// Gives the patches that may be within a radius, or notes the first turtles on them.
#[inline(never)]
fn candidates(machine: &mut Machine, among: Among, radius: f64) -> Batch {
    /// Looking at a turtle costs about as much as looking at this many empty patches.
    const PATCHES_PER_TURTLE: f64 = 4.0;
    let (breed, patches) = (among.breed.unwrap_or(0), Batch::agents(Kind::Patch, machine.work.top));
    let here = machine.here();
    let Machine { world, work, firsts, .. } = machine;
    let area = (4.0 * radius * radius).min(world.patches.count as f64);
    let are_few = PATCHES_PER_TURTLE * (world.turtles.count(breed) as f64) < area;
    if among.kind == Kind::Patch {
        nearby::candidates(world, here, radius, |run| _ = work.extend(run.map(Value::patch)));
    } else if are_few && radius > nearby::RINGED {
        push_patches_of_near_turtles(machine, breed, radius);
        note_firsts(machine, patches);
    } else {
        let residents = &world.turtles.residents;
        nearby::candidates(world, here, radius, |run| residents.add_firsts(run, firsts));
    }
    patches
}

/// Pushes, in order, the patches on which a breed's turtles are within about a radius.
fn push_patches_of_near_turtles(machine: &mut Machine, breed: usize, radius: f64) {
    let (here, turtles) = (machine.here(), machine.members(Value::breed(Kind::Turtle, breed)));
    let Machine { world, work, .. } = machine;
    work.retain(turtles, |own| world.space.distance(world.turtles.point(own), here) < radius + 0.5);
    let places = work.view(turtles);
    places.iter_mut().for_each(|own| *own = Value::patch(world.turtles.patch(*own)));
    places.sort_unstable();
    let mut last = Value::NOBODY;
    work.retain(turtles, |patch| std::mem::replace(&mut last, patch) != patch);
}

/// The members of a set within a radius whose places pass a test.
#[inline]
fn search(
    machine: &mut Machine,
    set: Value,
    radius: f64,
    test: impl Fn(Point) -> bool,
) -> Outcome<Batch> {
    if radius < 0.0 {
        return fail("a radius cannot be negative");
    }
    let among = Among::new(machine, set)?;
    let patches = candidates(machine, among, radius);
    Ok(among.passing(machine, patches, test))
}

fn in_radius<const WRAPS: bool>(
    machine: &mut Machine,
    Set(set): Set,
    radius: f64,
) -> Outcome<Batch> {
    let (space, here) = (machine.space::<WRAPS>(), machine.here());
    search(machine, set, radius, |there| space.distance(there, here) <= radius)
}

/// In a world that wraps, an agent is in the cone if any image of it is.
fn in_cone<const WRAPS: bool>(
    machine: &mut Machine,
    Set(set): Set,
    radius: f64,
    angle: f64,
) -> Outcome<Batch> {
    if !(0.0..=360.0).contains(&angle) {
        return fail("a cone's angle must be from 0 to 360");
    }
    let (space, here) = (machine.space::<WRAPS>(), machine.here());
    let heading = machine.world.turtles.heading(machine.me);
    let is_inside = |there: Point| {
        let (east, north) = (there.x - here.x, there.y - here.y);
        let is_ahead = || {
            let turn = (heading_of(Point { x: east, y: north }) - heading).abs();
            turn <= angle / 2.0 || 360.0 - turn <= angle / 2.0
        };
        there == here || (east * east + north * north).sqrt() <= radius && is_ahead()
    };
    search(machine, set, radius, |there| {
        let mut xs = space.x.images(there.x, here.x, radius);
        xs.any(|x| space.y.images(there.y, here.y, radius).any(|y| is_inside(Point { x, y })))
    })
}
