//! The one definition of each process and parameter. The tick, the declared inputs and the ODD
//! description are all made from these.

mod parameters;
mod params;
mod processes;
mod references;

pub use parameters::{Param, Parameter};
pub use params::{Params, Preset, inputs, modes};
pub use processes::{Pace, Process};
pub use references::REFERENCES;
