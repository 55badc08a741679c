//! The turtles and links of a context, as numbered nodes and edges.

use super::searches::Searches;
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::syntax::tokens::fold_case;
use crate::values::{Kind, Value};
use std::cell::{Cell, OnceCell, RefCell};

/// A link as one of its ends sees it.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// The node at its other end.
    pub node: usize,
    pub link: usize,
}

/// Each node's edges one way. Undirected links go both ways, and come after the directed ones.
pub type Edges = Vec<Vec<Edge>>;

/// What changes when an agentset does: how many have ever joined it, and how many it has.
type Stamp = (u64, usize);

#[derive(Debug, Default)]
pub struct Graph {
    /// The nodes, by who number.
    pub turtles: Vec<Value>,
    /// Those whose ends are both nodes, with the directed ones first.
    pub links: Vec<Value>,
    pub outward: Edges,
    pub inward: Edges,
    /// How many of the links are directed.
    directed_links: usize,
    /// By the slot of a turtle or link, its place if it has one.
    turtle_places: Vec<usize>,
    link_places: Vec<usize>,
    /// Those of all turtles and links, when it was last found to be current.
    world_stamps: Cell<[Stamp; 2]>,
    /// Those of the context's own turtles and links.
    stamps: [Stamp; 2],
    /// What has been worked out, which only saves time.
    pub betweenness: OnceCell<[Vec<f64>; 2]>,
    pub eigenvector: OnceCell<Vec<f64>>,
    pub page_rank: OnceCell<Vec<f64>>,
    pub searches: RefCell<Searches>,
}

pub const EVERYONE: [Value; 2] = [Value::breed(Kind::Turtle, 0), Value::breed(Kind::Link, 0)];

fn stamp(machine: &Machine, set: Value) -> Stamp {
    let joined = match set.as_breed() {
        Some((Kind::Link, breed)) => machine.world.links.joined(breed),
        Some((_, breed)) => machine.world.turtles.joined(breed),
        None => 0,
    };
    (joined, machine.count(set))
}

fn places_by_slot(agents: &[Value]) -> Vec<usize> {
    let mut places = vec![0; agents.iter().map(|agent| agent.slot() + 1).max().unwrap_or(0)];
    agents.iter().enumerate().for_each(|(place, agent)| places[agent.slot()] = place);
    places
}

impl Graph {
    pub fn new(machine: &mut Machine, sets: [Value; 2]) -> Self {
        let [mut turtles, links] = sets.map(|set| machine.members_of(set));
        let world = &machine.world;
        turtles.sort_by(|&first, &second| world.compare(first, second));
        turtles.dedup();
        let mut graph = Self {
            turtle_places: places_by_slot(&turtles),
            outward: vec![Vec::new(); turtles.len()],
            inward: vec![Vec::new(); turtles.len()],
            turtles,
            world_stamps: Cell::new(EVERYONE.map(|set| stamp(machine, set))),
            stamps: sets.map(|set| stamp(machine, set)),
            ..Self::default()
        };
        let (directed, undirected): (Vec<Value>, Vec<Value>) =
            links.into_iter().partition(|&link| world.links.is_directed(link));
        for link in directed.into_iter().chain(undirected) {
            let [Some(from), Some(to)] = world.links.ends(link).map(|end| graph.place(end)) else {
                continue;
            };
            graph.join(from, to);
            if world.links.is_directed(link) {
                graph.directed_links += 1;
            } else {
                graph.join(to, from);
            }
            graph.links.push(link);
        }
        graph.link_places = places_by_slot(&graph.links);
        graph
    }

    fn join(&mut self, from: usize, to: usize) {
        self.outward[from].push(Edge { node: to, link: self.links.len() });
        self.inward[to].push(Edge { node: from, link: self.links.len() });
    }

    /// Whether the agentsets that it was made from have not changed since.
    pub fn is_current(&self, machine: &Machine, sets: [Value; 2]) -> bool {
        let world_stamps = EVERYONE.map(|set| stamp(machine, set));
        let is_world_same = world_stamps == self.world_stamps.get();
        let is_same = |(set, old): (Value, Stamp)| match set.as_breed() {
            Some(_) => stamp(machine, set) == old,
            // Any other agentset is slow to count, and only changes along with the world's stamps.
            None if is_world_same => true,
            None if set.set_kind() == Some(Kind::Link) => {
                stamp(machine, set) == old && self.has_same_directions(machine)
            }
            None => stamp(machine, set) == old,
        };
        let is_current = sets.into_iter().zip(self.stamps).all(is_same);
        if is_current {
            self.world_stamps.set(world_stamps);
        }
        is_current
    }

    /// A link may gain or lose its direction with a change of breed.
    fn has_same_directions(&self, machine: &Machine) -> bool {
        let (directed, undirected) = self.links.split_at(self.directed_links);
        let is_directed = |&link: &Value| machine.world.links.is_directed(link);
        directed.iter().all(is_directed) && !undirected.iter().any(is_directed)
    }

    /// Whether any link is directed.
    pub fn is_directed(&self) -> bool {
        self.directed_links > 0
    }

    pub fn len(&self) -> usize {
        self.turtles.len()
    }

    /// The place of a turtle among the nodes, or of a link among the links.
    pub fn place(&self, agent: Value) -> Option<usize> {
        let (agents, places) = match agent.is(Kind::Link) {
            true => (&self.links, &self.link_places),
            false => (&self.turtles, &self.turtle_places),
        };
        places.get(agent.slot()).copied().filter(|&place| agents[place] == agent)
    }

    pub fn need_place(&self, agent: Value) -> Outcome<usize> {
        let Some(place) = self.place(agent) else {
            let kind = Kind::of(agent).name();
            return fail(format!("this {kind} is not in the network; see nw:set-context"));
        };
        Ok(place)
    }

    pub fn edges(&self, is_backward: bool) -> &Edges {
        if is_backward { &self.inward } else { &self.outward }
    }

    /// Each node's neighbours either way, once each and in order.
    pub fn neighbors(&self) -> Vec<Vec<usize>> {
        let either_way = |(outward, inward): (&Vec<Edge>, &Vec<Edge>)| {
            let mut nodes: Vec<usize> =
                outward.iter().chain(inward).map(|edge| edge.node).collect();
            nodes.sort_unstable();
            nodes.dedup();
            nodes
        };
        self.outward.iter().zip(&self.inward).map(either_way).collect()
    }

    /// The value of a variable for each link.
    pub fn weights(&self, machine: &Machine, name: &str) -> Outcome<Vec<f64>> {
        let (world, name) = (&machine.world, fold_case(name));
        let variables = &world.schema.family(Kind::Link).variables;
        let Some(variable) = variables.iter().find(|own| own.name == name) else {
            return fail(format!("links have no variable {name}; add it to links-own"));
        };
        let weight = |&link: &Value| {
            if !variable.belongs_to(world.breed_of(link)) {
                return fail(format!("{} has no variable {name}", machine.describe(link)));
            }
            match world.get(link, variable.field) {
                weight if weight.float() >= 0.0 => Ok(weight.float() + 0.0),
                other => machine.not_a(&format!("each link's {name} to be 0 or more"), other),
            }
        };
        self.links.iter().map(weight).collect()
    }

    pub fn turtles_at(&self, nodes: &[usize]) -> Vec<Value> {
        nodes.iter().map(|&node| self.turtles[node]).collect()
    }
}
