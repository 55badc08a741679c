//! Vegetation, running water, pheromones and home ranges.

use crate::definitions::{Param, Process};
use crate::space::{CELLS, Point, is_rim, neighbours};
use crate::state::{Caste, Place, World};
use crate::units::{ML_PER_MM, TICKS_PER_DAY, TICKS_PER_MINUTE, WINDOW};
use formicary::math;

const ALARM_DIFFUSION: f64 = 0.1;
const ALARM_TICKS: f64 = 15.0;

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
        let mut flows = std::mem::take(&mut self.neighbourhood.flows);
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
        self.neighbourhood.flows = flows;
    }

    /// Water at an open entrance fills the rooms from the lowest up.
    fn flood_nests(&mut self) {
        for nest in self.colonies.iter_mut().map(|colony| &mut colony.nest) {
            for entrance in crate::state::members(nest.entrance_set) {
                let cell = nest.doorstep(entrance).cell();
                while self.surface.pond[cell] > 0.0 && nest[entrance].is_open_entrance() {
                    let space =
                        |room: &crate::state::Chamber| f64::from(room.volume()) - room.water;
                    let lowest = nest
                        .best_room(&|room| if space(room) > 1e-6 { room.centre.y } else { 0.0 });
                    if space(&nest[lowest]) <= 1e-6 {
                        break;
                    }
                    let depth = self.surface.pond[cell].min(space(&nest[lowest]) / ML_PER_MM);
                    self.surface.pour(cell, -depth);
                    nest[lowest].water += depth * ML_PER_MM;
                }
            }
        }
    }

    pub fn transport_pheromones(&mut self) {
        const DRIFT_PER_WIND: f64 = 1e-4;
        const WASHING_MM: f64 = 20.0;
        let (sky, surface) = (&self.sky, &mut self.surface);
        // The cap keeps 4D + |ux| + |uy| within 1 at the greatest diffusion allowed.
        let speed = (sky.wind * DRIFT_PER_WIND).min(0.1) as f32;
        let drift = Point::from_heading(self.weather.wind_heading) * speed;
        let lifetime = self.params[Param::TrailLifetime] * TICKS_PER_MINUTE;
        let evaporation = math::pow(2.0, (sky.air - 22.0) / 10.0) / lifetime;
        let kept = math::exp(-evaporation - sky.rain / WASHING_MM);
        surface.trail.transport(self.params[Param::TrailDiffusion], drift, kept, &surface.faces);
        self.ledgers.trail.left += self.ledgers.trail.balance() * (1.0 - kept);

        let alarm_kept = math::exp(-1.0 / ALARM_TICKS);
        surface.alarm.transport(ALARM_DIFFUSION, drift, alarm_kept, &surface.faces);
        for chamber in self.colonies.iter_mut().flat_map(|colony| &mut colony.nest.chambers) {
            chamber.alarm =
                if chamber.alarm > 1e-3 { chamber.alarm * alarm_kept as f32 } else { 0.0 };
        }
        if self.tick.is_multiple_of(WINDOW) {
            self.ledgers.trail.left += surface.trail.trim(1e-4);
            surface.alarm.trim(1e-3);
        }
    }

    pub fn mark_territory(&mut self) {
        const MARK: f32 = 0.01;
        const KEPT_DAILY: f32 = 0.95;
        for &walker in &self.neighbourhood.walkers {
            let ant = &self.adults[walker as usize];
            if ant.caste == Caste::Worker && ant.pose.place == Place::Surface {
                self.colonies[usize::from(ant.colony)].marks[ant.pose.at.cell()] += MARK;
            }
        }
        if self.tick.is_multiple_of(TICKS_PER_DAY) && !self.is_assay() {
            for mark in self.colonies.iter_mut().flat_map(|colony| &mut colony.marks) {
                *mark = if *mark > MARK / 10.0 { *mark * KEPT_DAILY } else { 0.0 };
            }
        }
    }

    /// The colony whose mark owns a cell.
    pub fn territory_owner(&self, cell: usize) -> Option<usize> {
        let (mut owner, mut strongest) = (None, self.params[Param::TerritoryMark] as f32);
        for (slot, colony) in self.colonies.iter().enumerate() {
            if colony.marks[cell] > strongest {
                (owner, strongest) = (Some(slot), colony.marks[cell]);
            }
        }
        owner.filter(|_| self.params.is_on(Process::Territory))
    }

    /// The cells that each colony owns.
    pub fn territory_sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.colonies.len()];
        for owner in (0..CELLS).filter_map(|cell| self.territory_owner(cell)) {
            sizes[owner] += 1;
        }
        sizes
    }
}

/// The lowest neighbour of a cell inside the rim, with its level.
#[inline]
pub fn lowest_neighbour(cell: usize, level: impl Fn(usize) -> f64) -> (usize, f64) {
    let [first, rest @ ..] = neighbours(cell).map(|other| (other, level(other)));
    rest.into_iter().fold(first, |lowest, other| if other.1 < lowest.1 { other } else { lowest })
}
