//! Loops over a batch of agents, in their own order or shuffled.

use super::agents::kinds_among;
use super::{Got, Lowering};
use crate::code::{Area, Binary, Label, Local, Op, Register, Repr, Unary};
use crate::primitives::Callable;
use crate::values::{Batch, Kind, Kinds, Types, Value};
use crate::world::fields::{HANDLE, turtle::PEN_MODE};

/// A loop over a batch of agents.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub batch: Local,
    pub start: Local,
    pub end: Local,
    pub agent: Local,
    pub kinds: Kinds,
}

impl Lowering<'_> {
    /// Takes the agentset on the stack. `of_batch` gets it in a local if it is a batch, and
    /// `otherwise` on the stack. Each leaves an operand.
    pub(super) fn by_batch(
        &mut self,
        (set, repr): (Got, Repr),
        of_batch: impl FnOnce(&mut Self, Local),
        otherwise: impl FnOnce(&mut Self),
    ) {
        if !matches!(set, Got::Loose(types) if types.within(Types::SET)) {
            self.boxed(set);
            return otherwise(self);
        }
        let set = self.store(Repr::Value);
        self.has_tag(set, Batch::items(0).0);
        let otherwise = |this: &mut Self| {
            this.emit(Op::Get(set));
            otherwise(this);
        };
        self.choose(repr, |this| of_batch(this, set), otherwise);
    }

    /// Has a function make the agentset on the stack a batch, unless it is one.
    pub(super) fn make_batch<Inputs>(&mut self, set: Got, function: impl Callable<Inputs>) {
        let as_it_is = |this: &mut Self, batch| this.emit(Op::Get(batch));
        self.by_batch((set, Repr::Value), as_it_is, |this| this.runtime(function));
    }

    /// Pops the batch in a local, and leaves its size. Its items stay readable until the next push.
    pub(super) fn take_batch(&mut self, batch: Local) {
        let start = [Op::Get(batch), Op::Unary(Unary::AsInt)];
        self.emit(Op::Read(Register::WorkTop));
        self.emit_all(start);
        self.binary(Binary::IntSubtract);
        self.emit_all(start);
        self.emit(Op::Write(Register::WorkTop));
    }

    /// Starts a loop over the batch on the stack.
    pub(super) fn begin_walk(&mut self, types: Types) -> Walk {
        let batch = self.store(Repr::Value);
        self.emit_all([Op::Get(batch), Op::Unary(Unary::AsInt)]);
        let start = self.store(Repr::Int);
        self.emit(Op::Read(Register::WorkTop));
        let (end, agent) = (self.store(Repr::Int), self.code.local(Repr::Value));
        Walk { batch, start, end, agent, kinds: kinds_among(types) }
    }

    /// Pops a walk's batch.
    pub(super) fn end_walk(&mut self, walk: Walk) {
        self.emit_all([Op::Get(walk.start), Op::Write(Register::WorkTop)]);
    }

    /// Runs `visit` for each agent in turn. If `may_kill`, those that have died are skipped.
    pub(super) fn walk(
        &mut self,
        walk: Walk,
        may_kill: bool,
        visit: impl FnOnce(&mut Self, Label),
    ) {
        self.emit(Op::Get(walk.start));
        let next = self.store(Repr::Int);
        self.repeatedly(false, |this, done| {
            this.take_next(walk, next, done);
            this.visit(walk, may_kill, |this| visit(this, done));
        });
    }

    fn take_next(&mut self, walk: Walk, next: Local, done: Label) {
        self.leave_unless_less(next, walk.end, done);
        self.fetch(next, walk.agent);
        self.increment(next);
    }

    /// As [`Self::walk`], in random order.
    pub(super) fn walk_shuffled(
        &mut self,
        walk: Walk,
        may_kill: bool,
        visit: impl FnOnce(&mut Self, Label),
    ) {
        self.walk_shuffled_unless(walk, None, may_kill, visit);
    }

    /// A walk that is shuffled unless a local is true. NetLogo draws each agent before the one before
    /// it runs.
    pub(super) fn walk_shuffled_unless(
        &mut self,
        walk: Walk,
        is_in_order: Option<Local>,
        may_kill: bool,
        visit: impl FnOnce(&mut Self, Label),
    ) {
        self.emit_all([Op::Get(walk.start), Op::Value(Value::NOBODY)]);
        let (ahead, next) = (self.store(Repr::Value), self.store(Repr::Int));
        let settle_agent = |this: &mut Self, [settled, again, done]: [Label; 3]| {
            if let Some(is_in_order) = is_in_order {
                this.emit(Op::Get(is_in_order));
                this.when(|this| {
                    this.take_next(walk, next, done);
                    this.emit(Op::Jump(settled));
                });
            }
            this.emit_all([Op::Get(ahead), Op::Set(walk.agent)]);
            this.emit_all([Op::Get(next), Op::Get(walk.end), Op::Binary(Binary::IntLess)]);
            this.unless(|this| {
                this.emit_all([Op::Value(Value::NOBODY), Op::Set(ahead)]);
                this.is(walk.agent, Value::NOBODY);
                this.emit_all([Op::JumpIf(done), Op::Jump(settled)]);
            });
            this.draw_next(walk, next, ahead);
            this.pass_over_dead(walk, ahead, may_kill, again);
            this.is(walk.agent, Value::NOBODY);
            this.emit(Op::JumpIf(again));
        };
        self.repeatedly(false, |this, done| {
            this.block(|this, again| {
                this.block(|this, settled| settle_agent(this, [settled, again, done]));
                this.visit(walk, may_kill, |this| visit(this, done));
            });
        });
    }

    /// Draws one of the agents from a place on, of whom there must be some, and moves past that place.
    fn draw_next(&mut self, walk: Walk, next: Local, drawn: Local) {
        self.fetch(next, drawn);
        self.emit_all([Op::Int(1), Op::Get(walk.end), Op::Get(next)]);
        self.binary(Binary::IntSubtract);
        let left = self.store(Repr::Int);
        self.emit_all([Op::Get(left), Op::Binary(Binary::IntLess)]);
        self.when(|this| {
            this.emit(Op::Get(left));
            this.draw_place();
            this.emit_all([Op::Get(next), Op::Binary(Binary::IntAdd), Op::Get(drawn)]);
            let (first, place) = (this.store(Repr::Value), this.store(Repr::Int));
            this.fetch(place, drawn);
            this.put(place, first);
        });
        self.increment(next);
    }

    /// Draws again at once if the agent ahead is dead, unless the batch is of a whole breed. That
    /// changes nothing but when the next draw is made.
    fn pass_over_dead(&mut self, walk: Walk, ahead: Local, may_kill: bool, again: Label) {
        if may_kill && walk.kinds == Kinds::TURTLE {
            self.fetch_early(ahead);
        }
        self.emit_all([Op::Get(walk.batch), Op::Unary(Unary::High)]);
        if may_kill {
            self.with_int(Binary::IntAnd, Batch::BREED_MARK);
            self.with_int(Binary::IntEqual, 0);
        } else {
            self.with_int(Binary::IntAnd, Batch::STALE_MARK);
        }
        self.when(|this| {
            this.is_gone(ahead, walk.kinds.agents());
            this.in_case(|this| {
                this.emit_all([Op::Get(walk.agent), Op::Set(ahead), Op::Jump(again)])
            });
        });
    }

    /// Reads the start, middle and end of a turtle's record, so that it comes from memory while
    /// another turtle runs.
    fn fetch_early(&mut self, turtle: Local) {
        let last = self.unit.names.schema.family(Kind::Turtle).width - 1;
        for field in [HANDLE, PEN_MODE, last] {
            self.load_field(Kind::Turtle, turtle, field);
            self.emit(Op::Drop);
        }
    }

    fn visit(&mut self, walk: Walk, may_kill: bool, visit: impl FnOnce(&mut Self)) {
        if may_kill && walk.kinds.overlaps(Kinds::TURTLE_OR_LINK) {
            self.is_dead(walk.agent, walk.kinds.agents());
            self.unless(visit);
        } else {
            visit(self);
        }
    }

    /// Reads a place of the work stack into a local.
    fn fetch(&mut self, place: Local, item: Local) {
        self.emit_all([Op::Get(place), Op::Address(Area::Work), Op::Load(Area::Work, 0)]);
        self.emit(Op::Set(item));
    }

    /// Writes a local to a place of the work stack.
    pub(super) fn put(&mut self, place: Local, item: Local) {
        self.emit_all([Op::Get(place), Op::Address(Area::Work), Op::Get(item)]);
        self.emit(Op::Store(Area::Work, 0));
    }
}
