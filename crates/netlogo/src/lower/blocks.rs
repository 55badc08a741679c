//! Writing branches, loops and the blocks that catch failures.

use super::Lowering;
use crate::code::{Binary, Label, Local, Op, Register, Repr, Unary};
use crate::machine::support;

impl Lowering<'_> {
    /// Code that may not run tells nothing about who is running afterwards.
    fn perhaps(&mut self, lower: impl FnOnce(&mut Self)) {
        let kinds = self.scope.kinds;
        self.scoped(lower);
        self.scope.kinds = kinds;
    }

    /// Runs something if the truth value on the stack is true.
    pub(super) fn when(&mut self, then: impl FnOnce(&mut Self)) {
        self.emit(Op::If);
        self.perhaps(then);
        self.emit(Op::End);
    }

    pub(super) fn unless(&mut self, then: impl FnOnce(&mut Self)) {
        self.unary(Unary::Not);
        self.when(then);
    }

    /// As [`Self::when`], for what seldom happens.
    pub(super) fn in_case(&mut self, then: impl FnOnce(&mut Self)) {
        self.emit(Op::Seldom);
        self.when(then);
    }

    /// As [`Self::unless`], for what seldom happens.
    pub(super) fn failing_that(&mut self, then: impl FnOnce(&mut Self)) {
        self.unary(Unary::Not);
        self.in_case(then);
    }

    /// Runs the quick way to do something, and the slow way if that leaves for its label.
    pub(super) fn shortcut(
        &mut self,
        quick: impl FnOnce(&mut Self, Label),
        slow: impl FnOnce(&mut Self),
    ) {
        self.block(|this, done| {
            this.block(|this, give_up| {
                quick(this, give_up);
                this.emit(Op::Jump(done));
            });
            slow(this);
        });
    }

    /// As [`Self::shortcut`], for ways that each leave an operand.
    pub(super) fn shortcut_to(
        &mut self,
        repr: Repr,
        quick: impl FnOnce(&mut Self, Label),
        slow: impl FnOnce(&mut Self),
    ) {
        let result = self.code.local(repr);
        let quick = |this: &mut Self, give_up| {
            quick(this, give_up);
            this.emit(Op::Set(result));
        };
        self.shortcut(quick, |this| {
            slow(this);
            this.emit(Op::Set(result));
        });
        self.emit(Op::Get(result));
    }

    /// Leaves for a label unless the truth value on the stack is true, as it nearly always is.
    pub(super) fn expect(&mut self, otherwise: Label) {
        self.emit_all([Op::Unary(Unary::Not), Op::Seldom, Op::JumpIf(otherwise)]);
    }

    pub(super) fn either(
        &mut self,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        self.emit(Op::If);
        self.perhaps(then);
        self.emit(Op::Else);
        self.perhaps(otherwise);
        self.emit(Op::End);
    }

    /// As [`Self::either`], for branches that each leave an operand.
    pub(super) fn choose(
        &mut self,
        repr: Repr,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let result = self.code.local(repr);
        self.emit(Op::If);
        self.perhaps(then);
        self.emit_all([Op::Set(result), Op::Else]);
        self.perhaps(otherwise);
        self.emit_all([Op::Set(result), Op::End, Op::Get(result)]);
    }

    /// A block, whose label leads to its end.
    pub(super) fn block(&mut self, body: impl FnOnce(&mut Self, Label)) {
        let label = self.code.label();
        self.emit(Op::Block(label));
        self.perhaps(|this| body(this, label));
        self.emit(Op::End);
    }

    /// A loop that runs until its body jumps to the label. One that `may_not_end`, or that
    /// allocates, lets the collector run.
    pub(super) fn repeatedly(&mut self, may_not_end: bool, body: impl FnOnce(&mut Self, Label)) {
        self.block(|this, done| {
            let (again, allocations) = (this.code.label(), this.allocations);
            this.emit(Op::Loop(again));
            this.perhaps(|this| body(this, done));
            if may_not_end || this.allocations > allocations {
                this.let_collector_run();
            }
            this.emit_all([Op::Jump(again), Op::End]);
        });
    }

    /// Leaves for a label unless one `Int` local is less than another.
    pub(super) fn leave_unless_less(&mut self, first: Local, second: Local, label: Label) {
        self.emit_all([Op::Get(first), Op::Get(second), Op::Binary(Binary::IntLess)]);
        self.emit_all([Op::Unary(Unary::Not), Op::JumpIf(label)]);
    }

    pub(super) fn let_collector_run(&mut self) {
        self.emit(Op::Read(Register::CollectionIsDue));
        self.in_case(|this| this.perform(support::pause));
    }

    /// Runs `attempt`, and then `remedy` if it failed or left by a signal.
    pub(super) fn catching(
        &mut self,
        attempt: impl FnOnce(&mut Self),
        remedy: impl FnOnce(&mut Self),
    ) {
        self.block(|this, done| {
            let outer = this.scope;
            this.block(|this, catch| {
                this.scope.catch = catch;
                attempt(this);
                this.emit(Op::Jump(done));
            });
            this.scope = outer;
            remedy(this);
        });
    }

    /// As [`Self::catching`], but `remedy` finds the work stack as it was before the attempt.
    pub(super) fn recovering(
        &mut self,
        attempt: impl FnOnce(&mut Self),
        remedy: impl FnOnce(&mut Self),
    ) {
        self.emit(Op::Read(Register::WorkTop));
        let top = self.store(Repr::Int);
        self.catching(attempt, |this| {
            this.emit_all([Op::Get(top), Op::Write(Register::WorkTop)]);
            remedy(this);
        });
    }
}
