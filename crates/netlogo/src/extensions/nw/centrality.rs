//! How central a turtle is, and how far apart all turtles are.

use super::clusters::components;
use super::graph::Graph;
use crate::fault::Outcome;
use crate::machine::Machine;
use crate::primitives::{Given, Input, Primitive};
use crate::values::{Kind, Kinds, Value};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

/// The rounds of the two centralities that are found by repetition.
const ROUNDS: usize = 100;
/// The chance that PageRank's walker jumps anywhere.
const JUMP: f64 = 0.15;
/// As in NetLogo, PageRank stops after its first round if that changes no score by this much.
const SETTLED: f64 = 0.001;

pub fn table() -> Vec<Primitive> {
    vec![
        Primitive::new("nw:betweenness-centrality", betweenness).by(Kinds::TURTLE_OR_LINK),
        Primitive::new("nw:eigenvector-centrality", eigenvector).by(Kinds::TURTLE),
        Primitive::new("nw:page-rank", page_rank).by(Kinds::TURTLE),
        Primitive::new("nw:closeness-centrality", |machine: &mut Machine| closeness(machine, None))
            .by(Kinds::TURTLE),
        Primitive::new(
            "nw:weighted-closeness-centrality",
            |machine: &mut Machine, own: Rc<str>| closeness(machine, Some(&own)),
        )
        .takes(0, Input::LinkVariable)
        .by(Kinds::TURTLE),
        Primitive::new("nw:mean-path-length", |machine: &mut Machine| mean_length(machine, None)),
        Primitive::new("nw:mean-weighted-path-length", |machine: &mut Machine, own: Rc<str>| {
            mean_length(machine, Some(&own))
        })
        .takes(0, Input::LinkVariable),
    ]
}

/// The distance from a node to each, which is infinite if no path leads there.
fn distances(graph: &Graph, root: usize, weights: Option<&[f64]>) -> Vec<f64> {
    let Some(weights) = weights else { return breadth_first(graph, root).1 };
    let mut distances = vec![f64::INFINITY; graph.len()];
    // Numbers that are not negative are in the order of their bits.
    let mut queue = BinaryHeap::from([Reverse((0, root))]);
    while let Some(Reverse((bits, node))) = queue.pop() {
        if distances[node].is_finite() {
            continue;
        }
        distances[node] = f64::from_bits(bits);
        for edge in graph.outward[node].iter().filter(|edge| distances[edge.node].is_infinite()) {
            let distance = (distances[node] + weights[edge.link]).min(f64::MAX);
            queue.push(Reverse((distance.to_bits(), edge.node)));
        }
    }
    distances
}

/// The nodes that a root leads to, from the nearest, and the distance in links to each node.
fn breadth_first(graph: &Graph, root: usize) -> (Vec<usize>, Vec<f64>) {
    let (mut order, mut distances, mut next) = (vec![root], vec![f64::INFINITY; graph.len()], 0);
    distances[root] = 0.0;
    while let Some(&node) = order.get(next) {
        for edge in &graph.outward[node] {
            if distances[edge.node].is_infinite() {
                distances[edge.node] = distances[node] + 1.0;
                order.push(edge.node);
            }
        }
        next += 1;
    }
    (order, distances)
}

/// False unless each turtle leads to every other.
fn mean_length(machine: &mut Machine, variable: Option<&str>) -> Outcome<Value> {
    let graph = super::graph(machine);
    if graph.len() < 2 {
        return Ok(Value::FALSE);
    }
    let weights = variable.map(|name| graph.weights(machine, name)).transpose()?;
    let mut total = 0.0;
    for root in 0..graph.len() {
        for distance in distances(&graph, root, weights.as_deref()) {
            if distance.is_infinite() {
                return Ok(Value::FALSE);
            }
            total += distance;
        }
    }
    (total / (graph.len() as f64 * (graph.len() - 1) as f64)).give(machine)
}

/// One over the mean distance to the turtles that the running one leads to, or 0 if there are none.
fn closeness(machine: &mut Machine, variable: Option<&str>) -> Outcome<f64> {
    let graph = super::graph(machine);
    let weights = variable.map(|name| graph.weights(machine, name)).transpose()?;
    let mut distances = distances(&graph, graph.need_place(machine.me)?, weights.as_deref());
    distances.retain(|distance| distance.is_finite());
    let others = distances.len() - 1;
    Ok(if others == 0 { 0.0 } else { 1.0 / (distances.iter().sum::<f64>() / others as f64) })
}

fn betweenness(machine: &mut Machine) -> Outcome<f64> {
    let graph = super::graph(machine);
    let place = graph.need_place(machine.me)?;
    let [nodes, links] = graph.betweenness.get_or_init(|| shares_of_paths(&graph));
    Ok(if machine.me.is(Kind::Link) { links[place] } else { nodes[place] })
}

/// For each node and each link, its share of all shortest paths, by Brandes's method.
fn shares_of_paths(graph: &Graph) -> [Vec<f64>; 2] {
    let (mut nodes, mut links) = (vec![0.0; graph.len()], vec![0.0; graph.links.len()]);
    for root in 0..graph.len() {
        let (order, distances) = breadth_first(graph, root);
        let distances = &distances;
        let ways_back = |node: usize| {
            let edges = graph.inward[node].iter();
            edges.filter(move |edge| distances[edge.node] + 1.0 == distances[node])
        };
        let (mut paths, mut beyond) = (vec![1.0; graph.len()], vec![0.0; graph.len()]);
        for &node in &order[1..] {
            paths[node] = ways_back(node).map(|edge| paths[edge.node]).sum();
        }
        for &node in order[1..].iter().rev() {
            for edge in ways_back(node) {
                let share: f64 = paths[edge.node] / paths[node] * (1.0 + beyond[node]);
                beyond[edge.node] += share;
                links[edge.link] += share;
            }
            nodes[node] += beyond[node];
        }
    }
    // Without direction, each path has been met from both of its ends.
    if !graph.is_directed() {
        nodes.iter_mut().chain(&mut links).for_each(|share| *share /= 2.0);
    }
    [nodes, links]
}

fn eigenvector(machine: &mut Machine) -> Outcome<f64> {
    let graph = super::graph(machine);
    let place = graph.need_place(machine.me)?;
    Ok(graph.eigenvector.get_or_init(|| leading_vector(&graph))[place])
}

/// In each component, the highest score is 1.
fn leading_vector(graph: &Graph) -> Vec<f64> {
    let mut scores: Vec<f64> = graph.inward.iter().map(|edges| edges.len() as f64).collect();
    for nodes in components(graph) {
        for _ in 0..ROUNDS {
            let raised = |&node: &usize| {
                scores[node] + graph.inward[node].iter().map(|edge| scores[edge.node]).sum::<f64>()
            };
            let raised: Vec<f64> = nodes.iter().map(raised).collect();
            let highest = raised.iter().copied().fold(0.0, f64::max);
            for (&node, score) in nodes.iter().zip(raised) {
                scores[node] = if highest > 0.0 { score / highest } else { 1.0 };
            }
        }
    }
    scores
}

fn page_rank(machine: &mut Machine) -> Outcome<f64> {
    let graph = super::graph(machine);
    let place = graph.need_place(machine.me)?;
    Ok(graph.page_rank.get_or_init(|| page_ranks(&graph))[place])
}

/// The share of its time that a walker spends at each node. It follows links either way.
fn page_ranks(graph: &Graph) -> Vec<f64> {
    let either_way = |node: usize| {
        let mut edges = [&graph.inward[node][..], &graph.outward[node]].concat();
        edges.sort_unstable_by_key(|edge| edge.link);
        edges.dedup_by_key(|edge| edge.link);
        edges
    };
    let edges: Vec<_> = (0..graph.len()).map(either_way).collect();
    let even = 1.0 / graph.len() as f64;
    let mut scores = vec![even; graph.len()];
    for round in 0..ROUNDS {
        let alone = (0..graph.len()).filter(|&node| edges[node].is_empty());
        let stranded: f64 = alone.map(|node| scores[node]).sum();
        let walked = edges.iter().map(|own| {
            let shares =
                own.iter().map(|edge| scores[edge.node] * (1.0 / edges[edge.node].len() as f64));
            shares.sum::<f64>() * (1.0 - JUMP) + even * JUMP
        });
        let walked: Vec<f64> = walked.collect();
        let is_last = round == 0 && walked.iter().all(|score| (score - even).abs() < SETTLED);
        scores = walked.iter().map(|score| score + (1.0 - JUMP) * (stranded * even)).collect();
        if is_last {
            break;
        }
    }
    scores
}
