//! The three classic random networks. Their links are undirected, with weight 1.

use super::World;
use crate::math::log1p;
use crate::{Error, Result, TurtleRow};

fn check_probability(probability: f64) -> Result {
    if (0.0..=1.0).contains(&probability) {
        return Ok(());
    }
    Err(Error::bad_value(format!("a probability must be from 0 to 1, not {probability}")))
}

impl World {
    /// Links each pair of turtles with this probability (Erdős–Rényi).
    pub fn link_at_random(&mut self, turtles: &[TurtleRow], probability: f64) -> Result {
        check_probability(probability)?;
        let count = turtles.len() as u64;
        self.check_room_for_links(probability * (count * count.saturating_sub(1) / 2) as f64)?;
        if probability == 0.0 {
            return Ok(());
        }
        // Skipping a geometric number of pairs costs the links made, not the pairs there are.
        let (mut later, mut earlier) = (1, 0_u64);
        loop {
            let skipped = self.stream.exponential() / -log1p(-probability);
            earlier = earlier.saturating_add(skipped as u64);
            while later < count && earlier >= later {
                earlier -= later;
                later += 1;
            }
            if later >= count {
                return Ok(());
            }
            self.link(turtles[earlier as usize], turtles[later as usize], 1.0, false)?;
            earlier += 1;
        }
    }

    /// Joins the turtles in a ring, each to its `degree` nearest, then moves the far end of each
    /// link to a random turtle with the probability `rewire` (Watts–Strogatz).
    pub fn link_small_world(&mut self, turtles: &[TurtleRow], degree: u32, rewire: f64) -> Result {
        check_probability(rewire)?;
        let count = turtles.len();
        if degree % 2 == 1 || (degree > 0 && degree as usize >= count) {
            return Err(Error::bad_value(format!(
                "a small world's degree must be even and below its {count} turtles, not {degree}"
            )));
        }
        self.check_room_for_links(count as f64 * f64::from(degree / 2))?;
        let ring = (1..=degree as usize / 2).flat_map(|reach| {
            (0..count).map(move |place| (turtles[place], turtles[(place + reach) % count]))
        });
        for (near, far) in ring.clone() {
            self.link(near, far, 1.0, false)?;
        }
        for (near, far) in ring {
            if self.stream.chance(rewire)
                && let Some(stranger) = self.random_stranger(near, turtles)
            {
                self.unlink(near, far);
                self.link(near, stranger, 1.0, false)?;
            }
        }
        Ok(())
    }

    /// A turtle not yet linked to `own`. It gives up when nearly all are.
    fn random_stranger(&mut self, own: TurtleRow, turtles: &[TurtleRow]) -> Option<TurtleRow> {
        const TRIES: u32 = 64;
        (0..TRIES).find_map(|_| {
            let other = *self.stream.pick(turtles)?;
            (other != own && self.link_weight(own, other).is_none()).then_some(other)
        })
    }

    /// Adds the turtles in order, each linked to `links` earlier ones chosen in proportion to the
    /// links they have (Barabási–Albert). The first `links + 1` are all linked to each other.
    pub fn link_preferentially(&mut self, turtles: &[TurtleRow], links: u32) -> Result {
        self.check_room_for_links(turtles.len() as f64 * f64::from(links))?;
        let links = links as usize;
        let mut ends: Vec<usize> = Vec::new();
        let mut last_chosen_by = vec![0; turtles.len()];
        for newcomer in 1..turtles.len() {
            let mut chosen: Vec<usize> = Vec::new();
            if newcomer <= links {
                chosen.extend(0..newcomer);
            }
            while chosen.len() < links.min(newcomer) {
                let end = ends[self.stream.below(ends.len() as u32) as usize];
                if std::mem::replace(&mut last_chosen_by[end], newcomer) != newcomer {
                    chosen.push(end);
                }
            }
            for earlier in chosen {
                self.link(turtles[earlier], turtles[newcomer], 1.0, false)?;
                ends.extend([earlier, newcomer]);
            }
        }
        Ok(())
    }
}
