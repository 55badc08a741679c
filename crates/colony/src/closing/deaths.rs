//! What the dead leave behind, and other waste.

use crate::definitions::{Param, Process};
use crate::space::Point;
use crate::state::{
    Brood, Caste, Count, Fate, Infection, Load, MOST_LITTER, Pose, Refuse, Stage, World,
};
use crate::units::{Energy, JOULE, PARCEL, WINDOW_DAYS, joules, per_window, share, withdraw};

pub const MOST_DEATH_RECORDS: usize = 500;
/// An item that has rotted to less than this is gone.
const DUST: Energy = joules(0.1);
const EATEN_PER_PELLET: Energy = 20 * JOULE;
const SPORES_IN_A_CORPSE: f32 = 20.0;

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
        self.file_record(slot, death);
    }

    /// Counts a death, and keeps its record among the latest. Guests are not counted.
    fn file_record(&mut self, slot: usize, death: Death) {
        let colony = &mut self.colonies[slot];
        colony.today.deaths[death.cause as usize] += i64::from(!death.caste.is_guest());
        if self.deaths.len() >= MOST_DEATH_RECORDS {
            self.deaths.drain(..MOST_DEATH_RECORDS / 2);
        }
        self.deaths.push(Death { tick: self.tick, colony: colony.id, ..death });
    }

    /// Books the end of an item of brood that has been taken from its room or its carrier.
    pub fn lose_brood(&mut self, slot: usize, brood: &Brood, pose: &Pose, cause: Fate) {
        self.colonies[slot].register.brood[brood.stage as usize] -= 1;
        if self.params.is_on(Process::DeathRecords) {
            let (at, stage) = (self.colonies[slot].nest.site, Some(brood.stage));
            self.file_record(
                slot,
                Death { id: brood.id, caste: brood.caste, stage, at, cause, ..Death::default() },
            );
        }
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

    /// Whatever energy the dead adult still holds goes into its corpse.
    pub fn leave_corpse(&mut self, index: usize) {
        let ant = &mut self.adults[index];
        if matches!(ant.fate, Some(Fate::Predator | Fate::Flight | Fate::Emigrated | Fate::Removed))
        {
            return;
        }
        let corpse = Refuse::corpse(ant.energy(), ant.infection == Infection::Infected);
        let pose = ant.pose;
        (ant.body, ant.reserve, ant.crop) = Default::default();
        match &mut ant.load {
            Load::Nothing | Load::Soil => {}
            Load::Prey(energy)
            | Load::Refuse(Refuse { energy, .. })
            | Load::Brood(Brood { body: energy, .. }) => {
                *energy = 0;
            }
        }
        self.leave_refuse(&pose, corpse);
    }

    pub fn leave_refuse(&mut self, pose: &Pose, item: Refuse) {
        if pose.is_indoors() {
            let nest = &mut self.colonies[usize::from(pose.nest)].nest;
            let room = nest.room_near(pose.chamber);
            if nest[room].refuse.len() < MOST_LITTER {
                return nest[room].refuse.push(item);
            }
        } else if self.surface.litter.len() < MOST_LITTER {
            self.surface.litter_counts[pose.at.cell()] += 1;
            return self.surface.litter.push((pose.at.cell() as u16, item));
        }
        self.ledgers.energy.left += item.energy;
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
                Load::Brood(brood) => colony.register.brood[brood.stage as usize] -= 1,
                _ => {}
            }
        }
        if !departed.is_empty() {
            // No id is 0, so it can mark those that go.
            departed.iter().for_each(|&index| self.adults[index].id = 0);
            self.adults.retain(|ant| ant.id != 0);
        }
        self.rebuild_neighbourhood(self.params.is_on(Process::Neighbourhood));
    }

    pub fn make_and_rot_waste(&mut self) {
        if !self.window_closes() {
            return;
        }
        for index in 0..self.adults.len() {
            let ant = &mut self.adults[index];
            if ant.eaten >= EATEN_PER_PELLET && ant.reserve > JOULE {
                ant.eaten = 0;
                let pellet =
                    Refuse { energy: withdraw(&mut ant.reserve, JOULE), ..Refuse::default() };
                let pose = ant.pose;
                self.leave_refuse(&pose, pellet);
            }
        }
        self.rot_refuse();
    }

    fn rot_refuse(&mut self) {
        let (decay, rotted) = (per_window(0.05), &mut self.ledgers.energy.left);
        let mut lasts = |item: &mut Refuse| {
            let lost = if item.energy < DUST { item.energy } else { share(item.energy, decay) };
            item.energy -= lost;
            item.bursts_in = item.bursts_in.saturating_sub(1);
            *rotted += lost;
            item.energy > 0
        };
        let counts = &mut self.surface.litter_counts;
        self.surface.litter.retain_mut(|(cell, item)| {
            let lasts = lasts(item);
            counts[usize::from(*cell)] -= u16::from(!lasts);
            lasts
        });
        let shed = (self.params[Param::SporeRelease] * WINDOW_DAYS) as f32;
        for room in self.colonies.iter_mut().flat_map(|colony| &mut colony.nest.chambers) {
            if self.params.is_on(Process::Disease) {
                let bursting = room.refuse.iter().filter(|item| item.bursts_in == 1).count();
                let spores = shed * room.refuse.len() as f32 + SPORES_IN_A_CORPSE * bursting as f32;
                room.spores += spores * room.climate.mildew;
            }
            room.refuse.retain_mut(&mut lasts);
        }
    }
}
