//! The order of the processes, and what follows from it.

use super::{colony_of, start, swarm};
use crate::definitions::Process::{self, *};
use crate::definitions::{Param, Preset};
use crate::listed::Listed;
use crate::space::neighbours;
use crate::state::{FIRST_CHAMBER, Step, World};
use std::collections::{BTreeMap, BTreeSet};

const ENVIRONMENT: &[Process] = &[
    Weather,
    SoilWater,
    SoilHeat,
    Humidity,
    Landscape,
    Pheromone,
    Habitat,
    Neighbourhood,
    SocialChemistry,
    Ecology,
    Territory,
    ChemicalEncounters,
    ReferenceOdours,
    Erosion,
    Aggregates,
    Ventilation,
    Gases,
    Disease,
];
const COLONY: &[Process] = &[Limits, Fertility, Seasonality, BroodCycle, AdultCycle, Founding];
const ADULT: &[Process] = &[
    Mortality,
    Sexuals,
    Learning,
    Metabolism,
    Encounters,
    Infiltration,
    Shelter,
    Plugs,
    StuckRecovery,
    Mimicry,
    Aphids,
    SoilTask,
    Organisation,
    NewSoilTask,
    Routes,
    Danger,
    Collection,
    Aco,
    Movement,
    Deposit,
];
const DEATHS: &[Process] = &[Predators, DeathRecords, DroppedLoads, Waste, Removal];
const NUTRITION: &[Process] = &[Digestion, Trophallaxis, Spoilage, Notices];
const FAMILY: &[Process] = &[Mating, Daughters, Observation];

/// The processes that each adult was offered, by its id.
fn turns(trace: &[(Process, u32)]) -> BTreeMap<u32, Vec<Process>> {
    let mut turns = BTreeMap::<u32, Vec<Process>>::new();
    for &(process, adult) in trace.iter().filter(|entry| ADULT.contains(&entry.0)) {
        turns.entry(adult).or_default().push(process);
    }
    turns
}

/// An outdoor world whose only adult is a laden forager on its way home, on unmarked ground.
fn lone_carrier() -> World {
    let mut world =
        colony_of(100).after("eraseTrail", &[("x", 64.0), ("y", 64.0), ("radius", 200.0)]);
    let is_far =
        |index: usize| !world.adults[index].pose.at.is_within(8.0, world.colonies[0].nest.site);
    let everyone = 0..world.adults.len();
    let carrier =
        everyone.clone().find(|&index| world.adults[index].step == Step::Carrying && is_far(index));
    let others: Vec<usize> = everyone.filter(|&index| Some(index) != carrier).collect();
    world.remove_adults(&others);
    world
}

#[test]
fn the_described_order_is_the_pinned_one() {
    assert_eq!(Process::ALL, [ENVIRONMENT, COLONY, ADULT, DEATHS, NUTRITION, FAMILY].concat());
}

#[test]
fn a_tick_runs_the_environment_then_each_colony_then_the_closing() {
    let mut world = start(Preset::Rivals, &[(Param::Workers, 40.0)]);
    let mut run: Vec<Process> = world.traced_step().into_iter().map(|entry| entry.0).collect();
    // Here `Mortality` stands for all of a colony's turns.
    for process in run.iter_mut().filter(|process| ADULT.contains(process)) {
        *process = Mortality;
    }
    run.dedup();
    let colony = [COLONY, &[Mortality]].concat();
    assert_eq!(run, [ENVIRONMENT, &colony, &colony, DEATHS, NUTRITION, NUTRITION, FAMILY].concat());
}

#[test]
fn adults_act_once_each_in_list_order_and_root_first() {
    let mut world = start(Preset::Rivals, &[(Param::Workers, 40.0)]).after("addWorkers", &[]);
    let mut expected: Vec<_> = world.adults.iter().map(|ant| (ant.colony, ant.id)).collect();
    expected.sort_unstable();
    let trace = world.traced_step();
    let acted = trace.iter().filter(|entry| entry.0 == Mortality).map(|entry| entry.1);
    assert!(acted.eq(expected.into_iter().map(|(_, id)| id)));
}

#[test]
fn every_turn_follows_the_chain_and_ends_only_at_a_branch_that_can_end_it() {
    let mut world = colony_of(200)
        .after("addWorkers", &[])
        .after("scrambleLabels", &[("share", 0.05)])
        .after("addParasite", &[("x", 70.0), ("y", 64.0)]);
    // A new patch has no honeydew yet, so its visitors tend it.
    world = world.after("addAphids", &[("x", 67.0), ("y", 64.0)]);
    let mut endings = BTreeSet::new();
    for tick in 0..400 {
        if tick == 300 {
            world = world.after("rain", &[("depth", 5.0)]);
        }
        for turn in turns(&world.traced_step()).into_values() {
            assert!(ADULT.starts_with(&turn), "{turn:?}");
            endings.extend(turn.last().copied());
        }
    }
    let marked = ADULT.iter().copied().filter(|process| process.definition().label.ends_with('†'));
    // The dead stop at the start, and an ant at food stays there.
    let expected: BTreeSet<Process> = marked.chain([Mortality, Collection, Deposit]).collect();
    // A walker whose step is blocked also ends its turn, but few are.
    endings.remove(&Movement);
    assert_eq!(endings, expected);
}

#[test]
fn a_branch_that_acts_leaves_the_ant_no_step_and_no_deposit() {
    let mut world = lone_carrier();
    world.adults[0].grappling = true;
    let before = world.adults[0].pose;
    let turn = turns(&world.traced_step()).into_values().next().unwrap();
    assert_eq!(turn.last(), Some(&Encounters));
    assert_eq!((world.adults[0].pose, world.surface.trail.total()), (before, 0.0));

    world.step();
    assert_ne!(world.adults[0].pose.at, before.at);
    assert_eq!(world.surface.trail.total(), 0.25);
}

#[test]
fn a_deposit_moves_only_in_the_next_tick() {
    let mut world = lone_carrier();
    world.params[Param::TrailDiffusion] = 0.1;
    world.step();
    let cell = world.adults[0].pose.at.cell();
    assert_eq!((world.surface.trail.values[cell], world.surface.trail.total()), (0.25, 0.25));

    let mut world = world.without(&[Deposit]);
    world.step();
    assert!((world.surface.trail.values[cell] - 0.25 * 0.6).abs() < 1e-3);
    for other in neighbours(cell) {
        assert!((world.surface.trail.values[other] - 0.25 * 0.1).abs() < 1e-3);
    }
}

#[test]
fn a_daughter_skips_the_colony_block_of_its_birth_tick() {
    let blocks = |trace: &[(Process, u32)]| trace.iter().filter(|entry| entry.0 == Limits).count();
    let mut world = swarm().after("forceFlight", &[]);
    let birth = (0..200).find_map(|_| {
        let trace = world.traced_step();
        (world.colonies.len() > 1).then_some(trace)
    });
    let queen = world.adults.iter().position(|ant| ant.colony == 1).unwrap();
    assert_eq!((blocks(&birth.unwrap()), world.adults[queen].step), (1, Step::Staying));

    let (colonies, id) = (world.colonies.len(), world.adults[queen].id);
    assert_eq!(blocks(&world.traced_step()), colonies);
    assert_eq!(world.count(|ant| ant.id == id && ant.step == Step::Cutting), 1.0);
}

#[test]
fn water_heat_and_gases_change_only_when_a_window_of_ten_ticks_closes() {
    let state = |world: &World| {
        let colony = &world.colonies[0];
        [colony.column.moisture[0], colony.column.temperature[0], colony.nest[FIRST_CHAMBER].co2]
    };
    let mut world = colony_of(100);
    for tick in 1..=50 {
        let before = state(&world);
        world.step();
        for (before, after) in before.into_iter().zip(state(&world)) {
            assert_eq!(before != after, tick % 10 == 0, "tick {tick}");
        }
    }
}
