//! A loaded table of turtles.

use super::{Changes, check_flags};
use crate::data::{Cells, Content, Dataset, Table, TableColumn};
use crate::project::Specs;
use crate::space::Space;
use crate::store::{self, Found};
use crate::turtles::Population;
use crate::warnings::Warnings;
use crate::{Error, Result, Topology, TurtleRow, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const BUILT_IN_NUMBERS: [&str; 5] = ["x", "y", "theta", "speed", "size"];
const BUILT_IN_TEXTS: [&str; 3] = ["color", "shape", "kind"];
/// The column by which a table of links may name the turtles.
const ID: &str = "id";

/// A turtle that was made from a row of the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoadedTurtle {
    pub id: u64,
    pub row: u32,
    /// Whether turtles are exclusive, and an earlier row had taken its patch.
    pub was_displaced: bool,
}

/// The table, and the turtles that have been made from it.
#[derive(Debug)]
pub(crate) struct TurtleTable {
    file: Rc<Dataset>,
    /// Oldest first.
    pub made: Vec<LoadedTurtle>,
    /// The columns, in lower case, that the host has taken for Stores of its own.
    taken_by_host: BTreeSet<String>,
    /// Whether its colours are hexadecimal without a `#`, so that `100` is no palette index.
    has_bare_hex: bool,
}

impl TurtleTable {
    pub fn new(mut file: Rc<Dataset>, space: &Space) -> Self {
        // The first two columns of points on a map count cells, and hexagons are not unit squares.
        if space.lattice.topology == Topology::Hex
            && file.mapped().is_some()
            && let Content::Mapped(mapped) = &mut Rc::make_mut(&mut file).content
            && let Content::Turtles(table) = &mut mapped.content
        {
            let (across, down) = space.cells_per_unit();
            for (column, cells_per_unit) in table.columns.iter_mut().zip([across, down]) {
                if let Cells::Numbers(places) = &mut column.cells {
                    places.iter_mut().for_each(|place| *place /= cells_per_unit);
                }
            }
        }
        let mut own =
            Self { file, made: Vec::new(), taken_by_host: BTreeSet::new(), has_bare_hex: false };
        if let Some(TableColumn { cells: Cells::Texts(colors), .. }) = own.table().column("color") {
            own.has_bare_hex = colors.iter().any(|color| is_bare_hex(color));
        }
        own
    }

    fn table(&self) -> &Table {
        let Content::Turtles(table) = self.file.plain() else { unreachable!("not turtles") };
        table
    }

    fn refuse<T>(&self, cause: String) -> Result<T> {
        Err(self.file.refuse(Error::bad_value(cause)))
    }

    /// An error that blames this row.
    pub fn refuse_row(&self, row: u32, cause: &Error) -> Error {
        self.file.refuse(format!("turtle {}: {cause}", row + 1))
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.table().column(name).is_some()
    }

    fn cell(&self, name: &str, row: u32) -> Option<Value> {
        self.table().column(name)?.cells.get(row as usize)
    }

    /// The rows for a population of `kind`, which is declared after populations of the `earlier`
    /// kinds. A row without a kind goes to the first population. `None` leaves the population as
    /// the model has it.
    pub fn rows_for(&self, kind: &str, earlier: &[&str]) -> Option<Vec<u32>> {
        if !self.has_column("kind") && !earlier.is_empty() {
            return None;
        }
        let is_own = |row: &u32| match self.cell("kind", *row) {
            Some(named) => named.text().eq_ignore_ascii_case(kind) && !earlier.contains(&kind),
            None => earlier.is_empty(),
        };
        Some((0..self.table().rows() as u32).filter(is_own).collect())
    }

    /// The built-in values that a row gives.
    pub fn specs(&self, row: u32) -> Specs {
        let [x, y, theta, speed, size] = BUILT_IN_NUMBERS.map(|name| {
            self.table().numbers(name).map(|cells| cells[row as usize]).filter(|n| !n.is_nan())
        });
        let shape = self.cell("shape", row).map(|shape| shape.to_string());
        Specs { x, y, theta, speed, size, color: self.color(row), shape }
    }

    /// A number among the names of colours is a palette index, as it is in a column of numbers.
    fn color(&self, row: u32) -> Option<Value> {
        let cell = self.cell("color", row)?;
        let index = cell.text().parse::<f64>().ok().filter(|_| !self.has_bare_hex);
        Some(index.map_or(cell, Value::from))
    }

    /// Writes a row's values into a turtle's declared Stores.
    pub fn write_stores(&self, row: u32, turtle: TurtleRow, stores: &mut store::Table) {
        for TableColumn { name, cells } in &self.table().columns {
            if let (Cells::Numbers(numbers), Some(store)) = (cells, stores.find(name))
                && !numbers[row as usize].is_nan()
            {
                stores.overwrite(store, turtle.0, numbers[row as usize]);
            }
        }
    }

    fn place_of(&self, id: u64) -> Option<usize> {
        self.made.binary_search_by_key(&id, |made| made.id).ok()
    }

    /// A turtle's cell for a Store that the host keeps, whose column then counts as used.
    pub fn take_cell(&mut self, id: u64, name: &str) -> Result<Option<Value>> {
        let Some(place) = self.place_of(id) else { return Ok(None) };
        self.taken_by_host.insert(name.to_ascii_lowercase());
        let row = self.made[place].row;
        match self.cell(name, row) {
            Some(Value::Text(text)) if is_garbled(&text) => self.refuse_text(name, row, &text),
            cell => Ok(cell),
        }
    }

    /// Notes that a turtle could not stay where its row put it.
    pub fn note_displaced(&mut self, id: u64, warnings: &mut Warnings) {
        let Some(place) = self.place_of(id) else { return };
        self.made[place].was_displaced = true;
        warnings.add(format!(
            "{}: some turtles share a patch, which this model forbids, so all but the first on \
             each patch were moved to free patches.",
            self.file.name
        ));
    }

    /// Refuses a row that no population of these `kinds` takes, or that lies outside the world.
    pub fn check_rows(&self, kinds: &[&str], space: &Space) -> Result {
        if kinds.is_empty() {
            return self.refuse("this model has no turtles".to_owned());
        }
        let is_known = |kind: &Value| kinds.iter().any(|own| own.eq_ignore_ascii_case(kind.text()));
        let mut named = (0..self.table().rows() as u32).filter_map(|row| self.cell("kind", row));
        if named.any(|kind| !is_known(&kind)) {
            return self.refuse(format!("each kind must be one of {}", kinds.join(", ")));
        }
        for (name, axis) in [("x", space.x), ("y", space.y)] {
            let cells = self.table().numbers(name).unwrap_or_default().iter();
            let outside = |(_, at): &(u32, &f64)| **at < 0.0 || **at > axis.length;
            if let Some((turtle, at)) = (1..).zip(cells).find(outside) {
                let length = axis.length;
                return self
                    .refuse(format!("turtle {turtle} has {name} = {at}, outside 0 to {length}"));
            }
        }
        Ok(())
    }

    /// Refuses text that is meant for a Store of numbers, and warns of columns that nothing takes.
    pub fn check_columns(
        &self,
        stores: &store::Table,
        has_links: bool,
        warnings: &mut Warnings,
    ) -> Result {
        let mut unused = Vec::new();
        for TableColumn { name, cells } in &self.table().columns {
            let lower = name.to_ascii_lowercase();
            let is_taken = BUILT_IN_NUMBERS.iter().chain(&BUILT_IN_TEXTS).any(|own| *own == lower)
                || self.taken_by_host.contains(&lower)
                || has_links && lower == ID && matches!(cells, Cells::Numbers(_));
            match (stores.find(name), cells) {
                _ if is_taken || cells.is_blank() => {}
                (None, _) => unused.push(name.as_str()),
                (Some(_), Cells::Texts(_)) => {
                    let (row, text) = first_word(cells);
                    return self.refuse_text(name, row, &text);
                }
                (Some(Found::Flag(_)), Cells::Numbers(numbers)) => {
                    check_flags(&self.file, name, numbers, warnings);
                }
                (Some(Found::Number(_)), Cells::Numbers(_)) => {}
            }
        }
        if !unused.is_empty() {
            let (file, columns) = (&self.file.name, unused.join(", "));
            warnings
                .add(format!("{file}: the turtles have no Store for these columns: {columns}."));
        }
        Ok(())
    }

    fn refuse_text<T>(&self, column: &str, row: u32, text: &str) -> Result<T> {
        const LONGEST_SHOWN: usize = 40;
        let shown: String = text.chars().take(LONGEST_SHOWN).collect();
        let cause = if is_garbled(text) {
            "is not UTF-8, and may be Windows-1252; save the file as UTF-8 (\"CSV UTF-8\" in Excel)"
        } else {
            "is not a number; this Store takes plain numbers, without units or other signs"
        };
        self.refuse(format!("column \"{column}\" of turtle {}: {shown:?} {cause}", row + 1))
    }

    /// The turtles' ids by the numbers in the table's own column of ids, if it has one.
    pub fn ids_by_label(&self) -> Result<Option<BTreeMap<u64, u64>>> {
        let Some(labels) = self.table().numbers(ID) else { return Ok(None) };
        let mut ids = BTreeMap::new();
        for made in &self.made {
            let label = labels[made.row as usize];
            if !label.is_nan() && ids.insert(label.to_bits(), made.id).is_some() {
                return self.refuse(format!("two turtles have the id {label}; give each its own"));
            }
        }
        Ok(Some(ids))
    }

    /// Warns if ids do not count the rows, as they do not when rows of several kinds are mixed.
    pub fn check_order(&self, warnings: &mut Warnings) {
        if self.made.iter().any(|made| made.id != made.row.into()) {
            warnings.add(format!(
                "{}: the turtles are numbered kind by kind and not row by row, so the links may \
                 join other turtles than you meant. Add a column called id for links to refer to.",
                self.file.name
            ));
        }
    }

    /// What has become of each column of numbers.
    pub fn changes<'a>(&'a self, turtles: &Population, space: &Space) -> Vec<Changes<'a>> {
        let compare = |TableColumn { name, cells }: &'a TableColumn| {
            let Cells::Numbers(numbers) = cells else { return None };
            let built_in = turtles.built_in_numbers().into_iter().find(|own| own.name == *name);
            let axis = [("x", space.x), ("y", space.y)].into_iter().find(|(own, _)| own == name);
            let store = turtles.table.find(name);
            let mut changes = Changes::new(&self.file, name);
            for made in self.made.iter().filter(|made| !made.was_displaced) {
                let value = numbers[made.row as usize];
                let Some(TurtleRow(row)) = turtles.with_id(made.id).filter(|_| !value.is_nan())
                else {
                    continue;
                };
                let value = axis.map_or(value, |(_, axis)| axis.confine(value));
                changes.count(match built_in {
                    Some(column) => column.holds(row, value),
                    None => turtles.table.holds(store?, row, value),
                });
            }
            Some(changes)
        };
        self.table().columns.iter().filter_map(compare).collect()
    }
}

/// Whether this is a colour like `f80` or `808080`, and not how a palette index is written.
fn is_bare_hex(text: &str) -> bool {
    let is_like_index = text.len() < 6 && !text.starts_with('0') && text.parse::<u32>().is_ok();
    matches!(text.len(), 3 | 4 | 6 | 8)
        && text.bytes().all(|byte| byte.is_ascii_hexdigit())
        && !is_like_index
}

/// Whether bytes that are not UTF-8 were lost from this text.
fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// The row and text of the cell that best shows why a column is not one of numbers.
fn first_word(cells: &Cells) -> (u32, String) {
    let texts =
        || (0..cells.count()).filter_map(|row| Some((row as u32, cells.get(row)?.to_string())));
    let is_word = |text: &str| text.contains(|letter| !"0123456789+-., ".contains(letter));
    texts().find(|(_, text)| is_word(text)).or_else(|| texts().next()).unwrap_or_default()
}
