//! One patch, as a rule sees it.

use crate::store::Stored;
use crate::{Color, Kinds, PatchId, PatchStore, TurtleRow, World};
use std::ops::{Deref, DerefMut};

/// One patch of a world. The methods of [`World`] can be called on it too.
pub struct Patch<'w> {
    world: &'w mut World,
    id: PatchId,
}

impl<'w> Patch<'w> {
    #[inline(always)]
    pub(crate) fn new(world: &'w mut World, id: PatchId) -> Self {
        Self { world, id }
    }
}

impl Deref for Patch<'_> {
    type Target = World;

    #[inline(always)]
    fn deref(&self) -> &World {
        self.world
    }
}

impl DerefMut for Patch<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut World {
        self.world
    }
}

impl Patch<'_> {
    /// Which patch it is.
    #[inline(always)]
    pub fn id(&self) -> PatchId {
        self.id
    }

    /// Its column and row.
    #[inline(always)]
    pub fn col_row(&self) -> (u32, u32) {
        self.space.col_row(self.id)
    }

    /// Its centre.
    #[inline(always)]
    pub fn centre(&self) -> (f64, f64) {
        self.space.centre(self.id)
    }

    /// A Store's current value.
    #[inline(always)]
    pub fn get<T: Stored>(&self, store: PatchStore<T>) -> T {
        self.read(self.id, store)
    }

    /// Writes a Store's current value at once.
    #[inline(always)]
    pub fn set<T: Stored>(&mut self, store: PatchStore<T>, value: T) {
        self.world.write(self.id, store, value);
    }

    /// A Store's pending value, or its current one if none is pending.
    #[inline(always)]
    pub fn next<T: Stored>(&self, store: PatchStore<T>) -> T {
        self.read_next(self.id, store)
    }

    /// Writes the value that a Store takes at the next shift.
    #[inline(always)]
    pub fn set_next<T: Stored>(&mut self, store: PatchStore<T>, value: T) {
        self.world.column_mut(store).set_next_in_turn(self.id.0, value.into_raw());
    }

    /// Its current colour.
    #[inline(always)]
    pub fn color(&self) -> Color {
        Color(self.patch_color.get(self.id.0))
    }

    /// Writes its colour at once.
    #[inline(always)]
    pub fn set_color(&mut self, color: Color) {
        self.world.patch_color.set(self.id.0, color.0);
    }

    /// Its pending colour, or its current one if none is pending.
    #[inline(always)]
    pub fn next_color(&self) -> Color {
        Color(self.patch_color.next(self.id.0))
    }

    /// Writes the colour that it takes at the next shift.
    #[inline(always)]
    pub fn set_next_color(&mut self, color: Color) {
        self.world.patch_color.set_next(self.id.0, color.0);
    }

    /// The sum of a Store's current values over its ring. A set flag counts 1.
    #[inline(always)]
    pub fn ring_sum<T: Stored>(&self, store: PatchStore<T>) -> f64 {
        self.world.ring_sum(self.id, store)
    }

    /// The number of patches in its ring whose flag is set.
    #[inline(always)]
    pub fn ring_count(&self, store: PatchStore<bool>) -> u32 {
        self.world.ring_count(self.id, store)
    }

    /// The patches exactly `steps` steps away.
    pub fn ring(&self, steps: u32) -> Vec<PatchId> {
        let mut ring = Vec::new();
        self.space.for_each_in_ring(self.id, steps, |patch| ring.push(patch));
        ring
    }

    /// A uniformly chosen patch of its ring; itself if it is the only patch.
    #[inline(always)]
    pub fn random_neighbour(&mut self) -> PatchId {
        if self.space.is_inner(self.id) {
            let choice = self.rng().below(8);
            return self.space.inner_neighbour(self.id, choice);
        }
        self.random_outer_neighbour()
    }

    #[inline(never)]
    fn random_outer_neighbour(&mut self) -> PatchId {
        let (mut ring, mut count) = ([self.id; 8], 0);
        self.space.for_each_neighbour(self.id, |patch| {
            ring[count as usize] = patch;
            count += 1;
        });
        ring[self.rng().below(count) as usize]
    }

    /// The patches whose centres are within `radius` of its own, itself included.
    pub fn in_radius(&self, radius: f64) -> Vec<PatchId> {
        let mut disc = Vec::new();
        self.space.for_each_in_radius(self.id, radius, |patch| disc.push(patch));
        disc
    }

    /// The turtles of these kinds on it, apart from zombies and newbies.
    pub fn turtles_here(&mut self, kinds: impl Into<Kinds>) -> Vec<TurtleRow> {
        self.world.turtles_on(self.id, kinds)
    }

    /// Steps it and its ring in the next patch pass, as a sparse rule does after a change.
    pub fn visit_here_next_time(&mut self) {
        let space = self.space;
        self.world.add_to_next_sites(self.id);
        space.for_each_neighbour(self.id, |patch| self.world.add_to_next_sites(patch));
    }
}
