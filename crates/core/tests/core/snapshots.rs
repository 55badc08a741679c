//! Snapshots and the digest.

use crate::probe::*;
use formicary::prelude::*;
use formicary::{ErrorCode, Target, View};
use proptest::prelude::*;

/// Leaves something in every queue at the end of each tick.
fn leave_loose_ends(world: &mut World) {
    let patch = world.random_patch();
    let color = format!("#{:06x}", world.rng().below(1 << 24));
    let color = world.color_of(&color.into()).unwrap();
    world.patch(patch).set_next_color(color);
    world.write_next(patch, HEAT, 3.0);
    world.add_to_next_sites(patch);
    world.done_with(patch);
    world.diffuse(HEAT, 0.5);
    let child = Probe.create_turtle_from_patch(&mut world.patch(patch), WOLF).map(|own| own.row());
    if let Some(child) = child.filter(|child| child.0 > 1) {
        world.link(TurtleRow(1), child, 2.0, world.tick().is_multiple_of(2)).unwrap();
        world.turtle(child).forward(1.0);
        world.kill(TurtleRow(0));
    }
}

fn hunt(turtle: &mut Turtle) {
    if let Some(prey) = turtle.nearest(SHEEP) {
        turtle.set_next_theta(turtle.towards(World::position(turtle, prey)));
    }
    let patch = turtle.patch_of(turtle.row());
    let company = turtle.pick_on(patch, Kinds::ALL).map_or(0, |other| other.0);
    let energy = turtle.get(ENERGY) + turtle.here().get(HEAT) + f64::from(company);
    turtle.set_next(ENERGY, energy);
    Probe.base_turtle_step(turtle);
}

fn busy(script: Script) -> Script {
    script
        .agent(Agent::new(12).order(Order::Random))
        .main("new", |world| world.restore_on_reset(ENERGY))
        .main("update", leave_loose_ends)
        .patch("step", |patch| patch.set_next(ALIVE, !patch.has_seen(patch.id())))
        .turtle("step", hunt)
}

#[test]
fn a_restored_world_has_the_same_state_and_the_same_future() {
    for mode in MODES {
        for script in both_lifecycles(7, 5) {
            let script = busy(script).mode(mode);
            let mut original = script.start();
            for _ in 0..4 {
                let snapshot = original.snapshot().unwrap();
                let mut copy = script.restore(&snapshot).unwrap();
                assert_eq!(copy.snapshot().unwrap(), snapshot, "{mode:?}");
                assert_eq!(copy.ticks(5).digest(), original.ticks(5).digest(), "{mode:?}");
            }
        }
    }
}

#[test]
fn looking_at_a_run_never_changes_it() {
    let script = busy(aligned(7, 5));
    let (mut watched, mut unwatched) = (script.start(), script.start());
    for _ in 0..15 {
        watched.ticks(1).draw(&View::default());
        watched.inspect(Target::Point { x: 3.0, y: 3.0, reach: 9.0 }).unwrap();
        drop((watched.measure(), watched.snapshot(), watched.digest(), watched.describe()));
    }
    assert_eq!(watched.digest(), unwatched.ticks(15).digest());
}

fn digest_after(change: fn(&mut World)) -> String {
    let mut run = aligned(3, 3).agent(Agent::new(2)).start();
    run.with(change);
    run.digest()
}

#[test]
fn the_digest_tells_apart_every_part_of_the_state() {
    const PATCH: PatchId = PatchId(4);
    const TURTLE: TurtleRow = TurtleRow(1);
    let changes: &[fn(&mut World)] = &[
        |_| {},
        |world| world.write(PATCH, HEAT, 1.0),
        |world| world.write(PATCH, HEAT, -0.0),
        |world| world.write_next(PATCH, HEAT, 1.0),
        |world| world.write(PATCH, ALIVE, true),
        |world| world.write(Main, TOTAL, 1.0),
        |world| world.write(TURTLE, ENERGY, 1.0),
        |world| world.patch(PATCH).set_color(Color::index(1)),
        |world| world.turtle(TURTLE).set_size(2.0),
        |world| world.turtle(TURTLE).forward(1.0),
        |world| world.set_newbie(TURTLE, true),
        |world| world.kill(TURTLE),
        |world| world.visit_always(PATCH),
        |world| world.add_to_next_sites(PATCH),
        |world| world.evaporate(HEAT, 0.5),
        |world| world.link(TurtleRow(0), TURTLE, 1.0, false).unwrap(),
        |world| Probe.create_turtle_from_patch(&mut world.patch(PATCH), WOLF).unwrap().die(),
    ];
    let digests: std::collections::BTreeSet<_> =
        changes.iter().copied().map(digest_after).collect();
    assert_eq!(digests.len(), changes.len());
}

#[test]
fn the_digest_takes_every_nan_as_one_and_colours_by_value() {
    assert_eq!(
        digest_after(|world| world.write(PatchId(0), HEAT, f64::NAN)),
        digest_after(|world| world.write(PatchId(0), HEAT, -f64::NAN))
    );
    fn paint_teal(world: &mut World) {
        let teal = world.color_of(&"teal".into()).unwrap();
        world.patch(PatchId(0)).set_color(teal);
    }
    let after_another_colour = |world: &mut World| {
        world.color_of(&"pink".into()).unwrap();
        paint_teal(world);
    };
    assert_eq!(digest_after(paint_teal), digest_after(after_another_colour));
}

#[test]
fn a_snapshot_of_another_lattice_or_a_cut_one_is_refused() {
    let snapshot = aligned(3, 3).start().snapshot().unwrap();
    assert_eq!(aligned(4, 3).restore(&snapshot).err().unwrap().code, ErrorCode::BadSave);
    for length in 0..snapshot.len() {
        assert_eq!(
            aligned(3, 3).restore(&snapshot[..length]).err().unwrap().code,
            ErrorCode::BadSave
        );
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_snapshot_is_refused_or_gives_a_world_that_can_be_used(
        place: prop::sample::Index,
        byte: u8,
    ) {
        let script = busy(aligned(3, 2));
        let mut snapshot = script.start().ticks(2).snapshot().unwrap();
        *place.get_mut(&mut snapshot) = byte;
        if let Ok(mut run) = script.restore(&snapshot) {
            let again = run.snapshot().unwrap();
            prop_assert_eq!(script.restore(&again).unwrap().digest(), run.digest());
            run.draw(&View::default());
            // A damaged heading may lose its turtle, which is an error and not a panic.
            _ = run.step();
        }
    }
}
