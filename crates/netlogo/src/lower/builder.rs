//! Writing ops: locals, frame slots, batches and calls to the runtime.

use super::Lowering;
use crate::code::{Area, Binary, Label, Local, Op, Register, Repr, Site, Unary};
use crate::machine::support;
use crate::primitives::Callable;
use crate::values::{Literal, Types, Value};

pub struct Builder {
    pub ops: Vec<Op>,
    pub locals: Vec<Repr>,
    pub most_slots: usize,
    slots: usize,
    in_use: Vec<Local>,
    spare: Vec<Local>,
    labels: u32,
}

impl Builder {
    pub fn new(slots: usize) -> Self {
        let locals = Local::FIRST_REPRS.to_vec();
        let (in_use, spare) = (Vec::new(), Vec::new());
        Self { ops: Vec::new(), locals, most_slots: slots, slots, in_use, spare, labels: 0 }
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels)
    }

    /// A local that is free until the enclosing [`Lowering::scoped`] ends.
    pub fn local(&mut self, repr: Repr) -> Local {
        let spare = self.spare.iter().rposition(|local| self.locals[local.0 as usize] == repr);
        let local = spare.map(|place| self.spare.remove(place)).unwrap_or_else(|| {
            self.locals.push(repr);
            Local(self.locals.len() as u32 - 1)
        });
        self.in_use.push(local);
        local
    }

    /// A slot of the frame, likewise.
    pub fn slot(&mut self) -> u32 {
        self.slots += 1;
        self.most_slots = self.most_slots.max(self.slots);
        self.slots as u32 - 1
    }
}

impl Lowering<'_> {
    pub(super) fn emit(&mut self, op: Op) {
        use Unary::{AsNumber, FromNumber, Not};
        match (self.code.ops.last(), op) {
            (Some(Op::Unary(FromNumber)), Op::Unary(AsNumber))
            | (Some(Op::Unary(AsNumber)), Op::Unary(FromNumber))
            | (Some(Op::Unary(Not)), Op::Unary(Not)) => _ = self.code.ops.pop(),
            (Some(&Op::Number(number)), Op::Unary(FromNumber)) => {
                self.code.ops.pop();
                self.code.ops.push(Op::Value(number.into()));
            }
            _ => self.code.ops.push(op),
        }
    }

    pub(super) fn emit_all<const COUNT: usize>(&mut self, ops: [Op; COUNT]) {
        ops.into_iter().for_each(|op| self.emit(op));
    }

    pub(super) fn unary(&mut self, operation: Unary) {
        self.emit(Op::Unary(operation));
    }

    pub(super) fn binary(&mut self, operation: Binary) {
        self.emit(Op::Binary(operation));
    }

    /// Applies an operation to the `Int` on the stack and a constant.
    pub(super) fn with_int(&mut self, operation: Binary, whole: i32) {
        self.emit_all([Op::Int(whole), Op::Binary(operation)]);
    }

    /// Likewise, for a number.
    pub(super) fn with_number(&mut self, operation: Binary, number: f64) {
        self.emit_all([Op::Number(number), Op::Binary(operation)]);
    }

    /// Lowers something whose locals and slots are free again afterwards.
    pub(super) fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (in_use, slots, at) = (self.code.in_use.len(), self.code.slots, self.at);
        let result = lower(self);
        self.code.spare.extend(self.code.in_use.drain(in_use..));
        (self.code.slots, self.at) = (slots, at);
        result
    }

    /// Pops an operand into a new local.
    pub(super) fn store(&mut self, repr: Repr) -> Local {
        let local = self.code.local(repr);
        self.emit(Op::Set(local));
        local
    }

    pub(super) fn store_int(&mut self, whole: i32) -> Local {
        self.emit(Op::Int(whole));
        self.store(Repr::Int)
    }

    /// Pops a value into a new local, which the collector will see if it may be an object.
    pub(super) fn hold(&mut self, types: Types) -> Local {
        let local = self.store(Repr::Value);
        if types.overlaps(Types::OBJECT) {
            let slot = self.code.slot();
            self.emit(Op::Keep(local, slot));
        }
        local
    }

    pub(super) fn increment(&mut self, local: Local) {
        self.emit_all([Op::Get(local), Op::Int(1), Op::Binary(Binary::IntAdd), Op::Set(local)]);
    }

    /// Pushes an `Int` local as the runtime takes it.
    pub(super) fn place(&mut self, local: Local) {
        self.emit_all([Op::Get(local), Op::Unary(Unary::FromInt)]);
    }

    pub(super) fn literal(&mut self, literal: &Literal) {
        let Literal::Plain(value) = literal else {
            self.constants.push(literal.clone());
            self.allocations += 1;
            return self.emit(Op::Constant(self.constants.len() as u32 - 1));
        };
        self.emit(Op::Value(*value));
    }

    pub(super) fn site(&self) -> Site {
        Site { me: self.scope.me, myself: self.scope.myself, at: self.at, catch: self.scope.catch }
    }

    /// Calls a function of the runtime with the values on the stack, and leaves its result.
    pub(super) fn runtime<Inputs>(&mut self, function: impl Callable<Inputs>) {
        self.emit(Op::Runtime(function.entry(), self.site()));
    }

    /// As [`Self::runtime`], without the result.
    pub(super) fn perform<Inputs>(&mut self, function: impl Callable<Inputs>) {
        self.runtime(function);
        self.emit(Op::Drop);
    }

    /// Calls a function of the runtime that always fails.
    pub(super) fn fail<Inputs>(&mut self, function: impl Callable<Inputs>) {
        self.emit(Op::Fail(function.entry(), self.site()));
    }

    pub(super) fn refuse(&mut self, message: &str) {
        self.literal(&Literal::Text(message.into()));
        self.fail(support::refuse);
    }

    /// Fails, because the value on the stack is not of these types.
    pub(super) fn wrong_type(&mut self, wanted: Types) {
        self.emit(Op::Value(Value::place(wanted.0.into())));
        self.fail(support::wrong_type);
    }

    /// Starts a batch with room for `count` items, and leaves it on the stack.
    pub(super) fn begin_batch(&mut self, count: usize) {
        self.emit_all([Op::Read(Register::WorkLimit), Op::Read(Register::WorkTop)]);
        self.with_int(Binary::IntAdd, count as i32);
        self.binary(Binary::IntLess);
        self.in_case(|this| {
            this.emit(Op::Value(Value::place(count)));
            this.perform(support::room);
        });
        self.emit_all([Op::Read(Register::WorkTop), Op::Unary(Unary::AsBatch)]);
    }

    /// Pushes a local on the work stack, which must have room.
    pub(super) fn push(&mut self, item: Local) {
        self.emit_all([Op::Read(Register::WorkTop), Op::Address(Area::Work), Op::Get(item)]);
        self.emit_all([Op::Store(Area::Work, 0), Op::Read(Register::WorkTop)]);
        self.with_int(Binary::IntAdd, 1);
        self.emit(Op::Write(Register::WorkTop));
    }

    /// Leaves a batch of these locals on the stack.
    pub(super) fn batch_of(&mut self, items: &[Local]) {
        self.begin_batch(items.len());
        items.iter().for_each(|&item| self.push(item));
    }
}
