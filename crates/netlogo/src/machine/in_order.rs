//! The steps of an `ask` that is not shuffled, since [its order cannot matter](crate::lower).

use super::Machine;
use crate::primitives::Place;
use crate::values::{Batch, Kind, List, Value};

/// Pushes the present values of some fields, if a batch's agents are of the expected kind.
pub fn begin(machine: &mut Machine, batch: Value, Place(kind): Place, fields: List) -> bool {
    let (batch, Machine { world, work, .. }) = (Batch(batch), machine);
    let Some(kind) = batch.kind().filter(|&own| own as usize == kind) else { return false };
    if kind == Kind::Patch && batch.may_hold_dead() {
        return false;
    }
    let count = work.top - batch.start();
    for field in fields.iter().map(Value::index) {
        let top = work.reserve(count);
        let (below, above) = work.cells.split_at_mut(top);
        let pairs = above.iter_mut().zip(&below[batch.start()..][..count]);
        match kind {
            Kind::Patch if batch.is_breed() => {
                above[..count].copy_from_slice(world.patches.column(field));
            }
            Kind::Patch => pairs.for_each(|(old, own)| *old = world.patches.get(own.slot(), field)),
            _ => pairs.for_each(|(old, &own)| *old = world.records(kind).get(own, field)),
        }
        work.top += count;
    }
    true
}

/// Uses up the draws that shuffling the batch would have taken.
pub fn finish(machine: &mut Machine, batch: Value, Place(end): Place) {
    machine.random.skip_shuffle(end - Batch(batch).start());
}

/// Puts back the values that [`begin`] has pushed, and forgets the error.
pub fn undo(machine: &mut Machine, batch: Value, Place(end): Place, fields: List) {
    let (agents, old) = machine.work.cells[Batch(batch).start()..].split_at(end - batch.index());
    for (field, old) in fields.iter().zip(old.chunks(agents.len())) {
        for (&agent, &value) in agents.iter().zip(old) {
            machine.world.set(agent, field.index(), value);
        }
    }
    (machine.work.top, machine.failure) = (end, None);
}
