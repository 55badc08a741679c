//! Moving and turning, the pen, and what shows.

use super::{Column, Located, Primitive};
use crate::color;
use crate::fault::{Fault, Outcome, fail};
use crate::machine::Machine;
use crate::values::{Heap, Kind, Kinds, Value};
use crate::world::drawing::{Mark, Stamp, Stroke};
use crate::world::fields::{link, turtle};
use crate::world::space::Point;

pub fn table() -> Vec<Primitive> {
    let of_turtles = [
        Primitive::new("jump", jump),
        Primitive::new("right rt", right),
        Primitive::new("left lt", |machine: &mut Machine, turn: f64| right(machine, -turn)),
        Primitive::new("home", |machine: &mut Machine| go(machine, Point { x: 0.0, y: 0.0 })),
        Primitive::new("setxy", |machine: &mut Machine, x: f64, y: f64| {
            send(machine, Point { x, y })
        }),
        Primitive::new("move-to", move_to),
        Primitive::new("face", face::<true>),
        Primitive::new("face-nowrap", face::<false>),
        Primitive::new("facexy", face_xy::<true>),
        Primitive::new("facexy-nowrap", face_xy::<false>),
        Primitive::new("uphill", climb::<8, true>),
        Primitive::new("uphill4", climb::<4, true>),
        Primitive::new("downhill", climb::<8, false>),
        Primitive::new("downhill4", climb::<4, false>),
        Primitive::new("pen-up pu penup", |machine: &mut Machine| set_pen(machine, "up")),
        Primitive::new("pen-down pd pendown", |machine: &mut Machine| set_pen(machine, "down")),
        Primitive::new("pen-erase pe", |machine: &mut Machine| set_pen(machine, "erase")),
        Primitive::new("hide-turtle ht", hide::<true>),
        Primitive::new("show-turtle st", hide::<false>),
        Primitive::new("__set-line-thickness", set_line_thickness).by(Kinds::TURTLE),
    ];
    let others = [
        Primitive::new("hide-link", hide::<true>).action(Kinds::LINK),
        Primitive::new("show-link", hide::<false>).action(Kinds::LINK),
        Primitive::new("stamp", stamp::<false>).action(Kinds::TURTLE_OR_LINK),
        Primitive::new("stamp-erase", stamp::<true>).action(Kinds::TURTLE_OR_LINK),
        Primitive::new("dx", |machine: &mut Machine| step(machine).x).pure().by(Kinds::TURTLE),
        Primitive::new("dy", |machine: &mut Machine| step(machine).y).pure().by(Kinds::TURTLE),
    ];
    of_turtles.into_iter().map(|own| own.action(Kinds::TURTLE)).chain(others).collect()
}

pub fn forward(machine: &mut Machine, distance: f64) -> Outcome {
    const FARTHEST: f64 = 1e9;
    if distance.abs() > FARTHEST {
        return fail("this is too far to go step by step; use jump");
    }
    machine.world.forward(&machine.heap, machine.me, distance);
    Ok(())
}

#[inline]
pub fn stride(machine: &mut Machine, distance: f64) -> f64 {
    machine.world.stride(&machine.heap, machine.me, distance)
}

pub fn jump(machine: &mut Machine, distance: f64) {
    machine.world.jump(&machine.heap, machine.me, distance);
}

fn step(machine: &mut Machine) -> Point {
    machine.world.turtles.step(&machine.world.compass, machine.me)
}

fn right(machine: &mut Machine, turn: f64) -> Outcome {
    let heading = super::finite(machine.world.turtles.heading(machine.me) + turn)?;
    machine.world.turn_turtle(&machine.heap, machine.me, heading);
    Ok(())
}

#[inline(never)]
fn go(machine: &mut Machine, to: Point) {
    machine.world.move_turtle(&machine.heap, machine.me, to);
}

#[inline]
pub fn send(machine: &mut Machine, to: Point) -> Outcome {
    if machine.world.send_turtle(&machine.heap, machine.me, to) {
        return Ok(());
    }
    Err(outside(to))
}

#[cold]
#[inline(never)]
fn outside(Point { x, y }: Point) -> Fault {
    Fault::new(format!("the point {x} {y} is outside the world"))
}

fn move_to(machine: &mut Machine, other: Located) -> Outcome {
    send(machine, machine.world.point(other.0))
}

fn face<const WRAPS: bool>(machine: &mut Machine, other: Located) {
    let Point { x, y } = machine.world.point(other.0);
    face_xy::<WRAPS>(machine, x, y);
}

#[inline(always)]
fn face_xy<const WRAPS: bool>(machine: &mut Machine, x: f64, y: f64) {
    if let Some(heading) = machine.towards::<WRAPS>(Point { x, y }) {
        machine.world.turn_turtle(&machine.heap, machine.me, heading);
    }
}

fn climb<const COUNT: usize, const UP: bool>(
    machine: &mut Machine,
    Column(field): Column,
) -> Outcome {
    let here = machine.world.patch_of(machine.me);
    go(machine, machine.world.patches.point(here));
    let column = machine.world.patches.column(field);
    let height = |patch: usize| column[patch].float() * if UP { 1.0 } else { -1.0 };
    let (mut highest, mut best, mut count) = (f64::MIN, [0; COUNT], 0);
    machine.world.neighbors.each::<COUNT>(here, |patch| {
        if height(patch) > highest {
            (highest, count) = (height(patch), 0);
        }
        if height(patch) == highest {
            best[count] = patch;
            count += 1;
        }
    });
    if count > 0 && highest > height(here) {
        let to = machine.world.patches.point(best[machine.random.place(count)]);
        face_xy::<true>(machine, to.x, to.y);
        send(machine, to)?;
    }
    Ok(())
}

fn set_pen(machine: &mut Machine, mode: &str) {
    let mode = if mode == "up" { Heap::UP } else { machine.heap.add_text(mode) };
    machine.world.set(machine.me, turtle::PEN_MODE, mode);
}

fn set_line_thickness(machine: &mut Machine, thickness: f64) {
    let (turtles, outlines) = (&mut machine.world.turtles, &mut machine.world.drawing.outlines);
    // Those of the dead are dropped once they are most of the entries.
    if outlines.len() > 2 * turtles.count(0) {
        outlines.retain(|&who, _| turtles.find(who as f64).is_some());
    }
    outlines.insert(turtles.who(machine.me) as u64, thickness as f32);
}

fn hide<const HIDDEN: bool>(machine: &mut Machine) {
    let field = if machine.me.is(Kind::Link) { link::HIDDEN } else { turtle::HIDDEN };
    machine.world.set(machine.me, field, Value::boolean(HIDDEN));
}

fn stamp<const ERASES: bool>(machine: &mut Machine) {
    let (world, heap, me) = (&machine.world, &machine.heap, machine.me);
    let place = |Point { x, y }| [x as f32, y as f32];
    let number = |field| world.get(me, field).float();
    let mark = if me.is(Kind::Link) {
        let [from, to] = world.links.ends(me).map(|end| world.point(end));
        let (x, y) =
            (world.space.x.nearest_image(from.x, to.x), world.space.y.nearest_image(from.y, to.y));
        Mark::Stroke(Stroke {
            from: place(from),
            to: place(Point { x, y }),
            color: color::argb(heap, world.get(me, link::COLOR)),
            size: (number(link::THICKNESS) * machine.observer.patch_size).max(1.0) as f32,
            erases: ERASES,
        })
    } else {
        let shape =
            machine.program.interface.shape(Kind::Turtle, heap.text(world.get(me, turtle::SHAPE)));
        Mark::Stamp(Stamp {
            at: place(world.point(me)),
            heading: number(turtle::HEADING) as f32,
            size: number(turtle::SIZE) as f32,
            color: color::argb(heap, world.get(me, turtle::COLOR)),
            shape: shape.unwrap_or(0) as u32,
            erases: ERASES,
        })
    };
    machine.world.drawing.add(mark);
}
