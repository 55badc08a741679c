//! Making pending values current.

use super::World;
use crate::store::AnyColumn;

impl World {
    /// Commits every touched Store, then carries out the queued field operations.
    pub(crate) fn commit(&mut self) {
        if self.turtles.x.has_pending() || self.turtles.y.has_pending() {
            self.finder.note_changes(self.is_exclusive());
            if self.is_exclusive() {
                self.commit_exclusive_moves();
            }
        }
        let (cells, turtles) = (self.space.cells(), self.turtles.len);
        let mut moved = self.patch_color.commit(cells);
        self.patches.columns().for_each(|column| moved |= column.commit(cells));
        self.turtles.columns().for_each(|column| moved |= column.commit(turtles));
        // A commit may swap in an array whose unused rows are stale.
        self.turtles.blank_until = 0;
        self.main.columns().for_each(|column| moved |= column.commit(1));
        self.field_queue.run(&self.space, &mut self.patches);
        if moved {
            self.layout_changed();
        }
    }

    /// Moves turtles one at a time, so that each finds the patches as the earlier ones left them.
    fn commit_exclusive_moves(&mut self) {
        for row in 0..self.turtles.len {
            if !(self.turtles.x.is_pending(row) || self.turtles.y.is_pending(row)) {
                continue;
            }
            let to = (self.turtles.x.next(row), self.turtles.y.next(row));
            if row >= self.turtles.inserted {
                self.move_queued(row, to);
            } else if !self.is_held(to) && self.finder.change_patch(&self.turtles, row, to, true) {
                self.turtles.set_position(row, to);
            }
        }
        self.turtles.x.drop_all_pending();
        self.turtles.y.drop_all_pending();
    }

    /// Forgets every pending write and queued field operation.
    pub(crate) fn drop_pending(&mut self) {
        self.take_held_moves();
        let columns = self.patches.columns().chain(self.turtles.columns());
        columns.chain(self.main.columns()).for_each(|column| column.drop_all_pending());
        self.patch_color.drop_all_pending();
        self.field_queue.clear();
    }
}
