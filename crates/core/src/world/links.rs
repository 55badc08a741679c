//! Linking turtles, one pair at a time or as a random network.

use super::World;
use crate::{Error, Link, Result, TurtleRow};

impl World {
    /// Links two turtles at once, or changes the weight of the link they have.
    pub fn link(&mut self, from: TurtleRow, to: TurtleRow, weight: f64, directed: bool) -> Result {
        self.links.link(self.row_to_link(from)?, self.row_to_link(to)?, weight, directed)
    }

    /// Removes the undirected link between two turtles and the one from the first to the second.
    /// Returns whether there was either.
    pub fn unlink(&mut self, from: TurtleRow, to: TurtleRow) -> bool {
        self.links.unlink(from.0, to.0)
    }

    /// The weight of the link that leads from one turtle to another, directed or not.
    pub fn link_weight(&self, from: TurtleRow, to: TurtleRow) -> Option<f64> {
        self.links.weight(from.0, to.0)
    }

    /// The number of links.
    pub fn link_count(&self) -> u32 {
        self.links.count()
    }

    /// A turtle's links to living turtles, by the age of the other end.
    pub fn links_of(&self, own: TurtleRow) -> impl Iterator<Item = Link> {
        self.links.of(own).filter(|link| !self.is_zombie(link.other))
    }

    /// Every link once: from its source if it is directed, and else from its older end.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.links.all()
    }

    /// Links each pair of turtles with this probability (Erdős–Rényi).
    pub fn link_at_random(&mut self, turtles: &[TurtleRow], probability: f64) -> Result {
        let rows = self.rows_to_link(turtles)?;
        self.links.link_at_random(&rows, probability, &mut self.stream)
    }

    /// Joins the turtles in a ring, each to its `degree` nearest, then moves the far end of each
    /// link to a random turtle with the probability `rewire` (Watts–Strogatz).
    pub fn link_small_world(&mut self, turtles: &[TurtleRow], degree: u32, rewire: f64) -> Result {
        let rows = self.rows_to_link(turtles)?;
        self.links.link_small_world(&rows, degree, rewire, &mut self.stream)
    }

    /// Adds the turtles in order, each linked to `links` earlier ones chosen in proportion to the
    /// links they have (Barabási–Albert). The first `links + 1` are all linked to each other.
    pub fn link_preferentially(&mut self, turtles: &[TurtleRow], links: u32) -> Result {
        let rows = self.rows_to_link(turtles)?;
        self.links.link_preferentially(&rows, links, &mut self.stream)
    }

    fn row_to_link(&self, TurtleRow(row): TurtleRow) -> Result<u32> {
        if row < self.turtles.len {
            return Ok(row);
        }
        Err(Error::bad_value(format!("there is no turtle in row {row} to link")))
    }

    fn rows_to_link(&self, turtles: &[TurtleRow]) -> Result<Vec<u32>> {
        turtles.iter().map(|&turtle| self.row_to_link(turtle)).collect()
    }
}
