//! An exploratory model of a black garden ant colony, its nest and its surroundings.
//!
//! ```
//! use formicary::{Blueprint, Setup};
//!
//! let colony = formicary_colony::Colony::new();
//! let mut run = colony.start(&Setup { seed: 7, ..Setup::default() })?;
//! run.step()?;
//! assert_eq!(run.tick(), 1);
//! # Ok::<(), formicary::Error>(())
//! ```

mod adult;
mod blueprint;
mod closing;
mod definitions;
mod environment;
mod lifecycle;
mod listed;
mod report;
mod save;
mod setup;
mod space;
mod state;
#[cfg(test)]
mod tests;
mod tick;
mod tools;
mod units;
pub mod validation;
mod view;

pub use blueprint::Colony;
