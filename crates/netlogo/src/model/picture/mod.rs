//! The view: patches, turtles, links, labels and the drawing.
//!
//! The page paints it with `web/render/netlogo`, which also reads these extras:
//!
//! | Extra | Holds |
//! |---|---|
//! | `values.patchSize` | The pixels along a patch in NetLogo, which give the width of a thin line |
//! | `values.perspective` | `watch`, `follow` or `ride`, if the observer has a subject |
//! | `values.subjectX`, `subjectY`, `subjectSize` | That subject's place in the picture, and its size |
//! | `values.patchLabels`, `linkLabels` | How many labels are of patches, and then of links |
//! | `numbers.turtleOrder` | The turtles' places from back to front, if that is not their own order |
//! | `numbers.outlines` | The width in patches of the lines in each turtle's shape, if any has set one |
//! | `bytes.linkShape` | Each link's place among the link shapes |
//! | `bytes.arrowheads`, `numbers.curviness` | Each link shape's arrowhead, as a turtle's shape, and its bow |
//! | `numbers.linkLines` | Six numbers for each line: its link shape, its offset, and four lengths of dashes and gaps |

mod drawing;
mod labels;

use super::{Parts, shapes};
use crate::color;
use crate::machine::Machine;
use crate::primitives::observer::Perspective;
use crate::values::{Kind, Value};
use crate::world::World;
use crate::world::fields::{link, patch, turtle};
use crate::world::space::{Point, Space};
use formicary::display::{Coordinates, Decorations, LinkStyles};
use formicary::{Agents, Extras, Lattice, Links, Packed, Scene, Topology};
use xxhash_rust::xxh3::xxh3_64;

/// The folder of `web/render` that paints a NetLogo model.
pub const PAINTER: &str = "netlogo";

/// Links' ids start here, above the who number of any turtle that a run can reach.
const FIRST_LINK_ID: u64 = 1 << 52;

pub fn lattice(Space { x, y }: &Space) -> Lattice {
    let (cols, rows) = (x.count() as u32, y.count() as u32);
    Lattice { cols, rows, topology: Topology::Cartesian, wrap_x: x.wraps, wrap_y: y.wraps }
}

pub fn coordinates(space: &Space) -> Coordinates {
    Coordinates { left: space.x.edges().0, top: space.y.edges().1, y_up: true }
}

/// Where a point of the world is in its picture.
pub fn in_plane(space: &Space, Point { x, y }: Point) -> (f64, f64) {
    coordinates(space).to_plane((x, y))
}

/// The point a `share` of the way along a link, which takes the short way across an edge.
fn along(world: &World, link: Value, share: f64) -> Point {
    let (space, [from, to]) = (&world.space, world.links.ends(link).map(|end| world.point(end)));
    let point = Point {
        x: from.x + share * (space.x.nearest_image(from.x, to.x) - from.x),
        y: from.y + share * (space.y.nearest_image(from.y, to.y) - from.y),
    };
    space.inside(point).unwrap_or(point)
}

/// Where the middle of a turtle, a patch or a link is in the picture.
pub fn middle_of(world: &World, agent: Value) -> (f64, f64) {
    let point = if agent.is(Kind::Link) { along(world, agent, 0.5) } else { world.point(agent) };
    in_plane(&world.space, point)
}

/// What a link is inspected by. It is the same after a rewind, and in B.
pub fn link_id(world: &World, link: Value) -> u64 {
    let (from, to, breed) = world.links.key(&world.turtles, link);
    let key = [from, to, breed as u64].map(u64::to_le_bytes);
    FIRST_LINK_ID + xxh3_64(key.as_flattened()) % FIRST_LINK_ID
}

/// A heading runs clockwise from north, and an angle in the picture clockwise from east.
fn theta(heading: f64) -> f64 {
    (heading - 90.0).to_radians()
}

fn packed(argb: u32) -> u32 {
    let [alpha, red, green, blue] = argb.to_be_bytes();
    u32::from_le_bytes([red, green, blue, alpha])
}

fn color_of(machine: &Machine, agent: Value, field: usize) -> u32 {
    packed(color::argb(&machine.heap, machine.world.get(agent, field)))
}

/// Code may have set a size that nothing can be drawn at.
fn pixels_per_patch(machine: &Machine) -> f64 {
    Some(machine.observer.patch_size).filter(|&size| size > 0.0).unwrap_or(1.0)
}

/// Each breed lies over those declared before it, and agents with no breed over all.
fn layer_of(world: &World, agent: Value) -> usize {
    world.breed_of(agent).wrapping_sub(1)
}

/// In the order of their who numbers.
pub fn shown_turtles(world: &World) -> Vec<Value> {
    let mut turtles = world.turtles.in_order();
    turtles.retain(|&own| !is_hidden(world, own));
    turtles
}

/// From back to front.
fn shown_links(world: &World) -> Vec<Value> {
    let is_shown = |own: &Value| world.get(*own, link::HIDDEN) != Value::TRUE;
    let mut links: Vec<Value> = world.links.members(0).filter(is_shown).collect();
    links.sort_by_key(|&own| layer_of(world, own));
    links
}

pub fn scene(model: &Parts, machine: &Machine) -> Scene {
    let world = &machine.world;
    // A link is drawn between two of the scene's turtles, so its hidden ends are there with no size.
    let mut turtles = world.turtles.in_order();
    turtles.retain(|&own| !is_hidden(world, own) || !world.links.of(own).is_empty());
    let (agents, shown_links) = (agents(model, machine, &turtles), shown_links(world));
    let colors = world.patches.column(patch::COLOR).iter();
    let cells = colors.map(|&own| packed(color::argb(&machine.heap, own) | color::OPAQUE));

    let mut extras = Extras::default();
    extras.values.insert("patchSize".into(), pixels_per_patch(machine).into());
    add_subject(&mut extras, machine);
    add_order(&mut extras, world, &turtles);
    if !world.drawing.outlines.is_empty() {
        let width = |&who: &f64| world.drawing.outlines.get(&(who as u64)).copied().unwrap_or(0.0);
        extras.numbers.insert("outlines".into(), agents.id.iter().map(width).collect());
    }
    labels::add_counts(&mut extras, world, &shown_links);
    if !shown_links.is_empty() {
        let shape = |&own: &Value| {
            let name = machine.heap.text(world.get(own, link::SHAPE));
            let place = model.program.interface.shape(Kind::Link, name);
            place.and_then(|place| place.try_into().ok()).unwrap_or(u8::MAX)
        };
        extras.bytes.insert("linkShape".into(), shown_links.iter().map(shape).collect());
        shapes::add_link_shapes(&mut extras, &model.file);
    }
    Scene { cells: cells.collect(), links: links(world, &shown_links, &agents.id), agents, extras }
}

fn is_hidden(world: &World, turtle: Value) -> bool {
    world.get(turtle, turtle::HIDDEN) == Value::TRUE
}

fn agents(model: &Parts, machine: &Machine, turtles: &[Value]) -> Agents {
    let world = &machine.world;
    let number = |own: Value, field| world.get(own, field).float();
    let size = |own| if is_hidden(world, own) { 0.0 } else { number(own, turtle::SIZE).abs() };
    let shape = |own: Value| {
        let name = machine.heap.text(world.get(own, turtle::SHAPE));
        let place = model.program.interface.shape(Kind::Turtle, name);
        place.map_or(0, |place| shapes::number(&model.file, place))
    };
    let all = || turtles.iter().copied();
    Agents {
        id: all().map(|own| number(own, turtle::WHO)).collect(),
        x: all().map(|own| in_plane(&world.space, world.point(own)).0).collect(),
        y: all().map(|own| in_plane(&world.space, world.point(own)).1).collect(),
        theta: all().map(|own| theta(number(own, turtle::HEADING))).collect(),
        color: all().map(|own| color_of(machine, own, turtle::COLOR)).collect(),
        size: all().map(size).collect(),
        shape: all().map(shape).collect(),
    }
}

/// `ids` are the who numbers of the scene's turtles.
fn links(world: &World, links: &[Value], ids: &[f64]) -> Links {
    let end = |own: Value, end: usize| {
        let who = world.turtles.who(world.links.ends(own)[end]);
        ids.partition_point(|&id| id < who) as u32
    };
    Links {
        from: links.iter().map(|&own| end(own, 0)).collect(),
        to: links.iter().map(|&own| end(own, 1)).collect(),
        weight: Packed(vec![1.0; links.len()]),
        directed: links.iter().map(|&own| world.links.is_directed(own).into()).collect(),
    }
}

fn add_order(extras: &mut Extras, world: &World, turtles: &[Value]) {
    if turtles.is_sorted_by_key(|&own| layer_of(world, own)) {
        return;
    }
    let mut places: Vec<usize> = (0..turtles.len()).collect();
    places.sort_by_key(|&place| layer_of(world, turtles[place]));
    extras.numbers.insert("turtleOrder".into(), places.iter().map(|&own| own as f32).collect());
}

fn add_subject(extras: &mut Extras, machine: &Machine) {
    let (world, (perspective, subject)) = (&machine.world, machine.point_of_view());
    let name = match perspective {
        Perspective::Observe => return,
        Perspective::Ride => "ride",
        Perspective::Follow => "follow",
        Perspective::Watch => "watch",
    };
    let (x, y) = middle_of(world, subject);
    let size = match Kind::of(subject) {
        Kind::Turtle => world.get(subject, turtle::SIZE).float().abs(),
        _ => 1.0,
    };
    extras.values.insert("perspective".into(), name.into());
    for (name, value) in [("subjectX", x), ("subjectY", y), ("subjectSize", size)] {
        extras.values.insert(name.into(), value.into());
    }
}

pub fn decorations(model: &Parts, machine: &Machine) -> Decorations {
    let (world, links) = (&machine.world, shown_links(&machine.world));
    let thickness = |&own: &Value| world.get(own, link::THICKNESS).float().abs() as f32;
    let mut decorations = Decorations::default();
    decorations.labels = labels::all(machine, &links);
    decorations.label_size = Some(f64::from(model.file.view.font_size) / pixels_per_patch(machine));
    decorations.links = Some(LinkStyles {
        id: links.iter().map(|&own| link_id(world, own) as f64).collect(),
        color: links.iter().map(|&own| color_of(machine, own, link::COLOR)).collect(),
        thickness: links.iter().map(thickness).collect(),
    });
    decorations.drawing = drawing::up_to_date(model, machine);
    decorations
}
