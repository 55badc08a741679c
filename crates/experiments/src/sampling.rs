//! The designs that are fixed in advance. Each goes from a setting's number to its values, with no
//! list of them.
//!
//! The settings of a sensitivity analysis come in blocks, one per sample. There the seed is one
//! more factor, the last, so that the effect of chance is measured beside those of the parameters.

use crate::factor::Factor;
use crate::{Method, Plan};
use formicary::random::{Purpose, Stream};
use formicary::{Error, Result, Value};

/// The most runs in one experiment.
pub const MAX_RUNS: u32 = 100_000_000;
/// The most samples of a sensitivity analysis, which is the length of the Sobol sequence.
const MAX_SAMPLES: u32 = 1 << 16;
const MAX_SAMPLED_FACTORS: usize = sobol_burley::NUM_DIMENSIONS as usize / 2;

/// Morris's step across the unit range, which has four levels.
pub(crate) const MORRIS_STEP: f64 = 2.0 / 3.0;

const STRATA: Purpose = Purpose::named("hypercube strata");
const JITTER: Purpose = Purpose::named("hypercube jitter");
const TRAJECTORY: Purpose = Purpose::named("Morris trajectory");
const SCRAMBLE: Purpose = Purpose::named("Sobol scramble");

/// The shape of an experiment, which does not depend on its model.
#[derive(Clone, Copy)]
pub(crate) struct Sampling {
    pub method: Method,
    pub factors: usize,
    pub samples: u32,
    pub replicates: u32,
    pub seed: u64,
}

/// One factor's part in a Morris trajectory.
pub(crate) struct Move {
    /// The setting of the block at which it has just moved.
    pub turn: usize,
    pub upward: bool,
    /// The lower of the two shares of its range that it moves between.
    pub low: f64,
}

pub(crate) fn check_count(name: &str, count: u64, least: u64, most: u64) -> Result {
    if (least..=most).contains(&count) {
        return Ok(());
    }
    Err(Error::bad_value(format!("{name} must be from {least} to {most}, not {count}")))
}

impl Sampling {
    pub fn of(plan: &Plan) -> Result<Self> {
        let Plan { method, replicates, seed, .. } = *plan;
        let factors = plan.vary.len();
        let samples = match (method, plan.samples) {
            (Method::Grid, Some(_)) => {
                return Err(Error::bad_value(
                    "a grid takes no samples; leave them out, or choose another method",
                ));
            }
            (Method::Grid, None) => 0,
            (_, Some(samples)) => samples,
            (Method::Hypercube, None) => 100,
            (Method::Morris, None) => 20,
            (Method::Sobol, None) => 256,
        };
        let sampling = Self { method, factors, samples, replicates, seed };
        check_count("replicates", replicates.into(), 1, MAX_RUNS.into())?;
        if method != Method::Grid {
            let most = if sampling.is_sensitivity() { MAX_SAMPLES } else { MAX_RUNS };
            check_count("samples", samples.into(), 2, most.into())?;
            let what = "the number of varied parameters";
            check_count(what, factors as u64, 1, MAX_SAMPLED_FACTORS as u64)?;
        }
        Ok(sampling)
    }

    pub fn is_sensitivity(&self) -> bool {
        matches!(self.method, Method::Morris | Method::Sobol)
    }

    /// The settings per sample. Morris has a start and a move per factor; Sobol has A, B, and per
    /// factor A with that factor from B.
    pub fn block(&self) -> usize {
        match self.method {
            Method::Grid | Method::Hypercube => 1,
            Method::Morris => self.factors + 2,
            Method::Sobol => self.factors + 3,
        }
    }

    /// The number of settings, which may be too large for a whole number's type.
    pub fn settings(&self, factors: &[Factor]) -> f64 {
        match self.method {
            Method::Grid => factors.iter().map(|factor| factor.count() as f64).product(),
            _ => f64::from(self.samples) * self.block() as f64,
        }
    }

    /// A setting's values of the factors, and which set of seeds its replicates take.
    pub fn setting(&self, setting: u32, factors: &[Factor]) -> (Vec<Value>, u64) {
        let (sample, place) = (setting / self.block() as u32, setting as usize % self.block());
        let values_at = |share_of: &dyn Fn(usize) -> f64| {
            let numbered = factors.iter().enumerate();
            numbered.map(|(number, factor)| factor.value_at(share_of(number))).collect()
        };
        // A sweep's settings all share set 0. Each sample of a sensitivity analysis has two sets
        // of its own, which are the two levels of the seed as a factor.
        let sample_seeds = |is_second: bool| 2 * u64::from(sample) + 1 + u64::from(is_second);
        match self.method {
            Method::Grid => (grid_point(setting.into(), factors), 0),
            Method::Hypercube => (values_at(&|factor| self.hypercube_share(sample, factor)), 0),
            Method::Morris => {
                let moves = self.trajectory(sample);
                let has_moved = |factor: usize| place >= moves[factor].turn;
                let is_high = |factor: usize| has_moved(factor) == moves[factor].upward;
                let share_of =
                    |factor: usize| moves[factor].low + MORRIS_STEP * f64::from(is_high(factor));
                (values_at(&share_of), sample_seeds(has_moved(self.factors)))
            }
            Method::Sobol => {
                let scramble = Stream::new(self.seed, SCRAMBLE, 0).word();
                let is_from_b = |factor: usize| place == 1 || place == factor + 2;
                let dimension = |factor: usize| 2 * factor as u32 + u32::from(is_from_b(factor));
                let share_of =
                    |factor| sobol_burley::sample(sample, dimension(factor), scramble).into();
                (values_at(&share_of), sample_seeds(is_from_b(self.factors)))
            }
        }
    }

    /// The moves of the factors and then of the seed.
    pub fn trajectory(&self, sample: u32) -> Vec<Move> {
        let mut stream = Stream::new(self.seed, TRAJECTORY, sample.into());
        let mut turns: Vec<usize> = (1..self.block()).collect();
        stream.shuffle(&mut turns);
        let moving = |turn| {
            let upward = stream.chance(0.5);
            Move { turn, upward, low: f64::from(stream.below(2)) / 3.0 }
        };
        turns.into_iter().map(moving).collect()
    }

    fn hypercube_share(&self, sample: u32, factor: usize) -> f64 {
        let jitter = Stream::new(self.seed, JITTER.at(factor as u64), sample.into()).random();
        (f64::from(self.stratum(sample, factor)) + jitter) / f64::from(self.samples)
    }

    /// A random permutation of the samples that needs no table: a Feistel network, applied again
    /// until it lands among them.
    fn stratum(&self, sample: u32, factor: usize) -> u32 {
        const ROUNDS: u64 = 6;
        let half_bits = self.samples.ilog2() / 2 + 1;
        let mask = (1 << half_bits) - 1;
        let mut stratum = sample;
        loop {
            let (mut left, mut right) = (stratum >> half_bits, stratum & mask);
            for round in 0..ROUNDS {
                let purpose = STRATA.at(factor as u64 * ROUNDS + round);
                let noise = Stream::new(self.seed, purpose, right.into()).word();
                (left, right) = (right, left ^ (noise & mask));
            }
            stratum = left << half_bits | right;
            if stratum < self.samples {
                return stratum;
            }
        }
    }
}

/// The last factor changes fastest.
fn grid_point(mut setting: u64, factors: &[Factor]) -> Vec<Value> {
    let mut values = Vec::new();
    for factor in factors.iter().rev() {
        values.push(factor.value(setting % factor.count()));
        setting /= factor.count();
    }
    values.reverse();
    values
}
