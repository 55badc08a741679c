//! Each tool does what it says.

use super::{colony_of, start, swarm};
use crate::Colony;
use crate::definitions::Preset;
use crate::report::inspect;
use crate::save::fingerprint;
use crate::space::Point;
use crate::state::{Brood, Caste, Fate, FoodKind, Pose, Source, World};
use formicary::{Blueprint, Target, Values};

const FIELD: [(&str, f64); 2] = [("x", 70.5), ("y", 64.5)];
const DOOR: [(&str, f64); 2] = [("x", 64.5), ("y", 64.5)];
const EVERYWHERE: [(&str, f64); 3] = [("x", 64.5), ("y", 64.5), ("radius", 200.0)];

/// A tool, its arguments, the ticks to wait, what to observe, and the range that its gain over an
/// untreated twin must lie in.
type Case = (&'static str, &'static [(&'static str, f64)], u64, fn(&World) -> f64, [f64; 2]);

fn field() -> usize {
    Point::new(70.5, 64.5).cell()
}

fn over_food(world: &World, kind: FoodKind, of: fn(&Source) -> f64) -> f64 {
    world.food.sources.iter().filter(|source| source.kind == kind).map(of).sum()
}

fn joules_of(world: &World, kind: FoodKind) -> f64 {
    over_food(world, kind, |source| source.energy as f64 / 1e6)
}

const fn exactly(gain: f64) -> [f64; 2] {
    [gain - 1e-6, gain + 1e-6]
}

const RISES: [f64; 2] = [1e-3, f64::INFINITY];
const FALLS: [f64; 2] = [f64::NEG_INFINITY, -1e-3];

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("addSugar", &FIELD, 0, |world| joules_of(world, FoodKind::Sugar), exactly(300.0 * 5.6)),
    ("addPrey", &FIELD, 0, |world| joules_of(world, FoodKind::Prey), exactly(60.0)),
    ("addAphids", &FIELD, 0, |world| world.reading("aphids"), exactly(200.0)),
    ("changeFood", &[EVERYWHERE[0], EVERYWHERE[1], EVERYWHERE[2], ("places", 5.0)], 0,
        |world| over_food(world, FoodKind::Aphids, |patch| patch.places.into()),
        exactly(6.0 * -15.0)),
    ("removeFood", &EVERYWHERE, 0, |world| f64::from(world.food.sources.is_empty()), exactly(1.0)),
    ("rain", &[], 100, |world| world.reading("rain_mm"), exactly(30.0)),
    ("drought", &[], 300, |world| world.reading("soil_saturation"), FALLS),
    ("heatwave", &[], 1, |world| world.reading("air_temp_c"), exactly(12.0)),
    ("frost", &[], 1, |world| world.reading("air_temp_c"), exactly(-20.0)),
    ("wind", &[], 1, |world| f64::from(world.sky.wind == 12.0), exactly(1.0)),
    ("water", &DOOR, 20, |world| world.reading("soil_saturation"), RISES),
    ("drawWall", &FIELD, 0, |world| world.surface.is_obstacle(field()).into(), exactly(1.0)),
    ("eraseWall", &EVERYWHERE, 0, |world| world.surface.faces.len() as f64, FALLS),
    ("addSoil", &FIELD, 0, |world| world.surface.elevation(field()), exactly(2.0)),
    ("flatten", &DOOR, 0, |world| f64::from(world.reading("mound_g") == 0.0), exactly(1.0)),
    ("plugEntrance", &DOOR, 200, |world| world.reading("trips"), FALLS),
    ("collapseChamber", &[], 100, |world| world.reading("died_collapse"), RISES),
    ("addSpider", &FIELD, 0, |world| world.reading("spiders"), exactly(1.0)),
    ("addCricket", &FIELD, 0, |world| world.reading("mimics"), exactly(1.0)),
    ("addParasite", &FIELD, 0,
        |world| world.count(|ant| ant.caste == Caste::Parasite), exactly(1.0)),
    ("addRival", &[("x", 77.0), ("y", 64.0)], 0, |world| world.reading("workers"), exactly(200.0)),
    ("addSpores", &DOOR, 200, |world| world.reading("infected"), RISES),
    ("addCorpses", &[], 0, |world| world.reading("refuse"), exactly(10.0)),
    ("removeQueen", &[], 0, |world| world.reading("queens"), exactly(-1.0)),
    ("removeBrood", &[], 0, |world| world.individuals() as f64, exactly(-50.0)),
    ("removeWorkers", &[("share", 1.0)], 0, |world| world.reading("foraging"), exactly(-16.0)),
    ("addWorkers", &[], 0, |world| world.reading("workers"), exactly(100.0)),
    ("forceFlight", &[], 100, |world| world.reading("males"), exactly(-40.0)),
    ("paintTrail", &FIELD, 0, |world| world.surface.trail.values[field()], [57.0, 60.0]),
    ("eraseTrail", &EVERYWHERE, 0,
        |world| f64::from(world.reading("trail_total") == 0.0), exactly(1.0)),
    ("releaseAlarm", &DOOR, 25, |world| world.reading("guarding"), RISES),
    ("scrambleLabels", &[], 100, |world| world.reading("rejections"), [20.0, f64::INFINITY]),
];

#[test]
fn every_tool_has_its_effect_and_keeps_the_ledgers() {
    let colony = Colony::new();
    for tool in &colony.declaration().tools {
        let case = CASES.iter().find(|case| case.0 == tool.kind).expect("a case for each tool");
        let &(kind, args, ticks, observe, [least, most]) = case;
        let mut untreated = if kind == "forceFlight" { swarm() } else { colony_of(100) };
        let mut treated = untreated.clone().after(kind, args);
        treated.run_ticks(ticks);
        untreated.run_ticks(ticks);
        let gain = observe(&treated) - observe(&untreated);
        assert!((least..=most).contains(&gain), "{kind} changed it by {gain}");
        assert_eq!(treated.unbalanced_ledger(), None, "{kind}");
    }
}

#[test]
fn a_tool_used_off_the_world_or_on_no_colony_reports_it_and_changes_nothing() {
    let mut world = colony_of(20);
    let before = fingerprint(&mut world);
    for tool in &Colony::new().declaration().tools {
        let names_a_colony = tool.args.iter().any(|arg| arg.name == "colony");
        let nowhere = match (tool.pointer, names_a_colony) {
            (Some(_), _) => vec![("x", -500.0), ("y", 900.0)],
            (None, true) => vec![("colony", 7.0)],
            (None, false) => continue,
        };
        let args = nowhere.into_iter().map(|(name, value)| (name.to_owned(), value.into()));
        assert!(!world.try_tool(&tool.kind, args.collect()), "{}", tool.kind);
        assert_eq!(fingerprint(&mut world), before, "{}", tool.kind);
    }
}

#[test]
fn weather_cannot_reach_a_laboratory() {
    assert!(!start(Preset::DoubleBridge, &[]).try_tool("rain", Values::new()));
}

#[test]
fn brood_that_was_taken_out_is_shown_without_an_age() {
    let (mut world, egg) = (colony_of(60), Brood { id: u32::MAX, ..Brood::default() });
    world.colonies[0].register.brood[egg.stage as usize] += 1;
    world.lose_brood(0, &egg, &Pose::default(), Fate::Removed);
    let shown = inspect(&world, Target::Turtle { id: egg.id.into() }).unwrap();
    assert!(shown.fields.iter().map(|(name, _)| name).eq(["colony", "last tick"]));
}
