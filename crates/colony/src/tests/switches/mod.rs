//! For each switch, one world is run with the process on and with it off, and must show the effect
//! that the ODD description names.

mod adult;
mod closing;
mod colony;
mod environment;

use crate::definitions::{Param, Process};
use crate::listed::Listed;
use crate::state::World;

/// What is observed with the process on, and with it off.
fn paired(process: Process, world: World, observe: impl Fn(World) -> f64) -> (f64, f64) {
    let (on, off) = (observe(world.clone()), observe(world.without(&[process])));
    println!("{process:?}: {on} when on, {off} when off");
    (on, off)
}

/// The default colony with many ravenous spiders about.
fn besieged() -> World {
    let mut world = super::colony_of(300);
    (world.params[Param::SpiderRest], world.params[Param::SpiderQuorum]) = (20.0, 1.0);
    for _ in 0..20 {
        let at = world.random_point();
        world.add_spider(at);
    }
    world
}

/// The most water that stands in the nest during a cloudburst, in millilitres.
fn flooding(world: World) -> f64 {
    world.after("rain", &[("depth", 100.0)]).peak_over(30, |world| world.colonies[0].nest.water())
}

#[test]
fn every_switch_has_a_paired_test() {
    let sources = [
        include_str!("environment.rs"),
        include_str!("colony.rs"),
        include_str!("adult.rs"),
        include_str!("closing.rs"),
    ];
    let code: String = sources.concat().split_whitespace().collect();
    for process in Process::ALL.iter().filter(|process| process.switch_name().is_some()) {
        assert!(code.contains(&format!("paired({process:?},")), "{process:?} has none");
    }
}
