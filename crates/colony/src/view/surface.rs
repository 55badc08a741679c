//! The ground from above, and everything on it.

use super::{Look, Sheet, colony_colour, look};
use crate::space::{Area, CELLS, Point, SIDE};
use crate::state::{Caste, SOIL_PER_CM, World};
use crate::units::in_joules;
use formicary::Agents;

/// The `kind` after the last caste.
const SPIDER: u8 = 6;
/// The bit of `flags` that a spider at its meal sets.
const BUSY: u8 = 8;
const SPIDER_COLOUR: [u8; 3] = [120, 104, 88];

/// Bytes on a square-root scale, which keeps faint values visible.
fn shades(values: &[f64], greatest: f32) -> Vec<u8> {
    values.iter().map(|&value| (255.0 * (value as f32 / greatest).sqrt()) as u8).collect()
}

/// Diameters in cells. Ants are drawn some fifteen times larger than life.
fn size(caste: Caste) -> f64 {
    match caste {
        Caste::Worker | Caste::Male => 1.6,
        Caste::Cricket => 1.8,
        Caste::Queen | Caste::Gyne | Caste::Parasite => 2.8,
    }
}

struct Walker {
    id: u32,
    pose: (Point, f32),
    previous: (Point, f32),
    size: f64,
    colour: [u8; 3],
    look: Look,
}

impl World {
    pub(super) fn draw_ground(&self, sheet: &mut Sheet) {
        let surface = &self.surface;
        sheet.numbers("height", (0..CELLS).map(|cell| surface.elevation(cell) as f32).collect());
        sheet.bytes("ground", surface.ground.clone());
        let vegetation = surface.vegetation.iter().map(|cover| (cover * 255.0) as u8);
        sheet.bytes("vegetation", vegetation.collect());
        sheet.bytes("pond", shades(&surface.pond, 80.0));
        let spoil: Vec<f64> = (0..CELLS).map(|cell| surface.spoil(cell) as f64).collect();
        sheet.bytes("spoil", shades(&spoil, 2.0 * SOIL_PER_CM as f32));
        let roots: Vec<f64> = surface.trail.values.iter().map(|trail| trail.sqrt()).collect();
        sheet.bytes("trail", shades(&roots, 20.0));
        sheet.bytes("alarm", shades(&surface.alarm.values, 4.0));
        for (name, corpses) in [("refuse", false), ("corpses", true)] {
            let mut counts = vec![0_u8; CELLS];
            for &(cell, _) in surface.litter.iter().filter(|(_, item)| item.is_corpse == corpses) {
                counts[usize::from(cell)] = counts[usize::from(cell)].saturating_add(1);
            }
            sheet.bytes(name, counts);
        }
        self.draw_frame(sheet);
    }

    fn draw_frame(&self, sheet: &mut Sheet) {
        const MARGIN: usize = 3;
        let mut open = Area::default();
        for face in &self.surface.faces {
            open.include(face.cell.into());
        }
        let size = ((open.right - open.left).max(open.bottom - open.top) + 2 * MARGIN).min(SIDE);
        let start = |from: usize, to: usize| {
            (((from + to) as f64 - size as f64) / 2.0).clamp(0.0, (SIDE - size) as f64)
        };
        sheet.number("frameLeft", start(open.left, open.right));
        sheet.number("frameTop", start(open.top, open.bottom));
        sheet.number("frameSize", size as f64);
    }

    pub(super) fn draw_landmarks(&self, sheet: &mut Sheet) {
        let (mut colonies, mut entrances, mut food) = (Vec::new(), Vec::new(), Vec::new());
        for (slot, colony) in self.colonies.iter().enumerate() {
            let (nest, alive) = (&colony.nest, f32::from(!colony.is_extinct()));
            colonies.extend([
                colony.id as f32,
                nest.site.x,
                nest.site.y,
                colony.workers() as f32,
                alive,
            ]);
            colonies.extend(colony_colour(slot).map(f32::from));
            for entrance in nest.entrances() {
                let at = nest.doorstep(entrance);
                entrances.extend([at.x, at.y, slot as f32, nest[entrance].is_plugged().into()]);
            }
        }
        for source in &self.food.sources {
            food.extend([source.at.x, source.at.y, f32::from(source.kind as u8)]);
            let state = [in_joules(source.energy), source.aphids, source.occupied_places().into()];
            food.extend(state.map(|value| value as f32));
        }
        sheet.numbers("colonies", colonies);
        sheet.numbers("entrances", entrances);
        sheet.numbers("food", food);
    }

    fn walkers(&self) -> Vec<Walker> {
        let mut walkers: Vec<Walker> = Vec::new();
        for ant in self.adults.iter().filter(|ant| !ant.pose.is_indoors()) {
            let previous = if ant.previous.is_indoors() { ant.pose } else { ant.previous };
            walkers.push(Walker {
                id: ant.id,
                pose: (ant.pose.at, ant.pose.heading),
                previous: (previous.at, previous.heading),
                size: size(ant.caste) * if ant.small { 0.8 } else { 1.0 },
                colour: colony_colour(ant.colony.into()),
                look: look(ant),
            });
        }
        for spider in &self.spiders {
            let walker = Walker {
                id: spider.id,
                pose: (spider.at, spider.heading),
                previous: (spider.previous, spider.previous_heading),
                size: 3.5,
                colour: SPIDER_COLOUR,
                look: [SPIDER, 0, 0, 0, if spider.resting > 0 { BUSY } else { 0 }],
            };
            // This keeps the list in order of id.
            walkers.insert(walkers.partition_point(|other| other.id < spider.id), walker);
        }
        walkers
    }

    pub(super) fn draw_walkers(&self, sheet: &mut Sheet) -> Agents {
        let (mut agents, mut previous, mut looks) = (Agents::default(), Vec::new(), Vec::new());
        for walker in self.walkers() {
            let ((at, heading), [red, green, blue]) = (walker.pose, walker.colour);
            agents.id.push(walker.id.into());
            agents.x.push(at.x.into());
            agents.y.push(at.y.into());
            agents.theta.push(heading.into());
            agents.color.push(u32::from_le_bytes([red, green, blue, u8::MAX]));
            agents.size.push(walker.size);
            agents.shape.push(0);
            previous.extend([walker.previous.0.x, walker.previous.0.y, walker.previous.1]);
            looks.push(walker.look);
        }
        sheet.numbers("previous", previous);
        sheet.looks(["kind", "colony", "task", "load", "flags"], &looks);
        agents
    }
}
