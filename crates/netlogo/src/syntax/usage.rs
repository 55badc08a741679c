//! What a piece of code can read and change, as far as its text shows.

use super::tree::{Node, What};
use crate::primitives::{Body, Form, Input, Primitive};
use crate::values::{Literal, Types};
use std::collections::BTreeSet;
use std::rc::Rc;

#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// The global variables that it reads.
    pub globals: BTreeSet<usize>,
    /// The procedures that it calls.
    pub calls: BTreeSet<usize>,
    /// The strings that are written out in it.
    pub texts: BTreeSet<Rc<str>>,
    /// Whether it may change more than the random generator and the clock.
    pub changes_world: bool,
    /// Whether it runs a string or a stored anonymous procedure, which could do anything.
    pub runs_unseen_code: bool,
    pub reads_mouse: bool,
    /// Whether it asks a question that needs an answer.
    pub asks_user: bool,
    /// Whether it advances the tick counter.
    pub ticks: bool,
}

impl Usage {
    /// That of some code itself, without the procedures that it calls.
    pub fn of(code: &Node) -> Self {
        let mut usage = Self::default();
        usage.visit(code);
        usage
    }

    /// Adds that of each procedure which it can reach.
    pub fn with_calls(mut self, procedures: &[Self]) -> Self {
        let mut waiting: Vec<usize> = self.calls.iter().copied().collect();
        while let Some(called) = waiting.pop() {
            waiting.extend(procedures[called].calls.difference(&self.calls));
            self.add(&procedures[called]);
        }
        self
    }

    pub fn add(&mut self, other: &Self) {
        self.globals.extend(&other.globals);
        self.calls.extend(&other.calls);
        self.texts.extend(other.texts.iter().cloned());
        self.changes_world |= other.changes_world;
        self.runs_unseen_code |= other.runs_unseen_code;
        self.reads_mouse |= other.reads_mouse;
        self.asks_user |= other.asks_user;
        self.ticks |= other.ticks;
    }

    pub fn may_read(&self, global: usize) -> bool {
        self.runs_unseen_code || self.globals.contains(&global)
    }

    fn visit_all(&mut self, nodes: &[Node]) {
        nodes.iter().for_each(|node| self.visit(node));
    }

    fn visit(&mut self, node: &Node) {
        match &node.what {
            What::Literal(literal) => self.add_texts(literal),
            What::Local(_) | What::Own(_) => {}
            What::Global(place) => _ = self.globals.insert(*place),
            What::Commands(commands) => self.visit_all(commands),
            What::Block(inner) | What::Let(_, inner) => self.visit(inner),
            What::Lambda(lambda) => self.visit(&lambda.body),
            What::Set(target, value) => {
                self.changes_world |= !matches!(target.what, What::Local(_));
                self.visit(value);
            }
            What::Call(procedure, inputs) => {
                self.calls.insert(*procedure);
                self.visit_all(inputs);
            }
            What::Primitive(primitive, _, inputs) => {
                let is_unseen = runs_unseen_code(primitive, inputs);
                self.runs_unseen_code |= is_unseen;
                self.changes_world |= is_unseen || changes_world(primitive) || asks_user(primitive);
                self.reads_mouse |= primitive.name().starts_with("mouse-");
                self.asks_user |= asks_user(primitive);
                self.ticks |= matches!(primitive.name(), "tick" | "tick-advance");
                self.visit_all(inputs);
            }
        }
    }

    pub fn add_texts(&mut self, literal: &Literal) {
        match literal {
            Literal::Plain(_) => {}
            Literal::Text(text) => _ = self.texts.insert(text.clone()),
            Literal::List(items) => items.iter().for_each(|item| self.add_texts(item)),
        }
    }
}

fn asks_user(primitive: &Primitive) -> bool {
    primitive.name().starts_with("user-") && primitive.result.is_some()
}

/// Any command does, unless it only decides what runs next. Of reporters, those that read files do.
fn changes_world(primitive: &Primitive) -> bool {
    use Form::*;
    match primitive.body {
        Body::Form(If | IfElse | While | Loop | Repeat | Foreach | Carefully | Ask | Run) => false,
        Body::Form(Stop | Report | WithoutInterruption | WithLocalRandomness) => false,
        _ if primitive.result.is_none() => true,
        _ => primitive.name().starts_with("file-") && primitive.name() != "file-exists?",
    }
}

/// A primitive that takes code takes it as its first input or as its last.
fn runs_unseen_code(primitive: &Primitive, inputs: &[Node]) -> bool {
    let is_code = |input: &Input| {
        let types = input.types();
        types.overlaps(Types::PROCEDURE) && types.within(Types::PROCEDURE | Types::TEXT)
    };
    let code = match primitive.inputs.iter().position(is_code) {
        None => None,
        Some(0) => inputs.first(),
        Some(_) => inputs.last(),
    };
    code.is_some_and(|code| {
        !matches!(code.what, What::Lambda(_)) && code.as_form(Form::Task).is_none()
    })
}
