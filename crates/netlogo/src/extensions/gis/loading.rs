//! Reading datasets from files, into the model's coordinate system.
//!
//! A snapshot holds only where a dataset came from. What was read is kept with the program, so that
//! neither rewinding nor the next run of a sweep reads it again.

use super::envelope::{Envelope, Point};
use super::geometry::{Form, Geometry};
use super::grid::Grid;
use super::vector::{Layer, Record};
use crate::extensions::hash_order;
use crate::fault::{Outcome, fail};
use crate::files::{self, Folder};
use formicary::Value as Property;
use formicary_maps::{Crs, Shape, SideFiles, Transform};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

const MOST_KEPT: usize = 64;
/// The property that a point's height becomes.
const HEIGHT: &str = "_Z";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Origin {
    pub path: String,
    /// The file's text, if the model wrote it, since it may write it again.
    pub written: Option<Rc<str>>,
    /// The coordinate system that it was loaded into.
    pub system: Option<Rc<str>>,
}

#[derive(Clone, Debug)]
pub enum Loaded {
    Vector(Rc<Layer>),
    Raster(Grid),
}

/// What a program has read, with the warnings that reading it gave.
#[derive(Debug, Default)]
pub struct Maps {
    kept: RefCell<BTreeMap<Origin, (Loaded, Vec<String>)>>,
    /// The last coordinate system that longitudes and latitudes were taken to.
    from_globe: RefCell<Option<(Rc<str>, Rc<Transform>)>>,
}

pub fn explained<T>(name: &str, result: formicary::Result<T>) -> Outcome<T> {
    result.or_else(|error| fail(format!("{name}: {}", error.message)))
}

pub fn system_of(text: &str) -> Outcome<Crs> {
    explained("the coordinate system", Crs::parse(text))
}

impl Maps {
    pub fn load(&self, folder: &dyn Folder, origin: &Origin) -> Outcome<(Loaded, Vec<String>)> {
        let mut kept = self.kept.borrow_mut();
        if let Some(known) = kept.get(origin) {
            return Ok(known.clone());
        }
        let mut reader = Reader { folder, origin, warnings: Vec::new() };
        let read = (reader.read()?, reader.warnings);
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        kept.insert(origin.clone(), read.clone());
        Ok(read)
    }

    pub fn projection(&self, system: &Rc<str>) -> Outcome<Rc<Transform>> {
        let mut known = self.from_globe.borrow_mut();
        if let Some((_, transform)) = known.as_ref().filter(|(own, _)| own == system) {
            return Ok(transform.clone());
        }
        let transform = Transform::new(&Crs::wgs84(), &system_of(system)?);
        let transform = Rc::new(explained("the coordinate system", transform)?);
        *known = Some((system.clone(), transform.clone()));
        Ok(transform)
    }
}

struct Reader<'a> {
    folder: &'a dyn Folder,
    origin: &'a Origin,
    warnings: Vec<String>,
}

impl Reader<'_> {
    fn read(&mut self) -> Outcome<Loaded> {
        let path = &self.origin.path;
        let written = self.origin.written.as_ref().map(|text| text.as_bytes().into());
        let Some(bytes) = written.or_else(|| files::read_given(self.folder, path)) else {
            return fail(files::missing(path));
        };
        let (stem, ending) = path.rsplit_once('.').unwrap_or((path, ""));
        let beside = |ending: &'static str| {
            let read = |ending: &str| files::read_given(self.folder, &format!("{stem}{ending}"));
            let bytes = read(ending).or_else(|| read(&ending.to_uppercase()))?;
            Some((ending, bytes))
        };
        let found: Vec<_> =
            [".dbf", ".shx", ".cpg", ".prj", ".tfw"].into_iter().filter_map(beside).collect();
        let sides = SideFiles(found.iter().map(|(ending, bytes)| (*ending, &bytes[..])).collect());
        match &*ending.to_lowercase() {
            "shp" if found.iter().all(|(ending, _)| *ending != ".dbf") => {
                fail(files::missing(&format!("{stem}.dbf")))
            }
            "shp" => {
                let mut layer = explained(path, formicary_maps::read_shapefile(&bytes, &sides))?;
                self.mend_numbers(&mut layer);
                self.vector(layer)
            }
            "geojson" | "json" => {
                let layer = explained(path, formicary_maps::read_geojson(&bytes))?;
                let layer = self.like_netlogo(layer);
                self.vector(layer)
            }
            "asc" | "grd" => {
                let grid = explained(path, formicary_formats::read_ascii_grid(&bytes))?;
                self.raster(Grid::of_ascii(grid)?, explained(path, sides.crs())?)
            }
            _ => {
                fail(format!("{path} is not a kind of file that gis reads: .shp, .geojson or .asc"))
            }
        }
    }

    /// The file's coordinate system and the model's, if both are known and they differ.
    fn systems(&self, own: Option<Crs>) -> Outcome<Option<[Crs; 2]>> {
        let wanted = self.origin.system.as_deref().map(system_of).transpose()?;
        Ok(own.zip(wanted).filter(|(own, wanted)| own != wanted).map(Into::into))
    }

    fn transform(&self, from: &Crs, to: &Crs) -> Outcome<impl Fn(Point) -> Point + use<>> {
        let transform = explained(&self.origin.path, Transform::new(from, to))?;
        Ok(move |point: Point| transform.apply(point.into()).into())
    }

    fn warn(&mut self, warning: &str) {
        self.warnings.push(format!("{}: {warning}", self.origin.path));
    }

    fn raster(&mut self, grid: Grid, system: Option<Crs>) -> Outcome<Loaded> {
        let Some([own, wanted]) = self.systems(system)? else { return Ok(Loaded::Raster(grid)) };
        self.warn("it was moved to another coordinate system, so its cells differ from NetLogo's");
        let (forth, back) = (self.transform(&own, &wanted)?, self.transform(&wanted, &own)?);
        grid.projected(&forth, &back).map(Loaded::Raster)
    }

    /// In a field of numbers, NetLogo reads as much of a text as is one, such as 70 for `70-00`.
    fn mend_numbers(&mut self, layer: &mut formicary_maps::Layer) {
        for (field, name) in layer.fields.iter().enumerate() {
            let is_number = |own: &formicary_maps::Feature| {
                matches!(own.properties[field], Some(Property::Number(_)))
            };
            if !layer.features.iter().any(is_number) {
                continue;
            }
            let mut is_mended = false;
            for property in layer.features.iter_mut().map(|own| &mut own.properties[field]) {
                let Some(Property::Text(text)) = property else { continue };
                let leading = (1..=text.len()).rev().find_map(|end| text.get(..end)?.parse().ok());
                *property = leading.filter(|own: &f64| own.is_finite()).map(Property::Number);
                is_mended = true;
            }
            if is_mended {
                self.warn(&format!(
                    "{name} has texts among its numbers; only their first digits count"
                ));
            }
        }
    }

    /// GeoJSON's properties as NetLogo has them: in its order, and each a number or a string.
    fn like_netlogo(&mut self, mut layer: formicary_maps::Layer) -> formicary_maps::Layer {
        let order = hash_order::of_strings(&layer.fields, 16);
        let is_text = text_fields(&layer);
        if layer.features.iter().any(|feature| feature.properties.contains(&None)) {
            self.warn("some features lack a property, which is 0 or \"\" for them");
        }
        for feature in &mut layer.features {
            let property = |&field: &usize| match feature.properties[field].take() {
                Some(Property::Bool(truth)) => Some(Property::Text(truth.to_string())),
                None if !is_text[field] => Some(Property::Number(0.0)),
                other => other,
            };
            feature.properties = order.iter().map(property).collect();
        }
        layer.fields = order.iter().map(|&field| layer.fields[field].clone()).collect();
        layer.crs.get_or_insert_with(Crs::wgs84);
        layer
    }

    fn vector(&mut self, mut layer: formicary_maps::Layer) -> Outcome<Loaded> {
        let form = layer.shapes().next().map_or(Form::Points, form_of);
        if layer.shapes().any(|shape| form_of(shape) != form) {
            let advice = "save its points, lines and polygons as separate files";
            return fail(format!("{} mixes kinds of shape; {advice}", self.origin.path));
        }
        let systems = self.systems(layer.crs.take())?;
        let transform = systems.map(|[own, wanted]| self.transform(&own, &wanted)).transpose()?;
        let is_text = text_fields(&layer);
        let has_heights = layer.features.iter().all(|feature| height_of(feature).is_some());
        let (mut records, mut lost) = (Vec::new(), 0);
        for feature in layer.features {
            let paths = feature.shapes.iter().flat_map(Shape::paths).map(|path| {
                let points = path.iter().map(|&point| Point::from(point));
                let moved = points.map(|point| transform.as_ref().map_or(point, |own| own(point)));
                let kept: Vec<Point> =
                    moved.filter(|own| own.iter().all(|own| own.is_finite())).collect();
                lost += path.len() - kept.len();
                kept
            });
            let geometry = Rc::new(Geometry::new(form, paths.collect()));
            let height =
                height_of(&feature).filter(|_| has_heights).map(|own| Some(Property::Number(own)));
            let filled = |(property, &is_text): (Option<Property>, &bool)| {
                property.or_else(|| is_text.then(|| Property::Text(String::new())))
            };
            let properties = feature.properties.into_iter().zip(&is_text).map(filled).chain(height);
            records.push(Record::new(geometry, properties.collect()));
        }
        if lost > 0 {
            self.warn(&format!(
                "{lost} points are beyond the coordinate system, and were left out"
            ));
        }
        let mut fields: Vec<String> = layer.fields.iter().map(|name| name.to_uppercase()).collect();
        if has_heights && !records.is_empty() {
            fields.push(HEIGHT.to_owned());
        }
        let envelope =
            records.iter().fold(Envelope::EMPTY, |all, own| all.with(own.geometry.envelope));
        Ok(Loaded::Vector(Rc::new(Layer { form, fields, records, envelope })))
    }
}

fn form_of(shape: &Shape) -> Form {
    match shape {
        Shape::Point(..) => Form::Points,
        Shape::Line(_) => Form::Lines,
        Shape::Polygon(_) => Form::Areas,
    }
}

fn height_of(feature: &formicary_maps::Feature) -> Option<f64> {
    match feature.shapes[..] {
        [Shape::Point(_, height)] => height.filter(|own| own.is_finite()),
        _ => None,
    }
}

/// For each field, whether any feature has something other than a number there.
fn text_fields(layer: &formicary_maps::Layer) -> Vec<bool> {
    let is_text = |field: usize| {
        let mut all =
            layer.features.iter().filter_map(|feature| feature.properties[field].as_ref());
        all.any(|property| !matches!(property, Property::Number(_)))
    };
    (0..layer.fields.len()).map(is_text).collect()
}
