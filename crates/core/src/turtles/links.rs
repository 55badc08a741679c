//! Links between turtles.

use super::link_list::{LinkList, NO_LINKS};
use crate::limits::MAX_LINKS;
use crate::{Error, Result, TurtleRow};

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

/// Every link, once from each of its ends.
#[derive(Debug, Default)]
pub(crate) struct Links {
    /// By row, as far as the last turtle that has had a link.
    lists: Vec<LinkList>,
    count: u32,
}

impl Links {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn check_room_for(&self, extra: f64) -> Result {
        if f64::from(self.count) + extra > f64::from(MAX_LINKS) {
            return Err(Error::too_large(format!("too many links: the limit is {MAX_LINKS}")));
        }
        Ok(())
    }

    /// Adds a link, or changes the weight of the one there is.
    pub fn link(&mut self, from: u32, to: u32, weight: f64, directed: bool) -> Result {
        if from == to {
            return Err(Error::bad_value("a turtle cannot be linked to itself"));
        }
        if !weight.is_finite() {
            return Err(Error::bad_value(format!("a link's weight must be finite, not {weight}")));
        }
        self.check_room_for(1.0)?;
        let (way, rows) = (Way::of(directed), from.max(to) as usize + 1);
        if self.lists.len() < rows {
            self.lists.resize_with(rows, LinkList::default);
        }
        self.lists[from as usize].insert((to, way), weight);
        self.count += u32::from(self.lists[to as usize].insert((from, way.reversed()), weight));
        Ok(())
    }

    /// Removes any link that leads from one turtle to another, and says whether there was one.
    pub fn unlink(&mut self, from: u32, to: u32) -> bool {
        self.remove(from, to, Way::Both) | self.remove(from, to, Way::Out)
    }

    pub fn weight(&self, from: u32, to: u32) -> Option<f64> {
        let list = self.lists.get(from as usize)?;
        list.weight((to, Way::Both)).or_else(|| list.weight((to, Way::Out)))
    }

    /// A turtle's links, by the row of the other end.
    pub fn of(&self, own: TurtleRow) -> impl Iterator<Item = Link> {
        let ends = self.lists.get(own.0 as usize).unwrap_or(&NO_LINKS).iter();
        ends.map(move |((other, way), weight)| Link { own, other: TurtleRow(other), way, weight })
    }

    /// Every link once: from its source if it is directed, and else from its older end.
    pub fn all(&self) -> impl Iterator<Item = Link> {
        let from_both_ends = (0..self.lists.len() as u32).flat_map(|row| self.of(TurtleRow(row)));
        from_both_ends.filter(|link| match link.way {
            Way::Both => link.own < link.other,
            way => way == Way::Out,
        })
    }

    /// Drops the links of the turtles that were in these ascending rows, and follows the others to
    /// their new rows.
    pub fn close_gaps(&mut self, removed: &[u32]) {
        if removed.first().is_none_or(|&first| first as usize >= self.lists.len()) {
            return;
        }
        let mut new_rows = Vec::with_capacity(self.lists.len());
        let mut gaps = 0;
        self.lists.retain(|_| {
            let row = new_rows.len() as u32;
            let stays = removed.get(gaps) != Some(&row);
            new_rows.push(stays.then(|| row - gaps as u32));
            gaps += usize::from(!stays);
            stays
        });
        let mut ends = 0;
        for list in &mut self.lists {
            list.renumber(&new_rows);
            ends += list.len();
        }
        self.count = (ends / 2) as u32;
    }

    fn remove(&mut self, own: u32, other: u32, way: Way) -> bool {
        let list = self.lists.get_mut(own as usize);
        let was_there = list.is_some_and(|list| list.remove((other, way)));
        if was_there {
            self.lists[other as usize].remove((own, way.reversed()));
            self.count -= 1;
        }
        was_there
    }
}
