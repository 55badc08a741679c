//! GeoTIFF.

mod band;
mod blocks;
mod compression;
mod lzw;
pub mod metadata;
pub mod position;
mod tags;
mod write;

pub use write::write_geotiff;

use crate::raster::{Raster, Resampling, Source, Window};
use crate::{SideFiles, bad_file};
use band::Band;
use blocks::Blocks;
use formicary::{Error, Result};
use metadata::{Metadata, SHARED_NO_DATA};
use tags::Tags;
use tiff::tags::Tag;

/// The bits of an image's `NewSubfileType`.
const IS_OVERVIEW: u64 = 1;
const IS_MASK: u64 = 4;

/// A band, by its number from 1 or by its name.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    Usual,
    Number(u32),
    Name(&'a str),
}

/// Reads a band, which is counted from 1, with its scale and offset applied. Without a `band` it
/// reads the first, and warns if there are more.
///
/// Of the side files it reads `.aux.xml`, `.tfw`, `.prj` and `.msk`.
pub fn read_geotiff(
    bytes: &[u8],
    sides: &SideFiles,
    band: Option<u32>,
    warnings: &mut Vec<String>,
) -> Result<Raster> {
    let mut source = open(bytes, sides, band.map_or(Choice::Usual, Choice::Number), warnings)?;
    let (_, values) = source.read(Window::whole(&source.head.frame), 1, Resampling::Nearest)?;
    Ok(Raster { values, ..source.head })
}

/// Reads all but the values.
pub fn open<'a>(
    bytes: &'a [u8],
    sides: &SideFiles<'a>,
    choice: Choice,
    warnings: &mut Vec<String>,
) -> Result<Source<'a>> {
    let mut tags = Tags::open(bytes)?;
    let metadata = Metadata::read(&mut tags, sides)?;
    let (mut head, is_south_up) = position::read(&mut tags, &metadata, sides, warnings)?;
    let bands = tags.number(Tag::SamplesPerPixel)?.unwrap_or(1) as u32;
    let has_alpha = matches!(tags.numbers(Tag::ExtraSamples)?.last(), Some(1 | 2));
    let alpha = Some(bands - 1).filter(|_| has_alpha && matches!(bands, 2 | 4));
    let band = choose(choice, bands, &metadata)?;
    if matches!(choice, Choice::Usual) && bands > 1 + u32::from(alpha.is_some()) {
        warnings.push(format!(
            "band 1 of its {bands} bands is used. Choose another by its number, as in FILE.tif:2."
        ));
    }
    let values = Blocks::new(&mut tags, band)?;
    head.no_data = metadata.no_data(band)?;
    if bands > 1 && metadata.has(SHARED_NO_DATA) {
        return Err(bad_file(
            "its missing cells are marked by all bands together (NODATA_VALUES), which is not \
             supported; save the band that you need with a no-data value",
        ));
    }
    check_erdas_file(&head, sides)?;
    let vertical = position::vertical_scaling(&mut tags)?.filter(|_| bands == 1);
    let scaling = metadata.scaling(band)?.or(vertical).unwrap_or((1.0, 0.0));
    let alpha = alpha.filter(|alpha| *alpha != band && head.no_data.is_none());
    let alpha = alpha.map(|alpha| Blocks::new(&mut tags, alpha)).transpose()?;
    let mask = match sides.get(".msk") {
        Some(mask) => Some(Blocks::new(&mut Tags::open(mask)?, 0)?),
        None => inner_mask(&mut tags, warnings)?.or(alpha),
    };
    if mask.as_ref().is_some_and(|mask| mask.size() != values.size()) {
        return Err(bad_file("its mask is not of its own size"));
    }
    let rows = Band::new(values, mask, head.no_data, scaling, is_south_up);
    Ok(Source { head, rows: Box::new(rows) })
}

/// Refuses a raster that leaves something to its `.aux` file, which is in ERDAS's own format.
fn check_erdas_file(head: &Raster, sides: &SideFiles) -> Result {
    let file = sides.get(".aux").unwrap_or_default();
    // The type of an entry ends in a zero byte, which it lacks in the file's dictionary.
    let holds = |kind: &str| file.windows(kind.len()).any(|own| own == kind.as_bytes());
    let facts = [
        ("no-data value", head.no_data.is_some(), "Eimg_NonInitializedValue\0"),
        ("position", head.is_placed, "Eprj_MapInfo\0"),
        ("coordinate system", head.crs.is_some(), "Eprj_ProParameters\0"),
    ];
    match facts.into_iter().find(|(_, is_known, kind)| !is_known && holds(kind)) {
        Some((fact, ..)) => Err(bad_file(format!(
            "its {fact} is in its .aux file, whose format, ERDAS's, is not supported; save it again \
             in a GIS, such as with gdal_translate"
        ))),
        None => Ok(()),
    }
}

/// The place of a band, from 0.
fn choose(choice: Choice, bands: u32, metadata: &Metadata) -> Result<u32> {
    match choice {
        Choice::Usual => Ok(0),
        Choice::Number(number) if (1..=bands).contains(&number) => Ok(number - 1),
        Choice::Number(number) => {
            Err(bad_file(format!("it has no band {number}; choose one from 1 to {bands}")))
        }
        Choice::Name(name) => {
            let names = || metadata.band_names().filter(|(band, _)| *band < bands);
            let found = names().find(|(_, own)| *own == name).map(|(band, _)| band);
            found.ok_or_else(|| Error::unknown("band name", name, names().map(|(_, own)| own)))
        }
    }
}

/// Looks through the file's later images, which are usually smaller copies, for its mask.
fn inner_mask<'a>(tags: &mut Tags<'a>, warnings: &mut Vec<String>) -> Result<Option<Blocks<'a>>> {
    const MOST_IMAGES: u32 = 64;
    for _ in 0..MOST_IMAGES {
        if !tags.next_image()? {
            break;
        }
        match tags.number(Tag::NewSubfileType)?.unwrap_or(0) & (IS_OVERVIEW | IS_MASK) {
            IS_MASK => return Blocks::new(tags, 0).map(Some),
            0 => {
                warnings.push("it holds several images, of which the first is used.".to_owned());
                break;
            }
            _ => {}
        }
    }
    Ok(None)
}
