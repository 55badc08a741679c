//! A queen on her own, who digs a chamber and feeds her first brood from her body.

use super::MEAL;
use crate::definitions::Param;
use crate::state::{
    Adult, FIRST_CHAMBER, FIRST_ROOM_PARCELS, MAIN_ENTRANCE, PLUG_PARCELS, Place, Step, World,
};
use crate::units::{Energy, JOULE, PARCEL, joules, withdraw};

/// A queen cuts soil twice as fast as a worker.
const TICKS_PER_PARCEL: f32 = 5.0;
/// Alone, she stops feeding larvae while she still has this much for herself.
const LAST_RESERVE: Energy = 30 * JOULE;

impl World {
    /// Whether a colony is still being founded, or has few workers.
    pub fn is_young(&self, slot: usize) -> bool {
        let colony = &self.colonies[slot];
        colony.founding || (colony.workers() as f64) < self.params[Param::YoungColony]
    }

    /// A young colony's queen digs her first chamber, and then feeds its brood.
    pub fn work_as_foundress(&mut self, slot: usize) {
        let colony = &self.colonies[slot];
        let Some(index) = colony.census.queen else { return };
        if !self.is_young(slot) || colony.diapause {
            return;
        }
        let mut queen = std::mem::take(&mut self.adults[index]);
        if !self.colonies[slot].nest[FIRST_CHAMBER].is_open() {
            self.dig_first_chamber(&mut queen);
        } else if self.window_closes() && queen.pose.place == Place::Chamber {
            self.feed_first_brood(&mut queen);
        }
        self.adults[index] = queen;
    }

    fn dig_first_chamber(&mut self, queen: &mut Adult) {
        let slot = usize::from(queen.colony);
        let face = &self.colonies[slot].nest[FIRST_CHAMBER];
        (queen.pose.place, queen.pose.nest) = (Place::Tunnel, queen.colony);
        (queen.pose.chamber, queen.pose.along) = (FIRST_CHAMBER, face.reach());
        (queen.step, queen.target) = (Step::Cutting, FIRST_CHAMBER);
        if f32::from(queen.count_tick()) * face.climate.digging_pace() < TICKS_PER_PARCEL {
            return;
        }
        queen.timer = 0;
        let nest = &mut self.colonies[slot].nest;
        nest[FIRST_CHAMBER].dug += 1;
        let face = &nest[FIRST_CHAMBER];
        let is_done = face.is_open();
        let left_to_dig = (face.tunnel_parcels() + FIRST_ROOM_PARCELS).saturating_sub(face.dug);
        if left_to_dig < PLUG_PARCELS.into() {
            nest[MAIN_ENTRANCE].plug = nest[MAIN_ENTRANCE].plug.saturating_add(1);
        } else {
            let site = nest.site;
            let cell = self.cell_near(site, 1.0, 2.0);
            self.surface.heap(cell, PARCEL);
        }
        if is_done {
            queen.pose.place = Place::Chamber;
            queen.begin(Step::Staying);
        }
    }

    fn feed_first_brood(&mut self, queen: &mut Adult) {
        let mut clutch = std::mem::take(&mut self.chamber_at_mut(&queen.pose).brood);
        let is_alone = self.colony_of(queen).founding;
        let kept = if is_alone { LAST_RESERVE } else { joules(self.params[Param::QueenSurplus]) };
        let patience = self.params[Param::LarvaHunger];
        for larva in clutch.iter_mut().filter(|brood| brood.is_hungry(patience)) {
            if queen.reserve > kept {
                let meal = withdraw(&mut queen.reserve, MEAL);
                let respired = self.nourish(larva, meal, larva.protein < larva.sugar);
                self.respire(queen, respired);
            }
        }
        self.chamber_at_mut(&queen.pose).brood = clutch;
    }
}
