//! A table: values by their keys, in the order in which the keys came.

use crate::fault::{Outcome, fail};
use crate::limits::DEEPEST_LIST;
use crate::machine::Machine;
use crate::values::{Class, Species, Thing, Types, Value, WritePart};
use hashbrown::HashTable;
use std::any::Any;
use xxhash_rust::xxh3::xxh3_64;

pub const ENTRY_WORDS: usize = 4;
const REMOVED: Value = Value::FAILED;

pub static TABLE: Species = Species {
    label: "table:",
    noun: "a table",
    restore: |machine, parts, _| {
        let mut table = Table::default();
        for &[key, value] in parts.as_chunks().0 {
            check_key(machine, key, LOOSE_KEYS).ok()?;
            table.put(machine, key, value);
        }
        Some(Box::new(table))
    },
    import: Some(|machine, values| match values[..] {
        [pairs] => Ok(Box::new(Table::from_pairs(machine, pairs)?)),
        _ => fail("a table must be written as one list of pairs"),
    }),
};

/// What `table:put` takes as a key, alone or in lists.
pub const KEYS: Types = Types::NUMBER.or(Types::TEXT).or(Types::BOOLEAN);
/// `table:counts` and `table:from-list` take agents too.
pub const LOOSE_KEYS: Types = KEYS.or(Types::AGENT).or(Types::NOBODY);

#[derive(Clone, Copy, Debug)]
struct Entry {
    hash: u64,
    key: Value,
    value: Value,
}

#[derive(Debug, Default)]
pub struct Table {
    entries: Vec<Entry>,
    /// The places of the entries that have not been removed.
    places: HashTable<u32>,
}

/// Where a key is in a table, or would be.
#[derive(Clone, Copy)]
pub struct Slot {
    hash: u64,
    key: Value,
    place: Option<u32>,
}

impl Slot {
    pub fn is_empty(self) -> bool {
        self.place.is_none()
    }
}

#[inline]
pub fn check_key(machine: &Machine, key: Value, allowed: Types) -> Outcome {
    if is_key(machine, key, allowed, 0) {
        return Ok(());
    }
    machine.not_a("a number, a string, true, false or a list of those as a key", key)
}

fn is_key(machine: &Machine, key: Value, allowed: Types, depth: usize) -> bool {
    if !key.has_class(Class::List) {
        return Types::of(key).overlaps(allowed);
    }
    depth < DEEPEST_LIST
        && machine.heap.list(key).iter().all(|item| is_key(machine, item, allowed, depth + 1))
}

/// As in NetLogo, 0 and -0 are two keys, except within lists. A dead agent is never found.
fn is_same(machine: &Machine, key: Value, wanted: Value) -> bool {
    if !key.has_class(Class::List) || !wanted.has_class(Class::List) {
        return key == wanted && !machine.world.is_dead(key);
    }
    let (own, wanted) = (machine.heap.list(key), machine.heap.list(wanted));
    let is_alike = |(own, wanted): (Value, Value)| {
        own.float() == wanted.float() || is_same(machine, own, wanted)
    };
    own.len() == wanted.len() && own.iter().zip(wanted.iter()).all(is_alike)
}

fn has_dead_agent(machine: &Machine, key: Value) -> bool {
    if !key.has_class(Class::List) {
        return machine.world.is_dead(key);
    }
    machine.heap.list(key).iter().any(|item| has_dead_agent(machine, item))
}

impl Table {
    pub fn from_pairs(machine: &Machine, pairs: Value) -> Outcome<Self> {
        let mut table = Self::default();
        for pair in machine.list_items(pairs)? {
            let Ok(&[key, value, ..]) = machine.list_items(pair).as_deref() else {
                return machine.not_a("lists that each hold a key and a value", pair);
            };
            check_key(machine, key, LOOSE_KEYS)?;
            table.put(machine, key, value);
        }
        Ok(table)
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn pairs(&self) -> impl Iterator<Item = [Value; 2]> {
        let kept = self.entries.iter().filter(|entry| entry.key != REMOVED);
        kept.map(|entry| [entry.key, entry.value])
    }

    pub fn find(&self, machine: &Machine, key: Value) -> Slot {
        let hash = machine.hash(key, 0);
        let is_wanted = |&place: &u32| is_same(machine, self.entries[place as usize].key, key);
        Slot { hash, key, place: self.places.find(hash, is_wanted).copied() }
    }

    pub fn get(&self, machine: &Machine, key: Value) -> Option<Value> {
        self.find(machine, key).place.map(|place| self.entries[place as usize].value)
    }

    pub fn put(&mut self, machine: &Machine, key: Value, value: Value) {
        let mut slot = self.find(machine, key);
        // The dead all have one hash, which would make a table of many slow. None can be found.
        if slot.is_empty() && has_dead_agent(machine, key) {
            slot.hash = xxh3_64(&self.entries.len().to_le_bytes());
        }
        self.fill(slot, value);
    }

    pub fn fill(&mut self, Slot { hash, key, place }: Slot, value: Value) {
        match place {
            Some(place) => self.entries[place as usize].value = value,
            None => self.push(Entry { hash, key, value }),
        }
    }

    fn push(&mut self, entry: Entry) {
        let place = self.entries.len() as u32;
        self.entries.push(entry);
        self.places.insert_unique(entry.hash, place, |&own| self.entries[own as usize].hash);
    }

    pub fn remove(&mut self, slot: Slot) {
        let Ok(found) = self.places.find_entry(slot.hash, |&own| Some(own) == slot.place) else {
            return;
        };
        self.entries[found.remove().0 as usize].key = REMOVED;
        if self.entries.len() > 2 * self.len() + 8 {
            let old = std::mem::take(self).entries;
            old.into_iter().filter(|entry| entry.key != REMOVED).for_each(|own| self.push(own));
        }
    }
}

impl Thing for Table {
    fn species() -> &'static Species {
        &TABLE
    }

    fn words(&self) -> usize {
        ENTRY_WORDS * self.entries.len()
    }

    fn each_part(&self, visit: &mut dyn FnMut(Value)) {
        self.pairs().flatten().for_each(visit);
    }

    fn write(&self, _: &Machine, text: &mut String, part: WritePart) -> Outcome {
        text.push('[');
        for (place, [key, value]) in self.pairs().enumerate() {
            text.push_str(if place > 0 { " [" } else { "[" });
            part(text, key)?;
            text.push(' ');
            part(text, value)?;
            text.push(']');
        }
        text.push(']');
        Ok(())
    }

    fn equal_if(&self, machine: &Machine, other: &dyn Any) -> Option<Vec<[Value; 2]>> {
        let other = other.downcast_ref::<Self>().filter(|own| own.len() == self.len())?;
        self.pairs().map(|[key, value]| Some([value, other.get(machine, key)?])).collect()
    }
}
