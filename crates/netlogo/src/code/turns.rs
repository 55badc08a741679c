//! Rewrites a function so that it can end an agent's turn, and later go on from there.
//!
//! The new function is an ordinary one. To end a turn, it saves the locals that it still needs on
//! the agent's own [stack](crate::machine::Turns), and gives [`TURN_ENDED`], as do its callers. The
//! blocks around such a point are laid end to end, so that a switch at the start can jump to it.

use super::{Area, Binary, Function, Label, Local, Op, Register, Repr, Site, Unary, flow};
use crate::machine::turns::{self, Bookmark, RESULT_BELOW_TOP, TURN_ENDED};
use crate::primitives::Callable;
use crate::values::Value;
use std::collections::BTreeSet;

/// The version of a function that takes turns. `version_of` gives those of the procedures.
pub fn rewrite(function: &Function, id: usize, version_of: &dyn Fn(u32) -> u32) -> Function {
    let (ops, mut locals) = (&function.ops, function.locals.clone());
    let mut add_local = |repr| {
        locals.push(repr);
        Local(locals.len() as u32 - 1)
    };
    let [base, address, state] = [Repr::Int; 3].map(&mut add_local);
    let result = add_local(Repr::Value);
    let mut needed = flow::needed_locals(ops);
    // Whoever has a function go on tells it again who is running.
    needed.iter_mut().for_each(|own| own.retain(|&local| local > Local::MYSELF));
    let saved = ops.iter().zip(&needed).filter(|&(&op, _)| ends_turn(op)).map(|(_, own)| own.len());
    let mut writer = Writer {
        ops: Vec::new(),
        locals: &locals,
        id,
        size: (saved.max().unwrap_or(0) + RESULT_BELOW_TOP) as u32,
        base,
        address,
        state,
        result,
        labels: u32::MAX,
        points: Vec::new(),
        entries: Vec::new(),
        loops: Vec::new(),
        open: Vec::new(),
    };
    writer.entry();
    for ((&op, needed), is_laid_out) in ops.iter().zip(&needed).zip(around_turns(ops)) {
        match op {
            Op::EndTurn => writer.end_turn(needed),
            Op::Call { procedure, site, takes_turns: true } => {
                writer.call(procedure.map(version_of), site, needed);
            }
            _ if is_laid_out => writer.lay_out(op),
            _ => writer.copy(op),
        }
    }
    let ops = writer.finish(function.position.at);
    Function {
        id,
        ops,
        locals,
        lambdas: Vec::new(),
        native: Default::default(),
        targets: Default::default(),
        in_turns: Default::default(),
        ..function.clone()
    }
}

/// The procedures that a function calls within an agent's turns.
pub fn callees(function: &Function) -> impl Iterator<Item = u32> {
    function.ops.iter().filter_map(|op| match *op {
        Op::Call { procedure, takes_turns: true, .. } => procedure,
        _ => None,
    })
}

fn ends_turn(op: Op) -> bool {
    matches!(op, Op::EndTurn | Op::Call { takes_turns: true, .. })
}

/// For each op, whether it opens, divides or closes a block within which a turn may end.
fn around_turns(ops: &[Op]) -> Vec<bool> {
    let mut is_around = vec![false; ops.len()];
    let (mut open, mut last_turn) = (Vec::<Vec<usize>>::new(), None);
    for (place, &op) in ops.iter().enumerate() {
        match op {
            Op::Block(_) | Op::Loop(_) | Op::If => open.push(vec![place]),
            Op::Else => open.last_mut().expect("an else follows an if").push(place),
            Op::End => {
                let parts = open.pop().expect("an end closes a block");
                let holds_turn = last_turn > Some(parts[0]);
                parts.into_iter().chain([place]).for_each(|own| is_around[own] = holds_turn);
            }
            _ if ends_turn(op) => last_turn = Some(place),
            _ => {}
        }
    }
    is_around
}

/// The loop around the whole function. Lowering numbers its labels from 1, and this from the top.
const SWITCH: Label = Label(0);

struct Writer<'a> {
    ops: Vec<Op>,
    locals: &'a [Repr],
    id: usize,
    /// The cells that a call takes of the agent's stack.
    size: u32,
    /// Where those start.
    base: Local,
    /// Their address, which holds only until the next call.
    address: Local,
    /// The entry to go on from.
    state: Local,
    result: Local,
    labels: u32,
    /// The places that can be jumped to, in order. Each is the end of a block from the very start.
    points: Vec<Label>,
    /// The points that the switch leads to.
    entries: Vec<Label>,
    /// The loops that have been laid out, each with its entry.
    loops: Vec<(Label, usize)>,
    /// For each block that is being laid out, the point that its end is, unless it is a loop.
    open: Vec<Option<Label>>,
}

impl Writer<'_> {
    fn label(&mut self) -> Label {
        self.labels -= 1;
        Label(self.labels)
    }

    fn point(&mut self, label: Label) {
        self.ops.push(Op::End);
        self.points.push(label);
    }

    fn entry(&mut self) {
        let label = self.label();
        self.point(label);
        self.entries.push(label);
    }

    fn lay_out(&mut self, op: Op) {
        match op {
            Op::Block(label) => self.open.push(Some(label)),
            Op::Loop(label) => {
                self.loops.push((label, self.entries.len()));
                self.open.push(None);
                self.entry();
            }
            Op::If => {
                let otherwise = self.label();
                self.ops.extend([Op::Unary(Unary::Not), Op::JumpIf(otherwise)]);
                self.open.push(Some(otherwise));
            }
            Op::Else => {
                let end = self.label();
                self.ops.push(Op::Jump(end));
                self.lay_out(Op::End);
                self.open.push(Some(end));
            }
            _ => self.open.pop().flatten().into_iter().for_each(|end| self.point(end)),
        }
    }

    fn copy(&mut self, op: Op) {
        let entry_of = |label| self.loops.iter().find(|own| own.0 == label).map(|own| own.1 as i32);
        match op {
            Op::Jump(label) if entry_of(label).is_some() => {
                let entry = entry_of(label).map(Op::Int);
                self.ops.extend(entry.into_iter().chain([Op::Set(self.state), Op::Jump(SWITCH)]));
            }
            Op::JumpIf(label) if entry_of(label).is_some() => {
                [Op::If, Op::Jump(label), Op::End].into_iter().for_each(|op| self.copy(op));
            }
            Op::Return => self.ops.extend([Op::Get(self.base), Op::Write(Register::TurnTop), op]),
            Op::TakesTurns => self.ops.push(Op::Int(1)),
            _ => self.ops.push(op),
        }
    }

    fn find_cells(&mut self) {
        self.ops.extend([Op::Get(self.base), Op::Address(Area::Turns), Op::Set(self.address)]);
    }

    fn load(&mut self, cell: u32) {
        self.ops.extend([Op::Get(self.address), Op::Load(Area::Turns, cell)]);
    }

    /// Leaves the function, and writes the entry at which it will go on.
    fn end_turn(&mut self, needed: &BTreeSet<Local>) {
        let conversions = |local: Local| match self.locals[local.0 as usize] {
            Repr::Value => None,
            Repr::Number => Some([Unary::FromNumber, Unary::AsNumber].map(Op::Unary)),
            Repr::Int => Some([Unary::FromInt, Unary::AsInt].map(Op::Unary)),
        };
        let saved: Vec<_> = needed.iter().map(|&local| (local, conversions(local))).collect();
        self.find_cells();
        for (cell, &(local, conversions)) in (0..).zip(&saved) {
            self.ops.extend([Op::Get(self.address), Op::Get(local)]);
            self.ops.extend(conversions.map(|[to_value, _]| to_value));
            self.ops.push(Op::Store(Area::Turns, cell));
        }
        let bookmark = Bookmark { id: self.id, entry: self.entries.len() };
        self.ops.extend([Op::Get(self.address), Op::Value(bookmark.into())]);
        self.ops.extend([Op::Store(Area::Turns, self.size - 1), Op::Value(TURN_ENDED), Op::Return]);
        self.entry();
        self.find_cells();
        for (cell, &(local, conversions)) in (0..).zip(&saved) {
            self.load(cell);
            self.ops.extend(conversions.map(|[_, from_value]| from_value));
            self.ops.push(Op::Set(local));
        }
    }

    /// If the callee ends the turn, its result comes later, by way of the agent's stack.
    fn call(&mut self, procedure: Option<u32>, site: Site, needed: &BTreeSet<Local>) {
        let (result, returned) = (self.result, self.label());
        let result_is = |value| [Op::Get(result), Op::Value(value), Op::Binary(Binary::Same)];
        if procedure.is_none() {
            self.ops.push(Op::Runtime(turns::version_in_turns.entry(), site));
        }
        self.ops.extend([Op::Call { procedure, site, takes_turns: false }, Op::Set(result)]);
        self.ops.extend(result_is(TURN_ENDED));
        self.ops.extend([Op::Unary(Unary::Not), Op::JumpIf(returned)]);
        self.end_turn(needed);
        self.load(self.size - RESULT_BELOW_TOP as u32);
        self.ops.extend([Op::Set(result), Op::Int(site.at as i32), Op::Set(Local::SITE)]);
        self.ops.extend(result_is(Value::FAILED));
        self.ops.extend([Op::Seldom, Op::JumpIf(site.catch)]);
        self.point(returned);
        self.ops.push(Op::Get(result));
    }

    /// Puts the switch before all that has been written.
    fn finish(mut self, at: u32) -> Vec<Op> {
        let body = std::mem::take(&mut self.ops);
        self.ops.extend([Op::Read(Register::Resumes), Op::Tee(self.state), Op::If]);
        self.resume();
        self.ops.push(Op::Else);
        self.begin(at);
        self.ops.extend([Op::End, Op::Loop(SWITCH)]);
        self.ops.extend(self.points.iter().rev().map(|&point| Op::Block(point)));
        // A new call is then not left to the switch, whose jump is hard to predict.
        self.ops.extend([Op::Get(self.state), Op::Unary(Unary::Not), Op::JumpIf(self.entries[0])]);
        self.ops.extend([Op::Get(self.state), Op::Switch(self.entries.len() as u32)]);
        self.ops.extend(self.entries.iter().map(|&entry| Op::Jump(entry)));
        self.ops.extend(body);
        self.ops.push(Op::End);
        self.ops
    }

    fn resume(&mut self) {
        self.ops.extend([Op::Int(0), Op::Write(Register::Resumes), Op::Read(Register::TurnTop)]);
        self.ops.extend([Op::Int(self.size as i32), Op::Binary(Binary::IntSubtract)]);
        self.ops.push(Op::Set(self.base));
    }

    fn begin(&mut self, at: u32) {
        let (has_room, catch) = (self.label(), self.label());
        let site = Site { me: Local::SELF, myself: Local::MYSELF, at, catch };
        self.ops.extend([Op::Read(Register::TurnTop), Op::Tee(self.base)]);
        self.ops.push(Op::Int(self.size as i32));
        self.ops.extend([Op::Binary(Binary::IntAdd), Op::Write(Register::TurnTop)]);
        self.ops.extend([Op::Block(has_room), Op::Block(catch), Op::Read(Register::TurnTop)]);
        self.ops.extend([Op::Read(Register::TurnLimit), Op::Binary(Binary::IntLess)]);
        self.ops.extend([Op::JumpIf(has_room), Op::Runtime(turns::make_room.entry(), site)]);
        self.ops.extend([Op::Drop, Op::Jump(has_room), Op::End, Op::Value(Value::FAILED)]);
        self.copy(Op::Return);
        self.ops.push(Op::End);
    }
}
