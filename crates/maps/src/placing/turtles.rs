//! Points and tables of coordinates, which become turtles.

use super::ground::Ground;
use super::{Placing, share};
use crate::features::check_cells;
use crate::{Crs, Extent, Layer, Point, Shape, bad_file, quoted};
use formicary::data::{Cells, Content, Map, MapSource, Table, TableColumn, is_missing};
use formicary::limits::MAX_TURTLES;
use formicary::{Error, Result, Value};

/// Headers without their signs and units. Movebank's and GBIF's are among them.
const LONGITUDES: &str =
    "longitude lon long lng locationlong decimallongitude longitudedd londd longdd";
const LATITUDES: &str = "latitude lat locationlat decimallatitude latitudedd latdd";
const EASTINGS: &str = "easting eastings utmeasting utme utmx";
const NORTHINGS: &str = "northing northings utmnorthing utmn utmy";
/// What ArcGIS, QGIS and R call a point's coordinates, whatever their system.
const XS: &str = "pointx xcoord coordsx1";
const YS: &str = "pointy ycoord coordsx2";

/// A property as a number, which is NaN if its text says that it is missing.
pub fn number_in(value: &Value) -> Option<f64> {
    match value {
        Value::Text(text) if is_missing(text.trim()) => Some(f64::NAN),
        Value::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
        Value::Bool(flag) => Some((*flag).into()),
        Value::Number(number) => Some(*number),
    }
}

/// Takes a pair of columns out of a table, if it has both, and gives its points.
fn take_points(table: &mut Table, names: [&str; 2]) -> Result<Option<Vec<Point>>> {
    let [across, up] = names.map(|names| {
        table.columns.iter().position(|TableColumn { name, .. }| {
            let bare = name.split(['(', '[']).next().unwrap_or_default().to_ascii_lowercase();
            let bare = bare.replace(['-', '_', '.', ' '], "");
            names.split(' ').any(|own| own == bare)
        })
    });
    let Some((across, up)) = across.zip(up) else { return Ok(None) };
    let numbers = |place: usize| match &table.columns[place] {
        TableColumn { cells: Cells::Numbers(numbers), .. } => Ok(numbers.iter().copied()),
        TableColumn { name, .. } => Err(bad_file(format!(
            "column {} must hold plain numbers, such as -3.25 for 3°15′ west",
            quoted(name)
        ))),
    };
    let points = numbers(across)?.zip(numbers(up)?).collect();
    table.columns.remove(across.max(up));
    table.columns.remove(across.min(up));
    Ok(Some(points))
}

impl Placing<'_> {
    /// A table's rows as turtles, if they have coordinates on the map.
    pub(super) fn table(&mut self, mut table: Table) -> Result<Option<Content>> {
        let Some(map) = self.map else { return Ok(None) };
        let (crs, points) = if let Some(points) = take_points(&mut table, ["x", "y"])? {
            let Some(crs) = self.system_of_xy(&points, map) else { return Ok(None) };
            self.warn("its x and y are taken as coordinates on a map, and not as cells.");
            (crs, points)
        } else if let Some(points) = take_points(&mut table, [LONGITUDES, LATITUDES])? {
            (self.crs.take().filter(Crs::is_geographic).or(Some(Crs::wgs84())), points)
        } else if let Some(points) = take_points(&mut table, [EASTINGS, NORTHINGS])? {
            (self.crs.take().filter(|crs| !crs.is_geographic()), points)
        } else if let Some(points) = take_points(&mut table, [XS, YS])? {
            (self.system_of_xy(&points, map).unwrap_or_else(|| self.crs.take()), points)
        } else {
            return Ok(None);
        };
        self.turtles(table, &points, &Ground::new(map, crs)?).map(Some)
    }

    /// What columns called x and y are in, unless they count cells, as they usually do.
    fn system_of_xy(&mut self, points: &[Point], map: &Map) -> Option<Option<Crs>> {
        let cells = Extent { min: (0.0, 0.0), max: (map.frame.cols.into(), map.frame.rows.into()) };
        let are_cells = points.iter().any(|point| cells.contains(*point));
        let globe = Ground::new(map, Some(Crs::wgs84())).ok().filter(|_| map.crs.is_some());
        let extent = Extent::around(points.iter().copied());
        let are_degrees = globe.zip(extent).is_some_and(|(ground, extent)| {
            let reach_map = || points.iter().any(|point| ground.locate(*point).is_some());
            // Cells would not all fall within a few degrees, and just where the map is, by chance.
            let is_small = |own: Extent| own.max.0 - own.min.0 < 5.0 && own.max.1 - own.min.1 < 5.0;
            let are_close = || is_small(extent) && ground.extent_in_file().is_some_and(is_small);
            extent.could_be_degrees() && reach_map() && (!are_cells || are_close())
        });
        match (are_degrees, are_cells || points.is_empty()) {
            (true, _) => Some(self.crs.take().filter(Crs::is_geographic).or(Some(Crs::wgs84()))),
            (false, false) => Some(self.crs.take()),
            (false, true) => None,
        }
    }

    /// A turtle for each point, with its feature's properties.
    pub(super) fn points(&mut self, layer: &Layer, ground: &Ground) -> Result<Content> {
        let (mut points, mut owners) = (Vec::new(), Vec::new());
        for feature in &layer.features {
            for shape in &feature.shapes {
                if let Shape::Point(point, _) = shape {
                    points.push(*point);
                    owners.push(feature);
                }
            }
        }
        check_cells(points.len(), layer.fields.len())?;
        let column = |(field, name): (usize, &String)| {
            let values = || owners.iter().map(|own| own.properties[field].as_ref());
            let numbers = values().map(|value| value.map_or(Some(f64::NAN), number_in)).collect();
            let texts =
                || values().map(|own| own.map_or(String::new(), Value::to_string)).collect();
            let cells = Option::map_or_else(numbers, || Cells::Texts(texts()), Cells::Numbers);
            TableColumn { name: name.clone(), cells }
        };
        let columns = layer.fields.iter().enumerate().map(column).collect();
        self.turtles(Table { columns }, &points, ground)
    }

    /// The rows of a table as turtles at these points, without those that are off the map.
    fn turtles(&mut self, mut table: Table, points: &[Point], ground: &Ground) -> Result<Content> {
        let extent = Extent::around(points.iter().copied());
        let extent = extent.ok_or_else(|| bad_file("none of its rows has coordinates"))?;
        let places: Vec<Option<Point>> = points.iter().map(|own| ground.locate(*own)).collect();
        let count = places.iter().flatten().count();
        if count == 0 {
            return Err(ground.refuse_off_map(extent));
        }
        if count > MAX_TURTLES as usize {
            return Err(Error::too_large(format!(
                "{count} turtles are over the limit of {MAX_TURTLES}"
            )));
        }
        let blank = points.iter().filter(|(x, y)| x.is_nan() || y.is_nan()).count();
        let off_map = points.len() - blank - count;
        for (left_out, why) in [(blank, "have no coordinates"), (off_map, "lie off the map")] {
            if left_out > 0 {
                self.warn(format!(
                    "{} {why}, and are left out.",
                    share(left_out, points.len(), "points")
                ));
            }
        }
        self.drop_clashing(&mut table);
        for column in &mut table.columns {
            let mut kept = places.iter().map(Option::is_some);
            match &mut column.cells {
                Cells::Numbers(numbers) => numbers.retain(|_| kept.next() == Some(true)),
                Cells::Texts(texts) => texts.retain(|_| kept.next() == Some(true)),
            }
        }
        let coordinate = |name: &str, of: fn(&Point) -> f64| TableColumn {
            name: name.to_owned(),
            cells: Cells::Numbers(places.iter().flatten().map(of).collect()),
        };
        table.columns.splice(..0, [coordinate("x", |own| own.0), coordinate("y", |own| own.1)]);
        let mapped = self.place(ground, MapSource::Features, Content::Turtles(table));
        Ok(Content::Mapped(Box::new(mapped)))
    }

    /// Leaves out the columns that a turtle could not take, for all that it has their names.
    fn drop_clashing(&mut self, table: &mut Table) {
        let mut seen = std::collections::BTreeSet::from(["x".to_owned(), "y".to_owned()]);
        table.columns.retain(|TableColumn { name, cells }| {
            let lower = name.to_ascii_lowercase();
            let needs_numbers = ["theta", "speed", "size"].contains(&lower.as_str());
            let cause = match seen.insert(lower) {
                false => "the turtles have that from elsewhere in the file",
                true if needs_numbers && matches!(cells, Cells::Texts(_)) => "it must be a number",
                true => return true,
            };
            self.warnings.push(format!("its {} is not used, because {cause}.", quoted(name)));
            false
        });
    }
}
