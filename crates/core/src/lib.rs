//! A deterministic engine for agent-based models.

pub mod data;
mod declaration;
mod error;
pub mod input;
pub mod limits;
pub mod math;
mod packed;
pub mod project;
pub mod random;
mod scene;
mod simulation;
pub mod snapshot;
mod value;

pub use declaration::*;
pub use error::*;
pub use input::Input;
pub use packed::*;
pub use scene::*;
pub use simulation::*;
pub use value::*;
