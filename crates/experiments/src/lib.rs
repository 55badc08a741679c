#![doc = include_str!("../README.md")]

mod analysis;
mod design;
mod experiment;
mod factor;
mod plan;
mod range;
mod rows;
mod run;
mod sensitivity;
mod shard;
mod stop;

pub use analysis::{Analysis, Report};
pub use experiment::{Experiment, Manifest};
pub use plan::{Method, Plan, PlannedFile};
pub use rows::RunSplitter;
pub use run::Outcome;
pub use sensitivity::Effect;
pub use shard::{Shard, ShardFile, merge_order};
