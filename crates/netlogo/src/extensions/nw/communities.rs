//! Communities by the Louvain method of Blondel, Guillaume, Lambiotte and Lefebvre (2008).
//!
//! Nodes move to a neighbour's community while that raises the modularity. Each community then
//! becomes one node of a smaller network, until no node moves.

use super::graph::{Edge, Graph};
use crate::extensions::hash_order;
use crate::random::{Stream, Twister};
use std::collections::BTreeMap;

/// For each node, the other end and the weight of each arc that leaves it, or of each that arrives.
type Arcs = Vec<Vec<(usize, f64)>>;

/// The weight of a community's arcs.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub within: f64,
    pub arriving: f64,
    pub leaving: f64,
}

impl Tally {
    /// Its part of the modularity of a network whose arcs weigh `total`.
    pub fn modularity(self, total: f64) -> f64 {
        (self.within - self.arriving * self.leaving / total) / total
    }

    /// With a node's arcs added, or if `sign` is -1, taken away.
    fn with(self, node: Self, sign: f64) -> Self {
        Self {
            within: self.within + sign * node.within,
            arriving: self.arriving + sign * node.arriving,
            leaving: self.leaving + sign * node.leaving,
        }
    }
}

pub fn find(graph: &Graph, random: &mut Twister) -> Vec<Vec<usize>> {
    let arcs_of = |edges: &Vec<Edge>| edges.iter().map(|own| (own.node, 1.0)).collect();
    let mut arcs: Arcs = graph.outward.iter().map(arcs_of).collect();
    let mut groups: Vec<Vec<usize>> = (0..graph.len()).map(|node| vec![node]).collect();
    loop {
        let homes = Partition::new(&arcs).improve(random);
        let mut members: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (node, &home) in homes.iter().enumerate() {
            members.entry(home).or_default().push(node);
        }
        let gather =
            |nodes: &Vec<usize>| nodes.iter().flat_map(|&own| &groups[own]).copied().collect();
        groups = members.values().map(gather).collect();
        if groups.len() == arcs.len() {
            return groups;
        }
        arcs = merge(&arcs, &homes, &members, random.stream);
    }
}

/// The arcs between communities, which are numbered afresh.
fn merge(
    arcs: &Arcs,
    homes: &[usize],
    members: &BTreeMap<usize, Vec<usize>>,
    stream: Stream,
) -> Arcs {
    let numbers: BTreeMap<usize, usize> = members.keys().copied().zip(0..).collect();
    let merged = |nodes: &Vec<usize>| {
        let (mut weights, mut order) = (BTreeMap::new(), Vec::new());
        for &(other, weight) in nodes.iter().flat_map(|&node| &arcs[node]) {
            let home = homes[other];
            if !weights.contains_key(&home) {
                order.push(home);
            }
            *weights.entry(home).or_insert(0.0) += weight;
        }
        if stream == Stream::Seven || order.len() > hash_order::SMALL {
            hash_order::sort(stream, &mut order);
        }
        order.iter().map(|home| (numbers[home], weights[home])).collect()
    };
    members.values().map(merged).collect()
}

struct Partition<'a> {
    leaving: &'a Arcs,
    arriving: Arcs,
    /// Each node's community, which has the number of the node that it began as.
    homes: Vec<usize>,
    tallies: Vec<Tally>,
    total: f64,
    modularity: f64,
}

impl<'a> Partition<'a> {
    /// Each node is a community.
    fn new(leaving: &'a Arcs) -> Self {
        let count = leaving.len();
        let (mut arriving, mut tallies) = (vec![Vec::new(); count], vec![Tally::default(); count]);
        for (node, arcs) in leaving.iter().enumerate() {
            for &(other, weight) in arcs {
                arriving[other].push((node, weight));
                tallies[node].leaving += weight;
                tallies[other].arriving += weight;
                tallies[node].within += if other == node { weight } else { 0.0 };
            }
        }
        let total = tallies.iter().map(|tally| tally.leaving).sum();
        let modularity = tallies.iter().map(|tally| tally.modularity(total)).sum();
        Self { leaving, arriving, homes: (0..count).collect(), tallies, total, modularity }
    }

    /// Moves nodes until none gains by it, and gives each one's community.
    fn improve(mut self, random: &mut Twister) -> Vec<usize> {
        loop {
            let mut nodes: Vec<usize> = (0..self.homes.len()).collect();
            random.shuffle(&mut nodes);
            let mut has_moved = false;
            for node in nodes {
                has_moved |= self.move_node(node, random);
            }
            if !has_moved {
                return self.homes;
            }
        }
    }

    /// Moves a node to the best of its neighbours' communities, if that is better than its own.
    fn move_node(&mut self, node: usize, random: &mut Twister) -> bool {
        let home = self.homes[node];
        let (mut own, mut shared, mut choices) = (Tally::default(), BTreeMap::new(), Vec::new());
        for (arcs, leaves) in [(&self.leaving[node], true), (&self.arriving[node], false)] {
            for &(other, weight) in arcs {
                if leaves {
                    own.leaving += weight;
                } else {
                    own.arriving += weight;
                }
                let community = self.homes[other];
                if leaves && community != home && !shared.contains_key(&community) {
                    choices.push(community);
                }
                if other == node {
                    own.within += weight;
                } else {
                    *shared.entry(community).or_insert(0.0) += weight;
                }
            }
        }
        random.shuffle(&mut choices);
        let change = |community: usize, sign: f64| {
            let within = own.within + shared.get(&community).copied().unwrap_or(0.0);
            let (old, total) = (self.tallies[community], self.total);
            let new = old.with(Tally { within, ..own }, sign);
            (new, new.modularity(total) - old.modularity(total))
        };
        let (left, loss) = change(home, -1.0);
        let (mut best, mut highest) = (None, self.modularity);
        for community in choices {
            let (joined, gain) = change(community, 1.0);
            if self.modularity + loss + gain > highest {
                (best, highest) = (Some((community, joined)), self.modularity + loss + gain);
            }
        }
        let Some((community, joined)) = best else { return false };
        (self.tallies[home], self.tallies[community]) = (left, joined);
        (self.homes[node], self.modularity) = (community, highest);
        true
    }
}
