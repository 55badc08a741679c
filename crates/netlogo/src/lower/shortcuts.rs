//! The usual cases of small primitives, written inline. Every other case, and so every error, is
//! left to the primitive itself.

use super::calls::may_have_effect;
use super::{Got, Lowering};
use crate::code::{Area, Binary, Label, Local, Op, Register, Repr, Unary};
use crate::color;
use crate::primitives::colors::LIGHTEST;
use crate::primitives::{Entry, Form, Primitive};
use crate::syntax::tokens::LARGEST_EXACT;
use crate::syntax::tree::Node;
use crate::values::{Kind, Kinds, Types, Value};
use crate::world::compass::{LAPS_PER_DEGREE, MOST_LAPS};
use crate::world::fields::{link, turtle};

impl Lowering<'_> {
    pub(super) fn reporter_shortcut(
        &mut self,
        primitive: &Primitive,
        entry: Entry,
        inputs: &[Node],
    ) -> Option<Got> {
        match primitive.name() {
            _ if !self.unit.optimises => return None,
            "sqrt" => self.square_root(entry, &inputs[0]),
            "int" => self.whole_part(entry, &inputs[0]),
            "random" => self.random_whole(entry, &inputs[0])?,
            "random-float" => self.random_float(entry, &inputs[0]),
            "scale-color" => self.scale_color(entry, inputs)?,
            "dx" => self.step(entry, turtle::DX),
            "dy" => self.step(entry, turtle::DY),
            "min" => self.extreme(entry, Binary::Less, &inputs[0])?,
            "max" => self.extreme(entry, Binary::Greater, &inputs[0])?,
            "other-end" if self.scope.kinds == Kinds::LINK => return Some(self.other_end(entry)),
            _ => return None,
        }
        Some(Got::Number)
    }

    pub(super) fn command_shortcut(
        &mut self,
        primitive: &Primitive,
        entry: Entry,
        inputs: &[Node],
    ) -> Option<()> {
        let operation = match primitive.name() {
            _ if !self.unit.optimises => return None,
            "right" => Binary::Add,
            "left" => Binary::Subtract,
            _ => return None,
        };
        let turn = self.bits_of(&inputs[0]);
        self.load_field(Kind::Turtle, self.scope.me, turtle::HEADING);
        self.emit_all([Op::Unary(Unary::AsNumber), Op::Get(turn), Op::Binary(operation)]);
        self.set_heading(|this| {
            this.call_with(entry, &[turn]);
            this.emit(Op::Drop);
        });
        Some(())
    }

    /// Makes the number on the stack the running turtle's heading, by the steps of `normal_heading`,
    /// unless that may swing a tied turtle.
    pub(super) fn set_heading(&mut self, otherwise: impl FnOnce(&mut Self)) {
        let heading = self.store(Repr::Number);
        let quick = |this: &mut Self, give_up| {
            this.emit_all([Op::Read(Register::Ties), Op::Seldom, Op::JumpIf(give_up)]);
            this.is_smaller_than(heading, 360.0 * MOST_LAPS);
            this.expect(give_up);
            this.emit_all([Op::Get(heading), Op::Get(heading)]);
            this.with_number(Binary::Multiply, LAPS_PER_DEGREE);
            this.with_number(Binary::Add, 0.0);
            this.unary(Unary::Floor);
            this.with_number(Binary::Multiply, 360.0);
            this.emit_all([Op::Binary(Binary::Subtract), Op::Tee(heading)]);
            this.unary(Unary::FromNumber);
            this.is_within(360.0);
            this.expect(give_up);
            this.record(Kind::Turtle, this.scope.me);
            let record = this.store(Repr::Int);
            this.emit_all([Op::Get(record), Op::Get(heading), Op::Unary(Unary::FromNumber)]);
            this.emit_all([Op::Store(Area::Turtles, turtle::HEADING as u32), Op::Get(record)]);
            this.emit_all([Op::Value(Value::NOBODY), Op::Store(Area::Turtles, turtle::DX as u32)]);
        };
        self.shortcut(quick, otherwise);
    }

    /// Tests whether the value on the stack is a number from 0 up to a limit, and not -0.
    pub(super) fn is_within(&mut self, limit: f64) {
        self.emit_all([Op::Value(limit.into()), Op::Binary(Binary::Below)]);
    }

    pub(super) fn is_smaller_than(&mut self, number: Local, bound: f64) {
        self.emit_all([Op::Get(number), Op::Unary(Unary::Abs)]);
        self.with_number(Binary::Less, bound);
    }

    /// A value in a `Number` local, where it fails every comparison unless it is a number.
    pub(super) fn bits_of(&mut self, node: &Node) -> Local {
        self.value(node);
        self.unary(Unary::AsNumber);
        self.store(Repr::Number)
    }

    fn call_with(&mut self, entry: Entry, numbers: &[Local]) {
        for &number in numbers {
            self.emit_all([Op::Get(number), Op::Unary(Unary::FromNumber)]);
        }
        self.emit(Op::Runtime(entry, self.site()));
    }

    /// Leaves a number: by `quick`, or by a call if that gives up.
    pub(super) fn number_by(
        &mut self,
        quick: impl FnOnce(&mut Self, Label),
        entry: Entry,
        inputs: &[Local],
    ) {
        self.shortcut_to(Repr::Number, quick, |this| {
            this.call_with(entry, inputs);
            this.unary(Unary::AsNumber);
        });
    }

    fn square_root(&mut self, entry: Entry, input: &Node) {
        let number = self.bits_of(input);
        let root = |this: &mut Self, give_up| {
            this.emit_all([Op::Get(number), Op::Unary(Unary::FromNumber)]);
            this.is_within(f64::INFINITY);
            this.expect(give_up);
            this.emit_all([Op::Get(number), Op::Unary(Unary::SquareRoot)]);
        };
        self.number_by(root, entry, &[number]);
    }

    fn whole_part(&mut self, entry: Entry, input: &Node) {
        let number = self.bits_of(input);
        let truncate = |this: &mut Self, give_up| {
            this.is_smaller_than(number, LARGEST_EXACT);
            this.expect(give_up);
            this.emit_all([Op::Get(number), Op::Unary(Unary::Truncate)]);
            // Adding zero turns -0 into 0.
            this.with_number(Binary::Add, 0.0);
        };
        self.number_by(truncate, entry, &[number]);
    }

    /// For a constant hue. One formula serves for bounds either way round, once it is clamped.
    fn scale_color(&mut self, entry: Entry, inputs: &[Node]) -> Option<()> {
        let darkest = color::darkest(inputs[0].constant()?.as_number()?);
        if inputs.iter().any(may_have_effect) {
            return None;
        }
        let inputs = [0, 1, 2, 3].map(|place| self.bits_of(&inputs[place]));
        let [_, number, dark, light] = inputs;
        let scale = |this: &mut Self, give_up| {
            this.emit_all([Op::Get(number), Op::Get(dark), Op::Binary(Binary::Subtract)]);
            this.emit_all([Op::Get(light), Op::Get(dark), Op::Binary(Binary::Subtract)]);
            this.binary(Binary::Divide);
            this.with_number(Binary::Multiply, 10.0);
            let shade = this.store(Repr::Number);
            this.is_number(shade);
            this.expect(give_up);
            for (is_inside, bound) in [(Binary::Greater, 0.0), (Binary::Less, LIGHTEST)] {
                this.emit_all([Op::Get(shade), Op::Number(bound), Op::Get(shade)]);
                this.with_number(is_inside, bound);
                this.emit_all([Op::Select, Op::Set(shade)]);
            }
            this.emit(Op::Get(shade));
            this.with_number(Binary::Add, darkest);
        };
        self.number_by(scale, entry, &inputs);
        Some(())
    }

    /// `dx` or `dy`, if the step has been worked out since the turtle last turned.
    fn step(&mut self, entry: Entry, field: usize) {
        let load = |this: &mut Self, field| {
            this.load_field(Kind::Turtle, this.scope.me, field);
            this.unary(Unary::AsNumber);
        };
        let known = |this: &mut Self, give_up| {
            load(this, turtle::DX);
            let east = this.store(Repr::Number);
            this.is_number(east);
            this.emit_all([Op::Unary(Unary::Not), Op::JumpIf(give_up)]);
            load(this, field);
        };
        self.number_by(known, entry, &[]);
    }

    /// `min` or `max` of a list of two numbers, which is then never made.
    fn extreme(&mut self, entry: Entry, is_better: Binary, list: &Node) -> Option<()> {
        let [first, second] = list.as_form(Form::List)? else { return None };
        let types = self.value(first);
        let first = self.hold(if second.runs_code { types } else { Types::NONE });
        self.value(second);
        let second = self.store(Repr::Value);
        let pick = |this: &mut Self, give_up| {
            this.are_numbers(first, second);
            this.expect(give_up);
            this.emit_all([Op::Get(second), Op::Get(first)]);
            this.as_numbers(second, first, is_better);
            this.emit_all([Op::Select, Op::Unary(Unary::AsNumber)]);
        };
        self.shortcut_to(Repr::Number, pick, |this| {
            this.batch_of(&[first, second]);
            this.emit_all([Op::Runtime(entry, this.site()), Op::Unary(Unary::AsNumber)]);
        });
        Some(())
    }

    /// For a link that one of its ends has asked.
    fn other_end(&mut self, entry: Entry) -> Got {
        let result = self.code.local(Repr::Value);
        self.block(|this, found| {
            for (asker, other) in [(link::END1, link::END2), (link::END2, link::END1)] {
                this.load_field(Kind::Link, this.scope.me, other);
                this.emit(Op::Set(result));
                this.load_field(Kind::Link, this.scope.me, asker);
                this.emit_all([Op::Get(this.scope.myself), Op::Binary(Binary::Same)]);
                this.emit(Op::JumpIf(found));
            }
            this.emit_all([Op::Runtime(entry, this.site()), Op::Set(result)]);
        });
        self.emit(Op::Get(result));
        Got::Value(Types::TURTLE)
    }
}
