//! Groups of turtles: components, cliques and communities.

use super::graph::Graph;
use super::{communities, turtle_sets};
use crate::fault::{Outcome, fail};
use crate::limits::LONGEST;
use crate::machine::Machine;
use crate::primitives::Primitive;
use crate::values::{Kind, Kinds, List, Types, Value};
use std::collections::BTreeSet;

pub fn table() -> Vec<Primitive> {
    vec![
        Primitive::new("nw:clustering-coefficient", coefficient).by(Kinds::TURTLE),
        Primitive::new("nw:modularity", modularity),
        Primitive::new("nw:louvain-communities", louvain),
        Primitive::new("nw:weak-component-clusters", |machine: &mut Machine| {
            shuffled(machine, |graph| Ok(components(graph)))
        }),
        Primitive::new("nw:bicomponent-clusters", |machine: &mut Machine| {
            shuffled(machine, |graph| Ok(bicomponents(graph)))
        }),
        Primitive::new("nw:maximal-cliques", |machine: &mut Machine| shuffled(machine, cliques)),
        Primitive::new("nw:biggest-maximal-cliques", |machine: &mut Machine| {
            shuffled(machine, biggest_cliques)
        }),
    ]
}

type Groups = Vec<Vec<usize>>;

fn shuffled(machine: &mut Machine, find: fn(&Graph) -> Outcome<Groups>) -> Outcome<Vec<Value>> {
    let graph = super::graph(machine);
    let mut groups = find(&graph)?;
    machine.random.shuffle(&mut groups);
    turtle_sets(machine, &graph, &groups)
}

fn louvain(machine: &mut Machine) -> Outcome<Vec<Value>> {
    let graph = super::graph(machine);
    let groups = communities::find(&graph, &mut machine.random);
    turtle_sets(machine, &graph, &groups)
}

/// The share of the links that could be among a turtle's neighbours which are there.
fn coefficient(machine: &mut Machine) -> f64 {
    let graph = super::graph(machine);
    let edges = graph.place(machine.me).map_or(&[][..], |node| &graph.outward[node]);
    if edges.len() < 2 {
        return 0.0;
    }
    let neighbors: BTreeSet<usize> = edges.iter().map(|edge| edge.node).collect();
    let onward = edges.iter().flat_map(|edge| &graph.outward[edge.node]);
    let among = onward.filter(|edge| neighbors.contains(&edge.node)).count();
    among as f64 / (edges.len() as f64 * (edges.len() - 1) as f64)
}

/// How many more links lie within the communities than chance would put there. Without any
/// links it is missing.
fn modularity(machine: &mut Machine, communities: List) -> Outcome<Value> {
    let graph = super::graph(machine);
    let arcs = graph.outward.iter().map(Vec::len).sum::<usize>() as f64;
    let mut total = 0.0;
    for community in communities.iter() {
        if community.set_kind() != Some(Kind::Turtle) {
            return machine.wrong_type(community, Types::TURTLES);
        }
        let turtles = machine.members_of(community).into_iter();
        let nodes: BTreeSet<usize> = turtles.filter_map(|turtle| graph.place(turtle)).collect();
        let leaving = || nodes.iter().flat_map(|&node| &graph.outward[node]);
        let tally = communities::Tally {
            within: leaving().filter(|edge| nodes.contains(&edge.node)).count() as f64,
            arriving: nodes.iter().map(|&node| graph.inward[node].len()).sum::<usize>() as f64,
            leaving: leaving().count() as f64,
        };
        total += tally.modularity(arcs);
    }
    Ok(if total.is_nan() { Value::MISSING } else { total.into() })
}

/// The parts that links hold together whichever way they go, each in order, by their first nodes.
pub fn components(graph: &Graph) -> Groups {
    let (mut groups, mut is_seen) = (Vec::new(), vec![false; graph.len()]);
    for root in 0..graph.len() {
        let (mut nodes, mut waiting) = (Vec::new(), vec![root]);
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[node], true) {
                nodes.push(node);
                let edges = graph.outward[node].iter().chain(&graph.inward[node]);
                waiting.extend(edges.map(|edge| edge.node));
            }
        }
        nodes.sort_unstable();
        groups.extend((!nodes.is_empty()).then_some(nodes));
    }
    groups
}

/// The parts that stay together when any one node is taken away, by Hopcroft and Tarjan's method.
fn bicomponents(graph: &Graph) -> Groups {
    let (neighbors, mut groups) = (graph.neighbors(), Vec::new());
    // For each node that has been met, its depth, and the least that its descendants link to.
    let (mut depths, mut lows) = (vec![None; graph.len()], vec![0; graph.len()]);
    for root in 0..graph.len() {
        if neighbors[root].is_empty() {
            groups.push(vec![root]);
        }
        if depths[root].is_some() {
            continue;
        }
        depths[root] = Some(0);
        let (mut path, mut open) = (vec![(root, neighbors[root].iter(), 0)], Vec::new());
        while let Some((node, untried, start)) = path.last_mut() {
            let (node, start) = (*node, *start);
            if let Some(&next) = untried.next() {
                if depths[next].is_none() {
                    (depths[next], lows[next]) = (Some(path.len()), path.len());
                    path.push((next, neighbors[next].iter(), open.len()));
                    open.push(next);
                }
                lows[node] = lows[node].min(depths[next].unwrap_or(0));
                continue;
            }
            path.pop();
            let Some(&(parent, ..)) = path.last() else { break };
            lows[parent] = lows[parent].min(lows[node]);
            if lows[node] + 1 >= path.len() {
                let mut nodes = open.split_off(start);
                nodes.push(parent);
                nodes.sort_unstable();
                groups.push(nodes);
            }
        }
    }
    groups
}

/// A clique that may yet grow. Each of its extensions by a node of `tried` is found elsewhere.
struct Growing {
    nodes: Vec<usize>,
    candidates: Vec<usize>,
    tried: Vec<usize>,
}

/// The cliques that no node can be added to, by Bron and Kerbosch's method with a pivot.
fn cliques(graph: &Graph) -> Outcome<Groups> {
    if graph.is_directed() {
        return fail("cliques need undirected links; leave the others out with nw:set-context");
    }
    let (neighbors, mut groups, mut size) = (graph.neighbors(), Vec::new(), 0);
    let is_linked = |node: usize, other: usize| neighbors[node].binary_search(&other).is_ok();
    let linked = |node: usize, others: &[usize]| -> Vec<usize> {
        others.iter().copied().filter(|&other| is_linked(node, other)).collect()
    };
    for (first, own) in neighbors.iter().enumerate() {
        let (tried, candidates) = own.iter().partition(|&&other| other < first);
        let mut waiting = vec![Growing { nodes: vec![first], candidates, tried }];
        while let Some(Growing { mut nodes, mut candidates, mut tried }) = waiting.pop() {
            let all = candidates.iter().chain(&tried).copied();
            let Some(pivot) = all.max_by_key(|&node| linked(node, &candidates).len()) else {
                size += nodes.len();
                if size > LONGEST {
                    return fail("this network has too many cliques to list");
                }
                nodes.sort_unstable();
                groups.push(nodes);
                continue;
            };
            while let Some(place) = candidates.iter().position(|&own| !is_linked(pivot, own)) {
                let node = candidates.remove(place);
                waiting.push(Growing {
                    nodes: [&nodes[..], &[node]].concat(),
                    candidates: linked(node, &candidates),
                    tried: linked(node, &tried),
                });
                tried.push(node);
            }
        }
    }
    Ok(groups)
}

fn biggest_cliques(graph: &Graph) -> Outcome<Groups> {
    let mut groups = cliques(graph)?;
    let biggest = groups.iter().map(Vec::len).max();
    groups.retain(|nodes| Some(nodes.len()) == biggest);
    Ok(groups)
}
