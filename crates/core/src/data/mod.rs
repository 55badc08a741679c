//! Data that a run starts from. The `formicary-formats` crate reads these from files.

mod map;
mod series;
mod target;

pub use map::{Map, MapCrs, MapFrame, MapSource, Mapped};
pub use series::{DRIVE, TimeSeries, TimeUnit};
pub use target::Targets;

use crate::limits::{MAX_CELLS, MAX_LINKS, MAX_SIDE, MAX_TABLE_ROWS, MAX_TURTLES};
use crate::{Error, ErrorCode, Packed, Result, Value};
use serde::{Deserialize, Serialize};

/// One loaded file. It is part of the run, so Reset, Replay and saving keep it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Dataset {
    /// The file's name, without its folder.
    pub name: String,
    /// The patch Store that takes a pattern or grid, if not the model's usual one.
    pub store: Option<String>,
    /// What the file held.
    pub content: Content,
}

/// The kinds of data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Content {
    /// Live cells, centred on an otherwise empty world.
    Pattern(Pattern),
    /// One number per cell.
    Grid(Grid),
    /// One turtle per row. The columns `x` and `y` are always there.
    Turtles(Table),
    /// One link per row. The columns `from` and `to` are always there and hold turtle ids;
    /// `weight` and `directed` (0 or 1) may be.
    Links(Table),
    /// Any other table, which the model reads itself.
    Table(Table),
    /// The values that parameters take over time. The session sets them, and a world ignores it.
    Series(TimeSeries),
    /// A grid or turtles, with the map that they have been placed on. See [`Dataset::plain`].
    Mapped(Box<Mapped>),
}

/// A pattern for a Life-like automaton.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pattern {
    /// The width of its box.
    pub cols: u32,
    /// The height of its box.
    pub rows: u32,
    /// 1 for a live cell and 0 for a dead one, row by row.
    pub cells: Packed<u8>,
    /// The rule that the file names, written like `B3/S23`.
    pub rule: Option<String>,
    /// The world that the file asks for.
    pub bounds: Option<Bounds>,
}

/// The world that a pattern asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    /// Cells across.
    pub cols: u32,
    /// Cells down.
    pub rows: u32,
    /// A torus if set, and a bounded plane otherwise.
    pub wrap: bool,
}

/// A raster.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Grid {
    /// Cells across.
    pub cols: u32,
    /// Cells down.
    pub rows: u32,
    /// The values row by row, top row first. NaN marks a missing cell.
    pub values: Packed<f64>,
    /// Where it lies on a map, kept so that an export lies there too.
    pub placement: Option<Placement>,
}

/// A raster's place on a map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Placement {
    /// The map coordinate of its left edge.
    pub left: f64,
    /// The map coordinate of its bottom edge.
    pub bottom: f64,
    /// The side of a cell, in map units.
    pub cell_size: f64,
}

/// Named columns of equal length.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The columns, in the file's order.
    pub columns: Vec<TableColumn>,
}

/// One column of a [`Table`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableColumn {
    /// Its header. Names are matched without regard to case.
    pub name: String,
    /// Its cells.
    pub cells: Cells,
}

/// The cells of one column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Cells {
    /// Numbers, with NaN for an empty cell.
    Numbers(Packed<f64>),
    /// Texts, such as colours and shapes.
    Texts(Vec<String>),
}

/// Whether a cell's text is how a spreadsheet, R, pandas or a database writes a missing value.
pub fn is_missing(cell: &str) -> bool {
    ["", "na", "n/a", "#n/a", "nan", "null"].iter().any(|word| word.eq_ignore_ascii_case(cell))
}

impl Cells {
    /// One cell, unless it is missing.
    pub fn get(&self, row: usize) -> Option<Value> {
        match self {
            Self::Numbers(numbers) => (!numbers[row].is_nan()).then(|| numbers[row].into()),
            Self::Texts(texts) => (!is_missing(&texts[row])).then(|| texts[row].as_str().into()),
        }
    }

    /// Whether every cell is missing.
    pub(crate) fn is_blank(&self) -> bool {
        (0..self.count()).all(|row| self.get(row).is_none())
    }

    /// The number of cells.
    pub fn count(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Texts(texts) => texts.len(),
        }
    }
}

impl Table {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.count())
    }

    /// The column called `name`.
    pub fn column(&self, name: &str) -> Option<&TableColumn> {
        self.columns.iter().find(|column| column.name.eq_ignore_ascii_case(name))
    }

    /// The numeric column called `name`.
    pub fn numbers(&self, name: &str) -> Option<&[f64]> {
        match &self.column(name)?.cells {
            Cells::Numbers(numbers) => Some(numbers),
            Cells::Texts(_) => None,
        }
    }

    fn is_whole(&self, needed: &[&str], most_rows: u32) -> bool {
        self.rows() <= most_rows as usize
            && self.columns.iter().all(|column| column.cells.count() == self.rows())
            && needed.iter().all(|name| self.numbers(name).is_some())
    }
}

impl Dataset {
    /// An error that blames this file.
    pub fn refuse(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(ErrorCode::BadFile, format!("{}: {cause}", self.name))
    }

    /// Refuses data whose sizes disagree, as they may in a damaged saved file.
    pub fn check(&self) -> Result {
        let fills = |cols: u32, rows: u32, cells: usize| {
            check_size(cols, rows).is_ok() && cols as usize * rows as usize == cells
        };
        let whole = match self.plain() {
            Content::Pattern(pattern) if pattern.cols == 0 || pattern.rows == 0 => {
                pattern.cells.is_empty()
            }
            Content::Pattern(pattern) => fills(pattern.cols, pattern.rows, pattern.cells.len()),
            Content::Grid(grid) => fills(grid.cols, grid.rows, grid.values.len()),
            Content::Turtles(table) => table.is_whole(&["x", "y"], MAX_TURTLES),
            Content::Links(table) => table.is_whole(&["from", "to"], MAX_LINKS),
            Content::Table(table) => table.is_whole(&[], MAX_TABLE_ROWS),
            Content::Series(series) => series.is_whole(),
            Content::Mapped(_) => false,
        };
        let is_map_whole =
            |Mapped { map, .. }: &Mapped| check_size(map.frame.cols, map.frame.rows).is_ok();
        let whole = whole && self.mapped().is_none_or(is_map_whole);
        if whole { Ok(()) } else { Err(Error::damaged(format!("{} is incomplete", self.name))) }
    }
}

/// Refuses a grid that is empty or larger than a world can be.
pub fn check_size(cols: u32, rows: u32) -> Result {
    if cols == 0 || rows == 0 {
        return Err(Error::bad_value(format!("a grid of {cols} × {rows} has no cells")));
    }
    if cols.max(rows) > MAX_SIDE || u64::from(cols) * u64::from(rows) > u64::from(MAX_CELLS) {
        return Err(Error::too_large(format!(
            "{cols} × {rows} cells is too large: the limit is {MAX_CELLS} cells (4096 × 4096), \
             and {MAX_SIDE} along a side"
        )));
    }
    Ok(())
}
