//! Labels. As in NetLogo, each ends at the bottom right corner of its agent, which is its place here.

use super::{along, color_of, in_plane, middle_of, shown_turtles};
use crate::machine::{Machine, Style};
use crate::values::{Heap, Value};
use crate::world::World;
use crate::world::fields::{link, patch, turtle};
use formicary::Extras;
use formicary::display::Label;

/// Those of patches, then those of `links`, and then those of turtles.
pub fn all(machine: &Machine, links: &[Value]) -> Vec<Label> {
    let world = &machine.world;
    let label = |agent: Value, [text, color]: [usize; 2], place: (f64, f64)| {
        let text = machine.text_of(world.get(agent, text), Style::Plain).unwrap_or_default();
        Label { color: color_of(machine, agent, color), ..Label::new(place, text) }
    };
    let corner = |agent: Value, size: f64| {
        let (x, y) = middle_of(world, agent);
        (x + size / 2.0, y + size / 2.0)
    };
    let of_patch = |own| label(own, [patch::LABEL, patch::LABEL_COLOR], corner(own, 1.0));
    let of_link = |own| label(own, [link::LABEL, link::LABEL_COLOR], place_on_link(world, own));
    let of_turtle = |own| {
        let size = world.get(own, turtle::SIZE).float();
        label(own, [turtle::LABEL, turtle::LABEL_COLOR], corner(own, size))
    };
    let turtles = labelled(world, shown_turtles(world), turtle::LABEL).map(of_turtle);
    let links = labelled(world, links.iter().copied(), link::LABEL).map(of_link);
    let patches = labelled(world, patches(world), patch::LABEL).map(of_patch);
    patches.chain(links).chain(turtles).collect()
}

/// Tells the painter where each kind's labels end, since each kind lies under the next.
pub fn add_counts(extras: &mut Extras, world: &World, links: &[Value]) {
    let of_patches = labelled(world, patches(world), patch::LABEL).count();
    let of_links = labelled(world, links.iter().copied(), link::LABEL).count();
    extras.values.insert("patchLabels".into(), (of_patches as f64).into());
    extras.values.insert("linkLabels".into(), (of_links as f64).into());
}

fn patches(world: &World) -> impl Iterator<Item = Value> + use<> {
    (0..world.patches.count).map(Value::patch)
}

fn labelled(
    world: &World,
    agents: impl IntoIterator<Item = Value>,
    field: usize,
) -> impl Iterator<Item = Value> {
    agents.into_iter().filter(move |&own| world.get(own, field) != Heap::EMPTY_TEXT)
}

/// A directed link's label is near its arrowhead, clear of that of a link that runs the other way.
fn place_on_link(world: &World, link: Value) -> (f64, f64) {
    if !world.links.is_directed(link) {
        return middle_of(world, link);
    }
    let (x, y) = in_plane(&world.space, along(world, link, 0.75));
    (x + 1.0, y)
}
