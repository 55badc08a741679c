//! A NetLogo world without a session around it, for the conformance suites and the compiler's tests.

use crate::{EngineLinker, ScriptFolder};
use formicary_netlogo::{Linker, Options, Program, Stream, Workspace};
use formicary_netlogo_file::{ModelFile, Preview};
use js_sys::Function;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// A compiled model.
#[wasm_bindgen]
pub struct RawProgram {
    file: ModelFile,
    program: Rc<Program>,
}

#[wasm_bindgen]
impl RawProgram {
    /// Compiles a model's file. `read` gives the files beside it. A `plain` program is interpreted
    /// and not optimised.
    #[wasm_bindgen(constructor)]
    pub fn new(name: String, text: &str, read: Function, plain: bool) -> Result<Self, JsError> {
        let file = formicary_netlogo_file::read(text)?;
        let linker = (!plain).then(|| Rc::new(EngineLinker) as Rc<dyn Linker>);
        let options =
            Options { name, folder: Rc::new(ScriptFolder::new(read)), linker, optimises: !plain };
        Ok(Self { program: Program::compile(&file, &options)?, file })
    }

    /// Whether its procedures run as WebAssembly.
    #[wasm_bindgen(getter, js_name = isNative)]
    pub fn is_native(&self) -> bool {
        self.program.is_native()
    }

    /// The commands that make its picture in NetLogo's library.
    #[wasm_bindgen(getter)]
    pub fn preview(&self) -> String {
        match &self.file.preview {
            Preview::Custom(code) => code.text.clone(),
            _ => Preview::DEFAULT_COMMANDS.to_owned(),
        }
    }

    /// A world as it is when the model has just been opened.
    pub fn open(&self, seed: i32) -> Result<RawWorkspace, JsError> {
        let stream = if self.file.version.major < 7 { Stream::Six } else { Stream::Seven };
        Ok(RawWorkspace(Workspace::new(&self.program, stream, seed)?))
    }

    /// The world that a snapshot holds.
    pub fn restore(&self, snapshot: &[u8]) -> Result<RawWorkspace, JsError> {
        Ok(RawWorkspace(Workspace::restore(&self.program, snapshot)?))
    }
}

/// One world of a [`RawProgram`].
#[wasm_bindgen]
pub struct RawWorkspace(Workspace);

#[wasm_bindgen]
impl RawWorkspace {
    /// Checks commands without running them.
    pub fn check(&self, commands: &str) -> Result<(), JsError> {
        Ok(self.0.check("the command", commands)?)
    }

    /// Has the observer run commands.
    pub fn command(&mut self, commands: &str) -> Result<(), JsError> {
        Ok(self.0.command("the command", commands).map(drop)?)
    }

    /// A reporter's value, as `write` prints it.
    pub fn evaluate(&mut self, reporter: &str) -> Result<String, JsError> {
        Ok(self.0.evaluate("the reporter", reporter)?)
    }

    /// What `export-world` would write.
    #[wasm_bindgen(js_name = exportWorld)]
    pub fn export_world(&mut self) -> Result<String, JsError> {
        Ok(self.0.export_world()?)
    }

    /// Its whole state.
    pub fn snapshot(&self) -> Vec<u8> {
        self.0.snapshot()
    }
}
