//! What GDAL records beyond the GeoTIFF standard, in tags of its own and in an `.aux.xml` file.

use super::position::Affine;
use super::tags::Tags;
use crate::{Crs, SideFiles, bad_file, quoted};
use formicary::Result;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use tiff::tags::Tag;

const GDAL_METADATA: Tag = Tag::Unknown(42112);
const NO_DATA: &str = "nodatavalue";
/// A number for each band, which mark a cell as missing only if it has all of them.
pub const SHARED_NO_DATA: &str = "nodata_values";

/// One fact, named in lower case, about a band or about the whole raster.
struct Item {
    band: Option<u32>,
    name: String,
    text: String,
}

/// The facts, of which a later one overrules an earlier.
pub struct Metadata(Vec<Item>);

impl Metadata {
    pub fn read(tags: &mut Tags, sides: &SideFiles) -> Result<Self> {
        let mut items =
            vec![Item { band: None, name: NO_DATA.into(), text: tags.text(Tag::GdalNodata)? }];
        let inner = items_in(&tags.text(GDAL_METADATA)?);
        items.extend(inner.ok_or_else(|| bad_file("its metadata is damaged"))?);
        items.retain(|item| !item.text.is_empty());
        items.extend(Self::beside(sides)?.0);
        Ok(Self(items))
    }

    /// The facts of the `.aux.xml` file alone.
    pub fn beside(sides: &SideFiles) -> Result<Self> {
        let items = items_in(&sides.text(".aux.xml").unwrap_or_default());
        let mut items = items.ok_or_else(|| bad_file("its .aux.xml file is damaged"))?;
        items.retain(|item| !item.text.is_empty());
        Ok(Self(items))
    }

    fn text(&self, band: Option<u32>, name: &str) -> Option<&str> {
        let applies =
            |item: &&Item| item.name == name && (item.band.is_none() || item.band == band);
        self.0.iter().rfind(applies).map(|item| item.text.as_str())
    }

    fn number(&self, band: u32, name: &str) -> Result<Option<f64>> {
        let parse = |text: &str| match text.replace(',', ".").replace("1.#", "").to_lowercase() {
            own if own.contains("nan") || own.contains("ind") => Ok(f64::NAN),
            own => own
                .parse()
                .map_err(|_| bad_file(format!("its {name}, {}, is not a number", quoted(text)))),
        };
        self.text(Some(band), name).map(parse).transpose()
    }

    pub fn no_data(&self, band: u32) -> Result<Option<f64>> {
        self.number(band, NO_DATA)
    }

    /// What a band's numbers are multiplied by, and what is then added, if either is stated.
    pub fn scaling(&self, band: u32) -> Result<Option<(f64, f64)>> {
        let (scale, offset) = (self.number(band, "scale")?, self.number(band, "offset")?);
        Ok(scale.or(offset).map(|_| (scale.unwrap_or(1.0), offset.unwrap_or(0.0))))
    }

    /// Whether the whole raster has a fact of this name.
    pub fn has(&self, name: &str) -> bool {
        self.text(None, name).is_some()
    }

    pub fn band_names(&self) -> impl Iterator<Item = (u32, &str)> {
        let names = self.0.iter().filter(|item| item.name == "description");
        names.filter_map(|item| Some((item.band?, item.text.as_str())))
    }

    pub fn crs(&self) -> Result<Option<Crs>> {
        self.text(None, "srs").or(self.text(None, "wkt")).map(Crs::parse).transpose()
    }

    pub fn affine(&self) -> Result<Option<Affine>> {
        let parse = |text: &str| {
            let numbers: Vec<f64> =
                text.split(',').map_while(|own| own.trim().parse().ok()).collect();
            numbers.try_into().map_err(|_| bad_file("the position in its .aux.xml file is damaged"))
        };
        self.text(None, "geotransform").map(parse).transpose()
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.value.into_owned())
}

fn is_named(tag: &BytesStart, name: &str) -> bool {
    attribute(tag, "name")
        .or(attribute(tag, "key"))
        .is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// Reads `<Item sample="0" role="scale">` of the tag, and `<PAMRasterBand band="1"><Scale>` of
/// the side file, where ArcGIS adds a `<GeodataXform>`.
fn items_in(xml: &str) -> Option<Vec<Item>> {
    let (mut reader, mut items, mut band) = (Reader::from_str(xml), Vec::new(), None);
    loop {
        let tag = match reader.read_event().ok()? {
            Event::Start(tag) => tag,
            Event::End(tag) if tag.name().as_ref() == "PAMRasterBand" => {
                band = None;
                continue;
            }
            Event::Eof => return Some(items),
            _ => continue,
        };
        let number = |name| attribute(&tag, name).and_then(|text| text.parse::<u32>().ok());
        let (owner, name) = match tag.name().as_ref() {
            "PAMDataset" | "GDALMetadata" | "GeodataXform" | "SpatialReference" => continue,
            "Metadata" if attribute(&tag, "domain").is_none_or(|own| own == "xml:ESRI") => continue,
            "Item" | "MDI" if is_named(&tag, SHARED_NO_DATA) => (None, SHARED_NO_DATA.to_owned()),
            "PAMRasterBand" => {
                band = Some(number("band")?.checked_sub(1)?);
                continue;
            }
            "Item" => (number("sample"), attribute(&tag, "role").unwrap_or_default()),
            other => (band, other.to_owned()),
        };
        let span = reader.read_to_end(tag.name()).ok()?;
        let text = xml.get(span.start as usize..span.end as usize)?.trim();
        let text = unescape(text).unwrap_or(text.into()).into_owned();
        items.push(Item { band: owner, name: name.to_ascii_lowercase(), text });
    }
}
