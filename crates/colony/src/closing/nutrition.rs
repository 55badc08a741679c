//! Digestion, the sharing of liquid food from mouth to mouth, and the spoiling of stores.

use crate::definitions::Param;
use crate::environment::{Neighbourhood, pairs};
use crate::lifecycle::FEED;
use crate::state::{Adult, Caste, Count, Refuse, Step, World};
use crate::units::{JOULE, WINDOW_DAYS, joules, per_window, share, withdraw};
use formicary::math;

/// A smaller transfer than this, in nanolitres, is not worth stopping for.
const SMALLEST_DROP: i32 = 10;
const TICKS_BETWEEN_CRICKET_MEALS: u16 = 60;

/// The nanolitres that the first of a pair would give the second.
#[inline]
fn offer(giver: &Adult, taker: &Adult) -> i32 {
    let wanted = match (giver.caste, taker.caste) {
        (Caste::Worker, Caste::Worker | Caste::Male) if giver.crop.volume <= taker.crop.volume => 0,
        (Caste::Worker, Caste::Worker | Caste::Male) if giver.step == Step::Unloading => {
            taker.crop_space() * 15 / 100
        }
        (Caste::Worker, Caste::Worker | Caste::Male) => (giver.crop.volume - taker.crop.volume) / 4,
        (Caste::Worker, Caste::Cricket) if taker.timer < TICKS_BETWEEN_CRICKET_MEALS => 0,
        (Caste::Worker, _)
            if taker.crop.energy < taker.caste.reserve_capacity() - taker.reserve =>
        {
            giver.crop.volume_of(FEED)
        }
        _ => 0,
    };
    wanted.min(taker.crop_space()).min(giver.crop.volume)
}

impl World {
    pub fn digest(&mut self, slot: usize) {
        for &index in &self.colonies[slot].census.roster {
            let ant = &mut self.adults[index as usize];
            let rate = joules(WINDOW_DAYS * if ant.caste.is_large() { 20.0 } else { 1.0 });
            let room = ant.caste.reserve_capacity() - ant.reserve;
            if room > 0 && ant.crop.energy > 0 {
                let portion = ant.crop.take_volume(ant.crop.volume_of(rate.min(room)) + 1);
                ant.reserve += portion.energy;
                ant.eaten += portion.energy;
            }
        }
    }

    pub fn share_food(&mut self, slot: usize) {
        let tolerance = self.params[Param::OdourTolerance] as f32;
        let first_bin = Neighbourhood::bin(slot, 0);
        for bin in first_bin..first_bin + 2 * self.colonies[slot].nest.chambers.len() {
            for pair in pairs(self.neighbourhood.members(bin), &mut self.random) {
                let Ok([first, second]) = self.adults.get_disjoint_mut(pair) else { continue };
                let first_gives = second.caste > Caste::Worker && second.caste != Caste::Male
                    || first.caste == Caste::Worker && first.crop.volume >= second.crop.volume;
                let (giver, taker) = if first_gives { (first, second) } else { (second, first) };
                let volume = offer(giver, taker);
                if volume >= SMALLEST_DROP && giver.template.distance(&taker.label) <= tolerance {
                    taker.crop.add(giver.crop.take_volume(volume));
                    if taker.caste == Caste::Cricket {
                        taker.timer = 0;
                    }
                }
            }
        }
    }

    pub fn spoil_stock(&mut self, slot: usize) {
        let colony = &mut self.colonies[slot];
        for room in colony.nest.chambers.iter_mut().filter(|room| room.stock > 0) {
            let warmth = math::pow(2.0, f64::from(room.climate.temperature - 20.0) / 10.0);
            let damp = 0.5 + f64::from(room.climate.saturation);
            let spoiled =
                share(room.stock, per_window(self.params[Param::SpoilageRate] * warmth * damp));
            room.stock -= spoiled;
            room.crumbs += spoiled;
            colony.today[Count::Spoiled] += spoiled;
            if room.crumbs >= JOULE && room.refuse.len() < crate::state::MOST_LITTER {
                let energy = withdraw(&mut room.crumbs, i64::MAX);
                room.refuse.push(Refuse { energy, ..Refuse::default() });
            }
        }
    }
}
