//! The `life` workload.

use crate::project;
use formicary::prelude::*;

/// Conway's Life on a crowded grid.
pub struct Life {
    alive: PatchStore<bool>,
}

pub fn lives(alive: bool, neighbours: u32) -> bool {
    neighbours == 3 || (alive && neighbours == 2)
}

impl Life {
    fn live(&self, cell: &mut Patch) {
        let neighbours = cell.ring_count(self.alive);
        cell.set_next(self.alive, lives(cell.get(self.alive), neighbours));
    }
}

impl Model for Life {
    fn project() -> Project {
        project("life", 512, &["live"])
    }

    fn new(world: &mut World) -> Self {
        Self { alive: world.patch_store("alive", false) }
    }

    fn patch_setup(&self, cell: &mut Patch) {
        let alive = cell.rng().chance(0.35);
        cell.set(self.alive, alive);
    }

    fn phases() -> Vec<Phase<Self>> {
        vec![Phase::patches("live", Self::live)]
    }

    fn measure(&self, world: &World) -> Vec<f64> {
        vec![world.count_set(self.alive).into()]
    }
}
