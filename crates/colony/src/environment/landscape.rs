//! Vegetation and running water.

use crate::space::{is_rim, lowest_neighbour};
use crate::state::{Chamber, World, members};
use crate::units::{ML_PER_MM, TICKS_PER_DAY};

impl World {
    pub fn update_landscape(&mut self) {
        if self.tick.is_multiple_of(TICKS_PER_DAY) && self.sky.daily_mean > 8.0 {
            self.grow_vegetation();
        }
        self.run_off();
        self.flood_nests();
    }

    fn grow_vegetation(&mut self) {
        const DAILY_GROWTH: f32 = 0.05;
        const FLOOR: f32 = 0.05;
        let suitability = self.background.topsoil_suitability() as f32;
        let surface = &mut self.surface;
        for (cover, &fertility) in surface.vegetation.iter_mut().zip(&surface.fertility) {
            let capacity = (suitability * f32::from(fertility) / 255.0).clamp(FLOOR, 1.0);
            // This form of the logistic step cannot overshoot when the capacity collapses.
            let grown = *cover * (1.0 + DAILY_GROWTH) / (1.0 + DAILY_GROWTH * *cover / capacity);
            *cover = grown.clamp(FLOOR, 1.0);
        }
    }

    fn run_off(&mut self) {
        // A pond that is level to within this many millimetres has come to rest.
        const LEVEL: f64 = 0.05;
        let surface = &mut self.surface;
        let head = |cell: usize| 10.0 * surface.elevation(cell) + surface.pond[cell];
        let mut flows = std::mem::take(&mut self.flows);
        for cell in surface.wet.cells().filter(|&cell| surface.pond[cell] > 0.0) {
            if is_rim(cell) {
                flows.push((cell, None, surface.pond[cell]));
                continue;
            }
            let (lowest, lowest_head) = lowest_neighbour(cell, head);
            let drop = head(cell) - lowest_head;
            if drop > LEVEL {
                flows.push((cell, Some(lowest), surface.pond[cell].min(drop / 4.0)));
            }
        }
        for (from, to, depth) in flows.drain(..) {
            surface.pour(from, -depth);
            match to {
                Some(to) => surface.pour(to, depth),
                None => self.ledgers.water.left += depth * ML_PER_MM,
            }
        }
        self.flows = flows;
    }

    /// Water at an open entrance fills the rooms from the lowest up.
    fn flood_nests(&mut self) {
        const NO_SPACE: f64 = 1e-6;
        let space = |room: &Chamber| f64::from(room.volume()) - room.water;
        let depth_if_unfilled =
            |room: &Chamber| if space(room) > NO_SPACE { room.centre.y } else { 0.0 };
        for nest in self.colonies.iter_mut().map(|colony| &mut colony.nest) {
            for entrance in members(nest.entrance_set) {
                let cell = nest.doorstep(entrance).cell();
                while self.surface.pond[cell] > 0.0 && nest[entrance].is_open_entrance() {
                    let lowest = nest.best_room(&depth_if_unfilled);
                    if space(&nest[lowest]) <= NO_SPACE {
                        break;
                    }
                    let depth = self.surface.pond[cell].min(space(&nest[lowest]) / ML_PER_MM);
                    self.surface.pour(cell, -depth);
                    nest[lowest].water += depth * ML_PER_MM;
                }
            }
        }
    }
}
