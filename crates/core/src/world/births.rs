//! Initial populations and births, from the queue to their insertion.

use super::World;
use crate::project::{Agent, Collision, turtle_count};
use crate::turtles::{ANYWHERE, HOLDER, NEWBIE, UNBORN};
use crate::{Error, Kind, Result, TurtleRow, Value};
use std::ops::Range;

/// How to make one initial population, again at each Reset.
#[derive(Clone, Debug)]
pub(crate) struct InitialPopulation {
    pub kind: Kind,
    /// Its own count; without one, it takes the project's count and starts.
    pub count: Option<Value>,
    /// The rows of a loaded table that it takes instead.
    pub loaded_rows: Option<Vec<u32>>,
}

impl World {
    pub(crate) fn configure_turtles(&mut self, overrides: &Agent) -> Result {
        let agent = overrides.over(&self.project.agent.clone().unwrap_or_default());
        let starts = agent.starts.iter().flatten();
        let numbers = starts.flat_map(|at| [at.x, at.y, at.theta, at.speed, at.size]);
        if !numbers.chain([agent.speed, agent.size]).flatten().all(f64::is_finite) {
            return Err(Error::bad_value("the agents' starts, speed and size must be finite"));
        }
        self.config.agent = agent;
        self.default_look = None;
        Ok(())
    }

    pub(crate) fn population_size(&self, population: usize) -> Result<u32> {
        let (initial, agent) = (&self.populations[population], &self.config.agent);
        match (&initial.loaded_rows, initial.count.as_ref().or(agent.count.as_ref())) {
            (Some(rows), _) => Ok(rows.len() as u32),
            (None, Some(count)) => turtle_count(count, &self.params()),
            (None, None) => Ok(agent.starts.as_ref().map_or(0, Vec::len) as u32),
        }
    }

    #[inline]
    pub(super) fn is_exclusive(&self) -> bool {
        self.config.agent.collision == Some(Collision::Exclusive)
    }

    /// Queues a turtle whose built-in values are all unset.
    #[inline(always)]
    pub fn allocate_turtle(&mut self, kind: Kind) -> Result<TurtleRow> {
        if self.turtles.len >= self.turtles.blank_until {
            self.blank_more_rows()?;
        }
        let turtles = &mut self.turtles;
        let row = turtles.len;
        turtles.len += 1;
        turtles.ids[row as usize] = turtles.next_id;
        turtles.next_id += 1;
        turtles.kinds[row as usize] = kind.0;
        turtles.flags[row as usize] = NEWBIE;
        turtles.possible_flags |= NEWBIE;
        Ok(TurtleRow(row))
    }

    /// Notes a turtle's Stores as they are now, for its reset to return to.
    #[inline]
    pub(crate) fn remember_turtle(&mut self, TurtleRow(row): TurtleRow) {
        self.turtles.table.for_each_in_reset_list(|column| column.remember(row));
    }

    /// Drops the queued births whose patch is taken, if turtles are exclusive. Gives their rows.
    pub(crate) fn refuse_crowded_births(&mut self) -> Vec<u32> {
        if self.is_exclusive() {
            for row in self.finder.claim_patches(&self.turtles, &self.vacancies.held) {
                if !(self.turtles.has(row, ANYWHERE) && self.move_to_empty_patch(row)) {
                    self.turtles.mark(row, UNBORN);
                }
            }
        }
        self.remove_marked(UNBORN)
    }

    /// Gives a queued turtle whose patch is taken a random empty one, if there is one.
    fn move_to_empty_patch(&mut self, row: u32) -> bool {
        let Some(patch) = self.finder.random_empty_patch(&self.turtles, &mut self.stream) else {
            return false;
        };
        // The centre of the last hexagon in an odd row lies on the seam.
        self.turtles.set_position(row, self.space.wrap(self.space.centre(patch)));
        self.finder.claim_patch(row, patch);
        true
    }

    /// Moves each queued turtle whose patch is taken to a free one, if turtles are exclusive.
    pub(crate) fn spread_out_queued(&mut self) -> Result {
        if !self.is_exclusive() {
            return Ok(());
        }
        for row in self.finder.claim_patches(&self.turtles, &self.vacancies.held) {
            if !self.move_to_empty_patch(row) {
                let (turtles, cells) = (self.turtles.len, self.space.cells());
                let message = format!("{turtles} exclusive turtles cannot fit on {cells} patches");
                return Err(Error::bad_value(message));
            }
            if let Some(table) = &mut self.loaded.turtles {
                table.note_displaced(self.turtles.ids[row as usize], &mut self.warnings);
            }
        }
        Ok(())
    }

    /// Inserts the queued turtles, as newbies or not, and gives their rows.
    pub(crate) fn insert_queued(&mut self, as_newbies: bool) -> Range<u32> {
        let rows = self.turtles.inserted..self.turtles.len;
        self.turtles.inserted = rows.end;
        if self.is_exclusive() {
            rows.clone().for_each(|row| self.turtles.flags[row as usize] &= !(HOLDER | ANYWHERE));
            self.vacancies.held.clear();
        }
        if !as_newbies {
            rows.clone().for_each(|row| self.set_newbie(TurtleRow(row), false));
        }
        if !rows.is_empty() {
            self.finder.note_changes(self.is_exclusive());
        }
        rows
    }
}
