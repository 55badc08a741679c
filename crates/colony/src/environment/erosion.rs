//! Soil on the move: washed by rain, sliding down heaps, and falling from roofs.

use crate::space::{is_rim, lowest_neighbour};
use crate::state::{
    Fate, MOST_ROOF_FALLS, PARCELS_PER_CELL, Place, Pose, SOIL_PER_CM, Surface, World, members,
};
use crate::units::{CELL_CM, PARCEL, Soil, WINDOW_DAYS, share};
use formicary::random::Purpose;

impl World {
    pub fn erode(&mut self) {
        if self.weather.rain_in_window > 0.0 {
            self.wash_soil();
        }
        self.draw_for(const { Purpose::named("colony roofs") });
        for slot in 0..self.colonies.len() {
            for index in self.colonies[slot].nest.indices() {
                let chamber = &self.colonies[slot].nest[index];
                let span = f64::from(chamber.radii().x) * 2.0 / 8.0;
                let is_firm = (0.15..=0.65).contains(&chamber.climate.saturation);
                let hazard = 0.002 * span * span * if is_firm { 1.0 } else { 10.0 };
                if self.random.chance(hazard * WINDOW_DAYS) {
                    self.drop_roof(slot, index, 1);
                }
            }
        }
    }

    /// Brings down cells of a room's roof. Returns false if it has none left to lose.
    pub fn drop_roof(&mut self, slot: usize, index: u8, cells: u8) -> bool {
        const INJURY_PER_CELL: f32 = 0.3;
        let chamber = &mut self.colonies[slot].nest[index];
        let cells = cells.min(MOST_ROOF_FALLS - chamber.roof_falls);
        if cells == 0 || !chamber.is_room() {
            return false;
        }
        chamber.roof_falls += cells;
        chamber.fallen += Soil::from(cells) * Soil::from(PARCELS_PER_CELL) * PARCEL;
        for adult in &mut self.adults {
            let Pose { place, nest, chamber, .. } = adult.pose;
            if place == Place::Chamber && usize::from(nest) == slot && chamber == index {
                adult.hurt(INJURY_PER_CELL * f32::from(cells), Fate::Collapse);
            }
        }
        true
    }

    fn wash_soil(&mut self) {
        let (surface, rain) = (&mut self.surface, self.weather.rain_in_window);
        let washed = |surface: &Surface, cell: usize| {
            let bare = 1.0 - f64::from(surface.vegetation[cell]);
            share(surface.loose[cell], (0.02 * rain * bare).min(1.0))
        };
        for nest in self.colonies.iter_mut().map(|colony| &mut colony.nest) {
            for entrance in members(nest.entrance_set) {
                if nest[entrance].is_open_entrance() {
                    let (cell, room) = (nest.doorstep(entrance).cell(), nest.room_near(entrance));
                    let soil = washed(surface, cell);
                    surface.loose[cell] -= soil;
                    nest[room].fallen += soil;
                }
            }
        }
        for cell in surface.heaped.cells().filter(|&cell| surface.loose[cell] > 0) {
            let (lowest, level) = lowest_neighbour(cell, |other| surface.elevation(other));
            if level < surface.elevation(cell) {
                self.flows.push((cell, Some(lowest), washed(surface, cell) as f64));
            }
        }
        self.shift_soil();
    }

    /// Carries out the listed flows of loose soil. What reaches the rim leaves the world.
    fn shift_soil(&mut self) {
        for (from, to, soil) in self.flows.drain(..) {
            let soil = soil as Soil;
            self.surface.loose[from] -= soil;
            match to.filter(|&to| !is_rim(to)) {
                Some(to) if soil > 0 => self.surface.heap(to, soil),
                Some(_) => {}
                None => self.ledgers.soil.left += soil,
            }
        }
    }

    pub fn settle_aggregates(&mut self) {
        const MOST_SWEEPS: u32 = 8;
        const TAN_34: f64 = 0.6745;
        let suitability = self.background.suitability[0];
        let steepest = f64::from(CELL_CM) * if suitability > 0.5 { 1.0 } else { TAN_34 };
        for _ in 0..MOST_SWEEPS {
            if !self.slide_soil(steepest) {
                break;
            }
        }
        let binding = 0.1 * suitability * WINDOW_DAYS;
        let loosening = (0.05 * self.weather.rain_in_window).min(1.0);
        let surface = &mut self.surface;
        for row in surface.heaped.rows() {
            let cells = surface.loose[row.clone()].iter_mut().zip(&mut surface.bound[row]);
            for (loose, bound) in cells {
                if *loose | *bound != 0 {
                    let net = share(*loose, binding) - share(*bound, loosening);
                    *loose -= net;
                    *bound += net;
                }
            }
        }
    }

    /// One sweep, for a greatest drop between neighbours in cm. Returns whether anything slid.
    fn slide_soil(&mut self, steepest: f64) -> bool {
        let surface = &self.surface;
        for row in surface.heaped.rows() {
            // Less than a parcel is too thin a film to slide.
            for cell in row.filter(|&cell| surface.loose[cell] >= PARCEL) {
                let (lowest, level) = lowest_neighbour(cell, |other| surface.elevation(other));
                let excess = surface.elevation(cell) - level - steepest;
                let soil = share(SOIL_PER_CM, excess / 4.0).min(surface.loose[cell]);
                if soil >= PARCEL / 10 {
                    self.flows.push((cell, Some(lowest), soil as f64));
                }
            }
        }
        let slid = !self.flows.is_empty();
        self.shift_soil();
        slid
    }
}
