//! Each built-in model, tested for what it claims.

mod agents;
mod antz;
mod diffuse;
mod every_model;
mod life;

use formicary::data::Dataset;
use formicary::{Action, Owner, Setup, Simulation, StoreName, Value, Values};
use formicary_models::built_in;
use std::rc::Rc;

type Pairs<'a> = &'a [(&'a str, Value)];

fn values(pairs: Pairs) -> Values {
    pairs.iter().map(|(name, value)| (name.to_string(), value.clone())).collect()
}

struct Run {
    name: &'static str,
    setup: Setup,
    world: Box<dyn Simulation>,
}

impl Run {
    fn new(name: &'static str, params: Pairs) -> Self {
        Self::with(name, 1, params, None)
    }

    fn with(name: &'static str, seed: u64, params: Pairs, data: Option<Dataset>) -> Self {
        let model = built_in(name).unwrap();
        let params = model.declaration().complete_params(&values(params)).unwrap();
        let data = data.into_iter().map(Rc::new).collect();
        let setup = Setup { seed, params, data, overrides: model.own_overrides() };
        Self { name, world: model.start(&setup).unwrap(), setup }
    }

    fn ticks(&mut self, count: u32) -> &mut Self {
        (0..count).for_each(|_| self.world.step().unwrap());
        self
    }

    fn read(&mut self, measure: &str) -> f64 {
        let model = built_in(self.name).unwrap();
        let place = model.declaration().measures.iter().position(|own| own.name == measure);
        self.world.measure().unwrap()[place.unwrap()]
    }

    fn cells(&self, store: &str) -> Vec<f64> {
        let store = StoreName { owner: Owner::Patches, name: store.to_owned() };
        self.world.store_values(&store).unwrap()
    }

    fn digest(&mut self) -> String {
        self.world.fingerprint().unwrap().digest()
    }

    /// Uses a tool with its default arguments, and says whether it found anything to act on.
    fn click(&mut self, kind: &str, x: f64, y: f64) -> bool {
        let (model, place) = (built_in(self.name).unwrap(), [("x", x.into()), ("y", y.into())]);
        let args = model.declaration().tool(kind).unwrap().complete_args(&values(&place)).unwrap();
        self.world.intervene(&Action { kind: kind.to_owned(), args }, 0).unwrap()
    }
}
