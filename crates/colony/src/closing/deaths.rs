//! Recording the dead, and taking them out of the world.

use crate::definitions::Process;
use crate::space::Point;
use crate::state::{Brood, Caste, Count, Fate, Load, Pose, Refuse, Stage, Task, World};
use crate::units::PARCEL;

pub const MOST_DEATH_RECORDS: usize = 500;

#[derive(Clone, Copy, Debug, Default)]
pub struct Death {
    pub tick: u64,
    pub id: u32,
    /// Its colony's id.
    pub colony: u32,
    pub caste: Caste,
    /// The stage of one that died as brood.
    pub stage: Option<Stage>,
    pub age: u32,
    pub at: Point,
    pub cause: Fate,
}

impl World {
    /// The places of the adults that have died or left.
    pub fn list_the_dead(&self) -> Vec<usize> {
        (0..self.adults.len()).filter(|&index| self.adults[index].fate.is_some()).collect()
    }

    pub fn record_death(&mut self, index: usize) {
        let ant = &self.adults[index];
        let (slot, cause) = (usize::from(ant.colony), ant.fate.unwrap_or_default());
        let death = Death {
            id: ant.id,
            caste: ant.caste,
            age: ant.age,
            at: ant.pose.at,
            cause,
            ..Death::default()
        };
        let was_foraging = ant.task == Task::Forage && cause != Fate::Removed;
        self.colonies[slot].today[Count::ForagersLost] += i64::from(was_foraging);
        self.add_death_record(slot, death);
    }

    /// Counts a death, and keeps its record among the latest. Guests are not counted.
    fn add_death_record(&mut self, slot: usize, death: Death) {
        let colony = &mut self.colonies[slot];
        colony.today.deaths[death.cause as usize] += i64::from(!death.caste.is_guest());
        if self.deaths.len() >= MOST_DEATH_RECORDS {
            self.deaths.drain(..MOST_DEATH_RECORDS / 2);
        }
        let death = Death { tick: self.tick, colony: colony.id, ..death };
        let age = if death.stage.is_some() { self.age_of_brood(death.id) } else { Some(death.age) };
        self.deaths.push(death);
        self.new_deaths.push((death, age));
    }

    /// Records the death of an item of brood that has been taken from its room or its carrier.
    pub fn lose_brood(&mut self, slot: usize, brood: &Brood, pose: &Pose, cause: Fate) {
        self.colonies[slot].register.brood[brood.stage as usize] -= 1;
        if self.params.is_on(Process::DeathRecords) {
            let (at, stage) = (self.colonies[slot].nest.site, Some(brood.stage));
            let Brood { id, caste, .. } = *brood;
            self.add_death_record(slot, Death { id, caste, stage, at, cause, ..Death::default() });
        }
        self.laid_at.remove(&brood.id);
        if cause == Fate::Brood && self.params.is_on(Process::Waste) {
            self.leave_refuse(pose, Refuse { energy: brood.body, ..Refuse::default() });
        } else {
            self.ledgers.energy.left += brood.body;
        }
    }

    pub fn drop_load_of(&mut self, index: usize) {
        let mut ant = std::mem::take(&mut self.adults[index]);
        self.put_down(&mut ant);
        self.adults[index] = ant;
    }

    /// Takes adults out of the list, with all that they still hold, and rebuilds the neighbourhood.
    pub fn remove_adults(&mut self, departed: &[usize]) {
        for &index in departed {
            let ant = &self.adults[index];
            let colony = &mut self.colonies[usize::from(ant.colony)];
            self.ledgers.energy.left += ant.energy();
            colony.register.adults[ant.caste as usize] -= 1;
            colony.today[Count::Emigrated] += i64::from(ant.fate == Some(Fate::Emigrated));
            match ant.load {
                Load::Soil => self.ledgers.soil.left += PARCEL,
                Load::Brood(brood) => {
                    colony.register.brood[brood.stage as usize] -= 1;
                    self.laid_at.remove(&brood.id);
                }
                _ => {}
            }
        }
        if !departed.is_empty() {
            // No id is 0, so it can mark those that go.
            departed.iter().for_each(|&index| self.adults[index].id = 0);
            self.adults.retain(|ant| ant.id != 0);
        }
        let contacts = self.params.is_on(Process::Neighbourhood);
        self.neighbourhood.rebuild(&self.adults, &mut self.colonies, contacts);
    }
}
