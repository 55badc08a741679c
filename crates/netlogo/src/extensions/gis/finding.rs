//! Finding features by their properties.

use super::vector::{Dataset, Feature, Plain, features, java_text, property_from};
use crate::extensions::Handle;
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::primitives::{Given, Primitive};
use crate::values::Value;
use formicary::Value as Property;
use std::cmp::Ordering;
use std::rc::Rc;

type Own = Handle<Dataset>;
type Name = Rc<str>;

pub fn table() -> Vec<Primitive> {
    vec![
        Primitive::new("gis:find-one-feature", find_one),
        Primitive::new("gis:find-features", find_all),
        Primitive::new(
            "gis:find-less-than",
            |machine: &mut Machine, own: Own, name: Name, high: Plain| {
                find_between(machine, own, &name, [None, Some(high)])
            },
        ),
        Primitive::new(
            "gis:find-greater-than",
            |machine: &mut Machine, own: Own, name: Name, low: Plain| {
                find_between(machine, own, &name, [Some(low), None])
            },
        ),
        Primitive::new("gis:find-range", find_range),
        Primitive::new("gis:property-minimum", |machine: &mut Machine, own: Own, name: Name| {
            extreme(&machine[own], &name, Ordering::Less)
        }),
        Primitive::new("gis:property-maximum", |machine: &mut Machine, own: Own, name: Name| {
            extreme(&machine[own], &name, Ordering::Greater)
        }),
    ]
}

/// The features that have a property, by their places.
fn column<'a>(
    dataset: &'a Dataset,
    name: &str,
) -> Outcome<impl Iterator<Item = (usize, &'a Property)> + use<'a>> {
    let field = dataset.field(name)?;
    let places = 0..dataset.layer.records.len();
    Ok(places.filter_map(move |place| Some((place, dataset.property(place, field)?))))
}

/// The texts that must come in order, with anything between them.
///
/// As in NetLogo, a `*` stands for any text at either end of a pattern, but for none in its middle.
fn pieces_of(pattern: &str) -> Vec<String> {
    let joined: String =
        pattern.split('*').map(|own| if own.is_empty() { "*" } else { own }).collect();
    joined.split('*').map(str::to_owned).collect()
}

fn fits(pieces: &[String], text: &str) -> bool {
    let [first, middle @ .., last] = pieces else { return pieces[0] == text };
    let rest = text.strip_prefix(first.as_str()).and_then(|rest| rest.strip_suffix(last.as_str()));
    let after = |rest, piece: &String| str::split_once(rest, piece.as_str()).map(|(_, rest)| rest);
    rest.and_then(|rest| middle.iter().try_fold(rest, after)).is_some()
}

fn matching(
    machine: &Machine,
    dataset: Own,
    name: &str,
    wanted: Plain,
    most: usize,
) -> Outcome<Vec<usize>> {
    let wanted = property_from(machine, wanted);
    let pieces = matches!(wanted, Property::Text(_)).then(|| pieces_of(&java_text(&wanted)));
    let is_wanted =
        |own: &Property| pieces.as_ref().map_or(*own == wanted, |all| fits(all, &java_text(own)));
    let found = column(&machine[dataset], name)?.filter(|(_, own)| is_wanted(own));
    Ok(found.map(|(place, _)| place).take(most).collect())
}

fn find_one(machine: &mut Machine, dataset: Own, name: Name, wanted: Plain) -> Outcome<Value> {
    let found = matching(machine, dataset, &name, wanted, 1)?.pop();
    found.map_or(Ok(Value::NOBODY), |place| Feature { dataset: dataset.0, place }.give(machine))
}

fn find_all(machine: &mut Machine, dataset: Own, name: Name, wanted: Plain) -> Outcome<Vec<Value>> {
    let places = matching(machine, dataset, &name, wanted, usize::MAX)?;
    features(machine, dataset, places)
}

fn order(name: &str, first: &Property, second: &Property) -> Outcome<Option<Ordering>> {
    match (first, second) {
        (Property::Number(first), Property::Number(second)) => Ok(first.partial_cmp(second)),
        (Property::Text(first), Property::Text(second)) => {
            Ok(Some(formicary_java::compare_text(first, second)))
        }
        _ => fail(format!("{name} can be compared only as numbers or only as strings")),
    }
}

fn find_range(
    machine: &mut Machine,
    own: Own,
    name: Name,
    low: Plain,
    high: Plain,
) -> Outcome<Vec<Value>> {
    find_between(machine, own, &name, [Some(low), Some(high)])
}

/// The bounds themselves are left out.
fn find_between(
    machine: &mut Machine,
    dataset: Own,
    name: &str,
    bounds: [Option<Plain>; 2],
) -> Outcome<Vec<Value>> {
    let [low, high] = bounds.map(|bound| bound.map(|own| property_from(machine, own)));
    let mut places = Vec::new();
    for (place, property) in column(&machine[dataset], name)? {
        let is_beyond = |bound: &Option<Property>, wanted| match bound {
            Some(bound) => order(name, property, bound).map(|order| order == Some(wanted)),
            None => Ok(true),
        };
        if is_beyond(&low, Ordering::Greater)? && is_beyond(&high, Ordering::Less)? {
            places.push(place);
        }
    }
    features(machine, dataset, places)
}

fn extreme(dataset: &Dataset, name: &str, beats: Ordering) -> Outcome<Option<Property>> {
    let mut best = None;
    for (_, property) in column(dataset, name)? {
        let is_better = match best {
            Some(best) => order(name, property, best)? == Some(beats),
            None => true,
        };
        if is_better {
            best = Some(property);
        }
    }
    Ok(best.cloned())
}
