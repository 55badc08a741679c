//! The `schelling` workload.

use crate::{population, project};
use formicary::prelude::*;

/// From a patch's centre, this takes in the centres of a 5 × 5 block.
const REACH: f64 = 2.9;
const WANTED: u32 = 8;

/// Residents move away until enough of their neighbours are like them.
pub struct Schelling {
    groups: [Kind; 2],
    happy: TurtleStore<bool>,
}

impl Schelling {
    fn settle(&self, resident: &mut Turtle) {
        let alike = resident.count_in_radius(REACH, resident.kind());
        resident.set(self.happy, alike >= WANTED);
        if alike < WANTED
            && let Some(vacancy) = resident.random_empty_patch()
        {
            resident.move_to(resident.space().centre(vacancy));
        }
    }
}

impl Model for Schelling {
    fn project() -> Project {
        project("schelling", 100, &["agents", "happy"])
            .cell(Cell::new("size", "size").wrap(false))
            .agent(Agent::default().exclusive())
            .input(population("agents", 8000))
    }

    fn new(world: &mut World) -> Self {
        Self {
            groups: [world.kind("Red"), world.kind("Blue")],
            happy: world.turtle_store("happy", false),
        }
    }

    fn init_agents(&self, world: &mut World) {
        let half = (world.number(world.param("agents")) / 2.0).floor();
        for group in self.groups {
            self.initialize_turtles(world, group, Some(half.into()));
        }
    }

    fn phases() -> Vec<Phase<Self>> {
        vec![Phase::turtles("settle", Self::settle)]
    }

    fn measure(&self, world: &World) -> Vec<f64> {
        vec![world.turtle_count().into(), world.turtle_mean(self.happy, Kinds::ALL)]
    }
}
