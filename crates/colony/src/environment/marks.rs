//! The marks that ants leave on the ground: trail, alarm and home range.

use crate::definitions::{Param, Process};
use crate::space::{CELLS, Point};
use crate::state::{Caste, Place, World};
use crate::units::{TICKS_PER_DAY, TICKS_PER_MINUTE, WINDOW};
use formicary::math;

const ALARM_DIFFUSION: f64 = 0.1;
const ALARM_TICKS: f64 = 15.0;

impl World {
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

    /// Raises the trail in a cell to at least this strength.
    pub fn paint_trail(&mut self, cell: usize, strength: f64) {
        let added = strength - self.surface.trail.values[cell];
        if added > 0.0 && !self.surface.is_obstacle(cell) {
            self.surface.trail.add(cell, added);
            self.ledgers.trail.entered += added;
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
