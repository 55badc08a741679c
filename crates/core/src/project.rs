//! A patch/turtle model's configuration.

use serde::{Deserialize, Serialize};

/// Changes to a model's own configuration, as the protocol's first two messages carry them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overrides {}
