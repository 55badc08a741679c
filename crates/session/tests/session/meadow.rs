//! A patch/turtle model with all that a snapshot must carry: births, deaths, links, sparse visits,
//! random order, a stock, and writes that are still pending between ticks.

use formicary::Blueprint;
use formicary::prelude::*;
use std::rc::Rc;

pub struct Meadow {
    regrowth: Param,
    grass: PatchStore,
    energy: TurtleStore,
    rain: MainStore,
}

pub fn meadow() -> Rc<dyn Blueprint> {
    Rc::new(RustModel::<Meadow>::new().unwrap())
}

/// Under the legacy lifecycle, whose Reset leaves another world than a fresh start.
pub fn legacy_meadow() -> Rc<dyn Blueprint> {
    let project = Project { lifecycle: <_>::default(), ..Meadow::project() };
    let project = project.cell(Cell::new(6, 6).hex());
    Rc::new(RustModel::<Meadow>::with_project(project).unwrap())
}

impl Model for Meadow {
    fn project() -> Project {
        Project::new("meadow")
            .aligned()
            .cell(Cell::new(6, 6).color_by(Paint::named("grass", "grass")))
            .grid_store("grass")
            .agent(Agent::new(5).order(Order::Random))
            .input(Input::number("regrowth", 0.2, 0.0, 1.0))
            .measure(Measure::new("grazers", "Grazers"))
            .measure(Measure::new("energy", "Energy"))
            .measure(Measure::new("grass", "Grass"))
            .measure(Measure::new("links", "Links"))
            .tool(Tool::new("sow", "Sow"))
            .tool(Tool::new("release", "Release").pointer(Pointer::Click))
    }

    fn new(world: &mut World) -> Self {
        let grass = world.patch_store("grass", 1.0);
        world.restore_on_reset(grass);
        let (energy, rain) = (world.turtle_store("energy", 2.0), world.stock("rain", 1.0));
        Self { regrowth: world.param("regrowth"), grass, energy, rain }
    }

    fn setup(&self, world: &mut World) {
        let rain = 1.0 + world.random();
        world.write(Main, self.rain, rain);
    }

    fn flow(&self, world: &World, rain: MainStore) -> f64 {
        0.1 * (0.5 - world.read(Main, rain))
    }

    fn patch_step(&self, patch: &mut Patch) {
        let growth = patch.number(self.regrowth) * patch.read(Main, self.rain);
        let (grass, id) = (patch.get(self.grass) + growth, patch.id());
        patch.set_next(self.grass, grass.min(1.0));
        if grass < 1.0 {
            patch.add_to_next_sites(id);
        }
    }

    fn turtle_step(&self, grazer: &mut Turtle) {
        let (turn, patch) = (grazer.random() - 0.5, grazer.here().id());
        let energy = grazer.get(self.energy) + grazer.here().get(self.grass) - 0.6;
        grazer.set_next_theta(grazer.theta() + turn);
        grazer.here().set_next(self.grass, 0.0);
        grazer.add_to_next_sites(patch);
        grazer.set_next(self.energy, if energy > 3.0 { 1.0 } else { energy });
        if energy <= 0.0 {
            grazer.die();
        } else if energy > 3.0 && grazer.turtle_count() < 30 {
            let parent = grazer.row();
            let child = self.create_turtle_from_parent(grazer).map(|child| child.row());
            child.into_iter().for_each(|child| grazer.link(parent, child, 1.0, true).unwrap());
        }
        self.base_turtle_step(grazer);
    }

    fn use_tool(&self, world: &mut World, action: &Action) -> bool {
        if action.kind == "sow" {
            let patch = world.random_patch();
            world.write_next(patch, self.grass, 2.0);
            return true;
        }
        let specs = Specs::at(action.number("x"), action.number("y"));
        self.create_turtle_from_specs(world, Kind::default(), &specs).is_some()
    }

    fn measure(&self, world: &World) -> Vec<f64> {
        let energy = world.turtle_sum(self.energy, Kinds::ALL);
        vec![world.turtle_count().into(), energy, world.sum(self.grass), world.link_count().into()]
    }
}
