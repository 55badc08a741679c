//! Births, deaths, newbies and zombies.

use crate::probe::*;
use formicary::Origin;
use formicary::prelude::*;

const HOME: PatchId = PatchId(0);

fn one_turtle(script: Script) -> Script {
    script.agent(standing(&[(0.5, 0.5)]))
}

fn give_birth(world: &mut World) {
    Probe.create_turtle_from_specs(world, SHEEP, &Specs::at(0.5, 0.5));
}

fn in_first_tick(rule: fn(&mut World)) -> impl Fn(&mut World) + Copy {
    move |world| {
        if world.tick() == 0 {
            rule(world);
        }
    }
}

fn visible(world: &mut World) -> Vec<u64> {
    let here = world.turtles_on(HOME, Kinds::ALL);
    let mut near = Vec::new();
    world.for_each_near((0.5, 0.5), 0.5, Kinds::ALL, None, |_, found| near.push(found.turtle));
    assert_eq!(here, near);
    ids(world, here)
}

#[test]
fn aligned_births_run_init_at_once_and_setup_after_the_whole_batch_is_inserted() {
    let helpers: [fn(&mut World); 4] = [
        |world| _ = Probe.create_turtle_from_parent(&mut world.turtle(TurtleRow(0))),
        |world| _ = Probe.create_turtle_from_patch(&mut world.patch(HOME), SHEEP),
        |world| _ = Probe.create_turtle_from_specs(world, SHEEP, &Specs::default()),
        |world| _ = Probe.create_turtle(world, SHEEP, Origin::Defaults),
    ];
    for helper in helpers {
        one_turtle(aligned(1, 1))
            .main("coordinate", move |world| (0..2).for_each(|_| helper(world)))
            .turtle("setup", |turtle| note(turtle.turtle_count()))
            .started()
            .ticks(1);
        assert_eq!(
            trace(),
            "coordinate, t1.new, t1.init, t2.new, t2.init, t0.step, t0.shift, t1.setup, t2.setup, \
             update"
        );
        assert_eq!(notes(), "3 3");
    }
}

#[test]
fn legacy_births_run_only_the_constructor() {
    one_turtle(legacy(1, 1)).main("coordinate", give_birth).started().ticks(1);
    assert_eq!(trace(), "coordinate, t1.new, t0.step, t0.shift, update");
}

#[test]
fn a_child_inherits_its_parents_kind_and_built_in_values_only() {
    let parent =
        Specs { size: Some(2.0), color: Some(3.into()), ..Specs::at(4.0, 5.0).facing(6.0) };
    let mut run = aligned(9, 9)
        .agent(Agent::starting([parent]).speed(7.0))
        .main("initAgents", |world| Probe.initialize_turtles(world, WOLF, None))
        .start();
    run.with(|world| {
        let mut parent = world.turtle(TurtleRow(0));
        parent.set(ENERGY, 1.0);
        parent.set_next_theta(0.0);
        let child = Probe.create_turtle_from_parent(&mut parent).unwrap();
        assert_eq!((child.kind(), child.color(), child.get(ENERGY)), (WOLF, Color::index(3), 5.0));
        assert_eq!(child.position(), (4.0, 5.0));
        assert_eq!([child.next_theta(), child.speed(), child.size()], [6.0, 7.0, 2.0]);
    });
}

#[test]
fn a_patchs_child_starts_at_its_centre() {
    let mut run = aligned(3, 3).agent(Agent::new(0)).start();
    run.with(|world| _ = Probe.create_turtle_from_patch(&mut world.patch(PatchId(5)), SHEEP));
    assert_eq!(run.positions(), [(2.5, 1.5)]);
}

#[test]
fn a_newborn_is_inserted_then_steps_and_is_visible_only_after_its_shift_hook() {
    for script in both_lifecycles(1, 1) {
        let mut run = one_turtle(script)
            .main("coordinate", in_first_tick(give_birth))
            .turtle("step", |turtle| note((turtle.id(), visible(turtle))))
            .main("update", |world| note((world.turtle_count(), visible(world))))
            .start();
        run.ticks(2);
        assert_eq!(notes(), "(0, [0]) (2, [0]) (0, [0]) (1, [0]) (2, [0, 1])");
        assert!(run.take_warnings().is_empty());
    }
}

#[test]
fn a_shift_hook_that_omits_the_base_call_leaves_newborns_hidden() {
    let script = one_turtle(aligned(1, 1)).main("coordinate", in_first_tick(give_birth));
    assert_eq!(script.turtle("shift", |_| {}).start().ticks(3).with(visible), [0]);
}

#[test]
fn a_patchs_child_steps_in_the_same_tick_only_after_an_intermediate_shift() {
    let steps = |mode| {
        let script = one_turtle(aligned(1, 1)).mode(mode).visit_all();
        let script = script.patch("step", |patch| give_birth(patch));
        script.turtle("step", |turtle| note(turtle.id())).start().ticks(1);
        notes()
    };
    assert_eq!(steps(VisitMode::PatchesAndTurtles), "0");
    assert_eq!(steps(VisitMode::PatchesShiftTurtles), "0 1");
}

#[test]
fn newborns_stay_hidden_in_a_slash_mode_which_warns_once_unless_it_maps_the_hooks() {
    for mode in [VisitMode::PatchesShiftTurtles, VisitMode::TurtlesShiftPatches] {
        let script = one_turtle(aligned(1, 1)).mode(mode).main("coordinate", give_birth);
        let mut hidden = script.start();
        assert_eq!(hidden.ticks(3).with(visible), [0]);
        let warnings = hidden.take_warnings();
        assert!(warnings.len() == 1 && warnings[0].contains("slashShiftHooks"), "{warnings:?}");
        assert!(hidden.ticks(1).take_warnings().is_empty());

        let mut mapped = script.project(|own| Project { slash_shift_hooks: true, ..own }).start();
        assert_eq!(mapped.ticks(3).with(visible), [0, 1, 2, 3]);
        assert!(mapped.take_warnings().is_empty());
    }
}

#[test]
fn a_birth_from_a_childs_setup_waits_for_the_next_insertion() {
    let mut run = one_turtle(aligned(1, 1))
        .main("coordinate", in_first_tick(give_birth))
        .turtle("setup", |turtle| {
            if turtle.id() > 0 {
                give_birth(turtle);
            }
        })
        .main("update", |world| note(world.turtle_count()))
        .start();
    run.ticks(3);
    assert_eq!(notes(), "2 3 4");
}

#[test]
fn a_zombie_leaves_queries_at_once_does_not_step_and_is_removed_before_the_shift_hooks() {
    for script in both_lifecycles(1, 1) {
        let mut run = script
            .agent(standing(&[(0.5, 0.5); 3]))
            .turtle("step", |turtle| {
                turtle.kill(TurtleRow(1));
                note((turtle.turtle_count(), turtle.count(Kinds::ALL), visible(turtle)));
            })
            .turtle("shift", |turtle| note(turtle.turtle_count()))
            .started();
        run.ticks(1);
        assert_eq!(trace(), "coordinate, t0.step, t2.step, t0.shift, t2.shift, update");
        assert_eq!(notes(), "(3, 2, [0, 2]) (3, 2, [0, 2]) 2 2");
    }
}

#[test]
fn an_intermediate_shift_removes_the_dead() {
    let script = one_turtle(aligned(1, 1)).mode(VisitMode::TurtlesShiftPatches).visit_all();
    let script = script.turtle("step", |turtle| turtle.die());
    script.patch("step", |patch| note(patch.turtle_count())).start().ticks(1);
    assert_eq!(notes(), "0");
}

#[test]
fn a_child_that_dies_before_its_insertion_never_joins() {
    let stillbirth = |world: &mut World| {
        Probe.create_turtle(world, SHEEP, Origin::Defaults).unwrap().die();
    };
    let mut run = one_turtle(aligned(1, 1)).main("coordinate", stillbirth).started();
    assert_eq!(run.ticks(1).ids(), [0]);
    assert_eq!(trace(), "coordinate, t1.new, t1.init, t0.step, t0.shift, update");
}

#[test]
fn ids_are_never_reused_and_a_removed_id_finds_no_turtle() {
    let replace = |turtle: &mut Turtle| {
        Probe.create_turtle_from_parent(turtle);
        turtle.die();
    };
    let mut run = aligned(1, 1).agent(Agent::new(2)).turtle("step", replace).start();
    assert_eq!(run.ticks(3).ids(), [6, 7]);
    let found = run.with(|world| [0, 1, 5, 7, 8].map(|id| world.turtle_with_id(id)));
    assert_eq!(found, [None, None, None, Some(TurtleRow(1)), None]);
}

#[test]
fn an_exclusive_birth_into_a_taken_patch_is_refused_in_order() {
    let births = |world: &mut World| {
        for x in [0.5, 1.5, 1.25, 2.5] {
            Probe.create_turtle_from_specs(world, SHEEP, &Specs::at(x, 0.5));
        }
    };
    let script = aligned(3, 1).agent(standing(&[(0.5, 0.5)]).exclusive());
    assert_eq!(script.main("coordinate", births).start().ticks(1).ids(), [0, 2, 4]);
}

#[test]
fn a_tools_births_and_deaths_show_at_once() {
    let mut run = one_turtle(aligned(1, 1)).start();
    run.with(|world| {
        world.kill(TurtleRow(0));
        give_birth(world);
    });
    assert_eq!((run.ids(), run.with(visible)), (vec![1], vec![1]));
}

#[test]
fn a_newborn_has_nothing_of_the_turtle_that_had_its_row() {
    let is_blank = |turtle: &mut Turtle| {
        assert!(turtle.position().0.is_nan() && turtle.theta().is_nan(), "{}", turtle.id());
        assert_eq!((turtle.get(ENERGY), turtle.color()), (5.0, Color::UNSET), "{}", turtle.id());
    };
    // In turn the dead free their rows, and a commit to every row swaps a column's arrays.
    let step = |turtle: &mut Turtle| {
        if turtle.rng().chance(0.3) {
            give_birth(turtle);
        }
        if turtle.tick() % 3 == 2 && turtle.rng().chance(0.55) {
            turtle.die();
        }
    };
    let feed = |world: &mut World| {
        (0..world.turtle_rows()).for_each(|row| world.write_next(TurtleRow(row), ENERGY, 9.0));
    };
    let script = aligned(2, 2).agent(Agent::new(60)).turtle("new", is_blank).turtle("step", step);
    let script = script.mode(VisitMode::TurtlesAndPatches).visit_all();
    let script = script.patch("step", move |patch| feed(patch));
    let mut run = script
        .turtle("shift", |turtle| {
            if turtle.id() % 50 == 0 {
                give_birth(turtle);
            }
        })
        .start();
    run.ticks(12).reset().unwrap();
    assert!(run.ticks(12).ids().last() > Some(&200));
}
