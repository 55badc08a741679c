//! What a session asks of this crate: a file as it lies on a run's map, or a Store as a GeoTIFF.

mod grids;
mod ground;
mod shapes;
mod turtles;

use crate::geotiff::{self, Choice};
use crate::outlet::{Outlet, Values, pour};
use crate::{
    Crs, Raster, SideFiles, bad_file, read_geojson, read_shapefile, read_zipped_shapefile,
    unused_sides, write_geotiff,
};
use formicary::Result;
use formicary::data::{Content, Map, MapFrame, Placement};
use formicary::snapshot::decode;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// What is to be done with the bytes that go with a [`Request`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    /// Read a GeoTIFF.
    GeoTiff,
    /// Read GeoJSON.
    GeoJson,
    /// Read a `.shp` file.
    Shapefile,
    /// Read a zipped shapefile.
    Zip,
    /// Place an encoded [`Content`]: an ASCII grid, or a table that may have coordinates.
    Place,
    /// Write the bytes of a map's values as a GeoTIFF, with this mark for missing cells.
    Write(Option<f64>),
}

/// What the user has said about a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    /// Whether a Store is named for it, so that points mark cells and do not become turtles.
    pub has_store: bool,
    /// The property that features give their cells, or the name of a band.
    pub property: Option<String>,
    /// The number of a band, from 1.
    pub band: Option<u32>,
    /// How many cells along each side are merged into one, if this grid fixes the map.
    pub coarsen: Option<u32>,
    /// The name of a way to [resample](crate::Resampling).
    pub resample: Option<String>,
    /// The coordinate system, if the file states none.
    pub crs: Option<String>,
}

/// One job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// What to do.
    pub job: Job,
    /// The run's map, if it has one yet.
    pub map: Option<Map>,
    /// How to read the file.
    pub choices: Choices,
    /// Its side files, by name.
    pub sides: Vec<(String, ByteBuf)>,
}

/// What came of a job.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// What the file holds, unless it is to stay as it was given.
    pub content: Option<Content>,
    /// What was done to it, or left out, in words that follow the file's name.
    pub warnings: Vec<String>,
    /// The file that was written.
    pub file: ByteBuf,
}

impl Answer {
    /// With the values of its grid, which [`Request::pour_out`] has left out.
    pub fn with(mut self, values: Values) -> Self {
        if let Some(content) = &mut self.content {
            values.fill(content);
        }
        self
    }
}

/// A file that is being placed.
struct Placing<'a> {
    choices: &'a Choices,
    map: Option<&'a Map>,
    /// The system that the user gave.
    crs: Option<Crs>,
    warnings: Vec<String>,
    outlet: Outlet<'a>,
}

impl Request {
    /// Does the job.
    pub fn carry_out(&self, bytes: &[u8]) -> Result<Answer> {
        let mut values = Values::default();
        Ok(self.pour_out(bytes, &mut |all, piece| values.add(all, piece))?.with(values))
    }

    /// Does the job, but gives the values of any grid to the `outlet`.
    pub fn pour_out(&self, bytes: &[u8], outlet: Outlet) -> Result<Answer> {
        let Self { choices, .. } = self;
        let sides = SideFiles(self.sides.iter().map(|(name, own)| (&name[..], &own[..])).collect());
        let crs = choices.crs.as_deref().map(Crs::parse).transpose()?;
        let map = self.map.as_ref();
        let mut placing = Placing { choices, map, crs, warnings: Vec::new(), outlet };
        let mut content = match self.job {
            Job::GeoTiff => {
                let by_name = choices.property.as_deref().map(Choice::Name);
                let band = choices.band.map(Choice::Number).or(by_name).unwrap_or(Choice::Usual);
                let source = geotiff::open(bytes, &sides, band, &mut placing.warnings)?;
                if !source.head.is_placed {
                    placing.warn("it does not say where it lies, so it is loaded as a plain grid.");
                }
                Some(placing.raster(source)?)
            }
            Job::GeoJson => Some(placing.layer(read_geojson(bytes)?, true)?),
            Job::Shapefile => {
                if sides.get(".dbf").is_none() {
                    placing.warn("it came without its .dbf file, so it has no properties.");
                }
                Some(placing.layer(read_shapefile(bytes, &sides)?, false)?)
            }
            Job::Zip => Some(placing.layer(read_zipped_shapefile(bytes)?, false)?),
            Job::Place if choices.property.is_some() || choices.band.is_some() => {
                return Err(bad_file("it has no bands or properties to choose from"));
            }
            Job::Place => match decode(bytes)? {
                Content::Grid(grid) => {
                    placing.warnings.extend(unused_sides::warnings(&grid, &sides));
                    let crs = sides.crs().inspect_err(|error| placing.warn(format!("{error}.")));
                    placing.ascii_grid(&grid, crs.unwrap_or_default())?
                }
                Content::Turtles(table) | Content::Table(table) => placing.table(table)?,
                _ => None,
            },
            Job::Write(no_data) => return self.write(bytes, no_data),
        };
        if let Some(content) = &mut content {
            pour(content, placing.outlet);
        }
        // A page shows each warning in a box of its own, so one tells all about a file.
        let joined = placing.warnings.into_iter().reduce(|all, next| {
            let (first, rest) = next.split_at(1);
            format!("{all} {}{rest}", first.to_uppercase())
        });
        Ok(Answer { content, warnings: Vec::from_iter(joined), ..Answer::default() })
    }

    fn write(&self, bytes: &[u8], no_data: Option<f64>) -> Result<Answer> {
        let map = self.map.as_ref().ok_or_else(|| bad_file("a GeoTIFF needs a map"))?;
        let (frame, crs) = (map.frame, crs_of(map)?);
        let is_placed = crs.is_some() || is_somewhere(&frame);
        let raster =
            Raster { frame, is_placed, crs, values: bytemuck::pod_collect_to_vec(bytes), no_data };
        Ok(Answer { file: write_geotiff(&raster).into(), ..Answer::default() })
    }
}

impl Placing<'_> {
    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }
}

fn crs_of(map: &Map) -> Result<Option<Crs>> {
    map.crs.as_ref().map(|crs| Crs::parse(&crs.definition)).transpose()
}

fn is_somewhere(frame: &MapFrame) -> bool {
    frame.placement() != Some(Placement::NOWHERE)
}

/// Such as "3 of its 12 points".
fn share(count: usize, total: usize, things: &str) -> String {
    format!("{count} of its {total} {things}")
}
