//! Making a plain Rust function a primitive. Its parameters' types give its syntax, the checks on
//! its inputs, and one entry point that both the interpreter and compiled code call.

use super::Input;
use crate::fault::{Fault, Outcome};
use crate::machine::Machine;
use crate::values::{Batch, Class, Kind, Kinds, List, Types, Value};
use std::rc::Rc;

/// A value of one of some types.
pub struct Of<const TYPES: u16>(pub Value);
/// Likewise, but a list or agentset may be a batch, which the function must then pop.
pub struct Loose<const TYPES: u16>(pub Value);
/// A living agent of one of some types.
pub struct Alive<const TYPES: u16>(pub Value);
/// An agentset or a batch of agents, as it comes.
pub struct Set(pub Value);
/// An agentset's living members.
pub struct Agents(pub Batch);
/// A list's items.
pub struct Items(pub Batch);
/// Any number of inputs.
pub struct Rest(pub Batch);
/// The breed that the primitive's name mentions, or 0.
pub struct Breed(pub usize);
/// The field of a patch variable that is given by name.
pub struct Column(pub usize);
/// A count or place from lowered code.
pub struct Place(pub usize);
/// The members of an agentset, and what each has answered to a block.
pub struct Answers {
    pub kind: Kind,
    pub agents: Vec<Value>,
    pub answers: Vec<Value>,
}

pub type Turtle = Alive<{ Types::TURTLE.0 }>;
/// A turtle that may have died.
pub type AnyTurtle = Of<{ Types::TURTLE.0 }>;
/// A living turtle or patch.
pub type Located = Alive<{ Types::TURTLE.or(Types::PATCH).0 }>;
pub type Sequence = Of<{ Types::LIST.or(Types::TEXT).0 }>;
pub type Collection = Loose<{ Types::LIST.or(Types::SET).0 }>;

/// What a primitive's function can take.
pub trait Taken: Sized {
    /// None for what is not written after the primitive's name.
    const INPUT: Option<Input>;
    fn take(machine: &mut Machine, value: Value) -> Outcome<Self>;
}

/// Implements [`Taken`] from an input, a test of the value and a conversion.
macro_rules! taken {
    ($name:ty $(where const $types:ident)?, $input:expr, |$machine:ident, $value:ident| $test:expr => $taken:expr) => {
        impl$(<const $types: u16>)? Taken for $name {
            const INPUT: Option<Input> = Some($input);
            #[inline(always)]
            fn take($machine: &mut Machine, $value: Value) -> Outcome<Self> {
                if $test { Ok($taken) } else { $machine.wrong_type($value, $input.types()) }
            }
        }
    };
}

/// The usual cases come first, and those that `types` rules out are compiled away.
#[inline(always)]
fn is_among(value: Value, types: u16) -> bool {
    let has = |own| Types(types).overlaps(own);
    (has(Types::TURTLE) && value.is(Kind::Turtle))
        || (has(Types::PATCH) && value.is(Kind::Patch))
        || (has(Types::LIST) && value.has_class(Class::List))
        || (has(Types::TEXT) && value.has_class(Class::Text))
        || (has(Types::SET) && value.set_kind().is_some_and(|kind| has(Kinds::from(kind).sets())))
        || has(Types::of(value))
}

#[inline(always)]
fn is_living(machine: &Machine, value: Value, types: Types) -> bool {
    let is = |kind: Kind| types.overlaps(Kinds::from(kind).agents()) && value.is(kind);
    (is(Kind::Turtle) || is(Kind::Patch) || is(Kind::Link)) && !machine.world.is_dead(value)
}

taken!(Value, Input::Value(Types::ANY), |machine, value| true => value);
taken!(Place, Input::Value(Types::ANY), |machine, value| true => Place(value.index()));
taken!(Column, Input::PatchVariable, |machine, value| true => Column(value.index()));
taken!(Rest, Input::Rest(Types::ANY), |machine, value| true => Rest(Batch(value)));
taken!(f64, Input::Value(Types::NUMBER), |machine, value| {
    !value.float().is_nan()
} => value.float());
taken!(i32, Input::Value(Types::NUMBER), |machine, value| {
    !value.float().is_nan()
} => value.float() as i32);
taken!(bool, Input::Value(Types::BOOLEAN), |machine, value| {
    value.as_boolean().is_some()
} => value == Value::TRUE);
taken!(Rc<str>, Input::Value(Types::TEXT), |machine, value| {
    value.has_class(Class::Text)
} => machine.heap.text(value).clone());
taken!(List, Input::Value(Types::LIST), |machine, value| {
    value.has_class(Class::List)
} => machine.heap.list(value).clone());
taken!(Set, Input::Batch(Types::SET), |machine, value| value.set_kind().is_some() => Set(value));
taken!(Agents, Input::Batch(Types::SET), |machine, value| {
    value.set_kind().is_some()
} => Agents(machine.members(value)));
taken!(Items, Input::Batch(Types::LIST), |machine, value| {
    value.as_batch().map_or(value.has_class(Class::List), |batch| batch.kind().is_none())
} => Items(machine.items(value)));
taken!(Of<TYPES> where const TYPES, Input::Value(Types(TYPES)), |machine, value| {
    is_among(value, TYPES)
} => Of(value));
taken!(Loose<TYPES> where const TYPES, Input::Batch(Types(TYPES)), |machine, value| {
    is_among(value, TYPES)
} => Loose(value));
taken!(Alive<TYPES> where const TYPES, Input::Value(Types(TYPES)), |machine, value| {
    is_living(machine, value, Types(TYPES))
} => Alive(value));

impl Taken for Answers {
    const INPUT: Option<Input> = Some(Input::Batch(Types::SET));
    fn take(machine: &mut Machine, value: Value) -> Outcome<Self> {
        let (kind, both) =
            (value.set_kind().unwrap_or(Kind::Turtle), machine.work.take(Batch(value)));
        let (agents, answers) = both.split_at(both.len() / 2);
        Ok(Self { kind, agents: agents.to_vec(), answers: answers.to_vec() })
    }
}

impl Taken for Breed {
    const INPUT: Option<Input> = None;
    #[inline]
    fn take(_: &mut Machine, value: Value) -> Outcome<Self> {
        Ok(Self(value.index()))
    }
}

impl Machine {
    /// A list, or a batch of a list's items, as a batch.
    #[inline]
    pub fn items(&mut self, list: Value) -> Batch {
        list.as_batch()
            .unwrap_or_else(|| Batch::items(self.work.extend(self.heap.list(list).iter())))
    }
}

/// What a primitive's function can give.
pub trait Given {
    /// None for a command.
    const RESULT: Option<Types>;
    const IS_BATCH: bool = false;
    fn give(self, machine: &mut Machine) -> Outcome<Value>;
}

/// A batch or any other value.
pub struct Either(pub Value);

macro_rules! given {
    ($name:ty, $result:expr, $is_batch:expr, |$machine:pat_param, $own:pat_param| $value:expr) => {
        impl Given for $name {
            const RESULT: Option<Types> = $result;
            const IS_BATCH: bool = $is_batch;
            #[inline(always)]
            fn give(self, $machine: &mut Machine) -> Outcome<Value> {
                let $own = self;
                Ok($value)
            }
        }
    };
}

given!((), None, false, |_, ()| Value::ZERO);
given!(Value, Some(Types::ANY), false, |_, value| value);
given!(Option<Value>, Some(Types::ANY), false, |_, agent| agent.unwrap_or(Value::NOBODY));
given!(Either, Some(Types::ANY), true, |_, Either(value)| value);
given!(Batch, Some(Types::SET), true, |_, batch| batch.0);
given!(Items, Some(Types::LIST), true, |_, Items(batch)| batch.0);
given!(bool, Some(Types::BOOLEAN), false, |_, truth| Value::boolean(truth));
given!(Place, Some(Types::ANY), false, |_, Place(place)| Value::place(place));
given!(usize, Some(Types::NUMBER), false, |_, count| f64::from(count as u32).into());
given!(f64, Some(Types::NUMBER), false, |_, number| finite(number)?.into());
given!(String, Some(Types::TEXT), false, |machine, text| machine.new_text(&text)?);
given!(Vec<Value>, Some(Types::LIST), false, |machine, items| machine
    .new_list(List::new(&items))?);
given!(List, Some(Types::LIST), false, |machine, list| machine.new_list(list)?);

impl<T: Given> Given for Outcome<T> {
    const RESULT: Option<Types> = T::RESULT;
    const IS_BATCH: bool = T::IS_BATCH;
    #[inline]
    fn give(self, machine: &mut Machine) -> Outcome<Value> {
        self?.give(machine)
    }
}

#[inline(always)]
pub fn finite(number: f64) -> Outcome<f64> {
    if number.abs() < f64::INFINITY { Ok(number) } else { Err(not_finite(number)) }
}

#[cold]
#[inline(never)]
fn not_finite(number: f64) -> Fault {
    Fault::new(match number.is_nan() {
        true => "this has no result for these inputs",
        false => "the result is too large for a number",
    })
}

impl Machine {
    pub fn new_text(&mut self, text: &str) -> Outcome<Value> {
        self.check_size(text.len())?;
        Ok(self.heap.add_text(text))
    }

    #[inline]
    pub fn new_list(&mut self, list: List) -> Outcome<Value> {
        self.check_size(list.len())?;
        Ok(self.heap.add_list(list))
    }
}

/// A function that can be a primitive. `Inputs` only tells the implementations apart.
pub trait Callable<Inputs>: Copy {
    const INPUTS: &[Option<Input>];
    const RESULT: Option<Types>;
    const IS_BATCH: bool;
    fn entry(self) -> Entry;
}

/// The one value of a function's own type.
#[allow(unsafe_code)]
fn conjure<Function: Copy>() -> Function {
    const { assert!(size_of::<Function>() == 0, "a primitive is a function that captures nothing") };
    // SAFETY: the type has no bytes, and `Callable::entry` was given a value of it.
    unsafe { std::mem::zeroed() }
}

macro_rules! entries {
    ($($variant:ident $arity:literal ($($input:ident $kind:ident),*);)*) => {
        /// A function as code calls it: with its inputs and then the machine. If it fails, it tells
        /// the machine why and gives [`Value::FAILED`].
        #[derive(Clone, Copy, Debug)]
        pub enum Entry {
            $($variant(extern "C" fn($($input: Value,)* &mut Machine) -> Value),)*
        }

        impl Entry {
            pub fn arity(self) -> usize {
                match self { $(Self::$variant(_) => $arity,)* }
            }

            /// In WebAssembly, its place in the function table.
            pub fn address(self) -> usize {
                match self { $(Self::$variant(function) => function as usize,)* }
            }

            pub fn call(self, machine: &mut Machine, inputs: &[Value]) -> Value {
                match (self, inputs) {
                    $((Self::$variant(function), &[$($input),*]) => function($($input,)* machine),)*
                    _ => unreachable!("an entry is given as many inputs as it takes"),
                }
            }
        }

        $(impl<Function, Result: Given, $($kind: Taken),*> Callable<(Result, $($kind),*)> for Function
        where
            Function: Fn(&mut Machine, $($kind),*) -> Result + Copy,
        {
            const INPUTS: &[Option<Input>] = &[$($kind::INPUT),*];
            const RESULT: Option<Types> = Result::RESULT;
            const IS_BATCH: bool = Result::IS_BATCH;

            fn entry(self) -> Entry {
                extern "C" fn enter<Function, Result: Given, $($kind: Taken),*>(
                    $($input: Value,)*
                    machine: &mut Machine,
                ) -> Value
                where
                    Function: Fn(&mut Machine, $($kind),*) -> Result + Copy,
                {
                    let attempt = |machine: &mut Machine| {
                        $(let $input = $kind::take(machine, $input)?;)*
                        conjure::<Function>()(machine, $($input),*).give(machine)
                    };
                    attempt(machine).unwrap_or_else(|fault| machine.record(fault))
                }
                Entry::$variant(enter::<Function, Result, $($kind),*>)
            }
        })*
    };
}

entries! {
    Nullary 0 ();
    Unary 1 (a A);
    Binary 2 (a A, b B);
    Ternary 3 (a A, b B, c C);
    Quaternary 4 (a A, b B, c C, d D);
    Quinary 5 (a A, b B, c C, d D, e E);
    Senary 6 (a A, b B, c C, d D, e E, f F);
}
