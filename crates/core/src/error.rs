//! The one error type of every Formicary crate.

use serde::{Deserialize, Serialize};

/// A result whose failure is an [`Error`].
pub type Result<T = ()> = std::result::Result<T, Error>;

/// What kind of thing went wrong. Programs branch on this; people read the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    /// A message or argument has the wrong shape.
    Malformed,
    /// A message came at a moment when it cannot be carried out.
    OutOfOrder,
    /// No model, parameter, tool, Store or branch has that name.
    UnknownName,
    /// A value has the wrong type or lies outside its range.
    BadValue,
    /// A size is past a stated limit.
    TooLarge,
    /// A pattern, grid or table cannot be read.
    BadFile,
    /// A saved session is damaged, foreign or too new.
    BadSave,
    /// A snapshot cannot hold this world, so it must be copied by replay.
    NeedsReplay,
    /// The model's own code failed.
    Model,
}

/// A failure, with a message that names its cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Failure", optional_fields))]
#[error("{message}")]
pub struct Error {
    /// The kind of failure.
    pub code: ErrorCode,
    /// The cause, in words.
    pub message: String,
    /// The line of the file or model source at fault, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

impl Error {
    /// An error that points at no line.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), line: None }
    }

    /// A value of the wrong type or outside its range.
    pub fn bad_value(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::BadValue, message)
    }

    /// A size past a stated limit.
    pub fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::TooLarge, message)
    }

    /// A saved state that cannot be what it claims to be.
    pub fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::new(ErrorCode::BadSave, format!("the saved state is damaged: {cause}"))
    }

    /// A fault on one line of an input file.
    pub fn at_line(line: u32, cause: impl std::fmt::Display) -> Self {
        let message = format!("line {line}: {cause}");
        Self { code: ErrorCode::BadFile, message, line: Some(line) }
    }

    /// There is no `what` called `name`. Suggests the nearest of `known`, or lists them.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let advice = match closest(name, &known) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None if known.is_empty() => "there are none".to_owned(),
            None if known.len() > LISTED_NAMES => {
                format!("choose from {}, …", known[..LISTED_NAMES].join(", "))
            }
            None => format!("choose from {}", known.join(", ")),
        };
        Self::new(ErrorCode::UnknownName, format!("unknown {what} \"{name}\"; {advice}"))
    }
}

const LISTED_NAMES: usize = 24;

/// The entry of `known` that `name` is most likely a misspelling of.
pub fn closest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    const LONGEST_NAME: usize = 100;
    if name.len() > LONGEST_NAME {
        return None;
    }
    let typed = name.to_ascii_lowercase();
    let allowed = typed.len().div_ceil(3);
    known
        .iter()
        .map(|entry| (strsim::osa_distance(&typed, &entry.to_ascii_lowercase()), *entry))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, entry)| entry)
}
