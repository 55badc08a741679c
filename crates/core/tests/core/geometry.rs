//! Cells, rings and distances, against brute force.

use crate::probe::*;
use formicary::limits::{MAX_CELLS, MAX_SIDE};
use formicary::space::{Axis, HEX_ROW_HEIGHT, Space};
use formicary::{Lattice, PatchId, Topology};
use proptest::prelude::*;

/// The distance to the nearest of a point's copies in the tiled plane.
pub fn tiled_distance(space: &Space, from: (f64, f64), to: (f64, f64)) -> f64 {
    let gap = |axis: Axis, direct: f64| {
        let copies = if axis.wraps { -3..=3 } else { 0..=0 };
        copies.map(|copy| (direct + f64::from(copy) * axis.length).abs()).fold(f64::MAX, f64::min)
    };
    formicary::math::hypot(gap(space.x, to.0 - from.0), gap(space.y, to.1 - from.1))
}

fn patches(space: &Space) -> impl Iterator<Item = PatchId> + use<> {
    (0..space.cells()).map(PatchId)
}

fn sorted(list: impl FnOnce(&mut dyn FnMut(PatchId))) -> Vec<PatchId> {
    let mut patches = Vec::new();
    list(&mut |patch| patches.push(patch));
    patches.sort();
    patches
}

/// Cells that touch: their centres are 1 apart, or for squares also √2.
pub fn touching(space: &Space, own: PatchId) -> Vec<PatchId> {
    let reach = if space.lattice.topology == Topology::Hex { 1.01 } else { 1.42 };
    let gap = |other| tiled_distance(space, space.centre(own), space.centre(other));
    patches(space).filter(|&other| other != own && gap(other) < reach).collect()
}

fn lattice(cols: u32, rows: u32, topology: Topology, wraps: bool) -> Space {
    Space::new(Lattice { cols, rows, topology, wrap_x: wraps, wrap_y: wraps })
}

#[test]
fn a_cell_includes_its_top_and_left_edges_only() {
    let space = lattice(4, 3, Topology::Cartesian, true);
    assert_eq!(space.col_row(space.patch_under(2.0, 1.0)), (2, 1));
    assert_eq!(space.col_row(space.patch_under(2.0_f64.next_down(), 1.0_f64.next_down())), (1, 0));
    assert_eq!(space.col_row(space.patch_under(4.0, 3.0)), (0, 0));
}

#[test]
fn odd_rows_of_hexagons_sit_half_a_cell_to_the_right() {
    let space = lattice(4, 4, Topology::Hex, true);
    assert_eq!(HEX_ROW_HEIGHT, 3.0_f64.sqrt() / 2.0);
    assert_eq!(space.centre(space.patch_at(1, 2).unwrap()), (1.5, 2.5 * HEX_ROW_HEIGHT));
    assert_eq!(space.centre(space.patch_at(1, 3).unwrap()), (2.0, 3.5 * HEX_ROW_HEIGHT));
}

#[test]
fn hexagons_wrap_vertically_only_with_an_even_number_of_rows() {
    let odd = aligned(4, 3).cell(|cell| cell.hex());
    assert!(odd.refusal().message.contains("even number of rows"));
    assert!(odd.bounded().try_start().is_ok());
}

#[test]
fn patch_at_wraps_where_the_world_does_and_is_missing_elsewhere() {
    assert_eq!(lattice(4, 3, Topology::Cartesian, true).patch_at(-1, 7), Some(PatchId(7)));
    assert_eq!(lattice(4, 3, Topology::Cartesian, false).patch_at(-1, 1), None);
}

#[test]
fn a_tiny_negative_coordinate_wraps_into_the_world() {
    let axis = Axis { length: 100.0, wraps: true };
    for coordinate in [-1e-20, -f64::MIN_POSITIVE, -100.0, 100.0, -200.0 - 1e-14, 1e300] {
        assert!(axis.contains(axis.confine(coordinate)), "{coordinate}");
    }
}

#[test]
fn columns_and_rows_are_exact_at_the_far_end_of_the_largest_worlds() {
    for cols in 1..=MAX_SIDE {
        let rows = (MAX_CELLS / cols).min(MAX_SIDE);
        let space = lattice(cols, rows, Topology::Cartesian, true);
        assert_eq!(space.col_row(PatchId(cols * rows - 1)), (cols - 1, rows - 1));
        assert_eq!(space.col_row(PatchId(cols * (rows - 1))), (0, rows - 1));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn neighbours_are_the_touching_cells_once_each_and_so_mutual(lattice in lattices(9)) {
        let space = Space::new(lattice);
        for patch in patches(&space) {
            let neighbours = sorted(|visit| space.for_each_neighbour(patch, visit));
            prop_assert_eq!(neighbours, touching(&space, patch), "{:?}", patch);
        }
    }

    #[test]
    fn neighbours_come_in_the_order_of_the_first_ring(lattice in lattices(9)) {
        let space = Space::new(lattice);
        for patch in patches(&space) {
            let (mut neighbours, mut ring) = (Vec::new(), Vec::new());
            space.for_each_neighbour(patch, |own| neighbours.push(own));
            space.for_each_in_ring(patch, 1, |own| ring.push(own));
            prop_assert_eq!(neighbours, ring, "{:?}", patch);
        }
    }

    #[test]
    fn a_ring_holds_the_cells_exactly_that_many_steps_away(lattice in lattices(9), start: u32) {
        let space = Space::new(lattice);
        let start = PatchId(start % space.cells());
        let (mut frontier, mut reached) = (vec![start], vec![start]);
        for steps in 0..20 {
            let ring = sorted(|visit| space.for_each_in_ring(start, steps, visit));
            prop_assert_eq!(&ring, &frontier, "{} steps from {:?}", steps, start);
            frontier = ring.iter().flat_map(|&patch| touching(&space, patch)).collect();
            frontier.retain(|patch| !reached.contains(patch));
            frontier.sort();
            frontier.dedup();
            reached.extend(&frontier);
        }
    }

    #[test]
    fn a_disc_holds_the_cells_whose_centres_are_within_its_radius(
        lattice in lattices(14),
        centre: u32,
        radius in prop_oneof![0.0..12.0, (0..8).prop_map(f64::from), Just(f64::INFINITY)],
    ) {
        let space = Space::new(lattice);
        let centre = PatchId(centre % space.cells());
        let gap = |other| tiled_distance(&space, space.centre(centre), space.centre(other));
        let expected: Vec<_> = patches(&space).filter(|&own| gap(own) <= radius + 1e-9).collect();
        prop_assert_eq!(sorted(|visit| space.for_each_in_radius(centre, radius, visit)), expected);
    }

    #[test]
    fn a_point_belongs_to_the_patch_with_the_nearest_centre(
        lattice in lattices(9),
        shares in prop::collection::vec((0.0..1.0, 0.0..1.0), 30),
    ) {
        let space = Space::new(lattice);
        for (across, down) in shares {
            let point = (across * space.x.length, down * space.y.length);
            let gap = |patch| tiled_distance(&space, point, space.centre(patch));
            let least = patches(&space).map(gap).fold(f64::MAX, f64::min);
            prop_assert!(gap(space.patch_under(point.0, point.1)) < least + 1e-9, "{:?}", point);
        }
    }

    #[test]
    fn distance_and_heading_take_the_shortest_way_across_the_seam(
        lattice in lattices(30),
        shares in [0.0..1.0, 0.0..1.0, 0.0..1.0, 0.0..1.0_f64],
    ) {
        let space = Space::new(lattice);
        let point = |at: usize| (shares[at] * space.x.length, shares[at + 1] * space.y.length);
        let (from, to) = (point(0), point(2));
        let distance = space.distance(from, to);
        prop_assert!((distance - tiled_distance(&space, from, to)).abs() < 1e-9);
        let (cos, sin) = formicary::math::direction(space.towards(from, to));
        let arrival = (from.0 + distance * cos, from.1 + distance * sin);
        prop_assert!(tiled_distance(&space, arrival, to) < 1e-9);
    }
}
