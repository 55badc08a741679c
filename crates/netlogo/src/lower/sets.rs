//! Reporters that put a question to each member of an agentset.

use super::calls::picked;
use super::rewrites::Selection;
use super::walks::Walk;
use super::{Got, Lowering};
use crate::code::{Area, Binary, Local, Op, Register, Repr, Unary};
use crate::machine::batches;
use crate::primitives::{Callable, Form, Ranking, agentsets, places, ranking};
use crate::syntax::tree::{Node, What};
use crate::values::{Types, Value};

impl Lowering<'_> {
    /// Starts a walk over a selection's candidates.
    fn candidates(&mut self, selection: Selection) -> Walk {
        let source = self.expression(selection.source);
        if selection.is_of_others {
            self.boxed(source);
            self.runtime(agentsets::other);
        } else {
            self.make_batch(source, batches::members);
        }
        self.begin_walk(source.types() & Types::SET)
    }

    /// Leaves the size of an agentset as an `Int`. `counter` is for those that have to be made.
    fn size<Inputs>(&mut self, set: &Node, counter: impl Callable<Inputs>) {
        if self.unit.optimises && self.size_without_making(set).is_some() {
            return self.unary(Unary::AsInt);
        }
        let got = self.expression(set);
        self.by_batch((got, Repr::Int), Self::take_batch, |this| {
            this.runtime(counter);
            this.unary(Unary::AsInt);
        });
    }

    fn size_without_making(&mut self, set: &Node) -> Option<()> {
        let (set, of_others) = match set.as_form(Form::Other) {
            Some([inner]) if inner.is_primitive("turtles-here") => {
                (inner, Some(places::count_others_here.entry()))
            }
            _ => (set, None),
        };
        let What::Primitive(primitive, breed, inputs) = &set.what else { return None };
        let counter = of_others.or(primitive.counter)?;
        self.scoped(|this| {
            this.at = set.at;
            this.require(primitive.kinds);
            this.call_primitive(primitive, counter, *breed, inputs);
        });
        Some(())
    }

    fn test(&mut self, walk: Walk, test: &Node) {
        self.as_agent(walk.agent, walk.kinds, |this| this.condition(test));
    }

    /// `with` and `other`.
    pub(super) fn subset(&mut self, node: &Node, inputs: &[Node]) -> Got {
        if let Some((field, coordinate)) = self.as_line(node) {
            self.emit(Op::Value(Value::place(field)));
            self.value(coordinate);
            self.runtime(agentsets::line);
            return Got::Loose(Types::PATCHES);
        }
        let Some(selection) = self.as_selection(node) else {
            let types = self.loose(&inputs[0]);
            self.runtime(agentsets::other);
            return Got::Loose(picked(Types::SET, types));
        };
        let walk = self.candidates(selection);
        self.emit(Op::Get(walk.start));
        let kept = self.store(Repr::Int);
        self.walk(walk, selection.test.runs_code, |this, _| {
            this.put(kept, walk.agent);
            this.test(walk, selection.test);
            this.emit_all([Op::Get(kept), Op::Binary(Binary::IntAdd), Op::Set(kept)]);
        });
        self.emit_all([Op::Get(kept), Op::Write(Register::WorkTop), Op::Get(walk.batch)]);
        Got::Loose(walk.kinds.sets())
    }

    pub(super) fn count(&mut self, set: &Node) -> Got {
        let Some(selection) = self.as_selection(set).filter(|_| self.unit.optimises) else {
            self.size(set, agentsets::count);
            self.unary(Unary::IntToNumber);
            return Got::Number;
        };
        let (walk, count) = (self.candidates(selection), self.store_int(0));
        self.walk(walk, selection.test.runs_code, |this, _| {
            this.test(walk, selection.test);
            this.emit_all([Op::Get(count), Op::Binary(Binary::IntAdd), Op::Set(count)]);
        });
        self.end_walk(walk);
        self.emit_all([Op::Get(count), Op::Unary(Unary::IntToNumber)]);
        Got::Number
    }

    pub(super) fn any(&mut self, set: &Node) -> Got {
        let Some(selection) = self.as_selection(set) else {
            self.size(set, agentsets::any);
            self.with_int(Binary::IntEqual, 0);
            self.unary(Unary::Not);
            return Got::Truth;
        };
        self.search(selection, true);
        Got::Truth
    }

    pub(super) fn all(&mut self, inputs: &[Node]) -> Got {
        let (source, test) = (&inputs[0], inputs[1].inside());
        self.search(Selection { source, test, is_of_others: false }, false);
        self.unary(Unary::Not);
        Got::Truth
    }

    /// Tests whether any agent gives an answer, and asks none after it.
    fn search(&mut self, selection: Selection, answer: bool) {
        let (walk, found) = (self.candidates(selection), self.store_int(0));
        self.walk(walk, selection.test.runs_code, |this, done| {
            this.test(walk, selection.test);
            if !answer {
                this.unary(Unary::Not);
            }
            this.emit_all([Op::Tee(found), Op::JumpIf(done)]);
        });
        self.end_walk(walk);
        self.emit(Op::Get(found));
    }

    /// `one-of … with [ … ]` shuffles, and takes the first agent that passes.
    pub(super) fn one_of(&mut self, source: &Node) -> Got {
        let Some(selection) = self.as_selection(source).filter(|own| !own.is_of_others) else {
            let got = self.expression(source);
            let by_runtime = |this: &mut Self| this.runtime(agentsets::one_of);
            self.by_batch((got, Repr::Value), Self::one_of_batch, by_runtime);
            return Got::Value(picked(Types::ANY, got.types()));
        };
        let source = self.expression(selection.source);
        self.make_batch(source, batches::begin_set_shuffle);
        let walk = self.begin_walk(source.types() & Types::SET);
        self.emit(Op::Value(Value::NOBODY));
        let found = self.store(Repr::Value);
        self.walk_shuffled(walk, selection.test.runs_code, |this, done| {
            this.test(walk, selection.test);
            this.when(|this| this.emit_all([Op::Get(walk.agent), Op::Set(found), Op::Jump(done)]));
        });
        self.end_walk(walk);
        self.emit(Op::Get(found));
        Got::Value(walk.kinds.agents() | Types::NOBODY)
    }

    fn one_of_batch(&mut self, batch: Local) {
        self.take_batch(batch);
        let count = self.store(Repr::Int);
        let pick = |this: &mut Self| {
            this.emit(Op::Get(count));
            this.draw_place();
            this.emit_all([Op::Read(Register::WorkTop), Op::Binary(Binary::IntAdd)]);
            this.emit_all([Op::Address(Area::Work), Op::Load(Area::Work, 0)]);
        };
        self.emit(Op::Get(count));
        self.choose(Repr::Value, pick, |this| this.emit(Op::Value(Value::NOBODY)));
    }

    /// Pushes each agent's answer above the agents, and leaves the choice to the runtime.
    pub(super) fn ranked(&mut self, ranking: Ranking, inputs: &[Node]) -> Got {
        let (source, reporter) = match ranking {
            Ranking::SortOn => (&inputs[1], inputs[0].inside()),
            _ => (&inputs[inputs.len() - 2], inputs[inputs.len() - 1].inside()),
        };
        let is_shuffled = matches!(ranking, Ranking::SortOn | Ranking::MinNOf | Ranking::MaxNOf);
        let wanted = matches!(ranking, Ranking::MinNOf | Ranking::MaxNOf).then(|| {
            self.number(&inputs[0]);
            self.unary(Unary::FromNumber);
            let wanted = self.store(Repr::Value);
            self.emit(Op::Get(wanted));
            wanted
        });
        let types = self.loose(source) & Types::SET;
        if let Some(wanted) = wanted {
            self.emit(Op::Get(wanted));
            self.runtime(ranking::with_enough);
        }
        let walk = self.ask_each(types, reporter, is_shuffled);
        self.emit(Op::Get(walk.batch));
        self.place(walk.end);
        self.emit(Op::Runtime(ranking::entry(ranking), self.site()));
        match ranking {
            Ranking::MinOneOf | Ranking::MaxOneOf => {
                Got::Value(walk.kinds.agents() | Types::NOBODY)
            }
            Ranking::SortOn => Got::Loose(Types::LIST),
            _ => Got::Loose(walk.kinds.sets()),
        }
    }

    /// Has the agentset on the stack answer a reporter. Those that have answered are left at the
    /// start of the walk's batch, and their answers above its end.
    pub(super) fn ask_each(&mut self, types: Types, reporter: &Node, is_shuffled: bool) -> Walk {
        self.emit(Op::Value(Value::boolean(is_shuffled)));
        self.runtime(batches::begin_ranking);
        let walk = self.begin_walk(types);
        self.emit(Op::Get(walk.start));
        let asked = self.store(Repr::Int);
        let answer = |this: &mut Self, _| {
            this.as_agent(walk.agent, walk.kinds, |this| this.value(reporter));
            let key = this.store(Repr::Value);
            this.push(key);
            this.put(asked, walk.agent);
            this.increment(asked);
        };
        if is_shuffled {
            self.walk_shuffled(walk, reporter.runs_code, answer);
        } else {
            self.walk(walk, reporter.runs_code, answer);
        }
        walk
    }
}
