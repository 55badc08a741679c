//! Handing code to other agents: `ask`, `of`, and the blocks of commands that make agents.

use super::{Anonymity, Got, Lowering, Scope};
use crate::code::{Binary, Local, Op, Register, Repr, Unary};
use crate::machine::{Signal, batches, support};
use crate::primitives::{Entry, Form, Primitive};
use crate::syntax::tree::{Node, What};
use crate::values::{Kind, Kinds, Types, Value};
use crate::world::fields::HANDLE;

/// The kinds of agent that a value of these types may be or hold.
pub(super) fn kinds_among(types: Types) -> Kinds {
    Some(types.kinds()).filter(|&kinds| kinds != Kinds::NONE).unwrap_or(Kinds::AGENT)
}

impl Lowering<'_> {
    /// Fails unless the running agent is of one of these kinds.
    pub(super) fn require(&mut self, kinds: Kinds) {
        if self.scope.kinds.within(kinds) {
            return;
        }
        self.has_kind(self.scope.me, kinds);
        self.failing_that(|this| {
            this.emit(Op::Value(Value::place(kinds.0.into())));
            this.fail(support::wrong_agent);
        });
        let both = self.scope.kinds & kinds;
        self.scope.kinds = if both == Kinds::NONE { kinds } else { both };
    }

    /// Tests the kind of a local that is an agent or the observer.
    fn has_kind(&mut self, agent: Local, kinds: Kinds) {
        if let Some(kind) = Kind::ALL.into_iter().find(|&kind| kinds == kind.into()) {
            return self.has_tag(agent, Value::dead(kind));
        }
        self.emit_all([Op::Int(kinds.0.into()), Op::Get(agent), Op::Unary(Unary::Tag)]);
        self.with_int(Binary::IntAdd, -(Value::FIRST_TAG as i32));
        self.binary(Binary::IntShiftRight);
        self.with_int(Binary::IntAnd, 1);
    }

    /// Tests whether a local is a turtle, a patch or a link.
    fn is_agent(&mut self, value: Local) {
        let first = Value::FIRST_TAG as i32;
        self.emit_all([Op::Int(first), Op::Get(value), Op::Unary(Unary::Tag)]);
        self.emit_all([Op::Binary(Binary::IntLess), Op::Get(value), Op::Unary(Unary::Tag)]);
        self.with_int(Binary::IntLess, first + 4);
        self.binary(Binary::IntAnd);
    }

    /// Tests whether a local is a turtle or link that has died.
    pub(super) fn is_dead(&mut self, value: Local, types: Types) {
        let lacks_record = |this: &mut Self, kind: Kind| {
            this.load_field(kind, value, HANDLE);
            this.emit_all([Op::Get(value), Op::Binary(Binary::Same), Op::Unary(Unary::Not)]);
        };
        let mortal = [(Kind::Turtle, Types::TURTLE), (Kind::Link, Types::LINK)];
        match mortal.into_iter().find(|(_, own)| types.overlaps(*own)) {
            None => self.emit(Op::Int(0)),
            Some((kind, own)) if own == types => lacks_record(self, kind),
            Some((kind, own)) => {
                self.has_tag(value, Value::dead(kind));
                let rest = |this: &mut Self| {
                    this.is_dead(value, Types(types.0 & !own.0 | Types::NOBODY.0))
                };
                self.choose(Repr::Int, |this| lacks_record(this, kind), rest);
            }
        }
    }

    /// As [`Self::is_dead`], but also true of a patch that `resize-world` has taken away.
    pub(super) fn is_gone(&mut self, agent: Local, types: Types) {
        self.is_dead(agent, types);
        if !types.overlaps(Types::PATCH) {
            return;
        }
        self.emit_all([Op::Get(agent), Op::Unary(Unary::AsInt), Op::Read(Register::PatchCount)]);
        self.emit_all([Op::Binary(Binary::IntLess), Op::Unary(Unary::Not)]);
        if types != Types::PATCH {
            self.has_tag(agent, Value::patch(0));
            self.binary(Binary::IntAnd);
        }
        self.binary(Binary::IntOr);
    }

    /// Ends the running agent's code, since it has died.
    pub(super) fn leave_dead(&mut self) {
        match self.scope.after_death {
            Some(next) => self.emit(Op::Jump(next)),
            None => self.raise(Signal::Died),
        }
    }

    pub(super) fn leave_if_dead(&mut self) {
        let kinds = self.scope.kinds;
        if kinds.overlaps(Kinds::TURTLE_OR_LINK) {
            let observer =
                if kinds.overlaps(Kinds::OBSERVER) { Types::NOBODY } else { Types::NONE };
            self.is_dead(self.scope.me, kinds.agents() | observer);
            self.in_case(Self::leave_dead);
        }
    }

    pub(super) fn relative(&mut self, form: Form) -> Got {
        match form {
            Form::PatchHere => {
                self.own_patch();
                Got::Value(Types::PATCH)
            }
            Form::Myself if self.scope.askers.within(Kinds::AGENT) => {
                self.emit(Op::Get(self.scope.myself));
                Got::Value(self.scope.askers.agents())
            }
            Form::Myself => {
                self.is(self.scope.myself, Value::OBSERVER);
                self.in_case(|this| {
                    this.refuse("no other agent asked this one, so there is no myself")
                });
                self.emit(Op::Get(self.scope.myself));
                Got::Value(Types::AGENT)
            }
            _ => {
                self.emit(Op::Get(self.scope.me));
                Got::Value(self.scope.kinds.agents())
            }
        }
    }

    /// Lowers something that another agent runs.
    pub(super) fn as_agent<T>(
        &mut self,
        agent: Local,
        kinds: Kinds,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.scope;
        self.scope = Scope { me: agent, myself: outer.me, kinds, askers: outer.kinds, ..outer };
        let result = lower(self);
        self.scope = outer;
        result
    }

    /// Commands that the running agent leaves by `stop` or by dying, and runs in one turn.
    pub(super) fn alone_block(&mut self, block: &Node) {
        self.within_block(|this| {
            this.scope.can_report = false;
            this.command(block);
        });
    }

    pub(super) fn within_block(&mut self, lower: impl FnOnce(&mut Self)) {
        self.block(|this, next| {
            let commands = |this: &mut Self| {
                let (next_agent, after_death) = (Some(next), Some(next));
                this.scope = Scope { next_agent, after_death, takes_turns: false, ..this.scope };
                if this.scope.anonymity == Anonymity::Directly {
                    this.scope.anonymity = Anonymity::InBlock;
                }
                lower(this);
            };
            this.catching(commands, |this| {
                this.signal_is(Signal::Ended);
                this.unless(|this| this.catch_only(Signal::Died));
            });
        });
    }

    /// A block that an agent runs as if it had asked itself, so that it is its own `myself`.
    pub(super) fn own_block(&mut self, block: &Node) {
        self.as_agent(self.scope.me, self.scope.kinds, |this| this.alone_block(block));
    }

    /// Fails unless a local is a living agent.
    fn check_target(&mut self, target: Local, types: Types) {
        let refuse = |this: &mut Self| {
            this.emit(Op::Get(target));
            this.fail(support::bad_target::<()>);
        };
        if !types.within(Types::AGENT) {
            self.is_agent(target);
            self.failing_that(refuse);
        }
        self.is_gone(target, types & Types::AGENT);
        self.in_case(refuse);
    }

    pub(super) fn ask(&mut self, inputs: &[Node]) {
        let got = self.expression(&inputs[0]);
        if got.types().overlaps(Types::SET) {
            // The observer has more to do than to make a batch.
            let is_by_agent = self.scope.kinds.within(Kinds::AGENT);
            let set = if is_by_agent { got } else { Got::Value(got.types()) };
            self.make_batch(set, batches::begin_ask);
            return self.ask_batch(got.types(), &inputs[1]);
        }
        let types = self.settle(got);
        let target = self.store(Repr::Value);
        self.check_target(target, types);
        self.as_agent(target, kinds_among(types), |this| this.alone_block(&inputs[1]));
        self.leave_if_dead();
    }

    fn ask_batch(&mut self, types: Types, block: &Node) {
        let walk = self.begin_walk(types);
        self.ask_all(walk, block);
        self.end_walk(walk);
        self.leave_if_dead();
    }

    /// New agents are not shuffled if they have nothing to do, unless an extension made them.
    pub(super) fn create(&mut self, own: &Primitive, entry: Entry, breed: Value, inputs: &[Node]) {
        self.call_primitive(own, entry, breed, inputs);
        match inputs.get(own.inputs.len() - 1) {
            Some(block @ Node { what: What::Commands(commands), .. }) if !commands.is_empty() => {
                self.ask_batch(own.made().sets(), block);
            }
            _ => {
                if own.name().contains(':') {
                    self.runtime(batches::shuffle);
                }
                self.emit_all([Op::Unary(Unary::AsInt), Op::Write(Register::WorkTop)]);
            }
        }
    }

    pub(super) fn of(&mut self, inputs: &[Node]) -> Got {
        let (reporter, got) = (inputs[0].inside(), self.expression(&inputs[1]));
        if !got.types().overlaps(Types::SET) {
            let types = self.settle(got);
            let target = self.store(Repr::Value);
            return self.of_agent(reporter, target, types);
        }
        let types = self.boxed(got);
        if !types.overlaps(Types::AGENT) {
            self.of_set(reporter, got);
            return Got::Loose(Types::LIST);
        }
        // Writing out a reporter with blocks twice would double the code at each level of nesting.
        if reporter.runs_code {
            self.of_set(reporter, got);
            return Got::Loose(Types::ANY);
        }
        let target = self.store(Repr::Value);
        let single = |this: &mut Self| {
            let got = this.of_agent(reporter, target, types & Types::AGENT);
            this.settle(got);
        };
        self.is_agent(target);
        self.choose(Repr::Value, single, |this| {
            this.emit(Op::Get(target));
            this.of_set(reporter, got);
        });
        Got::Loose(Types::ANY)
    }

    fn of_agent(&mut self, reporter: &Node, target: Local, types: Types) -> Got {
        self.check_target(target, types);
        self.as_agent(target, kinds_among(types), |this| this.expression(reporter))
    }

    /// Each result takes the place of an agent that has had its turn.
    fn of_set(&mut self, reporter: &Node, target: Got) {
        self.make_batch(target, batches::begin_shuffle);
        let walk = self.begin_walk(target.types());
        self.emit(Op::Get(walk.start));
        let filled = self.store(Repr::Int);
        self.walk_shuffled(walk, reporter.runs_code, |this, _| {
            this.as_agent(walk.agent, walk.kinds, |this| this.value(reporter));
            let result = this.store(Repr::Value);
            this.put(filled, result);
            this.increment(filled);
        });
        self.emit_all([Op::Get(filled), Op::Write(Register::WorkTop)]);
        if target.types().overlaps(Types::AGENT) {
            self.emit(Op::Get(walk.batch));
            self.runtime(batches::finish_of);
        } else {
            self.emit_all([Op::Get(walk.start), Op::Unary(Unary::AsBatch)]);
        }
    }
}
