//! Searches for the shortest paths from a node or to it, which go only as far as they are asked to.
//!
//! A search grows in layers of nodes that are equally far from its root. The order within a layer,
//! and among a node's shortest ways back, decides which path a draw picks, and is NetLogo's.

use super::graph::Edges;
use std::collections::BTreeMap;

/// Past this many nodes in all, the kept searches are dropped.
const MOST_KEPT: usize = 1 << 21;

/// The hash of the links' weights if they have any, the root, and whether links are followed back.
pub type Key = (Option<u64>, usize, bool);

/// The searches that are kept for the next question.
#[derive(Debug, Default)]
pub struct Searches {
    kept: BTreeMap<Key, Search>,
    nodes: usize,
}

impl Searches {
    pub fn take(&mut self, key: Key) -> Search {
        let search = self.kept.remove(&key).unwrap_or_default();
        self.nodes -= search.reached.len();
        search
    }

    pub fn keep(&mut self, key: Key, search: Search) {
        if self.nodes > MOST_KEPT {
            *self = Self::default();
        }
        self.nodes += search.reached.len();
        self.kept.insert(key, search);
    }
}

#[derive(Debug)]
pub struct Reached {
    pub layer: usize,
    pub distance: f64,
    /// The next node of each shortest way back to the root.
    pub ways_back: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    distance: f64,
    node: usize,
    from: usize,
}

#[derive(Debug, Default)]
pub struct Search {
    pub reached: BTreeMap<usize, Reached>,
    /// The nodes, layer by layer.
    pub order: Vec<usize>,
    /// Where each layer ends in that order.
    pub ends: Vec<usize>,
    pub is_finished: bool,
    /// With weights, a binary heap of the steps to try, with the shortest first.
    queue: Vec<Step>,
}

impl Search {
    /// Adds a layer, unless there is no other.
    pub fn grow(&mut self, root: usize, edges: &Edges, weights: Option<&[f64]>) {
        let start = self.order.len();
        match weights {
            Some(weights) => self.grow_by_weight(root, edges, weights),
            None if start == 0 => self.reach(Step { distance: 0.0, node: root, from: root }),
            None => self.grow_by_link(edges),
        }
        self.order[start..].reverse();
        self.is_finished = weights.map_or(self.order.len() == start, |_| self.queue.is_empty());
        self.ends.push(self.order.len());
    }

    /// Notes a way to a node, if no shorter one is known.
    fn reach(&mut self, Step { distance, node, from }: Step) {
        let reached = self.reached.entry(node).or_insert_with(|| {
            self.order.push(node);
            Reached { layer: self.ends.len(), distance, ways_back: Vec::new() }
        });
        if distance <= reached.distance && from != node {
            reached.ways_back.push(from);
        }
    }

    fn grow_by_link(&mut self, edges: &Edges) {
        let distance = self.ends.len() as f64;
        let start = self.ends.iter().nth_back(1).copied().unwrap_or(0);
        for place in start..self.order.len() {
            let from = self.order[place];
            for edge in &edges[from] {
                self.reach(Step { distance, node: edge.node, from });
            }
        }
    }

    fn grow_by_weight(&mut self, root: usize, edges: &Edges, weights: &[f64]) {
        let limit = self.queue.first().map_or(0.0, |step| step.distance);
        // NetLogo queues the root again for each layer, which moves equal steps about.
        self.push(Step { distance: 0.0, node: root, from: root });
        while self.queue.first().is_some_and(|step| step.distance <= limit) {
            let step = self.pop();
            let is_new = !self.reached.contains_key(&step.node);
            self.reach(step);
            if !is_new {
                continue;
            }
            for edge in &edges[step.node] {
                if !self.reached.contains_key(&edge.node) {
                    let distance = step.distance + weights[edge.link];
                    self.push(Step { distance, node: edge.node, from: step.node });
                }
            }
        }
    }

    /// The standard library's heap would give equal steps in another order.
    fn push(&mut self, step: Step) {
        let mut place = self.queue.len();
        self.queue.push(step);
        while place > 0 && self.queue[(place - 1) / 2].distance > step.distance {
            self.queue.swap(place, (place - 1) / 2);
            place = (place - 1) / 2;
        }
    }

    fn pop(&mut self) -> Step {
        let (first, queue, mut place) = (self.queue.swap_remove(0), &mut self.queue, 0);
        loop {
            let children = 2 * place + 1..queue.len().min(2 * place + 3);
            let shortest = children.fold(place, |best, child| {
                if queue[child].distance < queue[best].distance { child } else { best }
            });
            if shortest == place {
                return first;
            }
            queue.swap(place, shortest);
            place = shortest;
        }
    }
}
