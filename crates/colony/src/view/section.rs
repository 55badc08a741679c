//! A nest in section. The model knows only which chamber an ant or a larva is in; its place within
//! the chamber is made up here from its id and the tick, so it is stable and costs no draws.

use super::{Sheet, look, quirk};
use crate::environment::LAYERS;
use crate::space::Point;
use crate::state::{
    CHAMBER_RADII, Chamber, Nest, PARCELS_PER_CELL, PLUG_PARCELS, Place, Pose, SECTION_COLS,
    SECTION_ROWS, SOIL_PER_CM, Stage, World,
};
use crate::units::{PARCEL, PARCEL_CM3, in_joules};
use std::f32::consts::TAU;

fn section_cell(point: Point) -> usize {
    (point.y as usize).min(SECTION_ROWS - 1) * SECTION_COLS
        + (point.x as usize).min(SECTION_COLS - 1)
}

/// Visits the cells that a chamber has lost soil from, each with the parcels lost.
pub(super) fn visit_dug_cells(chamber: &Chamber, visit: &mut dyn FnMut(usize, u8)) {
    // The 24 cells of a chamber are these six, from the middle outward, mirrored both ways.
    const QUADRANT: [(f32, f32); 6] =
        [(0.5, 0.5), (1.5, 0.5), (2.5, 0.5), (0.5, 1.5), (1.5, 1.5), (3.5, 0.5)];
    const ROOF: [f32; 4] = [-0.5, 0.5, -1.5, 1.5];
    let mirrored = |(x, y): (f32, f32)| [(x, y), (-x, y), (x, -y), (-x, -y)];
    let room =
        QUADRANT.into_iter().flat_map(mirrored).map(|(x, y)| chamber.centre + Point::new(x, y));
    let mut left = chamber.dug;
    for cell in chamber.tunnel.iter().copied().chain(room) {
        let parcels = left.min(PARCELS_PER_CELL);
        if parcels > 0 {
            visit(section_cell(cell), parcels as u8);
        }
        left -= parcels;
    }
    for fall in 0..usize::from(chamber.roof_falls) {
        let rise = chamber.radii().y.round() + 0.5 + (fall / ROOF.len()) as f32;
        visit(
            section_cell(chamber.centre + Point::new(ROOF[fall % ROOF.len()], -rise)),
            PARCELS_PER_CELL as u8,
        );
    }
}

/// A slow, looping stroll over a chamber, as an offset from its centre.
fn stroll(chamber: &Chamber, id: u32, tick: u64) -> Point {
    // Whole numbers of turns in this many ticks keep the path smooth where the count wraps.
    const PERIOD: u64 = 4096;
    let time = (tick % PERIOD) as f32 / PERIOD as f32;
    let wave = |facet: u32| {
        let turns = (12.0 + 30.0 * quirk(id, facet)).floor();
        Point::from_heading(TAU * (turns * time + quirk(id, facet + 1))).x
    };
    let (across, radii) = (wave(0) * (0.5 + 0.4 * quirk(id, 4)), chamber.radii());
    let headroom = (1.0 - across * across).sqrt();
    Point::new(across * radii.x, (0.65 * wave(2) + 0.1) * headroom * radii.y)
}

impl World {
    pub fn section_position(&self, pose: &Pose, id: u32, tick: u64) -> Point {
        let (nest, chamber) = (self.nest_at(pose), self.chamber_at(pose));
        // A wintering colony holds still.
        let tick = if self.colonies[usize::from(pose.nest)].diapause { 0 } else { tick };
        let lane = Point::new(quirk(id, 5) - 0.5, quirk(id, 6) - 0.5) * 0.6;
        if pose.place == Place::Chamber {
            let offset = if chamber.is_entrance {
                lane + Point::new(0.0, 0.4)
            } else {
                stroll(chamber, id, tick)
            };
            return chamber.centre + offset;
        }
        // Near either end the path bends towards the ant's own spot in that chamber.
        let nearness = |distance: f32| (1.0 - distance / CHAMBER_RADII.x).clamp(0.0, 1.0);
        nest.point_along(chamber, pose.along)
            + lane
            + stroll(&nest[chamber.parent], id, tick) * nearness(pose.along)
            + stroll(chamber, id, tick) * nearness(chamber.length - pose.along)
    }

    pub(super) fn draw_section(&self, slot: usize, sheet: &mut Sheet) {
        let (nest, column) = (&self.colonies[slot].nest, &self.colonies[slot].column);
        let mut dug = vec![0; SECTION_COLS * SECTION_ROWS];
        for chamber in &nest.chambers {
            visit_dug_cells(chamber, &mut |cell, parcels| dug[cell] = parcels.max(dug[cell]));
        }
        sheet.bytes("section", dug);
        let layer =
            |layer| [column.saturation(layer) as f32, self.soil_temperature(column, layer) as f32];
        sheet.numbers("soil", (0..LAYERS).flat_map(layer).collect());
        let spoil =
            |across: usize| self.surface.spoil(nest.ground_above(across as f32 + 0.5).cell());
        sheet.numbers(
            "skyline",
            (0..SECTION_COLS).map(|x| spoil(x) as f32 / SOIL_PER_CM as f32).collect(),
        );
        let door = |index: u8| {
            [
                nest[index].centre.x,
                f32::from(nest[index].plug.min(PLUG_PARCELS)) / f32::from(PLUG_PARCELS),
            ]
        };
        sheet.numbers("doors", nest.entrances().flat_map(door).collect());
        sheet.numbers("tunnels", tunnels(nest));
        sheet.numbers("chambers", chambers(nest));
        sheet.numbers("brood", brood(nest));
        self.draw_residents(slot, sheet);
    }

    fn draw_residents(&self, slot: usize, sheet: &mut Sheet) {
        let is_here = |pose: &Pose| pose.is_indoors() && usize::from(pose.nest) == slot;
        let (mut rows, mut looks) = (Vec::new(), Vec::new());
        for ant in self.adults.iter().filter(|ant| is_here(&ant.pose)) {
            let at = self.section_position(&ant.pose, ant.id, self.tick);
            let before = match is_here(&ant.previous) {
                true => self.section_position(&ant.previous, ant.id, self.tick.saturating_sub(1)),
                false => at - Point::new(0.0, 1.0),
            };
            let facing = if quirk(ant.id, 7) < 0.5 { 0.0 } else { TAU / 2.0 };
            let heading = if at == before { facing } else { (at - before).heading() };
            rows.extend([ant.id as f32, at.x, at.y, heading, before.x, before.y]);
            looks.push(look(ant));
        }
        sheet.numbers("indoors", rows);
        sheet.looks(
            ["indoorKind", "indoorColony", "indoorTask", "indoorLoad", "indoorFlags"],
            &looks,
        );
    }
}

fn tunnels(nest: &Nest) -> Vec<f32> {
    let mut rows = Vec::new();
    for chamber in nest.chambers.iter().skip(1).filter(|chamber| chamber.dug > 0) {
        let (start, end) =
            (nest[chamber.parent].centre, nest.point_along(chamber, chamber.reach()));
        let bend = if start.distance(chamber.bend) < chamber.reach() { chamber.bend } else { end };
        rows.extend([start.x, start.y, bend.x, bend.y, end.x, end.y, chamber.is_open().into()]);
    }
    rows
}

fn chambers(nest: &Nest) -> Vec<f32> {
    let mut rows = Vec::new();
    for room in nest.rooms() {
        let (fallen, radii) = ((room.fallen / PARCEL) as f32 * PARCEL_CM3, room.radii());
        let corpses = room.refuse.iter().filter(|item| item.is_corpse).count();
        rows.extend([room.centre.x, room.centre.y, radii.x, radii.y]);
        rows.extend([
            (room.water as f32 / room.volume()).clamp(0.0, 1.0),
            fallen / (fallen + room.volume()),
        ]);
        rows.extend([
            in_joules(room.stock) as f32,
            (room.refuse.len() - corpses) as f32,
            corpses as f32,
        ]);
        rows.extend([room.co2_percent() as f32, (!room.is_finished()).into()]);
    }
    rows
}

/// Each stage lies in a heap of its own on the floor.
fn brood(nest: &Nest) -> Vec<f32> {
    let mut rows = Vec::new();
    for room in nest.rooms() {
        let (radii, depth) = (room.radii(), (room.brood.len() as f32 / 100.0).clamp(0.3, 1.0));
        for brood in &room.brood {
            let across =
                0.5 * (f32::from(brood.stage as u8) - 1.0) + 0.6 * (quirk(brood.id, 0) - 0.5);
            let down = (0.85 - 1.2 * depth * quirk(brood.id, 1)) * (1.0 - across * across).sqrt();
            let size = match brood.stage {
                Stage::Egg => 0.0,
                Stage::Larva | Stage::Pupa => (brood.sugar + brood.protein) / 2.0,
            };
            rows.extend([room.centre.x + across * radii.x, room.centre.y + down * radii.y]);
            rows.extend([f32::from(brood.stage as u8), size, f32::from(brood.caste as u8)]);
        }
    }
    rows
}
