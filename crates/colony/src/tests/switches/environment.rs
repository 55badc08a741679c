//! The switches of the processes that open a tick.

use super::{flooding, paired};
use crate::definitions::Param;
use crate::definitions::Process::*;
use crate::environment::POROSITY;
use crate::space::{CELLS, Point};
use crate::state::{Brood, Caste, FIRST_CHAMBER, Odour, SOIL_PER_CM, Stage, World};
use crate::tests::{colony_of, swarm};
use crate::validation::mean;

const BESIDE_THE_NEST: [(&str, f64); 3] = [("x", 67.5), ("y", 64.5), ("radius", 0.5)];

fn heap_beside_the_nest(depth: f64) -> World {
    colony_of(10).after("addSoil", &[&BESIDE_THE_NEST[..], &[("depth", depth)]].concat())
}

fn heap_height_next_day(mut world: World) -> f64 {
    world.run_days(1);
    world.surface.spoil(Point::new(67.5, 64.5).cell()) as f64 / SOIL_PER_CM as f64
}

#[test]
fn without_soil_water_drought_spares_the_brood() {
    let shallow_nest = colony_of(50).without(&[NewSoilTask]).after("drought", &[]);
    let (on, off) = paired(SoilWater, shallow_nest, |mut world| world.total_over(40, "died_brood"));
    assert!(on > 2.0 * off);
}

#[test]
fn without_soil_heat_brood_timing_ignores_depth() {
    let mut world = colony_of(300).without(&[AdultCycle, Fertility]).after("removeBrood", &[]);
    let colony = &mut world.colonies[0];
    let deepest = colony.nest.best_room(&|room| room.centre.y);
    for room in [FIRST_CHAMBER, deepest] {
        colony.nest[room].brood = vec![Brood::default(); 5];
        colony.register.brood[Stage::Egg as usize] += 5;
    }
    let (on, off) = paired(SoilHeat, world, |mut world| {
        world.run_days(5);
        let development = |room: u8| world.colonies[0].nest[room].brood[0].development;
        (development(FIRST_CHAMBER) / development(deepest)).into()
    });
    assert!(on > 1.05 && off == 1.0);
}

#[test]
fn without_humidity_brood_stays_in_dry_chambers() {
    let mut world = colony_of(300).without(&[SoilWater]);
    world.colonies[0].column.moisture[..3].fill(0.1 * POROSITY);
    world.ledgers.water.entered = world.water_stock();
    let (on, off) = paired(Humidity, world, |mut world| {
        world.run_days(5);
        world.colonies[0].nest[FIRST_CHAMBER].brood.len() as f64
    });
    assert!(off > 5.0 * on && off > 20.0);
}

#[test]
fn without_the_landscape_nothing_floods() {
    let (on, off) = paired(Landscape, colony_of(100).without(&[Plugs]), flooding);
    assert!(on > 5.0 && off == 0.0);
}

#[test]
fn without_transport_stale_trails_persist() {
    let deserted = colony_of(40).without(&[AdultCycle]);
    let laid = deserted.reading("trail_total");
    let (on, off) = paired(Pheromone, deserted, |mut world| world.reading_after(20, "trail_total"));
    assert!(on < laid / 2.0 && off == laid);
}

#[test]
fn without_the_neighbourhood_there_are_no_contacts() {
    let world = colony_of(100).after("scrambleLabels", &[]);
    let (on, off) =
        paired(Neighbourhood, world.clone(), |mut world| world.total_over(1, "rejections"));
    assert!(on > 0.0 && off == 0.0);
    let (on, off) = paired(Neighbourhood, world, |mut world| {
        world.peak_over(100, |world| {
            world.count(|ant| ant.caste == Caste::Queen && ant.crop.volume > 0)
        })
    });
    assert!(on > 0.0 && off == 0.0);
}

#[test]
fn without_social_chemistry_diverged_labels_stay_apart() {
    let scrambled = colony_of(100).without(&[Encounters]).after("scrambleLabels", &[]);
    let (on, off) = paired(SocialChemistry, scrambled, |mut world| {
        world.run_days(8);
        world.count(|ant| ant.label.distance(&world.colonies[0].genotype) > 0.2)
    });
    assert!(off >= 10.0 && on < off / 3.0);
}

#[test]
fn without_ecology_the_colony_starves() {
    let lean = colony_of(150).with_reserves(2.0);
    let (on, off) = paired(Ecology, lean, |mut world| world.total_over(35, "died_starved"));
    assert!(off > 30.0 && off > 5.0 * on);
}

#[test]
fn without_territory_daughters_settle_on_marked_ground() {
    let mut world = swarm().after("addWorkers", &[("count", 600.0)]);
    (world.params[Param::TerritoryMark], world.params[Param::ColonyLimit]) = (0.05, 12.0);
    world.run_days(20);
    let owners: Vec<_> = (0..CELLS).map(|cell| world.territory_owner(cell)).collect();
    let (on, off) = paired(Territory, world.after("forceFlight", &[]), |mut world| {
        world.run_ticks(99);
        let daughters = world.colonies[1..].iter();
        daughters.filter(|colony| owners[colony.nest.site.cell()].is_some()).count() as f64
    });
    assert!(on == 0.0 && off > 0.0);
}

#[test]
fn without_chemical_encounters_strangers_are_accepted() {
    let scrambled = colony_of(100).after("scrambleLabels", &[]);
    let (on, off) =
        paired(ChemicalEncounters, scrambled, |mut world| world.total_over(1, "rejections"));
    assert!(on > 20.0 && off == 0.0);
}

#[test]
fn without_reference_odours_templates_go_stale() {
    let mut world = colony_of(60).without(&[ChemicalEncounters]);
    let new_odour = Odour([1.0; 8]);
    world.colonies[0].genotype = new_odour;
    world.adults.iter_mut().for_each(|ant| ant.label = new_odour);
    let (on, off) = paired(ReferenceOdours, world, |mut world| {
        world.run_days(20);
        mean(world.adults.iter().map(|ant| ant.template.distance(&new_odour).into()))
    });
    assert!(on < 0.6 * off);
}

#[test]
fn without_reference_odours_queen_loss_goes_unnoticed() {
    let orphaned = colony_of(100).after("removeQueen", &[]);
    let (on, off) =
        paired(ReferenceOdours, orphaned, |mut world| world.total_over(45, "eggs_laid"));
    assert!(on > 0.0 && off == 0.0);
}

#[test]
fn without_erosion_mounds_survive_storms() {
    let stormy = heap_beside_the_nest(3.0).without(&[AdultCycle]).after("rain", &[("depth", 40.0)]);
    let (on, off) = paired(Erosion, stormy, heap_height_next_day);
    assert!(on < 2.0 && off >= 3.0);
}

#[test]
fn without_aggregates_spoil_forms_spikes() {
    let (on, off) = paired(Aggregates, heap_beside_the_nest(30.0), heap_height_next_day);
    assert!(on < 10.0 && off > 29.0);
}

#[test]
fn without_ventilation_co2_accumulates() {
    let (on, off) =
        paired(Ventilation, colony_of(100), |mut world| world.reading_after(5, "max_co2_pct"));
    assert!(on < 1.0 && off > 5.0);
}

#[test]
fn without_gases_plugging_a_crowded_nest_is_harmless() {
    let sealed = colony_of(50)
        .after("addWorkers", &[("count", 400.0)])
        .after("plugEntrance", &[("x", 64.5), ("y", 64.5), ("days", 10.0)]);
    let (on, off) = paired(Gases, sealed, |mut world| world.total_over(8, "died_gas"));
    assert!(on > 50.0 && off == 0.0);
}

#[test]
fn without_disease_there_are_no_epidemics() {
    let dusted = colony_of(100).after("addSpores", &[("x", 64.5), ("y", 64.5), ("load", 20.0)]);
    let (on, off) = paired(Disease, dusted, |mut world| world.total_over(12, "died_disease"));
    assert!(on >= 10.0 && off == 0.0);
}
