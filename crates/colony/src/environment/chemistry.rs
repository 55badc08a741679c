//! Odours: what adults smell of, what they expect, and what happens when two meet.

use super::{Neighbourhood, pairs};
use crate::definitions::{Param, Process};
use crate::state::{Adult, Caste, Colony, Count, MOST_CHAMBERS, Odour, World, members};
use crate::units::{TICKS_PER_DAY, WINDOW_DAYS};
use formicary::math;
use formicary::random::Purpose;

const PER_WINDOW: f32 = WINDOW_DAYS as f32;
const PER_TICK: f32 = 1.0 / TICKS_PER_DAY as f32;
/// What a cricket smells of before it has copied anyone.
const CRICKET_GENOTYPE: Odour = Odour([0.95, 0.05, 0.95, 0.05, 0.95, 0.05, 0.95, 0.05]);

impl World {
    pub fn prepare_social_chemistry(&mut self) {
        for ant in &mut self.adults {
            if ant.caste == Caste::Cricket {
                ant.label.relax(&CRICKET_GENOTYPE, 0.2 * PER_WINDOW);
                continue;
            }
            let genotype = self.colonies[usize::from(ant.colony)].genotype.variant(ant.id);
            ant.label.relax(&genotype, 0.05 * PER_WINDOW);
            if ant.pose.is_indoors() {
                let nest = &mut self.colonies[usize::from(ant.pose.nest)].nest;
                let room = nest.room_near(ant.pose.chamber);
                ant.label.relax(&nest[room].odour, 0.2 * PER_WINDOW);
                ant.template.relax(&nest[room].odour, 0.3 * PER_WINDOW);
                if ant.caste == Caste::Queen {
                    nest[room].queen_signal = 1.0;
                }
            }
        }
    }

    pub fn hold_chemical_encounters(&mut self) {
        const ONE_IN_TEN: u32 = u32::MAX / 10;
        self.draw_for(const { Purpose::named("colony encounters") });
        let mut meetings = std::mem::take(&mut self.neighbourhood.meetings);
        let (bins, random) = (&self.neighbourhood, &mut self.random);
        let mut meet_in = |bin: usize, at_entrance: bool| {
            let members = bins.members(bin);
            if members.len() > 1 {
                let candidates = pairs(members, random);
                let meets = |_: &_| at_entrance || random.word() < ONE_IN_TEN;
                meetings.extend(candidates.filter(meets));
            }
        };
        for (slot, colony) in self.colonies.iter().enumerate() {
            for index in colony.nest.indices() {
                meet_in(Neighbourhood::bin(slot, index), colony.nest[index].is_entrance);
                meet_in(Neighbourhood::bin(slot, index) + 1, false);
            }
        }
        for (bin, &cell) in bins.surface_bins().zip(&bins.cells) {
            let is_doorstep = |colony: &Colony| colony.nest.site.cell() == cell.into();
            meet_in(bin, bins.members(bin).len() > 1 && self.colonies.iter().any(is_doorstep));
        }
        let mut adults = std::mem::take(&mut self.adults);
        for &pair in &meetings {
            if let Ok([first, second]) = adults.get_disjoint_mut(pair) {
                self.meet(first, second);
            }
        }
        self.adults = adults;
        self.neighbourhood.meetings = meetings;
    }

    fn meet(&mut self, first: &mut Adult, second: &mut Adult) {
        let rejected = self.inspect_partner(first, second) | self.inspect_partner(second, first);
        let (first_label, second_label) = (first.label, second.label);
        let mimicry = self.params.is_on(Process::Mimicry);
        for (adult, partners_label) in [(first, second_label), (second, first_label)] {
            if adult.caste == Caste::Cricket && mimicry {
                adult.label.relax(&partners_label, 0.2);
            } else if !rejected {
                adult.label.relax(&partners_label, 0.02);
            }
        }
    }

    /// Only workers challenge others. Returns whether this one did.
    fn inspect_partner(&mut self, ant: &mut Adult, partner: &Adult) -> bool {
        let rejects = ant.caste == Caste::Worker && self.rejects(ant, partner);
        if rejects {
            ant.foe = partner.id;
            self.colony_of_mut(ant).today[Count::Rejections] += 1;
        }
        rejects
    }

    pub fn rejects(&mut self, ant: &Adult, other: &Adult) -> bool {
        const SHARPNESS: f64 = 0.03;
        let mismatch = f64::from(ant.template.distance(&other.label));
        let margin = (self.params[Param::OdourTolerance] - mismatch) / SHARPNESS;
        self.random.chance(1.0 / (1.0 + math::exp(margin)))
    }

    pub fn update_reference_odours(&mut self) {
        for slot in 0..self.colonies.len() {
            self.spread_queen_signal(slot);
            if self.window_closes() {
                self.blend_chamber_odours(slot);
            }
        }
    }

    fn spread_queen_signal(&mut self, slot: usize) {
        const EXCHANGE: f32 = 5.0 * PER_TICK;
        const KEPT: f32 = 1.0 - 0.2 * PER_TICK;
        let nest = &mut self.colonies[slot].nest;
        let mut gains = [0.0; MOST_CHAMBERS];
        for (index, chamber) in nest.chambers.iter().enumerate() {
            let flow = EXCHANGE * (nest[chamber.parent].queen_signal - chamber.queen_signal);
            gains[index] += flow;
            gains[usize::from(chamber.parent)] -= flow;
        }
        for (chamber, gain) in nest.chambers.iter_mut().zip(gains) {
            let signal = (chamber.queen_signal + gain) * KEPT;
            chamber.queen_signal = if signal > 1e-9 { signal.clamp(0.0, 1.0) } else { 0.0 };
        }
    }

    fn blend_chamber_odours(&mut self, slot: usize) {
        let nest = &mut self.colonies[slot].nest;
        let mut before = [Odour::default(); MOST_CHAMBERS];
        for (odour, chamber) in before.iter_mut().zip(&nest.chambers) {
            *odour = chamber.odour;
        }
        for index in nest.indices() {
            let occupants = self.neighbourhood.members(Neighbourhood::bin(slot, index));
            let mut mean = nest[index].odour;
            for (earlier, &occupant) in occupants.iter().enumerate() {
                mean.relax(&self.adults[occupant as usize].label, 1.0 / (earlier + 1) as f32);
            }
            nest[index].odour.relax(&mean, 0.2 * PER_WINDOW);
            for neighbour in members(nest.neighbours(index)) {
                nest[index].odour.relax(&before[usize::from(neighbour)], 0.05 * PER_WINDOW);
            }
        }
    }
}
