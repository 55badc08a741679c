//! Aphids, honeydew and dead insects.

use crate::definitions::Param;
use crate::state::{CARCASS_ENERGY, FoodKind, Source, World};
use crate::units::{Energy, WINDOW, WINDOW_DAYS, joules, per_window, share};
use formicary::random::Purpose;

const COOLEST_GROWTH: f64 = 10.0;
const APHIDS_IN_FULL_COVER: f64 = 400.0;
/// Less prey than this is gone.
const CRUMB: Energy = joules(2.5);

impl World {
    pub fn update_ecology(&mut self) {
        let is_warm = self.sky.daily_mean > COOLEST_GROWTH;
        let (honeydew_decay, prey_decay) = (per_window(0.5), per_window(0.1));
        for index in 0..self.food.sources.len() {
            let source = &mut self.food.sources[index];
            let decay = match source.kind {
                FoodKind::Sugar => 0.0,
                FoodKind::Prey => prey_decay,
                FoodKind::Aphids => honeydew_decay,
            };
            let decayed = share(source.energy, decay);
            source.energy -= decayed;
            self.ledgers.energy.left += decayed;
            if source.kind == FoodKind::Aphids {
                self.keep_aphids(index, is_warm);
            }
        }
        let is_spent = |source: &Source| match source.kind {
            FoodKind::Sugar => source.volume() == 0,
            FoodKind::Prey => source.energy < CRUMB,
            FoodKind::Aphids => false,
        };
        self.ledgers.energy.left += self.food.remove(&is_spent);
        if is_warm {
            self.drop_carcasses();
        }
    }

    fn keep_aphids(&mut self, index: usize, is_warm: bool) {
        let patch = &mut self.food.sources[index];
        let present = f64::from(std::mem::take(&mut patch.visits)) / WINDOW as f64;
        patch.attendance += (present - patch.attendance) * WINDOW_DAYS;
        if patch.attendance < 1e-6 {
            patch.attendance = 0.0;
        }
        let cover = f64::from(self.surface.vegetation[patch.at.cell()]);
        let capacity = 1.0 + APHIDS_IN_FULL_COVER * cover;
        let growth = if is_warm { 0.15 * WINDOW_DAYS } else { 0.0 };
        let enemies = if patch.is_tended() { 0.02 } else { 0.1 };
        patch.aphids *= (1.0 + growth) / (1.0 + growth * patch.aphids / capacity);
        patch.aphids *= 1.0 - enemies * WINDOW_DAYS;
        patch.aphids = patch.aphids.max(self.params[Param::AphidFloor] * cover);
        if is_warm {
            let each = self.params[Param::HoneydewYield] * self.params[Param::FoodSupply];
            let flow = if patch.is_tended() { 1.0 } else { 0.5 };
            let microlitres = patch.aphids * each * flow;
            let honeydew = share(patch.richness, microlitres * 1000.0 * WINDOW_DAYS);
            patch.energy += honeydew;
            self.ledgers.energy.entered += honeydew;
        }
    }

    fn drop_carcasses(&mut self) {
        self.draw_for(const { Purpose::named("colony carcasses") });
        let expected = self.params[Param::Carcasses] * self.params[Param::FoodSupply] * WINDOW_DAYS;
        for _ in 0..(expected + self.random.random()) as u32 {
            let at = self.random_point();
            if self.surface.is_open_ground(at) {
                self.place_food(Source::prey(at, CARCASS_ENERGY));
            }
        }
    }

    /// Brings food into the world. Returns false if there is already too much to list.
    pub fn place_food(&mut self, source: Source) -> bool {
        let energy = source.energy;
        let placed = self.food.add(source);
        if placed {
            self.ledgers.energy.entered += energy;
        }
        placed
    }
}
