//! The largest worlds are allowed, and larger ones are refused before they are allocated.

use crate::probe::*;
use formicary::limits::MAX_TURTLES;
use formicary::prelude::*;
use formicary::{Blueprint, ErrorCode, Result, Setup, Simulation};

/// Walkers over a grid of flags, with as many more Stores as the input `stores` asks for.
struct Plain {
    alive: PatchStore<bool>,
}

impl Model for Plain {
    fn project() -> Project {
        Project::new("plain")
            .aligned()
            .measure(Measure::new("set", ""))
            .measure(Measure::new("turtles", ""))
    }

    fn new(world: &mut World) -> Self {
        for store in 0..world.number(world.param("stores")) as u32 {
            world.patch_store(&format!("extra{store}"), 0.0);
        }
        Self { alive: world.patch_store("alive", false) }
    }

    fn coordinate(&self, world: &mut World) {
        world.write_next_by_ring(self.alive, |alive, _| !alive);
    }

    fn measure(&self, world: &World) -> Vec<f64> {
        vec![world.count_set(self.alive).into(), world.turtle_count().into()]
    }
}

fn plain(cols: f64, rows: f64, turtles: f64, stores: u32) -> Result<Box<dyn Simulation>> {
    let project = Plain::project().cell(Cell::new(cols, rows)).agent(Agent::new(turtles));
    let model = RustModel::<Plain>::with_project(project.input(Input::new("stores", stores)))?;
    model.start(&Setup { overrides: model.own_overrides(), ..Setup::default() })
}

#[test]
fn a_world_of_4096_by_4096_cells_and_two_million_turtles_runs() {
    let mut run = plain(4096.0, 4096.0, 2e6, 0).unwrap();
    run.step().unwrap();
    assert_eq!(run.measure().unwrap(), [4096.0 * 4096.0, 2e6]);
}

#[test]
fn absurd_sizes_are_refused_as_too_large() {
    let sizes = [
        (4097.0, 4096.0, 0.0, 0),
        (65_536.0, 65_536.0, 0.0, 0),
        (1e18, 1.0, 0.0, 0),
        (f64::INFINITY, 1.0, 0.0, 0),
        (9.0, 9.0, 1e12, 0),
        (4096.0, 4096.0, 0.0, 1000),
    ];
    for (cols, rows, turtles, stores) in sizes {
        let refusal = plain(cols, rows, turtles, stores).err().unwrap();
        assert_eq!(refusal.code, ErrorCode::TooLarge, "{refusal}");
    }
}

#[test]
fn sizes_that_are_not_whole_and_positive_are_refused() {
    for (cols, turtles) in [(0.0, 1.0), (-3.0, 1.0), (2.5, 1.0), (f64::NAN, 1.0), (9.0, -1.0)] {
        assert_eq!(plain(cols, 9.0, turtles, 0).err().unwrap().code, ErrorCode::BadValue);
    }
}

#[test]
fn populations_that_together_pass_the_limit_are_refused() {
    let script = aligned(1, 1).agent(Agent::new(0)).main("initAgents", |world| {
        Probe.initialize_turtles(world, SHEEP, Some(1.into()));
        Probe.initialize_turtles(world, WOLF, Some(MAX_TURTLES.into()));
    });
    assert_eq!(script.refusal().code, ErrorCode::TooLarge);
}

#[test]
fn a_thirty_third_kind_is_refused() {
    let kinds = |count| {
        let declare =
            move |world: &mut World| (2..count).for_each(|n| _ = world.kind(&format!("{n}")));
        aligned(1, 1).main("new", declare).try_start().map(drop)
    };
    assert_eq!(kinds(32), Ok(()));
    assert_eq!(kinds(33).unwrap_err().code, ErrorCode::TooLarge);
}
