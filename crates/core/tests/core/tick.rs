//! The order of one tick.

use crate::probe::*;
use VisitMode::*;
use formicary::prelude::*;

fn one_of_each(script: Script, mode: VisitMode) -> Script {
    let script = script.mode(mode).visit_all().agent(standing(&[(0.5, 0.5)]));
    script.main("coordinate", |world| world.set_do_patch_shift(true))
}

fn trace_of_one_tick(script: Script) -> String {
    script.started().ticks(1);
    trace()
}

#[test]
fn each_visit_mode_calls_its_passes_and_shift_hooks_in_order() {
    let expected = [
        (Patches, "p0.step, p0.shift"),
        (Turtles, "t0.step, t0.shift"),
        (PatchesAndTurtles, "p0.step, t0.step, p0.shift, t0.shift"),
        (TurtlesAndPatches, "t0.step, p0.step, t0.shift, p0.shift"),
        (PatchesShiftTurtles, "p0.step, t0.step"),
        (TurtlesShiftPatches, "t0.step, p0.step"),
    ];
    for (mode, hooks) in expected {
        for script in both_lifecycles(1, 1) {
            let trace = trace_of_one_tick(one_of_each(script, mode));
            assert_eq!(trace, format!("coordinate, {hooks}, update"), "{mode:?}");
        }
    }
}

#[test]
fn slash_shift_hooks_are_called_once_at_the_closing_shift() {
    let expected = [
        (PatchesShiftTurtles, "coordinate, p0.step, t0.step, p0.shift, t0.shift, update"),
        (TurtlesShiftPatches, "coordinate, t0.step, p0.step, t0.shift, p0.shift, update"),
    ];
    for (mode, hooks) in expected {
        for script in both_lifecycles(1, 1) {
            let script = script.project(|own| Project { slash_shift_hooks: true, ..own });
            assert_eq!(trace_of_one_tick(one_of_each(script, mode)), hooks);
        }
    }
}

#[test]
fn the_default_mode_is_patches_then_turtles_or_patches_alone() {
    assert_eq!(aligned(1, 1).start().with(|world| world.config().visit_mode), Patches);
    let mut with_turtles = aligned(1, 1).agent(Agent::new(0)).start();
    assert_eq!(with_turtles.with(|world| world.config().visit_mode), PatchesAndTurtles);
}

#[test]
fn patch_shift_hooks_wait_to_be_asked_for_and_turtle_shift_hooks_do_not() {
    let script = aligned(1, 1).visit_all().agent(Agent::new(1));
    assert_eq!(trace_of_one_tick(script), "coordinate, p0.step, t0.step, t0.shift, update");
}

#[test]
fn the_second_pass_sees_old_state_unless_a_slash_separates_the_passes() {
    let expected = [
        (PatchesAndTurtles, "0.0 0.0"),
        (TurtlesAndPatches, "0.0 0.0"),
        (PatchesShiftTurtles, "0.0 1.0"),
        (TurtlesShiftPatches, "0.0 1.0"),
    ];
    let see_and_write = |world: &mut World| {
        note(world.read(Main, TOTAL));
        world.write_next(Main, TOTAL, 1.0);
    };
    for (mode, seen) in expected {
        for script in both_lifecycles(1, 1) {
            let script = one_of_each(script, mode).patch("step", move |own| see_and_write(own));
            script.turtle("step", move |own| see_and_write(own)).start().ticks(1);
            assert_eq!(notes(), seen, "{mode:?}");
        }
    }
}

#[test]
fn rules_see_the_starting_time_and_update_sees_the_advanced_time_and_committed_state() {
    let report = |world: &World| note((world.time(), world.read(Main, TOTAL)));
    one_of_each(aligned(1, 1), Turtles)
        .main("coordinate", move |world| {
            world.write_next(Main, TOTAL, 7.0);
            report(world);
        })
        .turtle("step", move |turtle| report(turtle))
        .turtle("shift", move |turtle| report(turtle))
        .main("update", move |world| report(world))
        .start()
        .ticks(1);
    assert_eq!(notes(), "(0.0, 0.0) (0.0, 0.0) (0.0, 7.0) (1.0, 7.0)");
}

#[test]
fn time_advances_by_dt_without_drift() {
    let mut run = aligned(1, 1).project(|project| Project { dt: 0.1, ..project }).start();
    run.ticks(10);
    assert_eq!((run.tick(), run.time()), (10, 1.0));
}

#[test]
fn a_time_step_must_be_positive() {
    for dt in [0.0, -1.0, f64::NAN] {
        let refusal = aligned(1, 1).project(|project| Project { dt, ..project }).refusal();
        assert!(refusal.message.starts_with("dt must be above 0"), "{refusal}");
    }
}

#[test]
fn the_stopping_condition_is_asked_after_every_tick_and_a_further_step_still_advances() {
    let dip_at_two = |world: &mut World| world.write(Main, TOTAL, -f64::from(world.tick() == 2));
    let mut run = aligned(1, 1).main("update", dip_at_two).start();
    let stops = [1, 2, 3].map(|_| run.ticks(1).stopped());
    assert_eq!((stops, run.tick()), ([false, true, false], 3));
}

#[test]
fn aligned_base_steps_evaluate_the_updaters_in_order_after_scheduling_the_move() {
    let agent = Agent::starting([Specs::at(0.25, 0.5).facing(0.0)]).speed(0.5);
    let script = aligned(1, 1).visit_all().agent(agent).with_updaters();
    let pending_only = |turtle: &mut Turtle| {
        Probe.base_turtle_step(turtle);
        note((turtle.theta(), turtle.size(), turtle.here().color() == Color::index(0)));
    };
    let mut run = script.turtle("step", pending_only).started();
    run.ticks(1);
    assert_eq!(
        trace(),
        "coordinate, p0.step, patchColor, t0.step, theta, color, size, shape, t0.shift, update"
    );
    assert_eq!(notes(), "(0.0, 1.0, true)");
    run.with(|world| {
        let mut turtle = world.turtle(TurtleRow(0));
        assert_eq!((turtle.position(), turtle.theta(), turtle.size()), ((0.75, 0.5), 1.0, 2.0));
        assert_eq!(turtle.shape_name(turtle.shape().code()), Some("star"));
        assert_eq!((turtle.color(), turtle.here().color()), (Color::index(3), Color::index(4)));
    });
}

#[test]
fn legacy_base_steps_evaluate_no_updaters() {
    let script = legacy(1, 1).visit_all().agent(Agent::new(1)).with_updaters();
    assert_eq!(trace_of_one_tick(script), "coordinate, p0.step, t0.step, t0.shift, update");
}

fn orders(script: Script, ticks: u32) -> Vec<Vec<u64>> {
    let mut run = script.turtle("step", |turtle| note(turtle.id())).start();
    let order = |_| {
        run.ticks(1);
        notes().split(' ').map(|id| id.parse().unwrap()).collect()
    };
    (0..ticks).map(order).collect()
}

#[test]
fn turtles_step_in_creation_order() {
    assert_eq!(orders(aligned(5, 5).agent(Agent::new(4)), 2), [[0, 1, 2, 3]; 2]);
}

#[test]
fn random_order_is_a_new_uniform_shuffle_each_pass() {
    let orders = orders(aligned(5, 5).agent(Agent::new(3).order(Order::Random)), 1200);
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let times = orders.iter().filter(|own| **own == order).count();
        assert!((155..245).contains(&times), "{order:?} came {times} times in 1,200");
    }
}

#[test]
fn random_order_by_kind_finishes_one_population_before_the_next() {
    let script = aligned(5, 5).agent(Agent::new(0).order(Order::RandomByKind));
    let populate = |world: &mut World| {
        Probe.initialize_turtles(world, WOLF, Some(2.into()));
        Probe.initialize_turtles(world, SHEEP, Some(2.into()));
    };
    let mut orders = orders(script.main("initAgents", populate), 60);
    orders.sort();
    orders.dedup();
    assert_eq!(orders, [[0, 1, 2, 3], [0, 1, 3, 2], [1, 0, 2, 3], [1, 0, 3, 2]]);
}

#[test]
fn an_extra_draw_changes_no_other_pass_and_no_other_tick() {
    let turtle_draws = |extra_draws: u32| {
        let script = aligned(1, 1).visit_all().agent(Agent::new(2));
        let waste = move |world: &mut World| (0..extra_draws).for_each(|_| _ = world.random());
        let script = script.main("coordinate", waste).patch("step", move |patch| waste(patch));
        script.turtle("step", |turtle| note(turtle.random())).start().ticks(2);
        notes()
    };
    let draws = turtle_draws(0);
    assert_eq!(draws, turtle_draws(3));
    assert_eq!(draws.split(' ').collect::<std::collections::BTreeSet<_>>().len(), 4);
}

#[test]
fn a_changed_parameter_is_checked_and_then_announced() {
    let script = aligned(1, 1).project(|own| own.input(Input::number("rate", 0.5, 0.0, 1.0)));
    let mut run = script.started();
    run.set_param("rate", &0.75.into(), 0).unwrap();
    let refusal = run.set_param("rate", &2.0.into(), 1).unwrap_err();
    assert_eq!(refusal.message, "rate must be a number from 0 to 1, not 2");
    assert_eq!((trace().as_str(), run.params()["rate"].number()), ("param rate", 0.75));
}
