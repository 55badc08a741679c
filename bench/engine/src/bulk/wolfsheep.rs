//! The `wolfsheep` workload in one pass, with no rule for the patches.

use crate::wolfsheep::{Animals, REGROWTH, first_countdown, pasture};
use formicary::prelude::*;

/// Wolves eat sheep, which eat grass.
pub struct WolfSheep {
    animals: Animals,
    /// The tick from which a patch's grass is grown, which saves counting every patch down.
    grown_at: PatchStore,
}

impl WolfSheep {
    fn graze(&self, patch: &mut Patch) -> bool {
        let (now, grown_at) = (patch.time(), patch.get(self.grown_at));
        let is_grown = grown_at <= now;
        patch.set(self.grown_at, if is_grown { now + f64::from(REGROWTH) } else { grown_at });
        is_grown
    }

    fn hunt(&self, world: &mut World, patch: PatchId) -> bool {
        world.pick_on(patch, self.animals.sheep.kind).map(|prey| world.kill(prey)).is_some()
    }
}

impl Model for WolfSheep {
    fn project() -> Project {
        pasture("wolfsheep-bulk").agent(Agent::default().order(Order::RandomByKind))
    }

    fn new(world: &mut World) -> Self {
        Self { animals: Animals::new(world), grown_at: world.patch_store("grownAt", 0.0) }
    }

    fn init_agents(&self, world: &mut World) {
        self.animals.create(self, world);
    }

    fn setup(&self, world: &mut World) {
        world.fill(self.grown_at, first_countdown);
    }

    fn customize_turtle(&self, animal: &mut Turtle, _place: u32) {
        self.animals.give_first_energy(animal);
    }

    /// Wolves must see a lamb on its first full tick.
    fn turtle_setup(&self, animal: &mut Turtle) {
        self.base_turtle_shift(animal);
    }

    fn turtle_step(&self, animal: &mut Turtle) {
        let species = self.animals.species_of(animal);
        let patch = animal.here().random_neighbour();
        animal.move_to(animal.space().centre(patch));
        let has_eaten = if species.kind == self.animals.sheep.kind {
            self.graze(&mut animal.patch(patch))
        } else {
            self.hunt(animal, patch)
        };
        self.animals.live(self, animal, species, has_eaten);
    }

    fn measure(&self, world: &World) -> Vec<f64> {
        let grass = world.values(self.grown_at).iter().filter(|&&at| at <= world.time()).count();
        self.animals.census(world, grass)
    }
}
