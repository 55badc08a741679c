//! The world as a whole: its extent, clearing it, diffusion, and the observer's point of view.

use super::{Alive, Column, Of, Primitive, Turtle, clock};
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::values::{Batch, Kind, Kinds, Types, Value};
use crate::world::diffusion;
use crate::world::fields::patch;
use crate::world::space::{Axis, Space};
use serde::{Deserialize, Serialize};

/// In the order of their numbers in an exported world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Perspective {
    Observe,
    Ride,
    Follow,
    Watch,
}

#[derive(Debug)]
pub struct Observer {
    pub perspective: Perspective,
    pub subject: Value,
    pub patch_size: f64,
}

impl Observer {
    pub fn new(patch_size: f64) -> Self {
        Self { perspective: Perspective::Observe, subject: Value::NOBODY, patch_size }
    }
}

type Agent = Alive<{ Types::AGENT.0 }>;

pub fn table() -> Vec<Primitive> {
    [extent(), clearing(), viewing()].into_iter().flatten().collect()
}

fn extent() -> Vec<Primitive> {
    let sizes = [
        Primitive::new("min-pxcor", |machine: &mut Machine| f64::from(machine.world.space.x.min)),
        Primitive::new("max-pxcor", |machine: &mut Machine| f64::from(machine.world.space.x.max)),
        Primitive::new("min-pycor", |machine: &mut Machine| f64::from(machine.world.space.y.min)),
        Primitive::new("max-pycor", |machine: &mut Machine| f64::from(machine.world.space.y.max)),
        Primitive::new("world-width", |machine: &mut Machine| machine.world.space.x.count()),
        Primitive::new("world-height", |machine: &mut Machine| machine.world.space.y.count()),
        Primitive::new("patch-size", |machine: &mut Machine| machine.observer.patch_size),
    ];
    let commands = [
        Primitive::new("set-patch-size", set_patch_size).action(Kinds::OBSERVER),
        Primitive::new("resize-world", resize).action(Kinds::OBSERVER),
        Primitive::new("__change-topology", set_topology).by(Kinds::OBSERVER),
        Primitive::new("set-topology", set_topology).by(Kinds::OBSERVER).since(7, 0),
        Primitive::new("diffuse", diffuse::<8>).action(Kinds::OBSERVER),
        Primitive::new("diffuse4", diffuse::<4>).action(Kinds::OBSERVER),
    ];
    sizes.into_iter().map(Primitive::pure).chain(commands).collect()
}

fn clearing() -> Vec<Primitive> {
    let commands = [
        Primitive::new("clear-all ca", clear_all),
        Primitive::new("__clear-all-and-reset-ticks", |machine: &mut Machine| {
            clear_all(machine);
            clock::reset_ticks(machine)
        })
        .running_code(),
        Primitive::new("clear-globals", clear_globals).since(5, 2),
        Primitive::new("clear-turtles ct", clear_turtles),
        Primitive::new("clear-patches cp", |machine: &mut Machine| machine.world.patches.clear()),
        Primitive::new("clear-links", |machine: &mut Machine| machine.world.links.clear()),
        Primitive::new("clear-drawing cd", |machine: &mut Machine| machine.world.drawing.clear()),
    ];
    commands.into_iter().map(|own| own.action(Kinds::OBSERVER)).collect()
}

fn viewing() -> Vec<Primitive> {
    use Perspective::{Follow, Observe, Ride, Watch};
    let nothing = |_: &mut Machine| ();
    vec![
        Primitive::new("watch", |machine: &mut Machine, own: Agent| look(machine, Watch, own.0))
            .action(Kinds::OBSERVER),
        Primitive::new("follow", |machine: &mut Machine, own: Turtle| look(machine, Follow, own.0))
            .action(Kinds::OBSERVER),
        Primitive::new("ride", |machine: &mut Machine, own: Turtle| look(machine, Ride, own.0))
            .action(Kinds::OBSERVER),
        Primitive::new("watch-me", |machine: &mut Machine| look(machine, Watch, machine.me))
            .action(Kinds::AGENT),
        Primitive::new("follow-me", |machine: &mut Machine| look(machine, Follow, machine.me))
            .action(Kinds::TURTLE),
        Primitive::new("ride-me", |machine: &mut Machine| look(machine, Ride, machine.me))
            .action(Kinds::TURTLE),
        Primitive::new("reset-perspective rp", |machine: &mut Machine| {
            look(machine, Observe, Value::NOBODY)
        })
        .action(Kinds::ANY),
        Primitive::new("subject", |machine: &mut Machine| machine.point_of_view().1)
            .gives(Types::AGENT | Types::NOBODY),
        Primitive::new("set-default-shape", set_default_shape).by(Kinds::OBSERVER),
        Primitive::new("shapes", |machine: &mut Machine| shapes(machine, Kind::Turtle)),
        Primitive::new("link-shapes", |machine: &mut Machine| shapes(machine, Kind::Link)),
        Primitive::new("display", nothing).action(Kinds::ANY),
        Primitive::new("no-display", nothing),
        Primitive::new("inspect", |_: &mut Machine, _: Agent| ()),
        Primitive::new("stop-inspecting", |_: &mut Machine, _: Of<{ Types::AGENT.0 }>| ())
            .since(5, 2),
        Primitive::new("stop-inspecting-dead-agents", nothing).since(5, 2),
    ]
}

impl Machine {
    /// The observer's perspective and subject, which are reset when the subject dies.
    pub fn point_of_view(&self) -> (Perspective, Value) {
        match self.observer.subject {
            subject if self.is_nobody(subject) => (Perspective::Observe, Value::NOBODY),
            subject => (self.observer.perspective, subject),
        }
    }
}

fn look(machine: &mut Machine, perspective: Perspective, subject: Value) {
    (machine.observer.perspective, machine.observer.subject) = (perspective, subject);
}

fn set_patch_size(machine: &mut Machine, size: f64) -> Outcome {
    if size <= 0.0 && machine.program.names.version.0 >= 7 {
        return fail("a patch's size must be above 0");
    }
    machine.observer.patch_size = size;
    Ok(())
}

pub fn resize(machine: &mut Machine, left: i32, right: i32, bottom: i32, top: i32) -> Outcome {
    let old = machine.world.space;
    let new = Space {
        x: Axis { min: left, max: right, ..old.x },
        y: Axis { min: bottom, max: top, ..old.y },
    };
    if new != old {
        machine.world.resize(new)?;
        machine.observer.subject = Value::NOBODY;
    }
    Ok(())
}

fn set_topology(machine: &mut Machine, wraps_x: bool, wraps_y: bool) {
    machine.world.set_wrapping(wraps_x, wraps_y);
}

fn diffuse<const WAYS: usize>(machine: &mut Machine, Column(field): Column, share: f64) -> Outcome {
    if !(0.0..=1.0).contains(&share) {
        return fail(format!("the share to diffuse must be from 0 to 1, not {share}"));
    }
    if field <= patch::PYCOR {
        return fail("a patch's coordinates cannot be changed");
    }
    let (world, old) = (&mut machine.world, Batch::items(machine.work.top));
    machine.work.extend(world.patches.column(field).iter().copied());
    let old = machine.work.take(old);
    // A fold with no early exit, unlike `all`, is vectorised.
    if old.iter().fold(false, |found, value| found | value.float().is_nan()) {
        let other = old.iter().copied().find(|value| value.float().is_nan());
        return machine.wrong_type(other.unwrap_or_default(), Types::NUMBER);
    }
    let new = world.patches.column_mut(field);
    diffusion::diffuse::<WAYS>(&world.space, old, new, share);
    if new.iter().fold(false, |found, value| found | !value.float().is_finite()) {
        new.copy_from_slice(old);
        return fail("the result is too large for a number");
    }
    Ok(())
}

fn clear_globals(machine: &mut Machine) {
    machine.globals[machine.world.schema.interface_globals..].fill(Value::ZERO);
}

fn clear_turtles(machine: &mut Machine) {
    machine.world.remove_turtles();
    machine.world.turtles.next_who = 0.0;
    machine.observer.subject = Value::NOBODY;
}

pub fn clear_all(machine: &mut Machine) {
    clear_globals(machine);
    clear_turtles(machine);
    machine.world.patches.clear();
    machine.world.drawing.clear();
    machine.clock.ticks = None;
    machine.output.area.clear();
    machine.extensions.clear();
    machine.plots.clear_all(&machine.program.interface.plots);
}

fn set_default_shape(
    machine: &mut Machine,
    Of(set): Of<{ Types::SET.0 }>,
    name: Of<{ Types::TEXT.0 }>,
) -> Outcome {
    let Some((kind @ (Kind::Turtle | Kind::Link), breed)) = set.as_breed() else {
        return fail("only turtles, links or a whole breed can have a default shape");
    };
    let shape = machine.shape(kind, name.0)?;
    let world = &mut machine.world;
    let shapes = if kind == Kind::Link { &mut world.link_shapes } else { &mut world.turtle_shapes };
    shapes[breed] = shape;
    Ok(())
}

/// The default comes first, and the rest by name.
fn shapes(machine: &mut Machine, kind: Kind) -> Vec<Value> {
    let mut names: Vec<&str> =
        machine.program.interface.shapes(kind).keys().map(String::as_str).collect();
    names.sort_by_key(|&name| name != "default");
    names.into_iter().map(|name| machine.heap.add_text(name)).collect()
}
