//! Laying out networks.

use super::{Agents, Collection, Of, Primitive, Turtle};
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::values::{Kind, Kinds, Types, Value};
use crate::world::compass::{normal_heading, unit_step};
use crate::world::space::{Axis, Point};
use std::collections::{BTreeMap, BTreeSet};

type Turtles = Of<{ Types::TURTLES.0 }>;
type Links = Of<{ Types::LINKS.0 }>;

pub fn table() -> Vec<Primitive> {
    let layouts = [
        Primitive::new("layout-circle", circle),
        Primitive::new("layout-spring", spring),
        Primitive::new("layout-radial", radial),
        Primitive::new("layout-tutte", tutte),
    ];
    layouts.into_iter().map(|own| own.action(Kinds::ANY)).collect()
}

fn in_order(machine: &mut Machine, set: Value) -> Vec<Value> {
    let batch = machine.members(set);
    machine.work.take(batch).to_vec()
}

fn shuffled(machine: &mut Machine, set: Value) -> Vec<Value> {
    let batch = machine.shuffled(set);
    machine.work.take(batch).to_vec()
}

/// Moves a turtle, but no farther out than the centres of the outermost patches.
fn place(machine: &mut Machine, turtle: Value, to: Point) -> Outcome {
    let (space, x, y) = (machine.world.space, super::finite(to.x)?, super::finite(to.y)?);
    let within = |axis: Axis, at: f64| at.clamp(axis.min.into(), axis.max.into());
    let to = Point { x: within(space.x, x), y: within(space.y, y) };
    machine.world.move_turtle(&machine.heap, turtle, to);
    Ok(())
}

/// Sends a turtle out from a point.
fn send_out(machine: &mut Machine, turtle: Value, from: Point, heading: f64, distance: f64) {
    let (world, heap) = (&mut machine.world, &machine.heap);
    world.move_turtle(heap, turtle, from);
    world.turn_turtle(heap, turtle, heading);
    world.jump(heap, turtle, distance);
}

fn circle(machine: &mut Machine, turtles: Collection, radius: f64) -> Outcome {
    let batch = match turtles.0.set_kind() {
        None => machine.items(turtles.0),
        Some(Kind::Turtle) => machine.shuffled(turtles.0),
        Some(_) => return machine.wrong_type(turtles.0, Types::TURTLES | Types::LIST),
    };
    let turtles = machine.work.take(batch).to_vec();
    encircle(machine, &turtles, radius)
}

/// Whatever is not a turtle leaves a gap.
fn encircle(machine: &mut Machine, turtles: &[Value], radius: f64) -> Outcome {
    let space = machine.world.space;
    let middle = |axis: Axis| f64::from(axis.min + axis.count() as i32 / 2);
    let centre = Point { x: middle(space.x), y: middle(space.y) };
    for (place, &turtle) in turtles.iter().enumerate() {
        if !turtle.is(Kind::Turtle) || machine.world.is_dead(turtle) {
            continue;
        }
        let heading = place as f64 * 360.0 / turtles.len() as f64;
        let step = machine.world.compass.step(heading).cleaned();
        if space.inside(centre.moved(step, radius)).is_none() {
            return fail(format!("a circle of radius {radius} does not fit in the world"));
        }
        send_out(machine, turtle, centre, heading, radius);
    }
    Ok(())
}

/// A turtle that springs move.
#[derive(Clone, Copy)]
struct Node {
    at: Point,
    force: Point,
    links: f64,
}

impl Node {
    fn push(&mut self, force: Point, sign: f64) {
        self.force = self.force.moved(force, sign);
    }
}

/// The force of some strength from one point towards another, unless they are the same.
fn force_between(from: Point, to: Point, strength: impl Fn(f64) -> f64) -> Option<Point> {
    let (east, north) = (to.x - from.x, to.y - from.y);
    let distance = (east * east + north * north).sqrt();
    let strength = strength(distance);
    (distance != 0.0)
        .then(|| Point { x: strength * east / distance, y: strength * north / distance })
}

/// Forces between well-linked turtles are weakened, which keeps hubs from shaking.
fn damping(links: f64) -> f64 {
    (links / 2.0).max(1.0)
}

/// One step of a force-directed layout, after Fruchterman and Reingold.
fn spring(
    machine: &mut Machine,
    Of(turtles): Turtles,
    Of(links): Links,
    stiffness: f64,
    length: f64,
    repulsion: f64,
) -> Outcome {
    let (turtles, links) = (shuffled(machine, turtles), in_order(machine, links));
    let (world, still) = (&machine.world, Point { x: 0.0, y: 0.0 });
    let node = |&turtle: &Value| Node { at: world.point(turtle), force: still, links: 0.0 };
    let mut nodes: Vec<Node> = turtles.iter().map(node).collect();
    let places: BTreeMap<Value, usize> = turtles.iter().copied().zip(0..).collect();
    let ends = || links.iter().map(|&link| world.links.ends(link));
    ends().flatten().filter_map(|end| places.get(&end)).for_each(|&own| nodes[own].links += 1.0);
    for ends in ends() {
        let ([from, to], moved) =
            (ends.map(|end| world.point(end)), ends.map(|end| places.get(&end)));
        let damping = damping(moved.iter().flatten().map(|&&own| nodes[own].links).sum());
        let pull = force_between(from, to, |distance| stiffness * (distance - length) / damping);
        let pull = pull.unwrap_or(Point { x: stiffness * length / damping, y: 0.0 });
        for (place, sign) in moved.into_iter().zip([1.0, -1.0]) {
            place.into_iter().for_each(|&own| nodes[own].push(pull, sign));
        }
    }
    repel(machine, &mut nodes, repulsion);
    let extent = machine.world.space.x.length() + machine.world.space.y.length();
    if let [first, _, ..] = &mut nodes[..] {
        // A nudge gets a network out of a straight line.
        let mut nudge = || machine.random.uniform() * (extent / 1e10) - extent / 1e10 / 2.0;
        first.push(Point { x: nudge(), y: nudge() }, 1.0);
    }
    let limited = |force: f64| force.clamp(-extent / 50.0, extent / 50.0);
    for (turtle, Node { force, .. }) in turtles.into_iter().zip(nodes) {
        let at = machine.world.point(turtle);
        place(machine, turtle, Point { x: at.x + limited(force.x), y: at.y + limited(force.y) })?;
    }
    Ok(())
}

fn repel(machine: &mut Machine, mut nodes: &mut [Node], repulsion: f64) {
    while let Some((own, others)) = nodes.split_first_mut() {
        for other in others.iter_mut() {
            let damping = damping(own.links + other.links);
            let strength = |distance: f64| repulsion / (distance * distance) / damping;
            let push = force_between(own.at, other.at, strength).unwrap_or_else(|| {
                let way = unit_step(360.0 * machine.random.uniform());
                Point { x: repulsion / damping * way.x, y: repulsion / damping * way.y }
            });
            own.push(push, -1.0);
            other.push(push, 1.0);
        }
        nodes = others;
    }
}

/// A turtle in a tree. Its children come after it, and next to each other.
struct Branch {
    turtle: Value,
    depth: f64,
    children: std::ops::Range<usize>,
    weight: f64,
    arc: (f64, f64),
}

/// The turtles that links lead to from a root, nearest first.
fn tree(machine: &mut Machine, turtles: Value, links: Value, root: Value) -> Vec<Branch> {
    let mut unplaced: BTreeSet<Value> = in_order(machine, turtles).into_iter().collect();
    machine.mark_members(links);
    let (all, marks) = (&machine.world.links, &machine.marks);
    let branch =
        |turtle, depth| Branch { turtle, depth, children: 0..0, weight: 0.0, arc: (0.0, 360.0) };
    let (mut tree, mut next) = (vec![branch(root, 0.0)], 0);
    unplaced.remove(&root);
    while let Some(&Branch { turtle, depth, .. }) = tree.get(next) {
        let (first, own) = (tree.len(), all.of(turtle).iter().filter(|own| marks.has(own.link)));
        let children = own.map(|own| own.other_end).filter(|own| unplaced.remove(own));
        tree.extend(children.map(|child| branch(child, depth + 1.0)));
        tree[next].children = first..tree.len();
        next += 1;
    }
    tree
}

/// Rings round a root. Each branch gets a share of its parent's arc that suits its bushiness.
fn radial(machine: &mut Machine, Of(turtles): Turtles, Of(links): Links, root: Turtle) {
    let mut tree = tree(machine, turtles, links, root.0);
    for place in (0..tree.len()).rev() {
        let children = &tree[tree[place].children.clone()];
        let heaviest = children.iter().map(|child| child.weight).fold(0.0, f64::max);
        tree[place].weight = (children.len() as f64 + 1.0).max(heaviest * 0.8);
    }
    for place in 0..tree.len() {
        let ((start, end), children) = (tree[place].arc, tree[place].children.clone());
        let total = tree[children.clone()].iter().fold(0.0, |sum, child| sum + child.weight);
        let mut from = start;
        for child in &mut tree[children] {
            child.arc = (from, from + (end - start) * child.weight / total);
            from = child.arc.1;
        }
    }
    let space = machine.world.space;
    let middle = |axis: Axis| f64::from(axis.min + axis.max) / 2.0;
    let centre = Point { x: middle(space.x), y: middle(space.y) };
    let radius = (f64::from(space.x.max) - centre.x).min(f64::from(space.y.max) - centre.y);
    let ring = radius / tree.last().map_or(1.0, |last| (last.depth + 0.2).max(1.0));
    for Branch { turtle, depth, arc, .. } in tree {
        send_out(machine, turtle, centre, normal_heading((arc.0 + arc.1) / 2.0), depth * ring);
    }
}

/// Tutte's layout: the other ends of the links form a circle, and each turtle steps towards the
/// mean of its neighbours.
fn tutte(
    machine: &mut Machine,
    Of(turtles): Turtles,
    Agents(links): Agents,
    radius: f64,
) -> Outcome {
    const LONGEST_STEP: f64 = 100.0;
    if links.kind() != Some(Kind::Link) {
        return machine.wrong_type(links.0, Types::LINKS);
    }
    let links = machine.work.take(links).to_vec();
    machine.mark_members(turtles);
    let ends = links.iter().flat_map(|&link| machine.world.links.ends(link));
    let anchors: Vec<Value> = ends.filter(|&end| machine.marks.add(end)).collect();
    encircle(machine, &anchors, radius)?;
    let (links, mut moves): (BTreeSet<Value>, _) = (links.into_iter().collect(), Vec::new());
    for turtle in shuffled(machine, turtles) {
        // The sum's order comes from a shuffle of all links.
        let all = shuffled(machine, Value::breed(Kind::Link, 0));
        let world = &machine.world;
        let own = all
            .iter()
            .filter(|&link| world.links.ends(*link).contains(&turtle) && links.contains(link));
        let neighbors: Vec<Point> =
            own.map(|&link| world.point(world.links.other_end(link, turtle))).collect();
        let sum = neighbors.iter().fold(Point { x: 0.0, y: 0.0 }, |sum, &own| sum.moved(own, 1.0));
        let (at, count) = (world.point(turtle), neighbors.len() as f64);
        let step = |sum: f64, at: f64| (sum / count - at).clamp(-LONGEST_STEP, LONGEST_STEP) + at;
        moves.extend(
            (count > 0.0).then(|| (turtle, Point { x: step(sum.x, at.x), y: step(sum.y, at.y) })),
        );
    }
    moves.into_iter().try_for_each(|(turtle, to)| place(machine, turtle, to))
}
