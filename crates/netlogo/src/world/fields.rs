//! Where each built-in variable is kept. A turtle's or link's variables lie together in a record,
//! with those that a move needs first. Each patch variable is a column.

use crate::color;
use crate::values::Types;

/// A variable that every agent of some kind has.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub field: usize,
    pub types: Types,
    pub setting: Setting,
}

/// What setting a variable takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    /// It can hold anything.
    Free,
    /// A number from 0 up to this is stored as it is. Any other value is checked.
    Bounded(f64),
    /// A new value is checked.
    Checked,
    /// The step along it must be forgotten, and tied turtles swung.
    Heading,
    /// Something else depends on it, or it cannot be set.
    Special,
}

impl Setting {
    /// Whether it changes nothing but the variable.
    pub fn stands_alone(self) -> bool {
        !matches!(self, Self::Heading | Self::Special)
    }
}

const fn built_in(name: &'static str, field: usize, types: Types, setting: Setting) -> BuiltIn {
    BuiltIn { name, field, types, setting }
}

const fn color(name: &'static str, field: usize) -> BuiltIn {
    built_in(name, field, Types::NUMBER.or(Types::LIST), Setting::Bounded(color::LIMIT))
}

const fn size(name: &'static str, field: usize) -> BuiltIn {
    built_in(name, field, Types::NUMBER, Setting::Bounded(f64::INFINITY))
}

/// The first field of a record holds its agent, for as long as that lives.
pub const HANDLE: usize = 0;
/// Turtles and links keep their breed in the same field.
pub const BREED: usize = 1;

pub mod turtle {
    use super::*;

    pub const PATCH: usize = 2;
    pub const XCOR: usize = 3;
    pub const YCOR: usize = 4;
    pub const HEADING: usize = 5;
    /// The step along the heading, or `nobody` until it is needed.
    pub const DX: usize = 6;
    pub const DY: usize = 7;
    pub const PEN_MODE: usize = 8;
    pub const WHO: usize = 9;
    pub const SHAPE: usize = 10;
    pub const LABEL: usize = 11;
    pub const LABEL_COLOR: usize = 12;
    pub const HIDDEN: usize = 13;
    pub const PEN_SIZE: usize = 14;
    pub const SIZE: usize = 15;
    pub const COLOR: usize = 16;
    pub const FIRST_OWN: usize = 17;

    /// In the order in which they are exported.
    pub const BUILT_IN: [BuiltIn; 13] = [
        built_in("who", WHO, Types::NUMBER, Setting::Special),
        color("color", COLOR),
        built_in("heading", HEADING, Types::NUMBER, Setting::Heading),
        built_in("xcor", XCOR, Types::NUMBER, Setting::Special),
        built_in("ycor", YCOR, Types::NUMBER, Setting::Special),
        built_in("shape", SHAPE, Types::TEXT, Setting::Checked),
        built_in("label", LABEL, Types::ANY, Setting::Free),
        color("label-color", LABEL_COLOR),
        built_in("breed", BREED, Types::TURTLES, Setting::Special),
        built_in("hidden?", HIDDEN, Types::BOOLEAN, Setting::Checked),
        size("size", SIZE),
        size("pen-size", PEN_SIZE),
        built_in("pen-mode", PEN_MODE, Types::TEXT, Setting::Checked),
    ];
}

pub mod patch {
    use super::*;

    pub const PXCOR: usize = 0;
    pub const PYCOR: usize = 1;
    pub const COLOR: usize = 2;
    pub const LABEL: usize = 3;
    pub const LABEL_COLOR: usize = 4;
    pub const FIRST_OWN: usize = 5;

    pub const BUILT_IN: [BuiltIn; 5] = [
        built_in("pxcor", PXCOR, Types::NUMBER, Setting::Special),
        built_in("pycor", PYCOR, Types::NUMBER, Setting::Special),
        color("pcolor", COLOR),
        built_in("plabel", LABEL, Types::ANY, Setting::Free),
        color("plabel-color", LABEL_COLOR),
    ];
}

pub mod link {
    use super::*;

    pub const END1: usize = 2;
    pub const END2: usize = 3;
    pub const TIE_MODE: usize = 4;
    pub const SHAPE: usize = 5;
    pub const LABEL: usize = 6;
    pub const LABEL_COLOR: usize = 7;
    pub const HIDDEN: usize = 8;
    pub const THICKNESS: usize = 9;
    pub const COLOR: usize = 10;
    pub const FIRST_OWN: usize = 11;

    pub const BUILT_IN: [BuiltIn; 10] = [
        built_in("end1", END1, Types::TURTLE, Setting::Special),
        built_in("end2", END2, Types::TURTLE, Setting::Special),
        color("color", COLOR),
        built_in("label", LABEL, Types::ANY, Setting::Free),
        color("label-color", LABEL_COLOR),
        built_in("hidden?", HIDDEN, Types::BOOLEAN, Setting::Checked),
        built_in("breed", BREED, Types::LINKS, Setting::Special),
        size("thickness", THICKNESS),
        built_in("shape", SHAPE, Types::TEXT, Setting::Checked),
        built_in("tie-mode", TIE_MODE, Types::TEXT, Setting::Special),
    ];
}
