//! Which patches step.

use crate::probe::*;
use formicary::prelude::*;

fn reporting(cols: u32) -> Script {
    let script = aligned(cols, 1).patch("step", |patch| note(patch.id().0));
    script.patch("shift", |patch| note(format!("shift{}", patch.id().0)))
}

fn register(world: &mut World, always: &[u32], next: &[u32]) {
    next.iter().for_each(|&patch| world.add_to_next_sites(PatchId(patch)));
    always.iter().for_each(|&patch| world.visit_always(PatchId(patch)));
}

fn visits<const TICKS: usize>(script: Script) -> [String; TICKS] {
    let mut run = script.start();
    std::array::from_fn(|_| {
        run.ticks(1);
        notes()
    })
}

#[test]
fn no_patch_steps_unless_it_is_selected() {
    assert_eq!(visits(reporting(3)), [""]);
}

#[test]
fn the_always_set_precedes_the_transient_set_and_a_patch_in_both_steps_twice() {
    let script = reporting(5).main("setup", |world| register(world, &[3, 1, 3], &[4, 1, 0, 4]));
    assert_eq!(visits(script), ["3 1 4 1 0", "3 1", "3 1"]);
}

#[test]
fn visit_all_is_one_row_major_sweep_whatever_else_is_registered() {
    let script = reporting(2).cell(|_| Cell::new(2, 2)).main("setup", |world| {
        register(world, &[3], &[2]);
        world.set_visit_all(true);
    });
    let script = script.main("update", |world| world.set_visit_all(false));
    assert_eq!(visits(script), ["0 1 2 3", "3"]);
}

#[test]
fn next_sites_feed_the_next_pass_to_begin_wherever_they_are_added() {
    let in_first_tick = |world: &mut World, patch| {
        if world.tick() == 0 {
            register(world, &[], &[patch]);
        }
    };
    let script = reporting(6)
        .agent(Agent::new(1))
        .main("coordinate", move |world| in_first_tick(world, 0))
        .patch("step", move |patch| {
            note(patch.id().0);
            in_first_tick(patch, 1);
        })
        .turtle("step", move |turtle| in_first_tick(turtle, 2))
        .turtle("shift", move |turtle| in_first_tick(turtle, 3))
        .main("update", |world| register(world, &[], &[4]));
    let expected = [
        (VisitMode::PatchesAndTurtles, ["0", "1 2 3 4"]),
        (VisitMode::TurtlesAndPatches, ["0 2", "1 3 4"]),
        (VisitMode::PatchesShiftTurtles, ["0", "1 2 4"]),
        (VisitMode::TurtlesShiftPatches, ["0 2", "1 4"]),
    ];
    for (mode, stepped) in expected {
        assert_eq!(visits(script.clone().mode(mode)), stepped, "{mode:?}");
    }
}

#[test]
fn shift_hooks_visit_this_ticks_patches_once_each() {
    let script = reporting(5).main("setup", |world| {
        world.set_do_patch_shift(true);
        register(world, &[3], &[1, 3]);
    });
    assert_eq!(visits(script), ["3 1 3 shift3 shift1", "3 shift3"]);
}

#[test]
fn has_seen_guards_against_a_second_visit_until_the_shift() {
    let script = reporting(2).main("coordinate", |world| register(world, &[1], &[1, 0]));
    let once = |patch: &mut Patch| {
        let id = patch.id();
        if !patch.has_seen(id) {
            note(id.0);
            patch.done_with(id);
        }
    };
    assert_eq!(visits(script.patch("step", once)), ["1 0", "1 0"]);
}

#[test]
fn an_aligned_reset_keeps_the_registrations_of_init_and_forgets_those_of_the_run() {
    let mut run = reporting(4)
        .main("init", |world| register(world, &[0], &[]))
        .main("update", |world| register(world, &[1], &[2]))
        .start();
    run.ticks(2).reset().unwrap();
    notes();
    run.ticks(1);
    assert_eq!(notes(), "0");
}

fn life(alive: bool, neighbours: u32) -> bool {
    neighbours == 3 || (alive && neighbours == 2)
}

fn sparse_life(script: Script) -> Script {
    let step = |patch: &mut Patch| {
        let next = life(patch.get(ALIVE), patch.ring_count(ALIVE));
        patch.set(HEAT, f64::from(next != patch.get(ALIVE)));
        patch.set_next(ALIVE, next);
    };
    let revisit_if = |patch: &mut Patch, changed: bool| {
        if changed {
            patch.visit_here_next_time();
        }
    };
    script
        .main("init", |world| world.set_do_patch_shift(true))
        .patch("setup", move |patch| revisit_if(patch, patch.get(ALIVE)))
        .patch("step", step)
        .patch("shift", move |patch| revisit_if(patch, patch.get(HEAT) == 1.0))
}

#[test]
fn sparse_life_equals_dense_life_isolated_cells_included() {
    for (hex, density) in [(false, 0.02), (false, 0.3), (true, 0.3)] {
        let soup = aligned(20, 14).cell(|cell| if hex { cell.hex() } else { cell });
        let soup = soup.patch("init", move |patch| {
            let alive = patch.rng().chance(density);
            patch.set(ALIVE, alive);
        });
        let history = |script: Script| {
            let mut run = script.start();
            [(); 25].map(|()| run.ticks(1).with(|world| world.values(ALIVE).to_vec()))
        };
        let dense = soup.clone().main("coordinate", |world| world.write_next_by_ring(ALIVE, life));
        assert_eq!(history(sparse_life(soup)), history(dense));
    }
}
