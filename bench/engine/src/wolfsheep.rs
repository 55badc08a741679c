//! The `wolfsheep` workload.

use crate::{population, project};
use formicary::prelude::*;
use formicary::random::Stream;

pub const REGROWTH: u32 = 10;

pub struct Species {
    pub kind: Kind,
    gain: u32,
    birth: f64,
    dies_below: f64,
}

/// The sheep and the wolves, which both versions of the workload have.
pub struct Animals {
    pub sheep: Species,
    pub wolves: Species,
    energy: TurtleStore,
}

impl Animals {
    pub fn new(world: &mut World) -> Self {
        Self {
            sheep: Species { kind: world.kind("Sheep"), gain: 5, birth: 0.4, dies_below: 1.0 },
            wolves: Species { kind: world.kind("Wolf"), gain: 13, birth: 0.2, dies_below: 0.0 },
            energy: world.turtle_store("energy", 0.0),
        }
    }

    pub fn species_of(&self, animal: &Turtle) -> &Species {
        if animal.kind() == self.sheep.kind { &self.sheep } else { &self.wolves }
    }

    pub fn create(&self, model: &impl Model, world: &mut World) {
        model.initialize_turtles(world, self.sheep.kind, Some("sheep".into()));
        model.initialize_turtles(world, self.wolves.kind, Some("wolves".into()));
    }

    pub fn give_first_energy(&self, animal: &mut Turtle) {
        let most = 2 * self.species_of(animal).gain;
        let energy = 1 + animal.rng().below(most);
        animal.set(self.energy, energy.into());
    }

    pub fn live(
        &self,
        model: &impl Model,
        animal: &mut Turtle,
        species: &Species,
        has_eaten: bool,
    ) {
        let meal = if has_eaten { species.gain } else { 0 };
        let mut energy = animal.get(self.energy) - 1.0 + f64::from(meal);
        if energy < species.dies_below {
            return animal.die();
        }
        if animal.rng().chance(species.birth) {
            energy /= 2.0;
            if let Some(mut child) = model.create_turtle_from_parent(animal) {
                child.set(self.energy, energy);
            }
        }
        animal.set(self.energy, energy);
    }

    pub fn census(&self, world: &World, grass: usize) -> Vec<f64> {
        let (sheep, wolves) = (world.count(self.sheep.kind), world.count(self.wolves.kind));
        vec![sheep.into(), wolves.into(), grass as f64]
    }
}

/// The ticks until a patch's first grass is grown.
pub fn first_countdown(stream: &mut Stream) -> f64 {
    f64::from(if stream.chance(0.5) { 0 } else { 1 + stream.below(REGROWTH) })
}

pub fn pasture(name: &str) -> Project {
    project(name, 100, &["sheep", "wolves", "grass"])
        .cell(Cell::new("size", "size").wrap(false))
        .input(population("sheep", 1000))
        .input(population("wolves", 500))
}

/// Wolves eat sheep, which eat grass.
pub struct WolfSheep {
    animals: Animals,
    /// The ticks until a patch's grass is grown.
    countdown: PatchStore,
}

impl WolfSheep {
    fn graze(&self, sheep: &mut Turtle) {
        let patch = wander(sheep);
        let is_grown = sheep.read(patch, self.countdown) == 0.0;
        if is_grown {
            sheep.write(patch, self.countdown, REGROWTH.into());
        }
        self.animals.live(self, sheep, &self.animals.sheep, is_grown);
    }

    fn hunt(&self, wolf: &mut Turtle) {
        let patch = wander(wolf);
        let prey = wolf.pick_on(patch, self.animals.sheep.kind);
        if let Some(prey) = prey {
            wolf.kill(prey);
        }
        self.animals.live(self, wolf, &self.animals.wolves, prey.is_some());
    }

    fn regrow(&self, patch: &mut Patch) {
        let countdown = patch.get(self.countdown);
        if countdown > 0.0 {
            patch.set(self.countdown, countdown - 1.0);
        }
    }
}

fn wander(animal: &mut Turtle) -> PatchId {
    let patch = animal.here().random_neighbour();
    animal.move_to(animal.space().centre(patch));
    patch
}

impl Model for WolfSheep {
    fn project() -> Project {
        pasture("wolfsheep").agent(Agent::default())
    }

    fn new(world: &mut World) -> Self {
        Self { animals: Animals::new(world), countdown: world.patch_store("countdown", 0.0) }
    }

    fn init_agents(&self, world: &mut World) {
        self.animals.create(self, world);
    }

    fn patch_setup(&self, patch: &mut Patch) {
        let countdown = first_countdown(patch.rng());
        patch.set(self.countdown, countdown);
    }

    fn customize_turtle(&self, animal: &mut Turtle, _place: u32) {
        self.animals.give_first_energy(animal);
    }

    fn phases() -> Vec<Phase<Self>> {
        vec![
            Phase::turtles("graze", Self::graze).kind("Sheep"),
            Phase::turtles("hunt", Self::hunt).kind("Wolf"),
            Phase::patches("regrow", Self::regrow),
        ]
    }

    fn measure(&self, world: &World) -> Vec<f64> {
        let grass = world.patches().filter(|&patch| world.read(patch, self.countdown) == 0.0);
        self.animals.census(world, grass.count())
    }
}
