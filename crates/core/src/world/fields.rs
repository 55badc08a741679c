//! Bulk operations on Stores.

use super::{Holder, World};
use crate::patches::Change;
use crate::random::Stream;
use crate::space::stencil;
use crate::store::Stored;
use crate::{Kinds, PatchId, PatchStore, Result, Store, TurtleStore};

impl World {
    /// At the next shift, after pending writes, shares `rate` of each patch's value equally among
    /// its ring. At an edge, a patch keeps the share of each missing neighbour.
    pub fn try_diffuse(&mut self, store: PatchStore, rate: f64) -> Result {
        self.field_queue.push(store, Change::Diffuse(rate))
    }

    /// At the next shift, after pending writes, takes away `rate` of each patch's value.
    pub fn try_evaporate(&mut self, store: PatchStore, rate: f64) -> Result {
        self.field_queue.push(store, Change::Evaporate(rate))
    }

    /// As [`Self::try_diffuse`], failing the run if the rate is not from 0 to 1.
    pub fn diffuse(&mut self, store: PatchStore, rate: f64) {
        let queued = self.try_diffuse(store, rate);
        self.or_fail(queued);
    }

    /// As [`Self::try_evaporate`], failing the run if the rate is not from 0 to 1.
    pub fn evaporate(&mut self, store: PatchStore, rate: f64) {
        let queued = self.try_evaporate(store, rate);
        self.or_fail(queued);
    }

    /// The sum of a Store's current values over a patch's ring. A set flag counts 1.
    #[inline(always)]
    pub fn ring_sum<T: Stored>(&self, patch: PatchId, store: PatchStore<T>) -> f64 {
        T::ring_sum(&self.space, &self.column(store).current, patch)
    }

    /// The number of patches in a patch's ring whose flag is set.
    #[inline(always)]
    pub fn ring_count(&self, patch: PatchId, store: PatchStore<bool>) -> u32 {
        stencil::ring_count(&self.space, &self.column(store).current, patch).into()
    }

    /// The sum of a Store's current values over the patches at most `steps` steps from this one,
    /// itself included. A set flag counts 1.
    #[inline(always)]
    pub fn sum_within<T: Stored>(&self, patch: PatchId, steps: u32, store: PatchStore<T>) -> f64 {
        let values = &self.column(store).current;
        let mut total = T::Total::default();
        self.space.for_each_run_within(patch, steps, |run| T::add_run(&mut total, values, run));
        total.into()
    }

    /// Writes every patch's next flag as `rule(its flag, the number of set flags in its ring)`.
    pub fn write_next_by_ring(
        &mut self,
        store: PatchStore<bool>,
        rule: impl Fn(bool, u32) -> bool,
    ) {
        let space = self.space;
        let rule = |own, count| u8::from(rule(own, count));
        let compute =
            |now: &[u8], next: &mut [u8]| stencil::map_ring_counts(&space, now, &rule, next);
        self.column_mut(store).set_every_next(compute);
        self.layout_changed();
    }

    /// Writes every holder's current value at once, in order, from `value`.
    #[inline]
    pub fn fill<H: Holder, T: Stored>(
        &mut self,
        store: Store<H, T>,
        mut value: impl FnMut(&mut Stream) -> T,
    ) {
        let (rows, mut stream) = (H::count(self) as usize, self.stream.clone());
        self.column_mut(store).current[..rows].fill_with(|| value(&mut stream).into_raw());
        self.stream = stream;
    }

    /// A Store's current values, one per holder. Flags are 0 or 1.
    #[inline(always)]
    pub fn values<H: Holder, T: Stored>(&self, store: Store<H, T>) -> &[T::Raw] {
        &self.column(store).current[..H::count(self) as usize]
    }

    /// The sum of a Store over all patches, but those that its loaded grid has no data for.
    pub fn sum(&self, store: PatchStore) -> f64 {
        self.total_of_known(store).map_or_else(|| stencil::sum(self.values(store)), |(sum, _)| sum)
    }

    /// The mean of a Store over the same patches as [`Self::sum`].
    pub fn mean(&self, store: PatchStore) -> f64 {
        let all = || (self.sum(store), self.space.cells());
        let (sum, count) = self.total_of_known(store).unwrap_or_else(all);
        sum / f64::from(count)
    }

    /// The number of those patches whose flag is set.
    pub fn count_set(&self, store: PatchStore<bool>) -> u32 {
        let known = self.total_of_known(store);
        known.map_or_else(|| stencil::count(self.values(store)), |(sum, _)| sum as u32)
    }

    /// The sum of a Store over the living turtles of these kinds. A set flag counts 1.
    pub fn turtle_sum<T: Stored>(&self, store: TurtleStore<T>, kinds: impl Into<Kinds>) -> f64 {
        let kinds = kinds.into();
        let counted = |turtle| kinds.contains(self.kind_of(turtle).0) && !self.is_zombie(turtle);
        let values = self.turtles().zip(self.values(store)).filter(|(turtle, _)| counted(*turtle));
        values.fold(0.0, |total, (_, &value)| total + Into::<f64>::into(value))
    }

    /// The mean of a Store over the living turtles of these kinds; NaN if there are none.
    pub fn turtle_mean<T: Stored>(&self, store: TurtleStore<T>, kinds: impl Into<Kinds>) -> f64 {
        let kinds = kinds.into();
        self.turtle_sum(store, kinds) / f64::from(self.count(kinds))
    }
}
