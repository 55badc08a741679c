//! An engine with one model of its own.

use formicary::prelude::*;

/// Snails that leave slime, and glide faster on it.
struct Snails {
    drying: Param,
    slime: PatchStore,
}

impl Model for Snails {
    fn project() -> Project {
        Project::new("snails")
            .titled("Snails", "Snails leave slime, and glide faster where there is some.")
            .aligned()
            .visit_mode(VisitMode::Turtles)
            .cell(Cell::new(96, 64).color_by(Paint::named("slime", "grass")))
            .agent(Agent::new(40).look("circle", "wheat", 1.5))
            .input(Input::number("drying", 0.01, 0.0, 0.1).step(0.001).label("Drying"))
            .measure(Measure::new("slime", "Slime").plot("Slime"))
    }

    fn new(world: &mut World) -> Self {
        let slime = world.patch_store("slime", 0.0);
        world.restore_on_reset(slime);
        Self { drying: world.param("drying"), slime }
    }

    fn coordinate(&self, world: &mut World) {
        world.evaporate(self.slime, world.number(self.drying));
    }

    fn turtle_step(&self, snail: &mut Turtle) {
        let slime = snail.here().get(self.slime);
        snail.here().set_next(self.slime, 1.0);
        snail.set_next_speed(0.1 + 0.4 * slime);
        let turn = snail.rng().between(-0.2, 0.2);
        snail.set_next_theta(snail.theta() + turn);
        self.base_turtle_step(snail);
    }

    fn measure(&self, world: &World) -> Vec<f64> {
        vec![world.sum(self.slime)]
    }
}

fn main() {
    formicary_wasm::register::<Snails>();
}
