//! The details of one thing in a world, and the names of its columns.

use crate::Value;
use crate::snapshot::{Decoded, Fields};
use serde::{Deserialize, Deserializer, Serialize, de};

/// Something to inspect.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Target {
    /// The nearest turtle within `reach` of a point, or else the patch there.
    Point {
        /// Position across.
        x: f64,
        /// Position down.
        y: f64,
        /// How far away a turtle may be.
        reach: f64,
    },
    /// A turtle, wherever it goes, or a link that has an id.
    Turtle {
        /// Its id.
        id: u64,
    },
    /// A patch.
    Patch {
        /// Its column.
        x: u32,
        /// Its row.
        y: u32,
    },
}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Fields::read(deserializer, target_of)
    }
}

fn target_of(mut fields: Fields) -> Decoded<Target> {
    Ok(match fields.take::<String>("kind")?.as_str() {
        "point" => Target::Point {
            x: fields.take("x")?,
            y: fields.take("y")?,
            reach: fields.take("reach")?,
        },
        "turtle" => Target::Turtle { id: fields.take("id")? },
        "patch" => Target::Patch { x: fields.take("x")?, y: fields.take("y")? },
        other => return Err(de::Error::unknown_variant(other, &["point", "turtle", "patch"])),
    })
}

/// The details of one turtle or patch.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Inspection {
    /// The turtle or patch found, for asking again.
    pub target: Target,
    /// Its name, such as "Wolf 12".
    pub title: String,
    /// What it is doing and why; may be empty.
    pub summary: String,
    /// Its position across.
    pub x: f64,
    /// Its position down.
    pub y: f64,
    /// Its state, by name.
    pub fields: Vec<(String, Value)>,
}

/// Whose Store a column is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Owner {
    /// One value per patch, row by row.
    Patches,
    /// One value per turtle.
    Turtles,
}

/// The name of a numeric column, for histograms and exports.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct StoreName {
    /// Whose it is.
    pub owner: Owner,
    /// Its name.
    pub name: String,
}
