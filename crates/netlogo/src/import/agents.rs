//! The turtles, patches and links of an exported world.

use super::rows::{Row, Table};
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::values::{Kind, Value};
use crate::world::space::Point;
use std::collections::BTreeSet;

/// The variables that an agent is made or found by.
const IDENTIFYING: [&str; 8] = ["who", "xcor", "ycor", "breed", "pxcor", "pycor", "end1", "end2"];

/// The agent of each row.
fn each_row(table: &Table, mut agent: impl FnMut(&Row) -> Outcome<Value>) -> Outcome<Vec<Value>> {
    table.rows.iter().map(|row| row.blame(agent(row))).collect()
}

impl Machine {
    pub(super) fn import_turtles(&mut self, table: &Table) -> Outcome<Vec<Value>> {
        // The world would sort its turtles for each look-up, if the rows are in another order.
        let mut taken = BTreeSet::new();
        each_row(table, |row| {
            let who = table.count(row, "who")?;
            if !taken.insert(who as u64) {
                return fail("each turtle needs a who number of its own");
            }
            self.import_turtle(table, row, who)
        })
    }

    pub(super) fn import_links(&mut self, table: &Table) -> Outcome<Vec<Value>> {
        each_row(table, |row| self.import_link(table, row))
    }

    pub(super) fn find_patches(&self, table: &Table) -> Outcome<Vec<Value>> {
        each_row(table, |row| {
            let at = Point { x: table.number(row, "pxcor")?, y: table.number(row, "pycor")? };
            match self.world.space.walled().patch_at(at) {
                Some(patch) => Ok(Value::patch(patch)),
                None => fail("this patch is outside the world"),
            }
        })
    }

    fn breed_in(&mut self, kind: Kind, table: &Table, row: &Row) -> Outcome<usize> {
        match table.cell(row, "breed") {
            "" => Ok(0),
            cell => self.imported_value(cell).and_then(|breed| self.breed(kind, breed)),
        }
    }

    fn import_turtle(&mut self, table: &Table, row: &Row, who: f64) -> Outcome<Value> {
        let breed = self.breed_in(Kind::Turtle, table, row)?;
        let coordinate = |name| match table.cell(row, name) {
            "" => Ok(0.0),
            _ => table.number(row, name),
        };
        let at = Point { x: coordinate("xcor")?, y: coordinate("ycor")? };
        let world = &mut self.world;
        let Some(at) = world.space.inside(at) else {
            return fail("this turtle is outside the world");
        };
        world.turtles.check_room(1)?;
        let next = std::mem::replace(&mut world.turtles.next_who, who);
        let patch = world.space.patch_under(at);
        let turtle = world.add_turtle(breed, patch)?;
        world.turtles.place(turtle, at, patch);
        world.turtles.next_who = next.max(who + 1.0);
        Ok(turtle)
    }

    fn import_link(&mut self, table: &Table, row: &Row) -> Outcome<Value> {
        let [from, to] = ["end1", "end2"].map(|name| self.imported_value(table.cell(row, name)));
        let ends = [from?, to?];
        let breed = self.breed_in(Kind::Link, table, row)?;
        let world = &mut self.world;
        let are_turtles = ends.iter().all(|end| end.is(Kind::Turtle)) && ends[0] != ends[1];
        if !are_turtles || world.links.find(&world.turtles, ends, breed).is_some() {
            return fail("a link must join two turtles that no link of its breed joins already");
        }
        world.add_link(ends, breed)
    }

    /// `agents` are those of the table's rows.
    pub(super) fn import_variables(&mut self, table: &Table, agents: &[Value]) -> Outcome {
        let Some(kind) = agents.first().and_then(|agent| agent.kind()) else { return Ok(()) };
        let schema = self.world.schema.clone();
        let variables = &schema.family(kind).variables;
        for (column, name) in table.names.iter().enumerate() {
            let Some(variable) = variables.iter().find(|variable| variable.name == *name) else {
                self.leave_out(name);
                continue;
            };
            if IDENTIFYING.contains(&name.as_str()) {
                continue;
            }
            let cells = table.rows.iter().map(|row| (row, row.cell(column)));
            for ((row, cell), &agent) in cells.zip(agents) {
                if cell.is_empty() {
                    continue;
                }
                if !variable.belongs_to(self.world.breed_of(agent)) {
                    let warning = format!("import-world left out {name} where a breed lacks it");
                    self.output.warn(warning);
                    continue;
                }
                let value = row.blame(self.imported_value(cell))?;
                row.blame(self.assign(agent, variable.field, value))?;
            }
        }
        Ok(())
    }
}
