//! Reading and writing local, global and agents' variables.

use super::{Got, Lowering};
use crate::code::{Area, Binary, Local, Op, Register, Repr, Unary};
use crate::machine::support;
use crate::primitives::variables;
use crate::syntax::names::Own;
use crate::syntax::tree::{self, Node, What};
use crate::values::{Kind, Kinds, Types, Value};
use crate::world::fields::{self, Setting, turtle};
use crate::world::patches::LISTED_COLUMNS;
use crate::world::schema::Variable;

/// Where a local variable is.
#[derive(Clone, Copy)]
pub enum Binding {
    Number(Local),
    /// With the slot in which the collector sees it.
    Value(Local, Types, Option<u32>),
    /// On the heap, since an anonymous procedure shares it and it changes.
    Shared(Local),
}

impl Lowering<'_> {
    /// Binds the inputs and captured variables, which are in the frame's first slots.
    pub(super) fn receive(&mut self, inputs: &[usize], captures: &[usize]) {
        for (slot, &local) in (0..).zip(inputs.iter().chain(captures)) {
            self.emit(Op::Slot(slot));
            let binding = match self.definition.locals[local].is_shared() {
                true if inputs.contains(&local) => self.share(),
                true => Binding::Shared(self.store(Repr::Value)),
                false => Binding::Value(self.store(Repr::Value), Types::ANY, Some(slot)),
            };
            self.bindings[local] = Some(binding);
        }
    }

    fn share(&mut self) -> Binding {
        self.allocations += 1;
        self.runtime(support::new_variable);
        Binding::Shared(self.hold(Types::ANY))
    }

    /// Declares a variable, whose first value is on the stack.
    pub(super) fn bind(&mut self, local: usize, got: Got) {
        self.bindings[local] = Some(self.new_binding(&self.definition.locals[local], got));
    }

    pub(super) fn new_binding(&mut self, local: &tree::Local, got: Got) -> Binding {
        let types = got.types() | local.assigned;
        if local.is_shared() {
            self.settle(got);
            self.share()
        } else if types == Types::NUMBER {
            self.need_number(got);
            Binding::Number(self.store(Repr::Number))
        } else {
            let slot = types.overlaps(Types::OBJECT).then(|| self.code.slot());
            let binding = Binding::Value(self.code.local(Repr::Value), types, slot);
            self.write_local(binding, got);
            binding
        }
    }

    fn binding(&self, local: usize) -> Binding {
        self.bindings[local].expect("a variable is declared before it is used")
    }

    pub(super) fn read_local(&mut self, local: usize) -> Got {
        match self.binding(local) {
            Binding::Number(local) => {
                self.emit(Op::Get(local));
                Got::Number
            }
            Binding::Value(local, types, _) => {
                self.emit(Op::Get(local));
                Got::Value(types)
            }
            Binding::Shared(local) => {
                self.emit(Op::Get(local));
                self.runtime(support::read_variable);
                Got::Value(Types::ANY)
            }
        }
    }

    /// A local that holds what an anonymous procedure takes along for a variable.
    pub(super) fn captured(&mut self, local: usize) -> Local {
        match self.binding(local) {
            Binding::Value(local, ..) | Binding::Shared(local) => local,
            Binding::Number(local) => {
                self.emit_all([Op::Get(local), Op::Unary(Unary::FromNumber)]);
                self.store(Repr::Value)
            }
        }
    }

    fn write_local(&mut self, binding: Binding, got: Got) {
        match binding {
            Binding::Number(local) => {
                self.need_number(got);
                self.emit(Op::Set(local));
            }
            Binding::Value(local, _, slot) => {
                let types = self.settle(got);
                self.emit(Op::Set(local));
                if let Some(slot) = slot.filter(|_| types.overlaps(Types::OBJECT)) {
                    self.emit(Op::Keep(local, slot));
                }
            }
            Binding::Shared(local) => {
                self.settle(got);
                self.emit(Op::Get(local));
                self.perform(support::write_variable);
            }
        }
    }

    pub(super) fn read_global(&mut self, global: usize) -> Got {
        self.emit_all([Op::Int(0), Op::Address(Area::Globals)]);
        self.emit(Op::Load(Area::Globals, global as u32));
        Got::Value(Types::ANY)
    }

    pub(super) fn assign(&mut self, target: &Node, value: &Node) {
        if let What::Own(own) = target.what {
            self.at = target.at;
            self.require(own.kinds());
        }
        let got = self.expression(value);
        if let What::Local(local) = target.what {
            return self.write_local(self.binding(local), got);
        }
        let is_number = self.settle(got) == Types::NUMBER;
        let value = if is_number {
            self.unary(Unary::AsNumber);
            Written::Number(self.store(Repr::Number))
        } else {
            Written::Value(self.store(Repr::Value))
        };
        match target.what {
            What::Global(global) => self.write_global(global, value),
            What::Own(own) => self.for_holder(own, None, |this, kind, variable| {
                this.write_own(kind, variable, value);
            }),
            _ => unreachable!("the parser sets only variables"),
        }
        self.end_turn();
    }

    fn written(&mut self, value: Written) {
        match value {
            Written::Number(local) => self.emit_all([Op::Get(local), Op::Unary(Unary::FromNumber)]),
            Written::Value(local) => self.emit(Op::Get(local)),
        }
    }

    fn write_global(&mut self, global: usize, value: Written) {
        if global < self.unit.names.schema.interface_globals {
            self.emit(Op::Value(Value::place(global)));
            self.written(value);
            return self.perform(variables::set_widget);
        }
        self.emit_all([Op::Int(0), Op::Address(Area::Globals)]);
        self.written(value);
        self.emit(Op::Store(Area::Globals, global as u32));
    }

    pub(super) fn read_own(&mut self, own: Own) -> Got {
        self.require(own.kinds());
        let mut types = Types::NONE;
        self.for_holder(own, Some(Repr::Value), |this, kind, variable| {
            let (area, offset) = this.locate(kind, variable.field);
            this.emit(Op::Load(area, offset));
            types = types | variable.types;
        });
        Got::Value(types)
    }

    /// Lowers an access for each kind of agent that may hold the variable here.
    fn for_holder(
        &mut self,
        own: Own,
        result: Option<Repr>,
        mut access: impl FnMut(&mut Self, Kind, &Variable),
    ) {
        let (schema, kinds) = (&self.unit.names.schema, self.scope.kinds);
        let mut holders = Kind::ALL[1..].iter().filter_map(|&kind| {
            let is_in_reach = kind == Kind::Patch || kinds.overlaps(kind.into());
            Some((kind, own.of(schema, kind).filter(|_| is_in_reach)?))
        });
        let mut checked = |this: &mut Self, (kind, variable): (Kind, &Variable)| {
            this.check_breed(kind, variable);
            access(this, kind, variable);
        };
        let first = holders.next().expect("the running agent's kind has been checked");
        let Some(second) = holders.next() else { return checked(self, first) };
        let result = result.map(|repr| self.code.local(repr));
        self.has_tag(self.scope.me, Value::dead(first.0));
        for (opener, holder) in [(Op::If, first), (Op::Else, second)] {
            self.emit(opener);
            checked(self, holder);
            result.into_iter().for_each(|result| self.emit(Op::Set(result)));
        }
        self.emit(Op::End);
        result.into_iter().for_each(|result| self.emit(Op::Get(result)));
    }

    fn check_breed(&mut self, kind: Kind, variable: &Variable) {
        if variable.owners.is_empty() {
            return;
        }
        self.scoped(|this| {
            this.load_field(kind, this.scope.me, fields::BREED);
            let breed = this.store(Repr::Value);
            this.emit(Op::Int(0));
            for &owner in &variable.owners {
                this.is(breed, Value::breed(kind, owner));
                this.binary(Binary::IntOr);
            }
            this.failing_that(|this| this.fail(support::not_owned));
        });
    }

    /// Leaves the address of a turtle's or link's record.
    pub(super) fn record(&mut self, kind: Kind, agent: Local) -> Area {
        let area = if kind == Kind::Link { Area::Links } else { Area::Turtles };
        self.emit_all([Op::Get(agent), Op::Unary(Unary::AsInt)]);
        self.with_int(Binary::IntAnd, Value::SLOT_MASK as i32);
        self.with_int(Binary::IntMultiply, self.unit.names.schema.family(kind).width as i32);
        self.emit(Op::Address(area));
        area
    }

    pub(super) fn load_field(&mut self, kind: Kind, agent: Local, field: usize) {
        let area = self.record(kind, agent);
        self.emit(Op::Load(area, field as u32));
    }

    /// Leaves an address near the running agent's field, and gives what `Load` and `Store` need.
    fn locate(&mut self, kind: Kind, field: usize) -> (Area, u32) {
        if kind != Kind::Patch {
            return (self.record(kind, self.scope.me), field as u32);
        }
        self.own_patch();
        self.unary(Unary::AsInt);
        if field < LISTED_COLUMNS {
            let column = Area::Column(field as u8);
            self.emit(Op::Address(column));
            return (column, 0);
        }
        self.emit(Op::Read(Register::PatchCount));
        self.with_int(Binary::IntMultiply, field as i32);
        self.emit_all([Op::Binary(Binary::IntAdd), Op::Address(Area::Patches)]);
        (Area::Patches, 0)
    }

    /// Leaves the running patch, or the one under the running turtle.
    pub(super) fn own_patch(&mut self) {
        let me = self.scope.me;
        let under = |this: &mut Self| this.load_field(Kind::Turtle, me, turtle::PATCH);
        match self.scope.kinds {
            Kinds::PATCH => self.emit(Op::Get(me)),
            Kinds::TURTLE => under(self),
            _ => {
                self.has_tag(me, Value::dead(Kind::Turtle));
                self.choose(Repr::Value, under, |this| this.emit(Op::Get(me)));
            }
        }
    }

    fn write_own(&mut self, kind: Kind, variable: &Variable, value: Written) {
        let direct = |this: &mut Self| {
            let (area, offset) = this.locate(kind, variable.field);
            this.written(value);
            this.emit(Op::Store(area, offset));
        };
        let checked = |this: &mut Self| {
            this.emit(Op::Value(Value::place(variable.field)));
            this.written(value);
            match kind {
                Kind::Patch => this.perform(variables::set_patch_field),
                Kind::Link => this.perform(variables::set_link_field),
                _ => this.perform(variables::set_turtle_field),
            }
        };
        match variable.setting {
            Setting::Free => direct(self),
            _ if !self.unit.optimises => checked(self),
            Setting::Heading => {
                self.written(value);
                self.unary(Unary::AsNumber);
                self.set_heading(checked);
            }
            Setting::Bounded(limit) => {
                let quick = |this: &mut Self, give_up| {
                    this.written(value);
                    this.is_within(limit);
                    this.expect(give_up);
                    direct(this);
                };
                self.shortcut(quick, checked);
            }
            Setting::Checked => {
                self.load_field(kind, self.scope.me, variable.field);
                self.written(value);
                self.binary(Binary::Same);
                self.unless(checked);
            }
            Setting::Special => checked(self),
        }
    }
}

/// The local that holds a value on its way into a variable.
#[derive(Clone, Copy)]
enum Written {
    Number(Local),
    Value(Local),
}
