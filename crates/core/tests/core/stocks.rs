//! Stocks, against analytic results.

use formicary::prelude::*;
use formicary::project::Integrator;
use formicary::{Blueprint, Setup, Simulation};

/// A spring, x″ = −x from x = 1, beside the integral of 3t², and a turtle that counts its steps.
struct Spring {
    position: MainStore,
    velocity: MainStore,
    cube: MainStore,
    steps: MainStore,
    seen: MainStore,
}

impl Model for Spring {
    fn project() -> Project {
        let names = ["position", "velocity", "cube", "steps", "seen"];
        let project = Project::new("spring").cell(Cell::new(1, 1)).agent(Agent::new(1));
        names.iter().fold(project, |project, name| project.measure(Measure::new(name, name)))
    }

    fn new(world: &mut World) -> Self {
        Self {
            position: world.stock("position", 1.0),
            velocity: world.stock("velocity", 0.0),
            cube: world.stock("cube", 0.0),
            steps: world.main_store("steps", 0.0),
            seen: world.main_store("seen", 0.0),
        }
    }

    fn flow(&self, world: &World, stock: MainStore) -> f64 {
        match stock {
            _ if stock == self.position => world.read(Main, self.velocity),
            _ if stock == self.velocity => -world.read(Main, self.position),
            _ => 3.0 * world.time() * world.time(),
        }
    }

    fn turtle_step(&self, turtle: &mut Turtle) {
        let (steps, position) = (turtle.read(Main, self.steps), turtle.read(Main, self.position));
        turtle.write(Main, self.steps, steps + 1.0);
        turtle.write(Main, self.seen, position);
    }

    fn measure(&self, world: &World) -> Vec<f64> {
        let stores = [self.position, self.velocity, self.cube, self.steps, self.seen];
        stores.map(|store| world.read(Main, store)).to_vec()
    }
}

/// The spring at time 2, reached in this many ticks.
fn spring(project: Project, integrator: Integrator, ticks: u32) -> Box<dyn Simulation> {
    let project = Project { dt: 2.0 / f64::from(ticks), integrator, ..project };
    let model = RustModel::<Spring>::with_project(project).unwrap();
    let mut run =
        model.start(&Setup { overrides: model.own_overrides(), ..Setup::default() }).unwrap();
    (0..ticks).for_each(|_| run.step().unwrap());
    run
}

fn measures(integrator: Integrator, ticks: u32) -> Vec<f64> {
    spring(Spring::project().aligned(), integrator, ticks).measure().unwrap()
}

#[test]
fn euler_evaluates_every_flow_from_the_values_at_the_start_of_the_tick() {
    // (1, 0) → (1, −1) → (0, −2), and the cube gains 3·0² and then 3·1².
    assert_eq!(measures(Integrator::Euler, 2)[..3], [0.0, -2.0, 3.0]);
}

#[test]
fn halving_dt_halves_eulers_error_and_divides_runge_kuttas_by_sixteen() {
    let error = |integrator, ticks| {
        let state = measures(integrator, ticks);
        math::hypot(state[0] - math::cos(2.0), state[1] + math::sin(2.0))
    };
    for (integrator, gain) in [(Integrator::Euler, 2.0), (Integrator::RungeKutta4, 16.0)] {
        let measured = error(integrator, 100) / error(integrator, 200);
        assert!((measured / gain - 1.0).abs() < 0.02, "{integrator:?} gained {measured}");
    }
    assert!(error(Integrator::RungeKutta4, 200) < 1e-9);
}

#[test]
fn runge_kutta_stages_see_their_own_times_so_a_cubic_is_exact() {
    assert_eq!(measures(Integrator::RungeKutta4, 1)[2], 8.0);
}

#[test]
fn under_runge_kutta_turtles_step_once_and_see_the_stocks_starting_values() {
    assert_eq!(measures(Integrator::RungeKutta4, 1)[3..], [1.0, 1.0]);
}

#[test]
fn reset_returns_stocks_to_their_initial_values() {
    for project in [Spring::project().aligned(), Spring::project()] {
        let mut run = spring(project, Integrator::Euler, 4);
        run.reset().unwrap();
        assert_eq!(run.measure().unwrap()[..3], [1.0, 0.0, 0.0]);
    }
}
