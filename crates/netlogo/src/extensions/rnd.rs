//! `rnd`: weighted choices among agents or among the items of a list.

use super::alias::AliasTable;
use super::{Extension, hash_order};
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::primitives::{Answers, Of, Primitive, Shuffle};
use crate::random::Twister;
use crate::values::{List, Types, Value};
use std::collections::BTreeSet;

pub const EXTENSION: Extension = Extension { name: "rnd", table, species: &[] };

/// After this many draws in a row of what is taken already, the table is made again without it.
const MOST_REPEATS: usize = 64;

type Reporter = Of<{ Types::REPORTER.0 }>;

fn table() -> Vec<Primitive> {
    let of_agents = [
        Primitive::new("rnd:weighted-one-of", one_agent),
        Primitive::new("rnd:weighted-n-of", distinct_agents).gives(Types::SET),
        Primitive::new("rnd:weighted-n-of-with-repeats", agents_with_repeats),
    ];
    let of_lists = [
        Primitive::new("rnd:weighted-one-of-list", one_item),
        Primitive::new("rnd:weighted-n-of-list", items::<false>),
        Primitive::new("rnd:weighted-n-of-list-with-repeats", items::<true>),
    ];
    let of_agents = of_agents.map(|own| own.surveying(Types::NUMBER, Shuffle::First));
    of_agents.into_iter().chain(of_lists.map(Primitive::running_code)).collect()
}

fn one_agent(machine: &mut Machine, asked: Answers) -> Outcome<Value> {
    if asked.agents.is_empty() {
        return Ok(Value::NOBODY);
    }
    Ok(agents_with_repeats(machine, 1, asked)?[0])
}

fn distinct_agents(machine: &mut Machine, count: i32, asked: Answers) -> Outcome<Value> {
    let agents = choose(machine, count, &asked.agents, &asked.answers, false)?;
    Ok(machine.heap.add_set(asked.kind, &agents))
}

fn agents_with_repeats(machine: &mut Machine, count: i32, asked: Answers) -> Outcome<Vec<Value>> {
    choose(machine, count, &asked.agents, &asked.answers, true)
}

fn one_item(machine: &mut Machine, list: List, weight: Reporter) -> Outcome<Value> {
    Ok(items::<true>(machine, 1, list, weight)?[0])
}

fn items<const REPEATS: bool>(
    machine: &mut Machine,
    count: i32,
    list: List,
    Of(weigh): Reporter,
) -> Outcome<Vec<Value>> {
    let mut weights = Vec::new();
    for item in list.iter() {
        let weight = machine.apply(weigh, &[item])?;
        weights.push(machine.number(weight)?.into());
    }
    choose(machine, count, &list.to_vec(), &weights, REPEATS)
}

/// The chosen keep the order that they had.
fn choose(
    machine: &mut Machine,
    count: i32,
    candidates: &[Value],
    weights: &[Value],
    repeats: bool,
) -> Outcome<Vec<Value>> {
    let Ok(count) = usize::try_from(count) else {
        return fail("the number to choose cannot be negative");
    };
    if candidates.len() < if repeats { count.min(1) } else { count } {
        return fail(format!("cannot choose {count} from only {}", candidates.len()));
    }
    machine.check_size(count)?;
    let weight = |&value: &Value| match machine.number(value)? {
        weight if weight < 0.0 => {
            fail(format!("a weight cannot be negative, but one is {}", machine.describe(value)))
        }
        weight => Ok(weight),
    };
    let weights = weights.iter().map(weight).collect::<Outcome<Vec<f64>>>()?;
    if weights.iter().sum::<f64>().is_infinite() {
        return fail("these weights are too large to add up");
    }
    let draw = if repeats { places_with_repeats } else { distinct_places };
    let places = draw(&mut machine.random, count, weights);
    Ok(places.into_iter().map(|place| candidates[place]).collect())
}

fn places_with_repeats(random: &mut Twister, count: usize, weights: Vec<f64>) -> Vec<usize> {
    let aliases = AliasTable::new(weights);
    let mut places: Vec<usize> = (0..count).map(|_| aliases.draw(random)).collect();
    places.sort_unstable();
    places
}

fn distinct_places(random: &mut Twister, count: usize, weights: Vec<f64>) -> Vec<usize> {
    let mut taken = BTreeSet::new();
    while taken.len() < count {
        let mut left: Vec<usize> = (0..weights.len()).filter(|own| !taken.contains(own)).collect();
        if weights.len() > hash_order::SMALL {
            hash_order::sort(random.stream, &mut left);
        }
        let aliases = AliasTable::new(left.iter().map(|&place| weights[place]).collect());
        let mut repeats = 0;
        while taken.len() < count && repeats <= MOST_REPEATS {
            let is_new = taken.insert(left[aliases.draw(random)]);
            repeats = if is_new { 0 } else { repeats + 1 };
        }
    }
    taken.into_iter().collect()
}
