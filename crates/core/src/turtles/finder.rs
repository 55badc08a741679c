//! Finding turtles by place. No query sees a zombie or a newbie, and lists are in creation order.

use super::neighbours::Neighbours;
use super::{ANYWHERE, HOLDER, Kinds, Population, ZOMBIE};
use crate::PatchId;
use crate::patches::PatchSet;
use crate::random::Stream;
use crate::space::{PatchIndex, Space};

/// The spatial indexes of one population. Each is built when queries need it, so a model that never
/// asks pays nothing. It must be told of every move, birth and death.
#[derive(Debug)]
pub(crate) struct Finder {
    space: Space,
    by_patch: PatchIndex,
    /// The kinds in `by_patch`: those that any query has asked for.
    listed_kinds: Kinds,
    pub by_radius: Neighbours,
    /// Kept between queries so that they allocate nothing.
    spare_rows: Vec<u32>,
}

impl Finder {
    pub fn new(space: Space) -> Self {
        Self {
            space,
            by_patch: PatchIndex::new(space.cells()),
            listed_kinds: Kinds(0),
            by_radius: Neighbours::new(space),
            spare_rows: Vec::new(),
        }
    }

    /// Whether an index is up to date, as it is while rules make queries.
    #[inline(always)]
    pub fn is_in_use(&self) -> bool {
        self.by_radius.may_be_fresh() | self.by_patch.is_fresh()
    }

    /// Makes the patch index hold at least the living turtles of these kinds.
    #[inline(always)]
    fn refresh(&mut self, turtles: &Population, kinds: Kinds) {
        if !self.by_patch.is_fresh() || kinds.0 & !self.listed_kinds.0 != 0 {
            self.rebuild(turtles, kinds);
        }
    }

    #[inline(never)]
    fn rebuild(&mut self, turtles: &Population, wanted: Kinds) {
        self.listed_kinds.0 |= wanted.0;
        let space = self.space;
        let rows = turtles.select(0..turtles.inserted, self.listed_kinds, (ZOMBIE, false));
        let placed = rows.iter().rev().map(|&row| {
            let (x, y) = turtles.position(row);
            (row, space.patch_under(x, y))
        });
        self.by_patch.rebuild(turtles.inserted, placed);
    }

    #[inline]
    pub fn on_patch(
        &mut self,
        turtles: &Population,
        patch: PatchId,
        kinds: Kinds,
        rows: &mut Vec<u32>,
    ) {
        self.refresh(turtles, kinds);
        rows.clear();
        rows.extend(self.by_patch.on(patch).filter(|&row| turtles.is_visible(row, kinds)));
        if !rows.is_sorted() {
            rows.sort_unstable();
        }
    }

    /// Draws from the stream only if there is more than one to choose from.
    #[inline(always)]
    pub fn pick_on_patch(
        &mut self,
        turtles: &Population,
        patch: PatchId,
        kinds: Kinds,
        stream: &mut Stream,
    ) -> Option<u32> {
        self.refresh(turtles, kinds);
        let mut here = self.by_patch.on(patch).filter(|&row| turtles.is_visible(row, kinds));
        let (first, is_alone) = (here.next()?, here.next().is_none());
        drop(here);
        if is_alone { Some(first) } else { self.pick_from_crowd(turtles, patch, kinds, stream) }
    }

    #[inline(never)]
    fn pick_from_crowd(
        &mut self,
        turtles: &Population,
        patch: PatchId,
        kinds: Kinds,
        stream: &mut Stream,
    ) -> Option<u32> {
        let mut rows = std::mem::take(&mut self.spare_rows);
        self.on_patch(turtles, patch, kinds, &mut rows);
        let picked = stream.pick(&rows).copied();
        self.spare_rows = rows;
        picked
    }

    /// Here newbies count.
    #[inline]
    pub fn is_empty(&mut self, turtles: &Population, patch: PatchId) -> bool {
        self.refresh(turtles, Kinds::ALL);
        self.by_patch.is_empty(patch)
    }

    pub fn random_empty_patch(
        &mut self,
        turtles: &Population,
        stream: &mut Stream,
    ) -> Option<PatchId> {
        self.refresh(turtles, Kinds::ALL);
        self.by_patch.random_empty(stream)
    }

    /// Notes that any turtle may have moved, or changed its row.
    pub fn invalidate(&mut self) {
        self.by_patch.invalidate();
        self.by_radius.invalidate();
    }

    /// Notes that many turtles have moved or been born. Exclusive ones have each been through
    /// [`Self::change_patch`] or [`Self::claim_patches`], so the patch index is still right.
    pub fn note_changes(&mut self, is_exclusive: bool) {
        self.by_radius.invalidate();
        if !is_exclusive {
            self.by_patch.invalidate();
        }
    }

    /// Notes a death that is about to be marked.
    #[inline(always)]
    pub fn note_death(&mut self, turtles: &Population, row: u32) {
        if self.by_radius.may_be_fresh() {
            self.by_radius.note_death(turtles, row);
        }
        if self.by_patch.contains(row) {
            self.by_patch.remove(row);
        }
    }

    /// Whether an index would be out of date if this turtle moved.
    #[inline(always)]
    pub fn tracks(&self, row: u32) -> bool {
        self.by_radius.may_be_fresh() || self.by_patch.contains(row)
    }

    /// Notes a move that is about to be made. Returns false if an exclusive turtle is in the way.
    #[inline(never)]
    pub fn try_move(
        &mut self,
        turtles: &Population,
        row: u32,
        to: (f64, f64),
        is_exclusive: bool,
    ) -> bool {
        if row >= turtles.inserted {
            return true;
        }
        let allowed = self.change_patch(turtles, row, to, is_exclusive);
        if allowed && self.by_radius.may_be_fresh() {
            self.by_radius.relocate(turtles, row, to);
        }
        allowed
    }

    /// As [`Self::try_move`], for the patch index alone.
    #[inline]
    pub fn change_patch(
        &mut self,
        turtles: &Population,
        row: u32,
        (x, y): (f64, f64),
        is_exclusive: bool,
    ) -> bool {
        if is_exclusive {
            self.refresh(turtles, Kinds::ALL);
        }
        if !self.by_patch.contains(row) {
            return true;
        }
        let patch = self.space.patch_under(x, y);
        if patch == self.by_patch.patch_of(row) {
            return true;
        }
        if is_exclusive && !self.by_patch.is_empty(patch) {
            return false;
        }
        self.by_patch.remove(row);
        self.by_patch.insert(row, patch);
        true
    }

    /// Moves an exclusive turtle to a taken patch, and that patch's turtle to where it was.
    pub fn swap(&mut self, turtles: &mut Population, row: u32, to: (f64, f64)) {
        let (left, entered) = (self.by_patch.patch_of(row), self.space.patch_under(to.0, to.1));
        let Some(other) = self.by_patch.on(entered).next() else { return };
        turtles.set_position(other, turtles.position(row));
        turtles.set_position(row, to);
        for (row, patch) in [(row, entered), (other, left)] {
            self.by_patch.remove(row);
            self.by_patch.insert(row, patch);
        }
        self.by_radius.invalidate();
    }

    /// Gives the queued turtles their patches in order, and returns those whose patch was taken.
    /// One that may be born anywhere leaves the `held` patches to their holders.
    pub fn claim_patches(&mut self, turtles: &Population, held: &PatchSet) -> Vec<u32> {
        self.refresh(turtles, Kinds::ALL);
        self.by_patch.make_room(turtles.len);
        let mut crowded = Vec::new();
        for row in (turtles.inserted..turtles.len).filter(|&row| !turtles.has(row, ZOMBIE)) {
            let (x, y) = turtles.position(row);
            let patch = self.space.patch_under(x, y);
            let may_yield = turtles.has(row, ANYWHERE) && !turtles.has(row, HOLDER);
            if self.by_patch.is_empty(patch) && !(may_yield && held.contains(patch.0)) {
                self.by_patch.insert(row, patch);
            } else {
                crowded.push(row);
            }
        }
        crowded
    }

    /// Gives an empty patch to a queued turtle whose own was taken.
    pub fn claim_patch(&mut self, row: u32, patch: PatchId) {
        self.by_patch.insert(row, patch);
    }
}
