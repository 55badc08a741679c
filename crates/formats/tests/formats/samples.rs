use crate::support::*;
use formicary::data::{Bounds, Placement};

#[test]
fn the_three_r_pentominoes_are_the_same_five_cells() {
    for name in ["r-pentomino.rle", "r-pentomino-windows.rle", "r-pentomino.cells"] {
        let pattern = pattern(name, sample(name));
        assert_eq!(picture(&pattern), ".OO/OO./.O.", "{name}");
        assert_eq!(pattern.rule.as_deref(), name.ends_with(".rle").then_some("B3/S23"));
        assert_eq!(pattern.bounds, None);
    }
}

#[test]
fn the_glider_asks_for_a_12_by_8_torus() {
    let glider = pattern("glider-torus.rle", sample("glider-torus.rle"));
    assert_eq!(picture(&glider), ".O./..O/OOO");
    assert_eq!(glider.bounds, Some(Bounds { cols: 12, rows: 8, wrap: true }));
}

#[test]
fn the_klein_bottle_is_refused_by_name() {
    refused("glider-klein.rle", sample("glider-klein.rle"), 1, "Klein-bottle topology");
}

#[test]
fn both_terrains_are_the_same_grid_in_the_same_place() {
    let expected = [1.0, 2.0, 3.0, 4.0, 5.0, f64::NAN, 7.0, 8.0, 9.0, 10.0, 11.0, 12.5];
    for name in ["terrain.asc", "terrain-gis-export.asc"] {
        let terrain = grid(name, sample(name));
        assert_eq!((terrain.cols, terrain.rows), (4, 3));
        assert_eq!(present(&terrain.values), present(&expected), "{name}");
        assert_eq!(present(&terrain.values).into_iter().flatten().sum::<f64>(), 72.5);
        let placement = Placement { left: 100.0, bottom: 200.0, cell_size: 10.0 };
        assert_eq!(terrain.placement, Some(placement));
    }
}

#[test]
fn both_turtle_tables_are_the_same_two_turtles() {
    for name in ["turtles.csv", "turtles-spreadsheet.csv"] {
        let table = turtles(sample(name));
        assert_eq!(table.columns.len(), 4);
        assert_eq!(table.numbers("x").unwrap(), [1.5, 3.25]);
        assert_eq!(table.numbers("y").unwrap(), [2.5, 4.0]);
        assert_eq!(table.numbers("theta").unwrap(), [0.0, 1.5]);
        assert_eq!(table.numbers("energy").unwrap(), [10.0, 7.5]);
    }
}
