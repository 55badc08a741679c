//! Tables as JSON objects, and back.

use super::entries::Table;
use crate::extensions::array::Array;
use crate::fault::{Fault, Outcome, fail};
use crate::limits::DEEPEST_NESTING;
use crate::machine::{Machine, Style};
use crate::primitives::Given;
use crate::values::{Class, Value};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt::{self, Write};

/// Errors call the text `name`.
pub fn read(machine: &mut Machine, name: &str, text: &str) -> Outcome<Value> {
    let mut source = serde_json::Deserializer::from_str(text);
    let table = source.deserialize_map(Builder(machine));
    let whole = table.and_then(|table| source.end().map(|()| table));
    whole.or_else(|error| fail(format!("{name} is not a JSON object: {error}")))
}

/// Makes values as they are read, which keeps the order of an object's keys.
struct Builder<'a>(&'a mut Machine);

impl Builder<'_> {
    fn give<E: de::Error>(self, value: impl Given) -> Result<Value, E> {
        value.give(self.0).map_err(|fault| match fault {
            Fault::Message(message) => E::custom(message),
            Fault::Passing => unreachable!("making a value runs no code"),
        })
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Value, D::Error> {
        source.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("keys and values within { }")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::NOBODY)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(Value::boolean(truth))
    }

    fn visit_i64<E>(self, whole: i64) -> Result<Value, E> {
        Ok(Value::number(whole as f64))
    }

    fn visit_u64<E>(self, whole: u64) -> Result<Value, E> {
        Ok(Value::number(whole as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.give(text.to_owned())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element_seed(Builder(self.0))? {
            items.push(item);
        }
        self.give(items)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut table = Table::default();
        while let Some(key) = source.next_key_seed(Builder(self.0))? {
            let value = source.next_value_seed(Builder(self.0))?;
            table.put(self.0, key, value);
        }
        self.give(table)
    }
}

/// As NetLogo writes it: numbers keep their `.0`, and the marks of HTML are escaped.
pub fn write(machine: &Machine, table: Value) -> Outcome<String> {
    let mut text = String::new();
    write_value(machine, &mut text, table, 0)?;
    Ok(text)
}

fn write_value(machine: &Machine, text: &mut String, value: Value, depth: usize) -> Outcome {
    if depth > DEEPEST_NESTING {
        return fail("this table is nested too deeply to be written out");
    }
    machine.check_size(text.len())?;
    if let Some(table) = machine.thing::<Table>(value) {
        text.push('{');
        for (place, [key, value]) in table.pairs().enumerate() {
            text.extend((place > 0).then_some(','));
            write_string(text, &plain_text(machine, key)?);
            text.push(':');
            write_value(machine, text, value, depth + 1)?;
        }
        text.push('}');
    } else if let Some(items) = items_of(machine, value) {
        text.push('[');
        for (place, item) in items.into_iter().enumerate() {
            text.extend((place > 0).then_some(','));
            write_value(machine, text, item, depth + 1)?;
        }
        text.push(']');
    } else if value.has_class(Class::Text) {
        write_string(text, machine.heap.text(value));
    } else if value.float().is_finite() || value.as_boolean().is_some() {
        text.push_str(&plain_text(machine, value)?);
    } else if machine.is_nobody(value) {
        text.push_str("null");
    } else {
        return fail(format!("JSON cannot hold {}", machine.describe(value)));
    }
    Ok(())
}

fn items_of(machine: &Machine, value: Value) -> Option<Vec<Value>> {
    let list = value.has_class(Class::List).then(|| machine.heap.list(value).to_vec());
    list.or_else(|| machine.thing::<Array>(value).map(|array| array.0.clone()))
}

fn plain_text(machine: &Machine, value: Value) -> Outcome<String> {
    let number = value.as_number().map(formicary_java::number_text);
    number.map_or_else(|| machine.text_of(value, Style::Plain), Ok)
}

fn write_string(text: &mut String, string: &str) {
    for letter in serde_json::to_string(string).unwrap_or_default().chars() {
        match letter {
            '<' | '>' | '&' | '=' | '\'' | '\u{2028}' | '\u{2029}' => {
                _ = write!(text, "\\u{:04x}", letter as u32);
            }
            _ => text.push(letter),
        }
    }
}
