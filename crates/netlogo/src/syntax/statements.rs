//! Parsing commands.

use super::names::Meaning;
use super::parser::{Parser, Want};
use super::source::Checked;
use super::tokens::Token;
use super::tree::{Node, Role, What};
use crate::primitives::{self, Form, precedence};
use crate::values::{Literal, Types, Value};

impl<'a> Parser<'a> {
    /// The commands before the token at `closer`, in a scope of their own.
    pub(super) fn commands_until(&mut self, closer: usize) -> Checked<Node> {
        let (at, mark) = (self.peek().at, self.scopes.open());
        let mut commands = Vec::new();
        while self.next < closer {
            self.command(&mut commands, false)?;
        }
        self.scopes.close(mark);
        Ok(Node::new(What::Commands(commands), at, Types::NONE))
    }

    fn command(&mut self, commands: &mut Vec<Node>, is_enclosed: bool) -> Checked {
        let (token, closer) = (self.peek(), self.tokens.closers[self.next]);
        self.next += 1;
        if token.is('(') {
            self.nested(|parser| parser.command(commands, true))?;
            return self.close(closer);
        }
        let command = match self.meaning(token) {
            _ if token.is_word("let") || token.is_word("__let") => {
                return self.declaration(token, commands);
            }
            _ if token.is_word("set") => return self.assignment(token, commands),
            Some(Meaning::Procedure(own)) if self.is_command(token) => {
                self.procedure_call(own, token.at)?
            }
            Some(Meaning::Primitive(own, breed)) if self.is_command(token) => {
                self.primitive_call(own, breed, token.at, is_enclosed)?
            }
            _ => return self.not_a_command(token),
        };
        if command.as_form(Form::Report).is_some() {
            self.check_report(token.at)?;
        }
        commands.push(command);
        Ok(())
    }

    fn not_a_command(&self, token: &Token) -> Checked {
        let typed = self.tokens.typed(token);
        let is_local = token.word().is_some_and(|word| self.scopes.find(word).is_some());
        let advice = match self.meaning(token) {
            None if token.word().is_some() && !is_local => return self.unknown(token),
            Some(Meaning::Keyword) => "it belongs outside procedures",
            _ if self.peek().is_word("=") => "to change a variable, write set NAME VALUE",
            _ if token.is('[') => "the command before it takes no block here",
            _ => "the command before it may have too many inputs",
        };
        self.mistake(token.at, format!("a command must come here, not {typed}; {advice}"))
    }

    /// Within an anonymous command, only running it tells where `report` leads.
    fn check_report(&self, at: u32) -> Checked {
        if !self.scopes.lambdas.is_empty() {
            Ok(())
        } else if self.role != Role::Reporter {
            self.mistake(at, "report only works in a procedure that starts with to-report")
        } else if self.agent_blocks > 0 {
            self.mistake(
                at,
                "another agent cannot report for this procedure; set a variable instead",
            )
        } else {
            Ok(())
        }
    }

    /// The one name after `let` or `set`, or the several in brackets, and whether they are a list.
    fn targets(&mut self, by: &Token) -> Checked<(Vec<&'a Token>, bool)> {
        let is_list = self.peek().is('[');
        let is_enclosed = is_list || self.peek().is('(') && self.token(self.next + 2).is(')');
        let end = if is_enclosed { self.tokens.closers[self.next] } else { self.next + 1 };
        let start = self.next + usize::from(is_enclosed);
        let names: Vec<_> = (start..end).map(|place| self.token(place)).collect();
        let are_words = names.iter().all(|name| name.word().is_some());
        if names.is_empty() || self.next >= self.end || !are_words {
            let typed = self.tokens.typed(by);
            return self.mistake(self.peek().at, format!("{typed} needs a variable's name here"));
        }
        self.next = end + usize::from(is_enclosed);
        Ok((names, is_list))
    }

    /// The value for each of `count` names. A list is first put in a variable of its own.
    fn values(
        &mut self,
        at: u32,
        count: Option<usize>,
        commands: &mut Vec<Node>,
    ) -> Checked<Vec<Node>> {
        let types = if count.is_some() { Types::LIST } else { Types::ANY };
        let value = self.expression(Want::new(types, at), precedence::COMMAND)?;
        let Some(count) = count else { return Ok(vec![value]) };
        let number = |number: usize| Node::literal(Literal::number(number as f64), at);
        let (check, item) = (primitives::named("__unpack"), primitives::named("item"));
        let checked = self.primitive_node(check, Value::ZERO, at, vec![number(count), value]);
        let list = self.scopes.add_hidden("list");
        commands.push(Node::new(What::Let(list, Box::new(checked)), at, Types::NONE));
        let item = |place| {
            let inputs = vec![number(place), self.local(list, at)];
            self.primitive_node(item, Value::ZERO, at, inputs)
        };
        Ok((0..count).map(item).collect())
    }

    fn declaration(&mut self, keyword: &Token, commands: &mut Vec<Node>) -> Checked {
        let (names, is_list) = self.targets(keyword)?;
        let values = self.values(keyword.at, is_list.then_some(names.len()), commands)?;
        for (name, value) in names.into_iter().zip(values) {
            let local = self.declare(name.word().map_or("", |word| word), name.at)?;
            commands.push(Node::new(What::Let(local, Box::new(value)), keyword.at, Types::NONE));
        }
        Ok(())
    }

    fn assignment(&mut self, keyword: &Token, commands: &mut Vec<Node>) -> Checked {
        let (names, is_list) = self.targets(keyword)?;
        let targets = names.iter().map(|name| self.variable(name)).collect::<Checked<Vec<_>>>()?;
        let values = self.values(keyword.at, is_list.then_some(names.len()), commands)?;
        for (target, value) in targets.into_iter().zip(values) {
            if let What::Local(local) = target.what {
                let local = &mut self.scopes.locals[local];
                local.assigned = local.assigned | value.types;
            }
            let set = What::Set(Box::new(target), Box::new(value));
            commands.push(Node::new(set, keyword.at, Types::NONE));
        }
        Ok(())
    }

    fn variable(&mut self, token: &Token) -> Checked<Node> {
        let name = token.word().map_or("", |word| word);
        if let Some(local) = self.scopes.find(name).or_else(|| self.scopes.numbered_input(name)) {
            return Ok(self.local(local, token.at));
        }
        let what = match self.names.find(name) {
            Some(Meaning::Global(global)) => What::Global(global),
            Some(Meaning::Own(own)) => What::Own(own),
            Some(other) => {
                let message =
                    format!("{name} is {}; only a variable can be set", other.description());
                return self.mistake(token.at, message);
            }
            None => return self.unknown(token),
        };
        Ok(Node::new(what, token.at, Types::ANY))
    }
}
