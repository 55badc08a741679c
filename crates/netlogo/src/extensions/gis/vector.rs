//! Datasets of features, their properties and their vertices.

use super::envelope::{Envelope, Point};
use super::geometry::{Form, Geometry, Path, double_area};
use super::loading::{Loaded, Origin};
use super::{location, number_or_missing};
use crate::extensions::{Handle, hash_order};
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::primitives::{Given, Of, Primitive};
use crate::random::Twister;
use crate::values::{Species, Thing, Types, Value, WritePart};
use formicary::Value as Property;
use formicary::snapshot::{decode, encode};
use std::any::Any;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::mem::discriminant;
use std::rc::Rc;

/// A string or a number.
pub type Plain = Of<{ Types::TEXT.or(Types::NUMBER).0 }>;

/// What a file holds.
#[derive(Debug)]
pub struct Layer {
    pub form: Form,
    /// In upper case.
    pub fields: Vec<String>,
    pub records: Vec<Record>,
    pub envelope: Envelope,
}

#[derive(Debug)]
pub struct Record {
    pub geometry: Rc<Geometry>,
    properties: Vec<Option<Property>>,
    /// Its area in triangles, each with the area of all up to it.
    triangles: OnceCell<Vec<([Point; 3], f64)>>,
}

impl Record {
    pub fn new(geometry: Rc<Geometry>, properties: Vec<Option<Property>>) -> Self {
        Self { geometry, properties, triangles: OnceCell::new() }
    }

    /// Any point of its area is as likely as any other. It takes three draws, as in NetLogo.
    pub fn random_point(&self, random: &mut Twister) -> Outcome<Point> {
        let triangles = self.triangles.get_or_init(|| {
            let all = (self.geometry.form == Form::Areas).then(|| self.geometry.triangles());
            let add = |total: &mut f64, corners| {
                *total += double_area(corners).abs();
                Some((corners, *total))
            };
            all.into_iter().flatten().scan(0.0, add).collect()
        });
        let Some(&(_, total)) = triangles.last() else {
            return fail("this feature has no area; it must be a polygon");
        };
        let drawn = random.uniform() * total;
        let place = triangles.partition_point(|(_, total)| *total <= drawn);
        let [a, b, c] = triangles[place.min(triangles.len() - 1)].0;
        let (along, across) = match (random.uniform(), random.uniform()) {
            (along, across) if along + across > 1.0 => (1.0 - along, 1.0 - across),
            shares => shares,
        };
        Ok([0, 1].map(|axis| a[axis] + along * (b[axis] - a[axis]) + across * (c[axis] - a[axis])))
    }
}

#[derive(Debug)]
pub struct Dataset {
    pub layer: Rc<Layer>,
    origin: Origin,
    /// The properties that code has set, by the places of their record and field.
    changes: BTreeMap<usize, BTreeMap<usize, Property>>,
}

/// A record of a dataset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feature {
    pub dataset: Value,
    pub place: usize,
}

#[derive(Debug)]
pub struct Vertex(pub Point);

pub static DATASET: Species = Species {
    label: "gis:VectorDataset",
    noun: "a vector dataset",
    restore: |machine, _, bytes| {
        let ((origin, changes), program) = (decode(bytes).ok()?, &machine.program);
        let (Loaded::Vector(layer), _) = program.maps.load(&*program.folder, &origin).ok()? else {
            return None;
        };
        Some(Box::new(Dataset { layer, origin, changes }))
    },
    import: None,
};

pub static FEATURE: Species = Species {
    label: "gis:VectorFeature",
    noun: "a feature",
    restore: |_, parts, bytes| {
        Some(Box::new(Feature { dataset: *parts.first()?, place: decode(bytes).ok()? }))
    },
    import: None,
};

pub static VERTEX: Species = Species {
    label: "gis:Vertex",
    noun: "a vertex",
    restore: |_, _, bytes| Some(Box::new(Vertex(decode(bytes).ok()?))),
    import: None,
};

impl Dataset {
    pub fn new(layer: Rc<Layer>, origin: Origin) -> Self {
        Self { layer, origin, changes: BTreeMap::new() }
    }

    pub fn field(&self, name: &str) -> Outcome<usize> {
        let (fields, wanted) = (&self.layer.fields, name.to_uppercase());
        let missing =
            || fail(format!("the dataset has no property {name}; see gis:property-names"));
        fields.iter().rposition(|own| *own == wanted).map_or_else(missing, Ok)
    }

    pub fn property(&self, record: usize, field: usize) -> Option<&Property> {
        let changed = self.changes.get(&record).and_then(|changes| changes.get(&field));
        changed.or(self.layer.records[record].properties[field].as_ref())
    }
}

impl Feature {
    /// Its dataset. Only a damaged snapshot can have given it something else.
    pub fn owner<'a>(&self, machine: &'a Machine) -> Outcome<&'a Dataset> {
        let dataset = machine.thing::<Dataset>(self.dataset);
        let dataset = dataset.filter(|own| self.place < own.layer.records.len());
        dataset.map_or_else(|| fail("this feature belongs to no dataset"), Ok)
    }

    pub fn record<'a>(&self, machine: &'a Machine) -> Outcome<&'a Record> {
        Ok(&self.owner(machine)?.layer.records[self.place])
    }
}

impl Thing for Dataset {
    fn species() -> &'static Species {
        &DATASET
    }

    fn words(&self) -> usize {
        8 * self.changes.len()
    }

    fn save(&self) -> Vec<u8> {
        encode(&(&self.origin, &self.changes))
    }
}

impl Thing for Feature {
    fn species() -> &'static Species {
        &FEATURE
    }

    fn words(&self) -> usize {
        2
    }

    fn each_part(&self, visit: &mut dyn FnMut(Value)) {
        visit(self.dataset);
    }

    fn save(&self) -> Vec<u8> {
        encode(&self.place)
    }

    fn write(&self, machine: &Machine, text: &mut String, _: WritePart) -> Outcome {
        let dataset = self.owner(machine)?;
        let fields = &dataset.layer.fields;
        for field in hash_order::of_strings(fields, fields.len()) {
            let property = dataset.property(self.place, field).map_or("null".into(), java_text);
            text.extend(["[\"", &fields[field], "\":\"", &property, "\"]"]);
        }
        Ok(())
    }

    fn equal_if(&self, _: &Machine, other: &dyn Any) -> Option<Vec<[Value; 2]>> {
        (other.downcast_ref() == Some(self)).then(Vec::new)
    }
}

impl Thing for Vertex {
    fn species() -> &'static Species {
        &VERTEX
    }

    fn words(&self) -> usize {
        2
    }

    fn save(&self) -> Vec<u8> {
        encode(&self.0)
    }
}

/// A property as NetLogo prints it in a feature, and matches it with a pattern.
pub fn java_text(property: &Property) -> std::borrow::Cow<'_, str> {
    match property {
        Property::Text(text) => text.into(),
        Property::Number(number) => formicary_java::number_text(*number).into(),
        Property::Bool(truth) => truth.to_string().into(),
    }
}

/// A property that a feature lacks is `nobody`.
impl Given for Option<Property> {
    const RESULT: Option<Types> = Some(Types::ANY);

    fn give(self, machine: &mut Machine) -> Outcome<Value> {
        match self {
            Some(Property::Text(text)) => machine.new_text(&text),
            Some(Property::Number(number)) => Ok(number_or_missing(number)),
            Some(Property::Bool(truth)) => Ok(Value::boolean(truth)),
            None => Ok(Value::NOBODY),
        }
    }
}

pub fn property_from(machine: &Machine, Of(value): Plain) -> Property {
    match value.as_number() {
        Some(number) => Property::Number(number),
        None => Property::Text(machine.heap.text(value).to_string()),
    }
}

pub fn table() -> Vec<Primitive> {
    vec![
        Primitive::new("gis:shape-type-of", |machine: &mut Machine, own: Handle<Dataset>| {
            ["POINT", "LINE", "POLYGON"][machine[own].layer.form as usize].to_owned()
        }),
        Primitive::new("gis:property-names", property_names),
        Primitive::new("gis:feature-list-of", |machine: &mut Machine, own: Handle<Dataset>| {
            features(machine, own, (0..machine[own].layer.records.len()).collect())
        }),
        Primitive::new("gis:property-value", property),
        Primitive::new("gis:set-property-value", set_property),
        Primitive::new("gis:vertex-lists-of", vertex_lists),
        Primitive::new("gis:centroid-of", centroid),
        Primitive::new("gis:random-point-inside", random_point),
        Primitive::new("gis:location-of", |machine: &mut Machine, own: Handle<Vertex>| {
            location(machine, machine[own].0)
        }),
    ]
}

pub fn features(
    machine: &mut Machine,
    dataset: Handle<Dataset>,
    places: Vec<usize>,
) -> Outcome<Vec<Value>> {
    places.into_iter().map(|place| Feature { dataset: dataset.0, place }.give(machine)).collect()
}

fn property_names(machine: &mut Machine, dataset: Handle<Dataset>) -> Vec<Value> {
    let layer = machine[dataset].layer.clone();
    layer.fields.iter().map(|name| machine.heap.add_text(name)).collect()
}

fn property(
    machine: &mut Machine,
    feature: Handle<Feature>,
    name: Rc<str>,
) -> Outcome<Option<Property>> {
    let dataset = machine[feature].owner(machine)?;
    Ok(dataset.property(machine[feature].place, dataset.field(&name)?).cloned())
}

fn set_property(
    machine: &mut Machine,
    feature: Handle<Feature>,
    name: Rc<str>,
    new: Plain,
) -> Outcome {
    let (feature, new) = (machine[feature], property_from(machine, new));
    let dataset = feature.owner(machine)?;
    let field = dataset.field(&name)?;
    let old = dataset.property(feature.place, field);
    if old.map(discriminant) != Some(discriminant(&new)) {
        return fail(format!("{name} must stay a number if it is one, and a string if it is one"));
    }
    if let Some(dataset) = machine.heap.held_mut(feature.dataset).get_mut::<Dataset>() {
        dataset.changes.entry(feature.place).or_default().insert(field, new);
    }
    Ok(())
}

fn vertex_lists(machine: &mut Machine, feature: Handle<Feature>) -> Outcome<Vec<Value>> {
    let geometry = machine[feature].record(machine)?.geometry.clone();
    let list = |path: &Path| {
        let vertices = path.points.iter().map(|&point| Vertex(point).give(machine));
        vertices.collect::<Outcome<Vec<Value>>>().give(machine)
    };
    geometry.paths.iter().map(list).collect()
}

/// That of an empty feature is nowhere.
fn centroid(machine: &mut Machine, feature: Handle<Feature>) -> Outcome<Vertex> {
    let centroid = machine[feature].record(machine)?.geometry.centroid();
    Ok(Vertex(centroid.unwrap_or([f64::INFINITY; 2]).map(formicary::snapshot::canonical)))
}

fn random_point(machine: &mut Machine, feature: Handle<Feature>) -> Outcome<Vertex> {
    let (layer, place) = (machine[feature].owner(machine)?.layer.clone(), machine[feature].place);
    warn_of_points(machine);
    layer.records[place].random_point(&mut machine.random).map(Vertex)
}

pub fn warn_of_points(machine: &mut Machine) {
    let warning = "gis draws other points within a polygon than NetLogo does for the same seed";
    machine.output.warn(warning.to_owned());
}
