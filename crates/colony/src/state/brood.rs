//! Eggs, larvae and pupae.

use super::Caste;
use crate::listed::listed;
use crate::units::{Energy, WINDOW_DAYS, joules};

listed! {
    Stage {
        Egg = "egg",
        Larva = "larva",
        Pupa = "pupa",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Brood {
    pub id: u32,
    pub stage: Stage,
    pub caste: Caste,
    /// Whether a foundress laid it, to become a small worker.
    pub small: bool,
    /// Windows since a growing larva was fed.
    pub unfed: u8,
    /// The share of this stage's degree-days that it has had.
    pub development: f32,
    /// The shares of its sugar and of its protein that it has eaten, each from 0 to 1.
    pub sugar: f32,
    pub protein: f32,
    pub body: Energy,
}

pub const EGG_ENERGY: Energy = joules(0.1);

impl Brood {
    pub fn wants_sugar(&self) -> bool {
        self.stage == Stage::Larva && self.sugar < 1.0
    }

    pub fn wants_protein(&self) -> bool {
        self.stage == Stage::Larva && self.protein < 1.0
    }

    pub fn wants_food(&self) -> bool {
        self.wants_sugar() || self.wants_protein()
    }

    /// Whether it has gone this many days without the food it needs.
    pub fn is_hungry(&self, days: f64) -> bool {
        self.wants_food() && f64::from(self.unfed) * WINDOW_DAYS >= days
    }

    /// All that it must eat as a larva, given what a worker must.
    pub fn appetite(&self, worker_joules: f64) -> Energy {
        let scale = match (self.caste, self.small) {
            (Caste::Gyne, _) => 3.75,
            (_, true) => 0.625,
            (_, false) => 1.0,
        };
        joules(worker_joules * scale)
    }
}
