//! A model that records its hooks, and whose rules each test supplies.

use formicary::data::{Content, Dataset};
use formicary::prelude::*;
use formicary::project::Wrap;
use formicary::{Blueprint, Error, Lattice, Result, Setup, Shape, Simulation, Store, Topology};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

pub const HEAT: PatchStore = Store::at(0);
pub const ALIVE: PatchStore<bool> = Store::at(0);
pub const ENERGY: TurtleStore = Store::at(0);
pub const TOTAL: MainStore = Store::at(0);
pub const SHEEP: Kind = Kind(0);
pub const WOLF: Kind = Kind(1);

pub const MODES: [VisitMode; 6] = [
    VisitMode::Patches,
    VisitMode::Turtles,
    VisitMode::PatchesAndTurtles,
    VisitMode::TurtlesAndPatches,
    VisitMode::PatchesShiftTurtles,
    VisitMode::TurtlesShiftPatches,
];

type Rules<Rule> = BTreeMap<&'static str, Rc<Rule>>;
type Errand = Box<dyn FnOnce(&mut World)>;

/// A project, and the rules that replace the base hooks.
#[derive(Clone, Default)]
pub struct Script {
    project: Project,
    setup: Setup,
    main: Rules<dyn Fn(&mut World)>,
    patch: Rules<dyn Fn(&mut Patch)>,
    turtle: Rules<dyn Fn(&mut Turtle)>,
    updaters: bool,
}

thread_local! {
    static SCRIPT: RefCell<Script> = RefCell::default();
    static TRACE: RefCell<Vec<String>> = RefCell::default();
    static NOTES: RefCell<Vec<String>> = RefCell::default();
    static ERRAND: RefCell<Option<Errand>> = RefCell::default();
}

/// The hooks called since the last call, as one line.
pub fn trace() -> String {
    TRACE.take().join(", ")
}

/// Lets a rule report what it sees.
pub fn note(seen: impl std::fmt::Debug) {
    NOTES.with_borrow_mut(|notes| notes.push(format!("{seen:?}").replace('"', "")));
}

/// What the rules have reported since the last call, as one line.
pub fn notes() -> String {
    NOTES.take().join(" ")
}

pub fn legacy(cols: u32, rows: u32) -> Script {
    let project = Project::new("probe").cell(Cell::new(cols, rows));
    Script { project, ..Script::default() }
}

pub fn aligned(cols: u32, rows: u32) -> Script {
    legacy(cols, rows).project(Project::aligned)
}

pub fn both_lifecycles(cols: u32, rows: u32) -> [Script; 2] {
    [aligned(cols, rows), legacy(cols, rows)]
}

pub fn on_lattice(Lattice { cols, rows, topology, wrap_x, wrap_y }: Lattice) -> Script {
    let wrap = Some(Wrap::Axes { x: wrap_x, y: wrap_y });
    aligned(cols, rows).cell(|cell| Cell { topology: Some(topology), wrap, ..cell })
}

/// Turtles that stand at these points, facing right, until a rule moves them.
pub fn standing(points: &[(f64, f64)]) -> Agent {
    let starts: Vec<_> = points.iter().map(|&(x, y)| Specs::at(x, y).facing(0.0)).collect();
    Agent::starting(starts).movement(Movement::NextLocation)
}

pub fn ids(world: &World, turtles: impl IntoIterator<Item = TurtleRow>) -> Vec<u64> {
    turtles.into_iter().map(|turtle| world.id_of(turtle)).collect()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    ProptestConfig { cases, rng_seed, failure_persistence, ..ProptestConfig::default() }
}

/// Any valid lattice up to this size. Half of the sides are under 5, where rings meet themselves.
pub fn lattices(longest: u32) -> impl Strategy<Value = Lattice> {
    let side = || prop_oneof![1..5_u32, 1..=longest];
    (side(), side(), any::<[bool; 3]>()).prop_map(|(cols, rows, [hex, wrap_x, wrap_y])| {
        let rows = if hex && wrap_y { rows + rows % 2 } else { rows };
        let topology = if hex { Topology::Hex } else { Topology::Cartesian };
        Lattice { cols, rows, topology, wrap_x, wrap_y }
    })
}

impl Script {
    pub fn project(mut self, change: impl FnOnce(Project) -> Project) -> Self {
        self.project = change(self.project);
        self
    }

    pub fn cell(mut self, change: impl FnOnce(Cell) -> Cell) -> Self {
        self.project.cell = change(self.project.cell);
        self
    }

    pub fn bounded(self) -> Self {
        self.cell(|cell| cell.wrap(false))
    }

    pub fn visit_all(self) -> Self {
        self.cell(Cell::visit_all)
    }

    pub fn agent(self, agent: Agent) -> Self {
        self.project(|project| project.agent(agent))
    }

    pub fn mode(self, mode: VisitMode) -> Self {
        self.project(|project| project.visit_mode(mode))
    }

    pub fn seed(mut self, seed: u64) -> Self {
        self.setup.seed = seed;
        self
    }

    pub fn load(mut self, name: &str, store: Option<&str>, content: Content) -> Self {
        let (name, store) = (name.to_owned(), store.map(str::to_owned));
        self.setup.data.push(Rc::new(Dataset { name, store, content }));
        self
    }

    pub fn with_updaters(self) -> Self {
        Self { updaters: true, ..self }
    }

    pub fn main(mut self, hook: &'static str, rule: impl Fn(&mut World) + 'static) -> Self {
        self.main.insert(hook, Rc::new(rule));
        self
    }

    pub fn patch(mut self, hook: &'static str, rule: impl Fn(&mut Patch) + 'static) -> Self {
        self.patch.insert(hook, Rc::new(rule));
        self
    }

    pub fn turtle(mut self, hook: &'static str, rule: impl Fn(&mut Turtle) + 'static) -> Self {
        self.turtle.insert(hook, Rc::new(rule));
        self
    }

    fn install(&self) -> Result<(RustModel<Probe>, Setup)> {
        SCRIPT.set(self.clone());
        drop((trace(), notes()));
        let model = RustModel::with_project(self.project.clone())?;
        let setup = Setup { overrides: model.own_overrides(), ..self.setup.clone() };
        Ok((model, setup))
    }

    pub fn try_start(&self) -> Result<Run> {
        let (model, setup) = self.install()?;
        model.start(&setup).map(Run)
    }

    pub fn start(&self) -> Run {
        self.try_start().unwrap()
    }

    pub fn refusal(&self) -> Error {
        self.try_start().err().expect("the start should fail")
    }

    pub fn restore(&self, snapshot: &[u8]) -> Result<Run> {
        let (model, setup) = self.install()?;
        model.restore(&setup, snapshot).map(Run)
    }

    /// Starts, and forgets the hooks and notes of the start.
    pub fn started(&self) -> Run {
        let run = self.start();
        drop((trace(), notes()));
        run
    }
}

pub struct Run(Box<dyn Simulation>);

impl Run {
    pub fn ticks(&mut self, count: u32) -> &mut Self {
        (0..count).for_each(|_| self.step().unwrap());
        self
    }

    pub fn digest(&mut self) -> String {
        self.fingerprint().unwrap().digest()
    }

    /// Reaches the world between ticks, as a tool does.
    pub fn with<T: 'static>(&mut self, errand: impl FnOnce(&mut World) -> T + 'static) -> T {
        let (sender, receiver) = std::sync::mpsc::channel();
        ERRAND.set(Some(Box::new(move |world| sender.send(errand(world)).unwrap())));
        self.intervene(&Action { kind: String::new(), args: BTreeMap::new() }, 0).unwrap();
        receiver.recv().unwrap()
    }

    pub fn positions(&mut self) -> Vec<(f64, f64)> {
        self.with(|world| world.turtles().map(|turtle| world.position(turtle)).collect())
    }

    pub fn ids(&mut self) -> Vec<u64> {
        self.with(|world| ids(world, world.turtles()))
    }

    pub fn heat(&mut self) -> Vec<f64> {
        self.with(|world| world.values(HEAT).to_vec())
    }
}

impl Deref for Run {
    type Target = dyn Simulation;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl DerefMut for Run {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.0
    }
}

pub struct Probe;

fn record(call: String) {
    TRACE.with_borrow_mut(|trace| trace.push(call));
}

fn on_main(hook: &str, world: &mut World, base: fn(&Probe, &mut World)) {
    record(hook.to_owned());
    match SCRIPT.with_borrow(|script| script.main.get(hook).cloned()) {
        Some(rule) => rule(world),
        None => base(&Probe, world),
    }
}

fn on_patch(hook: &str, patch: &mut Patch, base: impl Fn(&Probe, &mut Patch)) {
    record(format!("p{}.{hook}", patch.id().0));
    match SCRIPT.with_borrow(|script| script.patch.get(hook).cloned()) {
        Some(rule) => rule(patch),
        None => base(&Probe, patch),
    }
}

fn on_turtle(hook: &str, turtle: &mut Turtle, base: fn(&Probe, &mut Turtle)) {
    record(format!("t{}.{hook}", turtle.id()));
    match SCRIPT.with_borrow(|script| script.turtle.get(hook).cloned()) {
        Some(rule) => rule(turtle),
        None => base(&Probe, turtle),
    }
}

fn updater<T>(name: &str, value: T) -> Option<T> {
    SCRIPT.with_borrow(|script| script.updaters).then(|| {
        record(name.to_owned());
        value
    })
}

/// Each hook is recorded under its short name, then runs the script's rule or else the base's.
macro_rules! hooks {
    ($on:ident, $object:ty: $($hook:ident as $name:literal => $base:expr),* $(,)?) => {
        $(fn $hook(&self, object: &mut $object) {
            $on($name, object, $base);
        })*
    };
}

impl Model for Probe {
    fn project() -> Project {
        Project::new("probe")
    }

    fn new(world: &mut World) -> Self {
        assert_eq!(world.patch_store("heat", 0.0), HEAT);
        assert_eq!(world.patch_store("alive", false), ALIVE);
        assert_eq!(world.turtle_store("energy", 5.0), ENERGY);
        assert_eq!(world.main_store("total", 0.0), TOTAL);
        assert_eq!([world.kind("Sheep"), world.kind("Wolf")], [SHEEP, WOLF]);
        on_main("new", world, |_, _| {});
        Self
    }

    hooks! { on_main, World:
        init as "init" => Probe::base_init,
        init_cells as "initCells" => Probe::initialize_patches,
        init_agents as "initAgents" => |probe, world| probe.initialize_turtles(world, SHEEP, None),
        setup as "setup" => |_, _| {},
        coordinate as "coordinate" => |_, _| {},
        update as "update" => |_, _| {},
        reset as "reset" => Probe::base_reset,
    }

    hooks! { on_patch, Patch:
        new_patch as "new" => |_, _| {},
        patch_init as "init" => |_, _| {},
        patch_setup as "setup" => |_, _| {},
        patch_step as "step" => Probe::base_patch_step,
        patch_shift as "shift" => |_, _| {},
        patch_reset as "reset" => Probe::base_patch_reset,
    }

    hooks! { on_turtle, Turtle:
        new_turtle as "new" => |_, _| {},
        turtle_init as "init" => |_, _| {},
        turtle_setup as "setup" => |_, _| {},
        turtle_step as "step" => Probe::base_turtle_step,
        turtle_shift as "shift" => Probe::base_turtle_shift,
    }

    fn set_patch_color(&self, patch: &mut Patch, color: Color) {
        on_patch("color", patch, |_, patch| patch.set_color(color));
    }

    fn customize_turtle(&self, turtle: &mut Turtle, _place: u32) {
        on_turtle("customize", turtle, |_, _| {});
    }

    fn stop_when(&self, world: &World) -> bool {
        world.read(Main, TOTAL) < 0.0
    }

    fn use_tool(&self, world: &mut World, _action: &Action) -> bool {
        ERRAND.take().map(|errand| errand(world)).is_some()
    }

    fn on_param(&self, _world: &mut World, name: &str) {
        record(format!("param {name}"));
    }

    fn patch_color_updater(&self, _patch: &mut Patch) -> Option<Color> {
        updater("patchColor", Color::index(4))
    }

    fn theta_updater(&self, turtle: &mut Turtle) -> Option<f64> {
        updater("theta", turtle.theta() + 1.0)
    }

    fn color_updater(&self, _turtle: &mut Turtle) -> Option<Color> {
        updater("color", Color::index(3))
    }

    fn size_updater(&self, turtle: &mut Turtle) -> Option<f64> {
        updater("size", turtle.size() * 2.0)
    }

    fn shape_updater(&self, turtle: &mut Turtle) -> Option<Shape> {
        updater("shape", turtle.shape_named("star").unwrap())
    }
}
