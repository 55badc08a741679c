//! An `ask` whose result is the same in any order.
//!
//! That is so if its agents draw nothing, change only their own variables, and read none of those
//! from one another. They then run in the order in which they lie in memory, and the generator is
//! moved past the draws of the shuffle. If one fails, all is undone and run again shuffled, so even
//! the error and the world that it leaves are NetLogo's.

use super::Lowering;
use super::walks::Walk;
use crate::code::{Binary, Op, Unary};
use crate::machine::in_order;
use crate::primitives::{Body, Form, Primitive};
use crate::syntax::tree::{Node, What};
use crate::values::{Kind, Literal, Types, Value};
use std::collections::BTreeSet;

/// Fewer agents than this are quicker to shuffle.
const LEAST_AGENTS: i32 = 16;

impl Lowering<'_> {
    /// Has a walk's agents run a block, as if in random order.
    pub(super) fn ask_all(&mut self, walk: Walk, block: &Node) {
        let run = |this: &mut Self, _| {
            this.as_agent(walk.agent, walk.kinds, |this| this.alone_block(block));
        };
        let Some((kind, fields)) = self.independent_fields(walk, block) else {
            return self.walk_shuffled(walk, true, run);
        };
        let fields = Literal::List(fields.into_iter().map(field_literal).collect());
        let is_in_order = self.store_int(0);
        self.emit_all([Op::Get(walk.end), Op::Get(walk.start), Op::Binary(Binary::IntSubtract)]);
        self.with_int(Binary::IntLess, LEAST_AGENTS);
        self.unless(|this| {
            this.emit_all([Op::Get(walk.batch), Op::Value(Value::place(kind as usize))]);
            this.literal(&fields);
            this.runtime(in_order::begin);
            this.emit_all([Op::Unary(Unary::AsInt), Op::Set(is_in_order)]);
        });
        let again = self.code.label();
        self.emit(Op::Loop(again));
        let remedy = |this: &mut Self| {
            this.emit(Op::Get(is_in_order));
            this.emit_all([Op::Unary(Unary::Not), Op::JumpIf(this.scope.catch)]);
            this.emit(Op::Get(walk.batch));
            this.place(walk.end);
            this.literal(&fields);
            this.perform(in_order::undo);
            this.emit_all([Op::Int(0), Op::Set(is_in_order), Op::Jump(again)]);
        };
        self.catching(|this| this.walk_shuffled_unless(walk, Some(is_in_order), true, run), remedy);
        self.emit_all([Op::End, Op::Get(is_in_order)]);
        self.when(|this| {
            this.emit(Op::Get(walk.batch));
            this.place(walk.end);
            this.perform(in_order::finish);
        });
    }

    /// A kind of agent for which a block does not depend on order, and the fields that it sets.
    fn independent_fields(&self, walk: Walk, block: &Node) -> Option<(Kind, BTreeSet<usize>)> {
        let kinds = [Kind::Patch, Kind::Turtle, Kind::Link].into_iter();
        let mut kinds = kinds.filter(|&own| self.unit.optimises && walk.kinds.overlaps(own.into()));
        kinds.find_map(|kind| Some((kind, Check::new(self, kind).fields_set_by(block)?)))
    }
}

fn field_literal(field: usize) -> Literal {
    Literal::Plain(Value::place(field))
}

/// Who runs some part of a block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Runner {
    Asked,
    Another,
}

/// Each method gives none as soon as order may matter.
struct Check<'a> {
    lowering: &'a Lowering<'a>,
    kind: Kind,
    set: BTreeSet<usize>,
    read_from_others: BTreeSet<usize>,
    /// The local variables that the block declares. None within a procedure, which has only its own.
    locals: Option<BTreeSet<usize>>,
    called: BTreeSet<(usize, Runner)>,
    unchecked: Vec<(usize, Runner)>,
}

impl<'a> Check<'a> {
    fn new(lowering: &'a Lowering<'a>, kind: Kind) -> Self {
        Self {
            lowering,
            kind,
            set: BTreeSet::new(),
            read_from_others: BTreeSet::new(),
            locals: Some(BTreeSet::new()),
            called: BTreeSet::new(),
            unchecked: Vec::new(),
        }
    }

    fn fields_set_by(mut self, block: &Node) -> Option<BTreeSet<usize>> {
        self.visit(block, Runner::Asked)?;
        self.locals = None;
        while let Some((procedure, runner)) = self.unchecked.pop() {
            self.visit(&self.lowering.unit.procedures[procedure].body, runner)?;
        }
        self.set.is_disjoint(&self.read_from_others).then_some(self.set)
    }

    fn visit_all(&mut self, nodes: &[Node], runner: Runner) -> Option<()> {
        nodes.iter().try_for_each(|node| self.visit(node, runner))
    }

    fn visit(&mut self, node: &Node, runner: Runner) -> Option<()> {
        match &node.what {
            What::Literal(_) | What::Local(_) | What::Global(_) => Some(()),
            What::Own(own) => {
                let variable = own.of(&self.lowering.unit.names.schema, self.kind);
                let read = variable.filter(|_| runner == Runner::Another);
                self.read_from_others.extend(read.map(|own| own.field));
                Some(())
            }
            What::Commands(commands) => self.visit_all(commands, runner),
            What::Block(inner) => self.visit(inner, runner),
            What::Let(local, value) => {
                self.declare(&[*local]);
                self.visit(value, runner)
            }
            What::Set(target, value) => {
                self.write(target, runner)?;
                self.visit(value, runner)
            }
            What::Lambda(lambda) if lambda.is_inlined => {
                self.declare(&lambda.inputs);
                self.visit(&lambda.body, runner)
            }
            What::Lambda(_) => None,
            What::Call(procedure, inputs) => {
                if self.called.insert((*procedure, runner)) {
                    self.unchecked.push((*procedure, runner));
                }
                self.visit_all(inputs, runner)
            }
            What::Primitive(primitive, _, inputs) => match self.lowering.as_neighbors_sum(node) {
                Some((field, _)) => {
                    self.read_from_others.extend((self.kind == Kind::Patch).then_some(field));
                    Some(())
                }
                None => self.primitive(primitive, inputs, runner),
            },
        }
    }

    fn declare(&mut self, declared: &[usize]) {
        if let Some(locals) = &mut self.locals {
            locals.extend(declared);
        }
    }

    fn write(&mut self, target: &Node, runner: Runner) -> Option<()> {
        let is_allowed = match &target.what {
            What::Local(local) => self.locals.as_ref().is_none_or(|own| own.contains(local)),
            What::Own(own) if runner == Runner::Asked => {
                let variable = own.of(&self.lowering.unit.names.schema, self.kind)?;
                self.set.insert(variable.field);
                variable.setting.stands_alone()
            }
            _ => false,
        };
        is_allowed.then_some(())
    }

    fn primitive(&mut self, primitive: &Primitive, inputs: &[Node], runner: Runner) -> Option<()> {
        use Form::*;
        let is_lambda = |input: &Node| matches!(input.what, What::Lambda(_));
        let Body::Form(form) = primitive.body else {
            return if primitive.is_pure { self.visit_all(inputs, runner) } else { None };
        };
        match (form, inputs) {
            (With | All, [agents, block]) => {
                self.visit(agents, runner)?;
                self.visit(block, Runner::Another)
            }
            // `of` shuffles an agentset.
            (Of, [block, agent]) if !agent.types.overlaps(Types::SET) => {
                self.visit(agent, runner)?;
                self.visit(block, Runner::Another)
            }
            (Foreach, [.., code]) | (Map | Filter | Reduce, [code, ..]) | (NValues, [_, code])
                if is_lambda(code) =>
            {
                self.visit_all(inputs, runner)
            }
            (If | IfElse | IfElseValue | Repeat | Stop | Report | List, _)
            | (And | Or | Xor | Not | Arithmetic(_) | Unary(_) | Compare(_), _)
            | (Me | Myself | PatchHere | Other | Count | Any, _) => self.visit_all(inputs, runner),
            _ => None,
        }
    }
}
