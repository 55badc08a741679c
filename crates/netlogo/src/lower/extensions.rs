//! The primitives of extensions that take a block, and those that we lack.

use super::{Got, Lowering};
use crate::code::Op;
use crate::machine::batches;
use crate::primitives::{Entry, Primitive, Shuffle};
use crate::syntax::source::Position;
use crate::syntax::tree::Node;
use crate::values::{Types, Value};

impl Lowering<'_> {
    /// Has each agent of the last input but one answer the last, and calls a function with all that.
    pub(super) fn survey(
        &mut self,
        own: &Primitive,
        entry: Entry,
        shuffle: Shuffle,
        inputs: &[Node],
    ) -> Got {
        let [numbers @ .., agents, question] = inputs else {
            unreachable!("the parser gives both")
        };
        for number in numbers {
            self.value(number);
        }
        let types = self.loose(agents) & Types::SET;
        if shuffle == Shuffle::First {
            self.runtime(batches::shuffle);
        }
        let walk = self.ask_each(types, question.inside(), shuffle == Shuffle::AsAsked);
        self.emit(Op::Get(walk.batch));
        self.place(walk.end);
        self.runtime(batches::close_up);
        self.emit(Op::Runtime(entry, self.site()));
        self.allocations += 1;
        Got::Value(own.result.unwrap_or(Types::ANY))
    }

    /// Runs the last input between two functions. The second is called even if the block fails.
    pub(super) fn around(&mut self, own: &Primitive, [enter, leave]: [Entry; 2], inputs: &[Node]) {
        self.call_primitive(own, enter, Value::ZERO, inputs);
        self.emit(Op::Drop);
        let leave = |this: &mut Self| this.emit_all([Op::Runtime(leave, this.site()), Op::Drop]);
        self.catching(
            |this| this.alone_block(&inputs[inputs.len() - 1]),
            |this| {
                leave(this);
                this.emit(Op::Jump(this.scope.catch));
            },
        );
        leave(self);
        self.leave_if_dead();
    }

    /// A model that never runs such a primitive works all the same.
    pub(super) fn refuse_lacking(&mut self) {
        let position = Position { source: self.definition.source.clone(), at: self.at };
        self.refuse(&format!("{} is not available in Formicary", position.word()));
    }
}
