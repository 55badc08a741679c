//! Putting loaded data into a world. This happens at every start and Reset.

use super::{Kind, World};
use crate::data::{Cells, Content, Dataset, Grid, Pattern, Table};
use crate::project::Specs;
use crate::store::Found;
use crate::{Error, ErrorCode, Result, TurtleRow, Value};

const BUILT_IN_COLUMNS: [&str; 8] = ["x", "y", "theta", "speed", "size", "color", "shape", "kind"];

fn text_at(table: &Table, name: &str, row: usize) -> Option<Value> {
    match &table.columns.iter().find(|column| column.name == name)?.cells {
        Cells::Numbers(numbers) => Some(numbers[row]).filter(|n| !n.is_nan()).map(Value::Number),
        Cells::Texts(texts) => Some(texts[row].as_str()).filter(|t| !t.is_empty()).map(Value::from),
    }
}

fn in_file(data: &Dataset, error: Error) -> Error {
    Error::new(ErrorCode::BadFile, format!("{}: {error}", data.name))
}

impl World {
    /// Whether a loaded pattern or grid fills the patch Store of this name.
    pub fn is_loaded(&self, store: &str) -> bool {
        let wanted = self.patches.find(store);
        let fills = |data: &Dataset| self.target_store(data).is_ok_and(|own| own == wanted);
        wanted.is_some() && self.data.iter().any(|data| fills(data))
    }

    /// The Store that the user named, or else the model's usual one, the one named like the file,
    /// or the only one there is.
    fn target_store(&self, data: &Dataset) -> Result<Option<Found>> {
        let declaration = &self.project.declaration;
        let usual = match data.content {
            Content::Pattern(_) => &declaration.pattern_store,
            Content::Grid(_) => &declaration.grid_store,
            _ => return Ok(None),
        };
        if let Some(name) = data.store.as_ref().or(usual.as_ref()) {
            return self.patches.require("patch Store", name).map(Some);
        }
        let stem = data.name.split('.').next().unwrap_or_default();
        let names: Vec<&str> = self.patches.names().collect();
        match (self.patches.find(stem), names.as_slice()) {
            (Some(store), _) => Ok(Some(store)),
            (None, [only]) => Ok(self.patches.find(only)),
            (None, []) => Err(Error::bad_value("this model has no patch Store to load it into")),
            (None, _) => Err(Error::bad_value(format!(
                "say which patch Store it goes into: {}",
                names.join(", ")
            ))),
        }
    }

    pub(crate) fn load_patch_data(&mut self) -> Result {
        for data in self.data.clone() {
            let loaded = self.target_store(&data).and_then(|store| match (&data.content, store) {
                (Content::Pattern(pattern), Some(store)) => self.load_pattern(pattern, store),
                (Content::Grid(grid), Some(store)) => self.load_grid(grid, store),
                _ => Ok(()),
            });
            loaded.map_err(|error| in_file(&data, error))?;
        }
        Ok(())
    }

    fn misfit(&self, cols: u32, rows: u32) -> Error {
        let world = self.space.lattice;
        Error::bad_value(format!(
            "its {cols} × {rows} cells do not fit this world of {} × {}",
            world.cols, world.rows
        ))
    }

    fn load_pattern(&mut self, pattern: &Pattern, store: Found) -> Result {
        let world = self.space.lattice;
        if pattern.cols > world.cols || pattern.rows > world.rows {
            return Err(self.misfit(pattern.cols, pattern.rows));
        }
        (0..self.space.cells()).for_each(|cell| self.patches.set_number(store, cell, 0.0));
        let (left, top) = ((world.cols - pattern.cols) / 2, (world.rows - pattern.rows) / 2);
        for (place, _) in (0..).zip(pattern.cells.iter()).filter(|(_, live)| **live != 0) {
            let (col, row) = (left + place % pattern.cols, top + place / pattern.cols);
            self.patches.set_number(store, row * world.cols + col, 1.0);
        }
        Ok(())
    }

    /// A missing cell keeps the value that the model gave it.
    fn load_grid(&mut self, grid: &Grid, store: Found) -> Result {
        if (grid.cols, grid.rows) != (self.space.lattice.cols, self.space.lattice.rows) {
            return Err(self.misfit(grid.cols, grid.rows));
        }
        for (cell, &value) in (0..).zip(grid.values.iter()).filter(|(_, value)| !value.is_nan()) {
            self.patches.set_number(store, cell, value);
        }
        Ok(())
    }

    fn loaded_turtles(&self) -> Option<(&Dataset, &Table)> {
        self.data.iter().find_map(|data| match &data.content {
            Content::Turtles(table) => Some((&**data, table)),
            _ => None,
        })
    }

    /// The loaded rows for the population about to be declared: those of its kind, or, in a table
    /// without kinds, all of them for the first population.
    pub(crate) fn loaded_rows_for(&self, kind: Kind) -> Option<Vec<u32>> {
        let (_, table) = self.loaded_turtles()?;
        let has_kinds = table.columns.iter().any(|column| column.name == "kind");
        if !has_kinds && !self.recipes.is_empty() {
            return None;
        }
        let is_own = |row: &u32| match text_at(table, "kind", *row as usize) {
            Some(named) => named.text().eq_ignore_ascii_case(self.kind_name(kind)),
            None => self.recipes.is_empty(),
        };
        Some((0..table.rows() as u32).filter(is_own).collect())
    }

    pub(super) fn loaded_specs(&self, row: u32) -> Option<Specs> {
        let ((_, table), row) = (self.loaded_turtles()?, row as usize);
        let number = |name| table.numbers(name).map(|cells| cells[row]).filter(|n| !n.is_nan());
        Some(Specs {
            x: number("x"),
            y: number("y"),
            theta: number("theta"),
            speed: number("speed"),
            size: number("size"),
            color: text_at(table, "color", row),
            shape: text_at(table, "shape", row).map(|shape| shape.to_string()),
        })
    }

    /// Writes a loaded row over whatever its turtle's `init` chose.
    pub fn apply_loaded_row(&mut self, turtle: TurtleRow, population: u32, place: u32) -> Result {
        let rows = self.recipes.get(population as usize).and_then(|own| own.loaded_rows.as_ref());
        let Some(&row) = rows.and_then(|rows| rows.get(place as usize)) else { return Ok(()) };
        let specs = self.loaded_specs(row).unwrap_or_default();
        self.apply_specs(turtle.0, &specs, true)?;
        let Some((_, table)) = self.loaded_turtles() else { return Ok(()) };
        let values = table.columns.iter().filter_map(|column| match &column.cells {
            Cells::Numbers(cells) => {
                Some((self.turtles.table.find(&column.name)?, cells[row as usize]))
            }
            Cells::Texts(_) => None,
        });
        for (store, value) in values.filter(|(_, value)| !value.is_nan()).collect::<Vec<_>>() {
            self.turtles.table.set_number(store, turtle.0, value);
        }
        Ok(())
    }

    /// Refuses a table of turtles that this world could not take whole.
    pub(crate) fn check_loaded_turtles(&mut self) -> Result {
        let Some((data, table)) = self.loaded_turtles() else { return Ok(()) };
        let refuse = |cause: String| Err(in_file(data, Error::bad_value(cause)));
        let taken = self.recipes.iter().flat_map(|recipe| &recipe.loaded_rows).flatten().count();
        if self.recipes.is_empty() {
            return refuse("this model has no turtles".to_owned());
        } else if taken < table.rows() {
            let kinds: Vec<_> = self.recipes.iter().map(|own| self.kind_name(own.kind)).collect();
            return refuse(format!("each kind must be one of {}", kinds.join(", ")));
        }
        for (name, axis) in [("x", self.space.x), ("y", self.space.y)] {
            let cells = table.numbers(name).unwrap_or_default().iter();
            let outside = |(_, at): &(u32, &f64)| **at < 0.0 || **at > axis.length;
            if let Some((turtle, at)) = (1..).zip(cells).find(outside) {
                let length = axis.length;
                return refuse(format!("turtle {turtle} has {name} = {at}, outside 0 to {length}"));
            }
        }
        let unused = table.columns.iter().filter(|column| {
            let has_store = self.turtles.table.find(&column.name).is_some();
            let is_used = has_store && matches!(column.cells, Cells::Numbers(_));
            !is_used && !BUILT_IN_COLUMNS.contains(&column.name.as_str())
        });
        let unused: Vec<&str> = unused.map(|column| column.name.as_str()).collect();
        if !unused.is_empty() {
            let (file, columns) = (&data.name, unused.join(", "));
            self.warn(&format!("{file}: the turtles have no Store for these columns: {columns}."));
        }
        Ok(())
    }

    pub(crate) fn load_links(&mut self) -> Result {
        for data in self.data.clone() {
            let Content::Links(table) = &data.content else { continue };
            for row in 0..table.rows() {
                self.load_link(table, row).map_err(|error| {
                    in_file(&data, Error::bad_value(format!("link {}: {error}", row + 1)))
                })?;
            }
        }
        Ok(())
    }

    fn load_link(&mut self, table: &Table, row: usize) -> Result {
        let cell = |name| table.numbers(name).map(|cells| cells[row]).filter(|n| !n.is_nan());
        let end = |name| {
            let id = cell(name).unwrap_or(f64::NAN);
            let is_whole = id >= 0.0 && id.fract() == 0.0;
            let turtle = self.turtle_with_id(id as u64).filter(|_| is_whole);
            let count = self.turtles.next_id;
            turtle.ok_or_else(|| {
                Error::bad_value(format!("no turtle has the id {id}; the {count} ids start at 0"))
            })
        };
        let directed = cell("directed").is_some_and(|directed| directed != 0.0);
        self.link(end("from")?, end("to")?, cell("weight").unwrap_or(1.0), directed)
    }
}
