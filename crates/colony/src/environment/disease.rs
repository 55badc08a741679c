//! A fungus that spreads by spores.

use crate::definitions::Param;
use crate::state::{Infection, Place, World};
use crate::units::{WINDOW_DAYS, per_window, ramp};
use formicary::random::Purpose;

/// A load below this is none.
const TRACE: f32 = 1e-4;

impl World {
    pub fn expose_to_disease(&mut self) {
        const SHARED: f32 = 0.05;
        const LEFT_BY_GROOMING: f32 = 0.9;
        // No adult is in two meetings, so each exchange sees the loads as the tick found them.
        for &[first, second] in &self.neighbourhood.meetings {
            let passed = SHARED * (self.adults[first].spores - self.adults[second].spores);
            self.adults[first].spores = (self.adults[first].spores - passed) * LEFT_BY_GROOMING;
            self.adults[second].spores = (self.adults[second].spores + passed) * LEFT_BY_GROOMING;
        }
        if self.window_closes() {
            self.pick_up_spores();
            self.infect_and_heal();
        }
    }

    /// From 0, when it is too cold for the fungus, to 1.
    pub fn fungus_activity(&self, temperature: f64) -> f32 {
        ramp(temperature - self.params[Param::FungusTemperature], 0.0, 6.0) as f32
    }

    fn pick_up_spores(&mut self) {
        const PICKED_UP: f32 = 0.01 * WINDOW_DAYS as f32;
        let kept = 1.0 - per_window(0.1) as f32;
        let fade = |spores: f32| if spores > TRACE { spores * kept } else { 0.0 };
        // In a very full chamber the occupants share what there is.
        let each = |occupants: u32| PICKED_UP / (PICKED_UP * occupants as f32).clamp(1.0, f32::MAX);
        for ant in &mut self.adults {
            if ant.pose.place == Place::Chamber {
                let chamber = &self.colonies[usize::from(ant.pose.nest)].nest[ant.pose.chamber];
                ant.spores += chamber.spores * each(chamber.occupants);
            }
            ant.spores = fade(ant.spores);
        }
        for chamber in self.colonies.iter_mut().flat_map(|colony| &mut colony.nest.chambers) {
            let taken = each(chamber.occupants) * chamber.occupants as f32;
            chamber.spores = fade(chamber.spores * (1.0 - taken));
        }
    }

    fn infect_and_heal(&mut self) {
        const IMMUNE_RISK: f64 = 0.4;
        self.draw_for(const { Purpose::named("colony disease") });
        let recovery = per_window(self.params[Param::RecoveryRate]);
        let greatest_risk = per_window(self.params[Param::InfectionRate]);
        let outdoors = self.fungus_activity(self.sky.daily_mean);
        for ant in &mut self.adults {
            if ant.infection == Infection::Infected {
                if self.random.chance(recovery) {
                    ant.infection = Infection::Immune;
                }
            } else if ant.spores > 0.0 && !ant.caste.is_guest() {
                let square = f64::from(ant.spores) * f64::from(ant.spores);
                let room = &self.colonies[usize::from(ant.pose.nest)].nest[ant.pose.chamber];
                let activity = if ant.pose.is_indoors() { room.climate.mildew } else { outdoors };
                let risk = if ant.infection == Infection::Immune { IMMUNE_RISK } else { 1.0 };
                let exposure = f64::from(activity) * risk;
                if self.random.chance(greatest_risk * exposure * square / (square + 1.0)) {
                    ant.infection = Infection::Infected;
                }
            }
        }
    }
}
