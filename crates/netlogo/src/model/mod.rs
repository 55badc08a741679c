//! A NetLogo model under a session, which gives it rewinding, forks, forecasts, saves and sweeps.

mod buttons;
mod commands;
mod controls;
mod dashboard;
mod describing;
mod experiment;
mod inspecting;
mod layout;
mod looking;
mod measures;
mod naming;
mod pens;
mod picture;
mod pressing;
mod run;
mod shapes;
mod sources;
mod state;
mod tables;
mod widgets;

pub use experiment::{Outline, RUN_NUMBER, Recording, Row};
pub use sources::Sources;

use crate::code::native::Linker;
use crate::files::{self, Folder};
use crate::program::{Options, Program, Snippet};
use crate::random::Stream;
use crate::syntax::tree::Role;
use crate::syntax::usage::Usage;
use crate::values::Kind;
use buttons::{ButtonList, RUN};
use commands::{Commands, Finder};
use controls::{Parameter, Usages};
use experiment::Experiment;
use formicary::display::VectorShape;
use formicary::snapshot::{Fingerprint, encode};
use formicary::{
    Action, Acts, Blueprint, Declaration, Error, Input, Result, Setup, Simulation, Tool,
};
use formicary_netlogo_file::ModelFile;
use looking::Look;
use measures::Measures;
use run::Run;
use sources::KnownFiles;
use std::cell::OnceCell;
use std::rc::Rc;
use widgets::Gauge;

const UNNAMED: &str = "model.nlogo";
const USUAL_FRAME_RATE: f64 = 30.0;

/// What a model can be lent by the program that runs it.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Host {
    /// Has the files that are not among the model's [`Sources`].
    pub folder: Option<Rc<dyn Folder>>,
    /// Without one, the model's code is interpreted.
    pub linker: Option<Rc<dyn Linker>>,
    /// Gets what `print`, `show` and the like write. Ticks that are replayed print again.
    pub printer: Option<Rc<Printer>>,
}

/// Takes a piece of what a model prints, which need not end a line.
pub type Printer = dyn Fn(&str);

/// A NetLogo model that a session can run. A clone shares its compiled code.
///
/// Its parameters are its sliders, switches, choosers and input boxes. A tick is one call of its go
/// code, and the tool `command` has the observer run its argument `code`. Its other tools press its
/// buttons, move the mouse and answer its questions.
#[derive(Clone)]
pub struct NetLogoModel(Rc<Parts>);

/// What all runs of a model share.
struct Parts {
    /// Without their files, which are in `files`.
    sources: Sources,
    files: Rc<KnownFiles>,
    file: ModelFile,
    program: Rc<Program>,
    stream: Stream,
    setup: Option<Commands>,
    go: Option<Commands>,
    buttons: ButtonList,
    misses_startup: bool,
    experiment: Option<Experiment>,
    /// One for each widget, once a page shows them.
    gauges: OnceCell<Vec<Gauge>>,
    declaration: Declaration,
    /// In the order of the declared inputs: the controls in that of their global variables, and
    /// then an experiment's own.
    parameters: Vec<Parameter>,
    measures: Measures,
    shapes: Vec<VectorShape>,
    /// What each new run tells its user.
    warnings: Vec<String>,
    /// Those about the choice of set-up code and go code, which a page shows in its own way.
    button_warnings: Vec<String>,
    printer: Option<Rc<Printer>>,
}

impl NetLogoModel {
    /// The name in every NetLogo model's declaration, so that renaming a file orphans no saved run.
    pub const NAME: &str = "NetLogo model";

    /// Reads and compiles a model.
    pub fn new(mut sources: Sources, host: Host) -> Result<Self> {
        let name = sources.name.clone().unwrap_or_else(|| UNNAMED.to_owned());
        let file = formicary_netlogo_file::read(&sources.text)
            .map_err(|error| Error { message: format!("{name}: {error}"), ..error })?;
        let stream = stream_of(&sources, &file)?;
        let files = Rc::new(KnownFiles::new(std::mem::take(&mut sources.files), host.folder)?);
        let options =
            Options { name, folder: files.clone(), linker: host.linker, ..Options::default() };
        let program = Program::compile(&file, &options)?;

        let named = |name: &str| Experiment::new(name, &file, &program);
        let experiment = sources.experiment.as_deref().map(named).transpose()?;
        let of_experiment = experiment.as_ref().map(|own| own.code_with(&sources));
        let code = of_experiment.as_ref().unwrap_or(&sources);

        let mut finder = Finder::new(&file, &program);
        let setup = finder.setup(code.setup.as_deref())?;
        let go = finder.go(code.go.as_deref())?;
        let misses_startup = finder.leaves_out_startup(setup.as_ref());
        let button_warnings = finder.warnings;
        let buttons = ButtonList::new(&file, &program, setup.as_ref(), go.as_ref());
        let mut warnings = Vec::new();
        let measures = Measures::new(&file, &program, &code.reports, &mut warnings)?;

        let mut usages = Usages {
            setup: setup.as_ref().map(|own| own.usage.clone()).unwrap_or_default(),
            running: controls::running_usage(&file, &program, go.as_ref())?,
            measuring: measures.usage(),
            buttons: buttons.other_usage(),
        };
        if let Some(experiment) = &experiment {
            usages.measuring.add(&experiment.usage);
        }
        let tools = buttons.tools(&usages.with_procedures(&program));
        let of_controls = controls::parameters(&file, &program, stream, &usages).into_iter();
        let (inputs, parameters) =
            of_controls.chain(experiment.iter().flat_map(Experiment::parameters)).unzip();
        Ok(Self(Rc::new(Parts {
            declaration: declaration(&sources, &file, inputs, &measures, tools),
            shapes: shapes::convert(&file),
            printer: host.printer,
            sources,
            files,
            file,
            program,
            stream,
            setup,
            go,
            buttons,
            misses_startup,
            experiment,
            gauges: OnceCell::new(),
            button_warnings,
            parameters,
            measures,
            warnings,
        })))
    }

    /// A hash of all that decides its runs: its code, its stream, and the files that it has been
    /// given or has read so far. Its file's name and line ends are left out.
    pub fn hash(&self) -> String {
        let Parts { sources, files, stream, setup, go, .. } = &*self.0;
        let code = [setup, go].map(|own| own.as_ref().map(|commands| &commands.snippet));
        let mut hash = Fingerprint::default();
        hash.add("model", &(sources.text.replace("\r\n", "\n"), code, stream, &sources.reports));
        sources.experiment.iter().for_each(|name| hash.add("experiment", name));
        files.present().iter().for_each(|(path, content)| hash.add_bytes(path, content));
        hash.digest()
    }

    /// Gives the layout of its widgets as JSON, to a page that shows its runs to a user from now on.
    /// Their dashboards then say what the widgets show, and they ask before they choose a file.
    pub fn attend(&self) -> String {
        self.0.gauges.get_or_init(|| widgets::gauges(&self.0.file, &self.0.program));
        serde_json::to_string(&layout::layout(&self.0)).expect("all of its keys are text")
    }

    /// The strings in its code and controls that could be paths within its folder.
    pub fn possible_paths(&self) -> Vec<String> {
        let Parts { program, setup, go, .. } = &*self.0;
        let mut all = Usage::default();
        let outside = setup.iter().chain(go).map(|commands| &commands.usage);
        program.usages.iter().chain(outside).for_each(|usage| all.add(usage));
        for control in &program.interface.controls {
            control.choices.iter().chain([&control.value]).for_each(|own| all.add_texts(own));
        }
        let paths = all.texts.iter().map(|text| files::resolve("", text));
        paths.filter(|path| files::is_inside(path)).collect()
    }

    /// Reads a file from the host's folder now, so that it is part of the hash and of saves.
    pub fn read_ahead(&self, path: &str) {
        files::read_given(&*self.0.files, &files::resolve("", path));
    }
}

impl Parts {
    fn is_attended(&self) -> bool {
        self.gauges.get().is_some()
    }

    /// A parameter's place, which is also that of its global variable.
    fn place_of(&self, name: &str) -> Option<usize> {
        self.declaration.inputs.iter().position(|input| input.name == name)
    }
}

impl Blueprint for NetLogoModel {
    fn declaration(&self) -> &Declaration {
        &self.0.declaration
    }

    fn acts(&self, name: &str) -> Option<Acts> {
        self.0.parameters[self.0.place_of(name)?].reader.acts()
    }

    fn usual_range(&self, name: &str) -> Option<(f64, f64)> {
        self.0.parameters[self.0.place_of(name)?].range
    }

    fn has_short_seeds(&self) -> bool {
        true
    }

    fn shapes(&self) -> &[VectorShape] {
        &self.0.shapes
    }

    fn world_tables(&self) -> &[&str] {
        &formicary::tables::WORLD_TABLES
    }

    fn check_action(&self, action: &Action) -> Result {
        match (action.kind.as_str(), action.text("button")) {
            ("command", _) => Ok(self.0.program.usage(&command_of(action)).map(drop)?),
            ("press" | "hold", name) if name != RUN => {
                self.0.buttons.named(name)?.usage.as_ref().map(drop).map_err(Error::clone)
            }
            _ => Ok(()),
        }
    }

    fn sources(&self) -> Option<Vec<u8>> {
        Some(encode(&Sources { files: self.0.files.all(), ..self.0.sources.clone() }))
    }

    fn create(&self, setup: &Setup) -> Result<Box<dyn Simulation>> {
        if let Some(data) = setup.data.iter().find(|data| data.series().is_none()) {
            return Err(Error::bad_value(format!(
                "{} cannot be loaded into a NetLogo model, whose own code reads its files. A \
                 time series can set its sliders, as the drive (--drive)",
                data.name
            )));
        }
        Ok(Box::new(Run::start(&self.0, setup.seed, setup.params.clone(), Vec::new())?))
    }

    fn restore(&self, setup: &Setup, snapshot: &[u8]) -> Result<Box<dyn Simulation>> {
        Ok(Box::new(Run::restore(&self.0, setup.seed, snapshot)?))
    }
}

fn command_of(action: &Action) -> Snippet {
    Snippet::new("the command", action.text("code"), Role::TopLevel, Kind::Observer)
}

fn stream_of(sources: &Sources, file: &ModelFile) -> Result<Stream> {
    match sources.netlogo.unwrap_or(file.version.major.clamp(6, 7)) {
        6 => Ok(Stream::Six),
        7 => Ok(Stream::Seven),
        other => Err(Error::bad_value(format!("netlogo must be 6 or 7, not {other}"))),
    }
}

fn frame_rate(file: &ModelFile) -> f64 {
    Some(file.view.frame_rate).filter(|&rate| rate > 0.0).unwrap_or(USUAL_FRAME_RATE)
}

fn declaration(
    sources: &Sources,
    file: &ModelFile,
    inputs: Vec<Input>,
    measures: &Measures,
    tools: Vec<Tool>,
) -> Declaration {
    let stem = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
    Declaration {
        name: NetLogoModel::NAME.to_owned(),
        title: sources.name.as_deref().map(stem),
        about: describing::purpose(&file.info).next().unwrap_or_default(),
        inputs,
        measures: measures.declared(),
        tools,
        speed: Some(frame_rate(file)),
        painter: Some(picture::PAINTER.to_owned()),
        ..Declaration::default()
    }
}
