//! Reset, under both lifecycles.

use crate::probe::*;
use formicary::prelude::*;

fn trace_of_reset(script: Script) -> String {
    let mut run = script.start();
    run.ticks(2);
    trace();
    run.reset().unwrap();
    trace()
}

#[test]
fn an_aligned_reset_resets_main_and_patches_recreates_turtles_and_sets_up_again() {
    for mode in MODES {
        assert_eq!(
            trace_of_reset(aligned(2, 1).mode(mode).agent(Agent::new(2))),
            "reset, p0.reset, p0.color, p1.reset, p1.color, \
             t0.new, t0.init, t0.customize, t1.new, t1.init, t1.customize, \
             p0.setup, p1.setup, t0.setup, t1.setup, setup"
        );
    }
}

#[test]
fn a_legacy_reset_runs_init_again_sets_turtles_up_once_and_ends_with_main_setup() {
    for mode in MODES {
        assert_eq!(
            trace_of_reset(legacy(2, 1).mode(mode).agent(Agent::new(2))),
            "reset, init, p0.reset, p0.color, p1.reset, p1.color, \
             t0.new, t0.init, t0.customize, t1.new, t1.init, t1.customize, \
             t0.setup, t1.setup, setup"
        );
    }
}

#[test]
fn reset_restarts_the_clock_the_ids_and_the_starts_and_drops_queued_births_and_links() {
    for script in both_lifecycles(9, 9) {
        let agent = Agent::starting([Specs::at(1.0, 1.0), Specs::at(2.0, 2.0)]);
        let mut run = script
            .agent(agent)
            .main("update", |world| {
                Probe.create_turtle_from_specs(world, SHEEP, &Specs::default());
                world.link(TurtleRow(0), TurtleRow(1), 1.0, false).unwrap();
            })
            .start();
        run.ticks(3).reset().unwrap();
        assert_eq!((run.tick(), run.time(), run.ids()), (0, 0.0, vec![0, 1]));
        assert_eq!(run.positions(), [(1.0, 1.0), (2.0, 2.0)]);
        assert_eq!(run.with(|world| (world.turtle_rows(), world.link_count())), (2, 0));
    }
}

#[test]
fn queries_after_reset_see_only_the_new_population() {
    let agent = Agent::starting([Specs::at(0.5, 0.5).facing(0.0)]);
    let mut run = aligned(4, 1).agent(agent).start();
    let census = |world: &mut World| {
        let here = [0, 2].map(|patch| world.turtles_on(PatchId(patch), Kinds::ALL).len());
        (here, world.nearest_to((0.5, 0.5), 0.1, Kinds::ALL, None).is_some())
    };
    assert_eq!(run.ticks(2).with(census), ([0, 1], false));
    run.reset().unwrap();
    assert_eq!(run.with(census), ([1, 0], true));
}

#[test]
fn the_base_reset_restores_patch_colours_but_no_custom_state() {
    for script in both_lifecycles(1, 1) {
        let mut run = script.cell(|cell| cell.color(2)).start();
        run.with(|world| {
            world.write(Main, TOTAL, 3.0);
            let mut patch = world.patch(PatchId(0));
            patch.set(HEAT, 4.0);
            patch.set_color(Color::index(5));
            patch.set_next_color(Color::index(6));
        });
        run.reset().unwrap();
        let state =
            run.ticks(1).with(|world| (world.patch(PatchId(0)).color(), world.read(Main, TOTAL)));
        assert_eq!((state, run.heat()), ((Color::index(2), 3.0), vec![4.0]));
    }
}

#[test]
fn stores_on_the_reset_list_return_to_their_values_at_the_end_of_init() {
    let mut run = aligned(3, 1)
        .main("new", |world| {
            world.restore_on_reset(HEAT);
            world.restore_on_reset(TOTAL);
        })
        .patch("init", |patch| patch.set(HEAT, patch.id().0.into()))
        .start();
    run.with(|world| {
        world.fill(HEAT, |_| 9.0);
        world.write_next(PatchId(1), HEAT, 8.0);
        world.write(Main, TOTAL, 7.0);
        world.evaporate(HEAT, 1.0);
    });
    run.reset().unwrap();
    assert_eq!(run.ticks(1).heat(), [0.0, 1.0, 2.0]);
    assert_eq!(run.with(|world| world.read(Main, TOTAL)), 0.0);
}

#[test]
fn an_aligned_main_reset_is_local_to_the_queues_and_the_clock() {
    let mut run = aligned(9, 9).agent(Agent::new(2)).start();
    let before = run.ticks(2).positions();
    trace();
    run.with(|world| {
        world.kill(TurtleRow(0));
        Probe.create_turtle_from_specs(world, SHEEP, &Specs::default());
        Probe.base_reset(world);
    });
    assert_eq!(trace(), "t2.new, t2.init");
    assert_eq!((run.tick(), run.positions()), (0, before));
}

#[test]
fn a_turtles_own_reset_restores_its_reset_list_and_calls_setup_only_under_legacy() {
    for (script, hooks) in both_lifecycles(1, 1).into_iter().zip(["", "t0.setup"]) {
        let mut run = script
            .agent(Agent::new(1))
            .main("new", |world| world.restore_on_reset(ENERGY))
            .turtle("init", |turtle| turtle.set(ENERGY, 6.0))
            .started();
        let restored = run.with(|world| {
            let mut turtle = world.turtle(TurtleRow(0));
            turtle.set(ENERGY, 1.0);
            turtle.set_next(ENERGY, 2.0);
            Probe.reset_turtle(&mut turtle);
            (turtle.get(ENERGY), turtle.next(ENERGY))
        });
        assert_eq!((restored, trace().as_str()), ((6.0, 6.0), hooks));
    }
}

#[test]
fn a_reset_asked_for_inside_a_hook_waits_for_the_tick_to_end() {
    let asks = [
        aligned(1, 1).main("coordinate", World::reset_world),
        legacy(1, 1).main("coordinate", |world| Probe.base_reset(world)),
    ];
    for script in asks {
        let mut run = script.agent(Agent::new(1)).started();
        run.ticks(1);
        assert_eq!(trace(), "coordinate, t0.step, t0.shift, update");
        assert_eq!([run.take_reset_request(), run.take_reset_request()], [true, false]);
    }
}

/// Every hook draws, and the draws reach the state.
fn noisy() -> Script {
    let stir_patch = |patch: &mut Patch| {
        let (heat, other) = (patch.get(HEAT) + patch.random(), patch.random_patch());
        patch.set(HEAT, heat);
        patch.add_to_next_sites(other);
    };
    let stir_turtle = |turtle: &mut Turtle| {
        let energy = turtle.get(ENERGY) + turtle.random();
        turtle.set(ENERGY, energy);
        Probe.base_turtle_step(turtle);
    };
    aligned(4, 4)
        .agent(Agent::new(5).order(Order::Random))
        .main("new", |world| world.restore_on_reset(HEAT))
        .main("init", |world| _ = world.random())
        .patch("init", stir_patch)
        .patch("setup", stir_patch)
        .patch("step", stir_patch)
        .turtle("init", stir_turtle)
        .turtle("setup", stir_turtle)
        .turtle("step", stir_turtle)
}

#[test]
fn an_aligned_reset_repeats_the_run_exactly() {
    for mode in MODES {
        let mut run = noisy().mode(mode).start();
        let first = [run.digest(), run.ticks(20).digest()];
        for _ in 0..2 {
            run.reset().unwrap();
            assert_eq!([run.digest(), run.ticks(20).digest()], first, "{mode:?}");
        }
    }
}

#[test]
fn a_seed_fixes_the_run_and_another_seed_changes_it() {
    let heat = |seed| noisy().seed(seed).start().ticks(5).heat();
    assert_eq!(heat(1), heat(1));
    assert_ne!(heat(1), heat(2));
}

#[test]
fn reset_recovers_from_a_failed_tick() {
    let lose_at_two = |turtle: &mut Turtle| {
        turtle.forward(if turtle.tick() == 2 && turtle.id() == 1 { f64::NAN } else { 1.0 });
    };
    let mut run = aligned(9, 9).agent(Agent::new(3)).turtle("step", lose_at_two).start();
    let healthy = run.ticks(2).digest();
    run.step().unwrap_err();
    run.reset().unwrap();
    assert_eq!(run.ticks(2).digest(), healthy);
}
