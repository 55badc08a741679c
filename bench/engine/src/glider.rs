//! The `glider` workload.

use crate::life::lives;
use crate::project;
use formicary::prelude::*;

const GLIDER: [(i32, i32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// One glider in an empty Life world, where only the patches around a change are stepped.
pub struct Glider {
    alive: PatchStore<bool>,
}

impl Model for Glider {
    fn project() -> Project {
        project("glider", 256, &["live"])
    }

    fn new(world: &mut World) -> Self {
        let alive = world.patch_store("alive", false);
        world.restore_on_reset(alive);
        Self { alive }
    }

    fn setup(&self, world: &mut World) {
        let space = *world.space();
        for id in GLIDER.into_iter().filter_map(|(col, row)| space.patch_at(col, row)) {
            let mut cell = world.patch(id);
            cell.set(self.alive, true);
            cell.visit_here_next_time();
        }
    }

    fn patch_step(&self, cell: &mut Patch) {
        let alive = cell.get(self.alive);
        if lives(alive, cell.ring_count(self.alive)) != alive {
            cell.set_next(self.alive, !alive);
            cell.visit_here_next_time();
        }
    }

    fn measure(&self, world: &World) -> Vec<f64> {
        vec![world.count_set(self.alive).into()]
    }
}
