//! Experiments on trails, in arenas that 100 foragers walk by the colony's own rules.

use super::growth::outdoors;
use super::{Effort, Outcome, Score, mean, slope};
use crate::definitions::{Param, Params, Preset};
use crate::setup::{CENTRE, FORK, NEST, arena_point};
use crate::space::Point;
use crate::state::{Count, World};
use formicary::{Action, Values, math};

const FORAGERS: u32 = 100;
const SCORED_TICKS: u64 = 600;
const NORTH_FEEDER: Point = arena_point(28.0, 24.0);
const SOUTH_FEEDER: Point = arena_point(28.0, 40.0);
const ROUTE_START: Point = Point::new(NEST.x + 0.5, NEST.y + 0.5);
const UNLIMITED: u16 = u16::MAX;

fn selective(seed: u64, exponent: f64) -> World {
    let mut params = Params::default();
    params.selective_laying = true;
    params[Param::TrailExponent] = exponent;
    World::on_bare_ground(seed, params)
}

/// The northern branch's share of the traffic in the last ticks before `end`.
fn northern_share(world: &mut World, end: u64) -> f64 {
    let crossings = |world: &World| world.arena.unwrap_or_default().crossings.map(f64::from);
    world.run_ticks(end - SCORED_TICKS - world.tick);
    let before = crossings(world);
    world.run_ticks(SCORED_TICKS);
    let [north, south] = [0, 1].map(|branch| crossings(world)[branch] - before[branch]);
    north / (north + south)
}

fn bridge_shares(effort: Effort, [north, south]: [f32; 2], exponent: f64) -> Vec<f64> {
    effort.replicate(40, |seed| {
        let mut world = selective(seed, exponent);
        world.build_bridge(north, south, FORAGERS);
        northern_share(&mut world, 1800)
    })
}

fn forked_arena(seed: u64) -> World {
    let mut world = selective(seed, 2.0);
    world.fence_corridors(&[(NEST, FORK), (FORK, NORTH_FEEDER), (FORK, SOUTH_FEEDER)]);
    world.stock_arena(FORAGERS);
    world
}

fn majority(share: f64) -> f64 {
    share.max(1.0 - share)
}

pub fn short_branch(effort: Effort) -> Outcome {
    let wins = Score::of(&bridge_shares(effort, [4.0, 16.0], 2.0), |&share| share > 0.7);
    let blind = mean(bridge_shares(effort, [4.0, 16.0], 0.0));
    Outcome {
        measured: format!("{wins}; {:.0}% with n = 0", 100.0 * blind),
        passed: wins.at_least(34, 40) && blind < 0.65,
    }
}

pub fn symmetry_breaking(effort: Effort) -> Outcome {
    let is_broken = |&share: &f64| majority(share) > 0.7;
    let shares = bridge_shares(effort, [6.0, 6.0], 2.0);
    let (broken, blind) = (
        Score::of(&shares, is_broken),
        Score::of(&bridge_shares(effort, [6.0, 6.0], 0.0), is_broken),
    );
    let (north, south) =
        (Score::of(&shares, |&share| share > 0.5), Score::of(&shares, |&share| share < 0.5));
    Outcome {
        measured: format!(
            "{broken}, sides {} and {}; {} with n = 0",
            north.hits, south.hits, blind.hits
        ),
        passed: broken.at_least(24, 40)
            && north.at_least(10, 40)
            && south.at_least(10, 40)
            && !blind.at_least(3, 40),
    }
}

pub fn richer_source(effort: Effort) -> Outcome {
    let rich_shares = |delay: u64| {
        effort.replicate(40, |seed| {
            let mut world = forked_arena(seed);
            world.add_feeder(SOUTH_FEEDER, 0.1, UNLIMITED);
            world.run_ticks(delay);
            world.add_feeder(NORTH_FEEDER, 1.0, UNLIMITED);
            northern_share(&mut world, 1800 + delay)
        })
    };
    let wins = Score::of(&rich_shares(0), |&share| share > 0.7);
    let losses = Score::of(&rich_shares(900), |&share| share < 0.3);
    Outcome {
        measured: format!("{wins}; {losses} when late"),
        passed: wins.at_least(32, 40) && losses.at_least(32, 40),
    }
}

pub fn crowding(effort: Effort) -> Outcome {
    let [crowded, free] = [8, UNLIMITED].map(|places| {
        mean(effort.replicate(40, |seed| {
            let mut world = forked_arena(seed);
            world.add_feeder(NORTH_FEEDER, 1.0, places);
            world.add_feeder(SOUTH_FEEDER, 1.0, places);
            majority(northern_share(&mut world, 1800))
        }))
    });
    Outcome {
        measured: format!("{:.0}% crowded; {:.0}% free", 100.0 * crowded, 100.0 * free),
        passed: crowded < 0.6 && free > 0.75,
    }
}

pub fn decay(_: Effort) -> Outcome {
    let mut world = World::laboratory(1, Params::default());
    CENTRE.cells_within(5.0).into_iter().for_each(|cell| world.paint_trail(cell, 100.0));
    let sample = |_| {
        world.run_ticks(100);
        (world.tick as f64, math::log(world.surface.trail.total()))
    };
    let lifetime = -1.0 / slope(&(0..30).map(sample).collect::<Vec<_>>());
    Outcome {
        measured: format!("{lifetime:.1} ticks"),
        passed: (lifetime / 1410.0 - 1.0).abs() < 0.01,
    }
}

/// Foragers with a feeder 30 cells to their east, over open ground.
pub(crate) fn open_route(seed: u64) -> World {
    let mut world = World::on_bare_ground(seed, Params::default());
    world.stock_arena(FORAGERS);
    world.add_feeder(ROUTE_START + Point::new(30.0, 0.0), 1.0, UNLIMITED);
    world
}

fn use_tool(world: &mut World, kind: &str, at: Point, radius: f32) {
    let args = [("x", at.x), ("y", at.y), ("radius", radius)]
        .map(|(name, value)| (name.to_owned(), f64::from(value).into()));
    world.intervene(&Action { kind: kind.to_owned(), args: Values::from(args) }, 0);
}

/// Deliveries per day, from 3 to 15 days after a wall of `cells` has been drawn 15 cells east of
/// the nest.
fn deliveries_past_wall(mut world: World, cells: i32) -> f64 {
    let nest = Point::centre_of(world.colonies[0].nest.site.cell());
    for cell in 0..cells {
        use_tool(&mut world, "drawWall", nest + Point::new(15.0, (cell - cells / 2) as f32), 0.5);
    }
    world.run_ticks(300);
    let day = |_| {
        world.run_ticks(100);
        world.colonies[0].yesterday[Count::Trips] as f64
    };
    mean((0..12).map(day))
}

/// Deliveries per forager-day on an open route, once a wall has cut its established trail.
pub(crate) fn deliveries(mut world: World, cells: i32) -> f64 {
    world.run_ticks(1000);
    deliveries_past_wall(world, cells) / f64::from(FORAGERS)
}

pub fn wall(effort: Effort) -> Outcome {
    let runs =
        effort.replicate(40, |seed| [0, 11, 31].map(|cells| deliveries(open_route(seed), cells)));
    let [open, walled, long] = [0, 1, 2].map(|arm| mean(runs.iter().map(|run| run[arm])));
    let worst = runs.iter().map(|run| run[1] / run[0]).fold(f64::INFINITY, f64::min);
    Outcome {
        measured: format!(
            "{:.0}% ({walled:.2} against {open:.2} per forager-day), {:.0}% in the worst seed; {:.0}% behind 31 cells",
            100.0 * walled / open,
            100.0 * worst,
            100.0 * long / open,
        ),
        passed: walled >= 0.7 * open,
    }
}

/// The default colony, whose only food for 15 days has been a feeder 30 cells to its east. The
/// syrup is thin, so that the colony stays hungry and a lost delivery is not made up later.
fn colony_with_one_feeder(seed: u64) -> World {
    let mut world = outdoors(seed, Preset::Established, |params| params[Param::FoodSupply] = 0.0);
    for kind in ["removeFood", "eraseTrail"] {
        use_tool(&mut world, kind, CENTRE, 200.0);
    }
    use_tool(&mut world, "eraseWall", CENTRE + Point::new(15.0, 0.0), 20.0);
    world.add_feeder(CENTRE + Point::new(30.0, 0.0), 0.3, 20);
    world.run_days(15);
    world
}

pub fn wall_outdoors(effort: Effort) -> Outcome {
    let runs = effort.replicate(20, |seed| {
        let world = colony_with_one_feeder(seed);
        [0, 11].map(|cells| deliveries_past_wall(world.clone(), cells))
    });
    let [open, walled] = [0, 1].map(|arm| mean(runs.iter().map(|run| run[arm])));
    let worst = runs.iter().map(|run| run[1] / run[0]).fold(f64::INFINITY, f64::min);
    Outcome {
        measured: format!(
            "{:.0}% ({walled:.0} against {open:.0} a day), {:.0}% in the worst seed",
            100.0 * walled / open,
            100.0 * worst,
        ),
        passed: walled >= 0.7 * open,
    }
}
