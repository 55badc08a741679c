//! Making a world, under both lifecycles.

use crate::probe::*;
use formicary::prelude::*;
use formicary::project::{Lifecycle, Overrides};
use formicary::{Blueprint, ErrorCode, Setup, Shape};

#[test]
fn an_aligned_start_initialises_each_object_once_then_sets_up_patches_turtles_and_main() {
    for mode in MODES {
        aligned(2, 1).mode(mode).agent(Agent::new(2)).start();
        assert_eq!(
            trace(),
            "new, init, initCells, p0.new, p1.new, p0.color, p1.color, p0.init, p1.init, \
             initAgents, t0.new, t0.init, t0.customize, t1.new, t1.init, t1.customize, \
             p0.setup, p1.setup, t0.setup, t1.setup, setup"
        );
    }
}

#[test]
fn a_legacy_start_sets_turtles_up_twice_and_neither_patches_nor_main() {
    for mode in MODES {
        legacy(2, 1).mode(mode).agent(Agent::new(2)).start();
        assert_eq!(
            trace(),
            "new, init, initCells, p0.new, p1.new, p0.color, p1.color, \
             initAgents, t0.new, t0.init, t0.customize, t1.new, t1.init, t1.customize, \
             t0.setup, t1.setup, t0.setup, t1.setup"
        );
    }
}

#[test]
fn the_legacy_lifecycle_is_the_default() {
    assert_eq!(Project::new("any").lifecycle, Lifecycle::Legacy);
    assert_eq!(Overrides::default().lifecycle, Lifecycle::Legacy);
}

#[test]
fn a_patch_only_project_sets_up_straight_after_its_cells_whatever_its_visit_mode() {
    aligned(1, 1).mode(VisitMode::PatchesAndTurtles).start();
    assert_eq!(trace(), "new, init, initCells, p0.new, p0.color, p0.init, p0.setup, setup");
}

#[test]
fn setup_waits_for_a_configured_population_even_of_size_zero() {
    let project = Project::new("probe").aligned().cell(Cell::new(1, 1)).agent(Agent::new(0));
    aligned(1, 1).started();
    let model = RustModel::<Probe>::with_project(project).unwrap();
    let setup = Setup { overrides: model.own_overrides(), ..Setup::default() };
    let mut run = model.create(&setup).unwrap();
    assert!(run.awaits_agents());
    assert_eq!(trace(), "new, init, initCells, p0.new, p0.color, p0.init");
    run.add_agents(&setup.overrides).unwrap();
    assert_eq!(trace(), "initAgents, p0.setup, setup");
}

#[test]
fn the_overrides_decide_the_lifecycle_whatever_the_project_says() {
    aligned(1, 1).started();
    let project = Project::new("probe").aligned().cell(Cell::new(1, 1));
    RustModel::<Probe>::with_project(project).unwrap().start(&Setup::default()).unwrap();
    assert_eq!(trace(), "new, init, initCells, p0.new, p0.color");
}

#[test]
fn main_init_has_dimensions_parameters_and_a_clock_at_zero_but_no_population() {
    for script in both_lifecycles(3, 2) {
        let script = script.project(|project| project.input(Input::new("rate", 0.25)));
        let report = |world: &mut World| {
            let rate = world.number(world.param("rate"));
            note((world.space().cells(), rate, world.time(), world.turtle_count()));
        };
        script.agent(Agent::new(4)).main("init", report).start();
        assert_eq!(notes(), "(6, 0.25, 0.0, 0)");
    }
}

#[test]
fn a_patch_has_no_colour_in_its_constructor_and_the_configured_one_in_init() {
    let report = |patch: &mut Patch| note(patch.color_value(patch.color()).map(|c| c.to_string()));
    aligned(1, 1)
        .cell(|cell| cell.color("teal"))
        .patch("new", report)
        .patch("init", report)
        .start();
    assert_eq!(notes(), "None Some(teal)");
}

#[test]
fn configured_and_reset_colours_go_through_an_overridden_setter() {
    for script in both_lifecycles(1, 1) {
        let count_call = |patch: &mut Patch| patch.set(HEAT, patch.get(HEAT) + 1.0);
        let mut run = script.cell(|cell| cell.color(2)).patch("color", count_call).start();
        assert_eq!(run.heat(), [1.0]);
        run.reset().unwrap();
        assert_eq!(run.heat(), [2.0]);
    }
}

#[test]
fn built_in_values_are_unset_in_the_constructor_and_filled_before_init() {
    for script in both_lifecycles(9, 9) {
        let report = |turtle: &mut Turtle| {
            let looks_unset = turtle.color() == Color::UNSET && turtle.shape() == Shape::UNSET;
            note((turtle.position(), turtle.theta(), turtle.speed(), turtle.size(), looks_unset));
        };
        let agent = Agent::starting([Specs::at(1.0, 2.0).facing(3.0)]).speed(4.0);
        script.agent(agent).turtle("new", report).turtle("init", report).start();
        assert_eq!(notes(), "((NaN, NaN), NaN, NaN, NaN, true) ((1.0, 2.0), 3.0, 4.0, 1.0, false)");
    }
}

#[test]
fn defaults_fill_only_what_the_constructor_left_unset() {
    legacy(9, 9)
        .agent(Agent::starting([Specs::at(1.0, 2.0).facing(3.0)]).speed(4.0))
        .turtle("new", |turtle| {
            turtle.set_theta(0.5);
            turtle.set_speed(7.0);
        })
        .turtle("init", |turtle| note((turtle.position(), turtle.theta(), turtle.speed())))
        .start();
    assert_eq!(notes(), "((1.0, 2.0), 0.5, 7.0)");
}

#[test]
fn turtles_beyond_the_starts_begin_anywhere_in_the_world() {
    let agent = Agent { count: Some(2001.into()), ..standing(&[(1.0, 2.0)]) };
    let positions = aligned(10, 4).agent(agent).start().positions();
    assert_eq!(positions[0], (1.0, 2.0));
    for corner in [(0.0, 0.0), (5.0, 0.0), (0.0, 2.0), (5.0, 2.0)] {
        let inside = |(x, y): &&(f64, f64)| {
            (corner.0..corner.0 + 5.0).contains(x) && (corner.1..corner.1 + 2.0).contains(y)
        };
        let count = positions.iter().filter(inside).count();
        assert!((430..570).contains(&count), "{count} of 2,001 in the quarter at {corner:?}");
    }
}

#[test]
fn initial_turtles_are_not_newbies_and_are_all_inserted_before_setup() {
    for script in both_lifecycles(1, 1) {
        let report = |turtle: &mut Turtle| note(turtle.here().turtles_here(Kinds::ALL).len());
        script.agent(Agent::new(2)).turtle("setup", report).start();
        assert!(notes().starts_with("2 2"));
    }
}

#[test]
fn init_cells_must_create_the_patches_exactly_once() {
    let never = aligned(1, 1).main("initCells", |_| {}).refusal();
    assert_eq!(never.code, ErrorCode::Model);
    assert!(never.message.contains("initializePatches"), "{never}");
    let twice = |world: &mut World| (0..2).for_each(|_| Probe.initialize_patches(world));
    assert!(aligned(1, 1).main("initCells", twice).refusal().message.contains("only once"));
}

#[test]
fn a_failure_names_the_innermost_hook_once() {
    let fail = |patch: &mut Patch| patch.fail(formicary::Error::bad_value("no soil (none at all)"));
    assert_eq!(
        aligned(1, 1).patch("init", fail).refusal().message,
        "no soil (none at all) (in the patch Init hook, at tick 0)"
    );
}

#[test]
fn inputs_that_shape_the_world_are_structural() {
    let project = Project::new("probe")
        .cell(Cell::new("side", "side"))
        .agent(Agent::new("count"))
        .input(Input::whole("side", 5, 1, 9))
        .input(Input::whole("count", 5, 1, 9))
        .input(Input::new("rate", 0.5));
    let inputs = project.prepared().unwrap().declaration.inputs;
    assert_eq!(inputs.iter().map(|own| own.structural).collect::<Vec<_>>(), [true, true, false]);
}
