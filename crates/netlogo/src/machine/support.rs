//! What lowered code calls besides primitives: its errors, and its housekeeping.

use super::{HEAP_IS_FULL, Machine, Signal};
use crate::fault::{Fault, Outcome, fail};
use crate::limits::{LONGEST, MOST_HEAP_WORDS};
use crate::primitives::Place;
use crate::values::{Batch, Kind, Kinds, Types, Value};
use std::rc::Rc;

/// Puts a batch on the heap, and leaves any other value as it is.
pub fn settle(machine: &mut Machine, value: Value) -> Outcome<Value> {
    let Some(batch) = value.as_batch() else { return Ok(value) };
    machine.check_size(machine.work.top - batch.start())?;
    let items = machine.work.take(batch);
    Ok(match batch.kind() {
        Some(kind) => machine.heap.add_set(kind, items),
        None => machine.heap.add_items(items),
    })
}

/// An empty batch with room for some items.
pub fn room(machine: &mut Machine, Place(count): Place) -> Outcome<Batch> {
    machine.check_size(count)?;
    Ok(Batch::items(machine.work.reserve(count)))
}

pub fn pause(machine: &mut Machine) -> Outcome {
    machine.pause()
}

pub fn equal(machine: &mut Machine, first: Value, second: Value) -> Outcome<bool> {
    machine.equal(first, second)
}

/// A number with the sign of the order of two values. A missing number is in no order with another.
pub fn order(machine: &mut Machine, first: Value, second: Value) -> Outcome<Value> {
    if first.is_number() && second.is_number() && [first, second].contains(&Value::MISSING) {
        return Ok(Value::MISSING);
    }
    Ok(f64::from(machine.order(first, second)? as i8).into())
}

pub fn die(machine: &mut Machine) {
    machine.world.kill(machine.me);
}

pub fn new_variable(machine: &mut Machine, value: Value) -> Value {
    machine.heap.add_variable(value)
}

pub fn read_variable(machine: &mut Machine, variable: Value) -> Value {
    machine.heap.variable(variable)
}

pub fn write_variable(machine: &mut Machine, value: Value, variable: Value) {
    machine.heap.set_variable(variable, value);
}

/// Draws from a copy of the main generator until [`restore_randomness`].
pub fn save_randomness(machine: &mut Machine) {
    let copy = machine.main_random().clone();
    machine.set_aside.push(std::mem::replace(&mut machine.random, copy));
}

pub fn restore_randomness(machine: &mut Machine) {
    if let Some(random) = machine.set_aside.pop() {
        machine.random = random;
    }
}

/// Passes a failure out of a function.
pub fn unwind(machine: &mut Machine, Place(id): Place, Place(at): Place) -> Outcome {
    let function = machine.program.function(id);
    if machine.signal_is(Signal::Died) && function.reports {
        machine.record(Fault::new("the agent died before it could report"));
    }
    if machine.signal_is(Signal::Ended) && function.reports {
        machine
            .record(Fault::new("this procedure ended without reporting, since a string ran stop"));
    }
    if machine.signal_is(Signal::Error) {
        machine.add_call(function, at as u32);
    }
    Err(Fault::Passing)
}

/// Ends an error, and gives its message. A question that awaits its answer is no error to catch.
pub fn take_error(machine: &mut Machine) -> Outcome<String> {
    if machine.user.question.is_some() {
        return Err(Fault::Passing);
    }
    Ok(machine.failure.take().map(|failure| failure.message).unwrap_or_default())
}

pub fn carry_report(machine: &mut Machine, value: Value) -> Outcome {
    (machine.carried, machine.signal) = (value, Signal::Report as i32);
    Err(Fault::Passing)
}

pub fn refuse(_: &mut Machine, message: Rc<str>) -> Outcome {
    fail(&*message)
}

pub fn wrong_type(machine: &mut Machine, value: Value, Place(wanted): Place) -> Outcome {
    machine.wrong_type(value, Types(wanted as u16))
}

pub fn checked(machine: &mut Machine, value: Value, Place(wanted): Place) -> Outcome<Value> {
    machine.typed(value, Types(wanted as u16))
}

pub fn wrong_agent(machine: &mut Machine, Place(wanted): Place) -> Outcome {
    let (wanted, running) = (Kinds(wanted as u8), Kinds::from(Kind::of(machine.me)));
    fail(format!("this is for {wanted}, but {running} is running it"))
}

pub fn not_owned(_: &mut Machine) -> Outcome {
    fail("this agent's breed does not have this variable; add it to the breed's -own list")
}

pub fn bad_target<T>(machine: &mut Machine, target: Value) -> Outcome<T> {
    machine.wrong_type(target, Types::AGENT | Types::SET)
}

pub fn overflow(_: &mut Machine) -> Outcome {
    fail("the result is too large for a number")
}

pub fn divide_by_zero(_: &mut Machine) -> Outcome {
    fail("cannot divide by zero")
}

impl Machine {
    #[inline(always)]
    pub fn wrong_type<T>(&self, value: Value, wanted: Types) -> Outcome<T> {
        Err(self.type_fault(value, wanted))
    }

    #[cold]
    #[inline(never)]
    fn type_fault(&self, value: Value, wanted: Types) -> Fault {
        if self.world.is_dead(value) && wanted.overlaps(Types::of(value)) {
            let kind = Kind::of(value).name();
            return Fault::new(format!(
                "that {kind} is no longer in the world; test it with != nobody"
            ));
        }
        let given = self.describe(value);
        let advice = match value {
            Value::NOBODY if wanted.overlaps(Types::AGENT) => "; test it with != nobody",
            Value::ZERO => "; a variable is 0 until it is set",
            _ => "",
        };
        Fault::new(format!("this needs {wanted}, but got {given}{advice}"))
    }

    /// Refuses a list or string that is too long, or one more than memory will hold.
    #[inline]
    pub fn check_size(&self, length: usize) -> Outcome {
        if length > LONGEST {
            return Err(too_long(length));
        }
        // Garbage counts here, so this allows more than the collector does.
        if self.heap.words() + self.work.top + length > MOST_HEAP_WORDS / 2 * 3 {
            return fail(HEAP_IS_FULL);
        }
        Ok(())
    }
}

#[cold]
#[inline(never)]
fn too_long(length: usize) -> Fault {
    Fault::new(format!("a list or string holds at most {LONGEST} items, not {length}"))
}
