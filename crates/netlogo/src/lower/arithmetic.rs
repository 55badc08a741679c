//! Arithmetic and comparisons, inline wherever the operands turn out to be numbers.

use super::calls::may_have_effect;
use super::{Got, Lowering};
use crate::code::{Binary, Local, Op, Repr, Unary};
use crate::machine::support;
use crate::primitives::{Body, Form, Operation};
use crate::syntax::tree::{Node, What};
use crate::values::{Types, Value};

/// Equal values of these types have the same bits.
const PLAIN: Types = Types::BOOLEAN.or(Types::TEXT).or(Types::PATCH);

fn as_arithmetic(node: &Node) -> Option<(Operation, &[Node])> {
    match &node.what {
        What::Primitive(primitive, _, inputs) => match primitive.body {
            Body::Form(Form::Arithmetic(operation)) => Some((operation, inputs)),
            _ => None,
        },
        _ => None,
    }
}

impl Lowering<'_> {
    /// An overflow stays infinite or NaN through sums and products, so only the end is checked.
    pub(super) fn arithmetic(&mut self, node: &Node) -> Got {
        self.unchecked(node);
        let result = self.store(Repr::Number);
        self.emit_all([Op::Get(result), Op::Unary(Unary::Abs), Op::Number(f64::INFINITY)]);
        self.binary(Binary::Less);
        self.failing_that(|this| this.fail(support::overflow));
        self.emit(Op::Get(result));
        Got::Number
    }

    fn unchecked(&mut self, node: &Node) {
        let Some((operation, inputs)) = as_arithmetic(node) else { return self.number(node) };
        self.scoped(|this| {
            this.at = node.at;
            this.term(&inputs[0]);
            match operation {
                Operation::Add => this.combine(&inputs[1], Binary::Add),
                Operation::Subtract => this.combine(&inputs[1], Binary::Subtract),
                Operation::Multiply => this.combine(&inputs[1], Binary::Multiply),
                Operation::Divide => {
                    let divisor = this.divisor(&inputs[1]);
                    this.emit_all([Op::Get(divisor), Op::Binary(Binary::Divide)]);
                }
                Operation::Modulo => {
                    let (number, divisor) = (this.store(Repr::Number), this.divisor(&inputs[1]));
                    this.emit_all([Op::Get(number), Op::Get(number), Op::Get(divisor)]);
                    this.emit_all([Op::Binary(Binary::Divide), Op::Unary(Unary::Floor)]);
                    this.emit_all([Op::Get(divisor), Op::Binary(Binary::Multiply)]);
                    this.binary(Binary::Subtract);
                }
            }
        });
    }

    fn term(&mut self, node: &Node) {
        if self.unit.optimises { self.unchecked(node) } else { self.number(node) }
    }

    fn combine(&mut self, right: &Node, operation: Binary) {
        self.term(right);
        self.binary(operation);
    }

    fn divisor(&mut self, node: &Node) -> Local {
        self.number(node);
        let divisor = self.store(Repr::Number);
        if node.constant().is_none_or(|constant| constant.float() == 0.0) {
            self.emit_all([Op::Get(divisor), Op::Number(0.0), Op::Binary(Binary::Equal)]);
            self.in_case(|this| this.fail(support::divide_by_zero));
        }
        divisor
    }

    pub(super) fn comparison(&mut self, operation: Binary, inputs: &[Node]) -> Got {
        let rewritten = self.count_against_zero(operation, inputs);
        if let Some(got) = rewritten.or_else(|| self.count_against_fraction(operation, inputs)) {
            return got;
        }
        let first = self.expression(&inputs[0]);
        let is_equality = matches!(operation, Binary::Equal | Binary::Unequal);
        let has_number = first.types() == Types::NUMBER || inputs[1].types == Types::NUMBER;
        // NetLogo works out both sides before it refuses either.
        let would_refuse_early =
            !is_equality && first.types() != Types::NUMBER && may_have_effect(&inputs[1]);
        if has_number && !would_refuse_early && self.unit.optimises {
            self.comparand(first, is_equality);
            let second = self.expression(&inputs[1]);
            self.comparand(second, is_equality);
            self.binary(operation);
            return Got::Truth;
        }
        let first_types = self.settle(first);
        let first = self.hold(if inputs[1].runs_code { first_types } else { Types::NONE });
        let second_types = self.value(&inputs[1]);
        let second = self.store(Repr::Value);
        if is_equality {
            self.equality((first, first_types), (second, second_types));
            if operation == Binary::Unequal {
                self.unary(Unary::Not);
            }
        } else {
            self.order(operation, first, second);
        }
        Got::Truth
    }

    /// What is not a number reads as NaN, which equals no number.
    fn comparand(&mut self, got: Got, is_equality: bool) {
        if is_equality {
            self.settle(got);
            self.unary(Unary::AsNumber);
        } else if self.unit.names.extensions.is_empty() || got.types() == Types::NUMBER {
            self.need_number(got);
        } else {
            self.need_number_or_missing(got);
        }
    }

    /// Models tell an extension's missing number by its being neither above nor below any other.
    fn need_number_or_missing(&mut self, got: Got) {
        self.settle(got);
        self.scoped(|this| {
            let value = this.store(Repr::Value);
            this.emit_all([Op::Get(value), Op::Unary(Unary::Tag)]);
            this.with_int(Binary::IntLess, Value::FIRST_TAG as i32);
            this.failing_that(|this| {
                this.emit(Op::Get(value));
                this.wrong_type(Types::NUMBER);
            });
            this.emit_all([Op::Get(value), Op::Unary(Unary::AsNumber)]);
        });
    }

    pub(super) fn are_numbers(&mut self, first: Local, second: Local) {
        self.as_numbers(first, first, Binary::Equal);
        self.as_numbers(second, second, Binary::Equal);
        self.binary(Binary::IntAnd);
    }

    pub(super) fn as_numbers(&mut self, first: Local, second: Local, operation: Binary) {
        let as_number = Op::Unary(Unary::AsNumber);
        self.emit_all([
            Op::Get(first),
            as_number,
            Op::Get(second),
            as_number,
            Op::Binary(operation),
        ]);
    }

    fn order(&mut self, operation: Binary, first: Local, second: Local) {
        self.are_numbers(first, second);
        let otherwise = |this: &mut Self| {
            this.emit_all([Op::Get(first), Op::Get(second)]);
            this.runtime(support::order);
            this.emit_all([Op::Unary(Unary::AsNumber), Op::Number(0.0), Op::Binary(operation)]);
        };
        self.choose(Repr::Int, |this| this.as_numbers(first, second, operation), otherwise);
    }

    fn equality(&mut self, first: (Local, Types), second: (Local, Types)) {
        let same = [Op::Get(first.0), Op::Get(second.0), Op::Binary(Binary::Same)];
        if first.1.within(PLAIN) || second.1.within(PLAIN) {
            return self.emit_all(same);
        }
        if first.1 == Types::NOBODY || second.1 == Types::NOBODY {
            let (other, types) = if first.1 == Types::NOBODY { second } else { first };
            self.is(other, Value::NOBODY);
            self.is_dead(other, types);
            return self.binary(Binary::IntOr);
        }
        let call = |this: &mut Self| {
            this.emit_all([Op::Get(first.0), Op::Get(second.0)]);
            this.runtime(support::equal);
            this.unary(Unary::AsInt);
        };
        let otherwise = |this: &mut Self| {
            this.emit_all(same);
            this.choose(Repr::Int, |this| this.emit(Op::Int(1)), call);
        };
        self.as_numbers(first.0, first.0, Binary::Equal);
        self.choose(Repr::Int, |this| this.as_numbers(first.0, second.0, Binary::Equal), otherwise);
    }
}
