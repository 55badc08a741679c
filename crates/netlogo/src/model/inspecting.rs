//! The variables of one agent, and one variable of all agents.

use super::looking::{number_of, value_of};
use super::picture::{coordinates, link_id, middle_of, shown_turtles};
use crate::machine::{Machine, Style};
use crate::syntax::tokens::fold_case;
use crate::values::{Kind, Value};
use crate::world::World;
use crate::world::schema::Variable;
use crate::world::space::Point;
use formicary::{Inspection, Owner, StoreName, Target};

/// The built-in variables that are worth a histogram or a grid.
const BUILT_IN_STORES: [&str; 4] = ["pcolor", "color", "heading", "size"];

pub fn inspect(machine: &mut Machine, target: Target) -> Option<Inspection> {
    let agent = find(&mut machine.world, target)?;
    let world = &machine.world;
    let variables = world.schema.family(Kind::of(agent)).variables_of(world.breed_of(agent));
    let field = |variable: &Variable| {
        let value = value_of(machine, world.get(agent, variable.field));
        (variable.name.clone(), value.unwrap_or_else(|_| "(too long to show)".into()))
    };
    let (x, y) = middle_of(world, agent);
    Some(Inspection {
        target: match Kind::of(agent) {
            Kind::Turtle => Target::Turtle { id: world.turtles.who(agent) as u64 },
            Kind::Link => Target::Turtle { id: link_id(world, agent) },
            _ => Target::Patch { x: x as u32, y: y as u32 },
        },
        title: machine.text_of(agent, Style::Plain).ok()?.replace(['(', ')'], ""),
        summary: String::new(),
        x,
        y,
        fields: variables.map(field).collect(),
    })
}

fn find(world: &mut World, target: Target) -> Option<Value> {
    let space = world.space;
    let point_at = |place| {
        let (x, y) = coordinates(&space).from_plane(place);
        Point { x, y }
    };
    match target {
        Target::Turtle { id } => {
            let turtle = world.turtles.find(id as f64);
            turtle.or_else(|| world.links.members(0).find(|&own| link_id(world, own) == id))
        }
        Target::Patch { x, y } => {
            let middle = point_at((f64::from(x) + 0.5, f64::from(y) + 0.5));
            space.walled().patch_at(middle).map(Value::patch)
        }
        Target::Point { x, y, reach } => {
            let point = Some(point_at((x, y))).filter(|_| x.is_finite() && y.is_finite())?;
            let turtles = shown_turtles(world).into_iter();
            let near = turtles.map(|own| (space.distance(point, world.point(own)), own));
            let nearest = near.filter(|own| own.0 <= reach).min_by(|a, b| a.0.total_cmp(&b.0));
            nearest.map(|own| own.1).or_else(|| space.patch_at(point).map(Value::patch))
        }
    }
}

/// The model's own variables come first.
fn variables(world: &World, owner: Owner) -> impl Iterator<Item = &Variable> {
    let kind = if owner == Owner::Patches { Kind::Patch } else { Kind::Turtle };
    let all = world.schema.family(kind).variables.iter();
    let built_in = all.clone().filter(|own| BUILT_IN_STORES.contains(&own.name.as_str()));
    all.filter(|own| !own.is_built_in).chain(built_in)
}

pub fn stores(world: &World) -> Vec<StoreName> {
    let of =
        |owner| variables(world, owner).map(move |own| StoreName { owner, name: own.name.clone() });
    of(Owner::Patches).chain(of(Owner::Turtles)).collect()
}

/// NaN for an agent whose value is no number or boolean, or whose breed lacks the variable.
pub fn store_values(world: &World, store: &StoreName) -> Option<Vec<f64>> {
    let name = fold_case(&store.name);
    let variable = variables(world, store.owner).find(|own| own.name == name)?;
    if store.owner == Owner::Patches {
        return Some(world.patches.column(variable.field).iter().copied().map(number_of).collect());
    }
    let value = |turtle: Value| {
        let has_it = variable.belongs_to(world.breed_of(turtle));
        if has_it { number_of(world.get(turtle, variable.field)) } else { f64::NAN }
    };
    Some(world.turtles.in_order().into_iter().map(value).collect())
}
