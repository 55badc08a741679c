//! The scene that the `colony` painter draws.
//!
//! `cells` is empty. `agents` holds everything above ground (ants, guests and spiders) by
//! ascending id, in cells, with y growing southward. The rest is in `extras`.
//!
//! # `values`
//!
//! | Name | Meaning |
//! |---|---|
//! | `year`, `day`, `hour` | The calendar: years from 1, the day of the year from 0, and 0 to 24 |
//! | `season` | `spring`, `summer`, `autumn` or `winter` |
//! | `daylight` | 0 at night to 1 by day. A day is only 100 ticks, so tint gently |
//! | `air`, `rain` | °C, and mm/h |
//! | `wind`, `windHeading` | m/s, and the radians that it blows towards |
//! | `drought`, `assay` | Whether a drought is imposed, and whether the calendar is frozen |
//! | `arena` | Whether the world is a laboratory arena, whose obstacles are empty space |
//! | `frameLeft`, `frameTop`, `frameSize` | The square of cells that holds all open ground |
//! | `layer` | The name of the overlay, or an empty text |
//! | `focus`, `focusSlot` | The id of the colony in the section, and its row in `colonies` |
//! | `phase`, `diapause` | That colony's phase, and whether it is wintering |
//! | `sectionCols`, `sectionRows` | The section's size in centimetres: 96 and 64 |
//!
//! # The surface: 128 × 128, row by row
//!
//! | Name | In | Meaning |
//! |---|---|---|
//! | `height` | `numbers` | Centimetres, with spoil. A cell is 4 cm wide |
//! | `ground` | `bytes` | Bits: 1 obstacle or rim, 2 too deep to wade, 4 clay pond bed |
//! | `vegetation` | `bytes` | Cover, in 255ths |
//! | `pond` | `bytes` | 255·√(mm / 80) |
//! | `spoil` | `bytes` | 255·√(grams / 48); 48 g is 2 cm deep |
//! | `refuse`, `corpses` | `bytes` | Items of each |
//! | `trail` | `bytes` | 255·(units / 400)^¼, so one ant's mark is about 40 |
//! | `alarm` | `bytes` | 255·√(units / 4) |
//! | `overlay` | `bytes` | Only with a layer |
//!
//! In an overlay 0 is clear, and 1 to 255 run along its legend's gradient. For `territory` it
//! holds 1 + the owner's row in `colonies`.
//!
//! # Beside `agents`, one entry each
//!
//! | Name | In | Meaning |
//! |---|---|---|
//! | `previous` | `numbers` | x, y and heading a tick ago, for interpolation |
//! | `kind` | `bytes` | 0 worker, 1 queen, 2 gyne, 3 male, 4 cricket, 5 parasitic queen, 6 spider |
//! | `colony` | `bytes` | Its row in `colonies`; 0 for a spider |
//! | `task` | `bytes` | 0 idle, 1 foraging, 2 nursing, 3 digging, 4 cleaning, 5 guarding |
//! | `load` | `bytes` | What it carries |
//! | `flags` | `bytes` | Bits: 1 flying, 2 fighting, 4 infected, 8 busy, 16 small |
//!
//! The loads are 0 none, 1 a swollen crop, 2 prey, 3 soil, 4 refuse, 5 corpse, 6 egg, 7 larva and
//! 8 pupa. A busy ant is feeding, tending or cutting, and a busy spider is at its meal.
//!
//! # Tables in `numbers`, row after row
//!
//! | Name | Columns |
//! |---|---|
//! | `colonies` | id, x, y, workers, alive (0 or 1), and the red, green and blue of its colour |
//! | `entrances` | x, y, row in `colonies`, plugged (0 or 1) |
//! | `food` | x, y, kind (0 sugar, 1 prey, 2 aphids), joules, aphids, ants feeding |
//!
//! # The section of the focus colony, in centimetres, with y growing downward
//!
//! | Name | In | Meaning |
//! |---|---|---|
//! | `soilOverlay` | `bytes` | As `overlay`, for each row of `soil` |
//! | `chamberOverlay` | `bytes` | As `overlay`, for each row of `chambers` |
//! | `soil` | `numbers` | For each of 16 layers of 4 cm: saturation (0 to 1) and °C |
//! | `skyline` | `numbers` | For each of 96 columns: the centimetres of spoil above y = 0 |
//! | `tunnels` | `numbers` | x and y of its start, bend and end so far; finished (0 or 1) |
//! | `chambers` | `numbers` | A row for each room, as below |
//! | `doors` | `numbers` | Each entrance's x, and its plug from 0 to 1 |
//! | `brood` | `numbers` | x, y, stage (0 egg, 1 larva, 2 pupa), size from 0 to 1, `kind` |
//! | `indoors` | `numbers` | id, x, y, heading, and x and y a tick ago. Inspect one by its id |
//! | `indoorKind`, `indoorColony`, `indoorTask` | `bytes` | As for agents |
//! | `indoorLoad`, `indoorFlags` | `bytes` | As for agents |
//!
//! A row of `chambers` holds x, y, half-width, half-height, the shares filled by water and by
//! fallen soil, stock in J, refuse, corpses, CO₂ in %, and whether it is being dug (0 or 1).

mod overlay;
mod section;
mod surface;

pub use overlay::layers;

use crate::definitions::Param;
use crate::listed::{Listed, named};
use crate::state::{
    Adult, Infection, Load, MOST_COLONIES, Place, SECTION_COLS, SECTION_ROWS, Step, World,
};
use crate::units::{DAYS_PER_YEAR, TICKS_PER_DAY, ramp};
use formicary::{Extras, LegendEntry, Packed, Scene, Value, View, math};

const COLONY_COLOURS: [[u8; 3]; MOST_COLONIES] = [
    [242, 177, 52],
    [224, 82, 96],
    [86, 180, 233],
    [176, 122, 224],
    [82, 199, 148],
    [240, 130, 190],
    [236, 236, 226],
    [74, 104, 226],
    [176, 214, 66],
    [236, 120, 48],
    [48, 150, 156],
    [168, 58, 140],
];

fn colony_colour(slot: usize) -> [u8; 3] {
    COLONY_COLOURS[slot % COLONY_COLOURS.len()]
}

pub fn legend() -> Vec<LegendEntry> {
    vec![
        LegendEntry::new("Trail", &["#55752f", "#ffc247", "#fff6d6"]).ends("faint", "strong"),
        LegendEntry::new("Vegetation", &["#8a6c48", "#47802f"]).ends("bare", "lush"),
        LegendEntry::new("Alarm", &["#ff3c32"]),
        LegendEntry::new("Spoil", &["#c9a26b"]),
        LegendEntry::new("Aphids", &["#c9f27a"]),
        LegendEntry::new("Sugar and honeydew", &["#ffb703"]),
        LegendEntry::new("Prey", &["#d1605e"]),
        LegendEntry::new("Brood", &["#fff3dc"]),
    ]
}

/// The extras of a scene, as they are gathered.
#[derive(Default)]
struct Sheet(Extras);

impl Sheet {
    fn value(&mut self, name: &str, value: Value) {
        self.0.values.insert(name.to_owned(), value);
    }

    fn number(&mut self, name: &str, number: f64) {
        self.value(name, number.into());
    }

    fn bytes(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.bytes.insert(name.to_owned(), Packed(bytes));
    }

    fn numbers(&mut self, name: &str, numbers: Vec<f32>) {
        self.0.numbers.insert(name.to_owned(), Packed(numbers));
    }

    /// Adds one array for each of the five parts of a look.
    fn looks(&mut self, names: [&str; 5], looks: &[Look]) {
        for (part, name) in names.into_iter().enumerate() {
            self.bytes(name, looks.iter().map(|look| look[part]).collect());
        }
    }
}

/// An adult's kind, colony, task, load and flags.
type Look = [u8; 5];

fn look(ant: &Adult) -> Look {
    let load = match ant.load {
        Load::Nothing => u8::from(ant.crop_fill() > 0.7 && ant.step != Step::Outbound),
        Load::Prey(_) => 2,
        Load::Soil => 3,
        Load::Refuse(refuse) => 4 + u8::from(refuse.is_corpse),
        Load::Brood(brood) => 6 + brood.stage as u8,
    };
    let flags = [
        ant.pose.place == Place::Air,
        ant.grappling,
        ant.infection == Infection::Infected,
        ant.is_at_food() || ant.step == Step::Cutting,
        ant.small,
    ];
    let flags = flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | u8::from(flag));
    [ant.caste as u8, ant.colony, ant.task as u8, load, flags]
}

/// A number from 0 to 1 that an id always gives, and another for each `facet`.
fn quirk(id: u32, facet: u32) -> f32 {
    let mixed = (id ^ facet.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0x9e37_79b1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8) as f32 / (1 << 24) as f32
}

impl World {
    pub fn draw(&self, view: &View) -> Scene {
        let focus =
            self.colonies.iter().position(|colony| Some(colony.id) == view.focus).unwrap_or(0);
        let layer = view.layer.as_deref().and_then(named::<overlay::Overlay>);
        let mut sheet = Sheet::default();
        self.draw_sky(&mut sheet);
        self.draw_ground(&mut sheet);
        self.draw_landmarks(&mut sheet);
        let agents = self.draw_walkers(&mut sheet);

        let colony = &self.colonies[focus];
        sheet.number("focus", colony.id.into());
        sheet.number("focusSlot", focus as f64);
        sheet.value("phase", colony.phase(self.params[Param::MatureSize]).into());
        sheet.value("diapause", colony.diapause.into());
        sheet.number("sectionCols", SECTION_COLS as f64);
        sheet.number("sectionRows", SECTION_ROWS as f64);
        self.draw_section(focus, &mut sheet);

        sheet.value("layer", layer.map_or("", Listed::name).into());
        if let Some(layer) = layer {
            sheet.bytes("overlay", self.surface_overlay(layer));
            sheet.bytes("soilOverlay", self.soil_overlay(layer, focus));
            sheet.bytes("chamberOverlay", self.chamber_overlay(layer, focus));
        }
        Scene { agents, extras: sheet.0, ..Scene::default() }
    }

    fn draw_sky(&self, sheet: &mut Sheet) {
        let sky = &self.sky;
        let season = match sky.day_of_year {
            59..151 => "spring",
            151..243 => "summer",
            243..334 => "autumn",
            _ => "winter",
        };
        let sun = math::direction((sky.hour - 12.0) / 24.0 * std::f64::consts::TAU).0;
        let daylight = ramp(sun + 0.35 * math::direction(sky.season).0, -0.5, 0.3);
        sheet.number("year", (self.day() / DAYS_PER_YEAR + 1) as f64);
        sheet.number("day", sky.day_of_year as f64);
        sheet.number("hour", sky.hour);
        sheet.value("season", season.into());
        sheet.number("daylight", if self.is_assay() { 1.0 } else { daylight });
        sheet.number("air", sky.air);
        sheet.number("rain", sky.rain * TICKS_PER_DAY as f64 / 24.0);
        sheet.number("wind", sky.wind);
        sheet.number("windHeading", self.weather.wind_heading.into());
        sheet.value("drought", self.weather.drought.at(self.tick).is_some().into());
        sheet.value("assay", self.is_assay().into());
        sheet.value("arena", self.arena.is_some().into());
    }
}
