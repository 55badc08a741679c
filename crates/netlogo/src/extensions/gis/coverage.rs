//! Giving each patch a property of the polygons that cover it.

use super::envelope::{Envelope, Point, Transformation};
use super::geometry::{Geometry, Location, double_area};
use super::overlap::envelope_under;
use super::vector::{Dataset, java_text};
use super::{set_patches, transformation};
use crate::extensions::Handle;
use crate::fault::Outcome;
use crate::machine::Machine;
use crate::primitives::{Column, Given, Primitive};
use crate::values::{Kinds, Value};
use crate::world::World;
use formicary::Value as Property;
use std::collections::BTreeMap;
use std::rc::Rc;

/// NetLogo estimates a patch's cover from this many points along each of its sides.
const SAMPLES: usize = 10;
const MISSING: Option<Property> = Some(Property::Number(f64::NAN));

pub fn table() -> Vec<Primitive> {
    let all = [
        Primitive::new("gis:apply-coverage", apply),
        Primitive::new("gis:coverage-minimum-threshold", threshold::<0>),
        Primitive::new("gis:coverage-maximum-threshold", threshold::<1>),
        Primitive::new("gis:set-coverage-minimum-threshold", set_threshold::<0>),
        Primitive::new("gis:set-coverage-maximum-threshold", set_threshold::<1>),
    ];
    all.map(|own| own.by(Kinds::OBSERVER)).into()
}

fn threshold<const WHICH: usize>(machine: &mut Machine) -> f64 {
    machine.extensions.map.thresholds[WHICH]
}

fn set_threshold<const WHICH: usize>(machine: &mut Machine, share: f64) {
    machine.extensions.map.thresholds[WHICH] = share;
}

fn apply(
    machine: &mut Machine,
    dataset: Handle<Dataset>,
    name: Rc<str>,
    variable: Column,
) -> Outcome {
    let (field, fit) = (machine[dataset].field(&name)?, transformation(machine)?);
    let layer = machine[dataset].layer.clone();
    let mut touching = vec![Vec::new(); machine.world.patches.count];
    for (place, record) in layer.records.iter().enumerate() {
        for patch in patches_near(&machine.world, fit, record.geometry.envelope) {
            let under = envelope_under(&machine.world, fit, Value::patch(patch));
            if Geometry::rectangle(under).meets(&record.geometry) {
                touching[patch].push(place);
            }
        }
    }
    set_patches(machine, variable, &mut |machine, patch| {
        let under = envelope_under(&machine.world, fit, Value::patch(patch));
        let shares_by = |measure: fn(Envelope, &Geometry) -> f64| -> Vec<_> {
            let share = |&record: &usize| {
                let property = machine[dataset].property(record, field);
                (property, measure(under, &layer.records[record].geometry))
            };
            touching[patch].iter().map(share).collect()
        };
        let mut shares = shares_by(sampled_share);
        if shares.len() > 1 && shares.iter().all(|(_, share)| *share == 0.0) {
            shares = shares_by(exact_share);
        }
        combined(&shares, machine.extensions.map.thresholds).or(MISSING).give(machine)
    })
}

/// The patches that an envelope on the map may touch.
fn patches_near(
    world: &World,
    fit: Transformation,
    envelope: Envelope,
) -> impl Iterator<Item = usize> {
    let [low, high] = [envelope.low, envelope.high].map(|corner| fit.to_world(corner));
    let near = Envelope { low, high }.widened(1.0);
    let (x, y) = (world.space.x, world.space.y);
    let columns = (near.low[0] as i32).max(x.min)..=(near.high[0] as i32).min(x.max);
    let rows = (near.low[1] as i32).max(y.min)..=(near.high[1] as i32).min(y.max);
    rows.flat_map(move |row| {
        columns.clone().map(move |own| (y.max - row) as usize * x.count() + (own - x.min) as usize)
    })
}

fn sampled_share(patch: Envelope, area: &Geometry) -> f64 {
    let is_inside = |point: Point| area.locate(point) == Location::Inside;
    if patch.ring()[1..].iter().all(|&corner| is_inside(corner)) {
        return 1.0;
    }
    let along = |axis: usize| {
        let step = patch.size(axis) / (SAMPLES - 1) as f64;
        std::iter::successors(Some(patch.low[axis]), move |at| Some(at + step)).take(SAMPLES)
    };
    let points = along(0).flat_map(|x| along(1).map(move |y| [x, y]));
    points.filter(|&point| is_inside(point)).count() as f64 / (SAMPLES * SAMPLES) as f64
}

/// Each ring is cut to the patch, side by side, by Sutherland and Hodgman's method.
fn exact_share(patch: Envelope, area: &Geometry) -> f64 {
    let mut total = 0.0;
    for (place, path) in area.paths.iter().enumerate() {
        if !path.envelope.meets(&patch) {
            continue;
        }
        let mut ring = path.points.clone();
        for axis in 0..2 {
            ring = cut(&ring, axis, patch.low[axis], 1.0);
            ring = cut(&ring, axis, patch.high[axis], -1.0);
        }
        let doubled: f64 = ring.windows(2).map(|own| double_area([ring[0], own[0], own[1]])).sum();
        total += if area.is_hole(place) { -doubled.abs() } else { doubled.abs() };
    }
    (total / 2.0 / (patch.size(0) * patch.size(1))).max(0.0)
}

/// The part of a ring that is beyond a limit, in the direction of `sign`.
fn cut(ring: &[Point], axis: usize, limit: f64, sign: f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let [near, far] = [from, to].map(|point| sign * (point[axis] - limit));
        kept.extend((near >= 0.0).then_some(from));
        if (near >= 0.0) != (far >= 0.0) {
            let mut crossing =
                [0, 1].map(|own| from[own] + (to[own] - from[own]) * near / (near - far));
            crossing[axis] = limit;
            kept.push(crossing);
        }
    }
    kept
}

/// One polygon must cover more than the first threshold. Of several, one that covers the second wins.
/// Failing that, strings are put to the vote and numbers are averaged, by the shares that they cover.
fn combined(shares: &[(Option<&Property>, f64)], [least, most]: [f64; 2]) -> Option<Property> {
    let &(first, largest) =
        shares.iter().reduce(|best, own| if own.1 > best.1 { own } else { best })?;
    match shares.len() {
        1 => return first.cloned().filter(|_| largest > least),
        _ if largest == 0.0 => return None,
        _ if largest >= most => return first.cloned(),
        _ => {}
    }
    let (mut sum, mut weight) = (0.0, 0.0);
    let mut votes = BTreeMap::new();
    let (mut winner, mut most_votes) = (None, 0.0);
    for (property, share) in shares.iter().filter_map(|&(own, share)| Some((own?, share))) {
        if let Property::Number(number) = property {
            (sum, weight) = (sum + number * share, weight + share);
            continue;
        }
        let total = votes.entry(java_text(property)).or_insert(0.0);
        *total += share;
        if *total > most_votes {
            (winner, most_votes) = (Some(property), *total);
        }
    }
    if votes.is_empty() { Some(Property::Number(sum / weight)) } else { winner.cloned() }
}
