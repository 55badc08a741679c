//! The conditions that adults find in a tick: each chamber's climate, crowding and alarm.

use super::{Column, layer_at};
use crate::definitions::Process;
use crate::space::neighbours;
use crate::state::{Climate, World};
use formicary::math;

/// A digger's mark on a face lasts 600 ticks on average.
const FACE_MARK_KEPT: f32 = 1.0 - 1.0 / 600.0;

impl World {
    pub fn prepare_habitat(&mut self) {
        for source in &mut self.food.sources {
            *source.diners_at(self.tick) = 0;
        }
        if self.window_closes() {
            self.read_climates();
        }
        for colony in &mut self.colonies {
            for chamber in &mut colony.nest.chambers {
                chamber.face_mark =
                    if chamber.face_mark > 1e-3 { chamber.face_mark * FACE_MARK_KEPT } else { 0.0 };
            }
            let (cell, alarm) = (colony.nest.site.cell(), &self.surface.alarm.values);
            let around: f64 = neighbours(cell).iter().map(|&other| alarm[other]).sum();
            colony.doorstep_alarm = (alarm[cell] + around) as f32;
            let residents =
                colony.register.ants() as f32 + colony.register.all_brood() as f32 / 2.0;
            colony.crowding = residents / (colony.nest.volume() + 0.1);
        }
    }

    pub fn read_climates(&mut self) {
        for slot in 0..self.colonies.len() {
            self.read_nest_climate(slot);
        }
    }

    pub fn read_nest_climate(&mut self, slot: usize) {
        for index in self.colonies[slot].nest.indices() {
            let colony = &self.colonies[slot];
            let layer = layer_at(colony.nest[index].centre.y);
            let temperature = self.soil_temperature(&colony.column, layer);
            let suitability = colony.column.suitability[layer];
            let off_ideal = (temperature - 25.0) / 8.0;
            self.colonies[slot].nest[index].climate = Climate {
                temperature: temperature as f32,
                saturation: colony.column.saturation(layer) as f32,
                suitability: suitability as f32,
                comfort: (suitability * math::exp(-off_ideal * off_ideal)) as f32,
                mildew: self.fungus_activity(temperature),
                resting_cost: self.resting_cost(temperature),
            };
        }
    }

    /// The temperature that ants find in a layer. Without soil heat, it is the air's mean.
    pub fn soil_temperature(&self, column: &Column, layer: usize) -> f64 {
        if self.is_assay() {
            self.sky.air
        } else if self.params.is_on(Process::SoilHeat) {
            column.temperature[layer]
        } else {
            self.weather.mean_at_last_window
        }
    }
}
