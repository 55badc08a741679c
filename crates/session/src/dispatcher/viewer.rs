//! Building a status: what the other side watches, and what it has already been sent.

use super::abridging::{abridge_dashboard, abridge_decorations};
use super::replies::{Displays, DrawingChange, Patches, Picture, RunInfo, Status};
use crate::{Branch, Drive, Session, declaration_for_controls, table_names, when_inputs_act};
use formicary::data::{Dataset, Map};
use formicary::display::{Dashboard, Decorations, Drawing, Histogram};
use formicary::{
    Blueprint, Declaration, Lattice, LegendEntry, Packed, Result, SHAPES, Scene, Setup, Simulation,
    StoreName, Target, View, gather,
};

/// What every status should also carry.
#[derive(Debug, Default)]
pub(super) struct Watch {
    pub view: View,
    pub chart: Vec<String>,
    pub inspect: Option<(Branch, Target)>,
    pub histogram: Option<StoreName>,
    /// Whether the other side draws nothing, and so wants no scene.
    pub blind: bool,
}

/// What the other side has of one world.
#[derive(Debug, Default)]
struct Sent {
    lattice: Option<Lattice>,
    cells: Vec<u32>,
    /// The number of marks in its drawing layer, and their hash.
    marks: Option<(usize, u64)>,
}

/// The parts of a picture that model code works out, which can therefore fail.
#[derive(Default)]
struct Computed {
    measures: Vec<f64>,
    decorations: Option<Decorations>,
    dashboard: Option<Dashboard>,
}

#[derive(Debug, Default)]
pub(super) struct Viewer {
    pub watch: Watch,
    /// A's measures for the next status, if they have just been taken.
    pub fresh_measures: Option<Vec<f64>>,
    /// Of A and of B.
    sent: [Sent; 2],
    /// The lattice that the run was announced with.
    lattice: Option<Lattice>,
    sent_revision: Option<u32>,
    /// The restart whose run has been announced.
    announced: Option<u32>,
}

pub(super) fn displays(declaration: &Declaration, values: Vec<f64>) -> Displays {
    let names = declaration.measures.iter().map(|measure| measure.name.clone());
    gather(names.zip(values.into_iter().map(|value| value.is_finite().then_some(value))))
}

fn run_info(blueprint: &dyn Blueprint, setup: &Setup, world: &dyn Simulation) -> RunInfo {
    let own_shapes = blueprint.shapes();
    let own_names = own_shapes.iter().map(|shape| shape.name.clone());
    let driven = Drive::of(blueprint, setup).into_iter().flat_map(Drive::parameters);
    let files = Dataset::beside_own(blueprint.own_files(), &setup.data);
    let mut declaration = declaration_for_controls(blueprint);
    if declaration.painter.is_none() && files.iter().any(|file| file.grid_with_gaps().is_some()) {
        let (label, colors) = ("No data".to_owned(), vec!["#51515a".to_owned()]);
        declaration.legend.push(LegendEntry { label, colors, ends: None });
    }
    RunInfo {
        declaration,
        map: Map::under(&files),
        acts: when_inputs_act(blueprint),
        lattice: world.lattice(),
        seed: setup.seed,
        start_params: setup.params.clone(),
        files: setup.data.iter().map(|data| data.name.clone()).collect(),
        stores: world.stores(),
        tables: table_names(blueprint).into_iter().map(str::to_owned).collect(),
        event_tables: blueprint.event_tables().iter().map(|table| table.name.clone()).collect(),
        driven: driven.map(str::to_owned).collect(),
        rules: blueprint.rules_version(),
        handover_tick: None,
        shapes: SHAPES.map(str::to_owned).into_iter().chain(own_names).collect(),
        own_shapes: (!own_shapes.is_empty()).then(|| own_shapes.to_vec()),
    }
}

impl Viewer {
    /// Makes the next status announce the run and carry every patch.
    pub fn start_over(&mut self) {
        *self = Self { watch: std::mem::take(&mut self.watch), ..Self::default() };
    }

    /// The status of a world that awaits its turtles.
    pub fn of_cells(
        &mut self,
        blueprint: &dyn Blueprint,
        setup: &Setup,
        world: &mut dyn Simulation,
    ) -> Status {
        let run = Some(run_info(blueprint, setup, world));
        self.lattice = Some(world.lattice());
        Status { a: self.picture(Branch::A, world, Computed::default()), run, ..Status::default() }
    }

    pub fn status(&mut self, session: &mut Session) -> Result<Status> {
        let stopped = [Branch::A, Branch::B].into_iter().filter(|&own| session.has_stopped(own));
        let stopped_branches = session.fork_tick().map(|_| stopped.collect());
        let mut status = Status {
            tick: session.tick(),
            time: session.world(Branch::A)?.time(),
            stopped: session.stopped(),
            stopped_branches,
            fork_tick: session.fork_tick(),
            farthest: session.farthest(),
            halt: session.halt().cloned(),
            ..Status::default()
        };
        // Model code comes first: if it fails, no change has been consumed.
        let branches = [Branch::A].into_iter().chain(status.fork_tick.map(|_| Branch::B));
        let readings = branches.map(|branch| match self.compute(session, branch) {
            Err(_) if session.halt().is_some() => Ok((branch, Computed::default())),
            reading => Ok((branch, reading?)),
        });
        let readings = readings.collect::<Result<Vec<_>>>()?;

        if self.announced != Some(session.restarts()) {
            self.start_over();
            self.announced = Some(session.restarts());
            self.lattice = Some(session.world(Branch::A)?.lattice());
            let (blueprint, setup) = (session.blueprint().clone(), session.setup().clone());
            let run = run_info(&*blueprint, &setup, session.world(Branch::A)?);
            status.run = Some(RunInfo { handover_tick: session.handover_tick(), ..run });
        }
        if status.fork_tick.is_none() {
            self.sent[Branch::B as usize] = Sent::default();
        }
        for (branch, mut computed) in readings {
            let displays =
                Some(displays(session.declaration(), std::mem::take(&mut computed.measures)));
            let mut picture =
                Picture { displays, ..self.picture(branch, session.world(branch)?, computed) };
            if !self.watch.chart.is_empty() {
                picture.chart = Some(session.chart(branch, &self.watch.chart)?);
            }
            match branch {
                Branch::A => status.a = picture,
                Branch::B => status.b = Some(picture),
            }
        }
        if self.sent_revision.replace(session.revision()) != Some(session.revision()) {
            status.log = Some(session.log().to_vec());
        }
        if let Some((branch, target)) = &mut self.watch.inspect {
            status.inspection =
                session.world(*branch).ok().and_then(|world| world.inspect(*target));
            // A point becomes whatever was found there, so that a turtle is followed.
            *target = status.inspection.as_ref().map_or(*target, |found| found.target);
        }
        Ok(status)
    }

    fn compute(&mut self, session: &mut Session, branch: Branch) -> Result<Computed> {
        let measures = self.fresh_measures.take().map_or_else(|| session.read(branch), Ok)?;
        let mut computed = Computed { measures, ..Computed::default() };
        // A world that has halted in the middle of a tick still shows what it can.
        let is_halted = session.halt().is_some();
        let unless_halted = |error| if is_halted { Ok(()) } else { Err(error) };
        if !self.watch.blind {
            let world = session.world(branch)?;
            let decorations = world.decorations(&self.watch.view);
            decorations.map(|found| computed.decorations = found).or_else(unless_halted)?;
            world.dashboard().map(|found| computed.dashboard = found).or_else(unless_halted)?;
        }
        computed.decorations.iter_mut().for_each(abridge_decorations);
        computed.dashboard.iter_mut().for_each(abridge_dashboard);
        Ok(computed)
    }

    fn picture(
        &mut self,
        branch: Branch,
        world: &mut dyn Simulation,
        computed: Computed,
    ) -> Picture {
        let Computed { mut decorations, dashboard, .. } = computed;
        let (sent, lattice) = (&mut self.sent[branch as usize], Some(world.lattice()));
        if sent.lattice != lattice {
            *sent = Sent { lattice, ..Sent::default() };
        }
        let drawing = decorations.as_mut().and_then(|decorations| decorations.drawing.take());
        let scene = if self.watch.blind { Scene::default() } else { world.draw(&self.watch.view) };
        let values = self.watch.histogram.as_ref().and_then(|store| world.known_values(store));
        Picture {
            displays: None,
            params: world.params(),
            patches: changes(&mut sent.cells, scene.cells),
            agents: scene.agents,
            links: scene.links,
            extras: scene.extras,
            notices: world.notices(),
            chart: None,
            histogram: values.and_then(Histogram::of),
            lattice: lattice.filter(|_| lattice != self.lattice),
            coordinates: world.coordinates(),
            decorations,
            drawing: new_marks(&mut sent.marks, drawing.as_deref()),
            dashboard,
        }
    }
}

/// The marks that follow those `sent`, or all of them if the drawing no longer begins with those.
fn new_marks(sent: &mut Option<(usize, u64)>, drawing: Option<&Drawing>) -> Option<DrawingChange> {
    let before = sent.take();
    let drawing = drawing?;
    let kept = before.filter(|&(count, hash)| drawing.hash_of_first(count) == Some(hash));
    *sent = drawing.hash_of_first(drawing.len()).map(|hash| (drawing.len(), hash));
    let marks = drawing.marks_after(kept.map_or(0, |(count, _)| count));
    Some(DrawingChange { cleared: kept.is_none(), marks })
}

/// The cells that differ from those `sent`, which then become those.
fn changes(sent: &mut Vec<u32>, cells: Vec<u32>) -> Patches {
    const BLOCK: usize = 64;
    let mut patches = Patches::default();
    if sent.len() != cells.len() {
        patches.index = (0..cells.len() as u32).collect();
        patches.color = Packed(cells.clone());
    } else {
        let blocks = sent.chunks(BLOCK).zip(cells.chunks(BLOCK)).zip((0..).step_by(BLOCK));
        for ((before, now), first) in blocks.filter(|((before, now), _)| before != now) {
            // Every cell is written and only a changed one kept, so the loop has no branch.
            let (mut index, mut color, mut changed) = ([0; BLOCK], [0; BLOCK], 0);
            for (cell, (before, now)) in (first..).zip(before.iter().zip(now)) {
                (index[changed % BLOCK], color[changed % BLOCK]) = (cell, *now);
                changed += usize::from(before != now);
            }
            patches.index.extend(&index[..changed]);
            patches.color.extend(&color[..changed]);
        }
    }
    *sent = cells;
    patches
}
