//! Weighted draws by Vose's alias method.

use crate::random::Twister;

/// Each place is drawn evenly, and then kept with some chance or exchanged for its alias.
pub struct AliasTable {
    count: usize,
    /// Empty if every weight is 0, which makes the draw even.
    chances: Vec<f64>,
    aliases: Vec<usize>,
}

impl AliasTable {
    /// No weight may be negative.
    pub fn new(mut weights: Vec<f64>) -> Self {
        let (count, total) = (weights.len(), weights.iter().sum::<f64>());
        if total == 0.0 {
            return Self { count, chances: Vec::new(), aliases: Vec::new() };
        }
        weights.iter_mut().for_each(|weight| *weight /= total);
        let even = 1.0 / count as f64;
        let (mut heavy, mut light): (Vec<usize>, Vec<usize>) =
            (0..count).partition(|&place| weights[place] >= even);
        let (mut chances, mut aliases) = (vec![1.0; count], vec![0; count]);
        while let (Some(&giver), Some(taker)) = (heavy.last(), light.pop()) {
            (chances[taker], aliases[taker]) = (weights[taker] * count as f64, giver);
            weights[giver] = weights[giver] + weights[taker] - even;
            if weights[giver] < even {
                light.extend(heavy.pop());
            }
        }
        Self { count, chances, aliases }
    }

    /// There must be a place to draw.
    pub fn draw(&self, random: &mut Twister) -> usize {
        let place = random.place(self.count);
        match self.chances.get(place) {
            Some(&chance) if random.uniform() >= chance => self.aliases[place],
            _ => place,
        }
    }
}
