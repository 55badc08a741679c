//! Current and next values.

use crate::probe::*;
use formicary::prelude::*;
use proptest::prelude::*;

const FIRST: PatchId = PatchId(0);

fn current_and_next(world: &mut World) -> (f64, f64) {
    (world.read(FIRST, HEAT), world.read_next(FIRST, HEAT))
}

#[test]
fn a_next_value_that_nobody_wrote_reads_as_the_current_one() {
    let mut run = aligned(2, 1).start();
    run.with(|world| world.write_next(FIRST, HEAT, 1.0));
    run.ticks(1).with(|world| world.write(FIRST, HEAT, 2.0));
    assert_eq!(run.with(current_and_next), (2.0, 2.0));
}

#[test]
fn the_last_write_of_a_next_value_wins() {
    let write_id = |patch: &mut Patch| {
        let id = patch.id().0;
        patch.write_next(FIRST, HEAT, id.into());
    };
    let mut run = aligned(3, 1).visit_all().patch("step", write_id).start();
    assert_eq!(run.ticks(1).heat(), [2.0, 0.0, 0.0]);
}

#[test]
fn an_immediate_write_leaves_a_pending_value_intact() {
    let mut run = aligned(2, 1).start();
    run.with(|world| {
        world.write_next(FIRST, HEAT, 1.0);
        world.write(FIRST, HEAT, 2.0);
    });
    assert_eq!(run.with(current_and_next), (2.0, 1.0));
    assert_eq!(run.ticks(1).with(current_and_next), (1.0, 1.0));
}

#[test]
fn a_next_value_written_in_a_shift_hook_commits_at_the_following_shift() {
    let script = aligned(1, 1).agent(Agent::new(1));
    let write_tick = |turtle: &mut Turtle| {
        let tick = turtle.tick() as f64;
        turtle.write_next(FIRST, HEAT, tick + 1.0);
    };
    let mut run = script.turtle("shift", write_tick).start();
    assert_eq!(run.ticks(1).with(current_and_next), (0.0, 1.0));
    assert_eq!(run.ticks(1).with(current_and_next), (1.0, 2.0));
}

#[test]
fn next_values_written_patch_by_patch_are_like_any_others() {
    for (written, is_dropped) in [(1, false), (40, false), (70, false), (40, true), (70, true)] {
        let story = |write: fn(&mut World, PatchId, f64)| {
            let mut run = aligned(10, 7).start();
            run.with(move |world| {
                world.restore_on_reset(HEAT);
                world.write_next(PatchId(69), HEAT, 3.0);
                (0..written).for_each(|id| write(world, PatchId(id), f64::from(id) + 1.0));
                if is_dropped {
                    Probe.base_patch_reset(&mut world.patch(PatchId(2)));
                }
            });
            (run.with(current_and_next), run.digest(), run.ticks(1).heat(), run.digest())
        };
        let in_turn = story(|world, patch, value| world.patch(patch).set_next(HEAT, value));
        assert_eq!(in_turn, story(|world, patch, value| world.write_next(patch, HEAT, value)));
        assert_eq!(in_turn.0, (0.0, 1.0));
    }
}

#[test]
fn declaring_a_store_again_finds_the_same_one() {
    assert_eq!(aligned(1, 1).start().with(|world| world.patch_store("heat", 9.0)), HEAT);
}

#[derive(Clone, Copy, Debug)]
enum Event {
    Write(usize, f64),
    WriteNext(usize, f64),
    WriteEveryNext(f64),
    Birth,
    Death(usize),
    Tick,
}

fn events() -> impl Strategy<Value = Event> {
    let (place, value) = (0..1000_usize, -9.0..9.0);
    prop_oneof![
        2 => (place.clone(), value.clone()).prop_map(|(at, value)| Event::Write(at, value)),
        6 => (place.clone(), value.clone()).prop_map(|(at, value)| Event::WriteNext(at, value)),
        1 => value.prop_map(Event::WriteEveryNext),
        3 => Just(Event::Birth),
        2 => place.prop_map(Event::Death),
        2 => Just(Event::Tick),
    ]
}

/// Plays one event on a plain list of (current, pending) pairs.
fn expect(turtles: &mut Vec<(f64, Option<f64>)>, event: Event) {
    let count = turtles.len();
    match event {
        Event::Write(at, value) => turtles[at % count].0 = value,
        Event::WriteNext(at, value) => turtles[at % count].1 = Some(value),
        Event::WriteEveryNext(value) => turtles.iter_mut().for_each(|own| own.1 = Some(value)),
        Event::Birth => turtles.push((5.0, None)),
        Event::Death(at) => _ = turtles.remove(at % count),
        Event::Tick => turtles.iter_mut().for_each(|own| own.0 = own.1.take().unwrap_or(own.0)),
    }
}

fn play(world: &mut World, event: Event) {
    let count = world.turtle_count();
    let row = |at: usize| TurtleRow(at as u32 % count);
    match event {
        Event::Write(at, value) => world.write(row(at), ENERGY, value),
        Event::WriteNext(at, value) => world.write_next(row(at), ENERGY, value),
        Event::WriteEveryNext(value) => {
            world.turtles().for_each(|turtle| world.write_next(turtle, ENERGY, value));
        }
        Event::Birth => _ = Probe.create_turtle_from_specs(world, SHEEP, &Specs::default()),
        Event::Death(at) => world.kill(row(at)),
        Event::Tick => {}
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn values_follow_their_turtles_through_births_deaths_and_commits(
        count in 40..70_u32,
        events in prop::collection::vec(events(), 1..100),
    ) {
        let mut run = aligned(3, 3).agent(Agent::new(count)).start();
        let mut expected = vec![(5.0, None); count as usize];
        for event in events {
            expect(&mut expected, event);
            run.ticks(matches!(event, Event::Tick).into()).with(move |world| play(world, event));
            let actual: Vec<_> = run.with(|world| {
                let pair = |own| (world.read(own, ENERGY), world.read_next(own, ENERGY));
                world.turtles().map(pair).collect()
            });
            let pairs = expected.iter().map(|&(now, next)| (now, next.unwrap_or(now)));
            prop_assert_eq!(actual, pairs.collect::<Vec<_>>());
        }
    }
}
