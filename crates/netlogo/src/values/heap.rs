//! Strings, lists, agentsets, anonymous procedures and extensions' things, and their collector.
//!
//! Nothing is freed except in [`Heap::collect`], which runs only when code asks for it between the
//! turns of a loop. A primitive can therefore hold values freely unless it runs other code.

use super::{Class, Held, Kind, List, Thing, Value};
use crate::code::Function;
use hashbrown::HashTable;
use std::rc::Rc;
use xxhash_rust::xxh3::xxh3_64;

/// What an object costs besides its items, in words.
const OBJECT_WORDS: usize = 6;
/// Small enough that new objects are still in the processor's cache when their memory is reused.
const LEAST_ALLOWANCE: usize = 1 << 16;

/// An anonymous procedure, with the local variables that it took along.
#[derive(Debug)]
pub struct Closure {
    pub function: Rc<Function>,
    pub captured: Vec<Value>,
}

#[derive(Debug)]
enum Object {
    Free,
    Text(Rc<str>),
    List(List),
    /// May hold agents that have died since: they still count in a shuffle.
    Set(Rc<[Value]>),
    Closure(Rc<Closure>),
    Variable(Value),
    Thing(Box<Held>),
}

#[derive(Debug)]
pub struct Heap {
    /// 1 once the allowance has been used up. Lowered code reads it between the turns of a loop.
    pub due: i32,
    objects: Vec<Object>,
    free: Vec<u32>,
    /// Every string, once, so that equal strings are equal values.
    texts: HashTable<(u64, u32)>,
    allocated: usize,
    allowance: usize,
    /// The words in use after the last collection.
    kept: usize,
}

impl Heap {
    pub const EMPTY_TEXT: Value = Value::object(Class::Text, 0);
    pub const UP: Value = Value::object(Class::Text, 1);
    pub const NONE: Value = Value::object(Class::Text, 2);
    pub const DEFAULT: Value = Value::object(Class::Text, 3);
    const LASTING: [&str; 4] = ["", "up", "none", "default"];

    pub fn new() -> Self {
        let mut heap = Self {
            due: 0,
            objects: Vec::new(),
            free: Vec::new(),
            texts: HashTable::new(),
            allocated: 0,
            allowance: LEAST_ALLOWANCE,
            kept: 0,
        };
        for text in Self::LASTING {
            heap.add_text(text);
        }
        heap
    }

    /// Counts memory that has been taken, as when a thing grows.
    #[inline]
    pub fn count_words(&mut self, words: usize) {
        self.allocated = self.allocated.saturating_add(words);
        self.due = (self.allocated > self.allowance).into();
    }

    #[inline]
    fn add(&mut self, class: Class, object: Object, words: usize) -> Value {
        self.count_words(words + OBJECT_WORDS);
        let Some(index) = self.free.pop() else {
            self.objects.push(object);
            return Value::object(class, self.objects.len() - 1);
        };
        self.objects[index as usize] = object;
        Value::object(class, index as usize)
    }

    pub fn add_text(&mut self, text: &str) -> Value {
        let hash = xxh3_64(text.as_bytes());
        let same = |&(own, index): &(u64, u32)| {
            own == hash && **self.text(Value::object(Class::Text, index as usize)) == *text
        };
        if let Some(&(_, index)) = self.texts.find(hash, same) {
            return Value::object(Class::Text, index as usize);
        }
        let value = self.add(Class::Text, Object::Text(text.into()), text.len() / 8);
        self.texts.insert_unique(hash, (hash, value.index() as u32), |entry| entry.0);
        value
    }

    pub fn add_list(&mut self, list: List) -> Value {
        let words = list.own_cells();
        self.add(Class::List, Object::List(list), words)
    }

    pub fn add_items(&mut self, items: &[Value]) -> Value {
        self.add_list(List::new(items))
    }

    pub fn add_set(&mut self, kind: Kind, agents: &[Value]) -> Value {
        self.add(kind.set_class(), Object::Set(agents.into()), agents.len())
    }

    pub fn add_closure(&mut self, closure: Closure) -> Value {
        let class = if closure.function.reports { Class::Reporter } else { Class::Command };
        let words = closure.captured.len();
        self.add(class, Object::Closure(Rc::new(closure)), words)
    }

    pub fn add_variable(&mut self, value: Value) -> Value {
        self.add(Class::Variable, Object::Variable(value), 0)
    }

    pub fn add_held(&mut self, held: Held) -> Value {
        let words = held.thing.words() + OBJECT_WORDS;
        self.add(Class::Thing, Object::Thing(Box::new(held)), words)
    }

    /// Puts a thing in the place that [`Held::awaited`] has kept for it.
    pub fn fill(&mut self, awaited: Value, thing: Box<dyn Thing>) {
        self.count_words(thing.words());
        self.held_mut(awaited).thing = thing;
    }

    #[inline]
    pub fn held(&self, value: Value) -> &Held {
        match &self.objects[value.index()] {
            Object::Thing(held) => held,
            _ => unreachable!("a thing's handle leads to a thing"),
        }
    }

    #[inline]
    pub fn held_mut(&mut self, value: Value) -> &mut Held {
        match &mut self.objects[value.index()] {
            Object::Thing(held) => held,
            _ => unreachable!("a thing's handle leads to a thing"),
        }
    }

    #[inline]
    pub fn text(&self, value: Value) -> &Rc<str> {
        match &self.objects[value.index()] {
            Object::Text(text) => text,
            _ => unreachable!("a string's handle leads to a string"),
        }
    }

    #[inline]
    pub fn list(&self, value: Value) -> &List {
        match &self.objects[value.index()] {
            Object::List(list) => list,
            _ => unreachable!("a list's handle leads to a list"),
        }
    }

    #[inline]
    pub fn set(&self, value: Value) -> &Rc<[Value]> {
        match &self.objects[value.index()] {
            Object::Set(agents) => agents,
            _ => unreachable!("an agentset's handle leads to an agentset"),
        }
    }

    pub fn closure(&self, value: Value) -> &Rc<Closure> {
        match &self.objects[value.index()] {
            Object::Closure(closure) => closure,
            _ => unreachable!("a procedure's handle leads to a procedure"),
        }
    }

    pub fn variable(&self, variable: Value) -> Value {
        // A damaged snapshot may have given an anonymous procedure something else.
        match self.objects.get(variable.index()) {
            Some(Object::Variable(value)) => *value,
            _ => Value::ZERO,
        }
    }

    pub fn set_variable(&mut self, variable: Value, value: Value) {
        if let Some(Object::Variable(own)) = self.objects.get_mut(variable.index()) {
            *own = value;
        }
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        self.due != 0
    }

    /// The words in use, garbage included.
    pub fn words(&self) -> usize {
        self.kept.saturating_add(self.allocated)
    }

    /// Frees what the roots do not reach. A root may be a stale handle, which only keeps garbage.
    pub fn collect(&mut self, roots: &[&[Value]]) {
        let reached = self.reach(roots);
        self.free.clear();
        self.kept = 0;
        for (index, object) in self.objects.iter_mut().enumerate().rev() {
            if !reached[index] {
                *object = Object::Free;
                self.free.push(index as u32);
            }
        }
        self.texts.retain(|entry| reached[entry.1 as usize]);
        self.kept = self.objects.iter().map(Object::words).sum();
        // The next collection then costs no more than the allocations that lead to it.
        let scanned = roots.iter().map(|values| values.len()).sum::<usize>() + self.objects.len();
        self.allowance = LEAST_ALLOWANCE.max(self.kept + scanned);
        (self.allocated, self.due) = (0, 0);
    }

    fn reach(&self, roots: &[&[Value]]) -> Vec<bool> {
        let mut reached = vec![false; self.objects.len()];
        reached[..Self::LASTING.len()].fill(true);
        let mut waiting = Vec::new();
        let mut visit = |value: Value, waiting: &mut Vec<usize>| {
            if value.is_object() && reached.get(value.index()) == Some(&false) {
                reached[value.index()] = true;
                waiting.push(value.index());
            }
        };
        for values in roots {
            values.iter().for_each(|&value| visit(value, &mut waiting));
        }
        while let Some(index) = waiting.pop() {
            match &self.objects[index] {
                Object::List(list) => list.iter().for_each(|item| visit(item, &mut waiting)),
                Object::Closure(closure) => {
                    closure.captured.iter().for_each(|&value| visit(value, &mut waiting));
                }
                Object::Variable(value) => visit(*value, &mut waiting),
                Object::Thing(held) => held.thing.each_part(&mut |part| visit(part, &mut waiting)),
                Object::Free | Object::Text(_) | Object::Set(_) => {}
            }
        }
        reached
    }
}

impl Object {
    fn words(&self) -> usize {
        let items = match self {
            Self::Free => return 0,
            Self::Text(text) => text.len() / 8,
            Self::List(list) => list.shared_cells(),
            Self::Set(agents) => agents.len(),
            Self::Closure(closure) => closure.captured.len(),
            Self::Variable(_) => 0,
            Self::Thing(held) => held.thing.words() + OBJECT_WORDS,
        };
        items + OBJECT_WORDS
    }
}
