//! Restoring a snapshot. It may be damaged, so whatever code relies on is checked.

use super::{Object, Snapshot, Words};
use crate::extensions;
use crate::machine::Machine;
use crate::random::Twister;
use crate::values::{Class, Closure, Held, Kind, Types, Value};
use crate::world::fields::{BREED, link, patch, turtle};
use crate::world::space::{Axis, Point};
use std::collections::BTreeMap;

struct Reader<'a> {
    machine: &'a mut Machine,
    turtles: Vec<Value>,
    links: Vec<Value>,
    objects: Vec<Value>,
    variables: Vec<Value>,
    things: Vec<Value>,
}

/// The saved fields of one turtle or link.
type Record = Vec<(usize, Value)>;

pub fn read(machine: &mut Machine, mut saved: Snapshot) -> Option<()> {
    resize(machine, &saved)?;
    let mut reader = Reader::new(machine, &saved)?;
    let turtles = reader.records(Kind::Turtle, &saved.turtles)?;
    let links = reader.records(Kind::Link, &saved.links)?;
    reader.make_turtles(&turtles, saved.next_who)?;
    reader.make_links(&links, saved.links_are_directed)?;
    reader.make_objects(&saved)?;
    reader.make_things(&saved)?;
    reader.fill(&turtles, &links, &saved)?;
    reader.put_in_order(&saved)?;
    reader.looks(&saved)?;
    if let Some((state, values)) = saved.extensions.take() {
        let values = reader.values(&values)?;
        reader.machine.restore_extensions(state, &values)?;
    }
    plain_parts(machine, saved)
}

/// The size is checked against the saved patches first, so that a damaged one takes no memory.
fn resize(machine: &mut Machine, saved: &Snapshot) -> Option<()> {
    let columns = machine.world.schema.family(Kind::Patch).width - patch::COLOR;
    let length = |axis: Axis| (i64::from(axis.max) - i64::from(axis.min) + 1) as u64;
    let patches = length(saved.space.x).checked_mul(length(saved.space.y))?;
    ensure(patches.checked_mul(columns as u64)? == saved.patches.iter().len() as u64)?;
    machine.world.resize(saved.space).ok()
}

fn ensure(holds: bool) -> Option<()> {
    holds.then_some(())
}

fn field(record: &Record, wanted: usize) -> Option<Value> {
    record.iter().find(|(field, _)| *field == wanted).map(|(_, value)| *value)
}

/// Those that hold no values.
fn plain_parts(machine: &mut Machine, saved: Snapshot) -> Option<()> {
    let [main, plots] = saved.random.map(|text| Twister::from_text(saved.stream, &text));
    (machine.random, machine.plots.random) = (main?, plots?);
    let designs = &machine.program.interface.plots;
    ensure(saved.plots.len() == designs.len() && saved.clock.is_sound())?;
    (machine.plots.all, machine.plots.current) = (saved.plots, saved.current_plot);
    (machine.clock, machine.output, machine.files) = (saved.clock, saved.output, saved.files);
    machine.world.drawing = saved.drawing;
    Some(())
}

impl<'a> Reader<'a> {
    /// Variables and things may lead back to themselves, so each has its handle before its content.
    fn new(machine: &'a mut Machine, saved: &Snapshot) -> Option<Self> {
        let heap = &mut machine.heap;
        let variables = saved.variables.iter().map(|_| heap.add_variable(Value::ZERO)).collect();
        let mut things = Vec::new();
        for thing in &saved.things {
            let species = extensions::species(&thing.label)?;
            things.push(heap.add_held(Held::awaited(species, thing.number)));
        }
        let (turtles, links, objects) = Default::default();
        Some(Self { machine, turtles, links, objects, variables, things })
    }

    fn value(&self, word: Value) -> Option<Value> {
        let world = &self.machine.world;
        match (word.kind(), word.class(), word.as_breed()) {
            _ if word.is_number() => {
                (word.float().is_finite() || word == Value::MISSING).then_some(word)
            }
            (Some(Kind::Patch), ..) => (!world.is_dead(word)).then(|| Value::patch(word.slot())),
            (Some(kind), ..) if word == Value::dead(kind) => Some(word),
            (Some(Kind::Link), ..) => self.links.get(word.slot().checked_sub(1)?).copied(),
            (Some(_), ..) => self.turtles.get(word.slot().checked_sub(1)?).copied(),
            (_, Some(Class::Variable), _) => self.variables.get(word.index()).copied(),
            (_, Some(Class::Thing), _) => self.things.get(word.index()).copied(),
            (_, Some(_), _) => self.objects.get(word.index()).copied(),
            (.., Some((kind, breed))) => {
                let exists =
                    kind != Kind::Observer && breed < world.schema.family(kind).breeds.len();
                exists.then_some(Value::breed(kind, breed))
            }
            _ => [Value::TRUE, Value::FALSE, Value::NOBODY].contains(&word).then_some(word),
        }
    }

    fn values(&self, words: &Words) -> Option<Vec<Value>> {
        words.iter().map(|word| self.value(word)).collect()
    }

    fn records(&self, kind: Kind, words: &Words) -> Option<Vec<Record>> {
        let (family, mut words) = (self.machine.world.schema.family(kind), words.iter());
        let mut records = Vec::new();
        while let Some(breed) = words.next() {
            let (own, number) = self.value(breed)?.as_breed()?;
            ensure(own == kind)?;
            let mut record = vec![(BREED, breed)];
            for variable in family.variables_of(number).filter(|own| own.field != BREED) {
                record.push((variable.field, words.next()?));
            }
            records.push(record);
        }
        Some(records)
    }

    fn make_turtles(&mut self, records: &[Record], next_who: f64) -> Option<()> {
        let world = &mut self.machine.world;
        world.turtles.check_room(records.len()).ok()?;
        for record in records {
            let number = |wanted| field(record, wanted).map(Value::float);
            let who = number(turtle::WHO)?;
            let at = Point { x: number(turtle::XCOR)?, y: number(turtle::YCOR)? };
            ensure(who >= world.turtles.next_who && who.fract() == 0.0)?;
            ensure(world.space.inside(at) == Some(at))?;
            world.turtles.next_who = who;
            let patch = world.space.patch_under(at);
            let turtle = world.add_turtle(field(record, BREED)?.index(), patch).ok()?;
            world.turtles.place(turtle, at, patch);
            self.turtles.push(turtle);
        }
        ensure(next_who >= world.turtles.next_who && next_who.fract() == 0.0)?;
        world.turtles.next_who = next_who;
        Some(())
    }

    fn make_links(&mut self, records: &[Record], are_directed: Option<bool>) -> Option<()> {
        self.machine.world.links.directed[0] = are_directed;
        for record in records {
            let end = |wanted| {
                let end = self.value(field(record, wanted)?)?;
                (end.is(Kind::Turtle) && !self.machine.world.is_dead(end)).then_some(end)
            };
            let ends = [end(link::END1)?, end(link::END2)?];
            let breed = field(record, BREED)?.index();
            let world = &mut self.machine.world;
            ensure(ends[0] != ends[1] && !world.links.exists(&world.turtles, ends, breed))?;
            self.links.push(world.add_link(ends, breed).ok()?);
        }
        Some(())
    }

    fn make_objects(&mut self, saved: &Snapshot) -> Option<()> {
        for object in &saved.objects {
            let value = match object {
                Object::Text(text) => self.machine.heap.add_text(text),
                Object::List(items) => {
                    let items = self.values(items)?;
                    self.machine.heap.add_items(&items)
                }
                Object::Set(kind, agents) => {
                    let agents = self.values(agents)?;
                    ensure(*kind != Kind::Observer && agents.iter().all(|agent| agent.is(*kind)))?;
                    self.machine.heap.add_set(*kind, &agents)
                }
                Object::Closure { snippet, source, at, captured } => {
                    let function = self.machine.program.lambda(snippet.clone(), source, *at)?;
                    let captured =
                        self.values(captured).filter(|own| own.len() == function.captures)?;
                    self.machine.heap.add_closure(Closure { function, captured })
                }
            };
            self.objects.push(value);
        }
        for (&variable, value) in self.variables.iter().zip(self.values(&saved.variables)?) {
            self.machine.heap.set_variable(variable, value);
        }
        Some(())
    }

    fn make_things(&mut self, saved: &Snapshot) -> Option<()> {
        for (&awaited, own) in self.things.iter().zip(&saved.things) {
            let restore = self.machine.heap.held(awaited).species.restore;
            let thing = restore(self.machine, self.values(&own.parts)?, &own.rest)?;
            self.machine.heap.fill(awaited, thing);
        }
        Some(())
    }

    /// Built-in variables are set as code would set them, which checks them.
    fn fill(&mut self, turtles: &[Record], links: &[Record], saved: &Snapshot) -> Option<()> {
        let globals =
            self.values(&saved.globals).filter(|own| own.len() == self.machine.globals.len())?;
        self.machine.globals.copy_from_slice(&globals);
        let count = self.machine.world.patches.count;
        for (place, word) in saved.patches.iter().enumerate() {
            let (field, value) = (patch::COLOR + place / count, self.value(word)?);
            self.machine.assign(Value::patch(place % count), field, value).ok()?;
        }
        for (record, &turtle) in turtles.iter().zip(&self.turtles) {
            let is_settled =
                |field| [BREED, turtle::WHO, turtle::XCOR, turtle::YCOR].contains(&field);
            for &(field, word) in record.iter().filter(|(field, _)| !is_settled(*field)) {
                self.machine.assign(turtle, field, self.value(word)?).ok()?;
            }
        }
        for (record, &link) in links.iter().zip(&self.links) {
            for &(field, word) in record.iter().filter(|(field, _)| *field > link::END2) {
                self.machine.assign(link, field, self.value(word)?).ok()?;
            }
        }
        Some(())
    }

    fn put_in_order(&mut self, saved: &Snapshot) -> Option<()> {
        let (arrivals, order) = (self.values(&saved.arrivals)?, self.values(&saved.link_order)?);
        let world = &mut self.machine.world;
        for turtle in arrivals {
            ensure(turtle.is(Kind::Turtle) && !world.is_dead(turtle))?;
            world.turtles.arrive_again(turtle);
        }
        let mut order = order.as_slice();
        for &turtle in &self.turtles {
            let links = world.links.of_mut(turtle);
            let own = order.split_off(..links.len())?;
            let mut unplaced: BTreeMap<_, _> = links.iter().map(|&own| (own.link, own)).collect();
            *links = own.iter().map(|link| unplaced.remove(link)).collect::<Option<_>>()?;
        }
        Some(())
    }

    fn looks(&mut self, saved: &Snapshot) -> Option<()> {
        let looks = self.values(&saved.looks)?;
        let (world, observer) = (&mut self.machine.world, &mut self.machine.observer);
        let (&subject, shapes) = looks.split_first()?;
        let (turtle_shapes, link_shapes) = shapes.split_at_checked(world.turtle_shapes.len())?;
        let are_shapes = |shapes: &[Value]| {
            let is_shape = |&own: &Value| Types::of(own) == Types::TEXT || own == Value::NOBODY;
            shapes.iter().all(is_shape) && shapes.first() != Some(&Value::NOBODY)
        };
        ensure(link_shapes.len() == world.link_shapes.len())?;
        ensure(are_shapes(turtle_shapes) && are_shapes(link_shapes))?;
        ensure(subject.kind().is_some() || subject == Value::NOBODY)?;
        ensure(saved.patch_size.is_finite())?;
        (world.turtle_shapes, world.link_shapes) = (turtle_shapes.to_vec(), link_shapes.to_vec());
        observer.subject = subject;
        observer.perspective = saved.perspective;
        observer.patch_size = saved.patch_size;
        Some(())
    }
}
