//! Links, and the three random networks.

use crate::probe::*;
use formicary::prelude::*;
use formicary::{ErrorCode, Result, View, Way};
use std::collections::BTreeSet;

const ROWS: [TurtleRow; 3] = [TurtleRow(0), TurtleRow(1), TurtleRow(2)];

fn crowd(count: u32) -> Run {
    aligned(9, 9).agent(Agent::new(count)).start()
}

/// 0 — 1 with weight 2, and 2 → 1 with weight 3.
fn linked_trio() -> Run {
    let mut run = crowd(3);
    run.with(|world| {
        world.link(ROWS[1], ROWS[0], 2.0, false).unwrap();
        world.link(ROWS[2], ROWS[1], 3.0, true).unwrap();
    });
    run
}

#[test]
fn an_undirected_link_leads_both_ways_and_a_directed_one_only_forward() {
    linked_trio().with(|world| {
        let weights =
            [(0, 1), (1, 0), (2, 1), (1, 2)].map(|(a, b)| world.link_weight(ROWS[a], ROWS[b]));
        assert_eq!(weights, [Some(2.0), Some(2.0), Some(3.0), None]);
        let ends: Vec<_> = world.links_of(ROWS[1]).map(|link| (link.other.0, link.way)).collect();
        assert_eq!(ends, [(0, Way::Both), (2, Way::In)]);
    });
}

#[test]
fn linking_again_changes_the_weight_and_unlinking_says_whether_there_was_a_link() {
    linked_trio().with(|world| {
        world.link(ROWS[0], ROWS[1], 9.0, false).unwrap();
        assert_eq!((world.link_count(), world.link_weight(ROWS[1], ROWS[0])), (2, Some(9.0)));
        let unlinked = [(1, 2), (2, 1), (2, 1)].map(|(a, b)| world.unlink(ROWS[a], ROWS[b]));
        assert_eq!((unlinked, world.link_count()), ([false, true, false], 1));
    });
}

#[test]
fn a_link_goes_with_its_dead_end_and_the_rest_are_drawn_between_the_right_turtles() {
    let mut run = linked_trio();
    run.with(|world| {
        world.kill(ROWS[0]);
        assert_eq!(world.links_of(ROWS[1]).count(), 1);
    });
    let drawn = run.draw(&View::default()).links;
    assert_eq!((drawn.from.0, drawn.to.0), (vec![1], vec![0]));
    assert_eq!((drawn.weight.0, drawn.directed.0), (vec![3.0], vec![1]));
}

#[test]
fn a_hub_of_any_size_keeps_its_links_in_order_as_they_and_their_ends_come_and_go() {
    for leaves in [10, 1100, 3000] {
        let hub = TurtleRow(leaves / 2);
        let mut run = crowd(leaves + 1);
        run.with(move |world| {
            let mut others: Vec<_> = world.turtles().filter(|&own| own != hub).collect();
            world.rng().shuffle(&mut others);
            for other in others {
                world.link(hub, other, other.0.into(), false).unwrap();
                match other.0 % 4 {
                    0 => world.kill(other),
                    1 => assert!(world.unlink(other, hub)),
                    _ => {}
                }
            }
        });
        let expected: Vec<_> = (0..=leaves).filter(|&id| id % 4 > 1 && id != hub.0).collect();
        run.with(move |world| {
            let hub = world.turtle_with_id(hub.0.into()).unwrap();
            let ids: Vec<_> =
                world.links_of(hub).map(|link| world.id_of(link.other) as u32).collect();
            assert_eq!((&ids, world.link_count()), (&expected, expected.len() as u32));
            for id in ids {
                let leaf = world.turtle_with_id(id.into()).unwrap();
                let weights = [world.link_weight(hub, leaf), world.link_weight(leaf, hub)];
                assert_eq!(weights, [Some(id.into()); 2]);
            }
        });
    }
}

#[test]
fn a_loop_a_missing_end_or_a_weight_that_is_no_number_is_refused() {
    crowd(2).with(|world| {
        assert!(world.link(ROWS[0], ROWS[0], 1.0, false).is_err());
        assert!(world.link(ROWS[0], ROWS[2], 1.0, false).is_err());
        assert!(world.link(ROWS[0], ROWS[1], f64::NAN, false).is_err());
        assert_eq!(world.link_count(), 0);
    });
}

type Network = Vec<BTreeSet<usize>>;

fn network(
    count: u32,
    generate: impl Fn(&mut World, &[TurtleRow]) -> Result + 'static,
) -> Result<Network> {
    crowd(count).with(move |world| {
        generate(world, &world.turtles().collect::<Vec<_>>())?;
        let ends = |own| world.links_of(own).map(|link| link.other.0 as usize).collect();
        Ok(world.turtles().map(ends).collect())
    })
}

fn link_count(network: &Network) -> usize {
    network.iter().map(BTreeSet::len).sum::<usize>() / 2
}

fn mean_over(network: &Network, value: impl Fn(&BTreeSet<usize>) -> f64) -> f64 {
    network.iter().map(value).sum::<f64>() / network.len() as f64
}

fn clustering(network: &Network) -> f64 {
    mean_over(network, |ends| {
        let closed: usize = ends.iter().map(|&end| network[end].intersection(ends).count()).sum();
        closed as f64 / (ends.len() * (ends.len() - 1)) as f64
    })
}

#[test]
fn a_random_network_has_binomial_degrees() {
    let random =
        |count, chance| network(count, move |world, all| world.link_at_random(all, chance));
    assert_eq!([0.0, 1.0].map(|chance| link_count(&random(20, chance).unwrap())), [0, 190]);
    let network = random(2001, 0.005).unwrap();
    let mean = mean_over(&network, |ends| ends.len() as f64);
    let variance = mean_over(&network, |ends| math::pow(ends.len() as f64 - mean, 2.0));
    assert!((mean - 10.0).abs() < 0.3 && (variance - 9.95).abs() < 1.0, "{mean}, {variance}");
}

/// Barrat and Weigt (2000): C(p) ≈ C(0)·(1 − p)³, where C(0) = 3(k − 2) / 4(k − 1).
#[test]
fn a_small_world_keeps_its_links_and_loses_clustering_as_it_is_rewired() {
    for rewire in [0.0, 0.1, 0.5] {
        let network = network(1000, move |world, all| world.link_small_world(all, 10, rewire));
        let network = network.unwrap();
        let expected = 2.0 / 3.0 * math::pow(1.0 - rewire, 3.0);
        assert_eq!(link_count(&network), 5000);
        assert!((clustering(&network) - expected).abs() < 0.02, "{}", clustering(&network));
    }
}

/// Dorogovtsev, Mendes and Samukhin (2000): the share of degree k or more is m(m + 1) / k(k + 1).
#[test]
fn preferential_attachment_gives_a_power_law() {
    let network = network(5000, |world, all| world.link_preferentially(all, 2)).unwrap();
    assert_eq!(link_count(&network), 3 + 2 * 4997);
    for degree in [2.0, 3.0, 6.0, 12.0] {
        let share = mean_over(&network, |ends| f64::from(ends.len() as f64 >= degree));
        let expected = 6.0 / (degree * (degree + 1.0));
        assert!((share / expected - 1.0).abs() < 0.15, "{share} have degree {degree} or more");
    }
}

#[test]
fn generators_take_populations_of_none_or_one() {
    for count in [0, 1] {
        let generate = |world: &mut World, all: &[TurtleRow]| {
            world.link_at_random(all, 1.0)?;
            world.link_small_world(all, 0, 1.0)?;
            world.link_preferentially(all, 3)
        };
        assert_eq!(link_count(&network(count, generate).unwrap()), 0);
    }
}

#[test]
fn impossible_and_oversized_networks_are_refused() {
    let code = |refused: Result<Network>| refused.unwrap_err().code;
    assert_eq!(code(network(9, |world, all| world.link_at_random(all, 1.5))), ErrorCode::BadValue);
    for degree in [3, 10] {
        let refused = network(10, move |world, all| world.link_small_world(all, degree, 0.0));
        assert_eq!(code(refused), ErrorCode::BadValue);
    }
    let complete = network(5000, |world, all| world.link_at_random(all, 1.0));
    assert_eq!(code(complete), ErrorCode::TooLarge);
}
