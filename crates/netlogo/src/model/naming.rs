//! Telling apart buttons or experiments that share a name.

use std::collections::BTreeSet;

/// Takes a name, or if that is taken, the first free one of `name (2)`, `name (3)` and so on.
pub fn unused_name(wanted: &str, taken: &mut BTreeSet<String>) -> String {
    let mut name = wanted.to_owned();
    let mut number = 1;
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{wanted} ({number})");
    }
    name
}
