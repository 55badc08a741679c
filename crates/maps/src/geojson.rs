//! GeoJSON, as RFC 7946 has it, and with the `crs` member of the earlier specification.

use crate::features::check_cells;
use crate::{Crs, Feature, Layer, Point, Shape, bad_file};
use formicary::{Error, Result, Value};
use geojson::{GeoJson, GeometryValue, JsonObject, JsonValue, Position};
use std::collections::BTreeSet;

/// Reads a feature collection, a feature or a geometry. The fields are in alphabetical order.
///
/// The layer has no coordinate system unless the file names one. The standard then means WGS 84.
pub fn read_geojson(bytes: &[u8]) -> Result<Layer> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let (features, members) = match serde_json::from_slice(bytes).map_err(not_geojson)? {
        GeoJson::FeatureCollection(all) => (all.features, all.foreign_members),
        GeoJson::Feature(mut feature) => {
            let members = feature.foreign_members.take();
            (vec![feature], members)
        }
        GeoJson::Geometry(mut geometry) => {
            let members = geometry.foreign_members.take();
            (vec![geometry.into()], members)
        }
    };
    let names = features.iter().flat_map(|own| own.properties.iter().flat_map(JsonObject::keys));
    let fields: Vec<String> = names.collect::<BTreeSet<_>>().into_iter().cloned().collect();
    check_cells(features.len(), fields.len())?;
    let convert = |(number, feature): (u32, geojson::Feature)| {
        let mut shapes = Vec::new();
        if let Some(geometry) = &feature.geometry {
            add_shapes(&geometry.value, &mut shapes)
                .map_err(|error| bad_file(format!("feature {number}: {error}")))?;
        }
        let properties = fields.iter().map(|name| value_of(feature.property(name)?)).collect();
        Ok(Feature { shapes, properties })
    };
    let features = (1..).zip(features).map(convert).collect::<Result<_>>()?;
    Ok(Layer { fields, features, crs: crs_in(members)? })
}

fn not_geojson(error: serde_json::Error) -> Error {
    let cause = error.to_string();
    let cause: String = cause.split(" at line ").next().unwrap_or("").chars().take(200).collect();
    let cause = match error.is_eof() {
        true => "the file is cut short; save or download it again".to_owned(),
        false => format!("this is not GeoJSON in UTF-8: {cause}"),
    };
    if error.line() > 0 { Error::at_line(error.line() as u32, cause) } else { bad_file(cause) }
}

fn crs_in(members: Option<JsonObject>) -> Result<Option<Crs>> {
    let Some(crs) = members.as_ref().and_then(|own| own.get("crs")).filter(|crs| !crs.is_null())
    else {
        return Ok(None);
    };
    let properties = &crs["properties"];
    match (properties["name"].as_str(), properties["code"].as_u64()) {
        (Some(name), _) => Crs::parse(name).map(Some),
        (None, Some(code)) => Crs::parse(&format!("EPSG:{code}")).map(Some),
        (None, None) => Err(bad_file("its crs has no name; save it in longitude and latitude")),
    }
}

fn value_of(value: &JsonValue) -> Option<Value> {
    match value {
        JsonValue::Null => None,
        JsonValue::Bool(flag) => Some(Value::Bool(*flag)),
        JsonValue::Number(number) => number.as_f64().map(Value::Number),
        JsonValue::String(text) => Some(text.as_str().into()),
        nested => Some(nested.to_string().as_str().into()),
    }
}

fn point(position: &Position) -> Result<Point> {
    match position.as_slice() {
        [x, y, ..] => Ok((*x, *y)),
        _ => Err(bad_file("a position needs two numbers")),
    }
}

fn path(positions: &[Position]) -> Result<Vec<Point>> {
    positions.iter().map(point).collect()
}

fn add_shapes(geometry: &GeometryValue, shapes: &mut Vec<Shape>) -> Result {
    let spot = |own: &Position| Ok(Shape::Point(point(own)?, own.as_slice().get(2).copied()));
    let line = |positions: &Vec<Position>| path(positions).map(Shape::Line);
    let polygon = |rings: &Vec<Vec<Position>>| {
        rings.iter().map(|ring| path(ring)).collect::<Result<_>>().map(Shape::Polygon)
    };
    let parts: Vec<Result<Shape>> = match geometry {
        GeometryValue::Point { coordinates } if coordinates.is_empty() => Vec::new(),
        GeometryValue::Point { coordinates } => vec![spot(coordinates)],
        GeometryValue::MultiPoint { coordinates } => coordinates.iter().map(spot).collect(),
        GeometryValue::LineString { coordinates } => vec![line(coordinates)],
        GeometryValue::MultiLineString { coordinates } => coordinates.iter().map(line).collect(),
        GeometryValue::Polygon { coordinates } => vec![polygon(coordinates)],
        GeometryValue::MultiPolygon { coordinates } => coordinates.iter().map(polygon).collect(),
        GeometryValue::GeometryCollection { geometries } => {
            return geometries.iter().try_for_each(|part| add_shapes(&part.value, shapes));
        }
    };
    for part in parts {
        shapes.push(part?);
    }
    Ok(())
}
