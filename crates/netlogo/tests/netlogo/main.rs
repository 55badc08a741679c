//! The language, interpreted. tests/netlogo at the project's root runs it as WebAssembly.

mod damage;
mod importing;
mod language;
mod older;
mod parsing;

use formicary::Result;
use formicary_netlogo::{Options, Program, Stream, Workspace};
use std::rc::Rc;

/// A model with no code: a torus from -5 to 5, and one plot.
const BLANK: &str = include_str!("blank.nlogo");

fn compile_for(version: &str, code: &str, options: Options) -> Result<Rc<Program>> {
    let file =
        formicary_netlogo_file::read(&format!("{code}\n{}", BLANK.replace("6.4.0", version)))?;
    Program::compile(&file, &Options { name: "case.nlogo".to_owned(), ..options })
}

fn compile(code: &str) -> Result<Rc<Program>> {
    compile_for("6.4.0", code, Options::default())
}

fn open(program: &Rc<Program>) -> Workspace {
    Workspace::new(program, Stream::Six, 1).unwrap()
}
