//! Reading a run's files onto its map.
//!
//! A run keeps its files as they were placed, and a link to it keeps them as they were given. So
//! loading them one at a time must end as loading all of them at once does.

use crate::{File, loading, packed_file};
use formicary::data::{Content, Dataset, Grid, Map, MapFrame, MapSource};
use formicary::snapshot::encode;
use formicary::{Blueprint, Error, ErrorCode, Result, Setup};
use formicary_formats::maps::{self, Choices, Job, Request};
use std::rc::Rc;

/// Reads files onto one map.
#[derive(Default)]
pub struct MapReader {
    map: Option<Map>,
    /// Whether grids without a coordinate system are left for the model to stretch.
    stretches: bool,
    /// What the user must be told.
    pub warnings: Vec<String>,
}

impl MapReader {
    /// Reads files with their side files. The first georeferenced grid fixes the map, unless there
    /// is one, and all else that has coordinates is placed on it.
    pub fn read(&mut self, files: &[File]) -> Result<Vec<Dataset>> {
        let (sides, files): (Vec<&File>, Vec<&File>) =
            files.iter().partition(|file| maps::is_side_file(&file.name));
        let is_alone =
            |side: &&&File| !files.iter().any(|file| maps::is_side_of(&side.name, &file.name));
        if let Some(side) = sides.iter().find(is_alone) {
            let cause = "it belongs to a shapefile or a grid of the same name; load them together";
            return Err(Error::new(ErrorCode::BadFile, format!("{}: {cause}", side.name)));
        }
        let mut data: Vec<Option<Dataset>> = files.iter().map(|_| None).collect();
        for is_turn_of_grids in [true, false] {
            for (place, file) in files.iter().enumerate() {
                if file.may_be_grid() != is_turn_of_grids {
                    continue;
                }
                let is_displaced = is_turn_of_grids
                    && files[place + 1..].iter().any(|later| later.displaces(&file.as_grid()));
                data[place] = Some(match is_displaced {
                    true => Self::default().read_one(file, &sides)?,
                    false => self.read_one(file, &sides)?,
                });
            }
        }
        Ok(data.into_iter().flatten().collect())
    }

    pub(crate) fn read_one(&mut self, file: &File, sides: &[&File]) -> Result<Dataset> {
        let sides = sides.iter().filter(|side| maps::is_side_of(&side.name, &file.name));
        let sides = sides.map(|side| (side.name.clone(), side.bytes.clone())).collect();
        let mut request =
            Request { job: Job::Place, map: self.map.clone(), choices: file.choices(), sides };
        let data = if let Some(data) = packed_file::unpack(file) {
            self.check_packed(data?)?
        } else if let Some(job) = maps::job_for(&file.name) {
            request.job = job;
            self.ask(file.as_grid(), &request, &file.bytes)?
        } else {
            let data = file.read_plainly(&mut self.warnings)?;
            self.place(data, &request)?
        };
        if self.map.is_none() && data.can_fix_map() {
            self.map = data.map();
        }
        Ok(data)
    }

    fn ask(&mut self, data: Dataset, request: &Request, bytes: &[u8]) -> Result<Dataset> {
        let answer = maps::ask(&data.name, request, bytes)?;
        self.warnings.extend(answer.warnings);
        Ok(Dataset { content: answer.content.unwrap_or(data.content), ..data })
    }

    /// Places an ASCII grid or a table, if there is anything to be done to it.
    fn place(&mut self, data: Dataset, request: &Request) -> Result<Dataset> {
        let Choices { has_store, property, band, coarsen, crs, .. } = &request.choices;
        let is_needed = match &data.content {
            Content::Grid(grid) => {
                let is_elsewhere = |map: &Map| {
                    let is_stretched = self.stretches && map.crs.is_none();
                    data.can_fix_map() && map.frame != MapFrame::of(grid) && !is_stretched
                };
                let is_described = coarsen.is_some() || crs.is_some() || !request.sides.is_empty();
                is_described || self.map.as_ref().is_some_and(is_elsewhere)
            }
            Content::Turtles(_) | Content::Table(_) => self.map.is_some() && !has_store,
            _ => false,
        };
        if !is_needed && property.is_none() && band.is_none() {
            return Ok(data);
        }
        let content = encode(&data.content);
        self.ask(data, request, &content)
    }

    /// A file from another run has been placed already.
    fn check_packed(&self, data: Dataset) -> Result<Dataset> {
        let is_first = self.map.is_none() && data.can_fix_map();
        if data.is_off(self.map.as_ref())
            && !is_first
            && data.map_source() != Some(MapSource::Raster)
        {
            return Err(data.refuse("this copy was placed on another map; load the original file"));
        }
        Ok(data)
    }
}

impl File {
    fn choices(&self) -> Choices {
        let Self { band, coarsen, .. } = *self;
        let [property, resample, crs] =
            [&self.property, &self.resample, &self.crs].map(Clone::clone);
        Choices { has_store: self.store.is_some(), property, band, coarsen, resample, crs }
    }

    /// Its name is all that is known before it is read.
    fn may_be_grid(&self) -> bool {
        let name = self.name.to_ascii_lowercase();
        let is_text_grid = name.ends_with(".txt") && formicary_formats::begins_as_grid(&self.bytes);
        is_text_grid
            || [".tif", ".tiff", ".asc", ".png"].iter().any(|ending| name.ends_with(ending))
    }

    /// An empty grid that goes where this file would.
    fn as_grid(&self) -> Dataset {
        let content = Content::Grid(Grid::default());
        Dataset { name: self.name.clone(), store: self.store.clone(), content }
    }

    fn displaces(&self, old: &Dataset) -> bool {
        self.may_be_grid() && self.as_grid().replaces(old)
    }
}

/// Reads `files` for a run that has those of `setup`, in a world with these patch `stores`. What
/// was placed on a map that the run no longer has is unloaded.
pub(crate) fn read_onto_map(
    blueprint: &dyn Blueprint,
    setup: &mut Setup,
    stores: &[&str],
    files: &[File],
) -> Result<(Vec<Dataset>, Vec<String>)> {
    let declaration = blueprint.declaration();
    let grids = files.iter().filter(|file| file.may_be_grid());
    let grids: Vec<Rc<Dataset>> = grids.map(|file| Rc::new(file.as_grid())).collect();
    let is_replaced =
        |old: &Dataset| grids.iter().any(|new| loading::replaces(declaration, stores, new, old));
    let unreplaced: Vec<_> = setup.data.iter().filter(|old| !is_replaced(old)).cloned().collect();
    let own = blueprint.own_files();
    let kept = Dataset::beside_own(own, &[&unreplaced[..], &grids].concat());
    let kept_map = Map::under(&kept);

    let stretches = blueprint.stretches_grids();
    let mut reader = MapReader { map: kept_map.clone(), stretches, warnings: Vec::new() };
    let data = reader.read(files)?;

    // A fitted grid that came before the one that now fixes the map would fix another in a link.
    let first = kept.iter().position(|file| file.can_fix_map()).unwrap_or(kept.len());
    let is_early = |old: &Rc<Dataset>| {
        old.is_raster()
            && old.map_source() == Some(MapSource::Fitted)
            && kept[..first].iter().any(|own| Rc::ptr_eq(own, old))
    };
    let is_leaving = |old: &Rc<Dataset>| old.is_off(reader.map.as_ref()) || is_early(old);
    let leaving: Vec<_> = unreplaced.into_iter().filter(is_leaving).collect();
    loading::unload(declaration, setup, |old| leaving.iter().any(|own| std::ptr::eq(&**own, old)))?;
    let is_left_out = |own: &&Rc<Dataset>| {
        let is_swapped =
            grids.iter().any(|new| new.displaces(own)) || data.iter().any(|new| new.displaces(own));
        kept_map.is_none() && own.is_off(reader.map.as_ref()) && !is_swapped && !grids.is_empty()
    };
    for old in leaving.iter().chain(own.iter().filter(is_left_out)) {
        reader.warnings.push(format!(
            "{} was placed on a map that this run no longer has, and is left out. Load it again to \
             place it on another.",
            old.name
        ));
    }
    if kept_map.is_none() && reader.map.is_some() {
        for old in setup.data.iter_mut().filter(|old| !old.fills_store()) {
            let choices = Choices { has_store: old.store.is_some(), ..Choices::default() };
            let request =
                Request { job: Job::Place, map: reader.map.clone(), choices, sides: Vec::new() };
            *old = Rc::new(reader.place((**old).clone(), &request)?);
        }
    }
    Ok((data, reader.warnings))
}
