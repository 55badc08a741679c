//! The switches of the processes that close a tick.

use super::{besieged, paired};
use crate::definitions::Param;
use crate::definitions::Process::*;
use crate::state::{Caste, FIRST_CHAMBER, Fate, FoodKind, Load, Place, Task, World};
use crate::tests::{colony_of, swarm};
use crate::units::{JOULE, in_joules};

#[test]
fn without_predators_foragers_live_longer() {
    let (on, off) = paired(Predators, besieged(), |mut world| {
        let foragers = world.adults.iter().filter(|ant| ant.task == Task::Forage);
        let ids: Vec<u32> = foragers.map(|ant| ant.id).collect();
        world.run_days(15);
        world.count(|ant| ids.contains(&ant.id))
    });
    assert!(off >= on + 5.0);
}

#[test]
fn without_death_records_causes_go_uncounted() {
    let mut world = colony_of(50);
    world.adults[1..=7].iter_mut().for_each(|ant| ant.hurt(1.0, Fate::Collapse));
    let (on, off) = paired(DeathRecords, world, |mut world| {
        let counted = world.total_over(1, "died_collapse");
        assert!(world.reading("workers") <= 44.0);
        counted
    });
    assert_eq!((on, off), (7.0, 0.0));
}

#[test]
fn without_dropped_loads_they_stay_in_corpses() {
    let prey = |world: &World| {
        let sources = world.food.sources.iter().filter(|source| source.kind == FoodKind::Prey);
        in_joules(sources.map(|source| source.energy).sum())
    };
    let corpses =
        |world: &World| in_joules(world.surface.litter.iter().map(|item| item.1.energy).sum());
    let mut world = colony_of(50).without(&[Collection, Metabolism]);
    let carrier = world.adults.iter_mut().find(|ant| ant.pose.place == Place::Surface).unwrap();
    carrier.load = Load::Prey(3 * JOULE);
    carrier.hurt(1.0, Fate::Climate);
    world.ledgers.energy.entered += 3 * JOULE;
    for (observe, dropped) in [(&prey as &dyn Fn(&World) -> f64, 3.0), (&corpses, -3.0)] {
        let (on, off) =
            paired(DroppedLoads, world.clone(), |mut world| world.peak_over(1, observe));
        assert!((on - off - dropped).abs() < 1e-9);
    }
}

#[test]
fn brood_that_stays_with_its_dead_carrier_is_forgotten() {
    let mut world = colony_of(50);
    let mut rooms = world.colonies[0].nest.chambers.iter_mut();
    let brood = rooms.find_map(|room| room.brood.pop()).unwrap();
    world.laid_at.insert(brood.id, 0);
    world.adults[1].load = Load::Brood(brood);
    world.remove_adults(&[1]);
    assert_eq!(world.age_of_brood(brood.id), None);
}

#[test]
fn without_waste_cleaning_brings_no_benefit() {
    let littered = colony_of(100).on_day(170).after("addCorpses", &[]);
    let (on, off) = paired(Waste, littered, |world| {
        let deaths = |hygiene: f64| {
            let mut world = world.clone();
            world.params[Param::Hygiene] = hygiene;
            world.total_over(20, "died_disease")
        };
        deaths(0.0) - deaths(1.0)
    });
    assert!(on >= 10.0 && off == 0.0);
}

#[test]
fn without_trophallaxis_workers_starve_beside_fed_foragers() {
    let sugar = [("x", 74.0), ("y", 64.0), ("amount", 5000.0)];
    let lean = colony_of(150).with_reserves(0.5).after("addSugar", &sugar);
    let (on, off) = paired(Trophallaxis, lean, |mut world| {
        let starved = world.total_over(12, "died_starved");
        assert!(world.count(|ant| ant.caste == Caste::Worker && !ant.is_hungry()) > 20.0);
        starved
    });
    assert!(off >= 10.0 && off > 5.0 * on);
}

#[test]
fn without_spoilage_hoards_last() {
    let mut world = colony_of(50).without(&[AdultCycle]);
    world.colonies[0].nest[FIRST_CHAMBER].stock += 100 * JOULE;
    world.ledgers.energy.entered += 100 * JOULE;
    let hoard = world.reading("stock_j");
    let (on, off) = paired(Spoilage, world, |mut world| world.reading_after(10, "stock_j"));
    assert!(on < 0.8 * hoard && off == hoard);
}

#[test]
fn without_notices_the_log_is_empty_and_nothing_else_changes() {
    let orphaned = colony_of(50).after("removeQueen", &[]);
    let mut logged = orphaned.clone();
    logged.run_days(3);
    let (on, off) = paired(Notices, orphaned, |mut world| {
        world.run_days(3);
        assert_eq!(world.adults, logged.adults);
        world.notices.len() as f64
    });
    assert_eq!((on, off), (1.0, 0.0));
}

#[test]
fn without_mating_no_gyne_has_sperm() {
    let (on, off) = paired(Mating, swarm().after("forceFlight", &[]), |mut world| {
        let founders = world.count(|ant| ant.sperm > 0);
        world.peak_over(100, |world| world.count(|ant| ant.sperm > 0) - founders)
    });
    assert!(on > 0.0 && off == 0.0);
}

#[test]
fn without_daughters_only_the_root_exists() {
    let (on, off) = paired(Daughters, swarm().after("forceFlight", &[]), |mut world| {
        world.run_days(1);
        world.colonies.len() as f64
    });
    assert!(on > 1.0 && off == 1.0);
}
