//! The loops that call a hook on each patch or turtle, with the hook inlined.
//!
//! They are not inlined themselves, so that they keep more in registers, and know that a write to a
//! Store changes neither the model nor the world's own fields. An empty hook's loop vanishes.

use super::{Patch, Turtle};
use crate::lifecycle::Rows;
use crate::{PatchId, TurtleRow, World};

#[inline(never)]
pub(super) fn each_patch<M>(
    model: &M,
    world: &mut World,
    rows: Rows,
    hook: &impl Fn(&M, &mut Patch),
) {
    rows.for_each(|row| hook(model, &mut world.patch(PatchId(row))));
}

/// The positions of a population too large for the cache are fetched ahead, a few at a time.
#[inline(always)]
pub(super) fn each_turtle<M>(
    model: &M,
    world: &mut World,
    rows: Rows,
    hook: &impl Fn(&M, &mut Turtle),
) {
    const TURTLES_IN_CACHE: u32 = 20_000;
    const FETCHED_AT_ONCE: usize = 64;
    match rows {
        Rows::List(list) if world.turtle_count() > TURTLES_IN_CACHE => {
            for batch in list.chunks(FETCHED_AT_ONCE) {
                world.fetch_positions(batch);
                each_living(model, world, Rows::List(batch), hook);
            }
        }
        _ => each_living(model, world, rows, hook),
    }
}

#[inline(never)]
fn each_living<M>(model: &M, world: &mut World, rows: Rows, hook: &impl Fn(&M, &mut Turtle)) {
    rows.for_each(|row| {
        if !world.is_zombie(TurtleRow(row)) {
            hook(model, &mut world.turtle(TurtleRow(row)));
        }
    });
}
