//! Taking a snapshot.

use super::{Object, SavedThing, Snapshot, Words};
use crate::machine::Machine;
use crate::values::{Class, Kind, Value};
use crate::world::fields::{BREED, patch};
use std::collections::BTreeMap;

struct Writer<'a> {
    machine: &'a Machine,
    /// For turtles and for links, each slot's place in order.
    places: [Vec<u32>; 2],
    /// What stands for each object of the heap that has been met.
    written: BTreeMap<Value, Value>,
    /// The place of each string, list and agentset, so that equal ones are written once.
    by_content: BTreeMap<Object, usize>,
    objects: Vec<Object>,
    variables: Vec<Value>,
    things: Vec<Value>,
}

pub fn write(machine: &Machine) -> Snapshot {
    let world = &machine.world;
    let (turtles, links) = (world.turtles.in_order(), world.links.members(0).collect::<Vec<_>>());
    let mut writer = Writer {
        machine,
        places: [places(&turtles), places(&links)],
        written: BTreeMap::new(),
        by_content: BTreeMap::new(),
        objects: Vec::new(),
        variables: Vec::new(),
        things: Vec::new(),
    };
    let columns = patch::COLOR..world.schema.family(Kind::Patch).width;
    let (perspective, subject) = machine.point_of_view();
    let shapes = world.turtle_shapes.iter().chain(&world.link_shapes).copied();
    let arrivals = (0..world.patches.count).flat_map(|patch| world.turtles.on(patch, 0));
    let link_order = turtles.iter().flat_map(|&turtle| world.links.of(turtle)).map(|own| own.link);
    let mut snapshot = Snapshot {
        stream: machine.random.stream,
        random: [machine.random.to_text(), machine.plots.random.to_text()],
        space: world.space,
        globals: writer.words(machine.globals.iter().copied()),
        patches: writer.words(columns.flat_map(|field| world.patches.column(field)).copied()),
        turtles: writer.agents(Kind::Turtle, &turtles),
        links: writer.agents(Kind::Link, &links),
        next_who: world.turtles.next_who,
        links_are_directed: world.links.directed[0],
        arrivals: writer.words(arrivals),
        link_order: writer.words(link_order),
        looks: writer.words([subject].into_iter().chain(shapes)),
        perspective,
        patch_size: machine.observer.patch_size,
        extensions: machine
            .save_extensions()
            .map(|state| (state, writer.words(machine.extensions.values().into_iter()))),
        variables: Words::default(),
        things: Vec::new(),
        objects: Vec::new(),
        clock: machine.clock.clone(),
        plots: machine.plots.all.clone(),
        current_plot: machine.plots.current,
        output: machine.output.clone(),
        files: machine.files.clone(),
        drawing: world.drawing.clone(),
    };
    writer.finish(&mut snapshot);
    snapshot
}

fn places(agents: &[Value]) -> Vec<u32> {
    let mut places = vec![0; agents.iter().map(|agent| agent.slot() + 1).max().unwrap_or(0)];
    for (place, agent) in (1..).zip(agents) {
        places[agent.slot()] = place;
    }
    places
}

impl Writer<'_> {
    fn agents(&mut self, kind: Kind, agents: &[Value]) -> Words {
        let world = &self.machine.world;
        let fields = |&agent: &Value| {
            let variables = world.schema.family(kind).variables_of(world.breed_of(agent));
            let fields = variables.map(|variable| variable.field).filter(|&field| field != BREED);
            [BREED].into_iter().chain(fields).map(move |field| world.get(agent, field))
        };
        self.words(agents.iter().flat_map(fields))
    }

    fn words(&mut self, values: impl Iterator<Item = Value>) -> Words {
        let mut words = Words::default();
        // Neighbouring patches mostly have the same label.
        let mut last = (Value::ZERO, Value::ZERO);
        values.for_each(|value| {
            if value != last.0 {
                last = (value, self.word(value));
            }
            words.push(last.1);
        });
        words
    }

    fn word(&mut self, value: Value) -> Value {
        match value.kind() {
            Some(Kind::Patch) if self.machine.world.is_dead(value) => Value::NOBODY,
            Some(Kind::Patch) => value,
            Some(kind) if self.machine.world.is_dead(value) => Value::dead(kind),
            Some(kind) => {
                let places = &self.places[usize::from(kind == Kind::Link)];
                Value::agent(kind, places[value.slot()] as usize, 0)
            }
            None if value.is_object() => {
                self.written.get(&value).copied().unwrap_or_else(|| self.object(value))
            }
            None => value,
        }
    }

    fn parts(&self, object: Value) -> Vec<Value> {
        let heap = &self.machine.heap;
        match object.class() {
            Some(Class::List) => heap.list(object).to_vec(),
            Some(Class::Command | Class::Reporter) => heap.closure(object).captured.clone(),
            Some(Class::Patches) => self.machine.living(object).collect(),
            Some(Class::Turtles | Class::Links) => heap.set(object).to_vec(),
            _ => Vec::new(),
        }
    }

    /// Writes an object after its parts. Lists may be nested too deeply for recursion.
    fn object(&mut self, object: Value) -> Value {
        let mut waiting = vec![object];
        while let Some(&next) = waiting.last() {
            // A list may hold the same object many times.
            if self.written.contains_key(&next) {
                waiting.pop();
                continue;
            }
            let (parts, count) = (self.parts(next), waiting.len());
            let is_unwritten = |part: &&Value| part.is_object() && !self.written.contains_key(part);
            waiting.extend(parts.iter().rev().filter(is_unwritten));
            if waiting.len() == count {
                let word = self.add(next, parts);
                self.written.insert(next, word);
            }
        }
        self.written[&object]
    }

    fn add(&mut self, value: Value, parts: Vec<Value>) -> Value {
        let (heap, parts) = (&self.machine.heap, self.words(parts.into_iter()));
        let class = value.class().unwrap_or(Class::Text);
        let object = match (class, value.set_kind()) {
            (Class::Variable, _) => {
                self.variables.push(value);
                return Value::object(class, self.variables.len() - 1);
            }
            (Class::Thing, _) => {
                self.things.push(value);
                return Value::object(class, self.things.len() - 1);
            }
            (Class::Text, _) => Object::Text(heap.text(value).to_string()),
            (Class::List, _) => Object::List(parts),
            (_, Some(kind)) => Object::Set(kind, parts),
            _ => {
                let function = &heap.closure(value).function;
                let source = self.machine.program.lasting_name(&function.position.source);
                let (source, at) = (source.to_owned(), function.position.at);
                let snippet = function.snippet.as_deref().cloned();
                // Two anonymous procedures are never equal, so each is written.
                self.objects.push(Object::Closure { snippet, source, at, captured: parts });
                return Value::object(class, self.objects.len() - 1);
            }
        };
        let place = *self.by_content.entry(object).or_insert_with_key(|object| {
            self.objects.push(object.clone());
            self.objects.len() - 1
        });
        Value::object(class, place)
    }

    /// Writes what the variables and things hold, which may lead to more of either.
    fn finish(mut self, snapshot: &mut Snapshot) {
        let heap = &self.machine.heap;
        loop {
            let written = snapshot.variables.iter().len();
            if let Some(&variable) = self.variables.get(written) {
                snapshot.variables.push(self.word(heap.variable(variable)));
            } else if let Some(&thing) = self.things.get(snapshot.things.len()) {
                let held = heap.held(thing);
                snapshot.things.push(SavedThing {
                    label: held.species.label.to_owned(),
                    number: held.number,
                    parts: self.words(held.parts().into_iter()),
                    rest: held.thing.save().into(),
                });
            } else {
                snapshot.objects = self.objects;
                return;
            }
        }
    }
}
