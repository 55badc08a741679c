//! What hooks ask about links.

use super::world::RawWorld;
use crate::convert::{Outcome, failure};
use formicary::{Link, TurtleRow, Way};
use wasm_bindgen::prelude::*;

pub const NUMBERS_PER_LINK: usize = 4;

/// Each link as four numbers: the rows it runs from and to, its weight, and 1 if it is directed.
fn flattened(links: impl Iterator<Item = Link>) -> Vec<f64> {
    let numbers = links.flat_map(|Link { own, other, way, weight }| -> [f64; NUMBERS_PER_LINK] {
        let (from, to) = if way == Way::In { (other, own) } else { (own, other) };
        [from.0.into(), to.0.into(), weight, u8::from(way != Way::Both).into()]
    });
    numbers.collect()
}

fn turtles(rows: &[u32]) -> Vec<TurtleRow> {
    rows.iter().copied().map(TurtleRow).collect()
}

#[wasm_bindgen]
impl RawWorld {
    pub fn link(&self, from: u32, to: u32, weight: f64, directed: bool) -> Outcome {
        self.world().link(TurtleRow(from), TurtleRow(to), weight, directed).map_err(failure)
    }

    pub fn unlink(&self, from: u32, to: u32) -> bool {
        self.world().unlink(TurtleRow(from), TurtleRow(to))
    }

    pub fn link_weight(&self, from: u32, to: u32) -> Option<f64> {
        self.world().link_weight(TurtleRow(from), TurtleRow(to))
    }

    pub fn link_count(&self) -> u32 {
        self.world().link_count()
    }

    pub fn all_links(&self) -> Vec<f64> {
        flattened(self.world().links())
    }

    pub fn links_of(&self, row: u32) -> Vec<f64> {
        flattened(self.world().links_of(TurtleRow(row)))
    }

    /// Lists the turtles that links lead to from this one, or with `inward` from which they lead
    /// here.
    pub fn find_linked(&self, row: u32, inward: bool) -> u32 {
        let wrong_way = if inward { Way::Out } else { Way::In };
        self.find(|world, rows| {
            let links = world.links_of(TurtleRow(row)).filter(|link| link.way != wrong_way);
            links.for_each(|link| rows.push(link.other.0));
            rows.dedup();
        })
    }

    pub fn link_at_random(&self, rows: &[u32], probability: f64) -> Outcome {
        self.world().link_at_random(&turtles(rows), probability).map_err(failure)
    }

    pub fn link_small_world(&self, rows: &[u32], degree: u32, rewire: f64) -> Outcome {
        self.world().link_small_world(&turtles(rows), degree, rewire).map_err(failure)
    }

    pub fn link_preferentially(&self, rows: &[u32], links: u32) -> Outcome {
        self.world().link_preferentially(&turtles(rows), links).map_err(failure)
    }
}
