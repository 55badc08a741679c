//! Who can run each procedure and block. A procedure that uses `forward` is for turtles, and so is
//! any that calls it.

use super::names::Names;
use super::source::{Checked, Position};
use super::tree::{Definition, Node, What};
use crate::primitives::Runner;
use crate::values::{Kinds, Types};

/// Narrows each procedure's kinds until all agree.
pub fn settle(names: &mut Names, definitions: &[Definition]) -> Checked {
    let mut is_settled = false;
    while !is_settled {
        is_settled = true;
        for (place, definition) in definitions.iter().enumerate().rev() {
            let kinds = check(names, definition, Kinds::ANY)?;
            is_settled &= names.procedures[place].kinds == kinds;
            names.procedures[place].kinds = kinds;
        }
    }
    Ok(())
}

/// Which of some kinds can run a piece of code.
pub fn check(names: &Names, definition: &Definition, mut kinds: Kinds) -> Checked<Kinds> {
    Checker { names, definition }.visit(&definition.body, &mut kinds)?;
    Ok(kinds)
}

struct Checker<'a> {
    names: &'a Names,
    definition: &'a Definition,
}

impl Checker<'_> {
    fn narrow(&self, node: &Node, allowed: Kinds, kinds: &mut Kinds) -> Checked {
        if kinds.overlaps(allowed) {
            *kinds = *kinds & allowed;
            return Ok(());
        }
        let position = Position { source: self.definition.source.clone(), at: node.at };
        let advice = match allowed {
            Kinds::OBSERVER => "move it out of the ask",
            _ if node.types == Types::NONE || matches!(node.what, What::Call(..)) => "use ask",
            _ => "use ask, or [ … ] of",
        };
        let name = position.word();
        let message = format!("{name} is for {allowed}, but {kinds} runs this code; {advice}");
        position.source.mistake(node.at, message)
    }

    fn visit_all(&self, nodes: &[Node], kinds: &mut Kinds) -> Checked {
        nodes.iter().try_for_each(|node| self.visit(node, kinds))
    }

    fn visit(&self, node: &Node, kinds: &mut Kinds) -> Checked {
        match &node.what {
            What::Literal(_) | What::Local(_) | What::Global(_) => Ok(()),
            What::Own(own) => self.narrow(node, own.kinds(), kinds),
            What::Commands(commands) => self.visit_all(commands, kinds),
            What::Block(inner) | What::Let(_, inner) => self.visit(inner, kinds),
            What::Lambda(lambda) => self.visit(&lambda.body, &mut { Kinds::ANY }),
            What::Set(target, value) => self.visit(target, kinds).and(self.visit(value, kinds)),
            What::Call(procedure, inputs) => {
                self.narrow(node, self.names.procedures[*procedure].kinds, kinds)?;
                self.visit_all(inputs, kinds)
            }
            What::Primitive(primitive, _, inputs) => {
                self.narrow(node, primitive.kinds, kinds)?;
                let runners = match primitive.runner {
                    Runner::Same => return self.visit_all(inputs, kinds),
                    Runner::New(kind) => kind.into(),
                    Runner::Input(place) => kinds_in(&inputs[place]),
                };
                inputs.iter().try_for_each(|input| match input.what {
                    What::Commands(_) | What::Block(_) => self.visit(input, &mut { runners }),
                    _ => self.visit(input, kinds),
                })
            }
        }
    }
}

/// The kinds of agent that an expression plainly gives.
fn kinds_in(node: &Node) -> Kinds {
    let kinds = node.types.kinds();
    match &node.what {
        What::Primitive(primitive, _, inputs) if primitive.picks_from == Some(0) => {
            kinds_in(&inputs[0])
        }
        _ if kinds == Kinds::NONE => Kinds::AGENT,
        _ => kinds,
    }
}
