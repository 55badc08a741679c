//! Commands that decide what runs next.

use super::{Anonymity, Got, Lowering, Outermost, STOPPED};
use crate::code::{Binary, Label, Local, Op, Register, Repr, Unary};
use crate::machine::{Signal, loops, support};
use crate::primitives::{Form, clock, movement, numbers};
use crate::syntax::tree::{Node, Role, What};
use crate::values::{Types, Value};

/// The turns after which a loop is first worth reporting.
const LONG_LOOP: i32 = 16;
const LONG_REPEAT: i32 = 256;

impl Lowering<'_> {
    pub(super) fn command_form(&mut self, form: Form, inputs: &[Node]) {
        match form {
            Form::If => {
                self.condition(&inputs[0]);
                self.when(|this| this.command(&inputs[1]));
            }
            Form::IfElse => self.branches(inputs, Self::command, |_| {}),
            Form::While => self.watched_loop(LONG_LOOP, |this, done| {
                this.condition(inputs[0].inside());
                this.emit_all([Op::Unary(Unary::Not), Op::JumpIf(done)]);
                this.command(&inputs[1]);
            }),
            Form::Loop => self.watched_loop(LONG_LOOP, |this, _| this.command(&inputs[0])),
            Form::Repeat => self.repeat(inputs),
            Form::Every => {
                self.value(&inputs[0]);
                self.emit_all([
                    Op::Value(Value::place(self.id)),
                    Op::Value(Value::place(self.at as usize)),
                ]);
                self.runtime(clock::is_time);
                self.unary(Unary::AsInt);
                self.when(|this| this.command(&inputs[1]));
            }
            Form::Carefully => self.carefully(inputs),
            Form::Stop => self.stop(),
            Form::Report => {
                let types = self.value(&inputs[0]);
                self.report(types);
            }
            Form::Forward | Form::Back => self.forward(&inputs[0], form == Form::Back),
            Form::Die => {
                self.perform(support::die);
                self.leave_dead();
            }
            Form::Ask => self.ask(inputs),
            Form::WithoutInterruption => {
                self.own_block(&inputs[0]);
                self.leave_if_dead();
            }
            Form::WithLocalRandomness => self.with_local_randomness(&inputs[0]),
            Form::Foreach => self.foreach(inputs),
            Form::Run => _ = self.run(inputs, false),
            _ => unreachable!("the other forms are reporters"),
        }
    }

    /// Conditions that each have a block, and perhaps a last block for when none is true.
    pub(super) fn branches(
        &mut self,
        inputs: &[Node],
        mut branch: impl FnMut(&mut Self, &Node),
        otherwise: impl FnOnce(&mut Self),
    ) {
        self.block(|this, done| {
            for pair in inputs.chunks_exact(2) {
                this.condition(&pair[0]);
                this.when(|this| {
                    branch(this, &pair[1]);
                    this.emit(Op::Jump(done));
                });
            }
            match inputs.chunks_exact(2).remainder() {
                [last] => branch(this, last),
                _ => otherwise(this),
            }
        });
    }

    /// A loop that may not end. It says where it is after `long` turns, and each time they double.
    fn watched_loop(&mut self, long: i32, body: impl FnOnce(&mut Self, Label)) {
        let (at, turns, next) = (self.at, self.store_int(0), self.store_int(long));
        self.repeatedly(true, |this, done| {
            this.increment(turns);
            this.emit_all([Op::Get(turns), Op::Get(next), Op::Binary(Binary::IntEqual)]);
            this.in_case(|this| {
                this.emit_all([Op::Get(next), Op::Get(next), Op::Binary(Binary::IntAdd)]);
                this.emit_all([Op::Set(next), Op::Value(Value::place(this.id))]);
                this.emit(Op::Value(Value::place(at as usize)));
                this.place(turns);
                this.perform(loops::still_turning);
            });
            body(this, done);
        });
    }

    fn repeat(&mut self, inputs: &[Node]) {
        self.value(&inputs[0]);
        self.runtime(numbers::int);
        self.unary(Unary::AsNumber);
        let left = self.store(Repr::Number);
        self.watched_loop(LONG_REPEAT, |this, done| {
            this.emit_all([Op::Get(left), Op::Number(0.0), Op::Binary(Binary::AtMost)]);
            this.emit_all([Op::JumpIf(done), Op::Get(left), Op::Number(1.0)]);
            this.emit_all([Op::Binary(Binary::Subtract), Op::Set(left)]);
            this.command(&inputs[1]);
        });
    }

    /// Tests why the last call did not come back as usual.
    pub(super) fn signal_is(&mut self, signal: Signal) {
        self.emit(Op::Read(Register::Signal));
        self.with_int(Binary::IntEqual, signal as i32);
    }

    /// Passes on anything but one signal.
    pub(super) fn catch_only(&mut self, signal: Signal) {
        self.signal_is(signal);
        self.emit_all([Op::Unary(Unary::Not), Op::JumpIf(self.scope.catch)]);
    }

    pub(super) fn raise(&mut self, signal: Signal) {
        self.emit_all([Op::Int(self.at as i32), Op::Set(Local::SITE)]);
        self.emit_all([Op::Int(signal as i32), Op::Write(Register::Signal)]);
        self.emit(Op::Jump(self.scope.catch));
    }

    fn carefully(&mut self, inputs: &[Node]) {
        let What::Local(message) = inputs[1].what else {
            unreachable!("the parser adds a variable")
        };
        self.recovering(
            |this| this.attempt(&inputs[0]),
            |this| {
                this.catch_only(Signal::Error);
                this.allocations += 1;
                this.runtime(support::take_error);
                this.bind(message, Got::Value(Types::TEXT));
                this.command(&inputs[2]);
            },
        );
        self.leave_if_dead();
    }

    /// The first block of `carefully`. Until NetLogo 7, the agent is its own `myself` there.
    fn attempt(&mut self, block: &Node) {
        if self.unit.names.version.0 < 7 {
            (self.scope.myself, self.scope.askers) = (self.scope.me, self.scope.kinds);
        }
        self.within_block(|this| this.command(block));
    }

    pub(super) fn stop(&mut self) {
        match (self.scope.next_agent, self.outermost) {
            _ if self.scope.anonymity == Anonymity::InBlock => self.raise(Signal::Stop),
            (Some(next), _) => self.emit(Op::Jump(next)),
            (_, Outermost::Anonymous) => self.raise(Signal::Stop),
            (_, Outermost::Named(Role::Reporter)) => {
                self.refuse("a procedure that starts with to-report cannot stop; use report");
            }
            _ if self.is_directly_in_string() => self.raise(Signal::Ended),
            _ => {
                self.emit(Op::Value(STOPPED));
                self.give_back(Types::BOOLEAN);
            }
        }
    }

    fn is_directly_in_string(&self) -> bool {
        self.inlined.is_empty() && self.unit.snippet.as_ref().is_some_and(|own| own.is_string())
    }

    /// Reports the value on the stack.
    pub(super) fn report(&mut self, types: Types) {
        match (self.scope.can_report, self.outermost) {
            (true, Outermost::Named(Role::Reporter)) => self.give_back(types),
            (true, Outermost::Anonymous) => self.fail(support::carry_report),
            _ => {
                self.emit(Op::Drop);
                self.refuse("report only works directly in a procedure that starts with to-report");
            }
        }
    }

    /// Under `ask-concurrent`, each step of a long move is a turn.
    fn forward(&mut self, distance: &Node, is_back: bool) {
        if !is_back && self.short_step(distance).is_some() {
            return;
        }
        self.number(distance);
        if is_back {
            self.unary(Unary::Negate);
        }
        self.unary(Unary::FromNumber);
        if !self.scope.takes_turns {
            return self.perform(movement::forward);
        }
        let left = self.store(Repr::Value);
        let in_turns = |this: &mut Self| {
            this.repeatedly(false, |this, done| {
                this.emit(Op::Get(left));
                this.runtime(movement::stride);
                this.emit_all([Op::Set(left), Op::EndTurn]);
                this.is(left, Value::ZERO);
                this.emit(Op::JumpIf(done));
            });
        };
        self.emit(Op::TakesTurns);
        self.either(in_turns, |this| {
            this.emit(Op::Get(left));
            this.perform(movement::forward);
        });
    }

    fn with_local_randomness(&mut self, block: &Node) {
        self.perform(support::save_randomness);
        self.catching(
            |this| this.own_block(block),
            |this| {
                this.perform(support::restore_randomness);
                this.emit(Op::Jump(this.scope.catch));
            },
        );
        self.perform(support::restore_randomness);
        self.leave_if_dead();
    }
}
