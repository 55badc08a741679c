//! From the syntax tree to [ops](crate::code::Op).
//!
//! Each form that takes a block is defined here once, for the interpreter and for WebAssembly
//! alike. So are the inline versions of arithmetic and of variables. Everything else is a call to
//! a [primitive](crate::primitives).

mod agents;
mod arithmetic;
mod blocks;
mod builder;
mod calls;
mod control;
mod draws;
mod expressions;
mod extensions;
mod independence;
mod inlining;
mod lambdas;
mod rewrites;
mod sets;
mod shortcuts;
mod variables;
mod walks;

use crate::code::{Function, Label, Local, Op, Repr, Unary};
use crate::extensions::profiler;
use crate::machine::support;
use crate::program::{Registry, Snippet};
use crate::syntax::names::Names;
use crate::syntax::source::Position;
use crate::syntax::tree::{Definition, Lambda, Node, Role, What};
use crate::values::{Kinds, Literal, Types, Value};
use builder::Builder;
use std::rc::Rc;

/// What all the functions of one definition share.
pub struct Unit<'a> {
    pub names: &'a Names,
    /// The model's own.
    pub procedures: &'a [Definition],
    pub registry: &'a Registry,
    pub snippet: Option<Rc<Snippet>>,
    /// Without it no type is inferred and nothing is fused or inlined, for tests to compare with.
    pub optimises: bool,
}

/// What an expression has left on the stack.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Got {
    Number,
    Truth,
    Value(Types),
    /// A value that may be a [batch](crate::values::Batch).
    Loose(Types),
}

/// Who is running at some point of the code, and where it leaves to.
#[derive(Clone, Copy)]
struct Scope {
    me: Local,
    myself: Local,
    kinds: Kinds,
    /// Those of `myself`.
    askers: Kinds,
    catch: Label,
    /// Where `stop` leads within a block that other agents run.
    next_agent: Option<Label>,
    /// Where `die` leads, unless it must leave a function.
    after_death: Option<Label>,
    /// Whether a command here may end a turn of `ask-concurrent`.
    takes_turns: bool,
    can_report: bool,
    anonymity: Anonymity,
}

/// Where code stands in relation to anonymous procedures, inlined or not.
#[derive(Clone, Copy, PartialEq)]
enum Anonymity {
    Outside,
    Directly,
    /// In a block within one. There NetLogo's `stop` leaves the procedure, and not just the block.
    InBlock,
}

#[derive(Clone, Copy, PartialEq)]
enum Outermost {
    Named(Role),
    Anonymous,
}

struct Lowering<'a> {
    unit: &'a Unit<'a>,
    /// This and the next two are those of the innermost procedure that is being inlined, if any.
    id: usize,
    definition: &'a Definition,
    outermost: Outermost,
    inlined: Vec<inlining::Inlined>,
    code: Builder,
    scope: Scope,
    /// The place in the source that a failure is blamed on.
    at: u32,
    bindings: Vec<Option<variables::Binding>>,
    constants: Vec<Literal>,
    lambdas: Vec<Rc<Function>>,
    /// The calls so far that may allocate. A loop without any need not let the collector run.
    allocations: usize,
    /// In top-level code, whether the procedure that it last called ended by `stop`.
    stopped: Option<Local>,
}

/// What a command procedure gives when it ends by `stop`, and when it reaches its end.
pub const STOPPED: Value = Value::TRUE;
const FINISHED: Value = Value::FALSE;

/// Lowers a procedure, or code that stands alone, which only `kinds` will run.
pub fn lower(unit: &Unit, definition: &Definition, id: usize, kinds: Kinds) -> Rc<Function> {
    let Definition { name, at, role, inputs, body, .. } = definition;
    let mut lowering = Lowering::new(unit, definition, id, Outermost::Named(*role), *inputs);
    lowering.scope.kinds = kinds;
    let inputs: Vec<usize> = (0..*inputs).collect();
    lowering.whole(&inputs, &[], body, *role == Role::Reporter);
    lowering.finish(name.clone(), *at, inputs.len(), 0, *role == Role::Reporter)
}

impl<'a> Lowering<'a> {
    fn new(
        unit: &'a Unit,
        definition: &'a Definition,
        id: usize,
        outermost: Outermost,
        slots: usize,
    ) -> Self {
        let mut code = Builder::new(slots);
        let scope = Scope {
            me: Local::SELF,
            myself: Local::MYSELF,
            kinds: Kinds::ANY,
            askers: Kinds::ANY,
            catch: code.label(),
            next_agent: None,
            after_death: None,
            takes_turns: true,
            can_report: true,
            anonymity: Anonymity::Outside,
        };
        Self {
            unit,
            id,
            definition,
            outermost,
            inlined: Vec::new(),
            code,
            scope,
            at: definition.at,
            bindings: vec![None; definition.locals.len()],
            constants: Vec::new(),
            lambdas: Vec::new(),
            allocations: 0,
            stopped: None,
        }
    }

    /// Lowers an anonymous procedure as a function of its own.
    fn anonymous(&mut self, lambda: &Lambda, at: u32) -> usize {
        let (id, inputs, captures) =
            (self.unit.registry.reserve(), &lambda.inputs, &lambda.captures);
        let slots = inputs.len() + captures.len();
        let mut inner = Lowering::new(self.unit, self.definition, id, Outermost::Anonymous, slots);
        if !lambda.is_concurrent_block {
            inner.scope.anonymity = Anonymity::Directly;
        }
        inner.whole(inputs, captures, &lambda.body, lambda.reports);
        let name = lambda.text.as_str().into();
        self.lambdas.push(inner.finish(name, at, inputs.len(), captures.len(), lambda.reports));
        id
    }

    fn whole(&mut self, inputs: &[usize], captures: &[usize], body: &Node, reports: bool) {
        self.emit(Op::Block(self.scope.catch));
        self.receive(inputs, captures);
        let names = self.unit.names;
        if self.id < names.procedures.len() && names.extensions.contains(&profiler::EXTENSION.name)
        {
            self.emit(Op::Value(Value::place(self.id)));
            self.perform(profiler::count_call);
        }
        if self.outermost == Outermost::Named(Role::TopLevel) {
            self.emit(Op::Value(FINISHED));
            self.stopped = Some(self.store(Repr::Value));
        }
        if reports && !matches!(body.what, What::Commands(_)) {
            self.value(body);
            self.emit(Op::Return);
        } else {
            self.commands_of_procedure(body, reports);
            self.emit_all([self.stopped.map_or(Op::Value(FINISHED), Op::Get), Op::Return]);
        }
        self.emit(Op::End);
        self.scope.catch = self.code.label();
        self.emit(Op::Block(self.scope.catch));
        self.leave_function();
        self.emit_all([Op::End, Op::Value(Value::FAILED), Op::Return]);
    }

    fn commands_of_procedure(&mut self, body: &Node, reports: bool) {
        match self.scope.anonymity {
            Anonymity::Directly => self.anonymous_commands(body),
            _ => self.command(body),
        }
        if reports {
            self.refuse("this procedure ended without reporting a value; add a report");
        }
    }

    /// Adds this function to the failure's chain of calls, and passes the failure on.
    fn leave_function(&mut self) {
        self.emit_all([Op::Value(Value::place(self.id)), Op::Get(Local::SITE)]);
        self.emit(Op::Unary(Unary::FromInt));
        self.fail(support::unwind);
    }

    fn finish(
        self,
        name: Rc<str>,
        at: u32,
        inputs: usize,
        captures: usize,
        reports: bool,
    ) -> Rc<Function> {
        let function = Rc::new(Function {
            id: self.id,
            name,
            position: Position { source: self.definition.source.clone(), at },
            snippet: self.unit.snippet.clone(),
            inputs,
            captures,
            reports,
            is_anonymous: self.outermost == Outermost::Anonymous,
            ops: self.code.ops,
            locals: self.code.locals,
            slots: self.code.most_slots,
            constants: self.constants,
            lambdas: self.lambdas,
            native: Default::default(),
            targets: Default::default(),
            in_turns: Default::default(),
        });
        self.unit.registry.enter(&function);
        function
    }
}
