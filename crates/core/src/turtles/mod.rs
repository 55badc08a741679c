//! The parts of a world that hold and find its turtles. None of them refers to the world.

mod finder;
mod held_moves;
mod kinds;
mod link_list;
mod links;
mod neighbours;
mod networks;
mod population;
mod selection;

pub use held_moves::StrideLayout;
pub use kinds::{Kind, Kinds, SHAPES, Shape};
pub use links::{Link, Way};

pub(crate) use finder::Finder;
pub(crate) use held_moves::HeldMoves;
pub(crate) use links::Links;
pub(crate) use population::{ANYWHERE, HOLDER, NEWBIE, Population, UNBORN, ZOMBIE};
