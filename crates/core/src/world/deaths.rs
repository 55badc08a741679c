//! Killing turtles, and removing their rows.

use super::World;
use crate::TurtleRow;
use crate::turtles::{UNBORN, ZOMBIE};

impl World {
    /// Kills a turtle. Queries stop seeing it at once, and it is removed at the next shift.
    #[inline(always)]
    pub fn kill(&mut self, TurtleRow(row): TurtleRow) {
        self.finder.note_death(&self.turtles, row);
        self.turtles.mark(row, ZOMBIE);
        if self.is_exclusive() {
            self.note_vacated(TurtleRow(row));
        }
    }

    /// Removes the zombies and their links, and gives the rows that they had.
    pub(crate) fn remove_dead(&mut self) -> Vec<u32> {
        self.remove_marked(ZOMBIE)
    }

    pub(super) fn remove_marked(&mut self, flag: u8) -> Vec<u32> {
        let removed = self.turtles.remove_marked(flag);
        if !removed.is_empty() {
            self.links.close_gaps(&removed);
            self.finder.invalidate();
            self.recount_held();
        }
        removed
    }

    /// Drops the queued births, giving their rows, and brings the zombies back to life.
    pub(crate) fn cancel_births_and_deaths(&mut self) -> Vec<u32> {
        (self.turtles.inserted..self.turtles.len).for_each(|row| self.turtles.mark(row, UNBORN));
        self.turtles.unmark_inserted(ZOMBIE);
        self.finder.invalidate();
        self.remove_marked(UNBORN)
    }

    /// Removes every turtle and restarts the ids. Gives the number of rows there were.
    pub(crate) fn remove_all_turtles(&mut self) -> u32 {
        let turtles = &mut self.turtles;
        turtles.columns().for_each(|column| column.drop_all_pending());
        turtles.own_shapes.clear();
        (turtles.inserted, turtles.next_id, turtles.possible_flags) = (0, 0, 0);
        turtles.blank_until = 0;
        self.links.clear();
        self.vacancies.held.clear();
        if let Some(table) = &mut self.loaded.turtles {
            table.made.clear();
        }
        self.default_look = None;
        self.finder.invalidate();
        std::mem::take(&mut self.turtles.len)
    }
}
