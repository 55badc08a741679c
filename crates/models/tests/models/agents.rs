use crate::Run;
use formicary::math;
use std::f64::consts::PI;

fn walkers(turn: f64) -> Run {
    let side = || 1000.into();
    Run::new(
        "agents",
        &[("count", 10_000.into()), ("turn", turn.into()), ("cols", side()), ("rows", side())],
    )
}

/// Kareiva and Shigesada (1983), for a correlated walk whose turns have the mean cosine c.
fn expected_spread(turn: f64, ticks: f64) -> f64 {
    let (step, c) = (0.5, math::sin(turn) / turn);
    let memory = 2.0 * c / (1.0 - c) * (ticks - (1.0 - math::pow(c, ticks)) / (1.0 - c));
    step * step * (ticks + memory)
}

#[test]
fn mean_squared_distance_grows_as_that_of_a_correlated_random_walk() {
    for turn in [1.0, PI] {
        let mut run = walkers(turn);
        for ticks in [50.0, 100.0, 150.0] {
            let (spread, expected) = (run.ticks(50).read("msd"), expected_spread(turn, ticks));
            assert!((spread / expected - 1.0).abs() < 0.03, "{spread} at {ticks}, not {expected}");
        }
    }
}

#[test]
fn without_turning_the_spread_is_a_parabola_and_a_new_speed_applies_at_once() {
    let mut run = walkers(0.0);
    assert!((run.ticks(20).read("msd") - 100.0).abs() < 1e-9);
    run.world.set_param("speed", &2.0.into(), 0).unwrap();
    assert!((run.ticks(5).read("msd") - 400.0).abs() < 1e-9);
}

#[test]
fn walkers_can_be_added_and_removed() {
    let mut run = Run::new("agents", &[]);
    assert!(run.click("add", 5.0, 5.0));
    assert_eq!(run.read("walkers"), 650.0);
    assert!(run.click("remove", 6.0, 5.0));
    assert!(!run.click("remove", 6.0, 5.0));
    assert_eq!(run.read("walkers"), 600.0);
}
