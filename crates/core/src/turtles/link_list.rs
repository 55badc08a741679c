//! One turtle's links.

use super::Way;
use std::collections::BTreeMap;

/// The row of a link's other end, and the way that the link runs.
pub(super) type End = (u32, Way);

/// A vector is far quicker to read than a tree, but each change to it shifts its later links.
const MOST_IN_VECTOR: usize = 1024;

/// The weights of a turtle's links, in order of their ends. One of the two parts is empty.
#[derive(Debug, Default)]
pub(super) struct LinkList {
    few: Vec<(End, f64)>,
    many: BTreeMap<End, f64>,
}

pub(super) static NO_LINKS: LinkList = LinkList { few: Vec::new(), many: BTreeMap::new() };

impl LinkList {
    pub fn len(&self) -> usize {
        self.few.len() + self.many.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (End, f64)> {
        self.few.iter().copied().chain(self.many.iter().map(|(&end, &weight)| (end, weight)))
    }

    pub fn weight(&self, end: End) -> Option<f64> {
        match self.place_of(end) {
            Ok(place) => Some(self.few[place].1),
            Err(_) => self.many.get(&end).copied(),
        }
    }

    /// Adds a link or changes its weight, and says whether it is new.
    pub fn insert(&mut self, end: End, weight: f64) -> bool {
        if self.few.len() == MOST_IN_VECTOR {
            self.many.extend(std::mem::take(&mut self.few));
        }
        if !self.many.is_empty() {
            return self.many.insert(end, weight).is_none();
        }
        let place = self.place_of(end);
        match place {
            Ok(place) => self.few[place].1 = weight,
            Err(place) => self.few.insert(place, (end, weight)),
        }
        place.is_err()
    }

    /// Says whether there was such a link.
    pub fn remove(&mut self, end: End) -> bool {
        let in_vector = self.place_of(end).map(|place| self.few.remove(place));
        in_vector.is_ok() || self.many.remove(&end).is_some()
    }

    /// Gives each other end its new row, which keeps their order, and drops those that have none.
    pub fn renumber(&mut self, new_rows: &[Option<u32>]) {
        self.few
            .retain_mut(|((row, _), _)| new_rows[*row as usize].map(|new| *row = new).is_some());
        for ((row, way), weight) in std::mem::take(&mut self.many) {
            if let Some(row) = new_rows[row as usize] {
                self.insert((row, way), weight);
            }
        }
    }

    fn place_of(&self, end: End) -> Result<usize, usize> {
        match self.few.last() {
            // Networks grow mostly by links to their newest turtles.
            Some(&(last, _)) if last < end => Err(self.few.len()),
            _ => self.few.binary_search_by_key(&end, |&(own, _)| own),
        }
    }
}
