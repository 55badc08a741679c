//! Finding turtles by their distance, with an index for each kind that is sought alone.

use super::{Kinds, NEWBIE, Population, ZOMBIE};
use crate::space::{Crowd, Hits, Occupancy, RadiusIndex, Space};

/// The slot of the index that holds every turtle. Kind `n` has slot `n + 1`.
const EVERYONE: usize = 0;

#[derive(Debug)]
pub(crate) struct Neighbours {
    space: Space,
    indexes: Vec<RadiusIndex>,
    /// The living turtles, for queries that only count.
    occupancy: Occupancy,
    /// False if no index needs to be told of moves.
    may_be_fresh: bool,
    /// Kept between queries so that they allocate nothing. A visit may make a query of its own.
    #[allow(clippy::vec_box, reason = "each query moves one out and back")]
    spare_hits: Vec<Box<Hits>>,
}

impl Neighbours {
    pub fn new(space: Space) -> Self {
        let occupancy = Occupancy::new(space);
        Self { space, indexes: Vec::new(), occupancy, may_be_fresh: false, spare_hits: Vec::new() }
    }

    #[inline(always)]
    pub fn may_be_fresh(&self) -> bool {
        self.may_be_fresh
    }

    pub fn invalidate(&mut self) {
        self.indexes.iter_mut().for_each(RadiusIndex::invalidate);
        self.occupancy.invalidate();
        self.may_be_fresh = false;
    }

    /// Notes a move that is about to be made.
    pub fn relocate(&mut self, turtles: &Population, row: u32, to: (f64, f64)) {
        let (from, kind) = (turtles.position(row), turtles.kinds[row as usize]);
        let mut has_lapsed = false;
        if self.occupancy.is_fresh() && !turtles.has(row, ZOMBIE) {
            self.occupancy.relocate(from, to, kind);
            has_lapsed = !self.occupancy.is_fresh();
        }
        for slot in [EVERYONE, 1 + usize::from(kind % 32)] {
            if let Some(index) = self.indexes.get_mut(slot).filter(|index| index.is_fresh()) {
                index.relocate(row, from, to);
                has_lapsed |= !index.is_fresh();
            }
        }
        if has_lapsed {
            let is_tiled = self.indexes.iter().any(RadiusIndex::is_fresh);
            self.may_be_fresh = is_tiled || self.occupancy.is_fresh();
        }
    }

    /// Notes a death that is about to be marked.
    #[inline(never)]
    pub fn note_death(&mut self, turtles: &Population, row: u32) {
        if self.occupancy.is_fresh() && row < turtles.inserted && !turtles.has(row, ZOMBIE) {
            self.occupancy.remove(turtles.position(row), turtles.kinds[row as usize]);
        }
    }

    /// Notes that a turtle has been made a newbie again.
    pub fn note_newbie(&mut self) {
        self.occupancy.give_up();
    }

    /// The smallest index that holds these kinds, and the turtles that it is for.
    #[inline(always)]
    fn index_of<'t>(
        &mut self,
        turtles: &'t Population,
        kinds: Kinds,
    ) -> (&mut RadiusIndex, Crowd<'t>) {
        let kind = kinds.only();
        let slot = kind.map_or(EVERYONE, |kind| 1 + usize::from(kind));
        if slot >= self.indexes.len() {
            self.add_indexes(slot + 1);
        }
        let ((xs, ys), only) = (turtles.positions(), kind.map(|kind| (&turtles.kinds[..], kind)));
        (&mut self.indexes[slot], Crowd { xs, ys, only })
    }

    #[cold]
    fn add_indexes(&mut self, count: usize) {
        self.indexes.resize_with(count, || RadiusIndex::new(self.space));
    }

    /// Those near a wrapped `centre`. The answer goes back through [`Self::reuse`].
    #[inline(never)]
    pub fn in_radius(
        &mut self,
        turtles: &Population,
        centre: (f64, f64),
        radius: f64,
        kinds: Kinds,
        except: Option<u32>,
    ) -> Box<Hits> {
        let mut hits = self.spare_hits.pop().unwrap_or_default();
        let (index, crowd) = self.index_of(turtles, kinds);
        index.gather(&crowd, centre, radius, except, &mut hits);
        let is_fresh = index.is_fresh();
        self.may_be_fresh |= is_fresh;
        let has_other_kinds = crowd.only.is_none() && kinds != Kinds::ALL;
        if has_other_kinds || turtles.possible_flags & (ZOMBIE | NEWBIE) != 0 {
            keep_visible(turtles, kinds, &mut hits);
        }
        hits
    }

    #[inline(always)]
    pub fn reuse(&mut self, hits: Box<Hits>) {
        self.spare_hits.push(hits);
    }

    /// The number near a point, which may lie outside the world.
    #[inline(always)]
    pub fn count(
        &mut self,
        turtles: &Population,
        centre: (f64, f64),
        radius: f64,
        kinds: Kinds,
    ) -> u32 {
        if (kinds == Kinds::ALL || kinds.only().is_some())
            && let Some(count) = self.occupancy.count(centre, radius, kinds.only())
        {
            return count;
        }
        self.count_by_distance(turtles, centre, radius, kinds)
    }

    #[inline(never)]
    fn count_by_distance(
        &mut self,
        turtles: &Population,
        centre: (f64, f64),
        radius: f64,
        kinds: Kinds,
    ) -> u32 {
        if self.occupancy.is_stale() {
            self.find_occupancy(turtles);
            return self.count(turtles, centre, radius, kinds);
        }
        let hits = self.in_radius(turtles, self.space.wrap(centre), radius, kinds, None);
        let count = hits.count();
        self.reuse(hits);
        count
    }

    fn find_occupancy(&mut self, turtles: &Population) {
        let rows = 0..turtles.inserted;
        // A host reveals newbies without telling the core.
        if rows.clone().any(|row| turtles.has(row, NEWBIE)) {
            return self.occupancy.give_up();
        }
        let living = rows.filter(|&row| !turtles.has(row, ZOMBIE));
        let placed = living.map(|row| (turtles.position(row), turtles.kinds[row as usize]));
        self.occupancy.rebuild(turtles.inserted as usize, placed);
        self.may_be_fresh |= self.occupancy.is_fresh();
    }

    pub fn nearest(
        &mut self,
        turtles: &Population,
        centre: (f64, f64),
        within: f64,
        kinds: Kinds,
        except: Option<u32>,
    ) -> Option<u32> {
        let accepts = |row| (Some(row) != except) & turtles.is_visible(row, kinds);
        let (index, crowd) = self.index_of(turtles, kinds);
        let nearest = index.nearest_among(&crowd, centre, within, accepts);
        let is_fresh = index.is_fresh();
        self.may_be_fresh |= is_fresh;
        nearest
    }
}

#[inline(never)]
fn keep_visible(turtles: &Population, kinds: Kinds, hits: &mut Hits) {
    hits.retain(|row| turtles.is_visible(row, kinds));
}
