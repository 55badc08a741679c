//! Trajectories, edges and collisions.

use crate::probe::*;
use formicary::ErrorCode;
use formicary::prelude::*;
use formicary::project::Wrap;
use proptest::prelude::*;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};

fn walker(x: f64, y: f64, theta: f64) -> Agent {
    Agent::starting([Specs::at(x, y).facing(theta)])
}

/// The first turtle's x, y and heading after one tick.
#[track_caller]
fn assert_pose(script: Script, expected: [f64; 3]) {
    let pose = |world: &mut World| (world.position(TurtleRow(0)), world.heading(TurtleRow(0)));
    let ((x, y), theta) = script.start().ticks(1).with(pose);
    let errors = [x - expected[0], y - expected[1], math::turn_between(theta, expected[2])];
    assert!(errors.iter().all(|error| error.abs() < 1e-12), "{:?}", [x, y, theta]);
}

#[test]
fn a_trajectory_follows_cos_and_sin_with_y_growing_downward() {
    for script in both_lifecycles(9, 9) {
        assert_pose(script.agent(walker(4.0, 4.0, FRAC_PI_2).speed(2.0)), [4.0, 6.0, FRAC_PI_2]);
    }
}

#[test]
fn a_turn_and_a_speed_written_before_the_base_step_affect_this_move() {
    let script = aligned(9, 9).agent(walker(4.0, 4.0, 0.0)).turtle("step", |turtle| {
        turtle.set_next_theta(FRAC_PI_2);
        turtle.set_next_speed(3.0);
        Probe.base_turtle_step(turtle);
    });
    assert_pose(script, [4.0, 7.0, FRAC_PI_2]);
}

#[test]
fn a_turn_written_after_the_base_step_affects_only_later_moves() {
    let script = aligned(9, 9).agent(walker(4.0, 4.0, 0.0)).turtle("step", |turtle| {
        Probe.base_turtle_step(turtle);
        turtle.set_next_theta(FRAC_PI_2);
    });
    assert_pose(script, [5.0, 4.0, FRAC_PI_2]);
}

#[test]
fn under_next_location_the_base_step_moves_nothing_and_the_rule_chooses() {
    let script = aligned(9, 9).agent(standing(&[(4.0, 4.0)]));
    assert_pose(script.clone(), [4.0, 4.0, 0.0]);
    let script = script.turtle("step", |turtle| {
        turtle.set_next_position((-1.0, 11.0));
        Probe.base_turtle_step(turtle);
        assert_eq!((turtle.position(), turtle.next_position()), ((4.0, 4.0), (8.0, 2.0)));
    });
    assert_pose(script, [8.0, 2.0, 0.0]);
}

#[test]
fn forward_is_a_next_state_move_and_two_moves_add_up() {
    let script = aligned(9, 9).agent(walker(1.0, 1.0, 0.0)).turtle("step", |turtle| {
        turtle.forward(2.5);
        assert_eq!(turtle.position(), (1.0, 1.0));
        Probe.base_turtle_step(turtle);
    });
    assert_pose(script, [4.5, 1.0, 0.0]);
}

#[test]
fn each_axis_wraps_or_reflects_by_itself() {
    let agent = walker(8.5, 8.5, FRAC_PI_4).speed(2.0 * SQRT_2);
    let wrapping = |x, y| {
        let wrap = Some(Wrap::Axes { x, y });
        aligned(9, 9).cell(|cell| Cell { wrap, ..cell }).agent(agent.clone())
    };
    assert_pose(wrapping(true, true), [1.5, 1.5, FRAC_PI_4]);
    assert_pose(wrapping(true, false), [1.5, 7.5, -FRAC_PI_4]);
    assert_pose(wrapping(false, true), [7.5, 1.5, 3.0 * FRAC_PI_4]);
    assert_pose(wrapping(false, false), [7.5, 7.5, 5.0 * FRAC_PI_4]);
}

#[test]
fn a_move_longer_than_the_world_bounces_as_often_as_it_must() {
    let script = |theta, speed| aligned(4, 4).bounded().agent(walker(1.0, 1.0, theta).speed(speed));
    assert_pose(script(0.0, 9.0), [2.0, 1.0, 0.0]);
    assert_pose(script(0.0, 13.0), [2.0, 1.0, PI]);
    assert_pose(script(PI, 6.0), [3.0, 1.0, PI]);
}

#[test]
fn a_stopping_trajectory_ends_where_it_meets_the_edge() {
    let agent = walker(8.0, 2.0, FRAC_PI_4).speed(5.0).edge(Edge::Stop);
    assert_pose(aligned(9, 9).bounded().agent(agent), [9.0, 3.0, FRAC_PI_4]);
}

#[test]
fn a_deadly_edge_kills_only_where_the_world_does_not_wrap() {
    let script = aligned(9, 9).agent(walker(8.5, 2.0, 0.0).edge(Edge::Die));
    assert_eq!(script.start().ticks(1).ids(), [0]);
    assert!(script.bounded().start().ticks(1).ids().is_empty());
}

#[test]
fn a_position_that_is_not_a_number_names_its_turtle_hook_and_tick() {
    let rules: [fn(&mut Turtle); 3] = [
        |turtle| _ = turtle.move_to((f64::NAN, 1.0)),
        |turtle| turtle.set_next_position((1.0, f64::INFINITY)),
        |turtle| {
            turtle.set_next_theta(f64::NAN);
            Probe.base_turtle_step(turtle);
        },
    ];
    for rule in rules {
        let mut run = aligned(9, 9).agent(Agent::new(1)).turtle("step", rule).start();
        let error = run.step().unwrap_err();
        assert_eq!(error.code, ErrorCode::Model);
        assert!(error.message.starts_with("Sheep 0 "), "{error}");
        assert!(error.message.ends_with("(in the turtle Step hook, at tick 0)"), "{error}");
    }
}

/// Exclusive turtles in a row of cells, each stepping one cell to the right.
fn queue(cells: &[f64]) -> Vec<f64> {
    let starts: Vec<_> = cells.iter().map(|cell| Specs::at(cell + 0.5, 0.5).facing(0.0)).collect();
    let mut run = aligned(9, 1).agent(Agent::starting(starts).exclusive()).start();
    run.ticks(1).positions().iter().map(|(x, _)| x - 0.5).collect()
}

#[test]
fn an_exclusive_move_is_refused_if_the_patch_is_taken_at_that_point_of_the_commit() {
    assert_eq!(queue(&[2.0, 1.0, 0.0]), [3.0, 2.0, 1.0]);
    assert_eq!(queue(&[0.0, 1.0, 2.0]), [0.0, 1.0, 3.0]);
}

#[test]
fn an_immediate_exclusive_move_says_whether_it_was_made() {
    let mut run = aligned(3, 1).agent(standing(&[(0.5, 0.5), (1.5, 0.5)]).exclusive()).start();
    let moves =
        run.with(|world| [1.5, 0.25, 2.5].map(|x| world.turtle(TurtleRow(0)).move_to((x, 0.5))));
    assert_eq!((moves, run.positions()), ([false, true, true], vec![(2.5, 0.5), (1.5, 0.5)]));
}

#[test]
fn exclusive_turtles_can_fill_the_world_but_not_overfill_it() {
    let filled = |count: u32| aligned(4, 4).agent(Agent::new(count).exclusive());
    assert_eq!(filled(16).start().with(World::random_empty_patch), None);
    assert!(filled(17).refusal().message.starts_with("17 exclusive turtles cannot fit on 16"));
}

#[test]
fn a_move_to_nowhere_among_many_ordinary_ones_names_its_turtle() {
    for (heading, distance) in [(f64::NAN, 1.0), (0.0, f64::INFINITY), (1.0, f64::NAN)] {
        let step = move |turtle: &mut Turtle| {
            let (heading, distance) =
                if turtle.id() == 41 { (heading, distance) } else { (1.0, 1.0) };
            turtle.set_theta(heading);
            turtle.forward(distance);
        };
        let mut run = aligned(9, 9).agent(Agent::new(100)).turtle("step", step).start();
        let message = run.step().unwrap_err().message;
        assert!(message.starts_with("Sheep 41 with heading"), "{message}");
    }
}

fn send_off_a_child(parent: &mut Turtle) {
    Probe.create_turtle_from_parent(parent).unwrap().forward(1.0);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn moves_worked_out_together_give_the_bits_of_moves_looked_at_one_by_one(
        lattice in lattices(12),
        speed in prop_oneof![0.0..2.0, 0.0..50.0],
        oddity_in in prop_oneof![Just(8_u32), Just(400)],
    ) {
        let digest = |looks: bool| {
            let step = move |turtle: &mut Turtle| {
                let heading = turtle.rng().angle();
                let is_distant = turtle.rng().below(oddity_in) == 0;
                turtle.set_theta(if is_distant { 1e9 * heading } else { heading });
                turtle.forward(speed);
                if looks {
                    turtle.next_position();
                }
                match turtle.rng().below(oddity_in) {
                    0 => turtle.forward(1.0),
                    1 => _ = turtle.move_to((heading, heading)),
                    2 => turtle.set_next_position((heading, heading)),
                    3 => turtle.set_next_theta(1e9 * heading),
                    4 => turtle.turtle(TurtleRow(0)).forward(1.0),
                    5 => send_off_a_child(turtle),
                    6 => turtle.die(),
                    _ => {}
                }
            };
            let script = on_lattice(lattice).agent(Agent::new(150)).turtle("step", step);
            script.start().ticks(5).digest()
        };
        prop_assert_eq!(digest(false), digest(true));
    }

    #[test]
    fn the_patch_ahead_is_the_one_under_the_exact_point(
        lattice in lattices(200),
        distance in prop_oneof![Just(1.0), -3.0..3.0, 0.0..100.0, Just(262_144.0)],
    ) {
        on_lattice(lattice).agent(Agent::new(1)).start().with(move |world| {
            let (space, mut turtle) = (*world.space(), world.turtle(TurtleRow(0)));
            for _ in 0..300 {
                // Half of the turtles stand on a corner and face along a border.
                let (x, y) = (turtle.random() * space.x.length, turtle.random() * space.y.length);
                let (angle, is_square) = (turtle.rng().between(-9.0, 9.0), turtle.random() < 0.5);
                let scale = *turtle.rng().pick(&[1.0, 1.0, 1e6, 1e13]).unwrap();
                let turn = if is_square { angle.floor() * FRAC_PI_2 } else { angle * scale };
                turtle.move_to(if is_square { (x.floor(), y.floor()) } else { (x, y) });
                turtle.set_theta(0.0);
                let ((x, y), (cos, sin)) = (turtle.position(), math::direction(turn));
                let under = space.patch_under(x + distance * cos, y + distance * sin);
                assert_eq!(turtle.patch_ahead(distance, turn), under, "({x}, {y}) by {turn}");
            }
        });
    }

    #[test]
    fn turtles_stay_in_the_world_and_exclusive_ones_never_share_a_patch(
        lattice in lattices(12),
        edge in prop::sample::select(vec![Edge::Bounce, Edge::Stop, Edge::Die]),
        speed in prop_oneof![0.0..2.0, 0.0..50.0],
        exclusive: bool,
    ) {
        let agent = Agent::new((lattice.cols * lattice.rows).div_ceil(2)).edge(edge).speed(speed);
        let step = |turtle: &mut Turtle| match turtle.rng().below(8) {
            0 => turtle.die(),
            1 => send_off_a_child(turtle),
            2 => _ = turtle.move_to((turtle.position().1, turtle.position().0)),
            _ => Probe.base_turtle_step(turtle),
        };
        let agent = if exclusive { agent.exclusive() } else { agent };
        let mut run = on_lattice(lattice).agent(agent).turtle("step", step).start();
        for _ in 0..10 {
            run.ticks(1).with(move |world| {
                let space = *world.space();
                let mut patches: Vec<_> = world.turtles().map(|own| world.patch_of(own)).collect();
                for (x, y) in world.turtles().map(|turtle| world.position(turtle)) {
                    assert!(space.x.contains(x) && space.y.contains(y), "({x}, {y})");
                }
                patches.sort();
                patches.dedup();
                assert!(!exclusive || patches.len() == world.turtle_count() as usize);
                let taken = world.patches().filter(|&patch| !world.is_empty(patch));
                assert_eq!(taken.collect::<Vec<_>>(), patches);
            });
        }
    }
}
