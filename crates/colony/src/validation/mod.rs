//! Experiments that compare the model with published patterns and check that its colonies live.
//!
//! `cargo run --release -p formicary-colony --example validate` runs them all.

mod growth;
mod nest;
mod statistics;
mod trails;
mod walls;

use crate::definitions::Params;
use crate::setup::CENTRE;
use crate::state::{Odour, World};
use crate::units::TICKS_PER_DAY;
#[cfg(test)]
pub(crate) use {
    statistics::mean,
    walls::{deliveries, open_route},
};

/// How many replicates to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A fifth of them or fewer, over fewer years, judged by the same proportions.
    Quick,
    /// All of them.
    Full,
}

/// What an experiment found.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The figures, in words.
    pub measured: String,
    /// Whether they meet the criterion.
    pub passed: bool,
}

/// One experiment and its criterion.
#[derive(Clone, Copy, Debug)]
pub struct Experiment {
    /// What it looks for, with the number of any reference in the ODD description.
    pub name: &'static str,
    /// What counts as a pass at full effort.
    pub criterion: &'static str,
    /// Runs it on seeds counted from 1.
    pub run: fn(Effort) -> Outcome,
}

const fn experiment(
    name: &'static str,
    criterion: &'static str,
    run: fn(Effort) -> Outcome,
) -> Experiment {
    Experiment { name, criterion, run }
}

/// The twelve patterns.
pub const PATTERNS: [Experiment; 12] = [
    experiment(
        "The shorter branch wins [22]",
        "Over 70% of traffic in at least 34 of 40 runs; a mean under 65% with n = 0",
        trails::short_branch,
    ),
    experiment(
        "One of two equal branches wins [23]",
        "Over 70% in at least 24 of 40 runs, each side leading in at least 10; in at most 2 with n \
         = 0",
        trails::symmetry_breaking,
    ),
    experiment(
        "The richer feeder wins unless it comes late [23]",
        "Over 70% in at least 32 of 40 runs; under 30% in at least 32 when late",
        trails::richer_source,
    ),
    experiment(
        "Crowding evens out two feeders [24]",
        "A mean majority under 60% with eight places each, and over 75% without a limit",
        trails::crowding,
    ),
    experiment("A trail lasts 47 minutes [3]", "1,410 ticks ± 1%", trails::decay),
    experiment(
        "Nest volume follows numbers [25, 26]",
        "A log–log slope of 0.8 to 1.2; a final rate under 10% of the peak; at least 60% more \
         after doubling the workers",
        nest::excavation,
    ),
    experiment(
        "Learning makes specialists [14]",
        "Over 0.75 of a worker's work on its main task; under 0.6 without learning",
        nest::division_of_labour,
    ),
    experiment(
        "Corpses are gathered into piles [27]",
        "Variance over mean above 10 in at least 36 of 40 runs; a mean under 6 when piles are not \
         sensed",
        nest::corpse_piles,
    ),
    experiment(
        "Food spreads through a starved colony [28]",
        "At least 90% fed in 30 minutes; at least 60% of the intake within an hour",
        nest::food_spread,
    ),
    experiment(
        "A colony grows logistically [29]",
        "For every survivor of 10, R² above 0.9 and half size at 1.5 to 4 years",
        growth::logistic_growth,
    ),
    experiment(
        "Soil damps the daily wave [2]",
        "A damping depth within 3% of 0.117 m",
        nest::soil_damping,
    ),
    experiment(
        "Removing corpses saves workers [30]",
        "A paired gain in survival whose 95% interval lies above zero",
        growth::hygiene,
    ),
];

/// Whether the presets live up to their names, and foragers get round a wall.
pub const VIABILITY: [Experiment; 5] = [
    experiment("The default colony survives two years", "At least 8 of 10 seeds", growth::survival),
    experiment("The lone queen rears workers", "At least 5 of 10 seeds", growth::founding),
    experiment("The mature colony founds a daughter", "At least 5 of 10 seeds", growth::daughters),
    experiment(
        "Deliveries recover behind an 11-cell wall in an arena",
        "At least 70% of those without it, over 40 seeds",
        walls::in_an_arena,
    ),
    experiment(
        "They also recover in a whole colony outdoors",
        "At least 70% of those without it, over 20 seeds",
        walls::in_a_whole_colony,
    ),
];

impl Effort {
    /// Runs a trial for each seed, on every core.
    fn replicate<T: Send>(self, full_count: u64, trial: impl Fn(u64) -> T + Sync) -> Vec<T> {
        let count = if self == Self::Full { full_count } else { full_count / 5 };
        let seeds: Vec<u64> = (1..=count).collect();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        std::thread::scope(|scope| {
            let run_batch =
                |batch: &[u64]| batch.iter().map(|&seed| trial(seed)).collect::<Vec<T>>();
            let batches = seeds.chunks(seeds.len().div_ceil(cores));
            let threads: Vec<_> =
                batches.map(|batch| scope.spawn(move || run_batch(batch))).collect();
            threads
                .into_iter()
                .flat_map(|thread| thread.join().expect("a trial does not panic"))
                .collect()
        })
    }
}

impl World {
    pub(crate) fn run_ticks(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.step());
    }

    /// Runs whole days and audits each, so that a long experiment also tests the ledgers.
    pub(crate) fn run_days(&mut self, days: u64) {
        for _ in 0..days {
            self.run_ticks(TICKS_PER_DAY);
            assert_eq!(self.unbalanced_ledger(), None, "seed {}, tick {}", self.seed, self.tick);
        }
    }

    /// Bare ground in assay mode with no spiders, and at its centre a colony with no nest or ants.
    pub(crate) fn laboratory(seed: u64, mut params: Params) -> Self {
        params.assay = true;
        let mut world = Self::on_bare_ground(seed, params);
        let genotype = Odour::random(&mut world.random);
        world.open_colony(CENTRE, genotype);
        world
    }
}
