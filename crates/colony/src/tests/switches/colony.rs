//! The switches of each colony's own processes.

use super::paired;
use crate::definitions::Process::*;
use crate::definitions::{Param, Preset};
use crate::tests::{colony_of, start};

#[test]
fn without_limits_the_limit_is_exceeded() {
    let mut world = colony_of(100);
    let limit = world.individuals() as f64 + 5.0;
    world.params[Param::IndividualLimit] = limit;
    let (on, off) = paired(Limits, world.clone(), |mut world| {
        world.peak_over(800, |world| world.individuals() as f64)
    });
    assert!(on == limit && off > limit + 10.0);
    assert!(world.total_over(8, "limit_hits") > 10.0);
}

#[test]
fn without_fertility_the_colony_dwindles() {
    let world = colony_of(100);
    let before = world.individuals() as f64;
    let (on, off) = paired(Fertility, world, |mut world| {
        world.run_days(20);
        world.individuals() as f64
    });
    assert!(off < before && before < on);
}

#[test]
fn without_seasonality_winter_brings_starvation() {
    let autumn = colony_of(60).on_day(290).with_reserves(3.0);
    let (on, off) = paired(Seasonality, autumn, |mut world| world.total_over(90, "died_starved"));
    assert!(off > 10.0 && off > 5.0 * on);
}

#[test]
fn without_the_brood_cycle_no_adults_emerge() {
    let (on, off) = paired(BroodCycle, colony_of(100), |mut world| world.total_over(15, "emerged"));
    assert!(on > 0.0 && off == 0.0);
}

#[test]
fn without_the_adult_cycle_adults_freeze() {
    let (on, off) = paired(AdultCycle, colony_of(100).without(&[Predators]), |mut world| {
        let before = world.adults.clone();
        world.run_ticks(20);
        before.iter().zip(&world.adults).filter(|(then, now)| then.pose != now.pose).count() as f64
    });
    assert!(on > 20.0 && off == 0.0);
}

#[test]
fn without_founding_a_lone_queen_rears_nobody() {
    let lone_queen = start(Preset::LoneQueen, &[]);
    let (on, off) = paired(Founding, lone_queen, |mut world| world.reading_after(55, "workers"));
    assert!(on > 0.0 && off == 0.0);
}
