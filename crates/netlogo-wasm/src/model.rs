//! A NetLogo model for sessions, as JavaScript holds it.

use crate::{EngineLinker, ScriptFolder, experiment};
use formicary::snapshot::decode;
use formicary_bindings::{Model, RawEvaluator};
use formicary_convert::{Outcome, failure, from_js, to_js};
use formicary_netlogo::{Folder, Host, NetLogoModel, Sources};
use js_sys::Function;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// A compiled model.
#[wasm_bindgen]
pub struct RawNetLogo(NetLogoModel);

#[wasm_bindgen]
impl RawNetLogo {
    /// `print` gets what the model prints, and `read` gives the files that `sources` lack.
    #[wasm_bindgen(constructor)]
    pub fn new(sources: &JsValue, print: Function, read: Option<Function>) -> Outcome<Self> {
        let mut host = Host::default();
        host.linker = Some(Rc::new(EngineLinker));
        host.folder = read.map(|read| Rc::new(ScriptFolder::new(read)) as Rc<dyn Folder>);
        // A printer that throws must not change the run.
        host.printer = Some(Rc::new(move |text| _ = print.call1(&JsValue::NULL, &text.into())));
        let model = from_js("options", sources).and_then(|own| NetLogoModel::new(own, host));
        model.map(Self).map_err(failure)
    }

    /// A handle for a dispatcher or an experiment.
    pub fn model(&self) -> Model {
        Model::of(self.0.clone())
    }

    /// A hash of its code and of the files that it has.
    pub fn hash(&self) -> String {
        self.0.hash()
    }

    /// The layout of its widgets, as JSON, for a page that shows its runs to a user from now on.
    pub fn attend(&self) -> String {
        self.0.attend()
    }

    /// The names of its BehaviorSpace experiments.
    pub fn experiments(&self) -> Vec<String> {
        self.0.experiments()
    }

    /// That of the experiment which it was compiled for.
    pub fn outline(&self) -> Outcome<JsValue> {
        Ok(to_js(&self.0.outline()))
    }

    /// Makes an evaluator's later runs by that experiment's rules. `keep` gets the files they write.
    #[wasm_bindgen(js_name = takeRuns)]
    pub fn take_runs(&self, evaluator: &mut RawEvaluator, keep: Option<Function>) {
        let model = self.0.clone();
        evaluator.inner().run_with(move |run| experiment::evaluate(&model, run, keep.as_ref()));
    }

    /// Its strings that could be paths within its folder.
    #[wasm_bindgen(js_name = possiblePaths)]
    pub fn possible_paths(&self) -> Vec<String> {
        self.0.possible_paths()
    }

    /// Reads a file now, so that it is part of the hash and of saves.
    #[wasm_bindgen(js_name = readAhead)]
    pub fn read_ahead(&self, path: &str) {
        self.0.read_ahead(path);
    }
}

/// The sources that a saved session holds, or `undefined`.
#[wasm_bindgen(js_name = savedSources)]
pub fn saved_sources(file: &[u8]) -> Outcome<JsValue> {
    let Some(bytes) = formicary_session::sources_of(file).map_err(failure)? else {
        return Ok(JsValue::UNDEFINED);
    };
    Ok(to_js(&decode::<Sources>(&bytes).map_err(failure)?))
}
