//! Making turtles on features. Each variable that has a property's name gets its value.

use super::envelope::Point;
use super::geometry::Form;
use super::vector::{Dataset, Feature, java_text, warn_of_points};
use super::{Listed, transformation};
use crate::color;
use crate::extensions::Handle;
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::primitives::{Given, Of, Primitive};
use crate::syntax::tokens::fold_case;
use crate::values::{Batch, Class, Kind, Kinds, Types, Value};
use crate::world::fields::{BREED, turtle};
use crate::world::space;
use formicary::Value as Property;
use std::collections::BTreeMap;

type Turtles = Of<{ Types::TURTLES.0 }>;

pub fn table() -> Vec<Primitive> {
    type Points = Handle<Dataset>;
    type Polygon = Handle<Feature>;
    let all = [
        Primitive::new(
            "gis:create-turtles-from-points",
            |machine: &mut Machine, points: Points, breed: Turtles| {
                on_points(machine, points, breed, None)
            },
        ),
        Primitive::new(
            "gis:create-turtles-from-points-manual",
            |machine: &mut Machine, points: Points, breed: Turtles, pairs: Listed| {
                on_points(machine, points, breed, Some(pairs))
            },
        ),
        Primitive::new(
            "gis:create-turtles-inside-polygon",
            |machine: &mut Machine, polygon: Polygon, breed: Turtles, count: i32| {
                in_polygon(machine, polygon, breed, count, None)
            },
        ),
        Primitive::new(
            "gis:create-turtles-inside-polygon-manual",
            |machine: &mut Machine, polygon: Polygon, breed: Turtles, count: i32, pairs: Listed| {
                in_polygon(machine, polygon, breed, count, Some(pairs))
            },
        ),
    ];
    all.map(|own| own.creating(Kind::Turtle).action(Kinds::OBSERVER)).into()
}

struct Maker {
    breed: usize,
    /// By the place of a property, the field that gets it.
    fields: BTreeMap<usize, usize>,
}

impl Maker {
    /// Each of `pairs` is the name of a property and that of its variable.
    fn new(
        machine: &Machine,
        dataset: &Dataset,
        Of(breed): Turtles,
        pairs: Option<Listed>,
    ) -> Outcome<Self> {
        let breed = machine.breed(Kind::Turtle, breed)?;
        let turtles = machine.world.schema.family(Kind::Turtle);
        let field_of = |name: &str| {
            let name = fold_case(name);
            let variable = turtles.variables_of(breed).find(|variable| variable.name == name);
            variable.map(|variable| variable.field)
        };
        let mut fields = BTreeMap::new();
        for (place, name) in dataset.layer.fields.iter().enumerate() {
            if let Some(field) = field_of(&name.replace(' ', "-")) {
                fields.insert(place, field);
            }
        }
        for pair in pairs.map_or(Ok(Vec::new()), |pairs| machine.list_items(pairs.0))? {
            let is_text = |name: Value| name.has_class(Class::Text);
            let [property, variable] = match machine.list_items(pair).as_deref() {
                Ok(&[property, variable]) if is_text(property) && is_text(variable) => {
                    [property, variable].map(|name| machine.heap.text(name))
                }
                _ => return machine.not_a("pairs such as [ \"PROPERTY\" \"variable\" ]", pair),
            };
            let Some(field) = field_of(variable) else {
                return fail(format!("these turtles have no variable {variable}"));
            };
            fields.insert(dataset.field(property)?, field);
        }
        fields.retain(|_, field| ![BREED, turtle::XCOR, turtle::YCOR].contains(field));
        Ok(Self { breed, fields })
    }

    /// As in NetLogo, the turtle of a point beyond the world is made, but stays blank at the origin.
    fn make(
        &self,
        machine: &mut Machine,
        feature: Feature,
        point: Point,
    ) -> Outcome<Option<Value>> {
        let place = transformation(machine)?.within_world(point);
        let world = &mut machine.world;
        world.turtles.check_room(1)?;
        let origin = world.space.patch_under(space::Point { x: 0.0, y: 0.0 });
        let turtle = world.add_turtle(self.breed, origin)?;
        let hue = machine.random.place(color::HUES.len());
        world.set(turtle, turtle::COLOR, color::base(hue).into());
        let Some([x, y]) = place else {
            let warning = "gis left some turtles at 0 0, since their points are beyond the world";
            machine.output.warn(warning.to_owned());
            return Ok(None);
        };
        let within = |at: f64, axis: space::Axis| {
            if !axis.wraps && at == axis.edges().1 { at.next_down() } else { at }
        };
        let (x, y) = (within(x, world.space.x), within(y, world.space.y));
        machine.assign(turtle, turtle::XCOR, x.into())?;
        machine.assign(turtle, turtle::YCOR, y.into())?;
        self.copy_properties(machine, feature, turtle)?;
        Ok(Some(turtle))
    }

    fn copy_properties(&self, machine: &mut Machine, feature: Feature, turtle: Value) -> Outcome {
        for (&place, &field) in &self.fields {
            let Some(property) = feature.owner(machine)?.property(feature.place, place) else {
                continue;
            };
            let value = Some(fitted(field, property)).give(machine)?;
            machine.assign(turtle, field, value)?;
        }
        Ok(())
    }
}

/// A colour may be given by its name, and `hidden?` as a word or a digit.
fn fitted(field: usize, property: &Property) -> Property {
    let text = java_text(property).to_lowercase();
    match (field, &*text) {
        (turtle::COLOR | turtle::LABEL_COLOR, name) => {
            color::named(name).map_or_else(|| property.clone(), Property::Number)
        }
        (turtle::HIDDEN, "true" | "1" | "1.0") => Property::Bool(true),
        (turtle::HIDDEN, "false" | "0" | "0.0") => Property::Bool(false),
        _ => property.clone(),
    }
}

/// As in NetLogo, the whole breed then runs the block, and not only the new turtles.
fn on_points(
    machine: &mut Machine,
    dataset: Handle<Dataset>,
    turtles: Turtles,
    pairs: Option<Listed>,
) -> Outcome<Batch> {
    let (layer, breed) = (machine[dataset].layer.clone(), turtles.0);
    if layer.form != Form::Points {
        return fail("this needs a dataset of points, not of lines or polygons");
    }
    let maker = Maker::new(machine, &machine[dataset], turtles, pairs)?;
    for (place, record) in layer.records.iter().enumerate() {
        for path in &record.geometry.paths {
            maker.make(machine, Feature { dataset: dataset.0, place }, path.points[0])?;
        }
    }
    Ok(machine.members(breed).of_breed())
}

fn in_polygon(
    machine: &mut Machine,
    feature: Handle<Feature>,
    breed: Turtles,
    count: i32,
    pairs: Option<Listed>,
) -> Outcome<Batch> {
    let feature = machine[feature];
    let dataset = feature.owner(machine)?;
    let (maker, layer) = (Maker::new(machine, dataset, breed, pairs)?, dataset.layer.clone());
    machine.world.turtles.check_room(count.max(0) as usize)?;
    warn_of_points(machine);
    let mut made = Vec::new();
    for _ in 0..count {
        let point = layer.records[feature.place].random_point(&mut machine.random)?;
        made.extend(maker.make(machine, feature, point)?);
    }
    Ok(Batch::agents(Kind::Turtle, machine.work.extend(made.into_iter())).of_breed())
}
