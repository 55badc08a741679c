//! What a simulation shows: a scene to draw, and notices of what has happened.

use crate::{Packed, Values};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What the viewer has chosen to look at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct View {
    /// The overlay, by its declared name.
    pub layer: Option<String>,
    /// What a side panel shows, such as the id of a colony.
    pub focus: Option<u32>,
}

/// A picture of a world. Colours are packed so that their bytes in memory are R, G, B and A.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Every cell's colour, row by row; empty when a painter draws the ground from `extras`.
    pub cells: Vec<u32>,
    /// The turtles.
    pub agents: Agents,
    /// The links between them.
    pub links: Links,
    /// What the model's own painter needs besides.
    pub extras: Extras,
}

/// Turtles as parallel arrays, in creation order.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Agents {
    /// Ids, ascending.
    pub id: Packed<f64>,
    /// Positions across.
    pub x: Packed<f64>,
    /// Positions down.
    pub y: Packed<f64>,
    /// Headings in radians.
    pub theta: Packed<f64>,
    /// Packed colours.
    pub color: Packed<u32>,
    /// Diameters in cells.
    pub size: Packed<f64>,
    /// Places in the list of shapes.
    pub shape: Packed<u8>,
}

/// Links as parallel arrays. Their ends are places in [`Agents`].
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Links {
    /// Where each starts.
    pub from: Packed<u32>,
    /// Where each ends.
    pub to: Packed<u32>,
    /// Weights.
    pub weight: Packed<f32>,
    /// 1 for a directed link.
    pub directed: Packed<u8>,
}

/// Named data that only a model's own painter understands.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Extras {
    /// Single values.
    pub values: Values,
    /// Arrays of bytes.
    pub bytes: BTreeMap<String, Packed<u8>>,
    /// Arrays of numbers.
    pub numbers: BTreeMap<String, Packed<f32>>,
}

/// Something that happened in a run and is worth a line in a feed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Notice {
    /// When it happened.
    pub tick: u64,
    /// What happened.
    pub text: String,
}
