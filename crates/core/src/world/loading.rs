//! The steps in which a start or a Reset applies the [loaded files](crate::loading).

use super::World;
use crate::data::Table;
use crate::loading::{LINKS, LoadedTurtle};
use crate::project::Specs;
use crate::{Error, Kind, Result, TurtleRow, Value};
use std::ops::Range;

impl World {
    /// Whether a loaded file fills the patch Store of this name. A name that no patch Store has
    /// asks about a column of the loaded turtles, and `"links"` about a table of links. The
    /// name of a loaded [table](Self::table) is loaded too.
    ///
    /// Main's `setup` uses it to leave out what it would otherwise make up.
    pub fn is_loaded(&self, store: &str) -> bool {
        let loaded = &self.loaded;
        loaded.note_asked(store);
        match self.patches.find(store) {
            Some(store) => loaded.patches.fill(store, &self.project.declaration, &self.patches),
            None if store == LINKS && !loaded.links.is_empty() => true,
            None if loaded.tables.get(store).is_some() => true,
            None => loaded.turtles.as_ref().is_some_and(|table| table.has_column(store)),
        }
    }

    /// A loaded table that gives neither turtles nor links, by its file's name without the ending.
    /// A Rust model that calls this must set [`Model::READS_TABLES`](crate::Model::READS_TABLES).
    pub fn table(&self, name: &str) -> Result<&Table> {
        let tables = &self.loaded.tables;
        tables.get(name).ok_or_else(|| Error::unknown("loaded table", name, tables.names()))
    }

    pub(crate) fn warn_of_unread_tables(&mut self) {
        self.loaded.tables.warn_of_unread(&mut self.warnings);
    }

    pub(crate) fn load_patch_data(&mut self) -> Result {
        let (declaration, lattice) = (&self.project.declaration, self.space.lattice);
        self.loaded.patches.load(declaration, lattice, &mut self.patches, &mut self.warnings)
    }

    fn population_kinds(&self) -> Vec<&str> {
        self.populations.iter().map(|initial| self.kind_name(initial.kind)).collect()
    }

    /// The loaded rows for the population that is about to be declared.
    pub(crate) fn loaded_rows_for(&self, kind: Kind) -> Option<Vec<u32>> {
        self.loaded.turtles.as_ref()?.rows_for(self.kind_name(kind), &self.population_kinds())
    }

    /// The row that gives the turtle at this place in a population.
    pub(super) fn loaded_row(&self, population: u32, place: u32) -> Option<u32> {
        let rows = self.populations.get(population as usize)?.loaded_rows.as_ref()?;
        rows.get(place as usize).copied()
    }

    /// Has an error name the loaded row that caused it, if one did.
    pub(super) fn blame_loaded_row(&self, row: Option<u32>, error: Error) -> Error {
        match self.loaded.turtles.as_ref().zip(row) {
            Some((table, row)) => table.refuse_row(row, &error),
            None => error,
        }
    }

    /// Writes a loaded row over whatever its turtle's `init` chose.
    pub fn apply_loaded_row(&mut self, turtle: TurtleRow, population: u32, place: u32) -> Result {
        let Some(row) = self.loaded_row(population, place) else { return Ok(()) };
        let made = LoadedTurtle { id: self.id_of(turtle), row, was_displaced: false };
        if let Some(table) = &mut self.loaded.turtles {
            table.made.push(made);
        }
        self.write_loaded_row(turtle, made)
    }

    /// Writes the loaded values of these turtles again, over whatever their `setup` chose.
    pub(crate) fn restore_loaded_rows(&mut self, turtles: Range<u32>) -> Result {
        let made = self.loaded.turtles.iter().flat_map(|table| table.made.clone());
        for made in made.collect::<Vec<_>>() {
            if let Some(turtle) = self.turtle_with_id(made.id)
                && turtles.contains(&turtle.0)
                && !self.is_zombie(turtle)
            {
                self.write_loaded_row(turtle, made)?;
            }
        }
        Ok(())
    }

    fn write_loaded_row(&mut self, turtle: TurtleRow, made: LoadedTurtle) -> Result {
        let Some(table) = &self.loaded.turtles else { return Ok(()) };
        table.write_stores(made.row, turtle, &mut self.turtles.table);
        let specs = table.specs(made.row);
        if let Some(point) = specs.x.zip(specs.y).filter(|_| !made.was_displaced) {
            self.swap_into(turtle, point)?;
        }
        self.turtles.drop_pending_of(turtle.0, &specs);
        self.apply_specs(turtle.0, &Specs { x: None, y: None, ..specs }, true)
            .map_err(|error| self.blame_loaded_row(Some(made.row), error))
    }

    /// A turtle's cell in the loaded table, for a Store that the host keeps itself, such as one of
    /// text. It is `None` if the cell is empty or the turtle did not come from the table.
    pub fn loaded_cell(&mut self, turtle: TurtleRow, column: &str) -> Result<Option<Value>> {
        let id = self.id_of(turtle);
        self.loaded.turtles.as_mut().map_or(Ok(None), |table| table.take_cell(id, column))
    }

    /// Refuses a table of turtles that this world could not take whole.
    pub(crate) fn check_loaded_turtles(&mut self) -> Result {
        let Some(table) = &self.loaded.turtles else { return Ok(()) };
        table.check_rows(&self.population_kinds(), &self.space)?;
        table.check_columns(&self.turtles.table, !self.loaded.links.is_empty(), &mut self.warnings)
    }

    /// Warns where the model's set-up has replaced what was loaded.
    pub(crate) fn report_changes_to_loaded(&mut self) -> Result {
        let (loaded, declaration) = (&self.loaded, &self.project.declaration);
        let mut changes = loaded.patches.changes(declaration, self.space.lattice, &self.patches)?;
        if let Some(table) = &loaded.turtles {
            changes.extend(table.changes(&self.turtles, &self.space));
        }
        let unasked = changes.iter().filter(|changes| !loaded.was_asked(changes.store));
        for warning in unasked.filter_map(|changes| changes.warning()) {
            self.warnings.add(warning);
        }
        let (given, left) = (loaded.link_count, self.link_count());
        if let Some(file) =
            loaded.links.last().filter(|_| given != left && !loaded.was_asked(LINKS))
        {
            self.warnings.add(format!(
                "{}: the model's set-up changed the number of links from the {given} loaded to \
                 {left}. To keep just those, skip that step when isLoaded(\"{LINKS}\").",
                file.name
            ));
        }
        Ok(())
    }
}
