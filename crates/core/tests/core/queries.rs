//! Finding turtles, by place and by kind.

use crate::geometry::tiled_distance;
use crate::probe::*;
use formicary::prelude::*;
use formicary::{Lattice, Topology};
use proptest::prelude::*;

fn two_kinds(script: Script, sheep: u32, wolves: u32) -> Script {
    script.agent(Agent::new(0)).main("initAgents", move |world| {
        Probe.initialize_turtles(world, SHEEP, Some(sheep.into()));
        Probe.initialize_turtles(world, WOLF, Some(wolves.into()));
    })
}

fn near(world: &mut World, centre: (f64, f64), radius: f64) -> Vec<u64> {
    let mut found = Vec::new();
    world.for_each_near(centre, radius, Kinds::ALL, None, |world, near| {
        found.push(world.id_of(near.turtle));
    });
    found
}

#[test]
fn kinds_are_counted_summed_and_averaged_apart() {
    let script = two_kinds(aligned(3, 3), 3, 2);
    let mut run = script.turtle("init", |turtle| turtle.set(ENERGY, turtle.id() as f64)).start();
    run.with(|world| {
        world.kill(TurtleRow(0));
        assert_eq!([world.count(SHEEP), world.count(WOLF), world.count(Kinds::ALL)], [2, 2, 4]);
        assert_eq!((world.turtle_sum(ENERGY, SHEEP), world.turtle_mean(ENERGY, WOLF)), (3.0, 3.5));
        assert!(world.turtle_mean(ENERGY, Kinds(0)).is_nan());
    });
}

#[test]
fn a_radius_is_inclusive_and_a_turtle_does_not_find_itself() {
    let mut run = aligned(20, 20).agent(standing(&[(1.0, 1.0), (18.0, 17.0), (1.0, 1.0)])).start();
    run.with(|world| {
        let mut around = |radius| {
            let mut found = Vec::new();
            world.turtle(TurtleRow(0)).for_each_in_radius(radius, Kinds::ALL, |_, near| {
                found.push((near.turtle.0, near.dx, near.dy));
            });
            found
        };
        assert_eq!(around(5.0), [(1, -3.0, -4.0), (2, 0.0, 0.0)]);
        assert_eq!(around(5.0_f64.next_down()), [(2, 0.0, 0.0)]);
        assert_eq!([around(0.0).len(), around(-1.0).len(), around(f64::NAN).len()], [1, 0, 0]);
    });
}

#[test]
fn a_point_several_laps_away_on_a_torus_is_as_near_as_its_image_in_the_world() {
    let mut run = aligned(100, 50).agent(standing(&[(21.0, 45.0)])).start();
    run.with(|world| {
        for point in [(70.0, 21.0), (370.0, 221.0), (-630.0, -1029.0)] {
            assert_eq!(world.space().offset((21.0, 45.0), point), (49.0, -24.0));
            let turtle = world.turtle(TurtleRow(0));
            assert_eq!(turtle.distance_to(point), 2977_f64.sqrt());
            assert_eq!(turtle.towards(point), math::atan2(-24.0, 49.0));
            assert_eq!([near(world, point, 54.5).len(), near(world, point, 54.6).len()], [0, 1]);
        }
    });
}

#[test]
fn a_radius_from_far_beyond_an_edge_reaches_across_the_world() {
    let mut run = aligned(10, 10).bounded().agent(Agent::new(400)).start();
    run.with(|world| {
        near(world, (5.0, 5.0), 1.0);
        assert_eq!(near(world, (40.0, -30.0), 99.0).len(), 400);
    });
}

#[test]
fn a_point_beyond_an_edge_is_not_moved_to_it() {
    let mut run = aligned(9, 9).bounded().agent(standing(&[(0.5, 4.0)])).start();
    assert!(run.with(|world| near(world, (-50.0, 4.0), 2.0)).is_empty());
    assert_eq!(run.with(|world| near(world, (-1.0, 4.0), 2.0)), [0]);
    let nearest = |world: &mut World| world.nearest_to((-50.0, 4.0), 99.0, Kinds::ALL, None);
    assert_eq!(run.with(nearest), Some(TurtleRow(0)));
}

#[test]
fn queries_see_an_immediate_move_at_once_and_a_pending_one_after_the_shift() {
    let mut run = aligned(9, 1).agent(standing(&[(0.5, 0.5), (0.5, 0.5)])).start();
    let at_far_end = |world: &mut World| {
        let here = world.turtles_on(PatchId(5), Kinds::ALL);
        (ids(world, here), near(world, (5.5, 0.5), 0.1))
    };
    run.with(move |world| {
        at_far_end(world);
        world.turtle(TurtleRow(0)).set_next_position((5.5, 0.5));
        world.turtle(TurtleRow(1)).move_to((5.5, 0.5));
        assert_eq!(at_far_end(world), (vec![1], vec![1]));
    });
    assert_eq!(run.ticks(1).with(at_far_end), (vec![0, 1], vec![0, 1]));
}

#[test]
fn of_two_equally_near_turtles_the_older_is_the_nearest() {
    let mut run = aligned(50, 50).agent(standing(&[(25.0, 1.0), (45.0, 1.0), (5.0, 1.0)])).start();
    assert_eq!(run.with(|world| world.turtle(TurtleRow(0)).nearest(SHEEP)), Some(TurtleRow(1)));
    assert_eq!(run.with(|world| world.turtle(TurtleRow(0)).nearest(WOLF)), None);
}

/// How often each of `N` outcomes comes in 3,000 draws.
fn tally<const N: usize>(mut draw: impl FnMut() -> u32) -> [u32; N] {
    let mut times = [0; N];
    (0..3000).for_each(|_| times[draw() as usize] += 1);
    times
}

fn is_a_third(times: u32) -> bool {
    (900..1100).contains(&times)
}

#[test]
fn a_random_empty_patch_is_uniform_over_the_empty_ones() {
    let mut run = aligned(5, 1).agent(standing(&[(1.5, 0.5), (3.5, 0.5)])).start();
    let times: [_; 5] = run.with(|world| tally(|| world.random_empty_patch().unwrap().0));
    assert_eq!(times.map(is_a_third), [true, false, true, false, true]);
    assert_eq!((times[1], times[3]), (0, 0));
}

#[test]
fn a_turtle_picked_on_a_patch_is_uniform_over_its_kind() {
    let mut run = two_kinds(aligned(1, 1), 3, 1).start();
    let times: [_; 3] = run.with(|world| tally(|| world.pick_on(PatchId(0), SHEEP).unwrap().0));
    assert_eq!(times.map(is_a_third), [true; 3]);
}

#[test]
fn a_random_neighbour_is_uniform_over_the_ring() {
    let mut run = aligned(3, 3).bounded().start();
    let mut around = |patch| -> [_; 9] {
        run.with(move |world| tally(|| world.patch(PatchId(patch)).random_neighbour().0))
    };
    let (corner, middle) = (around(0), around(4));
    assert!([1, 3, 4].into_iter().all(|patch| is_a_third(corner[patch])));
    assert_eq!(corner[1] + corner[3] + corner[4], 3000);
    assert!((0..9).all(|patch| (300..450).contains(&middle[patch]) == (patch != 4)));
    assert_eq!(middle[4], 0);
    let mut alone = aligned(1, 1).start();
    assert_eq!(alone.with(|world| world.patch(PatchId(0)).random_neighbour()), PatchId(0));
}

#[test]
fn a_patch_is_not_empty_for_holding_only_a_kind_that_nobody_has_asked_about() {
    let mut run = two_kinds(aligned(1, 1), 0, 1).start();
    assert_eq!(run.with(|world| world.pick_on(PatchId(0), SHEEP)), None);
    assert!(!run.with(|world| world.is_empty(PatchId(0))));
}

fn check_against_brute_force(turtle: &mut Turtle, radius: f64, kind: Kind) {
    let (own, centre, space) = (turtle.row(), turtle.position(), *turtle.space());
    let is_visible = |&other: &TurtleRow| {
        turtle.kind_of(other) == kind && !turtle.is_zombie(other) && !turtle.is_newbie(other)
    };
    let visible: Vec<_> = turtle.turtles().filter(is_visible).collect();
    let gap = |other| tiled_distance(&space, centre, World::position(turtle, other));
    let others = visible.iter().filter(|&&other| other != own).map(|&other| (other, gap(other)));
    let others: Vec<_> = others.collect();

    let mut found = Vec::new();
    turtle.for_each_in_radius(radius, kind, |_, near| found.push(near.turtle));
    let within = others.iter().filter(|(_, gap)| *gap <= radius).map(|(other, _)| *other);
    assert_eq!(found, within.collect::<Vec<_>>());
    assert_eq!(turtle.count_in_radius(radius, kind) as usize, found.len());

    let nearest = others.iter().min_by(|one, next| one.1.total_cmp(&next.1));
    assert_eq!(turtle.nearest(kind), nearest.map(|(other, _)| *other));

    let patch = turtle.patch_of(own);
    let on_patch = visible.into_iter().filter(|&other| turtle.patch_of(other) == patch);
    assert_eq!(on_patch.collect::<Vec<_>>(), turtle.turtles_on(patch, kind));
}

/// Radii that fall on a patch's centre or just short of it, and some that are out of all range.
fn awkward_radius(world: &mut World) -> f64 {
    let radius = f64::from(world.rng().below(200)).sqrt();
    *world.rng().pick(&[radius, radius, radius.next_down(), 2.9, -1.0, f64::NAN]).unwrap()
}

fn check_count(turtle: &mut Turtle) {
    let radius = awkward_radius(turtle);
    let kinds = *turtle.rng().pick(&[Kinds::ALL, Kinds(1), Kinds(2), Kinds(3), Kinds(4)]).unwrap();
    let mut visited = 0;
    turtle.for_each_in_radius(radius, kinds, |_, _| visited += 1);
    assert_eq!(turtle.count_in_radius(radius, kinds), visited, "{kinds:?} within {radius}");

    let patch = turtle.random_patch();
    let (centre, mut visited) = (turtle.space().centre(patch), 0);
    turtle.for_each_near(centre, radius, kinds, None, |_, _| visited += 1);
    assert_eq!(turtle.count_near(centre, radius, kinds), visited, "{kinds:?} within {radius}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_count_is_the_number_visited_while_turtles_hop_between_patches(
        sides in (20..34_u32, 20..34_u32),
        wraps: (bool, bool),
        exclusive: bool,
        oddity_in in prop_oneof![Just(300_u32), Just(u32::MAX)],
    ) {
        let ((cols, rows), (wrap_x, wrap_y)) = (sides, wraps);
        let lattice = Lattice { cols, rows, topology: Topology::Cartesian, wrap_x, wrap_y };
        let hop = |turtle: &mut Turtle| {
            let vacancy = turtle.random_empty_patch().unwrap();
            turtle.move_to(turtle.space().centre(vacancy));
        };
        let step = move |turtle: &mut Turtle| {
            check_count(turtle);
            if turtle.rng().chance(0.05) {
                // It may die twice, and it may move once it is dead.
                let victim = TurtleRow(turtle.row().0 / 2);
                turtle.kill(victim);
                hop(&mut turtle.turtle(victim));
            }
            match turtle.rng().below(oddity_in) {
                0 | 1 => _ = Probe.create_turtle_from_parent(turtle),
                2 => _ = turtle.move_to((3.25, 3.5)),
                3 => _ = turtle.move_to(World::position(turtle, TurtleRow(0))),
                4 => turtle.set_next_position((0.5, 0.5)),
                5 => turtle.set_newbie(TurtleRow(7), true),
                _ => hop(turtle),
            }
        };
        let script = two_kinds(on_lattice(lattice), 60, 40);
        let script = if exclusive { script.agent(Agent::new(0).exclusive()) } else { script };
        script.turtle("setup", hop).turtle("step", step).start().ticks(4);
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn queries_agree_with_brute_force_while_turtles_move_die_and_are_born(
        lattice in lattices(40),
        counts in (0..150_u32, 0..10_u32),
        largest_radius in prop_oneof![0.1..3.0, 0.1..60.0],
        seed in 0..1000_u64,
    ) {
        let step = move |turtle: &mut Turtle| {
            let (radius, kind) = (turtle.random() * largest_radius, turtle.rng().below(2));
            check_against_brute_force(turtle, radius, Kind(kind as u8));
            let anywhere = (turtle.random() * 40.0, turtle.random() * 40.0);
            match turtle.rng().below(8) {
                0 => turtle.die(),
                1 => _ = Probe.create_turtle_from_parent(turtle),
                2..5 => _ = turtle.move_to(anywhere),
                _ => turtle.forward(radius),
            }
        };
        let script = two_kinds(on_lattice(lattice), counts.0, counts.1).seed(seed);
        script.turtle("step", step).start().ticks(4);
    }
}
