use crate::Run;
use formicary::math;

#[test]
fn without_cooling_the_total_is_all_that_the_embers_gave() {
    let mut run = Run::new("diffuse", &[("cooling", 0.0.into())]);
    assert_eq!(run.read("heat"), 14.0 * 14.0);
    assert!((run.ticks(100).read("heat") - 101.0 * 14.0 * 14.0).abs() < 1e-6);
}

#[test]
fn with_cooling_the_total_settles_where_gain_equals_loss() {
    let mut run = Run::new("diffuse", &[("cooling", 0.2.into())]);
    assert!((run.ticks(150).read("heat") - 14.0 * 14.0 * 0.8 / 0.2).abs() < 1e-6);
}

/// Six of the eight shares move one column, so each tick adds 3/4 of the rate to the variance.
#[test]
fn a_point_of_heat_spreads_with_a_variance_proportional_to_time() {
    let mut run = Run::new("diffuse", &[("embers", 0.into()), ("cooling", 0.0.into())]);
    run.click("warm", 80.0, 60.0);
    let variance = |run: &mut Run| {
        let square =
            |(cell, heat): (usize, &f64)| heat * math::pow((cell % 160) as f64 - 80.0, 2.0);
        run.cells("heat").iter().enumerate().map(square).sum::<f64>() / run.read("heat")
    };
    let before = variance(&mut run);
    assert!((variance(run.ticks(40)) - before - 40.0 * 0.75 * 0.6).abs() < 1e-9);
}
