//! Reading back what `export-world` wrote.

mod agents;
mod plots;
mod rows;
mod things;
mod values;

use crate::export::{BOUNDS, OUTPUT_PIECE};
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::output;
use crate::primitives::observer::{self, Perspective};
use crate::primitives::{Place, variables};
use crate::random::Twister;
use crate::values::Value;
use rows::{Row, Table, section};

const PERSPECTIVES: [Perspective; 4] =
    [Perspective::Observe, Perspective::Ride, Perspective::Follow, Perspective::Watch];

impl Machine {
    /// Replaces the world by one that was exported.
    pub fn import_world(&mut self, text: &str) -> Outcome {
        let outcome = self.import_sections(&rows::read(text)?);
        self.extensions.imported.clear();
        outcome
    }

    fn import_sections(&mut self, rows: &[Row]) -> Outcome {
        let table = |name| Table::new(section(rows, name));
        let globals = table("GLOBALS")?;
        let (turtles, patches, links) = (table("TURTLES")?, table("PATCHES")?, table("LINKS")?);
        let Some(&row) = globals.rows.first() else {
            return fail("this file has no GLOBALS, so export-world did not write it");
        };
        row.blame(self.prepare_world(&globals, row))?;
        // Any value may name any agent, so all agents come first.
        let made_turtles = self.import_turtles(&turtles)?;
        let made_links = self.import_links(&links)?;
        let found_patches = self.find_patches(&patches)?;
        self.import_things(section(rows, "EXTENSIONS"))?;
        self.import_variables(&turtles, &made_turtles)?;
        self.import_variables(&patches, &found_patches)?;
        self.import_variables(&links, &made_links)?;
        row.blame(self.import_globals(&globals, row))?;
        self.import_random(section(rows, "RANDOM STATE"))?;
        self.import_output(section(rows, "OUTPUT"))?;
        if !section(rows, "DRAWING").iter().all(Row::is_blank) {
            self.output.warn("import-world left out the drawing".to_owned());
        }
        self.import_plots(section(rows, "PLOTS"))
    }

    /// Makes an empty world of the file's size.
    fn prepare_world(&mut self, globals: &Table, row: &Row) -> Outcome {
        let [left, right, bottom, top] = BOUNDS.map(|name| globals.number(row, name));
        observer::resize(self, left? as i32, right? as i32, bottom? as i32, top? as i32)?;
        observer::clear_all(self);
        self.world.links.directed[0] = match globals.cell(row, "directed-links").trim_matches('"') {
            "DIRECTED" => Some(true),
            "UNDIRECTED" => Some(false),
            _ => None,
        };
        Ok(())
    }

    fn leave_out(&mut self, name: &str) {
        let warning =
            format!("import-world left out {name}, which is not a variable of this model");
        self.output.warn(warning);
    }

    fn import_globals(&mut self, table: &Table, row: &Row) -> Outcome {
        for (column, (name, cell)) in table.names.iter().zip(&row.cells).enumerate() {
            match name.as_str() {
                _ if cell.is_empty() => {}
                // A model's own variable may be called `perspective`, and then has a second column.
                _ if table.column(name) != Some(column) => self.import_global(name, cell)?,
                name if name == "directed-links" || BOUNDS.contains(&name) => {}
                "ticks" => {
                    self.clock.ticks = Some(table.number(row, name)?).filter(|&ticks| ticks >= 0.0);
                }
                "nextindex" => {
                    let turtles = &mut self.world.turtles;
                    turtles.next_who = turtles.next_who.max(table.count(row, name)?);
                }
                "perspective" => match PERSPECTIVES.get(table.count(row, name)? as usize) {
                    Some(&perspective) => self.observer.perspective = perspective,
                    None => return fail("perspective must be 0, 1, 2 or 3"),
                },
                "subject" => {
                    let subject = self.imported_value(cell)?;
                    self.observer.subject = subject.kind().map_or(Value::NOBODY, |_| subject);
                }
                _ => self.import_global(name, cell)?,
            }
        }
        Ok(())
    }

    fn import_global(&mut self, name: &str, cell: &str) -> Outcome {
        let Some(global) = self.world.schema.globals.iter().position(|own| own == name) else {
            self.leave_out(name);
            return Ok(());
        };
        let value = self.imported_value(cell)?;
        if global < self.world.schema.interface_globals {
            return variables::set_widget(self, Place(global), value);
        }
        self.globals[global] = value;
        Ok(())
    }

    fn import_random(&mut self, rows: &[Row]) -> Outcome {
        let Some(row) = rows.first() else { return Ok(()) };
        let Some(random) = Twister::from_text(self.random.stream, row.cell(0)) else {
            return row.blame(fail("this is not the state of a random generator"));
        };
        *self.set_aside.first_mut().unwrap_or(&mut self.random) = random;
        Ok(())
    }

    /// Each row is two pieces, with a comma between them that is not part of the text.
    fn import_output(&mut self, rows: &[Row]) -> Outcome {
        for row in rows.iter().filter(|row| !row.is_blank()) {
            let mut text = row.blame(self.imported_text(row.cell(0)))?;
            if let Some((comma, _)) = text.char_indices().nth(OUTPUT_PIECE) {
                text.remove(comma);
            }
            output::append(&mut self.output.area, &text);
        }
        Ok(())
    }
}
