//! The runs of a sweep or a sensitivity analysis, which are fixed in advance.
//!
//! From slowest to fastest, an index goes through the rows of the user's design, the settings of
//! the varied parameters, the treatments and the replicates.

use crate::calibration::Resampling;
use crate::factor::{Factor, span_of, split_name};
use crate::listed::Listed;
use crate::runner::Runner;
use crate::sampling::{MAX_RUNS, Sampling};
use crate::treatment::CONTROL;
use crate::{Design, Method, PlanFile, Seeds, Trial};
use formicary::random::{Purpose, Stream, derive_seed};
use formicary::{Error, Result, Value};
use std::rc::Rc;

const REPLICATE: Purpose = Purpose::named("experiment replicate");
const INDEPENDENT: Purpose = Purpose::named("independent replicate");
const DRAW: Purpose = Purpose::named("posterior draw");

/// A design whose runs are all one batch.
#[derive(Clone)]
pub(crate) struct FixedDesign {
    sampling: Sampling,
    factors: Vec<Factor>,
    /// The rows of a design or a posterior.
    listed: Option<Rc<Listed>>,
    /// Which of a posterior's rows each replicate takes.
    draws: Option<Rc<Resampling>>,
    /// The control and the treatments, or nothing.
    treatments: Vec<Value>,
    seeds: Seeds,
    pub runs: u32,
    is_planned: bool,
}

impl FixedDesign {
    /// Fills in the plan's `samples`, and puts the parameters of its table at the front of `vary`.
    pub fn new(file: &mut PlanFile, runner: &Runner) -> Result<Self> {
        check_combination(file)?;
        let listed = match (&file.design, &file.posterior) {
            (Some(table), _) => Some(Listed::design(table, runner)?),
            (_, Some(table)) => Some(Listed::posterior(table, runner)?),
            _ => None,
        };
        let treated = file.treatments().iter().map(|own| own.name.as_str());
        let control = (!file.treatments().is_empty()).then_some(CONTROL);
        let treatments: Vec<Value> = control.into_iter().chain(treated).map(Value::from).collect();

        let plan = &mut file.plan;
        let names = listed.as_ref().map_or(&[][..], |own| &own.names);
        // A plan that has been filled in already names the table's parameters.
        plan.vary.retain(|text| {
            let (name, values) = split_name(text);
            values.is_some() || !names.iter().any(|own| own == name)
        });
        let sampling = Sampling::of(plan)?;
        let factors = plan.vary.iter().map(|text| Factor::parse(text, plan.method, runner));
        let factors = factors.collect::<Result<Vec<_>>>()?;
        plan.vary.splice(..0, names.iter().cloned());
        plan.samples = (plan.method != Method::Grid).then_some(sampling.samples);
        if sampling.is_sensitivity() && plan.measures.is_empty() {
            return Err(Error::bad_value("this model has no measure to analyse"));
        }
        if plan.replicates > 1 && listed.as_ref().is_some_and(|own| own.seeds.is_some()) {
            return Err(Error::bad_value(
                "the design gives each row its seed, so replicates would be the same run; \
                 remove them or the column seed",
            ));
        }

        let rows = file.design.as_ref().map_or(1, |table| table.rows.len());
        let repeats = (rows * treatments.len().max(1)) as f64 * f64::from(plan.replicates);
        let runs = sampling.settings(&factors) * repeats;
        if runs > f64::from(MAX_RUNS) {
            return Err(Error::too_large(format!("that is {runs} runs; the limit is {MAX_RUNS}")));
        }
        let draws = listed.as_ref().filter(|_| file.posterior.is_some()).map(|own| {
            let offset = Stream::new(plan.seed, DRAW, 0).random();
            Rc::new(Resampling::new(own.weights.iter().copied(), plan.replicates, offset))
        });
        Ok(Self {
            sampling,
            factors,
            listed: listed.map(Rc::new),
            draws,
            treatments,
            seeds: file.seeds.unwrap_or_default(),
            runs: runs as u32,
            is_planned: false,
        })
    }

    pub fn spans(&self) -> Vec<Option<f64>> {
        let listed = self.listed.iter().flat_map(|own| {
            (0..own.names.len())
                .map(|place| span_of(own.rows.iter().map(|row| row[place].number())))
        });
        listed.chain(self.factors.iter().map(Factor::span)).collect()
    }
}

fn check_combination(file: &PlanFile) -> Result {
    let is_sensitivity = matches!(file.plan.method, Method::Morris | Method::Sobol);
    let has_table = file.design.is_some() || file.posterior.is_some();
    let fault = if file.design.is_some() && file.posterior.is_some() {
        "a plan takes a design or a posterior, but not both"
    } else if has_table && file.plan.method != Method::Grid {
        "a design or a posterior can be crossed with a grid, but not with a sampled design"
    } else if is_sensitivity && !file.treatments().is_empty() {
        "a sensitivity analysis takes no treatments; make one analysis for each"
    } else if is_sensitivity && file.seeds.is_some() {
        "a sensitivity analysis chooses its own seeds, since it measures their effect"
    } else {
        return Ok(());
    };
    Err(Error::bad_value(fault))
}

impl Design for FixedDesign {
    fn next_batch(&mut self) -> u32 {
        if std::mem::replace(&mut self.is_planned, true) { 0 } else { self.runs }
    }

    fn trial(&self, index: u32) -> Trial {
        let Sampling { replicates, seed: master, .. } = self.sampling;
        let (group, replicate) = (index / replicates, index % replicates);
        let arms = self.treatments.len().max(1) as u32;
        let (setting, arm) = (group / arms, group % arms);
        let per_row = self.sampling.settings(&self.factors) as u32;
        let (varied, seed_set) = self.sampling.setting(setting % per_row, &self.factors);
        let purpose = match self.seeds {
            Seeds::Paired => REPLICATE.at(seed_set),
            Seeds::Independent => INDEPENDENT.at(setting.into()),
        };
        let mut seed = derive_seed(master, purpose, replicate.into());
        let mut values = Vec::new();
        if let Some(listed) = &self.listed {
            let drawn = self.draws.as_ref().map(|draws| draws.place(replicate));
            let row = drawn.unwrap_or((setting / per_row) as usize);
            values.clone_from(&listed.rows[row]);
            seed = listed.seeds.as_ref().map_or(seed, |seeds| seeds[row]);
        }
        values.extend(varied);
        values.extend(self.treatments.get(arm as usize).cloned());
        Trial { index, values, replicate: replicate + 1, seed }
    }
}
