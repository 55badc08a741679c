//! Starting from loaded patterns, grids, turtles and links.

use crate::probe::*;
use formicary::data::{Cells, Content, Grid, Pattern, Table, TableColumn};
use formicary::prelude::*;
use formicary::{ErrorCode, Packed};

fn bar(cols: u32) -> Content {
    let cells = Packed(vec![1; cols as usize]);
    Content::Pattern(Pattern { cols, rows: 1, cells, ..Pattern::default() })
}

fn table(numbers: &[(&str, &[f64])], texts: &[(&str, &[&str])]) -> Table {
    let numbers = numbers.iter().map(|(name, own)| (name, Cells::Numbers(Packed(own.to_vec()))));
    let owned = |cells: &[&str]| cells.iter().map(ToString::to_string).collect();
    let texts = texts.iter().map(|(name, cells)| (name, Cells::Texts(owned(cells))));
    let column = |(name, cells): (&&str, Cells)| TableColumn { name: name.to_string(), cells };
    Table { columns: numbers.chain(texts).map(column).collect() }
}

#[test]
fn a_pattern_is_centred_on_an_otherwise_empty_world_at_start_and_reset() {
    for script in both_lifecycles(4, 1) {
        let script = script.patch("new", |patch| patch.set(HEAT, 7.0));
        let mut run = script.load("bar.rle", Some("heat"), bar(2)).start();
        assert_eq!(run.heat(), [0.0, 1.0, 1.0, 0.0]);
        run.with(|world| world.fill(HEAT, |_| 3.0));
        run.reset().unwrap();
        assert_eq!(run.heat(), [0.0, 1.0, 1.0, 0.0]);
    }
}

#[test]
fn a_pattern_that_does_not_fit_or_has_no_store_is_refused_by_name() {
    let wide = aligned(4, 1).load("bar.rle", Some("heat"), bar(5)).refusal();
    assert_eq!(wide.message, "bar.rle: its 5 × 1 cells do not fit this world of 4 × 1");
    let homeless = aligned(4, 1).load("bar.rle", None, bar(2)).refusal();
    assert_eq!(homeless.message, "bar.rle: say which patch Store it goes into: heat, alive");
}

#[test]
fn a_grid_sizes_the_world_and_its_missing_cells_keep_the_models_values() {
    let grid = Grid { cols: 3, rows: 1, values: Packed(vec![1.0, f64::NAN, 3.0]), placement: None };
    let script = aligned(9, 9).patch("setup", |patch| patch.set(HEAT, 7.0));
    assert_eq!(script.load("heat.asc", None, Content::Grid(grid)).start().heat(), [1.0, 7.0, 3.0]);
}

#[test]
fn a_table_replaces_the_population_and_overrules_init() {
    let turtles =
        table(&[("x", &[1.0, 2.0]), ("y", &[3.0, 4.0]), ("Energy", &[8.0, f64::NAN])], &[]);
    let mut run = aligned(9, 9)
        .agent(Agent::new(50))
        .turtle("init", |turtle| {
            turtle.move_to((0.0, 0.0));
            turtle.set(ENERGY, 6.0);
        })
        .load("turtles.csv", None, Content::Turtles(turtles))
        .start();
    assert_eq!(run.positions(), [(1.0, 3.0), (2.0, 4.0)]);
    assert_eq!(run.with(|world| world.values(ENERGY).to_vec()), [8.0, 6.0]);
}

#[test]
fn a_turtle_outside_the_world_or_of_an_unknown_kind_is_refused() {
    let refusal = |x: f64, kind: &str| {
        let turtles = table(&[("x", &[x]), ("y", &[1.0])], &[("kind", &[kind])]);
        aligned(9, 9).agent(Agent::new(1)).load("t.csv", None, Content::Turtles(turtles)).refusal()
    };
    assert_eq!(refusal(12.0, "sheep").message, "t.csv: turtle 1 has x = 12, outside 0 to 9");
    assert_eq!(refusal(1.0, "goat").message, "t.csv: each kind must be one of Sheep");
}

#[test]
fn loaded_links_join_turtles_by_id_at_start_and_reset() {
    for script in both_lifecycles(9, 9) {
        let to = |id: f64| {
            let links = Content::Links(table(&[("from", &[0.0]), ("to", &[id])], &[]));
            script.clone().agent(Agent::new(3)).load("links.csv", None, links)
        };
        let mut run = to(2.0).start();
        let weight = |world: &mut World| world.link_weight(TurtleRow(2), TurtleRow(0));
        assert_eq!(run.with(weight), Some(1.0));
        run.reset().unwrap();
        assert_eq!(run.with(weight), Some(1.0));
        assert_eq!(to(3.0).refusal().code, ErrorCode::BadFile);
    }
}
