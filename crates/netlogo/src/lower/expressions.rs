//! Lowering a node, and turning its result into what its user needs.

use super::{Got, Lowering};
use crate::code::{Binary, Local, Op, Repr, Unary};
use crate::machine::support;
use crate::primitives::{Body, Form};
use crate::syntax::tree::{Node, What};
use crate::values::{Literal, Types, Value};

impl Got {
    pub(super) fn types(self) -> Types {
        match self {
            Self::Number => Types::NUMBER,
            Self::Truth => Types::BOOLEAN,
            Self::Value(types) | Self::Loose(types) => types,
        }
    }
}

impl Lowering<'_> {
    pub(super) fn command(&mut self, node: &Node) {
        // A variable outlives the command that declares it.
        if let What::Let(local, value) = &node.what {
            self.at = node.at;
            let got = self.expression(value);
            return self.bind(*local, got);
        }
        self.scoped(|this| {
            this.at = node.at;
            match &node.what {
                What::Commands(commands) => commands.iter().for_each(|own| this.command(own)),
                What::Set(target, value) => this.assign(target, value),
                What::Call(procedure, inputs) => this.call_command(*procedure, inputs),
                What::Primitive(primitive, breed, inputs) => {
                    this.require(primitive.kinds);
                    match primitive.body {
                        Body::Form(form) => this.command_form(form, inputs),
                        Body::Function(entry) => {
                            if this.command_shortcut(primitive, entry, inputs).is_none() {
                                this.call_primitive(primitive, entry, *breed, inputs);
                                this.emit(Op::Drop);
                            }
                        }
                        Body::Create(entry) => this.create(primitive, entry, *breed, inputs),
                        Body::Around(entries) => this.around(primitive, entries, inputs),
                        Body::Lacking => this.refuse_lacking(),
                        Body::Survey(..) => unreachable!("a survey is a reporter"),
                    }
                    if primitive.ends_turn {
                        this.end_turn();
                    }
                }
                _ => unreachable!("the parser puts only commands here"),
            }
        });
    }

    pub(super) fn end_turn(&mut self) {
        if self.scope.takes_turns {
            self.emit(Op::EndTurn);
        }
    }

    pub(super) fn expression(&mut self, node: &Node) -> Got {
        let got = self.scoped(|this| {
            this.at = node.at;
            this.natural(node)
        });
        if self.unit.optimises {
            return got;
        }
        self.settle(got);
        Got::Value(Types::ANY)
    }

    fn natural(&mut self, node: &Node) -> Got {
        match &node.what {
            What::Literal(Literal::Plain(value)) if value.is_number() => {
                self.emit(Op::Number(value.float()));
                Got::Number
            }
            What::Literal(literal) => {
                self.literal(literal);
                Got::Value(literal.types())
            }
            What::Local(local) => self.read_local(*local),
            What::Global(global) => self.read_global(*global),
            What::Own(own) => self.read_own(*own),
            What::Call(procedure, inputs) => self.call(*procedure, inputs),
            What::Lambda(lambda) => self.closure(lambda),
            What::Primitive(primitive, breed, inputs) => {
                self.require(primitive.kinds);
                match primitive.body {
                    Body::Form(form) => self.reporter_form(form, node, inputs),
                    Body::Function(entry) | Body::Create(entry) => self
                        .fused_sum(node)
                        .or_else(|| self.patch_beside(node))
                        .or_else(|| self.reporter_shortcut(primitive, entry, inputs))
                        .unwrap_or_else(|| self.call_primitive(primitive, entry, *breed, inputs)),
                    Body::Survey(entry, shuffle) => self.survey(primitive, entry, shuffle, inputs),
                    Body::Lacking => {
                        self.refuse_lacking();
                        self.emit(Op::Value(Value::ZERO));
                        Got::Value(Types::ANY)
                    }
                    Body::Around(_) => unreachable!("what runs a block of commands is a command"),
                }
            }
            _ => unreachable!("the parser puts only reporters here"),
        }
    }

    fn reporter_form(&mut self, form: Form, node: &Node, inputs: &[Node]) -> Got {
        match form {
            Form::Arithmetic(_) => self.arithmetic(node),
            Form::Unary(operation) => {
                self.number(&inputs[0]);
                self.unary(operation);
                Got::Number
            }
            Form::Compare(operation) => self.comparison(operation, inputs),
            Form::And | Form::Or | Form::Xor | Form::Not => self.logic(form, inputs),
            Form::IfElseValue => self.if_else_value(inputs),
            Form::Me | Form::Myself | Form::PatchHere => self.relative(form),
            Form::List => {
                self.rest(inputs);
                Got::Loose(Types::LIST)
            }
            Form::Map => self.map(inputs),
            Form::Filter => self.filter(inputs),
            Form::Reduce => self.reduce(inputs),
            Form::NValues => self.n_values(inputs),
            Form::RunResult => self.run(inputs, true),
            Form::Of => self.of(inputs),
            Form::With | Form::Other => self.subset(node, inputs),
            Form::Count => self.count(&inputs[0]),
            Form::Any => self.any(&inputs[0]),
            Form::All => self.all(inputs),
            Form::OneOf => self.one_of(&inputs[0]),
            Form::Ranked(ranking) => self.ranked(ranking, inputs),
            _ => unreachable!("the other forms are commands"),
        }
    }

    /// Makes an operand a value, which may still be a batch.
    pub(super) fn boxed(&mut self, got: Got) -> Types {
        match got {
            Got::Number => self.unary(Unary::FromNumber),
            Got::Truth => self.unary(Unary::FromTruth),
            Got::Value(_) | Got::Loose(_) => {}
        }
        got.types()
    }

    /// Makes an operand a value that can be kept.
    pub(super) fn settle(&mut self, got: Got) -> Types {
        let Got::Loose(types) = got else { return self.boxed(got) };
        self.allocations += 1;
        if types.within(Types::LIST | Types::SET) {
            self.runtime(support::settle);
            return types;
        }
        self.scoped(|this| {
            let value = this.store(Repr::Value);
            this.has_tag(value, Value::FAILED);
            this.when(|this| {
                this.emit(Op::Get(value));
                this.runtime(support::settle);
                this.emit(Op::Set(value));
            });
            this.emit(Op::Get(value));
        });
        types
    }

    /// Tests whether a local has the same tag as `like`.
    pub(super) fn has_tag(&mut self, value: Local, like: Value) {
        self.emit_all([Op::Get(value), Op::Unary(Unary::Tag)]);
        self.with_int(Binary::IntEqual, (like.0 >> 48) as i32);
    }

    pub(super) fn value(&mut self, node: &Node) -> Types {
        let got = self.expression(node);
        self.settle(got)
    }

    /// A value for something that can take a batch.
    pub(super) fn loose(&mut self, node: &Node) -> Types {
        let got = self.expression(node);
        self.boxed(got)
    }

    pub(super) fn number(&mut self, node: &Node) {
        let got = self.expression(node);
        self.need_number(got);
    }

    pub(super) fn need_number(&mut self, got: Got) {
        if got == Got::Number {
            return;
        }
        let types = self.settle(got);
        self.unary(Unary::AsNumber);
        if types == Types::NUMBER {
            return;
        }
        self.scoped(|this| {
            let number = this.store(Repr::Number);
            this.is_number(number);
            this.failing_that(|this| {
                this.emit_all([Op::Get(number), Op::Unary(Unary::FromNumber)]);
                this.wrong_type(Types::NUMBER);
            });
            this.emit(Op::Get(number));
        });
    }

    /// Fails unless the value on the stack, which stays there, is of these types.
    pub(super) fn check_type(&mut self, wanted: Types) {
        if wanted == Types::NUMBER {
            self.need_number(Got::Value(Types::ANY));
            return self.unary(Unary::FromNumber);
        }
        self.emit(Op::Value(Value::place(wanted.0.into())));
        self.runtime(support::checked);
    }

    /// Tests whether a `Number` local holds a number, and not some other value's bits.
    pub(super) fn is_number(&mut self, number: Local) {
        self.emit_all([Op::Get(number), Op::Get(number), Op::Binary(Binary::Equal)]);
    }

    pub(super) fn condition(&mut self, node: &Node) {
        let got = self.expression(node);
        self.need_truth(got);
    }

    pub(super) fn need_truth(&mut self, got: Got) {
        if got == Got::Truth {
            return;
        }
        let types = self.settle(got);
        self.scoped(|this| {
            let value = this.store(Repr::Value);
            if types != Types::BOOLEAN {
                this.emit_all([Op::Get(value), Op::Unary(Unary::IsBoolean)]);
                this.failing_that(|this| {
                    this.emit(Op::Get(value));
                    this.wrong_type(Types::BOOLEAN);
                });
            }
            this.emit_all([Op::Get(value), Op::Unary(Unary::AsInt)]);
        });
    }

    /// Tests whether a local has the same bits as a constant.
    pub(super) fn is(&mut self, value: Local, constant: Value) {
        self.emit_all([Op::Get(value), Op::Value(constant), Op::Binary(Binary::Same)]);
    }

    fn logic(&mut self, form: Form, inputs: &[Node]) -> Got {
        self.condition(&inputs[0]);
        let second = |this: &mut Self| this.condition(&inputs[1]);
        match form {
            Form::And => self.choose(Repr::Int, second, |this| this.emit(Op::Int(0))),
            Form::Or => self.choose(Repr::Int, |this| this.emit(Op::Int(1)), second),
            Form::Xor => {
                second(self);
                self.binary(Binary::IntXor);
            }
            _ => self.unary(Unary::Not),
        }
        Got::Truth
    }

    fn if_else_value(&mut self, inputs: &[Node]) -> Got {
        let (result, mut types) = (self.code.local(Repr::Value), Types::NONE);
        let otherwise =
            |this: &mut Self| this.refuse("no condition is true; add a last block for that");
        let branch = |this: &mut Self, block: &Node| {
            types = types | this.value(block.inside());
            this.emit(Op::Set(result));
        };
        self.branches(inputs, branch, otherwise);
        self.emit(Op::Get(result));
        Got::Value(types)
    }
}
