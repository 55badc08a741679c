//! One running world: its agents, its heap, its random generator and its stack of calls.

pub mod batches;
mod compare;
mod failure;
pub mod in_order;
pub mod layout;
pub mod loops;
mod marks;
mod mentions;
mod printing;
pub mod procedures;
pub mod support;
pub mod turns;

use crate::code::{Function, interpreter};
use crate::extensions;
use crate::fault::{Fault, Outcome, fail};
use crate::files::Files;
use crate::limits::{MOST_FRAME_WORDS, MOST_HEAP_WORDS, MOST_INPUTS};
use crate::lower::STOPPED;
use crate::output::Output;
use crate::plots::Plots;
use crate::primitives::asking::User;
use crate::primitives::clock::Clock;
use crate::primitives::observer::Observer;
use crate::primitives::{Callable, Entry, Place};
use crate::program::Program;
use crate::random::{Stream, Twister};
use crate::values::{Cells, Heap, Value, Work};
use crate::world::World;
use crate::world::residents::Firsts;
pub use failure::Failure;
pub use marks::Marks;
pub use mentions::Mentions;
pub use printing::{Style, write_number, write_quoted};
use std::rc::Rc;
pub use turns::{Turns, ask_concurrent};

/// Compiled code may fill this much of the frame stack, which keeps it to about 200 kB of the
/// browser's own. Deeper calls are interpreted.
const NATIVE_WORDS: usize = 24 * 1024;
/// What a call by way of the runtime takes of that.
const RUNTIME_CALL_WORDS: usize = 48;
/// Primitives such as `sort-by` running code that uses them again, which no interpreter can flatten.
const DEEPEST_REENTRY: usize = 64;
const HEAP_IS_FULL: &str = "the model's lists, strings and agentsets need more than 1 GiB";
const TOO_DEEP: &str = "procedures have called each other too deeply; does a recursion never end?";

/// Why a call gave [`Value::FAILED`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Error,
    /// The running agent has died.
    Died,
    /// A string has run `stop`, which ends the agent's block or the anonymous command around it.
    Ended,
    /// An anonymous command has run `stop` or `report`, which ends the procedure that ran it.
    Stop,
    Report,
}

/// The stack of calls in progress.
#[derive(Debug, Default)]
pub struct Frames {
    pub cells: Cells,
    pub top: usize,
    /// How far compiled code may raise the top without asking.
    limit: usize,
}

#[derive(Debug)]
pub struct Machine {
    /// Who is running, and who asked. Code sets them before each call to the runtime.
    pub me: Value,
    pub myself: Value,
    signal: i32,
    pub work: Work,
    pub frames: Frames,
    pub heap: Heap,
    pub globals: Cells,
    pub extensions: extensions::State,
    /// The strings and lists of compiled code.
    constants: Cells,
    pub world: World,
    pub random: Twister,
    /// Generators that wait while another is in use. The first is the model's main one.
    pub set_aside: Vec<Twister>,
    pub program: Rc<Program>,
    pub observer: Observer,
    pub clock: Clock,
    pub plots: Plots,
    pub output: Output,
    pub files: Files,
    pub user: User,
    pub marks: Marks,
    pub firsts: Firsts,
    pub loops: loops::Records,
    failure: Option<Failure>,
    /// What an anonymous command has reported.
    carried: Value,
    turns: Turns,
    reentries: usize,
}

impl Machine {
    /// A world as it is when its model has just been opened.
    pub fn new(program: &Rc<Program>, stream: Stream, seed: i32) -> Outcome<Box<Self>> {
        let (schema, interface) = (&program.names.schema, &program.interface);
        let mut machine = Box::new(Self {
            me: Value::OBSERVER,
            myself: Value::OBSERVER,
            signal: 0,
            work: Work::default(),
            frames: Frames { cells: Cells::zeros(2 * MOST_INPUTS), top: 0, limit: 0 },
            heap: Heap::new(),
            globals: Cells::zeros(schema.globals.len()),
            extensions: extensions::State::default(),
            constants: Cells::default(),
            world: World::new(schema.clone(), interface.space)?,
            random: Twister::new(stream, seed),
            set_aside: Vec::new(),
            program: program.clone(),
            observer: Observer::new(interface.patch_size),
            clock: Clock::new(seed),
            plots: Plots::new(&interface.plots, Twister::new(stream, seed)),
            output: Output::default(),
            files: Files::default(),
            user: User::default(),
            marks: Marks::default(),
            firsts: Firsts::default(),
            loops: loops::Records::new(),
            failure: None,
            carried: Value::ZERO,
            turns: Turns::default(),
            reentries: 0,
        });
        for (global, widget) in interface.controls.iter().enumerate() {
            machine.globals[global] = widget.value.to_value(&mut machine.heap);
        }
        Ok(machine)
    }

    /// The model's main generator, even while another is in use.
    pub fn main_random(&self) -> &Twister {
        self.set_aside.first().unwrap_or(&self.random)
    }

    /// Makes room for a call and for the inputs of the calls that it makes, or fails.
    #[inline]
    pub fn make_room_for(&mut self, function: &Function) -> bool {
        let needed = self.frames.top + function.frame_size() + MOST_INPUTS;
        if needed > MOST_FRAME_WORDS {
            self.record(Fault::new(TOO_DEEP));
            return false;
        }
        if needed > self.frames.cells.len() {
            self.frames.cells.grow_to(2 * needed);
        }
        self.frames.limit = NATIVE_WORDS.min(self.frames.cells.len() - MOST_INPUTS);
        true
    }

    pub fn can_run_natively(&self, function: &Function) -> bool {
        let top = self.frames.top + function.frame_size() + RUNTIME_CALL_WORDS;
        function.native.get().is_some() && top <= NATIVE_WORDS
    }

    /// Calls a function whose inputs are in the next frame. Gives [`Value::FAILED`] if it fails.
    pub fn call(&mut self, function: &Rc<Function>) -> Value {
        let Some(native) = function.native.get().filter(|_| self.can_run_natively(function)) else {
            return interpreter::run(self, function);
        };
        let (base, inputs) = (self.frames.top, function.inputs + function.captures);
        self.frames.top += RUNTIME_CALL_WORDS;
        self.make_room_for(function);
        // Copying memory is a slow call in WebAssembly.
        for input in (base..base + inputs).rev() {
            self.frames.cells.swap(input, input + RUNTIME_CALL_WORDS);
        }
        self.catch_up_constants();
        let result = native.call(self);
        self.frames.top = base;
        result
    }

    #[inline]
    fn catch_up_constants(&mut self) {
        if self.constants.len() < self.program.constants.borrow().len() {
            self.add_new_constants();
        }
    }

    #[cold]
    fn add_new_constants(&mut self) {
        let (literals, known) = (self.program.constants.borrow(), self.constants.len());
        self.constants.grow_to(literals.len());
        for (constant, literal) in self.constants[known..].iter_mut().zip(&literals[known..]) {
            *constant = literal.to_value(&mut self.heap);
        }
    }

    /// Lets a primitive or the session run code, as `agent`. The inputs are in the next frame.
    pub fn run(&mut self, function: &Rc<Function>, agent: Value, asker: Value) -> Outcome<Value> {
        self.reenter(|machine| {
            (machine.me, machine.myself) = (agent, asker);
            match machine.call(function) {
                Value::FAILED if machine.signal_is(Signal::Ended) => Ok(STOPPED),
                Value::FAILED => Err(Fault::Passing),
                result => Ok(result),
            }
        })
    }

    /// Runs code from within a primitive, and puts the machine back as the primitive had it.
    fn reenter<T>(&mut self, run: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.reentries >= DEEPEST_REENTRY {
            return fail("this runs itself again too deeply; does a recursion never end?");
        }
        let saved = (self.me, self.myself, self.work.top);
        self.reentries += 1;
        let result = run(self);
        self.reentries -= 1;
        (self.me, self.myself, self.work.top) = saved;
        result
    }

    /// Lets the collector run. All live values must be in variables, frames or the work stack.
    pub fn pause(&mut self) -> Outcome {
        if !self.heap.is_due() {
            return Ok(());
        }
        let world = &self.world;
        // The inputs of a call that is about to start are just above the frames.
        let frames = &self.frames.cells[..self.frames.top + MOST_INPUTS];
        let mut roots =
            vec![&self.globals, &self.constants, frames, &self.work.cells[..self.work.top]];
        roots.extend([world.turtles.records.values(), world.links.records.values()]);
        roots.extend([world.patches.values(), &world.turtle_shapes, &world.link_shapes]);
        roots.extend(self.turns.values());
        let kept_by_extensions = self.extensions.values();
        roots.push(&kept_by_extensions);
        self.heap.collect(&roots);
        if self.heap.words() > MOST_HEAP_WORDS {
            return fail(HEAP_IS_FULL);
        }
        Ok(())
    }
}

/// What compiled code calls a function by its number with.
pub fn call_entry() -> Entry {
    fn call(machine: &mut Machine, Place(id): Place) -> Value {
        machine.call(&machine.program.function(id))
    }
    call.entry()
}

/// What a compiled function hands itself to when the frame stack has no room for it.
pub fn enter_entry() -> Entry {
    fn enter(machine: &mut Machine, me: Value, myself: Value, Place(id): Place) -> Value {
        (machine.me, machine.myself) = (me, myself);
        machine.call(&machine.program.function(id))
    }
    enter.entry()
}
