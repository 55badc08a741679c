//! Setting the variables that take only some values, or that something else depends on.

use super::{Place, movement};
use crate::color;
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::values::{Kind, Kinds, Types, Value};
use crate::world::fields::{BREED, link, patch, turtle};
use crate::world::space::Point;

impl Machine {
    /// The value, if it is of the wanted types.
    pub fn typed(&self, value: Value, wanted: Types) -> Outcome<Value> {
        if Types::of(value).overlaps(wanted) { Ok(value) } else { self.wrong_type(value, wanted) }
    }

    /// Sets a variable as the agent's own code would, which checks the value of a built-in one.
    #[inline]
    pub fn assign(&mut self, agent: Value, field: usize, value: Value) -> Outcome {
        let running = std::mem::replace(&mut self.me, agent);
        let outcome = match Kind::of(agent) {
            Kind::Patch => set_patch_field(self, Place(field), value),
            Kind::Link => set_link_field(self, Place(field), value),
            _ => set_turtle_field(self, Place(field), value),
        };
        self.me = running;
        outcome
    }

    pub fn number(&self, value: Value) -> Outcome<f64> {
        if value.float().is_nan() {
            self.wrong_type(value, Types::NUMBER)
        } else {
            Ok(value.float())
        }
    }

    /// A colour number within its range, or a list that is a colour.
    pub fn color(&self, value: Value) -> Outcome<Value> {
        if self.typed(value, Types::NUMBER | Types::LIST)?.is_number() {
            return Ok(color::wrap(self.number(value)?).into());
        }
        let parts = self.heap.list(value);
        let is_part = |part: Value| part.float() > -1.0 && part.float() < 256.0;
        if matches!(parts.len(), 3 | 4) && parts.iter().all(is_part) {
            return Ok(value);
        }
        fail(format!("a color is 3 or 4 numbers from 0 to 255, not {}", self.describe(value)))
    }

    /// The name of one of the model's shapes, in lower case.
    pub fn shape(&mut self, kind: Kind, value: Value) -> Outcome<Value> {
        let (name, interface) =
            (self.heap.text(self.typed(value, Types::TEXT)?), &self.program.interface);
        if interface.shape(kind, name).is_some() {
            return Ok(value);
        }
        let name = name.to_lowercase();
        if interface.shape(kind, &name).is_none() {
            return fail(format!("the model has no {} shape called \"{name}\"", kind.name()));
        }
        Ok(self.heap.add_text(&name))
    }

    pub fn breed(&self, kind: Kind, value: Value) -> Outcome<usize> {
        match self.typed(value, Kinds::from(kind).sets())?.as_breed() {
            Some((_, breed)) => Ok(breed),
            None => fail("this agentset is not a breed"),
        }
    }
}

pub fn set_turtle_field(machine: &mut Machine, Place(field): Place, value: Value) -> Outcome {
    let me = machine.me;
    let value = match field {
        turtle::HEADING => {
            machine.world.turn_turtle(&machine.heap, me, machine.number(value)?);
            return Ok(());
        }
        turtle::XCOR => {
            return movement::send(machine, Point { x: machine.number(value)?, ..machine.here() });
        }
        turtle::YCOR => {
            return movement::send(machine, Point { y: machine.number(value)?, ..machine.here() });
        }
        BREED => {
            machine.world.change_breed(me, machine.breed(Kind::Turtle, value)?);
            return Ok(());
        }
        turtle::WHO => return fail("a turtle's who number cannot be changed"),
        turtle::COLOR | turtle::LABEL_COLOR => machine.color(value)?,
        turtle::SHAPE if value == machine.world.get(me, field) => value,
        turtle::SHAPE => machine.shape(Kind::Turtle, value)?,
        turtle::HIDDEN => machine.typed(value, Types::BOOLEAN)?,
        turtle::SIZE | turtle::PEN_SIZE => machine.number(value)?.into(),
        turtle::PEN_MODE => machine.typed(value, Types::TEXT)?,
        _ => value,
    };
    machine.world.turtles.records.set(me, field, value);
    Ok(())
}

pub fn set_patch_field(machine: &mut Machine, Place(field): Place, value: Value) -> Outcome {
    let value = match field {
        patch::PXCOR | patch::PYCOR => return fail("a patch's coordinates cannot be changed"),
        patch::COLOR | patch::LABEL_COLOR => machine.color(value)?,
        _ => value,
    };
    machine.world.patches.set(machine.world.patch_of(machine.me), field, value);
    Ok(())
}

pub fn set_link_field(machine: &mut Machine, Place(field): Place, value: Value) -> Outcome {
    let me = machine.me;
    let value = match field {
        link::END1 | link::END2 => return fail("a link's ends cannot be changed; make a new link"),
        BREED => return set_link_breed(machine, machine.breed(Kind::Link, value)?),
        link::TIE_MODE => {
            machine.world.links.set_tie_mode(me, machine.typed(value, Types::TEXT)?);
            return Ok(());
        }
        link::COLOR | link::LABEL_COLOR => machine.color(value)?,
        link::SHAPE => machine.shape(Kind::Link, value)?,
        link::HIDDEN => machine.typed(value, Types::BOOLEAN)?,
        link::THICKNESS => machine.number(value)?.into(),
        _ => value,
    };
    machine.world.links.records.set(me, field, value);
    Ok(())
}

fn set_link_breed(machine: &mut Machine, breed: usize) -> Outcome {
    let world = &mut machine.world;
    if world.links.find(&world.turtles, world.links.ends(machine.me), breed).is_some() {
        return fail("these two turtles already have a link of that breed");
    }
    world.links.check_mixing(breed)?;
    world.change_breed(machine.me, breed);
    Ok(())
}

/// Sets the variable of a slider, switch, chooser or input box.
pub fn set_widget(machine: &mut Machine, Place(global): Place, value: Value) -> Outcome {
    let program = machine.program.clone();
    let control = &program.interface.controls[global];
    let mut is_offered = control.choices.is_empty();
    for choice in &control.choices {
        let choice = choice.to_value(&mut machine.heap);
        is_offered |= machine.equal(choice, value)?;
    }
    if !is_offered {
        return fail(format!("{} is not one of this chooser's choices", machine.describe(value)));
    }
    machine.globals[global] = machine.typed(value, control.types)?;
    Ok(())
}
