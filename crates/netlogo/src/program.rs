//! A compiled model, which all of its worlds share, and the code that is compiled for it later.

use crate::code::native::{self, Linker};
use crate::code::{Function, Op, turns};
use crate::extensions::Maps;
use crate::files::{self, Folder};
use crate::interface::{Interface, blank_plot};
use crate::lower::{Unit, lower};
use crate::plots::{PlotCode, PlotDesign};
use crate::syntax::declarations::{Declared, Outline};
use crate::syntax::names::Names;
use crate::syntax::source::{Checked, Source};
use crate::syntax::tokens::Tokens;
use crate::syntax::tree::{Definition, Role};
use crate::syntax::usage::Usage;
use crate::syntax::{contexts, declarations, parser};
use crate::values::{Kind, Kinds, Literal};
use formicary_netlogo_file::{Code, ModelFile, WidgetKind};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::{Rc, Weak};

/// Code that stands alone is compiled to WebAssembly once its uses have earned this much.
const HOT: u32 = 64;
/// What one use earns if the code has a loop.
const LOOP_HEAT: u32 = 32;
const MOST_MODULES: usize = 2000;
/// Past this many, the snippets that are not hot are forgotten.
const MOST_SNIPPETS: usize = 4000;

/// Code that stands alone: a button's, a plot's, a user's command or a string that is run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Snippet {
    pub text: Rc<str>,
    /// What errors call it.
    pub name: Rc<str>,
    pub role: Role,
    pub kind: Kind,
    /// The local variables that it can read.
    pub inputs: Vec<Rc<str>>,
}

impl Snippet {
    /// The name of a string that a model runs.
    pub const STRING: &str = "a string";

    pub fn new(name: &str, text: &str, role: Role, kind: Kind) -> Self {
        Self { text: text.into(), name: name.into(), role, kind, inputs: Vec::new() }
    }

    pub(crate) fn is_string(&self) -> bool {
        *self.name == *Self::STRING
    }
}

/// Functions by number, which is how code names them to the runtime.
#[derive(Debug, Default)]
pub struct Registry {
    functions: RefCell<Vec<Weak<Function>>>,
    free: RefCell<Vec<usize>>,
}

impl Registry {
    pub fn reserve(&self) -> usize {
        self.free.borrow_mut().pop().unwrap_or_else(|| {
            self.functions.borrow_mut().push(Weak::new());
            self.functions.borrow().len() - 1
        })
    }

    pub fn enter(&self, function: &Rc<Function>) {
        self.functions.borrow_mut()[function.id] = Rc::downgrade(function);
    }

    #[inline]
    pub fn get(&self, id: usize) -> Rc<Function> {
        self.functions.borrow()[id].upgrade().expect("code that runs is held by its caller")
    }

    /// Frees the numbers of functions that nothing holds any more.
    fn sweep(&self) {
        let functions = self.functions.borrow();
        let gone = (0..functions.len()).filter(|&id| functions[id].strong_count() == 0);
        *self.free.borrow_mut() = gone.collect();
    }
}

/// How to compile a model.
#[derive(Clone)]
pub struct Options {
    /// The name of its file, for errors.
    pub name: String,
    /// The files that it includes and reads.
    pub folder: Rc<dyn Folder>,
    /// Without one, its code is interpreted.
    pub linker: Option<Rc<dyn Linker>>,
    /// Off only in tests, which compare the two.
    pub optimises: bool,
}

impl Default for Options {
    fn default() -> Self {
        let folder = Rc::new(BTreeMap::<String, Rc<[u8]>>::new());
        Self { name: "model.nlogo".to_owned(), folder, linker: None, optimises: true }
    }
}

/// A model, compiled.
pub struct Program {
    pub(crate) names: Names,
    pub(crate) interface: Interface,
    pub(crate) folder: Rc<dyn Folder>,
    pub(crate) maps: Maps,
    /// The strings and lists of all that has been compiled to WebAssembly.
    pub(crate) constants: RefCell<Vec<Literal>>,
    procedures: Vec<Rc<Function>>,
    /// Their trees, which code that is compiled later may take in.
    definitions: Vec<Definition>,
    /// Each procedure's own, without those that it calls.
    pub(crate) usages: Vec<Usage>,
    registry: Registry,
    /// Each with the heat that it has earned.
    snippets: RefCell<BTreeMap<Snippet, (Rc<Function>, u32)>>,
    linker: Option<Rc<dyn Linker>>,
    /// The places of each module's functions in the engine's table.
    modules: RefCell<Vec<Range<usize>>>,
    optimises: bool,
}

impl Program {
    /// Compiles a model's code, its includes and its plots' code.
    pub fn compile(model: &ModelFile, options: &Options) -> formicary::Result<Rc<Self>> {
        let (interface, controls) = Interface::new(&options.name, model)?;
        let (mut names, outlines) = declare(model, options, controls)?;
        let definitions = outlines.iter().map(|outline| parser::parse_procedure(&names, outline));
        let definitions = definitions.collect::<Checked<Vec<_>>>()?;
        contexts::settle(&mut names, &definitions)?;
        let (registry, optimises) = (Registry::default(), options.optimises);
        let ids: Vec<usize> = definitions.iter().map(|_| registry.reserve()).collect();
        let unit = Unit {
            names: &names,
            procedures: &definitions,
            registry: &registry,
            snippet: None,
            optimises,
        };
        let procedure =
            |(definition, id): (_, usize)| lower(&unit, definition, id, names.procedures[id].kinds);
        let mut program = Self {
            procedures: definitions.iter().zip(ids).map(procedure).collect(),
            usages: definitions.iter().map(|own| Usage::of(&own.body)).collect(),
            definitions,
            names,
            interface,
            folder: options.folder.clone(),
            maps: Maps::default(),
            constants: RefCell::default(),
            registry,
            snippets: RefCell::default(),
            linker: options.linker.clone(),
            modules: RefCell::default(),
            optimises,
        };
        let mut own = program.procedures.clone();
        program.interface.plots = program.plots(model, &mut own)?;
        program.link(&own);
        Ok(Rc::new(program))
    }

    /// Compiles the plots' code, and adds it to `functions`.
    fn plots(
        &self,
        model: &ModelFile,
        functions: &mut Vec<Rc<Function>>,
    ) -> Checked<Vec<PlotDesign>> {
        let mut compile = |name: String, setup: &Option<Code>, update: &Option<Code>| {
            let [setup, update] = [("setup", setup), ("update", update)].map(|(part, code)| {
                let name = format!("the {part} code of {name}");
                let snippet =
                    |code: &Code| Snippet::new(&name, &code.text, Role::Command, Kind::Observer);
                code.as_ref().map(|code| self.compile_snippet(snippet(code))).transpose()
            });
            let code = PlotCode { setup: setup?, update: update? };
            functions.extend(code.setup.iter().chain(&code.update).cloned());
            Checked::Ok(code)
        };
        let mut designs = Vec::new();
        for widget in &model.widgets {
            let WidgetKind::Plot(plot) = &widget.kind else { continue };
            let blank = blank_plot(plot, model.version.major >= 7);
            let code = compile(format!("the plot \"{}\"", blank.name), &plot.setup, &plot.update)?;
            let pen_code = plot.pens.iter().map(|pen| {
                compile(
                    format!("the pen \"{}\" of \"{}\"", pen.name, blank.name),
                    &pen.setup,
                    &pen.update,
                )
            });
            designs.push(PlotDesign { pen_code: pen_code.collect::<Checked<_>>()?, code, blank });
        }
        Ok(designs)
    }

    /// Compiles functions to WebAssembly, if there is a linker.
    fn link(&self, outermost: &[Rc<Function>]) {
        let Some(linker) = self.linker.as_deref() else { return };
        let (mut constants, mut modules) = (self.constants.borrow_mut(), self.modules.borrow_mut());
        let mut functions = Vec::new();
        outermost.iter().for_each(|function| function.gather(&mut functions));
        if modules.len() < MOST_MODULES
            && let Some(places) =
                native::compile(linker, &functions, &self.registry, constants.len())
        {
            constants
                .extend(functions.iter().flat_map(|function| function.constants.iter().cloned()));
            modules.push(places);
        }
    }

    /// Whether the model's procedures run as WebAssembly, and are not interpreted.
    pub fn is_native(&self) -> bool {
        self.linker.is_some() && self.procedures.iter().all(|own| own.native.get().is_some())
    }

    /// Whether it has a command procedure of this name that takes no input.
    pub fn has_command(&self, name: &str) -> bool {
        self.names
            .procedures
            .iter()
            .any(|own| *own.name == *name && own.inputs == 0 && !own.reports)
    }

    pub(crate) fn function(&self, id: usize) -> Rc<Function> {
        self.registry.get(id)
    }

    /// The version of a function that takes turns under `ask-concurrent`.
    pub(crate) fn in_turns(&self, function: &Rc<Function>) -> Rc<Function> {
        if function.in_turns.get().is_none() {
            self.rewrite_for_turns(function);
        }
        function.in_turns.get().expect("it has just been made").clone()
    }

    /// Makes that version of a function, and of each procedure that it can reach in its turns.
    fn rewrite_for_turns(&self, function: &Rc<Function>) {
        let (mut waiting, mut ids) = (vec![function.clone()], BTreeMap::new());
        while let Some(own) = waiting.pop() {
            if own.in_turns.get().is_none() && !ids.contains_key(&own.id) {
                ids.insert(own.id, self.registry.reserve());
                waiting.extend(turns::callees(&own).map(|id| self.function(id as usize)));
            }
        }
        let version_of = |id: u32| {
            let made = self.procedures[id as usize].in_turns.get();
            made.map_or_else(|| ids[&(id as usize)], |version| version.id) as u32
        };
        let mut to_link = Vec::new();
        for (&id, &version_id) in &ids {
            let own = self.function(id);
            let version = Rc::new(turns::rewrite(&own, version_id, &version_of));
            self.registry.enter(&version);
            let is_string = own.snippet.as_ref().is_some_and(|own| own.is_string());
            to_link.extend((!is_string || own.native.get().is_some()).then(|| version.clone()));
            own.in_turns.get_or_init(|| version);
        }
        if !to_link.is_empty() {
            self.link(&to_link);
        }
    }

    fn parse(&self, snippet: &Snippet) -> Checked<(Definition, Kinds)> {
        let tokens = Tokens::read(&Source::new(&snippet.name, &snippet.text))?;
        let definition = parser::parse_alone(&self.names, &tokens, snippet.role, &snippet.inputs)?;
        let kinds = contexts::check(&self.names, &definition, snippet.kind.into())?;
        Ok((definition, kinds))
    }

    /// Checks a snippet, and gives its usage with that of all it calls.
    pub(crate) fn usage(&self, snippet: &Snippet) -> Checked<Usage> {
        Ok(Usage::of(&self.parse(snippet)?.0.body).with_calls(&self.usages))
    }

    /// What a world's state calls a source. Renaming the model's file must not change that.
    pub(crate) fn lasting_name<'a>(&self, source: &'a Source) -> &'a str {
        if source.name == self.interface.name { "" } else { &source.name }
    }

    fn compile_snippet(&self, snippet: Snippet) -> Checked<Rc<Function>> {
        let (definition, kinds) = self.parse(&snippet)?;
        let unit = Unit {
            names: &self.names,
            procedures: &self.definitions,
            registry: &self.registry,
            snippet: Some(Rc::new(snippet)),
            optimises: self.optimises,
        };
        Ok(lower(&unit, &definition, self.registry.reserve(), kinds))
    }

    /// A snippet's function, for one use.
    pub(crate) fn snippet(&self, snippet: Snippet) -> Checked<Rc<Function>> {
        let mut snippets = self.snippets.borrow_mut();
        if !snippets.contains_key(&snippet) {
            if snippets.len() >= MOST_SNIPPETS {
                snippets.retain(|_, (function, _)| function.native.get().is_some());
                self.registry.sweep();
            }
            snippets.insert(snippet.clone(), (self.compile_snippet(snippet.clone())?, 0));
        }
        let (function, heat) = snippets.get_mut(&snippet).expect("it has just been added");
        if *heat < HOT {
            let has_loop = function.ops.iter().any(|op| matches!(op, Op::Loop(_)));
            // Code from outside is not run in bulk, so one loop in it is worth compiling at once.
            let is_from_outside = !snippet.is_string();
            *heat += if !has_loop {
                1
            } else if is_from_outside {
                HOT
            } else {
                LOOP_HEAT
            };
            if *heat >= HOT {
                self.link(std::slice::from_ref(function));
            }
        }
        Ok(function.clone())
    }

    /// The anonymous procedure that starts at a place in a source, for restoring a snapshot.
    pub(crate) fn lambda(
        &self,
        snippet: Option<Snippet>,
        source: &str,
        at: u32,
    ) -> Option<Rc<Function>> {
        let outermost = match snippet {
            Some(snippet) => vec![self.snippet(snippet).ok()?],
            None => self.procedures.clone(),
        };
        let mut functions = Vec::new();
        outermost
            .iter()
            .flat_map(|own| &own.lambdas)
            .for_each(|lambda| lambda.gather(&mut functions));
        functions
            .into_iter()
            .find(|own| own.position.at == at && self.lasting_name(&own.position.source) == source)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Some(linker) = &self.linker {
            self.modules.take().into_iter().for_each(|places| linker.release(places));
        }
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.interface.name)
    }
}

/// Reads the declarations of a model's code and of its includes.
pub(crate) fn declare(
    model: &ModelFile,
    options: &Options,
    controls: Vec<Declared>,
) -> Checked<(Names, Vec<Outline>)> {
    let version = (model.version.major, model.version.minor);
    let mut include = |from: &str, path: &str| included(options, from, path);
    declarations::declare(version, controls, sources(model, options), &mut include)
}

fn sources(model: &ModelFile, options: &Options) -> Vec<Rc<Source>> {
    let source = |name: String, code: &Code, first_line| {
        Rc::new(Source { name, text: code.text.clone(), first_line })
    };
    let own = source(options.name.clone(), &model.code, model.code.line);
    let dynamics = model.system_dynamics.iter();
    [own]
        .into_iter()
        .chain(dynamics.map(|code| source("the system dynamics diagram".into(), code, 1)))
        .collect()
}

/// An included file is looked for beside the one that includes it, and then beside the model.
fn included(options: &Options, from: &str, path: &str) -> Result<Rc<Source>, String> {
    let beside =
        from.rsplit_once('/').filter(|_| from != options.name).map_or("", |(folder, _)| folder);
    let read = |folder| {
        let name = files::resolve(folder, path);
        let bytes = files::read_given(&*options.folder, &name)?;
        Some(Source::new(&name, &files::text_of(&bytes)))
    };
    read(beside).or_else(|| read("")).ok_or_else(|| files::missing(path))
}
