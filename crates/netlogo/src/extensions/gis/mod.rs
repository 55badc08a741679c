//! `gis`: maps of features and rasters, and how they lie under the world.

mod convolution;
mod coverage;
mod drawing;
mod envelope;
mod finding;
mod geometry;
mod grid;
mod loading;
mod overlap;
mod raster;
mod relation;
mod turtles;
mod vector;

use super::Extension;
use crate::fault::{Outcome, fail};
use crate::limits::DEEPEST_NESTING;
use crate::machine::{Machine, Style};
use crate::primitives::{Column, Given, Input, Of, Primitive, Sequence};
use crate::values::{Class, Kinds, Types, Value};
use envelope::{Envelope, Point, Transformation};
pub use loading::Maps;
use loading::{Loaded, Origin};
use raster::{RASTER, Raster};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use vector::{DATASET, Dataset, FEATURE, VERTEX};

pub const EXTENSION: Extension =
    Extension { name: "gis", table, species: &[&DATASET, &FEATURE, &RASTER, &VERTEX] };

type Listed = Of<{ Types::LIST.0 }>;

/// As in NetLogo, these outlast `clear-all`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    transformation: Option<Transformation>,
    /// The text of the coordinate system that datasets are loaded into.
    system: Option<Rc<str>>,
    /// The shares of a patch that decide what `gis:apply-coverage` gives it.
    thresholds: [f64; 2],
    /// A colour number, or a colour's channels.
    color: Rc<[f64]>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { transformation: None, system: None, thresholds: [0.1, 0.33], color: [0.0].into() }
    }
}

fn table() -> Vec<Primitive> {
    let tables = [
        coverage::table,
        drawing::table,
        finding::table,
        lacking,
        overlap::table,
        placing,
        raster::table,
        turtles::table,
        vector::table,
    ];
    tables.into_iter().flat_map(|table| table()).collect()
}

fn placing() -> Vec<Primitive> {
    let commands = [
        Primitive::new("gis:set-transformation", fit::<true>),
        Primitive::new("gis:set-transformation-ds", fit::<false>),
        Primitive::new("gis:set-world-envelope", fit_to_world::<true>),
        Primitive::new("gis:set-world-envelope-ds", fit_to_world::<false>),
        Primitive::new("gis:load-coordinate-system", |machine: &mut Machine, path: Rc<str>| {
            machine.text_of_file(&path).and_then(|text| set_system(machine, text))
        }),
        Primitive::new("gis:set-coordinate-system", |machine: &mut Machine, own: Sequence| {
            well_known_text(machine, own.0, 0).and_then(|text| set_system(machine, text.into()))
        }),
    ];
    let reporters = [
        Primitive::new("gis:world-envelope", |machine: &mut Machine| world_envelope(machine)),
        Primitive::new("gis:project-lat-lon", project),
        Primitive::new("gis:project-lat-lon-from-ellipsoid", project_from_ellipsoid),
        Primitive::new("gis:load-dataset", load),
        Primitive::new("gis:type-of", type_of),
    ];
    commands.map(|own| own.by(Kinds::OBSERVER)).into_iter().chain(reporters).collect()
}

fn lacking() -> Vec<Primitive> {
    let [text, number, set] = [Types::TEXT, Types::NUMBER, Types::SET].map(Input::Value);
    vec![
        Primitive::lacking("gis:turtle-dataset gis:link-dataset", &[set], Some(Types::ANY)),
        Primitive::lacking("gis:import-wms-drawing", &[text, text, text, number], None),
    ]
}

impl Given for Envelope {
    const RESULT: Option<Types> = Some(Types::LIST);

    fn give(self, machine: &mut Machine) -> Outcome<Value> {
        machine.list_of_numbers(&self.numbers())
    }
}

fn number_or_missing(number: f64) -> Value {
    if number.is_finite() { number.into() } else { Value::MISSING }
}

fn transformation(machine: &Machine) -> Outcome<Transformation> {
    let missing = || fail("the map has not been fitted to the world; use gis:set-world-envelope");
    machine.extensions.map.transformation.map_or_else(missing, Ok)
}

fn world_envelope(machine: &Machine) -> Outcome<Envelope> {
    Ok(transformation(machine)?.under(Envelope::of_patches(&machine.world.space)))
}

/// The coordinates in the world of a point on the map, or none if it is beyond the world.
fn location(machine: &Machine, point: Point) -> Outcome<Vec<Value>> {
    let place = transformation(machine)?.within_world(point);
    Ok(place.into_iter().flatten().map(Value::number).collect())
}

fn set_patches(
    machine: &mut Machine,
    Column(field): Column,
    value_of: &mut dyn FnMut(&mut Machine, usize) -> Outcome<Value>,
) -> Outcome {
    for patch in 0..machine.world.patches.count {
        let value = value_of(machine, patch)?;
        machine.assign(Value::patch(patch), field, value)?;
    }
    Ok(())
}

fn fit<const KEEPS_SHAPE: bool>(machine: &mut Machine, map: Listed, patches: Listed) -> Outcome {
    let (map, patches) = (Envelope::read(machine, map.0)?, Envelope::read(machine, patches.0)?);
    machine.extensions.map.transformation = Some(Transformation::new(map, patches, KEEPS_SHAPE)?);
    Ok(())
}

fn fit_to_world<const KEEPS_SHAPE: bool>(machine: &mut Machine, map: Listed) -> Outcome {
    let map = Envelope::read(machine, map.0)?;
    let patches = Envelope::of_patches(&machine.world.space);
    machine.extensions.map.transformation = Some(Transformation::new(map, patches, KEEPS_SHAPE)?);
    Ok(())
}

fn set_system(machine: &mut Machine, text: Rc<str>) -> Outcome {
    loading::system_of(&text)?;
    machine.extensions.map.system = Some(text);
    Ok(())
}

/// A coordinate system may be a list in which each list starts with a keyword.
fn well_known_text(machine: &Machine, value: Value, depth: usize) -> Outcome<String> {
    if !value.has_class(Class::List) || depth > DEEPEST_NESTING {
        return machine.text_of(value, if depth == 0 { Style::Plain } else { Style::Readable });
    }
    let items = machine.list_items(value)?;
    let Some((&keyword, rest)) = items.split_first() else { return Ok(String::new()) };
    let rest = rest.iter().map(|&item| well_known_text(machine, item, depth + 1));
    let rest = rest.collect::<Outcome<Vec<String>>>()?.join(",");
    machine.check_size(rest.len())?;
    Ok(format!("{}[{rest}]", machine.text_of(keyword, Style::Plain)?))
}

fn project(machine: &mut Machine, latitude: f64, longitude: f64) -> Outcome<Vec<Value>> {
    if latitude.abs() > 90.0 || longitude.abs() > 180.0 {
        return Ok(Vec::new());
    }
    let Some(system) = &machine.extensions.map.system else {
        return fail("the map has no coordinate system; use gis:load-coordinate-system first");
    };
    location(machine, machine.program.maps.projection(system)?.apply((longitude, latitude)).into())
}

/// An ellipsoid alone does not say where a datum lies, so it changes nothing, as in NetLogo.
fn project_from_ellipsoid(
    machine: &mut Machine,
    latitude: f64,
    longitude: f64,
    _: f64,
    _: f64,
) -> Outcome<Vec<Value>> {
    project(machine, latitude, longitude)
}

/// The first dataset is fitted to the world, if nothing has been yet.
fn load(machine: &mut Machine, path: Rc<str>) -> Outcome<Value> {
    let path = machine.files.path(&path);
    let written = match machine.files.written.get(&path) {
        Some(None) => return fail(crate::files::missing(&path)),
        written => written.and_then(|text| text.as_deref()).map(Rc::from),
    };
    let origin = Origin { path, written, system: machine.extensions.map.system.clone() };
    let (loaded, warnings) = machine.program.maps.load(&*machine.program.folder, &origin)?;
    warnings.into_iter().for_each(|warning| machine.output.warn(warning));
    let (envelope, dataset) = match loaded {
        Loaded::Vector(layer) => (layer.envelope, Dataset::new(layer, origin).give(machine)?),
        Loaded::Raster(grid) => (grid.envelope, Raster::loaded(grid, origin).give(machine)?),
    };
    let fitted = Transformation::new(envelope, Envelope::of_patches(&machine.world.space), true);
    let transformation = &mut machine.extensions.map.transformation;
    *transformation = transformation.or(fitted.ok());
    Ok(dataset)
}

fn type_of(machine: &mut Machine, dataset: Value) -> Outcome<String> {
    match (machine.thing::<Dataset>(dataset), machine.thing::<Raster>(dataset)) {
        (Some(_), _) => Ok("VECTOR".to_owned()),
        (_, Some(_)) => Ok("RASTER".to_owned()),
        _ => machine.not_a("a dataset", dataset),
    }
}
