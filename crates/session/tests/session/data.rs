//! Files loaded into a run, and exported from it.

use crate::meadow::{legacy_meadow, meadow};
use crate::support::*;
use formicary::prelude::{Cell, Model, Project, RustModel, World};
use formicary::project::Wrap;
use formicary::{Blueprint, ErrorCode, Owner, StoreName, Target, Value};
use formicary_session::dispatcher::Reply;
use formicary_session::{Branch, File, MapReader, Opening, Session};
use serde_json::json;
use std::rc::Rc;

fn loading(name: &str) -> Opening {
    Opening::seeded(1).loading(File::new(name, sample(name)))
}

fn patches(session: &mut Session, name: &str) -> Vec<f64> {
    let store = StoreName { owner: Owner::Patches, name: name.to_owned() };
    session.world(Branch::A).unwrap().store_values(&store).unwrap()
}

fn live(session: &mut Session) -> f64 {
    session.measure(Branch::A, "live").unwrap()
}

#[test]
fn the_three_r_pentominoes_are_one_world_with_116_cells_at_tick_1103() {
    let [mut session, mut windows, mut plain] =
        ["r-pentomino.rle", "r-pentomino-windows.rle", "r-pentomino.cells"].map(|name| {
            open_with(&built_in("life"), &loading(name).with("cols", 1024).with("rows", 1024))
        });
    assert_eq!(session.digest(Branch::A), windows.digest(Branch::A));
    assert_eq!(session.digest(Branch::A), plain.digest(Branch::A));
    session.step(1103).unwrap();
    assert_eq!(live(&mut session), 116.0);
    session.reset().unwrap();
    assert_eq!(live(&mut session), 5.0);
}

#[test]
fn the_glider_sets_a_12_by_8_torus_and_is_first_back_at_tick_96() {
    let mut session =
        open_with(&built_in("life"), &loading("glider-torus.rle").with("density", 1.0));
    let lattice = session.world(Branch::A).unwrap().lattice();
    assert_eq!((lattice.cols, lattice.rows, lattice.wrap_x, lattice.wrap_y), (12, 8, true, true));
    let start = patches(&mut session, "alive");
    let back =
        (1..200).find(|_| session.step(1).is_ok() && patches(&mut session, "alive") == start);
    assert_eq!(back, Some(96));
}

#[test]
fn the_klein_bottle_is_refused_by_name() {
    let attempt = Session::open(built_in("life"), &loading("glider-klein.rle"));
    assert_refused(attempt, ErrorCode::BadFile, "Klein");
}

#[test]
fn a_pattern_brings_its_rule_unless_one_is_given_and_grows_a_small_world() {
    let wide =
        Opening::seeded(1).loading(File::new("a.rle", "x = 200, y = 1, rule = B36/S23\n200o!"));
    for (opening, rule) in [(wide.clone(), "B36/S23"), (wide.with("rule", "B2/S"), "B2/S")] {
        let mut session = open_with(&built_in("life"), &opening);
        assert_eq!((live(&mut session), session.setup().params["rule"].text()), (200.0, rule));
        assert!(session.world(Branch::A).unwrap().lattice().cols > 200);
    }
}

#[test]
fn both_terrains_are_one_grid_with_its_first_row_on_top_and_export_as_they_came() {
    for name in ["terrain.asc", "terrain-gis-export.asc"] {
        let mut session = open_with(&built_in("diffuse"), &loading(name).with("embers", 0));
        let heat = patches(&mut session, "heat");
        assert_eq!(heat, [1.0, 2.0, 3.0, 4.0, 5.0, 0.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.5]);
        assert_eq!(session.measure(Branch::A, "heat").unwrap(), 72.5);
        let exported = session.ascii_grid(Branch::A, None).unwrap();
        let clean = String::from_utf8(sample("terrain.asc")).unwrap();
        assert!(exported.split_whitespace().eq(clean.split_whitespace()), "{exported}");
    }
}

#[test]
fn both_tables_are_the_same_two_turtles_with_17_5_energy() {
    let [mut plain, mut spreadsheet] =
        ["turtles.csv", "turtles-spreadsheet.csv"].map(|name| open_with(&meadow(), &loading(name)));
    assert_eq!(plain.read(Branch::A).unwrap()[..2], [2.0, 17.5]);
    assert_eq!(plain.digest(Branch::A), spreadsheet.digest(Branch::A));
    let agents = plain.world(Branch::A).unwrap().draw(&<_>::default()).agents;
    assert_eq!([&agents.x[..], &agents.y, &agents.theta], [[1.5, 3.25], [2.5, 4.0], [0.0, 1.5]]);
}

#[test]
fn loaded_data_survives_reset_replay_and_saving() {
    let grid =
        format!("ncols 6\nnrows 6\nxllcorner 0\nyllcorner 0\ncellsize 1\n{}", "3 ".repeat(36));
    let opening = loading("turtles.csv")
        .loading(File::new("field.asc", grid))
        .loading(File::new("ties.csv", "from,to\n0,1"));
    for model in [meadow(), legacy_meadow()] {
        let mut session = open_with(&model, &opening);
        session.step(9).unwrap();
        let reached = outcome(&mut session);
        let mut loaded = load(&model, &save(&mut session)).unwrap();
        for session in [&mut session, &mut loaded] {
            session.replay().unwrap();
            assert_eq!(outcome(session), reached);
            session.reset().unwrap();
            assert_eq!(session.read(Branch::A).unwrap(), [2.0, 17.5, 108.0, 1.0]);
        }
    }
}

#[test]
fn the_colony_keeps_a_loaded_terrain_through_saving_and_reset() {
    let model = built_in("colony");
    let mut session = open_with(&model, &loading("terrain.asc"));
    let heights = patches(&mut session, "height");
    assert_ne!(heights, patches(&mut open(model.clone()), "height"));
    session.step(3).unwrap();
    let mut loaded = load(&model, &save(&mut session)).unwrap();
    loaded.reset().unwrap();
    assert_eq!(patches(&mut loaded, "height"), heights);
}

#[test]
fn a_new_pattern_replaces_the_last_and_unloading_brings_back_a_random_start() {
    let mut host = Host::of(built_in("life"));
    let random = live(host.session());
    for (name, text, cells) in [("a.cells", "OOO", 3.0), ("b.rle", "x = 2, y = 2\n2o$2o!", 4.0)] {
        let files = json!([{"name": name, "bytes": text.as_bytes()}]);
        let replies = host.tell(json!({"op": "reopen", "files": files}));
        assert_eq!(status_in(&replies).run.as_ref().unwrap().files, [name]);
        assert_eq!(live(host.session()), cells);
    }
    host.tell(json!({"op": "reopen", "unload": ["b.rle"]}));
    assert_eq!(live(host.session()), random);
}

#[test]
fn an_exported_pattern_opens_as_the_same_world_with_the_same_future() {
    for wrap in [true, false] {
        let opening = Opening::seeded(3).with("cols", 91).with("rows", 14).with("wrap", wrap);
        let mut session = open_with(&built_in("life"), &opening.with("rule", "B36/S23"));
        session.step(7).unwrap();
        let file = File::new("export.rle", session.rle(Branch::A, None).unwrap());
        let mut again = open_with(&built_in("life"), &Opening::seeded(4).loading(file));
        session.step(30).unwrap();
        again.step(30).unwrap();
        assert!(live(&mut session) > 0.0);
        assert_eq!(patches(&mut again, "alive"), patches(&mut session, "alive"));
    }
}

#[test]
fn an_exported_grid_reads_back_bit_for_bit() {
    let model = built_in("diffuse");
    let mut session = open_with(&model, &Opening::seeded(3).with("cols", 30).with("rows", 7));
    session.step(20).unwrap();
    let file = File::new("export.asc", session.ascii_grid(Branch::A, None).unwrap());
    let mut again = open_with(&model, &Opening::seeded(4).with("embers", 0).loading(file));
    assert_eq!(patches(&mut again, "heat"), patches(&mut session, "heat"));
}

/// Two patch Stores and no usual one, so that a grid goes to the Store that it is named like.
struct Marsh;

impl Model for Marsh {
    fn project() -> Project {
        Project::new("marsh").aligned().cell(Cell::new(2, 1))
    }

    fn new(world: &mut World) -> Self {
        world.patch_store("reeds", 1.0);
        world.patch_store("water", 7.0);
        Self
    }
}

#[test]
fn a_grids_missing_cells_are_exported_only_with_the_store_that_it_went_into() {
    let model: Rc<dyn Blueprint> = Rc::new(RustModel::<Marsh>::new().unwrap());
    let file = File::new("reeds.asc", "ncols 2\nnrows 1\n3 -9999");
    let mut session = open_with(&model, &Opening::seeded(1).loading(file));
    for (store, row) in [("reeds", "3 -9999"), ("water", "7 7")] {
        let exported = session.ascii_grid(Branch::A, Some(store)).unwrap();
        assert_eq!(exported.lines().last(), Some(row), "{store}");
    }
}

fn drop_file(host: &mut Host, name: &str, text: &str) -> Vec<String> {
    let files = json!([{"name": name, "bytes": text.as_bytes()}]);
    let replies = host.tell(json!({"op": "reopen", "files": files}));
    status_in(&replies).run.as_ref().unwrap().files.clone()
}

#[test]
fn two_grids_fill_two_stores_and_a_third_replaces_only_its_own() {
    let model: Rc<dyn Blueprint> = Rc::new(RustModel::<Marsh>::new().unwrap());
    let grid = |value| format!("ncols 2\nnrows 1\n{value} {value}");
    let opening = Opening::seeded(1).loading(File::new("reeds.asc", grid(2)));
    let mut session = open_with(&model, &opening.loading(File::new("water.asc", grid(5))));
    assert_eq!(
        [patches(&mut session, "reeds"), patches(&mut session, "water")],
        [[2.0; 2], [5.0; 2]]
    );

    let mut host = Host::of(model);
    drop_file(&mut host, "reeds.asc", &grid(2));
    assert_eq!(drop_file(&mut host, "water.asc", &grid(5)), ["reeds.asc", "water.asc"]);
    assert_eq!(drop_file(&mut host, "reeds.txt", &grid(3)), ["water.asc", "reeds.txt"]);
    assert_eq!(patches(host.session(), "reeds"), [3.0; 2]);
}

#[test]
fn a_patterns_rule_and_world_leave_with_it() {
    let mut host = Host::of(built_in("life"));
    let ordinary = host.session().setup().params.clone();
    for fancy in ["x = 1, y = 1, rule = B36/S23:P9,7\no!", "x = 500, y = 1\n500o!"] {
        drop_file(&mut host, "fancy.rle", fancy);
        assert_ne!(host.session().setup().params, ordinary);
        drop_file(&mut host, "plain.cells", "OOO");
        assert_eq!(host.session().setup().params, ordinary);
        drop_file(&mut host, "fancy.rle", fancy);
        host.tell(json!({"op": "reopen", "unload": ["fancy.rle"]}));
        assert_eq!(host.session().setup().params, ordinary);

        let both = Opening::seeded(1).loading(File::new("fancy.rle", fancy));
        let mut session = open_with(&built_in("life"), &both.loading(File::new("b.cells", "OOO")));
        assert_eq!(session.setup().params, ordinary);
        assert!(session.take_warnings()[0].starts_with("fancy.rle is not used"));
    }
}

#[test]
fn a_size_that_the_user_chose_outlasts_a_pattern_that_fits_it() {
    let mut host = Host::of(built_in("life"));
    host.tell(json!({"op": "reopen", "params": {"cols": 300}}));
    drop_file(&mut host, "a.rle", "x = 3, y = 1, rule = B3/S23\n3o!");
    drop_file(&mut host, "b.cells", "OO");
    assert_eq!(host.session().setup().params["cols"], 300.into());
}

#[test]
fn a_readers_warning_reaches_the_user_each_time_the_file_is_loaded() {
    let (text, warning) = ("x = 2, y = 1\nox!", "a.rle: the cells marked x are read as live.");
    let opening = Opening::seeded(1).loading(File::new("a.rle", text));
    assert_eq!(Session::open(built_in("life"), &opening).unwrap().take_warnings(), [warning]);
    let mut host = Host::of(built_in("life"));
    for (text, warning) in
        [(text, warning), ("x = 2, y = 1\n!", "a.rle has no live cells.")].repeat(2)
    {
        let files = json!([{"name": "a.rle", "bytes": text.as_bytes()}]);
        let replies = host.tell(json!({"op": "reopen", "files": files}));
        assert!(
            replies
                .iter()
                .any(|own| matches!(own, Reply::Warning { message } if message == warning))
        );
    }
}

#[test]
fn a_bad_colour_in_a_table_of_turtles_is_refused_with_its_file_and_row() {
    for (first, second, shown) in [("red", "redd", "\"redd\""), ("1", "2.5", "2.5")] {
        let file = File::new("herd.csv", format!("x,y,color\n1,1,{first}\n2,2,{second}"));
        let cause = format!("herd.csv: turtle 2: {shown} is not a colour");
        for model in [meadow(), legacy_meadow()] {
            let attempt = Session::open(model, &Opening::seeded(1).loading(file.clone()));
            assert_refused(attempt, ErrorCode::BadFile, &cause);
        }
    }
}

#[test]
fn a_coarsened_grid_of_one_column_has_larger_cells() {
    let text = "ncols 1\nnrows 4\nxllcorner 0\nyllcorner 0\ncellsize 10\n1\n2\n3\n4";
    let file = File { coarsen: Some(2), ..File::new("transect.asc", text) };
    let data = MapReader::default().read(&[file]).unwrap();
    let grid = data[0].grid().unwrap();
    assert_eq!((grid.rows, grid.placement.unwrap().cell_size), (2, 20.0));
}

#[test]
fn a_warning_that_has_not_been_taken_outlasts_a_rewind() {
    let opening = Opening::seeded(1).loading(File::new("a.rle", "x = 2, y = 1\nox!"));
    let mut session = Session::open(built_in("life"), &opening).unwrap();
    session.step(3).unwrap();
    session.seek(1).unwrap();
    session.replay().unwrap();
    assert_eq!(session.take_warnings(), ["a.rle: the cells marked x are read as live."]);
}

#[test]
fn a_number_among_colours_is_a_palette_index_unless_they_are_bare_hexadecimal() {
    let (text, index) = (<Value as From<&str>>::from, Value::Number);
    for (first, second, expected) in [
        ("red", "3", index(3.0)),
        ("#f00", "100", index(100.0)),
        ("f00", "100", text("100")),
        ("red", "808080", text("808080")),
        ("112233", "008000", text("008000")),
    ] {
        let file = File::new("herd.csv", format!("x,y,color\n1,1,{first}\n2,2,{second}"));
        let mut session = open_with(&meadow(), &Opening::seeded(1).loading(file));
        let seen = session.world(Branch::A).unwrap().inspect(Target::Turtle { id: 1 }).unwrap();
        assert!(seen.fields.contains(&("color".to_owned(), expected)), "{:?}", seen.fields);
    }
}

#[test]
fn a_pattern_that_cannot_describe_its_world_is_exported_with_a_warning() {
    let tube = Cell { wrap: Some(Wrap::Axes { x: true, y: false }), ..Cell::new(2, 2) };
    for (cell, cause) in [
        (tube, Some("wraps one way only")),
        (Cell::new(2, 2).hex(), Some("hexagons")),
        (Cell::new(2, 2), None),
    ] {
        let model = RustModel::<Marsh>::with_project(Marsh::project().cell(cell)).unwrap();
        let mut session = open(Rc::new(model));
        session.rle(Branch::A, None).unwrap();
        let said = session.take_warnings();
        assert_eq!(said.len(), cause.iter().len(), "{said:?}");
        assert!(cause.is_none_or(|cause| said[0].contains(cause)), "{said:?}");
    }
}

#[test]
fn a_side_file_that_would_change_a_grid_and_is_not_used_is_named() {
    let ascii = "ncols 2\nnrows 1\nxllcorner 100\nyllcorner 200\ncellsize 10\n1 2";
    let ascii = File::new("a.asc", ascii);
    let tiff = File::new("a.tif", sample("maps/encodings/packbits.tif"));
    let xml = |inner: &str| format!("<PAMDataset>{inner}</PAMDataset>");
    let band = |inner: &str| xml(&format!("<PAMRasterBand band=\"1\">{inner}</PAMRasterBand>"));
    let statistics = "<Metadata><MDI key=\"STATISTICS_MEAN\">1.5</MDI></Metadata>";
    for (grid, name, text, cause) in [
        (&ascii, "a.tfw", "10 0 0 -10 105 205".into(), None),
        (&ascii, "a.tfw", "10 0 0 -10 100 210".into(), Some("does not agree")),
        (&tiff, "a.tfw", "30 0 0 -30 410265 5120285".into(), None),
        (&tiff, "a.wld", "30 0 0 -30 15 15".into(), Some("does not agree")),
        (&ascii, "a.asc.aux.xml", band(statistics), None),
        (&ascii, "a.asc.aux.xml", band("<NoDataValue>-9999</NoDataValue>"), None),
        (&ascii, "a.asc.aux.xml", band("<NoDataValue>2</NoDataValue>"), Some("no-data value")),
        (&ascii, "a.asc.aux.xml", band("<Scale>0.1</Scale>"), Some("a scale")),
        (&ascii, "a.aux.xml", xml("<SRS>EPSG:32633</SRS>"), Some("a coordinate system")),
        (&ascii, "a.aux.xml", xml("<GeoTransform>0,1,0,1,0,-1</GeoTransform>"), Some("position")),
        (&ascii, "a.aux.xml", "<PAMDataset><SRS>".into(), Some("cannot be read")),
        (&ascii, "a.asc.msk", "mask".into(), Some("is not used")),
    ] {
        let mut reader = MapReader::default();
        reader.read(&[grid.clone(), File::new(name, text.as_str())]).unwrap();
        let said = reader.warnings.concat();
        let is_named = |cause| said.contains(cause) && said.contains(name);
        assert!(cause.map_or(said.is_empty(), is_named), "{text}: {said}");
    }
}
