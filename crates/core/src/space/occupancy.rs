//! Which turtles stand on each patch.

use crate::PatchId;

/// Rows are stored plus one, so that a zeroed table is an empty one.
const NONE: u32 = 0;
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Tenant {
    patch: u32,
    previous: u32,
    next: u32,
}

/// A linked list of turtles per patch. It is built by the first query that needs it, and a model
/// that never asks pays nothing.
#[derive(Debug, Default)]
pub(crate) struct Occupancy {
    heads: Vec<u32>,
    tenants: Vec<Tenant>,
    occupied: u32,
    pub fresh: bool,
}

impl Occupancy {
    /// Lists `turtles` turtles, each on the patch that `home` gives it, if any.
    pub fn rebuild(&mut self, cells: u32, turtles: u32, home: impl Fn(u32) -> Option<PatchId>) {
        self.heads.resize(cells as usize, NONE);
        // Emptying only the lists in use keeps the cost to that of the turtles, not the cells.
        for tenant in self.tenants.drain(..) {
            if let Some(head) = self.heads.get_mut(tenant.patch as usize) {
                *head = NONE;
            }
        }
        self.occupied = 0;
        self.make_room(turtles);
        for row in (0..turtles).rev() {
            if let Some(patch) = home(row) {
                self.enter(row, patch);
            }
        }
        self.fresh = true;
    }

    pub fn make_room(&mut self, turtles: u32) {
        let unlisted = Tenant { patch: NOWHERE, previous: NONE, next: NONE };
        self.tenants.resize(turtles as usize, unlisted);
    }

    #[inline]
    pub fn enter(&mut self, row: u32, patch: PatchId) {
        let next = std::mem::replace(&mut self.heads[patch.0 as usize], row + 1);
        self.tenants[row as usize] = Tenant { patch: patch.0, previous: NONE, next };
        match next.checked_sub(1) {
            Some(next) => self.tenants[next as usize].previous = row + 1,
            None => self.occupied += 1,
        }
    }

    #[inline]
    pub fn leave(&mut self, row: u32) {
        let Tenant { patch, previous, next } = self.tenants[row as usize];
        if patch == NOWHERE {
            return;
        }
        self.tenants[row as usize].patch = NOWHERE;
        match previous.checked_sub(1) {
            Some(previous) => self.tenants[previous as usize].next = next,
            None => self.heads[patch as usize] = next,
        }
        match next.checked_sub(1) {
            Some(next) => self.tenants[next as usize].previous = previous,
            None => self.occupied -= u32::from(previous == NONE),
        }
    }

    /// The turtles on a patch, in no promised order.
    #[inline]
    pub fn on(&self, patch: PatchId) -> impl Iterator<Item = u32> {
        let first = self.heads[patch.0 as usize].checked_sub(1);
        std::iter::successors(first, |&row| self.tenants[row as usize].next.checked_sub(1))
    }

    #[inline]
    pub fn is_empty(&self, patch: PatchId) -> bool {
        self.heads[patch.0 as usize] == NONE
    }

    /// The number of patches with a turtle on them.
    pub fn occupied(&self) -> u32 {
        self.occupied
    }
}
