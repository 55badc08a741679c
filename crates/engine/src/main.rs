//! Registers the built-in models. A crate with models of its own looks just like this.

use formicary_colony::Colony;
use formicary_models::{Agents, Antz, Diffuse, Life};
use formicary_wasm::{register, register_blueprint};

fn main() {
    register::<Agents>();
    register::<Life>();
    register::<Diffuse>();
    register::<Antz>();
    register_blueprint(Colony::new());
}
