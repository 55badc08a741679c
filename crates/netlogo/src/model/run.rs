//! One run of a NetLogo model.

use super::looking::{self, Look};
use super::pressing::Hands;
use super::{Parts, controls, frame_rate, measures};
use super::{dashboard, describing, inspecting, picture, tables};
use crate::primitives::asking::Question;
use crate::program::Snippet;
use crate::values::{Kind, Value as Word};
use crate::workspace::{Ending, Workspace};
use crate::world::World;
use formicary::display::{Coordinates, Dashboard, Decorations};
use formicary::random::short_seed;
use formicary::snapshot::Fingerprint;
use formicary::tables::{Page, WORLD_TABLES};
use formicary::{
    Action, Error, ErrorCode, Inspection, Lattice, Notice, OddSection, Reported, Result, Scene,
    Simulation, StoreName, Target, Value, Values, View,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

/// What tells an agent from the others of its kind, in every copy of a world.
type AgentKey = (u64, u64, usize);

/// Those who have left a turtle, patch or link forever button by `stop`.
pub type Resting = BTreeSet<AgentKey>;

const MOST_NOTICES: usize = 20;

/// What `user-message` has said. No code can read it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Messages {
    pub count: u64,
    latest: Vec<Notice>,
}

/// How far the go code has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// These are the session's ticks. NetLogo's own counter can be reset, or left alone.
    calls: u64,
    /// Whether the last call ended by `stop`.
    has_stopped: bool,
    resting: Resting,
}

pub struct Run {
    pub(super) model: Rc<Parts>,
    pub(super) workspace: Workspace,
    pub(super) seed: u64,
    /// As the user has set them. The model's code may have changed their variables since, but a
    /// Reset must begin as the run did.
    pub(super) params: Values,
    pub(super) progress: Progress,
    pub(super) hands: Hands,
    pub(super) messages: Messages,
    /// The rank of the intervention that has failed, by which a page finds it in the log.
    pub(super) failed_rank: Option<u64>,
}

/// The number that `random-seed` is given.
fn netlogo_seed(seed: u64) -> i32 {
    short_seed(seed) as i32
}

fn key_of(world: &World, agent: Word) -> AgentKey {
    match Kind::of(agent) {
        Kind::Link => world.links.key(&world.turtles, agent),
        Kind::Turtle => (world.turtles.who(agent) as u64, 0, 0),
        _ => (agent.slot() as u64, 0, 0),
    }
}

/// Runs commands once, by the observer or by every agent of a kind.
pub(super) fn round(
    model: &Parts,
    workspace: &mut Workspace,
    commands: &Snippet,
    resting: &mut Resting,
) -> Result<Ending> {
    let ending = match commands.kind {
        Kind::Observer => workspace.perform(commands.clone()),
        _ => round_of_agents(workspace, commands, resting),
    };
    let printed = workspace.take_printed();
    if let Some(printer) = model.printer.as_ref().filter(|_| !printed.is_empty()) {
        printer(&printed);
    }
    // A plot's code can ask a question without ending the commands that update the plot.
    workspace.machine.user.question.take_if(|_| ending.is_ok());
    ending
}

/// An agent that stops takes no further part, and the button stops when none is left.
fn round_of_agents(
    workspace: &mut Workspace,
    commands: &Snippet,
    resting: &mut Resting,
) -> Result<Ending> {
    let takes_part = |world: &World, agent| !resting.contains(&key_of(world, agent));
    let stopped = workspace.perform_in_turns(commands.clone(), takes_part)?;
    let machine = &mut workspace.machine;
    let everyone = machine.members(Word::breed(commands.kind, 0));
    let (everyone, world) = (machine.work.take(everyone), &machine.world);
    let living = stopped.into_iter().filter(|&agent| !world.is_dead(agent));
    resting.extend(living.map(|agent| key_of(world, agent)));
    if everyone.iter().any(|&agent| !resting.contains(&key_of(world, agent))) {
        return Ok(Ending::Finished);
    }
    resting.clear();
    Ok(Ending::Stopped)
}

impl Run {
    /// A run around a world, in which nothing has been pressed or said.
    pub(super) fn new(
        model: &Rc<Parts>,
        mut workspace: Workspace,
        seed: u64,
        params: Values,
    ) -> Self {
        workspace.machine.user.is_present = model.is_attended();
        workspace.machine.user.experiment =
            model.experiment.as_ref().map(|own| own.run_of(&params));
        Self {
            model: model.clone(),
            workspace,
            seed,
            params,
            progress: Progress::default(),
            hands: Hands::default(),
            messages: Messages::default(),
            failed_rank: None,
        }
    }

    /// Sets the parameters and the seed, and runs the set-up code with these answers. If it asks
    /// for another, the run waits at that point.
    pub(super) fn start(
        model: &Rc<Parts>,
        seed: u64,
        params: Values,
        answers: Vec<String>,
    ) -> Result<Self> {
        let params = model.declaration.complete_params(&params)?;
        let mut workspace = Workspace::new(&model.program, model.stream, netlogo_seed(seed))?;
        let of_buttons = model.button_warnings.iter().filter(|_| !model.is_attended());
        for warning in of_buttons.chain(&model.warnings) {
            workspace.machine.output.warn(warning.clone());
        }
        workspace.machine.user.answers = answers.clone().into();
        let mut run = Self::new(model, workspace, seed, params);
        let controls = &model.declaration.inputs[..model.program.interface.controls.len()];
        for (place, input) in controls.iter().enumerate() {
            let value = run.params[&input.name].clone();
            if value != input.value {
                run.set_control(place, &value, false);
            }
        }
        if let Some(experiment) = &model.experiment {
            experiment.prepare(&mut run.workspace, &run.params)?;
        }
        let outcome = model.setup.as_ref().map_or(Ok(()), |setup| run.press(&setup.snippet));
        run.gather_messages();
        let machine = &mut run.workspace.machine;
        run.hands.setup_answers = machine.user.has_lacked_answer.then_some(answers);
        match outcome {
            Err(error) if machine.user.question.is_none() => return Err(error),
            Err(error) if !model.is_attended() => {
                machine.output.warn(format!("The set-up code has not finished: {error}"));
            }
            _ => {}
        }
        Ok(run)
    }

    /// Refuses to go on from set-up code that waits for an answer.
    pub(super) fn leave_setup(&mut self) -> Result {
        if let Some(Question { text, .. }) = &self.workspace.machine.user.question {
            let message = format!(
                "the set-up code asks \"{text}\" and has no answer; give one at tick 0, by the \
                 intervention answer"
            );
            return Err(Error::new(ErrorCode::Model, message));
        }
        self.hands.setup_answers = None;
        Ok(())
    }

    fn set_control(&mut self, place: usize, value: &Value, is_under_way: bool) {
        let (model, machine) = (&self.model, &mut self.workspace.machine);
        // An experiment's own parameters have no control, and act only at the start.
        let Some(control) = model.program.interface.controls.get(place) else { return };
        let literal = controls::literal_for(control, value);
        machine.globals[place] = literal.to_value(&mut machine.heap);
        let (name, parameter) = (&model.declaration.inputs[place].name, &model.parameters[place]);
        let can_be_pressed = parameter.is_for_button && model.is_attended();
        if !can_be_pressed && let Some(doubt) = parameter.reader.doubt(name, is_under_way) {
            machine.output.warn(doubt);
        }
    }

    /// Runs commands as a button that has just been pressed. Those who had stopped begin again.
    pub(super) fn press(&mut self, commands: &Snippet) -> Result {
        self.workspace.machine.clock.forget_runs();
        self.progress.resting.clear();
        round(&self.model, &mut self.workspace, commands, &mut Resting::new()).map(drop)
    }

    /// Runs the go code, unless it is up, and then each forever button that is held.
    fn take_tick(&mut self) -> Result {
        self.leave_setup()?;
        let model = self.model.clone();
        if model.go.is_none() && self.hands.held.is_empty() {
            let message = "the model has no procedure called go, and no forever button that works \
                without the mouse, so give it go code";
            return Err(Error::new(ErrorCode::Model, message));
        }
        self.workspace.machine.clock.wait(1.0 / frame_rate(&model.file));
        let go_goes_on = match model.go.as_ref().filter(|_| !self.hands.go_is_up) {
            Some(go) => {
                let resting = &mut self.progress.resting;
                round(&model, &mut self.workspace, &go.snippet, resting)? == Ending::Finished
            }
            None => false,
        };
        self.run_held(|_| true)?;
        self.finish_click();
        let others_go_on = self.holds_timed_button();
        self.hands.go_is_up = !go_goes_on && others_go_on;
        self.progress.has_stopped = !go_goes_on && !others_go_on;
        self.progress.calls += 1;
        Ok(())
    }

    fn gather_messages(&mut self) {
        let Messages { count, latest } = &mut self.messages;
        for text in self.workspace.machine.user.messages.drain(..) {
            *count += 1;
            latest.push(Notice { tick: self.progress.calls, text });
        }
        latest.drain(..latest.len().saturating_sub(MOST_NOTICES));
    }
}

impl Simulation for Run {
    fn tick(&self) -> u64 {
        self.progress.calls
    }

    fn time(&self) -> f64 {
        self.workspace.machine.clock.ticks.unwrap_or(self.progress.calls as f64)
    }

    fn lattice(&self) -> Lattice {
        picture::lattice(&self.workspace.machine.world.space)
    }

    fn params(&self) -> Values {
        self.params.clone()
    }

    fn step(&mut self) -> Result {
        let outcome = self.take_tick();
        self.gather_messages();
        outcome
    }

    fn stopped(&self) -> bool {
        self.progress.has_stopped
    }

    fn reset(&mut self) -> Result {
        *self = Self::start(&self.model, self.seed, self.params.clone(), Vec::new())?;
        Ok(())
    }

    fn set_param(&mut self, name: &str, value: &Value, _rank: u64) -> Result {
        self.model.declaration.input(name)?.check(value)?;
        self.params.insert(name.to_owned(), value.clone());
        if let Some(place) = self.model.place_of(name) {
            self.set_control(place, value, true);
        }
        Ok(())
    }

    fn intervene(&mut self, action: &Action, rank: u64) -> Result<bool> {
        let outcome = self.act(action);
        self.gather_messages();
        self.failed_rank = outcome.is_err().then_some(rank);
        outcome.map(|()| true)
    }

    fn reseed(&mut self, seed: u64) {
        let (machine, seed) = (&mut self.workspace.machine, netlogo_seed(seed));
        machine.random.reseed(seed);
        machine.plots.random.reseed(seed);
        machine.clock.reseed(seed);
    }

    fn measure(&mut self) -> Result<Vec<f64>> {
        Ok(self.model.measures.read(&mut self.workspace))
    }

    fn report(&mut self, code: &str) -> Result<Reported> {
        let look = Look::new(&self.model.program, &measures::report_name(code), code)?;
        look.at(&mut self.workspace, looking::reported)
    }

    fn draw(&mut self, _view: &View) -> Scene {
        picture::scene(&self.model, &self.workspace.machine)
    }

    fn decorations(&mut self, _view: &View) -> Result<Option<Decorations>> {
        Ok(Some(picture::decorations(&self.model, &self.workspace.machine)))
    }

    fn dashboard(&mut self) -> Result<Option<Dashboard>> {
        let model = self.model.clone();
        let mut dashboard = dashboard::dashboard(&model, &mut self.workspace);
        dashboard.widgets = model.gauges.get().map(|gauges| self.widget_state(gauges));
        Ok(Some(dashboard))
    }

    fn notices(&self) -> Vec<Notice> {
        self.messages.latest.clone()
    }

    fn coordinates(&self) -> Option<Coordinates> {
        Some(picture::coordinates(&self.workspace.machine.world.space))
    }

    fn inspect(&mut self, target: Target) -> Option<Inspection> {
        inspecting::inspect(&mut self.workspace.machine, target)
    }

    fn stores(&self) -> Vec<StoreName> {
        inspecting::stores(&self.workspace.machine.world)
    }

    fn store_values(&self, store: &StoreName) -> Option<Vec<f64>> {
        inspecting::store_values(&self.workspace.machine.world, store)
    }

    fn table(&mut self, name: &str, wanted: Range<usize>) -> Result<Page> {
        let mut kinds = [Kind::Turtle, Kind::Patch, Kind::Link].into_iter();
        let kind = kinds.find(|kind| kind.plural() == name);
        let kind = kind.ok_or_else(|| Error::unknown("table", name, WORLD_TABLES))?;
        let page = tables::table(&self.workspace.machine, kind, wanted);
        self.workspace.checked(page)
    }

    fn describe(&self) -> Vec<OddSection> {
        describing::describe(&self.model, &self.workspace.machine.world, &self.params)
    }

    fn export_world(&mut self) -> Result<String> {
        self.workspace.export_world()
    }

    fn written_files(&self) -> Vec<(&str, &[u8])> {
        let written = self.workspace.machine.files.written.iter();
        written.filter_map(|(path, text)| Some((&**path, text.as_ref()?.as_bytes()))).collect()
    }

    fn snapshot(&mut self) -> Result<Vec<u8>> {
        Ok(self.to_bytes())
    }

    fn fingerprint(&mut self) -> Result<Fingerprint> {
        Ok(self.hash_parts())
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.workspace.take_warnings()
    }
}
