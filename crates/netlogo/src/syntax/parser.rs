//! Parsing expressions. NetLogo has no commas, so it takes each name's number of inputs to tell
//! where they end.

use super::declarations::{Declared, Outline};
use super::literals;
use super::names::{Meaning, Names};
use super::scopes::Scopes;
use super::source::{Checked, Position};
use super::tokens::{Lexeme, Lexer, Token, Tokens};
use super::tree::{Definition, Node, Role, What};
use crate::extensions;
use crate::limits::{DEEPEST_NESTING, OPERATORS_PER_LEVEL};
use crate::primitives::{self, Primitive, precedence};
use crate::values::{Literal, Types, Value};
use std::ops::Range;
use std::rc::Rc;

pub struct Parser<'a> {
    pub(super) names: &'a Names,
    pub(super) tokens: &'a Tokens,
    pub(super) next: usize,
    /// The place of the token that ends this piece of code.
    pub(super) end: usize,
    pub(super) scopes: Scopes,
    pub(super) role: Role,
    /// The blocks around this point that other agents run.
    pub(super) agent_blocks: usize,
    /// The tokens of constant lists in order, which print without spaces inside their brackets.
    pub(super) constant_lists: Vec<Range<usize>>,
    depth: usize,
}

/// What an input must be, and who wants it.
#[derive(Clone, Copy)]
pub(super) struct Want {
    pub types: Types,
    /// Where the name that takes the input is.
    pub by: u32,
    /// The inputs that an anonymous procedure here will get, if it is the body of a loop.
    pub supplied: Option<usize>,
}

impl Want {
    pub fn new(types: Types, by: u32) -> Self {
        Self { types, by, supplied: None }
    }
}

pub fn parse_procedure(names: &Names, outline: &Outline) -> Checked<Definition> {
    let role = if outline.reports { Role::Reporter } else { Role::Command };
    let mut parser = Parser::new(names, &outline.tokens, outline.body.clone(), role);
    for Declared { name, position } in &outline.inputs {
        parser.declare(name, position.at)?;
    }
    let body = parser.commands_until(outline.body.end)?;
    let Declared { name, position } = &outline.declared;
    Ok(parser.finish(name, position.at, outline.inputs.len(), body))
}

/// Parses commands or a reporter that stand alone, and can read the variables named in `inputs`.
pub fn parse_alone(
    names: &Names,
    tokens: &Tokens,
    role: Role,
    inputs: &[Rc<str>],
) -> Checked<Definition> {
    let end = tokens.list.len() - 1;
    let mut parser = Parser::new(names, tokens, 0..end, role);
    for name in inputs {
        parser.scopes.add(name);
    }
    let body = match role {
        Role::Reporter => parser.enclosed(Want::new(Types::ANY, 0), end)?,
        _ => parser.commands_until(end)?,
    };
    Ok(parser.finish("", 0, inputs.len(), body))
}

impl<'a> Parser<'a> {
    fn new(names: &'a Names, tokens: &'a Tokens, range: Range<usize>, role: Role) -> Self {
        Self {
            names,
            tokens,
            next: range.start,
            end: range.end,
            scopes: Scopes::default(),
            role,
            agent_blocks: 0,
            constant_lists: Vec::new(),
            depth: 0,
        }
    }

    fn finish(self, name: &str, at: u32, inputs: usize, body: Node) -> Definition {
        let (source, locals) = (self.tokens.source.clone(), self.scopes.locals);
        Definition { name: name.into(), source, at, role: self.role, inputs, locals, body }
    }

    pub(super) fn peek(&self) -> &'a Token {
        self.token(self.next)
    }

    pub(super) fn token(&self, place: usize) -> &'a Token {
        &self.tokens.list[place.min(self.end)]
    }

    pub(super) fn mistake<T>(&self, at: u32, message: impl Into<String>) -> Checked<T> {
        self.tokens.source.mistake(at, message)
    }

    /// The word at a place in the source, as it was typed.
    pub(super) fn word_at(&self, at: u32) -> String {
        Position { source: self.tokens.source.clone(), at }.word().to_owned()
    }

    /// What a token means, unless it is a local variable or not a known name.
    pub(super) fn meaning(&self, token: &Token) -> Option<Meaning> {
        let word = token.word().filter(|word| self.scopes.find(word).is_none())?;
        self.names.find(word)
    }

    pub(super) fn declare(&mut self, name: &str, at: u32) -> Checked<usize> {
        let local = self.scopes.find(name).map(|_| "a local variable here");
        let global = self.names.taken(name);
        // NetLogo allows `let wolves-here …`, and the name goes on meaning the primitive.
        if matches!(global, Some(Meaning::Primitive(_, breed)) if breed.index() > 0) {
            return Ok(self.scopes.add_hidden(name));
        }
        match local.or(global.map(|meaning| meaning.description())) {
            Some(other) => {
                self.mistake(at, format!("{name} is already the name of {other}; choose another"))
            }
            None => Ok(self.scopes.add(name)),
        }
    }

    pub(super) fn unknown<T>(&self, token: &Token) -> Checked<T> {
        let name = self.tokens.typed(token);
        if let Some(advice) = extensions::advice(&name.to_lowercase(), &self.names.extensions) {
            return self.mistake(token.at, format!("{name} is not defined here; {advice}"));
        }
        let known: Vec<&str> = self.scopes.names().chain(self.names.all()).collect();
        let advice = match formicary::closest(name, &known) {
            _ if name.starts_with("hubnet-") => "HubNet is not supported".to_owned(),
            _ if name.starts_with('?') => "name an anonymous procedure's input: [ x -> … ]".into(),
            _ if name.contains(['+', '*', '/', '=', '<', '>']) => "operators need spaces".into(),
            Some(near) => format!("did you mean {near}?"),
            None => "declare it, or write a procedure of that name".to_owned(),
        };
        self.mistake(token.at, format!("{name} is not defined here; {advice}"))
    }

    /// Runs a step of the parser that may recur, unless it has recurred too often.
    pub(super) fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let depth = self.depth;
        self.deepen(OPERATORS_PER_LEVEL)?;
        let result = step(self);
        self.depth = depth;
        result
    }

    fn deepen(&mut self, by: usize) -> Checked {
        self.depth += by;
        if self.depth > DEEPEST_NESTING * OPERATORS_PER_LEVEL {
            return self.mistake(self.peek().at, "this is nested too deeply; split it up with let");
        }
        Ok(())
    }

    /// An expression whose operators all bind more tightly than `floor`.
    pub(super) fn expression(&mut self, want: Want, floor: u8) -> Checked<Node> {
        self.expression_from(want, floor, false)
    }

    /// An expression that fills the tokens before `closer`, as within parentheses.
    pub(super) fn enclosed(&mut self, want: Want, closer: usize) -> Checked<Node> {
        let node = self.expression_from(want, precedence::COMMAND, true)?;
        self.close(closer)?;
        Ok(node)
    }

    /// Steps over a closing bracket, which must come next.
    pub(super) fn close(&mut self, closer: usize) -> Checked {
        let extra = self.peek();
        if self.next == closer {
            self.next += 1;
            return Ok(());
        }
        let is_local = extra.word().is_some_and(|word| self.scopes.find(word).is_some());
        if extra.word().is_some() && !is_local && self.meaning(extra).is_none() {
            return self.unknown(extra);
        }
        let typed = self.tokens.typed(extra);
        self.mistake(
            extra.at,
            format!("{typed} is left over; nothing before it takes another input"),
        )
    }

    fn expression_from(&mut self, want: Want, floor: u8, is_enclosed: bool) -> Checked<Node> {
        self.nested(|parser| {
            let mut node = parser.operand(want, is_enclosed)?;
            while let Some((primitive, breed)) = parser.operator_above(floor) {
                parser.deepen(1)?;
                node = parser.infix(primitive, breed, node)?;
            }
            parser.check(&node, want)?;
            Ok(node)
        })
    }

    pub(super) fn operator_above(&self, floor: u8) -> Option<(&'static Primitive, Value)> {
        match self.meaning(self.peek())? {
            Meaning::Primitive(own, breed) if own.is_infix && own.precedence > floor => {
                Some((own, breed))
            }
            _ => None,
        }
    }

    pub(super) fn check(&self, node: &Node, want: Want) -> Checked {
        if want.types.overlaps(node.types) {
            return Ok(());
        }
        let (name, wanted) = (self.word_at(want.by), want.types);
        let given = if node.constant() == Some(Value::NOBODY) { Types::NOBODY } else { node.types };
        self.mistake(node.at, format!("{name} needs {wanted} here, but this is {given}"))
    }

    pub(super) fn missing<T>(&self, want: Want) -> Checked<T> {
        let (name, wanted) = (self.word_at(want.by), want.types);
        let subject = if name.is_empty() { "this" } else { &name };
        self.mistake(want.by, format!("{subject} lacks an input: it needs {wanted}"))
    }

    fn operand(&mut self, want: Want, is_enclosed: bool) -> Checked<Node> {
        let token = self.peek();
        let literal = match &token.lexeme {
            _ if self.next >= self.end => return self.missing(want),
            Lexeme::Number(number) => Literal::number(*number),
            Lexeme::Text(text) => Literal::Text(text.clone()),
            Lexeme::Word(word) => return self.named(word, want, is_enclosed),
            Lexeme::Bracket('[') => return self.bracketed(want),
            Lexeme::Bracket('(') => {
                let closer = self.tokens.closers[self.next];
                self.next += 1;
                let is_block = self.peek().is('[') && self.tokens.closers[self.next] + 1 == closer;
                let inner = if is_block { want } else { Want::new(Types::ANY, want.by) };
                return self.enclosed(inner, closer);
            }
            Lexeme::Bracket(_) | Lexeme::End => return self.missing(want),
        };
        self.next += 1;
        Ok(Node::literal(literal, token.at))
    }

    pub(super) fn local(&mut self, local: usize, at: u32) -> Node {
        self.scopes.mention(local);
        Node::new(What::Local(local), at, Types::ANY)
    }

    fn named(&mut self, word: &str, want: Want, is_enclosed: bool) -> Checked<Node> {
        let token = self.peek();
        let at = token.at;
        if let Some(lambda) = self.concise(want)? {
            return Ok(lambda);
        }
        self.next += 1;
        if let Some(local) = self.scopes.find(word).or_else(|| self.scopes.numbered_input(word)) {
            return Ok(self.local(local, at));
        }
        match self.names.find(word) {
            None => self.unknown(token),
            Some(Meaning::Constant(value)) => Ok(Node::literal(Literal::Plain(value), at)),
            Some(Meaning::Global(global)) => Ok(Node::new(What::Global(global), at, Types::ANY)),
            Some(Meaning::Own(own)) => {
                Ok(Node::new(What::Own(own), at, own.types(&self.names.schema)))
            }
            Some(Meaning::Procedure(own)) if self.names.procedures[own].reports => {
                self.procedure_call(own, at)
            }
            Some(Meaning::Primitive(..)) if word == "-" && is_enclosed => {
                self.primitive_call(primitives::named("__negate"), Value::ZERO, at, false)
            }
            Some(Meaning::Primitive(own, _)) if own.is_infix => {
                self.mistake(at, format!("{word} lacks the input on its left"))
            }
            Some(Meaning::Primitive(own, breed)) if own.result.is_some() => {
                self.primitive_call(own, breed, at, is_enclosed)
            }
            Some(_) if self.word_at(want.by).is_empty() || want.by == at => {
                self.mistake(at, format!("{word} is a command, and reports no value"))
            }
            Some(_) => self.missing(want),
        }
    }

    /// What starts with `[` where a value is wanted.
    fn bracketed(&mut self, want: Want) -> Checked<Node> {
        let (start, closer) = (self.next, self.tokens.closers[self.next]);
        if self.token(closer + 1).is_word("of") {
            let block = self.reporter_block(Want::new(Types::ANY, self.token(closer + 1).at))?;
            return self.infix(primitives::named("of"), Value::ZERO, block);
        }
        let wants_code = want.types.overlaps(Types::PROCEDURE) && !want.types.overlaps(Types::LIST);
        if wants_code || self.has_arrow() {
            return self.lambda(want);
        }
        let at = self.peek().at;
        let list = literals::read(&mut Lexer::new(&self.tokens.source.text, at as usize));
        let list = list.or_else(|fault| self.mistake(fault.at, fault.message))?;
        self.constant_lists.push(start..closer + 1);
        self.next = closer + 1;
        Ok(Node::literal(list, at))
    }
}
