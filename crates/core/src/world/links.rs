//! Links between turtles.

use super::World;
use crate::limits::MAX_LINKS;
use crate::{Error, Result, TurtleRow};
use std::collections::BTreeMap;

/// How a link runs, as seen from one of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    /// It has no direction.
    Both,
    /// It points away from this end.
    Out,
    /// It points at this end.
    In,
}

impl Way {
    fn of(directed: bool) -> Self {
        if directed { Self::Out } else { Self::Both }
    }

    fn reversed(self) -> Self {
        match self {
            Self::Both => Self::Both,
            Self::Out => Self::In,
            Self::In => Self::Out,
        }
    }
}

/// A link, as seen from the end `own`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// The end it is seen from.
    pub own: TurtleRow,
    /// The other end.
    pub other: TurtleRow,
    /// How it runs.
    pub way: Way,
    /// Its weight.
    pub weight: f64,
}

/// Weights by (own id, other id, way). Each link is there twice, once from each end.
#[derive(Debug, Default)]
pub(super) struct Links(BTreeMap<(u64, u64, Way), f64>);

impl Links {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn of(&self, id: u64) -> impl Iterator<Item = (&(u64, u64, Way), &f64)> {
        self.0.range((id, 0, Way::Both)..=(id, u64::MAX, Way::In))
    }

    fn remove(&mut self, own: u64, other: u64, way: Way) -> bool {
        self.0.remove(&(other, own, way.reversed()));
        self.0.remove(&(own, other, way)).is_some()
    }

    pub fn remove_all_of(&mut self, id: u64) {
        let ends: Vec<_> = self.of(id).map(|(&end, _)| end).collect();
        for (own, other, way) in ends {
            self.remove(own, other, way);
        }
    }
}

impl World {
    /// Links two turtles at once, or changes the weight of the link they have.
    pub fn link(&mut self, from: TurtleRow, to: TurtleRow, weight: f64, directed: bool) -> Result {
        if from == to {
            return Err(Error::bad_value("a turtle cannot be linked to itself"));
        }
        if !weight.is_finite() {
            return Err(Error::bad_value(format!("a link's weight must be finite, not {weight}")));
        }
        self.check_room_for_links(1.0)?;
        let (from, to, way) = (self.id_of(from), self.id_of(to), Way::of(directed));
        self.links.0.insert((from, to, way), weight);
        self.links.0.insert((to, from, way.reversed()), weight);
        Ok(())
    }

    pub(super) fn check_room_for_links(&self, extra: f64) -> Result {
        if f64::from(self.link_count()) + extra > f64::from(MAX_LINKS) {
            return Err(Error::too_large(format!("too many links: the limit is {MAX_LINKS}")));
        }
        Ok(())
    }

    /// Removes the undirected link between two turtles and the one from the first to the second.
    /// Returns whether there was either.
    pub fn unlink(&mut self, from: TurtleRow, to: TurtleRow) -> bool {
        let (from, to) = (self.id_of(from), self.id_of(to));
        self.links.remove(from, to, Way::Both) | self.links.remove(from, to, Way::Out)
    }

    /// The weight of the link that leads from one turtle to another, directed or not.
    pub fn link_weight(&self, from: TurtleRow, to: TurtleRow) -> Option<f64> {
        let weight = |way| self.links.0.get(&(self.id_of(from), self.id_of(to), way)).copied();
        weight(Way::Both).or_else(|| weight(Way::Out))
    }

    /// The number of links.
    pub fn link_count(&self) -> u32 {
        (self.links.0.len() / 2) as u32
    }

    /// A turtle's links to living turtles, by the age of the other end.
    pub fn links_of(&self, own: TurtleRow) -> impl Iterator<Item = Link> {
        let links = self.links.of(self.id_of(own)).filter_map(|entry| self.link_from(entry));
        links.filter(|link| !self.is_zombie(link.other))
    }

    /// Every link once: from its source if it is directed, and else from its older end.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        let once = |(own, other, way): &(u64, u64, Way)| match way {
            Way::Both => own < other,
            way => *way == Way::Out,
        };
        self.links.0.iter().filter(move |(end, _)| once(end)).filter_map(|end| self.link_from(end))
    }

    fn link_from(&self, (&(own, other, way), &weight): (&(u64, u64, Way), &f64)) -> Option<Link> {
        let (own, other) = (self.turtle_with_id(own)?, self.turtle_with_id(other)?);
        Some(Link { own, other, way, weight })
    }
}
