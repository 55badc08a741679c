//! The commonest draws, written inline. Each gives what the [generator](crate::random) would, and
//! leaves it the draws that may be rejected or that need new words.

use super::Lowering;
use crate::code::{Binary, Label, Op, Register, Repr, Unary};
use crate::machine::batches;
use crate::primitives::Entry;
use crate::random::WORDS;
use crate::syntax::tree::Node;

/// The greatest limit of `random` for which no step of the draw passes 32 bits.
const GREATEST_LIMIT: f64 = 46_340.0;

impl Lowering<'_> {
    /// Turns the count on the stack into a place among so many, as `Twister::place` draws it.
    pub(super) fn draw_place(&mut self) {
        let count = self.store(Repr::Int);
        let by_runtime = |this: &mut Self| {
            this.place(count);
            this.runtime(batches::draw_place);
            this.unary(Unary::AsInt);
        };
        if !self.unit.optimises {
            return by_runtime(self);
        }
        let quick = |this: &mut Self, give_up| {
            this.emit(Op::Word(0));
            this.with_int(Binary::IntShiftRight, 1);
            let bits = this.store(Repr::Int);
            // The sum overflows if the word may be rejected, or if there is none left.
            this.emit_all([Op::Get(bits), Op::Get(count), Op::Binary(Binary::IntAdd)]);
            this.with_int(Binary::IntLess, 0);
            this.emit_all([Op::Seldom, Op::JumpIf(give_up)]);
            this.use_words(1);
            // A count that is a power of two takes the high bits, and any other the remainder.
            this.emit_all([Op::Get(bits), Op::Get(count), Op::Binary(Binary::IntRemainder)]);
            this.emit_all([Op::Get(bits), Op::Get(count), Op::Unary(Unary::LeadingZeros)]);
            this.emit_all([Op::Binary(Binary::IntShiftRight), Op::Get(count), Op::Get(count)]);
            this.with_int(Binary::IntAdd, -1);
            this.emit_all([Op::Binary(Binary::IntAnd), Op::Select]);
        };
        self.shortcut_to(Repr::Int, quick, by_runtime);
    }

    /// `random` of a small constant. `Twister::below` divides high × 2³¹ + low by it, and this takes
    /// the same remainder in parts.
    pub(super) fn random_whole(&mut self, entry: Entry, input: &Node) -> Option<()> {
        let limit = input.constant()?.as_number()?.ceil();
        let limit = (1.0..=GREATEST_LIMIT).contains(&limit).then_some(limit as u32)?;
        let draw = |this: &mut Self, give_up| {
            this.expect_two_words(give_up);
            this.emit_all([Op::Word(0), Op::Word(1)]);
            this.with_int(Binary::IntShiftRight, 31);
            this.emit_all([Op::Read(Register::Stream), Op::Binary(Binary::IntAnd)]);
            this.binary(Binary::IntSubtract);
            let high = this.store(Repr::Int);
            // Only the very greatest numbers are rejected.
            this.emit(Op::Get(high));
            this.with_int(Binary::IntEqual, -1);
            this.emit_all([Op::Seldom, Op::JumpIf(give_up), Op::Get(high)]);
            this.with_int(Binary::IntRemainder, limit as i32);
            this.with_int(Binary::IntMultiply, ((1 << 31) % limit) as i32);
            this.emit(Op::Word(1));
            this.with_int(Binary::IntShiftRight, 1);
            this.binary(Binary::IntAdd);
            this.with_int(Binary::IntRemainder, limit as i32);
            this.unary(Unary::IntToNumber);
            this.use_words(2);
        };
        let limit = self.bits_of(input);
        self.number_by(draw, entry, &[limit]);
        Some(())
    }

    /// As `Twister::uniform`, which joins 26 bits of one word with 27 of the next.
    pub(super) fn random_float(&mut self, entry: Entry, input: &Node) {
        let limit = self.bits_of(input);
        let draw = |this: &mut Self, give_up| {
            this.is_smaller_than(limit, f64::INFINITY);
            this.expect(give_up);
            this.expect_two_words(give_up);
            for (word, dropped, places) in [(0, 6, 26), (1, 5, 53)] {
                this.emit(Op::Word(word));
                this.with_int(Binary::IntShiftRight, dropped);
                this.unary(Unary::IntToNumber);
                this.with_number(Binary::Multiply, 1.0 / (1_u64 << places) as f64);
            }
            this.emit_all([Op::Binary(Binary::Add), Op::Get(limit), Op::Binary(Binary::Multiply)]);
            this.use_words(2);
        };
        self.number_by(draw, entry, &[limit]);
    }

    fn expect_two_words(&mut self, otherwise: Label) {
        self.emit(Op::Read(Register::NextWord));
        self.with_int(Binary::IntLess, WORDS as i32 - 1);
        self.expect(otherwise);
    }

    fn use_words(&mut self, count: i32) {
        self.emit(Op::Read(Register::NextWord));
        self.with_int(Binary::IntAdd, count);
        self.emit(Op::Write(Register::NextWord));
    }
}
