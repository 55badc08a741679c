//! Diffusion, evaporation and the other bulk operations.

use crate::geometry::touching;
use crate::probe::*;
use formicary::prelude::*;
use formicary::space::{Space, stencil};
use formicary::{Lattice, Topology};
use proptest::prelude::*;

fn hot_cell(script: Script, cell: u32, heat: f64) -> Script {
    script.main("setup", move |world| world.write(PatchId(cell), HEAT, heat))
}

fn diffusing(script: Script, rate: f64) -> Script {
    script.main("coordinate", move |world| world.diffuse(HEAT, rate))
}

fn random_field(lattice: Lattice) -> Script {
    on_lattice(lattice).main("setup", |world| {
        world.fill(HEAT, |stream| stream.between(-1.0, 9.0));
        world.fill(ALIVE, |stream| stream.chance(0.5));
    })
}

#[test]
fn diffusion_shares_its_rate_equally_among_the_ring_across_the_seam() {
    let mut run = diffusing(hot_cell(aligned(4, 3), 0, 16.0), 0.5).start();
    assert_eq!(run.ticks(1).heat(), [8.0, 1.0, 0.0, 1.0, 1.0, 1.0, 0.0, 1.0, 1.0, 1.0, 0.0, 1.0]);
}

#[test]
fn at_an_edge_diffusion_keeps_the_missing_neighbours_shares() {
    let mut run = diffusing(hot_cell(aligned(3, 2).bounded(), 0, 16.0), 0.5).start();
    assert_eq!(run.ticks(1).heat(), [13.0, 1.0, 0.0, 1.0, 1.0, 0.0]);
}

#[test]
fn a_hexagon_diffuses_in_six_shares() {
    let script = aligned(3, 3).bounded().cell(Cell::hex);
    let mut run = diffusing(hot_cell(script, 4, 8.0), 0.75).start();
    assert_eq!(run.ticks(1).heat(), [0.0, 1.0, 1.0, 1.0, 2.0, 1.0, 0.0, 1.0, 1.0]);
}

#[test]
fn field_operations_wait_for_the_shift_and_follow_its_pending_writes() {
    let script = hot_cell(aligned(2, 1), 0, 8.0).main("coordinate", |world| {
        world.evaporate(HEAT, 0.25);
        world.write_next(PatchId(1), HEAT, 4.0);
        assert_eq!(world.values(HEAT), [8.0, 0.0]);
    });
    assert_eq!(script.start().ticks(1).heat(), [6.0, 3.0]);
}

#[test]
fn evaporation_reaches_zero_without_passing_through_subnormal_numbers() {
    let script = hot_cell(aligned(1, 1), 0, 1.0).main("coordinate", |world| {
        assert!(!world.read(PatchId(0), HEAT).is_subnormal());
        world.evaporate(HEAT, 0.9);
    });
    assert_eq!(script.start().ticks(330).heat(), [0.0]);
}

#[test]
fn a_rate_outside_zero_to_one_fails_the_run() {
    for rate in [-0.1, 1.5, f64::NAN] {
        let error = diffusing(aligned(2, 2), rate).start().step().unwrap_err();
        assert!(error.message.starts_with("a rate must be from 0 to 1"), "{error}");
    }
}

#[test]
fn counting_flags_does_not_overflow_its_lanes() {
    assert_eq!(stencil::count(&[1; 100_003]), 100_003);
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn diffusion_conserves_the_total(lattice in lattices(24), rate in 0.0..=1.0) {
        let mut run = diffusing(random_field(lattice), rate).start();
        let before: f64 = run.heat().iter().sum();
        let after: f64 = run.ticks(20).heat().iter().sum();
        prop_assert!((after - before).abs() < 1e-9, "{} became {}", before, after);
    }

    #[test]
    fn diffusion_is_an_exchange_between_touching_cells(lattice in lattices(24), rate in 0.0..=1.0) {
        let space = Space::new(lattice);
        let shares = match (lattice.wrap_x && lattice.wrap_y, lattice.topology) {
            (true, _) => touching(&space, PatchId(0)).len().max(1) as f64,
            (false, Topology::Hex) => 6.0,
            (false, Topology::Cartesian) => 8.0,
        };
        let mut run = diffusing(random_field(lattice), rate).start();
        let (before, after) = (run.heat(), run.ticks(1).heat());
        for (cell, own) in before.iter().enumerate() {
            let ring = touching(&space, PatchId(cell as u32));
            let gain: f64 = ring.iter().map(|other| before[other.0 as usize] - own).sum();
            prop_assert!((after[cell] - own - gain * rate / shares).abs() < 1e-12, "cell {}", cell);
        }
    }

    #[test]
    fn diffusing_and_evaporating_in_one_sweep_gives_the_bits_of_two(lattice in lattices(24)) {
        let heat = |between: fn(&mut World)| {
            let script = random_field(lattice).main("coordinate", move |world| {
                world.diffuse(HEAT, 0.3);
                between(world);
                world.evaporate(HEAT, 0.1);
            });
            script.start().ticks(3).heat()
        };
        prop_assert_eq!(heat(|_| {}), heat(|world| world.evaporate(HEAT, 0.0)));
    }

    #[test]
    fn vectorised_ring_sums_have_the_bits_of_scalar_ones(lattice in lattices(50)) {
        random_field(lattice).start().with(|world| {
            let cells = world.space().cells() as usize;
            let (mut sums, mut counts) = (vec![0.0; cells], vec![0; cells]);
            world.all_ring_sums(HEAT, &mut sums);
            world.all_ring_counts(ALIVE, &mut counts);
            for (patch, (sum, count)) in world.patches().zip(sums.into_iter().zip(counts)) {
                assert_eq!(sum.to_bits(), world.ring_sum(patch, HEAT).to_bits(), "{patch:?}");
                assert_eq!(f64::from(count), world.ring_sum(patch, ALIVE), "{patch:?}");
            }
        });
    }

    #[test]
    fn a_vectorised_ring_rule_agrees_with_the_rule_cell_by_cell(
        lattice in lattices(50),
        table: [u16; 2],
    ) {
        let rule = move |own: bool, count: u32| table[usize::from(own)] >> count & 1 == 1;
        random_field(lattice).start().with(move |world| {
            world.write_next_by_ring(ALIVE, rule);
            for id in world.patches() {
                let patch = world.patch(id);
                let ring = patch.ring(1).into_iter().filter(|&other| patch.read(other, ALIVE));
                assert_eq!(patch.next(ALIVE), rule(patch.get(ALIVE), ring.count() as u32));
            }
        });
    }

    #[test]
    fn a_sum_within_some_steps_covers_the_rings_up_to_there(
        lattice in lattices(14),
        steps in prop_oneof![0..5_u32, Just(u32::MAX)],
    ) {
        random_field(lattice).start().with(move |world| {
            for id in world.patches() {
                let patch = world.patch(id);
                let block: Vec<_> = (0..=steps.min(28)).flat_map(|own| patch.ring(own)).collect();
                let heat: f64 = block.iter().map(|&other| patch.read(other, HEAT)).sum();
                let alive = block.iter().filter(|&&other| patch.read(other, ALIVE)).count();
                assert!((patch.sum_within(id, steps, HEAT) - heat).abs() < 1e-9, "{id:?}");
                assert_eq!(patch.sum_within(id, steps, ALIVE), alive as f64, "{id:?}");
            }
        });
    }

    #[test]
    fn a_turtle_senses_the_three_patches_ahead(lattice in lattices(14), spread in 0.0..3.0_f64) {
        random_field(lattice).agent(Agent::new(30)).start().with(move |world| {
            for row in world.turtles() {
                let turtle = world.turtle(row);
                let patches = [-spread, 0.0, spread].map(|turn| turtle.patch_ahead(2.5, turn));
                let heat = patches.map(|patch| turtle.read(patch, HEAT));
                assert_eq!(turtle.sense(HEAT, 2.5, spread), heat);
            }
        });
    }

    #[test]
    fn sums_means_and_counts_agree_with_plain_loops(lattice in lattices(50)) {
        random_field(lattice).start().with(|world| {
            let (total, cells) = (world.values(HEAT).iter().sum::<f64>(), world.space().cells());
            assert!((world.sum(HEAT) - total).abs() < 1e-9);
            assert!((world.mean(HEAT) - total / f64::from(cells)).abs() < 1e-9);
            let set = world.patches().filter(|&patch| world.read(patch, ALIVE)).count();
            assert_eq!(world.count_set(ALIVE) as usize, set);
        });
    }
}
