//! The three classic random networks, among turtles given by row.
//! Their links are undirected, with weight 1.

use super::Links;
use crate::math::log1p;
use crate::random::Stream;
use crate::{Error, Result};

fn check_probability(probability: f64) -> Result {
    if (0.0..=1.0).contains(&probability) {
        return Ok(());
    }
    Err(Error::bad_value(format!("a probability must be from 0 to 1, not {probability}")))
}

impl Links {
    /// The Erdős–Rényi network.
    pub fn link_at_random(
        &mut self,
        turtles: &[u32],
        probability: f64,
        stream: &mut Stream,
    ) -> Result {
        check_probability(probability)?;
        let count = turtles.len() as u64;
        self.check_room_for(probability * (count * count.saturating_sub(1) / 2) as f64)?;
        if probability == 0.0 {
            return Ok(());
        }
        // Skipping a geometric number of pairs takes time per link made, and not per pair.
        let (mut later, mut earlier) = (1, 0_u64);
        loop {
            let skipped = stream.exponential() / -log1p(-probability);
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

    /// The Watts–Strogatz network.
    pub fn link_small_world(
        &mut self,
        turtles: &[u32],
        degree: u32,
        rewire: f64,
        stream: &mut Stream,
    ) -> Result {
        check_probability(rewire)?;
        let count = turtles.len();
        if degree % 2 == 1 || (degree > 0 && degree as usize >= count) {
            return Err(Error::bad_value(format!(
                "a small world's degree must be even and below its {count} turtles, not {degree}"
            )));
        }
        self.check_room_for(count as f64 * f64::from(degree / 2))?;
        let ring = (1..=degree as usize / 2).flat_map(|reach| {
            (0..count).map(move |place| (turtles[place], turtles[(place + reach) % count]))
        });
        for (near, far) in ring.clone() {
            self.link(near, far, 1.0, false)?;
        }
        for (near, far) in ring {
            if stream.chance(rewire)
                && let Some(stranger) = self.random_stranger(near, turtles, stream)
            {
                self.unlink(near, far);
                self.link(near, stranger, 1.0, false)?;
            }
        }
        Ok(())
    }

    /// A turtle not yet linked to `own`. It gives up when nearly all are.
    fn random_stranger(&self, own: u32, turtles: &[u32], stream: &mut Stream) -> Option<u32> {
        const TRIES: u32 = 64;
        (0..TRIES).find_map(|_| {
            let other = *stream.pick(turtles)?;
            (other != own && self.weight(own, other).is_none()).then_some(other)
        })
    }

    /// The Barabási–Albert network.
    pub fn link_preferentially(
        &mut self,
        turtles: &[u32],
        links: u32,
        stream: &mut Stream,
    ) -> Result {
        self.check_room_for(turtles.len() as f64 * f64::from(links))?;
        // Turtles are named here by their places. Each is in `ends` once for each of its links.
        let (mut ends, mut chosen) = (Vec::<u32>::new(), Vec::new());
        let mut last_chosen_by = vec![0; turtles.len()];
        for newcomer in 1..turtles.len() as u32 {
            if newcomer <= links {
                chosen.extend(0..newcomer);
            }
            while chosen.len() < links.min(newcomer) as usize {
                let end = ends[stream.below(ends.len() as u32) as usize];
                if std::mem::replace(&mut last_chosen_by[end as usize], newcomer) != newcomer {
                    chosen.push(end);
                }
            }
            for earlier in chosen.drain(..) {
                self.link(turtles[earlier as usize], turtles[newcomer as usize], 1.0, false)?;
                ends.extend([earlier, newcomer]);
            }
        }
        Ok(())
    }
}
