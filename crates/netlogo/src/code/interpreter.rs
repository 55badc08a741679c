//! Runs functions op by op. Its calls use no native stack, so it also takes over when recursion
//! gets deep.

use super::{Binary, Function, Local, Op, Site, Unary, flow};
use crate::machine::Machine;
use crate::values::{Batch, Value};
use std::rc::Rc;

struct Activation {
    function: Rc<Function>,
    next: usize,
    /// Where its frame starts.
    base: usize,
    /// The operands below its own.
    operands: usize,
}

/// Why a function's ops stop running for now.
enum Pause {
    Call(Rc<Function>),
    Return(Value),
}

/// Runs a function whose inputs are in the next frame.
pub fn run(machine: &mut Machine, function: &Rc<Function>) -> Value {
    let (mut calls, mut operands) = (Vec::new(), Vec::new());
    let mut pause = Pause::Call(function.clone());
    loop {
        let result = match pause {
            Pause::Call(callee) if machine.make_room_for(&callee) => {
                calls.push(enter(machine, callee, operands.len()));
                None
            }
            Pause::Call(_) => Some(Value::FAILED),
            Pause::Return(value) => {
                let call: Activation = calls.pop().expect("only a call returns");
                machine.frames.top = call.base;
                operands.truncate(call.operands);
                Some(value)
            }
        };
        let Some(call) = calls.last_mut() else { return result.unwrap_or(Value::FAILED) };
        let function = call.function.clone();
        pause = Run { machine, function: &function, call, operands: &mut operands }.proceed(result);
    }
}

fn enter(machine: &mut Machine, function: Rc<Function>, operands: usize) -> Activation {
    let base = machine.frames.top;
    machine.frames.top += function.frame_size();
    let locals = &mut machine.frames.cells[base + function.slots..];
    locals[..2].copy_from_slice(&[machine.me, machine.myself]);
    Activation { function, next: 0, base, operands }
}

struct Run<'a> {
    machine: &'a mut Machine,
    function: &'a Function,
    call: &'a mut Activation,
    operands: &'a mut Vec<Value>,
}

impl Run<'_> {
    fn pop(&mut self) -> Value {
        self.operands.pop().unwrap_or_default()
    }

    fn local(&mut self, local: Local) -> &mut Value {
        &mut self.machine.frames.cells[self.call.base + self.function.slots + local.0 as usize]
    }

    /// Goes where the last op leads.
    fn jump(&mut self) {
        let targets = self.function.targets.get_or_init(|| flow::targets(&self.function.ops));
        self.call.next = targets[self.call.next - 1] as usize;
    }

    fn announce(&mut self, site: Site) {
        self.machine.me = *self.local(site.me);
        self.machine.myself = *self.local(site.myself);
    }

    fn receive(&mut self, result: Value, site: Site) {
        if result != Value::FAILED {
            return self.operands.push(result);
        }
        *self.local(Local::SITE) = int(site.at as i32);
        self.operands.truncate(self.call.operands);
        self.jump();
    }

    /// Goes on, after taking the result of the call that it last paused for.
    fn proceed(&mut self, result: Option<Value>) -> Pause {
        if let Some(result) = result
            && let Op::Call { site, .. } = self.function.ops[self.call.next - 1]
        {
            self.receive(result, site);
        }
        loop {
            self.call.next += 1;
            if let Some(pause) = self.step(self.function.ops[self.call.next - 1]) {
                return pause;
            }
        }
    }

    #[inline]
    fn step(&mut self, op: Op) -> Option<Pause> {
        match op {
            Op::Set(local) => *self.local(local) = self.pop(),
            Op::Drop => _ = self.pop(),
            Op::Store(area, offset) => {
                let (value, place) = (self.pop(), self.pop().index());
                self.machine.area(area)[place + offset as usize] = value;
            }
            Op::Write(register) => {
                let value = self.pop();
                self.machine.write(register, value.0 as i32);
            }
            Op::Keep(local, slot) => {
                self.machine.frames.cells[self.call.base + slot as usize] = *self.local(local);
            }
            Op::Pass(local, slot) => {
                let place = self.machine.frames.top + slot as usize;
                self.machine.frames.cells[place] = *self.local(local);
            }
            Op::Runtime(entry, site) | Op::Fail(entry, site) => {
                self.announce(site);
                let first = self.operands.len() - entry.arity();
                let result = entry.call(self.machine, &self.operands[first..]);
                self.operands.truncate(first);
                self.receive(result, site);
            }
            Op::Call { procedure, site, .. } => {
                let id = procedure.map_or_else(|| self.pop().index(), |own| own as usize);
                return self.call(id, site);
            }
            Op::Address(_) | Op::Block(_) | Op::Loop(_) | Op::End | Op::Seldom | Op::EndTurn => {}
            Op::If | Op::JumpIf(_) => {
                if (self.pop().index() == 0) == matches!(op, Op::If) {
                    self.jump();
                }
            }
            Op::Else | Op::Jump(_) => self.jump(),
            Op::Switch(_) => self.call.next += self.pop().index(),
            Op::Return => return Some(Pause::Return(self.pop())),
            _ => {
                let value = self.evaluate(op);
                self.operands.push(value);
            }
        }
        None
    }

    fn call(&mut self, id: usize, site: Site) -> Option<Pause> {
        self.announce(site);
        let callee = self.machine.program.function(id);
        if !self.machine.can_run_natively(&callee) {
            return Some(Pause::Call(callee));
        }
        let result = self.machine.call(&callee);
        self.receive(result, site);
        None
    }

    #[inline]
    fn evaluate(&mut self, op: Op) -> Value {
        match op {
            Op::Value(value) => value,
            Op::Number(number) => number.into(),
            Op::Int(whole) => int(whole),
            Op::Constant(place) => {
                self.function.constants[place as usize].to_value(&mut self.machine.heap)
            }
            Op::Get(local) => *self.local(local),
            Op::Tee(local) => {
                *self.local(local) = self.pop();
                *self.local(local)
            }
            Op::Unary(operation) => unary(operation, self.pop()),
            Op::Binary(operation) => {
                let (right, left) = (self.pop(), self.pop());
                binary(operation, left, right)
            }
            Op::Select => {
                let (truth, second, first) = (self.pop(), self.pop(), self.pop());
                if truth.index() != 0 { first } else { second }
            }
            Op::Load(area, offset) => {
                let place = self.pop().index();
                self.machine.area(area)[place + offset as usize]
            }
            Op::Read(register) => int(self.machine.read(register)),
            Op::Word(after) => {
                let random = &self.machine.random;
                int(random.words[random.next + after as usize] as i32)
            }
            Op::Slot(slot) => self.machine.frames.cells[self.call.base + slot as usize],
            Op::TakesTurns => truth(false),
            _ => unreachable!("the other ops give no operand"),
        }
    }
}

fn int(whole: i32) -> Value {
    Value(u64::from(whole as u32))
}

fn truth(truth: bool) -> Value {
    Value(truth.into())
}

fn unary(operation: Unary, operand: Value) -> Value {
    match operation {
        Unary::AsNumber | Unary::FromNumber | Unary::FromInt => operand,
        Unary::AsInt => int(operand.0 as i32),
        Unary::High => Value(operand.0 >> 32),
        Unary::AsBatch => Batch::items(operand.index()).0,
        Unary::FromTruth => Value::boolean(operand.0 != 0),
        Unary::IsBoolean => truth(operand.as_boolean().is_some()),
        Unary::Tag => Value(operand.0 >> 48),
        Unary::IntToNumber => f64::from(operand.0 as i32).into(),
        Unary::Not => truth(operand.0 == 0),
        Unary::LeadingZeros => int((operand.0 as u32).leading_zeros() as i32),
        Unary::Negate => (-operand.float()).into(),
        Unary::Abs => operand.float().abs().into(),
        Unary::Floor => operand.float().floor().into(),
        Unary::Ceiling => operand.float().ceil().into(),
        Unary::Truncate => operand.float().trunc().into(),
        Unary::SquareRoot => operand.float().sqrt().into(),
    }
}

fn binary(operation: Binary, left: Value, right: Value) -> Value {
    let (a, b) = (left.float(), right.float());
    let (i, j) = (left.0 as i32, right.0 as i32);
    match operation {
        Binary::Add => (a + b).into(),
        Binary::Subtract => (a - b).into(),
        Binary::Multiply => (a * b).into(),
        Binary::Divide => (a / b).into(),
        Binary::Equal => truth(a == b),
        Binary::Unequal => truth(a != b),
        Binary::Less => truth(a < b),
        Binary::AtMost => truth(a <= b),
        Binary::Greater => truth(a > b),
        Binary::AtLeast => truth(a >= b),
        Binary::Same => truth(left == right),
        Binary::Below => truth(left < right),
        Binary::IntAdd => int(i.wrapping_add(j)),
        Binary::IntSubtract => int(i.wrapping_sub(j)),
        Binary::IntRemainder => int((i as u32 % j as u32) as i32),
        Binary::IntMultiply => int(i.wrapping_mul(j)),
        Binary::IntAnd => int(i & j),
        Binary::IntOr => int(i | j),
        Binary::IntXor => int(i ^ j),
        Binary::IntShiftRight => int((i as u32).wrapping_shr(j as u32) as i32),
        Binary::IntEqual => truth(i == j),
        Binary::IntLess => truth(i < j),
    }
}
