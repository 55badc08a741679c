//! What an ant can carry in its jaws.

use super::Brood;
use crate::units::Energy;

/// A corpse or a pellet of waste.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Refuse {
    pub energy: Energy,
    pub is_corpse: bool,
    /// Windows until an infected corpse bursts with spores; 0 for anything else.
    pub bursts_in: u8,
}

impl Refuse {
    pub fn corpse(energy: Energy, is_infected: bool) -> Self {
        const TWO_DAYS: u8 = 20;
        Self { energy, is_corpse: true, bursts_in: if is_infected { TWO_DAYS } else { 0 } }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Load {
    #[default]
    Nothing,
    Prey(Energy),
    /// One parcel.
    Soil,
    Refuse(Refuse),
    Brood(Brood),
}

impl Load {
    #[inline]
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing)
    }

    pub fn energy(&self) -> Energy {
        match self {
            Self::Nothing | Self::Soil => 0,
            Self::Prey(energy) => *energy,
            Self::Refuse(refuse) => refuse.energy,
            Self::Brood(brood) => brood.body,
        }
    }
}
