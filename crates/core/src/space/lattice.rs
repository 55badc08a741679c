//! The layout of a world's cells.

use serde::{Deserialize, Serialize};

/// The shape of the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Topology {
    /// Unit squares with eight neighbours.
    #[default]
    Cartesian,
    /// Hexagons one unit apart with six neighbours; odd rows sit half a cell to the right.
    Hex,
}

/// The layout of a world's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Lattice {
    /// Cells across.
    pub cols: u32,
    /// Cells down.
    pub rows: u32,
    /// The shape of the cells.
    pub topology: Topology,
    /// Whether the left and right edges join.
    pub wrap_x: bool,
    /// Whether the top and bottom edges join.
    pub wrap_y: bool,
}
