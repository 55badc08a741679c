//! Writing a small procedure out where agents call it. That saves the call, and tells its code the
//! types of its inputs and who is running.

use super::{Anonymity, FINISHED, Got, Lowering, Outermost, Scope};
use crate::code::{Label, Local, Op, Repr};
use crate::extensions::profiler;
use crate::syntax::tree::{Node, Role, What};
use crate::values::{Kinds, Types};
use std::mem::replace;

/// The most nodes of a procedure, and of all that are being written out within one another.
const LARGEST: usize = 100;
const LARGEST_CHAIN: usize = 200;
/// A function with more ops than this takes in no more.
const MOST_OPS: usize = 6000;

/// A procedure that is being written out.
#[derive(Clone, Copy)]
pub(super) struct Inlined {
    caller: usize,
    size: usize,
    /// Where `stop` and `report` lead.
    pub exit: Label,
    result: Local,
    /// Of all that it has reported so far.
    types: Types,
}

/// The number of nodes. None if there is an anonymous procedure, which must be made only once.
pub fn size_of(node: &Node) -> Option<usize> {
    let inner = match &node.what {
        What::Literal(_) | What::Local(_) | What::Global(_) | What::Own(_) => 0,
        What::Primitive(.., nodes) | What::Call(_, nodes) | What::Commands(nodes) => {
            nodes.iter().map(size_of).sum::<Option<usize>>()?
        }
        What::Block(inner) | What::Let(_, inner) | What::Set(_, inner) => size_of(inner)?,
        What::Lambda(lambda) => size_of(&lambda.body).filter(|_| lambda.is_inlined)?,
    };
    Some(1 + inner)
}

impl Lowering<'_> {
    /// A procedure's size, if it is worth writing out here.
    ///
    /// The observer's calls stay calls. A browser optimises a function only for its next call, so a
    /// `go` within a long loop would never be optimised.
    pub(super) fn inlined_size(&self, procedure: usize) -> Option<usize> {
        let is_under_way =
            procedure == self.id || self.inlined.iter().any(|own| own.caller == procedure);
        let is_ruled_out = !self.unit.optimises
            || is_under_way
            || self.scope.kinds == Kinds::OBSERVER
            || self.last_call_stopped().is_some()
            || self.code.ops.len() > MOST_OPS
            || self.unit.names.extensions.contains(&profiler::EXTENSION.name);
        if is_ruled_out {
            return None;
        }
        let chain: usize = self.inlined.iter().map(|own| own.size).sum();
        size_of(&self.unit.procedures[procedure].body)
            .filter(|&size| size <= LARGEST && chain + size <= LARGEST_CHAIN)
    }

    pub(super) fn inline(&mut self, procedure: usize, size: usize, inputs: &[Node]) -> Got {
        let callee = &self.unit.procedures[procedure];
        let mut bindings = vec![None; callee.locals.len()];
        for ((binding, local), input) in bindings.iter_mut().zip(&callee.locals).zip(inputs) {
            let got = self.expression(input);
            *binding = Some(self.new_binding(local, got));
        }
        let (exit, result) = (self.code.label(), self.code.local(Repr::Value));
        self.inlined.push(Inlined { caller: self.id, size, exit, result, types: Types::NONE });
        let caller = (
            replace(&mut self.id, procedure),
            replace(&mut self.definition, callee),
            replace(&mut self.outermost, Outermost::Named(callee.role)),
            replace(&mut self.bindings, bindings),
        );
        self.emit(Op::Block(exit));
        self.catching(Self::inlined_body, Self::leave_function);
        self.emit(Op::End);
        (self.id, self.definition, self.outermost, self.bindings) = caller;
        let inlined = self.inlined.pop().expect("it has just been pushed");
        self.emit(if callee.role == Role::Reporter {
            Op::Get(result)
        } else {
            Op::Value(FINISHED)
        });
        Got::Value(if inlined.types == Types::NONE { Types::ANY } else { inlined.types })
    }

    fn inlined_body(&mut self) {
        let reports = self.definition.role == Role::Reporter;
        self.scope = Scope {
            next_agent: None,
            can_report: true,
            anonymity: Anonymity::Outside,
            after_death: self.scope.after_death.filter(|_| !reports),
            takes_turns: self.scope.takes_turns && !reports,
            ..self.scope
        };
        self.at = self.definition.at;
        self.commands_of_procedure(&self.definition.body, reports);
    }

    /// The number of the function that all this is being written into.
    pub(super) fn function_id(&self) -> usize {
        self.inlined.first().map_or(self.id, |outermost| outermost.caller)
    }

    /// Gives the value on the stack to the caller.
    pub(super) fn give_back(&mut self, types: Types) {
        let Some(inlined) = self.inlined.last_mut() else { return self.emit(Op::Return) };
        inlined.types = inlined.types | types;
        let ops = [Op::Set(inlined.result), Op::Jump(inlined.exit)];
        self.emit_all(ops);
    }
}
