//! Making and calling anonymous procedures, and running strings.

use super::{Machine, Signal};
use crate::fault::{Fault, Outcome, fail};
use crate::limits::MOST_INPUTS;
use crate::primitives::{Items, Of, Place, Rest};
use crate::program::Snippet;
use crate::syntax::tree::Role;
use crate::values::{Closure, Kind, List, Value};
use std::rc::Rc;

pub fn new_closure(machine: &mut Machine, Place(id): Place, Rest(captured): Rest) -> Value {
    let (function, captured) = (machine.program.function(id), machine.work.take(captured).to_vec());
    machine.heap.add_closure(Closure { function, captured })
}

pub fn too_few_inputs(wanted: usize, given: usize) -> String {
    let noun = if wanted == 1 { "input" } else { "inputs" };
    format!("this anonymous procedure takes {wanted} {noun}, but is given {given}")
}

/// Puts an anonymous procedure's inputs in the next frame, and gives its function's number.
pub fn prepare(machine: &mut Machine, closure: Value, Rest(inputs): Rest) -> Outcome<Value> {
    let (closure, given) = (machine.heap.closure(closure), machine.work.take(inputs));
    let (wanted, id) = (closure.function.inputs, closure.function.id);
    if given.len() < wanted {
        return fail(too_few_inputs(wanted, given.len()));
    }
    let frame = &mut machine.frames.cells[machine.frames.top..];
    frame[..wanted].copy_from_slice(&given[..wanted]);
    frame[wanted..][..closure.captured.len()].copy_from_slice(&closure.captured);
    // A recursion that has no loop must let the collector run too.
    if machine.heap.is_due() {
        machine.pause()?;
    }
    Ok(Value::place(id))
}

/// As [`prepare`], for code in a string, which can read the variables with these names.
pub fn prepare_string(
    machine: &mut Machine,
    text: Rc<str>,
    reports: bool,
    names: List,
    Rest(values): Rest,
) -> Outcome<Value> {
    let inputs =
        names.iter().take(MOST_INPUTS).map(|name| machine.heap.text(name).clone()).collect();
    let role = if reports { Role::Reporter } else { Role::Command };
    let snippet =
        Snippet { inputs, ..Snippet::new(Snippet::STRING, &text, role, Kind::of(machine.me)) };
    let function = machine.program.snippet(snippet).or_else(|mistake| fail(mistake.message))?;
    let frame = &mut machine.frames.cells[machine.frames.top..][..function.inputs];
    frame.copy_from_slice(&machine.work.take(values)[..function.inputs]);
    Ok(Value::place(function.id))
}

pub fn take_report(machine: &mut Machine) -> Value {
    std::mem::take(&mut machine.carried)
}

impl Machine {
    /// Lets a primitive run an anonymous procedure, which the collector must be able to see.
    pub fn apply(&mut self, closure: Value, inputs: &[Value]) -> Outcome<Value> {
        let inputs = crate::values::Batch::items(self.work.extend(inputs.iter().copied()));
        let id = prepare(self, closure, Rest(inputs))?;
        self.run(&self.program.function(id.index()), self.me, self.myself)
    }
}

/// Runs an anonymous procedure with the items of a list as its inputs.
pub fn apply<const TYPES: u16>(
    machine: &mut Machine,
    code: Of<TYPES>,
    inputs: Items,
) -> Outcome<Value> {
    let inputs = machine.work.take(inputs.0).to_vec();
    match machine.apply(code.0, &inputs) {
        Err(Fault::Passing) if machine.signal_is(Signal::Stop) => Ok(Value::ZERO),
        Err(Fault::Passing) if machine.signal_is(Signal::Report) => {
            fail("report does not work here")
        }
        result => result,
    }
}
