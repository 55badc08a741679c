//! Anonymous procedures, and the forms that run them. One that is written where it is used becomes
//! the body of a loop, and is never made.

use super::{Anonymity, Got, Lowering};
use crate::code::{Local, Op, Repr, Unary};
use crate::machine::{Signal, procedures, support};
use crate::primitives::{lists, values};
use crate::syntax::tree::{Lambda, Node, What};
use crate::values::{Types, Value};

#[derive(Clone, Copy)]
enum Callee<'a> {
    Inlined(&'a Lambda),
    Held(Local),
}

impl Lowering<'_> {
    pub(super) fn closure(&mut self, lambda: &Lambda) -> Got {
        let id = self.anonymous(lambda, self.at);
        let captured: Vec<Local> = lambda.captures.iter().map(|&own| self.captured(own)).collect();
        self.emit(Op::Value(Value::place(id)));
        self.batch_of(&captured);
        self.allocations += 1;
        self.runtime(procedures::new_closure);
        Got::Value(if lambda.reports { Types::REPORTER } else { Types::COMMAND })
    }

    fn callee<'a>(&mut self, node: &'a Node, wanted: Types) -> Callee<'a> {
        match &node.what {
            What::Lambda(lambda) if lambda.is_inlined => Callee::Inlined(lambda),
            _ => {
                self.value(node);
                self.check_type(wanted);
                Callee::Held(self.hold(wanted))
            }
        }
    }

    /// Runs a reporter, and leaves its result.
    fn apply(&mut self, callee: Callee, inputs: &[(Local, Types)]) -> Got {
        match callee {
            Callee::Inlined(lambda) => {
                self.bind_inputs(lambda, inputs);
                self.expression(&lambda.body)
            }
            Callee::Held(closure) => {
                self.prepare(closure, inputs);
                self.enter(None, true);
                Got::Value(Types::ANY)
            }
        }
    }

    fn bind_inputs(&mut self, lambda: &Lambda, inputs: &[(Local, Types)]) {
        if lambda.inputs.len() > inputs.len() {
            self.refuse(&procedures::too_few_inputs(lambda.inputs.len(), inputs.len()));
        }
        for (&input, &(local, types)) in lambda.inputs.iter().zip(inputs.iter().cycle()) {
            self.emit(Op::Get(local));
            self.bind(input, Got::Value(types));
        }
    }

    /// Puts inputs in the next frame, and leaves the number of the function to call.
    fn prepare(&mut self, closure: Local, inputs: &[(Local, Types)]) {
        let inputs: Vec<Local> = inputs.iter().map(|input| input.0).collect();
        self.emit(Op::Get(closure));
        self.batch_of(&inputs);
        self.runtime(procedures::prepare);
    }

    pub(super) fn anonymous_commands(&mut self, body: &Node) {
        self.catching(|this| this.command(body), |this| this.catch_only(Signal::Ended));
    }

    /// Runs anonymous commands. A `stop` or `report` that leaves them acts as if it stood here.
    fn leaving_here(&mut self, run: impl FnOnce(&mut Self)) {
        self.recovering(run, |this| {
            this.signal_is(Signal::Stop);
            this.when(Self::stop);
            this.catch_only(Signal::Report);
            this.runtime(procedures::take_report);
            this.report(Types::ANY);
        });
    }

    /// Evaluates lists of one length, and gives that too.
    fn lists(&mut self, nodes: &[Node]) -> (Vec<Local>, Local) {
        let hold = |node| {
            self.value(node);
            self.hold(Types::LIST)
        };
        let lists: Vec<Local> = nodes.iter().map(hold).collect();
        self.batch_of(&lists);
        self.runtime(lists::common_length);
        self.unary(Unary::AsInt);
        (lists, self.store(Repr::Int))
    }

    /// Runs `visit` with the items of some lists at each place from `place` on.
    fn each_item(
        &mut self,
        (lists, length): &(Vec<Local>, Local),
        place: Local,
        visit: impl FnOnce(&mut Self, &[(Local, Types)]),
    ) {
        self.repeatedly(true, |this, done| {
            this.leave_unless_less(place, *length, done);
            let item = |&list| {
                this.emit(Op::Get(list));
                this.place(place);
                this.runtime(lists::item_at);
                (this.store(Repr::Value), Types::ANY)
            };
            let items: Vec<_> = lists.iter().map(item).collect();
            visit(this, &items);
            this.increment(place);
        });
    }

    pub(super) fn foreach(&mut self, inputs: &[Node]) {
        let (command, lists) = inputs.split_last().expect("foreach has inputs");
        let lists = self.lists(lists);
        let (callee, place) = (self.callee(command, Types::COMMAND), self.store_int(0));
        let visit = |this: &mut Self, items: &[(Local, Types)]| match callee {
            Callee::Inlined(lambda) => {
                this.bind_inputs(lambda, items);
                this.anonymous_commands(&lambda.body);
            }
            Callee::Held(closure) => {
                this.prepare(closure, items);
                this.enter(None, false);
                this.emit(Op::Drop);
            }
        };
        self.leaving_here(|this| {
            // NetLogo lets no other agent take a turn meanwhile.
            (this.scope.takes_turns, this.scope.anonymity) = (false, Anonymity::Directly);
            this.each_item(&lists, place, visit);
        });
    }

    /// Leaves an empty batch with room for some items.
    fn begin_results(&mut self, count: Local) {
        self.place(count);
        self.runtime(support::room);
    }

    fn push_result(&mut self, got: Got) {
        self.settle(got);
        let result = self.store(Repr::Value);
        self.push(result);
    }

    pub(super) fn map(&mut self, inputs: &[Node]) -> Got {
        let callee = self.callee(&inputs[0], Types::REPORTER);
        let (lists, place) = (self.lists(&inputs[1..]), self.store_int(0));
        self.begin_results(lists.1);
        self.each_item(&lists, place, |this, items| {
            let got = this.apply(callee, items);
            this.push_result(got);
        });
        Got::Loose(Types::LIST)
    }

    pub(super) fn filter(&mut self, inputs: &[Node]) -> Got {
        let callee = self.callee(&inputs[0], Types::REPORTER);
        let (lists, place) = (self.lists(&inputs[1..]), self.store_int(0));
        self.begin_results(lists.1);
        self.each_item(&lists, place, |this, items| {
            let got = this.apply(callee, items);
            this.need_truth(got);
            this.when(|this| this.push(items[0].0));
        });
        Got::Loose(Types::LIST)
    }

    pub(super) fn reduce(&mut self, inputs: &[Node]) -> Got {
        let callee = self.callee(&inputs[0], Types::REPORTER);
        let (lists, place) = (self.lists(&inputs[1..]), self.store_int(1));
        self.emit(Op::Get(lists.0[0]));
        self.runtime(lists::first);
        let (result, slot) = (self.store(Repr::Value), self.code.slot());
        self.each_item(&lists, place, |this, items| {
            let got = this.apply(callee, &[(result, Types::ANY), items[0]]);
            this.settle(got);
            this.emit_all([Op::Set(result), Op::Keep(result, slot)]);
        });
        self.emit(Op::Get(result));
        Got::Value(Types::ANY)
    }

    pub(super) fn n_values(&mut self, inputs: &[Node]) -> Got {
        self.value(&inputs[0]);
        self.runtime(lists::checked_length);
        self.unary(Unary::AsInt);
        let length = self.store(Repr::Int);
        let (callee, place) = (self.callee(&inputs[1], Types::REPORTER), self.store_int(0));
        self.begin_results(length);
        self.each_item(&(Vec::new(), length), place, |this, _| {
            this.emit_all([Op::Get(place), Op::Unary(Unary::IntToNumber)]);
            this.unary(Unary::FromNumber);
            let number = this.store(Repr::Value);
            let got = this.apply(callee, &[(number, Types::NUMBER)]);
            this.push_result(got);
        });
        Got::Loose(Types::LIST)
    }

    /// `run` and `runresult`. The parser has put the variables that a string can read first.
    pub(super) fn run(&mut self, inputs: &[Node], reports: bool) -> Got {
        let [names, Node { what: What::Commands(variables), .. }, code, given @ ..] = inputs else {
            unreachable!("the parser adds the variables");
        };
        let wanted = Types::TEXT | if reports { Types::REPORTER } else { Types::COMMAND };
        self.value(code);
        self.check_type(wanted);
        let code = self.hold(wanted);
        let of_string = |this: &mut Self| {
            if !given.is_empty() {
                this.refuse("a string takes no inputs when it is run; use an anonymous procedure");
            }
            this.emit_all([Op::Get(code), Op::Value(Value::boolean(reports))]);
            this.value(names);
            this.rest(variables);
            this.runtime(procedures::prepare_string);
        };
        self.emit(Op::Get(code));
        self.runtime(values::is::<{ Types::TEXT.0 }>);
        self.unary(Unary::AsInt);
        self.choose(Repr::Value, of_string, |this| {
            this.emit(Op::Get(code));
            this.rest(given);
            this.runtime(procedures::prepare);
        });
        if reports {
            self.enter(None, true);
        } else {
            let id = self.store(Repr::Value);
            self.leaving_here(|this| {
                this.emit(Op::Get(id));
                this.enter(None, false);
                this.emit(Op::Drop);
            });
        }
        Got::Value(Types::ANY)
    }
}
