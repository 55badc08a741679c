//! Which turtles stand on each patch.

use crate::PatchId;

/// Rows are stored plus one, so that a zeroed table is an empty one. Tenant 0 is a dummy, which
/// takes the writes to a missing neighbour and so saves a branch.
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
    /// Begins a fresh index with room for `turtles` turtles, none of them listed.
    pub fn clear(&mut self, cells: u32, turtles: u32) {
        const CELLS_WIPED_PER_TENANT: usize = 32;
        self.heads.resize(cells as usize, NONE);
        if self.heads.len() < CELLS_WIPED_PER_TENANT * self.tenants.len() {
            self.heads.fill(NONE);
        } else {
            // Emptying only the lists in use keeps the cost to that of the turtles, not the cells.
            for tenant in self.tenants.iter().filter(|tenant| tenant.patch != NOWHERE) {
                self.heads[tenant.patch as usize] = NONE;
            }
        }
        self.tenants.clear();
        self.make_room(turtles);
        (self.occupied, self.fresh) = (0, true);
    }

    pub fn make_room(&mut self, turtles: u32) {
        let unlisted = Tenant { patch: NOWHERE, previous: NONE, next: NONE };
        self.tenants.resize(turtles as usize + 1, unlisted);
    }

    /// Whether the index is fresh and holds this turtle.
    #[inline(always)]
    pub fn lists(&self, row: u32) -> bool {
        self.fresh && self.tenants.get(row as usize + 1).is_some_and(|own| own.patch != NOWHERE)
    }

    /// The patch of a turtle that is listed.
    #[inline(always)]
    pub fn home_of(&self, row: u32) -> PatchId {
        PatchId(self.tenants[row as usize + 1].patch)
    }

    #[inline(always)]
    pub fn enter(&mut self, row: u32, patch: PatchId) {
        let next = std::mem::replace(&mut self.heads[patch.0 as usize], row + 1);
        self.tenants[row as usize + 1] = Tenant { patch: patch.0, previous: NONE, next };
        self.tenants[next as usize].previous = row + 1;
        self.occupied += u32::from(next == NONE);
    }

    /// Takes out a turtle that is listed.
    #[inline(never)]
    pub fn leave(&mut self, row: u32) {
        let Tenant { patch, previous, next } = self.tenants[row as usize + 1];
        self.tenants[row as usize + 1].patch = NOWHERE;
        self.tenants[previous as usize].next = next;
        self.tenants[next as usize].previous = previous;
        let head = &mut self.heads[patch as usize];
        *head = if previous == NONE { next } else { *head };
        self.occupied -= u32::from(*head == NONE);
    }

    /// The turtles on a patch, in no promised order.
    #[inline]
    pub fn on(&self, patch: PatchId) -> impl Iterator<Item = u32> {
        let first = self.heads[patch.0 as usize].checked_sub(1);
        std::iter::successors(first, |&row| self.tenants[row as usize + 1].next.checked_sub(1))
    }

    #[inline]
    pub fn is_empty(&self, patch: PatchId) -> bool {
        self.heads[patch.0 as usize] == NONE
    }

    /// The number of patches with a listed turtle on them.
    pub fn occupied(&self) -> u32 {
        self.occupied
    }
}
