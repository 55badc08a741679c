//! Parsing blocks and anonymous procedures.

use super::names::Meaning;
use super::parser::{Parser, Want};
use super::scopes::OpenLambda;
use super::source::Checked;
use super::tokens::Token;
use super::tree::{Lambda, Node, What};
use crate::limits::MOST_INPUTS;
use crate::primitives::{Input, Primitive, precedence};
use crate::values::Types;
use std::ops::Range;

impl Parser<'_> {
    /// Steps into `[`, or into `([`, and gives the place of the `]` and the count of parentheses.
    fn open_block(&mut self, by: u32, contents: &str) -> Checked<(usize, usize)> {
        let parentheses = (self.next..self.end).take_while(|&own| self.token(own).is('(')).count();
        let opener = self.next + parentheses;
        let closer = self.tokens.closers[opener.min(self.end)];
        let is_closed = (1..=parentheses).all(|extra| self.token(closer + extra).is(')'));
        if !self.token(opener).is('[') || !is_closed {
            let name = self.word_at(by);
            return self.mistake(self.peek().at, format!("{name} needs {contents} in [ ] here"));
        }
        self.next = opener + 1;
        Ok((closer, parentheses))
    }

    pub(super) fn command_block(&mut self, by: u32) -> Checked<Node> {
        let (closer, parentheses) = self.open_block(by, "commands")?;
        let block = self.nested(|parser| parser.commands_until(closer))?;
        self.next = closer + 1 + parentheses;
        Ok(block)
    }

    pub(super) fn reporter_block(&mut self, want: Want) -> Checked<Node> {
        let at = self.peek().at;
        let (closer, parentheses) = self.open_block(want.by, "a reporter")?;
        let inner = self.expression(Want::new(Types::ANY, want.by), precedence::COMMAND)?;
        // NetLogo leaves a lone variable's type to be found out when it runs.
        if !matches!(inner.what, What::Own(_)) {
            self.check(&inner, want)?;
        }
        self.close(closer)?;
        self.next += parentheses;
        Ok(Node::new(What::Block(Box::new(inner)), at, Types::NONE))
    }

    /// The block of `ask-concurrent`, which each agent runs as a procedure of its own.
    pub(super) fn concurrent_block(&mut self, by: u32) -> Checked<Node> {
        let at = self.peek().at;
        let open = OpenLambda { is_concurrent_block: true, ..OpenLambda::default() };
        let text = |_: &Self| String::new();
        self.within_lambda(open, at, false, |parser| parser.command_block(by), text)
    }

    /// The places of the names before the arrow in the block that comes next, and of the arrow.
    fn arrow(&self) -> Option<(Range<usize>, usize)> {
        let first = self.next + 1;
        let (names, arrow) = match self.token(first) {
            own if own.is_word("->") => (first..first, first),
            own if own.is('[') => {
                (first + 1..self.tokens.closers[first], self.tokens.closers[first] + 1)
            }
            _ => (first..first + 1, first + 1),
        };
        let is_inside = arrow < self.tokens.closers[self.next];
        (is_inside && self.token(arrow).is_word("->")).then_some((names, arrow))
    }

    pub(super) fn has_arrow(&self) -> bool {
        self.arrow().is_some()
    }

    pub(super) fn lambda(&mut self, want: Want) -> Checked<Node> {
        let (start, closer, at) = (self.next, self.tokens.closers[self.next], self.peek().at);
        let arrow = self.arrow();
        let has_numbered_inputs = arrow.is_none() && self.names.version.0 < 6;
        let (names, before_body) = arrow.unwrap_or((start..start, start));
        self.next = before_body + 1;
        let first = (self.next..closer).map(|own| self.token(own)).find(|own| !own.is('('));
        let reports = first.is_some_and(|token| !self.is_command(token));
        let is_inlined = want.supplied.is_some();
        let open = OpenLambda { is_inlined, has_numbered_inputs, ..OpenLambda::default() };
        let body = |parser: &mut Self| {
            for place in names.clone() {
                let token = parser.token(place);
                let Some(name) = token.word() else {
                    return parser.mistake(token.at, "the name of an input must come here");
                };
                let input = parser.declare(name, token.at)?;
                parser.scopes.add_input(input);
            }
            let body = match reports {
                true => parser.expression(Want::new(Types::ANY, want.by), precedence::COMMAND)?,
                false => parser.commands_until(closer)?,
            };
            parser.close(closer)?;
            Ok(body)
        };
        let text = |parser: &Self| match is_inlined {
            true => String::new(),
            false => parser.text_of(start..closer + 1, names.start - 1..names.end + 1),
        };
        self.within_lambda(open, at, reports, body, text)
    }

    fn within_lambda(
        &mut self,
        open: OpenLambda,
        at: u32,
        reports: bool,
        body: impl FnOnce(&mut Self) -> Checked<Node>,
        text: impl FnOnce(&Self) -> String,
    ) -> Checked<Node> {
        let mark = self.scopes.open();
        self.scopes.lambdas.push(open);
        let body = self.nested(body)?;
        let OpenLambda { inputs, captures, is_inlined, is_concurrent_block, .. } =
            self.scopes.lambdas.pop().unwrap_or_default();
        self.scopes.close(mark);
        if inputs.len() + captures.len() > MOST_INPUTS {
            return self.mistake(at, format!("this uses more than {MOST_INPUTS} local variables"));
        }
        let lambda = Lambda {
            inputs,
            captures,
            body,
            reports,
            is_inlined,
            is_concurrent_block,
            text: text(self),
        };
        let types = if reports { Types::REPORTER } else { Types::COMMAND };
        Ok(Node::new(What::Lambda(Box::new(lambda)), at, types))
    }

    /// Code as NetLogo prints it: evenly spaced, and without parentheses.
    fn text_of(&self, code: Range<usize>, inputs: Range<usize>) -> String {
        let first_list = self.constant_lists.partition_point(|list| list.start < code.start);
        let has_bracketed_inputs = inputs.start > code.start && self.token(inputs.start).is('[');
        let bracketed_inputs = has_bracketed_inputs.then_some(&inputs).into_iter();
        // These have no spaces inside their brackets.
        let mut tight = bracketed_inputs.chain(&self.constant_lists[first_list..]).peekable();
        let mut text = String::new();
        for place in code {
            let token = self.token(place);
            tight.next_if(|list| list.end <= place);
            let is_tight = tight.peek().is_some_and(|list| place > list.start);
            if token.is('(') || token.is(')') {
                continue;
            }
            if !(text.is_empty() || is_tight && (token.is(']') || text.ends_with('['))) {
                text.push(' ');
            }
            text.push_str(self.tokens.typed(token));
        }
        text
    }

    pub(super) fn is_command(&self, token: &Token) -> bool {
        match self.meaning(token) {
            Some(Meaning::Keyword) => true,
            Some(Meaning::Procedure(own)) => !self.names.procedures[own].reports,
            Some(Meaning::Primitive(own, _)) => own.result.is_none(),
            _ => token.is_word("__let"),
        }
    }

    /// Whether the next word stands for a whole anonymous procedure, as in `map abs numbers`.
    pub(super) fn is_concise(&self, wanted: Types) -> bool {
        let (reports, inputs) = match self.meaning(self.peek()) {
            Some(Meaning::Procedure(own)) => {
                (self.names.procedures[own].reports, self.names.procedures[own].inputs)
            }
            Some(Meaning::Primitive(own, _)) if takes_only_values(own) => {
                (own.result.is_some(), own.usual_inputs.max(own.least_inputs))
            }
            _ => return false,
        };
        match wanted {
            Types::PROCEDURE => true,
            Types::COMMAND => !reports,
            Types::REPORTER => reports && inputs > 0,
            _ => false,
        }
    }

    pub(super) fn concise(&mut self, want: Want) -> Checked<Option<Node>> {
        let token = self.peek();
        let Some(meaning) = self.meaning(token).filter(|_| self.is_concise(want.types)) else {
            return Ok(None);
        };
        self.next += 1;
        let body = |parser: &mut Self| Ok(parser.concise_body(meaning, token.at, want.supplied));
        let open = OpenLambda { is_inlined: want.supplied.is_some(), ..OpenLambda::default() };
        let text = |parser: &Self| parser.tokens.typed(token).to_owned();
        self.within_lambda(open, token.at, !self.is_command(token), body, text).map(Some)
    }

    fn concise_body(&mut self, meaning: Meaning, at: u32, supplied: Option<usize>) -> Node {
        match meaning {
            Meaning::Primitive(own, breed) => {
                let takes_any = own.inputs.iter().any(|input| matches!(input, Input::Rest(_)));
                let count = supplied.filter(|_| takes_any).unwrap_or(own.usual_inputs);
                let inputs = self.unnamed_inputs(count.max(own.least_inputs), at);
                self.primitive_node(own, breed, at, inputs)
            }
            Meaning::Procedure(own) => {
                let inputs = self.unnamed_inputs(self.names.procedures[own].inputs, at);
                Node::new(What::Call(own, inputs), at, Types::ANY)
            }
            _ => unreachable!("only primitives and procedures are concise"),
        }
    }

    fn unnamed_inputs(&mut self, count: usize, at: u32) -> Vec<Node> {
        let input = |_| {
            let local = self.scopes.add_hidden("input");
            self.scopes.add_input(local);
            Node::new(What::Local(local), at, Types::ANY)
        };
        (0..count).map(input).collect()
    }

    /// NetLogo 5's `task`, which makes an anonymous procedure of a block or a name.
    pub(super) fn task(&mut self, at: u32) -> Checked<Node> {
        self.expression(Want::new(Types::PROCEDURE, at), precedence::NORMAL)
    }
}

fn takes_only_values(primitive: &Primitive) -> bool {
    use Input::{Batch, OptionalCommands, Rest, Value};
    let is_value =
        |input: &Input| matches!(input, Value(_) | Batch(_) | Rest(_) | OptionalCommands);
    primitive.inputs.iter().all(is_value) && !matches!(primitive.name(), "task" | "error-message")
}
