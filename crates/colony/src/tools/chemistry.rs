//! Trail, alarm and the odours of workers.

use super::colony::pick_workers;
use super::{Arg, BRUSH, CLICK, Intervention, WHICH_COLONY, radius};
use crate::state::Odour;

pub(super) const CHEMISTRY: &[Intervention] = &[
    Intervention {
        kind: "paintTrail",
        label: "Paint trail",
        about: "Lays an artificial trail.",
        pointer: BRUSH,
        args: &[radius(0.7), Arg::Number("strength", "Strength", "units", [60.0, 0.0, 1000.0])],
        act: |world, tool| {
            let open = tool.cells_where(&|cell| !world.surface.is_obstacle(cell));
            open.iter().for_each(|&cell| world.paint_trail(cell, tool.number("strength")));
            !open.is_empty()
        },
    },
    Intervention {
        kind: "eraseTrail",
        label: "Erase trail",
        about: "Wipes the trail off the ground.",
        pointer: BRUSH,
        args: &[radius(4.0)],
        act: |world, tool| {
            let marked = tool.cells_where(&|cell| world.surface.trail.values[cell] > 0.0);
            for &cell in &marked {
                world.ledgers.trail.left += std::mem::take(&mut world.surface.trail.values[cell]);
            }
            !marked.is_empty()
        },
    },
    Intervention {
        kind: "releaseAlarm",
        label: "Alarm",
        about: "Releases alarm pheromone, which draws guards and repels the rest.",
        pointer: CLICK,
        args: &[radius(3.0), Arg::Number("strength", "Strength", "units", [5.0, 0.0, 100.0])],
        act: |world, tool| {
            let open = tool.cells_where(&|cell| !world.surface.is_obstacle(cell));
            open.iter().for_each(|&cell| world.surface.raise_alarm(cell, tool.number("strength")));
            !open.is_empty()
        },
    },
    Intervention {
        kind: "scrambleLabels",
        label: "Scramble odours",
        about: "Gives a share of the workers a random odour, so that nestmates take them for \
                strangers.",
        pointer: None,
        args: &[WHICH_COLONY, Arg::Number("share", "Share", "", [0.2, 0.0, 1.0])],
        act: |world, tool| {
            let workers = pick_workers(world, tool, None);
            for &index in &workers {
                world.adults[index].label = Odour::random(&mut world.random);
            }
            !workers.is_empty()
        },
    },
];
