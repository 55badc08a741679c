//! The syntax tree, with every name resolved.

use super::names::Own;
use super::source::Source;
use crate::primitives::{Body, Form, Primitive};
use crate::values::{Literal, Types, Value};
use std::rc::Rc;

/// A command, a reporter or a block.
#[derive(Debug)]
pub struct Node {
    pub what: What,
    /// Where it starts in its source.
    pub at: u32,
    /// What it may report, as far as its own text shows.
    pub types: Types,
    /// Whether it has a block or calls a procedure, and so may let the collector run.
    pub runs_code: bool,
}

#[derive(Debug)]
pub enum What {
    Literal(Literal),
    /// A place in [`Definition::locals`].
    Local(usize),
    Global(usize),
    Own(Own),
    /// With the breed that its name mentions, if any.
    Primitive(&'static Primitive, Value, Vec<Node>),
    /// A place among the model's procedures.
    Call(usize, Vec<Node>),
    Commands(Vec<Node>),
    /// A reporter in brackets, which other agents may run.
    Block(Box<Node>),
    Lambda(Box<Lambda>),
    Let(usize, Box<Node>),
    Set(Box<Node>, Box<Node>),
}

/// An anonymous procedure.
#[derive(Debug)]
pub struct Lambda {
    pub inputs: Vec<usize>,
    /// The outer local variables that it uses, unless it is inlined.
    pub captures: Vec<usize>,
    pub body: Node,
    pub reports: bool,
    /// Whether it is only the body of a loop such as `foreach`, and never becomes a value.
    pub is_inlined: bool,
    /// Whether it is the block of `ask-concurrent`, which is compiled as an anonymous procedure.
    pub is_concurrent_block: bool,
    /// How it prints.
    pub text: String,
}

#[derive(Debug)]
pub struct Local {
    pub name: Rc<str>,
    /// The types of all that `set` gives it.
    pub assigned: Types,
    pub is_captured: bool,
    /// Whether it is an input of its procedure, or is declared outside `ask` and anonymous ones.
    pub is_outermost: bool,
    /// Whether any anonymous procedure uses it, inlined or not.
    pub is_in_lambda: bool,
}

impl Local {
    /// Whether an anonymous procedure takes it along and it changes, so that it must be on the heap.
    pub fn is_shared(&self) -> bool {
        self.is_captured && self.assigned != Types::NONE
    }
}

/// How a piece of code is entered and left.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub enum Role {
    Command,
    Reporter,
    /// Commands from outside, such as a button's.
    TopLevel,
}

/// A procedure, or a piece of code that stands alone.
#[derive(Debug)]
pub struct Definition {
    pub name: Rc<str>,
    pub source: Rc<Source>,
    pub at: u32,
    pub role: Role,
    /// The first locals are its inputs.
    pub inputs: usize,
    pub locals: Vec<Local>,
    /// Commands, or for a reporter that stands alone, its expression.
    pub body: Node,
}

impl Node {
    pub fn new(what: What, at: u32, types: Types) -> Self {
        let runs_code = match &what {
            What::Literal(_) | What::Local(_) | What::Global(_) | What::Own(_) => false,
            What::Primitive(primitive, _, inputs) => {
                primitive.runs_code || inputs.iter().any(|input| input.runs_code)
            }
            _ => true,
        };
        Self { what, at, types, runs_code }
    }

    pub fn literal(literal: Literal, at: u32) -> Self {
        let types = match literal {
            // An agent is accepted wherever `nobody` might turn up in its place.
            Literal::Plain(Value::NOBODY) => Types::NOBODY | Types::AGENT,
            _ => literal.types(),
        };
        Self::new(What::Literal(literal), at, types)
    }

    pub fn constant(&self) -> Option<Value> {
        match self.what {
            What::Literal(Literal::Plain(value)) => Some(value),
            _ => None,
        }
    }

    /// Its inputs, if it is this form.
    pub fn as_form(&self, form: Form) -> Option<&[Node]> {
        match &self.what {
            What::Primitive(Primitive { body: Body::Form(own), .. }, _, inputs) if *own == form => {
                Some(inputs)
            }
            _ => None,
        }
    }

    /// Whether it is the primitive whose first name this is.
    pub fn is_primitive(&self, name: &str) -> bool {
        matches!(&self.what, What::Primitive(primitive, ..) if primitive.name() == name)
    }

    /// What is inside a reporter block.
    pub fn inside(&self) -> &Node {
        match &self.what {
            What::Block(inner) => inner,
            _ => self,
        }
    }
}
