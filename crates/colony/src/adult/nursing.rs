//! Feeding the brood, and keeping it and its food in the right rooms.

use crate::lifecycle::MEAL;
use crate::state::{Adult, Brood, Chamber, Load, World};
use crate::units::{Energy, JOULE, withdraw};

const TICKS_PER_VISIT: u16 = 3;
/// The items of brood that a nurse looks over in one visit.
const LOOKED_OVER: u32 = 4;
/// A larva takes another meal after this many windows.
const DIGESTION_WINDOWS: u8 = 3;
const ARMFUL: Energy = 3 * JOULE;

impl Chamber {
    /// The meals of protein that its larvae lack, out of two each.
    pub fn protein_shortage(&self) -> f32 {
        let stocked = self.stock as f32 / MEAL as f32;
        (2.0 * f32::from(self.needs.wanting_protein) - stocked).clamp(0.0, f32::MAX)
    }
}

impl World {
    /// Returns false while the nurse is only walking.
    pub(super) fn nurse(&mut self, ant: &mut Adult) -> bool {
        if !ant.has_arrived() {
            return false;
        }
        if !ant.load.is_nothing() {
            self.put_down(ant);
        } else if ant.count_tick().is_multiple_of(TICKS_PER_VISIT) && !self.feed_larva(ant) {
            self.rearrange(ant);
        }
        true
    }

    fn feed_larva(&mut self, ant: &mut Adult) -> bool {
        let count = self.chamber_at(&ant.pose).brood.len() as u32;
        for _ in 0..LOOKED_OVER.min(count) {
            let index = self.random.below(count) as usize;
            let room = self.chamber_at_mut(&ant.pose);
            let mut larva = room.brood[index];
            let Some((meal, is_protein)) = serve(&larva, ant, room) else { continue };
            let respired = self.nourish(&mut larva, meal, is_protein);
            self.chamber_at_mut(&ant.pose).brood[index] = larva;
            self.respire(ant, respired);
            return true;
        }
        false
    }

    fn rearrange(&mut self, ant: &mut Adult) {
        if let Some(better) = self.chamber_at(&ant.pose).needs.better {
            if self.lift_brood(ant) {
                ant.target = better;
            }
        } else if self.has_stock_to_move(ant) {
            let nest = &mut self.colonies[usize::from(ant.pose.nest)].nest;
            if let Some(needy) = nest.draw_room(&mut self.random, &Chamber::protein_shortage) {
                ant.load = Load::Prey(withdraw(&mut nest[ant.pose.chamber].stock, ARMFUL));
                ant.target = needy;
            }
        }
    }

    /// Whether protein lies in a room whose larvae, if it has any, do not need it.
    pub(super) fn has_stock_to_move(&self, ant: &Adult) -> bool {
        let room = self.chamber_at(&ant.pose);
        room.stock >= MEAL * (1 + 4 * i64::from(room.needs.wanting_protein))
            && self.nest_at(&ant.pose).chambers.iter().any(|other| other.protein_shortage() >= 1.0)
    }

    /// Picks up a random item of the room's brood, if there is one.
    pub(super) fn lift_brood(&mut self, ant: &mut Adult) -> bool {
        let brood = &mut self.colonies[usize::from(ant.pose.nest)].nest[ant.pose.chamber].brood;
        if brood.is_empty() {
            return false;
        }
        let index = self.random.below(brood.len() as u32) as usize;
        ant.load = Load::Brood(brood.swap_remove(index));
        true
    }
}

/// Takes a meal of whichever food the larva lacks more and is at hand: protein from the room's
/// stock, or sugar from the nurse's crop. Returns it, with whether it is protein.
fn serve(larva: &Brood, nurse: &mut Adult, room: &mut Chamber) -> Option<(Energy, bool)> {
    const MORSEL: Energy = MEAL / 5;
    let has_protein = larva.wants_protein() && room.stock >= MORSEL;
    let has_sugar = larva.wants_sugar() && nurse.crop.energy >= MORSEL;
    if larva.unfed < DIGESTION_WINDOWS {
        None
    } else if has_protein && (!has_sugar || larva.protein <= larva.sugar) {
        Some((withdraw(&mut room.stock, MEAL), true))
    } else {
        has_sugar.then(|| (nurse.crop.take_energy(MEAL), false))
    }
}
