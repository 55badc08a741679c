//! Making networks of new turtles.

use super::{Links, Turtles};
use crate::extensions::alias::AliasTable;
use crate::fault::{Outcome, fail};
use crate::limits::MOST_LINKS;
use crate::machine::Machine;
use crate::primitives::{Breed, Primitive, creation};
use crate::values::{Batch, Kind, Kinds, Value};
use formicary_java::math::pow;
use std::collections::BTreeSet;

const UNDIRECTED: u8 = 0;
const INWARD: u8 = 1;
const OUTWARD: u8 = 2;

pub fn table() -> Vec<Primitive> {
    let all = [
        Primitive::new("nw:generate-random", random),
        Primitive::new("nw:generate-preferential-attachment", preferential),
        Primitive::new("nw:generate-watts-strogatz", watts_strogatz),
        Primitive::new("nw:generate-small-world", small_world),
        Primitive::new("nw:generate-lattice-2d", lattice),
        Primitive::new("nw:generate-ring", ring),
        Primitive::new("nw:generate-star", star),
        Primitive::new("nw:generate-wheel", wheel::<UNDIRECTED>),
        Primitive::new("nw:generate-wheel-inward", wheel::<INWARD>),
        Primitive::new("nw:generate-wheel-outward", wheel::<OUTWARD>),
    ];
    all.map(|own| own.creating(Kind::Turtle).action(Kinds::ANY)).into()
}

/// A network in the making. Its turtles are known by the order in which they were made.
struct Network<'a> {
    machine: &'a mut Machine,
    turtle_breed: usize,
    link_breed: usize,
    turtles: Vec<Value>,
}

impl<'a> Network<'a> {
    fn new(machine: &'a mut Machine, turtles: Turtles, links: Links) -> Outcome<Self> {
        let turtle_breed = machine.breed(Kind::Turtle, turtles.0)?;
        let link_breed = machine.breed(Kind::Link, links.0)?;
        machine.world.links.check_mixing(link_breed)?;
        Ok(Self { machine, turtle_breed, link_breed, turtles: Vec::new() })
    }

    fn is_directed(&self) -> bool {
        self.machine.world.links.directed[self.link_breed] == Some(true)
    }

    /// Adds turtles as `create-turtles` does.
    fn add(&mut self, count: usize) -> Outcome {
        let count = i32::try_from(count).unwrap_or(i32::MAX);
        let made = creation::create(self.machine, Breed(self.turtle_breed), count)?;
        self.turtles.extend_from_slice(self.machine.work.take(made));
        Ok(())
    }

    /// Links two turtles, unless they are linked already.
    fn link(&mut self, from: usize, to: usize) -> Outcome {
        let (world, ends) = (&mut self.machine.world, [self.turtles[from], self.turtles[to]]);
        if world.links.find(&world.turtles, ends, self.link_breed).is_none() {
            world.add_link(ends, self.link_breed)?;
        }
        Ok(())
    }

    /// Links each of the first turtles to the next, and the last of them to the first.
    fn link_round(&mut self, count: usize) -> Outcome {
        (0..count).try_for_each(|node| self.link(node, (node + 1) % count))
    }

    /// Adds turtles row by row, and links each to those beside it.
    fn add_lattice(&mut self, rows: usize, columns: usize, wraps: bool) -> Outcome {
        self.add(rows.saturating_mul(columns))?;
        for node in 0..rows * columns {
            let (row, column) = (node / columns, node % columns);
            let below = (wraps || row + 1 < rows).then_some((node + columns) % (rows * columns));
            let beside =
                (wraps || column + 1 < columns).then_some(node - column + (column + 1) % columns);
            for other in below.into_iter().chain(beside) {
                self.link(node, other)?;
                self.link(other, node)?;
            }
        }
        Ok(())
    }

    fn finish(self) -> Outcome<Batch> {
        Ok(Batch::agents(Kind::Turtle, self.machine.work.extend(self.turtles.into_iter())))
    }
}

fn at_least(least: i32, count: i32, what: &str) -> Outcome<usize> {
    if count >= least {
        return Ok(count as usize);
    }
    fail(format!("the number of {what} must be at least {least}, not {count}"))
}

fn check_chance(chance: f64) -> Outcome {
    if (0.0..=1.0).contains(&chance) { Ok(()) } else { fail("a probability is from 0 to 1") }
}

/// Erdős and Rényi's: each pair is linked by chance.
fn random(
    machine: &mut Machine,
    turtles: Turtles,
    links: Links,
    count: i32,
    chance: f64,
) -> Outcome<Batch> {
    let mut network = Network::new(machine, turtles, links)?;
    let count = at_least(1, count, "turtles")?;
    check_chance(chance)?;
    network.add(count)?;
    for from in 0..count {
        let first = if network.is_directed() { 0 } else { from };
        for to in (first..count).filter(|&to| to != from) {
            if network.machine.random.uniform() < chance {
                network.link(from, to)?;
            }
        }
    }
    network.finish()
}

/// Barabási and Albert's: each newcomer links to ends of links that it draws.
fn preferential(
    machine: &mut Machine,
    turtles: Turtles,
    links: Links,
    count: i32,
    degree: i32,
) -> Outcome<Batch> {
    let mut network = Network::new(machine, turtles, links)?;
    let count = at_least(degree.saturating_add(1), count, "turtles")?;
    let degree = at_least(1, degree, "links of each")?;
    network.machine.world.turtles.check_room(count)?;
    network.add(degree + 1)?;
    let mut pairs = Vec::new();
    for (from, to) in (0..degree).flat_map(|from| (from + 1..=degree).map(move |to| (from, to))) {
        network.link(from, to)?;
        pairs.push([from, to]);
    }
    for newcomer in degree + 1..count {
        network.add(1)?;
        let (older, mut chosen) = (pairs.len(), BTreeSet::new());
        while chosen.len() < degree {
            let random = &mut network.machine.random;
            let end = pairs[random.place(older)][1 - random.place(2)];
            if chosen.insert(end) {
                network.link(newcomer, end)?;
                pairs.push([newcomer, end]);
            }
        }
    }
    network.finish()
}

/// A ring in which each turtle links to the next few, and each link may go elsewhere instead.
fn watts_strogatz(
    machine: &mut Machine,
    turtles: Turtles,
    links: Links,
    count: i32,
    reach: i32,
    chance: f64,
) -> Outcome<Batch> {
    let mut network = Network::new(machine, turtles, links)?;
    let (count, reach) = (at_least(1, count, "turtles")?, at_least(0, reach, "neighbors")?);
    if reach >= count.div_ceil(2) {
        return fail("the neighbors on each side must be fewer than half of the turtles");
    }
    if count.saturating_mul(reach) > MOST_LINKS {
        return fail(format!("a world holds at most {MOST_LINKS} links; make fewer"));
    }
    check_chance(chance)?;
    let made =
        creation::create_ordered(network.machine, Breed(network.turtle_breed), count as i32)?;
    network.turtles = network.machine.work.take(made).to_vec();
    let planned =
        || (0..count).flat_map(|from| (1..=reach).map(move |step| (from, (from + step) % count)));
    let mut taken: BTreeSet<_> = planned().collect();
    let mut others: Vec<_> = (0..count).collect();
    for (from, mut to) in planned() {
        let random = &mut network.machine.random;
        if random.uniform() < chance {
            taken.remove(&(from, to));
            // The shuffle goes on from where the last left off, and always comes to a free turtle.
            for place in 0..count {
                others.swap(place, place + random.place(count - place));
                to = others[place];
                if to != from && !taken.contains(&(from, to)) && !taken.contains(&(to, from)) {
                    break;
                }
            }
            taken.insert((from, to));
        }
        network.link(from, to)?;
    }
    network.finish()
}

/// Kleinberg's: a lattice in which each turtle also links to one that is two or more steps away.
fn small_world(
    machine: &mut Machine,
    turtles: Turtles,
    links: Links,
    rows: i32,
    columns: i32,
    exponent: f64,
    wraps: bool,
) -> Outcome<Batch> {
    let mut network = Network::new(machine, turtles, links)?;
    let (rows, columns) = (at_least(2, rows, "rows")?, at_least(2, columns, "columns")?);
    network.add_lattice(rows, columns, wraps)?;
    let gap = |first: usize, second: usize, size: usize| match first.abs_diff(second) {
        gap if wraps => gap.min(size - gap),
        gap => gap,
    };
    let weights: Vec<f64> = (0..rows + columns).map(|steps| pow(steps as f64, -exponent)).collect();
    for from in 0..rows * columns {
        let steps = |to: usize| {
            gap(from / columns, to / columns, rows) + gap(from % columns, to % columns, columns)
        };
        let far: Vec<usize> = (0..rows * columns).filter(|&to| steps(to) >= 2).collect();
        let aliases = AliasTable::new(far.iter().map(|&to| weights[steps(to)]).collect());
        let to = far[aliases.draw(&mut network.machine.random)];
        network.link(from, to)?;
    }
    network.finish()
}

fn lattice(
    machine: &mut Machine,
    turtles: Turtles,
    links: Links,
    rows: i32,
    columns: i32,
    wraps: bool,
) -> Outcome<Batch> {
    let mut network = Network::new(machine, turtles, links)?;
    network.add_lattice(at_least(2, rows, "rows")?, at_least(2, columns, "columns")?, wraps)?;
    network.finish()
}

fn ring(machine: &mut Machine, turtles: Turtles, links: Links, count: i32) -> Outcome<Batch> {
    let mut network = Network::new(machine, turtles, links)?;
    network.add(at_least(3, count, "turtles")?)?;
    network.link_round(count as usize)?;
    network.finish()
}

/// The hub is the first turtle.
fn star(machine: &mut Machine, turtles: Turtles, links: Links, count: i32) -> Outcome<Batch> {
    let mut network = Network::new(machine, turtles, links)?;
    network.add(at_least(1, count, "turtles")?)?;
    (1..count as usize).try_for_each(|node| network.link(node, 0))?;
    network.finish()
}

/// The hub is the last turtle.
fn wheel<const SPOKES: u8>(
    machine: &mut Machine,
    turtles: Turtles,
    links: Links,
    count: i32,
) -> Outcome<Batch> {
    let mut network = Network::new(machine, turtles, links)?;
    match (network.is_directed(), SPOKES) {
        (true, UNDIRECTED) => return fail("this needs a breed of undirected links"),
        (false, INWARD | OUTWARD) => return fail("this needs a breed of directed links"),
        _ => network.add(at_least(4, count, "turtles")?)?,
    }
    let hub = count as usize - 1;
    network.link_round(hub)?;
    for node in 0..hub {
        let (from, to) = if SPOKES == OUTWARD { (hub, node) } else { (node, hub) };
        network.link(from, to)?;
    }
    network.finish()
}
