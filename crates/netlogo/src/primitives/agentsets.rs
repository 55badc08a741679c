//! Counting, combining and picking from agentsets.

use super::{
    Agents, Collection, Column, Either, Loose, Of, Place, Primitive, Rest, Set, precedence,
};
use crate::fault::{Outcome, fail};
use crate::machine::{Machine, support};
use crate::values::{Batch, Class, Kind, Kinds, Types, Value};
use crate::world::fields::patch;

const TURTLE: u8 = Kind::Turtle as u8;
const PATCH: u8 = Kind::Patch as u8;
const LINK: u8 = Kind::Link as u8;

pub fn table() -> Vec<Primitive> {
    let picked = Types::LIST | Types::SET;
    vec![
        Primitive::new("turtle-set", union::<TURTLE>).gives(Types::TURTLES).counts(1, 0).pure(),
        Primitive::new("patch-set", union::<PATCH>).gives(Types::PATCHES).counts(1, 0).pure(),
        Primitive::new("link-set", union::<LINK>).gives(Types::LINKS).counts(1, 0),
        Primitive::new("no-turtles", empty::<TURTLE>).gives(Types::TURTLES).pure(),
        Primitive::new("no-patches", empty::<PATCH>).gives(Types::PATCHES),
        Primitive::new("no-links", empty::<LINK>).gives(Types::LINKS),
        Primitive::new("n-of", n_of).gives(picked).picks_from(1),
        Primitive::new("up-to-n-of", up_to_n_of).gives(picked).picks_from(1).since(6, 1),
        Primitive::new("who-are-not", who_are_not)
            .infix(precedence::WITH)
            .picks_from(0)
            .since(6, 4),
    ]
}

/// Pops a value if it is a batch.
#[inline]
pub fn release(machine: &mut Machine, value: Value) {
    if let Some(batch) = value.as_batch() {
        machine.work.take(batch);
    }
}

pub fn count(machine: &mut Machine, Set(set): Set) -> Place {
    let count = machine.count(set);
    release(machine, set);
    Place(count)
}

/// A count that is 0 only for an empty set.
pub fn any(machine: &mut Machine, Set(set): Set) -> Place {
    if set.is_object() {
        Place(machine.living(set).take(1).count())
    } else {
        count(machine, Set(set))
    }
}

pub fn other(machine: &mut Machine, Agents(batch): Agents) -> Batch {
    machine.work.retain(batch, |agent| agent != machine.me);
    batch
}

pub fn one_of(machine: &mut Machine, Loose(source): Collection) -> Outcome<Value> {
    let is_list = source.has_class(Class::List);
    let count = if is_list { machine.heap.list(source).len() } else { machine.count(source) };
    if count == 0 {
        release(machine, source);
        return if source.set_kind().is_some() {
            Ok(Value::NOBODY)
        } else {
            fail("the list is empty")
        };
    }
    let place = machine.random.place(count);
    let found = match (source.as_batch(), source.as_breed()) {
        (Some(batch), _) => Some(machine.work.take(batch)[place]),
        (_, Some((Kind::Patch, _))) => Some(Value::patch(place)),
        (_, Some((Kind::Link, breed))) => machine.world.links.member(breed, place),
        (_, Some((_, breed))) => Some(machine.world.turtles.members(breed)[place].turtle),
        _ if is_list => machine.heap.list(source).get(place),
        _ if count == machine.heap.set(source).len() => Some(machine.heap.set(source)[place]),
        _ => machine.living(source).nth(place),
    };
    Ok(found.unwrap_or(Value::NOBODY))
}

fn size(machine: &Machine, source: Value) -> usize {
    if source.has_class(Class::List) {
        machine.heap.list(source).len()
    } else {
        machine.count(source)
    }
}

fn n_of(machine: &mut Machine, wanted: i32, Loose(source): Collection) -> Outcome<Either> {
    let (count, is_set) = (size(machine, source), source.set_kind().is_some());
    if wanted < 0 || wanted as usize > count {
        return fail(format!(
            "cannot pick {wanted} out of {count}; up-to-n-of picks what there is"
        ));
    }
    if wanted as usize == count && !is_set {
        return Ok(Either(source));
    }
    let batch = if is_set { machine.members(source) } else { machine.items(source) };
    let (items, random) = (machine.work.view(batch), &mut machine.random);
    match wanted {
        1 if is_set => items[0] = items[random.place(count)],
        2 if is_set => {
            let (first, second) = (random.place(count), random.place(count - 1));
            let [low, high] = if second >= first { [first, second + 1] } else { [second, first] };
            (items[0], items[1]) = (items[low], items[high]);
        }
        _ => {
            let (mut place, mut taken) = (0, 0);
            while taken < wanted as usize {
                items[taken] = items[place];
                taken += usize::from(random.place(count - place) < wanted as usize - taken);
                place += 1;
            }
        }
    }
    machine.work.top = batch.start() + wanted as usize;
    Ok(Either(batch.0))
}

fn up_to_n_of(machine: &mut Machine, wanted: i32, source: Collection) -> Outcome<Either> {
    if wanted >= 0 && wanted as usize >= size(machine, source.0) {
        return Ok(Either(source.0));
    }
    n_of(machine, wanted, source)
}

fn empty<const KIND: u8>(machine: &mut Machine) -> Batch {
    Batch::agents(Kind::from_bits(KIND.into()), machine.work.top)
}

/// Agents keep the order in which they are first met. One that is given after its death is a member
/// as if it had died since, and so takes part in shuffles.
fn union<const KIND: u8>(machine: &mut Machine, Rest(inputs): Rest) -> Outcome<Either> {
    let kind = Kind::from_bits(KIND.into());
    let mut waiting: Vec<Value> = machine.work.take(inputs).iter().rev().copied().collect();
    let (batch, mut has_dead) = (empty::<KIND>(machine), false);
    while let Some(value) = waiting.pop() {
        if value.has_class(Class::List) {
            waiting.extend(machine.heap.list(value).iter().rev());
        } else if value.set_kind() == Some(kind) {
            machine.members(value);
        } else if value.is(kind) && !machine.world.is_dead(value) {
            machine.work.push(value);
        } else if value.is(kind) && kind != Kind::Patch {
            has_dead = true;
            machine.work.push(Value::dead(kind));
        } else if !machine.is_nobody(value) {
            let kinds = Kinds::from(kind);
            return machine.wrong_type(value, kinds.agents() | kinds.sets() | Types::LIST);
        }
        machine.check_size(waiting.len())?;
    }
    machine.marks.clear();
    // A saved world does not tell the dead apart, so neither may this.
    machine.work.retain(batch, |agent| agent == Value::dead(kind) || machine.marks.add(agent));
    // Only an agentset on the heap may hold the dead.
    if has_dead { support::settle(machine, batch.0).map(Either) } else { Ok(Either(batch.0)) }
}

type Unwanted = Of<{ Types::AGENT.or(Types::SET).0 }>;

fn who_are_not(machine: &mut Machine, Agents(batch): Agents, Of(unwanted): Unwanted) -> Batch {
    if unwanted.set_kind() == batch.kind() {
        machine.mark_members(unwanted);
        machine.work.retain(batch, |agent| !machine.marks.has(agent));
    } else {
        machine.work.retain(batch, |agent| agent != unwanted);
    }
    batch
}

/// The patches with one coordinate, in rising order of the other.
pub fn line(machine: &mut Machine, Place(field): Place, coordinate: f64) -> Batch {
    let (space, batch) = (machine.world.space, empty::<PATCH>(machine));
    let (columns, whole) = (space.x.count(), coordinate as i32);
    let across = if field == patch::PXCOR { space.x } else { space.y };
    if f64::from(whole) != coordinate || !(across.min..=across.max).contains(&whole) {
        return batch;
    }
    if field == patch::PXCOR {
        let column = (whole - across.min) as usize;
        let rows = (0..space.y.count()).rev();
        machine.work.extend(rows.map(|row| Value::patch(row * columns + column)));
    } else {
        let first = (across.max - whole) as usize * columns;
        machine.work.extend((first..first + columns).map(Value::patch));
    }
    batch
}

pub fn sum_of_neighbors<const COUNT: usize>(
    machine: &mut Machine,
    Column(field): Column,
) -> Outcome<f64> {
    let world = &machine.world;
    let (column, mut sum) = (world.patches.column(field), 0.0);
    world.neighbors.each::<COUNT>(world.patch_of(machine.me), |own| sum += column[own].float());
    if sum.is_nan() {
        fail("a neighbor's variable is not a number, so they have no sum")
    } else {
        Ok(sum)
    }
}
