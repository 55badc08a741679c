//! Sweeps and sensitivity analysis, for the page's Workers and the command line alike.

use crate::convert::{Outcome, failure, from_js, to_js};
use crate::model::Model;
use formicary::{Error, ErrorCode, Result};
use formicary_experiments::{Analysis, Experiment, Plan, RunSplitter, Shard, ShardFile};
use js_sys::Object;
use wasm_bindgen::prelude::*;

/// A struct is read from an object field by field, so a misspelt field must be looked for.
fn plan_from(value: &JsValue) -> Result<Plan> {
    let not_a_plan = || Error::new(ErrorCode::Malformed, "a plan must be an object");
    let keys = Object::keys(value.dyn_ref::<Object>().ok_or_else(not_a_plan)?);
    let mut keys = keys.iter().filter_map(|key| key.as_string());
    match keys.find(|key| !Plan::FIELDS.contains(&key.as_str())) {
        Some(key) => Err(Error::unknown("plan field", &key, Plan::FIELDS)),
        None => from_js("plan", value),
    }
}

/// Checks a plan's shape, and fills in the fields that it leaves out.
#[wasm_bindgen(js_name = readPlan)]
pub fn read_plan(plan: &JsValue) -> Outcome<JsValue> {
    Ok(to_js(&plan_from(plan).map_err(failure)?))
}

/// A plan that has been checked against its model.
#[wasm_bindgen]
pub struct RawExperiment(Experiment);

#[wasm_bindgen]
impl RawExperiment {
    /// `files` are those that the plan loads.
    #[wasm_bindgen(constructor)]
    pub fn new(model: &Model, plan: &JsValue, files: &JsValue) -> Outcome<RawExperiment> {
        let make = || Experiment::new(model.0.clone(), plan_from(plan)?, from_js("files", files)?);
        make().map(Self).map_err(failure)
    }

    /// The CSV's first line.
    pub fn header(&self) -> String {
        self.0.header()
    }

    /// `source` is the code of a JavaScript model.
    pub fn manifest(&self, source: &str) -> Outcome<JsValue> {
        Ok(to_js(&self.0.manifest(source)))
    }

    /// Makes one run.
    pub fn run(&self, index: u32) -> Outcome<JsValue> {
        Ok(to_js(&self.0.run(index).map_err(failure)?))
    }

    /// The outcome of a run that took its thread down with it.
    pub fn crashed(&self, index: u32, cause: &str) -> Outcome<JsValue> {
        Ok(to_js(&self.0.crashed(index, cause).map_err(failure)?))
    }
}

/// Reads an experiment's CSV, and reports on it.
#[wasm_bindgen]
pub struct RawAnalysis(Analysis);

#[wasm_bindgen]
impl RawAnalysis {
    /// `plan` is a manifest's.
    #[wasm_bindgen(constructor)]
    pub fn new(plan: &JsValue) -> Outcome<RawAnalysis> {
        plan_from(plan).and_then(|plan| Analysis::new(&plan)).map(Self).map_err(failure)
    }

    /// Takes the next piece of the CSV.
    pub fn read(&mut self, text: &str) -> Outcome {
        self.0.read(text).map_err(failure)
    }

    /// Gives the report, and frees the analysis.
    pub fn finish(self) -> Outcome<JsValue> {
        Ok(to_js(&self.0.finish().map_err(failure)?))
    }
}

/// Cuts an experiment's CSV into its header and then the rows of each run.
#[wasm_bindgen]
pub struct RawSplitter(RunSplitter);

#[wasm_bindgen]
impl RawSplitter {
    /// For the CSV of this plan.
    #[wasm_bindgen(constructor)]
    pub fn new(plan: &JsValue) -> Outcome<RawSplitter> {
        Ok(Self(RunSplitter::new(&plan_from(plan).map_err(failure)?)))
    }

    /// Takes the next piece, and gives what is now whole.
    pub fn push(&mut self, text: &str) -> Vec<String> {
        self.0.push(text)
    }

    /// Gives the last run, and frees the splitter.
    pub fn finish(mut self) -> Option<String> {
        self.0.finish()
    }
}

/// One machine's part of an experiment.
#[wasm_bindgen]
pub struct RawShard(Shard);

#[wasm_bindgen]
impl RawShard {
    /// Reads `K/N`.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Outcome<RawShard> {
        Shard::parse(text).map(Self).map_err(failure)
    }

    /// `K/N`, plainly written.
    pub fn name(&self) -> String {
        format!("{}/{}", self.0.number, self.0.of)
    }

    /// How many of an experiment's runs are this shard's.
    pub fn count(&self, runs: u32) -> u32 {
        self.0.count(runs)
    }

    /// The experiment's index of this shard's run at `place`.
    pub fn index(&self, place: u32) -> u32 {
        self.0.index(place)
    }

    /// The places of shards 1 to N among `files`, or all that is wrong with them.
    #[wasm_bindgen(js_name = mergeOrder)]
    pub fn merge_order(files: &JsValue) -> Outcome<Vec<u32>> {
        let files: Vec<ShardFile> = from_js("manifest", files).map_err(failure)?;
        formicary_experiments::merge_order(&files).map_err(failure)
    }
}
