//! Writes one function's ops as WebAssembly.

use super::Callees;
use super::instructions::{area_offset, binary, register_offset, unary};
use crate::code::{Function, Label, Local, Op, Repr, Site, Unary};
use crate::machine::{self, layout};
use crate::primitives::Entry;
use crate::values::Value;
use wasm_encoder::{BlockType, BranchHint, InstructionSink, MemArg, ValType};

/// The local that holds the machine's address. It follows `self` and `myself`.
const MACHINE: u32 = 2;

pub struct Body {
    pub bytes: Vec<u8>,
    /// The branches that are seldom taken.
    pub hints: Vec<BranchHint>,
}

pub fn translate(function: &Function, callees: &Callees, first_constant: usize) -> Body {
    let types = function.locals[2..].iter().map(|repr| match repr {
        Repr::Value => ValType::I64,
        Repr::Number => ValType::F64,
        Repr::Int => ValType::I32,
    });
    let extra = [ValType::I32, ValType::I32, ValType::I64];
    let locals = wasm_encoder::Function::new_with_locals_types(types.chain(extra));
    let body = Body { bytes: locals.into_raw_body(), hints: Vec::new() };
    let base = function.locals.len() as u32 + 1;
    let mut writer = Writer { body, callees, first_constant, base, open: Vec::new() };
    writer.enter(function);
    let mut ops = function.ops.iter().copied().peekable();
    while let Some(op) = ops.next() {
        // A number then never passes through an integer register.
        match (op, ops.peek()) {
            (Op::Load(_, offset), Some(Op::Unary(Unary::AsNumber))) => {
                writer.code().f64_load(cell(offset as usize));
                ops.next();
            }
            (Op::Unary(Unary::FromNumber), Some(&Op::Store(_, offset))) => {
                writer.code().f64_store(cell(offset as usize));
                ops.next();
            }
            (Op::Switch(count), _) => writer.switch(ops.by_ref().take(count as usize)),
            _ => writer.op(op),
        }
    }
    writer.code().unreachable().end();
    writer.body
}

fn field(offset: usize) -> MemArg {
    MemArg { offset: offset as u64, align: 2, memory_index: 0 }
}

fn cell(place: usize) -> MemArg {
    MemArg { offset: place as u64 * 8, align: 3, memory_index: 0 }
}

fn index(local: Local) -> u32 {
    local.0 + u32::from(local.0 >= MACHINE)
}

struct Writer<'a> {
    body: Body,
    callees: &'a Callees,
    first_constant: usize,
    /// The local that holds the frame's place. A spare `Int` and a spare `Value` follow it.
    base: u32,
    /// The blocks around this point. An `if` has no label.
    open: Vec<Option<Label>>,
}

impl Writer<'_> {
    fn code(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.body.bytes)
    }

    /// Marks the branch that is written next.
    fn seldom(&mut self) {
        let branch_func_offset = self.body.bytes.len() as u32;
        self.body.hints.push(BranchHint { branch_func_offset, branch_hint_value: 0 });
    }

    fn load(&mut self, offset: usize) {
        self.code().local_get(MACHINE).i32_load(field(offset));
    }

    /// Takes a frame. Where there is no room, the runtime makes some or interprets the call.
    fn enter(&mut self, function: &Function) {
        let (base, size) = (self.base, function.frame_size() as i32);
        let enter = self.callees.runtime(machine::enter_entry());
        self.load(layout::FRAME_TOP);
        self.code().local_tee(base).i32_const(size).i32_add();
        self.load(layout::FRAME_LIMIT);
        self.code().i32_gt_u();
        self.seldom();
        self.code().if_(BlockType::Empty);
        self.code().local_get(index(Local::SELF)).local_get(index(Local::MYSELF));
        self.code().i64_const(function.id as i64).local_get(MACHINE);
        self.code().call(enter).return_().end();
        self.code().local_get(MACHINE).local_get(base).i32_const(size).i32_add();
        self.code().i32_store(field(layout::FRAME_TOP));
    }

    /// Turns the place on the stack into an address in the array whose address is at `offset`.
    fn address(&mut self, offset: usize) {
        self.code().i32_const(3).i32_shl();
        self.load(offset);
        self.code().i32_add();
    }

    fn frame(&mut self) {
        let base = self.base;
        self.code().local_get(base);
        self.address(layout::FRAMES);
    }

    fn depth(&self, label: Label) -> u32 {
        let depth = self.open.iter().rev().position(|&own| own == Some(label));
        depth.expect("a jump is within its block") as u32
    }

    fn runtime(&mut self, entry: Entry, site: Site) {
        for (local, offset) in [(site.me, layout::ME), (site.myself, layout::MYSELF)] {
            self.code().local_get(MACHINE).local_get(index(local));
            self.code().i64_store(MemArg { align: 3, ..field(offset) });
        }
        let callee = self.callees.runtime(entry);
        self.code().local_get(MACHINE).call(callee);
    }

    fn leave_for(&mut self, site: Site, blocks: u32) {
        let depth = self.depth(site.catch) + blocks;
        self.code().i32_const(site.at as i32).local_set(index(Local::SITE)).br(depth);
    }

    fn check(&mut self, site: Site) {
        let spare = self.base + 2;
        self.code().local_tee(spare).i64_const(Value::FAILED.0 as i64).i64_eq();
        self.seldom();
        self.code().if_(BlockType::Empty);
        self.leave_for(site, 1);
        self.code().end().local_get(spare);
    }

    fn op(&mut self, op: Op) {
        match op {
            Op::Value(value) => _ = self.code().i64_const(value.0 as i64),
            Op::Number(number) => _ = self.code().f64_const(number.into()),
            Op::Int(whole) => _ = self.code().i32_const(whole),
            Op::Constant(place) => {
                let constant = cell(self.first_constant + place as usize);
                self.load(layout::CONSTANTS);
                self.code().i64_load(constant);
            }
            Op::Get(local) => _ = self.code().local_get(index(local)),
            Op::Set(local) => _ = self.code().local_set(index(local)),
            Op::Tee(local) => _ = self.code().local_tee(index(local)),
            Op::Drop => _ = self.code().drop(),
            Op::Unary(operation) => unary(&mut self.code(), operation),
            Op::Binary(operation) => binary(&mut self.code(), operation),
            Op::Select => _ = self.code().select(),
            Op::Address(area) => self.address(area_offset(area)),
            Op::Load(_, offset) => _ = self.code().i64_load(cell(offset as usize)),
            Op::Store(_, offset) => _ = self.code().i64_store(cell(offset as usize)),
            Op::Read(register) => self.load(register_offset(register)),
            Op::Write(register) => {
                let spare = self.base + 1;
                self.code().local_set(spare).local_get(MACHINE).local_get(spare);
                self.code().i32_store(field(register_offset(register)));
            }
            Op::Word(after) => {
                self.load(layout::NEXT_WORD);
                self.code().i32_const(2).i32_shl().local_get(MACHINE).i32_add();
                self.code().i32_load(field(layout::WORDS + 4 * after as usize));
            }
            Op::Slot(slot) => {
                self.frame();
                self.code().i64_load(cell(slot as usize));
            }
            Op::Keep(local, slot) => {
                self.frame();
                self.code().local_get(index(local)).i64_store(cell(slot as usize));
            }
            Op::Pass(local, slot) => {
                self.load(layout::FRAME_TOP);
                self.address(layout::FRAMES);
                self.code().local_get(index(local)).i64_store(cell(slot as usize));
            }
            Op::Runtime(entry, site) => {
                self.runtime(entry, site);
                self.check(site);
            }
            Op::Fail(entry, site) => {
                self.runtime(entry, site);
                self.leave_for(site, 0);
            }
            Op::Call { procedure: None, site, .. } => {
                self.op(Op::Runtime(machine::call_entry(), site))
            }
            Op::Call { procedure: Some(id), site, .. } => {
                let callee = self.callees.procedures[&(id as usize)];
                self.code().local_get(index(site.me)).local_get(index(site.myself));
                self.code().local_get(MACHINE).call(callee);
                self.check(site);
            }
            Op::TakesTurns => _ = self.code().i32_const(0),
            Op::Seldom => self.seldom(),
            Op::EndTurn => {}
            _ => self.control(op),
        }
    }

    fn switch(&mut self, jumps: impl Iterator<Item = Op>) {
        let depth = |jump| match jump {
            Op::Jump(label) => self.depth(label),
            _ => unreachable!("only jumps follow a switch"),
        };
        let depths: Vec<u32> = jumps.map(depth).collect();
        self.code().br_table(depths.iter().copied(), depths[0]);
    }

    fn control(&mut self, op: Op) {
        match op {
            Op::Block(label) => {
                self.open.push(Some(label));
                self.code().block(BlockType::Empty);
            }
            Op::Loop(label) => {
                self.open.push(Some(label));
                self.code().loop_(BlockType::Empty);
            }
            Op::If => {
                self.open.push(None);
                self.code().if_(BlockType::Empty);
            }
            Op::Else => _ = self.code().else_(),
            Op::End => {
                self.open.pop();
                self.code().end();
            }
            Op::Jump(label) => {
                let depth = self.depth(label);
                self.code().br(depth);
            }
            Op::JumpIf(label) => {
                let depth = self.depth(label);
                self.code().br_if(depth);
            }
            Op::Return => {
                let base = self.base;
                self.code().local_get(MACHINE).local_get(base);
                self.code().i32_store(field(layout::FRAME_TOP)).return_();
            }
            _ => unreachable!("the other ops go straight on"),
        }
    }
}
