//! The processes that the whole family shares, which open each tick.

mod air;
mod chemistry;
mod disease;
mod ecology;
mod erosion;
mod habitat;
mod landscape;
mod marks;
mod neighbourhood;
mod soil;
mod weather;

pub use neighbourhood::{Neighbourhood, pairs};
pub use soil::{Column, HEAT_DIFFUSIVITY, LAYER_METRES, LAYERS, PATCH_CELLS, POROSITY, layer_at};
pub use weather::{Sky, Spell, Weather};
