//! Primitives that take a list or a string alike. A string's items are its characters.

use super::{Loose, Of, Primitive, Rest, Sequence, agentsets, lists};
use crate::fault::{Outcome, fail};
use crate::machine::{Machine, Style, support};
use crate::values::{Class, List, Types, Value};
use std::ops::Range;
use std::rc::Rc;

const SEQUENCE: Types = Types::LIST.or(Types::TEXT);

pub fn table() -> Vec<Primitive> {
    vec![
        Primitive::new("length", |machine: &mut Machine, own: Sequence| length(machine, own.0)),
        Primitive::new("empty?", is_empty),
        Primitive::new("item", item),
        Primitive::new("first", |machine: &mut Machine, own: Sequence| item(machine, 0.0, own)),
        Primitive::new("last", last),
        Primitive::new("but-first bf butfirst", but::<true>).gives(SEQUENCE),
        Primitive::new("but-last bl butlast", but::<false>).gives(SEQUENCE),
        Primitive::new("replace-item", replace_item).gives(SEQUENCE),
        Primitive::new("remove-item", remove_item).gives(SEQUENCE),
        Primitive::new("insert-item", insert_item).gives(SEQUENCE).since(6, 1),
        Primitive::new("remove", remove).gives(SEQUENCE),
        Primitive::new("reverse", reverse).gives(SEQUENCE),
        Primitive::new("position", position).gives(Types::NUMBER | Types::BOOLEAN).second_first(),
        Primitive::new("member?", is_member).second_first(),
        Primitive::new("substring", substring),
        Primitive::new("word", word).counts(2, 0),
    ]
}

#[inline]
fn as_list(machine: &Machine, sequence: Value) -> Option<&List> {
    sequence.has_class(Class::List).then(|| machine.heap.list(sequence))
}

fn text(machine: &Machine, value: Value) -> Outcome<&Rc<str>> {
    if value.has_class(Class::Text) {
        Ok(machine.heap.text(value))
    } else {
        machine.wrong_type(value, Types::TEXT)
    }
}

/// The bytes of some characters.
fn bytes(text: &str, letters: Range<usize>) -> Range<usize> {
    if text.is_ascii() {
        return letters;
    }
    let start = |letter| text.char_indices().nth(letter).map_or(text.len(), |(start, _)| start);
    start(letters.start)..start(letters.end)
}

#[inline]
fn length(machine: &Machine, sequence: Value) -> usize {
    as_list(machine, sequence)
        .map_or_else(|| machine.heap.text(sequence).chars().count(), List::len)
}

fn is_empty(machine: &mut Machine, Of(sequence): Sequence) -> bool {
    as_list(machine, sequence)
        .map_or_else(|| machine.heap.text(sequence).is_empty(), List::is_empty)
}

/// An index as a place below `length + extra`.
#[inline]
fn place(machine: &Machine, index: f64, sequence: Value, extra: usize) -> Outcome<usize> {
    let (place, length) = (index as i32 as usize, length(machine, sequence));
    if place < length + extra { Ok(place) } else { no_item(machine, index, sequence, length) }
}

#[cold]
fn no_item<T>(machine: &Machine, index: f64, sequence: Value, length: usize) -> Outcome<T> {
    let whole = machine.describe(sequence);
    match length {
        0 => fail(format!("{whole} is empty")),
        _ => fail(format!("{whole} has no item {index}; its items are 0 to {}", length - 1)),
    }
}

fn slice(machine: &mut Machine, sequence: Value, part: Range<usize>) -> Outcome<Value> {
    if let Some(list) = as_list(machine, sequence) {
        return machine.new_list(list.clone().slice(part));
    }
    let text = machine.heap.text(sequence).clone();
    machine.new_text(&text[bytes(&text, part)])
}

#[inline(always)]
fn item(machine: &mut Machine, index: f64, Of(sequence): Sequence) -> Outcome<Value> {
    if let Some(item) = as_list(machine, sequence).and_then(|list| list.get(index as i32 as usize))
    {
        return Ok(item);
    }
    letter(machine, index, sequence)
}

/// An item of a string, or the error for a list that lacks one.
#[inline(never)]
fn letter(machine: &mut Machine, index: f64, sequence: Value) -> Outcome<Value> {
    let place = place(machine, index, sequence, 0)?;
    slice(machine, sequence, place..place + 1)
}

fn last(machine: &mut Machine, sequence: Sequence) -> Outcome<Value> {
    item(machine, f64::from(length(machine, sequence.0) as i32 - 1), sequence)
}

fn but<const FIRST: bool>(machine: &mut Machine, Of(sequence): Sequence) -> Outcome<Value> {
    place(machine, 0.0, sequence, 0)?;
    let length = length(machine, sequence);
    slice(machine, sequence, if FIRST { 1..length } else { 0..length - 1 })
}

/// Replaces a part by an item, or by nothing.
fn splice(
    machine: &mut Machine,
    sequence: Value,
    part: Range<usize>,
    item: Option<Value>,
) -> Outcome<Value> {
    if let Some(list) = as_list(machine, sequence) {
        let mut items = list.to_vec();
        items.splice(part, item);
        return machine.new_list(List::new(&items));
    }
    let mut whole = machine.heap.text(sequence).to_string();
    let inserted = item.map(|item| text(machine, item)).transpose()?;
    whole.replace_range(bytes(&whole, part), inserted.map_or("", |text| text));
    machine.new_text(&whole)
}

fn replace_item(
    machine: &mut Machine,
    index: f64,
    Of(sequence): Sequence,
    item: Value,
) -> Outcome<Value> {
    let place = place(machine, index, sequence, 0)?;
    match as_list(machine, sequence) {
        Some(list) => machine.new_list(list.with_item(place, item)),
        None => splice(machine, sequence, place..place + 1, Some(item)),
    }
}

fn remove_item(machine: &mut Machine, index: f64, Of(sequence): Sequence) -> Outcome<Value> {
    match place(machine, index, sequence, 0)? {
        0 => but::<true>(machine, Of(sequence)),
        place => splice(machine, sequence, place..place + 1, None),
    }
}

fn insert_item(
    machine: &mut Machine,
    index: f64,
    Of(sequence): Sequence,
    item: Value,
) -> Outcome<Value> {
    let place = place(machine, index, sequence, 1)?;
    splice(machine, sequence, place..place, Some(item))
}

fn remove(machine: &mut Machine, unwanted: Value, Of(sequence): Sequence) -> Outcome<Value> {
    let Some(list) = as_list(machine, sequence).cloned() else {
        let rest = machine.heap.text(sequence).replace(&**text(machine, unwanted)?, "");
        return machine.new_text(&rest);
    };
    let mut kept = Vec::with_capacity(list.len());
    for item in list.iter() {
        if !machine.equal(item, unwanted)? {
            kept.push(item);
        }
    }
    machine.new_list(List::new(&kept))
}

fn reverse(machine: &mut Machine, Of(sequence): Sequence) -> Outcome<Value> {
    match as_list(machine, sequence) {
        Some(list) => machine.new_list(List::new(&list.iter().rev().collect::<Vec<_>>())),
        None => machine.new_text(&machine.heap.text(sequence).chars().rev().collect::<String>()),
    }
}

fn find(machine: &mut Machine, wanted: Value, sequence: Value) -> Outcome<Option<usize>> {
    let Some(list) = as_list(machine, sequence).cloned() else {
        let whole = machine.heap.text(sequence);
        return Ok(whole
            .find(&**text(machine, wanted)?)
            .map(|start| whole[..start].chars().count()));
    };
    for (place, item) in list.iter().enumerate() {
        if machine.equal(wanted, item)? {
            return Ok(Some(place));
        }
    }
    Ok(None)
}

fn position(machine: &mut Machine, wanted: Value, Of(sequence): Sequence) -> Outcome<Value> {
    Ok(find(machine, wanted, sequence)?.map_or(Value::FALSE, |place| (place as f64).into()))
}

fn is_member(
    machine: &mut Machine,
    wanted: Value,
    Loose(whole): Loose<{ SEQUENCE.or(Types::SET).0 }>,
) -> Outcome<bool> {
    let Some(kind) = whole.set_kind() else {
        let whole = support::settle(machine, whole)?;
        return Ok(find(machine, wanted, whole)?.is_some());
    };
    if wanted.kind().is_none() || machine.world.is_dead(wanted) {
        return machine.wrong_type(wanted, Types::AGENT);
    }
    let is_there = wanted.is(kind)
        && match (whole.as_batch(), whole.as_breed()) {
            (Some(batch), _) => machine.work.view(batch).contains(&wanted),
            (_, Some((_, breed))) => breed == 0 || machine.world.breed_of(wanted) == breed,
            _ => machine.heap.set(whole).contains(&wanted),
        };
    agentsets::release(machine, whole);
    Ok(is_there)
}

fn substring(_: &mut Machine, text: Rc<str>, start: i32, end: i32) -> Outcome<String> {
    let part = lists::span(start, end, text.chars().count())?;
    Ok(text[bytes(&text, part)].to_owned())
}

fn word(machine: &mut Machine, Rest(inputs): Rest) -> Outcome<String> {
    let mut text = String::new();
    for place in inputs.start()..std::mem::replace(&mut machine.work.top, inputs.start()) {
        machine.write_value(&mut text, machine.work.cells[place], Style::Plain)?;
        machine.check_size(text.len())?;
    }
    Ok(text)
}
