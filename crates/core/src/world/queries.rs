//! Finding turtles and free patches. No query sees a zombie or a newbie, and lists come in
//! creation order.

use super::World;
use crate::{Kinds, PatchId, TurtleRow};
use wide::f64x2;

/// A turtle that a radius query found.
#[derive(Clone, Copy, Debug)]
pub struct Nearby {
    /// The turtle.
    pub turtle: TurtleRow,
    /// The shortest way to it, across.
    pub dx: f64,
    /// The shortest way to it, down.
    pub dy: f64,
}

impl World {
    /// Puts in `rows` the turtles of these kinds on a patch.
    #[inline]
    pub fn find_on_patch(&mut self, patch: PatchId, kinds: Kinds, rows: &mut Vec<u32>) {
        self.finder.on_patch(&self.turtles, patch, kinds, rows);
    }

    /// Puts in `rows` the turtles of these kinds within `radius` of a point, all but `except`.
    pub fn find_in_radius(
        &mut self,
        centre: (f64, f64),
        radius: f64,
        kinds: Kinds,
        except: Option<TurtleRow>,
        rows: &mut Vec<u32>,
    ) {
        let (centre, except) = (self.space.wrap(centre), except.map(|turtle| turtle.0));
        let hits = self.finder.by_radius.in_radius(&self.turtles, centre, radius, kinds, except);
        hits.write_to(rows);
        self.finder.by_radius.reuse(hits);
    }

    /// The turtles of these kinds on a patch.
    pub fn turtles_on(&mut self, patch: PatchId, kinds: impl Into<Kinds>) -> Vec<TurtleRow> {
        let mut rows = Vec::new();
        self.find_on_patch(patch, kinds.into(), &mut rows);
        rows.into_iter().map(TurtleRow).collect()
    }

    /// One of the turtles of these kinds on a patch, chosen uniformly.
    #[inline(always)]
    pub fn pick_on(&mut self, patch: PatchId, kinds: impl Into<Kinds>) -> Option<TurtleRow> {
        self.finder
            .pick_on_patch(&self.turtles, patch, kinds.into(), &mut self.stream)
            .map(TurtleRow)
    }

    /// Visits the turtles of these kinds within `radius` of a point, all but `except`.
    #[inline]
    pub fn for_each_near(
        &mut self,
        centre: (f64, f64),
        radius: f64,
        kinds: impl Into<Kinds>,
        except: Option<TurtleRow>,
        mut visit: impl FnMut(&mut World, Nearby),
    ) {
        let (centre, except) = (self.space.wrap(centre), except.map(|turtle| turtle.0));
        let kinds = kinds.into();
        let hits = self.finder.by_radius.in_radius(&self.turtles, centre, radius, kinds, except);
        let (centre, seams) = (f64x2::from_array(centre.into()), self.seams);
        hits.for_each(|row| {
            // With no way to panic here, a visit that ignores the way does not pay for it.
            let read = |values: &[f64]| *values.get(row as usize).unwrap_or(&0.0);
            let position = [read(&self.turtles.x.current), read(&self.turtles.y.current)];
            let [dx, dy] = seams.shorten(f64x2::from_array(position) - centre).to_array();
            visit(self, Nearby { turtle: TurtleRow(row), dx, dy });
        });
        self.finder.by_radius.reuse(hits);
    }

    /// The number of turtles of these kinds within `radius` of a point. It is quickest where every
    /// turtle stands alone on the centre of a square patch.
    #[inline(always)]
    pub fn count_near(&mut self, centre: (f64, f64), radius: f64, kinds: impl Into<Kinds>) -> u32 {
        self.finder.by_radius.count(&self.turtles, centre, radius, kinds.into())
    }

    /// The nearest turtle of these kinds within `within` of a point, other than `except`. Of two
    /// equally near, it is the older.
    pub fn nearest_to(
        &mut self,
        centre: (f64, f64),
        within: f64,
        kinds: impl Into<Kinds>,
        except: Option<TurtleRow>,
    ) -> Option<TurtleRow> {
        let except = except.map(|turtle| turtle.0);
        self.finder
            .by_radius
            .nearest(&self.turtles, centre, within, kinds.into(), except)
            .map(TurtleRow)
    }

    /// Whether no living turtle stands on a patch. Here newbies count, and in a model of phases so
    /// does an exclusive child that waits to be born.
    #[inline]
    pub fn is_empty(&mut self, patch: PatchId) -> bool {
        let is_held = self.has_phases() && self.vacancies.held.contains(patch.0);
        !is_held && self.finder.is_empty(&self.turtles, patch)
    }

    /// Brings these turtles' positions into the cache together, if rules are making queries. In a
    /// random order, each query would otherwise begin by waiting for memory.
    #[inline(never)]
    pub(crate) fn fetch_positions(&self, rows: &[u32]) {
        if !self.finder.is_in_use() {
            return;
        }
        let (turtles, mut seen) = (&self.turtles, 0);
        for &row in rows {
            let (x, y) = turtles.position(row);
            seen ^= x.to_bits() ^ y.to_bits() ^ u64::from(turtles.kinds[row as usize]);
        }
        std::hint::black_box(seen);
    }

    /// A uniformly chosen patch.
    #[inline]
    pub fn random_patch(&mut self) -> PatchId {
        PatchId(self.stream.below(self.space.cells()))
    }

    /// A uniformly chosen [empty](Self::is_empty) patch, if there is one.
    pub fn random_empty_patch(&mut self) -> Option<PatchId> {
        self.vacancies.offered = if self.has_phases() {
            self.random_unheld_patch()
        } else {
            self.finder.random_empty_patch(&self.turtles, &mut self.stream)
        };
        self.vacancies.offered
    }
}
