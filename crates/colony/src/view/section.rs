//! A nest in section. The model knows only which chamber an ant or a larva is in; its place within
//! the chamber is made up here from its id and the tick, so it is stable and costs no draws.

use super::{Sheet, look, quirk};
use crate::environment::LAYERS;
use crate::space::Point;
use crate::state::{
    CHAMBER_RADII, Chamber, Nest, PLUG_PARCELS, Place, Pose, SECTION_COLS, SOIL_PER_CM, Stage,
    World,
};
use crate::units::{PARCEL, PARCEL_CM3, in_joules};
use std::f32::consts::{PI, TAU};

/// Chambers are drawn this much wider and taller than they are, as their ants are too.
const ENLARGEMENT: Point = Point::new(1.15, 1.25);

fn drawn_radii(chamber: &Chamber) -> Point {
    let radii = chamber.radii();
    Point::new(radii.x * ENLARGEMENT.x, radii.y * ENLARGEMENT.y)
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
    let (across, radii) = (wave(0) * (0.45 + 0.45 * quirk(id, 4)), drawn_radii(chamber));
    let headroom = (1.0 - across * across).sqrt();
    // Each keeps near a level of its own, mostly above the brood on the floor.
    let down = 0.3 * wave(2) + 0.8 * quirk(id, 8) - 0.55;
    Point::new(across * radii.x, down * headroom * radii.y)
}

impl World {
    pub fn section_position(&self, pose: &Pose, id: u32, tick: u64) -> Point {
        let (nest, chamber) = (self.nest_at(pose), self.chamber_at(pose));
        // A wintering colony holds still.
        let tick = if self.colonies[usize::from(pose.nest)].diapause { 0 } else { tick };
        let lane = Point::new(quirk(id, 5) - 0.5, quirk(id, 6) - 0.5) * 0.6;
        if pose.place == Place::Chamber {
            let offset = if chamber.is_entrance {
                lane + Point::new(0.0, 2.0 * quirk(id, 8))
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
        let (mut rows, mut looks) = (Vec::new(), Vec::new());
        for ant in self.adults.iter().filter(|ant| ant.pose.is_in_nest(slot)) {
            let at = self.section_position(&ant.pose, ant.id, self.tick);
            let before = match ant.previous.is_in_nest(slot) {
                true => self.section_position(&ant.previous, ant.id, self.tick.saturating_sub(1)),
                false => at - Point::new(0.0, 1.0),
            };
            let facing = if quirk(ant.id, 7) < 0.5 { 0.0 } else { PI };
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
        let (fallen, radii) = ((room.fallen / PARCEL) as f32 * PARCEL_CM3, drawn_radii(room));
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
        let (radii, depth) =
            (drawn_radii(room), (room.brood.len() as f32 / 150.0).clamp(0.25, 0.8));
        for brood in &room.brood {
            let across =
                0.5 * (f32::from(brood.stage as u8) - 1.0) + 0.6 * (quirk(brood.id, 0) - 0.5);
            let down = 0.88 * (1.0 - 0.5 * across * across) - depth * quirk(brood.id, 1);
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
