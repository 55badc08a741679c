//! Calls to primitives and to the model's procedures.

use super::{Got, Lowering};
use crate::code::{Local, Op, Repr};
use crate::primitives::{Body, Entry, Form, Input, Primitive};
use crate::syntax::tree::{Node, What};
use crate::values::{Types, Value};

impl Lowering<'_> {
    pub(super) fn call_primitive(
        &mut self,
        primitive: &Primitive,
        entry: Entry,
        breed: Value,
        inputs: &[Node],
    ) -> Got {
        if primitive.takes_breed {
            self.emit(Op::Value(breed));
        }
        let result = match primitive.takes_second_first {
            true => self.second_input_first(primitive, inputs),
            false => self.inputs_in_order(primitive, inputs),
        };
        self.emit(Op::Runtime(entry, self.site()));
        if primitive.gives_batch {
            return Got::Loose(result);
        }
        self.allocations += usize::from(primitive.runs_code || result.overlaps(Types::OBJECT));
        Got::Value(result)
    }

    /// Leaves a primitive's inputs, and gives the types of its result.
    fn inputs_in_order(&mut self, primitive: &Primitive, inputs: &[Node]) -> Types {
        let mut result = primitive.result.unwrap_or(Types::NONE);
        for (place, &input) in primitive.inputs.iter().enumerate() {
            let types = match input {
                Input::Rest(_) => self.rest(&inputs[place..]),
                Input::Commands | Input::OptionalCommands => break,
                Input::Batch(_) => self.loose(&inputs[place]),
                Input::PatchVariable => {
                    self.emit(Op::Value(inputs[place].constant().unwrap_or_default()));
                    Types::NONE
                }
                _ => self.value(&inputs[place]),
            };
            let later = inputs.get(place + 1..).unwrap_or_default();
            if !types.within(input.types()) && later.iter().any(may_have_effect) {
                self.check_type(input.types());
            }
            if types.overlaps(Types::OBJECT)
                && (primitive.runs_code || later.iter().any(|own| own.runs_code))
            {
                let held = self.hold(types);
                self.emit(Op::Get(held));
            }
            if primitive.picks_from == Some(place) {
                result = picked(result, types);
            }
        }
        result
    }

    fn second_input_first(&mut self, primitive: &Primitive, inputs: &[Node]) -> Types {
        let types = match primitive.inputs[1] {
            Input::Batch(_) => self.loose(&inputs[1]),
            _ => self.value(&inputs[1]),
        };
        let second = self.hold(if inputs[0].runs_code { types } else { Types::NONE });
        self.value(&inputs[0]);
        self.emit(Op::Get(second));
        primitive.result.unwrap_or(Types::NONE)
    }

    /// Leaves a batch of some inputs' values.
    pub(super) fn rest(&mut self, inputs: &[Node]) -> Types {
        self.begin_batch(inputs.len());
        for input in inputs {
            self.scoped(|this| {
                this.value(input);
                let item = this.store(Repr::Value);
                this.push(item);
            });
        }
        Types::NONE
    }

    pub(super) fn call(&mut self, procedure: usize, inputs: &[Node]) -> Got {
        let header = &self.unit.names.procedures[procedure];
        self.require(header.kinds);
        if let Some(size) = self.inlined_size(procedure) {
            return self.inline(procedure, size, inputs);
        }
        // Every circle of calls has one that leads back, so recursion pauses as loops do.
        if (procedure..self.unit.names.procedures.len()).contains(&self.function_id()) {
            self.let_collector_run();
        }
        let mut held = Vec::new();
        for (place, input) in inputs.iter().enumerate() {
            let types = self.value(input);
            let is_at_risk = inputs[place + 1..].iter().any(|own| own.runs_code);
            held.push(self.hold(if is_at_risk { types } else { Types::NONE }));
        }
        for (slot, input) in (0..).zip(held) {
            self.emit(Op::Pass(input, slot));
        }
        self.enter(Some(procedure as u32), header.reports);
        Got::Value(Types::ANY)
    }

    pub(super) fn enter(&mut self, procedure: Option<u32>, reports: bool) {
        let takes_turns = !reports && self.scope.takes_turns;
        self.allocations += 1;
        self.emit(Op::Call { procedure, site: self.site(), takes_turns });
    }

    pub(super) fn call_command(&mut self, procedure: usize, inputs: &[Node]) {
        self.call(procedure, inputs);
        self.emit(self.last_call_stopped().map_or(Op::Drop, Op::Set));
    }

    /// The local that keeps how a call ends, if this is directly in top-level code.
    pub(super) fn last_call_stopped(&self) -> Option<Local> {
        self.stopped.filter(|_| self.scope.next_agent.is_none() && self.inlined.is_empty())
    }
}

/// Whether working out a reporter may draw or change something. NetLogo refuses a wrong input before
/// it works out the next, so a model that catches the error can tell.
pub(super) fn may_have_effect(node: &Node) -> bool {
    use Form::{Arithmetic, Compare, Count, List, Me, Myself, PatchHere, Unary};
    match &node.what {
        What::Primitive(primitive, _, inputs) => {
            let is_harmless = match primitive.body {
                Body::Form(Arithmetic(_) | Unary(_) | Compare(_)) => true,
                Body::Form(Count | List | Me | Myself | PatchHere) => true,
                _ => primitive.is_pure,
            };
            !is_harmless || inputs.iter().any(may_have_effect)
        }
        _ => node.runs_code,
    }
}

/// Narrows the result of something that picks agents out of `source`.
pub(super) fn picked(result: Types, source: Types) -> Types {
    if source.overlaps(Types::LIST) && result.overlaps(Types::LIST) {
        return result;
    }
    let kinds = (source & Types::SET).kinds();
    match result {
        Types::ANY => kinds.agents() | Types::NOBODY,
        _ => result & (kinds.agents() | kinds.sets() | Types::NOBODY),
    }
}
