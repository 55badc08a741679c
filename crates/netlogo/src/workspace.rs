//! One world of a compiled model, and all that can be done to it from outside.

use crate::fault::{Fault, Outcome};
use crate::lower::STOPPED;
use crate::machine::{Machine, Style};
use crate::program::{Program, Snippet};
use crate::random::Stream;
use crate::snapshot::Snapshot;
use crate::syntax::tree::Role;
use crate::values::{Kind, Value};
use crate::world::World;
use formicary::{Error, ErrorCode, Result};
use std::rc::Rc;

/// A NetLogo world that takes commands, as NetLogo's own headless workspace does.
#[derive(Debug)]
pub struct Workspace {
    pub(crate) machine: Box<Machine>,
}

/// How some commands ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// At their end.
    Finished,
    /// By `stop`, in them or in the last procedure that they called. This ends a forever button.
    Stopped,
}

impl Workspace {
    /// The world as it is when the model has just been opened, after `random-seed`.
    pub fn new(program: &Rc<Program>, stream: Stream, seed: i32) -> Result<Self> {
        match Machine::new(program, stream, seed) {
            Ok(machine) => Ok(Self { machine }),
            Err(Fault::Message(message)) => Err(Error::new(ErrorCode::Model, *message)),
            Err(Fault::Passing) => unreachable!("making a world runs no code"),
        }
    }

    /// Turns a fault into its error.
    pub(crate) fn checked<T: Default>(&mut self, outcome: Outcome<T>) -> Result<T> {
        outcome.or_else(|fault| match self.machine.take_failure(fault) {
            Some(failure) => Err(failure.into()),
            None => Ok(T::default()),
        })
    }

    pub(crate) fn run(&mut self, snippet: Snippet) -> Result<Value> {
        let function = self.machine.program.snippet(snippet)?;
        let outcome = self.machine.pause();
        let outcome =
            outcome.and_then(|()| self.machine.run(&function, Value::OBSERVER, Value::OBSERVER));
        self.finish(outcome)
    }

    pub(crate) fn perform(&mut self, commands: Snippet) -> Result<Ending> {
        Ok(if self.run(commands)? == STOPPED { Ending::Stopped } else { Ending::Finished })
    }

    /// Has the agents of the commands' kind take turns at them, as under one of their own buttons.
    /// Gives those whose commands ended by `stop`.
    pub(crate) fn perform_in_turns(
        &mut self,
        commands: Snippet,
        takes_part: impl Fn(&World, Value) -> bool,
    ) -> Result<Vec<Value>> {
        let (machine, everyone) = (&mut self.machine, Value::breed(commands.kind, 0));
        let function = machine.program.snippet(commands)?;
        let shuffled = machine.shuffled(everyone);
        let mut agents = machine.work.take(shuffled).to_vec();
        agents.retain(|&agent| takes_part(&machine.world, agent));
        let outcome = machine.pause();
        let outcome =
            outcome.and_then(|()| machine.run_in_turns(&agents, &|_| Ok(function.clone())));
        self.finish(outcome)
    }

    /// Tidies up after code from outside has run.
    fn finish<T: Default>(&mut self, outcome: Outcome<T>) -> Result<T> {
        self.machine.world.recycle();
        self.machine.clock.forget_agents();
        self.machine.user.forget_looks();
        self.machine.loops.clear();
        self.checked(outcome)
    }

    /// Checks commands without running them. Errors call them `name`.
    pub fn check(&self, name: &str, commands: &str) -> Result {
        let commands = Snippet::new(name, commands, Role::TopLevel, Kind::Observer);
        self.machine.program.snippet(commands)?;
        Ok(())
    }

    /// Has the observer run some commands. Errors call them `name`.
    pub fn command(&mut self, name: &str, commands: &str) -> Result<Ending> {
        self.machine.clock.forget_runs();
        self.machine.user.question = None;
        self.repeat(name, commands)
    }

    /// Runs commands as the next round of a forever button, for which `every` keeps its times.
    pub fn repeat(&mut self, name: &str, commands: &str) -> Result<Ending> {
        self.perform(Snippet::new(name, commands, Role::TopLevel, Kind::Observer))
    }

    /// Has the observer run a reporter, and gives its value as `write` would print it. The reporter
    /// draws from the model's generator.
    pub fn evaluate(&mut self, name: &str, reporter: &str) -> Result<String> {
        let value = self.run(Snippet::new(name, reporter, Role::Reporter, Kind::Observer))?;
        let text = self.machine.text_of(value, Style::Readable);
        self.checked(text)
    }

    /// What `export-world` would write.
    pub fn export_world(&mut self) -> Result<String> {
        let text = self.machine.exported_world();
        self.checked(text)
    }

    /// What `print`, `show` and the like have written since this was last asked.
    pub fn take_printed(&mut self) -> String {
        std::mem::take(&mut self.machine.output.console)
    }

    /// What the user should know that did not stop the run, each given once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let Machine { program, output, .. } = &mut *self.machine;
        program.folder.take_failures().into_iter().for_each(|failure| output.warn(failure));
        output.take_warnings()
    }

    /// The whole state. Equal worlds give equal bytes on every platform.
    pub fn snapshot(&self) -> Vec<u8> {
        formicary::snapshot::encode(&self.machine.snapshot())
    }

    /// The world that a snapshot holds.
    pub fn restore(program: &Rc<Program>, snapshot: &[u8]) -> Result<Self> {
        Self::from_snapshot(program, formicary::snapshot::decode(snapshot)?)
    }

    /// No code can read the drawing, which may be large.
    pub(crate) fn snapshot_without_drawing(&mut self) -> Snapshot {
        let drawing = std::mem::take(&mut self.machine.world.drawing);
        let snapshot = self.machine.snapshot();
        self.machine.world.drawing = drawing;
        snapshot
    }

    /// A world in which code would do just what it would in this one.
    pub(crate) fn copy(&mut self) -> Result<Self> {
        let snapshot = self.snapshot_without_drawing();
        let mut copy = Self::from_snapshot(&self.machine.program, snapshot)?;
        copy.machine.user.mouse = self.machine.user.mouse;
        copy.machine.user.experiment.clone_from(&self.machine.user.experiment);
        Ok(copy)
    }

    pub(crate) fn from_snapshot(program: &Rc<Program>, saved: Snapshot) -> Result<Self> {
        let mut workspace = Self::new(program, saved.stream, 0)?;
        let unfit = || Error::damaged("it is not a world of this NetLogo model");
        workspace.machine.restore(saved).ok_or_else(unfit)?;
        Ok(workspace)
    }
}
