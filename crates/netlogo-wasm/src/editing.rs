//! What the page's editor and Guide ask of a model's file, and the finding of endless loops.

use crate::ScriptFolder;
use formicary_convert::{Outcome, failure, to_js};
use formicary_netlogo::{CodeTab, LongLoop};
use js_sys::{Date, Function};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Loops are not worth a message until a tick or a command has run for this many milliseconds.
const PATIENCE: f64 = 100.0;

/// A model's file while its code is edited.
#[wasm_bindgen]
pub struct RawCodeTab(CodeTab);

#[wasm_bindgen]
impl RawCodeTab {
    /// Reads a model's file.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, text: &str) -> Outcome<Self> {
        CodeTab::new(name, text).map(Self).map_err(failure)
    }

    /// The file's code, until other code has been reviewed.
    pub fn code(&self) -> String {
        self.0.file().code.text.clone()
    }

    /// The line of the file on which the code starts.
    #[wasm_bindgen(js_name = firstLine)]
    pub fn first_line(&self) -> u32 {
        self.0.file().code.line
    }

    /// The Info tab.
    pub fn info(&self) -> String {
        self.0.file().info.clone()
    }

    /// The mistakes in this code and in what it includes, which `read` gives.
    pub fn review(&mut self, code: &str, read: Function) -> JsValue {
        to_js(&self.0.review(code, Rc::new(ScriptFolder::new(read))))
    }

    /// Whether a line for the command line is a reporter, or else its mistake.
    #[wasm_bindgen(js_name = reviewLine)]
    pub fn review_line(&self, line: &str, runners: &str) -> JsValue {
        self.0.review_line(line, runners).map_or_else(|remark| to_js(&remark), JsValue::from)
    }

    /// Every word that has a meaning.
    pub fn words(&self) -> JsValue {
        to_js(&self.0.words())
    }
}

/// The text of a model's file with other code.
#[wasm_bindgen(js_name = withCode)]
pub fn with_code(text: &str, code: &str) -> Outcome<String> {
    formicary_netlogo_file::with_code(text, code).map_err(failure)
}

/// While a tick or a command goes on and on, `tell` is given the place of the loop that it is in.
#[wasm_bindgen(js_name = watchLoops)]
pub fn watch_loops(tell: Function) {
    let mut began = 0.0;
    formicary_netlogo::watch_loops(move |long: &LongLoop| {
        if long.is_first {
            began = Date::now();
        } else if Date::now() - began > PATIENCE {
            _ = tell.call1(&JsValue::NULL, &to_js(&long.located()));
        }
    });
}
