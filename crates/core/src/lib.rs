#![doc = include_str!("../README.md")]

mod color;
pub mod data;
mod declaration;
pub mod display;
mod error;
mod gather;
pub mod input;
mod inspection;
pub mod lifecycle;
pub mod limits;
mod loading;
pub mod math;
mod model;
mod packed;
mod paint;
mod patches;
pub mod project;
pub mod random;
mod registry;
mod scene;
mod simulation;
pub mod snapshot;
pub mod space;
pub mod store;
pub mod tables;
mod turtles;
mod value;
mod warnings;
mod world;

pub use color::Color;
pub use declaration::*;
pub use error::*;
#[doc(hidden)]
pub use gather::gather;
pub use input::{Acts, Input};
pub use inspection::*;
pub use model::*;
pub use packed::*;
pub use paint::{Paint, Scale};
pub use registry::Registry;
pub use scene::*;
pub use simulation::*;
pub use space::lattice::*;
pub use store::{Main, MainStore, PatchId, PatchStore, Store, TurtleRow, TurtleStore};
pub use turtles::{Kind, Kinds, Link, SHAPES, Shape, StrideLayout, Way};
pub use value::*;
pub use world::*;

/// Everything that a model usually needs.
pub mod prelude {
    pub use crate::project::{Agent, Cell, Edge, Movement, Order, Project, Specs, VisitMode};
    pub use crate::{
        Action, Acts, Base, Color, Input, Kind, Kinds, LegendEntry, Main, MainStore, Measure,
        Model, Nearby, Paint, Param, Patch, PatchId, PatchStore, Phase, Pointer, RustModel, Tool,
        Turtle, TurtleRow, TurtleStore, World, math,
    };
}
