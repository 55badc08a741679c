//! The shapes of code that NetLogo runs in a way of their own, with other draws or in another
//! order than their parts would suggest. They are part of the language that models were run in.

use super::{Got, Lowering};
use crate::code::{Binary, Op, Unary};
use crate::primitives::{Callable, Form, agentsets, movement, places};
use crate::syntax::tree::{Node, What};
use crate::values::{Kind, Kinds, Value};
use crate::world::fields::patch;

/// The members of a set that pass a test.
#[derive(Clone, Copy)]
pub(super) struct Selection<'a> {
    pub source: &'a Node,
    pub test: &'a Node,
    /// Whether `other` is joined to it, so that the running agent is not even tested.
    pub is_of_others: bool,
}

fn small_constant(node: &Node) -> Option<f64> {
    node.constant()?.as_number().filter(|number| number.abs() <= 1.0)
}

impl Lowering<'_> {
    fn patch_field(&self, node: &Node) -> Option<usize> {
        let What::Own(own) = &node.what else { return None };
        Some(own.of(&self.unit.names.schema, Kind::Patch)?.field)
    }

    /// `patches with [ pxcor = x ]` lists a column from the bottom up. Gives the field and `x`.
    pub(super) fn as_line<'a>(&self, node: &'a Node) -> Option<(usize, &'a Node)> {
        let [source, test] = node.as_form(Form::With)? else { return None };
        let [left, right] = test.inside().as_form(Form::Compare(Binary::Equal))? else {
            return None;
        };
        let coordinate = |node| self.patch_field(node).filter(|&field| field <= patch::PYCOR);
        let (field, value) = match coordinate(left) {
            Some(field) => (field, right),
            None => (coordinate(right)?, left),
        };
        let is_simple = match value.what {
            What::Global(_) => true,
            What::Local(local) => {
                let local = &self.definition.locals[local];
                local.is_outermost && !local.is_in_lambda
            }
            _ => value.constant().is_some_and(Value::is_number),
        };
        (is_simple && source.constant() == Some(Value::breed(Kind::Patch, 0)))
            .then_some((field, value))
    }

    pub(super) fn as_selection<'a>(&self, node: &'a Node) -> Option<Selection<'a>> {
        if let Some([inner]) = node.as_form(Form::Other) {
            let selection = self.as_selection(inner).filter(|own| !own.is_of_others)?;
            return Some(Selection { is_of_others: true, ..selection });
        }
        let [source, test] = node.as_form(Form::With).filter(|_| self.as_line(node).is_none())?
        else {
            return None;
        };
        Some(match source.as_form(Form::Other) {
            Some([inner]) if self.as_selection(source).is_none() => {
                Selection { source: inner, test: test.inside(), is_of_others: true }
            }
            _ => Selection { source, test: test.inside(), is_of_others: false },
        })
    }

    /// `count … with [ … ] > 0` and its like stop testing at the first agent that passes.
    pub(super) fn count_against_zero(&mut self, operation: Binary, inputs: &[Node]) -> Option<Got> {
        let is_zero = |node: &Node| node.constant() == Some(Value::ZERO);
        let count = match operation {
            Binary::Equal | Binary::Unequal | Binary::Greater if is_zero(&inputs[1]) => &inputs[0],
            Binary::Equal | Binary::Unequal | Binary::Less if is_zero(&inputs[0]) => &inputs[1],
            _ => return None,
        };
        let set = &count.as_form(Form::Count)?[0];
        self.as_selection(set).filter(|selection| !selection.is_of_others)?;
        self.any(set);
        if operation == Binary::Equal {
            self.unary(Unary::Not);
        }
        Some(Got::Truth)
    }

    /// NetLogo drops the fraction of a constant that it compares the size of a plain set with.
    pub(super) fn count_against_fraction(
        &mut self,
        operation: Binary,
        inputs: &[Node],
    ) -> Option<Got> {
        let fraction = |node: &Node| node.constant()?.as_number().filter(|own| own.fract() != 0.0);
        let is_plain_count = |node: &Node| {
            let set = node.as_form(Form::Count).map(|inputs| &inputs[0]);
            set.is_some_and(|set| {
                self.as_selection(set).is_none() && set.as_form(Form::Other).is_none()
            })
        };
        let is_rewritten = !matches!(operation, Binary::AtMost | Binary::AtLeast)
            && inputs.iter().any(is_plain_count)
            && inputs.iter().any(|input| fraction(input).is_some());
        if !is_rewritten {
            return None;
        }
        for input in inputs {
            match fraction(input) {
                Some(number) => self.emit(Op::Number(number.trunc())),
                None => self.number(input),
            }
        }
        self.binary(operation);
        Some(Got::Truth)
    }

    /// `patch-at` a neighbour counts from the patch, so no rounding at its edge can take it farther.
    pub(super) fn patch_beside(&mut self, node: &Node) -> Option<Got> {
        let What::Primitive(primitive, breed, inputs) = &node.what else { return None };
        let is_step = |own: &Node| small_constant(own).is_some_and(|own| own.fract() == 0.0);
        (node.is_primitive("patch-at") && inputs.iter().all(is_step))
            .then(|| self.call_primitive(primitive, places::patch_beside.entry(), *breed, inputs))
    }

    /// `forward` by a constant of 1 or less is a jump, which is made however short it is.
    pub(super) fn short_step(&mut self, distance: &Node) -> Option<()> {
        self.emit(Op::Value(small_constant(distance)?.into()));
        self.perform(movement::jump);
        self.end_turn();
        Some(())
    }

    /// For `sum [ variable ] of neighbors`, gives the field, and whether they are `neighbors4`.
    pub(super) fn as_neighbors_sum(&self, node: &Node) -> Option<(usize, bool)> {
        let What::Primitive(.., inputs) = &node.what else { return None };
        let [reporter, source] =
            inputs.first().filter(|_| node.is_primitive("sum"))?.as_form(Form::Of)?
        else {
            return None;
        };
        let field = self.patch_field(reporter.inside())?;
        let is_of_four = source.is_primitive("neighbors4");
        (is_of_four || source.is_primitive("neighbors")).then_some((field, is_of_four))
    }

    /// Such a sum adds in a fixed order, and draws nothing.
    pub(super) fn fused_sum(&mut self, node: &Node) -> Option<Got> {
        let (field, is_of_four) = self.as_neighbors_sum(node)?;
        self.require(Kinds::TURTLE_OR_PATCH);
        self.emit(Op::Value(Value::place(field)));
        if is_of_four {
            self.runtime(agentsets::sum_of_neighbors::<4>);
        } else {
            self.runtime(agentsets::sum_of_neighbors::<8>);
        }
        self.unary(Unary::AsNumber);
        Some(Got::Number)
    }
}
