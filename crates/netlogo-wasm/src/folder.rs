//! A model's files, as a JavaScript function gives them.

use formicary_netlogo::Folder;
use js_sys::{Error, Function, Uint8Array};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};

/// A folder whose files a function reads.
pub struct ScriptFolder {
    read: Function,
    failures: RefCell<Vec<String>>,
}

impl ScriptFolder {
    /// `read` takes a path, and gives a `Uint8Array` or `undefined`. It throws if it cannot tell.
    pub fn new(read: Function) -> Self {
        Self { read, failures: RefCell::default() }
    }

    fn note_failure(&self, path: &str, thrown: &JsValue) {
        let cause = thrown.dyn_ref::<Error>().map(|error| format!(": {}", error.message()));
        let cause = cause.unwrap_or_default();
        let failure = format!("{path} could not be read, so the model finds no such file{cause}");
        self.failures.borrow_mut().push(failure);
    }
}

impl Folder for ScriptFolder {
    fn read(&self, path: &str) -> Option<Rc<[u8]>> {
        let result = self.read.call1(&JsValue::UNDEFINED, &path.into());
        let bytes = result.inspect_err(|thrown| self.note_failure(path, thrown)).ok()?;
        Some(bytes.dyn_into::<Uint8Array>().ok()?.to_vec().into())
    }

    fn take_failures(&self) -> Vec<String> {
        self.failures.take()
    }
}
