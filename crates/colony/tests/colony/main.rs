//! The model through its public interface.

mod docs;
mod grids;
mod interface;
mod patterns;

use formicary::{Blueprint, Setup, Simulation, Value};
use formicary_colony::Colony;

fn setup(seed: u64, params: &[(&str, Value)]) -> Setup {
    let params = params.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect();
    Setup { seed, params, ..Setup::default() }
}

fn start(seed: u64, params: &[(&str, Value)]) -> Box<dyn Simulation> {
    Colony::new().start(&setup(seed, params)).unwrap()
}

fn run(simulation: &mut dyn Simulation, ticks: u64) {
    (0..ticks).for_each(|_| simulation.step().unwrap());
}

fn reading(simulation: &mut dyn Simulation, name: &str) -> f64 {
    let colony = Colony::new();
    let index = colony.declaration().measures.iter().position(|measure| measure.name == name);
    simulation.measure().unwrap()[index.unwrap()]
}
