//! Experiments on models whose answers are known.

mod sensitivity;
mod shards;
mod support;
mod sweeps;
