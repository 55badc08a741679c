//! `csv`: lists of rows as delimited text, and back.

use super::Extension;
use crate::delimited::{End, Splitter};
use crate::fault::{Outcome, fail};
use crate::machine::{Machine, Style};
use crate::primitives::{Given, Input, Of, Primitive, Rest};
use crate::syntax::tokens;
use crate::values::{Class, Heap, Types, Value};
use std::rc::Rc;

pub const EXTENSION: Extension = Extension { name: "csv", table, species: &[] };

type Rows = Of<{ Types::LIST.0 }>;

fn table() -> Vec<Primitive> {
    let with_delimiter = |own: Primitive| {
        let usual = own.usual_inputs - 1;
        own.takes(usual, Input::Rest(Types::TEXT)).counts(usual, usual)
    };
    let all = [
        Primitive::new("csv:from-row", from_row).gives(Types::LIST),
        Primitive::new("csv:from-string", from_string),
        Primitive::new("csv:from-file", from_file),
        Primitive::new("csv:to-row", to_row),
        Primitive::new("csv:to-string", to_string),
        Primitive::new("csv:to-file", to_file),
    ];
    all.map(with_delimiter).into()
}

/// The first letter of the optional last input.
fn delimiter(machine: &mut Machine, Rest(rest): Rest) -> Outcome<u8> {
    let Some(&given) = machine.work.take(rest).first() else { return Ok(b',') };
    let text = given.has_class(Class::Text).then(|| machine.heap.text(given));
    match text.and_then(|text| text.bytes().next()) {
        Some(letter) if letter.is_ascii() && !b"\"\r\n".contains(&letter) => Ok(letter),
        _ => machine.not_a("a delimiter such as \";\" or \"\\t\"", given),
    }
}

fn from_row(machine: &mut Machine, text: Rc<str>, rest: Rest) -> Outcome<Value> {
    let first = from_string(machine, text, rest)?.first().copied();
    Ok(first.unwrap_or_else(|| machine.heap.add_items(&[Heap::EMPTY_TEXT])))
}

fn from_string(machine: &mut Machine, text: Rc<str>, rest: Rest) -> Outcome<Vec<Value>> {
    read(machine, "this string", &text, rest)
}

fn from_file(machine: &mut Machine, path: Rc<str>, rest: Rest) -> Outcome<Vec<Value>> {
    let text = machine.text_of_file(&path)?;
    read(machine, &path, &text, rest)
}

/// Empty lines give no row. Errors call the text `name`.
fn read(machine: &mut Machine, name: &str, text: &str, rest: Rest) -> Outcome<Vec<Value>> {
    let mut splitter = Splitter::new(delimiter(machine, rest)?);
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    let end = splitter.split(text, &mut |cell, ends_row| {
        row.push(value_of(machine, cell)?);
        if ends_row {
            rows.push(std::mem::take(&mut row).give(machine)?);
        }
        Ok(())
    })?;
    if end == End::WithinQuotes {
        return fail(format!("row {} of {name} opens a quote and never closes it", rows.len() + 1));
    }
    Ok(rows)
}

fn value_of(machine: &mut Machine, cell: &str) -> Outcome<Value> {
    // NetLogo overlooks blanks after a number only if it has a point or an exponent.
    let digits = if cell.contains(['.', 'e', 'E']) { cell.trim_ascii_end() } else { cell };
    match tokens::as_number(digits) {
        Some(Ok(number)) => Ok(number.into()),
        _ if cell.eq_ignore_ascii_case("true") => Ok(Value::TRUE),
        _ if cell.eq_ignore_ascii_case("false") => Ok(Value::FALSE),
        _ => machine.new_text(cell),
    }
}

fn to_row(machine: &mut Machine, Of(row): Rows, rest: Rest) -> Outcome<String> {
    let delimiter = delimiter(machine, rest)?;
    line(machine, row, delimiter.into())
}

fn to_string(machine: &mut Machine, Of(rows): Rows, rest: Rest) -> Outcome<String> {
    let mut text = String::new();
    write(machine, &mut text, rows, rest)?;
    text.pop();
    Ok(text)
}

/// The rows before a faulty one are still written.
fn to_file(machine: &mut Machine, path: Rc<str>, Of(rows): Rows, rest: Rest) -> Outcome {
    let mut text = String::new();
    let outcome = write(machine, &mut text, rows, rest);
    machine.files.replace(machine.files.path(&path), text).and(outcome)
}

fn write(machine: &mut Machine, text: &mut String, rows: Value, rest: Rest) -> Outcome {
    let delimiter = delimiter(machine, rest)?;
    for row in machine.heap.list(rows).iter() {
        text.push_str(&line(machine, row, delimiter.into())?);
        text.push('\n');
        machine.check_size(text.len() / 8)?;
    }
    Ok(())
}

fn line(machine: &Machine, row: Value, delimiter: char) -> Outcome<String> {
    let mut line = String::new();
    for (place, item) in machine.list_items(row)?.into_iter().enumerate() {
        line.extend((place > 0).then_some(delimiter));
        let cell = machine.text_of(item, Style::Plain)?;
        if needs_quotes(&cell, place == 0, delimiter) {
            line.extend(["\"", &cell.replace('"', "\"\""), "\""]);
        } else {
            line.push_str(&cell);
        }
        machine.check_size(line.len())?;
    }
    Ok(line)
}

/// NetLogo quotes more than it must, such as a negative number at the start of a row.
fn needs_quotes(cell: &str, is_first: bool, delimiter: char) -> bool {
    is_first && !cell.starts_with(|letter: char| letter.is_ascii_alphanumeric())
        || cell.starts_with(|letter| letter <= '#')
        || cell.ends_with(|letter| letter <= ' ')
        || cell.contains([delimiter, '"', '\r', '\n'])
}
