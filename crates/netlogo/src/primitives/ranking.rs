//! Choosing and ordering agents by what each reports.
//!
//! Code has asked each agent already. The batch holds the agents, and from `keys` on, their answers.

use super::{Callable, Either, Entry, Form, Input, Items, Place, Primitive, Set, precedence};
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::values::{Batch, Kind, Types, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    MinOneOf,
    MaxOneOf,
    WithMin,
    WithMax,
    MinNOf,
    MaxNOf,
    SortOn,
}

pub fn table() -> Vec<Primitive> {
    let (set, key) = (Input::Value(Types::SET), Input::Block(Types::NUMBER));
    let ranked = |name, ranking, inputs: &[Input], result, place| {
        Primitive::form(name, Form::Ranked(ranking), inputs, Some(result)).asks(place)
    };
    let one = |name, ranking| ranked(name, ranking, &[set, key], Types::AGENT | Types::NOBODY, 0);
    let all =
        |name, ranking| ranked(name, ranking, &[set, key], Types::SET, 0).infix(precedence::WITH);
    let some = |name, ranking| {
        ranked(name, ranking, &[Input::Value(Types::NUMBER), set, key], Types::SET, 1)
    };
    vec![
        one("min-one-of", Ranking::MinOneOf).picks_from(0),
        one("max-one-of", Ranking::MaxOneOf).picks_from(0),
        all("with-min", Ranking::WithMin).picks_from(0),
        all("with-max", Ranking::WithMax).picks_from(0),
        some("min-n-of", Ranking::MinNOf),
        some("max-n-of", Ranking::MaxNOf),
        ranked("sort-on", Ranking::SortOn, &[Input::Block(Types::ANY), set], Types::LIST, 1),
    ]
}

pub fn entry(ranking: Ranking) -> Entry {
    match ranking {
        Ranking::MinOneOf => one_of_best::<false>.entry(),
        Ranking::MaxOneOf => one_of_best::<true>.entry(),
        Ranking::WithMin => best::<false>.entry(),
        Ranking::WithMax => best::<true>.entry(),
        Ranking::MinNOf => n_best::<false>.entry(),
        Ranking::MaxNOf => n_best::<true>.entry(),
        Ranking::SortOn => sort_on.entry(),
    }
}

/// The agents with the best number. Other answers are ignored.
fn best<const MAX: bool>(machine: &mut Machine, batch: Value, Place(keys): Place) -> Batch {
    let (start, cells) = (batch.index(), &mut machine.work.cells);
    let (mut least, mut kept) = (f64::MAX, start);
    for place in 0..machine.work.top - keys {
        let key = cells[keys + place].float() * if MAX { -1.0 } else { 1.0 };
        if key < least {
            (least, kept) = (key, start);
        }
        if key == least {
            cells[kept] = cells[start + place];
            kept += 1;
        }
    }
    machine.work.top = kept;
    Batch(batch)
}

fn one_of_best<const MAX: bool>(machine: &mut Machine, batch: Value, keys: Place) -> Option<Value> {
    let best = best::<MAX>(machine, batch, keys);
    let best = machine.work.take(best);
    (!best.is_empty()).then(|| best[machine.random.place(best.len())])
}

/// Gives an agentset back, unless it is too small for `min-n-of` or `max-n-of`.
pub fn with_enough(machine: &mut Machine, Set(set): Set, wanted: i32) -> Outcome<Either> {
    let count = machine.count(set);
    if wanted < 0 || wanted as usize > count {
        return fail(format!("cannot pick {wanted} out of {count} agents"));
    }
    Ok(Either(set))
}

/// Pops the agents, each with its answer.
fn answers(machine: &mut Machine, batch: Value, keys: usize) -> Vec<(Value, Value)> {
    let (agents, keys) = machine.work.take(Batch(batch)).split_at(keys - batch.index());
    agents.iter().copied().zip(keys.iter().copied()).collect()
}

fn n_best<const MAX: bool>(machine: &mut Machine, count: i32, batch: Value, keys: Place) -> Batch {
    let mut answers = answers(machine, batch, keys.0);
    answers.retain(|(_, key)| key.is_number());
    answers.sort_by(|first, second| {
        let order = first.1.float().total_cmp(&second.1.float());
        if MAX { order.reverse() } else { order }
    });
    let start = machine.work.extend(answers.iter().take(count as usize).map(|answer| answer.0));
    Batch::agents(batch.set_kind().unwrap_or(Kind::Turtle), start)
}

fn sort_on(machine: &mut Machine, batch: Value, Place(keys): Place) -> Outcome<Items> {
    let mut answers = answers(machine, batch, keys);
    formicary_java::sort_by(&mut answers, |first, second| machine.sort_order(first.1, second.1))?;
    Ok(Items(Batch::items(machine.work.extend(answers.iter().map(|answer| answer.0)))))
}
